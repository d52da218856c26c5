//! Timed drills: targets appear downrange, and the player scores by killing them from the firing line.

use super::PLAYER;
use super::dummies::{Dummies, STRAFE_REACH, Stance};
use super::layout::{Downrange, FIRING_SPOT};
use crate::engine::geometry::Vec2;
use crate::engine::grid::Tile;
use crate::engine::movement::{EYE_HEIGHT, PHYSICS};
use crate::shooter::map::Role;
use crate::shooter::protocol::event::{Cause, Event};
use crate::shooter::protocol::practice::{DrillKind, DrillStage, DrillStatus};
use crate::shooter::rules::weapons::HitZone;
use crate::shooter::rules::{metres, seconds};
use crate::shooter::world::World;
use rand::RngExt;
use rand_pcg::Pcg32;
use std::ops::RangeInclusive;

pub const COUNTDOWN_TICKS: u32 = seconds(3);
pub const DRILL_TICKS: u32 = seconds(30);
const KILL_POINTS: u32 = 100;
const HEADSHOT_POINTS: u32 = 50;
const MISS_PENALTY: u32 = 10;

const TARGET_DEGREES: RangeInclusive<i32> = -40..=40;
const TARGET_METRES: RangeInclusive<i32> = 9..=26;
/// A new target is at least this far round from the last, so that each takes a flick.
const MIN_TURN_DEGREES: i32 = 12;
/// A target shows everything above this height, which is a crouching body's chest.
const EXPOSED_HEIGHT: i32 = metres(1) * 3 / 4;
/// How many random spots are tried in one tick. If none will do, the next tick tries more.
const ATTEMPTS_PER_TICK: usize = 16;

#[derive(Clone)]
pub struct Drill {
    pub status: DrillStatus,
    /// Ticks left of the stage.
    pub clock: u32,
    last_target_degrees: i32,
}

impl Drill {
    pub fn new(kind: DrillKind) -> Self {
        Self { status: DrillStatus { kind, ..DrillStatus::default() }, clock: COUNTDOWN_TICKS, last_target_degrees: 0 }
    }

    pub fn is_finished(&self) -> bool {
        self.status.stage == DrillStage::Finished
    }

    pub fn update(&mut self, world: &mut World, dummies: &mut Dummies, rng: &mut Pcg32) {
        self.status.off_line = world.map.role_at(world.players[PLAYER].position()) != Some(Role::AttackSpawnZone);
        if self.status.stage == DrillStage::Running {
            self.score_shot(world);
        }
        self.clock -= 1;
        match (self.status.stage, self.clock) {
            (DrillStage::Countdown, 0) => {
                (self.status.stage, self.clock) = (DrillStage::Running, DRILL_TICKS);
                world.players[PLAYER].inventory.equipped_mut().reload();
            }
            (DrillStage::Running, 0) => self.status.stage = DrillStage::Finished,
            _ => {}
        }
        let targets = match self.status.kind {
            DrillKind::Flicks => 1,
            DrillKind::Strafing => 2,
        };
        if self.status.stage == DrillStage::Running && dummies.standing_targets().count() < targets {
            self.raise_target(world, dummies, rng);
        }
    }

    /// Only bullets score: an ability's kill just brings the next target.
    fn score_shot(&mut self, world: &mut World) {
        let (status, inventory) = (&mut self.status, &mut world.players[PLAYER].inventory);
        if !inventory.fired_at(world.tick) {
            return;
        }
        status.shots += 1;
        if !world.events.iter().any(|event| matches!(event, Event::Hit { cause: Cause::Weapon(..), .. })) {
            status.score = status.score.saturating_sub(MISS_PENALTY);
            return;
        }
        status.hits += 1;
        for event in &world.events {
            if let Event::Kill { cause: Cause::Weapon(_, zone), .. } = *event
                && !status.off_line
            {
                let headshots = u32::from(zone == HitZone::Head);
                (status.kills, status.headshots) = (status.kills + 1, status.headshots + headshots);
                status.score += KILL_POINTS + HEADSHOT_POINTS * headshots;
                // The drill times aim, not reloading.
                inventory.equipped_mut().reload();
            }
        }
    }

    fn raise_target(&mut self, world: &mut World, dummies: &mut Dummies, rng: &mut Pcg32) {
        let (stance, reach) = match self.status.kind {
            DrillKind::Strafing => (Stance::Strafing, STRAFE_REACH + metres(1)),
            DrillKind::Flicks if rng.random_ratio(1, 4) => (Stance::Crouching, PHYSICS.radius),
            DrillKind::Flicks => (Stance::Standing, PHYSICS.radius),
        };
        let random_spot = || Downrange::new(rng.random_range(TARGET_DEGREES), rng.random_range(TARGET_METRES));
        let is_good = |spot: &Downrange| {
            let position = spot.position();
            (spot.degrees - self.last_target_degrees).abs() >= MIN_TURN_DEGREES
                && dummies.standing_targets().all(|other| !other.position.within(2 * reach, position))
                && is_in_the_open(world, position, reach)
        };
        if let Some(spot) = std::iter::repeat_with(random_spot).take(ATTEMPTS_PER_TICK).find(is_good) {
            self.last_target_degrees = spot.degrees;
            dummies.raise_target(world, spot.position(), stance);
        }
    }
}

/// Whether there is level floor for `reach` to each side of `position`, all of it in view from the firing spot.
fn is_in_the_open(world: &World, position: Vec2, reach: i32) -> bool {
    let terrain = &world.map.terrain;
    let towards = (FIRING_SPOT - position).with_length(PHYSICS.radius);
    let aside = towards.right().with_length(reach);
    let (eye, ground) = (terrain.surface(FIRING_SPOT).raised(EYE_HEIGHT), terrain.height_at(position));
    let across = (-3..=3).map(|third| position + aside.scaled(third, 3));
    across.flat_map(|point| [point + towards, point - towards]).all(|point| {
        !world.map.grid.is_solid(Tile::at(point))
            && terrain.height_at(point) == ground
            && terrain.is_clear(eye, terrain.surface(point).raised(EXPOSED_HEIGHT))
    })
}
