//! The aim model: an error that grows with a flick and shrinks while a target is held, and smoothed turning.

use super::skill::{BotSkill, Surprise};
use crate::engine::geometry::{Angle, Vec2, degrees, turn_between, turned};
use crate::engine::vec3::{Pitch, Vec3};
use crate::shooter::protocol::view::Me;
use crate::shooter::rules::{MAX_PITCH, millis};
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
/// A hand on a mouse errs less up and down than sideways.
const VERTICAL_ERROR_PERCENT: i32 = 55;

/// A direction to look in.
#[derive(Clone, Copy)]
pub struct Aim {
    pub yaw: Angle,
    pub pitch: Pitch,
}

impl Aim {
    pub const fn of(me: &Me) -> Self {
        Self { yaw: me.yaw, pitch: me.pitch }
    }

    /// From one point towards another, as far as a player can look up or down.
    pub fn between(eye: Vec3, point: Vec3) -> Self {
        Self { yaw: eye.yaw_to(point), pitch: 0 }.offset(0, eye.pitch_to(point).into())
    }

    pub fn offset(self, right: i32, up: i32) -> Self {
        let limit = i32::from(MAX_PITCH);
        Self { yaw: turned(self.yaw, right), pitch: (i32::from(self.pitch) + up).clamp(-limit, limit) as Pitch }
    }

    /// The size of the turn from this to `other`.
    pub fn angle_to(self, other: Self) -> i32 {
        Vec2::new(turn_between(self.yaw, other.yaw), (other.pitch - self.pitch).into()).length()
    }
}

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
    /// Where in the cone the bot aims, to the right and up, each from -256 to 256.
    offset: [i32; 2],
    next_correction_at: u32,
}

impl AimError {
    pub fn new(skill: &BotSkill, surprise: Surprise) -> Self {
        let flick = surprise.turn.min(MAX_FLICK) + RUNNING_FLICK * surprise.speed_percent / 100;
        Self { added: flick * skill.flick_error_percent / 100, offset: [0; 2], next_correction_at: 0 }
    }

    /// Advances by one tick. Returns how far to the right of the target the bot aims, and how far above it.
    pub fn step(
        &mut self,
        skill: &BotSkill,
        distance: i32,
        angular_speed: i32,
        tick: u32,
        rng: &mut Pcg32,
    ) -> [i32; 2] {
        self.added = (self.added * (256 - skill.error_decay) / 256).max(angular_speed * skill.tracking_lag_ticks);
        if tick >= self.next_correction_at {
            self.offset = [100, VERTICAL_ERROR_PERCENT].map(|percent| rng.random_range(-256..=256) * percent / 100);
            self.next_correction_at = tick + CORRECTION_TICKS;
        }
        let half_angle = skill.base_error + angular_size(skill.base_error_width, distance) + self.added;
        self.offset.map(|offset| half_angle * offset / 256)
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
    /// To the right, and up.
    speeds: [i32; 2],
}

impl TurnSmoother {
    /// The aim after one tick of turning towards `wanted`.
    pub fn turn(&mut self, aim: Aim, wanted: Aim, style: TurnStyle) -> Aim {
        let remaining = [turn_between(aim.yaw, wanted.yaw), (wanted.pitch - aim.pitch).into()];
        for (speed, remaining) in self.speeds.iter_mut().zip(remaining) {
            let wanted_speed = (remaining / style.easing + remaining.signum()).clamp(-style.max_speed, style.max_speed);
            *speed = (*speed * style.inertia + wanted_speed) / (style.inertia + 1);
        }
        aim.offset(self.speeds[0], self.speeds[1])
    }
}
