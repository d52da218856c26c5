//! Finished matches: their pages, their JSON and their replays. `docs/history.md` lists the paths.

mod charts;
mod deathmatch;
mod minimap;
mod pages;
pub(super) mod report;

pub(super) use minimap::Minimap;

use super::reply::{self, Reply, WithHeader, html};
use super::{AppState, assets};
use crate::shooter::rules::mode::Mode;
use crate::store::{Page, Store, StoredMatch};

use deathmatch::DeathmatchPage;
use hyper::body::Bytes;
use hyper::header::{self, HeaderName};
use hyper::{StatusCode, Uri};
use pages::{ListPage, MatchPage, NoticePage, ReplayPage};
use serde::Deserialize;
use std::time::Duration;
use tokio::sync::{Semaphore, SemaphorePermit};
use tracing::error;

pub(super) const DEFAULT_PAGE_SIZE: u8 = 20;
pub(super) const MAX_PAGE_SIZE: u8 = 100;
/// How long a request waits for a match that has ended and is not yet stored.
pub(super) const PENDING_TIMEOUT: Duration = Duration::from_secs(3);
const RETRY_AFTER_SECONDS: &str = "2";
pub(super) const ROBOTS: HeaderName = HeaderName::from_static("x-robots-tag");

/// Limits concurrent downloads, since each replay stays in memory until it has been sent.
static DOWNLOADS: Semaphore = Semaphore::const_new(16);

pub struct Route<'a> {
    /// Whether it is under `/api`.
    is_api: bool,
    resource: Resource<'a>,
}

enum Resource<'a> {
    List,
    Match(&'a str),
    Replay(&'a str),
}

impl<'a> Route<'a> {
    /// From the segments after `matches`.
    pub fn of(segments: &[&'a str], is_api: bool) -> Option<Self> {
        let resource = match segments {
            [] => Resource::List,
            [id] => Resource::Match(id),
            [id, "replay"] => Resource::Replay(id),
            _ => return None,
        };
        Some(Self { is_api, resource })
    }
}

#[derive(Clone, Copy)]
enum HistoryError {
    BadPaging,
    NotFound,
    Pending,
    NoReplay,
    Busy,
    Database,
}

impl HistoryError {
    /// Its status, heading and explanation.
    const fn describe(self) -> (StatusCode, &'static str, &'static str) {
        use StatusCode as Status;
        match self {
            Self::BadPaging => (
                Status::BAD_REQUEST,
                "No such page",
                "mode must be spike or deathmatch, before a listed match's id, and limit a number from 1 to 100.",
            ),
            Self::NotFound => (
                Status::NOT_FOUND,
                "No such match",
                "Check that the link is whole. A match is here only once it has been played to its end, so if it has \
                 just finished, try again in a moment. An old match may also have made room for newer ones.",
            ),
            Self::Pending => {
                (Status::SERVICE_UNAVAILABLE, "Saving the match", "It has just ended, and will be here in a moment.")
            }
            Self::NoReplay => (
                Status::GONE,
                "No replay",
                "This match's replay is not kept: the oldest make room for new ones. Its result is still here.",
            ),
            Self::Busy => (Status::SERVICE_UNAVAILABLE, "Busy", "Many replays are being sent. Try again in a moment."),
            Self::Database => (Status::SERVICE_UNAVAILABLE, "One moment", "The database cannot be read just now."),
        }
    }
}

impl From<sqlx::Error> for HistoryError {
    fn from(error: sqlx::Error) -> Self {
        error!(%error, "cannot read matches");
        Self::Database
    }
}

pub(super) async fn answer(app: &AppState, route: &Route<'_>, uri: &Uri) -> Reply {
    try_answer(&app.store, route, uri).await.unwrap_or_else(|error| error_reply(error, route))
}

async fn try_answer(store: &Store, Route { is_api, resource }: &Route<'_>, uri: &Uri) -> Result<Reply, HistoryError> {
    let (Resource::Match(id) | Resource::Replay(id)) = resource else {
        let (page, query) = list(store, uri).await?;
        return Ok(if *is_api { reply::json(&page) } else { html(|nonce| ListPage { nonce, page, query }) });
    };
    if store.is_pending_after(id, PENDING_TIMEOUT).await {
        return Err(HistoryError::Pending);
    }
    let stored: StoredMatch = store.find(id).await?.ok_or(HistoryError::NotFound)?;
    let reply = match (resource, is_api) {
        (Resource::Replay(_), _) if !stored.replay => return Err(HistoryError::NoReplay),
        (Resource::Replay(_), true) => download(store, id).await?,
        (Resource::Replay(_), false) => {
            html(|nonce| ReplayPage { nonce, result: &stored.result, script: &assets::REPLAY })
        }
        (_, true) => reply::json(&stored),
        (_, false) if stored.result.mode.is_spike() => html(|nonce| MatchPage::of(&stored, nonce)),
        (_, false) => html(|nonce| DeathmatchPage::of(&stored, nonce)),
    };
    Ok(if stored.result.private { reply.with(ROBOTS, "noindex, nofollow") } else { reply })
}

/// Which page of which list is wanted.
#[derive(Deserialize)]
struct ListQuery {
    #[serde(default)]
    mode: Mode,
    before: Option<String>,
    limit: Option<u8>,
}

impl ListQuery {
    /// The address of another page of the same list.
    fn link(&self, before: Option<&str>) -> String {
        let mode = (!self.mode.is_spike()).then(|| format!("mode={}", self.mode));
        let limit = self.limit.filter(|_| before.is_some()).map(|limit| format!("limit={limit}"));
        let parts: Vec<String> = [mode, before.map(|id| format!("before={id}")), limit].into_iter().flatten().collect();
        if parts.is_empty() { "/matches".to_owned() } else { format!("/matches?{}", parts.join("&")) }
    }
}

async fn list(store: &Store, uri: &Uri) -> Result<(Page, ListQuery), HistoryError> {
    let query: ListQuery =
        serde_urlencoded::from_str(uri.query().unwrap_or_default()).or(Err(HistoryError::BadPaging))?;
    let limit @ 1..=MAX_PAGE_SIZE = query.limit.unwrap_or(DEFAULT_PAGE_SIZE) else {
        return Err(HistoryError::BadPaging);
    };
    let page = store.page(query.mode, query.before.as_deref(), limit).await?.ok_or(HistoryError::BadPaging)?;
    Ok((page, query))
}

struct Download {
    file: Vec<u8>,
    _permit: SemaphorePermit<'static>,
}

impl AsRef<[u8]> for Download {
    fn as_ref(&self) -> &[u8] {
        &self.file
    }
}

async fn download(store: &Store, id: &str) -> Result<Reply, HistoryError> {
    let permit = DOWNLOADS.try_acquire().or(Err(HistoryError::Busy))?;
    let file = store.replay(id).await?.ok_or(HistoryError::NoReplay)?;
    let body = Bytes::from_owner(Download { file, _permit: permit });
    Ok(reply::content("application/octet-stream", body)
        .with(header::CACHE_CONTROL, "private, max-age=86400, immutable"))
}

fn error_reply(error: HistoryError, route: &Route) -> Reply {
    let (status, heading, explanation) = error.describe();
    let retries = status == StatusCode::SERVICE_UNAVAILABLE;
    let result_id = match (&route.resource, error) {
        (Resource::Replay(id), HistoryError::NoReplay) => Some(*id),
        _ => None,
    };
    let mut reply = match route.is_api {
        true => reply::error(status, explanation),
        false => html(|nonce| NoticePage { nonce, heading, explanation, retries, result_id }),
    };
    *reply.status_mut() = status;
    if retries { reply.with(header::RETRY_AFTER, RETRY_AFTER_SECONDS) } else { reply }
}
