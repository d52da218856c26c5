//! A rate with a burst, kept in one number: the time by which everything so far will have been paid for.

use std::time::Duration;

#[derive(Clone, Copy, Debug)]
pub struct Rate {
    /// How long one takes to earn back.
    each: Duration,
    at_once: u32,
}

impl Rate {
    pub const fn per_second(count: u32, at_once: u32) -> Self {
        Self { each: Duration::from_nanos(1_000_000_000 / count as u64), at_once }
    }

    pub const fn one_in(each: Duration, at_once: u32) -> Self {
        Self { each, at_once }
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct RateLimiter {
    paid_until: Duration,
}

impl RateLimiter {
    pub const FULL: Self = Self { paid_until: Duration::ZERO };

    /// Whether `count` more are allowed. What is refused costs nothing.
    #[must_use]
    pub fn spend(&mut self, count: u32, rate: Rate, now: Duration) -> bool {
        let paid_until = self.paid_until.max(now) + rate.each * count;
        let is_allowed = paid_until <= now + rate.each * rate.at_once;
        if is_allowed {
            self.paid_until = paid_until;
        }
        is_allowed
    }

    pub fn is_full(&self, now: Duration) -> bool {
        self.paid_until <= now
    }
}
