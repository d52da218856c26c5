//! Takes results from the tick without ever making it wait, and retries each until the database has it.

use super::rooms::PendingResult;
use super::{Owner, RETRY_AFTER, RecordedFrames, ReplayWriter, Store};
use crate::shooter::replay::MatchResult;
use sqlx::error::ErrorKind;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, SystemTime};
use tokio::sync::mpsc;
use tokio::task::JoinHandle;
use tracing::{error, info, warn};

const MAX_PENDING: usize = 4096;

#[derive(Clone, Debug)]
pub struct Recorder {
    store: Store,
    owner: Owner,
    queue: mpsc::Sender<Box<FinishedMatch>>,
}

struct FinishedMatch {
    room: Option<PendingResult>,
    result: MatchResult,
    frames: Option<RecordedFrames>,
    owner: Owner,
    finished_at: SystemTime,
}

impl Recorder {
    /// The task ends when every clone of the recorder is dropped and all that they were given is stored.
    pub fn start(store: Store) -> (Self, JoinHandle<()>) {
        let (queue, mut queued) = mpsc::channel::<Box<FinishedMatch>>(MAX_PENDING);
        let recorder = Self { store: store.clone(), owner: Owner::Server, queue };
        let task = tokio::spawn(async move {
            while let Some(finished) = queued.recv().await {
                let id = finished.result.id.clone();
                store_with_retries(&store, *finished).await;
                store.pending_ids.send_modify(|ids| drop(ids.take(&id)));
            }
        });
        (recorder, task)
    }

    /// A recorder for a room or a public match that a visitor opened, whose matches count against `owner`'s share of the disk.
    pub fn for_owner(self, owner: Owner) -> Self {
        Self { owner, ..self }
    }

    pub fn replay_writer(&self) -> ReplayWriter {
        ReplayWriter::new(self.store.folder.clone())
    }

    pub fn record(&self, result: MatchResult, frames: Option<RecordedFrames>) {
        self.record_in_room(None, result, frames);
    }

    /// One transaction stores the result, saves its room and deletes its checkpoint.
    pub fn record_in_room(&self, room: Option<PendingResult>, result: MatchResult, frames: Option<RecordedFrames>) {
        let Ok(slot) = self.queue.try_reserve() else {
            return error!(score = ?result.score, "too many results are waiting, so this one is not stored");
        };
        self.store.pending_ids.send_modify(|ids| drop(ids.replace(result.id.clone())));
        slot.send(Box::new(FinishedMatch { room, result, frames, owner: self.owner, finished_at: SystemTime::now() }));
    }
}

impl Store {
    /// How many matches this process is still storing.
    pub fn pending(&self) -> usize {
        self.pending_ids.borrow().len()
    }

    /// How many it has stored since last asked.
    pub fn take_newly_stored(&self) -> u64 {
        self.newly_stored.swap(0, Relaxed)
    }

    /// Waits up to `timeout` for a match that this process is still storing, and says whether it still is.
    pub async fn is_pending_after(&self, id: &str, timeout: Duration) -> bool {
        let mut pending_ids = self.pending_ids.subscribe();
        tokio::time::timeout(timeout, pending_ids.wait_for(|ids| !ids.contains(id))).await.is_err()
    }
}

/// A private match's id is its secret, so no id is logged.
async fn store_with_retries(store: &Store, FinishedMatch { room, result, frames, owner, finished_at }: FinishedMatch) {
    let replay = match frames {
        Some(frames) => frames.into_replay(&result).await,
        None => None,
    };
    let insert = |replay| store.insert_with_room(room.as_ref(), owner, &result, replay, finished_at);
    for attempt in 1_u64.. {
        let mut outcome = insert(replay.as_deref()).await;
        // The replay may be what cannot be written, and a result must not wait behind it.
        if outcome.is_err() && replay.is_some() {
            outcome = insert(None).await;
            // Or the database has only just recovered, so the replay gets one more try.
            if outcome.is_ok()
                && let Err(error) = insert(replay.as_deref()).await
            {
                warn!(%error, "lost a replay");
            }
        }
        match outcome {
            Ok(false) => return warn!("another process has taken a match over, and plays its last round again"),
            Ok(true) => {
                store.newly_stored.fetch_add(1, Relaxed);
                return info!(score = ?result.score, replay_bytes = replay.as_ref().map(Vec::len), "stored a match");
            }
            // No retry could succeed, and every later result would wait behind this one.
            Err(error) if violates_constraint(&error) => return error!(%error, "the database refused a match"),
            Err(error) if attempt.is_power_of_two() => warn!(attempt, %error, "cannot store a match yet"),
            Err(_) => {}
        }
        tokio::time::sleep(RETRY_AFTER).await;
    }
}

fn violates_constraint(error: &sqlx::Error) -> bool {
    error.as_database_error().is_some_and(|error| error.kind() != ErrorKind::Other)
}
