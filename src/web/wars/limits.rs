//! The hex game's rate limits that span sockets: new games, and bytes sent.

use crate::engine::client_address::ClientAddress;
use crate::engine::rate_limiter::{Rate, RateLimiter};
use std::collections::HashMap;
use std::time::Duration;

pub const NEW_GAMES_PER_ADDRESS: Rate = Rate::every(Duration::from_secs(120), 30);
pub const NEW_GAMES_IN_TOTAL: Rate = Rate::per_second(1, 600);

const BURST_KIB: u32 = 4096;
/// Over all of an address's sockets, in all games.
pub const SENT_KIB: Rate = Rate::per_second(512, BURST_KIB);

/// What a message counts as against [`SENT_KIB`]. It is capped, since more than a burst could never be sent.
pub fn kib_in(message: &str) -> u32 {
    message.len().div_ceil(1024).min(BURST_KIB as usize) as u32
}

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
