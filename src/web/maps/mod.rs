//! Players' own maps: what the editor asks of the server, and published maps. `docs/sharing-maps.md` lists the paths.

mod api;
mod fetcher;
mod link_preview;
mod loader;
mod page;
mod playtests;
mod reports;
mod source;

pub(super) use fetcher::MapFetcher;
pub(super) use loader::{MapLoader, load_library};

use super::AppState;
use super::creation_limiter::CreationLimiter;
use super::history::Minimap;
use super::reply::Reply;
use super::request_context::RequestContext;
use super::work_queue::ThreadPool;
use crate::config::Config;
use crate::engine::client_address::ClientAddress;
use crate::engine::rate_limiter::Rate;
use crate::shooter::map::MapLibrary;
use crate::shooter::replay::Layout;
use hyper::Method;
use hyper::body::Incoming;
use playtests::Playtests;
use reports::Reports;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

const UPLOADS_PER_ADDRESS: Rate = Rate::every(Duration::from_secs(60), 60);
const UPLOADS_IN_TOTAL: Rate = Rate::per_second(1, 600);

/// The state behind these routes.
pub(super) struct MapService {
    pub library: MapLibrary,
    pub loader: Arc<MapLoader>,
    minimaps: OnceLock<Vec<(&'static str, Minimap)>>,
    uploads: CreationLimiter,
    playtests: Playtests,
    reports: Arc<Reports>,
}

impl MapService {
    pub fn new(config: &Config, library: MapLibrary, loader: Arc<MapLoader>, background: &ThreadPool) -> Self {
        Self {
            library,
            loader,
            minimaps: OnceLock::new(),
            uploads: CreationLimiter::new(UPLOADS_PER_ADDRESS, UPLOADS_IN_TOTAL),
            playtests: Playtests::new(config),
            reports: Reports::new(background.half_queue("balance")),
        }
    }

    /// Each of the library's maps, by name.
    pub fn minimaps(&self) -> &[(&'static str, Minimap)] {
        let draw = || self.library.all().map(|map| (map.name.as_str(), Minimap::of(&Layout::of(map)))).collect();
        self.minimaps.get_or_init(draw)
    }
}

/// Whose playtest or report it is. Each has one of each at a time.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Requester {
    Player(u128),
    /// A program with no cookie.
    Address(Option<ClientAddress>),
}

impl Requester {
    fn of(context: &RequestContext) -> Self {
        context.player_id().map_or(Self::Address(context.address()), Self::Player)
    }
}

/// A `&str` is a published map's id or a name in the library, except in `Report`.
#[derive(Clone, Copy)]
pub enum Route<'a> {
    /// Lists the library, or publishes a map.
    Maps,
    Check,
    Playtest,
    StartReport,
    /// Reads or cancels a report.
    Report(&'a str),
    /// Reads or deletes a map.
    Map(&'a str),
    Page(&'a str),
    Picture(&'a str),
    Download(&'a str),
    PlayForm(&'a str),
    DeleteForm(&'a str),
}

impl<'a> Route<'a> {
    pub fn of(segments: &[&'a str]) -> Option<Self> {
        Some(match *segments {
            ["api", "maps"] => Self::Maps,
            ["api", "maps", "check"] => Self::Check,
            ["api", "maps", "playtest"] => Self::Playtest,
            ["api", "maps", "reports"] => Self::StartReport,
            ["api", "maps", "reports", id] => Self::Report(id),
            ["api", "maps", id] => Self::Map(id),
            ["maps", id] => Self::Page(id),
            ["maps", id, "picture.png"] => Self::Picture(id),
            ["maps", id, "map.txt"] => Self::Download(id),
            ["maps", id, "play"] => Self::PlayForm(id),
            ["maps", id, "delete"] => Self::DeleteForm(id),
            _ => return None,
        })
    }

    /// How many requests the rate limit counts it as. An editor repeats the cheap ones several times a second.
    pub const fn cost(self) -> u32 {
        match self {
            Self::Report(_) => 1,
            Self::Check => 2,
            Self::Picture(_) => 25,
            _ => super::routes::EXPENSIVE_REQUEST_COST,
        }
    }

    pub const fn methods(self) -> &'static [&'static str] {
        match self {
            Self::Maps => &["GET", "HEAD", "POST"],
            Self::Map(_) | Self::Report(_) => &["GET", "HEAD", "DELETE"],
            Self::Page(_) | Self::Picture(_) | Self::Download(_) => &["GET", "HEAD"],
            Self::Check | Self::Playtest | Self::StartReport | Self::PlayForm(_) | Self::DeleteForm(_) => &["POST"],
        }
    }
}

pub(super) async fn answer(
    app: &AppState,
    route: Route<'_>,
    method: &Method,
    context: &RequestContext<'_>,
    body: Incoming,
) -> Reply {
    let outcome = match route {
        Route::Maps if method == Method::POST => api::publish(app, context, body).await,
        Route::Maps => api::catalogue(app, context).await,
        Route::Check => api::check(app, context, body).await,
        Route::Playtest => api::playtest(app, context, body).await,
        Route::StartReport => api::start_report(app, context, body).await,
        Route::Report(id) if method == Method::DELETE => api::cancel_report(app, context, id),
        Route::Report(id) => api::report(app, id),
        Route::Map(id) if method == Method::DELETE => api::delete(app, context, id).await,
        Route::Map(id) => api::source(app, id).await,
        Route::Page(id) => Ok(page::show(app, context, id).await),
        Route::Picture(id) => link_preview::picture(app, context, id).await,
        Route::Download(id) => page::download(app, id).await,
        Route::PlayForm(id) => Ok(page::play(app, context, id).await),
        Route::DeleteForm(id) => Ok(page::delete(app, context, id).await),
    };
    outcome.unwrap_or_else(Reply::from)
}
