//! Hands what a room's arena produces to the store, and makes an arena from what was saved. Nothing here waits for the disk.

use super::room::RoomContext;
use crate::shooter::arena::{Arena, CheckpointUpdate, Interruption, Saved};
use crate::shooter::replay::{MatchResult, MatchSetup};
use crate::store::{Closing, Recorder, ReplayWriter, RestorePoint, RoomSaver, SavedMatch};
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::time::Duration;
use tracing::error;

/// How long a closing room keeps its sockets open while it is written. Pages reconnect at once, and should find it saved.
const CLOSE_TIMEOUT: Duration = Duration::from_secs(1);

pub struct RoomPersistence {
    recorder: Recorder,
    replay_writer: ReplayWriter,
    /// The id of the match whose frames the writer has.
    recorded_match: Option<String>,
    /// None for a room of which only results are stored.
    saver: Option<RoomSaver>,
}

impl RoomPersistence {
    pub fn new(context: &RoomContext, saver: Option<RoomSaver>) -> Self {
        let recorder = context.recorder.clone();
        Self { replay_writer: recorder.replay_writer(), recorder, recorded_match: None, saver }
    }

    /// Call it after each tick, once the sockets that have closed have left the arena.
    pub fn save(&mut self, arena: &mut Arena, result: Option<MatchResult>) {
        if let Some(mut chunk) = arena.take_replay_chunk() {
            if let Some(setup) = chunk.setup.take() {
                self.start_replay(arena.match_id(), setup);
            }
            self.replay_writer.append(chunk);
        }
        if let Some(result) = result {
            let room = self.saver.as_ref().map(|saver| saver.finish_match(arena.take_saved_room()));
            self.recorded_match = None;
            self.recorder.record_in_room(room, result, self.replay_writer.finish());
        }
        if self.saver.is_none() {
            return;
        }
        let (room, update) = (arena.take_saved_room(), arena.take_checkpoint());
        if let Some(CheckpointUpdate::Round(checkpoint)) = &update {
            self.start_replay(checkpoint.match_id(), checkpoint.setup());
        }
        let Some(saver) = self.saver.as_ref().filter(|_| room.is_some() || update.is_some()) else { return };
        saver.save(room, |previous| match update {
            Some(CheckpointUpdate::Round(checkpoint)) => {
                Some(SavedMatch { checkpoint, frames: self.replay_writer.frames_so_far() })
            }
            Some(CheckpointUpdate::Seats(checkpoint)) => previous.map(|saved| SavedMatch { checkpoint, ..saved }),
            Some(CheckpointUpdate::Ended) => None,
            None => previous,
        });
    }

    /// A restored match carries on with the frames that it has.
    fn start_replay(&mut self, match_id: &str, setup: MatchSetup) {
        if self.recorded_match.as_deref() != Some(match_id) {
            self.recorded_match = Some(match_id.to_owned());
            self.replay_writer.start(setup);
        }
    }

    pub fn set_running(&mut self, is_running: bool) {
        self.saver.iter_mut().for_each(|saver| saver.set_running(is_running));
    }

    /// Ends when the room must close, because another process has it or has asked for it.
    pub fn moved(&self) -> impl Future<Output = ()> + use<> {
        let moved = self.saver.as_ref().map(RoomSaver::moved);
        async move {
            match moved {
                Some(moved) => moved.await,
                None => std::future::pending().await,
            }
        }
    }

    /// The room as it was last saved, after a panic. None for a room that is not saved.
    pub fn recover(&mut self, context: &RoomContext, now: Duration) -> Option<Arena> {
        let point = self.saver.as_ref()?.count_panic();
        Some(self.restore(context, point, Interruption::Failure, now))
    }

    /// A panic in restoring a match counts as one of its failures.
    pub fn restore(&mut self, context: &RoomContext, point: RestorePoint, why: Interruption, now: Duration) -> Arena {
        let (checkpoint, frames) = point.saved_match.map(|saved| (saved.checkpoint, saved.frames)).unzip();
        self.recorded_match = checkpoint.as_ref().map(|checkpoint| checkpoint.match_id().to_owned());
        self.replay_writer.resume(frames.flatten());
        let saved = Saved { room: point.room.as_deref().cloned(), checkpoint, why };
        match catch_unwind(AssertUnwindSafe(|| Arena::restore(context.settings, saved, context.seeds(), now))) {
            Ok(arena) => arena,
            Err(panic) if self.recorded_match.is_none() => resume_unwind(panic),
            Err(panic) => {
                error!("a match has failed while it was being restored");
                context.metrics.panics.inc();
                self.recover(context, now).unwrap_or_else(|| resume_unwind(panic))
            }
        }
    }

    /// Saves the room for the last time and gives it up. If the database is slow, that goes on after this has returned.
    pub async fn close(&mut self, arena: &mut Arena, closing: Closing) {
        arena.flush_saves();
        self.save(arena, None);
        if let Some(saver) = self.saver.take() {
            let _ = tokio::time::timeout(CLOSE_TIMEOUT, saver.close(closing)).await;
        }
    }
}
