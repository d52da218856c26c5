//! Tables and pure functions. Nothing here changes during a match.

pub mod agents;
pub mod economy;
pub mod round;
pub mod senses;
mod teams;
pub mod weapons;

pub use teams::Teams;

use crate::engine::geometry::UNIT;
use std::ops::Range;
use std::time::Duration;

pub const TICKS_PER_SECOND: u32 = 64;
pub const TICK: Duration = Duration::from_nanos(1_000_000_000 / TICKS_PER_SECOND as u64);
pub const METRE: i32 = 20 * UNIT;
pub const SEATS: usize = 10;
pub const TEAM_SIZE: usize = 5;
pub const FULL_HEALTH: i32 = 100;

/// 0–4 are team 0, and 5–9 team 1.
pub type Seat = usize;
/// 0 or 1. A team keeps its number when the sides swap.
pub type Team = usize;

pub const fn team_of(seat: Seat) -> Team {
    seat / TEAM_SIZE
}

pub const fn seats_of(team: Team) -> Range<Seat> {
    team * TEAM_SIZE..(team + 1) * TEAM_SIZE
}

pub const fn seconds(whole: u32) -> u32 {
    whole * TICKS_PER_SECOND
}

/// The nearest whole number of ticks.
pub const fn millis(thousandths: u32) -> u32 {
    (thousandths * TICKS_PER_SECOND + 500) / 1000
}

pub const fn metres(whole: i32) -> i32 {
    whole * METRE
}

/// A speed in centimetres a second, as a length a tick.
pub const fn pace(centimetres: i32) -> i32 {
    centimetres * METRE / (100 * TICKS_PER_SECOND as i32)
}
