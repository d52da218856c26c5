//! Finds the map that a path names: a published one by its id, or one of the library's by its name.

use super::loader::unreadable;
use crate::shooter::arena::published_map_id;
use crate::shooter::map::Map;
use crate::shooter::protocol::command::Refusal;
use crate::shooter::rules::mode::Mode;
use crate::store::PublishedMap;
use crate::web::AppState;
use crate::web::reply::HttpError;
use crate::web::request_context::RequestContext;
use hyper::StatusCode;
use percent_encoding::percent_decode_str;
use serde::Serialize;
use std::sync::Arc;

/// What `GET /api/maps/ID` answers.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct MapSource {
    pub id: String,
    pub name: String,
    pub mode: Mode,
    pub text: String,
    /// RFC 3339. None for one of the library's maps.
    #[serde(skip)]
    pub published_at: Option<String>,
    #[serde(skip)]
    author: Option<u128>,
}

impl MapSource {
    pub async fn find(app: &AppState, segment: &str) -> Result<Self, HttpError> {
        let wanted = percent_decode_str(segment).decode_utf8_lossy();
        if let Some(map) = app.maps.library.named(&wanted) {
            let (name, text) = (map.name.clone(), map.text.to_string());
            return Ok(Self { id: name.clone(), name, mode: map.mode, text, published_at: None, author: None });
        }
        let id = published_map_id(&wanted).ok_or(Refusal::MapNotPublished)?;
        let found = app.store.find_map(&id).await.map_err(unreadable)?;
        let PublishedMap { summary, author, text } = found.ok_or(Refusal::MapNotPublished)?;
        Ok(Self { id, name: summary.name, mode: summary.mode, text, published_at: Some(summary.published_at), author })
    }

    /// The sender's player id, if they published this map.
    pub fn sender_as_author(&self, context: &RequestContext) -> Option<u128> {
        self.author.filter(|&author| context.player_id() == Some(author))
    }

    /// Draws the map on the loader's threads. None if it no longer passes the checks, which a later release may tighten.
    pub async fn draw<T: Send + 'static>(
        &self,
        app: &AppState,
        context: &RequestContext<'_>,
        draw: impl FnOnce(Arc<Map>) -> T + Send + 'static,
    ) -> Result<Option<T>, Refusal> {
        let text = self.text.clone();
        app.maps.loader.run(context.address(), move || Map::load(&text).ok().map(draw)).await
    }

    pub async fn delete(&self, app: &AppState, context: &RequestContext<'_>) -> Result<(), HttpError> {
        context.require_same_origin()?;
        let not_yours =
            || HttpError::new(StatusCode::FORBIDDEN, "Only the browser that published a map can delete it.");
        let deleted = app.store.delete_map(&self.id, self.sender_as_author(context).ok_or_else(not_yours)?).await;
        // The store logs the cause.
        deleted.map_err(|_| HttpError::new(StatusCode::SERVICE_UNAVAILABLE, "The map cannot be deleted just now."))
    }
}
