//! The daily puzzle over HTTP: a day's puzzle with the player's progress, and the game in which they play it.

use super::{GameRegistry, query_pairs};
use crate::store::record::Best;
use crate::wars::puzzle::{Date, Idea, InvalidDate, Progress, Puzzle, Solved};
use crate::wars::rules::{ObjectiveProgress, Position};
use crate::wars::session::{Opening, SavedGame};
use crate::web::reply::{self, HttpError, Reply};
use crate::web::request_context::RequestContext;
use crate::web::session;
use hyper::{StatusCode, Uri};
use serde::Serialize;
use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::SystemTime;
use tracing::error;

const RECENT_DAYS: usize = 14;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct DailyPuzzle<'a> {
    #[serde(flatten)]
    day: PuzzleDay,
    tip: &'static str,
    objective: ObjectiveProgress,
    #[cfg_attr(test, ts(as = "crate::wars::rules::PositionJson"))]
    position: &'a Position,
    /// The earliest day that has a puzzle.
    #[cfg_attr(test, ts(as = "String"))]
    first_date: Date,
    record: PuzzleRecord,
    /// The record cannot be read just now, so it is shown as empty.
    record_unavailable: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct PuzzleDay {
    #[cfg_attr(test, ts(as = "String"))]
    pub date: Date,
    pub name: &'static str,
    pub solved: Option<Solved>,
}

impl PuzzleDay {
    fn new(date: Date, progress: &Progress) -> Self {
        Self { date, name: Idea::of(date).name(), solved: progress.on(date) }
    }
}

/// What the menu and `/me` show of a player's puzzles.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct PuzzleRecord {
    pub streak: usize,
    pub longest_streak: usize,
    pub solved_count: usize,
    /// Today is the last.
    pub recent_days: Vec<PuzzleDay>,
}

impl PuzzleRecord {
    pub fn from_bests(bests: &BTreeMap<String, Best>) -> Self {
        Self::new(&progress_in(bests), today())
    }

    fn new(progress: &Progress, today: Date) -> Self {
        let mut recent_days: Vec<_> =
            today.and_earlier().take(RECENT_DAYS).map(|date| PuzzleDay::new(date, progress)).collect();
        recent_days.reverse();
        Self {
            streak: progress.streak(today),
            longest_streak: progress.longest_streak(),
            solved_count: progress.solved_count(),
            recent_days,
        }
    }
}

fn today() -> Date {
    Date::at(SystemTime::now())
}

fn progress_in(bests: &BTreeMap<String, Best>) -> Progress {
    Progress::from_bests(bests.iter().map(|(name, best)| (name.as_str(), best.value)))
}

/// `GET /api/wars/puzzle?date=…`
pub async fn serve(wars: &GameRegistry, context: &RequestContext<'_>, uri: &Uri) -> Result<Reply, HttpError> {
    let today = today();
    let asked = query_pairs(uri).into_iter().find(|(name, value)| name == "date" && !value.is_empty());
    let date = asked.map_or(Ok(today), |(_, date)| date.parse())?.require_out_by(today)?;
    let puzzle = find(wars, context, date).await?;
    let bests = wars.store.bests(session::player_id(context.session_or_new())).await;
    let bests = bests.inspect_err(|error| error!(%error, "cannot read a record's puzzles"));
    let record_unavailable = bests.is_err();
    let progress = progress_in(&bests.unwrap_or_default());
    Ok(reply::json(&DailyPuzzle {
        day: PuzzleDay::new(date, &progress),
        tip: puzzle.idea.tip(),
        objective: puzzle.objective(),
        position: &puzzle.scenario.opening,
        first_date: Date::FIRST,
        record: PuzzleRecord::new(&progress, today),
        record_unavailable,
    }))
}

/// The id of the player's game of that day's puzzle, which is created if they have none. With one game a day, a
/// solution that has been seen stays seen.
pub(super) async fn game_for(
    wars: &GameRegistry,
    context: &RequestContext<'_>,
    cookie: u128,
    date: Date,
) -> Result<String, HttpError> {
    let today = today();
    date.require_out_by(today)?;
    let games = wars.store.game_entries(session::player_id(cookie)).await;
    let games = games.inspect_err(|error| error!(%error, "cannot read a record's games")).unwrap_or_default();
    let mut own_games = games.into_iter().filter(|game| game.saved && !game.sides.is_empty());
    if let Some(game) = own_games.find(|game| game.options.puzzle == Some(date)) {
        return Ok(game.id);
    }
    let puzzle = find(wars, context, date).await?;
    let with_seeds = |seeds| SavedGame::for_puzzle(&puzzle, today, seeds, cookie);
    let opening = |_: &SavedGame| Opening::of(puzzle.scenario.clone());
    Ok(wars.create_from(context.address(), context.session(), with_seeds, opening).await?)
}

async fn find(wars: &GameRegistry, context: &RequestContext<'_>, date: Date) -> Result<Arc<Puzzle>, HttpError> {
    let busy = || HttpError::new(StatusCode::SERVICE_UNAVAILABLE, "The server is busy. Try again in a moment.");
    wars.puzzles.get(date, &wars.searches, context.address()).await.ok_or_else(busy)
}

impl From<InvalidDate> for HttpError {
    fn from(error: InvalidDate) -> Self {
        Self::new(StatusCode::BAD_REQUEST, error.to_string())
    }
}
