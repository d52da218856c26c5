//! Every room that is open: the main match, more public matches, private rooms and ranges. All but the main match
//! close themselves some time after they empty. `stored_rooms` opens those that are only on disk.

use super::metrics::RefusalKind;
use super::quota::{Quota, QuotaError};
use super::random_code;
use super::room::{self, RoomContext, RoomSetup};
use super::room_handle::RoomHandle;
use super::room_persistence::RoomPersistence;
use super::room_summary::{ListingClaim, RoomSummary};
use super::stored_rooms::OpeningTurns;
use crate::config::Config;
use crate::engine::client_address::ClientAddress;
use crate::shooter::arena::{Host, ObserverToken, PrivateRoom, Visitor};
use crate::shooter::protocol::RoomOptions;
use crate::shooter::rules::mode::Mode;
use crate::store::{Owner, StoredRoomKind};
use parking_lot::Mutex;
use std::sync::Arc;
use std::time::Duration;

const EMPTY_PRIVATE_ROOM_TIMEOUT: Duration = Duration::from_secs(3600);
/// For a public match, a range or a playtest. It is as long as a seat is kept, so that a reload finds the match as it was.
const EMPTY_MATCH_TIMEOUT: Duration = Duration::from_secs(60);
/// An address has one seat in each public match, so without this its every window would open another.
const MAX_PUBLIC_MATCHES_PER_ADDRESS: usize = 4;
const MAX_LISTED_ROOMS: usize = 50;
const MAX_LISTED_ROOMS_PER_ADDRESS: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CreateRoomError {
    Quota(QuotaError),
    ListingQuota(QuotaError),
    Overloaded,
    Stopping,
}

impl CreateRoomError {
    pub const fn refusal_kind(self) -> RefusalKind {
        if matches!(self, Self::Overloaded) { RefusalKind::Overloaded } else { RefusalKind::NoRoomLeft }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum RoomKind {
    /// The public match at `/`.
    Main,
    /// The main match of a process that has stopped, which its players came back to after this one's had begun.
    FormerMain,
    Public(Mode),
    Private,
    /// With its owner's session.
    Range(Option<u128>),
    Playtest,
}

#[derive(Clone)]
pub(super) struct Entry {
    pub code: String,
    pub kind: RoomKind,
    pub room: RoomHandle,
}

impl Entry {
    /// Starts a room that need not be on disk first.
    fn start(
        context: RoomContext,
        kind: RoomKind,
        owner: Owner,
        private: Option<PrivateRoom>,
        setup: RoomSetup,
    ) -> Self {
        let stored_kind = match kind {
            RoomKind::Main => Some(StoredRoomKind::Main),
            RoomKind::Public(Mode::Spike) => Some(StoredRoomKind::Public),
            _ => None,
        };
        let (code, arena) = (random_code(), context.new_arena(private));
        let saver = stored_kind.map(|kind| context.room_store.add_public_match(&code, kind, owner));
        let persistence = RoomPersistence::new(&context, saver);
        Self { code, kind, room: room::start(context, arena, persistence, setup) }
    }
}

struct State {
    /// Oldest first.
    open: Vec<Entry>,
    main_match: RoomHandle,
    is_main_match_restored: bool,
    /// Taken away when the server stops, so that the store's tasks can finish.
    context: Option<RoomContext>,
}

pub struct RoomRegistry {
    private_rooms: Arc<Quota>,
    listed_rooms: Arc<Quota>,
    public_matches: Arc<Quota>,
    ranges: Arc<Quota>,
    state: Mutex<State>,
    pub(super) opening: OpeningTurns,
}

pub struct NewRoom {
    pub code: String,
    /// False while the database cannot be written.
    pub is_stored: bool,
}

impl RoomRegistry {
    pub fn new(config: &Config, context: RoomContext) -> Arc<Self> {
        let main = Entry::start(context.clone(), RoomKind::Main, Owner::Server, None, RoomSetup::default());
        let main_match = main.room.clone();
        let state = State { open: vec![main], main_match, is_main_match_restored: false, context: Some(context) };
        Arc::new(Self {
            private_rooms: Quota::new(config.rooms, config.rooms_per_address),
            listed_rooms: Quota::new(MAX_LISTED_ROOMS, MAX_LISTED_ROOMS_PER_ADDRESS),
            public_matches: Quota::new(config.public_matches, MAX_PUBLIC_MATCHES_PER_ADDRESS),
            ranges: Quota::new(config.ranges, config.rooms_per_address),
            state: Mutex::new(state),
            opening: OpeningTurns::default(),
        })
    }

    pub fn main_match(&self) -> RoomHandle {
        self.state.lock().main_match.clone()
    }

    /// Whether it is new and nobody has joined it, so that a saved one can take its place.
    pub(super) async fn is_main_match_unused(&self) -> bool {
        let is_restored = self.state.lock().is_main_match_restored;
        let main_match = self.main_match();
        !is_restored
            && main_match.status(None).await.is_some_and(|main| main.status.tick == 0 && main.status.players == 0)
    }

    /// Waits until the room is on disk, or the database has failed to take it.
    pub async fn create(&self, room: PrivateRoom, address: Option<ClientAddress>) -> Result<NewRoom, CreateRoomError> {
        let mut setup = self.reserve(RoomKind::Private, address)?;
        if let Some(listing) = setup.listing.as_mut().filter(|_| room.options.listed) {
            listing.acquire().map_err(CreateRoomError::ListingQuota)?;
        }
        let cookie = if let Host::Session(cookie) = room.host { Some(cookie) } else { None };
        let (code, owner) = (random_code(), Owner::new(address, cookie));
        let context = self.context_for_new_room(RoomKind::Private, owner)?;
        let mut arena = context.new_arena(Some(room));
        let saved = arena.take_saved_room().expect("a new private room has not been saved yet");
        let (saver, is_stored) = context.room_store.add_room(&code, owner, saved).await;
        let persistence = RoomPersistence::new(&context, Some(saver));
        let room = room::start(context, arena, persistence, setup);
        self.register(Entry { code: code.clone(), kind: RoomKind::Private, room })?;
        Ok(NewRoom { code, is_stored })
    }

    pub fn open_public_match(&self, mode: Mode, visitor: &Visitor) -> Result<RoomHandle, CreateRoomError> {
        self.open_for(visitor, RoomKind::Public(mode), None)
    }

    /// The visitor's own range, which is opened if they have none.
    pub fn range_of(&self, visitor: &Visitor) -> Result<RoomHandle, CreateRoomError> {
        let kind = RoomKind::Range(visitor.session);
        if let Some(range) = self.find_where(|entry| visitor.session.is_some() && entry.kind == kind) {
            return Ok(range.room);
        }
        let options = RoomOptions { mode: Mode::Range, ..RoomOptions::default() };
        let room = PrivateRoom::new(options, visitor.session.map_or(Host::FirstVisitor, Host::Session));
        self.open_for(visitor, kind, Some(room))
    }

    /// Returns its code too. The caller limits how many there are.
    pub fn open_playtest(&self, room: PrivateRoom) -> Result<(String, RoomHandle), CreateRoomError> {
        self.open(RoomKind::Playtest, None, Owner::Anonymous, Some(room)).map(|entry| (entry.code, entry.room))
    }

    fn open_for(
        &self,
        visitor: &Visitor,
        kind: RoomKind,
        private: Option<PrivateRoom>,
    ) -> Result<RoomHandle, CreateRoomError> {
        let address = visitor.client_address();
        Ok(self.open(kind, address, Owner::new(address, visitor.session), private)?.room)
    }

    fn open(
        &self,
        kind: RoomKind,
        address: Option<ClientAddress>,
        owner: Owner,
        private: Option<PrivateRoom>,
    ) -> Result<Entry, CreateRoomError> {
        let setup = self.reserve(kind, address)?;
        self.register(Entry::start(self.context_for_new_room(kind, owner)?, kind, owner, private, setup))
    }

    /// Takes a place among the open rooms of this kind.
    pub(super) fn reserve(&self, kind: RoomKind, address: Option<ClientAddress>) -> Result<RoomSetup, CreateRoomError> {
        let (quota, empty_timeout) = match kind {
            RoomKind::Main => (None, None),
            RoomKind::FormerMain | RoomKind::Playtest => (None, Some(EMPTY_MATCH_TIMEOUT)),
            RoomKind::Public(_) => (Some(&self.public_matches), Some(EMPTY_MATCH_TIMEOUT)),
            RoomKind::Range(_) => (Some(&self.ranges), Some(EMPTY_MATCH_TIMEOUT)),
            RoomKind::Private => (Some(&self.private_rooms), Some(EMPTY_PRIVATE_ROOM_TIMEOUT)),
        };
        let permit = quota.map(|quota| quota.acquire(address)).transpose().map_err(CreateRoomError::Quota)?;
        let listing = (kind == RoomKind::Private).then(|| ListingClaim::new(self.listed_rooms.clone(), address));
        Ok(RoomSetup { empty_timeout, permit, listing })
    }

    pub(super) fn context(&self) -> Result<RoomContext, CreateRoomError> {
        self.state.lock().context.clone().ok_or(CreateRoomError::Stopping)
    }

    pub(super) fn context_for(&self, kind: RoomKind, owner: Owner) -> Result<RoomContext, CreateRoomError> {
        let mut context = self.context()?;
        context.recorder = context.recorder.for_owner(owner);
        if let RoomKind::Public(mode) = kind {
            context.settings.mode = mode;
        }
        Ok(context)
    }

    /// A stored room is opened however busy the server is, and then lets in only those whose seats it keeps.
    fn context_for_new_room(&self, kind: RoomKind, owner: Owner) -> Result<RoomContext, CreateRoomError> {
        let context = self.context_for(kind, owner)?;
        if context.scheduler.is_overloaded() { Err(CreateRoomError::Overloaded) } else { Ok(context) }
    }

    /// A main match replaces the unused one. A room closes when its last handle is dropped.
    pub(super) fn register(&self, entry: Entry) -> Result<Entry, CreateRoomError> {
        let state = &mut *self.state.lock();
        state.context.as_ref().ok_or(CreateRoomError::Stopping)?;
        state.open.retain(|entry| entry.room.is_open());
        if entry.kind == RoomKind::Main {
            (state.main_match, state.is_main_match_restored) = (entry.room.clone(), true);
            state.open.retain(|entry| entry.kind != RoomKind::Main);
            state.open.insert(0, entry.clone());
        } else {
            state.open.push(entry.clone());
        }
        Ok(entry)
    }

    /// See [`super::overload`].
    pub fn highest_load(&self) -> f64 {
        self.state.lock().context.as_ref().map_or(0.0, |context| context.scheduler.highest_load())
    }

    pub fn private_room_count(&self) -> usize {
        self.private_rooms.used()
    }

    /// A code may be typed in any letter case.
    pub fn find(&self, code: &str) -> Option<RoomHandle> {
        self.find_where(|entry| entry.code.eq_ignore_ascii_case(code)).map(|entry| entry.room)
    }

    /// The code of the open room that has this observer link.
    pub(super) fn find_observed(&self, token: ObserverToken) -> Option<String> {
        self.find_where(|entry| entry.room.summary().observer_token == Some(token)).map(|entry| entry.code)
    }

    fn find_where(&self, is_wanted: impl Fn(&Entry) -> bool) -> Option<Entry> {
        self.state.lock().open.iter().find(|entry| is_wanted(entry) && entry.room.is_open()).cloned()
    }

    /// Oldest first.
    pub fn public_matches(&self, mode: Mode) -> Vec<RoomHandle> {
        let is_main = |kind| matches!(kind, RoomKind::Main | RoomKind::FormerMain);
        self.rooms_where(|kind| kind == RoomKind::Public(mode) || (is_main(kind) && mode == Mode::Spike))
    }

    pub(super) fn rooms_where(&self, is_wanted: impl Fn(RoomKind) -> bool) -> Vec<RoomHandle> {
        self.state.lock().open.iter().filter(|entry| is_wanted(entry.kind)).map(|entry| entry.room.clone()).collect()
    }

    /// Calls `visit` with each open room's kind, code and summary, oldest first.
    pub fn for_each(&self, mut visit: impl FnMut(RoomKind, &str, &RoomSummary)) {
        for Entry { code, kind, room } in self.state.lock().open.iter().filter(|entry| entry.room.is_open()) {
            visit(*kind, code, &room.summary());
        }
    }

    /// Returns when every room has closed. No more can be made.
    pub async fn close(&self) {
        let open = {
            let mut state = self.state.lock();
            state.context = None;
            std::mem::take(&mut state.open)
        };
        let closing = open.into_iter().map(|entry| async move { entry.room.close().await });
        closing.collect::<tokio::task::JoinSet<_>>().join_all().await;
    }
}
