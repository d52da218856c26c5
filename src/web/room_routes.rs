//! The routes that create a private room and share its link.

use super::caller::Caller;
use super::metrics::Refusal;
use super::reply::{self, HttpError, Reply, WithHeader};
use super::rooms::NoRoom;
use super::{Site, body, page};
use crate::shooter::arena::{Host, Room};
use crate::shooter::map::MAPS;
use crate::shooter::protocol::RoomOptions;
use hyper::body::Incoming;
use hyper::{StatusCode, header};
use qrcode::QrCode;
use qrcode::render::svg;
use serde_json::json;

/// `POST /api/rooms`, for programs.
pub(super) async fn create_from_json(site: &Site, caller: &Caller<'_>, body: Incoming) -> Reply {
    let maker = caller.session().map_or(Host::FirstVisitor, Host::Session);
    match read_options(body).await.and_then(|options| create(site, caller, Room { options, maker })) {
        Ok(code) => reply::json(&json!({ "code": code })),
        Err(error) => error.into(),
    }
}

/// `POST /r`, for a button: it needs no script, and leads straight into the room.
pub(super) fn create_from_form(site: &Site, caller: &Caller) -> Reply {
    let session = caller.session_or_fresh();
    match create(site, caller, Room { options: RoomOptions::default(), maker: Host::Session(session) }) {
        Ok(code) => {
            let ready = reply::refusal(StatusCode::SEE_OTHER, "The room is ready.");
            caller.remember(session, ready.with(header::LOCATION, &format!("/r/{code}")))
        }
        Err(error) => page::error(caller, error.status, "Cannot make a room", &error.message),
    }
}

pub(super) fn unknown_room(caller: &Caller) -> Reply {
    let why = "Either the link is mistyped, or the room has ended. A room is forgotten an hour after the last person \
               leaves it, and when the server restarts.";
    page::error(caller, StatusCode::NOT_FOUND, "This room is not open", why)
}

/// The room's link, for a phone's camera.
pub(super) fn qr_code(caller: &Caller, code: &str) -> Reply {
    let Some(picture) = caller.site_url().and_then(|site| QrCode::new(format!("{site}/r/{code}")).ok()) else {
        return reply::refusal(StatusCode::BAD_REQUEST, "The request does not say which host it is for.");
    };
    reply::content("image/svg+xml", picture.render::<svg::Color>().build())
}

async fn read_options(body: Incoming) -> Result<RoomOptions, HttpError> {
    let options: RoomOptions = body::read_json(body).await?.unwrap_or_default();
    options.checked().map_err(|refusal| {
        let maps: Vec<&str> = MAPS.iter().map(|map| map.name.as_str()).collect();
        HttpError::new(StatusCode::BAD_REQUEST, format!("{} The maps are: {}.", refusal.explanation(), maps.join(", ")))
    })
}

fn create(site: &Site, caller: &Caller, room: Room) -> Result<String, HttpError> {
    caller.require_same_origin()?;
    let made = site.rooms.make(room, caller.address()).inspect_err(|_| site.metrics.refuse(Refusal::NoRoomLeft));
    made.map_err(|refusal| match refusal {
        NoRoom::AddressFull { most } => HttpError::new(
            StatusCode::TOO_MANY_REQUESTS,
            format!("Your address has {most} rooms open, which is the limit. Each closes an hour after it empties."),
        ),
        NoRoom::ServerFull => HttpError::new(
            StatusCode::SERVICE_UNAVAILABLE,
            "This server has as many rooms as it can hold. Try again later.",
        ),
        NoRoom::Stopping => {
            HttpError::new(StatusCode::SERVICE_UNAVAILABLE, "The server is stopping. Try again in a moment.")
        }
    })
}
