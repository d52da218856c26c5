//! The game's rules as tables and pure functions. Nothing here changes during a match.

pub mod agents;
pub mod barriers;
pub mod deathmatch;
pub mod economy;
pub mod falling;
pub mod flash;
pub mod hearing;
pub mod hitboxes;
pub mod mode;
pub mod recoil;
pub mod round;
mod teams;
pub mod throws;
pub mod weapons;

pub use teams::Teams;

use crate::engine::geometry::{UNIT, degrees};
use crate::engine::vec3::Pitch;
use std::time::Duration;

pub const TICKS_PER_SECOND: u32 = 64;
pub const TICK: Duration = Duration::from_nanos(1_000_000_000 / TICKS_PER_SECOND as u64);
pub const METRE: i32 = 20 * UNIT;
pub const SEATS: usize = 10;
pub const TEAM_SIZE: usize = 5;
pub const FULL_HEALTH: i32 = 100;
/// How far a player can look up, or down.
pub const MAX_PITCH: Pitch = degrees(45) as Pitch;

/// One of a match's places, from 0, played by a person or a bot.
pub type Seat = usize;
/// A team's number, from 0. [`Teams`] says which seats it has.
pub type Team = usize;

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

/// A speed in centimetres a second, as a distance per tick.
pub const fn speed_per_tick(centimetres: i32) -> i32 {
    centimetres * METRE / (100 * TICKS_PER_SECOND as i32)
}
