//! The frames that are sent every tick: snapshots to a seat, scoreboards to a spectator, and inputs to the server.

use super::command::Command;
use super::view::{PublicView, View};
use crate::{frame, names, record};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Format {
    #[default]
    Binary,
    Json,
}

names! {
    /// Who controls `me`. `bot`: a bot, until the player presses something. `you`: the player, in their own body or
    /// one taken over. `dead`: the player is dead, and `me` is the teammate that they follow.
    pub enum Control { Bot, You, Dead }
}

record! {
    /// The state of a seated player's connection and seat.
    pub struct SeatStatus {
        /// Numbers this socket's snapshots from 1, for `seen`.
        frame: u32 => drifts(),
        /// The `sequence` of the last command that was run or dropped.
        sequence: u32 => drifts(),
        control: Control,
        /// The teammate being followed is a bot that may be taken over.
        can_take_over: bool,
        ready: bool,
        /// How many people the buy phase is waiting for.
        unready: u8,
        /// Spectators who are waiting for a seat.
        spectators: u32,
    }
}

record! {
    /// A spectator's place in the queue.
    pub struct QueueStatus {
        frame: u32 => drifts(),
        /// 1 is next for a seat.
        turn: u32,
        spectators: u32,
    }
}

frame! {
    /// Sent to a seat every tick.
    pub struct Snapshot {
        link: SeatStatus,
        #[serde(flatten)]
        view: View,
    }
}

frame! {
    /// Sent to a spectator four times a second.
    pub struct SpectatorFrame {
        queue: QueueStatus,
        #[serde(flatten)]
        board: PublicView,
    }
}

record! {
    pub struct InputHeader {
        /// Counts this socket's commands, and comes back as `link.sequence`.
        sequence: u32 => drifts(),
        /// The `frame` of the latest snapshot read. 0 acknowledges nothing.
        seen: u32 => drifts(),
    }
}

frame! {
    /// Sent by a seat every tick.
    pub struct Input {
        #[serde(flatten)]
        stamp: InputHeader,
        #[serde(flatten)]
        command: Command,
    }
}

/// A frame as it is sent on `/ws?format=json`.
#[derive(Debug, Serialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum JsonFrame<'a> {
    View(&'a Snapshot),
    Board(&'a SpectatorFrame),
}

impl JsonFrame<'_> {
    pub fn to_json(&self) -> String {
        serde_json::to_string(self).expect("frames have only text for keys")
    }
}
