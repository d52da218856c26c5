//! One agent's charges, cooldown and ult points.

use crate::shooter::protocol::view::AbilitySlot;
use crate::shooter::rules::agents::{Agent, Key, Supply};

#[derive(Clone, Debug)]
pub struct Kit {
    pub agent: Agent,
    /// By key; for X, ult points.
    held: [u8; 4],
    /// Ticks until E regains a charge.
    cooldown: u32,
}

impl Kit {
    pub fn new(agent: Agent) -> Self {
        let mut kit = Self { agent, held: [0; 4], cooldown: 0 };
        kit.held[Key::E as usize] = kit.supply(Key::E).capacity();
        kit
    }

    /// The kit that a round starts with, as `agent`: only ult points carry over, even past a cheaper ult's cost.
    pub fn renewed(&self, agent: Agent) -> Self {
        let mut kit = Self::new(agent);
        kit.held[Key::X as usize] = self.held(Key::X);
        kit
    }

    fn supply(&self, key: Key) -> Supply {
        self.agent.ability(key).spec().supply
    }

    pub const fn held(&self, key: Key) -> u8 {
        self.held[key as usize]
    }

    pub fn is_full(&self, key: Key) -> bool {
        self.held(key) >= self.supply(key).capacity()
    }

    pub fn is_ready(&self, key: Key) -> bool {
        self.held(key) >= self.supply(key).cost()
    }

    /// What the charges in hand were bought for.
    pub fn worth(&self) -> u32 {
        Key::ALL.iter().map(|&key| self.supply(key).price() * u32::from(self.held(key))).sum()
    }

    pub fn gain(&mut self, key: Key) {
        self.held[key as usize] += u8::from(!self.is_full(key));
    }

    /// Only for a key that [`Kit::is_ready`].
    pub fn spend(&mut self, key: Key) {
        self.held[key as usize] -= self.supply(key).cost();
        self.start_cooldown();
    }

    pub fn recharge(&mut self) {
        if self.cooldown > 0 {
            self.cooldown -= 1;
            if self.cooldown == 0 {
                self.gain(Key::E);
                self.start_cooldown();
            }
        }
    }

    fn start_cooldown(&mut self) {
        if let Supply::Cooldown { ticks, .. } = self.supply(Key::E)
            && self.cooldown == 0
            && !self.is_full(Key::E)
        {
            self.cooldown = ticks;
        }
    }

    pub fn charge(&self, key: Key) -> AbilitySlot {
        let cooldown = if key == Key::E { self.cooldown } else { 0 };
        AbilitySlot {
            cooldown,
            held: self.held(key).min(self.supply(key).capacity()),
            ready: self.is_ready(key),
            ability: self.agent.ability(key),
            key,
        }
    }
}
