//! A deathmatch player's guns: what they can choose, what they spawn with, and what a kill refills.

use crate::shooter::protocol::view::{Action, ShopOffer};
use crate::shooter::rules::FULL_HEALTH;
use crate::shooter::rules::economy::{Item, ItemKind};
use crate::shooter::rules::weapons::Weapon;
use crate::shooter::world::{ActionTimer, Gun, Inventory, Kit, Player};

/// Every gun, free. The `chosen` one is marked as owned.
pub fn offers(chosen: Weapon) -> impl Iterator<Item = ShopOffer> {
    Item::ALL.iter().filter_map(move |&item| match item.kind() {
        ItemKind::Gun(gun) => Some(ShopOffer { item, owned: gun == chosen, ..ShopOffer::default() }),
        _ => None,
    })
}

/// Leaves a player with `gun` in hand, a Classic unless `gun` is a sidearm, and no abilities.
pub fn issue(player: &mut Player, gun: Weapon) {
    player.inventory = Inventory::default();
    player.inventory.put(Gun::new(gun));
    player.inventory.ensure_sidearm();
    player.equip(gun.spec().slot);
    player.kit = Kit::empty(player.kit.agent);
}

/// The reward for a kill: full health, and full ammunition in the gun in hand. It does not let that gun fire sooner.
pub fn refill(player: &mut Player) {
    player.health = FULL_HEALTH;
    let gun = player.inventory.equipped_mut();
    *gun = Gun { ready_at: gun.ready_at, ..Gun::new(gun.weapon) };
    if player.timer.action == Action::Reload {
        player.timer = ActionTimer::default();
    }
}
