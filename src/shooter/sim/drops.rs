//! Guns leaving hands for the ground, and coming back.

use super::Match;
use super::arms::Gun;
use super::news::SoundEvent;
use super::objects::Object;
use super::spike::SpikeLocation;
use crate::engine::geometry::Vec2;
use crate::shooter::protocol::view::EntityKind;
use crate::shooter::rules::round::ARMS_REACH;
use crate::shooter::rules::senses::SoundKind;
use crate::shooter::rules::weapons::{Slot, Weapon};
use crate::shooter::rules::{Seat, metres, seconds};

/// Beyond arm's reach, so that what is tossed to a team mate is not picked straight back up.
pub const TOSS_DISTANCE: i32 = metres(3);
/// Whoever dropped something walks over it for this long without taking it back.
pub const JUST_DROPPED_TICKS: u32 = seconds(1);
/// Classics are free, so without a limit one seat could cover the map with them.
const MAX_GUNS_DROPPED: usize = 6;

impl Match {
    pub(super) fn toss_gun(&mut self, seat: Seat, slot: Slot) {
        let landing = self.ahead_of(seat, TOSS_DISTANCE, self.walkable(seat));
        let player = &mut self.players[seat];
        if let Some(gun) = player.arms.take(slot) {
            player.equip(player.arms.best_slot());
            self.lay_gun(seat, gun, landing);
            self.make_noise(seat, SoundEvent::plain(SoundKind::Drop));
        }
    }

    /// The dead leave their guns, but for a Classic, and the spike.
    pub(super) fn drop_everything(&mut self, seat: Seat) {
        let position = self.players[seat].position();
        for (slot, distance) in [(Slot::Primary, metres(1)), (Slot::Sidearm, 0)] {
            if let Some(gun) = self.players[seat].arms.take(slot).filter(|gun| gun.weapon != Weapon::Classic) {
                self.lay_gun(seat, gun, self.ahead_of(seat, distance, &self.grid));
            }
        }
        if self.spike == SpikeLocation::Carried(seat) {
            self.spike = SpikeLocation::Dropped { position, by: seat, tick: self.round.tick };
        }
    }

    pub(super) fn lay_gun(&mut self, seat: Seat, gun: Gun, position: Vec2) {
        let own_guns = || self.objects.iter().filter(|object| object.gun.is_some() && object.owner == seat);
        if own_guns().count() >= MAX_GUNS_DROPPED {
            let oldest = own_guns().max_by_key(|object| object.age).map(|object| object.id);
            self.objects.retain(|object| Some(object.id) != oldest);
        }
        let (gun, yaw) = (Some(Gun { sellable: false, ..gun }), self.players[seat].yaw);
        self.add_object(Object { gun, yaw, ..Object::new(EntityKind::Gun, seat, position) });
    }

    /// The nearest gun that this seat could reach and would accept.
    pub(super) fn gun_in_reach(&self, seat: Seat, accepts: impl Fn(&Object, Gun) -> bool) -> Option<(u32, Gun)> {
        let position = self.players[seat].position();
        let near = self.objects.iter().filter(|object| object.position.within(ARMS_REACH, position));
        let guns = near.filter_map(|object| Some((object, object.gun?)));
        guns.filter(|&(object, gun)| accepts(object, gun) && self.grid.is_clear(position, object.position))
            .min_by_key(|(object, _)| object.position.distance(position))
            .map(|(object, gun)| (object.id, gun))
    }

    /// A gun for an empty slot is taken in passing; any other only when `asked`.
    pub(super) fn pick_up(&mut self, seat: Seat, asked: bool) {
        let arms = &self.players[seat].arms;
        let in_passing = |object: &Object, gun: Gun| {
            arms.gun(gun.weapon.spec().slot).is_none() && (object.owner != seat || object.age >= JUST_DROPPED_TICKS)
        };
        let Some((id, gun)) = self.gun_in_reach(seat, |object, gun| asked || in_passing(object, gun)) else { return };
        self.objects.retain(|object| object.id != id);
        let player = &mut self.players[seat];
        let replaced = player.arms.put(gun);
        if asked {
            player.equip(gun.weapon.spec().slot);
        }
        if let Some(replaced) = replaced {
            self.lay_gun(seat, replaced, self.players[seat].position());
        }
        self.make_noise(seat, SoundEvent::plain(SoundKind::Drop));
    }
}
