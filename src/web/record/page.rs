//! What the templates in `static/me` are given. Askama escapes all that they print.

use super::Failure;
use super::charts::{CHART_MATCHES, ROLLING_MATCHES, Trend};
use super::reads::{ListedGame, Record};
use super::wording::{self, Measure};
use crate::shooter::protocol::practice::DrillKind;
use crate::shooter::rules::mode::Mode;
use crate::store::Store;
use crate::store::record::{Category, Feat, Figures, Opponents, TRANSFER_MINUTES, Totals};
use crate::wars::ai::Engine;
use crate::wars::campaign::{Medal, MissionKey};
use crate::wars::rules::Side;
use crate::web::history::report;
use crate::web::reply::{self, Reply};
use crate::web::session;
use crate::web::wars::campaign;
use crate::web::wars::puzzle::PuzzleRecord;
use askama::Template;
use hyper::StatusCode;
use serde::Deserialize;
use std::cmp::Reverse;
use std::collections::BTreeMap;
use strum::VariantArray;

/// A longer list folds the rest away.
const ROWS_SHOWN: usize = 6;

#[derive(Template)]
#[template(path = "me/page.html", config = "src/web/askama.toml")]
struct RecordPage {
    nonce: String,
    csrf_token: String,
    record: Record,
    /// The category that the charts and tables are about.
    category: Category,
    trends: Vec<Trend>,
    /// Only the list of matches is shown, from further back.
    is_older: bool,
}

#[derive(Template)]
#[template(path = "me/move.html", config = "src/web/askama.toml")]
struct MovePage {
    nonce: String,
    csrf_token: String,
}

#[derive(Template)]
#[template(path = "me/failure.html", config = "src/web/askama.toml")]
struct FailurePage {
    nonce: String,
    csrf_token: String,
    why: String,
}

#[derive(Deserialize)]
struct View {
    mode: Option<Mode>,
    against: Option<Opponents>,
    before: Option<String>,
}

struct BestTile<'a> {
    title: &'static str,
    value: Option<String>,
    match_id: Option<&'a str>,
}

/// A row of the table by agent, gun or map.
struct Row<'a> {
    name: &'a str,
    figures: &'a Figures,
    /// The length of its bar, in percent of the first row's.
    bar: u64,
}

/// `GET /me`
pub(super) async fn record(store: &Store, session: u128, query: &str) -> Reply {
    let csrf_token = session::csrf_token(session);
    match RecordPage::read(store, session::player_id(session), query).await {
        Ok(page) => reply::html(|nonce| RecordPage { nonce, csrf_token, ..page }),
        Err(Failure(error)) => {
            let mut reply = reply::html(|nonce| FailurePage { nonce, csrf_token, why: error.message });
            *reply.status_mut() = error.status;
            reply
        }
    }
}

/// `GET /me/move`. It is the same for every link, so fetching it uses none up.
pub(super) fn move_here(session: u128) -> Reply {
    reply::html(|nonce| MovePage { nonce, csrf_token: session::csrf_token(session) })
}

impl RecordPage {
    async fn read(store: &Store, player_id: u128, query: &str) -> Result<Self, Failure> {
        let why = "mode must be spike or deathmatch, and against must be bots or people.";
        let view: View = serde_urlencoded::from_str(query).map_err(|_| Failure::new(StatusCode::BAD_REQUEST, why))?;
        let record = Record::read(store, player_id, query).await?;
        // A returning player most likely wants to see what they played last.
        let last = record.page.matches.first().map_or(Category::ALL[0], |last| last.entry.category);
        let category = Category { mode: view.mode.unwrap_or(last.mode), against: view.against.unwrap_or(last.against) };
        let latest = store.latest_entries(player_id, category, CHART_MATCHES).await?;
        let (nonce, csrf_token, trends) = Default::default();
        let page = Self { nonce, csrf_token, record, category, trends, is_older: view.before.is_some() };
        let measures = [Measure::Wins, Measure::KillsPerDeath, Measure::Damage(category.mode), Measure::Headshots];
        let trends = measures.map(|measure| Trend::of(measure, &page.figures_in(&category), &latest));
        Ok(Self { trends: trends.into(), ..page })
    }

    fn totals_in(&self, category: &Category) -> Option<&Totals> {
        self.record.totals.iter().find(|totals| totals.category == *category)
    }

    fn figures_in(&self, category: &Category) -> Figures {
        self.totals_in(category).map(|totals| totals.overall).unwrap_or_default()
    }

    /// Over every category.
    fn career(&self) -> Figures {
        let mut sum = Figures::default();
        self.record.totals.iter().for_each(|totals| sum += totals.overall);
        sum
    }

    /// The agent played most in any one category.
    fn favourite_agent(&self) -> Option<&str> {
        let agents = self.record.totals.iter().flat_map(|totals| &totals.agents);
        agents.max_by_key(|(_, figures)| figures.matches).map(|(name, _)| name.as_str())
    }

    /// Each level, and whether it or a harder one has been beaten in any mode.
    fn bot_levels(&self) -> Vec<(&'static str, bool)> {
        let bests =
            Category::ALL.iter().filter_map(|&category| self.record.bests.get(&Feat::BotLevel.name_in(category)));
        let highest = bests.map(|best| best.value).max().unwrap_or(0);
        (1..).zip(Feat::BOT_LEVELS).map(|(rank, level)| (level, rank <= highest)).collect()
    }

    fn best_tiles(&self) -> Vec<BestTile<'_>> {
        let Category { mode, against } = self.category;
        let feats = Feat::VARIANTS.iter().filter(|&&feat| feat != Feat::BotLevel || against == Opponents::Bots);
        let tile = |&feat: &Feat| {
            let best = self.record.bests.get(&feat.name_in(self.category));
            BestTile {
                title: wording::feat_title(feat, mode),
                value: best.map(|best| wording::feat_value(feat, best.value)),
                match_id: best.and_then(|best| best.match_id.as_deref()),
            }
        };
        feats.map(tile).collect()
    }

    fn drills(&self) -> Vec<(String, Option<u64>)> {
        let names = DrillKind::ALL.iter().map(ToString::to_string);
        names.map(|name| (wording::capitalise(&name), self.record.range.get(&name).map(|&best| best.into()))).collect()
    }

    fn medals(&self) -> Vec<(MissionKey, Option<Medal>)> {
        campaign::medals_in(&self.record.bests)
    }

    fn missions_won(&self) -> usize {
        self.medals().iter().filter(|(_, medal)| medal.is_some()).count()
    }

    fn puzzles(&self) -> PuzzleRecord {
        PuzzleRecord::from_bests(&self.record.bests)
    }

    /// Each level of VibeWars' ladder, and whether it has been beaten.
    fn ladder(&self) -> Vec<(u8, bool)> {
        let levels = Engine::ladder().filter_map(Engine::level);
        levels.map(|level| (level, self.record.levels_beaten.contains(&level))).collect()
    }

    /// Those that can be played on come first.
    fn games(&self) -> Vec<&ListedGame> {
        let mut games: Vec<_> = self.record.games.iter().collect();
        games.sort_by_key(|game| game.entry.outcome.is_some() || !game.entry.saved);
        games
    }

    /// The games won and lost against the computer, and against friends. A pairing with neither is left out.
    fn game_scores(&self) -> Vec<(&'static str, usize, usize)> {
        let score = |(name, is_computer)| {
            let games = self.record.games.iter().map(|game| &game.entry).filter(|game| !game.options.is_challenge());
            let games =
                games.filter(|game| Side::BOTH.iter().any(|&side| game.options.engine(side).is_some()) == is_computer);
            let (won, lost): (Vec<_>, Vec<_>) = games.filter_map(|game| game.is_won()).partition(|&is_won| is_won);
            (name, won.len(), lost.len())
        };
        [("the computer", true), ("friends", false)]
            .map(score)
            .into_iter()
            .filter(|(_, won, lost)| won + lost > 0)
            .collect()
    }
}

fn rows_by_matches(groups: &BTreeMap<String, Figures>) -> Vec<Row<'_>> {
    rows(groups, |figures| figures.matches)
}

fn rows_by_kills(groups: &BTreeMap<String, Figures>) -> Vec<Row<'_>> {
    rows(groups, |figures| figures.kills)
}

/// Largest first.
fn rows(groups: &BTreeMap<String, Figures>, size: fn(&Figures) -> u64) -> Vec<Row<'_>> {
    let largest = groups.values().map(size).max().unwrap_or(0).max(1);
    let mut rows: Vec<_> =
        groups.iter().map(|(name, figures)| Row { name, figures, bar: 100 * size(figures) / largest }).collect();
    rows.sort_by_key(|row| Reverse(size(row.figures)));
    rows
}
