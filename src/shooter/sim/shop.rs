//! The buy phase: buying, selling back, and swapping agents.

use super::arms::Gun;
use super::player::Player;
use super::{Event, Match};
use crate::shooter::protocol::command::Refusal;
use crate::shooter::protocol::view::ShopOffer;
use crate::shooter::rules::agents::Agent;
use crate::shooter::rules::economy::{Goods, Item};
use crate::shooter::rules::round::Phase;
use crate::shooter::rules::weapons::{Slot, Weapon};
use crate::shooter::rules::{Seat, seats_of, team_of};

impl Player {
    pub(super) fn offer(&self, item: Item) -> ShopOffer {
        let price = item.price(self.kit.agent);
        // `trade_in` is what comes back for a purchase of this phase that the item would replace.
        let (owned, sellable, room, trade_in) = match item.goods() {
            Goods::Gun(weapon) => {
                let held = self.arms.gun(weapon.spec().slot);
                let owned = held.is_some_and(|gun| gun.weapon == weapon);
                let bought = held.filter(|gun| gun.sellable).map(|gun| gun.weapon.spec().price);
                (owned, owned && bought.is_some(), !owned, bought.unwrap_or(0))
            }
            Goods::Shield { points, .. } => {
                let (bought, before) = self.shield_receipt.unzip();
                let room = bought != Some(item) && before.unwrap_or(self.shield) < points;
                (self.shield == points, bought == Some(item), room, bought.map_or(0, |item| item.price(self.kit.agent)))
            }
            Goods::Charge(key) => (self.kit.held(key) > 0, self.kit.held(key) > 0, !self.kit.is_full(key), 0),
        };
        let refusal = match () {
            () if !room => Some(Refusal::AlreadyOwned),
            () if self.credits + trade_in < price => Some(Refusal::TooExpensive),
            () => None,
        };
        ShopOffer { refusal, owned, sellable, price, item }
    }

    fn return_shield(&mut self) {
        if let Some((item, before)) = self.shield_receipt.take() {
            self.shield = before;
            self.credits += item.price(self.kit.agent);
        }
    }
}

impl Match {
    fn shopper(&mut self, seat: Seat) -> Result<&mut Player, Refusal> {
        if self.round.phase == Phase::Buy { Ok(&mut self.players[seat]) } else { Err(Refusal::NotBuyPhase) }
    }

    pub(super) fn buy(&mut self, seat: Seat, item: Item) -> Result<(), Refusal> {
        let player = self.shopper(seat)?;
        let offer = player.offer(item);
        offer.refusal.map_or(Ok(()), Err)?;
        let mut displaced = None;
        match item.goods() {
            Goods::Gun(weapon) => {
                match player.arms.put(Gun { sellable: offer.price > 0, ..Gun::new(weapon) }) {
                    Some(old) if old.sellable => player.credits += old.weapon.spec().price,
                    old => displaced = old.filter(|old| old.weapon != Weapon::Classic),
                }
                player.equip(player.arms.best_slot());
            }
            Goods::Shield { points, .. } => {
                player.return_shield();
                player.shield_receipt = Some((item, std::mem::replace(&mut player.shield, points)));
            }
            Goods::Charge(key) => player.kit.gain(key),
        }
        player.credits -= offer.price;
        if let Some(gun) = displaced {
            self.lay_gun(seat, gun, self.players[seat].position());
        }
        self.events.push(Event::Buy { seat, item });
        Ok(())
    }

    pub(super) fn sell(&mut self, seat: Seat, item: Item) -> Result<(), Refusal> {
        let player = self.shopper(seat)?;
        let offer = player.offer(item);
        if !offer.sellable {
            return Err(Refusal::NotBoughtThisPhase);
        }
        match item.goods() {
            Goods::Gun(weapon) => {
                player.arms.take(weapon.spec().slot);
                player.arms.ensure_sidearm();
                player.equip(player.arms.best_slot());
                player.earn(offer.price);
            }
            Goods::Shield { .. } => player.return_shield(),
            Goods::Charge(key) => {
                player.kit.spend(key);
                player.earn(offer.price);
            }
        }
        Ok(())
    }

    /// Both players get back what they paid for charges, and keep their own ult points.
    pub(super) fn swap_agent(&mut self, seat: Seat, agent: Agent) -> Result<(), Refusal> {
        let own = self.shopper(seat)?.kit.agent;
        let holder = self.holder_of(seat, agent);
        if holder == seat {
            return Err(Refusal::AlreadyOwned);
        }
        for (seat, agent) in [(seat, agent), (holder, own)] {
            let player = &mut self.players[seat];
            player.earn(player.kit.worth());
            player.kit = player.kit.renewed(agent);
        }
        Ok(())
    }

    /// What a seat's guns, shield and charges would cost to buy.
    pub fn loadout_worth(&self, seat: Seat) -> u32 {
        let player = &self.players[seat];
        let guns = Slot::ALL.iter().filter_map(|&slot| player.arms.gun(slot)).map(|gun| gun.weapon.spec().price);
        let shield = Item::ALL.iter().find_map(|item| match item.goods() {
            Goods::Shield { points, price } if points >= player.shield => {
                Some(price * player.shield.cast_unsigned() / points.cast_unsigned())
            }
            _ => None,
        });
        guns.chain(shield).sum::<u32>() + player.kit.worth()
    }

    /// Who plays `agent` on this seat's team.
    pub fn holder_of(&self, seat: Seat, agent: Agent) -> Seat {
        seats_of(team_of(seat)).find(|&mate| self.players[mate].kit.agent == agent).unwrap_or(seat)
    }
}
