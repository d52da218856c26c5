//! Takes a room's state from the tick without ever making it wait. Only the latest state is kept, so a slow or failing
//! database costs no more memory, and is sent one write when it recovers.

use super::{RoomStore, Shared, StoredRoomKind};
use crate::shooter::arena::{Checkpoint, SavedRoom};
use crate::store::{Owner, RecordedFrames};
use parking_lot::Mutex;
use std::sync::Arc;
use tokio::sync::{Notify, mpsc, oneshot};
use tracing::{error, warn};

/// A match in which the game panics this often is abandoned.
const MAX_PANICS: u32 = 2;

#[derive(Clone)]
pub struct SavedMatch {
    pub checkpoint: Checkpoint,
    /// The frames before the checkpoint. None if they have been lost.
    pub frames: Option<RecordedFrames>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Closing {
    /// Nobody has been in it for a while.
    Left,
    /// The process is stopping, or a newer one has asked for the room.
    Interrupted,
}

/// What a room carries on from.
#[derive(Clone, Default)]
pub struct RestorePoint {
    /// None for a public match.
    pub room: Option<Arc<SavedRoom>>,
    pub saved_match: Option<SavedMatch>,
}

/// All that is written of a room.
#[derive(Clone, Default)]
pub(super) struct RoomState {
    pub point: RestorePoint,
    /// In the saved match.
    pub panics: u32,
    pub is_running: bool,
    pub closing: Option<Closing>,
}

#[derive(Default)]
struct Unwritten {
    state: RoomState,
    is_queued: bool,
    /// Later states wait behind these, or the next match's checkpoint could replace the only record of the last.
    results: usize,
}

/// A room that this process has open, as the tick and the writer share it.
pub(super) struct OpenRoom {
    pub shared: Arc<Shared>,
    pub code: String,
    pub kind: StoredRoomKind,
    pub owner: Owner,
    pub epoch: i64,
    /// Another process has the room, or has asked for it.
    pub moved: Arc<Notify>,
    unwritten: Mutex<Unwritten>,
    queue: mpsc::Sender<Arc<Self>>,
    /// Dropped with the rest, when the room has closed and nothing of it is left to write.
    _written: oneshot::Sender<()>,
}

pub struct RoomSaver {
    room: Arc<OpenRoom>,
    is_running: bool,
    written: oneshot::Receiver<()>,
}

/// A room as it was when a match ended, which is stored in the same transaction as the result.
pub struct PendingResult {
    pub(super) room: Arc<OpenRoom>,
    pub(super) state: RoomState,
}

impl RoomSaver {
    pub(super) fn new(
        store: &RoomStore,
        code: &str,
        kind: StoredRoomKind,
        owner: Owner,
        epoch: i64,
        state: RoomState,
    ) -> Self {
        let ((sender, written), is_running) = (oneshot::channel(), state.is_running);
        let room = Arc::new(OpenRoom {
            shared: store.shared.clone(),
            code: code.to_owned(),
            kind,
            owner,
            epoch,
            moved: Arc::default(),
            unwritten: Mutex::new(Unwritten { state, ..Unwritten::default() }),
            queue: store.queue.clone(),
            _written: sender,
        });
        let mut open = store.shared.open.lock();
        open.retain(|_, room| room.strong_count() > 0);
        open.insert(room.code.clone(), Arc::downgrade(&room));
        Self { room, is_running, written }
    }

    /// Returns whether it was written. If not, it is queued.
    pub(super) async fn write_now(&self) -> bool {
        let is_written = self.room.shared.write_rooms(std::slice::from_ref(&self.room)).await.is_ok();
        if !is_written {
            self.room.update(|_| {});
        }
        is_written
    }

    /// `room` is None if it has not changed. `next_match` is given the saved match, and returns what replaces it.
    pub fn save(&self, room: Option<SavedRoom>, next_match: impl FnOnce(Option<SavedMatch>) -> Option<SavedMatch>) {
        self.room.update(|it| it.state.change(room, next_match));
    }

    /// Whether anyone is connected. A newer process takes a room that is not running without asking.
    pub fn set_running(&mut self, is_running: bool) {
        if std::mem::replace(&mut self.is_running, is_running) != is_running {
            self.room.update(|it| it.state.is_running = is_running);
            self.room.shared.room_started.notify_one();
        }
    }

    /// `room` lists the result.
    pub fn finish_match(&self, room: Option<SavedRoom>) -> PendingResult {
        let state = self.room.update(|it| {
            it.results += 1;
            it.state.change(room, |_| None);
            it.state.clone()
        });
        PendingResult { room: self.room.clone(), state }
    }

    /// Returns what was last saved, without the match if that has now failed too often.
    pub fn count_panic(&self) -> RestorePoint {
        let (point, abandoned) = self.room.update(|Unwritten { state, .. }| {
            state.panics += 1;
            let abandoned = state.point.saved_match.take_if(|_| state.panics >= MAX_PANICS);
            (state.point.clone(), abandoned)
        });
        if abandoned.is_some() {
            warn!("the match has failed twice, so it is abandoned");
        }
        point
    }

    /// Ends when another process has the room or has asked for it. The room must then close.
    pub fn moved(&self) -> impl Future<Output = ()> + use<> {
        let moved = self.room.moved.clone();
        async move { moved.notified().await }
    }

    /// Gives the room up. The future ends when all of it has been written, which happens whether or not it is awaited.
    pub fn close(self, closing: Closing) -> impl Future<Output = ()> {
        self.room.update(|Unwritten { state, .. }| {
            (state.closing, state.is_running) = (Some(closing), false);
            // Nobody has a link to come back to it by.
            if closing == Closing::Left && self.room.kind != StoredRoomKind::Private {
                state.change(None, |_| None);
            }
        });
        let Self { written, .. } = self;
        async move { drop(written.await) }
    }
}

impl RoomState {
    fn change(&mut self, room: Option<SavedRoom>, next_match: impl FnOnce(Option<SavedMatch>) -> Option<SavedMatch>) {
        let old_id = self.match_id().map(str::to_owned);
        self.point.room = room.map(Arc::new).or(self.point.room.take());
        self.point.saved_match = next_match(self.point.saved_match.take());
        if self.match_id() != old_id.as_deref() {
            self.panics = 0;
        }
    }

    pub fn match_id(&self) -> Option<&str> {
        self.point.saved_match.as_ref().map(|saved| saved.checkpoint.match_id())
    }

    pub fn is_empty(&self) -> bool {
        self.point.room.is_none() && self.point.saved_match.is_none()
    }
}

impl OpenRoom {
    /// Changes the state, and queues the room to be written.
    fn update<T>(self: &Arc<Self>, change: impl FnOnce(&mut Unwritten) -> T) -> T {
        let mut unwritten = self.unwritten.lock();
        let was_empty = unwritten.state.is_empty();
        let outcome = change(&mut unwritten);
        if !(unwritten.is_queued || (was_empty && unwritten.state.is_empty())) {
            unwritten.is_queued = self.queue.try_send(self.clone()).is_ok();
            if !unwritten.is_queued {
                error!("too many rooms are waiting, so this one is not saved");
            }
        }
        outcome
    }

    /// For a room whose write has failed.
    pub fn requeue(self: &Arc<Self>) {
        let mut unwritten = self.unwritten.lock();
        unwritten.is_queued = unwritten.is_queued || self.queue.try_send(self.clone()).is_ok();
    }

    pub fn leave_queue(&self) {
        self.unwritten.lock().is_queued = false;
    }

    /// None while a result is waiting. The room is queued again when that has been stored.
    pub fn state_to_write(&self) -> Option<RoomState> {
        let unwritten = self.unwritten.lock();
        (unwritten.results == 0).then(|| unwritten.state.clone())
    }

    pub fn is_running(&self) -> bool {
        self.unwritten.lock().state.is_running
    }
}

impl Drop for PendingResult {
    fn drop(&mut self) {
        self.room.unwritten.lock().results -= 1;
        self.room.requeue();
    }
}
