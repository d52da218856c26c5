//! Who is on whose team.

use super::{SEATS, Seat, Team};

/// The team of each seat, as the game mode decides it. Two seats are enemies when their teams differ, so a
/// free-for-all gives each seat a team of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Teams([u8; SEATS]);

impl Teams {
    pub const FIVE_A_SIDE: Self = Self([0, 0, 0, 0, 0, 1, 1, 1, 1, 1]);
    /// A seat's team has the seat's own number.
    pub const FREE_FOR_ALL: Self = Self([0, 1, 2, 3, 4, 5, 6, 7, 8, 9]);
    /// The player and a dummy for them to heal, against eight dummies.
    pub const RANGE: Self = Self([0, 0, 1, 1, 1, 1, 1, 1, 1, 1]);

    /// How many teams there are.
    pub fn count(self) -> usize {
        self.0.iter().max().map_or(0, |&last| usize::from(last) + 1)
    }

    pub const fn of(&self, seat: Seat) -> Team {
        self.0[seat] as Team
    }

    pub const fn are_enemies(&self, seat: Seat, other: Seat) -> bool {
        self.0[seat] != self.0[other]
    }

    /// A team's seats, in order.
    pub fn members(self, team: Team) -> impl DoubleEndedIterator<Item = Seat> + Clone {
        (0..SEATS).filter(move |&seat| self.of(seat) == team)
    }

    /// The seats on this seat's team, itself included.
    pub fn teammates(self, seat: Seat) -> impl DoubleEndedIterator<Item = Seat> + Clone {
        self.members(self.of(seat))
    }

    pub fn enemies(self, seat: Seat) -> impl DoubleEndedIterator<Item = Seat> + Clone {
        (0..SEATS).filter(move |&other| self.are_enemies(seat, other))
    }

    /// A seat's place among its team's members, from 0.
    pub fn index_in_team(self, seat: Seat) -> usize {
        self.teammates(seat).take_while(|&other| other != seat).count()
    }
}
