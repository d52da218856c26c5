//! What a landing costs.

use super::{METRE, metres};
use crate::engine::movement::PHYSICS;

/// A fall of up to this height does no harm.
pub const SAFE_FALL: i32 = metres(4);
const DAMAGE_PER_METRE: i32 = 20;
/// A shorter time in the air, as off the side of a stair's first step, is silent. Any jump takes longer.
pub const AUDIBLE_AIR_TICKS: u32 = 10;

/// The damage of landing with this vertical speed. Shields take none of it.
pub fn fall_damage(vz: i32) -> i32 {
    let height = vz.min(0).pow(2) / (2 * PHYSICS.gravity);
    ((height - SAFE_FALL).max(0) * DAMAGE_PER_METRE).cast_unsigned().div_ceil(METRE.cast_unsigned()).cast_signed()
}
