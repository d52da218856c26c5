//! Measures how much of a thread's time its matches need, so that new ones are refused before running ones slow down.
//!
//! Ticks are timed by the wall clock, so time that other programs take from the thread counts too.

use crate::shooter::rules::{TICK, TICKS_PER_SECOND};
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU32, AtomicU64};
use std::time::Duration;
use tracing::{info, warn};

/// What a visitor is told.
pub const REASON: &str = "This server is too busy to start another match. Try again in a few minutes.";

/// The rest of the thread's time is for matches that fill up, and for their busiest moments.
const OVERLOADED_SHARE: f64 = 0.7;
/// Lower, so that the state and the log do not flap.
const RECOVERED_SHARE: f64 = 0.6;
/// One stall, such as a laptop's sleep, says nothing about the load.
const MAX_COUNTED_TICK: Duration = TICK.saturating_mul(2);

/// Only its own thread writes to it.
#[derive(Default)]
pub struct ThreadLoad {
    running_rooms: AtomicU32,
    /// The bits of an `f64`: a moving average of a tick's seconds, over about the last second of play.
    mean_tick: AtomicU64,
    is_overloaded: AtomicBool,
}

impl ThreadLoad {
    /// A room counts in full from its first tick, so that a rush of new ones cannot outrun the measurement.
    pub fn add_room(&self) {
        self.running_rooms.fetch_add(1, Relaxed);
        self.update();
    }

    pub fn remove_room(&self) {
        self.running_rooms.fetch_sub(1, Relaxed);
        self.update();
    }

    pub fn record_tick(&self, took: Duration) {
        let ticks_per_second = f64::from(self.running_rooms.load(Relaxed).max(1) * TICKS_PER_SECOND);
        let mean = self.mean_tick();
        let mean = mean + (took.min(MAX_COUNTED_TICK).as_secs_f64() - mean) / ticks_per_second;
        self.mean_tick.store(mean.to_bits(), Relaxed);
        self.update();
    }

    /// Above 1, its matches run slow.
    pub fn share(&self) -> f64 {
        f64::from(self.running_rooms.load(Relaxed) * TICKS_PER_SECOND) * self.mean_tick()
    }

    pub fn is_overloaded(&self) -> bool {
        self.is_overloaded.load(Relaxed)
    }

    fn mean_tick(&self) -> f64 {
        f64::from_bits(self.mean_tick.load(Relaxed))
    }

    fn update(&self) {
        let (share, was_overloaded) = (self.share(), self.is_overloaded());
        let is_overloaded = share > if was_overloaded { RECOVERED_SHARE } else { OVERLOADED_SHARE };
        if is_overloaded == was_overloaded {
            return;
        }
        self.is_overloaded.store(is_overloaded, Relaxed);
        let (matches, percent_busy) = (self.running_rooms.load(Relaxed), (share * 100.0) as u32);
        if is_overloaded {
            warn!(matches, percent_busy, "a core is nearly full, so it starts no more matches");
        } else {
            info!(matches, percent_busy, "a core has time for more matches again");
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn play_seconds(load: &ThreadLoad, seconds: u32, tick: Duration) {
        (0..seconds * TICKS_PER_SECOND * load.running_rooms.load(Relaxed)).for_each(|_| load.record_tick(tick));
    }

    #[test]
    fn a_rush_of_rooms_is_stopped_before_any_of_them_has_ticked() {
        let load = ThreadLoad::default();
        load.add_room();
        play_seconds(&load, 10, TICK / 100);
        while !load.is_overloaded() {
            load.add_room();
        }
        assert_eq!(load.running_rooms.load(Relaxed), 71);

        (0..9).for_each(|_| load.remove_room());
        assert!(load.is_overloaded());
        (0..3).for_each(|_| load.remove_room());
        assert!(!load.is_overloaded());
    }

    #[test]
    fn a_busy_machine_is_noticed_and_one_long_stall_is_not() {
        let load = ThreadLoad::default();
        (0..40).for_each(|_| load.add_room());
        play_seconds(&load, 5, TICK / 100);
        load.record_tick(Duration::from_secs(3600));
        assert!(!load.is_overloaded());
        play_seconds(&load, 2, TICK / 50);
        assert!(load.is_overloaded());
        play_seconds(&load, 2, TICK / 100);
        assert!(!load.is_overloaded());
    }
}
