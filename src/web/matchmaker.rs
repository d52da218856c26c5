//! The sockets at `/spike`, `/deathmatch` and `/range`, which find or open a match for whoever connects.
//!
//! A match is opened by the socket and not by the page, so a link preview or a double click opens nothing, and a
//! reload comes back to the same seat.

use super::metrics::Metrics;
use super::overload;
use super::quota::QuotaError;
use super::room_handle::RoomHandle;
use super::rooms::{CreateRoomError, RoomRegistry};
use super::socket::accept_and_close;
use super::stored_rooms::PublicMatches;
use super::transport::Transport;
use crate::shooter::arena::{Vacancy, Visitor};
use crate::shooter::protocol::close;
use crate::shooter::rules::mode::Mode;
use std::sync::Arc;
use tokio::sync::Mutex;
use tungstenite::protocol::frame::coding::CloseCode;

pub struct Matchmaker {
    rooms: Arc<RoomRegistry>,
    metrics: Arc<Metrics>,
    /// Held from choosing a match until joining it, so that two arrivals neither take one seat nor open two matches.
    turn: Mutex<()>,
}

impl Matchmaker {
    pub fn new(rooms: Arc<RoomRegistry>, metrics: Arc<Metrics>) -> Arc<Self> {
        Arc::new(Self { rooms, metrics, turn: Mutex::new(()) })
    }

    pub async fn connect(self: Arc<Self>, mode: Mode, visitor: Visitor, transport: Transport) {
        if mode == Mode::Spike
            && let Some(room) = self.rooms.interrupted_match_of(&visitor, PublicMatches::All).await
        {
            return room.join(visitor, transport).await;
        }
        let turn = self.turn.lock().await;
        let room = match mode {
            Mode::Range => self.rooms.range_of(&visitor),
            _ => self.public_match_for(mode, visitor).await,
        };
        match room {
            Ok(room) => room.join(visitor, transport).await,
            Err(error) => {
                drop(turn);
                self.metrics.refuse(error.refusal_kind());
                let (code, reason) = close_frame(mode, error);
                accept_and_close(transport, code, &reason).await;
            }
        }
    }

    /// The match that keeps a seat for this visitor, or else the fullest that would seat them, or else a new one.
    async fn public_match_for(&self, mode: Mode, visitor: Visitor) -> Result<RoomHandle, CreateRoomError> {
        let (mut best_vacancy, mut best_room) = (Vacancy::None, None);
        for room in self.rooms.public_matches(mode) {
            let vacancy = room.vacancy_for(visitor).await;
            if vacancy > best_vacancy {
                (best_vacancy, best_room) = (vacancy, Some(room));
            }
        }
        best_room.map_or_else(|| self.rooms.open_public_match(mode, &visitor), Ok)
    }
}

fn close_frame(mode: Mode, error: CreateRoomError) -> (CloseCode, String) {
    let error = match error {
        CreateRoomError::Quota(error) | CreateRoomError::ListingQuota(error) => error,
        CreateRoomError::Overloaded => return (close::FULL.into(), overload::REASON.into()),
        CreateRoomError::Stopping => return (CloseCode::Away, "The server is stopping.".into()),
    };
    let reason = match (mode, error) {
        (Mode::Range, QuotaError::ServerFull) => {
            "This server has as many ranges as it can hold. Try again later.".into()
        }
        (Mode::Range, QuotaError::AddressFull { limit }) => {
            format!("Your address has {limit} ranges open, which is the limit. Each closes a minute after it empties.")
        }
        (_, QuotaError::ServerFull) => {
            "No public match has a seat for you, and this server can hold no more. Try again later.".into()
        }
        (_, QuotaError::AddressFull { limit }) => {
            format!(
                "Your address has opened {limit} public matches, which is the limit. Play together in a private room."
            )
        }
    };
    (close::FULL.into(), reason)
}
