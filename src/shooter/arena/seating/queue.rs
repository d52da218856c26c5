//! The spectators' queue, which in a room is the bench: who is waiting for a seat, in what order, and why.

use super::holder::Presence;
use super::{Arrival, SeatEvent, SeatHolder, SeatPolicy, Seating, Visitor};
use crate::shooter::arena::ConnectionId;
use crate::shooter::arena::chat::ChatProfile;
use crate::shooter::modes::Match;
use crate::shooter::protocol::SpectateReason;
use crate::shooter::rules::{SEATS, Seat};
use arrayvec::ArrayVec;
use std::net::IpAddr;
use std::time::Duration;

/// Which seats someone in the queue takes without being moved there.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Claim {
    /// An empty one, or that of someone idle or disconnected.
    AnySeat,
    /// They lost a seat by idling. Idle players would otherwise replace each other for ever.
    EmptySeat,
    /// None, because the host has benched them.
    Benched,
    /// None, because they chose the bench.
    SittingOut,
}

pub struct QueueEntry {
    pub(super) presence: Presence,
    pub visitor: Visitor,
    pub profile: ChatProfile,
    pub claim: Claim,
    /// What they were last told. None until they have been refused a seat.
    reason: Option<SpectateReason>,
}

impl QueueEntry {
    pub(super) const fn new(presence: Presence, visitor: Visitor, profile: ChatProfile) -> Self {
        Self { presence, visitor, profile, claim: Claim::AnySeat, reason: None }
    }

    /// Gives them a new socket, in the same place in the queue.
    pub(super) fn reconnect(&mut self, id: ConnectionId, visitor: Visitor) {
        (self.presence, self.visitor, self.reason) = (Presence::Connected(id), visitor, None);
        if self.claim == Claim::EmptySeat {
            self.claim = Claim::AnySeat;
        }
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
    /// Something has changed that may change an entry's position or reason.
    pub const fn invalidate(&mut self) {
        (self.is_reordered, self.cache_key) = (true, None);
    }
}

impl Seating {
    /// Not counting those whose place is being kept.
    pub fn queue_length(&self) -> usize {
        match self.policy {
            // It keeps no places, and its queue may be too long to count for every snapshot.
            SeatPolicy::Public { .. } => self.queue.entries.len(),
            SeatPolicy::Room => self.queue.entries.iter().filter_map(|entry| entry.presence.connection()).count(),
        }
    }

    /// The seats that people may have, taken or not.
    pub fn usable_seats(&self) -> impl Iterator<Item = Seat> {
        (0..SEATS).filter(|&seat| self.layout.is_open[seat])
    }

    /// Whether a newcomer would be seated at once.
    pub fn has_seat_for(&self, visitor: &Visitor, game: &Match, now: Duration) -> bool {
        let waiting = self.queue.entries.iter().filter(|entry| entry.reason == Some(SpectateReason::NextRound));
        let reserved_for: ArrayVec<Visitor, SEATS> = waiting.map(|entry| entry.visitor).take(SEATS).collect();
        self.choose_seat(visitor, true, &reserved_for, game, now).is_ok()
    }

    /// Everybody waiting, in order; or nobody, if the queue is as it was when last asked.
    pub fn take_reordered_queue(&mut self) -> impl Iterator<Item = ConnectionId> {
        let changed = if std::mem::take(&mut self.queue.is_reordered) { &self.queue.entries[..] } else { &[] };
        changed.iter().filter_map(|entry| entry.presence.connection())
    }

    /// Queues someone who has just lost their seat, and stops their views at once.
    pub(super) fn send_to_queue(&mut self, holder: SeatHolder, claim: Claim, index: usize) {
        let reason = match claim {
            Claim::AnySeat => SpectateReason::Full,
            Claim::EmptySeat => SpectateReason::Idle,
            Claim::Benched | Claim::SittingOut => SpectateReason::Benched,
        };
        self.events.extend(holder.connection().map(|id| (id, SeatEvent::Queued(reason))));
        let SeatHolder { presence, visitor, profile, .. } = holder;
        self.regulars.forget(visitor.session);
        self.queue.entries.insert(index, QueueEntry { presence, visitor, profile, claim, reason: Some(reason) });
        self.queue.invalidate();
    }

    /// A room keeps a place on its bench through a reload, as it does a seat.
    pub(super) fn leave_queue(&mut self, id: ConnectionId, now: Duration) {
        let queue = &mut self.queue;
        let Some(index) = queue.entries.iter().position(|entry| entry.presence.connection() == Some(id)) else {
            return;
        };
        queue.is_reordered = true;
        // The seat that was reserved for them is free again.
        if queue.entries[index].reason == Some(SpectateReason::NextRound) {
            queue.invalidate();
        }
        if self.policy.keeps_queue_place_for(&queue.entries[index].visitor) {
            queue.entries[index].presence = Presence::Away { since: now };
        } else {
            queue.entries.remove(index);
        }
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
        while let Some(&QueueEntry { presence, visitor, reason: last_reason, claim, .. }) =
            self.queue.entries.get(index)
        {
            let Some(id) = presence.connection() else {
                if presence.has_timed_out(now) {
                    self.queue.entries.remove(index);
                } else {
                    index += 1;
                }
                continue;
            };
            self.queue.is_reordered |= last_reason.is_none();
            let answer = match (last_reason, claim) {
                (Some(reason), _) if is_cached => Err(reason),
                (_, Claim::Benched | Claim::SittingOut) => Err(SpectateReason::Benched),
                // A lock keeps out newcomers, but not someone who returns to the team that the host left them on.
                _ if self.layout.is_locked => (self.choose_seat(&visitor, false, &reserved_for, game, now).ok())
                    .filter(|&seat| self.usual_team(&visitor) == Some(self.layout.teams.of(seat)))
                    .ok_or(SpectateReason::Benched),
                (_, Claim::AnySeat) => self.choose_seat(&visitor, true, &reserved_for, game, now),
                (_, Claim::EmptySeat) => {
                    self.choose_seat(&visitor, false, &reserved_for, game, now).or(Err(SpectateReason::Idle))
                }
            };
            match answer {
                Ok(seat) => {
                    let profile = self.queue.entries.remove(index).profile;
                    let arrival = if last_reason.is_some() { Arrival::AfterWaiting } else { Arrival::Joined };
                    self.assign(seat, SeatHolder::new(presence, visitor, profile), arrival);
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
