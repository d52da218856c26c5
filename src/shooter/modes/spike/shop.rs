//! The buy phase's shop: credits, buying, refunds and swapping agents.

use crate::shooter::protocol::command::Refusal;
use crate::shooter::protocol::event::Event;
use crate::shooter::protocol::view::ShopOffer;
use crate::shooter::rules::agents::Agent;
use crate::shooter::rules::economy::{Item, ItemKind, MAX_CREDITS};
use crate::shooter::rules::weapons::{Slot, Weapon};
use crate::shooter::rules::{SEATS, Seat};
use crate::shooter::world::{Gun, Player, World};

#[derive(Clone, Copy, Default)]
pub struct Wallet {
    pub credits: u32,
    /// The shield bought in this buy phase, which can still be refunded.
    pub shield_purchase: Option<ShieldPurchase>,
}

#[derive(Clone, Copy)]
pub struct ShieldPurchase {
    item: Item,
    price: u32,
    points_before: i32,
}

impl Wallet {
    pub fn earn(&mut self, credits: u32) {
        self.credits = (self.credits + credits).min(MAX_CREDITS);
    }

    fn refund_shield(&mut self, player: &mut Player) {
        if let Some(purchase) = self.shield_purchase.take() {
            player.shield = purchase.points_before;
            self.credits += purchase.price;
        }
    }
}

/// How an item compares with what a player already has.
struct Ownership {
    owned: bool,
    sellable: bool,
    /// Buying it would add something.
    is_useful: bool,
    /// The refund for a purchase of this phase that it would replace.
    trade_in: u32,
}

fn ownership(player: &Player, wallet: &Wallet, item: Item) -> Ownership {
    match item.kind() {
        ItemKind::Gun(weapon) => {
            let held = player.inventory.gun(weapon.spec().slot);
            let owned = held.is_some_and(|gun| gun.weapon == weapon);
            let refund = held.filter(|gun| gun.sellable).map(|gun| gun.weapon.spec().price);
            Ownership { owned, sellable: owned && refund.is_some(), is_useful: !owned, trade_in: refund.unwrap_or(0) }
        }
        ItemKind::Shield { points, .. } => {
            let purchase = wallet.shield_purchase;
            let just_bought = purchase.is_some_and(|purchase| purchase.item == item);
            let points_before = purchase.map_or(player.shield, |purchase| purchase.points_before);
            Ownership {
                owned: player.shield == points,
                sellable: just_bought,
                is_useful: !just_bought && points_before < points,
                trade_in: purchase.map_or(0, |purchase| purchase.price),
            }
        }
        ItemKind::Charge(key) => {
            let owned = player.kit.charges(key) > 0;
            Ownership { owned, sellable: owned, is_useful: !player.kit.is_full(key), trade_in: 0 }
        }
    }
}

pub fn offer(player: &Player, wallet: &Wallet, item: Item) -> ShopOffer {
    let price = item.price(player.kit.agent);
    let Ownership { owned, sellable, is_useful, trade_in } = ownership(player, wallet, item);
    let refusal = if !is_useful {
        Some(Refusal::AlreadyOwned)
    } else if wallet.credits + trade_in < price {
        Some(Refusal::TooExpensive)
    } else {
        None
    };
    ShopOffer { refusal, owned, sellable, price, item }
}

pub fn buy(world: &mut World, seat: Seat, wallet: &mut Wallet, item: Item) -> Result<(), Refusal> {
    let player = &mut world.players[seat];
    let ShopOffer { refusal, price, .. } = offer(player, wallet, item);
    if let Some(refusal) = refusal {
        return Err(refusal);
    }
    match item.kind() {
        ItemKind::Gun(weapon) => {
            let replaced = player.inventory.put(Gun { sellable: price > 0, ..Gun::new(weapon) });
            player.equip(player.inventory.best_slot());
            let position = player.feet();
            match replaced {
                Some(old) if old.sellable => wallet.credits += old.weapon.spec().price,
                Some(old) if old.weapon != Weapon::Classic => world.drop_gun(seat, old, position),
                _ => {}
            }
        }
        ItemKind::Shield { points, .. } => {
            wallet.refund_shield(player);
            wallet.shield_purchase = Some(ShieldPurchase { item, price, points_before: player.shield });
            player.shield = points;
        }
        ItemKind::Charge(key) => player.kit.add_charge(key),
    }
    wallet.credits -= price;
    world.events.push(Event::Buy { seat, item });
    Ok(())
}

pub fn sell(player: &mut Player, wallet: &mut Wallet, item: Item) -> Result<(), Refusal> {
    let ShopOffer { sellable, price, .. } = offer(player, wallet, item);
    if !sellable {
        return Err(Refusal::NotBoughtThisPhase);
    }
    match item.kind() {
        ItemKind::Gun(weapon) => {
            player.inventory.take(weapon.spec().slot);
            player.inventory.ensure_sidearm();
            player.equip(player.inventory.best_slot());
            wallet.earn(price);
        }
        ItemKind::Shield { .. } => wallet.refund_shield(player),
        ItemKind::Charge(key) => {
            player.kit.spend(key);
            wallet.earn(price);
        }
    }
    Ok(())
}

/// Swaps agents with the teammate who plays `agent`. Both are refunded their charges, and keep their ult points.
pub fn swap_agent(world: &mut World, seat: Seat, wallets: &mut [Wallet; SEATS], agent: Agent) -> Result<(), Refusal> {
    let other = world.teammate_playing(seat, agent).filter(|&other| other != seat).ok_or(Refusal::AlreadyOwned)?;
    for (seat, agent) in [(seat, agent), (other, world.players[seat].kit.agent)] {
        let kit = &mut world.players[seat].kit;
        wallets[seat].earn(kit.value());
        *kit = kit.reset_as(agent);
    }
    Ok(())
}

/// What a player's guns, shield and charges would cost to buy. A damaged shield counts in proportion.
pub fn loadout_value(player: &Player) -> u32 {
    let guns = Slot::ALL.iter().filter_map(|&slot| player.inventory.gun(slot)).map(|gun| gun.weapon.spec().price);
    let shield = Item::ALL.iter().find_map(|item| match item.kind() {
        ItemKind::Shield { points, price } if points >= player.shield => {
            Some(price * player.shield.cast_unsigned() / points.cast_unsigned())
        }
        _ => None,
    });
    guns.chain(shield).sum::<u32>() + player.kit.value()
}
