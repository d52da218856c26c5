//! Game modes, and the [`Match`] that joins one to a world.
//!
//! A match's fields are private and it is not serialisable. The only ways out are a seat's [`View`], the
//! [`PublicView`], [`Event`]s for statistics, a [`ReplayFrame`], and between rounds a [`SavedMatch`].

mod active_mode;
mod deathmatch;
mod range;
mod spike;
#[cfg(test)]
mod tests;

pub use super::protocol::event::{Cause, Event};
pub use super::world::{Commands, PlayerStats};
pub use spike::{SavedMatch, SpikeMode};

use super::map::Map;
use super::protocol::command::{Order, Refusal};
use super::protocol::replay_frame::ReplayFrame;
use super::protocol::view::{DamageRecap, Me, PublicView, Round, View};
use super::rules::agents::Agent;
use super::rules::economy::Item;
use super::rules::mode::Mode;
use super::rules::round::{MatchLength, Phase};
use super::rules::{SEATS, Seat, Team, Teams, seconds};
use super::world::{GameRules, World};
use active_mode::ActiveMode;
use std::sync::Arc;

/// A match with no end is replaced by a new one after this long, because times in subticks overflow after three days.
const MAX_ENDLESS_TICKS: u32 = seconds(12 * 60 * 60);

/// A mode decides who spawns where, what can be bought and who wins. Who is an enemy is part of [`GameRules`].
pub trait GameMode: GameRules {
    /// Spawns the occupied seats' players in a new world.
    fn start(&mut self, world: &mut World);

    /// Runs after each tick of the world.
    fn update(&mut self, world: &mut World);

    /// An empty seat has been filled. Its player is dead until the mode spawns them.
    fn on_seat_filled(&mut self, _world: &mut World, _seat: Seat) {}

    /// A seat is about to be emptied. Its player is still where they were.
    fn on_seat_emptied(&mut self, _world: &mut World, _seat: Seat) {}

    /// Another person or bot has taken a seat, bringing the `kills` that they already have in this match.
    fn on_holder_changed(&mut self, _world: &World, _seat: Seat, _kills: u32) {}

    fn buy(&mut self, world: &mut World, seat: Seat, item: Item) -> Result<(), Refusal>;
    fn sell(&mut self, world: &mut World, seat: Seat, item: Item) -> Result<(), Refusal>;
    fn select_agent(&mut self, world: &mut World, seat: Seat, agent: Agent) -> Result<(), Refusal>;

    /// The clock and the phase.
    fn round(&self, world: &World) -> Round;

    /// Rounds won, by team. In a free-for-all, the two highest scores.
    fn score(&self) -> [u8; 2];

    /// Some once the match is decided.
    fn winner(&self) -> Option<Team>;

    /// The match is decided, and its result has been shown for long enough.
    fn is_finished(&self) -> bool;

    // Each of these adds the mode's own fields to what the world has filled in.
    fn extend_me(&self, _world: &World, _me: &mut Me) {}
    fn extend_public_view(&self, _viewer: Option<Seat>, _public: &mut PublicView) {}
    fn extend_view(&self, _world: &World, _viewer: Seat, _view: &mut View) {}
    fn extend_replay_frame(&self, _frame: &mut ReplayFrame) {}
}

/// What a match is set up with, besides its seed and its map. The default is a full spike match.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MatchOptions {
    pub mode: Mode,
    pub length: MatchLength,
    /// False for a seat that starts empty.
    pub occupied: [bool; SEATS],
    /// Plays a deathmatch that nobody wins, between the teams of `mode`.
    pub warm_up: bool,
}

impl Default for MatchOptions {
    fn default() -> Self {
        Self { mode: Mode::Spike, length: MatchLength::Full, occupied: [true; SEATS], warm_up: false }
    }
}

#[derive(Clone)]
pub struct Match {
    world: World,
    mode: ActiveMode,
}

impl Match {
    /// A full spike match.
    pub fn new(seed: u64, map: &Arc<Map>) -> Self {
        Self::with_options(seed, map, MatchOptions::default())
    }

    /// The map must support the mode.
    pub fn with_options(seed: u64, map: &Arc<Map>, options: MatchOptions) -> Self {
        let mut mode = ActiveMode::new(seed, options);
        let mut world = World::new(seed, map, mode.teams());
        world.occupied = options.occupied;
        mode.start(&mut world);
        world.record_positions();
        Self { world, mode }
    }

    pub fn tick(&mut self, commands: &[Commands; SEATS]) {
        if let ActiveMode::Range(range) = &mut self.mode {
            let commands = range.add_dummy_commands(&self.world, commands);
            self.world.tick(&commands, &mut self.mode);
        } else {
            self.world.tick(commands, &mut self.mode);
        }
        self.mode.update(&mut self.world);
    }

    /// Prefetches what a tick will use beyond the match's own bytes.
    pub fn prefetch(&self) {
        self.world.prefetch();
    }

    pub fn order(&mut self, seat: Seat, order: Order) -> Result<(), Refusal> {
        let Self { world, mode } = self;
        match order {
            Order::Buy(item) => mode.buy(world, seat, item),
            Order::Sell(item) => mode.sell(world, seat, item),
            Order::SelectAgent(agent) => mode.select_agent(world, seat, agent),
            Order::Ping(point) => world.ping(seat, point),
            Order::Callout { call, place, count } => world.call_out(seat, call, place, count),
        }
    }

    /// Empties a seat, or fills an empty one. The mode decides when a new player spawns.
    pub fn set_occupied(&mut self, seat: Seat, occupied: bool) {
        let Self { world, mode } = self;
        match (world.occupied[seat], occupied) {
            // A range keeps its player's body while they are away, and fills the other seats itself.
            _ if mode.name() == Mode::Range => {}
            (false, true) => {
                world.occupied[seat] = true;
                mode.on_seat_filled(world, seat);
            }
            (true, false) => {
                mode.on_seat_emptied(world, seat);
                world.remove_player(seat);
            }
            _ => {}
        }
    }

    pub const fn is_occupied(&self, seat: Seat) -> bool {
        self.world.occupied[seat]
    }

    /// Says that another person or bot has this seat now, and how many kills they already have in this match.
    pub fn change_holder(&mut self, seat: Seat, kills: u32) {
        self.mode.on_holder_changed(&self.world, seat, kills);
    }

    /// The rules being played. A warm-up is a deathmatch.
    pub const fn mode(&self) -> Mode {
        self.mode.name()
    }

    pub fn is_warm_up(&self) -> bool {
        self.round().phase == Phase::Lobby
    }

    /// False for a warm-up and a range, which never have a result.
    pub fn is_recorded(&self) -> bool {
        !self.is_warm_up() && self.mode() != Mode::Range
    }

    /// Rounds won, by team. In a free-for-all, the two highest scores.
    pub fn score(&self) -> [u8; 2] {
        self.mode.score()
    }

    /// Whether the dead player in `seat` may look out of `body`. Where the dead respawn, they watch nobody.
    pub fn may_follow(&self, seat: Seat, body: Seat) -> bool {
        self.mode().is_spike() && !self.teams().are_enemies(seat, body) && self.is_alive(body)
    }

    pub const fn map(&self) -> &Arc<Map> {
        &self.world.map
    }

    pub const fn teams(&self) -> Teams {
        self.world.teams
    }

    pub fn round(&self) -> Round {
        self.mode.round(&self.world)
    }

    pub fn winner(&self) -> Option<Team> {
        self.mode.winner()
    }

    pub fn is_finished(&self) -> bool {
        self.mode.is_finished()
    }

    pub fn is_alive(&self, seat: Seat) -> bool {
        self.world.is_alive(seat)
    }

    /// The teammate who plays `agent`, or `seat` itself if no other does.
    pub fn teammate_playing(&self, seat: Seat, agent: Agent) -> Seat {
        self.world.teammate_playing(seat, agent).unwrap_or(seat)
    }

    /// What happened in the last tick, and through orders since. It hides nothing, so it is never sent to a seat.
    pub fn events(&self) -> &[Event] {
        &self.world.events
    }

    /// A seat's totals so far. The damage is live, so it is never sent to a seat during a round.
    pub const fn seat_totals(&self, seat: Seat) -> PlayerStats {
        self.world.players[seat].stats
    }

    pub fn me(&self, seat: Seat) -> Me {
        let mut me = self.world.me(seat);
        self.mode.extend_me(&self.world, &mut me);
        me
    }

    /// Fills `public` for a seat, or for a spectator.
    pub fn fill_public_view(&self, viewer: Option<Seat>, public: &mut PublicView) {
        public.round = self.round();
        self.world.fill_public_view(public);
        self.mode.extend_public_view(viewer, public);
    }

    /// Fills `view`, reusing its lists. Its events are those after tick `since`.
    pub fn view(&self, seat: Seat, since: u32, view: &mut View) {
        self.fill_public_view(Some(seat), &mut view.board);
        view.me = self.me(seat);
        self.world.fill_view(seat, since, view);
        self.mode.extend_view(&self.world, seat, view);
    }

    /// Fills a seat's damage recap alone, for a dead player who is following someone else's view.
    pub fn fill_recap(&self, seat: Seat, recap: &mut Vec<DamageRecap>) {
        self.world.fill_recap(seat, recap);
    }

    /// Fills everything in `frame` except its events.
    pub fn fill_replay_frame(&self, frame: &mut ReplayFrame) {
        self.fill_public_view(None, &mut frame.board);
        self.world.fill_replay_frame((0..SEATS).map(|seat| self.me(seat)), frame);
        self.mode.extend_replay_frame(frame);
    }

    /// Adds the last tick's events to `frame`.
    pub fn add_replay_events(&self, frame: &mut ReplayFrame) {
        self.world.add_replay_events(frame);
    }
}
