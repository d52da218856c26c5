//! Opening a stored room: deciding whether this process may have it, reading it, and taking the next epoch.

use super::saver::{RestorePoint, RoomSaver, RoomState, SavedMatch};
use super::{CHECKPOINT_KEPT_SECONDS, RoomStore, SEATS_KEPT_SECONDS, StoredRoomKind};
use crate::engine::saved::FormatError;
use crate::shooter::arena::{Checkpoint, Interruption, SavedRoom};
use crate::store::budget::OwnerKey;
use crate::store::process_lock::ProcessNumber;
use crate::store::replay_writer::FrameRun;
use crate::store::{Owner, RecordedFrames};
use sqlx::{query, query_as};
use std::sync::Arc;
use std::time::Duration;
use tokio::task::spawn_blocking;
use tokio::time::{Instant, sleep};
use tracing::{error, warn};

/// How long an older process has to give a room up, before it is taken to have hung. A page waits for 8 s.
const HANDOVER_TIMEOUT: Duration = Duration::from_secs(5);
const HANDOVER_POLL_INTERVAL: Duration = Duration::from_millis(50);
/// A match is abandoned when its process has died this often in one round, in case the match is the cause. It is generous
/// because a crash cannot be told from SIGKILL or a power cut, and takes every other match down with it.
const MAX_CRASHES: u32 = 10;

const READ_HOLDER: &str = "SELECT process, is_running, successor, revision FROM rooms WHERE code = ?";
/// A room that was running when its process died may have been in use long after its last write, in a lobby or a pause.
const READ_ROOM: &str = "
    SELECT owner, epoch, build, was_left OR used_at < unixepoch() - iif(is_running, ?, ?), saved
    FROM rooms WHERE code = ?";
const ASK_FOR_ROOM: &str = "UPDATE rooms SET successor = ?, revision = revision + 1 WHERE code = ? AND revision = ?";
/// It counts as running at once, since a socket is about to join it.
const TAKE_ROOM: &str = "
    UPDATE rooms
    SET process = ?, is_running = TRUE, successor = NULL, epoch = epoch + 1, revision = revision + 1, used_at = unixepoch()
    WHERE code = ? AND revision = ?";
const READ_CHECKPOINT: &str = "
    SELECT checkpoint, map, replay_bytes, panics, crashes FROM checkpoints JOIN checkpoint_maps USING (room)
    WHERE room = ? AND saved_at >= unixepoch() - ?";
const READ_FRAMES: &str = "
    SELECT fields, frames FROM checkpoint_frames JOIN frame_tables ON number = frame_table WHERE room = ? ORDER BY start";

#[derive(Debug, thiserror::Error)]
pub enum ClaimError {
    #[error("there is no such room")]
    NotFound,
    /// A newer process has it, or it is a public match whose process is alive, or this one is still writing it.
    #[error("it is open elsewhere")]
    Held,
    /// It is damaged, or a newer version of val saved it. It is left as it is.
    #[error("it cannot be read")]
    Unreadable,
    #[error(transparent)]
    Database(#[from] sqlx::Error),
}

pub struct ClaimedRoom {
    pub saver: RoomSaver,
    pub owner: Owner,
    pub point: RestorePoint,
    pub why: Interruption,
}

struct StoredMatch {
    saved: SavedMatch,
    panics: u32,
    crashes: u32,
}

impl RoomStore {
    /// If an older process is running the room, this asks for it, and waits while that one saves it.
    pub async fn claim(&self, code: &str, kind: StoredRoomKind) -> Result<ClaimedRoom, ClaimError> {
        if self.shared.open_room(code).is_some() {
            return Err(ClaimError::Held);
        }
        let (this, store) = (&self.shared.process, &self.shared.store);
        let is_alive = |process: Option<_>| process.is_some_and(|process| this.is_live_peer(process));
        let is_newer = |process| process > Some(this.number) && is_alive(process);
        let mut asked_at = None;
        loop {
            let row = query_as(READ_HOLDER).bind(code).fetch_optional(&store.readers).await?;
            let (process, is_running, successor, revision): (Option<ProcessNumber>, bool, Option<ProcessNumber>, i64) =
                row.ok_or(ClaimError::NotFound)?;
            let is_held = is_alive(process);
            // A room only ever moves to a newer process, so two cannot pass it back and forth.
            if is_newer(process) || is_newer(successor) || (is_held && kind != StoredRoomKind::Private) {
                return Err(ClaimError::Held);
            }
            if is_held && is_running && asked_at.get_or_insert_with(Instant::now).elapsed() < HANDOVER_TIMEOUT {
                if successor != Some(this.number) {
                    let ask = query(ASK_FOR_ROOM).bind(this.number).bind(code).bind(revision);
                    store.monitored(ask.execute(&store.writer)).await?;
                    asked_at = None;
                }
                sleep(HANDOVER_POLL_INTERVAL).await;
            } else if let Some(room) = self.take(code, kind, revision, process.is_some() && !is_held).await? {
                return Ok(room);
            }
        }
    }

    /// None if the room has changed since that revision. It is read before the write lock is taken, since that is slow.
    async fn take(
        &self,
        code: &str,
        kind: StoredRoomKind,
        revision: i64,
        has_crashed: bool,
    ) -> Result<Option<ClaimedRoom>, ClaimError> {
        let store = &self.shared.store;
        let row = query_as(READ_ROOM).bind(CHECKPOINT_KEPT_SECONDS).bind(SEATS_KEPT_SECONDS).bind(code);
        let (owner, epoch, build, is_unused, json): (OwnerKey, i64, String, bool, Option<String>) =
            row.fetch_optional(&store.readers).await?.ok_or(ClaimError::NotFound)?;
        let room = match json {
            Some(json) => Some(parse(move || SavedRoom::from_json(&json)).await.or(Err(ClaimError::Unreadable))?),
            None => None,
        };
        let found = self.read_match(code, has_crashed).await?;

        let write = async {
            let mut transaction = store.begin_write().await?;
            let take = query(TAKE_ROOM).bind(self.shared.process.number).bind(code).bind(revision);
            if take.execute(&mut *transaction).await?.rows_affected() == 0 {
                return Ok(false);
            }
            let update = match &found {
                Some(found) => query("UPDATE checkpoints SET crashes = ? WHERE room = ?").bind(found.crashes),
                None => query("DELETE FROM checkpoints WHERE room = ?"),
            };
            update.bind(code).execute(&mut *transaction).await?;
            transaction.commit().await.map(|()| true)
        };
        if !store.monitored(write).await? {
            return Ok(None);
        }

        let panics = found.as_ref().map_or(0, |found| found.panics);
        let point = RestorePoint { room: room.map(Arc::new), saved_match: found.map(|found| found.saved) };
        let state = RoomState { point: point.clone(), panics, is_running: true, closing: None };
        if state.is_empty() {
            return Err(ClaimError::NotFound);
        }
        let owner = if kind == StoredRoomKind::Main { Owner::Server } else { Owner::Stored(owner) };
        let why = match (is_unused, build == self.shared.build) {
            (true, _) => Interruption::Unused,
            (false, true) => Interruption::Restart,
            (false, false) => Interruption::Upgrade,
        };
        Ok(Some(ClaimedRoom { saver: RoomSaver::new(self, code, kind, owner, epoch + 1, state), owner, point, why }))
    }

    /// None if the room has no match that can be played on.
    async fn read_match(&self, code: &str, has_crashed: bool) -> Result<Option<StoredMatch>, ClaimError> {
        let store = &self.shared.store;
        let row = query_as(READ_CHECKPOINT).bind(code).bind(CHECKPOINT_KEPT_SECONDS);
        let row: Option<(String, String, Option<u32>, u32, u32)> = row.fetch_optional(&store.readers).await?;
        let Some((json, map, replay_bytes, panics, crashes)) = row else { return Ok(None) };
        let crashes = crashes + u32::from(has_crashed);
        if crashes >= MAX_CRASHES {
            warn!(crashes, "the server has died too often in one round of a match, so that match is abandoned");
            return Ok(None);
        }
        let checkpoint = match parse(move || Checkpoint::from_json(&json, &map)).await {
            Ok(checkpoint) => checkpoint,
            Err(FormatError::Newer { .. }) => return Err(ClaimError::Unreadable),
            Err(FormatError::Damaged(_)) => return Ok(None),
        };

        let runs = query_as(READ_FRAMES).bind(code).fetch_all(&store.readers).await?;
        let runs: Vec<FrameRun> = runs.into_iter().map(|(table, frames)| FrameRun { table, frames }).collect();
        // A replay is whole, or there is none.
        let is_whole = replay_bytes == Some(runs.iter().map(|run| run.frames.len() as u32).sum());
        let frames =
            is_whole.then(|| RecordedFrames::restore(store.folder.clone(), checkpoint.setup(), runs)).flatten();
        Ok(Some(StoredMatch { saved: SavedMatch { checkpoint, frames }, panics, crashes }))
    }
}

/// Off the runtime's threads, since it may load a map.
async fn parse<T: Send + 'static>(
    parse: impl FnOnce() -> Result<T, FormatError> + Send + 'static,
) -> Result<T, FormatError> {
    let parsed = spawn_blocking(parse).await.unwrap_or_else(|panic| Err(FormatError::Damaged(panic.to_string())));
    parsed.inspect_err(|error| error!(%error, "cannot read a saved room or match"))
}
