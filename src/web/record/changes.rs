//! The requests that change a record: bringing in what a browser kept locally, moving it, and forgetting it.

use super::Failure;
use super::reads::drill_best;
use crate::engine::rate_limiter::Rate;
use crate::shooter::protocol::practice::DrillKind;
use crate::store::Store;
use crate::store::record::{MAX_GAMES, OfferRefusal, Player, TRANSFER_MINUTES, TransferOutcome, TransferRefusal};
use crate::web::creation_limiter::{CreationLimiter, RateExceeded};
use crate::web::metrics::RefusalKind;
use crate::web::reply::{self, Reply};
use crate::web::request_context::RequestContext;
use crate::web::shared_link::SharedLink;
use crate::web::{AppState, body, random_code, session};
use hyper::StatusCode;
use hyper::body::Incoming;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value, json};
use std::collections::BTreeMap;

/// Enough for every setting, with every key rebound.
const MAX_BODY_BYTES: usize = 16 * 1024;
/// Anyone can have any number of cookies, and each upload takes the database's write lock.
const UPLOADS_PER_ADDRESS: Rate = Rate::per_second(1, 60);
const UPLOADS_IN_TOTAL: Rate = Rate::per_second(10, 300);

pub fn upload_limiter() -> CreationLimiter {
    CreationLimiter::new(UPLOADS_PER_ADDRESS, UPLOADS_IN_TOTAL)
}

fn admit_upload(app: &AppState, context: &RequestContext) -> Result<(), Failure> {
    app.record_uploads.try_acquire(context.address()).map_err(|exceeded| {
        app.metrics.refuse(RefusalKind::RequestRate);
        let (status, why) = match exceeded {
            RateExceeded::Address => (StatusCode::TOO_MANY_REQUESTS, "Your address has changed records too often."),
            RateExceeded::Total => (StatusCode::SERVICE_UNAVAILABLE, "Too many records are being changed."),
        };
        Failure::new(status, format!("{why} Try again in a moment."))
    })
}

/// The sender, if the request is from one of val's own pages and has a cookie. Without one, what it stored or was
/// given would be lost at once.
fn sender(context: &RequestContext) -> Result<Player, Failure> {
    context.require_same_origin()?;
    let why = "A record belongs to a cookie, and this browser sent none. Allow cookies for this site, and reload.";
    let cookie = context.session().ok_or_else(|| Failure::new(StatusCode::FORBIDDEN, why))?;
    Ok(session::player(cookie, context.address()))
}

async fn read_body<T: DeserializeOwned + Default>(body: Incoming) -> Result<T, Failure> {
    Ok(body::read_json_within(body, MAX_BODY_BYTES).await?.unwrap_or_default())
}

fn done() -> Reply {
    reply::json(&json!({}))
}

/// `DELETE /api/me`
pub(super) async fn forget(store: &Store, context: &RequestContext<'_>) -> Result<Reply, Failure> {
    store.forget(sender(context)?.id).await?;
    Ok(done())
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Import {
    /// Scores, by drill. A page from another release may name drills that this one lacks.
    range: BTreeMap<String, u32>,
    /// The ids of games of VibeWars.
    games: Vec<String>,
}

/// `POST /api/me/import`. Sending the same again changes nothing.
pub(super) async fn import(app: &AppState, context: &RequestContext<'_>, body: Incoming) -> Result<Reply, Failure> {
    let (player, Import { range, games }) = (sender(context)?, read_body(body).await?);
    if games.len() > MAX_GAMES {
        return Err(Failure::new(StatusCode::BAD_REQUEST, format!("A record holds at most {MAX_GAMES} games.")));
    }
    admit_upload(app, context)?;
    let score = |&drill: &DrillKind| Some((drill_best(drill), *range.get(&drill.to_string())?));
    let scores: Vec<_> = DrillKind::ALL.iter().filter_map(score).filter(|&(_, score)| score > 0).collect();
    app.store.raise_bests(player, &scores).await?;
    // A game's link works in any letter case.
    let games: Vec<_> = games.iter().map(|id| id.to_ascii_lowercase()).collect();
    app.store.add_games_to_record(player, &games).await?;
    Ok(done())
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Offer {
    settings: Map<String, Value>,
}

/// `POST /api/me/transfer`. The token is the link's fragment, which a browser sends to nobody: not to a server's log,
/// in a referrer, or when it fetches a preview.
pub(super) async fn offer_transfer(
    app: &AppState,
    context: &RequestContext<'_>,
    body: Incoming,
) -> Result<Reply, Failure> {
    let (player, Offer { settings }) = (sender(context)?, read_body(body).await?);
    admit_upload(app, context)?;
    let token = random_code();
    let SharedLink { url, qr_svg } = SharedLink::to(context, &format!("/me/move#{token}"))?;
    app.store.offer_transfer(player, &token, &settings).await?.map_err(|refusal| {
        let status = match refusal {
            OfferRefusal::SettingsTooLarge => StatusCode::PAYLOAD_TOO_LARGE,
            OfferRefusal::TooManyLinks => StatusCode::SERVICE_UNAVAILABLE,
        };
        Failure::new(status, refusal.to_string())
    })?;
    Ok(reply::json(&json!({ "url": url, "qr_svg": qr_svg, "expires_in_seconds": 60 * TRANSFER_MINUTES })))
}

/// `DELETE /api/me/transfer`
pub(super) async fn cancel_transfer(store: &Store, context: &RequestContext<'_>) -> Result<Reply, Failure> {
    store.cancel_transfer(sender(context)?.id).await?;
    Ok(done())
}

#[derive(Default, Deserialize)]
struct Link {
    token: String,
}

/// As someone may have typed it from another screen.
async fn read_token(body: Incoming) -> Result<String, Failure> {
    Ok(read_body::<Link>(body).await?.token.trim().to_ascii_lowercase())
}

/// `POST /api/me/transfer/preview`
pub(super) async fn preview_transfer(
    store: &Store,
    context: &RequestContext<'_>,
    body: Incoming,
) -> Result<Reply, Failure> {
    transfer_reply(store.preview_transfer(sender(context)?.id, &read_token(body).await?).await?)
}

/// `POST /api/me/transfer/accept`
pub(super) async fn accept_transfer(
    store: &Store,
    context: &RequestContext<'_>,
    body: Incoming,
) -> Result<Reply, Failure> {
    transfer_reply(store.accept_transfer(sender(context)?, &read_token(body).await?).await?)
}

fn transfer_reply(outcome: TransferOutcome) -> Result<Reply, Failure> {
    outcome.map(|transfer| reply::json(&transfer)).map_err(|refusal| match refusal {
        TransferRefusal::Gone => Failure::new(
            StatusCode::GONE,
            format!(
                "This link has been used, has expired or is not whole. A link works once, for {TRANSFER_MINUTES} \
                 minutes. Make a new one on the device that has your record."
            ),
        ),
        TransferRefusal::SameBrowser => Failure::new(
            StatusCode::CONFLICT,
            "This browser has the record already. Open the link on your other device: it still works.",
        ),
    })
}
