//! The inputs to one think, and the questions that any bot asks of them.

use super::flash_avoidance::FlashTracker;
use super::memory::Memory;
use super::nav_map::NavMap;
use crate::engine::geometry::Vec2;
use crate::engine::grid::Tile;
use crate::engine::movement::{EYE_HEIGHT, PHYSICS};
use crate::engine::tile_set::TileSet;
use crate::engine::vec3::Vec3;
use crate::shooter::map::Map;
use crate::shooter::protocol::view::{Body, Entity, EntityKind, Me, View};
use crate::shooter::rules::agents::Ability;
use crate::shooter::rules::round::Phase;
use crate::shooter::rules::{METRE, SEATS, Seat, seconds};

pub struct Context<'a> {
    pub map: &'a Map,
    pub nav: &'a NavMap,
    /// A few ticks old. Read enemies from `memory`, which has only those that were on the bot's screen.
    pub view: &'a View,
    /// Current, as a player's own body is under client-side prediction.
    pub me: &'a Me,
    /// The position of `me`.
    pub here: Vec2,
    pub tick: u32,
    pub memory: &'a Memory,
    pub flashes: &'a FlashTracker,
    /// Which seats are bots, as the scoreboard tells anyone.
    pub is_bot: [bool; SEATS],
    /// From the mode: floor that paths should avoid.
    pub enemy_territory: &'a TileSet,
    /// From the mode: what to face when nothing else needs watching.
    pub hotspot: Vec2,
}

/// A seat's position among its team's seats, from 0.
pub fn index_in_team(view: &View, seat: Seat) -> usize {
    (0..seat).filter(|&other| view.board.team_of(other) == view.board.team_of(seat)).count()
}

impl Context<'_> {
    pub const fn phase(&self) -> Phase {
        self.view.board.round.phase
    }

    /// Ticks left of this phase.
    pub const fn clock(&self) -> u32 {
        self.view.board.round.clock
    }

    /// Living or dead.
    pub fn all_teammates(&self) -> impl Iterator<Item = &Body> {
        self.view.bodies.iter().filter(|body| !self.view.is_enemy(body.seat))
    }

    /// The living ones.
    pub fn teammates(&self) -> impl Iterator<Item = &Body> {
        self.all_teammates().filter(|teammate| teammate.is_alive())
    }

    pub fn dead_teammates(&self) -> impl Iterator<Item = &Body> {
        self.all_teammates().filter(|teammate| !teammate.is_alive())
    }

    /// The living bots of this team, this one included. Positions come from the view, so that they all agree.
    pub fn team_bots(&self) -> impl Iterator<Item = (Seat, Vec2)> {
        let others = self.teammates().filter(|teammate| self.is_bot[teammate.seat]);
        others.map(|bot| (bot.seat, bot.position())).chain([(self.me.seat, self.view.me.position())])
    }

    /// The living bot in the lowest seat makes the calls that the whole team acts on.
    pub fn is_leader(&self) -> bool {
        self.team_bots().all(|(seat, _)| seat >= self.me.seat)
    }

    /// How many of the team's bots are nearer to a point than this one.
    pub fn rank_by_distance(&self, point: Vec2) -> usize {
        let own = (self.view.me.position().distance(point), self.me.seat);
        self.team_bots().filter(|&(seat, position)| (position.distance(point), seat) < own).count()
    }

    /// Whether a teammate is on a spot, and nearer to it than this bot.
    pub fn is_taken(&self, spot: Vec2) -> bool {
        let own = (self.view.me.position().distance(spot), self.me.seat);
        self.teammates().any(|teammate| {
            teammate.position().within(METRE, spot) && (teammate.position().distance(spot), teammate.seat) < own
        })
    }

    pub fn is_under_fire(&self) -> bool {
        self.memory.hurt_at.is_some_and(|tick| self.tick < tick + seconds(1))
    }

    /// Whether there has been a sign of an enemy within `range` in the last `max_age` ticks.
    pub fn suspects_enemy_within(&self, range: i32, max_age: u32) -> bool {
        self.memory.suspected_enemy(max_age).is_some_and(|enemy| enemy.within(range, self.here))
    }

    pub fn enemies_alive(&self) -> usize {
        self.view.board.players.iter().filter(|player| player.alive && self.view.is_enemy(player.seat)).count()
    }

    pub fn entities(&self, kind: EntityKind) -> impl Iterator<Item = &Entity> {
        self.view.things.iter().filter(move |entity| entity.kind == kind)
    }

    pub fn can_cast(&self, ability: Ability) -> bool {
        self.view.kit.iter().any(|slot| slot.ability == ability && slot.ready)
    }

    /// Where this bot's eye is when it stands up.
    pub const fn standing_eye(&self) -> Vec3 {
        self.me.point().raised(EYE_HEIGHT)
    }

    pub const fn crouched_eye(&self) -> Vec3 {
        self.me.point().raised(PHYSICS.crouched_height - PHYSICS.eye_depth)
    }

    /// The eye of someone who stands at a point. Inside a wall it is level with this bot's.
    pub fn eye_at(&self, point: Vec2) -> Vec3 {
        if self.nav.walls.is_solid(Tile::at(point)) {
            point.with_z(self.standing_eye().z)
        } else {
            self.nav.eye_at(point)
        }
    }

    /// Line of sight: no ground, cover, wall or known barrier is in the way. Smoke does not count.
    pub fn is_clear(&self, from: Vec3, to: Vec3) -> bool {
        self.memory.terrain.is_clear(from, to)
    }

    /// Whether two players who stand at these points could see each other.
    pub fn has_line_between(&self, one: Vec2, other: Vec2) -> bool {
        self.is_clear(self.eye_at(one), self.eye_at(other))
    }

    /// Whether this bot, standing, could see someone who stands at a point.
    pub fn has_line_to(&self, point: Vec2) -> bool {
        self.is_clear(self.standing_eye(), self.eye_at(point))
    }

    /// Whether crouching at `spot` would put a body out of sight of `eye`.
    pub fn hides_crouched(&self, spot: Vec2, eye: Vec3) -> bool {
        !self.is_clear(eye, self.map.terrain.surface(spot).raised(PHYSICS.crouched_height))
    }
}
