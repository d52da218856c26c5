//! Looking away from flashes.
//!
//! A flash can bounce off a new barrier after the last view that reaches the bot in time, so where it will pop cannot
//! be predicted exactly. How far it can fly from where it was last seen can be. For a friendly flash, a bot turns away
//! from that whole circle.

use super::THINK_TICKS;
use super::memory::is_on_screen;
use super::skill::{BotSkill, Surprise};
use crate::engine::geometry::{Angle, UNIT, Vec2, degrees, turn_between, turned};
use crate::engine::grid::{Grid, TILE, Tile};
use crate::engine::movement::PHYSICS;
use crate::engine::terrain::Terrain;
use crate::engine::vec3::Vec3;
use crate::shooter::protocol::view::{Entity, EntityKind, View};
use crate::shooter::rules::agents::{Delivery, Effect};
use crate::shooter::rules::flash::{FLASH_RADIUS, FLASH_SAFE_ANGLE};
use crate::shooter::rules::throws::Projectile;
use crate::shooter::rules::{METRE, millis};
use rand_pcg::Pcg32;

/// How long before a pop the bot starts to turn.
const WARNING_TICKS: u32 = millis(330);
/// The longest end of a flight that a delayed view can miss.
const UNSEEN_TICKS: u32 = 2 * THINK_TICKS;
/// Allows for the bot's own movement before the pop.
const MOVEMENT_MARGIN: i32 = METRE;
/// The farthest that a flash is pushed aside by a barrier raised on top of it.
const MAX_BARRIER_PUSH: i32 = 3 * TILE / 2;
/// The bot aims this far past the edge of the danger arc.
const TURN_MARGIN: i32 = degrees(15);
/// Half of the danger arc for a bot that is inside the circle where the flash may pop.
const POINT_BLANK_HALF_ARC: i32 = degrees(160);

struct Flash {
    id: u32,
    friendly: bool,
    seen_at: u32,
    reacts_at: u32,
    /// As it was seen, with the velocity that the bot estimates.
    seen: Projectile,
    /// An enemy's flash is expected to pop out of sight.
    pops_hidden: bool,
    /// Where it was seen, and then where it is expected after each tick.
    path: Vec<Vec2>,
    /// How far it could leave that path in a tick.
    max_deviation: i32,
}

/// The flashes in the air. This outlasts a life, because a player can be revived in front of one.
#[derive(Default)]
pub struct FlashTracker {
    flashes: Vec<Flash>,
}

/// The directions not to face when a flash pops.
#[derive(Clone, Copy)]
pub struct DangerArc {
    centre: Angle,
    half_width: i32,
    /// For a friendly flash, how many ticks are left in which to turn.
    ticks_left: Option<i32>,
}

impl FlashTracker {
    pub fn update(&mut self, view: &View, terrain: &Terrain, skill: &BotSkill, rng: &mut Pcg32) {
        let seen_at = view.board.round.tick;
        self.flashes.retain(|flash| seen_at + THINK_TICKS < flash.pops_at());
        for projectile in view.things.iter().filter(|entity| entity.kind == EntityKind::Projectile) {
            let spec = projectile.ability.map(|ability| ability.spec());
            let Some(spec) = spec.filter(|spec| spec.effect == Effect::Flash) else { continue };
            let (id, position, friendly) = (projectile.id, projectile.point(), projectile.friendly);
            let last = self.flashes.iter().position(|flash| flash.id == id).map(|known| self.flashes.remove(known));
            let reacts_at = match &last {
                Some(last) => last.reacts_at,
                None if friendly => seen_at,
                // An enemy's flash takes twice as long to react to as an enemy does.
                None if is_on_screen(&view.me, position) => {
                    seen_at + THINK_TICKS + 2 * skill.reaction_ticks(Surprise::default(), rng)
                }
                None => continue,
            };
            let velocity = estimate_velocity(projectile, spec.delivery, last.as_ref(), seen_at);
            let seen = Projectile { position, velocity };
            let (mut path, mut end) = (vec![position.xy()], seen);
            for _ in projectile.age..projectile.life {
                end = end.step(spec.delivery, terrain);
                path.push(end.position.xy());
            }
            let pops_hidden = !terrain.is_clear(view.me.motion().eye(), end.position);
            let can_bounce = matches!(spec.delivery, Delivery::Thrown { .. });
            let max_deviation = if friendly && can_bounce { spec.delivery.speed() } else { 0 };
            self.flashes.push(Flash { id, friendly, seen_at, reacts_at, seen, pops_hidden, path, max_deviation });
        }
    }

    /// Where the team's flash is expected to pop, while one is in the air.
    pub fn friendly_pop(&self) -> Option<Vec2> {
        self.flashes.iter().find(|flash| flash.friendly).map(Flash::pop_position)
    }

    /// The arc of the next flash that could blind someone at `eye`. A friendly flash comes before an enemy's.
    pub fn danger(&self, walls: &Grid, eye: Vec2, tick: u32) -> Option<DangerArc> {
        let is_due =
            |flash: &&Flash| tick >= flash.reacts_at && (tick + 1..=tick + WARNING_TICKS).contains(&flash.pops_at());
        let arcs = self.flashes.iter().filter(is_due).filter_map(|flash| flash.danger(walls, eye, tick));
        arcs.min_by_key(|arc| arc.ticks_left.unwrap_or(i32::MAX))
    }
}

impl Flash {
    const fn pops_at(&self) -> u32 {
        self.seen_at + self.path.len() as u32 - 1
    }

    fn pop_position(&self) -> Vec2 {
        self.path[self.path.len() - 1]
    }

    /// The centre and radius of the circle in which it may pop.
    fn pop_circle(&self, tick: u32) -> (Vec2, i32) {
        // By the last tick before the pop this covers the whole path, so the centre is a position that was really seen.
        let uncertain_ticks = if self.max_deviation > 0 { UNSEEN_TICKS.max(tick + 1 - self.seen_at) } else { 0 };
        let uncertain_ticks = (uncertain_ticks as usize).min(self.path.len() - 1);
        let barrier_push = if self.friendly { MAX_BARRIER_PUSH } else { 0 };
        let radius = (self.max_deviation * uncertain_ticks as i32).max(barrier_push) + MOVEMENT_MARGIN;
        (self.path[self.path.len() - 1 - uncertain_ticks], radius)
    }

    fn danger(&self, walls: &Grid, eye: Vec2, tick: u32) -> Option<DangerArc> {
        let (centre, radius) = self.pop_circle(tick);
        let is_hidden = if self.friendly { is_walled_off(walls, eye, centre, radius) } else { self.pops_hidden };
        if is_hidden || !eye.within(FLASH_RADIUS + radius, centre) {
            return None;
        }
        let (direction, half_width) = match angular_radius(eye, centre, radius) {
            Some(angle) => (eye.angle_to(centre), FLASH_SAFE_ANGLE + angle),
            // Inside the circle no direction is safe, so the bot turns its back on the expected path.
            None => (direction_of_path(eye, centre, self.pop_position()), POINT_BLANK_HALF_ARC),
        };
        let ticks_left = self.friendly.then(|| (self.pops_at() - tick).cast_signed());
        Some(DangerArc { centre: direction, half_width, ticks_left })
    }
}

impl DangerArc {
    /// The closest that a turn from `yaw` can get to `wanted` without entering the arc.
    pub fn nearest_safe_yaw(self, yaw: Angle, wanted: Angle) -> Angle {
        let (offset, edge) = (turn_between(self.centre, yaw), self.half_width + TURN_MARGIN);
        let side = if offset < 0 { -1 } else { 1 };
        let wanted_offset = side * (offset + turn_between(yaw, wanted));
        turned(self.centre, side * wanted_offset.clamp(edge, degrees(360) - edge))
    }

    /// Turns `yaw` by whatever more it takes to be out of the arc when a friendly flash pops.
    pub fn turn_in_time(self, yaw: Angle) -> Angle {
        let offset = turn_between(self.centre, yaw);
        let step = self.ticks_left.map_or(0, |ticks| (self.half_width - offset.abs()).max(0) / ticks);
        turned(yaw, if offset < 0 { -step } else { step })
    }
}

/// A view gives a projectile's direction but not its speed, which the bot judges from its `last` sighting. At the first
/// sighting it assumes a level throw.
fn estimate_velocity(projectile: &Entity, delivery: Delivery, last: Option<&Flash>, tick: u32) -> Vec3 {
    let gravity = if matches!(delivery, Delivery::Phased { .. }) { 0 } else { PHYSICS.gravity };
    let Some(last) = last.filter(|last| last.seen_at < tick) else {
        let ticks_to_apex = projectile.life.cast_signed() / 2 - projectile.age.cast_signed();
        return Vec2::from_angle(projectile.yaw, delivery.speed()).with_z(gravity * ticks_to_apex);
    };
    let ticks = (tick - last.seen_at).cast_signed();
    let mean = (projectile.point() - last.seen.position).scaled(1, ticks.into());
    // A bounce off a wall shortens the distance between two sightings, and leaves the speed as it was.
    let has_bounced = turn_between(last.seen.velocity.xy().angle(), projectile.yaw).abs() > degrees(1);
    let speed = if has_bounced { last.seen.velocity } else { mean }.xy().length();
    Vec2::from_angle(projectile.yaw, speed).with_z(mean.z - gravity * (ticks - 1) / 2)
}

/// Towards the nearest point of a path. If that is all but at the eye, the direction to it is only rounding error, so
/// this gives a right angle to the path.
fn direction_of_path(eye: Vec2, from: Vec2, to: Vec2) -> Angle {
    let (nearest, across) = (eye.nearest_on_segment(from, to), (to - from).right());
    if across == Vec2::ZERO || !eye.within(UNIT, nearest) {
        return eye.angle_to(nearest);
    }
    let towards = if (from - eye).dot(across) < 0 { -across } else { across };
    towards.angle()
}

/// Half the angle that a circle takes up. None from inside it.
fn angular_radius(eye: Vec2, centre: Vec2, radius: i32) -> Option<i32> {
    let tangent = (i64::from(eye.distance(centre)).pow(2) - i64::from(radius).pow(2)).checked_isqrt()?;
    Some(Vec2::new(tangent as i32, radius).angle().into())
}

/// Whether an unbroken wall crosses every line from near `eye` to a circle.
fn is_walled_off(walls: &Grid, eye: Vec2, centre: Vec2, radius: i32) -> bool {
    let Some(angle) = angular_radius(eye, centre, radius) else { return false };
    let [left, right] = [-angle, angle].map(|offset| turned(eye.angle_to(centre), offset));
    let is_all_wall = |from: Vec2, to: Vec2| {
        let samples = i64::from(from.distance(to) / (TILE / 2) + 1);
        (0..=samples).all(|sample| walls.is_solid(Tile::at(from + (to - from).scaled(sample, samples))))
    };
    let margin = (centre - eye).right().with_length(MOVEMENT_MARGIN / 4);
    let mut depths = (METRE..eye.distance(centre) - radius).step_by(METRE as usize);
    depths.any(|depth| {
        is_all_wall(eye - margin + Vec2::from_angle(left, depth), eye + margin + Vec2::from_angle(right, depth))
    })
}
