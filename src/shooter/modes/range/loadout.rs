//! Free guns, ammunition and abilities.

use super::PLAYER;
use crate::shooter::protocol::view::ShopOffer;
use crate::shooter::rules::economy::{Item, ItemKind};
use crate::shooter::rules::seconds;
use crate::shooter::rules::weapons::Weapon;
use crate::shooter::world::{Gun, Player, World};

/// Abilities come back this often.
const RECHARGE_TICKS: u32 = seconds(1);
/// Abilities never run out and a wire never expires, so beyond this many entities the oldest is removed.
pub const MAX_ENTITIES: usize = 24;

pub fn issue(player: &mut Player, weapon: Weapon) {
    player.inventory.put(Gun::new(weapon));
    player.equip(weapon.spec().slot);
}

/// Refills the reserve but not the magazine, so that reloading is as it is in a match.
pub fn resupply(world: &mut World) {
    let player = &mut world.players[PLAYER];
    let gun = player.inventory.equipped_mut();
    gun.reserve = gun.weapon.spec().reserve;
    if world.tick.is_multiple_of(RECHARGE_TICKS) {
        player.kit.fill();
    }
    if world.entities.len() > MAX_ENTITIES {
        let oldest = world.entities.iter().max_by_key(|entity| entity.age).map(|entity| entity.id);
        world.remove_entities(|entity| Some(entity.id) == oldest);
    }
}

/// `shield` is the dummies': that is what a shield is bought for here.
pub fn offer(player: &Player, shield: i32, item: Item) -> Option<ShopOffer> {
    let (owned, can_be_sold) = match item.kind() {
        ItemKind::Gun(weapon) => {
            (player.inventory.gun(weapon.spec().slot).is_some_and(|gun| gun.weapon == weapon), false)
        }
        ItemKind::Shield { points, .. } => (points == shield, true),
        ItemKind::Charge(_) => return None,
    };
    Some(ShopOffer { refusal: None, owned, sellable: owned && can_be_sold, price: 0, item })
}
