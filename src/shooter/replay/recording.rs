//! Records a match as replay frames, within a byte budget, and hands them over in small chunks.

use super::{MAX_BYTES, MatchSetup, MatchStats, RESERVED_BYTES};
use crate::engine::codec::{self, Section};
use crate::shooter::modes::Match;
use crate::shooter::protocol::replay_frame::ReplayFrame;
use crate::shooter::protocol::view::Round;
use crate::shooter::rules::mode::Mode;
use crate::shooter::rules::seconds;

const CHUNK_BYTES: usize = 2048;
/// Room for the frame that takes a chunk over its size.
const CHUNK_SLACK_BYTES: usize = 256;
/// A key frame is a delta against nothing, so reading can start at one.
const KEY_FRAME_INTERVAL: u32 = 256;
/// Frames come less often as the byte budget runs low. Ordinary play seldom leaves the first rate.
const FRAME_RATES: [FrameRate; 4] = [
    FrameRate { interval_ticks: 4, min_bytes_left: 32 << 10 },
    FrameRate { interval_ticks: 8, min_bytes_left: 16 << 10 },
    FrameRate { interval_ticks: 32, min_bytes_left: 6 << 10 },
    FrameRate { interval_ticks: 128, min_bytes_left: 1 },
];
/// Frames that are further apart than this leave out their sounds, bullets and hits.
const MAX_INTERVAL_WITH_EVENTS: u32 = 8;
/// The budget starts this many rounds' shares ahead, so that a busy early round is recorded in full.
const HEAD_START_ROUNDS: usize = 2;
const HEAD_START_TICKS: u32 = seconds(30);
/// Room in the header for a deathmatch's kills, if each of ten players died every time that they respawned.
const DEATHMATCH_KILLS_BYTES: usize = 256 << 10;

struct FrameRate {
    interval_ticks: u32,
    min_bytes_left: usize,
}

/// Whole frames, in order.
#[derive(Debug)]
pub struct Chunk {
    /// Given with a recording's first chunk. Any chunks before it were of another match, unless this one was restored.
    pub setup: Option<MatchSetup>,
    pub bytes: Vec<u8>,
}

#[derive(Default)]
pub struct Recording {
    frame: ReplayFrame,
    memory: <ReplayFrame as Section>::DeltaState,
    encoded: Vec<u8>,
    frames_written: u32,
    bytes_written: usize,
    setup: Option<MatchSetup>,
    unsent: Vec<u8>,
    /// The tick of the last frame.
    last_tick: u32,
    /// What is unsent goes in the next chunk, however little it is.
    is_flushed: bool,
    ended: bool,
}

impl Recording {
    /// Carries on after `bytes_written` that an earlier recording made. It starts with a key frame.
    pub fn resume(bytes_written: usize) -> Self {
        Self { bytes_written, ..Self::default() }
    }

    pub const fn bytes_written(&self) -> usize {
        self.bytes_written
    }

    /// Puts everything so far in the next chunk, for a checkpoint. If a round has just been decided, it has a frame of that.
    pub fn flush(&mut self, game: &Match, stats: &MatchStats) {
        let round = game.round();
        if round.winner.is_some() && self.last_tick != round.tick {
            self.write_frame(game, stats);
        }
        self.is_flushed = true;
    }

    /// Call it after every tick of one match. It records up to the tick that decides it, and nothing of a warm-up.
    pub fn record_tick(&mut self, game: &Match, stats: &MatchStats) {
        if self.ended || !game.is_recorded() {
            return;
        }
        self.ended = game.winner().is_some();
        let round = game.round();
        let bytes_left = byte_budget(game.mode(), round).saturating_sub(self.bytes_written);
        let interval =
            FRAME_RATES.iter().find(|rate| bytes_left >= rate.min_bytes_left).map(|rate| rate.interval_ticks);
        if interval.is_some_and(|ticks| ticks <= MAX_INTERVAL_WITH_EVENTS) {
            game.add_replay_events(&mut self.frame);
        }
        if self.ended || interval.is_some_and(|ticks| round.tick.is_multiple_of(ticks)) {
            self.write_frame(game, stats);
        }
    }

    /// Gives a chunk every few seconds, and the last one in the tick that decides the match.
    pub fn take_chunk(&mut self) -> Option<Chunk> {
        let enough = if std::mem::take(&mut self.is_flushed) || self.ended { 1 } else { CHUNK_BYTES };
        (self.unsent.len() >= enough).then(|| Chunk {
            setup: self.setup.take(),
            bytes: std::mem::replace(&mut self.unsent, Vec::with_capacity(CHUNK_BYTES + CHUNK_SLACK_BYTES)),
        })
    }

    fn write_frame(&mut self, game: &Match, stats: &MatchStats) {
        if self.frames_written == 0 {
            self.setup = Some(MatchSetup { map: game.map().clone(), length: game.round().length });
        }
        let is_key = self.frames_written.is_multiple_of(KEY_FRAME_INTERVAL);
        if is_key {
            self.memory = Default::default();
        }
        self.frames_written += 1;
        self.last_tick = game.round().tick;
        game.fill_replay_frame(&mut self.frame);
        stats.write_scoreboard(&mut self.frame.board);
        codec::encode(&self.frame, &mut self.memory, &mut self.encoded);
        self.frame.clear_events();

        let before = self.unsent.len();
        push_leb128(self.encoded.len() << 1 | usize::from(is_key), &mut self.unsent);
        self.unsent.extend(&self.encoded);
        self.bytes_written += self.unsent.len() - before;
    }
}

/// The bytes that may have been spent by now: an equal share for each round that the match could take, or in a match
/// of one round for each tick.
fn byte_budget(mode: Mode, round: Round) -> usize {
    if !mode.is_spike() {
        let [played, whole] =
            [round.tick, round.length.deathmatch_ticks()].map(|ticks| (ticks + HEAD_START_TICKS) as usize);
        return (MAX_BYTES - RESERVED_BYTES - DEATHMATCH_KILLS_BYTES) * played / whole;
    }
    let max_rounds = 2 * usize::from(round.length.rounds_to_win()) - 1;
    (MAX_BYTES - RESERVED_BYTES) * (usize::from(round.number) + HEAD_START_ROUNDS) / (max_rounds + HEAD_START_ROUNDS)
}

fn push_leb128(mut number: usize, bytes: &mut Vec<u8>) {
    while number >= 0x80 {
        bytes.push(number as u8 | 0x80);
        number >>= 7;
    }
    bytes.push(number as u8);
}
