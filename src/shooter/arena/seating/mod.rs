//! Who has which seat: arriving, leaving, and the seats that are kept meanwhile.

mod queue;
mod teams;
mod tenant;

pub use tenant::Visitor;

use super::LinkId;
use super::talk::Voice;
use crate::shooter::modes::Match;
use crate::shooter::protocol::SpectateReason;
use crate::shooter::rules::{SEATS, Seat, Team, team_of};
use queue::{Queue, Waiter};
use std::collections::VecDeque;
use std::time::Duration;
use tenant::{Presence, SeatHolder};

/// How many departed or removed visitors are remembered.
const REMEMBERED_VISITORS: usize = 256;

pub enum Move {
    To(Result<Seat, SpectateReason>),
    /// The same session has opened another link.
    Replaced,
    Removed,
}

pub struct Seating {
    seats_per_address: usize,
    seats: [Option<SeatHolder>; SEATS],
    queue: Queue,
    /// Who has left during this match, and from which team, so that nobody comes back on the other.
    departed: VecDeque<(Visitor, Team)>,
    /// Sessions that a room's maker has sent away.
    removed: VecDeque<u128>,
    moves: Vec<(LinkId, Move)>,
}

impl Seating {
    pub fn new(seats_per_address: usize) -> Self {
        Self {
            seats_per_address,
            seats: Default::default(),
            queue: Queue::default(),
            departed: VecDeque::new(),
            removed: VecDeque::new(),
            moves: Vec::new(),
        }
    }

    pub fn tenant(&self, seat: Seat) -> Option<&SeatHolder> {
        self.seats[seat].as_ref()
    }

    pub fn tenant_mut(&mut self, seat: Seat) -> Option<&mut SeatHolder> {
        self.seats[seat].as_mut()
    }

    pub fn tenants(&self) -> impl Iterator<Item = (Seat, &SeatHolder)> {
        self.seats.iter().enumerate().filter_map(|(seat, tenant)| Some((seat, tenant.as_ref()?)))
    }

    pub fn tenants_mut(&mut self) -> impl Iterator<Item = (Seat, &mut SeatHolder)> {
        self.seats.iter_mut().enumerate().filter_map(|(seat, tenant)| Some((seat, tenant.as_mut()?)))
    }

    pub fn seat_of(&self, session: u128) -> Option<Seat> {
        self.tenants().find(|(_, tenant)| tenant.visitor.session == Some(session)).map(|(seat, _)| seat)
    }

    pub fn voices(&self) -> impl Iterator<Item = &Voice> {
        self.tenants().map(|(_, tenant)| &tenant.voice).chain(self.queue.waiters.iter().map(|waiter| &waiter.voice))
    }

    pub fn voice_mut(&mut self, id: LinkId) -> Option<&mut Voice> {
        let seated =
            self.seats.iter_mut().flatten().filter(|tenant| tenant.link() == Some(id)).map(|tenant| &mut tenant.voice);
        seated
            .chain(self.queue.waiters.iter_mut().filter(|waiter| waiter.id == id).map(|waiter| &mut waiter.voice))
            .next()
    }

    pub fn take_moves(&mut self) -> Vec<(LinkId, Move)> {
        std::mem::take(&mut self.moves)
    }

    pub fn arrive(&mut self, id: LinkId, visitor: Visitor, game: &Match, now: Duration) {
        if visitor.session.is_some_and(|session| self.removed.contains(&session)) {
            return self.moves.push((id, Move::Removed));
        }
        self.settle(game, now);
        let newcomer = Waiter::new(id, visitor, Voice::new(id.0));
        if let Some(seat) = visitor.session.and_then(|session| self.seat_of(session)) {
            return self.resume(seat, id, visitor);
        }
        if let Some(waiter) = self.queue.waiters.iter_mut().find(|waiter| waiter.visitor.has_session_of(&visitor)) {
            self.moves.push((waiter.id, Move::Replaced));
            *waiter = Waiter::new(id, visitor, waiter.voice.clone());
        } else if let Some(seat) = self.seat_to_inherit(&visitor, game, now) {
            self.sit(seat, id, visitor, newcomer.voice);
        } else {
            self.queue.waiters.push(newcomer);
        }
        self.settle(game, now);
    }

    pub fn depart(&mut self, id: LinkId, now: Duration) {
        self.queue.remove(id);
        let Some((seat, tenant)) = self.tenants_mut().find(|(_, tenant)| tenant.link() == Some(id)) else { return };
        tenant.presence = Presence::Away { since: now };
        // With neither, nobody could claim it. An address alone keeps it, or reconnecting would be a new life.
        if tenant.visitor.session.is_none() && tenant.visitor.address.is_none() {
            self.vacate(seat);
        }
    }

    /// Frees seats that have been kept long enough, and seats whoever in the queue can be.
    pub fn settle(&mut self, game: &Match, now: Duration) {
        for seat in 0..SEATS {
            if self.tenant(seat).is_some_and(|tenant| tenant.has_lapsed(now)) {
                self.vacate(seat);
            }
        }
        self.grant_team_changes(game);
        self.seat_waiters(game, now);
    }

    pub fn remove(&mut self, seat: Seat) {
        let Some(tenant) = self.seats[seat].take() else { return };
        self.moves.extend(tenant.link().map(|id| (id, Move::Removed)));
        tenant.visitor.session.into_iter().for_each(|session| remember(&mut self.removed, session));
    }

    pub fn start_round(&mut self) {
        for (_, tenant) in self.tenants_mut() {
            tenant.rounds_idle = tenant.rounds_idle.saturating_add(1);
            tenant.pilot.start_round();
        }
    }

    pub fn start_match(&mut self) {
        self.departed.clear();
        self.queue.ask_again();
        self.start_round();
    }

    fn seats_at_address(&self, visitor: &Visitor) -> impl Iterator<Item = (Seat, &SeatHolder)> {
        self.tenants().filter(|(_, tenant)| tenant.visitor.has_address_of(visitor))
    }

    /// A newcomer who would otherwise wait takes a seat being kept at their own address: it is usually the same person
    /// without the cookie. Someone already waiting does not, or every reload would hand the seat to them.
    fn seat_to_inherit(&self, visitor: &Visitor, game: &Match, now: Duration) -> Option<Seat> {
        let kept = self.seats_at_address(visitor).find(|(_, tenant)| tenant.link().is_none());
        kept.map(|(seat, _)| seat).filter(|_| self.seat_for(visitor, true, game, now).is_err())
    }

    fn resume(&mut self, seat: Seat, id: LinkId, visitor: Visitor) {
        // A cookie carried to an address that is already in the match still counts against its old one.
        let address_is_new = self.seats_at_address(&visitor).next().is_none();
        let Some(tenant) = &mut self.seats[seat] else { return };
        self.moves.extend(tenant.link().map(|old| (old, Move::Replaced)));
        tenant.presence = Presence::Here(id);
        if address_is_new {
            tenant.visitor = visitor;
        }
        self.moves.push((id, Move::To(Ok(seat))));
    }

    fn sit(&mut self, seat: Seat, id: LinkId, visitor: Visitor, voice: Voice) {
        self.queue.ask_again();
        self.vacate(seat);
        self.tenants_mut().for_each(|(_, other)| other.pilot.give_back(seat));
        self.seats[seat] = Some(SeatHolder::new(id, visitor, voice));
        self.moves.push((id, Move::To(Ok(seat))));
    }

    /// A tenant who is still connected goes to the back of the queue.
    fn vacate(&mut self, seat: Seat) {
        let Some(tenant) = self.seats[seat].take() else { return };
        self.queue.waiters.extend(tenant.link().map(|id| Waiter::after_idling(id, tenant.visitor, tenant.voice)));
        remember(&mut self.departed, (tenant.visitor, team_of(seat)));
    }
}

fn remember<T>(memory: &mut VecDeque<T>, newest: T) {
    if memory.len() == REMEMBERED_VISITORS {
        memory.pop_front();
    }
    memory.push_back(newest);
}
