//! How coarse hearing is, and how flashes blind.

use super::{metres, millis};
use crate::engine::geometry::{Angle, UNIT, Vec2, centidegrees, degrees, turn_between};
use crate::names;

pub const BEARINGS: u16 = 16;
const BEARING_WIDTH: Angle = (65_536 / BEARINGS as u32) as Angle;

/// The nearest of sixteen compass points: 0 is east, 4 south.
pub fn bearing(from: Vec2, to: Vec2) -> u8 {
    (from.angle_to(to).wrapping_add(BEARING_WIDTH / 2) / BEARING_WIDTH) as u8
}

pub const fn bearing_angle(bearing: u8) -> Angle {
    bearing as Angle * BEARING_WIDTH
}

/// The outer limits of the near and middle bands.
pub const BAND_METRES: [i32; 2] = [12, 28];

names! {
    /// How far away a sound is, as coarsely as a listener is told.
    pub enum DistanceBand { Near, Middle, Far }
}

impl DistanceBand {
    pub const fn of(distance: i32) -> Self {
        match distance {
            _ if distance <= metres(BAND_METRES[0]) => Self::Near,
            _ if distance <= metres(BAND_METRES[1]) => Self::Middle,
            _ => Self::Far,
        }
    }
}

names! {
    pub enum SoundKind { Step, Shot, Reload, Plant, Defuse, Orb, Drop, Cast, Burst }
}

impl SoundKind {
    pub const fn range(self) -> i32 {
        match self {
            Self::Step | Self::Cast => metres(28),
            Self::Reload | Self::Orb | Self::Drop => metres(18),
            Self::Plant | Self::Defuse | Self::Burst => metres(45),
            Self::Shot => metres(70),
        }
    }
}

pub const FLASH_RADIUS: i32 = 340 * UNIT;
const FLASH_FULL_RANGE: i32 = 100 * UNIT;
const FLASH_FULL_TICKS: u32 = millis(2000);
const FLASH_FULL_ANGLE: i32 = centidegrees(3750);
pub const FLASH_SAFE_ANGLE: i32 = degrees(60);

/// How long a pop blinds someone with a clear line to it.
pub fn blind_ticks(eye: Vec2, yaw: Angle, pop: Vec2) -> u32 {
    let distance = eye.distance(pop);
    let off_centre = turn_between(yaw, eye.angle_to(pop)).abs();
    let fade =
        |value: i32, full: i32, none: i32| (i64::from((none - value).clamp(0, none - full)), i64::from(none - full));
    let (by_range, whole_range) = fade(distance, FLASH_FULL_RANGE, FLASH_RADIUS);
    let (by_angle, whole_angle) = fade(off_centre, FLASH_FULL_ANGLE, FLASH_SAFE_ANGLE);
    (i64::from(FLASH_FULL_TICKS) * by_range * by_angle)
        .cast_unsigned()
        .div_ceil((whole_range * whole_angle).cast_unsigned()) as u32
}
