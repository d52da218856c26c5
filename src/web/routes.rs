//! The router: applies the rate limit to each request, and passes it to the handler for its path.

use super::limiter::ConnectionPermit;
use super::metrics::{self, RefusalKind};
use super::reply::{self, Reply, WithHeader};
use super::request_context::RequestContext;
use super::room_links::{self, RoomLinks};
use super::tickets::Owner;
use super::tls::OverTls;
use super::transport::Transport;
use super::{AppState, VERSION, assets, history, maps, page, record, room_list, room_routes, wars};
use crate::engine::client_address::ClientAddress;
use crate::shooter::arena::{ObserverToken, Visitor};
use crate::shooter::protocol::Format;
use crate::shooter::rules::mode::Mode;
use http_body_util::Full;
use hyper::body::Incoming;
use hyper::{Method, StatusCode, header};
use serde::Deserialize;
use serde_json::json;
use std::net::IpAddr;
use std::sync::Arc;
use tungstenite::handshake::server::create_response_with_body;

/// The rate limit's cost for a request that is cheap to send and expensive to answer.
pub(super) const EXPENSIVE_REQUEST_COST: u32 = 10;

type Request = hyper::Request<()>;

enum Route<'a> {
    /// `Page` and `Socket` hold a room's code, or `None` for the main match.
    Page(Option<&'a str>),
    Socket(Option<&'a str>),
    ModePage(Mode),
    ModeSocket(Mode),
    /// It holds a ticket.
    SecondSocket(&'a str),
    ObserverPage(&'a str),
    ObserverSocket(&'a str),
    QrCode(&'a str),
    CreateRoomForm,
    /// Lists rooms, or makes one.
    Rooms,
    EditorPage,
    PlayPage,
    PlayPageRooms,
    Asset(&'a str),
    Icon,
    Status,
    History(history::Route<'a>),
    Maps(maps::Route<'a>),
    Record(record::Route),
    WarsPage,
    WarsSocket(&'a str),
    WarsCatalogue,
    WarsPreview,
    WarsCampaign,
    WarsPuzzle,
    CreateWarsGame,
    Health,
    Metrics,
}

impl<'a> Route<'a> {
    fn parse(path: &'a str) -> Option<Self> {
        let segments: Vec<&str> = path.split_terminator('/').skip(1).collect();
        Some(match segments[..] {
            [] => Self::Page(None),
            ["ws"] => Self::Socket(None),
            ["r"] => Self::CreateRoomForm,
            ["r", code] => Self::Page(Some(code)),
            ["r", code, "ws"] => Self::Socket(Some(code)),
            ["r", code, "qr.svg"] => Self::QrCode(code),
            [name] if let Some(mode) = mode_named(name) => Self::ModePage(mode),
            [name, "ws"] if let Some(mode) = mode_named(name) => Self::ModeSocket(mode),
            ["second", ticket, "ws"] => Self::SecondSocket(ticket),
            ["watch", token] => Self::ObserverPage(token),
            ["watch", token, "ws"] => Self::ObserverSocket(token),
            ["editor"] => Self::EditorPage,
            ["play"] => Self::PlayPage,
            ["play", "rooms"] => Self::PlayPageRooms,
            ["api", "rooms"] => Self::Rooms,
            ["api", "status"] => Self::Status,
            ["matches", ..] => Self::History(history::Route::of(&segments[1..], false)?),
            ["api", "matches", ..] => Self::History(history::Route::of(&segments[2..], true)?),
            ["maps", ..] | ["api", "maps", ..] => Self::Maps(maps::Route::of(&segments)?),
            ["me", ..] | ["api", "me", ..] => Self::Record(record::Route::of(&segments)?),
            ["wars"] | ["wars", "campaign" | "puzzle"] | ["wars", "g", _] => Self::WarsPage,
            ["wars", "g", id, "ws"] => Self::WarsSocket(id),
            ["api", "wars"] => Self::WarsCatalogue,
            ["api", "wars", "preview"] => Self::WarsPreview,
            ["api", "wars", "campaign"] => Self::WarsCampaign,
            ["api", "wars", "puzzle"] => Self::WarsPuzzle,
            ["api", "wars", "games"] => Self::CreateWarsGame,
            ["favicon.ico"] => Self::Icon,
            ["healthz"] => Self::Health,
            ["metrics"] => Self::Metrics,
            _ => Self::Asset(path.strip_prefix(assets::PREFIX)?),
        })
    }

    /// How many requests the rate limit counts it as.
    const fn cost(&self) -> u32 {
        match self {
            Self::Page(_) | Self::WarsPage | Self::Asset(_) | Self::Icon | Self::Status | Self::Health => 1,
            Self::Maps(route) => route.cost(),
            Self::ModePage(_) | Self::EditorPage | Self::PlayPage | Self::PlayPageRooms => 1,
            _ => EXPENSIVE_REQUEST_COST,
        }
    }

    /// hyper leaves out the body for HEAD.
    const fn methods(&self) -> &'static [&'static str] {
        match self {
            Self::CreateRoomForm | Self::CreateWarsGame => &["POST"],
            Self::Record(route) => route.methods(),
            Self::Rooms => &["GET", "HEAD", "POST"],
            Self::Maps(route) => route.methods(),
            _ => &["GET", "HEAD"],
        }
    }
}

fn mode_named(name: &str) -> Option<Mode> {
    Mode::ALL.iter().copied().find(|mode| mode.to_string() == name)
}

pub(super) async fn handle(
    app: &AppState,
    peer: IpAddr,
    permit: &Arc<ConnectionPermit>,
    request: hyper::Request<Incoming>,
) -> Reply {
    let (head, body) = request.into_parts();
    let request = Request::from_parts(head, ());
    let (route, context) = (Route::parse(request.uri().path()), RequestContext::new(app, peer, &request));
    if let Err(refusal) = permit.admit_request(context.client, route.as_ref().map_or(1, Route::cost)) {
        app.metrics.refuse(refusal);
        return reply::over_limit(refusal);
    }
    let Some(route) = route else { return reply::not_found() };
    if !route.methods().contains(&request.method().as_str()) {
        let allowed = route.methods().join(", ");
        let why = format!("This address takes only {allowed}.");
        return reply::error(StatusCode::METHOD_NOT_ALLOWED, &why).with(header::ALLOW, &allowed);
    }
    match route {
        Route::Page(code) => room_links::page(app, &context, code).await,
        Route::Socket(code) => {
            let Some(visitor) = visitor(&context, &request) else { return bad_format() };
            let (links, code) = (RoomLinks::of(app), code.map(str::to_owned));
            upgrade(app, permit.clone(), &context, &request, move |transport| links.join(code, visitor, transport))
        }
        Route::ModePage(mode) => page::shooter_for_mode(app, mode, &context),
        Route::ModeSocket(mode) => {
            let Some(visitor) = visitor(&context, &request) else { return bad_format() };
            let matchmaker = app.matchmaker.clone();
            upgrade(app, permit.clone(), &context, &request, move |transport| {
                matchmaker.connect(mode, visitor, transport)
            })
        }
        Route::SecondSocket(code) => {
            let (tickets, code) = (app.tickets.clone(), code.to_ascii_lowercase());
            let bearer = Owner { session: context.player_id(), address: context.address() };
            upgrade(app, permit.clone(), &context, &request, move |transport| tickets.redeem(code, bearer, transport))
        }
        Route::ObserverPage(token) => room_links::observer_page(app, &context, token).await,
        Route::ObserverSocket(token) => {
            let (links, token, address) = (RoomLinks::of(app), ObserverToken::parse(token), context.address());
            upgrade(app, permit.clone(), &context, &request, move |transport| links.observe(token, address, transport))
        }
        Route::EditorPage => super::editor::page(&context),
        Route::PlayPage => room_list::page(app, &context),
        Route::PlayPageRooms => room_list::fragment(app),
        Route::WarsSocket(id) => {
            let (registry, id) = (app.wars.clone(), id.to_ascii_lowercase());
            let (cookie, address, wants_deltas) =
                (context.session(), context.address(), wars::wants_deltas(request.uri()));
            upgrade(app, permit.clone(), &context, &request, move |transport| {
                registry.connect(id, wars::NewConnection { cookie, address, wants_deltas, transport })
            })
        }
        Route::WarsPage => wars::page(&context),
        Route::WarsCatalogue => wars::catalogue(request.headers()),
        Route::WarsPreview => wars::preview(request.uri()),
        Route::WarsCampaign => wars::campaign::serve(&app.store, &context).await,
        Route::WarsPuzzle => wars::puzzle::serve(&app.wars, &context, request.uri()).await.unwrap_or_else(Reply::from),
        Route::CreateWarsGame => {
            wars::create_game(app, &context, request.uri(), body).await.unwrap_or_else(Reply::from)
        }
        Route::QrCode(code) => room_links::qr_code(app, &context, code).await,
        Route::CreateRoomForm => room_routes::create_from_form(app, &context, Default::default()).await,
        Route::Rooms if request.method() == Method::POST => room_routes::create_from_json(app, &context, body).await,
        Route::Rooms => room_list::json(app),
        Route::Asset(name) => assets::serve(name, request.headers()),
        Route::Icon => assets::icon(),
        Route::Status => {
            app.rooms.main_match().status(None).await.map_or_else(reply::stopping, |at| reply::json(&at.status))
        }
        Route::History(route) => history::answer(app, &route, request.uri()).await,
        Route::Maps(route) => maps::answer(app, route, request.method(), &context, body).await,
        Route::Record(route) => record::answer(app, route, &context, &request, body).await,
        Route::Health => health(app).await,
        // Behind a proxy, the proxy hides it. With a domain, it is only on this machine's own port.
        Route::Metrics if request.extensions().get::<OverTls>().is_some() => reply::not_found(),
        Route::Metrics => metrics::serve(app),
    }
}

#[derive(Deserialize)]
struct SocketQuery {
    #[serde(default)]
    format: Format,
}

/// None if the query asks for an unknown format.
pub(super) fn socket_format(uri: &hyper::Uri) -> Option<Format> {
    serde_urlencoded::from_str(uri.query().unwrap_or_default()).ok().map(|SocketQuery { format }| format)
}

fn visitor(context: &RequestContext, request: &Request) -> Option<Visitor> {
    let format = socket_format(request.uri())?;
    let ClientAddress { ip: address, unlisted_proxy } = context.client;
    Some(Visitor { session: context.player_id(), address, unlisted_proxy, format })
}

pub(super) fn bad_format() -> Reply {
    reply::error(StatusCode::BAD_REQUEST, "format must be binary or json.")
}

/// Answers a socket's handshake, and then hands the connection to `admit`.
fn upgrade<Served: Future<Output = ()> + Send>(
    app: &AppState,
    permit: Arc<ConnectionPermit>,
    context: &RequestContext,
    request: &Request,
    admit: impl FnOnce(Transport) -> Served + Send + 'static,
) -> Reply {
    if !permit.may_upgrade() {
        app.metrics.refuse(RefusalKind::ServerFull);
        return reply::over_limit(RefusalKind::ServerFull);
    }
    if let Err(error) = context.require_same_origin() {
        return error.into();
    }
    let (Ok(accepted), Some(on_upgrade)) =
        (create_response_with_body(request, Full::default), request.extensions().get().cloned())
    else {
        return explain_failed_handshake(context);
    };
    tokio::spawn(async move {
        if let Some(transport) = Transport::take_over(on_upgrade, permit).await {
            admit(transport).await;
        }
    });
    accepted
}

/// A page cannot read why its handshake failed, so it asks the same address with a plain GET and shows the answer.
fn explain_failed_handshake(context: &RequestContext) -> Reply {
    if let Err(error) = context.require_same_origin_referrer() {
        return error.into();
    }
    let why =
        "The game needs a WebSocket, and none reached the server. A proxy or firewall on the way may be blocking it.";
    reply::error(StatusCode::UPGRADE_REQUIRED, why)
        .with(header::UPGRADE, "websocket")
        .with(header::SEC_WEBSOCKET_VERSION, "13")
}

/// Healthy means that the match's task answers and the database can be written.
async fn health(app: &AppState) -> Reply {
    if app.rooms.main_match().status(None).await.is_none() {
        return reply::stopping();
    }
    let (code, status) = match app.store.is_writable().await {
        true => (StatusCode::OK, "ok"),
        false => (StatusCode::SERVICE_UNAVAILABLE, "cannot write to the database"),
    };
    let mut reply = reply::json(&json!({
        "status": status,
        "version": VERSION,
        "build": app.script.build,
        "environment": app.config.environment,
        "commit": app.config.commit,
    }));
    *reply.status_mut() = code;
    reply
}
