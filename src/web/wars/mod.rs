//! VibeWars on the web: its page, its menu's data, new games and their sockets.

mod hall;
mod menu;
mod searches;
mod sitting;

pub use hall::GameRegistry;
pub use sitting::Arrival;

use super::Site;
use super::assets::{self, Script};
use super::caller::Caller;
use super::metrics::Refusal;
use super::reply::{self, Reply};
use crate::wars::table::{BadTerm, GameOptions};
use askama::Template;
use hall::NoGame;
use hyper::{HeaderMap, StatusCode, Uri};
use serde_json::json;
use tracing::error;

#[derive(Template)]
#[template(path = "wars/page.html", config = "src/web/askama.toml")]
struct WarsPage<'a> {
    script: &'a Script,
    nonce: String,
    csrf_token: String,
}

/// The menu and every game are one page. The cookie that it sets is what owns a side.
pub(super) fn page(caller: &Caller) -> Reply {
    let session = caller.session_or_fresh();
    let csrf_token = super::session::csrf_token(session);
    caller.remember(session, reply::html(|nonce| WarsPage { script: &assets::WARS, nonce, csrf_token }))
}

/// `GET /api/wars`
pub(super) fn catalogue(headers: &HeaderMap) -> Reply {
    menu::catalogue(assets::accepts(headers, "gzip"))
}

/// `GET /api/wars/preview?map=…&seed=…`
pub(super) fn preview(uri: &Uri) -> Reply {
    match terms_in(uri) {
        Ok(GameOptions { map, seed, .. }) => reply::json(&menu::preview(map, seed)),
        Err(problem) => bad(&problem),
    }
}

/// `POST /api/wars/games?map=…&mode=…&ai=…`: the same query as a link to the page takes.
pub(super) async fn make(site: &Site, caller: &Caller<'_>, uri: &Uri) -> Reply {
    if let Err(error) = caller.require_same_origin() {
        return error.into();
    }
    let terms = match terms_in(uri) {
        Ok(terms) => terms,
        Err(problem) => return bad(&problem),
    };
    let maker = caller.session_or_fresh();
    let (status, why) = match site.hall.make(terms, maker, caller.address()).await {
        Ok(id) => return caller.remember(maker, reply::json(&json!({ "id": id }))),
        Err(NoGame::TooManyFromAddress) => {
            (StatusCode::TOO_MANY_REQUESTS, "Your address has started many games lately. Try again in two minutes.")
        }
        Err(NoGame::TooMany) => {
            (StatusCode::SERVICE_UNAVAILABLE, "Too many games are being started. Try again in a moment.")
        }
        Err(NoGame::Store(error)) => {
            error!(%error, "cannot store a new game");
            return reply::refusal(StatusCode::SERVICE_UNAVAILABLE, "The database cannot be written just now.");
        }
    };
    site.metrics.refuse(Refusal::NoRoomLeft);
    reply::refusal(status, why)
}

fn terms_in(uri: &Uri) -> Result<GameOptions, BadTerm> {
    GameOptions::read(serde_urlencoded::from_str::<Vec<_>>(uri.query().unwrap_or_default()).unwrap_or_default())
}

fn bad(problem: &BadTerm) -> Reply {
    reply::refusal(StatusCode::BAD_REQUEST, &problem.to_string())
}
