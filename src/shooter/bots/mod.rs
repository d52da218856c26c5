//! Bots: a view in, commands and orders out. Nothing here can see the match itself, so a bot knows only what a person
//! in its seat would. `docs/bots.md` describes how they play.

mod atlas;
mod duel;
mod flinch;
mod gaze;
mod hands;
mod kit;
mod legs;
mod memory;
mod mind;
mod moment;
mod paths;
mod plan;
mod reflexes;
mod shopping;
mod sites;
mod spots;
mod tactics;
mod tiles;
mod voice;

use super::map::Map;
use super::protocol::command::{Command, Order};
use super::protocol::view::{Me, View};
use super::rules::{SEATS, Seat};
use crate::engine::random;
use atlas::Atlas;
use flinch::Flinch;
use memory::Memory;
use mind::Mind;
use moment::Moment;
use plan::Plan;
use rand_pcg::Pcg32;
use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

/// A bot thinks this often, and about a view that is this old.
pub const THINK_TICKS: u32 = 4;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::Display, strum::EnumString)]
#[strum(serialize_all = "snake_case", ascii_case_insensitive)]
pub enum Level {
    Easy,
    #[default]
    Normal,
    Hard,
}

/// Who can play a side in a tournament.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Entrant {
    Bots(Level),
    /// The yardstick: `normal`'s hands, straight to a site, with no kit and no teamwork.
    Rush,
}

impl Entrant {
    const fn level(self) -> Level {
        if let Self::Bots(level) = self { level } else { Level::Normal }
    }
}

impl FromStr for Entrant {
    type Err = &'static str;
    fn from_str(name: &str) -> Result<Self, Self::Err> {
        let rush = name.eq_ignore_ascii_case("rush").then_some(Self::Rush);
        rush.or(name.parse().ok().map(Self::Bots)).ok_or("the bots are easy, normal, hard and rush")
    }
}

impl fmt::Display for Entrant {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Bots(level) => level.fmt(formatter),
            Self::Rush => formatter.pad("rush"),
        }
    }
}

impl From<Level> for Entrant {
    fn from(level: Level) -> Self {
        Self::Bots(level)
    }
}

pub struct Bot {
    seed: u64,
    atlas: Arc<Atlas>,
    entrant: Entrant,
    rolls: Pcg32,
    flinch: Flinch,
    life: Option<Life>,
}

/// All that is forgotten at a spawn.
struct Life {
    spawns: u32,
    memory: Memory,
    mind: Mind,
}

impl Bot {
    /// A bot can take a seat at any moment of a match.
    pub fn new(seed: u64, map: &Map, seat: Seat, entrant: Entrant) -> Self {
        Self {
            seed,
            atlas: Atlas::of(map),
            entrant,
            rolls: random::stream(seed, "bot", seat),
            flinch: Flinch::default(),
            life: None,
        }
    }

    /// `view` is [`THINK_TICKS`] old and `me` is current. `bots` tells which seats no person is playing.
    pub fn think(&mut self, view: &View, me: &Me, bots: [bool; SEATS]) -> Option<Order> {
        let (atlas, round) = (&*self.atlas, view.board.round);
        let (here, tick) = (me.position(), round.tick + THINK_TICKS);
        self.life.take_if(|life| life.spawns != me.spawns);
        let Life { memory, mind, .. } = self.life.get_or_insert_with(|| {
            let (memory, plan) = (Memory::new(atlas, view), Plan::draw(self.seed, me.seat, round.number));
            let moment = Moment { atlas, view, me, here, tick, memory: &memory, flinch: &self.flinch, bots };
            let mind = Mind::new(&moment, plan, self.entrant, &mut self.rolls);
            Life { spawns: me.spawns, memory, mind }
        });
        memory.take_in(atlas, view);
        self.flinch.watch(view, &memory.grid, &self.entrant.level().skill(), &mut self.rolls);
        mind.think(&Moment { atlas, view, me, here, tick, memory, flinch: &self.flinch, bots }, &mut self.rolls)
    }

    /// This tick's command.
    pub fn act(&mut self, me: &Me, tick: u32) -> Command {
        let glare = self.flinch.glare(&self.atlas.map.grid, me.position(), tick);
        match &mut self.life {
            Some(life) if life.spawns == me.spawns => life.mind.act(me, tick, glare, &mut self.rolls),
            _ => Command { yaw: glare.map_or(me.yaw, |glare| glare.hurry(me.yaw)), ..Command::default() },
        }
    }

    pub fn is_travelling(&self) -> bool {
        self.life.as_ref().is_some_and(|life| life.mind.is_travelling())
    }
}
