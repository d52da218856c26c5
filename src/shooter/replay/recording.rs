//! Turning ticks into frames, a small chunk at a time.

use super::{MAX_BYTES, MatchStats, RESERVED_BYTES, Setting};
use crate::engine::codec::{self, Section};
use crate::shooter::modes::Match;
use crate::shooter::protocol::replay_frame::ReplayFrame;
use crate::shooter::protocol::view::Round;

const CHUNK_BYTES: usize = 2048;
/// Room for the frame that takes a chunk over its size.
const CHUNK_SLACK_BYTES: usize = 256;
/// A key frame is a delta against nothing, so reading can start at one.
const FRAMES_A_KEY: u32 = 256;
/// Ticks between frames, while at least so many bytes of the allowance are left. Play seldom leaves the first line.
const PACES: [(u32, usize); 4] = [(4, 32 << 10), (8, 16 << 10), (32, 6 << 10), (128, 1)];
/// Frames that are further apart than this go without their sounds, bullets and hits.
const MAX_EVENTFUL_TICKS: u32 = 8;
/// The first round may spend this many more rounds' shares.
const ADVANCE_ROUNDS: usize = 2;

/// Whole frames, in order.
#[derive(Debug)]
pub struct Chunk {
    /// Given with a match's first chunk. Any chunks before it were of another match.
    pub opens: Option<Setting>,
    pub bytes: Vec<u8>,
}

#[derive(Default)]
pub struct Recording {
    overview: ReplayFrame,
    memory: <ReplayFrame as Section>::Memory,
    frame: Vec<u8>,
    frames: u32,
    written: usize,
    opens: Option<Setting>,
    unsent: Vec<u8>,
    ended: bool,
}

impl Recording {
    /// Call it after every tick of one match. It records up to the tick that decides it.
    pub fn follow(&mut self, game: &Match, stats: &MatchStats) {
        if self.ended {
            return;
        }
        self.ended = game.winner().is_some();
        let round = game.round();
        let left = allowance(round).saturating_sub(self.written);
        let period = PACES.into_iter().find(|&(_, needed)| left >= needed).map(|(ticks, _)| ticks);
        if period.is_some_and(|ticks| ticks <= MAX_EVENTFUL_TICKS) {
            game.add_events(&mut self.overview);
        }
        if self.ended || period.is_some_and(|ticks| round.tick.is_multiple_of(ticks)) {
            self.write_frame(game, stats);
        }
    }

    /// Gives a chunk every few seconds, and the last one in the tick that decides the match.
    pub fn take_chunk(&mut self) -> Option<Chunk> {
        let enough = if self.ended { 1 } else { CHUNK_BYTES };
        (self.unsent.len() >= enough).then(|| Chunk {
            opens: self.opens.take(),
            bytes: std::mem::replace(&mut self.unsent, Vec::with_capacity(CHUNK_BYTES + CHUNK_SLACK_BYTES)),
        })
    }

    fn write_frame(&mut self, game: &Match, stats: &MatchStats) {
        if self.frames == 0 {
            self.opens = Some(Setting { map: game.map().clone(), length: game.round().length });
        }
        let is_key = self.frames.is_multiple_of(FRAMES_A_KEY);
        if is_key {
            self.memory = Default::default();
        }
        self.frames += 1;
        game.overview(&mut self.overview);
        stats.write_scoreboard(&mut self.overview.board);
        codec::encode(&self.overview, &mut self.memory, &mut self.frame);
        self.overview.clear_events();

        let before = self.unsent.len();
        push_leb128(self.frame.len() << 1 | usize::from(is_key), &mut self.unsent);
        self.unsent.extend(&self.frame);
        self.written += self.unsent.len() - before;
    }
}

/// The bytes that may be spent by the end of this round: an equal share for each round that the match could take.
fn allowance(round: Round) -> usize {
    let most_rounds = 2 * usize::from(round.length.rounds_to_win()) - 1;
    (MAX_BYTES - RESERVED_BYTES) * (usize::from(round.number) + ADVANCE_ROUNDS) / (most_rounds + ADVANCE_ROUNDS)
}

fn push_leb128(mut number: usize, bytes: &mut Vec<u8>) {
    while number >= 0x80 {
        bytes.push(number as u8 | 0x80);
        number >>= 7;
    }
    bytes.push(number as u8);
}
