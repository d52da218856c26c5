//! The weapon table, spread and damage.

use super::recoil::{self, Kick};
use super::{TICKS_PER_SECOND, metres, millis, speed_per_tick};
use crate::engine::geometry::{UNIT, centidegrees};
use crate::engine::movement::PHYSICS;
use crate::names;
use serde::Serialize;

/// Time within a tick is counted in subticks.
pub const SUBTICKS_PER_TICK: u32 = 256;
/// Commands arrive a little unevenly. A click this early still fires, and a held shot this late does not delay the
/// next one. The average rate of fire never rises.
pub const FIRE_RATE_TOLERANCE: u32 = 2 * SUBTICKS_PER_TICK;
/// The furthest that lag compensation rewinds: 200 ms.
pub const MAX_REWIND_SUBTICKS: u32 = 200 * TICKS_PER_SECOND * SUBTICKS_PER_TICK / 1000;
/// A bullet stops here. It is longer than a built-in map's diagonal.
pub const GUN_RANGE: i32 = metres(150);

/// What is left of a bullet's damage after a wooden crate.
pub const PENETRATION_PERCENT: i32 = 50;

const AIRBORNE_SPREAD: i32 = centidegrees(400);
/// A slow gun's recoil starts to recover after this long, without waiting for its next shot.
const MAX_RECOIL_HOLD_TICKS: u32 = 12;
const STEADY_SPEED_PERCENT: i32 = 30;
const SHIELD_PERCENT: i32 = 66;

names! {
    pub enum Slot { Primary, Sidearm, Knife }
}

names! {
    pub enum HitZone { Head, Body, Limb }
}

impl HitZone {
    /// A shot with no pitch hits the smallest zone whose radius it passes within, measured from the target's eye.
    pub const fn radius(self) -> i32 {
        match self {
            Self::Head => 2 * UNIT,
            Self::Body => 6 * UNIT,
            Self::Limb => PHYSICS.radius,
        }
    }

    pub fn at(miss_distance: i32) -> Option<Self> {
        Self::ALL.iter().copied().find(|zone| miss_distance <= zone.radius())
    }
}

/// Head, body and limb damage, past a distance.
#[derive(Clone, Copy, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Falloff {
    pub past_metres: i32,
    pub damage: [i32; 3],
}

#[derive(Clone, Copy, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct WeaponSpec {
    pub weapon: Weapon,
    pub name: &'static str,
    pub slot: Slot,
    pub price: u32,
    pub magazine: u32,
    pub reserve: u32,
    pub automatic: bool,
    /// Between shots, in 256ths of a tick.
    pub interval_parts: u32,
    pub reload_ticks: u32,
    pub equip_ticks: u32,
    /// Half-angles.
    pub still_spread: i32,
    pub zoomed_spread: i32,
    pub running_spread: i32,
    pub zoom_percent: u32,
    pub speed: i32,
    pub range: i32,
    pub falloff: &'static [Falloff],
    /// Its bullets pass through one tile of wooden crate.
    pub penetrates: bool,
    /// Entry n is the yaw and pitch added to the shot after n others.
    pub recoil: &'static [Kick],
    /// How long after a shot the recoil starts to recover.
    pub recoil_hold_ticks: u32,
}

/// One line of the table below, in the units that people use.
struct Row {
    price: u32,
    ammunition: [u32; 2],
    shots_per_100_seconds: u32,
    reload_and_equip_millis: [u32; 2],
    spread_centidegrees: [i32; 2],
    centimetres_per_second: i32,
    recoil: &'static [Kick],
    falloff: &'static [Falloff],
}

impl Row {
    const fn spec(self, weapon: Weapon, name: &'static str, slot: Slot) -> WeaponSpec {
        let primary = matches!(slot, Slot::Primary);
        let interval_parts = 100 * TICKS_PER_SECOND * SUBTICKS_PER_TICK / self.shots_per_100_seconds;
        let hold_ticks = (interval_parts + FIRE_RATE_TOLERANCE).div_ceil(SUBTICKS_PER_TICK);
        WeaponSpec {
            weapon,
            name,
            slot,
            price: self.price,
            magazine: self.ammunition[0],
            reserve: self.ammunition[1],
            automatic: !matches!(slot, Slot::Sidearm),
            interval_parts,
            reload_ticks: millis(self.reload_and_equip_millis[0]),
            equip_ticks: millis(self.reload_and_equip_millis[1]),
            still_spread: centidegrees(self.spread_centidegrees[0]),
            zoomed_spread: centidegrees(self.spread_centidegrees[0]),
            running_spread: centidegrees(self.spread_centidegrees[1]),
            zoom_percent: if primary { 125 } else { 100 },
            speed: speed_per_tick(self.centimetres_per_second),
            range: GUN_RANGE,
            falloff: self.falloff,
            penetrates: false,
            recoil: self.recoil,
            recoil_hold_ticks: if hold_ticks < MAX_RECOIL_HOLD_TICKS { hold_ticks } else { MAX_RECOIL_HOLD_TICKS },
        }
    }
}

/// Declares [`Weapon`] and its table together. Fields in braces replace what the slot implies.
macro_rules! weapons {
    ($($weapon:ident, $slot:ident, $price:expr, $ammunition:expr, $rate:expr, $times:expr, $spread:expr, $speed:expr,
     $recoil:ident, $($past:literal => $damage:tt),+ $({ $($field:ident: $value:expr),+ })?;)+) => {
        names! {
            pub enum Weapon { $($weapon),+ }
        }

        pub static WEAPONS: [WeaponSpec; Weapon::ALL.len()] = [$(WeaponSpec {
            $($($field: $value,)+)?
            ..Row {
                price: $price,
                ammunition: $ammunition,
                shots_per_100_seconds: $rate,
                reload_and_equip_millis: $times,
                spread_centidegrees: $spread,
                centimetres_per_second: $speed,
                recoil: recoil::$recoil,
                falloff: &[$(Falloff { past_metres: $past, damage: $damage }),+],
            }
            .spec(Weapon::$weapon, stringify!($weapon), Slot::$slot)
        }),+];
    };
}

// After the name and the slot, the columns are those of `Row`.
weapons! {
    Knife,    Knife,      0, [ 0,  0],  200, [   0,  400], [  0,    0], 675, NONE,         0 => [ 50,  50,  50] { range: metres(3) / 2 };
    Classic,  Sidearm,    0, [12, 36],  675, [1750,  750], [ 40,  270], 574, LIGHT_PISTOL, 0 => [ 78,  26,  22], 30 => [ 66, 22, 18];
    Ghost,    Sidearm,  500, [15, 45],  675, [1500,  750], [ 30,  260], 574, LIGHT_PISTOL, 0 => [105,  30,  25], 30 => [ 87, 25, 21];
    Sheriff,  Sidearm,  800, [ 6, 24],  400, [2250, 1000], [ 25,  330], 540, HEAVY_PISTOL, 0 => [159,  55,  46], 30 => [145, 50, 42] { penetrates: true };
    Spectre,  Primary, 1600, [30, 90], 1333, [2250,  750], [ 40,  290], 574, SPECTRE,      0 => [ 78,  26,  22], 20 => [ 66, 22, 18];
    Phantom,  Primary, 2900, [30, 90], 1100, [2500, 1000], [ 20,  620], 540, PHANTOM,      0 => [156,  39,  33], 15 => [140, 35, 29], 30 => [124, 31, 26] { penetrates: true };
    Vandal,   Primary, 2900, [25, 75],  975, [2500, 1000], [ 25,  625], 540, VANDAL,       0 => [160,  40,  34] { penetrates: true };
    Operator, Primary, 4700, [ 5, 10],   60, [3700, 1500], [500, 1000], 513, SNIPER,       0 => [255, 150, 120] { penetrates: true, automatic: false, zoomed_spread: 0, zoom_percent: 250 };
}

impl Weapon {
    pub fn spec(self) -> &'static WeaponSpec {
        &WEAPONS[self as usize]
    }
}

impl WeaponSpec {
    pub fn damage(&self, zone: HitZone, distance: i32) -> i32 {
        let band = self.falloff.iter().rfind(|band| distance > metres(band.past_metres)).unwrap_or(&self.falloff[0]);
        band.damage[zone as usize]
    }

    /// The speed below which moving costs no accuracy.
    pub const fn steady_speed(&self) -> i32 {
        self.speed * STEADY_SPEED_PERCENT / 100
    }

    /// The half-angle that a lone shot scatters within, standing or moving on the ground.
    pub fn spread(&self, speed: i32, zoomed: bool) -> i32 {
        let still = if zoomed { self.zoomed_spread } else { self.still_spread };
        let inaccurate_range = self.speed - self.steady_speed();
        let moving =
            (self.running_spread - still) * (speed - self.steady_speed()).clamp(0, inaccurate_range) / inaccurate_range;
        still + moving
    }

    pub const fn airborne_spread(&self) -> i32 {
        if self.running_spread == 0 { 0 } else { self.running_spread + AIRBORNE_SPREAD }
    }
}

/// How much of a hit the shield takes.
pub fn shield_damage(damage: i32, shield: i32) -> i32 {
    (damage * SHIELD_PERCENT / 100).min(shield)
}
