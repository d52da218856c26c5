//! Deathmatch rules: respawning, and how long a match lasts.

use super::round::MatchLength;
use super::weapons::Weapon;
use super::{metres, millis, seconds};

pub const RESPAWN_TICKS: u32 = millis(1500);
/// A player who has just spawned takes no damage for this long, or until they fire.
pub const SPAWN_PROTECTION_TICKS: u32 = millis(1500);
/// A player spawns at least this far from every enemy, where that is possible.
pub const SAFE_SPAWN_DISTANCE: i32 = metres(15);
/// What a player spawns with until they choose a gun.
pub const DEFAULT_GUN: Weapon = Weapon::Vandal;

impl MatchLength {
    pub const fn kills_to_win(self) -> u8 {
        match self {
            Self::Full => 30,
            Self::Short => 15,
        }
    }

    /// When a deathmatch ends if nobody has reached the kill limit.
    pub const fn deathmatch_ticks(self) -> u32 {
        match self {
            Self::Full => seconds(6 * 60),
            Self::Short => seconds(3 * 60),
        }
    }
}
