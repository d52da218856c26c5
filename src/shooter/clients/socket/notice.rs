//! The server's text messages, as far as a Rust client needs them. The rules are the ones compiled in.

use super::{Layout, Plain};
use crate::engine::codec::{self, Section};
use crate::shooter::protocol::{Audience, Input, Snapshot, SpectateReason, SpectatorFrame};
use crate::shooter::rules::Seat;
use serde::Deserialize;
use serde_json::Value;

#[derive(Debug, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Notice {
    Hello(Box<Hello>),
    Roster {
        roster: Vec<RosterEntry>,
    },
    Refused {
        message: Plain,
    },
    Alert {
        message: Plain,
    },
    Chat(Chat),
    Result {
        id: Plain,
    },
    #[serde(other)]
    Other,
}

#[derive(Debug, Deserialize)]
pub struct Hello {
    pub seat: Option<Seat>,
    pub watching: Option<SpectateReason>,
    pub roster: Vec<RosterEntry>,
    pub map: Option<Layout>,
    pub room: Option<Room>,
    snapshot: Value,
    input: Value,
}

impl Hello {
    /// Whether the server's binary messages are laid out as this build's are.
    pub(super) fn matches_this_build(&self) -> bool {
        let reads = if self.seat.is_some() { describes::<Snapshot> } else { describes::<SpectatorFrame> };
        reads(&self.snapshot) && describes::<Input>(&self.input)
    }
}

fn describes<S: Section>(table: &Value) -> bool {
    serde_json::to_value(codec::table::<S>()).is_ok_and(|own| own == *table)
}

#[derive(Debug, Deserialize)]
pub struct RosterEntry {
    pub name: Plain,
    pub human: bool,
    #[serde(default)]
    pub away: bool,
    #[serde(default)]
    pub idle: bool,
    pub played_by: Option<Seat>,
}

#[derive(Debug, Deserialize)]
pub struct Room {
    pub last_match: Option<Plain>,
}

#[derive(Debug, Deserialize)]
pub struct Chat {
    pub speaker: u64,
    pub name: Plain,
    pub seat: Option<Seat>,
    pub to: Audience,
    pub text: Plain,
}
