//! Dropping guns and picking them up.

use super::{Gun, SoundEvent, World, WorldEntity};
use crate::engine::vec3::Vec3;
use crate::shooter::protocol::view::EntityKind;
use crate::shooter::rules::hearing::SoundKind;
use crate::shooter::rules::round::INTERACT_RANGE;
use crate::shooter::rules::weapons::{Slot, Weapon};
use crate::shooter::rules::{Seat, metres, seconds};

/// Beyond pickup range, so that something tossed to a teammate is not picked straight back up.
pub const TOSS_DISTANCE: i32 = metres(3);
/// For this long, a player walks over what they dropped without picking it up.
pub const PICKUP_DELAY_TICKS: u32 = seconds(1);
/// For each seat. Classics are free, so without a limit one player could cover the map with them.
const MAX_GUNS_DROPPED: usize = 6;

impl World {
    pub(super) fn toss_gun(&mut self, seat: Seat, slot: Slot) {
        let position = self.toss_landing(seat, TOSS_DISTANCE, self.walkable(seat));
        let player = &mut self.players[seat];
        if let Some(gun) = player.inventory.take(slot) {
            player.equip(player.inventory.best_slot());
            self.drop_gun(seat, gun, position);
            self.emit_sound(seat, SoundEvent::new(SoundKind::Drop));
        }
    }

    /// A Classic is not dropped, since everyone gets one.
    pub(super) fn drop_guns_on_death(&mut self, seat: Seat) {
        for (slot, distance) in [(Slot::Primary, metres(1)), (Slot::Sidearm, 0)] {
            if let Some(gun) = self.players[seat].inventory.take(slot).filter(|gun| gun.weapon != Weapon::Classic) {
                self.drop_gun(seat, gun, self.toss_landing(seat, distance, &self.terrain));
            }
        }
    }

    pub fn drop_gun(&mut self, seat: Seat, gun: Gun, position: Vec3) {
        let own_guns = || self.entities.iter().filter(|entity| entity.gun.is_some() && entity.owner == seat);
        if own_guns().count() >= MAX_GUNS_DROPPED {
            let oldest = own_guns().max_by_key(|entity| entity.age).map(|entity| entity.id);
            self.entities.retain(|entity| Some(entity.id) != oldest);
        }
        let (gun, yaw) = (Some(Gun { sellable: false, ..gun }), self.players[seat].yaw);
        self.add_entity(WorldEntity { gun, yaw, ..WorldEntity::new(EntityKind::Gun, seat, position) });
    }

    /// The nearest dropped gun in this seat's reach that passes `test`, with its entity's id.
    pub(super) fn gun_in_reach(&self, seat: Seat, test: impl Fn(&WorldEntity, Gun) -> bool) -> Option<(u32, Gun)> {
        let position = self.players[seat].feet();
        self.entities
            .iter()
            .filter_map(|entity| Some((entity, entity.gun?)))
            .filter(|&(entity, gun)| self.can_reach(seat, entity.position, INTERACT_RANGE) && test(entity, gun))
            .min_by_key(|(entity, _)| entity.position.distance(position))
            .map(|(entity, gun)| (entity.id, gun))
    }

    /// Walking over a gun picks it up if its slot is empty. Any other gun is picked up only when `requested`.
    pub(super) fn pick_up_gun(&mut self, seat: Seat, requested: bool) {
        let inventory = &self.players[seat].inventory;
        let is_automatic_pickup = |entity: &WorldEntity, gun: Gun| {
            let just_dropped = entity.owner == seat && entity.age < PICKUP_DELAY_TICKS;
            inventory.gun(gun.weapon.spec().slot).is_none() && !just_dropped
        };
        let Some((id, gun)) = self.gun_in_reach(seat, |entity, gun| requested || is_automatic_pickup(entity, gun))
        else {
            return;
        };
        self.entities.retain(|entity| entity.id != id);
        let player = &mut self.players[seat];
        let replaced = player.inventory.put(gun);
        if requested {
            player.equip(gun.weapon.spec().slot);
        }
        if let Some(replaced) = replaced {
            self.drop_gun(seat, replaced, self.toss_landing(seat, 0, &self.terrain));
        }
        self.emit_sound(seat, SoundEvent::new(SoundKind::Drop));
    }
}
