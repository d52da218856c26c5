//! Stored rooms and the checkpoints of their matches, and which process may run each. `docs/storage.md` has the rules.
//!
//! An open room has a [`RoomSaver`], which takes its latest state from the tick, and `write` stores that in the
//! background. `claim` opens a stored room, and `handover` gives one up to a newer process.

mod claim;
mod find;
mod handover;
mod saver;
mod write;

pub use claim::{ClaimError, ClaimedRoom};
pub use find::SavedPublicMatch;
pub use saver::{Closing, PendingResult, RestorePoint, RoomSaver, SavedMatch};

use super::process_lock::ProcessLock;
use super::{Owner, Store};
use crate::shooter::arena::SavedRoom;
use anyhow::{Context, Result};
use parking_lot::Mutex;
use saver::{OpenRoom, RoomState};
use std::collections::HashMap;
use std::sync::{Arc, Weak};
use tokio::sync::{Notify, mpsc};
use tokio::task::JoinHandle;

/// A room that nobody has opened for this long is deleted.
pub const ROOMS_KEPT_DAYS: i64 = 30;
const ROOM_KEPT_SECONDS: i64 = ROOMS_KEPT_DAYS * 24 * 3600;
/// An unfinished match that nobody comes back to is deleted sooner than its room.
const CHECKPOINT_KEPT_SECONDS: i64 = 24 * 3600;
/// After this long, nobody is still waiting to get back in, so no seat is held for them.
const SEATS_KEPT_SECONDS: i64 = 600;
/// A room is queued once however often it changes, so only a long outage of the database could fill the queue.
const MAX_QUEUED_ROOMS: usize = 16_384;

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::EnumString, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum StoredRoomKind {
    Private,
    /// The public match at `/`.
    Main,
    Public,
}

#[derive(Clone)]
pub struct RoomStore {
    shared: Arc<Shared>,
    queue: mpsc::Sender<Arc<OpenRoom>>,
}

/// All but the queue, whose senders keep the background task going.
struct Shared {
    store: Store,
    process: ProcessLock,
    /// Tells a restart from an upgrade.
    build: String,
    /// By code. A room stays here after it closes, until its last state has been written.
    open: Mutex<HashMap<String, Weak<OpenRoom>>>,
    room_started: Notify,
}

impl RoomStore {
    /// The task ends when every clone and every saver is dropped, and all that they were given is stored.
    pub fn start(store: Store, build: String) -> Result<(Self, JoinHandle<()>)> {
        let process = ProcessLock::acquire(&store.folder)
            .with_context(|| format!("cannot lock a file in {} (FORGE_APP_DATA)", store.folder.display()))?;
        let shared = Arc::new(Shared { store, process, build, open: Mutex::default(), room_started: Notify::new() });
        let (queue, queued) = mpsc::channel(MAX_QUEUED_ROOMS);
        let rooms = Self { shared: shared.clone(), queue };
        let task = tokio::spawn(async move {
            tokio::select! {
                () = shared.write_queued_rooms(queued) => {}
                never = shared.watch_for_successors() => match never {},
            }
        });
        Ok((rooms, task))
    }

    /// For a new private room. It waits for the disk, and says whether the room is on it. If not, it will be once the
    /// database can be written again.
    pub async fn add_room(&self, code: &str, owner: Owner, room: SavedRoom) -> (RoomSaver, bool) {
        let point = RestorePoint { room: Some(Arc::new(room)), saved_match: None };
        let state = RoomState { point, ..RoomState::default() };
        let saver = RoomSaver::new(self, code, StoredRoomKind::Private, owner, 0, state);
        let is_stored = saver.write_now().await;
        (saver, is_stored)
    }

    /// For a new public match, of which nothing is stored until its first checkpoint.
    pub fn add_public_match(&self, code: &str, kind: StoredRoomKind, owner: Owner) -> RoomSaver {
        RoomSaver::new(self, code, kind, owner, 0, RoomState::default())
    }

    /// Ends when every other process that now shares the folder has stopped.
    pub fn peers_stopped(&self) -> impl Future<Output = ()> + use<> {
        self.shared.process.peers_stopped()
    }
}

impl Shared {
    fn open_room(&self, code: &str) -> Option<Arc<OpenRoom>> {
        self.open.lock().get(code)?.upgrade()
    }
}
