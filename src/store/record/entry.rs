//! One player's part in one match, worked out from the match's result.

use super::{Figures, NewBest};
use crate::shooter::replay::{MatchResult, PersonResult};
use crate::shooter::rules::mode::Mode;
use serde::{Deserialize, Serialize};
use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::Display)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Opponents {
    Bots,
    People,
}

/// Figures from different categories are never added together.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Category {
    pub mode: Mode,
    pub against: Opponents,
}

impl Category {
    pub const ALL: [Self; 4] = [
        Self { mode: Mode::Spike, against: Opponents::Bots },
        Self { mode: Mode::Spike, against: Opponents::People },
        Self { mode: Mode::Deathmatch, against: Opponents::Bots },
        Self { mode: Mode::Deathmatch, against: Opponents::People },
    ];
}

/// As it is stored.
impl fmt::Display for Category {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}.{}", self.mode, self.against)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::Display)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum MatchOutcome {
    Won,
    Lost,
    /// They had no seat at the end.
    Left,
}

/// It is stored as JSON, so a new field needs a default.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct MatchEntry {
    pub id: String,
    /// RFC 3339, in UTC.
    pub finished_at: String,
    #[serde(flatten)]
    pub category: Category,
    /// The bots' level, or `None` in a room without bots.
    pub bots: Option<String>,
    pub private: bool,
    pub map: String,
    pub agent: String,
    pub outcome: MatchOutcome,
    /// In a spike match: the rounds won by the player's team, and by the other.
    pub score: Option<[u8; 2]>,
    /// In a deathmatch that they finished: their place, from 1.
    pub place: Option<u8>,
    pub rounds: u32,
    pub kills: u32,
    pub deaths: u32,
    pub assists: u32,
    pub damage: u32,
    pub hits: u32,
    pub head_hits: u32,
    /// The personal bests that were set in it.
    pub bests: Vec<NewBest>,
}

impl MatchEntry {
    pub(super) fn of(result: &MatchResult, person: &PersonResult, finished_at: String) -> Self {
        let (player, is_spike) = (&person.player, result.mode.is_spike());
        let outcome = match (person.finished, player.team == result.winner) {
            (false, _) => MatchOutcome::Left,
            (true, true) => MatchOutcome::Won,
            (true, false) => MatchOutcome::Lost,
        };
        Self {
            id: result.id.clone(),
            finished_at,
            category: Category { mode: result.mode, against: opponents(result, person) },
            bots: result.bots.clone(),
            private: result.private,
            map: result.map.clone(),
            agent: player.agent.clone(),
            outcome,
            score: is_spike.then(|| [result.score[player.team], result.score[1 - player.team]]),
            place: result.players.get(player.seat).and_then(|seat| seat.rank).filter(|_| person.finished),
            rounds: person.rounds,
            kills: player.kills,
            deaths: player.deaths,
            assists: player.assists,
            damage: player.damage,
            hits: player.hits,
            head_hits: player.head_hits,
            bests: Vec::new(),
        }
    }

    pub fn figures(&self) -> Figures {
        Figures {
            matches: 1,
            wins: (self.outcome == MatchOutcome::Won).into(),
            losses: (self.outcome == MatchOutcome::Lost).into(),
            rounds: self.rounds.into(),
            kills: self.kills.into(),
            deaths: self.deaths.into(),
            assists: self.assists.into(),
            damage: self.damage.into(),
            hits: self.hits.into(),
            head_hits: self.head_hits.into(),
        }
    }
}

/// Someone who only looked in does not make it a match against people.
fn opponents(result: &MatchResult, person: &PersonResult) -> Opponents {
    let is_opponent = |other: &PersonResult| {
        let took_part = other.finished || seated_ticks(other) >= result.ticks / 4;
        other.player.human && other.player.team != person.player.team && took_part
    };
    if result.bots.is_none() || result.people.iter().any(is_opponent) { Opponents::People } else { Opponents::Bots }
}

pub(super) fn seated_ticks(person: &PersonResult) -> u32 {
    let own_seats = person.stints.iter().filter(|stint| !stint.takeover);
    own_seats.map(|stint| stint.to_tick + 1 - stint.from_tick).sum()
}
