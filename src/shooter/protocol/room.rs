//! A private room's options, as `POST /api/rooms` and the socket both take them.

use crate::names;
use crate::shooter::rules::mode::Mode;
use crate::shooter::rules::round::MatchLength;
use serde::{Deserialize, Serialize};

names! {
    pub enum Difficulty { Normal, Easy, Hard }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(default, deny_unknown_fields)]
pub struct RoomOptions {
    pub mode: Mode,
    /// Null plays each of the mode's maps in turn.
    pub map: Option<String>,
    pub bots: Difficulty,
    pub length: MatchLength,
}

/// What a hello says of a private room.
#[derive(Debug, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct RoomInfo {
    #[serde(flatten)]
    pub options: RoomOptions,
    /// This visitor is the host.
    pub maker: bool,
    pub maps: Vec<String>,
    /// The id of the match that this room finished last.
    pub last_match: Option<String>,
}
