//! Running each seat's commands: moving, switching weapons, reloading, casting and firing.

use super::hitscan::Shot;
use super::{ActionTimer, Commands, GameRules, SoundEvent, World};
use crate::engine::geometry::{UNIT, Vec2};
use crate::engine::movement::{PHYSICS, step_movement};
use crate::shooter::protocol::command::Command;
use crate::shooter::protocol::view::Action;
use crate::shooter::rules::hearing::SoundKind;
use crate::shooter::rules::weapons::{SUBTICKS_PER_TICK, Slot};
use crate::shooter::rules::{SEATS, Seat};
use arrayvec::ArrayVec;

/// The distance run between audible footsteps.
const FOOTSTEP_DISTANCE: i32 = 38 * UNIT;
/// How far rounding can take a walking body's speed over the walking speed.
const SPEED_ROUNDING_ERROR: i32 = 2;

impl World {
    /// Returns the shots fired, which are resolved after everyone has moved.
    pub(super) fn run_commands(
        &mut self,
        commands: &[Commands; SEATS],
        rules: &mut impl GameRules,
    ) -> ArrayVec<Shot, SEATS> {
        // Enemies block where they stood at the start of the tick, so the order of seats gives no advantage.
        let starts = self.players.each_ref().map(|player| player.is_alive().then_some(player.position()));
        let mut shots = ArrayVec::new();
        for (seat, commands) in commands.iter().enumerate() {
            self.players[seat].kit.recharge();
            if !self.is_alive(seat) {
                continue;
            }
            self.players[seat].status.count_down();
            self.advance_action(seat);
            let blockers: ArrayVec<Vec2, SEATS> = self.teams.enemies(seat).filter_map(|enemy| starts[enemy]).collect();
            let mut shot = None;
            for command in commands {
                let clicked = command.fire && !self.players[seat].last_command.fire;
                let moved_from = self.players[seat].position();
                self.move_player(seat, command, &blockers);
                self.handle_inventory(seat, command, rules);
                if let Some(key) = command.cast {
                    self.cast(seat, key, rules);
                }
                if command.fire && shot.is_none() {
                    shot = self.pull_trigger(seat, command, clicked, moved_from);
                }
            }
            shots.extend(shot);
        }
        shots
    }

    /// The running speed for a seat's next step.
    pub(super) fn speed(&self, seat: Seat) -> i32 {
        if self.restrictions.movement_disabled { 0 } else { self.players[seat].running_speed() }
    }

    /// Whether this seat's guns and abilities work at all.
    pub(super) fn can_fight(&self, seat: Seat) -> bool {
        !self.restrictions.combat_disabled && self.players[seat].status.suppressed == 0
    }

    fn move_player(&mut self, seat: Seat, command: &Command, blockers: &[Vec2]) {
        let running_speed = self.speed(seat);
        let (before, grid) = (self.players[seat].motion, self.walkable(seat));
        let player_motion = step_movement(before, command.steering(), running_speed, grid, blockers);
        let player = &mut self.players[seat];
        player.motion = player_motion;
        player.yaw = command.yaw;
        player.last_command = *command;

        // Footsteps go by real speed, because the walk key could be tapped while still at a run.
        let speed = player_motion.velocity.length();
        if speed > running_speed * PHYSICS.walk_percent / 100 + SPEED_ROUNDING_ERROR {
            player.distance_since_footstep += speed;
        }
        if player.distance_since_footstep >= FOOTSTEP_DISTANCE {
            player.distance_since_footstep = 0;
            self.emit_sound(seat, SoundEvent::new(SoundKind::Step));
        }
    }

    /// Advances the actions that finish by themselves. The mode advances those that need `interact` held.
    fn advance_action(&mut self, seat: Seat) {
        let player = &mut self.players[seat];
        if !matches!(player.timer.action, Action::Equip | Action::Reload | Action::Cast) {
            return;
        }
        player.timer.elapsed_ticks += 1;
        if player.timer.is_complete() {
            let finished = std::mem::take(&mut player.timer);
            if finished.action == Action::Reload {
                player.inventory.equipped_mut().reload();
            }
        }
    }

    fn handle_inventory(&mut self, seat: Seat, command: &Command, rules: &mut impl GameRules) {
        let player = &mut self.players[seat];
        if player.timer.is_interaction() || player.timer.action == Action::Cast {
            return;
        }
        let can_switch_to = |&slot: &Slot| slot != player.inventory.slot && player.inventory.gun(slot).is_some();
        if let Some(slot) = command.equip.filter(can_switch_to) {
            player.equip(slot);
        }
        if command.drop {
            match player.inventory.slot {
                Slot::Knife => rules.on_drop_objective(self, seat),
                slot => self.toss_gun(seat, slot),
            }
        }
        self.pick_up_gun(seat, command.pick_up);

        let player = &mut self.players[seat];
        let gun = *player.inventory.equipped();
        if player.is_idle() && (command.reload || gun.is_empty()) && gun.can_reload() {
            player.timer = ActionTimer::new(Action::Reload, gun.weapon.spec().reload_ticks);
            self.emit_sound(seat, SoundEvent::new(SoundKind::Reload));
        }
    }

    fn pull_trigger(&mut self, seat: Seat, command: &Command, clicked: bool, moved_from: Vec2) -> Option<Shot> {
        let (tick, can_fight) = (self.tick, self.can_fight(seat));
        let player = &mut self.players[seat];
        let spread = player.spread(tick);
        if !(can_fight && player.is_idle() && player.inventory.try_fire(tick, clicked)) {
            return None;
        }
        player.status.protected = 0;
        // The body turns to face its shot, so nobody can fire with their back to a flash or to their target.
        player.yaw = command.click_yaw.unwrap_or(command.yaw);
        Some(Shot {
            seat,
            weapon: player.inventory.equipped().weapon,
            origin: command.click_part.map_or(player.position(), |part| moved_from.lerp(player.position(), part)),
            yaw: player.yaw,
            spread,
            rewind_to: command.drawn_tick.unwrap_or(tick).min(tick) * SUBTICKS_PER_TICK + u32::from(command.drawn_part),
        })
    }
}
