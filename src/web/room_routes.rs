//! The routes that create a private room and share its link.

use super::quota::QuotaError;
use super::reply::{self, HttpError, Reply, WithHeader};
use super::request_context::RequestContext;
use super::rooms::CreateRoomError;
use super::{AppState, body, overload, page, session};
use crate::shooter::arena::{Host, PrivateRoom};
use crate::shooter::map::MapLibrary;
use crate::shooter::protocol::RoomOptions;
use crate::shooter::protocol::command::Refusal;
use hyper::body::Incoming;
use hyper::{StatusCode, header};
use qrcode::QrCode;
use qrcode::render::svg;
use serde_json::json;

/// `POST /api/rooms`, for programs.
pub(super) async fn create_from_json(app: &AppState, context: &RequestContext<'_>, body: Incoming) -> Reply {
    let host = context.player_id().map_or(Host::FirstVisitor, Host::Session);
    match read_options(body).await.and_then(|options| create(app, context, PrivateRoom::new(options, host))) {
        Ok(code) => reply::json(&json!({ "code": code })),
        Err(error) => error.into(),
    }
}

/// `POST /r`, for a button: it needs no script, and leads straight into the room.
pub(super) fn create_from_form(app: &AppState, context: &RequestContext) -> Reply {
    let session = context.session_or_new();
    let options = RoomOptions { lobby: true, ..RoomOptions::default() };
    match create(app, context, PrivateRoom::new(options, Host::Session(session::player_id(session)))) {
        Ok(code) => {
            let ready = reply::error(StatusCode::SEE_OTHER, "The room is ready.");
            context.with_session_cookie(session, ready.with(header::LOCATION, &format!("/r/{code}")))
        }
        Err(error) => page::error(context, error.status, "Cannot make a room", &error.message),
    }
}

pub(super) fn unknown_room(context: &RequestContext) -> Reply {
    let why = "Either the link is mistyped, or the room has ended. A private room is forgotten an hour after the last \
               person leaves it, a public match after a minute, and both when the server restarts.";
    page::error(context, StatusCode::NOT_FOUND, "This room is not open", why)
}

/// The room's link, for a phone's camera.
pub(super) fn qr_code(context: &RequestContext, code: &str) -> Reply {
    let Some(picture) = context.site_url().and_then(|app| QrCode::new(format!("{app}/r/{code}")).ok()) else {
        return reply::error(StatusCode::BAD_REQUEST, "The request does not say which host it is for.");
    };
    reply::content("image/svg+xml", picture.render::<svg::Color>().build())
}

async fn read_options(body: Incoming) -> Result<RoomOptions, HttpError> {
    let options: RoomOptions = body::read_json(body).await?.unwrap_or_default();
    let mode = options.mode;
    options.checked(MapLibrary::default(), None).map_err(|refusal| {
        let maps: Vec<String> = MapLibrary::default().playable_in(mode).map(|map| map.name.clone()).collect();
        let hint =
            if refusal == Refusal::UnknownMap { format!(" The maps are: {}.", maps.join(", ")) } else { String::new() };
        HttpError::new(StatusCode::BAD_REQUEST, format!("{}{hint}", refusal.explanation()))
    })
}

fn create(app: &AppState, context: &RequestContext, room: PrivateRoom) -> Result<String, HttpError> {
    context.require_same_origin()?;
    let made = app.rooms.create(room, context.address()).inspect_err(|error| app.metrics.refuse(error.refusal_kind()));
    made.map_err(|refusal| match refusal {
        CreateRoomError::ListingQuota(QuotaError::AddressFull { limit }) => HttpError::new(
            StatusCode::TOO_MANY_REQUESTS,
            format!("Your address has {limit} listed rooms, which is the limit. An unlisted room can still be made."),
        ),
        CreateRoomError::ListingQuota(QuotaError::ServerFull) => HttpError::new(
            StatusCode::SERVICE_UNAVAILABLE,
            "This server lists as many rooms as it can. An unlisted room can still be made.",
        ),
        CreateRoomError::Quota(QuotaError::AddressFull { limit }) => HttpError::new(
            StatusCode::TOO_MANY_REQUESTS,
            format!("Your address has {limit} rooms open, which is the limit. Each closes an hour after it empties."),
        ),
        CreateRoomError::Quota(QuotaError::ServerFull) => HttpError::new(
            StatusCode::SERVICE_UNAVAILABLE,
            "This server has as many rooms as it can hold. Try again later.",
        ),
        CreateRoomError::Overloaded => HttpError::new(StatusCode::SERVICE_UNAVAILABLE, overload::REASON),
        CreateRoomError::Stopping => {
            HttpError::new(StatusCode::SERVICE_UNAVAILABLE, "The server is stopping. Try again in a moment.")
        }
    })
}
