//! One seat's player: their body, inventory, status effects and statistics.

use super::damage::{Contribution, Damage};
use super::event_queue::EventQueue;
use super::inventory::Inventory;
use super::kit::Kit;
use crate::engine::geometry::{Angle, Vec2};
use crate::engine::movement::Motion;
use crate::engine::random;
use crate::engine::vec3::{Pitch, Vec3};
use crate::shooter::protocol::command::Command;
use crate::shooter::protocol::view::{Action, DamageRecap};
use crate::shooter::rules::agents::{Agent, HASTE_PERCENT, SLOWED_PERCENT};
use crate::shooter::rules::hitboxes::{GUN_RADIUS, Hitboxes, MUZZLE_DEPTH, MUZZLE_REACH};
use crate::shooter::rules::recoil::{CROUCHED_PERCENT, Kick};
use crate::shooter::rules::weapons::Slot;
use crate::shooter::rules::{FULL_HEALTH, SEATS, Seat};
use rand_pcg::Pcg32;

/// A player's speed just after a bullet hits them, which is called tagging.
const TAGGED_PERCENT: i32 = 60;
/// How much of a burst's random spread is left for a player who has a pitch, and so gets the recoil pattern.
const PATTERN_SPREAD_PERCENT: i32 = 15;

#[derive(Clone)]
pub struct Player {
    pub seat: Seat,
    pub motion: Motion,
    pub yaw: Angle,
    /// Without recoil. For a player who sends none, it is where the server aimed their burst.
    pub pitch: Pitch,
    pub health: i32,
    pub shield: i32,
    pub inventory: Inventory,
    pub kit: Kit,
    pub timer: ActionTimer,
    pub status: StatusEffects,
    /// Its buttons stay held through a tick in which no command arrives.
    pub last_command: Command,
    pub distance_since_footstep: i32,
    pub ticks_in_air: u32,
    /// The ticks of this jump or fall in which no command came.
    pub ticks_hovered: u32,
    /// Counts this player's lives.
    pub spawns: u32,
    /// Counts the times that they were moved without walking.
    pub teleports: u32,
    /// The damage that took their last health. They die of it at the end of the tick.
    pub fatal_damage: Option<Damage>,
    /// What others have lately done to them, for assists.
    pub contributions: Vec<Contribution>,
    /// Indexed by the enemy's seat.
    pub recap: [DamageRecap; SEATS],
    pub stats: PlayerStats,
    /// `stats.damage` as the scoreboard shows it. The live figure would tell how hurt the enemy is.
    pub published_damage: u32,
    pub event_queue: EventQueue,
    /// The point that they last pinged, and the tick.
    pub ping: Option<(Vec2, u32)>,
    pub spread_rng: Pcg32,
    pub entity_id_rng: Pcg32,
}

/// What a player is doing, and how far along it is.
#[derive(Clone, Copy, Debug, Default)]
pub struct ActionTimer {
    pub action: Action,
    pub elapsed_ticks: u32,
    pub total_ticks: u32,
}

impl ActionTimer {
    pub const fn new(action: Action, total_ticks: u32) -> Self {
        Self { action, elapsed_ticks: 0, total_ticks }
    }

    pub const fn is_complete(self) -> bool {
        self.elapsed_ticks >= self.total_ticks
    }

    /// An interaction goes on only while `interact` is held, and the player cannot move meanwhile.
    pub const fn is_interaction(self) -> bool {
        matches!(self.action, Action::Plant | Action::Defuse | Action::Orb)
    }
}

/// The ticks left of each status effect.
#[derive(Clone, Copy, Debug, Default)]
pub struct StatusEffects {
    pub tagged: u32,
    pub slowed: u32,
    pub hasted: u32,
    pub blind: u32,
    pub nearsighted: u32,
    pub suppressed: u32,
    pub revealed: u32,
    pub rekindling: u32,
    /// Spawn protection: no damage is taken.
    pub protected: u32,
}

impl StatusEffects {
    pub fn count_down(&mut self) {
        let Self { tagged, slowed, hasted, blind, nearsighted, suppressed, revealed, rekindling, protected } = self;
        for ticks in [tagged, slowed, hasted, blind, nearsighted, suppressed, revealed, rekindling, protected] {
            *ticks = ticks.saturating_sub(1);
        }
    }
}

/// Makes a status effect last at least `ticks` more.
pub fn apply_status(ticks_left: &mut u32, ticks: u32) {
    *ticks_left = ticks.max(*ticks_left);
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct PlayerStats {
    pub kills: u32,
    pub deaths: u32,
    pub assists: u32,
    pub damage: u32,
}

impl Player {
    pub fn new(seed: u64, seat: Seat, agent: Agent) -> Self {
        Self {
            seat,
            motion: Motion::default(),
            yaw: 0,
            pitch: 0,
            health: 0,
            shield: 0,
            inventory: Inventory::default(),
            kit: Kit::new(agent),
            timer: ActionTimer::new(Action::Dead, 0),
            status: StatusEffects::default(),
            last_command: Command::default(),
            distance_since_footstep: 0,
            ticks_in_air: 0,
            ticks_hovered: 0,
            spawns: 0,
            teleports: 0,
            fatal_damage: None,
            contributions: Vec::new(),
            recap: Default::default(),
            stats: PlayerStats::default(),
            published_damage: 0,
            event_queue: EventQueue::default(),
            ping: None,
            spread_rng: random::stream(seed, "bullets", seat),
            entity_id_rng: random::stream(seed, "ids", seat),
        }
    }

    pub const fn position(&self) -> Vec2 {
        self.motion.position
    }

    pub const fn feet(&self) -> Vec3 {
        self.motion.feet()
    }

    pub const fn eye(&self) -> Vec3 {
        self.motion.eye()
    }

    pub const fn hitboxes(&self) -> Hitboxes {
        Hitboxes::of(&self.motion)
    }

    /// A level line that the gun stays under, whether it is aimed or lowered, on the side that faces `viewer`.
    /// What hides this line hides the gun.
    pub fn gun_outline(&self, viewer: Vec3) -> [Vec3; 2] {
        let rise = Vec3::from_angles(self.yaw, self.pitch, MUZZLE_REACH).z.max(0);
        let start = self.eye().raised(rise - MUZZLE_DEPTH);
        [start, start + Vec3::from_angles(self.yaw, 0, MUZZLE_REACH)]
            .map(|end| end + (viewer - end).with_length(GUN_RADIUS))
    }

    pub fn is_alive(&self) -> bool {
        self.timer.action != Action::Dead
    }

    pub fn is_idle(&self) -> bool {
        self.timer.action == Action::Idle
    }

    pub fn is_zoomed(&self) -> bool {
        self.last_command.zoom && self.is_idle() && self.inventory.spec().zoom_percent > 100
    }

    pub fn running_speed(&self) -> i32 {
        if self.timer.is_interaction() || !self.is_alive() {
            return 0;
        }
        let StatusEffects { tagged, slowed, hasted, .. } = self.status;
        let factors = [(tagged, TAGGED_PERCENT), (slowed, SLOWED_PERCENT), (hasted, HASTE_PERCENT)];
        let active = factors.into_iter().filter(|&(ticks, _)| ticks > 0);
        active.fold(self.inventory.spec().speed, |speed, (_, percent)| speed * percent / 100)
    }

    /// The half-angle that the next shot scatters within.
    pub fn spread(&self) -> i32 {
        let (spec, motion) = (self.inventory.spec(), self.motion);
        let burst_percent = if self.last_command.pitch.is_some() { PATTERN_SPREAD_PERCENT } else { 100 };
        let from_burst = self.inventory.burst.spread() * burst_percent / 100;
        if motion.airborne {
            return spec.airborne_spread() + from_burst;
        }
        let spread = spec.spread(motion.velocity.length(), self.is_zoomed()) + from_burst;
        if motion.is_crouched() { spread * CROUCHED_PERCENT / 100 } else { spread }
    }

    /// What is added to the aim of the next shot.
    pub fn recoil(&self) -> Kick {
        if self.last_command.pitch.is_some() { self.inventory.burst.kick() } else { Kick::default() }
    }

    pub fn equip(&mut self, slot: Slot) {
        self.inventory.slot = slot;
        self.timer = ActionTimer::new(Action::Equip, self.inventory.spec().equip_ticks);
    }

    /// Draws the same weapon again, as after planting or defusing.
    pub fn equip_again(&mut self) {
        self.equip(self.inventory.slot);
    }

    pub fn teleport(&mut self, feet: Vec3) {
        let Motion { crouch, crouch_fatigue, .. } = self.motion;
        self.motion = Motion { crouch, crouch_fatigue, ..Motion::standing_at(feet) };
        self.ticks_in_air = 0;
        self.ticks_hovered = 0;
        self.teleports += 1;
    }

    /// Takes over another's guns and shield, and their charges if both are the same agent.
    pub fn take_loadout(&mut self, other: Self) {
        (self.inventory, self.shield) = (other.inventory, other.shield);
        if other.kit.agent == self.kit.agent {
            self.kit = other.kit;
        }
        self.equip_again();
    }

    /// Starts a new life at full health, with whatever they still own.
    pub fn spawn(&mut self, feet: Vec3, yaw: Angle) {
        self.motion = Motion::default();
        self.teleport(feet);
        self.spawns += 1;
        self.yaw = yaw;
        self.pitch = 0;
        self.inventory.burst = Default::default();
        self.health = FULL_HEALTH;
        self.status = StatusEffects::default();
        self.last_command = Command::default();
        self.contributions.clear();
        self.inventory.ensure_sidearm();
        self.equip(self.inventory.best_slot());
    }
}
