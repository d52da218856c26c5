//! The clock: phases, who wins a round, what it pays, and setting up the next.

use super::arms::Inventory;
use super::damage::Damage;
use super::kit::Kit;
use super::objects::Object;
use super::spike::SpikeLocation;
use super::{Cause, Event, Match};
use crate::shooter::protocol::view::{EntityKind, PastRound};
use crate::shooter::rules::economy::{OPENING_CREDITS, WIN_CREDITS, loss_credits};
use crate::shooter::rules::round::{
    AFTER_ROUND_TICKS, BLAST_RADIUS, BUY_TICKS, OPENING_BUY_TICKS, Phase, READY_TICKS, RESULT_TICKS, ROUND_TICKS,
    RoundEndReason,
};
use crate::shooter::rules::{SEATS, TEAM_SIZE, Team, seats_of, team_of};
use rand::RngExt;

impl Match {
    /// Leaves only a moment of the buy phase, because everybody is ready.
    pub fn cut_buy_phase(&mut self) {
        if self.round.phase == Phase::Buy {
            self.round.clock = self.round.clock.min(READY_TICKS);
        }
    }

    /// Known from the end of the deciding round.
    pub fn winner(&self) -> Option<Team> {
        self.teams.iter().position(|team| team.score == self.round.length.rounds_to_win())
    }

    /// The result has been shown for its time.
    pub fn is_finished(&self) -> bool {
        self.round.phase == Phase::Result && self.round.clock == 0
    }

    pub(super) fn enter(&mut self, phase: Phase, ticks: u32) {
        (self.round.phase, self.round.clock, self.round.phase_ticks) = (phase, ticks, ticks);
    }

    pub(super) fn run_clock(&mut self) {
        self.round.clock = self.round.clock.saturating_sub(1);
        match self.round.phase {
            Phase::Live | Phase::Planted => {
                if let Some((winner, reason)) = self.outcome() {
                    self.end_round(winner, reason);
                }
            }
            _ if self.round.clock > 0 => {}
            Phase::Buy => self.enter(Phase::Live, ROUND_TICKS),
            Phase::Over if self.winner().is_some() => self.enter(Phase::Result, RESULT_TICKS),
            Phase::Over => self.start_round(),
            Phase::Result => {}
        }
    }

    /// The first line that holds decides, so a tick never has two outcomes.
    fn outcome(&self) -> Option<(Team, RoundEndReason)> {
        let attack = self.attackers();
        let defence = 1 - attack;
        let wiped_out = |team| !seats_of(team).any(|seat| self.is_alive(seat));
        let (planted, out_of_time) = (self.round.phase == Phase::Planted, self.round.clock == 0);
        match self.spike {
            SpikeLocation::Defused(_) => Some((defence, RoundEndReason::Defuse)),
            _ if !planted && wiped_out(attack) => Some((defence, RoundEndReason::Elimination)),
            _ if wiped_out(defence) => Some((attack, RoundEndReason::Elimination)),
            _ if out_of_time && planted => Some((attack, RoundEndReason::Blast)),
            _ if out_of_time => Some((defence, RoundEndReason::Time)),
            _ => None,
        }
    }

    fn end_round(&mut self, winner: Team, reason: RoundEndReason) {
        if let (RoundEndReason::Blast, SpikeLocation::Planted { position, .. }) = (reason, self.spike) {
            self.spike = SpikeLocation::Exploded(position);
            for seat in 0..SEATS {
                let is_caught = |game: &Self| game.players[seat].position().within(BLAST_RADIUS, position);
                if self.is_alive(seat) && is_caught(self) && (!self.rekindle(seat) || is_caught(self)) {
                    self.kill(seat, Damage { attacker: None, cause: Cause::Blast, from: position });
                }
            }
        }
        self.teams[winner].score += 1;
        self.teams[winner].losses_in_a_row = 0;
        self.teams[1 - winner].losses_in_a_row += 1;
        let consolation = loss_credits(self.teams[1 - winner].losses_in_a_row);
        for player in &mut self.players {
            player.earn(if team_of(player.seat) == winner { WIN_CREDITS } else { consolation });
            player.score.published_damage = player.score.damage;
        }
        (self.round.winner, self.round.reason) = (Some(winner), Some(reason));
        self.past_rounds.push(PastRound { winner, reason, number: self.round.number });
        self.events.push(Event::RoundEnd { winner, reason });
        self.enter(Phase::Over, AFTER_ROUND_TICKS);
    }

    pub(super) fn start_round(&mut self) {
        self.round.number += 1;
        (self.round.winner, self.round.reason) = (None, None);
        if self.round.length.opens_half(self.round.number) {
            self.start_half();
            self.enter(Phase::Buy, OPENING_BUY_TICKS);
        } else {
            self.enter(Phase::Buy, BUY_TICKS);
        }
        for seat in 0..SEATS {
            let spawn = self.map.spawns(self.side(seat))[seat % TEAM_SIZE];
            let player = &mut self.players[seat];
            player.arms.refill();
            player.kit = player.kit.renewed(player.kit.agent);
            (player.shield_receipt, player.ping, player.duels) = (None, None, Default::default());
            player.spawn(spawn, self.map.spawn_yaw(spawn));
        }
        self.grid.clone_from(&self.map.grid);
        let orb = |(&position, id)| Object { id, ..Object::new(EntityKind::Orb, 0, position) };
        self.objects = self.map.orbs.iter().zip(Object::ORB_IDS).map(orb).collect();
        let carrier = self.spike_rolls.random_range(0..TEAM_SIZE as u32) as usize;
        self.spike = SpikeLocation::Carried(seats_of(self.attackers()).start + carrier);
    }

    fn start_half(&mut self) {
        self.teams.iter_mut().for_each(|team| team.losses_in_a_row = 0);
        for player in &mut self.players {
            (player.credits, player.shield) = (OPENING_CREDITS, 0);
            (player.arms, player.kit) = (Inventory::default(), Kit::new(player.kit.agent));
        }
    }
}
