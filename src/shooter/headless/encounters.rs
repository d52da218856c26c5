//! How soon and how often players meet.

use crate::shooter::modes::Match;
use crate::shooter::protocol::view::View;
use crate::shooter::rules::round::{Phase, ROUND_TICKS};
use crate::shooter::rules::{SEATS, Seat};

/// Views are costly to build, so they are looked at this often.
const SAMPLE_TICKS: u32 = 4;

/// An enemy is in sight when they are alive and in the seat's view, in whichever direction.
#[derive(Clone, Debug, Default)]
pub struct Encounters {
    /// For each life, the ticks from its spawn to the first enemy in sight, or to its end if there was none.
    pub first_sight_ticks: Vec<u32>,
    /// Summed over the seats: all ticks, those with an enemy in sight, and those spent dead.
    pub ticks: u64,
    pub ticks_with_enemy: u64,
    pub ticks_dead: u64,
}

impl Encounters {
    pub fn merge(&mut self, other: Self) {
        self.first_sight_ticks.extend(other.first_sight_ticks);
        self.ticks += other.ticks;
        self.ticks_with_enemy += other.ticks_with_enemy;
        self.ticks_dead += other.ticks_dead;
    }

    pub fn median_first_sight_ticks(&self) -> u32 {
        let mut ticks = self.first_sight_ticks.clone();
        ticks.sort_unstable();
        ticks.get(ticks.len() / 2).copied().unwrap_or(0)
    }
}

/// Follows one match.
#[derive(Default)]
pub struct EncounterTracker {
    view: View,
    spawns: [u32; SEATS],
    /// When each seat spawned, until it has an enemy in sight.
    alone_since: [Option<u32>; SEATS],
    /// The last spike round in which the sides saw each other.
    met_in_round: u8,
}

impl EncounterTracker {
    /// Call it after every tick of a spike match. Once a round, it gives the ticks that the sides took to meet.
    pub fn first_contact(&mut self, game: &Match) -> Option<u32> {
        let round = game.round();
        // Sight is mutual, so the attackers' views are enough. They take turns.
        let seat = round.tick as usize % SEATS;
        let is_looking = round.phase == Phase::Live && self.met_in_round != round.number;
        if !is_looking || game.teams().of(seat) != game.attackers() || !self.sees_enemy(game, seat) {
            return None;
        }
        self.met_in_round = round.number;
        Some(ROUND_TICKS - round.clock)
    }

    fn sees_enemy(&mut self, game: &Match, seat: Seat) -> bool {
        let view = &mut self.view;
        game.view(seat, game.round().tick, view);
        view.bodies.iter().any(|body| body.is_alive() && view.is_enemy(body.seat))
    }

    /// Call it after every tick of a deathmatch.
    pub fn record_tick(&mut self, game: &Match, totals: &mut Encounters) {
        let tick = game.round().tick;
        for seat in 0..SEATS {
            let spawns = game.me(seat).spawns;
            if std::mem::replace(&mut self.spawns[seat], spawns) != spawns {
                self.alone_since[seat] = Some(tick);
            }
            if !tick.is_multiple_of(SAMPLE_TICKS) {
                continue;
            }
            let sees_enemy = self.sees_enemy(game, seat);
            let view = &self.view;
            if let Some(since) = self.alone_since[seat].take_if(|_| sees_enemy || !view.me.is_alive()) {
                totals.first_sight_ticks.push(tick - since);
            }
            totals.ticks += u64::from(SAMPLE_TICKS);
            totals.ticks_with_enemy += u64::from(SAMPLE_TICKS * u32::from(sees_enemy));
            totals.ticks_dead += u64::from(SAMPLE_TICKS * u32::from(!view.me.is_alive()));
        }
    }
}
