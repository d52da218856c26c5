//! One seat's body, belongings and tallies.

use super::arms::Inventory;
use super::damage::{Damage, Wound};
use super::kit::Kit;
use super::news::News;
use crate::engine::geometry::{Angle, Vec2};
use crate::engine::movement::Motion;
use crate::engine::random;
use crate::shooter::protocol::command::Command;
use crate::shooter::protocol::view::{Action, DamageRecap};
use crate::shooter::rules::agents::{Agent, HASTE_PERCENT, SLOWED_PERCENT};
use crate::shooter::rules::economy::{Item, MAX_CREDITS};
use crate::shooter::rules::weapons::Slot;
use crate::shooter::rules::{FULL_HEALTH, Seat, TEAM_SIZE};
use rand_pcg::Pcg32;

/// What is left of a body's speed just after a bullet hits it.
const TAGGED_PERCENT: i32 = 60;

#[derive(Clone)]
pub struct Player {
    pub seat: Seat,
    pub motion: Motion,
    pub yaw: Angle,
    pub health: i32,
    pub shield: i32,
    /// The shield bought in this buy phase, and the points that it replaced.
    pub shield_receipt: Option<(Item, i32)>,
    pub credits: u32,
    pub arms: Inventory,
    pub kit: Kit,
    pub task: Task,
    pub conditions: Conditions,
    /// The last command, whose held buttons stay held through a tick that brings none.
    pub held: Command,
    /// Ground run since the last audible step.
    pub stride: i32,
    pub spawns: u32,
    pub warps: u32,
    /// The blow that took the last health, until the end of its tick.
    pub fatal_blow: Option<Damage>,
    pub wounds: Vec<Wound>,
    /// By the enemy's place in their team.
    pub duels: [DamageRecap; TEAM_SIZE],
    pub score: Score,
    pub news: News,
    /// The spot last marked, and the tick.
    pub ping: Option<(Vec2, u32)>,
    pub bullet_rolls: Pcg32,
    pub id_rolls: Pcg32,
}

/// What the hands are doing.
#[derive(Clone, Copy, Debug, Default)]
pub struct Task {
    pub action: Action,
    pub done: u32,
    pub ticks: u32,
}

impl Task {
    pub const fn new(action: Action, ticks: u32) -> Self {
        Self { action, done: 0, ticks }
    }

    /// Kept up by holding `interact`, and rooted meanwhile.
    pub const fn is_interaction(self) -> bool {
        matches!(self.action, Action::Plant | Action::Defuse | Action::Orb)
    }
}

/// Ticks left of each.
#[derive(Clone, Copy, Debug, Default)]
pub struct Conditions {
    pub tagged: u32,
    pub slowed: u32,
    pub hasted: u32,
    pub blind: u32,
    pub nearsighted: u32,
    pub suppressed: u32,
    pub revealed: u32,
    pub rekindling: u32,
}

impl Conditions {
    pub fn wear_off(&mut self) {
        let Self { tagged, slowed, hasted, blind, nearsighted, suppressed, revealed, rekindling } = self;
        for ticks in [tagged, slowed, hasted, blind, nearsighted, suppressed, revealed, rekindling] {
            *ticks = ticks.saturating_sub(1);
        }
    }
}

/// Makes a condition last at least `ticks` more.
pub fn prolong(condition: &mut u32, ticks: u32) {
    *condition = ticks.max(*condition);
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Score {
    pub kills: u32,
    pub deaths: u32,
    pub assists: u32,
    pub damage: u32,
    /// `damage` as of the last finished round. A running figure would tell how hurt the enemy is.
    pub published_damage: u32,
}

impl Player {
    pub fn new(seed: u64, seat: Seat) -> Self {
        Self {
            seat,
            motion: Motion::default(),
            yaw: 0,
            health: 0,
            shield: 0,
            shield_receipt: None,
            credits: 0,
            arms: Inventory::default(),
            kit: Kit::new(Agent::ALL[seat % TEAM_SIZE]),
            task: Task::new(Action::Dead, 0),
            conditions: Conditions::default(),
            held: Command::default(),
            stride: 0,
            spawns: 0,
            warps: 0,
            fatal_blow: None,
            wounds: Vec::new(),
            duels: Default::default(),
            score: Score::default(),
            news: News::default(),
            ping: None,
            bullet_rolls: random::stream(seed, "bullets", seat),
            id_rolls: random::stream(seed, "ids", seat),
        }
    }

    pub const fn position(&self) -> Vec2 {
        self.motion.position
    }

    pub fn is_alive(&self) -> bool {
        self.task.action != Action::Dead
    }

    pub fn is_idle(&self) -> bool {
        self.task.action == Action::Idle
    }

    pub fn is_zoomed(&self) -> bool {
        self.held.zoom && self.is_idle() && self.arms.spec().zoom_percent > 100
    }

    pub fn running_speed(&self) -> i32 {
        if self.task.is_interaction() || !self.is_alive() {
            return 0;
        }
        let Conditions { tagged, slowed, hasted, .. } = self.conditions;
        let factors = [(tagged, TAGGED_PERCENT), (slowed, SLOWED_PERCENT), (hasted, HASTE_PERCENT)];
        let in_force = factors.into_iter().filter(|&(ticks, _)| ticks > 0);
        in_force.fold(self.arms.spec().speed, |speed, (_, percent)| speed * percent / 100)
    }

    pub fn spread(&self, tick: u32) -> i32 {
        self.arms.spec().spread(self.motion.velocity.length(), self.is_zoomed(), self.arms.burst_spread(tick))
    }

    pub fn earn(&mut self, credits: u32) {
        self.credits = (self.credits + credits).min(MAX_CREDITS);
    }

    pub fn equip(&mut self, slot: Slot) {
        self.arms.slot = slot;
        self.task = Task::new(Action::Equip, self.arms.spec().equip_ticks);
    }

    pub fn warp_to(&mut self, position: Vec2) {
        self.motion = Motion { position, velocity: Vec2::ZERO };
        self.warps += 1;
    }

    /// Stands this body up at full health, with whatever it still owns.
    pub fn spawn(&mut self, position: Vec2, yaw: Angle) {
        self.warp_to(position);
        self.spawns += 1;
        self.yaw = yaw;
        self.health = FULL_HEALTH;
        self.conditions = Conditions::default();
        self.held = Command::default();
        self.wounds.clear();
        self.arms.ensure_sidearm();
        self.equip(self.arms.best_slot());
    }
}
