//! Telling team mates something: a callout by place, or a ping on a spot.

use super::Match;
use crate::engine::geometry::Vec2;
use crate::engine::grid::Tile;
use crate::shooter::map::PlaceId;
use crate::shooter::protocol::command::{Call, Refusal};
use crate::shooter::protocol::view::{Callout, Ping};
use crate::shooter::rules::{Seat, seats_of, seconds, team_of};

const PING_TICKS: u32 = seconds(7);

impl Match {
    pub(super) fn call_out(&mut self, seat: Seat, call: Call, place: PlaceId, count: u8) -> Result<(), Refusal> {
        if place >= self.map.places.len() {
            return Err(Refusal::UnknownPlace);
        }
        // Orders come between ticks, when this tick's views may already have been taken.
        for mate in &mut self.players[seats_of(team_of(seat))] {
            mate.news.callout(self.round.tick + 1, Callout { call, place, count, seat });
        }
        Ok(())
    }

    /// A ping on a wall lands on the floor nearest it.
    pub(super) fn ping(&mut self, seat: Seat, spot: Vec2) -> Result<(), Refusal> {
        let size = self.map.grid.size();
        if !(0..=size.x).contains(&spot.x) || !(0..=size.y).contains(&spot.y) {
            return Err(Refusal::UnknownPlace);
        }
        let spot = self.map.grid.nearest_open(spot);
        self.players[seat].ping = Some((spot, self.round.tick));
        self.call_out(seat, Call::Ping, self.map.place_of(Tile::at(spot)).ok_or(Refusal::UnknownPlace)?, 0)
    }

    pub(super) fn pings_for(&self, seat: Seat) -> impl Iterator<Item = Ping> {
        let pings = self.players[seats_of(team_of(seat))].iter().filter_map(|mate| {
            let (Vec2 { x, y }, tick) = mate.ping?;
            Some(Ping { age: self.round.tick - tick, x, y, seat: mate.seat })
        });
        pings.filter(|ping| ping.age < PING_TICKS)
    }
}
