//! What every game mode shares: players, weapons, abilities, visibility, sound and lag compensation.
//!
//! [`World::tick`] advances it from the seats' commands. It has no clock, and all its randomness comes from the seed.
//! It knows no mode: a mode answers it through [`GameRules`], and limits it with [`Restrictions`].

mod auto_aim;
mod barriers;
mod callouts;
mod casting;
mod commands;
mod damage;
mod effects;
mod entities;
mod event_queue;
mod game_rules;
mod hitscan;
mod inventory;
mod kit;
mod lag_compensation;
mod movement;
mod occluders;
mod pickups;
mod player;
mod ray;
mod replay_frame;
mod saved;
mod seats;
mod sound;
mod targeting;
mod tracers;
mod view;
mod visibility;

pub use damage::Damage;
pub use entities::WorldEntity;
pub use game_rules::{GameRules, Restrictions};
pub use inventory::{Gun, Inventory};
pub use kit::Kit;
pub use pickups::{PICKUP_DELAY_TICKS, TOSS_DISTANCE};
pub use player::{ActionTimer, Player, PlayerStats};
pub use saved::SavedPlayer;
pub use sound::SoundEvent;

use super::map::Map;
use super::protocol::command::Command;
use super::protocol::event::Event;
use super::protocol::view::Kill;
use super::rules::agents::Agent;
use super::rules::{SEATS, Seat, Teams};
use crate::engine::geometry::{UNIT, Vec2};
use crate::engine::prefetch::prefetch;
use crate::engine::terrain::Terrain;
use crate::engine::vec3::Vec3;
use arrayvec::ArrayVec;
use lag_compensation::PositionHistory;
use occluders::OccluderCache;
use replay_frame::ReplayEvents;
use std::sync::Arc;

/// How far above or below their feet a player can pick up or defuse. It is less than from the edge of low cover.
const REACH_HEIGHT: i32 = 18 * UNIT;
/// Lines along the ground are tested at this height, which clears the top of a stair and not low cover.
const KNEE_HEIGHT: i32 = 12 * UNIT;

/// What one seat does in one tick: usually one command, none when it is late, and two when it is catching up.
pub type Commands = ArrayVec<Command, 2>;

#[derive(Clone)]
pub struct World {
    pub map: Arc<Map>,
    /// The map's terrain, with the barriers that stand now.
    pub terrain: Terrain,
    pub tick: u32,
    pub teams: Teams,
    pub restrictions: Restrictions,
    pub players: [Player; SEATS],
    /// False for a seat that nobody plays. Its player stays dead, and is in no view.
    pub occupied: [bool; SEATS],
    /// Sorted by id.
    pub entities: Vec<WorldEntity>,
    /// What happened in the last tick, and through orders since.
    pub events: Vec<Event>,
    pub kill_feed: Vec<Kill>,
    kill_count: u32,
    occluders: OccluderCache,
    position_history: PositionHistory,
    replay_events: ReplayEvents,
}

impl World {
    /// Every player is dead until the mode spawns them. No two on a team start as the same agent.
    pub fn new(seed: u64, map: &Arc<Map>, teams: Teams) -> Self {
        let player = |seat| Player::new(seed, seat, Agent::ALL[teams.index_in_team(seat) % Agent::ALL.len()]);
        Self {
            map: map.clone(),
            terrain: map.terrain.clone(),
            tick: 0,
            teams,
            restrictions: Restrictions::default(),
            players: std::array::from_fn(player),
            occupied: [true; SEATS],
            entities: Vec::new(),
            events: Vec::new(),
            kill_feed: Vec::new(),
            kill_count: 0,
            occluders: OccluderCache::default(),
            position_history: PositionHistory::default(),
            replay_events: ReplayEvents::default(),
        }
    }

    pub fn tick(&mut self, commands: &[Commands; SEATS], rules: &mut impl GameRules) {
        self.events.clear();
        self.replay_events.clear();
        self.tick += 1;
        self.age_kill_feed();
        let shots = self.run_commands(commands, rules);
        self.record_positions();
        // All of a tick's shots land before anyone dies, so two players can kill each other.
        for shot in shots {
            self.resolve_shot(shot);
        }
        self.update_entities(rules);
        self.resolve_deaths(rules);
    }

    /// Starts a fresh life at a spawn point. Guns, the shield and ult points are kept, and ammunition is refilled.
    pub fn respawn(&mut self, seat: Seat, spawn_point: Vec2) {
        let player = &mut self.players[seat];
        player.inventory.refill();
        player.kit = player.kit.reset_as(player.kit.agent);
        player.ping = None;
        player.recap = Default::default();
        player.spawn(self.map.terrain.surface(spawn_point), self.map.spawn_yaw(spawn_point));
    }

    /// Stores where everyone stands in this tick, for lag compensation.
    pub fn record_positions(&mut self) {
        self.position_history.record(self.tick, &self.players);
    }

    /// Prefetches what a tick will use beyond the world's own bytes.
    pub fn prefetch(&self) {
        prefetch(&self.entities[..]);
        prefetch(&self.kill_feed[..]);
        self.players.iter().for_each(|player| player.event_queue.prefetch());
    }

    pub fn is_alive(&self, seat: Seat) -> bool {
        self.players[seat].is_alive()
    }

    fn living_enemies(&self, seat: Seat) -> impl Iterator<Item = &Player> {
        self.teams.enemies(seat).map(|enemy| &self.players[enemy]).filter(|enemy| enemy.is_alive())
    }

    /// Who plays `agent` on this seat's team.
    pub fn teammate_playing(&self, seat: Seat, agent: Agent) -> Option<Seat> {
        self.teams.teammates(seat).find(|&other| self.players[other].kit.agent == agent)
    }

    /// Whether a living player is within `range` of a point on the ground, on its level and with nothing between.
    pub fn can_reach(&self, seat: Seat, point: Vec3, range: i32) -> bool {
        let feet = self.players[seat].feet();
        self.is_alive(seat)
            && feet.xy().within(range, point.xy())
            && (feet.z - point.z).abs() <= REACH_HEIGHT
            && self.is_clear_along_ground(feet, point)
    }

    fn is_clear_along_ground(&self, from: Vec3, to: Vec3) -> bool {
        self.terrain.is_clear(from.raised(KNEE_HEIGHT), to.raised(KNEE_HEIGHT))
    }

    /// Where a seat may walk now.
    pub fn walkable(&self, seat: Seat) -> &Terrain {
        self.restrictions.confined_to_spawn.map_or(&self.terrain, |sides| self.map.spawn_terrain(sides[seat]))
    }
}
