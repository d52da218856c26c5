//! Writing rooms and their checkpoints, many to a transaction. Each write compares the room's whole state with what the
//! database has, so it can be repeated, and it mends a room whose rows were deleted to make space.

use super::saver::{Closing, OpenRoom, PendingResult, RoomState, SavedMatch};
use super::{CHECKPOINT_KEPT_SECONDS, ROOM_KEPT_SECONDS, Shared, StoredRoomKind};
use crate::shooter::arena::SavedRoom;
use crate::store::budget::{Growth, OwnerKey, PUBLIC, StoredKind};
use crate::store::replay_writer::FrameRun;
use crate::store::{RETRY_AFTER, RecordedFrames};
use sqlx::{Result, SqliteConnection, query, query_as, query_scalar};
use std::sync::Arc;
use tokio::sync::mpsc;

/// Bounds how long one transaction holds the lock.
const MAX_ROOMS_PER_WRITE: usize = 32;
/// More than one transaction adds, and few enough to be quick.
const MAX_EXPIRED_PER_WRITE: usize = 2 * MAX_ROOMS_PER_WRITE;
/// Sizes are rounded up, which allows for keys and indexes, and spares most changes a check of the budget.
const SIZE_STEP_BYTES: usize = 1024;

const UPSERT_ROOM: &str = "
    INSERT INTO rooms
        (code, kind, observer_token, owner, size, used_at, build, was_left, process, is_running, epoch, revision, saved)
    VALUES (?, ?, ?, ?, ?, unixepoch(), ?, ?, ?, ?, ?, 0, ?)
    ON CONFLICT (code) DO UPDATE SET
        observer_token = excluded.observer_token, size = excluded.size, used_at = excluded.used_at,
        build = excluded.build, was_left = excluded.was_left, process = excluded.process,
        is_running = excluded.is_running, revision = revision + 1, saved = excluded.saved";

const UPSERT_CHECKPOINT: &str = "
    INSERT INTO checkpoints (room, match_id, round, players, replay_bytes, panics, owner, size, saved_at, checkpoint)
    VALUES (?, ?, ?, ?, ?, ?, ?, ?, unixepoch(), ?)
    ON CONFLICT (room) DO UPDATE SET
        crashes = iif(round = excluded.round, crashes, 0), round = excluded.round, players = excluded.players,
        replay_bytes = excluded.replay_bytes, panics = excluded.panics, size = excluded.size,
        saved_at = excluded.saved_at, checkpoint = excluded.checkpoint";

const INSERT_FRAMES: &str = "
    INSERT INTO checkpoint_frames (room, start, frame_table, frames)
    SELECT ?1, ?2, number, ?4 FROM frame_tables WHERE fields = ?3";

const EXPIRE_ROOMS: &str =
    "DELETE FROM rooms WHERE code IN (SELECT code FROM rooms WHERE used_at < unixepoch() - ? LIMIT ?)";
const EXPIRE_CHECKPOINTS: &str =
    "DELETE FROM checkpoints WHERE room IN (SELECT room FROM checkpoints WHERE saved_at < unixepoch() - ? LIMIT ?)";

impl Shared {
    pub(super) async fn write_queued_rooms(&self, mut queue: mpsc::Receiver<Arc<OpenRoom>>) {
        let mut rooms = Vec::new();
        while queue.recv_many(&mut rooms, MAX_ROOMS_PER_WRITE).await > 0 {
            rooms.iter().for_each(|room| room.leave_queue());
            if self.write_rooms(&rooms).await.is_err() {
                rooms.iter().for_each(OpenRoom::requeue);
                tokio::time::sleep(RETRY_AFTER).await;
            }
            rooms.clear();
        }
    }

    pub(super) async fn write_rooms(&self, rooms: &[Arc<OpenRoom>]) -> Result<()> {
        let write = async {
            let mut transaction = self.store.begin_write().await?;
            for (expire, seconds) in [(EXPIRE_ROOMS, ROOM_KEPT_SECONDS), (EXPIRE_CHECKPOINTS, CHECKPOINT_KEPT_SECONDS)]
            {
                query(expire).bind(seconds).bind(MAX_EXPIRED_PER_WRITE as i64).execute(&mut *transaction).await?;
            }
            for room in rooms {
                // Only now that this holds the lock, so that no result can be stored between reading it and writing it.
                if let Some(state) = room.state_to_write() {
                    room.write(&mut transaction, &state).await?;
                }
            }
            transaction.commit().await
        };
        self.store.monitored(write).await
    }
}

impl PendingResult {
    /// Stores the room and deletes the match's checkpoint. Returns false if another process has taken the room and is
    /// playing that match on, in which case the result is that process's to store.
    pub(in crate::store) async fn write(&self, transaction: &mut SqliteConnection, match_id: &str) -> Result<bool> {
        self.room.write(transaction, &self.state).await?;
        let is_over = query_scalar("SELECT NOT EXISTS (SELECT 1 FROM checkpoints WHERE room = ? AND match_id = ?)");
        is_over.bind(&self.room.code).bind(match_id).fetch_one(transaction).await
    }
}

impl OpenRoom {
    /// If another process has opened the room since this one did, it writes nothing and tells the room to close.
    async fn write(&self, transaction: &mut SqliteConnection, state: &RoomState) -> Result<()> {
        let stored = query_as("SELECT epoch, size FROM rooms WHERE code = ?").bind(&self.code);
        let (epoch, old_size) = stored.fetch_optional(&mut *transaction).await?.unwrap_or((self.epoch, 0));
        if epoch != self.epoch {
            self.moved.notify_one();
            return Ok(());
        }
        let delete = query("DELETE FROM checkpoints WHERE room = ? AND match_id IS NOT ?");
        delete.bind(&self.code).bind(state.match_id()).execute(&mut *transaction).await?;
        if state.is_empty() {
            return Ok(());
        }

        let room = state.point.room.as_deref();
        let json = room.map(SavedRoom::to_json);
        let size = rounded_size(json.as_ref().map_or(0, String::len));
        self.make_room(transaction, StoredKind::Room, size - old_size).await?;
        query(UPSERT_ROOM)
            .bind(&self.code)
            .bind(<&str>::from(self.kind))
            .bind(room.and_then(SavedRoom::observer_token).map(|token| token.to_string()))
            .bind(self.owner_key())
            .bind(size)
            .bind(&self.shared.build)
            .bind(state.closing == Some(Closing::Left))
            .bind(state.closing.is_none().then_some(self.shared.process.number))
            .bind(state.is_running)
            .bind(self.epoch)
            .bind(json)
            .execute(&mut *transaction)
            .await?;
        match &state.point.saved_match {
            Some(saved) => self.write_checkpoint(transaction, state, saved).await,
            None => Ok(()),
        }
    }

    async fn write_checkpoint(
        &self,
        transaction: &mut SqliteConnection,
        state: &RoomState,
        SavedMatch { checkpoint, frames }: &SavedMatch,
    ) -> Result<()> {
        let frames = frames.as_ref().filter(|_| self.shared.store.budgets.replays > 0);
        let (json, map) = (checkpoint.to_json(), checkpoint.setup().map);
        let size = rounded_size(json.len() + map.text.len() + frames.map_or(0, RecordedFrames::length));
        let old_size = query_scalar("SELECT size FROM checkpoints WHERE room = ?").bind(&self.code);
        let old_size: Option<i64> = old_size.fetch_optional(&mut *transaction).await?;
        self.make_room(transaction, StoredKind::Checkpoint, size - old_size.unwrap_or(0)).await?;
        query(UPSERT_CHECKPOINT)
            .bind(&self.code)
            .bind(checkpoint.match_id())
            .bind(checkpoint.round())
            .bind(checkpoint.players().map(player_key).collect::<Vec<_>>().join(" "))
            .bind(frames.map(|frames| frames.length() as i64))
            .bind(state.panics)
            .bind(self.owner_key())
            .bind(size)
            .bind(json)
            .execute(&mut *transaction)
            .await?;
        if old_size.is_none() {
            let insert = query("INSERT INTO checkpoint_maps (room, map) VALUES (?, ?)");
            insert.bind(&self.code).bind(&*map.text).execute(&mut *transaction).await?;
        }
        match frames {
            Some(frames) => self.append_frames(transaction, frames).await,
            None => Ok(()),
        }
    }

    async fn append_frames(&self, transaction: &mut SqliteConnection, frames: &RecordedFrames) -> Result<()> {
        let stored = query_scalar("SELECT coalesce(sum(length(frames)), 0) FROM checkpoint_frames WHERE room = ?");
        let mut start: u32 = stored.bind(&self.code).fetch_one(&mut *transaction).await?;
        // If they cannot be read, the match is still saved, and has no replay once restored.
        for FrameRun { table, frames } in frames.runs_after(start as usize).await.unwrap_or_default() {
            let add_table = query("INSERT INTO frame_tables (fields) VALUES (?) ON CONFLICT DO NOTHING");
            add_table.bind(&table).execute(&mut *transaction).await?;
            let insert = query(INSERT_FRAMES).bind(&self.code).bind(start).bind(&table).bind(&frames);
            insert.execute(&mut *transaction).await?;
            start += frames.len() as u32;
        }
        Ok(())
    }

    async fn make_room(&self, transaction: &mut SqliteConnection, kind: StoredKind, bytes: i64) -> Result<()> {
        if bytes <= 0 {
            return Ok(());
        }
        self.shared.store.make_room(transaction, Growth { kind, id: &self.code, owner: self.owner_key(), bytes }).await
    }

    fn owner_key(&self) -> OwnerKey {
        if self.kind == StoredRoomKind::Main { PUBLIC } else { self.shared.store.owner_key(self.owner) }
    }
}

fn rounded_size(bytes: usize) -> i64 {
    bytes.next_multiple_of(SIZE_STEP_BYTES) as i64
}

/// As it appears in a checkpoint's `players`.
pub(super) fn player_key(player: u128) -> String {
    format!("{player:032x}")
}
