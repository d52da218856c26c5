//! The routes under `/api/maps`. Every body that they take is a map's text.

use super::Requester;
use super::loader::{prepared, unreadable};
use super::source::MapSource;
use crate::shooter::arena::custom_map_title;
use crate::shooter::map::{self, Format, Inspection, MAX_FILE_BYTES, MAX_TEXT_BYTES, Map, Problem};
use crate::shooter::protocol::MapChoice;
use crate::store::{MapSummary, Owner, PublishError};
use crate::web::creation_limiter::RateExceeded;
use crate::web::metrics::RefusalKind;
use crate::web::reply::{self, HttpError, Reply, WithHeader};
use crate::web::request_context::RequestContext;
use crate::web::{AppState, body, random_code};
use hyper::body::Incoming;
use hyper::{StatusCode, header};
use serde::Serialize;
use serde_json::json;
use std::sync::Arc;

type Answer = Result<Reply, HttpError>;

/// What `GET /api/maps` answers.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct MapCatalogue {
    format: Format,
    /// The built-in maps, and those that the server's host has added.
    maps: Vec<MapChoice>,
    /// What this browser has published, newest first.
    published: Vec<MapChoice>,
}

pub async fn catalogue(app: &AppState, context: &RequestContext<'_>) -> Answer {
    let library = app.maps.library;
    let own = match context.player_id() {
        Some(player) => app.store.maps_by(player).await.map_err(unreadable)?,
        None => Vec::new(),
    };
    let titled = |MapSummary { id, name, mode, .. }| MapChoice { id, name: custom_map_title(&name, library), mode };
    let by_name = |map: &Arc<Map>| MapChoice { id: map.name.clone(), name: map.name.clone(), mode: map.mode };
    let (maps, published) = (library.all().map(by_name).collect(), own.into_iter().map(titled).collect());
    Ok(reply::json(&MapCatalogue { format: map::format(), maps, published }))
}

pub async fn source(app: &AppState, id: &str) -> Answer {
    Ok(reply::json(&MapSource::find(app, id).await?))
}

pub async fn delete(app: &AppState, context: &RequestContext<'_>, id: &str) -> Answer {
    let map = MapSource::find(app, id).await?;
    map.delete(app, context).await?;
    Ok(reply::json(&json!({ "id": map.id })))
}

pub async fn check(app: &AppState, context: &RequestContext<'_>, body: Incoming) -> Answer {
    with_text(app, context, body, |text| reply::json(&Map::inspect_bytes(text))).await
}

pub async fn publish(app: &AppState, context: &RequestContext<'_>, body: Incoming) -> Answer {
    let map = match with_text(app, context, body, playable).await? {
        Ok(map) => map,
        Err(problems) => return Ok(unplayable(&problems)),
    };
    let (address, author) = (context.address(), context.player_id());
    app.maps.uploads.try_acquire(address).map_err(|exceeded| {
        app.metrics.refuse(RefusalKind::NoRoomLeft);
        let why = match exceeded {
            RateExceeded::Address => "Your address has published many maps lately. Try again in a minute.",
            RateExceeded::Total => "Too many maps are being published. Try again in a moment.",
        };
        HttpError::new(StatusCode::TOO_MANY_REQUESTS, why)
    })?;
    let id =
        app.store.publish_map(&random_code(), &map, author, Owner::new(address, author)).await.map_err(|error| {
            let status = match error {
                PublishError::AuthorFull | PublishError::ShareFull => StatusCode::TOO_MANY_REQUESTS,
                PublishError::BudgetFull => StatusCode::INSUFFICIENT_STORAGE,
                PublishError::Database(_) => StatusCode::SERVICE_UNAVAILABLE,
            };
            HttpError::new(status, error.to_string())
        })?;
    Ok(reply::json(&json!({ "id": id })).with(header::LOCATION, &format!("/maps/{id}")))
}

pub async fn playtest(app: &AppState, context: &RequestContext<'_>, body: Incoming) -> Answer {
    Ok(match with_text(app, context, body, |text| playable(text).map(prepared)).await? {
        Ok(map) => reply::json(&json!({ "code": app.maps.playtests.open(&app.rooms, context, map)? })),
        Err(problems) => unplayable(&problems),
    })
}

pub async fn start_report(app: &AppState, context: &RequestContext<'_>, body: Incoming) -> Answer {
    Ok(match with_text(app, context, body, playable).await? {
        Ok(map) => {
            reply::json(&json!({ "id": app.maps.reports.start(Requester::of(context), context.address(), map)? }))
        }
        Err(problems) => unplayable(&problems),
    })
}

pub fn report(app: &AppState, id: &str) -> Answer {
    app.maps.reports.poll(id)
}

pub fn cancel_report(app: &AppState, context: &RequestContext, id: &str) -> Answer {
    context.require_same_origin()?;
    app.maps.reports.cancel(id);
    Ok(reply::json(&json!({})))
}

/// Reads the map's text, and gives it to `work` on the loader's threads.
async fn with_text<T: Send + 'static>(
    app: &AppState,
    context: &RequestContext<'_>,
    body: Incoming,
    work: impl FnOnce(&[u8]) -> T + Send + 'static,
) -> Result<T, HttpError> {
    // Even a check costs CPU, which another site must not be able to spend through its visitors.
    context.require_same_origin()?;
    let text = body::read_bytes(body, MAX_FILE_BYTES).await.map_err(|mut error| {
        if error.status == StatusCode::PAYLOAD_TOO_LARGE {
            error.message = format!("A map's text may be at most {MAX_TEXT_BYTES} bytes.");
        }
        error
    })?;
    Ok(app.maps.loader.run(context.address(), move || work(&text)).await?)
}

fn playable(text: &[u8]) -> Result<Arc<Map>, Vec<Problem>> {
    let Inspection { map, problems, .. } = Map::inspect_bytes(text);
    map.ok_or(problems)
}

fn unplayable(problems: &[Problem]) -> Reply {
    let mut reply = reply::json(&json!({ "problems": problems }));
    *reply.status_mut() = StatusCode::BAD_REQUEST;
    reply
}

#[test]
fn the_committed_editor_types_are_current() {
    let declarations = crate::typescript::Declarations::default().with::<MapCatalogue>().with::<Inspection>();
    let declarations = declarations.with::<MapSource>().with::<super::reports::ReportProgress>();
    declarations.assert_committed("static/shooter/editor/api.d.ts");
}
