//! VibeWars on the web: its page, its menu's data, new games and their sockets.

mod hall;
mod searches;
mod sitting;

pub use hall::Hall;
pub use sitting::Arrival;

use super::assets::{self, Script};
use super::caller::Caller;
use super::metrics::Refusal;
use super::reply::{self, Reply, WithHeader};
use super::{Site, page, session};
use crate::wars::ai::Engine;
use crate::wars::maps::Map;
use crate::wars::rules::unit_table;
use crate::wars::table::{BadTerm, Terms};
use askama::Template;
use hall::NoGame;
use hyper::{StatusCode, Uri, header};
use serde_json::json;
use std::sync::LazyLock;
use tracing::error;

#[derive(Template)]
#[template(path = "wars/page.html", config = "src/web/askama.toml")]
struct WarsPage<'a> {
    script: &'a Script,
    nonce: &'a str,
}

/// The menu and every game are one page. The cookie that it sets is what owns a side.
pub(super) fn page(caller: &Caller) -> Reply {
    let nonce = page::nonce();
    let cookie = session::cookie(caller.session().unwrap_or_else(session::fresh), caller.is_secure());
    page::html(&WarsPage { script: &assets::WARS, nonce: &nonce }, &nonce).with(header::SET_COOKIE, &cookie)
}

/// `GET /api/wars`: everything that the menu offers. A preview leaves out heights, which are most of a map's bytes.
pub(super) fn catalogue() -> Reply {
    static CATALOGUE: LazyLock<String> = LazyLock::new(|| {
        let engines: Vec<_> =
            Engine::all().map(|engine| json!({ "name": engine.name(), "about": engine.about() })).collect();
        let maps: Vec<_> = Map::ALL.iter().map(|map| preview_of(*map, None)).collect();
        json!({ "maps": maps, "engines": engines, "units": unit_table(), "defaults": Terms::default() }).to_string()
    });
    reply::content("application/json", CATALOGUE.as_str())
}

fn preview_of(map: Map, seed: Option<u32>) -> serde_json::Value {
    let mut preview = json!(map.preview(seed.map(u64::from)));
    preview["position"]["heights"].take();
    preview
}

/// `GET /api/wars/preview?map=…&seed=…`
pub(super) async fn preview(site: &Site, uri: &Uri) -> Reply {
    match terms_in(uri) {
        Ok(Terms { map, seed, .. }) => {
            let drawing = site.hall.searches.chore(move || reply::json(&preview_of(map, seed)));
            drawing.await.unwrap_or_else(|_| reply::stopping())
        }
        Err(problem) => bad(&problem),
    }
}

/// `POST /api/wars/games?map=…&mode=…&ai=…`: the same query as a link to the page takes.
pub(super) async fn make(site: &Site, caller: &Caller<'_>, uri: &Uri) -> Reply {
    if caller.is_foreign() {
        site.metrics.refuse(Refusal::ForeignOrigin);
        return reply::refusal(StatusCode::FORBIDDEN, "A game can be made only from this site's own pages.");
    }
    let terms = match terms_in(uri) {
        Ok(terms) => terms,
        Err(problem) => return bad(&problem),
    };
    let maker = caller.session().unwrap_or_else(session::fresh);
    let (status, why) = match site.hall.make(terms, maker, caller.address()).await {
        Ok(id) => {
            return reply::json(&json!({ "id": id }))
                .with(header::SET_COOKIE, &session::cookie(maker, caller.is_secure()));
        }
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

fn terms_in(uri: &Uri) -> Result<Terms, BadTerm> {
    Terms::read(serde_urlencoded::from_str::<Vec<_>>(uri.query().unwrap_or_default()).unwrap_or_default())
}

fn bad(problem: &BadTerm) -> Reply {
    reply::refusal(StatusCode::BAD_REQUEST, &problem.to_string())
}
