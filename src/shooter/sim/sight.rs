//! What can be seen from where. Sight is in every direction; walls, barriers and smoke block it.

use super::Match;
use super::objects::Object;
use crate::engine::geometry::{UNIT, Vec2};
use crate::engine::grid::{TILE, Tile};
use crate::engine::movement::PHYSICS;
use crate::shooter::protocol::view::EntityKind;
use crate::shooter::rules::agents::{NEARSIGHT_RANGE, SIGHT_IN_SMOKE};
use crate::shooter::rules::senses::{BEARINGS, bearing_angle};
use crate::shooter::rules::{Seat, team_of};

impl Match {
    pub(super) fn smoke_between(&self, from: Vec2, to: Vec2) -> bool {
        let blocks = |smoke: &Object| smoke.position.is_passed_within(smoke.size, from, to);
        self.objects.iter().any(|object| object.kind == EntityKind::Smoke && blocks(object))
            && !from.within(SIGHT_IN_SMOKE, to)
    }

    pub(super) fn has_line(&self, from: Vec2, to: Vec2) -> bool {
        self.grid.is_clear(from, to) && !self.smoke_between(from, to)
    }

    /// Whether this seat's eyes work at all, as far away as `point`.
    fn can_look(&self, seat: Seat, point: Vec2) -> bool {
        let viewer = &self.players[seat];
        viewer.is_alive()
            && viewer.conditions.blind == 0
            && (viewer.conditions.nearsighted == 0 || viewer.position().within(NEARSIGHT_RANGE, point))
    }

    pub(super) fn sees_point(&self, seat: Seat, point: Vec2) -> bool {
        self.can_look(seat, point) && self.has_line(self.players[seat].position(), point)
    }

    /// A line to the middle of a body or to either edge of it.
    pub(super) fn sees_body_at(&self, seat: Seat, centre: Vec2) -> bool {
        let eye = self.players[seat].position();
        if !self.can_look(seat, centre) {
            return false;
        }
        let obstacle = self.grid.obstacle(eye, centre);
        let sees_an_edge = || {
            let half_width = (centre - eye).right().resized(PHYSICS.radius - UNIT / 8);
            // What hides the middle mostly hides the edges too, which spares walking their lines.
            let sees = |edge| !obstacle.is_some_and(|tile| tile.is_crossed(eye, edge)) && self.has_line(eye, edge);
            sees(centre + half_width) || sees(centre - half_width)
        };
        (obstacle.is_none() && !self.smoke_between(eye, centre)) || sees_an_edge()
    }

    /// An enemy shown by an ability, to someone who is not blind.
    pub(super) fn is_revealed_to(&self, seat: Seat, enemy: Seat) -> bool {
        self.players[enemy].conditions.revealed > 0 && self.can_look(seat, self.players[seat].position())
    }

    pub(super) fn knows_body(&self, seat: Seat, other: Seat) -> bool {
        team_of(seat) == team_of(other)
            || self.is_revealed_to(seat, other)
            || self.sees_body_at(seat, self.players[other].position())
    }

    pub(super) fn knows_object(&self, seat: Seat, object: &Object) -> bool {
        let viewer = &self.players[seat];
        let eye = viewer.position();
        match object.kind {
            _ if object.is_friend_of(seat) => true,
            // One that is near enough to walk into is felt even when blind, and the page must predict it.
            EntityKind::Barrier if viewer.is_alive() && eye.within(2 * TILE, object.position) => true,
            EntityKind::Barrier => {
                let tile = Tile::at(object.position);
                let just_outside = |point: Vec2| point + (eye - point).resized(UNIT);
                let corners = [(-1, -1), (1, -1), (-1, 1), (1, 1)].map(|(x, y)| Vec2::new(x * TILE / 2, y * TILE / 2));
                let points =
                    corners.into_iter().map(|corner| object.position + corner).chain([tile.nearest_point(eye)]);
                points.map(just_outside).any(|point| self.sees_point(seat, point))
            }
            EntityKind::Smoke | EntityKind::Fire | EntityKind::Frost => self.sees_area(seat, object),
            _ if object.is_line() => {
                let (from, to) = (object.position, object.far_end());
                [eye.nearest_on(from, to), from, from.blend(to, 128), to]
                    .into_iter()
                    .any(|point| self.sees_point(seat, point))
            }
            _ => self.sees_point(seat, object.position),
        }
    }

    /// From inside it, or by a line to its rim.
    fn sees_area(&self, seat: Seat, area: &Object) -> bool {
        let viewer = &self.players[seat];
        let (eye, rim) = (viewer.position(), area.size + UNIT);
        // A smoke is a plain disc, but fire and frost spread only where they have a line from their middle.
        let covers = |point| area.kind == EntityKind::Smoke || self.grid.is_clear(area.position, point);
        let around = (0..BEARINGS as u8).map(|bearing| Vec2::towards(bearing_angle(bearing), rim));
        let offsets = [(eye - area.position).resized(rim), Vec2::ZERO].into_iter().chain(around);
        (viewer.is_alive() && eye.within(rim, area.position) && covers(eye))
            || offsets.map(|offset| area.position + offset).any(|point| self.sees_point(seat, point) && covers(point))
    }
}
