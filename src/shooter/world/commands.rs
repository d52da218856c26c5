//! Running each seat's commands: looking, moving, switching weapons, reloading, casting and firing.

use super::hitscan::Shot;
use super::{ActionTimer, Commands, GameRules, SoundEvent, World};
use crate::engine::geometry::turned;
use crate::engine::vec3::Vec3;
use crate::shooter::protocol::command::Command;
use crate::shooter::protocol::view::Action;
use crate::shooter::rules::hearing::SoundKind;
use crate::shooter::rules::weapons::{SUBTICKS_PER_TICK, Slot};
use crate::shooter::rules::{SEATS, Seat};
use arrayvec::ArrayVec;

impl World {
    /// Returns the shots fired, which are resolved after everyone has moved.
    pub(super) fn run_commands(
        &mut self,
        commands: &[Commands; SEATS],
        rules: &mut impl GameRules,
    ) -> ArrayVec<Shot, SEATS> {
        // Enemies block where they stood at the start of the tick, so the order of seats gives no advantage.
        let starts = self.players.each_ref().map(|player| player.is_alive().then_some(player.feet()));
        let mut shots = ArrayVec::new();
        for (seat, commands) in commands.iter().enumerate() {
            self.players[seat].kit.recharge();
            if !self.is_alive(seat) {
                self.move_corpse(seat);
                continue;
            }
            self.players[seat].status.count_down();
            self.players[seat].inventory.recover_by_clock(self.tick);
            self.advance_action(seat);
            let blockers: ArrayVec<Vec3, SEATS> = self.teams.enemies(seat).filter_map(|enemy| starts[enemy]).collect();
            let mut shot = None;
            if commands.is_empty() {
                self.move_without_command(seat, &blockers);
            }
            for command in commands {
                let command = &command.with_pitch_limited();
                let clicked = command.fire && !self.players[seat].last_command.fire;
                let moved_from = self.players[seat].eye();
                self.look(seat, command);
                self.move_player(seat, command.steering(), &blockers);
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

    fn look(&mut self, seat: Seat, command: &Command) {
        let player = &mut self.players[seat];
        player.inventory.burst.advance();
        player.yaw = command.yaw;
        player.pitch = command.pitch.unwrap_or(if player.inventory.burst.is_over() { 0 } else { player.pitch });
        player.last_command = *command;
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

    fn pull_trigger(&mut self, seat: Seat, command: &Command, clicked: bool, moved_from: Vec3) -> Option<Shot> {
        let (tick, can_fight) = (self.tick, self.can_fight(seat));
        let player = &mut self.players[seat];
        let (spread, [recoil_yaw, recoil_pitch]) = (player.spread(), player.recoil());
        if !(can_fight && player.is_idle() && player.inventory.try_fire(tick, clicked, player.motion.is_crouched())) {
            return None;
        }
        player.status.protected = 0;
        // The body turns to face its shot, so nobody can fire with their back to a flash or to their target.
        player.yaw = command.click_yaw.unwrap_or(command.yaw);
        let pitch = command.pitch.map(|pitch| command.click_pitch.unwrap_or(pitch));
        player.pitch = pitch.unwrap_or(player.pitch);
        Some(Shot {
            seat,
            weapon: player.inventory.equipped().weapon,
            origin: command.click_part.map_or(player.eye(), |part| moved_from.lerp(player.eye(), part)),
            yaw: turned(player.yaw, recoil_yaw.into()),
            pitch: pitch.map(|pitch| pitch + recoil_pitch),
            spread,
            rewind_to: command.drawn_tick.unwrap_or(tick).min(tick) * SUBTICKS_PER_TICK + u32::from(command.drawn_part),
        })
    }
}
