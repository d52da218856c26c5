//! Where an ability would land, and what it would spawn there. A cast and its preview both use this, so they agree.

use super::ray::Ray;
use super::{Player, World, WorldEntity};
use crate::engine::geometry::{HALF_TURN, QUARTER_TURN, UNIT, Vec2, degrees, turn_between};
use crate::engine::grid::Tile;
use crate::engine::movement::{EYE_HEIGHT, PHYSICS, standing_place};
use crate::engine::terrain::{Face, Terrain};
use crate::engine::vec3::{Pitch, Vec3};
use crate::shooter::protocol::view::EntityKind;
use crate::shooter::rules::agents::{AbilitySpec, Delivery, Effect};
use crate::shooter::rules::throws::{Throw, activation_point};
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
    pub position: Vec3,
    /// How a projectile gets there.
    pub throw: Option<Throw>,
    /// The caster, unless a teammate is targeted.
    pub target: Seat,
}

impl World {
    /// None when there is nobody to target. A cast passes the real `terrain`, and a preview the one its viewer knows.
    pub(super) fn landing(&self, seat: Seat, spec: &AbilitySpec, terrain: &Terrain) -> Option<Landing> {
        let caster = &self.players[seat];
        let command = &caster.last_command;
        let reach = command.reach.unwrap_or(u32::MAX).min(spec.reach.cast_unsigned()).cast_signed().max(MIN_REACH);
        let look = command.pitch.filter(|_| command.reach.is_none());
        let at = |position| Landing { position, throw: None, target: seat };
        Some(match spec.delivery {
            Delivery::Instant => at(standing_place(caster.position(), terrain)),
            Delivery::Placed => at(self.placement(caster, spec, reach, look, terrain)),
            Delivery::Remote => {
                let is_floor = |point| self.map.terrain.is_floor(Tile::at(point));
                at(self.map.terrain.surface(farthest_point_where(caster, reach, is_floor)))
            }
            Delivery::Thrown { .. } | Delivery::Phased { .. } => {
                let throw = match look {
                    Some(pitch) => Throw::by_look(spec, caster.eye(), caster.yaw, pitch, terrain),
                    None => Throw::by_reach(spec, caster.eye(), caster.yaw, reach, terrain),
                };
                Landing { throw: Some(throw), ..at(activation_point(spec, throw.end(terrain), terrain)) }
            }
            Delivery::Targeted => {
                let target = self.targeted_teammate(caster, spec, terrain)?;
                Landing { target, ..at(self.players[target].feet()) }
            }
        })
    }

    /// Where the crosshair meets the ground, or else the farthest place up to `reach` at which a body would be in sight.
    fn placement(
        &self,
        caster: &Player,
        spec: &AbilitySpec,
        reach: i32,
        look: Option<Pitch>,
        terrain: &Terrain,
    ) -> Vec3 {
        let eye = caster.eye();
        let crosshair =
            look.and_then(|pitch| terrain.raycast(eye, Ray { origin: eye, yaw: caster.yaw, pitch }.point(reach)));
        let distance = crosshair.map_or(reach, |hit| {
            eye.xy().distance(hit.point.xy()) - if hit.face == Face::Top { 0 } else { PHYSICS.radius }
        });
        // Only a player who can jump down again, and meant to, is put on top of cover.
        let allows_cover = look.is_some() && !matches!(spec.effect, Effect::Barrier { .. } | Effect::Wire { .. });
        let is_allowed = |point: Vec2| {
            let (cell, head) = (terrain.cell(Tile::at(point)), terrain.surface(point).raised(EYE_HEIGHT));
            let is_aimed_at = crosshair.is_some_and(|hit| hit.face == Face::Top && hit.tile == Tile::at(point));
            (cell.is_floor() || allows_cover && is_aimed_at)
                && terrain.is_clear(eye, head)
                && !(spec.effect == Effect::Blink && self.known_smoke_blocks(caster.seat, eye, head))
        };
        standing_place(farthest_point_where(caster, distance, is_allowed), terrain)
    }

    /// Where something that a seat tosses up to `distance` comes to rest: short of any wall or higher ground.
    pub fn toss_landing(&self, seat: Seat, distance: i32, terrain: &Terrain) -> Vec3 {
        let player = &self.players[seat];
        let from = player.feet().raised(PHYSICS.crouched_height);
        let ahead = |distance| from + Vec2::from_angle(player.yaw, distance).with_z(0);
        let hit = terrain.raycast(from, ahead(distance + PHYSICS.radius));
        let point = ahead(hit.map_or(distance, |hit| (from.distance(hit.point) - PHYSICS.radius).max(0)));
        let point = if terrain.is_clear(from, point) { point } else { from };
        terrain.surface(standing_place(point.xy(), terrain).xy())
    }

    /// A beam as its caster now aims it.
    pub(super) fn aimed_by_owner(&self, beam: &WorldEntity) -> WorldEntity {
        let caster = &self.players[beam.owner];
        let (position, yaw) = (caster.eye(), caster.yaw);
        let auto_aim = || self.auto_aim(caster.seat, position, yaw, |enemy| Some(enemy.eye()));
        WorldEntity { position, yaw, pitch: caster.last_command.pitch.unwrap_or_else(auto_aim), ..*beam }
    }

    /// The teammate nearest the crosshair who needs this ability; otherwise the caster, if they need it.
    fn targeted_teammate(&self, caster: &Player, spec: &AbilitySpec, terrain: &Terrain) -> Option<Seat> {
        let from = caster.position();
        let needs_it = |player: &Player| match spec.effect {
            Effect::Revive => !player.is_alive(),
            _ => player.is_alive() && player.health < FULL_HEALTH,
        };
        let angle_off_crosshair = |player: &Player| match from.within(PHYSICS.radius, player.position()) {
            true => 0,
            false => turn_between(caster.yaw, from.angle_to(player.position())).abs(),
        };
        let in_range = |player: &Player| {
            caster.feet().within(spec.reach, player.feet()) && terrain.is_clear(caster.eye(), player.eye())
        };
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
        terrain: &Terrain,
    ) -> ArrayVec<WorldEntity, MAX_SPAWNED> {
        let entity = |kind| WorldEntity::of_ability(spec, kind, origin.owner, origin.position, origin.yaw);
        let spawned = match spec.effect {
            Effect::Barrier { tiles } => return self.barrier_blocks(entity(EntityKind::Barrier), tiles, terrain),
            Effect::Wire { .. } => span_gap(entity(EntityKind::Wire), terrain),
            Effect::Beams { count, .. } => {
                self.aimed_by_owner(&WorldEntity { size: spec.reach, repeats: count - 1, ..entity(EntityKind::Beam) })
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
    fn barrier_blocks(&self, middle: WorldEntity, tiles: i32, terrain: &Terrain) -> ArrayVec<WorldEntity, MAX_SPAWNED> {
        let facing = Vec2::from_angle(middle.yaw, UNIT);
        let (column_step, row_step) = if facing.x.abs() > facing.y.abs() { (0, 1) } else { (1, 0) };
        let skipped = [Some(Tile::at(self.players[middle.owner].position())), self.restrictions.reserved_tile];
        (0..tiles)
            .map(|index| index - tiles / 2)
            .map(|offset| Tile::at(middle.position.xy()).offset(offset * column_step, offset * row_step))
            .filter(|&tile| terrain.is_floor(tile) && !skipped.contains(&Some(tile)))
            .map(|tile| WorldEntity { position: terrain.surface(tile.centre()), ..middle })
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
fn span_gap(wire: WorldEntity, terrain: &Terrain) -> WorldEntity {
    let along = |yaw| {
        let [behind, ahead] = [yaw + HALF_TURN, yaw].map(|way| {
            let hit = terrain.raycast(wire.centre(), WorldEntity { yaw: way, ..wire }.far_end());
            hit.map_or(wire.size, |hit| wire.centre().distance(hit.point)) - UNIT
        });
        WorldEntity { position: wire.position - Vec3::from_angles(yaw, 0, behind), yaw, size: behind + ahead, ..wire }
    };
    // Of two equal gaps, it takes the one that lies more across the caster's view.
    let angle_from_crosswise = |yaw| turn_between(wire.yaw % HALF_TURN, yaw).abs().abs_diff(QUARTER_TURN.into());
    std::cmp::min_by_key(along(0), along(QUARTER_TURN), |wire| (wire.size, angle_from_crosswise(wire.yaw)))
}
