//! What is kept of a match: its result, and a recording of what happened. `docs/history.md` gives the format.
//!
//! A replay holds poses and not commands, and brings its own map, rules and field tables, so it needs nothing of the
//! code that played the match.

mod people;
mod recording;
mod result;
mod stats;

pub use people::{LineupEntry, PersonId};
pub use recording::{Chunk, Recording};
pub use result::{
    KillResult, Layout, MatchResult, PersonResult, PlaceLabel, PlayerResult, RoundResult, SpikeAction, Stint, match_id,
};
pub use stats::MatchStats;

use super::map::Map;
use super::protocol::Rules;
use super::protocol::replay_frame::ReplayFrame;
use super::rules::mode::Mode;
use super::rules::round::MatchLength;
use crate::engine::codec::{self, SectionTable};
use serde::Serialize;
use std::sync::Arc;

/// The replay format's version. Adding or removing a field needs no new one, since each file has its own field tables.
pub const VERSION: u32 = 2;
/// No replay is larger, however its match was played.
pub const MAX_BYTES: usize = 2 << 20;
/// The part of `MAX_BYTES` that is set aside for the header and the last frames.
const RESERVED_BYTES: usize = 128 << 10;

/// The map and match length, which a replay's header needs besides the result.
#[derive(Clone, Debug)]
pub struct MatchSetup {
    pub map: Arc<Map>,
    pub length: MatchLength,
}

#[derive(Serialize)]
struct Header<'a> {
    format: &'static str,
    version: u32,
    #[serde(skip_serializing_if = "Mode::is_spike")]
    mode: Mode,
    map: &'a Map,
    rules: Rules,
    frame: Vec<SectionTable>,
    players: &'a [PlayerResult],
    people: &'a [PersonResult],
    rounds: &'a [RoundResult],
}

/// The line of JSON that a replay starts with. The recording's chunks follow it.
pub fn header(MatchSetup { map, length }: &MatchSetup, result: &MatchResult) -> Vec<u8> {
    let header = Header {
        format: "val replay",
        version: VERSION,
        mode: result.mode,
        map,
        rules: Rules::new(*length),
        frame: codec::table::<ReplayFrame>(),
        players: &result.players,
        people: &result.people,
        rounds: &result.rounds,
    };
    let mut line = serde_json::to_vec(&header).expect("a header has only text for keys");
    line.push(b'\n');
    line
}
