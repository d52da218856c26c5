//! Which path does what.

use super::caller::Caller;
use super::gate::{ConnectionPermit, DEAR};
use super::metrics::{self, Refusal};
use super::reply::{self, Reply, WithHeader};
use super::socket::turn_away;
use super::transport::Transport;
use super::{Site, VERSION, assets, history, invitations, page, wars};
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
            _ => DEAR,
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
    pass: &Arc<ConnectionPermit>,
    request: hyper::Request<Incoming>,
) -> Reply {
    let (head, body) = request.into_parts();
    let request = Request::from_parts(head, ());
    let (route, caller) = (Route::of(request.uri().path()), Caller::new(&site.config, peer, request.headers()));
    if let Err(refusal) = pass.charge(caller.address(), route.as_ref().map_or(1, Route::weight)) {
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
            None => invitations::unknown_room(),
        },
        Route::Socket(code) => {
            let Some(Options { format }) = query(&request) else {
                return reply::refusal(StatusCode::BAD_REQUEST, "format must be binary or json.");
            };
            let (room, visitor) = (
                room(code),
                Visitor { session: caller.session(), address: caller.address(), unlisted_proxy: None, format },
            );
            upgrade(site, pass.clone(), &caller, &request, move |transport| async move {
                match room {
                    Some(room) => room.admit(visitor, transport).await,
                    None => turn_away(transport, close::NO_ROOM.into(), "This room is not open.").await,
                }
            })
        }
        Route::WarsSocket(id) => {
            let (hall, id) = (site.hall.clone(), id.to_ascii_lowercase());
            let (session, address) = (caller.session(), caller.address());
            upgrade(site, pass.clone(), &caller, &request, move |transport| {
                hall.admit(id, wars::Arrival { session, address, transport })
            })
        }
        Route::WarsPage => wars::page(&caller),
        Route::WarsCatalogue => wars::catalogue(request.headers()),
        Route::WarsPreview => wars::preview(request.uri()),
        Route::WarsGames => wars::make(site, &caller, request.uri()).await,
        Route::QrCode(code) => room(Some(code)).map_or_else(reply::not_found, |_| invitations::qr_code(&caller, code)),
        Route::RoomButton => invitations::make_from_button(site, &caller),
        Route::Rooms => invitations::make_from_json(site, &caller, body).await,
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
    pass: Arc<ConnectionPermit>,
    caller: &Caller,
    request: &Request,
    admit: impl FnOnce(Transport) -> Admitting + Send + 'static,
) -> Reply {
    if !pass.may_stay() {
        site.metrics.refuse(Refusal::ServerFull);
        return reply::busy(Refusal::ServerFull);
    }
    if caller.is_foreign() {
        site.metrics.refuse(Refusal::ForeignOrigin);
        let why = "This socket is for this site's own pages. Behind a proxy, forward Host or set FORGE_APP_URL.";
        return reply::refusal(StatusCode::FORBIDDEN, why);
    }
    let (Ok(accepted), Some(upgrading)) =
        (create_response_with_body(request, Full::default), request.extensions().get().cloned())
    else {
        return reply::refusal(StatusCode::UPGRADE_REQUIRED, "This address is a WebSocket.")
            .with(header::UPGRADE, "websocket")
            .with(header::SEC_WEBSOCKET_VERSION, "13");
    };
    tokio::spawn(async move {
        if let Some(transport) = Transport::take_over(upgrading, pass).await {
            admit(transport).await;
        }
    });
    accepted
}

/// Healthy means that the match's task answers.
async fn health(site: &Site) -> Reply {
    if site.public_match.look(None).await.is_none() {
        return reply::stopping();
    }
    reply::json(&json!({
        "status": "ok",
        "version": VERSION,
        "build": site.script.build,
        "environment": site.config.environment,
        "commit": site.config.commit,
    }))
}
