//! The last two minutes of a room's replay frames, and the rule for when each may be shown.
//!
//! A frame is due once it is as old as the delay by the clock, and also by time played. Without the second test, waiting
//! out a pause or an empty room would show where everybody stands when play goes on. A finished round needs only the first.

use crate::shooter::protocol::observer::MAX_DELAY_SECONDS;
use crate::shooter::rules::{TICKS_PER_SECOND, seconds};
use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

/// Frames are kept a little longer than the longest delay, so that a newcomer has a key frame to start from.
const KEPT_TICKS: u64 = seconds(MAX_DELAY_SECONDS + 10) as u64;

pub struct BufferedFrame {
    pub bytes: Box<[u8]>,
    pub key_frame: Option<KeyFrame>,
    recorded_at: Duration,
    ticks_played: u64,
}

/// The messages that a reader needs in order to start at a frame.
pub struct KeyFrame {
    /// Shared by all the key frames of one match.
    pub match_json: Arc<str>,
    pub json: Box<str>,
}

/// Frames are numbered from the first that was ever pushed.
#[derive(Default)]
pub struct DelayBuffer {
    frames: VecDeque<BufferedFrame>,
    /// The number of the oldest frame kept.
    first: usize,
    /// The number of the first frame of the round being played.
    round_start: usize,
    ticks_played: u64,
}

impl DelayBuffer {
    /// Call it for each tick that is played, and not while paused.
    pub fn tick(&mut self) {
        self.ticks_played += 1;
        while self.frames.front().is_some_and(|frame| self.ticks_played - frame.ticks_played > KEPT_TICKS) {
            self.frames.pop_front();
            self.first += 1;
        }
    }

    pub fn push(&mut self, bytes: &[u8], key_frame: Option<KeyFrame>, now: Duration) {
        let ticks_played = self.ticks_played;
        self.frames.push_back(BufferedFrame { bytes: bytes.into(), key_frame, recorded_at: now, ticks_played });
    }

    /// The frames so far are of a round that is over.
    pub fn end_round(&mut self) {
        self.round_start = self.first + self.frames.len();
    }

    /// The frames that may be shown now, oldest first, with their numbers. Nothing else reads a frame.
    pub fn due(&self, delay: u32, now: Duration) -> impl DoubleEndedIterator<Item = (usize, &BufferedFrame)> + Clone {
        let by_clock =
            self.frames.partition_point(|frame| frame.recorded_at + Duration::from_secs(delay.into()) <= now);
        let by_play = self.frames.partition_point(|frame| self.ticks_to_wait(frame, delay) == 0);
        let count = by_clock.min(by_play.max(self.round_start.saturating_sub(self.first)));
        (self.first..self.first + count).zip(self.frames.range(..count))
    }

    /// Seconds of play until the oldest frame is due.
    pub fn seconds_until_first(&self, delay: u32) -> u32 {
        self.frames.front().map_or(delay, |frame| self.ticks_to_wait(frame, delay).div_ceil(TICKS_PER_SECOND))
    }

    fn ticks_to_wait(&self, frame: &BufferedFrame, delay: u32) -> u32 {
        seconds(delay).saturating_sub((self.ticks_played - frame.ticks_played) as u32)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::shooter::rules::TICK;

    #[test]
    fn an_hour_of_play_keeps_little_more_than_the_longest_delay() {
        let mut buffer = DelayBuffer::default();
        for tick in 0..seconds(3600) {
            buffer.tick();
            buffer.push(&[], None, TICK * tick);
        }
        let due = buffer.due(MAX_DELAY_SECONDS, TICK * (seconds(3600) - 1)).count();
        assert_eq!((buffer.frames.len(), due), (seconds(130) as usize + 1, seconds(10) as usize + 1));
    }
}
