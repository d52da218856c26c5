//! What is kept of a finished match. It holds no address and no session.

use crate::engine::random;
use crate::shooter::rules::agents::Agent;
use crate::shooter::rules::{Seat, Team};
use crate::shooter::sim::Match;
use crate::shooter::view::{Board, PastRound};
use crate::shooter::wire::Occupant;
use rand::RngExt;
use serde::Serialize;

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct MatchResult {
    /// Unguessable, since it is all that guards a private room's match.
    pub id: String,
    pub private: bool,
    pub seed: u64,
    pub map: String,
    pub ticks: u32,
    pub score: [u8; 2],
    pub winner: Team,
    pub rounds: Vec<PastRound>,
    pub players: Vec<PlayerResult>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct PlayerResult {
    pub seat: Seat,
    pub name: String,
    pub human: bool,
    pub agent: Agent,
    pub kills: u32,
    pub deaths: u32,
    pub assists: u32,
    pub damage: u32,
}

/// Twenty-four hexadecimal digits that tell nothing of the seed.
pub fn match_id(seed: u64) -> String {
    let mut rolls = random::stream(seed, "id", 0);
    (0..3).map(|_| format!("{:08x}", rolls.random::<u32>())).collect()
}

impl MatchResult {
    pub(super) fn new(game: &Match, seed: u64, winner: Team, roster: &[Occupant], private: bool) -> Self {
        let mut board = Board::default();
        game.board(None, &mut board);
        let players = board.players.iter().zip(roster).map(|(tally, occupant)| PlayerResult {
            seat: tally.seat,
            name: occupant.name.clone(),
            human: occupant.human,
            agent: tally.agent,
            kills: tally.kills,
            deaths: tally.deaths,
            assists: tally.assists,
            damage: tally.damage,
        });
        Self {
            id: match_id(seed),
            private,
            seed,
            map: game.map().name.clone(),
            ticks: board.round.tick,
            score: game.score(),
            winner,
            players: players.collect(),
            rounds: board.history,
        }
    }
}
