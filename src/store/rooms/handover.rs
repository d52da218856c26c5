//! The older process's side of a handover: noticing that a newer one has asked for a room, or has taken it.

use super::saver::OpenRoom;
use super::{RoomStore, Shared, StoredRoomKind};
use sqlx::query_scalar;
use std::convert::Infallible;
use std::sync::{Arc, Weak};
use std::time::Duration;

const POLL_INTERVAL: Duration = Duration::from_millis(250);

/// `?` is a JSON object of epochs by code.
const MOVED_ROOMS: &str = "
    SELECT code FROM json_each(?) JOIN rooms ON code = key WHERE epoch != value OR successor IS NOT NULL";

impl RoomStore {
    /// Ask before anyone joins a room that is open here, since it may have been taken while it was empty.
    pub async fn has_moved(&self, code: &str) -> bool {
        let room = self.shared.open_room(code).filter(|room| room.kind == StoredRoomKind::Private);
        room.is_some() && self.shared.tell_moved_rooms(room.as_slice()).await
    }
}

impl Shared {
    /// It sleeps while no private room is running, and reads the database only while a newer process is alive.
    pub(super) async fn watch_for_successors(&self) -> Infallible {
        loop {
            if self.running_rooms().is_empty() {
                self.room_started.notified().await;
                continue;
            }
            tokio::time::sleep(POLL_INTERVAL).await;
            if self.process.live_peers().any(|peer| peer > self.process.number) {
                self.tell_moved_rooms(&self.running_rooms()).await;
            }
        }
    }

    fn running_rooms(&self) -> Vec<Arc<OpenRoom>> {
        let open = self.open.lock();
        let rooms = open.values().filter_map(Weak::upgrade);
        rooms.filter(|room| room.kind == StoredRoomKind::Private && room.is_running()).collect()
    }

    /// Returns whether any has moved. If the database cannot be read, play goes on, and the epoch still guards each write.
    async fn tell_moved_rooms(&self, rooms: &[Arc<OpenRoom>]) -> bool {
        let epochs: serde_json::Value = rooms.iter().map(|room| (room.code.clone(), room.epoch)).collect();
        let moved = query_scalar(MOVED_ROOMS).bind(epochs.to_string());
        let moved: Vec<String> = moved.fetch_all(&self.store.readers).await.unwrap_or_default();
        rooms.iter().filter(|room| moved.contains(&room.code)).for_each(|room| room.moved.notify_one());
        !moved.is_empty()
    }
}
