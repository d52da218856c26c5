//! A match's statistics between two rounds, in the form that a checkpoint stores.

use super::MatchStats;
use crate::engine::saved::{FormatError, MAX_COUNT, require};
use crate::shooter::modes::{Match, SavedMatch};
use crate::shooter::replay::RoundResult;
use crate::shooter::replay::people::{People, SavedPeople};
use crate::shooter::rules::{SEATS, Seat};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SavedStats {
    /// In the form that a match's result stores.
    rounds: Vec<RoundResult>,
    /// By seat.
    hits: [u32; SEATS],
    head_hits: [u32; SEATS],
    people: SavedPeople,
}

impl SavedStats {
    pub fn check(&self, game: &SavedMatch) -> Result<(), FormatError> {
        require(self.rounds.iter().map(|round| round.number).eq(1..game.round), "the report lacks a round")?;
        require(self.rounds.iter().all(|round| is_possible(round, game.tick)), "a past round is impossible")?;
        require(self.hits.iter().chain(&self.head_hits).all(|&hits| hits <= MAX_COUNT), "a seat has too many hits")?;
        self.people.check()
    }
}

fn is_possible(round: &RoundResult, latest_tick: u32) -> bool {
    let in_kills = round.kills.iter().flat_map(|kill| kill.killer.into_iter().chain([kill.victim])).map(Seat::from);
    let mut seats = in_kills.chain(round.plant.iter().chain(&round.defuse).map(|action| action.seat));
    [round.buy_tick, round.live_tick, round.end_tick, latest_tick].is_sorted()
        && round.winner.max(round.attackers) < 2
        && seats.all(|seat| seat < SEATS)
}

impl MatchStats {
    /// Call it with [`Match::save`].
    pub fn save(&self) -> SavedStats {
        let (rounds, people) = (self.finished_rounds.clone(), self.people.save());
        SavedStats { rounds, hits: self.hits, head_hits: self.head_hits, people }
    }

    /// `game` has just been restored from the same checkpoint.
    pub fn restore(saved: &SavedStats, game: &Match) -> Self {
        Self {
            finished_rounds: saved.rounds.clone(),
            round: RoundResult::default(),
            hits: saved.hits,
            head_hits: saved.head_hits,
            people: People::restore(&saved.people, game),
        }
    }
}
