//! Where an ability would land, and what it would spawn there. A cast and its preview both use this, so they agree.

use super::{Player, World, WorldEntity};
use crate::engine::geometry::{HALF_TURN, QUARTER_TURN, UNIT, Vec2, degrees, turn_between};
use crate::engine::grid::{Grid, Tile};
use crate::engine::movement::{PHYSICS, clear_of_walls};
use crate::shooter::protocol::view::EntityKind;
use crate::shooter::rules::agents::{AbilitySpec, Delivery, Effect};
use crate::shooter::rules::{FULL_HEALTH, Seat, metres};
use arrayvec::ArrayVec;

const MIN_REACH: i32 = metres(2);
/// How far off the crosshair a teammate may be and still be targeted.
const TARGETING_ANGLE: i32 = degrees(30);
/// The distance between the points tried when searching back towards the caster.
const SEARCH_STEP: usize = 5 * UNIT as usize;
/// The most entities that one cast spawns: a barrier's blocks.
const MAX_SPAWNED: usize = 3;

#[derive(Clone, Copy)]
pub struct Landing {
    pub position: Vec2,
    /// 0 unless the ability is a projectile.
    pub flight_ticks: u32,
    /// The caster, unless a teammate is targeted.
    pub target: Seat,
}

impl World {
    /// None when there is nobody to target. A cast passes the real `grid`, and a preview the one that its viewer knows.
    pub(super) fn landing(&self, seat: Seat, spec: &AbilitySpec, grid: &Grid) -> Option<Landing> {
        let caster = &self.players[seat];
        let requested = caster.last_command.reach.unwrap_or(u32::MAX).min(spec.reach.cast_unsigned());
        let reach = requested.cast_signed().max(MIN_REACH);
        let at = |position| Landing { position, flight_ticks: 0, target: seat };
        let is_floor = |point| !self.map.grid.is_solid(Tile::at(point));
        Some(match spec.delivery {
            Delivery::Instant => at(caster.position()),
            Delivery::Placed if spec.effect == Effect::Blink => {
                let free_distance = caster.position().distance(self.point_ahead(seat, reach, grid));
                let is_visible = |point| !self.smoke_blocks(caster.position(), point);
                at(clear_of_walls(farthest_point_where(caster, free_distance, is_visible), grid))
            }
            Delivery::Placed => at(self.point_ahead(seat, reach, grid)),
            Delivery::Remote => at(farthest_point_where(caster, reach, is_floor)),
            Delivery::Thrown { speed } => {
                let flight_ticks = (reach / speed).cast_unsigned();
                let launch = (caster.position(), Vec2::from_angle(caster.yaw, speed));
                let (position, _) =
                    (0..flight_ticks).fold(launch, |(position, velocity), _| grid.bounce(position, velocity));
                Landing { flight_ticks, ..at(position) }
            }
            Delivery::Phased { speed } => {
                let after =
                    |ticks: i32| caster.position() + Vec2::from_angle(caster.yaw, speed).scaled(ticks.into(), 1);
                let ticks = (1..=reach / speed).rfind(|&ticks| is_floor(after(ticks))).unwrap_or(1);
                Landing { flight_ticks: ticks.cast_unsigned(), ..at(after(ticks)) }
            }
            Delivery::Targeted => {
                let target = self.targeted_teammate(caster, spec)?;
                Landing { target, ..at(self.players[target].position()) }
            }
        })
    }

    /// A point up to `distance` in front of a seat, where a body could stand.
    pub fn point_ahead(&self, seat: Seat, distance: i32, grid: &Grid) -> Vec2 {
        let player = &self.players[seat];
        let free_distance =
            grid.distance_to_wall(player.position(), player.yaw, distance + PHYSICS.radius) - PHYSICS.radius;
        let point = player.position() + Vec2::from_angle(player.yaw, free_distance.max(0));
        clear_of_walls(if grid.is_clear(player.position(), point) { point } else { player.position() }, grid)
    }

    /// The teammate nearest the crosshair who needs this ability; otherwise the caster, if they need it.
    fn targeted_teammate(&self, caster: &Player, spec: &AbilitySpec) -> Option<Seat> {
        let from = caster.position();
        let needs_it = |player: &Player| match spec.effect {
            Effect::Revive => !player.is_alive(),
            _ => player.is_alive() && player.health < FULL_HEALTH,
        };
        let angle_off_crosshair = |player: &Player| match from.within(PHYSICS.radius, player.position()) {
            true => 0,
            false => turn_between(caster.yaw, from.angle_to(player.position())).abs(),
        };
        let in_range =
            |player: &Player| from.within(spec.reach, player.position()) && self.grid.is_clear(from, player.position());
        self.teams
            .teammates(caster.seat)
            .filter(|&seat| seat != caster.seat)
            .map(|seat| &self.players[seat])
            .filter(|player| needs_it(player) && in_range(player) && angle_off_crosshair(player) <= TARGETING_ANGLE)
            .min_by_key(|player| angle_off_crosshair(player))
            .or(needs_it(caster).then_some(caster))
            .map(|target| target.seat)
    }

    /// The entities that an ability spawns when it lands at `origin`. Only a barrier with no room spawns none.
    pub(super) fn entities_spawned_by(
        &self,
        spec: &AbilitySpec,
        origin: &WorldEntity,
        grid: &Grid,
    ) -> ArrayVec<WorldEntity, MAX_SPAWNED> {
        let entity = |kind| WorldEntity::of_ability(spec, kind, origin.owner, origin.position, origin.yaw);
        let spawned = match spec.effect {
            Effect::Barrier { tiles } => return self.barrier_blocks(entity(EntityKind::Barrier), tiles, grid),
            Effect::Wire { .. } => span_gap(entity(EntityKind::Wire), grid),
            Effect::Beams { count, .. } => {
                WorldEntity { size: spec.reach, repeats: count - 1, ..entity(EntityKind::Beam) }
            }
            Effect::Smoke => entity(EntityKind::Smoke),
            Effect::Fire { .. } => entity(EntityKind::Fire),
            Effect::Frost => entity(EntityKind::Frost),
            Effect::Rekindle => entity(EntityKind::Anchor),
            Effect::Recon { .. } => entity(EntityKind::Dart),
            Effect::Sentry { .. } => entity(EntityKind::Sentry),
            Effect::Lockdown { .. } => entity(EntityKind::Lockdown),
            Effect::Flash
            | Effect::Shock { .. }
            | Effect::Haste
            | Effect::Blink
            | Effect::Nearsight
            | Effect::Heal { .. }
            | Effect::Revive => entity(EntityKind::Burst),
        };
        ArrayVec::from_iter([spawned])
    }

    /// A row of blocks across the caster's view. It skips the caster's own tile and the one that the mode reserves.
    fn barrier_blocks(&self, middle: WorldEntity, tiles: i32, grid: &Grid) -> ArrayVec<WorldEntity, MAX_SPAWNED> {
        let facing = Vec2::from_angle(middle.yaw, UNIT);
        let (column_step, row_step) = if facing.x.abs() > facing.y.abs() { (0, 1) } else { (1, 0) };
        let skipped = [Some(Tile::at(self.players[middle.owner].position())), self.restrictions.reserved_tile];
        (0..tiles)
            .map(|index| index - tiles / 2)
            .map(|offset| Tile::at(middle.position).offset(offset * column_step, offset * row_step))
            .filter(|&tile| !grid.is_solid(tile) && !skipped.contains(&Some(tile)))
            .map(|tile| WorldEntity { position: tile.centre(), ..middle })
            .collect()
    }
}

/// The farthest point ahead of the caster, up to `reach`, that passes `test`.
fn farthest_point_where(caster: &Player, reach: i32, test: impl Fn(Vec2) -> bool) -> Vec2 {
    (0..=reach)
        .rev()
        .step_by(SEARCH_STEP)
        .map(|distance| caster.position() + Vec2::from_angle(caster.yaw, distance))
        .find(|&point| test(point))
        .unwrap_or(caster.position())
}

/// Stretches a wire from wall to wall through its position, along whichever axis has the narrower gap.
fn span_gap(wire: WorldEntity, grid: &Grid) -> WorldEntity {
    let along = |yaw| {
        let [behind, ahead] =
            [yaw + HALF_TURN, yaw].map(|way| grid.distance_to_wall(wire.position, way, wire.size) - UNIT);
        WorldEntity { position: wire.position - Vec2::from_angle(yaw, behind), yaw, size: behind + ahead, ..wire }
    };
    // Of two equal gaps, it takes the one that lies more across the caster's view.
    let angle_from_crosswise = |yaw| turn_between(wire.yaw % HALF_TURN, yaw).abs().abs_diff(QUARTER_TURN.into());
    std::cmp::min_by_key(along(0), along(QUARTER_TURN), |wire| (wire.size, angle_from_crosswise(wire.yaw)))
}
