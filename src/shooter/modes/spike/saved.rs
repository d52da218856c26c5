//! A spike match between two rounds, in the form that a checkpoint stores. It has only what one round hands on to the
//! next, so restoring it is starting a round.

use super::shop::Wallet;
use super::{ActiveMode, Match, SpikeMode};
use crate::engine::saved::{FormatError, all_differ, require};
use crate::shooter::map::Map;
use crate::shooter::protocol::view::PastRound;
use crate::shooter::rules::economy::MAX_CREDITS;
use crate::shooter::rules::round::{MatchLength, Phase, RoundEndReason};
use crate::shooter::rules::{SEATS, Team, seconds};
use crate::shooter::world::{SavedPlayer, World};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// Times in subticks overflow after three days, and the rest of the match has to fit before then.
const MAX_TICK: u32 = seconds(70 * 60 * 60);

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SavedMatch {
    pub length: MatchLength,
    pub tick: u32,
    /// The round to play. It says which team attacks.
    pub round: u8,
    score: [u8; 2],
    losses_in_a_row: [u8; 2],
    past_rounds: Vec<SavedOutcome>,
    credits: [u32; SEATS],
    players: [SavedPlayer; SEATS],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct SavedOutcome {
    winner: Team,
    reason: RoundEndReason,
}

impl SavedMatch {
    pub fn check(&self) -> Result<(), FormatError> {
        let wins = [0, 1].map(|team| self.past_rounds.iter().filter(|round| round.winner == team).count());
        let played = self.past_rounds.len();
        let adds_up = self.score.map(usize::from) == wins && wins[0] + wins[1] == played;
        require(adds_up && usize::from(self.round) == played + 1, "the score does not follow from the rounds")?;
        require(self.score.iter().all(|&score| score < self.length.rounds_to_win()), "the match is already won")?;
        require(self.losses_in_a_row.iter().all(|&losses| losses < self.round), "a losing streak is too long")?;
        require(self.tick <= MAX_TICK, "the match has run for too long")?;
        require(self.credits.iter().all(|&credits| credits <= MAX_CREDITS), "a player has too many credits")?;
        let agents = |team| SpikeMode::TEAMS.members(team).map(|seat| self.players[seat].agent);
        require(all_differ(agents(0)) && all_differ(agents(1)), "two teammates are the same agent")?;
        self.players.iter().try_for_each(SavedPlayer::check)
    }
}

impl Match {
    /// The round that is about to be played. Call it as a buy phase starts, or once a round is over.
    ///
    /// None in another mode, and when the match is decided.
    pub fn save(&self) -> Option<SavedMatch> {
        let ActiveMode::Spike(mode) = &self.mode else { return None };
        let outcome = |&PastRound { winner, reason, .. }| SavedOutcome { winner, reason };
        self.winner().is_none().then(|| SavedMatch {
            length: mode.round.length,
            tick: self.world.tick,
            round: mode.past_rounds.len() as u8 + 1,
            score: self.score(),
            losses_in_a_row: mode.scores.map(|team| team.losses_in_a_row),
            past_rounds: mode.past_rounds.iter().map(outcome).collect(),
            credits: mode.wallets.map(|wallet| wallet.credits),
            players: self.world.players.each_ref().map(|player| SavedPlayer::of(&self.world, player)),
        })
    }

    /// Starts the saved round's buy phase.
    pub fn restore(seed: u64, map: &Arc<Map>, saved: &SavedMatch) -> Self {
        let mut world = World::new(seed, map, SpikeMode::TEAMS);
        world.restore(saved.tick, saved.players);
        let mut mode = SpikeMode::new(seed, saved.length);
        for team in &mut mode.scores {
            (team.score, team.losses_in_a_row) = (saved.score[team.team], saved.losses_in_a_row[team.team]);
        }
        let past_round = |(&SavedOutcome { winner, reason }, number)| PastRound { winner, reason, number };
        mode.past_rounds = saved.past_rounds.iter().zip(1..).map(past_round).collect();
        mode.wallets = saved.credits.map(|credits| Wallet { credits, shield_purchase: None });
        mode.round.number = saved.round - 1;
        mode.start_round(&mut world);
        world.record_positions();
        Self { world, mode: ActiveMode::Spike(mode) }
    }

    /// Gives a buy phase its whole time again. Called before every tick, it stops the clock.
    pub fn rewind_buy_phase(&mut self) {
        if let ActiveMode::Spike(SpikeMode { round, .. }) = &mut self.mode
            && round.phase == Phase::Buy
        {
            round.clock = round.phase_ticks;
        }
    }
}
