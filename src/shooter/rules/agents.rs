//! Five agents and their twenty abilities. Each ability is a table row: its cost, how it travels and its effect.

use super::flash::FLASH_RADIUS;
use super::{metres, millis, seconds, speed_per_tick};
use crate::engine::geometry::UNIT;
use crate::engine::movement::EYE_HEIGHT;
use crate::names;
use serde::Serialize;

names! {
    pub enum Agent { Ember, Veil, Sable, Mender, Rook }
}

names! {
    pub enum Key { C, Q, E, X }
}

/// No gun fires, and nothing else is cast, for this long after a cast.
pub const CAST_TICKS: u32 = millis(400);
pub const SLOWED_PERCENT: i32 = 50;
pub const HASTE_PERCENT: i32 = 135;
/// How far a nearsighted player sees.
pub const NEARSIGHT_RANGE: i32 = metres(6);
/// Even inside a smoke, a player sees as far as a knife reaches.
pub const SIGHT_IN_SMOKE: i32 = metres(3) / 2;
/// A smoke is a sphere whose centre is this far above the ground.
pub const SMOKE_CENTRE_HEIGHT: i32 = EYE_HEIGHT;
/// Fire and frost cover the ground this far above and below where they land, which is less than a level.
pub const AREA_HALF_HEIGHT: i32 = 18 * UNIT;
/// Low enough to jump over, and too low to crouch under.
pub const WIRE_HEIGHT: i32 = 12 * UNIT;
/// How far a barrier's block stands above its tile.
pub const BARRIER_LEVELS: u8 = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum AbilityCost {
    Bought { price: u32, charges: u8 },
    Cooldown { ticks: u32, charges: u8 },
    Ultimate { points: u8 },
}

impl AbilityCost {
    pub const fn price(self) -> u32 {
        if let Self::Bought { price, .. } = self { price } else { 0 }
    }

    /// The most charges, or ult points, that can be held.
    pub const fn capacity(self) -> u8 {
        match self {
            Self::Bought { charges, .. } | Self::Cooldown { charges, .. } => charges,
            Self::Ultimate { points } => points,
        }
    }

    /// How many charges or points one cast uses.
    pub const fn cost(self) -> u8 {
        if let Self::Ultimate { points } = self { points } else { 1 }
    }
}

/// How an ability gets to where it acts, at most its `reach` away.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Delivery {
    /// Acts where the caster stands.
    Instant,
    /// Flies in an arc, and bounces. `speed` is over the ground, in a throw by reach.
    Thrown { speed: i32 },
    /// Flies straight through walls.
    Phased { speed: i32 },
    /// Appears on the ground ahead, in sight.
    Placed,
    /// Appears ahead, whatever is in between.
    Remote,
    /// Acts on the teammate nearest the crosshair.
    Targeted,
}

impl Delivery {
    /// 0 unless it is a projectile.
    pub const fn speed(self) -> i32 {
        if let Self::Thrown { speed } | Self::Phased { speed } = self { speed } else { 0 }
    }
}

/// What happens there, over the ability's `radius` and for its `ticks`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Effect {
    Smoke,
    Fire {
        damage_per_second: i32,
    },
    Frost,
    Flash,
    /// Full damage at the centre, a third of it at the edge.
    Shock {
        damage: i32,
    },
    Haste,
    Rekindle,
    Blink,
    Nearsight,
    Recon {
        pulses: u32,
        revealed_ticks: u32,
    },
    /// Each beam is `radius` wide either side, warns for `ticks`, then strikes through walls.
    Beams {
        count: u8,
        damage: i32,
        revealed_ticks: u32,
    },
    Barrier {
        tiles: i32,
    },
    Heal {
        mate: i32,
        own: i32,
    },
    Revive,
    /// Strung between two walls at most `radius` from its middle.
    Wire {
        caught_ticks: u32,
    },
    Sentry {
        damage: i32,
        burst: u32,
        burst_every_ticks: u32,
    },
    Lockdown {
        suppressed_ticks: u32,
    },
}

#[derive(Clone, Copy, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct AbilitySpec {
    pub ability: Ability,
    pub name: &'static str,
    pub summary: &'static str,
    pub supply: AbilityCost,
    pub delivery: Delivery,
    pub effect: Effect,
    pub reach: i32,
    pub radius: i32,
    pub ticks: u32,
    /// 0 if it cannot be shot.
    pub health: i32,
}

/// Declares [`Ability`] and its table together.
macro_rules! abilities {
    ($($ability:ident: $summary:literal, $supply:expr, $delivery:expr, $effect:expr $(, $field:ident: $value:expr)*;)+) => {
        names! {
            /// Four to an agent, in the order of [`Agent`] and [`Key`].
            pub enum Ability { $($ability),+ }
        }

        pub static ABILITIES: [AbilitySpec; Agent::ALL.len() * Key::ALL.len()] = {
            use Delivery::{Instant, Phased, Placed, Remote, Targeted, Thrown};
            use Effect::*;
            [$({
                let mut spec = AbilitySpec {
                    ability: Ability::$ability,
                    name: stringify!($ability),
                    summary: $summary,
                    supply: $supply,
                    delivery: $delivery,
                    effect: $effect,
                    reach: 0,
                    radius: 0,
                    ticks: 0,
                    health: 0,
                };
                $(spec.$field = $value;)*
                spec
            }),+]
        };
    };
}

const fn bought(price: u32, charges: u8) -> AbilityCost {
    AbilityCost::Bought { price, charges }
}

const fn cooldown(cooldown_seconds: u32, charges: u8) -> AbilityCost {
    AbilityCost::Cooldown { ticks: seconds(cooldown_seconds), charges }
}

const fn ultimate(points: u8) -> AbilityCost {
    AbilityCost::Ultimate { points }
}

const LOB: Delivery = Delivery::Thrown { speed: speed_per_tick(2200) };

abilities! {
    Blaze: "Throw a fire that burns enemies, and you.", bought(200, 1),
        LOB, Fire { damage_per_second: 50 }, reach: metres(30), radius: metres(4), ticks: seconds(6);
    Flare: "Throw a flash that blinds anyone facing it.", bought(250, 2),
        LOB, Flash, reach: metres(22), radius: FLASH_RADIUS;
    Surge: "Run faster for a moment.", cooldown(30, 1),
        Instant, Haste, ticks: seconds(4);
    Rekindle: "If you die soon, return to this spot.", ultimate(6),
        Instant, Rekindle, ticks: seconds(10);

    Slip: "Blink to a place in sight.", bought(150, 2),
        Placed, Blink, reach: metres(12);
    Pall: "Send a slow flash through walls.", bought(250, 1),
        Phased { speed: speed_per_tick(1300) }, Flash, reach: metres(26), radius: FLASH_RADIUS;
    Shroud: "Drop a smoke anywhere in range.", cooldown(25, 2),
        Remote, Smoke, reach: metres(45), radius: metres(4), ticks: seconds(15);
    Eclipse: "Nearby enemies see only a few steps.", ultimate(7),
        Instant, Nearsight, radius: metres(30), ticks: seconds(5);

    Jolt: "Throw a bolt that shocks where it lands.", bought(150, 2),
        LOB, Shock { damage: 75 }, reach: metres(35), radius: metres(3);
    Glare: "Throw a flash that blinds anyone facing it.", bought(250, 1),
        LOB, Flash, reach: metres(26), radius: FLASH_RADIUS;
    Dart: "Fire a dart that twice reveals enemies in its sight.", cooldown(40, 1),
        Thrown { speed: speed_per_tick(3600) }, Recon { pulses: 2, revealed_ticks: millis(1250) },
        reach: metres(45), radius: metres(20), ticks: millis(3250), health: 20;
    Lance: "Three beams that hurt and reveal through walls. They reveal you too.", ultimate(7),
        Instant, Beams { count: 3, damage: 80, revealed_ticks: seconds(2) },
        reach: metres(60), radius: metres(1), ticks: millis(1000);

    Barrier: "Raise a wall of three blocks.", bought(400, 1),
        Placed, Barrier { tiles: 3 }, reach: metres(10), ticks: seconds(30), health: 400;
    Frost: "Throw ice that halves enemies' speed, and yours.", bought(200, 2),
        LOB, Frost, reach: metres(30), radius: metres(5), ticks: seconds(7);
    Mend: "Heal the teammate you face, or else yourself.", cooldown(45, 1),
        Targeted, Heal { mate: 60, own: 30 }, reach: metres(20);
    Revive: "Bring back the fallen teammate you face.", ultimate(7),
        Targeted, Revive, reach: metres(8);

    Wire: "String a wire that reveals and slows whoever crosses.", bought(200, 2),
        Placed, Wire { caught_ticks: seconds(3) }, reach: metres(8), radius: metres(6), ticks: seconds(180), health: 20;
    Screen: "Throw a small smoke.", bought(100, 2),
        LOB, Smoke, reach: metres(28), radius: metres(3), ticks: seconds(7);
    Sentry: "Set a turret that fires at what is in front of it.", cooldown(45, 1),
        Placed, Sentry { damage: 5, burst: 3, burst_every_ticks: seconds(1) },
        reach: metres(5), radius: metres(30), ticks: seconds(180), health: 100;
    Lockdown: "After a countdown, enemies in range cannot fire or cast.", ultimate(7),
        Placed, Lockdown { suppressed_ticks: seconds(6) },
        reach: metres(3), radius: metres(25), ticks: seconds(8), health: 200;
}

impl Ability {
    pub fn spec(self) -> &'static AbilitySpec {
        &ABILITIES[self as usize]
    }
}

impl Agent {
    pub const fn ability(self, key: Key) -> Ability {
        Ability::ALL[self as usize * Key::ALL.len() + key as usize]
    }

    pub const fn role(self) -> &'static str {
        match self {
            Self::Ember => "Entry",
            Self::Veil => "Smokes",
            Self::Sable => "Scout",
            Self::Mender => "Support",
            Self::Rook => "Anchor",
        }
    }
}
