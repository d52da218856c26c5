//! What an observer is sent besides replay frames, and what a room's players are told of its observers.

use super::hello::{RosterEntry, Rules};
use super::{MapLayout, TeamNames};
use crate::engine::codec::SectionTable;
use crate::names;
use crate::shooter::rules::Team;
use crate::shooter::rules::mode::Mode;
use serde::{Deserialize, Serialize};

pub const DEFAULT_DELAY_SECONDS: u32 = 60;
pub const MAX_DELAY_SECONDS: u32 = 120;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum ObserverMessage {
    /// Comes before a match's first frame, and again whenever the feed jumps. Earlier frames are of no more use.
    /// Its fields are as in a replay's header.
    Match { version: u32, mode: Mode, map: Box<MapLayout>, rules: Box<Rules>, frame: Vec<SectionTable> },
    /// Says that the next frame is a key frame, and who was playing at it.
    KeyFrame { roster: Vec<RosterEntry>, attackers: Team, team_names: TeamNames },
    /// Comes every second. It is not delayed.
    Status {
        delay: u32,
        /// Seconds of play until the first frame is old enough. 0 once it is.
        starts_in: u32,
        room: RoomActivity,
    },
}

names! {
    pub enum RoomActivity { Playing, Paused, Empty }
}

impl ObserverMessage {
    pub fn to_json(&self) -> String {
        serde_json::to_string(self).expect("messages have only text for keys")
    }
}

/// A room's observer link, as the people in the room see it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ObserverStatus {
    /// How many are watching.
    pub count: usize,
    /// In seconds.
    pub delay: u32,
    /// The link's path. Only the host is told it.
    pub path: Option<String>,
}
