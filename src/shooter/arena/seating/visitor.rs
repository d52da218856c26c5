//! Who is behind a socket, and when two sockets count as the same person.

use crate::engine::client_address::ClientAddress;
use crate::shooter::protocol::Format;
use std::net::IpAddr;

#[derive(Clone, Copy, Debug)]
pub struct Visitor {
    /// A hash of the cookie, which is safe to store. Without one, a seat is kept only for its address.
    pub session: Option<u128>,
    /// None when it is not known. No per-address limit applies then.
    pub address: Option<IpAddr>,
    /// The private-network peer that forwarded `address`, if it is not in `VAL_TRUSTED_PROXIES`. The address may then
    /// be forged, so all of that peer's seats share one team.
    pub unlisted_proxy: Option<IpAddr>,
    pub format: Format,
}

impl Visitor {
    pub(in crate::shooter::arena) fn has_session_of(&self, other: &Self) -> bool {
        self.session.is_some() && self.session == other.session
    }

    pub fn client_address(&self) -> Option<ClientAddress> {
        ClientAddress { ip: self.address, unlisted_proxy: self.unlisted_proxy }.known()
    }

    pub(in crate::shooter::arena) fn has_address_of(&self, other: &Self) -> bool {
        self.address.is_some() && self.client_address() == other.client_address()
    }

    /// The part of the address that cannot be forged.
    pub(super) fn source(&self) -> Option<IpAddr> {
        self.unlisted_proxy.or(self.address)
    }
}

/// How addresses limit who may sit where.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SeatPolicy {
    /// An address has a limited number of seats, all on one team.
    Public { seats_per_address: usize },
    /// Friends at one address may fill both teams, but only between rounds.
    Room,
}

impl SeatPolicy {
    pub(super) const fn seats_per_address(self) -> usize {
        match self {
            Self::Public { seats_per_address } => seats_per_address,
            Self::Room => usize::MAX,
        }
    }

    /// Whether the two count against the same seat limit, and so may inherit each other's seat.
    pub(super) fn share_address(self, one: &Visitor, other: &Visitor) -> bool {
        self != Self::Room && one.has_address_of(other)
    }

    /// Whether the two may be one person with two windows. In a room, all unknown addresses count as one: that costs a
    /// latecomer at most a round's wait. In the public match it would keep one team empty for good.
    pub(super) fn share_source(self, one: &Visitor, other: &Visitor) -> bool {
        one.source() == other.source() && (one.source().is_some() || self == Self::Room)
    }

    pub(super) fn keeps_queue_place_for(self, visitor: &Visitor) -> bool {
        self == Self::Room && visitor.session.is_some()
    }

    /// Whether this visitor could be recognised after a disconnect. An address is enough in the public match, or
    /// reconnecting without a cookie would be an extra life.
    pub(super) fn keeps_seat_for(self, visitor: &Visitor) -> bool {
        visitor.session.is_some() || (self != Self::Room && visitor.address.is_some())
    }
}
