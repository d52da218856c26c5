//! Which weapon to hold, when to reload, and which guns to pick up.

use super::context::Context;
use crate::engine::geometry::Vec2;
use crate::shooter::protocol::view::Me;
use crate::shooter::rules::weapons::{Slot, Weapon};
use crate::shooter::rules::{metres, seconds};

/// With an enemy this close, drawing the sidearm is better than reloading.
const QUICK_DRAW_RANGE: i32 = metres(12);
/// A bot reloads a magazine that is less full than this, if no enemy is within [`SAFE_RELOAD_RANGE`].
const TOP_UP_PERCENT: u32 = 60;
const SAFE_RELOAD_RANGE: i32 = metres(25);
/// It reloads one that is down to this, even with an enemy near.
const LOW_AMMO_PERCENT: u32 = 20;

/// Whether a gun on the ground beats what is carried. A bot that has a primary does not swap it for an Operator.
pub fn is_upgrade(me: &Me, gun: Weapon) -> bool {
    let carried_price = me.primary.or(me.sidearm).map_or(0, |carried| carried.spec().price);
    gun.spec().price > carried_price && (gun != Weapon::Operator || me.primary.is_none())
}

pub fn wants_reload(ctx: &Context) -> bool {
    let (me, capacity) = (ctx.me, ctx.me.weapon.spec().magazine);
    let is_low = me.magazine * 100 <= capacity * LOW_AMMO_PERCENT;
    let could_top_up = me.magazine * 100 < capacity * TOP_UP_PERCENT;
    me.reserve > 0 && (is_low || could_top_up && !ctx.suspects_enemy_within(SAFE_RELOAD_RANGE, seconds(2)))
}

/// A view gives the ammunition of the weapon in hand only, so a bot has to remember which guns have run out.
#[derive(Default)]
pub struct WeaponChoice {
    /// By slot.
    is_out_of_ammo: [bool; 2],
}

impl WeaponChoice {
    /// The best weapon that has ammunition. None means no change.
    pub fn choose(&mut self, me: &Me, enemy: Option<Vec2>) -> Option<Slot> {
        let has_ammo = me.magazine + me.reserve > 0;
        if let Some(is_out) = self.is_out_of_ammo.get_mut(me.slot as usize) {
            *is_out = !has_ammo;
        }
        let usable =
            |slot: Slot, gun: Option<Weapon>| gun.filter(|_| !self.is_out_of_ammo[slot as usize]).map(|_| slot);
        let (primary, sidearm) = (usable(Slot::Primary, me.primary), usable(Slot::Sidearm, me.sidearm));
        let needs_reload = me.slot == Slot::Primary && me.magazine == 0;
        match enemy {
            Some(enemy) if needs_reload && enemy.within(QUICK_DRAW_RANGE, me.position()) => sidearm,
            Some(_) if has_ammo => None,
            _ => primary.or(sidearm).or(Some(Slot::Knife)),
        }
    }
}
