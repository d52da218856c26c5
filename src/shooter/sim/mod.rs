//! The match. [`Match::tick`] advances everything from the seats' commands; there is no clock, and every roll comes
//! from the seed. Its fields are private and it is not serialisable: the only ways out are a seat's
//! [`View`](super::protocol::view::View), the public [`PublicView`](super::protocol::view::Board), [`Event`]s for statistics, and an
//! [`ReplayFrame`] for the replay.

mod acting;
mod aiming;
mod arms;
mod board;
mod calls;
mod casting;
mod damage;
mod drops;
mod effects;
mod events;
mod history;
mod kit;
mod news;
mod objects;
mod overview;
mod player;
mod rounds;
mod shop;
mod shots;
mod sight;
mod spike;
#[cfg(test)]
mod tests;
mod viewing;

pub use events::{Cause, Event};
pub use overview::ReplayFrame;

use super::map::Map;
use super::protocol::command::{Command, Order, Refusal};
use super::protocol::view::{Kill, PastRound, Round, TeamScore};
use super::rules::round::{MatchLength, Phase, Side};
use super::rules::{SEATS, Seat, Team, Teams, seats_of, team_of};
use crate::engine::grid::Grid;
use crate::engine::{cache, random};
use arrayvec::ArrayVec;
use history::History;
use objects::Object;
use overview::Spectacle;
use player::Player;
use rand_pcg::Pcg32;
use spike::SpikeLocation;
use std::sync::Arc;

/// What one seat does in one tick: usually one command, none when it is late, and two when it is catching up.
pub type Commands = ArrayVec<Command, 2>;

#[derive(Clone)]
pub struct Match {
    map: Arc<Map>,
    /// The map's walls, and the barriers standing now.
    grid: Grid,
    round: Round,
    teams: [TeamScore; 2],
    past_rounds: Vec<PastRound>,
    players: [Player; SEATS],
    /// In order of id.
    objects: Vec<Object>,
    spike: SpikeLocation,
    history: History,
    feed: Vec<Kill>,
    kills_so_far: u32,
    events: Vec<Event>,
    spectacle: Spectacle,
    spike_rolls: Pcg32,
}

impl Match {
    pub fn new(seed: u64, map: &Arc<Map>) -> Self {
        Self::of_length(seed, map, MatchLength::Full)
    }

    pub fn of_length(seed: u64, map: &Arc<Map>, length: MatchLength) -> Self {
        let mut game = Self {
            map: Arc::clone(map),
            grid: map.grid.clone(),
            round: Round { length, ..Round::default() },
            teams: [0, 1].map(|team| TeamScore { team, ..TeamScore::default() }),
            past_rounds: Vec::new(),
            players: std::array::from_fn(|seat| Player::new(seed, seat)),
            objects: Vec::new(),
            spike: SpikeLocation::Carried(0),
            history: History::default(),
            feed: Vec::new(),
            kills_so_far: 0,
            events: Vec::new(),
            spectacle: Spectacle::default(),
            spike_rolls: random::stream(seed, "spike", 0),
        };
        game.start_round();
        game.history.record(0, &game.players);
        game
    }

    pub fn tick(&mut self, commands: &[Commands; SEATS]) {
        self.events.clear();
        self.spectacle.clear();
        self.round.tick += 1;
        self.age_feed();
        let shots = self.run_commands(commands);
        self.history.record(self.round.tick, &self.players);
        // Every shot of a tick lands before anyone dies of one, so two players can kill each other.
        for shot in shots {
            self.resolve_shot(shot);
        }
        self.run_objects();
        self.settle_deaths();
        self.run_interactions();
        self.run_clock();
    }

    /// [Warms](cache::warm) what a tick will use beyond the match's own bytes.
    pub fn warm(&self) {
        self.grid.warm();
        cache::warm(&self.objects[..]);
        cache::warm(&self.feed[..]);
        cache::warm(&self.past_rounds[..]);
        self.players.iter().for_each(|player| player.news.warm());
    }

    pub fn order(&mut self, seat: Seat, order: Order) -> Result<(), Refusal> {
        match order {
            Order::Buy(item) => self.buy(seat, item),
            Order::Sell(item) => self.sell(seat, item),
            Order::Become(agent) => self.swap_agent(seat, agent),
            Order::Ping(spot) => self.ping(seat, spot),
            Order::Call { call, place, count } => self.call_out(seat, call, place, count),
        }
    }

    pub const fn map(&self) -> &Arc<Map> {
        &self.map
    }

    pub const fn round(&self) -> Round {
        self.round
    }

    pub fn is_alive(&self, seat: Seat) -> bool {
        self.players[seat].is_alive()
    }

    /// What happened in the last tick, and through orders since. It hides nothing, so it is never sent to a seat.
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    pub const fn teams(&self) -> Teams {
        Teams::new([0, 0, 0, 0, 0, 1, 1, 1, 1, 1])
    }

    pub const fn attackers(&self) -> Team {
        self.round.length.attackers(self.round.number)
    }

    fn side(&self, seat: Seat) -> Side {
        if team_of(seat) == self.attackers() { Side::Attack } else { Side::Defence }
    }

    fn living_enemies(&self, seat: Seat) -> impl Iterator<Item = &Player> {
        self.players[seats_of(1 - team_of(seat))].iter().filter(|enemy| enemy.is_alive())
    }

    /// Where a seat may walk now.
    fn walkable(&self, seat: Seat) -> &Grid {
        if self.round.phase == Phase::Buy { self.map.pen(self.side(seat)) } else { &self.grid }
    }
}
