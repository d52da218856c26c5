//! The aim model: noticing, turning, and a cone of error that opens on a swing and settles on a held target.

use super::Level;
use crate::engine::geometry::{Angle, UNIT, Vec2, centidegrees, degrees, turn_between, turned};
use crate::shooter::rules::millis;
use rand::RngExt;
use rand_pcg::Pcg32;

/// One radian, for small angles.
const RADIAN: i64 = 10_430;
/// The hand corrects itself this often.
const CORRECTION_TICKS: u32 = millis(170);

/// Coming round a corner at a run unsettles the aim as much as a swing this wide.
const RUNNING_SWING: i32 = degrees(60);

/// All that differs between levels.
#[derive(Clone, Copy)]
pub struct Skill {
    /// The least and most time to react to a new target.
    reaction_ticks: [u32; 2],
    /// The cone on a settled target: this angle, and this much to either side of the body's middle.
    tremor: i32,
    slack: i32,
    /// How much of a swing is added to the cone.
    swing_percent: i32,
    /// What the cone loses in a tick, in 256ths.
    settling: i32,
    /// A crossing target widens the cone by the angle that it covers in this many ticks.
    trailing_ticks: i32,
    /// The fastest turn, as an angle a tick.
    flick: i32,
}

impl Level {
    pub(super) const fn skill(self) -> Skill {
        let (reaction, tremor, slack, swing_percent, settling, trailing_ticks, flick) = match self {
            Self::Easy => ([270, 430], 75, 7, 19, 4, 6, 9),
            Self::Normal => ([200, 350], 45, 6, 15, 5, 4, 12),
            Self::Hard => ([170, 290], 35, 5, 12, 6, 3, 14),
        };
        Skill {
            reaction_ticks: [millis(reaction[0]), millis(reaction[1])],
            tremor: centidegrees(tremor),
            slack: slack * UNIT,
            swing_percent,
            settling,
            trailing_ticks,
            flick: degrees(flick),
        }
    }
}

/// How unready a bot is for a new target.
#[derive(Clone, Copy, Default)]
pub struct Surprise {
    /// How far it is from the crosshair.
    pub swing: i32,
    /// The bot's own pace.
    pub running_percent: i32,
}

impl Skill {
    /// Quickest when standing still with the crosshair already there.
    pub fn reaction(&self, surprise: Surprise, rolls: &mut Pcg32) -> u32 {
        let [least, most] = self.reaction_ticks;
        let unready_percent = (surprise.swing * 100 / degrees(40) + surprise.running_percent).min(100).cast_unsigned();
        let half = (most - least) / 2;
        least + half * unready_percent / 100 + rolls.random_range(0..=half)
    }

    /// A reaction made longer by a target that crosses the view, by `sweep` a tick.
    pub fn delayed(&self, reaction_ticks: u32, sweep: i32) -> u32 {
        (reaction_ticks + (sweep / centidegrees(10)).min(3).cast_unsigned()).min(self.reaction_ticks[1])
    }
}

/// The angle that a width makes at a distance.
pub fn subtended(width: i32, distance: i32) -> i32 {
    (i64::from(width) * RADIAN / i64::from(distance.max(width).max(1))) as i32
}

/// How fast something at `offset` crosses the view, as an angle a tick.
pub fn sweep(offset: Vec2, velocity: Vec2) -> i32 {
    let distance = offset.length().max(1);
    subtended((velocity.dot(offset.right()) / i64::from(distance)).abs() as i32, distance)
}

/// The error in one bot's aim at one target.
#[derive(Clone, Copy)]
pub struct Cone {
    /// What a swing or a moving target adds to the settled cone.
    opening: i32,
    /// Where in the cone the hand is, in 256ths of its half-angle.
    lean: i32,
    correct_at: u32,
}

impl Cone {
    pub fn opened(skill: &Skill, surprise: Surprise) -> Self {
        let swing = surprise.swing.min(degrees(60)) + RUNNING_SWING * surprise.running_percent / 100;
        Self { opening: swing * skill.swing_percent / 100, lean: 0, correct_at: 0 }
    }

    /// One tick on a target. Returns how far off its middle the hand aims.
    pub fn error(&mut self, skill: &Skill, distance: i32, sweep: i32, tick: u32, rolls: &mut Pcg32) -> i32 {
        self.opening = (self.opening * (256 - skill.settling) / 256).max(sweep * skill.trailing_ticks);
        if tick >= self.correct_at {
            (self.lean, self.correct_at) = (rolls.random_range(-256..=256), tick + CORRECTION_TICKS);
        }
        (skill.tremor + subtended(skill.slack, distance) + self.opening) * self.lean / 256
    }

    pub const fn opening(&self) -> i32 {
        self.opening
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Haste {
    Glance,
    Flick,
}

/// Turns the view as a hand on a mouse does: speeding up, then easing in.
#[derive(Default)]
pub struct Wrist {
    speed: i32,
}

impl Wrist {
    pub fn turn(&mut self, skill: &Skill, yaw: Angle, wanted: Angle, haste: Haste) -> Angle {
        let left = turn_between(yaw, wanted);
        let (share, fastest, inertia) = match haste {
            Haste::Glance => (11, degrees(5), 3),
            Haste::Flick => (3, skill.flick, 1),
        };
        let pull = (left / share + left.signum()).clamp(-fastest, fastest);
        self.speed = (self.speed * inertia + pull) / (inertia + 1);
        turned(yaw, self.speed)
    }
}
