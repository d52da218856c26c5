//! VibeWars over HTTP: its page, its menu's data, new games and their sockets.

pub(super) mod campaign;
mod catalogue;
mod coach;
mod connection;
mod game_task;
mod limits;
mod live_game;
pub(super) mod puzzle;
mod puzzle_cache;
mod registry;

pub use connection::NewConnection;
pub use registry::GameRegistry;

use super::assets::{self, Script};
use super::reply::{self, HttpError, Reply};
use super::request_context::RequestContext;
use super::{AppState, body};
use crate::wars::session::{GameOptions, InvalidOption, SavedGame};
use askama::Template;
use hyper::body::Incoming;
use hyper::{HeaderMap, StatusCode, Uri};
use registry::CreateError;
use serde_json::json;

#[derive(Template)]
#[template(path = "wars/page.html", config = "src/web/askama.toml")]
struct WarsPage<'a> {
    script: &'a Script,
    nonce: String,
    csrf_token: String,
}

/// The menu and every game are one page. The cookie that it sets is what owns a side.
pub(super) fn page(context: &RequestContext) -> Reply {
    let session = context.session_or_new();
    let csrf_token = super::session::csrf_token(session);
    context.with_session_cookie(session, reply::html(|nonce| WarsPage { script: &assets::WARS, nonce, csrf_token }))
}

/// `GET /api/wars`
pub(super) fn catalogue(headers: &HeaderMap) -> Reply {
    catalogue::serve(assets::accepts(headers, "gzip"))
}

/// `GET /api/wars/preview?map=…&seed=…`
pub(super) fn preview(uri: &Uri) -> Reply {
    match GameOptions::parse(query_pairs(uri)) {
        Ok(GameOptions { map, rules, seed, .. }) => reply::json(&catalogue::preview(map, rules, seed)),
        Err(error) => HttpError::from(error).into(),
    }
}

/// `POST /api/wars/games`, with the options in the query, in a JSON body, or in both. The body's take precedence.
pub(super) async fn create_game(
    app: &AppState,
    context: &RequestContext<'_>,
    uri: &Uri,
    body: Incoming,
) -> Result<Reply, HttpError> {
    context.require_same_origin()?;
    let body_pairs = GameOptions::pairs_from_json(body::read_json(body).await?.unwrap_or_default())?;
    let options = GameOptions::parse(query_pairs(uri).into_iter().chain(body_pairs))?;
    let cookie = context.session_or_new();
    let id = match options.puzzle {
        Some(date) => puzzle::game_for(&app.wars, context, cookie, date).await?,
        None => {
            app.wars
                .create(context.address(), context.session(), |seeds| SavedGame::new(options, seeds, cookie))
                .await?
        }
    };
    app.wars.add_to_record(&id, cookie, context.address()).await;
    Ok(context.with_session_cookie(cookie, reply::json(&json!({ "id": id }))))
}

/// Whether a socket's address has `?deltas=true`.
pub(super) fn wants_deltas(uri: &Uri) -> bool {
    query_pairs(uri).iter().any(|(name, value)| name == "deltas" && value == "true")
}

fn query_pairs(uri: &Uri) -> Vec<(String, String)> {
    serde_urlencoded::from_str(uri.query().unwrap_or_default()).unwrap_or_default()
}

impl From<InvalidOption> for HttpError {
    fn from(error: InvalidOption) -> Self {
        Self::new(StatusCode::BAD_REQUEST, error.to_string())
    }
}

impl From<CreateError> for HttpError {
    fn from(error: CreateError) -> Self {
        let status = match error {
            CreateError::AddressRate => StatusCode::TOO_MANY_REQUESTS,
            CreateError::TotalRate | CreateError::CannotSave => StatusCode::SERVICE_UNAVAILABLE,
        };
        Self::new(status, error.to_string())
    }
}
