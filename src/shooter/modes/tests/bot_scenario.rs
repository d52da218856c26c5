//! A match in which a test gives chosen seats to bots.

use super::scenario::*;
use crate::shooter::bot_runner::BotRunner;
use crate::shooter::bots::Level;
use crate::shooter::headless::StallDetector;
use crate::shooter::map::{MAPS, Map};
use std::ops::Range;
use std::sync::Arc;

pub const ATTACKERS: Range<Seat> = 0..5;
pub const DEFENDERS: Range<Seat> = 5..10;

/// A round just begun, in which everyone stands still until bots are given their seats.
pub struct BotScenario {
    pub game: Match,
    pub runner: BotRunner,
    bots: [bool; SEATS],
    stall_detectors: [StallDetector; SEATS],
}

pub fn scenarios() -> impl Iterator<Item = BotScenario> {
    MAPS.iter().flat_map(|map| (0..3).map(move |seed| BotScenario::new(seed, map)))
}

impl BotScenario {
    pub fn new(seed: u64, map: &Arc<Map>) -> Self {
        let mut game = Match::new(seed, map);
        game.shorten_buy_phase();
        game.wait_for(Phase::Live).spike_mode_mut().spike = SpikeLocation::Carried(ATTACKER);
        Self::playing(game, seed, Level::Normal)
    }

    pub fn playing(game: Match, seed: u64, level: Level) -> Self {
        Self {
            runner: BotRunner::new(seed, &game.world.map, [level; 2]),
            game,
            bots: [false; SEATS],
            stall_detectors: Default::default(),
        }
    }

    pub fn drive(&mut self, seats: impl IntoIterator<Item = Seat>) -> &mut Self {
        seats.into_iter().for_each(|seat| self.bots[seat] = true);
        self
    }

    pub fn tick(&mut self) {
        self.tick_with(Default::default());
    }

    /// `commands` are for the seats that no bot has. Every scenario also checks that no bot gets stuck.
    pub fn tick_with(&mut self, mut commands: [Commands; SEATS]) {
        self.runner.play(&mut self.game, self.bots, &mut commands);
        self.game.tick(&commands);
        for seat in (0..SEATS).filter(|&seat| self.game.is_alive(seat)) {
            let (tick, position) = (self.game.world.tick, self.game.me(seat).position());
            assert!(
                !self.stall_detectors[seat].stalls(tick, position, self.runner.is_travelling(seat)),
                "{seat} stalled at {position:?} on {}",
                self.game.world.map.name
            );
        }
    }

    /// How many ticks it took.
    #[track_caller]
    pub fn until(&mut self, limit: u32, done: impl Fn(&Match) -> bool) -> u32 {
        let ticks = (1..=limit).find(|_| {
            self.tick();
            done(&self.game)
        });
        let Some(ticks) = ticks else { panic!("it did not happen in time on {}", self.game.world.map.name) };
        ticks
    }
}
