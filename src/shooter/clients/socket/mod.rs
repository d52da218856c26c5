//! A client of the game's socket, for `val tty` and `val load`. It trusts nothing that a server says.

mod address;
mod connection;
mod connector;
mod error;
mod tcp;

pub use address::Address;
pub use connection::{Connection, Incoming};
pub use connector::Connector;
pub use error::ClientError;

use crate::engine::geometry::{Angle, Vec2};
use crate::shooter::protocol::command::Command;

/// Only the direction counts, so this needs only to be long enough to be precise.
const STEP_LENGTH: i32 = 64;

/// A command that looks along `yaw` and moves along `heading`, whichever way that is from the look.
pub fn heading_command(yaw: Angle, heading: Option<Angle>) -> Command {
    let step = heading.map_or(Vec2::ZERO, |heading| Vec2::from_angle(heading.wrapping_sub(yaw), STEP_LENGTH));
    Command { yaw, forward: step.x as i16, right: step.y as i16, ..Command::default() }
}
