//! What each template in `static/history` is given. Askama escapes all that they print.

use super::charts::EconomyChart;
use super::minimap::Minimap;
use super::report::{self, RoundEvent, ScoreRow, Timeline};
use super::{ListQuery, RETRY_AFTER_SECONDS};
use crate::shooter::replay::{MatchResult, RoundResult};
use crate::store::{Page, StoredMatch};
use crate::web::assets::Script;
use askama::Template;

#[derive(Template)]
#[template(path = "history/list.html", config = "src/web/askama.toml")]
pub struct ListPage {
    pub nonce: String,
    pub page: Page,
    pub(super) query: ListQuery,
}

#[derive(Template)]
#[template(path = "history/notice.html", config = "src/web/askama.toml")]
pub struct NoticePage<'a> {
    pub nonce: String,
    pub heading: &'a str,
    pub explanation: &'a str,
    /// The page reloads itself.
    pub retries: bool,
    /// A match whose result page to link to instead.
    pub result_id: Option<&'a str>,
}

#[derive(Template)]
#[template(path = "shooter/replay/page.html", config = "src/web/askama.toml")]
pub struct ReplayPage<'a> {
    pub nonce: String,
    pub result: &'a MatchResult,
    pub script: &'a Script,
}

#[derive(Template)]
#[template(path = "history/match.html", config = "src/web/askama.toml")]
pub struct MatchPage<'a> {
    nonce: String,
    stored: &'a StoredMatch,
    result: &'a MatchResult,
    teams: [Vec<ScoreRow<'a>>; 2],
    best_seat: Option<usize>,
    rounds: Vec<RoundSummary<'a>>,
    economy: EconomyChart,
    minimap: Minimap,
}

pub struct RoundSummary<'a> {
    round: &'a RoundResult,
    /// The score once it had ended.
    score: [u8; 2],
    swaps_sides: bool,
    events: Vec<RoundEvent<'a>>,
    /// In percent of the longest round: where it ends, and where the spike was planted.
    end: f32,
    plant: Option<f32>,
}

impl<'a> MatchPage<'a> {
    pub fn of(stored: &'a StoredMatch, nonce: String) -> Self {
        let result = &stored.result;
        let rows = report::score_rows(&result.people, &result.players, result.rounds.len());
        let longest = result.rounds.iter().map(|round| round.end_tick - round.live_tick).max().unwrap_or(0);
        let (mut score, mut attackers) = ([0; 2], None);
        let rounds = result.rounds.iter().map(|round| {
            let offset_of = |tick: u32| report::percent(tick.saturating_sub(round.live_tick), longest).min(100.0);
            score[round.winner] += 1;
            RoundSummary {
                round,
                score,
                swaps_sides: attackers.replace(round.attackers).is_some_and(|before| before != round.attackers),
                events: report::round_events(result, round, offset_of),
                end: offset_of(round.end_tick),
                plant: round.plant.map(|plant| offset_of(plant.tick)),
            }
        });
        Self {
            nonce,
            stored,
            result,
            teams: [0, 1].map(|team| rows.iter().copied().filter(|row| row.player.team == team).collect()),
            best_seat: rows.first().map(|best| best.player.seat),
            rounds: rounds.collect(),
            economy: EconomyChart::of(&result.rounds),
            minimap: Minimap::of(&result.layout),
        }
    }
}
