//! Which path does what.

use super::caller::Caller;
use super::reply::{self, Reply, WithHeader};
use super::room::Room;
use super::transport::Transport;
use super::{Site, VERSION, assets, page};
use crate::shooter::arena::Visitor;
use crate::shooter::wire::Format;
use http_body_util::Full;
use hyper::body::Incoming;
use hyper::{Method, StatusCode, header};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::json;
use std::net::IpAddr;
use tracing::error;
use tungstenite::handshake::server::create_response_with_body;

const USUAL_PAGE_SIZE: u8 = 20;
const LARGEST_PAGE_SIZE: u8 = 100;

type Request = hyper::Request<Incoming>;

enum Route {
    Page,
    Socket,
    Asset(String),
    Status,
    Matches,
    Health,
}

impl Route {
    fn of(path: &str) -> Option<Self> {
        Some(match path {
            "/" => Self::Page,
            "/ws" => Self::Socket,
            "/api/status" => Self::Status,
            "/api/matches" => Self::Matches,
            "/healthz" => Self::Health,
            _ => Self::Asset(path.strip_prefix(assets::PREFIX)?.to_owned()),
        })
    }
}

pub(super) async fn answer(site: &Site, peer: IpAddr, request: Request) -> Reply {
    let Some(route) = Route::of(request.uri().path()) else { return reply::not_found() };
    // hyper leaves out the body for HEAD.
    if ![Method::GET, Method::HEAD].contains(request.method()) {
        let why = "This address can only be read.";
        return reply::refusal(StatusCode::METHOD_NOT_ALLOWED, why).with(header::ALLOW, "GET, HEAD");
    }
    let caller = Caller::new(&site.config, peer, request.headers());
    match route {
        Route::Page => page::shooter(site, &site.public_match, &caller).await,
        Route::Socket => upgrade(&site.public_match, &caller, &request),
        Route::Asset(name) => assets::serve(&name, request.headers()),
        Route::Status => site.public_match.look(None).await.map_or_else(reply::stopping, |at| reply::json(&at.status)),
        Route::Matches => matches(site, &request).await,
        Route::Health => health(site).await,
    }
}

fn query<T: DeserializeOwned>(request: &Request) -> Option<T> {
    serde_urlencoded::from_str(request.uri().query().unwrap_or_default()).ok()
}

fn upgrade(room: &Room, caller: &Caller, request: &Request) -> Reply {
    #[derive(Deserialize)]
    struct Options {
        #[serde(default)]
        format: Format,
    }
    if caller.is_foreign() {
        let why = "This socket is for this site's own pages. Behind a proxy, forward Host or set FORGE_APP_URL.";
        return reply::refusal(StatusCode::FORBIDDEN, why);
    }
    let Some(Options { format }) = query(request) else {
        return reply::refusal(StatusCode::BAD_REQUEST, "format must be binary or json.");
    };
    let (Ok(accepted), Some(upgrading)) =
        (create_response_with_body(request, Full::default), request.extensions().get().cloned())
    else {
        return reply::refusal(StatusCode::UPGRADE_REQUIRED, "This address is a WebSocket.")
            .with(header::UPGRADE, "websocket")
            .with(header::SEC_WEBSOCKET_VERSION, "13");
    };
    let visitor = Visitor { session: caller.session(), address: caller.address(), format };
    let room = room.clone();
    tokio::spawn(async move {
        if let Some(transport) = Transport::take_over(upgrading).await {
            room.admit(visitor, transport).await;
        }
    });
    accepted
}

async fn matches(site: &Site, request: &Request) -> Reply {
    #[derive(Deserialize)]
    struct Paging {
        before: Option<i64>,
        limit: Option<u8>,
    }
    let paging = query(request).map(|Paging { before, limit }| (before, limit.unwrap_or(USUAL_PAGE_SIZE)));
    let Some((before, limit @ 1..=LARGEST_PAGE_SIZE)) = paging else {
        let why = format!("before must be a match's id, and limit a number from 1 to {LARGEST_PAGE_SIZE}.");
        return reply::refusal(StatusCode::BAD_REQUEST, &why);
    };
    match site.store.page(before, limit).await {
        Ok(page) => reply::json(&page),
        Err(error) => {
            error!(%error, "cannot list matches");
            reply::refusal(StatusCode::SERVICE_UNAVAILABLE, "The database cannot be read just now.")
        }
    }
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
