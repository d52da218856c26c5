//! The deterministic dice that planners use in place of the real ones.

use crate::wars::rules::{Dice, Event, Hex, Kind, Order, ROCKETS};

/// Middle rolls, alternating tosses and evenly spread rockets, so that a search cannot pick out good luck and plan on it.
#[derive(Default)]
pub struct AverageDice {
    /// The prize that every sealed building is assumed to hide.
    prize: Option<Kind>,
    rockets: usize,
    last_toss: bool,
    orders: Option<Vec<Order>>,
}

impl AverageDice {
    pub fn with_prize(prize: Kind) -> Self {
        Self { prize: Some(prize), ..Self::default() }
    }

    /// Runs `play`, and returns the orders that would cause its events.
    pub fn record(mut self, play: impl FnOnce(&mut Self)) -> Vec<Order> {
        self.orders = Some(Vec::new());
        play(&mut self);
        self.orders.unwrap_or_default()
    }
}

pub fn average_roll(attacker: Kind) -> u8 {
    let [low, high] = attacker.stats().damage;
    (low + high).div_ceil(2)
}

impl Dice for AverageDice {
    fn roll(&mut self, attacker: Kind) -> u8 {
        average_roll(attacker)
    }

    fn rocket(&mut self, hexes: &[Hex]) -> Hex {
        let hex = hexes.get(self.rockets).unwrap_or(&hexes[0]);
        self.rockets = (self.rockets + 1) % ROCKETS;
        *hex
    }

    fn ignites(&mut self) -> bool {
        self.last_toss = !self.last_toss;
        self.last_toss
    }

    fn prize(&mut self, _: usize) -> Option<Kind> {
        self.prize
    }

    #[inline(always)]
    fn on_event(&mut self, event: Event) {
        let Some(orders) = &mut self.orders else { return };
        orders.extend(event.order().filter(|&order| order != Order::EndTurn));
    }
}
