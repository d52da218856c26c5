//! The numbers that differ between difficulty levels, and reaction times.

use super::Level;
use crate::engine::geometry::{UNIT, centidegrees, degrees};
use crate::shooter::rules::millis;
use rand::RngExt;
use rand_pcg::Pcg32;

/// A target this far from the crosshair gets the slowest reaction.
const SLOWEST_REACTION_TURN: i32 = degrees(40);
/// A crossing target adds a tick to the reaction for each this much angular speed, up to a limit.
const ANGULAR_SPEED_PER_DELAY_TICK: i32 = centidegrees(10);
const MAX_CROSSING_DELAY_TICKS: i32 = 3;

#[derive(Clone, Copy)]
pub struct BotSkill {
    min_reaction_ticks: u32,
    max_reaction_ticks: u32,
    /// Aim error that never goes away: this angle, plus this width at the target.
    pub base_error: i32,
    pub base_error_width: i32,
    /// The share of a flick's angle that is added to the error.
    pub flick_error_percent: i32,
    /// The share of the added error that goes away in each tick, in 256ths.
    pub error_decay: i32,
    /// A crossing target adds the angle that it covers in this many ticks to the error.
    pub tracking_lag_ticks: i32,
    /// As an angle per tick.
    pub max_turn_speed: i32,
    /// How much of the recoil the bot pulls against.
    pub recoil_control_percent: i32,
}

impl Level {
    pub(super) const fn skill(self) -> BotSkill {
        match self {
            Self::Easy => BotSkill {
                min_reaction_ticks: millis(270),
                max_reaction_ticks: millis(430),
                base_error: centidegrees(75),
                base_error_width: 7 * UNIT,
                flick_error_percent: 19,
                error_decay: 4,
                tracking_lag_ticks: 6,
                max_turn_speed: degrees(9),
                recoil_control_percent: 50,
            },
            Self::Normal => BotSkill {
                min_reaction_ticks: millis(200),
                max_reaction_ticks: millis(350),
                base_error: centidegrees(45),
                base_error_width: 6 * UNIT,
                flick_error_percent: 15,
                error_decay: 5,
                tracking_lag_ticks: 4,
                max_turn_speed: degrees(12),
                recoil_control_percent: 75,
            },
            Self::Hard => BotSkill {
                min_reaction_ticks: millis(170),
                max_reaction_ticks: millis(290),
                base_error: centidegrees(35),
                base_error_width: 5 * UNIT,
                flick_error_percent: 12,
                error_decay: 6,
                tracking_lag_ticks: 3,
                max_turn_speed: degrees(14),
                recoil_control_percent: 90,
            },
        }
    }
}

/// How unready a bot is for a new target. The default is fully ready.
#[derive(Clone, Copy, Default)]
pub struct Surprise {
    /// The angle between the target and the crosshair.
    pub turn: i32,
    /// The bot's own speed, as a share of its running speed.
    pub speed_percent: i32,
}

impl BotSkill {
    /// Half of the range of reaction times depends on `surprise`, and half on chance.
    pub fn reaction_ticks(&self, surprise: Surprise, rng: &mut Pcg32) -> u32 {
        let surprise_percent = (surprise.turn * 100 / SLOWEST_REACTION_TURN + surprise.speed_percent).min(100);
        let half_range = (self.max_reaction_ticks - self.min_reaction_ticks) / 2;
        self.min_reaction_ticks + half_range * surprise_percent.cast_unsigned() / 100 + rng.random_range(0..=half_range)
    }

    /// Lengthens a reaction for a target that crosses the view at `angular_speed` per tick.
    pub fn reaction_to_crossing(&self, reaction_ticks: u32, angular_speed: i32) -> u32 {
        let delay = (angular_speed / ANGULAR_SPEED_PER_DELAY_TICK).min(MAX_CROSSING_DELAY_TICKS);
        (reaction_ticks + delay.cast_unsigned()).min(self.max_reaction_ticks)
    }
}
