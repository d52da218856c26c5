//! Records the match into the delay buffer, as replay frames. It runs only while a room has an observer link.

use super::delay_buffer::{DelayBuffer, KeyFrame};
use crate::engine::codec::{self, Section};
use crate::shooter::modes::Match;
use crate::shooter::protocol::observer::ObserverMessage;
use crate::shooter::protocol::replay_frame::ReplayFrame;
use crate::shooter::protocol::{MapLayout, RosterEntry, Rules, TeamNames};
use crate::shooter::replay::{self, MatchStats};
use std::sync::Arc;
use std::time::Duration;

pub const FRAME_INTERVAL_TICKS: u32 = 4;
/// Two seconds. A newcomer starts at a key frame, and names change only at one.
pub const KEY_FRAME_INTERVAL: usize = 32;

/// One is made for each match.
pub struct FeedRecorder {
    match_json: Arc<str>,
    frame: ReplayFrame,
    memory: <ReplayFrame as Section>::DeltaState,
    encoded: Vec<u8>,
    /// The round of the last frame.
    round: Option<u8>,
    frames_until_key: usize,
}

impl FeedRecorder {
    pub fn new(game: &Match) -> Self {
        let message = ObserverMessage::Match {
            version: replay::VERSION,
            mode: game.mode(),
            map: Box::new(MapLayout::of(game.map())),
            rules: Box::new(Rules::new(game.round().length)),
            frame: codec::table::<ReplayFrame>(),
        };
        Self {
            match_json: message.to_json().into(),
            frame: ReplayFrame::default(),
            memory: Default::default(),
            encoded: Vec::new(),
            round: None,
            frames_until_key: 0,
        }
    }

    pub fn record_tick(
        &mut self,
        game: &Match,
        stats: &MatchStats,
        roster: &[RosterEntry],
        team_names: impl FnOnce() -> TeamNames,
        buffer: &mut DelayBuffer,
        now: Duration,
    ) {
        let round = game.round();
        buffer.tick();
        game.add_replay_events(&mut self.frame);
        if self.round.replace(round.number) != Some(round.number) {
            buffer.end_round();
            self.frames_until_key = 0;
        }
        if !round.tick.is_multiple_of(FRAME_INTERVAL_TICKS) {
            return;
        }
        let key_frame = (self.frames_until_key == 0).then(|| {
            (self.memory, self.frames_until_key) = (Default::default(), KEY_FRAME_INTERVAL);
            let message = ObserverMessage::KeyFrame {
                roster: roster.to_vec(),
                attackers: game.attackers(),
                team_names: team_names(),
            };
            KeyFrame { match_json: self.match_json.clone(), json: message.to_json().into() }
        });
        self.frames_until_key -= 1;
        game.fill_replay_frame(&mut self.frame);
        stats.write_scoreboard(&mut self.frame.board);
        codec::encode(&self.frame, &mut self.memory, &mut self.encoded);
        self.frame.clear_events();
        buffer.push(&self.encoded, key_frame, now);
        if game.winner().is_some() {
            buffer.end_round();
        }
    }
}
