//! Says when each of a room's ticks is due, and counts the room towards its thread's load while it runs.

use super::overload::ThreadLoad;
use crate::shooter::rules::TICK;
use std::pin::Pin;
use std::sync::Arc;
use std::time::Duration;
use tokio::time::{Instant, Sleep, sleep_until};

/// A system's timer can wake a thread more than a tick late, as Windows' default one does every time at some phases. So
/// ticks that are less late than this are made up for. Time lost to a longer stall stays lost: catching up would release a
/// burst of shots.
const MAX_CATCH_UP: Duration = TICK.saturating_mul(3);

/// A room's place on a thread.
pub struct TickSlot {
    pub epoch: Instant,
    /// Into every tick.
    pub offset: Duration,
    pub load: Arc<ThreadLoad>,
}

impl TickSlot {
    /// The first time after now that is at this offset.
    pub fn next_due(&self) -> Instant {
        let now = Instant::now();
        let into_tick = (now - self.epoch + TICK - self.offset).as_nanos() % TICK.as_nanos();
        now + TICK - Duration::from_nanos(into_tick as u64)
    }
}

pub struct TickClock {
    slot: TickSlot,
    timer: Pin<Box<Sleep>>,
    is_running: bool,
}

impl TickClock {
    /// It starts stopped. Make it on the thread that will tick.
    pub fn new(slot: TickSlot) -> Self {
        Self { timer: Box::pin(sleep_until(slot.epoch)), slot, is_running: false }
    }

    pub fn load(&self) -> &ThreadLoad {
        &self.slot.load
    }

    /// A stopped clock misses no ticks.
    pub fn set_running(&mut self, is_running: bool) {
        match (std::mem::replace(&mut self.is_running, is_running), is_running) {
            (false, true) => {
                self.timer.as_mut().reset(self.slot.next_due());
                self.slot.load.add_room();
            }
            (true, false) => self.slot.load.remove_room(),
            _ => {}
        }
    }

    /// Waits for the next tick, and returns when it was due. A stopped clock waits for ever.
    pub async fn tick(&mut self) -> Instant {
        if !self.is_running {
            return std::future::pending().await;
        }
        self.timer.as_mut().await;
        let due = self.timer.deadline();
        let next = if due.elapsed() < MAX_CATCH_UP { due + TICK } else { self.slot.next_due() };
        self.timer.as_mut().reset(next);
        due
    }
}

impl Drop for TickClock {
    fn drop(&mut self) {
        self.set_running(false);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::pin::pin;
    use std::task::{Context, Waker};
    use tokio::task::unconstrained;
    use tokio::time::advance;

    fn running_clock(offset: Duration) -> TickClock {
        let mut clock = TickClock::new(TickSlot { epoch: Instant::now(), offset, load: Arc::default() });
        clock.set_running(true);
        clock
    }

    /// Sleeps through `span`, and then counts the ticks that run at once.
    async fn ticks_after(span: Duration, clock: &mut TickClock) -> usize {
        advance(span).await;
        let mut context = Context::from_waker(Waker::noop());
        std::iter::from_fn(|| pin!(unconstrained(clock.tick())).poll(&mut context).is_ready().then_some(())).count()
    }

    #[tokio::test(start_paused = true)]
    async fn a_timer_that_wakes_only_every_other_15_6_ms_loses_no_tick_at_any_phase() {
        for offset in 0..16 {
            let (mut clock, mut ticks) = (running_clock(TICK * offset / 16), 0);
            for _ in 0..320 {
                ticks += ticks_after(Duration::from_micros(2 * 15_600), &mut clock).await;
            }
            assert!((637..=639).contains(&ticks), "{ticks} ticks in 9.984 s at offset {offset}");
        }
    }

    #[tokio::test(start_paused = true)]
    async fn a_stall_releases_no_burst_and_a_stopped_clock_no_tick() {
        let mut clock = running_clock(Duration::ZERO);
        assert_eq!(ticks_after(TICK * 10, &mut clock).await, 1);
        clock.set_running(false);
        assert_eq!(ticks_after(TICK * 10, &mut clock).await, 0);
    }
}
