//! Bots: a view in, commands and orders out. Nothing here can see the match itself, so a bot knows only what a player
//! in its seat would. `docs/bots.md` describes how they play.
//!
//! `spike` is the strategy for the spike mode: it decides what to buy, where to go and which abilities to use.
//! `deathmatch` is that mode's. The other modules serve any mode. A strategy gives a `Goal` to the `controller`, which
//! moves, aims and fights.

mod abilities;
mod aim;
mod callouts;
mod combat;
mod context;
mod controller;
mod deathmatch;
mod evasion;
mod flash_avoidance;
mod goal;
mod look;
mod memory;
mod nav_map;
mod navigation;
mod pathfinding;
mod skill;
mod spacing;
mod spike;
mod targets;
mod walk_graph;
mod weapon_choice;

use super::map::Map;
use super::protocol::command::{Command, Order};
use super::protocol::view::{Me, View};
use super::rules::mode::Mode;
use super::rules::{SEATS, Seat};
use crate::engine::random;
use context::Context;
use controller::BotController;
use deathmatch::DeathmatchStrategy;
use flash_avoidance::FlashTracker;
use memory::Memory;
use nav_map::NavMap;
use rand_pcg::Pcg32;
use spike::{SpikeMap, SpikeStrategy};
use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

/// A bot thinks this often, about a view that is this old.
pub const THINK_TICKS: u32 = 4;

/// Difficulty.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::Display, strum::EnumString)]
#[strum(serialize_all = "snake_case", ascii_case_insensitive)]
pub enum Level {
    Easy,
    #[default]
    Normal,
    Hard,
}

/// Which bots play a team.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BotKind {
    Standard(Level),
    /// The baseline for tournaments: it aims like `normal`, but runs straight to a site, with no abilities or teamwork.
    Rush,
}

impl BotKind {
    const fn level(self) -> Level {
        if let Self::Standard(level) = self { level } else { Level::Normal }
    }
}

impl FromStr for BotKind {
    type Err = &'static str;
    fn from_str(name: &str) -> Result<Self, Self::Err> {
        let rush = name.eq_ignore_ascii_case("rush").then_some(Self::Rush);
        rush.or(name.parse().ok().map(Self::Standard)).ok_or("the bots are easy, normal, hard and rush")
    }
}

impl fmt::Display for BotKind {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Standard(level) => level.fmt(formatter),
            Self::Rush => formatter.pad("rush"),
        }
    }
}

impl From<Level> for BotKind {
    fn from(level: Level) -> Self {
        Self::Standard(level)
    }
}

/// What bots work out from a map's geometry. The map keeps it, so every match on that map shares one copy.
pub struct MapAnalysis {
    nav: NavMap,
    /// None for a map with no sites.
    spike: Option<SpikeMap>,
}

impl MapAnalysis {
    /// The first call for a map runs a few searches over all of its floor. Make that call where the map is loaded, and
    /// no tick will have to.
    pub fn of(map: &Map) -> Arc<Self> {
        map.precomputed(|| {
            let nav = NavMap::new(&map.terrain);
            Self { spike: map.supports(Mode::Spike).then(|| SpikeMap::new(map, &nav)), nav }
        })
    }
}

pub struct Bot {
    seed: u64,
    map: Arc<Map>,
    analysis: Arc<MapAnalysis>,
    mode: Mode,
    kind: BotKind,
    rng: Pcg32,
    flashes: FlashTracker,
    life: Option<Life>,
}

/// The state that is reset at each spawn.
struct Life {
    /// The value of `Me::spawns` that this state belongs to.
    spawns: u32,
    memory: Memory,
    controller: BotController,
    strategy: Strategy,
}

enum Strategy {
    Spike(Box<SpikeStrategy>),
    Deathmatch(DeathmatchStrategy),
}

impl Bot {
    /// A bot can take a seat at any moment of a match.
    pub fn new(seed: u64, map: &Arc<Map>, mode: Mode, seat: Seat, kind: BotKind) -> Self {
        Self {
            seed,
            map: Arc::clone(map),
            analysis: MapAnalysis::of(map),
            mode,
            kind,
            rng: random::stream(seed, "bot", seat),
            flashes: FlashTracker::default(),
            life: None,
        }
    }

    /// `view` is [`THINK_TICKS`] old and `me` is current. `is_bot` tells which seats no human is playing.
    pub fn think(&mut self, view: &View, me: &Me, is_bot: [bool; SEATS]) -> Option<Order> {
        let (map, MapAnalysis { nav, spike }, skill) = (&*self.map, &*self.analysis, self.kind.level().skill());
        let spike = spike.as_ref().filter(|_| self.mode.is_spike());
        self.life.take_if(|life| life.spawns != me.spawns);
        let Life { memory, controller, strategy, .. } = self.life.get_or_insert_with(|| Life {
            spawns: me.spawns,
            memory: Memory::new(map, view, spike::where_enemies_could_be(map, view).clone()),
            controller: BotController::new(skill, me, &mut self.rng),
            strategy: match spike {
                Some(_) => Strategy::Spike(Box::new(SpikeStrategy::new(self.seed, view, me, self.kind, &mut self.rng))),
                None => Strategy::Deathmatch(DeathmatchStrategy::default()),
            },
        });
        memory.update(map, nav, view);
        self.flashes.update(view, &memory.terrain, &skill, &mut self.rng);
        let context = Context {
            map,
            nav,
            view,
            me,
            here: me.position(),
            tick: view.board.round.tick + THINK_TICKS,
            memory,
            flashes: &self.flashes,
            is_bot,
            enemy_territory: spike.map_or(&nav.no_tiles, |spike| spike.territory(me.side.other())),
            hotspot: spike.map_or(map.places[0].centre, |spike| spike.middle),
        };
        match strategy {
            Strategy::Spike(strategy) => strategy.think(&context, spike?, controller, &mut self.rng),
            Strategy::Deathmatch(strategy) => strategy.think(&context, controller, &mut self.rng),
        }
    }

    /// This tick's command.
    pub fn act(&mut self, me: &Me, tick: u32) -> Command {
        let flash = self.flashes.danger(&self.analysis.nav.walls, me.position(), tick);
        match &mut self.life {
            Some(life) if life.spawns == me.spawns => life.controller.act(me, tick, flash, &mut self.rng),
            _ => {
                let yaw = flash.map_or(me.yaw, |flash| flash.turn_in_time(me.yaw));
                Command { yaw, pitch: Some(me.pitch), ..Command::default() }
            }
        }
    }

    /// Whether it is trying to move somewhere.
    pub fn is_travelling(&self) -> bool {
        self.life.as_ref().is_some_and(|life| life.controller.is_travelling())
    }
}
