//! Finished matches: their pages, their JSON and their replays. `docs/history.md` lists the paths.

mod charts;
mod figures;
mod pages;

use super::reply::{self, Reply, WithHeader, html};
use super::{Site, assets};
use crate::store::{Page, Store, StoredMatch};

use hyper::body::Bytes;
use hyper::header::{self, HeaderName};
use hyper::{StatusCode, Uri};
use pages::{ListPage, MatchPage, NoticePage, ReplayPage};
use serde::Deserialize;
use std::time::Duration;
use tokio::sync::{Semaphore, SemaphorePermit};
use tracing::error;

const USUAL_PAGE_SIZE: u8 = 20;
const LARGEST_PAGE_SIZE: u8 = 100;
/// How long a request waits for a match that has ended and is not yet stored.
const PATIENCE: Duration = Duration::from_secs(3);
const RETRY_SECONDS: &str = "2";
const ROBOTS: HeaderName = HeaderName::from_static("x-robots-tag");

/// Each replay is in memory until its reader has all of it.
static DOWNLOADS: Semaphore = Semaphore::const_new(16);

pub struct Route<'a> {
    /// Under `/api`.
    is_data: bool,
    subject: Subject<'a>,
}

enum Subject<'a> {
    List,
    Match(&'a str),
    Replay(&'a str),
}

impl<'a> Route<'a> {
    /// From the segments after `matches`.
    pub fn of(segments: &[&'a str], is_data: bool) -> Option<Self> {
        let subject = match segments {
            [] => Subject::List,
            [id] => Subject::Match(id),
            [id, "replay"] => Subject::Replay(id),
            _ => return None,
        };
        Some(Self { is_data, subject })
    }
}

#[derive(Clone, Copy)]
enum Trouble {
    Paging,
    Unknown,
    Awaited,
    NoReplay,
    Busy,
    Database,
}

impl Trouble {
    /// Its status, heading and explanation.
    const fn wording(self) -> (StatusCode, &'static str, &'static str) {
        use StatusCode as Status;
        match self {
            Self::Paging => (
                Status::BAD_REQUEST,
                "No such page",
                "before must be a listed match's id, and limit a number from 1 to 100.",
            ),
            Self::Unknown => (
                Status::NOT_FOUND,
                "No such match",
                "Check that the link is whole. A match is here only once it has been played to its end, so if it has \
                 just finished, try again in a moment.",
            ),
            Self::Awaited => {
                (Status::SERVICE_UNAVAILABLE, "Saving the match", "It has just ended, and will be here in a moment.")
            }
            Self::NoReplay => (
                Status::GONE,
                "No replay",
                "This match's replay is not kept: the oldest make room for new ones. Its result stays for good.",
            ),
            Self::Busy => (Status::SERVICE_UNAVAILABLE, "Busy", "Many replays are being sent. Try again in a moment."),
            Self::Database => (Status::SERVICE_UNAVAILABLE, "One moment", "The database cannot be read just now."),
        }
    }
}

impl From<sqlx::Error> for Trouble {
    fn from(error: sqlx::Error) -> Self {
        error!(%error, "cannot read matches");
        Self::Database
    }
}

pub(super) async fn answer(site: &Site, route: &Route<'_>, uri: &Uri) -> Reply {
    attempt(&site.store, route, uri).await.unwrap_or_else(|trouble| explain(trouble, route))
}

async fn attempt(store: &Store, Route { is_data, subject }: &Route<'_>, uri: &Uri) -> Result<Reply, Trouble> {
    let (Subject::Match(id) | Subject::Replay(id)) = subject else {
        let (page, is_first, limit) = list(store, uri).await?;
        return Ok(if *is_data { reply::json(&page) } else { html(|nonce| ListPage { nonce, page, is_first, limit }) });
    };
    if store.is_awaited(id, PATIENCE).await {
        return Err(Trouble::Awaited);
    }
    let stored: StoredMatch = store.find(id).await?.ok_or(Trouble::Unknown)?;
    let reply = match (subject, is_data) {
        (Subject::Replay(_), _) if !stored.replay => return Err(Trouble::NoReplay),
        (Subject::Replay(_), true) => download(store, id).await?,
        (Subject::Replay(_), false) => {
            html(|nonce| ReplayPage { nonce, result: &stored.result, script: &assets::REPLAY })
        }
        (_, true) => reply::json(&stored),
        (_, false) => html(|nonce| MatchPage::of(&stored, nonce)),
    };
    Ok(if stored.result.private { reply.with(ROBOTS, "noindex, nofollow") } else { reply })
}

/// The page, whether it is the first, and its size.
async fn list(store: &Store, uri: &Uri) -> Result<(Page, bool, u8), Trouble> {
    #[derive(Deserialize)]
    struct Paging {
        before: Option<String>,
        limit: Option<u8>,
    }
    let Paging { before, limit } =
        serde_urlencoded::from_str(uri.query().unwrap_or_default()).or(Err(Trouble::Paging))?;
    let limit @ 1..=LARGEST_PAGE_SIZE = limit.unwrap_or(USUAL_PAGE_SIZE) else { return Err(Trouble::Paging) };
    let page = store.page(before.as_deref(), limit).await?.ok_or(Trouble::Paging)?;
    Ok((page, before.is_none(), limit))
}

struct Download {
    file: Vec<u8>,
    _place: SemaphorePermit<'static>,
}

impl AsRef<[u8]> for Download {
    fn as_ref(&self) -> &[u8] {
        &self.file
    }
}

async fn download(store: &Store, id: &str) -> Result<Reply, Trouble> {
    let place = DOWNLOADS.try_acquire().or(Err(Trouble::Busy))?;
    let file = store.replay(id).await?.ok_or(Trouble::NoReplay)?;
    let body = Bytes::from_owner(Download { file, _place: place });
    Ok(reply::content("application/octet-stream", body)
        .with(header::CACHE_CONTROL, "private, max-age=86400, immutable"))
}

fn explain(trouble: Trouble, route: &Route) -> Reply {
    let (status, heading, explanation) = trouble.wording();
    let retries = status == StatusCode::SERVICE_UNAVAILABLE;
    let result_id = match (&route.subject, trouble) {
        (Subject::Replay(id), Trouble::NoReplay) => Some(*id),
        _ => None,
    };
    let mut reply = match route.is_data {
        true => reply::refusal(status, explanation),
        false => html(|nonce| NoticePage { nonce, heading, explanation, retries, result_id }),
    };
    *reply.status_mut() = status;
    if retries { reply.with(header::RETRY_AFTER, RETRY_SECONDS) } else { reply }
}
