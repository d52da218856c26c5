//! Assigns each room a thread, and a phase within the tick. These threads serve no requests, so a page cannot delay a
//! tick, a room's state stays in one core's cache, and no tick has to wake a second thread.

use crate::shooter::rules::TICK;
use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;
use std::time::Duration;
use tokio::runtime::{Builder, Handle};
use tokio::time::Instant;

/// A thread's rooms are staggered over this many phases: few enough to share wake-ups, and enough that none waits long
/// behind the others.
const PHASES_PER_THREAD: usize = 4;

pub struct TickScheduler {
    threads: Vec<Handle>,
    epoch: Instant,
    next_slot: AtomicUsize,
}

impl TickScheduler {
    pub fn on_every_core() -> io::Result<Arc<Self>> {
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
        Arc::new(Self { threads, epoch: Instant::now(), next_slot: AtomicUsize::new(0) })
    }

    /// The next room's thread, and its phase.
    pub fn next_slot(&self) -> (&Handle, TickPhase) {
        let phases = self.threads.len() * PHASES_PER_THREAD;
        let slot = self.next_slot.fetch_add(1, Ordering::Relaxed) % phases;
        let phase = TickPhase { epoch: self.epoch, offset: TICK * slot as u32 / phases as u32 };
        (&self.threads[slot % self.threads.len()], phase)
    }
}

/// A fixed offset into every tick.
#[derive(Clone, Copy)]
pub struct TickPhase {
    epoch: Instant,
    offset: Duration,
}

impl TickPhase {
    pub fn next(self) -> Instant {
        let now = Instant::now();
        let into_tick = (now - self.epoch + TICK - self.offset).as_nanos() % TICK.as_nanos();
        now + TICK - Duration::from_nanos(into_tick as u64)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test(start_paused = true)]
    async fn rooms_are_spread_over_every_thread_and_across_the_tick() {
        let runtimes = [(); 2].map(|()| Builder::new_current_thread().build().unwrap());
        let scheduler = TickScheduler::on(runtimes.iter().map(|runtime| runtime.handle().clone()).collect());
        tokio::time::advance(TICK * 100 - Duration::from_nanos(1)).await;
        for room in 0..16 {
            let (thread, phase) = scheduler.next_slot();
            assert_eq!(thread.id(), runtimes[room % 2].handle().id());
            assert_eq!(phase.next(), scheduler.epoch + TICK * 100 + TICK * (room as u32 % 8) / 8);
        }
        runtimes.into_iter().for_each(|runtime| runtime.shutdown_background());
    }
}
