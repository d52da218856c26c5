//! The hex game's rate limits that span sockets: new games, and bytes sent.

use crate::engine::rate_limiter::Rate;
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
