//! A player's inventory: their guns, ammunition and rate of fire.

use crate::shooter::rules::recoil::Burst;
use crate::shooter::rules::weapons::{FIRE_RATE_TOLERANCE, SUBTICKS_PER_TICK, Slot, Weapon, WeaponSpec};

/// Recoil recovers by commands, which may be this late. After that it recovers by the clock.
const MAX_COMMAND_DELAY_TICKS: u32 = 8;

#[derive(Clone, Copy, Debug)]
pub struct Gun {
    pub weapon: Weapon,
    pub magazine: u32,
    pub reserve: u32,
    /// When it can next fire, in 256ths of a tick.
    pub ready_at: u32,
    /// Its holder bought it and can still get a refund.
    pub sellable: bool,
}

impl Gun {
    pub fn new(weapon: Weapon) -> Self {
        let spec = weapon.spec();
        Self { weapon, magazine: spec.magazine, reserve: spec.reserve, ready_at: 0, sellable: false }
    }

    pub fn is_empty(&self) -> bool {
        self.magazine == 0 && self.weapon != Weapon::Knife
    }

    pub fn can_reload(&self) -> bool {
        self.reserve > 0 && self.magazine < self.weapon.spec().magazine
    }

    pub fn reload(&mut self) {
        let rounds = (self.weapon.spec().magazine - self.magazine).min(self.reserve);
        self.magazine += rounds;
        self.reserve -= rounds;
    }
}

#[derive(Clone, Debug)]
pub struct Inventory {
    primary: Option<Gun>,
    sidearm: Option<Gun>,
    knife: Gun,
    /// The equipped slot. If that is empty, the knife is in hand.
    pub slot: Slot,
    pub burst: Burst,
    last_shot_tick: u32,
}

impl Default for Inventory {
    fn default() -> Self {
        let knife = Gun::new(Weapon::Knife);
        Self { primary: None, sidearm: None, knife, slot: Slot::Knife, burst: Burst::default(), last_shot_tick: 0 }
    }
}

impl Inventory {
    pub fn gun(&self, slot: Slot) -> Option<&Gun> {
        match slot {
            Slot::Primary => self.primary.as_ref(),
            Slot::Sidearm => self.sidearm.as_ref(),
            Slot::Knife => Some(&self.knife),
        }
    }

    /// None for the knife, which is never dropped or replaced.
    fn slot_mut(&mut self, slot: Slot) -> Option<&mut Option<Gun>> {
        match slot {
            Slot::Primary => Some(&mut self.primary),
            Slot::Sidearm => Some(&mut self.sidearm),
            Slot::Knife => None,
        }
    }

    pub fn equipped(&self) -> &Gun {
        self.gun(self.slot).unwrap_or(&self.knife)
    }

    pub fn equipped_mut(&mut self) -> &mut Gun {
        match (self.slot, &mut self.primary, &mut self.sidearm) {
            (Slot::Primary, Some(gun), _) | (Slot::Sidearm, _, Some(gun)) => gun,
            _ => &mut self.knife,
        }
    }

    pub fn spec(&self) -> &'static WeaponSpec {
        self.equipped().weapon.spec()
    }

    pub fn best_slot(&self) -> Slot {
        Slot::ALL.iter().copied().find(|&slot| self.gun(slot).is_some()).unwrap_or(Slot::Knife)
    }

    pub fn take(&mut self, slot: Slot) -> Option<Gun> {
        self.slot_mut(slot)?.take()
    }

    /// Returns the gun that it replaces.
    pub fn put(&mut self, gun: Gun) -> Option<Gun> {
        self.slot_mut(gun.weapon.spec().slot)?.replace(gun)
    }

    pub fn ensure_sidearm(&mut self) {
        self.sidearm.get_or_insert(Gun::new(Weapon::Classic));
    }

    pub fn refill(&mut self) {
        for gun in [&mut self.primary, &mut self.sidearm].into_iter().flatten() {
            *gun = Gun::new(gun.weapon);
        }
    }

    /// Whether a gun was fired in this tick.
    pub const fn fired_at(&self, tick: u32) -> bool {
        self.last_shot_tick == tick
    }

    /// Call it every tick, so that recoil recovers for a program that sends few commands.
    pub fn recover_by_clock(&mut self, tick: u32) {
        self.burst.recover_to((tick - self.last_shot_tick).saturating_sub(MAX_COMMAND_DELAY_TICKS));
    }

    /// Call it while the trigger is down; `clicked` means that it has just gone down. Spends a round if the gun fires.
    pub fn try_fire(&mut self, tick: u32, clicked: bool, is_crouched: bool) -> bool {
        let (spec, now) = (self.spec(), tick * SUBTICKS_PER_TICK);
        let gun = self.equipped_mut();
        let ready =
            if clicked { now + FIRE_RATE_TOLERANCE >= gun.ready_at } else { spec.automatic && now >= gun.ready_at };
        if !ready || gun.is_empty() {
            return false;
        }
        let is_on_schedule = !clicked && now < gun.ready_at + FIRE_RATE_TOLERANCE;
        gun.ready_at = if is_on_schedule { gun.ready_at } else { gun.ready_at.max(now) } + spec.interval_parts;
        gun.magazine = gun.magazine.saturating_sub(1);
        if spec.weapon != Weapon::Knife {
            self.last_shot_tick = tick;
            self.burst.add_shot(spec, is_crouched);
        }
        true
    }
}
