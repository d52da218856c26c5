//! The visibility rule: what a seat may be told about enemies and entities.
//!
//! An enemy is sent only while the viewer has a line of sight to some part of them, or while an ability reveals them.
//! Line of sight counts in every direction, not only where the viewer faces. Walls, barriers and smoke block it.

use super::{World, WorldEntity};
use crate::engine::geometry::{UNIT, Vec2};
use crate::engine::grid::{TILE, Tile};
use crate::engine::movement::PHYSICS;
use crate::shooter::protocol::view::EntityKind;
use crate::shooter::rules::Seat;
use crate::shooter::rules::agents::{NEARSIGHT_RANGE, SIGHT_IN_SMOKE};
use crate::shooter::rules::hearing::{BEARINGS, bearing_angle};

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
        let is_seen = !is_enemy || self.can_see_body(viewer, player.position());
        let is_revealed = is_enemy && player.status.revealed > 0 && self.can_see_at_all(viewer);
        (is_seen || is_revealed).then_some(Visibility { is_seen, is_revealed })
    }

    /// Whether `viewer` is told where `other` is.
    pub fn can_see_player(&self, viewer: Seat, other: Seat) -> bool {
        self.visibility(viewer, other).is_some()
    }

    pub(super) fn smoke_blocks(&self, from: Vec2, to: Vec2) -> bool {
        let is_crossed = |smoke: &WorldEntity| smoke.position.is_near_segment(smoke.size, from, to);
        self.entities.iter().any(|entity| entity.kind == EntityKind::Smoke && is_crossed(entity))
            && !from.within(SIGHT_IN_SMOKE, to)
    }

    pub(super) fn has_line_of_sight(&self, from: Vec2, to: Vec2) -> bool {
        self.grid.is_clear(from, to) && !self.smoke_blocks(from, to)
    }

    fn can_see_at_all(&self, viewer: Seat) -> bool {
        self.is_alive(viewer) && self.players[viewer].status.blind == 0
    }

    /// False for a viewer who is dead or blind, or too nearsighted to see as far as `point`.
    fn is_in_sight_range(&self, viewer: Seat, point: Vec2) -> bool {
        let player = &self.players[viewer];
        self.can_see_at_all(viewer)
            && (player.status.nearsighted == 0 || player.position().within(NEARSIGHT_RANGE, point))
    }

    pub fn can_see_point(&self, viewer: Seat, point: Vec2) -> bool {
        self.is_in_sight_range(viewer, point) && self.has_line_of_sight(self.players[viewer].position(), point)
    }

    /// Whether there is a line of sight to the middle of a body at `centre`, or to either of its edges.
    fn can_see_body(&self, viewer: Seat, centre: Vec2) -> bool {
        if !self.is_in_sight_range(viewer, centre) {
            return false;
        }
        let eye = self.players[viewer].position();
        let obstacle = self.grid.obstacle(eye, centre);
        if obstacle.is_none() && !self.smoke_blocks(eye, centre) {
            return true;
        }
        let half_width = (centre - eye).right().with_length(PHYSICS.radius - UNIT / 8);
        // The tile that hides the middle usually hides the edges too, and is quicker to test than the whole line.
        let can_see_edge =
            |edge| !obstacle.is_some_and(|tile| tile.is_crossed(eye, edge)) && self.has_line_of_sight(eye, edge);
        can_see_edge(centre + half_width) || can_see_edge(centre - half_width)
    }

    pub(super) fn is_entity_known_to(&self, viewer: Seat, entity: &WorldEntity) -> bool {
        let player = &self.players[viewer];
        let eye = player.position();
        match entity.kind {
            _ if entity.is_friendly_to(viewer, self.teams) => true,
            // Even a blind player is sent a barrier that they could walk into, so that their prediction stays right.
            EntityKind::Barrier if player.is_alive() && eye.within(2 * TILE, entity.position) => true,
            EntityKind::Barrier => self.can_see_tile(viewer, entity.position),
            EntityKind::Smoke | EntityKind::Fire | EntityKind::Frost => self.can_see_area(viewer, entity),
            _ if entity.is_line() => {
                let (from, to) = (entity.position, entity.far_end());
                let samples = [eye.nearest_on_segment(from, to), from, from.lerp(to, 128), to];
                samples.into_iter().any(|point| self.can_see_point(viewer, point))
            }
            _ => self.can_see_point(viewer, entity.position),
        }
    }

    /// A solid tile is seen by a line of sight to just outside one of its corners, or its nearest point.
    fn can_see_tile(&self, viewer: Seat, centre: Vec2) -> bool {
        let eye = self.players[viewer].position();
        let corners = [(-1, -1), (1, -1), (-1, 1), (1, 1)].map(|(x, y)| centre + Vec2::new(x * TILE / 2, y * TILE / 2));
        let mut samples = corners.into_iter().chain([Tile::at(centre).nearest_point(eye)]);
        samples.any(|point| self.can_see_point(viewer, point + (eye - point).with_length(UNIT)))
    }

    /// An area is seen from inside it, or by a line of sight to its middle or its edge.
    fn can_see_area(&self, viewer: Seat, area: &WorldEntity) -> bool {
        let player = &self.players[viewer];
        let (eye, radius) = (player.position(), area.size + UNIT);
        // A smoke is a whole disc, but walls stop fire and frost from spreading.
        let covers = |point| area.kind == EntityKind::Smoke || self.grid.is_clear(area.position, point);
        if player.is_alive() && eye.within(radius, area.position) && covers(eye) {
            return true;
        }
        let edge = (0..BEARINGS as u8).map(|bearing| Vec2::from_angle(bearing_angle(bearing), radius));
        let offsets = [(eye - area.position).with_length(radius), Vec2::ZERO].into_iter().chain(edge);
        offsets.map(|offset| area.position + offset).any(|point| self.can_see_point(viewer, point) && covers(point))
    }
}
