//! A player's full state: [`Me`] as they are sent it, and [`Pose`] as a replay stores it.

use crate::engine::geometry::{Angle, Vec2};
use crate::engine::movement::Motion;
use crate::engine::vec3::Pitch;
use crate::shooter::rules::Seat;
use crate::shooter::rules::agents::Agent;
use crate::shooter::rules::round::Side;
use crate::shooter::rules::weapons::{Slot, Weapon};
use crate::{names, record};

names! {
    pub enum Action { Idle, Equip, Reload, Plant, Defuse, Orb, Cast, Dead }
}

/// Declares both records around the fields that they share, which are listed once, below.
///
/// Fields that change most often come first, where the codec needs the fewest bits to name them. That puts each
/// record's position before the shared fields, at a precision of its own, and its rare fields after them.
macro_rules! player_records {
    ($($(#[doc = $doc:literal])* $shared:ident: $type:ty $(=> $modifier:ident())?,)*) => {
        record! {
            /// The player whose view this is.
            pub struct Me {
                yaw: Angle,
                pitch: Pitch,
                x: i32 => drifts(),
                y: i32 => drifts(),
                /// Velocity, as a distance per tick.
                vx: i32,
                vy: i32,
                /// The height of the feet.
                z: i32 => drifts(),
                vz: i32 => drifts(),
                /// The half-angle of the cone in which the next shot will land.
                spread: u32 => shift(3),
                /// What recoil adds to the look, for the next shot. It is 0 for a player with no pitch.
                recoil_pitch: i16,
                recoil_yaw: i16,
                /// The burst's length at its last shot, in 256ths of a shot, and the commands since. Both are 0 once
                /// it has recovered.
                burst: i32,
                burst_ticks: u32 => drifts(),
                /// Grows with crouching and rising. Past `physics.tired_crouch_fatigue`, both are slower.
                crouch_fatigue: u8 => drifts(),
                /// Ticks until the weapon can fire again, not counting `action`.
                cooldown: u32 => drifts(),
                /// The running speed for the next step. It is 0 when the player cannot move.
                speed: i32,
                $($(#[doc = $doc])* $shared: $type $(=> $modifier())?,)*
                slot: Slot,
                /// What holding `interact` would do here: plant, defuse or orb.
                interaction: Option<Action>,
                /// The gun that `pick_up` would take.
                pick_up: Option<Weapon>,
                /// Goes up when the server sets the look direction: at a spawn or a revival.
                spawns: u32,
                /// Goes up at each teleport, a spawn included.
                warps: u32,
                agent: Agent,
                side: Side,
                seat: Seat,
            }
        }

        record! {
            /// A player in a replay, to a quarter of a unit and a fifth of a degree.
            pub struct Pose {
                x: i32 => drifts().shift(6),
                y: i32 => drifts().shift(6),
                yaw: Angle => shift(5),
                pitch: Pitch => shift(5),
                z: i32 => drifts().shift(6),
                spread: u32 => shift(7),
                recoil_pitch: i16 => shift(5),
                recoil_yaw: i16 => shift(5),
                $($(#[doc = $doc])* $shared: $type $(=> $modifier())?,)*
                /// Charges held of each ability. For X they are ult points.
                held_c: u8,
                held_q: u8,
                held_e: u8,
                held_x: u8,
                /// Ticks until E regains a charge.
                recharge: u32 => drifts(),
                seat: Seat => key(),
            }
        }

        impl From<&Me> for Pose {
            /// The ability charges, which `Me` lacks, are left at 0.
            fn from(me: &Me) -> Self {
                let &Me { x, y, z, yaw, pitch, spread, recoil_pitch, recoil_yaw, seat, $($shared,)* .. } = me;
                Self { x, y, z, yaw, pitch, spread, recoil_pitch, recoil_yaw, seat, $($shared,)* ..Self::default() }
            }
        }
    };
}

player_records! {
    /// From 0, standing, to `physics.full_crouch`.
    crouch: u8,
    /// At least half way down.
    crouched: bool,
    airborne: bool,
    /// Rounds in the equipped weapon.
    magazine: u32,
    action: Action,
    /// Ticks of `action` that are done, out of `action_ticks`.
    action_done: u32 => drifts(),
    action_ticks: u32,
    health: i32,
    shield: i32,
    zoomed: bool,
    weapon: Weapon,
    reserve: u32,
    primary: Option<Weapon>,
    sidearm: Option<Weapon>,
    credits: u32,
    /// Ticks left of each of these status effects.
    blind: u32 => drifts(),
    nearsighted: u32 => drifts(),
    suppressed: u32 => drifts(),
    hasted: u32 => drifts(),
    rekindling: u32 => drifts(),
    revealed: bool,
    slowed: bool,
    /// Ticks left of spawn protection.
    protected: u32 => drifts(),
    /// Ticks until a dead player respawns, in a mode where they do.
    respawn_in: u32 => drifts(),
}

impl Me {
    pub const fn velocity(&self) -> Vec2 {
        Vec2::new(self.vx, self.vy)
    }

    pub const fn motion(&self) -> Motion {
        let Self { z, vz, airborne, crouch, crouch_fatigue, .. } = *self;
        Motion { position: self.position(), velocity: self.velocity(), z, vz, airborne, crouch, crouch_fatigue }
    }

    pub fn is_alive(&self) -> bool {
        self.action != Action::Dead
    }
}
