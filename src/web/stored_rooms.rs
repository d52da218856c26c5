//! Opens rooms and public matches that are stored and not open, when a socket asks for one.
//!
//! A page only looks a room up. So a link preview opens nothing, and takes no room from another process.

use super::metrics::{Metrics, RefusalKind};
use super::reply::HttpError;
use super::room::{self, MOVED};
use super::room_handle::RoomHandle;
use super::room_persistence::RoomPersistence;
use super::rooms::{CreateRoomError, Entry, RoomKind, RoomRegistry};
use super::socket::accept_and_close;
use super::transport::Transport;
use crate::engine::client_address::ClientAddress;
use crate::shooter::arena::{ObserverToken, Vacancy, Visitor};
use crate::shooter::protocol::close;
use crate::shooter::rules::mode::Mode;
use crate::store::{ClaimError, ClaimedRoom, RoomStore, SavedPublicMatch, StoredRoomKind};
use parking_lot::Mutex;
use std::collections::HashMap;
use std::sync::{Arc, Weak};
use std::time::Duration;
use tokio::sync::{Mutex as AsyncMutex, OwnedMutexGuard};
use tokio::time::{Instant, sleep};
use tracing::info;
use tungstenite::protocol::frame::coding::CloseCode;

/// A proxy may drop a player's socket a moment before it stops the process that has their match.
const OWNER_STOP_TIMEOUT: Duration = Duration::from_secs(2);
const OWNER_POLL_INTERVAL: Duration = Duration::from_millis(50);
/// All public matches share one turn, since a visitor may be looking for any of them. No room has this code.
const PUBLIC_TURN: &str = "";

#[derive(Debug)]
pub enum OpenRoomError {
    Claim(ClaimError),
    Refused(CreateRoomError),
}

/// Which saved public matches a visitor may be taken back to.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum PublicMatches {
    Main,
    All,
}

/// A lock for each room that is being opened, so that players who come back together open it once.
#[derive(Default)]
pub struct OpeningTurns(Mutex<HashMap<String, Weak<AsyncMutex<()>>>>);

impl OpeningTurns {
    async fn take(&self, code: &str) -> OwnedMutexGuard<()> {
        let turn = {
            let mut turns = self.0.lock();
            turns.retain(|_, turn| turn.strong_count() > 0);
            let turn = turns.get(code).and_then(Weak::upgrade).unwrap_or_default();
            turns.insert(code.to_owned(), Arc::downgrade(&turn));
            turn
        };
        turn.lock_owned().await
    }
}

impl RoomRegistry {
    fn room_store(&self) -> Result<RoomStore, OpenRoomError> {
        Ok(self.context().map_err(OpenRoomError::Refused)?.room_store)
    }

    /// In doubt it says yes, and the page's socket finds out.
    pub async fn is_stored(&self, code: &str) -> bool {
        let Ok(store) = self.room_store() else { return true };
        !matches!(store.kind_of(&code.to_ascii_lowercase()).await, Ok(None))
    }

    /// The code of the room, open or stored, that has this observer link.
    pub async fn observed_code(&self, token: ObserverToken) -> Result<String, OpenRoomError> {
        if let Some(code) = self.find_observed(token) {
            return Ok(code);
        }
        let stored = self.room_store()?.find_observed(token).await.map_err(ClaimError::from)?;
        // An open room knows better than the database, which may not have heard that the link is revoked.
        Ok(stored.filter(|code| self.find(code).is_none()).ok_or(ClaimError::NotFound)?)
    }

    /// The room with this code, in any letter case. If it has to be opened, it counts against `address`.
    pub async fn open_room(&self, code: &str, address: Option<ClientAddress>) -> Result<RoomHandle, OpenRoomError> {
        let (code, store) = (code.to_ascii_lowercase(), self.room_store()?);
        if let Some(room) = self.find(&code) {
            if !store.has_moved(&code).await {
                return Ok(room);
            }
            room.closed().await;
        }
        let kind = store.kind_of(&code).await.map_err(ClaimError::from)?.ok_or(ClaimError::NotFound)?;
        let _turn = self.opening.take(if kind == StoredRoomKind::Private { &code } else { PUBLIC_TURN }).await;
        match self.find(&code) {
            Some(room) => Ok(room),
            None => self.reopen(&code, kind, address).await,
        }
    }

    /// The public match of a process that has stopped, if it has a seat for this visitor.
    pub async fn interrupted_match_of(&self, visitor: &Visitor, among: PublicMatches) -> Option<RoomHandle> {
        let started = Instant::now();
        loop {
            let turn = self.opening.take(PUBLIC_TURN).await;
            for room in self.rooms_where(|kind| kind == RoomKind::FormerMain) {
                if room.vacancy_for(*visitor).await == Vacancy::OwnSeat {
                    return Some(room);
                }
            }
            let saved = self.room_store().ok()?.public_matches(visitor.session).await.ok()?;
            let is_wanted = |kind| among == PublicMatches::All || kind == StoredRoomKind::Main;
            match saved.iter().find(|saved| saved.has_seat && is_wanted(saved.kind)) {
                Some(own) if !own.is_held => return self.reopen(&own.code, own.kind, None).await.ok(),
                Some(_) if started.elapsed() < OWNER_STOP_TIMEOUT => drop(turn),
                _ => {
                    self.adopt_main_match_among(&saved).await;
                    return None;
                }
            }
            sleep(OWNER_POLL_INTERVAL).await;
        }
    }

    /// For a server that is starting. It carries on with the last main match, now or when `peers_stopped`.
    pub async fn resume_main_match(self: &Arc<Self>, peers_stopped: impl Future<Output = ()> + Send + 'static) {
        self.adopt_main_match().await;
        let rooms = self.clone();
        tokio::spawn(async move {
            peers_stopped.await;
            rooms.adopt_main_match().await;
        });
    }

    async fn adopt_main_match(&self) {
        let _turn = self.opening.take(PUBLIC_TURN).await;
        if let Ok(store) = self.room_store() {
            self.adopt_main_match_among(&store.public_matches(None).await.unwrap_or_default()).await;
        }
    }

    /// Only if its process has stopped, and nobody has played in this one's.
    async fn adopt_main_match_among(&self, saved: &[SavedPublicMatch]) {
        let mains = || saved.iter().filter(|saved| saved.kind == StoredRoomKind::Main);
        if let Some(latest) = mains().next()
            && mains().all(|main| !main.is_held)
            && self.is_main_match_unused().await
        {
            // If it fails, the visitor gets a new match, and the saved one waits for its own players.
            let _ = self.reopen(&latest.code, latest.kind, None).await;
        }
    }

    /// Call it with the room's turn.
    async fn reopen(
        &self,
        code: &str,
        stored_kind: StoredRoomKind,
        address: Option<ClientAddress>,
    ) -> Result<RoomHandle, OpenRoomError> {
        let kind = match stored_kind {
            StoredRoomKind::Private => RoomKind::Private,
            StoredRoomKind::Public => RoomKind::Public(Mode::Spike),
            StoredRoomKind::Main if self.is_main_match_unused().await => RoomKind::Main,
            StoredRoomKind::Main => RoomKind::FormerMain,
        };
        // First, so that no room is taken from another process only to be refused here.
        let setup = self.reserve(kind, address).map_err(OpenRoomError::Refused)?;
        let ClaimedRoom { saver, owner, point, why } = self.room_store()?.claim(code, stored_kind).await?;
        let round = point.saved_match.as_ref().map(|saved| saved.checkpoint.round());
        let context = self.context_for(kind, owner).map_err(OpenRoomError::Refused)?;
        // A map that is new to this process has to be analysed for the bots.
        let restoring = tokio::task::spawn_blocking(move || {
            let mut persistence = RoomPersistence::new(&context, Some(saver));
            let arena = persistence.restore(&context, point, why, Duration::ZERO);
            room::start(context, arena, persistence, setup)
        });
        let room = restoring.await.or(Err(ClaimError::Unreadable))?;
        info!(kind = <&str>::from(stored_kind), round, ?why, "restored a room");
        Ok(self.register(Entry { code: code.to_owned(), kind, room }).map_err(OpenRoomError::Refused)?.room)
    }
}

impl OpenRoomError {
    pub const fn is_not_found(&self) -> bool {
        matches!(self, Self::Claim(ClaimError::NotFound))
    }

    /// Closes a socket with the reason. A page tries again by itself after `Away`, and after no other of these.
    pub async fn refuse(self, transport: Transport, metrics: &Metrics) {
        let (code, reason): (CloseCode, String) = match self {
            Self::Claim(ClaimError::NotFound) => {
                metrics.refuse(RefusalKind::UnknownRoom);
                (close::NO_ROOM.into(), "This room is not open.".into())
            }
            Self::Claim(ClaimError::Unreadable) => {
                (close::NO_ROOM.into(), "This room was saved by a newer version of val, or is damaged.".into())
            }
            Self::Claim(ClaimError::Held) => (CloseCode::Away, MOVED.into()),
            Self::Claim(ClaimError::Database(_)) => {
                (CloseCode::Away, "This room cannot be opened until the server's database works again.".into())
            }
            Self::Refused(CreateRoomError::Stopping) => (CloseCode::Away, "The server is stopping.".into()),
            Self::Refused(error) => {
                metrics.refuse(error.refusal_kind());
                (close::FULL.into(), HttpError::from(error).message)
            }
        };
        accept_and_close(transport, code, &reason).await;
    }
}

impl From<ClaimError> for OpenRoomError {
    fn from(error: ClaimError) -> Self {
        Self::Claim(error)
    }
}
