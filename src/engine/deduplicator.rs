//! Merges the copies of one ordered stream of messages that arrive on two sockets, so that each is taken once, in
//! order, from whichever socket brings it first. `static/shooter/net/socket-pair.js` is the other end.
//!
//! Messages carry no numbers: each socket's are counted. A socket that joins later starts with a message of its own,
//! which says in decimal how many were sent before it.

use std::cmp::Ordering;

/// How far into the stream one socket has been read.
#[derive(Clone, Copy, Debug)]
pub struct StreamPosition(Option<u64>);

impl StreamPosition {
    pub const START: Self = Self(Some(0));
    /// For a socket that joins later, until its first message.
    pub const UNKNOWN: Self = Self(None);
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Delivery {
    /// The next message of the stream.
    Next,
    /// It has been taken already, or it only gave the socket's position.
    Redundant,
    /// A message from before this socket joined is still missing. The other socket will bring both, if it is open.
    Early,
    /// A later socket's first message was not a number.
    BadPosition,
}

#[derive(Default)]
pub struct Deduplicator {
    taken: u64,
}

impl Deduplicator {
    /// Call it for each message, with the position of the socket that brought it.
    pub fn classify(&mut self, position: &mut StreamPosition, payload: &[u8]) -> Delivery {
        let Some(read) = &mut position.0 else {
            position.0 = str::from_utf8(payload).ok().and_then(|count| count.trim().parse().ok());
            return position.0.map_or(Delivery::BadPosition, |_| Delivery::Redundant);
        };
        let before = std::mem::replace(read, read.saturating_add(1));
        match before.cmp(&self.taken) {
            Ordering::Less => Delivery::Redundant,
            Ordering::Greater => Delivery::Early,
            Ordering::Equal => {
                self.taken += 1;
                Delivery::Next
            }
        }
    }

    /// How many messages a socket has brought or skipped. None if the stream could not go on from it alone.
    pub fn progress(&self, position: StreamPosition) -> Option<u64> {
        position.0.filter(|&read| read <= self.taken)
    }
}
