//! How long a flash blinds, by distance and by angle.

use super::millis;
use crate::engine::geometry::{Angle, UNIT, centidegrees, degrees, turn_between};
use crate::engine::vec3::{Pitch, Vec3};

pub const FLASH_RADIUS: i32 = 340 * UNIT;
const FLASH_FULL_RANGE: i32 = 100 * UNIT;
const FLASH_FULL_TICKS: u32 = millis(2000);
const FLASH_FULL_ANGLE: i32 = centidegrees(3750);
pub const FLASH_SAFE_ANGLE: i32 = degrees(60);

/// How long a flash at `flash` blinds a player who has a line of sight to it. Looking up or down can only shorten it,
/// and does not for a player with no pitch.
pub fn blind_ticks(eye: Vec3, yaw: Angle, pitch: Option<Pitch>, flash: Vec3) -> u32 {
    let vertical_angle = pitch.map_or(0, |pitch| (i32::from(eye.pitch_to(flash)) - i32::from(pitch)).abs());
    let angle = turn_between(yaw, eye.yaw_to(flash)).abs().max(vertical_angle);
    let (range_numerator, range_denominator) = linear_falloff(eye.distance(flash), FLASH_FULL_RANGE, FLASH_RADIUS);
    let (angle_numerator, angle_denominator) = linear_falloff(angle, FLASH_FULL_ANGLE, FLASH_SAFE_ANGLE);
    (u64::from(FLASH_FULL_TICKS) * range_numerator * angle_numerator).div_ceil(range_denominator * angle_denominator)
        as u32
}

/// A fraction that is 1 up to `full`, and falls to 0 at `none`.
fn linear_falloff(value: i32, full: i32, none: i32) -> (u64, u64) {
    let span = none - full;
    ((none - value).clamp(0, span) as u64, span as u64)
}
