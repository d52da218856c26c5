//! What is said of an arena to someone who is looking for a match. It holds no name and no position.

use super::{Arena, Visitor};
use crate::shooter::rules::mode::Mode;
use crate::shooter::rules::round::Phase;
use serde::Serialize;
use std::time::Duration;

/// A row of `GET /api/rooms`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Listing {
    pub mode: Mode,
    pub map: String,
    pub phase: Phase,
    pub round: u8,
    /// The two teams' rounds, or in deathmatch the two best players' kills.
    pub score: [u8; 2],
    pub players: usize,
    pub spectators: usize,
    pub seats: usize,
    /// Those that nobody has, and that are kept for nobody.
    pub free_seats: usize,
}

/// What a visitor would get by joining now. A better one compares greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Vacancy {
    /// A place in the queue, or a ban.
    None,
    /// A seat, beside this many people.
    Seat { players: usize },
    /// The seat that they already have, or that is being kept for them.
    OwnSeat,
}

impl Arena {
    pub fn listing(&self) -> Listing {
        let status = self.status();
        // Kept seats expire only while the room ticks, or when someone joins.
        let is_free = |&seat: &_| self.connections.is_empty() || self.seating.holder(seat).is_none();
        Listing {
            // A lobby's warm-up is a deathmatch, whatever the room is for.
            mode: self.room.as_ref().map_or(self.settings.mode, |room| room.options.mode),
            map: self.listed_map_name(),
            phase: status.phase,
            round: status.round,
            score: status.score,
            players: status.players,
            spectators: status.spectators,
            seats: self.seating.usable_seats().count(),
            free_seats: self.seating.usable_seats().filter(is_free).count(),
        }
    }

    /// While it is false, the host is refused if they ask for the room to be listed.
    pub const fn allow_listing(&mut self, may_be_listed: bool) {
        self.may_be_listed = may_be_listed;
    }

    pub fn vacancy_for(&self, visitor: &Visitor, now: Duration) -> Vacancy {
        if visitor.session.is_some_and(|session| self.seating.seat_of_session(session).is_some()) {
            Vacancy::OwnSeat
        } else if !self.is_banned(visitor, now) && self.seating.has_seat_for(visitor, &self.game, now) {
            Vacancy::Seat { players: self.status().players }
        } else {
            Vacancy::None
        }
    }
}
