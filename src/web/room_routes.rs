//! The routes that create a private room.

use super::quota::QuotaError;
use super::reply::{self, HttpError, Reply, WithHeader};
use super::request_context::RequestContext;
use super::rooms::{CreateRoomError, NewRoom};
use super::{AppState, body, overload, page, session};
use crate::shooter::arena::{Host, PrivateRoom};
use crate::shooter::map::MapLibrary;
use crate::shooter::protocol::RoomOptions;
use crate::shooter::protocol::command::Refusal;
use crate::shooter::rules::mode::Mode;
use hyper::body::Incoming;
use hyper::{StatusCode, header};
use serde_json::json;

/// `POST /api/rooms`, for programs.
pub(super) async fn create_from_json(app: &AppState, context: &RequestContext<'_>, body: Incoming) -> Reply {
    let host = context.player_id().map_or(Host::FirstVisitor, Host::Session);
    let created = async { create(app, context, body::read_json(body).await?.unwrap_or_default(), host).await };
    match created.await {
        Ok(NewRoom { code, is_stored: true }) => reply::json(&json!({ "code": code })),
        Ok(NewRoom { code, is_stored: false }) => reply::json(&json!({ "code": code, "stored": false })),
        Err(error) => error.into(),
    }
}

/// For a button, such as `POST /r`: it needs no script, and leads straight into a lobby.
pub(super) async fn create_from_form(app: &AppState, context: &RequestContext<'_>, options: RoomOptions) -> Reply {
    let session = context.session_or_new();
    let options = RoomOptions { lobby: true, ..options };
    match create(app, context, options, Host::Session(session::player_id(session))).await {
        Ok(NewRoom { code, .. }) => {
            let ready = reply::error(StatusCode::SEE_OTHER, "The room is ready.");
            context.with_session_cookie(session, ready.with(header::LOCATION, &format!("/r/{code}")))
        }
        Err(error) => page::error(context, error.status, "Cannot make a room", &error.message),
    }
}

async fn create(
    app: &AppState,
    context: &RequestContext<'_>,
    options: RoomOptions,
    host: Host,
) -> Result<NewRoom, HttpError> {
    context.require_same_origin()?;
    let custom_map = match options.published_map_id(app.maps.library) {
        Some(id) => Some(app.maps.loader.published(id, context.address()).await),
        None => None,
    };
    let bad_options = |refusal| explain(refusal, options.mode, app.maps.library);
    let custom_map = custom_map.transpose().map_err(bad_options)?;
    let checked = options.clone().checked(app.maps.library, custom_map.as_ref()).map_err(bad_options)?;
    let room = PrivateRoom { custom_map, ..PrivateRoom::new(checked, host) };
    Ok(app.rooms.create(room, context.address()).await.inspect_err(|error| app.metrics.refuse(error.refusal_kind()))?)
}

fn explain(refusal: Refusal, mode: Mode, library: MapLibrary) -> HttpError {
    let hint = match refusal {
        Refusal::MapUnavailable => return refusal.into(),
        Refusal::UnknownMap => {
            let names: Vec<&str> = library.playable_in(mode).map(|map| map.name.as_str()).collect();
            format!(" The maps are: {}.", names.join(", "))
        }
        _ => String::new(),
    };
    HttpError::new(StatusCode::BAD_REQUEST, format!("{}{hint}", refusal.explanation()))
}

impl From<CreateRoomError> for HttpError {
    fn from(error: CreateRoomError) -> Self {
        match error {
            CreateRoomError::ListingQuota(QuotaError::AddressFull { limit }) => HttpError::new(
                StatusCode::TOO_MANY_REQUESTS,
                format!(
                    "Your address has {limit} listed rooms, which is the limit. An unlisted room can still be made."
                ),
            ),
            CreateRoomError::ListingQuota(QuotaError::ServerFull) => HttpError::new(
                StatusCode::SERVICE_UNAVAILABLE,
                "This server lists as many rooms as it can. An unlisted room can still be made.",
            ),
            CreateRoomError::Quota(QuotaError::AddressFull { limit }) => HttpError::new(
                StatusCode::TOO_MANY_REQUESTS,
                format!(
                    "Your address has {limit} rooms open, which is the limit. Each closes an hour after it empties."
                ),
            ),
            CreateRoomError::Quota(QuotaError::ServerFull) => HttpError::new(
                StatusCode::SERVICE_UNAVAILABLE,
                "This server has as many rooms as it can hold. Try again later.",
            ),
            CreateRoomError::Overloaded => HttpError::new(StatusCode::SERVICE_UNAVAILABLE, overload::REASON),
            CreateRoomError::Stopping => {
                HttpError::new(StatusCode::SERVICE_UNAVAILABLE, "The server is stopping. Try again in a moment.")
            }
        }
    }
}
