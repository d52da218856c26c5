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
    KillResult, Layout, MatchResult, PersonResult, PlaceLabel, PlayerResult, RoundResult, SpikeAction, Stint,
    WeaponFigures, match_id,
};
pub use stats::{MatchStats, SavedStats};

use super::map::Map;
use super::protocol::replay_frame::ReplayFrame;
use super::protocol::{Rules, TeamNames};
use super::rules::mode::Mode;
use super::rules::round::MatchLength;
use crate::engine::codec::{self, SectionTable};
use serde::Serialize;
use std::sync::Arc;

/// The replay format's version. Adding or removing a field needs no new one, since each file has its own field tables.
pub const VERSION: u32 = 2;
/// Only a file with [`EarlierFrames`] has this version, so that a reader of version 2 can read every other.
const VERSION_WITH_EARLIER_FRAMES: u32 = 3;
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

/// Frames that were recorded before a restart, perhaps by another build. They start with a key frame.
#[derive(Clone, Debug)]
pub struct EarlierFrames {
    /// What [`frame_table`] gave in that build.
    pub table: String,
    pub bytes: usize,
}

#[derive(Serialize)]
struct FrameRun {
    frame: serde_json::Value,
    bytes: usize,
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
    #[serde(skip_serializing_if = "Vec::is_empty")]
    earlier: Vec<FrameRun>,
    #[serde(skip_serializing_if = "TeamNames::is_default")]
    team_names: &'a TeamNames,
    players: &'a [PlayerResult],
    people: &'a [PersonResult],
    rounds: &'a [RoundResult],
}

/// This build's field tables for a frame, as JSON.
pub fn frame_table() -> String {
    serde_json::to_string(&codec::table::<ReplayFrame>()).expect("a table has only text for keys")
}

/// The line of JSON that a replay starts with. The `earlier` frames follow it, and then the recording's chunks.
pub fn header(MatchSetup { map, length }: &MatchSetup, result: &MatchResult, earlier: &[EarlierFrames]) -> Vec<u8> {
    let earlier = runs_of_other_builds(earlier);
    let header = Header {
        format: "val replay",
        version: if earlier.is_empty() { VERSION } else { VERSION_WITH_EARLIER_FRAMES },
        mode: result.mode,
        map,
        rules: Rules::new(*length),
        frame: codec::table::<ReplayFrame>(),
        earlier,
        team_names: &result.team_names,
        players: &result.players,
        people: &result.people,
        rounds: &result.rounds,
    };
    let mut line = serde_json::to_vec(&header).expect("a header has only text for keys");
    line.push(b'\n');
    line
}

/// Merges neighbours that have the same table, and leaves out those at the end that have this build's.
fn runs_of_other_builds(earlier: &[EarlierFrames]) -> Vec<FrameRun> {
    let own_table = frame_table();
    let count = earlier.iter().rposition(|frames| frames.table != own_table).map_or(0, |last| last + 1);
    let runs = earlier[..count].chunk_by(|one, next| one.table == next.table).map(|run| FrameRun {
        // The page reports a replay with a damaged table as damaged.
        frame: serde_json::from_str(&run[0].table).unwrap_or_default(),
        bytes: run.iter().map(|frames| frames.bytes).sum(),
    });
    runs.collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_frames_up_to_the_last_change_of_table_are_listed() {
        let own = frame_table();
        let sizes = |tables: &[&str]| -> Vec<usize> {
            let earlier: Vec<_> =
                tables.iter().map(|&table| EarlierFrames { table: table.into(), bytes: 10 }).collect();
            runs_of_other_builds(&earlier).iter().map(|run| run.bytes).collect()
        };
        assert_eq!(sizes(&[&own, &own]), [0; 0]);
        assert_eq!(sizes(&["[]", "[]", &own]), [20]);
        assert_eq!(sizes(&[&own, "[]", "[]", "[1]", &own, &own]), [10, 20, 10]);
    }
}
