//! The address that per-address limits, seats, bans and disk budgets count a client by.

use std::net::IpAddr;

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
}
