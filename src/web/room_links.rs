//! Where a room's links lead: its page, QR code and socket, and its observers' page and socket.

use super::metrics::{Metrics, RefusalKind};
use super::reply::{self, Reply};
use super::request_context::RequestContext;
use super::rooms::RoomRegistry;
use super::shared_link::SharedLink;
use super::stored_rooms::PublicMatches;
use super::transport::Transport;
use super::{AppState, observers, page};
use crate::engine::client_address::ClientAddress;
use crate::shooter::arena::{ObserverRefusal, ObserverToken, Visitor};
use crate::store::{ClaimError, ROOMS_KEPT_DAYS};
use hyper::StatusCode;
use std::sync::Arc;

/// With no code, it is the main match's.
pub(super) async fn page(app: &AppState, context: &RequestContext<'_>, code: Option<&str>) -> Reply {
    let Some(code) = code else { return page::shooter(app, Some(app.rooms.main_match()), context).await };
    if exists(app, code).await {
        return page::shooter(app, app.rooms.find(code), context).await;
    }
    let why = format!(
        "Either the link is mistyped, or the room has ended. A private room is kept for {ROOMS_KEPT_DAYS} days after it \
         was last used, and a public match for a minute after the last person leaves it."
    );
    page::error(context, StatusCode::NOT_FOUND, "This room is not open", &why)
}

/// The room's link, for a phone's camera.
pub(super) async fn qr_code(app: &AppState, context: &RequestContext<'_>, code: &str) -> Reply {
    if !exists(app, code).await {
        return reply::not_found();
    }
    let link = SharedLink::to(context, &format!("/r/{code}"));
    link.map_or_else(Reply::from, |link| reply::content("image/svg+xml", link.qr_svg))
}

async fn exists(app: &AppState, code: &str) -> bool {
    let exists = app.rooms.find(code).is_some() || app.rooms.is_stored(code).await;
    if !exists {
        app.metrics.refuse(RefusalKind::UnknownRoom);
    }
    exists
}

pub(super) async fn observer_page(app: &AppState, context: &RequestContext<'_>, token: &str) -> Reply {
    if let Some(token) = ObserverToken::parse(token)
        && !app.rooms.observed_code(token).await.is_err_and(|error| error.is_not_found())
    {
        return observers::page(context);
    }
    app.metrics.refuse(RefusalKind::UnknownRoom);
    observers::unknown_link(context)
}

/// What a socket needs to find its room, after its request has been answered.
pub(super) struct RoomLinks {
    rooms: Arc<RoomRegistry>,
    metrics: Arc<Metrics>,
}

impl RoomLinks {
    pub fn of(app: &AppState) -> Self {
        Self { rooms: app.rooms.clone(), metrics: app.metrics.clone() }
    }

    pub async fn join(self, code: Option<String>, visitor: Visitor, transport: Transport) {
        let room = match code {
            Some(code) => self.rooms.open_room(&code, visitor.client_address()).await,
            None => {
                let interrupted = self.rooms.interrupted_match_of(&visitor, PublicMatches::Main).await;
                Ok(interrupted.unwrap_or_else(|| self.rooms.main_match()))
            }
        };
        match room {
            Ok(room) => room.join(visitor, transport).await,
            Err(error) => error.refuse(transport, &self.metrics).await,
        }
    }

    pub async fn observe(self, token: Option<ObserverToken>, address: Option<ClientAddress>, transport: Transport) {
        let opening = async {
            let token = token.ok_or(ClaimError::NotFound)?;
            let code = self.rooms.observed_code(token).await?;
            self.rooms.open_room(&code, address).await.map(|room| (room, token))
        };
        match opening.await {
            Ok((room, token)) => room.observe(token, transport).await,
            Err(error) if error.is_not_found() => {
                self.metrics.refuse(RefusalKind::UnknownRoom);
                observers::refuse(transport, ObserverRefusal::Revoked).await;
            }
            Err(error) => error.refuse(transport, &self.metrics).await,
        }
    }
}
