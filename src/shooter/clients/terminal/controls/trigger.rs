//! Firing. A press is a short burst, or one shot of a gun that needs a click for each, once the aim has arrived.

use crate::shooter::rules::millis;
use crate::shooter::rules::weapons::{SUBTICKS_PER_TICK, WeaponSpec};

/// The longest that a shot waits for the aim, which may never catch a runner.
const MAX_AIM_WAIT_TICKS: u32 = millis(500);
/// A held key clicks no faster than a finger.
const MIN_CLICK_INTERVAL_TICKS: u32 = millis(200);
const BURST_SHOTS: u32 = 3;

#[derive(Default)]
pub struct Trigger {
    pub is_held: bool,
    /// How long the trigger is still to be down for the last press.
    burst_ticks_left: u32,
    aim_wait_ticks: u32,
    cooldown_ticks: u32,
}

impl Trigger {
    pub const fn pull(&mut self, weapon: &WeaponSpec) {
        if self.burst_ticks_left == 0 && !self.is_held {
            self.aim_wait_ticks = MAX_AIM_WAIT_TICKS;
        }
        self.burst_ticks_left =
            if weapon.automatic { (BURST_SHOTS - 1) * weapon.interval_parts / SUBTICKS_PER_TICK + 2 } else { 1 };
    }

    /// Once a tick.
    pub fn is_down(&mut self, weapon: &WeaponSpec, is_aimed: bool) -> bool {
        self.aim_wait_ticks = if is_aimed { 0 } else { self.aim_wait_ticks.saturating_sub(1) };
        self.cooldown_ticks = self.cooldown_ticks.saturating_sub(1);
        let is_down =
            (self.is_held || self.burst_ticks_left > 0) && self.aim_wait_ticks == 0 && self.cooldown_ticks == 0;
        if is_down {
            self.burst_ticks_left = self.burst_ticks_left.saturating_sub(1);
            if !weapon.automatic {
                self.cooldown_ticks = MIN_CLICK_INTERVAL_TICKS.max(weapon.interval_parts.div_ceil(SUBTICKS_PER_TICK));
            }
        }
        is_down
    }
}
