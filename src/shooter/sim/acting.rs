//! Carrying out commands: looking, stepping, and what the hands do.

use super::news::SoundEvent;
use super::player::Task;
use super::shots::Shot;
use super::{Commands, Match};
use crate::engine::geometry::{UNIT, Vec2};
use crate::engine::movement::{PHYSICS, step_movement};
use crate::shooter::protocol::command::Command;
use crate::shooter::protocol::view::Action;
use crate::shooter::rules::round::Phase;
use crate::shooter::rules::senses::SoundKind;
use crate::shooter::rules::weapons::{Slot, TICK_PARTS};
use crate::shooter::rules::{SEATS, Seat, TEAM_SIZE, seats_of, team_of};
use arrayvec::ArrayVec;

/// Ground covered between audible steps.
const STRIDE: i32 = 38 * UNIT;

impl Match {
    /// Returns the shots fired, which are judged once everybody has moved.
    pub(super) fn run_commands(&mut self, commands: &[Commands; SEATS]) -> ArrayVec<Shot, SEATS> {
        // Enemies block where they stood as the tick began, so a seat's number gives it no right of way.
        let blockers: [ArrayVec<Vec2, TEAM_SIZE>; 2] =
            [0, 1].map(|team| self.living_enemies(seats_of(team).start).map(|enemy| enemy.position()).collect());
        let mut shots = ArrayVec::new();
        for (seat, commands) in commands.iter().enumerate() {
            self.players[seat].kit.recharge();
            if !self.is_alive(seat) {
                continue;
            }
            self.players[seat].conditions.wear_off();
            self.continue_task(seat);
            let mut shot = None;
            for command in commands {
                let clicked = command.fire && !self.players[seat].held.fire;
                let stepped_from = self.players[seat].position();
                self.step(seat, command, &blockers[team_of(seat)]);
                self.handle_arms(seat, command);
                if let Some(key) = command.cast {
                    self.cast(seat, key);
                }
                if command.fire && shot.is_none() {
                    shot = self.pull_trigger(seat, command, clicked, stepped_from);
                }
            }
            shots.extend(shot);
        }
        shots
    }

    /// Running speed for a seat's next step.
    pub(super) fn speed(&self, seat: Seat) -> i32 {
        if matches!(self.round.phase, Phase::Over | Phase::Result) { 0 } else { self.players[seat].running_speed() }
    }

    /// Whether guns and abilities work for this seat at all.
    pub(super) fn may_fight(&self, seat: Seat) -> bool {
        self.round.phase.is_fought() && self.players[seat].conditions.suppressed == 0
    }

    fn step(&mut self, seat: Seat, command: &Command, blockers: &[Vec2]) {
        let speed = self.speed(seat);
        let motion = step_movement(self.players[seat].motion, command.steering(), speed, self.walkable(seat), blockers);
        let player = &mut self.players[seat];
        (player.motion, player.yaw, player.held) = (motion, command.yaw, *command);
        // Judged by pace and not by the walk key, which could be tapped on the run. The 2 allows for rounding.
        let pace = motion.velocity.length();
        if pace > speed * PHYSICS.walk_percent / 100 + 2 {
            player.stride += pace;
        }
        if player.stride >= STRIDE {
            player.stride = 0;
            self.make_noise(seat, SoundEvent::plain(SoundKind::Step));
        }
    }

    fn continue_task(&mut self, seat: Seat) {
        let player = &mut self.players[seat];
        if matches!(player.task.action, Action::Equip | Action::Reload | Action::Cast) {
            player.task.done += 1;
            if player.task.done >= player.task.ticks && std::mem::take(&mut player.task).action == Action::Reload {
                player.arms.in_hand_mut().reload();
            }
        }
    }

    fn handle_arms(&mut self, seat: Seat, command: &Command) {
        let player = &mut self.players[seat];
        if player.task.is_interaction() || player.task.action == Action::Cast {
            return;
        }
        if let Some(slot) = command.equip.filter(|&slot| slot != player.arms.slot && player.arms.gun(slot).is_some()) {
            player.equip(slot);
        }
        if command.drop {
            match player.arms.slot {
                Slot::Knife => self.toss_spike(seat),
                slot => self.toss_gun(seat, slot),
            }
        }
        self.pick_up(seat, command.pick_up);

        let player = &mut self.players[seat];
        let gun = *player.arms.in_hand();
        if player.is_idle() && (command.reload || gun.is_empty()) && gun.can_reload() {
            player.task = Task::new(Action::Reload, gun.weapon.spec().reload_ticks);
            self.make_noise(seat, SoundEvent::plain(SoundKind::Reload));
        }
    }

    fn pull_trigger(&mut self, seat: Seat, command: &Command, clicked: bool, stepped_from: Vec2) -> Option<Shot> {
        let (tick, may_fight) = (self.round.tick, self.may_fight(seat));
        let player = &mut self.players[seat];
        let spread = player.spread(tick);
        if !(may_fight && player.is_idle() && player.arms.try_fire(tick, clicked)) {
            return None;
        }
        // The body faces its shot, so nobody fires with their back to a flash or to their target.
        player.yaw = command.click_yaw.unwrap_or(command.yaw);
        Some(Shot {
            seat,
            weapon: player.arms.in_hand().weapon,
            origin: command.click_part.map_or(player.position(), |part| stepped_from.blend(player.position(), part)),
            yaw: player.yaw,
            spread,
            drawn_at: command.drawn_tick.unwrap_or(tick).min(tick) * TICK_PARTS + u32::from(command.drawn_part),
        })
    }
}
