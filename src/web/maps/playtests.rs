//! Rooms in which an author tries a draft. Each author has one, and none counts against the limits on private rooms.

use super::Requester;
use crate::config::Config;
use crate::shooter::arena::{CustomMap, Host, PrivateRoom};
use crate::shooter::map::Map;
use crate::shooter::protocol::RoomOptions;
use crate::shooter::rules::round::MatchLength;
use crate::web::quota::{Quota, QuotaError, QuotaPermit};
use crate::web::reply::HttpError;
use crate::web::request_context::RequestContext;
use crate::web::room_handle::RoomHandle;
use crate::web::rooms::RoomRegistry;
use hyper::StatusCode;
use parking_lot::Mutex;
use std::sync::Arc;

/// What a playtest's `map` option is, since a draft has no id.
const DRAFT_ID: &str = "draft";

struct Playtest {
    author: Requester,
    room: RoomHandle,
    /// Held here and not by the room, so that a replaced playtest frees its place before its sockets have closed.
    _permit: QuotaPermit,
}

pub struct Playtests {
    quota: Arc<Quota>,
    open: Mutex<Vec<Playtest>>,
}

impl Playtests {
    pub fn new(config: &Config) -> Self {
        Self { quota: Quota::new(config.playtests, config.rooms_per_address), open: Mutex::default() }
    }

    /// Closes the author's earlier playtest, and returns the new one's code.
    pub fn open(&self, rooms: &RoomRegistry, context: &RequestContext, map: Arc<Map>) -> Result<String, HttpError> {
        let (author, mut open) = (Requester::of(context), self.open.lock());
        for Playtest { room, .. } in open.extract_if(.., |it| it.author == author || !it.room.is_open()) {
            tokio::spawn(async move { room.close().await });
        }
        let permit = self.quota.acquire(context.address()).map_err(no_place)?;
        let map_id = Some(DRAFT_ID.to_owned());
        // A short match, so that its author soon plays the other side.
        let options = RoomOptions { mode: map.mode, map: map_id, length: MatchLength::Short, ..RoomOptions::default() };
        let room = PrivateRoom {
            custom_map: Some(CustomMap { id: DRAFT_ID.to_owned(), map }),
            is_playtest: true,
            ..PrivateRoom::new(options, context.player_id().map_or(Host::FirstVisitor, Host::Session))
        };
        let (code, room) = rooms.open_playtest(room)?;
        open.push(Playtest { author, room, _permit: permit });
        Ok(code)
    }
}

fn no_place(error: QuotaError) -> HttpError {
    match error {
        QuotaError::AddressFull { limit } => HttpError::new(
            StatusCode::TOO_MANY_REQUESTS,
            format!(
                "Your address has {limit} playtests open, which is the limit. Each closes a minute after it empties."
            ),
        ),
        QuotaError::ServerFull => HttpError::new(
            StatusCode::SERVICE_UNAVAILABLE,
            "This server has as many playtests as it can hold. Try again later.",
        ),
    }
}
