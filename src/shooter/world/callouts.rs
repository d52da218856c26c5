//! Team communication: callouts by place name, and pings on the map.

use super::World;
use super::event_queue::QueuedEvent;
use crate::engine::geometry::Vec2;
use crate::engine::grid::Tile;
use crate::shooter::map::PlaceId;
use crate::shooter::protocol::command::{CalloutKind, Refusal};
use crate::shooter::protocol::view::{Callout, Ping};
use crate::shooter::rules::{Seat, seconds};

const PING_TICKS: u32 = seconds(7);

impl World {
    pub fn call_out(&mut self, seat: Seat, call: CalloutKind, place: PlaceId, count: u8) -> Result<(), Refusal> {
        if place >= self.map.places.len() {
            return Err(Refusal::UnknownPlace);
        }
        // It is dated to the next tick, because this tick's views may already have been sent.
        for listener in self.teams.teammates(seat) {
            let callout = QueuedEvent::Callout(Callout { call, place, count, seat });
            self.players[listener].event_queue.push(self.tick + 1, callout);
        }
        Ok(())
    }

    /// A ping on a wall moves to the nearest floor.
    pub fn ping(&mut self, seat: Seat, point: Vec2) -> Result<(), Refusal> {
        let size = self.map.grid.size();
        if !(0..=size.x).contains(&point.x) || !(0..=size.y).contains(&point.y) {
            return Err(Refusal::UnknownPlace);
        }
        let point = self.map.grid.nearest_open(point);
        self.players[seat].ping = Some((point, self.tick));
        self.call_out(seat, CalloutKind::Ping, self.map.place_of(Tile::at(point)).ok_or(Refusal::UnknownPlace)?, 0)
    }

    pub(super) fn pings_for(&self, viewer: Seat) -> impl Iterator<Item = Ping> {
        let pings = self.teams.teammates(viewer).filter_map(|seat| {
            let (Vec2 { x, y }, tick) = self.players[seat].ping?;
            Some(Ping { age: self.tick - tick, x, y, seat })
        });
        pings.filter(|ping| ping.age < PING_TICKS)
    }
}
