//! The range's dummies. Each is a seat whose commands come from here, so it moves and is hit as a player is.

use super::layout::{FIRING_SPOT, POSTS, TEAMMATE_POST};
use super::{PLAYER, TEAMMATE};
use crate::engine::geometry::Vec2;
use crate::shooter::protocol::command::Command;
use crate::shooter::protocol::event::Event;
use crate::shooter::protocol::practice::{DummyKind, DummyStatus};
use crate::shooter::protocol::view::Action;
use crate::shooter::rules::agents::Agent;
use crate::shooter::rules::{SEATS, Seat, metres, millis, seconds};
use crate::shooter::world::{ActionTimer, Commands, World};
use rand::RngExt;
use rand_pcg::Pcg32;
use std::ops::Range;

const ENEMY_SEATS: Range<Seat> = TEAMMATE + 1..SEATS;
/// How long a dummy lies dead before it is set up again, or taken away.
const DEAD_TICKS: u32 = millis(1500);
/// A dummy that has not been hit for this long is made whole again.
const HURT_TICKS: u32 = seconds(3);
/// A peeking dummy stands for this long, and then crouches for as long.
const PEEK_TICKS: u32 = millis(1500);
/// A strafing dummy turns back when it is this far to one side.
pub const STRAFE_REACH: i32 = metres(2);
const STRAFE_TICKS: Range<u32> = millis(250)..millis(1000);
/// A revived teammate has this much health, so that there is something to mend, and falls again after a while.
const REVIVED_HEALTH: i32 = 30;
const REVIVED_TICKS: u32 = seconds(8);

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stance {
    Standing,
    Crouching,
    Peeking,
    Strafing,
}

#[derive(Clone, Copy)]
struct Dummy {
    status: DummyStatus,
    stance: Stance,
    first_hit_at: u32,
    /// When it is next set up again, or taken away.
    reset_at: Option<u32>,
    /// While strafing: 1 for its right and -1 for its left, until the tick `turns_at`.
    direction: i16,
    turns_at: u32,
}

#[derive(Clone)]
pub struct Dummies {
    by_seat: [Option<Dummy>; SEATS],
    /// Counts targets. Each takes the next seat, so that the last one can be seen to fall.
    targets_raised: usize,
    /// What the dummies of free practice wear. A target never has a shield.
    pub shield: i32,
    rng: Pcg32,
}

impl Dummies {
    pub const fn new(shield: i32, rng: Pcg32) -> Self {
        Self { by_seat: [None; SEATS], targets_raised: 0, shield, rng }
    }

    pub fn statuses(&self) -> impl Iterator<Item = DummyStatus> {
        self.by_seat.iter().flatten().map(|dummy| dummy.status)
    }

    pub fn standing_targets(&self) -> impl Iterator<Item = DummyStatus> {
        self.statuses().filter(|status| status.kind == DummyKind::Target && status.health > 0)
    }

    pub fn clear(&mut self, world: &mut World) {
        (0..SEATS).filter(|&seat| seat != PLAYER).for_each(|seat| self.remove(world, seat));
    }

    fn remove(&mut self, world: &mut World, seat: Seat) {
        self.by_seat[seat] = None;
        world.remove_player(seat);
    }

    /// Sets up the dummies of free practice, in place of any others.
    pub fn raise_posts(&mut self, world: &mut World) {
        self.clear(world);
        for (seat, (spot, kind, stance)) in ENEMY_SEATS.zip(POSTS) {
            self.raise(world, seat, spot.position(), kind, stance);
        }
        if world.players[PLAYER].kit.agent == Agent::Mender {
            self.raise(world, TEAMMATE, TEAMMATE_POST.position(), DummyKind::Teammate, Stance::Standing);
        }
    }

    pub fn raise_target(&mut self, world: &mut World, position: Vec2, stance: Stance) {
        let in_turn = ENEMY_SEATS.cycle().skip(self.targets_raised % ENEMY_SEATS.len()).take(ENEMY_SEATS.len());
        self.targets_raised += 1;
        if let Some(seat) = in_turn.min_by_key(|&seat| (world.is_alive(seat), world.occupied[seat])) {
            self.raise(world, seat, position, DummyKind::Target, stance);
        }
    }

    fn raise(&mut self, world: &mut World, seat: Seat, position: Vec2, kind: DummyKind, stance: Stance) {
        world.occupied[seat] = true;
        world.respawn(seat, position);
        let player = &mut world.players[seat];
        (player.yaw, player.timer) = (position.angle_to(FIRING_SPOT), ActionTimer::default());
        match kind {
            DummyKind::Teammate => (player.health, player.timer) = (0, ActionTimer::new(Action::Dead, 0)),
            DummyKind::Target => {}
            _ => player.shield = self.shield,
        }
        let (z, health, shield) = (world.map.terrain.height_at(position), player.health, player.shield);
        let status = DummyStatus { seat, kind, position, z, health, shield, ..DummyStatus::default() };
        let direction = if self.rng.random() { 1 } else { -1 };
        self.by_seat[seat] = Some(Dummy { status, stance, first_hit_at: 0, reset_at: None, direction, turns_at: 0 });
    }

    /// Writes every dummy's command for the coming tick.
    pub fn steer(&mut self, world: &World, commands: &mut [Commands; SEATS]) {
        for dummy in self.by_seat.iter_mut().flatten() {
            let DummyStatus { seat, position, .. } = dummy.status;
            let mut command = Command { yaw: position.angle_to(FIRING_SPOT), pitch: Some(0), ..Command::default() };
            match dummy.stance {
                Stance::Standing => {}
                Stance::Crouching => command.crouch = true,
                Stance::Peeking => command.crouch = world.tick / PEEK_TICKS % 2 == 1,
                Stance::Strafing => {
                    let aside = world.players[seat].position().relative_to(position, command.yaw).y;
                    if world.tick >= dummy.turns_at || aside * i32::from(dummy.direction) > STRAFE_REACH {
                        dummy.direction = -dummy.direction;
                        dummy.turns_at = world.tick + self.rng.random_range(STRAFE_TICKS);
                    }
                    command.right = dummy.direction;
                }
            }
            commands[seat] = Commands::from_iter([command]);
        }
    }

    /// Records the last tick's damage, and resets the dummies that are due.
    pub fn update(&mut self, world: &mut World) {
        for event in &world.events {
            if let Event::Hit { victim, cause, damage, .. } = *event
                && let Some(dummy) = &mut self.by_seat[victim]
            {
                let status = &mut dummy.status;
                if status.hits == 0 {
                    dummy.first_hit_at = world.tick;
                }
                (status.hits, status.damage) = (status.hits + 1, status.damage + damage);
                (status.last_zone, status.damage_ticks) = (cause.zone(), world.tick - dummy.first_hit_at);
                dummy.reset_at = match (world.is_alive(victim), status.kind) {
                    (true, DummyKind::Target) => None,
                    (true, _) => Some(world.tick + HURT_TICKS),
                    (false, _) => Some(world.tick + DEAD_TICKS),
                };
            }
        }
        (0..SEATS).for_each(|seat| self.update_seat(world, seat));
    }

    fn update_seat(&mut self, world: &mut World, seat: Seat) {
        let Some(dummy) = &mut self.by_seat[seat] else { return };
        let player = &mut world.players[seat];
        if dummy.status.kind == DummyKind::Teammate && dummy.status.health == 0 && player.is_alive() {
            (player.health, dummy.reset_at) = (REVIVED_HEALTH, Some(world.tick + REVIVED_TICKS));
        }
        (dummy.status.health, dummy.status.shield) = (player.health, player.shield);
        let Dummy { status: DummyStatus { kind, position, .. }, stance, reset_at, .. } = *dummy;
        match kind {
            _ if reset_at.is_none_or(|tick| world.tick < tick) => {}
            DummyKind::Target => self.remove(world, seat),
            _ => self.raise(world, seat, position, kind, stance),
        }
    }
}
