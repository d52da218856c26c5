//! The round's clock and phases: who wins a round, what it pays, and setting up the next one.

use super::shop::Wallet;
use super::{SpikeLocation, SpikeMode};
use crate::engine::grid::Tile;
use crate::engine::vec3::Vec3;
use crate::shooter::modes::GameMode;
use crate::shooter::protocol::command::Refusal;
use crate::shooter::protocol::event::{Cause, Event};
use crate::shooter::protocol::view::{EntityKind, PastRound};
use crate::shooter::rules::economy::{STARTING_CREDITS, WIN_CREDITS, loss_bonus_credits};
use crate::shooter::rules::round::{
    AFTER_ROUND_TICKS, BLAST_RADIUS, BUY_TICKS, FIRST_BUY_TICKS, Phase, RESULT_TICKS, ROUND_TICKS, RoundEndReason, Side,
};
use crate::shooter::rules::{SEATS, Seat, Team};
use crate::shooter::world::{Damage, Inventory, Kit, Restrictions, World, WorldEntity};
use rand::RngExt;

impl SpikeMode {
    pub(super) fn require_buy_phase(&self) -> Result<(), Refusal> {
        if self.round.phase == Phase::Buy { Ok(()) } else { Err(Refusal::NotBuyPhase) }
    }

    pub(super) fn enter_phase(&mut self, world: &mut World, phase: Phase, ticks: u32) {
        if self.round.phase == Phase::Buy {
            self.started_round = [0, 1].map(|team| Self::TEAMS.members(team).any(|seat| world.occupied[seat]));
            self.benched.clear();
        }
        self.round.phase = phase;
        self.round.clock = ticks;
        self.round.phase_ticks = ticks;
        world.restrictions = Restrictions {
            movement_disabled: matches!(phase, Phase::Over | Phase::Result) || self.is_paused(),
            combat_disabled: !phase.is_in_play(),
            confined_to_spawn: (phase == Phase::Buy).then(|| std::array::from_fn(|seat| self.side(seat))),
            // A barrier over a planted spike would stop anyone from defusing it.
            reserved_tile: match self.spike {
                SpikeLocation::Planted { position, .. } if phase == Phase::Planted => Some(Tile::at(position.xy())),
                _ => None,
            },
        };
    }

    pub(super) fn update_clock(&mut self, world: &mut World) {
        if self.is_paused() {
            return;
        }
        self.round.clock = self.round.clock.saturating_sub(1);
        match self.round.phase {
            Phase::Live | Phase::Planted => {
                if let Some((winner, reason)) = self.round_outcome(world) {
                    self.end_round(world, winner, reason);
                }
            }
            _ if self.round.clock > 0 => {}
            Phase::Buy => self.enter_phase(world, Phase::Live, ROUND_TICKS),
            Phase::Over if self.winner().is_some() => self.enter_phase(world, Phase::Result, RESULT_TICKS),
            Phase::Over => self.start_round(world),
            Phase::Result | Phase::Lobby | Phase::Paused => {}
        }
    }

    /// The first case that matches decides, so a tick never has two outcomes.
    fn round_outcome(&self, world: &World) -> Option<(Team, RoundEndReason)> {
        let attackers = self.attackers();
        let defenders = 1 - attackers;
        // A team that began with nobody in it is never eliminated, or each round would end as it began.
        let is_eliminated =
            |team: Team| self.started_round[team] && !Self::TEAMS.members(team).any(|seat| world.is_alive(seat));
        let is_planted = self.round.phase == Phase::Planted;
        let is_out_of_time = self.round.clock == 0;
        match self.spike {
            SpikeLocation::Defused(_) => Some((defenders, RoundEndReason::Defuse)),
            _ if !is_planted && is_eliminated(attackers) => Some((defenders, RoundEndReason::Elimination)),
            _ if is_eliminated(defenders) => Some((attackers, RoundEndReason::Elimination)),
            _ if is_out_of_time && is_planted => Some((attackers, RoundEndReason::Blast)),
            _ if is_out_of_time => Some((defenders, RoundEndReason::Time)),
            _ => None,
        }
    }

    fn end_round(&mut self, world: &mut World, winner: Team, reason: RoundEndReason) {
        if let (RoundEndReason::Blast, SpikeLocation::Planted { position, .. }) = (reason, self.spike) {
            self.detonate(world, position);
        }
        let loser = 1 - winner;
        self.scores[winner].score += 1;
        self.scores[winner].losses_in_a_row = 0;
        self.scores[loser].losses_in_a_row += 1;
        let loss_bonus = loss_bonus_credits(self.scores[loser].losses_in_a_row);
        for (seat, wallet) in self.wallets.iter_mut().enumerate() {
            wallet.earn(if Self::TEAMS.of(seat) == winner { WIN_CREDITS } else { loss_bonus });
        }
        self.round.winner = Some(winner);
        self.round.reason = Some(reason);
        self.past_rounds.push(PastRound { winner, reason, number: self.round.number });
        world.publish_damage();
        world.events.push(Event::RoundEnd { winner, reason });
        self.enter_phase(world, Phase::Over, AFTER_ROUND_TICKS);
    }

    fn detonate(&mut self, world: &mut World, position: Vec3) {
        self.spike = SpikeLocation::Exploded(position);
        let is_in_blast = |world: &World, seat: Seat| {
            world.is_alive(seat) && world.players[seat].feet().within(BLAST_RADIUS, position)
        };
        for seat in 0..SEATS {
            // Rekindle saves a player only if it takes them out of the blast.
            if is_in_blast(world, seat) {
                world.try_rekindle(seat);
            }
            if is_in_blast(world, seat) {
                world.kill(seat, Damage { attacker: None, cause: Cause::Blast, from: position.xy() }, self);
            }
        }
    }

    pub(super) fn start_round(&mut self, world: &mut World) {
        self.round.number += 1;
        self.round.winner = None;
        self.round.reason = None;
        if self.round.length.starts_half(self.round.number) {
            self.start_half(world);
            self.enter_phase(world, Phase::Buy, FIRST_BUY_TICKS);
        } else {
            self.enter_phase(world, Phase::Buy, BUY_TICKS);
        }
        for seat in 0..SEATS {
            if world.occupied[seat] {
                self.spawn(world, seat);
            }
        }

        world.remove_entities(|_| true);
        let orb = |(&position, id)| WorldEntity {
            id,
            ..WorldEntity::new(EntityKind::Orb, 0, world.terrain.surface(position))
        };
        world.entities.extend(world.map.orbs.iter().zip(WorldEntity::ORB_IDS).map(orb));

        let attackers: Vec<Seat> = Self::TEAMS.members(self.attackers()).filter(|&seat| world.occupied[seat]).collect();
        if attackers.is_empty() {
            return self.drop_spike(world, 0, world.map.spawns(Side::Attack)[0].with_z(0));
        }
        let carrier = attackers[self.carrier_rng.random_range(0..attackers.len() as u32) as usize];
        self.spike = SpikeLocation::Carried(carrier);
    }

    pub(super) fn spawn(&mut self, world: &mut World, seat: Seat) {
        world.respawn(seat, world.map.spawns(self.side(seat))[Self::TEAMS.index_in_team(seat)]);
        self.wallets[seat].shield_purchase = None;
    }

    fn start_half(&mut self, world: &mut World) {
        self.scores.iter_mut().for_each(|team| team.losses_in_a_row = 0);
        self.wallets.fill(Wallet { credits: STARTING_CREDITS, shield_purchase: None });
        for player in &mut world.players {
            player.shield = 0;
            player.inventory = Inventory::default();
            player.kit = Kit::new(player.kit.agent);
        }
    }
}
