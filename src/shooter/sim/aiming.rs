//! Where an ability would take effect. A cast and its preview both ask here, so they cannot disagree.

use super::Match;
use super::objects::Object;
use super::player::Player;
use super::spike::SpikeLocation;
use crate::engine::geometry::{HALF_TURN, QUARTER_TURN, UNIT, Vec2, degrees, turn_between};
use crate::engine::grid::{Grid, Tile};
use crate::engine::movement::{PHYSICS, clear_of_walls};
use crate::shooter::protocol::view::EntityKind;
use crate::shooter::rules::agents::{AbilitySpec, Delivery, Effect};
use crate::shooter::rules::{FULL_HEALTH, Seat, metres, seats_of, team_of};
use arrayvec::ArrayVec;

const SHORTEST_REACH: i32 = metres(2);
/// How far off the crosshair a team mate may be and still be chosen.
const TARGETING_ANGLE: i32 = degrees(30);
const BACKING_STEP: usize = 5 * UNIT as usize;

#[derive(Clone, Copy)]
pub struct Landing {
    pub position: Vec2,
    /// For what flies, how long.
    pub flight_ticks: u32,
    /// The caster, unless a team mate is targeted.
    pub subject: Seat,
}

impl Match {
    /// None when there is nobody to target. `grid` is the real one for a cast, and the known one for a preview.
    pub(super) fn landing(&self, seat: Seat, spec: &AbilitySpec, grid: &Grid) -> Option<Landing> {
        let caster = &self.players[seat];
        let asked = caster.held.reach.map_or(spec.reach, |reach| reach.min(spec.reach.cast_unsigned()).cast_signed());
        let reach = asked.max(SHORTEST_REACH);
        let at = |position| Landing { position, flight_ticks: 0, subject: seat };
        Some(match spec.delivery {
            Delivery::Instant => at(caster.position()),
            Delivery::Placed if spec.effect == Effect::Blink => {
                let farthest = caster.position().distance(self.ahead_of(seat, reach, grid));
                at(clear_of_walls(
                    farthest_where(caster, farthest, |point| !self.smoke_between(caster.position(), point)),
                    grid,
                ))
            }
            Delivery::Placed => at(self.ahead_of(seat, reach, grid)),
            Delivery::Remote => at(farthest_where(caster, reach, |point| !self.map.grid.is_solid(Tile::at(point)))),
            Delivery::Thrown { speed } => {
                let flight_ticks = (reach / speed).cast_unsigned();
                let launch = (caster.position(), Vec2::towards(caster.yaw, speed));
                let (position, _) =
                    (0..flight_ticks).fold(launch, |(position, velocity), _| grid.bounce(position, velocity));
                Landing { flight_ticks, ..at(position) }
            }
            Delivery::Phased { speed } => {
                let after = |ticks: i32| caster.position() + Vec2::towards(caster.yaw, speed).scaled(ticks.into(), 1);
                let ticks =
                    (1..=reach / speed).rfind(|&ticks| !self.map.grid.is_solid(Tile::at(after(ticks)))).unwrap_or(1);
                Landing { flight_ticks: ticks.cast_unsigned(), ..at(after(ticks)) }
            }
            Delivery::Targeted => {
                let subject = self.targeted_mate(caster, spec)?;
                Landing { subject, ..at(self.players[subject].position()) }
            }
        })
    }

    /// Up to `distance` in front of a seat, at a spot where a body could stand.
    pub(super) fn ahead_of(&self, seat: Seat, distance: i32, grid: &Grid) -> Vec2 {
        let player = &self.players[seat];
        let free = grid.reach(player.position(), player.yaw, distance + PHYSICS.radius) - PHYSICS.radius;
        let spot = player.position() + Vec2::towards(player.yaw, free.max(0));
        clear_of_walls(if grid.is_clear(player.position(), spot) { spot } else { player.position() }, grid)
    }

    fn targeted_mate(&self, caster: &Player, spec: &AbilitySpec) -> Option<Seat> {
        let needs_it = |mate: &Player| match spec.effect {
            Effect::Revive => !mate.is_alive(),
            _ => mate.is_alive() && mate.health < FULL_HEALTH,
        };
        let off_centre = |mate: &Player| match caster.position().within(PHYSICS.radius, mate.position()) {
            true => 0,
            false => turn_between(caster.yaw, caster.position().angle_to(mate.position())).abs(),
        };
        let in_range = |mate: &Player| {
            caster.position().within(spec.reach, mate.position())
                && self.grid.is_clear(caster.position(), mate.position())
        };
        let mates = self.players[seats_of(team_of(caster.seat))].iter().filter(|mate| mate.seat != caster.seat);
        let faced = mates.filter(|mate| needs_it(mate) && in_range(mate) && off_centre(mate) <= TARGETING_ANGLE);
        faced.min_by_key(|mate| off_centre(mate)).or(needs_it(caster).then_some(caster)).map(|subject| subject.seat)
    }

    /// What an ability leaves where it lands. It is empty only for a barrier with no room.
    pub(super) fn left_by(&self, spec: &AbilitySpec, origin: &Object, grid: &Grid) -> ArrayVec<Object, 3> {
        let object = |kind| Object::of(spec, kind, origin.owner, origin.position, origin.yaw);
        let one = match spec.effect {
            Effect::Barrier { tiles } => return self.barrier_blocks(object(EntityKind::Barrier), tiles, grid),
            Effect::Wire { .. } => strung(object(EntityKind::Wire), grid),
            Effect::Beams { count, .. } => Object { size: spec.reach, repeats: count - 1, ..object(EntityKind::Beam) },
            Effect::Smoke => object(EntityKind::Smoke),
            Effect::Fire { .. } => object(EntityKind::Fire),
            Effect::Frost => object(EntityKind::Frost),
            Effect::Rekindle => object(EntityKind::Anchor),
            Effect::Recon { .. } => object(EntityKind::Dart),
            Effect::Sentry { .. } => object(EntityKind::Sentry),
            Effect::Lockdown { .. } => object(EntityKind::Lockdown),
            Effect::Flash
            | Effect::Shock { .. }
            | Effect::Haste
            | Effect::Blink
            | Effect::Nearsight
            | Effect::Heal { .. }
            | Effect::Revive => object(EntityKind::Burst),
        };
        ArrayVec::from_iter([one])
    }

    /// A row of blocks across the caster's view, sparing the caster's own tile and a planted spike's.
    fn barrier_blocks(&self, middle: Object, tiles: i32, grid: &Grid) -> ArrayVec<Object, 3> {
        let facing = Vec2::towards(middle.yaw, UNIT);
        let (across, down) = if facing.x.abs() > facing.y.abs() { (0, 1) } else { (1, 0) };
        let planted = if let SpikeLocation::Planted { position, .. } = self.spike { Some(position) } else { None };
        let spared = [Some(self.players[middle.owner].position()), planted].map(|point| point.map(Tile::at));
        let row = (0..tiles)
            .map(|index| index - tiles / 2)
            .map(|by| Tile::at(middle.position).offset(by * across, by * down));
        let free = row.filter(|&tile| !grid.is_solid(tile) && !spared.contains(&Some(tile)));
        free.map(|tile| Object { position: tile.centre(), ..middle }).collect()
    }
}

/// The farthest point ahead, up to `reach`, that suits.
fn farthest_where(caster: &Player, reach: i32, suits: impl Fn(Vec2) -> bool) -> Vec2 {
    let mut points =
        (0..=reach).rev().step_by(BACKING_STEP).map(|ahead| caster.position() + Vec2::towards(caster.yaw, ahead));
    points.find(|&point| suits(point)).unwrap_or(caster.position())
}

/// Runs a wire through its spot, east to west or north to south, whichever gap is narrower.
fn strung(wire: Object, grid: &Grid) -> Object {
    let span = |yaw| {
        let [back, forth] = [yaw + HALF_TURN, yaw].map(|way| grid.reach(wire.position, way, wire.size) - UNIT);
        Object { position: wire.position - Vec2::towards(yaw, back), yaw, size: back + forth, ..wire }
    };
    let across_the_view = |yaw| turn_between(wire.yaw % HALF_TURN, yaw).abs().abs_diff(QUARTER_TURN.into());
    std::cmp::min_by_key(span(0), span(QUARTER_TURN), |wire| (wire.size, across_the_view(wire.yaw)))
}
