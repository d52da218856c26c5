//! Every room that is open: the main match, more public matches, private rooms and ranges. All but the main match
//! close themselves some time after they empty.

use super::metrics::RefusalKind;
use super::quota::{Quota, QuotaError};
use super::random_code;
use super::room::{RoomContext, RoomHandle, RoomSetup};
use super::room_summary::{ListingClaim, RoomSummary};
use crate::config::Config;
use crate::engine::client_address::ClientAddress;
use crate::shooter::arena::{Host, ObserverToken, PrivateRoom, Visitor};
use crate::shooter::protocol::RoomOptions;
use crate::shooter::rules::mode::Mode;
use crate::store::Owner;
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
    Public(Mode),
    Private,
    /// With its owner's session.
    Range(Option<u128>),
    Playtest,
}

struct Entry {
    code: String,
    kind: RoomKind,
    room: RoomHandle,
}

struct State {
    /// Oldest first.
    open: Vec<Entry>,
    /// Taken away when the server stops, so that the recorder can finish.
    context: Option<RoomContext>,
}

pub struct RoomRegistry {
    main_match: RoomHandle,
    private_rooms: Arc<Quota>,
    listed_rooms: Arc<Quota>,
    public_matches: Arc<Quota>,
    ranges: Arc<Quota>,
    state: Mutex<State>,
}

impl RoomRegistry {
    pub fn new(config: &Config, context: RoomContext) -> Arc<Self> {
        let main_match = RoomHandle::open(context.clone(), RoomSetup::default());
        let main = Entry { code: random_code(), kind: RoomKind::Main, room: main_match.clone() };
        Arc::new(Self {
            main_match,
            private_rooms: Quota::new(config.rooms, config.rooms_per_address),
            listed_rooms: Quota::new(MAX_LISTED_ROOMS, MAX_LISTED_ROOMS_PER_ADDRESS),
            public_matches: Quota::new(config.public_matches, MAX_PUBLIC_MATCHES_PER_ADDRESS),
            ranges: Quota::new(config.ranges, config.rooms_per_address),
            state: Mutex::new(State { open: vec![main], context: Some(context) }),
        })
    }

    pub const fn main_match(&self) -> &RoomHandle {
        &self.main_match
    }

    /// Returns the new room's code.
    pub fn create(&self, room: PrivateRoom, address: Option<ClientAddress>) -> Result<String, CreateRoomError> {
        let permit = self.private_rooms.acquire(address).map_err(CreateRoomError::Quota)?;
        let mut listing = ListingClaim::new(self.listed_rooms.clone(), address);
        if room.options.listed {
            listing.acquire().map_err(CreateRoomError::ListingQuota)?;
        }
        let cookie = if let Host::Session(cookie) = room.host { Some(cookie) } else { None };
        let setup = RoomSetup {
            private: Some(room),
            empty_timeout: Some(EMPTY_PRIVATE_ROOM_TIMEOUT),
            permit: Some(permit),
            listing: Some(listing),
        };
        Ok(self.open(RoomKind::Private, Owner::new(address, cookie), setup)?.0)
    }

    pub fn open_public_match(&self, mode: Mode, visitor: &Visitor) -> Result<RoomHandle, CreateRoomError> {
        self.open_for(visitor, RoomKind::Public(mode), &self.public_matches, None)
    }

    /// The visitor's own range, which is opened if they have none.
    pub fn range_of(&self, visitor: &Visitor) -> Result<RoomHandle, CreateRoomError> {
        let kind = RoomKind::Range(visitor.session);
        if let Some(range) = self.find_where(|entry| visitor.session.is_some() && entry.kind == kind) {
            return Ok(range);
        }
        let options = RoomOptions { mode: Mode::Range, ..RoomOptions::default() };
        let room = PrivateRoom::new(options, visitor.session.map_or(Host::FirstVisitor, Host::Session));
        self.open_for(visitor, kind, &self.ranges, Some(room))
    }

    /// Returns its code too. The caller limits how many there are.
    pub fn open_playtest(&self, room: PrivateRoom) -> Result<(String, RoomHandle), CreateRoomError> {
        let setup = RoomSetup { private: Some(room), empty_timeout: Some(EMPTY_MATCH_TIMEOUT), ..RoomSetup::default() };
        self.open(RoomKind::Playtest, Owner::Anonymous, setup)
    }

    fn open_for(
        &self,
        visitor: &Visitor,
        kind: RoomKind,
        quota: &Arc<Quota>,
        private: Option<PrivateRoom>,
    ) -> Result<RoomHandle, CreateRoomError> {
        let address = visitor.client_address();
        let permit = Some(quota.acquire(address).map_err(CreateRoomError::Quota)?);
        let setup = RoomSetup { private, empty_timeout: Some(EMPTY_MATCH_TIMEOUT), permit, listing: None };
        Ok(self.open(kind, Owner::new(address, visitor.session), setup)?.1)
    }

    fn open(&self, kind: RoomKind, owner: Owner, setup: RoomSetup) -> Result<(String, RoomHandle), CreateRoomError> {
        let State { open, context } = &mut *self.state.lock();
        let mut context = context.clone().ok_or(CreateRoomError::Stopping)?;
        if context.scheduler.is_overloaded() {
            return Err(CreateRoomError::Overloaded);
        }
        context.recorder = context.recorder.for_owner(owner);
        if let RoomKind::Public(mode) = kind {
            context.settings.mode = mode;
        }
        let (code, room) = (random_code(), RoomHandle::open(context, setup));
        open.retain(|entry| entry.room.is_open());
        open.push(Entry { code: code.clone(), kind, room: room.clone() });
        Ok((code, room))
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
        self.find_where(|entry| entry.code.eq_ignore_ascii_case(code))
    }

    pub fn find_observed(&self, token: ObserverToken) -> Option<RoomHandle> {
        self.find_where(|entry| entry.room.summary().observer_token == Some(token))
    }

    fn find_where(&self, is_wanted: impl Fn(&Entry) -> bool) -> Option<RoomHandle> {
        let state = self.state.lock();
        state.open.iter().find(|entry| is_wanted(entry) && entry.room.is_open()).map(|entry| entry.room.clone())
    }

    /// Oldest first.
    pub fn public_matches(&self, mode: Mode) -> Vec<RoomHandle> {
        let is_wanted = |kind| kind == RoomKind::Public(mode) || (kind == RoomKind::Main && mode == Mode::Spike);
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
        let open = std::mem::replace(&mut *self.state.lock(), State { open: Vec::new(), context: None }).open;
        let closing = open.into_iter().map(|entry| async move { entry.room.close().await });
        closing.collect::<tokio::task::JoinSet<_>>().join_all().await;
    }
}
