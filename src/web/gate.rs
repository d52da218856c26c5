//! How many connections are open, in all and from each address, and how fast each address may ask.

use super::metrics::Refusal;
use crate::config::Config;
use crate::engine::rate_limiter::{Rate, RateLimiter};
use parking_lot::Mutex;
use std::collections::HashMap;
use std::net::IpAddr;
use std::sync::Arc;
use std::time::Duration;
use tokio::time::Instant;
use tracing::warn;

const REQUESTS: Rate = Rate::per_second(50, 1000);
/// What a request that is cheap to send and dear to answer counts as.
pub const DEAR: u32 = 10;
/// The table of addresses is swept when it has doubled, and never below this.
const FEWEST_TO_SWEEP: usize = 256;
/// Past this, an address with no connection is forgotten even if it is in debt.
const MAX_ADDRESSES: usize = 32 * 1024;

#[derive(Default)]
struct Tally {
    connections: usize,
    requests: RateLimiter,
}

#[derive(Default)]
struct Book {
    connections: usize,
    addresses: HashMap<IpAddr, Tally>,
    sweep_at: usize,
}

impl Book {
    fn tally(&mut self, address: IpAddr, now: Duration) -> &mut Tally {
        if self.addresses.len() >= self.sweep_at {
            let remembers_debts = self.addresses.len() < MAX_ADDRESSES;
            self.addresses.retain(|_, tally| tally.connections > 0 || remembers_debts && !tally.requests.is_full(now));
            self.sweep_at = FEWEST_TO_SWEEP.max(2 * self.addresses.len());
            self.addresses.shrink_to(self.sweep_at);
        }
        self.addresses.entry(address).or_default()
    }

    fn release(&mut self, address: Option<IpAddr>) {
        if let Some(tally) = address.and_then(|address| self.addresses.get_mut(&address)) {
            tally.connections -= 1;
        }
    }
}

pub struct ConnectionLimiter {
    most: usize,
    most_per_address: usize,
    opened_at: Instant,
    book: Mutex<Book>,
}

impl ConnectionLimiter {
    /// Takes all the file descriptors that the system allows, and keeps a quarter of them from visitors.
    pub fn new(config: &Config) -> Arc<Self> {
        let descriptors = rlimit::increase_nofile_limit(u64::MAX).unwrap_or(u64::MAX);
        let most = config.connections.min(usize::try_from(descriptors / 4 * 3).unwrap_or(usize::MAX));
        if most < config.connections {
            warn!(descriptors, connections = most, "too few file descriptors for VAL_CONNECTIONS");
        }
        let most_per_address = config.connections_per_address;
        Arc::new(Self { most, most_per_address, opened_at: Instant::now(), book: Mutex::default() })
    }

    /// For a new connection. An `address` of `None` is under no per-address limit.
    pub fn enter(self: &Arc<Self>, address: Option<IpAddr>) -> Result<ConnectionPermit, Refusal> {
        let mut book = self.book.lock();
        if book.connections >= self.most {
            return Err(Refusal::ServerFull);
        }
        book.connections += 1;
        drop(book);
        let pass = ConnectionPermit { gate: self.clone(), address: Mutex::new(None) };
        pass.charge(address, 1).map(|()| pass)
    }

    pub fn connections(&self) -> usize {
        self.book.lock().connections
    }
}

/// One connection's place, given back when this is dropped.
pub struct ConnectionPermit {
    gate: Arc<ConnectionLimiter>,
    address: Mutex<Option<IpAddr>>,
}

impl ConnectionPermit {
    /// For each request. A proxy's connection serves many visitors, and counts against whoever used it last.
    pub fn charge(&self, address: Option<IpAddr>, requests: u32) -> Result<(), Refusal> {
        let (mut counted, mut book) = (self.address.lock(), self.gate.book.lock());
        book.release(counted.take());
        let now = self.gate.opened_at.elapsed();
        let Some(tally) = address.map(|address| book.tally(address, now)) else { return Ok(()) };
        if tally.connections >= self.gate.most_per_address {
            return Err(Refusal::AddressFull);
        }
        tally.connections += 1;
        *counted = address;
        tally.requests.spend(requests, REQUESTS, now).then_some(()).ok_or(Refusal::RequestRate)
    }

    /// Sockets stay, so the last eighth is kept from them: a full server still answers for its pages and its health.
    pub fn may_stay(&self) -> bool {
        self.gate.connections() <= self.gate.most - self.gate.most / 8
    }
}

impl Drop for ConnectionPermit {
    fn drop(&mut self) {
        let (counted, mut book) = (self.address.lock(), self.gate.book.lock());
        book.release(*counted);
        book.connections -= 1;
    }
}
