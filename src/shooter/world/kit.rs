//! A player's ability kit: their agent, charges, cooldown and ult points.

use crate::shooter::protocol::view::AbilitySlot;
use crate::shooter::rules::agents::{AbilityCost, Agent, Key};

#[derive(Clone, Debug)]
pub struct Kit {
    pub agent: Agent,
    /// Indexed by [`Key`]. For X it counts ult points.
    charges: [u8; 4],
    /// Ticks until E regains a charge.
    cooldown: u32,
}

impl Kit {
    pub fn new(agent: Agent) -> Self {
        let mut kit = Self::empty(agent);
        kit.charges[Key::E as usize] = kit.supply(Key::E).capacity();
        kit
    }

    /// A kit with nothing to cast, and nothing recharging.
    pub const fn empty(agent: Agent) -> Self {
        Self { agent, charges: [0; 4], cooldown: 0 }
    }

    /// A new kit for `agent`. Only ult points carry over, even if they are more than its ultimate costs.
    pub fn reset_as(&self, agent: Agent) -> Self {
        Self::with_ult_points(agent, self.charges(Key::X))
    }

    pub fn with_ult_points(agent: Agent, points: u8) -> Self {
        let mut kit = Self::new(agent);
        kit.charges[Key::X as usize] = points;
        kit
    }

    fn supply(&self, key: Key) -> AbilityCost {
        self.agent.ability(key).spec().supply
    }

    pub const fn charges(&self, key: Key) -> u8 {
        self.charges[key as usize]
    }

    pub fn is_full(&self, key: Key) -> bool {
        self.charges(key) >= self.supply(key).capacity()
    }

    pub fn is_ready(&self, key: Key) -> bool {
        self.charges(key) >= self.supply(key).cost()
    }

    /// What its charges cost to buy.
    pub fn value(&self) -> u32 {
        Key::ALL.iter().map(|&key| self.supply(key).price() * u32::from(self.charges(key))).sum()
    }

    pub fn add_charge(&mut self, key: Key) {
        self.charges[key as usize] += u8::from(!self.is_full(key));
    }

    /// Fills every ability, the ultimate included.
    pub fn fill(&mut self) {
        for &key in Key::ALL {
            self.charges[key as usize] = self.supply(key).capacity();
        }
        self.cooldown = 0;
    }

    /// The caller must first check [`Kit::is_ready`].
    pub fn spend(&mut self, key: Key) {
        self.charges[key as usize] -= self.supply(key).cost();
        self.start_cooldown();
    }

    pub fn recharge(&mut self) {
        if self.cooldown > 0 {
            self.cooldown -= 1;
            if self.cooldown == 0 {
                self.add_charge(Key::E);
                self.start_cooldown();
            }
        }
    }

    fn start_cooldown(&mut self) {
        if let AbilityCost::Cooldown { ticks, .. } = self.supply(Key::E)
            && self.cooldown == 0
            && !self.is_full(Key::E)
        {
            self.cooldown = ticks;
        }
    }

    pub fn slot(&self, key: Key) -> AbilitySlot {
        let cooldown = if key == Key::E { self.cooldown } else { 0 };
        AbilitySlot {
            cooldown,
            held: self.charges(key).min(self.supply(key).capacity()),
            ready: self.is_ready(key),
            ability: self.agent.ability(key),
            key,
        }
    }
}
