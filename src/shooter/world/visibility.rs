//! The visibility rule: what a seat may be told about enemies and entities.
//!
//! An enemy is sent only while the viewer has a line of sight to some part of them, or while an ability reveals them.
//! Line of sight counts in every direction, not only where the viewer faces. It runs from the eye, and the ground,
//! cover, walls, barriers and smoke block it.

use super::occluders::hides_body;
use super::{Player, World, WorldEntity};
use crate::engine::geometry::{UNIT, Vec2};
use crate::engine::grid::{TILE, Tile};
use crate::engine::movement::PHYSICS;
use crate::engine::vec3::Vec3;
use crate::shooter::protocol::view::EntityKind;
use crate::shooter::rules::Seat;
use crate::shooter::rules::agents::{NEARSIGHT_RANGE, SIGHT_IN_SMOKE};
use crate::shooter::rules::hearing::{BEARINGS, bearing_angle};
use crate::shooter::rules::hitboxes::Hitboxes;

/// Why a viewer may be told where another player is.
#[derive(Clone, Copy)]
pub struct Visibility {
    /// They are a teammate, or an enemy in the viewer's line of sight.
    pub is_seen: bool,
    /// They are an enemy whom an ability shows through walls.
    pub is_revealed: bool,
}

impl World {
    /// The rule itself. None means that `viewer` must not be told where `other` is.
    pub(super) fn visibility(&self, viewer: Seat, other: Seat) -> Option<Visibility> {
        let player = &self.players[other];
        let is_enemy = self.teams.are_enemies(viewer, other);
        let is_seen = !is_enemy || self.can_see_body(viewer, player);
        let is_revealed = is_enemy && player.status.revealed > 0 && self.can_see_at_all(viewer);
        (is_seen || is_revealed).then_some(Visibility { is_seen, is_revealed })
    }

    /// Whether `viewer` is told where `other` is.
    pub fn can_see_player(&self, viewer: Seat, other: Seat) -> bool {
        self.visibility(viewer, other).is_some()
    }

    fn smokes(&self) -> impl Iterator<Item = &WorldEntity> {
        self.entities.iter().filter(|entity| entity.kind == EntityKind::Smoke)
    }

    fn smoke_blocks(&self, from: Vec3, to: Vec3) -> bool {
        self.smokes().any(|smoke| is_blocked_by_smoke(smoke, from, to))
    }

    /// For a preview, which must not give away a smoke that its viewer has not been sent.
    pub(super) fn known_smoke_blocks(&self, viewer: Seat, from: Vec3, to: Vec3) -> bool {
        self.smokes().any(|smoke| is_blocked_by_smoke(smoke, from, to) && self.is_entity_known_to(viewer, smoke))
    }

    pub(super) fn has_line_of_sight(&self, from: Vec3, to: Vec3) -> bool {
        self.terrain.is_clear(from, to) && !self.smoke_blocks(from, to)
    }

    fn can_see_at_all(&self, viewer: Seat) -> bool {
        self.is_alive(viewer) && self.players[viewer].status.blind == 0
    }

    /// False for a viewer who is dead or blind, or too nearsighted to see as far as `point`.
    fn is_in_sight_range(&self, viewer: Seat, point: Vec3) -> bool {
        let player = &self.players[viewer];
        self.can_see_at_all(viewer)
            && (player.status.nearsighted == 0 || player.position().within(NEARSIGHT_RANGE, point.xy()))
    }

    pub fn can_see_point(&self, viewer: Seat, point: Vec3) -> bool {
        self.is_in_sight_range(viewer, point) && self.has_line_of_sight(self.players[viewer].eye(), point)
    }

    /// Whether there is a line of sight to any part of a player's body or gun.
    pub(super) fn can_see_body(&self, viewer: Seat, other: &Player) -> bool {
        let (terrain, eye, body) = (&self.terrain, self.players[viewer].eye(), other.hitboxes());
        let is_hidden_by = |tile| hides_body(terrain, tile, eye.xy(), other.position());
        if !self.is_in_sight_range(viewer, other.feet()) || is_hidden_by(self.occluders.get(viewer, other.seat)) {
            return false;
        }
        match terrain.obstacle(eye, body.head()) {
            None if !self.smoke_blocks(eye, body.head()) => true,
            Some(wall) if is_hidden_by(wall) => {
                self.occluders.set(viewer, other.seat, wall);
                false
            }
            _ => self.is_exposed(eye, body, || other.is_alive().then(|| other.gun_outline(eye))),
        }
    }

    /// Whether an eye here would see any part of the outline of this body, or of its gun.
    fn is_exposed(&self, eye: Vec3, body: Hitboxes, gun: impl FnOnce() -> Option<[Vec3; 2]>) -> bool {
        let (terrain, head) = (&self.terrain, body.head());
        let top_edge = body.top_edge(eye);
        let is_near_smoke =
            || self.smokes().any(|smoke| smoke.centre().is_near_segment(smoke.size + body.height, eye, head));
        terrain.can_see_segment(eye, top_edge) && (!is_near_smoke() || self.shows_past_smoke(eye, body, top_edge))
            || gun().is_some_and(|gun @ [_, muzzle]| {
                terrain.can_see_segment(eye, gun) && (!is_near_smoke() || self.has_line_of_sight(eye, muzzle))
            })
    }

    /// A smoke can hide the top of a body and not its feet, so this tries points all over it.
    fn shows_past_smoke(&self, eye: Vec3, body: Hitboxes, [left, right]: [Vec3; 2]) -> bool {
        let depths = [0, body.height / 2, left.z - body.feet.z - UNIT];
        let mut points =
            [left, left.lerp(right, 128), right].into_iter().flat_map(|top| depths.map(|depth| top.raised(-depth)));
        points.any(|point| !self.smoke_blocks(eye, point) && self.terrain.is_clear(eye, point))
    }

    pub(super) fn is_entity_known_to(&self, viewer: Seat, entity: &WorldEntity) -> bool {
        let player = &self.players[viewer];
        match entity.kind {
            _ if entity.is_friendly_to(viewer, self.teams) => true,
            // Even a blind player is sent a barrier that they could walk into, so that their prediction stays right.
            EntityKind::Barrier if player.is_alive() && player.position().within(2 * TILE, entity.position.xy()) => {
                true
            }
            EntityKind::Barrier => self.can_see_block(viewer, Tile::at(entity.position.xy())),
            EntityKind::Smoke => self.can_see_smoke(viewer, entity),
            EntityKind::Fire | EntityKind::Frost => self.can_see_area(viewer, entity),
            _ if entity.is_line() => {
                let (from, to) = (entity.centre(), entity.far_end());
                let samples = [player.eye().nearest_on_segment(from, to), from, from.lerp(to, 128), to];
                samples.into_iter().any(|point| self.can_see_point(viewer, point))
            }
            _ => self.can_see_point(viewer, entity.centre()),
        }
    }

    /// A block is seen by a line of sight to just outside one of its top corners, or its nearest point.
    fn can_see_block(&self, viewer: Seat, tile: Tile) -> bool {
        let (eye, top) = (self.players[viewer].position(), self.terrain.cell(tile).top_height());
        let corners =
            [(-1, -1), (1, -1), (-1, 1), (1, 1)].map(|(x, y)| tile.centre() + Vec2::new(x * TILE / 2, y * TILE / 2));
        let mut samples = corners.into_iter().chain([tile.nearest_point(eye)]);
        samples.any(|point| self.can_see_point(viewer, (point + (eye - point).with_length(UNIT)).with_z(top)))
    }

    /// A smoke is seen from inside it, or by a line of sight to just outside its nearest point, its top or its middle.
    fn can_see_smoke(&self, viewer: Seat, smoke: &WorldEntity) -> bool {
        let (eye, centre, radius) = (self.players[viewer].eye(), smoke.centre(), smoke.size + UNIT);
        if self.is_alive(viewer) && eye.within(radius, centre) {
            return true;
        }
        let across = (centre - eye).xy().right().with_z(0);
        let top = Vec3::new(0, 0, across.length());
        let outline = [top, top + across, top - across].map(|direction| direction.with_length(radius + PHYSICS.radius));
        let offsets = [(eye - centre).with_length(radius)].into_iter().chain(outline).chain(circle(radius));
        offsets.into_iter().any(|offset| self.can_see_point(viewer, centre + offset))
    }

    /// Fire or frost is seen from inside it, or by a line of sight to its middle or to ground that its edge covers.
    fn can_see_area(&self, viewer: Seat, area: &WorldEntity) -> bool {
        let (player, radius) = (&self.players[viewer], area.size + UNIT);
        if player.is_alive() && self.is_covered_by(area, player.feet(), radius) {
            return true;
        }
        let nearest = (player.position() - area.position.xy()).with_length(area.size).with_z(0);
        [nearest, Vec3::ZERO].into_iter().chain(circle(area.size)).any(|offset| {
            let ground = self.terrain.surface((area.position + offset).xy());
            self.is_covered_by(area, ground, radius)
                && self.can_see_point(viewer, ground.raised(WorldEntity::HITBOX_RADIUS))
        })
    }
}

fn is_blocked_by_smoke(smoke: &WorldEntity, from: Vec3, to: Vec3) -> bool {
    smoke.centre().is_near_segment(smoke.size, from, to) && !from.xy().within(SIGHT_IN_SMOKE, to.xy())
}

/// Points round a level circle.
fn circle(radius: i32) -> impl Iterator<Item = Vec3> {
    (0..BEARINGS as u8).map(move |bearing| Vec2::from_angle(bearing_angle(bearing), radius).with_z(0))
}
