//! Credits, and what they buy.

use super::agents::{Agent, Key};
use super::weapons::Weapon;
use crate::names;

pub const STARTING_CREDITS: u32 = 800;
pub const MAX_CREDITS: u32 = 9000;
pub const KILL_CREDITS: u32 = 200;
pub const PLANT_CREDITS: u32 = 300;
pub const WIN_CREDITS: u32 = 3000;

/// `losses_in_a_row` counts the round just lost.
pub const fn loss_bonus_credits(losses_in_a_row: u8) -> u32 {
    match losses_in_a_row {
        0 | 1 => 1900,
        2 => 2400,
        _ => 2900,
    }
}

/// What buying an item gives.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ItemKind {
    Gun(Weapon),
    Shield { points: i32, price: u32 },
    Charge(Key),
}

/// Declares [`Item`]: the guns named, each as in [`Weapon`], and then whatever else is sold.
macro_rules! items {
    ($($gun:ident),+; $($item:ident: $goods:expr,)+) => {
        names! {
            pub enum Item { $($gun,)+ $($item),+ }
        }

        impl Item {
            pub const fn kind(self) -> ItemKind {
                match self {
                    $(Self::$gun => ItemKind::Gun(Weapon::$gun),)+
                    $(Self::$item => $goods,)+
                }
            }
        }
    };
}

items! {
    Classic, Ghost, Sheriff, Spectre, Phantom, Vandal, Operator;
    LightShield: ItemKind::Shield { points: 25, price: 400 },
    HeavyShield: ItemKind::Shield { points: 50, price: 1000 },
    AbilityC: ItemKind::Charge(Key::C),
    AbilityQ: ItemKind::Charge(Key::Q),
}

impl Item {
    pub fn price(self, agent: Agent) -> u32 {
        match self.kind() {
            ItemKind::Gun(gun) => gun.spec().price,
            ItemKind::Shield { price, .. } => price,
            ItemKind::Charge(key) => agent.ability(key).spec().supply.price(),
        }
    }
}
