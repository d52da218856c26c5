//! Saving a room and its match, so that both outlive the process. `docs/restarts.md` gives the formats.
//!
//! The arena only says when there is something new to store, and hands over a copy. Its owner makes JSON of that, off
//! the tick.

mod checkpoint;
mod map;
mod restore;
mod room;
mod welcome;

pub use checkpoint::Checkpoint;
pub use restore::Saved;
pub use room::SavedRoom;
pub use welcome::{Interruption, Welcome};

use super::{Arena, SEATING_PERIOD_TICKS};
use crate::engine::rate_limiter::{Rate, RateLimiter};
use std::time::Duration;

/// For the room, and again for a checkpoint's seats, so that nobody can keep the disk busy.
const CHANGE_RATE: Rate = Rate::per_second(1, 8);

/// What has happened to the match's checkpoint.
#[derive(Clone, Debug)]
pub enum CheckpointUpdate {
    /// A round has started, or been decided. It goes with all the chunks of its match's replay so far.
    Round(Checkpoint),
    /// Only the seats or the pause have changed. It goes with the same chunks as the last one.
    Seats(Checkpoint),
    /// The match is finished or abandoned, and must not be restored.
    Ended,
}

#[derive(Default)]
pub struct SaveState {
    room: Option<Box<SavedRoom>>,
    room_schedule: Schedule,
    checkpoint: Option<Checkpoint>,
    checkpoint_schedule: Schedule,
    /// A `Round` or `Ended` that has not been taken yet.
    update: Option<CheckpointUpdate>,
}

/// When to look for changes. Comparing a few times a second is cheap, and cannot miss one as a dirty flag could.
#[derive(Default)]
struct Schedule {
    next_tick: u64,
    limiter: RateLimiter,
}

impl Schedule {
    fn is_due(&mut self, tick: u64) -> bool {
        let is_due = tick >= self.next_tick;
        if is_due {
            self.next_tick = tick + SEATING_PERIOD_TICKS;
        }
        is_due
    }

    fn allows_change(&mut self, time: Duration) -> bool {
        self.limiter.try_acquire(1, CHANGE_RATE, time)
    }
}

impl Arena {
    /// The room, if it has changed since it was last taken. Ask after every tick, and after the last socket leaves.
    ///
    /// A public match and a playtest have none.
    pub fn take_saved_room(&mut self) -> Option<SavedRoom> {
        if !self.saves.room_schedule.is_due(self.ticks) {
            return None;
        }
        let room = self.save_room().filter(|room| self.saves.room.as_deref() != Some(room))?;
        if !self.saves.room_schedule.allows_change(self.time_played()) {
            return None;
        }
        self.saves.room = Some(Box::new(room.clone()));
        Some(room)
    }

    /// Ask after every tick, once the replay's chunk has been taken, and after the last socket leaves.
    pub fn take_checkpoint(&mut self) -> Option<CheckpointUpdate> {
        if self.saves.update.is_some() || !self.saves.checkpoint_schedule.is_due(self.ticks) {
            return self.saves.update.take();
        }
        let checkpoint = self.with_present_seats(self.saves.checkpoint.as_ref()?)?;
        if !self.saves.checkpoint_schedule.allows_change(self.time_played()) {
            return None;
        }
        self.saves.checkpoint = Some(checkpoint.clone());
        Some(CheckpointUpdate::Seats(checkpoint))
    }

    /// Makes whatever has changed ready to be taken, whatever the rate limit. Call it before stopping.
    pub fn flush_saves(&mut self) {
        (self.saves.room_schedule, self.saves.checkpoint_schedule) = Default::default();
    }

    /// Call it as a round starts, and as one is decided, once the tick has been recorded.
    pub(super) fn save_round(&mut self) {
        let Some(game) = self.game.save().filter(|_| !self.is_playtest()) else { return };
        self.recording.flush(&self.game, &self.stats);
        let checkpoint = self.new_checkpoint(game);
        self.saves.update = Some(CheckpointUpdate::Round(checkpoint.clone()));
        self.saves.checkpoint = Some(checkpoint);
    }

    /// Call it when a match is decided or replaced. The room's results or options have changed with it.
    pub(super) fn discard_checkpoint(&mut self) {
        if self.saves.checkpoint.take().is_some() {
            self.saves.update = Some(CheckpointUpdate::Ended);
        }
        self.flush_saves();
    }
}
