//! Which path does what.

use super::caller::Caller;
use super::limiter::ConnectionPermit;
use super::metrics::{self, Refusal};
use super::proxy::ClientAddress;
use super::reply::{self, Reply, WithHeader};
use super::socket::turn_away;
use super::transport::Transport;
use super::{Site, VERSION, assets, history, page, room_routes, wars};
use crate::shooter::arena::Visitor;
use crate::shooter::protocol::{Format, close};
use http_body_util::Full;
use hyper::body::Incoming;
use hyper::{StatusCode, header};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::json;
use std::net::IpAddr;
use std::sync::Arc;
use tungstenite::handshake::server::create_response_with_body;

/// The rate limit's cost for a request that is cheap to send and expensive to answer.
const EXPENSIVE_REQUEST_COST: u32 = 10;

type Request = hyper::Request<()>;

enum Route<'a> {
    /// Each with a private room's code, or none for the public match.
    Page(Option<&'a str>),
    Socket(Option<&'a str>),
    QrCode(&'a str),
    RoomButton,
    Rooms,
    Asset(&'a str),
    Icon,
    Status,
    History(history::Route<'a>),
    WarsPage,
    WarsSocket(&'a str),
    WarsCatalogue,
    WarsPreview,
    WarsGames,
    Health,
    Metrics,
}

impl<'a> Route<'a> {
    fn of(path: &'a str) -> Option<Self> {
        let segments: Vec<&str> = path.split_terminator('/').skip(1).collect();
        Some(match segments[..] {
            [] => Self::Page(None),
            ["ws"] => Self::Socket(None),
            ["r"] => Self::RoomButton,
            ["r", code] => Self::Page(Some(code)),
            ["r", code, "ws"] => Self::Socket(Some(code)),
            ["r", code, "qr.svg"] => Self::QrCode(code),
            ["api", "rooms"] => Self::Rooms,
            ["api", "status"] => Self::Status,
            ["matches", ..] => Self::History(history::Route::of(&segments[1..], false)?),
            ["api", "matches", ..] => Self::History(history::Route::of(&segments[2..], true)?),
            ["wars"] | ["wars", "g", _] => Self::WarsPage,
            ["wars", "g", id, "ws"] => Self::WarsSocket(id),
            ["api", "wars"] => Self::WarsCatalogue,
            ["api", "wars", "preview"] => Self::WarsPreview,
            ["api", "wars", "games"] => Self::WarsGames,
            ["favicon.ico"] => Self::Icon,
            ["healthz"] => Self::Health,
            ["metrics"] => Self::Metrics,
            _ => Self::Asset(path.strip_prefix(assets::PREFIX)?),
        })
    }

    /// How many requests it counts as.
    const fn weight(&self) -> u32 {
        match self {
            Self::Page(_) | Self::WarsPage | Self::Asset(_) | Self::Icon | Self::Status | Self::Health => 1,
            _ => EXPENSIVE_REQUEST_COST,
        }
    }

    /// hyper leaves out the body for HEAD.
    const fn methods(&self) -> &'static [&'static str] {
        if matches!(self, Self::RoomButton | Self::Rooms | Self::WarsGames) { &["POST"] } else { &["GET", "HEAD"] }
    }
}

pub(super) async fn answer(
    site: &Site,
    peer: IpAddr,
    permit: &Arc<ConnectionPermit>,
    request: hyper::Request<Incoming>,
) -> Reply {
    let (head, body) = request.into_parts();
    let request = Request::from_parts(head, ());
    let (route, caller) = (Route::of(request.uri().path()), Caller::new(site, peer, &request));
    if let Err(refusal) = permit.charge(caller.client, route.as_ref().map_or(1, Route::weight)) {
        site.metrics.refuse(refusal);
        return reply::busy(refusal);
    }
    let Some(route) = route else { return reply::not_found() };
    if !route.methods().contains(&request.method().as_str()) {
        let allowed = route.methods().join(", ");
        let why = format!("This address takes only {allowed}.");
        return reply::refusal(StatusCode::METHOD_NOT_ALLOWED, &why).with(header::ALLOW, &allowed);
    }
    let room = |code: Option<&str>| {
        let room = code.map_or_else(|| Some(site.public_match.clone()), |code| site.rooms.find(code));
        if room.is_none() {
            site.metrics.refuse(Refusal::UnknownRoom);
        }
        room
    };
    match route {
        Route::Page(code) => match room(code) {
            Some(room) => page::shooter(site, &room, &caller).await,
            None => room_routes::unknown_room(&caller),
        },
        Route::Socket(code) => {
            let Some(Options { format }) = query(&request) else {
                return reply::refusal(StatusCode::BAD_REQUEST, "format must be binary or json.");
            };
            let ClientAddress { ip: address, unlisted_proxy } = caller.client;
            let (room, visitor) = (room(code), Visitor { session: caller.session(), address, unlisted_proxy, format });
            upgrade(site, permit.clone(), &caller, &request, move |transport| async move {
                match room {
                    Some(room) => room.admit(visitor, transport).await,
                    None => turn_away(transport, close::NO_ROOM.into(), "This room is not open.").await,
                }
            })
        }
        Route::WarsSocket(id) => {
            let (registry, id) = (site.wars.clone(), id.to_ascii_lowercase());
            let (cookie, address, wants_deltas) =
                (caller.session(), caller.address(), wars::wants_deltas(request.uri()));
            upgrade(site, permit.clone(), &caller, &request, move |transport| {
                registry.connect(id, wars::NewConnection { cookie, address, wants_deltas, transport })
            })
        }
        Route::WarsPage => wars::page(&caller),
        Route::WarsCatalogue => wars::catalogue(request.headers()),
        Route::WarsPreview => wars::preview(request.uri()),
        Route::WarsGames => wars::create_game(site, &caller, request.uri(), body).await.unwrap_or_else(Reply::from),
        Route::QrCode(code) => room(Some(code)).map_or_else(reply::not_found, |_| room_routes::qr_code(&caller, code)),
        Route::RoomButton => room_routes::create_from_form(site, &caller),
        Route::Rooms => room_routes::create_from_json(site, &caller, body).await,
        Route::Asset(name) => assets::serve(name, request.headers()),
        Route::Icon => assets::icon(),
        Route::Status => site.public_match.look(None).await.map_or_else(reply::stopping, |at| reply::json(&at.status)),
        Route::History(route) => history::answer(site, &route, request.uri()).await,
        Route::Health => health(site).await,
        Route::Metrics => metrics::serve(site),
    }
}

#[derive(Deserialize)]
struct Options {
    #[serde(default)]
    format: Format,
}

fn query<T: DeserializeOwned>(request: &Request) -> Option<T> {
    serde_urlencoded::from_str(request.uri().query().unwrap_or_default()).ok()
}

/// Answers a socket's handshake, and then hands the connection to `admit`.
fn upgrade<Admitting: Future<Output = ()> + Send>(
    site: &Site,
    permit: Arc<ConnectionPermit>,
    caller: &Caller,
    request: &Request,
    admit: impl FnOnce(Transport) -> Admitting + Send + 'static,
) -> Reply {
    if !permit.may_upgrade() {
        site.metrics.refuse(Refusal::ServerFull);
        return reply::busy(Refusal::ServerFull);
    }
    if let Err(error) = caller.require_same_origin() {
        return error.into();
    }
    let (Ok(accepted), Some(upgrading)) =
        (create_response_with_body(request, Full::default), request.extensions().get().cloned())
    else {
        return explain_failed_handshake(caller);
    };
    tokio::spawn(async move {
        if let Some(transport) = Transport::take_over(upgrading, permit).await {
            admit(transport).await;
        }
    });
    accepted
}

/// A page cannot read why its handshake failed, so it asks the same address with a plain GET and shows the answer.
fn explain_failed_handshake(caller: &Caller) -> Reply {
    if let Err(error) = caller.require_same_origin_referrer() {
        return error.into();
    }
    let why =
        "The game needs a WebSocket, and none reached the server. A proxy or firewall on the way may be blocking it.";
    reply::refusal(StatusCode::UPGRADE_REQUIRED, why)
        .with(header::UPGRADE, "websocket")
        .with(header::SEC_WEBSOCKET_VERSION, "13")
}

/// Healthy means that the match's task answers and the database can be written.
async fn health(site: &Site) -> Reply {
    if site.public_match.look(None).await.is_none() {
        return reply::stopping();
    }
    let (code, status) = match site.store.is_writable().await {
        true => (StatusCode::OK, "ok"),
        false => (StatusCode::SERVICE_UNAVAILABLE, "cannot write to the database"),
    };
    let mut reply = reply::json(&json!({
        "status": status,
        "version": VERSION,
        "build": site.script.build,
        "environment": site.config.environment,
        "commit": site.config.commit,
    }));
    *reply.status_mut() = code;
    reply
}
