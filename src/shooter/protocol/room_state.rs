//! What everybody in a private room is told about it: who is there, how it is set up, and what it has played.

use super::room::RoomOptions;
use crate::shooter::rules::mode::Mode;
use crate::shooter::rules::{Seat, Team};
use serde::{Deserialize, Serialize};

/// Names one person for as long as they are in a room, whatever their seat, name or socket. The lowest came first.
pub type MemberId = u64;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(default)]
pub struct RoomState {
    /// The options in force.
    pub options: RoomOptions,
    /// The maps that suit its mode.
    pub maps: Vec<String>,
    /// The latest map that the host chose by its link, if it suits the mode too.
    pub custom_map: Option<MapChoice>,
    /// The map being played, or warmed up on.
    pub map: String,
    /// Null while the host is not in the room.
    pub host: Option<MemberId>,
    /// The players in order of seat, and then the bench in order of turn.
    pub members: Vec<RoomMember>,
    /// Null for a team that the host has not named.
    pub team_names: [Option<String>; 2],
    /// Only the host moves people, and newcomers go to the bench.
    pub locked: bool,
    /// The host has asked for a pause. It holds the buy phase, this one or the next.
    pub pause: bool,
    pub bans: Vec<BannedMember>,
    /// Newest first.
    pub results: Vec<RoomResult>,
}

/// A map in a menu.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct MapChoice {
    /// What a room's `map` option takes.
    pub id: String,
    pub name: String,
    /// The mode that it was made for.
    pub mode: Mode,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(default)]
pub struct RoomMember {
    pub id: MemberId,
    pub name: String,
    /// Matches a chat line's `speaker`.
    pub speaker: u64,
    /// Null on the bench.
    pub seat: Option<Seat>,
    /// Ready for the match to start. Only in the lobby.
    pub ready: bool,
    /// Disconnected, with their place kept for them.
    pub away: bool,
    /// On the bench by their own choice, so a rotation passes them over.
    pub sitting_out: bool,
    /// Where they go when this round ends.
    pub moving: Option<Destination>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Destination {
    /// Null is the bench.
    pub team: Option<Team>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct BannedMember {
    pub id: MemberId,
    pub name: String,
}

/// A match that the room has finished.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct RoomResult {
    /// Its report is at `/matches/ID`.
    pub id: String,
    pub mode: Mode,
    pub map: String,
    /// The two teams, or a deathmatch's two best players. The winner is first.
    pub standings: Vec<Standing>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Standing {
    pub name: String,
    /// Rounds won, or kills.
    pub score: u32,
}
