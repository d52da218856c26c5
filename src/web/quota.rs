//! A limit on how many of something may be open at once, in all and for one address.

use crate::engine::client_address::ClientAddress;
use parking_lot::Mutex;
use std::sync::Arc;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum QuotaError {
    ServerFull,
    AddressFull { limit: usize },
}

pub struct Quota {
    max: usize,
    max_per_address: usize,
    /// One entry for each permit. An unknown address is under no limit of its own.
    holders: Mutex<Vec<Option<ClientAddress>>>,
}

/// Gives its place back when dropped.
pub struct QuotaPermit {
    quota: Arc<Quota>,
    address: Option<ClientAddress>,
}

impl Quota {
    pub fn new(max: usize, max_per_address: usize) -> Arc<Self> {
        Arc::new(Self { max, max_per_address, holders: Mutex::default() })
    }

    pub fn acquire(self: &Arc<Self>, address: Option<ClientAddress>) -> Result<QuotaPermit, QuotaError> {
        let mut holders = self.holders.lock();
        self.check(&holders, address)?;
        holders.push(address);
        Ok(QuotaPermit { quota: self.clone(), address })
    }

    pub fn has_room_for(&self, address: Option<ClientAddress>) -> bool {
        self.check(&self.holders.lock(), address).is_ok()
    }

    fn check(&self, holders: &[Option<ClientAddress>], address: Option<ClientAddress>) -> Result<(), QuotaError> {
        let from_address = holders.iter().filter(|&&holder| address.is_some() && holder == address);
        if from_address.count() >= self.max_per_address {
            return Err(QuotaError::AddressFull { limit: self.max_per_address });
        }
        if holders.len() >= self.max { Err(QuotaError::ServerFull) } else { Ok(()) }
    }

    pub fn used(&self) -> usize {
        self.holders.lock().len()
    }
}

impl Drop for QuotaPermit {
    fn drop(&mut self) {
        let mut holders = self.quota.holders.lock();
        if let Some(index) = holders.iter().position(|&holder| holder == self.address) {
            holders.swap_remove(index);
        }
    }
}
