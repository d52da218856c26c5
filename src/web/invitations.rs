//! Making a private room, and sharing it.

use super::caller::Caller;
use super::metrics::Refusal;
use super::reply::{self, Reply, WithHeader};
use super::rooms::NoRoom;
use super::{Site, page};
use crate::shooter::arena::{Host, Room};
use crate::shooter::map::MAPS;
use crate::shooter::protocol::RoomOptions;
use http_body_util::{BodyExt, Limited};
use hyper::body::Incoming;
use hyper::{StatusCode, header};
use qrcode::QrCode;
use qrcode::render::svg;
use serde_json::json;
use std::time::Duration;

const MAX_BODY_BYTES: usize = 1024;
const TIME_TO_SEND_BODY: Duration = Duration::from_secs(10);

type Refused = (StatusCode, String);

/// `POST /api/rooms`, for programs.
pub(super) async fn make_from_json(site: &Site, caller: &Caller<'_>, body: Incoming) -> Reply {
    let maker = caller.session().map_or(Host::FirstVisitor, Host::Session);
    match read_options(body).await.and_then(|options| make(site, caller, Room { options, maker })) {
        Ok(code) => reply::json(&json!({ "code": code })),
        Err((status, why)) => reply::refusal(status, &why),
    }
}

/// `POST /r`, for a button: it needs no script, and leads straight into the room.
pub(super) fn make_from_button(site: &Site, caller: &Caller) -> Reply {
    let session = caller.session_or_fresh();
    match make(site, caller, Room { options: RoomOptions::default(), maker: Host::Session(session) }) {
        Ok(code) => {
            let ready = reply::refusal(StatusCode::SEE_OTHER, "The room is ready.");
            caller.remember(session, ready.with(header::LOCATION, &format!("/r/{code}")))
        }
        Err((status, why)) => page::dead_end(status, "No room just now", &why),
    }
}

pub(super) fn unknown_room() -> Reply {
    let why = "Either the link is mistyped, or the room has ended. A room is forgotten an hour after the last person \
               leaves it, and when the server restarts.";
    page::dead_end(StatusCode::NOT_FOUND, "This room is not open", why)
}

/// The room's link, for a phone's camera.
pub(super) fn qr_code(caller: &Caller, code: &str) -> Reply {
    let Some(picture) = caller.site_url().and_then(|site| QrCode::new(format!("{site}/r/{code}")).ok()) else {
        return reply::refusal(StatusCode::BAD_REQUEST, "The request does not say which host it is for.");
    };
    reply::content("image/svg+xml", picture.render::<svg::Color>().build())
}

async fn read_options(body: Incoming) -> Result<RoomOptions, Refused> {
    let bytes = match tokio::time::timeout(TIME_TO_SEND_BODY, Limited::new(body, MAX_BODY_BYTES).collect()).await {
        Ok(Ok(body)) => body.to_bytes(),
        Ok(Err(_)) => {
            return Err((StatusCode::PAYLOAD_TOO_LARGE, format!("The options may be {MAX_BODY_BYTES} bytes.")));
        }
        Err(_) => return Err((StatusCode::REQUEST_TIMEOUT, "The options took too long to arrive.".to_owned())),
    };
    let options =
        if bytes.trim_ascii().is_empty() { Ok(RoomOptions::default()) } else { serde_json::from_slice(&bytes) };
    let options = options.map_err(|error| (StatusCode::BAD_REQUEST, format!("The options are not right: {error}.")))?;
    options.checked().map_err(|refusal| {
        let maps: Vec<&str> = MAPS.iter().map(|map| map.name.as_str()).collect();
        (StatusCode::BAD_REQUEST, format!("{} The maps are: {}.", refusal.explanation(), maps.join(", ")))
    })
}

fn make(site: &Site, caller: &Caller, room: Room) -> Result<String, Refused> {
    if caller.is_foreign() {
        site.metrics.refuse(Refusal::ForeignOrigin);
        return Err((StatusCode::FORBIDDEN, "A room can be made only from this site's own pages.".to_owned()));
    }
    let made = site.rooms.make(room, caller.address()).inspect_err(|_| site.metrics.refuse(Refusal::NoRoomLeft));
    made.map_err(|refusal| match refusal {
        NoRoom::AddressFull { most } => (
            StatusCode::TOO_MANY_REQUESTS,
            format!("Your address has {most} rooms open, which is the limit. Each closes an hour after it empties."),
        ),
        NoRoom::ServerFull => (
            StatusCode::SERVICE_UNAVAILABLE,
            "This server has as many rooms as it can hold. Try again later.".to_owned(),
        ),
        NoRoom::Stopping => {
            (StatusCode::SERVICE_UNAVAILABLE, "The server is stopping. Try again in a moment.".to_owned())
        }
    })
}
