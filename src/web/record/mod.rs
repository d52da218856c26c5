//! `/me` and `/api/me`: this browser's own record. Every route goes by the cookie alone, so no address names a record.
//! `docs/record.md` lists them.

mod changes;
mod charts;
mod page;
mod reads;
mod wording;

pub use changes::upload_limiter;

use super::AppState;
use super::history::ROBOTS;
use super::reply::{HttpError, Reply, WithHeader};
use super::request_context::RequestContext;
use hyper::body::Incoming;
use hyper::{Method, Request, StatusCode};
use tracing::error;

#[derive(Clone, Copy)]
pub enum Route {
    Page,
    /// The page that a link to another device opens.
    MovePage,
    Record,
    NewBests,
    Import,
    Transfer,
    PreviewTransfer,
    AcceptTransfer,
}

impl Route {
    pub fn of(segments: &[&str]) -> Option<Self> {
        Some(match segments {
            ["me"] => Self::Page,
            ["me", "move"] => Self::MovePage,
            ["api", "me"] => Self::Record,
            ["api", "me", "bests"] => Self::NewBests,
            ["api", "me", "import"] => Self::Import,
            ["api", "me", "transfer"] => Self::Transfer,
            ["api", "me", "transfer", "preview"] => Self::PreviewTransfer,
            ["api", "me", "transfer", "accept"] => Self::AcceptTransfer,
            _ => return None,
        })
    }

    pub const fn methods(self) -> &'static [&'static str] {
        match self {
            Self::Page | Self::MovePage | Self::NewBests => &["GET", "HEAD"],
            Self::Record => &["GET", "HEAD", "DELETE"],
            Self::Transfer => &["GET", "HEAD", "POST", "DELETE"],
            Self::Import | Self::PreviewTransfer | Self::AcceptTransfer => &["POST"],
        }
    }
}

/// Why a request failed. It gathers refusals and the database's errors, so that handlers can use `?` on both.
struct Failure(HttpError);

impl Failure {
    fn new(status: StatusCode, message: impl Into<String>) -> Self {
        Self(HttpError::new(status, message))
    }
}

impl From<HttpError> for Failure {
    fn from(error: HttpError) -> Self {
        Self(error)
    }
}

impl From<sqlx::Error> for Failure {
    fn from(error: sqlx::Error) -> Self {
        error!(%error, "cannot read or change a record");
        Self::new(StatusCode::SERVICE_UNAVAILABLE, "The database cannot be used just now. Try again in a moment.")
    }
}

pub(super) async fn answer(
    app: &AppState,
    route: Route,
    context: &RequestContext<'_>,
    request: &Request<()>,
    body: Incoming,
) -> Reply {
    let (store, query) = (&app.store, request.uri().query().unwrap_or_default());
    // A browser with no cookie is answered as the new visitor that it is.
    let session = context.session_or_new();
    let player_id = super::session::player_id(session);
    let answer = match (route, request.method()) {
        (Route::Page, _) => Ok(context.with_session_cookie(session, page::record(store, session, query).await)),
        (Route::MovePage, _) => Ok(context.with_session_cookie(session, page::move_here(session))),
        (Route::Record, &Method::DELETE) => changes::forget(store, context).await,
        (Route::Record, _) => reads::record(store, player_id, query).await,
        (Route::NewBests, _) => reads::new_bests(store, player_id, query).await,
        (Route::Import, _) => changes::import(app, context, body).await,
        (Route::Transfer, &Method::POST) => changes::offer_transfer(app, context, body).await,
        (Route::Transfer, &Method::DELETE) => changes::cancel_transfer(store, context).await,
        (Route::Transfer, _) => reads::transfer_status(store, player_id).await,
        (Route::PreviewTransfer, _) => changes::preview_transfer(store, context, body).await,
        (Route::AcceptTransfer, _) => changes::accept_transfer(store, context, body).await,
    };
    answer.unwrap_or_else(|Failure(error)| error.into()).with(ROBOTS, "noindex, nofollow")
}
