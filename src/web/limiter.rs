//! Limits on open connections, in all and per address, and the per-address rate limit on requests.

use super::metrics::RefusalKind;
use crate::config::Config;
use crate::engine::client_address::ClientAddress;
use crate::engine::rate_limiter::{Rate, RateLimiter};
use parking_lot::Mutex;
use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;
use tokio::time::Instant;
use tracing::warn;

const REQUEST_RATE: Rate = Rate::per_second(50, 1000);
/// The table of addresses is pruned each time it doubles, but not while it is smaller than this.
const MIN_ADDRESSES_TO_PRUNE: usize = 256;
/// Past this, an address with no connection is forgotten even if it is being rate limited.
const MAX_ADDRESSES: usize = 32 * 1024;

#[derive(Default)]
struct AddressUsage {
    connections: usize,
    requests: RateLimiter,
}

#[derive(Default)]
struct Usage {
    connections: usize,
    by_address: HashMap<ClientAddress, AddressUsage>,
    prune_at: usize,
}

impl Usage {
    fn of(&mut self, address: ClientAddress, now: Duration) -> &mut AddressUsage {
        if self.by_address.len() >= self.prune_at {
            let has_space = self.by_address.len() < MAX_ADDRESSES;
            self.by_address.retain(|_, usage| usage.connections > 0 || has_space && !usage.requests.is_full(now));
            self.prune_at = MIN_ADDRESSES_TO_PRUNE.max(2 * self.by_address.len());
            self.by_address.shrink_to(self.prune_at);
        }
        self.by_address.entry(address).or_default()
    }

    fn release(&mut self, address: Option<ClientAddress>) {
        if let Some(usage) = address.and_then(|address| self.by_address.get_mut(&address)) {
            usage.connections -= 1;
        }
    }
}

/// Counts open connections, and rate limits the requests on them. Both go by address, so they share one table.
pub struct ConnectionLimiter {
    max_connections: usize,
    max_per_address: usize,
    started_at: Instant,
    usage: Mutex<Usage>,
}

impl ConnectionLimiter {
    /// Raises the limit on file descriptors as far as the system allows, and reserves a quarter for the server itself.
    pub fn new(config: &Config) -> Arc<Self> {
        let descriptors = rlimit::increase_nofile_limit(u64::MAX).unwrap_or(u64::MAX);
        let max_connections = config.connections.min(usize::try_from(descriptors / 4 * 3).unwrap_or(usize::MAX));
        if max_connections < config.connections {
            warn!(descriptors, connections = max_connections, "too few file descriptors for VAL_CONNECTIONS");
        }
        let max_per_address = config.connections_per_address;
        Arc::new(Self { max_connections, max_per_address, started_at: Instant::now(), usage: Mutex::default() })
    }

    /// Admits a new connection, which counts as `cost` requests.
    pub fn acquire(self: &Arc<Self>, address: ClientAddress, cost: u32) -> Result<ConnectionPermit, RefusalKind> {
        let mut usage = self.usage.lock();
        if usage.connections >= self.max_connections {
            return Err(RefusalKind::ServerFull);
        }
        usage.connections += 1;
        drop(usage);
        let permit = ConnectionPermit { limiter: self.clone(), address: Mutex::new(None) };
        permit.admit_request(address, cost).map(|()| permit)
    }

    pub fn connections(&self) -> usize {
        self.usage.lock().connections
    }
}

/// One open connection. Dropping it frees its place.
pub struct ConnectionPermit {
    limiter: Arc<ConnectionLimiter>,
    /// The address that the connection counts against.
    address: Mutex<Option<ClientAddress>>,
}

impl ConnectionPermit {
    /// Rate limits one request, and counts the connection against its address. A proxy's connection serves many
    /// clients, so it moves to whichever used it last.
    pub fn admit_request(&self, address: ClientAddress, cost: u32) -> Result<(), RefusalKind> {
        let (mut counted, mut usage) = (self.address.lock(), self.limiter.usage.lock());
        usage.release(counted.take());
        if address.ip.is_none() {
            return Ok(());
        }
        let now = self.limiter.started_at.elapsed();
        let usage = usage.of(address, now);
        if usage.connections >= self.limiter.max_per_address {
            return Err(RefusalKind::AddressFull);
        }
        usage.connections += 1;
        *counted = Some(address);
        usage.requests.try_acquire(cost, REQUEST_RATE, now).then_some(()).ok_or(RefusalKind::RequestRate)
    }

    /// WebSockets may not take the last eighth of the connections, so a full server still serves pages and `/healthz`.
    pub fn may_upgrade(&self) -> bool {
        let max = self.limiter.max_connections;
        self.limiter.connections() <= max - max / 8
    }

    /// Whether the server and this address each use at most half of their connections. Second sockets are kept only
    /// then, so that they never take a place that a newcomer needs.
    pub fn has_spare_connections(&self) -> bool {
        let (counted, usage) = (self.address.lock(), self.limiter.usage.lock());
        let from_address = counted.and_then(|address| usage.by_address.get(&address)).map_or(0, |it| it.connections);
        usage.connections <= self.limiter.max_connections / 2 && from_address <= self.limiter.max_per_address / 2
    }
}

impl Drop for ConnectionPermit {
    fn drop(&mut self) {
        let (counted, mut usage) = (self.address.lock(), self.limiter.usage.lock());
        usage.release(*counted);
        usage.connections -= 1;
    }
}
