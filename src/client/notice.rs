//! The server's text messages, as far as a Rust client needs them. The rules are the ones compiled in.

use super::{Layout, Plain};
use crate::engine::codec::{self, Section};
use crate::shooter::rules::Seat;
use crate::shooter::wire::{Audience, Bulletin, Input, Snapshot, Watching};
use serde::Deserialize;
use serde_json::Value;

#[derive(Debug, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Notice {
    Hello(Box<Hello>),
    Roster {
        roster: Vec<Occupant>,
    },
    Refused {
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
    pub watching: Option<Watching>,
    pub roster: Vec<Occupant>,
    pub map: Option<Layout>,
    snapshot: Value,
    input: Value,
}

impl Hello {
    /// Whether the server's binary messages are laid out as this build's are.
    pub(super) fn matches_this_build(&self) -> bool {
        let reads = if self.seat.is_some() { describes::<Snapshot> } else { describes::<Bulletin> };
        reads(&self.snapshot) && describes::<Input>(&self.input)
    }
}

fn describes<S: Section>(table: &Value) -> bool {
    serde_json::to_value(codec::table::<S>()).is_ok_and(|own| own == *table)
}

#[derive(Debug, Deserialize)]
pub struct Occupant {
    pub name: Plain,
    pub human: bool,
}

#[derive(Debug, Deserialize)]
pub struct Chat {
    pub speaker: u64,
    pub name: Plain,
    pub seat: Option<Seat>,
    pub to: Audience,
    pub text: Plain,
}
