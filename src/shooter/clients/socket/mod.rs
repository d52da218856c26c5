//! A client of the game's socket, for `val tty` and `val load`. It trusts nothing that a server says.

mod address;
mod connection;
mod dialler;
mod fault;
mod layout;
mod notice;
mod plain;
mod stream;

pub use address::Address;
pub use connection::{Connection, Incoming};
pub use dialler::{Dialler, cryptography};
pub use fault::Fault;
pub use layout::{Layout, Place};
pub use notice::{Chat, Hello, Notice, RosterEntry};
pub use plain::Plain;

use crate::engine::geometry::{Angle, Vec2};
use crate::shooter::protocol::command::Command;

/// A command that looks along `yaw` and moves along `heading`, whichever way that is from the look.
pub fn heading_command(yaw: Angle, heading: Option<Angle>) -> Command {
    let step = heading.map_or(Vec2::ZERO, |heading| Vec2::from_angle(heading.wrapping_sub(yaw), 64));
    Command { yaw, forward: step.x as i16, right: step.y as i16, ..Command::default() }
}
