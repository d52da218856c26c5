//! The spike, and the three things done by holding `interact`: planting, defusing and taking an orb.

use super::drops::{JUST_DROPPED_TICKS, TOSS_DISTANCE};
use super::news::SoundEvent;
use super::player::Task;
use super::{Event, Match};
use crate::engine::geometry::{UNIT, Vec2};
use crate::shooter::map::Role;
use crate::shooter::protocol::view::{Action, EntityKind};
use crate::shooter::rules::agents::Key;
use crate::shooter::rules::economy::PLANT_CREDITS;
use crate::shooter::rules::round::{
    ARMS_REACH, DEFUSE_CHECKPOINT_TICKS, DEFUSE_TICKS, FUSE_TICKS, ORB_TICKS, PLANT_TICKS, Phase, Side,
};
use crate::shooter::rules::senses::SoundKind;
use crate::shooter::rules::{SEATS, Seat, seats_of, team_of};

/// How near an attacker must walk to pick the spike up.
const SPIKE_REACH: i32 = 28 * UNIT;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SpikeLocation {
    Carried(Seat),
    Dropped { position: Vec2, by: Seat, tick: u32 },
    Planted { position: Vec2, half_defused: bool },
    Defused(Vec2),
    Exploded(Vec2),
}

impl Match {
    pub(super) fn toss_spike(&mut self, seat: Seat) {
        if self.spike == SpikeLocation::Carried(seat) {
            let position = self.ahead_of(seat, TOSS_DISTANCE, self.walkable(seat));
            self.spike = SpikeLocation::Dropped { position, by: seat, tick: self.round.tick };
            self.make_noise(seat, SoundEvent::plain(SoundKind::Drop));
        }
    }

    pub(super) fn run_interactions(&mut self) {
        if let SpikeLocation::Dropped { position, by, tick } = self.spike {
            let may_take = |seat| seat != by || self.round.tick - tick >= JUST_DROPPED_TICKS;
            let mut team = seats_of(self.attackers());
            if let Some(seat) = team.find(|&seat| may_take(seat) && self.can_touch(seat, position, SPIKE_REACH)) {
                self.spike = SpikeLocation::Carried(seat);
            }
        }
        for seat in 0..SEATS {
            let player = &self.players[seat];
            let wanted = if player.held.interact { self.interaction(seat) } else { None };
            if wanted != Some(player.task.action) {
                self.change_interaction(seat, wanted);
            }
            if wanted.is_some() {
                self.continue_interaction(seat);
            }
        }
    }

    /// What holding `interact` would do for this seat, here and now.
    pub(super) fn interaction(&self, seat: Seat) -> Option<Action> {
        let player = &self.players[seat];
        if !self.round.phase.is_fought() || !player.is_alive() || player.task.action == Action::Cast {
            return None;
        }
        let other_defuser =
            || self.players.iter().any(|other| other.seat != seat && other.task.action == Action::Defuse);
        match self.spike {
            SpikeLocation::Carried(carrier)
                if carrier == seat && self.map.role_at(player.position()) == Some(Role::Site) =>
            {
                Some(Action::Plant)
            }
            SpikeLocation::Planted { position, .. }
                if self.side(seat) == Side::Defence
                    && self.can_touch(seat, position, ARMS_REACH)
                    && !other_defuser() =>
            {
                Some(Action::Defuse)
            }
            _ => self.orb_in_reach(seat).filter(|_| !player.kit.is_full(Key::X)).map(|_| Action::Orb),
        }
    }

    fn can_touch(&self, seat: Seat, point: Vec2, reach: i32) -> bool {
        let player = &self.players[seat];
        player.is_alive() && player.position().within(reach, point) && self.grid.is_clear(player.position(), point)
    }

    fn orb_in_reach(&self, seat: Seat) -> Option<usize> {
        self.objects
            .iter()
            .position(|orb| orb.kind == EntityKind::Orb && self.can_touch(seat, orb.position, ARMS_REACH))
    }

    fn change_interaction(&mut self, seat: Seat, wanted: Option<Action>) {
        let player = &mut self.players[seat];
        let (task, noise) = match (wanted, self.spike) {
            (None, _) if player.task.is_interaction() => return player.equip(player.arms.slot),
            (None, _) => return,
            (Some(Action::Plant), _) => (Task::new(Action::Plant, PLANT_TICKS), SoundKind::Plant),
            (Some(Action::Defuse), SpikeLocation::Planted { half_defused, .. }) => {
                let done = if half_defused { DEFUSE_CHECKPOINT_TICKS } else { 0 };
                (Task { done, ..Task::new(Action::Defuse, DEFUSE_TICKS) }, SoundKind::Defuse)
            }
            (Some(_), _) => (Task::new(Action::Orb, ORB_TICKS), SoundKind::Orb),
        };
        (player.task, player.motion.velocity) = (task, Vec2::ZERO);
        self.make_noise(seat, SoundEvent::plain(noise));
    }

    fn continue_interaction(&mut self, seat: Seat) {
        let player = &mut self.players[seat];
        player.task.done += 1;
        let Task { action, done, ticks } = player.task;
        if let (Action::Defuse, SpikeLocation::Planted { half_defused, .. }) = (action, &mut self.spike) {
            *half_defused |= done >= DEFUSE_CHECKPOINT_TICKS;
        }
        if done < ticks {
            return;
        }
        player.equip(player.arms.slot);
        match (action, self.spike) {
            (Action::Plant, _) => self.plant(seat),
            (Action::Defuse, SpikeLocation::Planted { position, .. }) => {
                self.spike = SpikeLocation::Defused(position);
                self.events.push(Event::Defuse { seat });
            }
            _ => {
                if let Some(orb) = self.orb_in_reach(seat) {
                    self.objects.remove(orb);
                    self.players[seat].kit.gain(Key::X);
                }
            }
        }
    }

    fn plant(&mut self, seat: Seat) {
        let position = self.players[seat].position();
        self.spike = SpikeLocation::Planted { position, half_defused: false };
        self.players[seat].kit.gain(Key::X);
        self.players[seats_of(team_of(seat))].iter_mut().for_each(|attacker| attacker.earn(PLANT_CREDITS));
        self.events.push(Event::Plant { seat, position });
        self.enter(Phase::Planted, FUSE_TICKS);
        // This tick's own count is still to come off the clock.
        self.round.clock += 1;
    }
}
