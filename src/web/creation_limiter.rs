//! Rate limits that span an address's connections, such as on how fast it may store new games or maps.

use crate::engine::client_address::ClientAddress;
use crate::engine::rate_limiter::{Rate, RateLimiter};
use parking_lot::Mutex;
use std::collections::HashMap;
use std::time::Duration;
use tokio::time::Instant;

/// A rate limiter for each address that has spent anything lately.
#[derive(Default)]
pub struct AddressLimiters(HashMap<ClientAddress, RateLimiter>);

impl AddressLimiters {
    pub fn of(&mut self, address: ClientAddress, now: Duration) -> &mut RateLimiter {
        if !self.0.contains_key(&address) {
            self.0.retain(|_, limiter| !limiter.is_full(now));
        }
        self.0.entry(address).or_default()
    }
}

/// Which rate would be exceeded.
pub enum RateExceeded {
    Address,
    Total,
}

/// Limits how fast something is made, by one address and by everybody.
pub struct CreationLimiter {
    per_address: Rate,
    in_total: Rate,
    started_at: Instant,
    limiters: Mutex<(AddressLimiters, RateLimiter)>,
}

impl CreationLimiter {
    pub fn new(per_address: Rate, in_total: Rate) -> Self {
        Self { per_address, in_total, started_at: Instant::now(), limiters: Mutex::default() }
    }

    pub fn try_acquire(&self, address: Option<ClientAddress>) -> Result<(), RateExceeded> {
        let ((by_address, total), now) = (&mut *self.limiters.lock(), self.started_at.elapsed());
        let mut no_limit = RateLimiter::FULL;
        let own = address.map_or(&mut no_limit, |address| by_address.of(address, now));
        // Spent on a copy, so that a refusal by the total limit costs the address nothing.
        let mut own_after = *own;
        if !own_after.try_acquire(1, self.per_address, now) {
            return Err(RateExceeded::Address);
        }
        if !total.try_acquire(1, self.in_total, now) {
            return Err(RateExceeded::Total);
        }
        *own = own_after;
        Ok(())
    }
}
