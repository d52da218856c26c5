//! A token-bucket rate limiter, stored as one timestamp (the generic cell rate algorithm, GCRA).

use std::time::Duration;

/// A sustained rate, and the burst that is allowed above it.
#[derive(Clone, Copy, Debug)]
pub struct Rate {
    /// How long one token takes to refill.
    interval: Duration,
    /// The size of the bucket.
    burst: u32,
}

impl Rate {
    pub const fn per_second(count: u32, burst: u32) -> Self {
        Self { interval: Duration::from_nanos(1_000_000_000 / count as u64), burst }
    }

    pub const fn every(interval: Duration, burst: u32) -> Self {
        Self { interval, burst }
    }
}

/// Of two limiters, the greater has less left to spend.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct RateLimiter {
    /// When the bucket will be full again.
    full_at: Duration,
}

impl RateLimiter {
    pub const FULL: Self = Self { full_at: Duration::ZERO };

    /// Takes `count` tokens if the bucket has that many. A refusal takes none.
    #[must_use]
    pub fn try_acquire(&mut self, count: u32, rate: Rate, now: Duration) -> bool {
        let full_at = self.full_at.max(now) + rate.interval * count;
        let is_allowed = full_at <= now + rate.interval * rate.burst;
        if is_allowed {
            self.full_at = full_at;
        }
        is_allowed
    }

    pub fn is_full(&self, now: Duration) -> bool {
        self.full_at <= now
    }
}
