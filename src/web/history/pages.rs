//! What each template in `static/history` is given. Askama escapes all that they print.

use super::charts::{Economy, Plan};
use super::figures::{self, Moment};
use super::{RETRY_SECONDS, USUAL_PAGE_SIZE};
use crate::shooter::replay::{MatchResult, PlayerResult, RoundResult};
use crate::store::{Page, StoredMatch};
use crate::web::assets::Script;
use askama::Template;

#[derive(Template)]
#[template(path = "history/list.html", config = "src/web/askama.toml")]
pub struct ListPage {
    pub nonce: String,
    pub page: Page,
    pub is_first: bool,
    pub limit: u8,
}

#[derive(Template)]
#[template(path = "history/notice.html", config = "src/web/askama.toml")]
pub struct NoticePage<'a> {
    pub nonce: String,
    pub heading: &'a str,
    pub explanation: &'a str,
    /// It reloads itself.
    pub retries: bool,
    /// A match to offer instead.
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
    teams: [Vec<&'a PlayerResult>; 2],
    best_seat: Option<usize>,
    rounds: Vec<RoundStory<'a>>,
    economy: Economy,
    plan: Plan,
}

pub struct RoundStory<'a> {
    round: &'a RoundResult,
    /// After it.
    score: [u8; 2],
    swaps_sides: bool,
    moments: Vec<Moment<'a>>,
    /// In percent of the longest round: where it ends, and where the spike was planted.
    end: f32,
    plant: Option<f32>,
}

impl<'a> MatchPage<'a> {
    pub fn of(stored: &'a StoredMatch, nonce: String) -> Self {
        let result = &stored.result;
        let ranked = figures::ranked(&result.players);
        let longest = result.rounds.iter().map(|round| round.end_tick - round.live_tick).max().unwrap_or(0);
        let (mut score, mut attackers) = ([0; 2], None);
        let rounds = result.rounds.iter().map(|round| {
            let along = |tick: u32| figures::percent(tick.saturating_sub(round.live_tick), longest).min(100.0);
            score[round.winner] += 1;
            RoundStory {
                round,
                score,
                swaps_sides: attackers.replace(round.attackers).is_some_and(|before| before != round.attackers),
                moments: figures::moments(result, round, along),
                end: along(round.end_tick),
                plant: round.plant.map(|plant| along(plant.tick)),
            }
        });
        Self {
            nonce,
            stored,
            result,
            teams: [0, 1].map(|team| ranked.iter().copied().filter(|player| player.team == team).collect()),
            best_seat: ranked.first().map(|best| best.seat),
            rounds: rounds.collect(),
            economy: Economy::of(&result.rounds),
            plan: Plan::of(&result.layout),
        }
    }

    fn clock(&self, ticks: u32) -> String {
        figures::clock(ticks / self.result.ticks_per_second)
    }

    /// The address of the replay, at a tick.
    fn replay_at(&self, tick: u32) -> String {
        format!("/matches/{}/replay#t={}", self.result.id, tick / self.result.ticks_per_second)
    }

    fn link(&self, moment: &Moment) -> String {
        let run_up = figures::RUN_UP_SECONDS * self.result.ticks_per_second;
        format!("{}&seat={}", self.replay_at(moment.tick.saturating_sub(run_up)), moment.witness())
    }

    fn damage_a_round(&self, player: &PlayerResult) -> f32 {
        (player.damage as f32 / self.rounds.len().max(1) as f32).round()
    }
}
