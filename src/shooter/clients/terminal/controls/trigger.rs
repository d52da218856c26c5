//! Firing. A press is a short burst, or one shot of a gun that needs a click for each, once the aim has arrived.

use crate::shooter::rules::millis;
use crate::shooter::rules::weapons::{TICK_PARTS, WeaponSpec};

/// The longest that a shot waits for the aim, which may never catch a runner.
const PATIENCE_TICKS: u32 = millis(500);
/// A held key clicks no faster than a finger.
const CLICK_TICKS: u32 = millis(200);
const BURST_SHOTS: u32 = 3;

#[derive(Default)]
pub struct Trigger {
    pub is_held: bool,
    /// How long the trigger is still to be down for the last press.
    owed_ticks: u32,
    waiting_ticks: u32,
    resting_ticks: u32,
}

impl Trigger {
    pub const fn pull(&mut self, weapon: &WeaponSpec) {
        if self.owed_ticks == 0 && !self.is_held {
            self.waiting_ticks = PATIENCE_TICKS;
        }
        self.owed_ticks = if weapon.automatic { (BURST_SHOTS - 1) * weapon.interval_parts / TICK_PARTS + 2 } else { 1 };
    }

    /// Once a tick.
    pub fn is_down(&mut self, weapon: &WeaponSpec, is_aimed: bool) -> bool {
        self.waiting_ticks = if is_aimed { 0 } else { self.waiting_ticks.saturating_sub(1) };
        self.resting_ticks = self.resting_ticks.saturating_sub(1);
        let is_down = (self.is_held || self.owed_ticks > 0) && self.waiting_ticks == 0 && self.resting_ticks == 0;
        if is_down {
            self.owed_ticks = self.owed_ticks.saturating_sub(1);
            if !weapon.automatic {
                self.resting_ticks = CLICK_TICKS.max(weapon.interval_parts.div_ceil(TICK_PARTS));
            }
        }
        is_down
    }
}
