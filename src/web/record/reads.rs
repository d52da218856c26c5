//! Reads a record, for its page and as JSON.

use super::{Failure, wording};
use crate::shooter::protocol::practice::DrillKind;
use crate::store::record::{Best, EntryPage, GameEntry, Totals};
use crate::store::{MapSummary, Store};
use crate::wars::ai::Engine;
use crate::wars::session::level_best;
use crate::web::history::{DEFAULT_PAGE_SIZE, MAX_PAGE_SIZE, PENDING_TIMEOUT};
use crate::web::reply::{self, Reply};
use hyper::StatusCode;
use serde::{Deserialize, Serialize};
use serde_json::json;
use std::collections::BTreeMap;

/// All of a record but its older matches.
#[derive(Serialize)]
pub struct Record {
    #[serde(flatten)]
    pub page: EntryPage,
    pub totals: Vec<Totals>,
    pub bests: BTreeMap<String, Best>,
    /// The best score in each drill that has been finished.
    pub range: BTreeMap<String, u32>,
    pub games: Vec<ListedGame>,
    /// The levels of VibeWars' ladder that they have beaten, lowest first.
    pub levels_beaten: Vec<u8>,
    /// The maps that they have published.
    pub maps: Vec<MapSummary>,
}

/// A game of VibeWars, with the words that `/me` and the game's own menu show.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ListedGame {
    #[serde(flatten)]
    pub entry: GameEntry,
    pub map_name: &'static str,
    pub against: String,
    pub standing: String,
}

/// A personal best, in words.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Announcement {
    pub title: &'static str,
    pub value: String,
    /// Null for the first.
    pub previous: Option<String>,
}

#[derive(Deserialize)]
struct Paging {
    before: Option<String>,
    limit: Option<u8>,
}

/// The name of a drill's personal best.
pub fn drill_best(drill: DrillKind) -> String {
    format!("range.{drill}")
}

impl Record {
    pub(super) async fn read(store: &Store, player_id: u128, query: &str) -> Result<Self, Failure> {
        let bad_paging = || {
            let why = format!("before must be a match in your record, and limit a number from 1 to {MAX_PAGE_SIZE}.");
            Failure::new(StatusCode::BAD_REQUEST, why)
        };
        let Paging { before, limit } = serde_urlencoded::from_str(query).map_err(|_| bad_paging())?;
        let limit @ 1..=MAX_PAGE_SIZE = limit.unwrap_or(DEFAULT_PAGE_SIZE) else { return Err(bad_paging()) };
        let page = store.entry_page(player_id, before.as_deref(), limit).await?.ok_or_else(bad_paging)?;
        let bests = store.bests(player_id).await?;
        let score = |&drill: &DrillKind| Some((drill.to_string(), bests.get(&drill_best(drill))?.value));
        let games = store.game_entries(player_id).await?.into_iter().map(|entry| ListedGame {
            map_name: entry.options.title(),
            against: wording::game_opponent(&entry),
            standing: wording::game_standing(&entry),
            entry,
        });
        let range = DrillKind::ALL.iter().filter_map(score).collect();
        let levels = Engine::ladder().filter_map(Engine::level);
        let levels_beaten = levels.filter(|&level| bests.contains_key(&level_best(level))).collect();
        let (totals, maps) = (store.totals(player_id).await?, store.maps_by(player_id).await?);
        Ok(Self { page, totals, range, bests, games: games.collect(), levels_beaten, maps })
    }
}

/// `GET /api/me`
pub(super) async fn record(store: &Store, player_id: u128, query: &str) -> Result<Reply, Failure> {
    Ok(reply::json(&Record::read(store, player_id, query).await?))
}

/// `GET /api/me/bests?match=ID`, for the result screen. Someone else's match is answered like one that set no best.
pub(super) async fn new_bests(store: &Store, player_id: u128, query: &str) -> Result<Reply, Failure> {
    #[derive(Deserialize)]
    struct Query {
        r#match: String,
    }
    let Query { r#match: id } = serde_urlencoded::from_str(query)
        .map_err(|_| Failure::new(StatusCode::BAD_REQUEST, "Name the match, as in ?match=ID."))?;
    if store.is_pending_after(&id, PENDING_TIMEOUT).await {
        return Err(Failure::new(StatusCode::SERVICE_UNAVAILABLE, "The match is still being saved."));
    }
    let bests = store.entry(player_id, &id).await?.as_ref().map(wording::announcements).unwrap_or_default();
    Ok(reply::json(&json!({ "bests": bests })))
}

/// `GET /api/me/transfer`. Making a link makes a record, so its page learns from this that the link has been used.
pub(super) async fn transfer_status(store: &Store, player_id: u128) -> Result<Reply, Failure> {
    Ok(reply::json(&json!({ "has_record": store.has_record(player_id).await? })))
}

#[test]
fn the_committed_types_are_current() {
    let declarations = crate::typescript::Declarations::default().with::<ListedGame>().with::<Announcement>();
    declarations.assert_committed("static/shared/record-messages.d.ts");
}
