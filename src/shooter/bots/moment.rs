//! Everything that one thought has to go on.

use super::atlas::Atlas;
use super::flinch::Flinch;
use super::memory::Memory;
use crate::engine::geometry::Vec2;
use crate::shooter::protocol::view::{Body, Entity, EntityKind, Me, View};
use crate::shooter::rules::agents::Ability;
use crate::shooter::rules::round::{Phase, ROUND_TICKS, Side};
use crate::shooter::rules::{METRE, SEATS, Seat, seats_of, seconds, team_of};

pub struct Moment<'a> {
    pub atlas: &'a Atlas,
    /// Late. Enemies are read from `memory`, which has only those that were on the screen.
    pub view: &'a View,
    /// Current, as a person's predicted body is.
    pub me: &'a Me,
    pub here: Vec2,
    pub tick: u32,
    pub memory: &'a Memory,
    pub flinch: &'a Flinch,
    /// Which seats are bots, as the scoreboard tells anyone.
    pub bots: [bool; SEATS],
}

impl Moment<'_> {
    pub const fn phase(&self) -> Phase {
        self.view.board.round.phase
    }

    pub const fn clock(&self) -> u32 {
        self.view.board.round.clock
    }

    /// Ticks since the gates opened; once the spike is planted, a whole round's.
    pub const fn elapsed(&self) -> u32 {
        match self.phase() {
            Phase::Buy => 0,
            Phase::Live => ROUND_TICKS - self.clock(),
            _ => ROUND_TICKS,
        }
    }

    pub const fn enemy_side(&self) -> Side {
        self.me.side.other()
    }

    /// Team mates, living or dead.
    pub fn team(&self) -> impl Iterator<Item = &Body> {
        self.view.bodies.iter().filter(|body| team_of(body.seat) == team_of(self.me.seat))
    }

    pub fn mates(&self) -> impl Iterator<Item = &Body> {
        self.team().filter(|mate| mate.is_alive())
    }

    /// The living bots of this team, this one included, as of the view: they all work from the same facts.
    pub fn squad(&self) -> impl Iterator<Item = (Seat, Vec2)> {
        let others = self.mates().filter(|mate| self.bots[mate.seat]).map(|mate| (mate.seat, mate.position()));
        others.chain([(self.me.seat, self.view.me.position())])
    }

    /// One bot makes the calls that the whole team acts on.
    pub fn is_captain(&self) -> bool {
        self.squad().all(|(seat, _)| seat >= self.me.seat)
    }

    /// How many of the squad are nearer to a point than this bot.
    pub fn rank_by_distance(&self, point: Vec2) -> usize {
        let own = (self.view.me.position().distance(point), self.me.seat);
        self.squad().filter(|&(seat, at)| (at.distance(point), seat) < own).count()
    }

    /// Whether a team mate is on a spot, and nearer to it than this bot.
    pub fn is_taken(&self, spot: Vec2) -> bool {
        let own = (self.view.me.position().distance(spot), self.me.seat);
        self.mates()
            .any(|mate| mate.position().within(METRE, spot) && (mate.position().distance(spot), mate.seat) < own)
    }

    pub fn is_under_fire(&self) -> bool {
        self.memory.hurt_at.is_some_and(|tick| self.tick < tick + seconds(1))
    }

    pub fn enemies_alive(&self) -> usize {
        self.view.board.players[seats_of(1 - team_of(self.me.seat))].iter().filter(|tally| tally.alive).count()
    }

    pub fn things(&self, kind: EntityKind) -> impl Iterator<Item = &Entity> {
        self.view.things.iter().filter(move |thing| thing.kind == kind)
    }

    pub fn has_ready(&self, ability: Ability) -> bool {
        self.view.kit.iter().any(|charge| charge.ability == ability && charge.ready)
    }

    /// No wall and no known barrier lies between here and there.
    pub fn has_line(&self, to: Vec2) -> bool {
        self.memory.grid.is_clear(self.here, to)
    }
}
