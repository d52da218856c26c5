//! The spectators' queue: who is waiting for a seat, in what order, and why.

use super::{Arrival, SeatEvent, SeatHolder, Seating, Visitor};
use crate::shooter::arena::ConnectionId;
use crate::shooter::arena::chat::ChatProfile;
use crate::shooter::modes::Match;
use crate::shooter::protocol::SpectateReason;
use crate::shooter::rules::SEATS;
use arrayvec::ArrayVec;
use std::net::IpAddr;
use std::time::Duration;

pub struct QueueEntry {
    pub id: ConnectionId,
    pub visitor: Visitor,
    pub profile: ChatProfile,
    /// What they were last told. None until they have been refused a seat.
    reason: Option<SpectateReason>,
    /// They lost a seat by idling, and take only an empty one: idle players would otherwise replace each other for ever.
    was_idle: bool,
}

impl QueueEntry {
    pub const fn new(id: ConnectionId, visitor: Visitor, profile: ChatProfile) -> Self {
        Self { id, visitor, profile, reason: None, was_idle: false }
    }

    pub fn after_idling(id: ConnectionId, visitor: Visitor, profile: ChatProfile) -> Self {
        Self { was_idle: true, ..Self::new(id, visitor, profile) }
    }
}

/// What the queue's answers depend on in one taken seat.
#[derive(Clone, Copy, PartialEq, Eq)]
struct SeatSummary {
    address: Option<IpAddr>,
    source: Option<IpAddr>,
    can_be_replaced: bool,
}

#[derive(Default)]
pub struct Queue {
    pub entries: Vec<QueueEntry>,
    is_reordered: bool,
    /// The seats as they were when each entry's `reason` was worked out. While they stay so the reasons are reused,
    /// which keeps a join cheap however long the queue is.
    cache_key: Option<[Option<SeatSummary>; SEATS]>,
}

impl Queue {
    pub fn remove(&mut self, id: ConnectionId) {
        let Some(index) = self.entries.iter().position(|entry| entry.id == id) else { return };
        self.is_reordered = true;
        // The seat that was reserved for them is free again.
        if self.entries.remove(index).reason == Some(SpectateReason::NextRound) {
            self.invalidate();
        }
    }

    /// Something has changed that may change an entry's position or reason.
    pub const fn invalidate(&mut self) {
        (self.is_reordered, self.cache_key) = (true, None);
    }
}

impl Seating {
    pub fn queue_length(&self) -> usize {
        self.queue.entries.len()
    }

    /// Everybody waiting, in order; or nobody, if the queue is as it was when last asked.
    pub fn take_reordered_queue(&mut self) -> impl Iterator<Item = ConnectionId> {
        let changed = if std::mem::take(&mut self.queue.is_reordered) { &self.queue.entries[..] } else { &[] };
        changed.iter().map(|entry| entry.id)
    }

    /// Seats whoever can be seated, in order, and tells the rest why not.
    pub(super) fn seat_from_queue(&mut self, game: &Match, now: Duration) {
        let summary = |holder: &SeatHolder| SeatSummary {
            address: holder.visitor.address,
            source: holder.visitor.source(),
            can_be_replaced: holder.can_be_replaced(now),
        };
        let cache_key = self.seats.each_ref().map(|seat| seat.as_ref().map(summary));
        let is_cached = self.queue.cache_key.replace(cache_key) == Some(cache_key);
        // Those who wait only for the round to end. Nobody behind them may take the seats that they need.
        let mut reserved_for = ArrayVec::<Visitor, SEATS>::new();
        let mut index = 0;
        while let Some(&QueueEntry { id, visitor, reason: last_reason, was_idle, .. }) = self.queue.entries.get(index) {
            self.queue.is_reordered |= last_reason.is_none();
            let answer = match last_reason {
                Some(reason) if is_cached => Err(reason),
                _ => self.choose_seat(&visitor, !was_idle, &reserved_for, game, now),
            };
            match answer.map_err(|reason| if was_idle { SpectateReason::Idle } else { reason }) {
                Ok(seat) => {
                    let profile = self.queue.entries.remove(index).profile;
                    let arrival = if last_reason.is_some() { Arrival::AfterWaiting } else { Arrival::Joined };
                    self.assign(seat, SeatHolder::new(id, visitor, profile), arrival);
                }
                Err(reason) => {
                    if reason == SpectateReason::NextRound && !reserved_for.is_full() {
                        reserved_for.push(visitor);
                    }
                    if last_reason != Some(reason) {
                        self.queue.entries[index].reason = Some(reason);
                        self.events.push((id, SeatEvent::Queued(reason)));
                    }
                    index += 1;
                }
            }
        }
    }
}
