//! Speaker numbers, which clients mute by, and the chat rate limits that go with them.
//!
//! A cookie costs nothing to replace, so both belong to the address as well: a visitor with a new cookie takes over
//! the number and the rate limit that the last visitor at that address left behind.

use super::{ConnectionId, Visitor};
use crate::engine::client_address::ClientAddress;
use crate::engine::rate_limiter::{Rate, RateLimiter};
use std::collections::BTreeMap;
use std::time::Duration;

/// For one seated speaker, and for all the spectators at one address together.
const CHAT_RATE: Rate = Rate::per_second(1, 5);
/// For all spectators together, since each line goes to every one of them.
const SPECTATOR_BROADCAST_RATE: Rate = Rate::per_second(4, 20);
/// A spectator who has not spoken for this long draws on a second budget, which busy talkers cannot use up.
const QUIET_TIME: Duration = Duration::from_secs(10);
/// How many disconnected speakers are remembered. The one who left first is forgotten first.
const MAX_DISCONNECTED: usize = 1024;

#[derive(Clone, Copy, Default)]
struct Limits {
    seated: RateLimiter,
    /// Separate from `seated`, so that a spectator cannot use up the chat and map pings of a player at the same address.
    spectating: RateLimiter,
    quiet_from: Duration,
}

#[derive(Default)]
struct Speaker {
    session: Option<u128>,
    address: Option<ClientAddress>,
    connections: usize,
    /// Orders disconnections: the latest has the highest.
    left_at: u64,
    limits: Limits,
}

#[derive(Default)]
pub struct Speakers {
    by_number: BTreeMap<u64, Speaker>,
    numbers: BTreeMap<ConnectionId, u64>,
    disconnections: u64,
    /// Visitors whose address is unknown cannot be told apart, so a new one starts with the tightest limits left behind.
    left_by_unknown_addresses: Limits,
    spectator_broadcasts: RateLimiter,
    quiet_spectator_broadcasts: RateLimiter,
}

impl Speakers {
    /// Returns the visitor's speaker number. Beyond `max_per_address`, visitors at one address share numbers.
    pub fn connect(&mut self, id: ConnectionId, visitor: &Visitor, max_per_address: usize) -> u64 {
        let number = self.known_number(visitor, max_per_address).unwrap_or(id.0);
        let limits = if visitor.address.is_none() { self.left_by_unknown_addresses } else { Limits::default() };
        let speaker = self.by_number.entry(number).or_insert(Speaker { limits, ..Speaker::default() });
        if speaker.connections == 0 {
            (speaker.session, speaker.address) = (visitor.session, visitor.client_address());
        }
        speaker.connections += 1;
        self.numbers.insert(id, number);
        number
    }

    /// Keeps a restored player's number for them, so that whoever has muted them still has.
    pub fn remember(&mut self, number: u64, session: u128) {
        self.by_number.insert(number, Speaker { session: Some(session), ..Speaker::default() });
    }

    fn known_number(&self, visitor: &Visitor, max_per_address: usize) -> Option<u64> {
        let all = || self.by_number.iter();
        let by_cookie = all().find(|(_, speaker)| visitor.session.is_some() && speaker.session == visitor.session);
        // With no address to go by, only visitors who have no cookie either are taken for each other.
        let is_neighbour = |speaker: &Speaker| {
            speaker.address == visitor.client_address()
                && (visitor.address.is_some() || (visitor.session.is_none() && speaker.session.is_none()))
        };
        let neighbours = || all().filter(|(_, speaker)| is_neighbour(speaker));
        let last_to_leave = || neighbours().filter(|(_, it)| it.connections == 0).max_by_key(|(_, it)| it.left_at);
        let shared = || neighbours().nth(max_per_address.saturating_sub(1)).filter(|_| visitor.address.is_some());
        by_cookie.or_else(last_to_leave).or_else(shared).map(|(&number, _)| number)
    }

    pub fn disconnect(&mut self, id: ConnectionId) {
        let Some(speaker) = self.numbers.remove(&id).and_then(|number| self.by_number.get_mut(&number)) else { return };
        self.disconnections += 1;
        (speaker.connections, speaker.left_at) = (speaker.connections - 1, self.disconnections);
        if speaker.address.is_none() {
            let left = &mut self.left_by_unknown_addresses;
            left.seated = left.seated.max(speaker.limits.seated);
            left.spectating = left.spectating.max(speaker.limits.spectating);
            left.quiet_from = left.quiet_from.max(speaker.limits.quiet_from);
        }
        if self.by_number.len() > self.numbers.len() + MAX_DISCONNECTED {
            let disconnected = self.by_number.iter().filter(|(_, speaker)| speaker.connections == 0);
            if let Some((&oldest, _)) = disconnected.min_by_key(|(_, speaker)| speaker.left_at) {
                self.by_number.remove(&oldest);
            }
        }
    }

    /// Spends one message from the sender's own rate limit.
    pub fn allow(&mut self, id: ConnectionId, is_seated: bool, time: Duration) -> bool {
        self.limits_mut(id, is_seated).is_some_and(|limits| {
            let limiter = if is_seated { &mut limits.seated } else { &mut limits.spectating };
            limiter.try_acquire(1, CHAT_RATE, time)
        })
    }

    /// Spends one line from the rate limit that all spectators share.
    pub fn allow_spectator_broadcast(&mut self, id: ConnectionId, time: Duration) -> bool {
        let Some(limits) = self.limits_mut(id, false) else { return false };
        let was_quiet = std::mem::replace(&mut limits.quiet_from, time + QUIET_TIME) <= time;
        self.spectator_broadcasts.try_acquire(1, SPECTATOR_BROADCAST_RATE, time)
            || (was_quiet && self.quiet_spectator_broadcasts.try_acquire(1, SPECTATOR_BROADCAST_RATE, time))
    }

    /// Spectators at one address all use the limits of its first speaker.
    fn limits_mut(&mut self, id: ConnectionId, is_seated: bool) -> Option<&mut Limits> {
        let number = self.numbers.get(&id)?;
        let speaker = match self.by_number.get(number)?.address {
            Some(address) if !is_seated => self.by_number.values_mut().find(|other| other.address == Some(address)),
            _ => self.by_number.get_mut(number),
        };
        speaker.map(|speaker| &mut speaker.limits)
    }
}
