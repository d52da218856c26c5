//! Assigns each room a thread, and a phase within the tick. These threads serve no requests, so a page cannot delay a
//! tick, a room's state stays in one core's cache, and no tick has to wake a second thread.

use super::overload::ThreadLoad;
use super::tick_clock::TickSlot;
use crate::shooter::rules::TICK;
use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;
use tokio::runtime::{Builder, Handle};
use tokio::time::Instant;

/// A thread's rooms are staggered over this many phases: few enough to share wake-ups, and enough that none waits long
/// behind the others.
const PHASES_PER_THREAD: usize = 4;

pub struct TickScheduler {
    threads: Vec<(Handle, Arc<ThreadLoad>)>,
    epoch: Instant,
    next_slot: AtomicUsize,
}

impl TickScheduler {
    pub fn on_every_core() -> io::Result<Arc<Self>> {
        #[cfg(windows)]
        request_millisecond_timer();
        let start_thread = |_| {
            let runtime = Builder::new_current_thread().enable_all().build()?;
            let handle = runtime.handle().clone();
            thread::Builder::new()
                .name("rooms".into())
                .spawn(move || runtime.block_on(std::future::pending::<()>()))?;
            Ok(handle)
        };
        let cores = thread::available_parallelism().map_or(1, usize::from);
        (0..cores).map(start_thread).collect::<io::Result<_>>().map(Self::on)
    }

    pub fn on(threads: Vec<Handle>) -> Arc<Self> {
        let threads = threads.into_iter().map(|thread| (thread, Arc::default())).collect();
        Arc::new(Self { threads, epoch: Instant::now(), next_slot: AtomicUsize::new(0) })
    }

    /// The next room's thread, and its phase. An overloaded thread is passed over, unless all are.
    pub fn next_slot(&self) -> (&Handle, TickSlot) {
        let phases = self.threads.len() * PHASES_PER_THREAD;
        let thread_of = |slot: usize| &self.threads[slot % self.threads.len()];
        let first = self.next_slot.fetch_add(1, Ordering::Relaxed);
        let spare = (first..first + self.threads.len()).find(|&slot| !thread_of(slot).1.is_overloaded());
        let slot = spare.unwrap_or(first) % phases;
        let (thread, load) = thread_of(slot);
        (thread, TickSlot { epoch: self.epoch, offset: TICK * slot as u32 / phases as u32, load: load.clone() })
    }

    /// Whether no thread has time for another match.
    pub fn is_overloaded(&self) -> bool {
        self.threads.iter().all(|(_, load)| load.is_overloaded())
    }

    /// The share of its time that the busiest thread needs.
    pub fn highest_load(&self) -> f64 {
        self.threads.iter().map(|(_, load)| load.share()).fold(0.0, f64::max)
    }
}

/// By default Windows wakes a sleeping thread only every 15.6 ms, which is a whole tick.
#[cfg(windows)]
fn request_millisecond_timer() {
    #[link(name = "winmm")]
    unsafe extern "system" {
        safe fn timeBeginPeriod(milliseconds: u32) -> u32;
    }
    timeBeginPeriod(1);
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::time::Duration;

    #[tokio::test(start_paused = true)]
    async fn rooms_are_spread_over_every_thread_and_across_the_tick() {
        let runtimes = [(); 2].map(|()| Builder::new_current_thread().build().unwrap());
        let scheduler = TickScheduler::on(runtimes.iter().map(|runtime| runtime.handle().clone()).collect());
        tokio::time::advance(TICK * 100 - Duration::from_nanos(1)).await;
        for room in 0..16 {
            let (thread, slot) = scheduler.next_slot();
            assert_eq!(thread.id(), runtimes[room % 2].handle().id());
            assert_eq!(slot.next_due(), scheduler.epoch + TICK * 100 + TICK * (room as u32 % 8) / 8);
        }
        runtimes.into_iter().for_each(|runtime| runtime.shutdown_background());
    }

    #[tokio::test]
    async fn an_overloaded_thread_gets_no_new_room() {
        let scheduler = TickScheduler::on(vec![Handle::current(); 2]);
        let overload = |thread: usize| {
            let load = &scheduler.threads[thread].1;
            (0..100).for_each(|_| load.add_room());
            (0..10_000).for_each(|_| load.record_tick(Duration::from_millis(1)));
        };
        overload(0);
        assert!(!scheduler.is_overloaded());
        assert!((0..16).all(|_| !scheduler.next_slot().1.load.is_overloaded()));
        overload(1);
        assert!(scheduler.is_overloaded());
    }
}
