//! The three things done by holding `interact`: planting, defusing and taking an ult orb. The range shares them, so
//! only their rewards are the spike mode's own.

use super::{SpikeLocation, SpikeMode};
use crate::engine::geometry::Vec2;
use crate::engine::movement::PHYSICS;
use crate::shooter::map::Role;
use crate::shooter::protocol::event::Event;
use crate::shooter::protocol::view::{Action, EntityKind};
use crate::shooter::rules::agents::Key;
use crate::shooter::rules::economy::PLANT_CREDITS;
use crate::shooter::rules::hearing::SoundKind;
use crate::shooter::rules::round::{
    DEFUSE_CHECKPOINT_TICKS, DEFUSE_TICKS, FUSE_TICKS, INTERACT_RANGE, ORB_TICKS, PLANT_TICKS, Phase, Side,
};
use crate::shooter::rules::{SEATS, Seat};
use crate::shooter::world::{ActionTimer, SoundEvent, World};

impl SpikeMode {
    pub(super) fn update_interactions(&mut self, world: &mut World) {
        for seat in 0..SEATS {
            let is_held = world.players[seat].last_command.interact;
            let wanted = if is_held { self.available_interaction(world, seat) } else { None };
            if self.spike.update_interaction(world, seat, wanted) == Some(Action::Plant) {
                self.on_planted(world, seat);
            }
        }
    }

    pub(super) fn available_interaction(&self, world: &World, seat: Seat) -> Option<Action> {
        self.round.phase.is_in_play().then(|| self.spike.available_interaction(world, seat, self.side(seat)))?
    }

    fn on_planted(&mut self, world: &mut World, seat: Seat) {
        world.players[seat].kit.add_charge(Key::X);
        for attacker in Self::TEAMS.teammates(seat) {
            self.wallets[attacker].earn(PLANT_CREDITS);
        }
        self.enter_phase(world, Phase::Planted, FUSE_TICKS);
        // The clock counts down later in this same tick, which must not shorten the fuse.
        self.round.clock += 1;
    }
}

impl SpikeLocation {
    /// What holding `interact` would do for this seat, here and now.
    pub fn available_interaction(self, world: &World, seat: Seat, side: Side) -> Option<Action> {
        let player = &world.players[seat];
        if !player.is_alive() || player.timer.action == Action::Cast || player.motion.airborne {
            return None;
        }
        // Not on cover or a barrier, or over the edge of one, so that it can be defused without a jump.
        let is_on_site = || {
            world.map.role_at(player.position()) == Some(Role::Site)
                && player.motion.z - world.map.terrain.height_at(player.position()) <= PHYSICS.step_height
        };
        let can_defuse = |spike| {
            side == Side::Defence
                && world.can_reach(seat, spike, INTERACT_RANGE)
                && !world.players.iter().any(|other| other.seat != seat && other.timer.action == Action::Defuse)
        };
        match self {
            Self::Carried(carrier) if carrier == seat && is_on_site() => Some(Action::Plant),
            Self::Planted { position, .. } if can_defuse(position) => Some(Action::Defuse),
            _ if orb_in_reach(world, seat).is_some() && !player.kit.is_full(Key::X) => Some(Action::Orb),
            _ => None,
        }
    }

    /// Advances the interaction that a seat is holding, or ends one that it has let go. Returns it once it is complete.
    pub fn update_interaction(&mut self, world: &mut World, seat: Seat, held: Option<Action>) -> Option<Action> {
        let timer = world.players[seat].timer;
        let Some(action) = held else {
            if timer.is_interaction() {
                world.players[seat].equip_again();
            }
            return None;
        };
        if action != timer.action {
            self.start_interaction(world, seat, action);
        }
        self.advance_interaction(world, seat)
    }

    fn start_interaction(self, world: &mut World, seat: Seat, action: Action) {
        let (timer, sound) = match (action, self) {
            (Action::Plant, _) => (ActionTimer::new(action, PLANT_TICKS), SoundKind::Plant),
            (Action::Defuse, Self::Planted { half_defused, .. }) => {
                let elapsed_ticks = if half_defused { DEFUSE_CHECKPOINT_TICKS } else { 0 };
                (ActionTimer { elapsed_ticks, ..ActionTimer::new(action, DEFUSE_TICKS) }, SoundKind::Defuse)
            }
            _ => (ActionTimer::new(Action::Orb, ORB_TICKS), SoundKind::Orb),
        };
        world.players[seat].timer = timer;
        world.players[seat].motion.velocity = Vec2::ZERO;
        world.emit_sound(seat, SoundEvent::new(sound));
    }

    fn advance_interaction(&mut self, world: &mut World, seat: Seat) -> Option<Action> {
        let player = &mut world.players[seat];
        player.timer.elapsed_ticks += 1;
        let timer = player.timer;
        if let (Action::Defuse, Self::Planted { half_defused, .. }) = (timer.action, &mut *self) {
            *half_defused |= timer.elapsed_ticks >= DEFUSE_CHECKPOINT_TICKS;
        }
        if !timer.is_complete() {
            return None;
        }
        player.equip_again();
        match (timer.action, *self) {
            (Action::Plant, _) => {
                let position = world.terrain.surface(world.players[seat].position());
                *self = Self::Planted { position, half_defused: false };
                world.events.push(Event::Plant { seat, position: position.xy() });
            }
            (Action::Defuse, Self::Planted { position, .. }) => {
                *self = Self::Defused(position);
                world.events.push(Event::Defuse { seat });
            }
            _ => take_orb(world, seat),
        }
        Some(timer.action)
    }
}

/// The index of an orb among the world's entities.
fn orb_in_reach(world: &World, seat: Seat) -> Option<usize> {
    world
        .entities
        .iter()
        .position(|orb| orb.kind == EntityKind::Orb && world.can_reach(seat, orb.position, INTERACT_RANGE))
}

fn take_orb(world: &mut World, seat: Seat) {
    if let Some(orb) = orb_in_reach(world, seat) {
        world.entities.remove(orb);
        world.players[seat].kit.add_charge(Key::X);
    }
}
