//! A private room's options, as `POST /api/rooms` and the socket both take them.

use super::room_state::MemberId;
use crate::names;
use crate::shooter::rules::TEAM_SIZE;
use crate::shooter::rules::mode::Mode;
use crate::shooter::rules::round::MatchLength;
use serde::{Deserialize, Serialize};

names! {
    pub enum Difficulty { Normal, Easy, Hard, None }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(default, deny_unknown_fields)]
pub struct RoomOptions {
    pub mode: Mode,
    /// A name from the room's `maps`, or a published map's id. Null plays each of the mode's maps in turn.
    pub map: Option<String>,
    pub bots: Difficulty,
    pub length: MatchLength,
    /// The room warms up until its host starts a match, and again after each one.
    pub lobby: bool,
    /// From 1 to 5. A deathmatch has twice as many seats.
    pub team_size: usize,
    /// The room is shown to everyone at `/play`.
    pub listed: bool,
}

impl Default for RoomOptions {
    fn default() -> Self {
        Self {
            mode: Mode::Spike,
            map: None,
            bots: Difficulty::Normal,
            length: MatchLength::Full,
            lobby: false,
            team_size: TEAM_SIZE,
            listed: false,
        }
    }
}

/// Some of the fields of [`RoomOptions`].
pub type OptionChanges = serde_json::Map<String, serde_json::Value>;

/// What a hello says of a private room.
#[derive(Debug, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct RoomInfo {
    #[serde(flatten)]
    pub options: RoomOptions,
    /// This visitor is the host.
    pub maker: bool,
    /// This visitor's id among the `members` of a `room` message.
    #[serde(default)]
    pub member: MemberId,
    pub maps: Vec<String>,
    /// The editor opened this room, to try a draft.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub playtest: bool,
    /// The id of the match that this room finished last.
    pub last_match: Option<String>,
}
