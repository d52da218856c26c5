//! The aim model: an error that grows with a flick and shrinks while a target is held, and smoothed turning.

use super::skill::{BotSkill, Surprise};
use crate::engine::geometry::{Angle, Vec2, degrees, turn_between, turned};
use crate::shooter::rules::millis;
use rand::RngExt;
use rand_pcg::Pcg32;

/// One radian, as an angle.
const RADIAN: i64 = 10_430;
/// A new point within the error cone is picked this often.
const CORRECTION_TICKS: u32 = millis(170);
/// A wider flick adds no more error than this one.
const MAX_FLICK: i32 = degrees(60);
/// Meeting a target at a full run adds as much error as a flick this wide.
const RUNNING_FLICK: i32 = degrees(60);

/// The angle that a width takes up at a distance, by the small-angle approximation.
pub fn angular_size(width: i32, distance: i32) -> i32 {
    (i64::from(width) * RADIAN / i64::from(distance.max(width).max(1))) as i32
}

/// How fast something at `offset` from the eye crosses the view, as an angle per tick.
pub fn angular_speed(offset: Vec2, velocity: Vec2) -> i32 {
    let distance = offset.length().max(1);
    angular_size((velocity.dot(offset.right()) / i64::from(distance)).abs() as i32, distance)
}

/// The error in one bot's aim at one target: a cone, and a point within it.
#[derive(Clone, Copy)]
pub struct AimError {
    /// What a flick or a moving target adds to the cone's half-angle.
    pub added: i32,
    /// Where in the cone the bot aims, from -256 at its left edge to 256 at its right.
    offset: i32,
    next_correction_at: u32,
}

impl AimError {
    pub fn new(skill: &BotSkill, surprise: Surprise) -> Self {
        let flick = surprise.turn.min(MAX_FLICK) + RUNNING_FLICK * surprise.speed_percent / 100;
        Self { added: flick * skill.flick_error_percent / 100, offset: 0, next_correction_at: 0 }
    }

    /// Advances by one tick. Returns the angle between the target's centre and where the bot aims.
    pub fn step(&mut self, skill: &BotSkill, distance: i32, angular_speed: i32, tick: u32, rng: &mut Pcg32) -> i32 {
        self.added = (self.added * (256 - skill.error_decay) / 256).max(angular_speed * skill.tracking_lag_ticks);
        if tick >= self.next_correction_at {
            self.offset = rng.random_range(-256..=256);
            self.next_correction_at = tick + CORRECTION_TICKS;
        }
        let half_angle = skill.base_error + angular_size(skill.base_error_width, distance) + self.added;
        half_angle * self.offset / 256
    }
}

/// How sharply to turn.
#[derive(Clone, Copy)]
pub struct TurnStyle {
    /// Each tick aims to cover the remaining angle divided by this.
    easing: i32,
    /// As an angle per tick.
    max_speed: i32,
    /// The weight of the last tick's speed against the wanted speed, whose weight is 1.
    inertia: i32,
}

impl TurnStyle {
    pub const GLANCE: Self = Self { easing: 11, max_speed: degrees(5), inertia: 3 };

    pub const fn flick(skill: &BotSkill) -> Self {
        Self { easing: 3, max_speed: skill.max_turn_speed, inertia: 1 }
    }
}

/// Turns the view as a hand on a mouse does: speeding up, then easing in.
#[derive(Default)]
pub struct TurnSmoother {
    speed: i32,
}

impl TurnSmoother {
    /// The yaw after one tick of turning towards `wanted`.
    pub fn turn(&mut self, yaw: Angle, wanted: Angle, style: TurnStyle) -> Angle {
        let remaining = turn_between(yaw, wanted);
        let wanted_speed = (remaining / style.easing + remaining.signum()).clamp(-style.max_speed, style.max_speed);
        self.speed = (self.speed * style.inertia + wanted_speed) / (style.inertia + 1);
        turned(yaw, self.speed)
    }
}
