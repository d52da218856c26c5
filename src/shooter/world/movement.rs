//! Moving players, and what comes of it: footsteps, landings and fall damage.

use super::{Damage, SoundEvent, World};
use crate::engine::geometry::UNIT;
use crate::engine::movement::{PHYSICS, Steering, step_movement};
use crate::engine::vec3::Vec3;
use crate::shooter::protocol::event::Cause;
use crate::shooter::rules::falling::{AUDIBLE_AIR_TICKS, fall_damage};
use crate::shooter::rules::hearing::SoundKind;
use crate::shooter::rules::{Seat, millis};

/// The distance run between audible footsteps.
const FOOTSTEP_DISTANCE: i32 = 38 * UNIT;
/// How far rounding can take a walking body's speed over the walking speed.
const SPEED_ROUNDING_ERROR: i32 = 2;
/// A body moves only by its player's commands, which keeps prediction exact. In one jump or fall it waits no longer
/// than this in all, or else a client could hover by sending none.
const MAX_HOVER_TICKS: u32 = millis(250);

impl World {
    pub(super) fn move_without_command(&mut self, seat: Seat, blockers: &[Vec3]) {
        let player = &mut self.players[seat];
        if !player.motion.airborne {
            return;
        }
        player.ticks_hovered += 1;
        if player.ticks_hovered > MAX_HOVER_TICKS {
            let steering = Steering { crouch: player.last_command.crouch, ..Steering::default() };
            self.move_player(seat, steering, blockers);
        }
    }

    /// A player who dies in the air falls to the ground.
    pub(super) fn move_corpse(&mut self, seat: Seat) {
        let motion = self.players[seat].motion;
        if motion.airborne {
            self.players[seat].motion = step_movement(motion, Steering::default(), 0, &self.terrain, &[]);
        }
    }

    pub(super) fn move_player(&mut self, seat: Seat, steering: Steering, blockers: &[Vec3]) {
        let (before, running_speed) = (self.players[seat].motion, self.speed(seat));
        let motion = step_movement(before, steering, running_speed, self.walkable(seat), blockers);
        let player = &mut self.players[seat];
        player.motion = motion;
        if motion.airborne {
            player.ticks_in_air += 1;
            return;
        }
        if before.airborne {
            return self.land(seat, before.vz);
        }

        // Footsteps go by real speed, because the walk key could be tapped while still at a run.
        let speed = motion.velocity.length();
        if speed > running_speed * PHYSICS.walk_percent / 100 + SPEED_ROUNDING_ERROR {
            player.distance_since_footstep += speed;
        }
        if player.distance_since_footstep >= FOOTSTEP_DISTANCE {
            player.distance_since_footstep = 0;
            self.emit_sound(seat, SoundEvent::new(SoundKind::Step));
        }
    }

    fn land(&mut self, seat: Seat, vz: i32) {
        let player = &mut self.players[seat];
        player.ticks_hovered = 0;
        let from = player.position();
        if std::mem::take(&mut player.ticks_in_air) >= AUDIBLE_AIR_TICKS {
            self.emit_sound(seat, SoundEvent::new(SoundKind::Land));
        }
        let amount = fall_damage(vz);
        if amount > 0 && !self.restrictions.combat_disabled {
            self.apply_damage(seat, amount, Damage { attacker: None, cause: Cause::Fall, from }, None);
        }
    }
}
