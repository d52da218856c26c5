//! Who is waiting for a seat, in what order, and why.

use super::{Move, Seating, Visitor};
use crate::shooter::arena::LinkId;
use crate::shooter::arena::talk::Voice;
use crate::shooter::modes::Match;
use crate::shooter::protocol::SpectateReason;
use crate::shooter::rules::SEATS;
use std::net::IpAddr;
use std::time::Duration;

pub struct Waiter {
    pub id: LinkId,
    pub visitor: Visitor,
    pub voice: Voice,
    told: Option<SpectateReason>,
    may_unseat: bool,
}

impl Waiter {
    pub const fn new(id: LinkId, visitor: Visitor, voice: Voice) -> Self {
        Self { id, visitor, voice, told: None, may_unseat: true }
    }

    /// Takes only an empty seat: idlers would otherwise unseat each other in turn.
    pub fn after_idling(id: LinkId, visitor: Visitor, voice: Voice) -> Self {
        Self { may_unseat: false, ..Self::new(id, visitor, voice) }
    }
}

/// All that a waiter's chance depends on: each seat's address, and whether it would give way.
type Offer = [Option<(Option<IpAddr>, bool)>; SEATS];

#[derive(Default)]
pub struct Queue {
    pub waiters: Vec<Waiter>,
    is_reordered: bool,
    /// What everybody who has been told to wait was last refused on.
    refused_on: Option<Offer>,
}

impl Queue {
    pub fn remove(&mut self, id: LinkId) {
        self.is_reordered = true;
        self.waiters.retain(|waiter| waiter.id != id);
    }

    /// Something has changed that may change a waiter's turn or answer.
    pub const fn ask_again(&mut self) {
        (self.is_reordered, self.refused_on) = (true, None);
    }
}

impl Seating {
    pub fn queue_length(&self) -> usize {
        self.queue.waiters.len()
    }

    /// Everybody waiting, in order; or nobody, if the queue is as it was when last asked.
    pub fn take_reordered_queue(&mut self) -> impl Iterator<Item = LinkId> {
        let changed = if std::mem::take(&mut self.queue.is_reordered) { &self.queue.waiters[..] } else { &[] };
        changed.iter().map(|waiter| waiter.id)
    }

    /// Seats whoever can be, in order, and tells the rest why not.
    pub(super) fn seat_waiters(&mut self, game: &Match, now: Duration) {
        let offer = self.seats.each_ref().map(|seat| seat.as_ref().map(|it| (it.visitor.address, it.gives_way(now))));
        let is_settled = self.queue.refused_on.replace(offer) == Some(offer);
        let mut turn = 0;
        while let Some(&Waiter { id, visitor, told, may_unseat, .. }) = self.queue.waiters.get(turn) {
            // While the seats are as they were, so is the answer: a join costs a crowd nothing.
            let known = told.filter(|_| is_settled);
            self.queue.is_reordered |= told.is_none();
            match known.map_or_else(|| self.seat_for(&visitor, may_unseat, game, now), Err) {
                Ok(seat) => {
                    let voice = self.queue.waiters.remove(turn).voice;
                    self.sit(seat, id, visitor, voice);
                }
                Err(reason) => {
                    if self.queue.waiters[turn].told.replace(reason) != Some(reason) {
                        self.moves.push((id, Move::To(Err(reason))));
                    }
                    turn += 1;
                }
            }
        }
    }
}
