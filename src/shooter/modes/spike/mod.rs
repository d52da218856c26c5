//! The spike mode: two teams of five take turns to plant and defuse, over rounds with a buy phase and an economy.

mod interactions;
mod objective;
mod pause;
mod rounds;
mod saved;
mod shop;

pub use objective::SpikeLocation;
pub use saved::SavedMatch;

use super::{ActiveMode, GameMode, Match};
use crate::engine::grid::Tile;
use crate::engine::random;
use crate::shooter::protocol::command::Refusal;
use crate::shooter::protocol::replay_frame::ReplayFrame;
use crate::shooter::protocol::view::{Me, PastRound, PublicView, Round, TeamScore, View};
use crate::shooter::rules::agents::Agent;
use crate::shooter::rules::economy::{Item, KILL_CREDITS};
use crate::shooter::rules::round::{MatchLength, Phase, READY_TICKS, Side};
use crate::shooter::rules::{SEATS, Seat, Team, Teams};
use crate::shooter::world::{GameRules, Player, World};
use rand_pcg::Pcg32;
use shop::Wallet;

#[derive(Clone)]
pub struct SpikeMode {
    /// Its `tick` is not kept here, but in the world.
    pub(super) round: Round,
    pub(super) scores: [TeamScore; 2],
    pub(super) past_rounds: Vec<PastRound>,
    pub(super) wallets: [Wallet; SEATS],
    pub(super) spike: SpikeLocation,
    /// A pause has been asked for. It holds this buy phase, or the next.
    has_pause: bool,
    /// By team: somebody was in it when this round went live.
    started_round: [bool; 2],
    /// Those who left their seats in this buy phase, with what they had.
    benched: Vec<Player>,
    carrier_rng: Pcg32,
}

impl SpikeMode {
    /// A team keeps its number when the sides swap.
    pub const TEAMS: Teams = Teams::FIVE_A_SIDE;

    pub(super) fn new(seed: u64, length: MatchLength) -> Self {
        Self {
            round: Round { length, ..Round::default() },
            scores: [0, 1].map(|team| TeamScore { team, ..TeamScore::default() }),
            past_rounds: Vec::new(),
            wallets: Default::default(),
            spike: SpikeLocation::Carried(0),
            has_pause: false,
            started_round: [false; 2],
            benched: Vec::new(),
            carrier_rng: random::stream(seed, "spike", 0),
        }
    }

    const fn attackers(&self) -> Team {
        self.round.length.attackers(self.round.number)
    }

    const fn side(&self, seat: Seat) -> Side {
        if Self::TEAMS.of(seat) == self.attackers() { Side::Attack } else { Side::Defence }
    }
}

impl GameRules for SpikeMode {
    fn teams(&self) -> Teams {
        Self::TEAMS
    }

    fn on_death(&mut self, world: &mut World, victim: Seat, killer: Option<Seat>) {
        if self.spike == SpikeLocation::Carried(victim) {
            self.drop_spike(world, victim, world.players[victim].feet());
        }
        if let Some(killer) = killer {
            self.wallets[killer].earn(KILL_CREDITS);
        }
    }

    fn on_drop_objective(&mut self, world: &mut World, seat: Seat) {
        self.toss_spike(world, seat);
    }

    fn on_tile_blocked(&mut self, world: &World, tile: Tile) {
        if let SpikeLocation::Dropped { position, .. } = &mut self.spike {
            *position = world.pushed_out_of(tile, *position);
        }
    }
}

impl GameMode for SpikeMode {
    fn start(&mut self, world: &mut World) {
        self.start_round(world);
    }

    fn update(&mut self, world: &mut World) {
        self.pick_up_spike(world);
        self.update_interactions(world);
        self.update_clock(world);
    }

    fn on_seat_filled(&mut self, world: &mut World, seat: Seat) {
        if self.round.phase == Phase::Buy {
            self.spawn(world, seat);
            if let Some(before) = self.benched.extract_if(.., |benched| benched.seat == seat).next() {
                world.players[seat].take_loadout(before);
            }
            // With no attacker to hand it to, the spike was left on the ground.
            let is_alone = Self::TEAMS.teammates(seat).all(|other| other == seat || !world.occupied[other]);
            if is_alone && self.side(seat) == Side::Attack {
                self.spike = SpikeLocation::Carried(seat);
            }
        }
    }

    fn on_seat_emptied(&mut self, world: &mut World, seat: Seat) {
        if self.round.phase == Phase::Buy {
            self.benched.push(world.players[seat].clone());
        }
        if self.spike == SpikeLocation::Carried(seat) {
            self.drop_spike(world, seat, world.players[seat].feet());
        }
    }

    fn buy(&mut self, world: &mut World, seat: Seat, item: Item) -> Result<(), Refusal> {
        self.require_buy_phase()?;
        shop::buy(world, seat, &mut self.wallets[seat], item)
    }

    fn sell(&mut self, world: &mut World, seat: Seat, item: Item) -> Result<(), Refusal> {
        self.require_buy_phase()?;
        shop::sell(&mut world.players[seat], &mut self.wallets[seat], item)
    }

    fn select_agent(&mut self, world: &mut World, seat: Seat, agent: Agent) -> Result<(), Refusal> {
        self.require_buy_phase()?;
        shop::swap_agent(world, seat, &mut self.wallets, agent)
    }

    fn round(&self, world: &World) -> Round {
        let phase = if self.is_paused() { Phase::Paused } else { self.round.phase };
        Round { tick: world.tick, phase, ..self.round }
    }

    fn score(&self) -> [u8; 2] {
        self.scores.map(|team| team.score)
    }

    fn winner(&self) -> Option<Team> {
        self.scores.iter().position(|team| team.score == self.round.length.rounds_to_win())
    }

    fn is_finished(&self) -> bool {
        self.round.phase == Phase::Result && self.round.clock == 0
    }

    fn extend_me(&self, world: &World, me: &mut Me) {
        me.credits = self.wallets[me.seat].credits;
        me.interaction = self.available_interaction(world, me.seat);
        me.side = self.side(me.seat);
    }

    fn extend_public_view(&self, viewer: Option<Seat>, public: &mut PublicView) {
        self.scores[..].clone_into(&mut public.teams);
        public.history.clone_from(&self.past_rounds);
        // Credits are shown to teammates only, and so never to a spectator.
        for seat in viewer.into_iter().flat_map(|viewer| Self::TEAMS.teammates(viewer)) {
            public.players[seat].credits = Some(self.wallets[seat].credits);
        }
    }

    fn extend_view(&self, world: &World, viewer: Seat, view: &mut View) {
        view.spike = self.spike_for(world, viewer);
        view.shop.clear();
        if self.round.phase == Phase::Buy {
            let offer = |&item| shop::offer(&world.players[viewer], &self.wallets[viewer], item);
            view.shop.extend(Item::ALL.iter().map(offer));
        }
    }

    fn extend_replay_frame(&self, frame: &mut ReplayFrame) {
        frame.spike = self.spike.to_view();
    }
}

/// What the arena and the match's report need of a spike match. In another mode these do nothing.
impl Match {
    pub const fn attackers(&self) -> Team {
        if let ActiveMode::Spike(mode) = &self.mode { mode.attackers() } else { 0 }
    }

    /// Leaves only a moment of the buy phase. The arena calls it when everyone is ready.
    pub fn shorten_buy_phase(&mut self) {
        if let ActiveMode::Spike(SpikeMode { round, .. }) = &mut self.mode
            && round.phase == Phase::Buy
        {
            round.clock = round.clock.min(READY_TICKS);
        }
    }

    /// What a seat's guns, shield and charges would cost to buy.
    pub fn loadout_value(&self, seat: Seat) -> u32 {
        shop::loadout_value(&self.world.players[seat])
    }

    /// It is secret from the defenders.
    pub const fn spike_carrier(&self) -> Option<Seat> {
        match self.mode {
            ActiveMode::Spike(SpikeMode { spike: SpikeLocation::Carried(carrier), .. }) => Some(carrier),
            _ => None,
        }
    }

    /// Hands a carried spike to a living attacker. It does nothing for anyone else, or when nobody carries it.
    pub fn give_spike(&mut self, to: Seat) {
        if let ActiveMode::Spike(mode) = &mut self.mode
            && matches!(mode.spike, SpikeLocation::Carried(_))
            && self.world.is_alive(to)
            && mode.side(to) == Side::Attack
        {
            mode.spike = SpikeLocation::Carried(to);
        }
    }
}
