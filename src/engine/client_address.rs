//! The address that per-address limits, seats, bans and disk budgets count a client by.

use sha2::{Digest, Sha256};
use std::net::IpAddr;

/// Few enough that, even given the salt, a stored hash fits about 4,000 IPv4 addresses.
const SHORT_HASH_BITS: u32 = 20;

/// The proxy is part of its identity, so that forging an address cannot use up the limits of its real owner.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ClientAddress {
    /// `None` when a proxy forwards no address. No limit then applies, or its clients would all count as one.
    pub ip: Option<IpAddr>,
    /// The private-network peer that forwarded `ip`, if it is not in `VAL_TRUSTED_PROXIES`. `ip` may then be forged.
    pub unlisted_proxy: Option<IpAddr>,
}

impl ClientAddress {
    pub fn known(self) -> Option<Self> {
        self.ip.map(|_| self)
    }

    /// What may be stored in place of the address.
    pub fn short_hash(self, salt: &[u8]) -> u32 {
        let hops: Vec<_> = [self.ip, self.unlisted_proxy].iter().flatten().map(ToString::to_string).collect();
        short_hash(salt, &hops.join(" via "))
    }
}

/// Tells a few clients apart by `name`, and is too short to say who they are. It is stored, so it must never change.
pub fn short_hash(salt: &[u8], name: &str) -> u32 {
    let hash = Sha256::new().chain_update(salt).chain_update(name).finalize();
    u32::from_le_bytes(std::array::from_fn(|byte| hash[byte])) >> (u32::BITS - SHORT_HASH_BITS)
}
