//! Deathmatch: everyone for themselves, with free guns, no abilities and quick respawns.
//!
//! A room's warm-up plays the same rules between the room's teams, with no score and no clock.

mod loadout;
mod spawning;

use super::{GameMode, MAX_ENDLESS_TICKS};
use crate::engine::random;
use crate::shooter::protocol::command::Refusal;
use crate::shooter::protocol::event::Event;
use crate::shooter::protocol::view::{Me, PublicView, Round, TeamScore, View};
use crate::shooter::rules::agents::Agent;
use crate::shooter::rules::deathmatch::{DEFAULT_GUN, RESPAWN_TICKS, SPAWN_PROTECTION_TICKS};
use crate::shooter::rules::economy::{Item, ItemKind};
use crate::shooter::rules::round::{MatchLength, Phase, RESULT_TICKS, RoundEndReason, Side};
use crate::shooter::rules::weapons::Weapon;
use crate::shooter::rules::{SEATS, Seat, Team, Teams};
use crate::shooter::world::{GameRules, Kit, Restrictions, World};
use rand_pcg::Pcg32;
use std::cmp::Reverse;

/// What the mode keeps for each seat.
#[derive(Clone, Copy)]
pub(super) struct Contestant {
    /// The kills of whoever holds the seat, which are what the scoreboard shows.
    pub(super) kills: u8,
    /// The tick at which they got to that many, which settles ties.
    scored_at: u32,
    streak: u8,
    /// What they spawn with.
    gun: Weapon,
    pub(super) respawn_at: u32,
}

impl Contestant {
    const NEW: Self = Self { kills: 0, scored_at: 0, streak: 0, gun: DEFAULT_GUN, respawn_at: 0 };
}

#[derive(Clone)]
pub struct DeathmatchMode {
    /// Its `tick` is not kept here, but in the world.
    pub(super) round: Round,
    teams: Teams,
    pub(super) contestants: [Contestant; SEATS],
    /// The seats from first place to last. Empty seats come at the end.
    standings: [Seat; SEATS],
    warm_up_ticks_left: u32,
    spawn_rng: Pcg32,
}

impl DeathmatchMode {
    pub(super) fn new(seed: u64, length: MatchLength) -> Self {
        let clock = length.deathmatch_ticks();
        Self {
            round: Round { phase: Phase::Live, number: 1, clock, phase_ticks: clock, length, ..Round::default() },
            ..Self::warm_up(seed, length, Teams::FREE_FOR_ALL)
        }
    }

    pub(super) fn warm_up(seed: u64, length: MatchLength, teams: Teams) -> Self {
        Self {
            round: Round { phase: Phase::Lobby, number: 1, length, ..Round::default() },
            teams,
            contestants: [Contestant::NEW; SEATS],
            standings: std::array::from_fn(|seat| seat),
            warm_up_ticks_left: MAX_ENDLESS_TICKS,
            spawn_rng: random::stream(seed, "spawns", 0),
        }
    }

    fn respawn_those_due(&mut self, world: &mut World) {
        for (seat, contestant) in self.contestants.iter().enumerate() {
            if world.occupied[seat] && !world.is_alive(seat) && world.tick >= contestant.respawn_at {
                spawning::respawn(world, seat, &mut self.spawn_rng);
                loadout::issue(&mut world.players[seat], contestant.gun);
                world.players[seat].status.protected = SPAWN_PROTECTION_TICKS;
            }
        }
    }

    fn update_standings(&mut self, world: &World) {
        self.standings.sort_unstable_by_key(|&seat| {
            let Contestant { kills, scored_at, .. } = self.contestants[seat];
            (!world.occupied[seat], Reverse(kills), scored_at, seat)
        });
    }

    fn end_reason(&self) -> Option<RoundEndReason> {
        if self.contestants[self.standings[0]].kills >= self.round.length.kills_to_win() {
            Some(RoundEndReason::KillLimit)
        } else {
            (self.round.clock == 0).then_some(RoundEndReason::Time)
        }
    }

    fn end_match(&mut self, world: &mut World, reason: RoundEndReason) {
        let winner = self.teams.of(self.standings[0]);
        self.round = Round {
            phase: Phase::Result,
            clock: RESULT_TICKS,
            phase_ticks: RESULT_TICKS,
            winner: Some(winner),
            reason: Some(reason),
            ..self.round
        };
        world.restrictions = Restrictions { movement_disabled: true, combat_disabled: true, ..Restrictions::default() };
        // Any sooner, the figures would tell how hurt the other players are.
        world.publish_damage();
        world.events.push(Event::RoundEnd { winner, reason });
    }
}

impl GameRules for DeathmatchMode {
    fn teams(&self) -> Teams {
        self.teams
    }

    fn on_death(&mut self, world: &mut World, victim: Seat, killer: Option<Seat>) {
        self.contestants[victim].streak = 0;
        self.contestants[victim].respawn_at = world.tick + RESPAWN_TICKS;
        // Every gun is free, so those of the dead would only litter the floor.
        world.remove_entities(|entity| entity.gun.is_some() && entity.owner == victim);

        let Some(killer) = killer else { return };
        let (player, contestant) = (&mut world.players[killer], &mut self.contestants[killer]);
        // The world has given an ult point for the kill.
        player.kit = Kit::empty(player.kit.agent);
        // A killer who was shot dead in the same tick still scores, but stays dead.
        if player.health > 0 {
            loadout::refill(player);
            contestant.streak = contestant.streak.saturating_add(1);
        }
        if self.round.phase == Phase::Live {
            (contestant.kills, contestant.scored_at) = (contestant.kills + 1, world.tick);
        }
    }
}

impl GameMode for DeathmatchMode {
    fn start(&mut self, world: &mut World) {
        // Each player is the first of a team of one, so the world would make them all the same agent.
        for (player, &agent) in world.players.iter_mut().zip(Agent::ALL.iter().cycle()) {
            player.kit = Kit::empty(agent);
        }
        self.respawn_those_due(world);
        self.update_standings(world);
    }

    fn update(&mut self, world: &mut World) {
        self.round.clock = self.round.clock.saturating_sub(1);
        match self.round.phase {
            Phase::Lobby => self.warm_up_ticks_left = self.warm_up_ticks_left.saturating_sub(1),
            Phase::Live => {
                self.update_standings(world);
                if let Some(reason) = self.end_reason() {
                    self.end_match(world, reason);
                }
            }
            _ => {}
        }
        if self.round.phase.is_in_play() {
            self.respawn_those_due(world);
        }
    }

    /// Leaving and coming back takes as long as a death does, and ends a streak, so it is no quick way to heal.
    fn on_seat_emptied(&mut self, world: &mut World, seat: Seat) {
        self.contestants[seat].streak = 0;
        self.contestants[seat].respawn_at = world.tick + RESPAWN_TICKS;
    }

    /// A newcomer does not inherit the seat's score or its choice of gun. The final standings never change.
    fn on_holder_changed(&mut self, world: &World, seat: Seat, kills: u32) {
        let kills = match self.round.phase {
            Phase::Live => kills.min(self.round.length.kills_to_win().into()) as u8,
            Phase::Lobby => 0,
            _ => return,
        };
        let respawn_at = self.contestants[seat].respawn_at;
        self.contestants[seat] = Contestant { kills, scored_at: world.tick, respawn_at, ..Contestant::NEW };
    }

    /// Chooses the gun for the next life. A player who still has spawn protection also gets it at once.
    fn buy(&mut self, world: &mut World, seat: Seat, item: Item) -> Result<(), Refusal> {
        let ItemKind::Gun(gun) = item.kind() else { return Err(Refusal::NotInThisMode) };
        self.contestants[seat].gun = gun;
        let player = &mut world.players[seat];
        if player.status.protected > 0 && player.inventory.equipped().weapon != gun {
            loadout::issue(player, gun);
        }
        world.events.push(Event::Buy { seat, item });
        Ok(())
    }

    fn sell(&mut self, _: &mut World, _: Seat, _: Item) -> Result<(), Refusal> {
        Err(Refusal::NotInThisMode)
    }

    fn select_agent(&mut self, _: &mut World, _: Seat, _: Agent) -> Result<(), Refusal> {
        Err(Refusal::NotInThisMode)
    }

    fn round(&self, world: &World) -> Round {
        Round { tick: world.tick, ..self.round }
    }

    fn score(&self) -> [u8; 2] {
        [0, 1].map(|place| self.contestants[self.standings[place]].kills)
    }

    fn winner(&self) -> Option<Team> {
        self.round.winner
    }

    fn is_finished(&self) -> bool {
        (self.round.phase == Phase::Result && self.round.clock == 0) || self.warm_up_ticks_left == 0
    }

    fn extend_me(&self, world: &World, me: &mut Me) {
        if !me.is_alive() && self.round.phase.is_in_play() {
            me.respawn_in = self.contestants[me.seat].respawn_at.saturating_sub(world.tick);
        }
        // In a spike room's warm-up, each team has the side that it will start on.
        if self.teams == Teams::FIVE_A_SIDE && self.teams.of(me.seat) == 1 {
            me.side = Side::Defence;
        }
    }

    fn extend_public_view(&self, _viewer: Option<Seat>, public: &mut PublicView) {
        public.history.clear();
        public.teams.clear();
        public.teams.extend((0..self.teams.count()).map(|team| TeamScore { team, ..TeamScore::default() }));
        for (rank, &seat) in (1..).zip(&self.standings) {
            let Contestant { kills, streak, .. } = self.contestants[seat];
            public.teams[self.teams.of(seat)].score += kills;
            (public.players[seat].rank, public.players[seat].streak) = (rank, streak);
        }
    }

    fn extend_view(&self, _world: &World, viewer: Seat, view: &mut View) {
        view.spike = Default::default();
        view.shop.clear();
        view.shop.extend(loadout::offers(self.contestants[viewer].gun));
    }
}
