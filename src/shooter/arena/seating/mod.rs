//! Who has which seat: joining, leaving, and the seats that are kept for a reconnect.

mod holder;
mod members;
mod moves;
mod queue;
mod regulars;
mod saved;
mod teams;
mod visitor;

pub use holder::SeatHolder;
pub use members::Member;
pub use moves::{AskedBy, Move, Place};
pub use regulars::Regulars;
pub use saved::{MAX_MEMBER_ID, SavedMember};
pub use visitor::{SeatPolicy, Visitor};

use super::ConnectionId;
use super::chat::ChatProfile;
use crate::shooter::modes::Match;
use crate::shooter::protocol::command::Refusal;
use crate::shooter::protocol::{MemberId, SpectateReason};
use crate::shooter::rules::{SEATS, Seat, Team, Teams};
use holder::Presence;
use moves::PendingMoves;
use queue::{Claim, Queue, QueueEntry};
use std::collections::VecDeque;
use std::time::Duration;

/// How many departures are remembered.
const MAX_DEPARTURES: usize = 256;

/// Something that the seating has decided, and that a socket must be told.
pub enum SeatEvent {
    Seated(Seat, Arrival),
    Queued(SpectateReason),
    /// The same session has opened another socket.
    Replaced,
    Kicked,
    /// A change of team that was waiting turns out to be impossible.
    Refused(Refusal),
    /// A newcomer was seated in the bot that this player had taken over.
    LostTakeover,
    IdleWarning,
}

/// How someone came by their seat.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Arrival {
    Joined,
    AfterWaiting,
    Reconnected,
    /// From a second tab, or over a socket that had not yet been found dead.
    NewSocket,
    ChangedTeam,
    /// Within a team, which has been made smaller.
    ChangedSeat,
}

/// Which team each seat is on, and which people may have.
#[derive(Clone, Copy)]
pub struct SeatLayout {
    pub teams: Teams,
    pub is_open: [bool; SEATS],
    /// Nobody is seated from the queue unless they are moved.
    pub is_locked: bool,
}

/// Someone who gave up a seat during this match.
struct Departure {
    member: MemberId,
    visitor: Visitor,
    seat: Seat,
    team: Team,
    /// No round has ended since, so what they saw of that team is still a secret.
    is_this_round: bool,
}

pub struct Seating {
    policy: SeatPolicy,
    layout: SeatLayout,
    seats: [Option<SeatHolder>; SEATS],
    /// For each bot's body, the seat of the player who has taken it over.
    played_by: [Option<Seat>; SEATS],
    queue: Queue,
    departures: VecDeque<Departure>,
    pub regulars: Regulars,
    /// Groups of moves that wait for the round to end. A member is in at most one.
    pending_moves: Vec<PendingMoves>,
    last_seated_order: u64,
    events: Vec<(ConnectionId, SeatEvent)>,
}

impl Seating {
    pub fn new(policy: SeatPolicy, layout: SeatLayout) -> Self {
        Self {
            policy,
            layout,
            seats: Default::default(),
            played_by: Default::default(),
            queue: Queue::default(),
            departures: VecDeque::new(),
            regulars: Regulars::default(),
            pending_moves: Vec::new(),
            last_seated_order: 0,
            events: Vec::new(),
        }
    }

    pub fn holder(&self, seat: Seat) -> Option<&SeatHolder> {
        self.seats.get(seat)?.as_ref()
    }

    pub fn holder_mut(&mut self, seat: Seat) -> Option<&mut SeatHolder> {
        self.seats.get_mut(seat)?.as_mut()
    }

    pub fn holders(&self) -> impl Iterator<Item = (Seat, &SeatHolder)> {
        self.seats.iter().enumerate().filter_map(|(seat, holder)| Some((seat, holder.as_ref()?)))
    }

    pub fn holders_mut(&mut self) -> impl Iterator<Item = (Seat, &mut SeatHolder)> {
        self.seats.iter_mut().enumerate().filter_map(|(seat, holder)| Some((seat, holder.as_mut()?)))
    }

    pub fn seat_of_session(&self, session: u128) -> Option<Seat> {
        self.holders().find(|(_, holder)| holder.visitor.session == Some(session)).map(|(seat, _)| seat)
    }

    pub fn seat_of_connection(&self, id: ConnectionId) -> Option<Seat> {
        self.holders().find(|(_, holder)| holder.connection() == Some(id)).map(|(seat, _)| seat)
    }

    pub fn profiles(&self) -> impl Iterator<Item = &ChatProfile> {
        self.members().map(|member| member.profile)
    }

    pub fn profile_mut(&mut self, id: ConnectionId) -> Option<&mut ChatProfile> {
        match self.seat_of_connection(id) {
            Some(seat) => self.holder_mut(seat).map(|holder| &mut holder.profile),
            None => {
                let entry = self.queue.entries.iter_mut().find(|entry| entry.presence.connection() == Some(id));
                entry.map(|entry| &mut entry.profile)
            }
        }
    }

    pub fn take_events(&mut self) -> Vec<(ConnectionId, SeatEvent)> {
        std::mem::take(&mut self.events)
    }

    /// `profile` is for a newcomer. Someone who has a place already keeps their own.
    pub fn join(&mut self, id: ConnectionId, visitor: Visitor, profile: ChatProfile, game: &Match, now: Duration) {
        self.update(game, now);
        if let Some(seat) = visitor.session.and_then(|session| self.seat_of_session(session))
            && self.reclaim(seat, &visitor, game)
        {
            self.reconnect(seat, id, visitor);
            return self.update(game, now);
        }
        let presence = Presence::Connected(id);
        if let Some(entry) = self.queue.entries.iter_mut().find(|entry| entry.visitor.has_session_of(&visitor)) {
            self.events.extend(entry.presence.connection().map(|old| (old, SeatEvent::Replaced)));
            entry.reconnect(id, visitor);
        } else if let Some(seat) = self.seat_to_inherit(&visitor, game, now) {
            let mut heir = SeatHolder::new(presence, visitor, profile);
            // A program with no cookie has only its address to be known by, so it keeps its figures.
            if let Some(previous) = self.holder(seat).filter(|previous| previous.visitor.session == visitor.session) {
                heir.person = previous.person;
            }
            self.assign(seat, heir, Arrival::Joined);
        } else {
            self.queue.entries.push(QueueEntry::new(presence, visitor, profile));
        }
        self.update(game, now);
    }

    pub fn leave(&mut self, id: ConnectionId, now: Duration) {
        self.leave_queue(id, now);
        let policy = self.policy;
        let Some((seat, holder)) = self.holders_mut().find(|(_, holder)| holder.connection() == Some(id)) else {
            return;
        };
        holder.presence = Presence::Away { since: now };
        if !policy.keeps_seat_for(&holder.visitor) {
            self.vacate(seat);
        }
    }

    /// Frees seats that have been kept long enough, makes the moves that are due, and seats whoever in the
    /// queue can be seated.
    pub fn update(&mut self, game: &Match, now: Duration) {
        for seat in 0..SEATS {
            if self.holder(seat).is_some_and(|holder| holder.presence.has_timed_out(now)) {
                self.vacate(seat);
            }
        }
        self.make_pending_moves(game);
        self.seat_from_queue(game, now);
    }

    /// A seat has a body unless it is closed, or is free and there are no bots.
    pub fn occupied_seats(&self, has_bots: bool) -> [bool; SEATS] {
        std::array::from_fn(|seat| self.seats[seat].is_some() || (has_bots && self.layout.is_open[seat]))
    }

    /// Seats may close only in a warm-up or as a match starts, when the teams have no secrets.
    pub fn set_layout(&mut self, layout: SeatLayout) {
        self.layout = layout;
        self.clear_closed_seats();
        self.queue.invalidate();
    }

    pub const fn played_by(&self, body: Seat) -> Option<Seat> {
        self.played_by[body]
    }

    /// Brings `played_by` up to date, and returns whether it changed. A dead body stays with its last player, so that
    /// what its fire or sentry still does counts for them.
    pub fn update_takeovers(&mut self, game: &Match) -> bool {
        let mut played_by = std::array::from_fn(|body| self.played_by[body].filter(|_| !game.is_alive(body)));
        for (seat, holder) in self.holders() {
            if let Some(body) = holder.controller.taken_over() {
                played_by[body] = Some(seat);
            }
        }
        std::mem::replace(&mut self.played_by, played_by) != played_by
    }

    pub fn start_round(&mut self) {
        self.holders_mut().for_each(|(_, holder)| holder.controller.start_round());
        self.count_idle_round();
    }

    /// Counts a round against everybody, until they next press something.
    pub fn count_idle_round(&mut self) {
        for holder in self.seats.iter_mut().flatten() {
            holder.rounds_idle = holder.rounds_idle.saturating_add(1);
            let warned = holder.connection().filter(|_| holder.has_idle_warning());
            self.events.extend(warned.map(|id| (id, SeatEvent::IdleWarning)));
        }
    }

    /// The round's secrets are worth nothing now, so those who saw one team may join the other.
    pub fn end_round(&mut self) {
        self.departures.iter_mut().for_each(|departure| departure.is_this_round = false);
        self.holders_mut().for_each(|(_, holder)| holder.has_changed_team = false);
        self.queue.invalidate();
    }

    pub fn start_match(&mut self, layout: SeatLayout, is_warm_up: bool) {
        self.set_layout(layout);
        if is_warm_up {
            // Waiting in a lobby is not idling.
            self.holders_mut().for_each(|(_, holder)| holder.rounds_idle = 0);
        }
        self.departures.clear();
        self.end_round();
        self.start_round();
    }

    fn holders_at_address(&self, visitor: &Visitor) -> impl Iterator<Item = (Seat, &SeatHolder)> {
        self.holders().filter(|(_, holder)| self.policy.share_address(&holder.visitor, visitor))
    }

    /// A newcomer who would otherwise wait takes a seat being kept at their own address: it is usually the same person
    /// without the cookie. Someone already waiting does not, or every reload would hand the seat to them.
    fn seat_to_inherit(&self, visitor: &Visitor, game: &Match, now: Duration) -> Option<Seat> {
        let (seat, _) = self.holders_at_address(visitor).find(|(_, holder)| holder.connection().is_none())?;
        self.choose_seat(visitor, true, &[], game, now).is_err().then_some(seat)
    }

    fn reconnect(&mut self, seat: Seat, id: ConnectionId, visitor: Visitor) {
        // A cookie carried to an address that is already in the match still counts against its old one.
        let address_is_new = self.holders_at_address(&visitor).next().is_none();
        let Some(holder) = &mut self.seats[seat] else { return };
        let arrival = if holder.connection().is_some() { Arrival::NewSocket } else { Arrival::Reconnected };
        self.events.extend(holder.connection().map(|old| (old, SeatEvent::Replaced)));
        holder.presence = Presence::Connected(id);
        if address_is_new || holder.visitor.address.is_none() {
            holder.visitor = visitor;
        }
        self.events.push((id, SeatEvent::Seated(seat, arrival)));
    }

    /// Anyone who had the seat and is still connected was idle, and goes to the back of the queue.
    fn assign(&mut self, seat: Seat, mut holder: SeatHolder, arrival: Arrival) {
        self.queue.invalidate();
        if let Some(idle) = self.vacate(seat).filter(|previous| previous.connection().is_some()) {
            self.send_to_queue(idle, Claim::EmptySeat, self.queue.entries.len());
        }
        if matches!(arrival, Arrival::Joined | Arrival::AfterWaiting) {
            self.last_seated_order += 1;
            holder.seated_order = self.last_seated_order;
        }
        self.regulars.forget(holder.visitor.session);
        self.played_by[seat] = None;
        for other in self.seats.iter_mut().flatten().filter(|other| other.controller.taken_over() == Some(seat)) {
            other.controller.end_takeover();
            self.events.extend(other.connection().map(|id| (id, SeatEvent::LostTakeover)));
        }
        self.events.extend(holder.connection().map(|id| (id, SeatEvent::Seated(seat, arrival))));
        self.seats[seat] = Some(holder);
    }

    /// Empties a seat, and remembers which team its holder saw.
    fn vacate(&mut self, seat: Seat) -> Option<SeatHolder> {
        let holder = self.take_holder(seat)?;
        if self.departures.len() == MAX_DEPARTURES {
            self.departures.pop_front();
        }
        if let Some(player) = holder.visitor.session {
            self.remember_team(player, seat);
        }
        let (member, team) = (holder.profile.member, self.layout.teams.of(seat));
        self.departures.push_back(Departure { member, visitor: holder.visitor, seat, team, is_this_round: true });
        Some(holder)
    }

    fn take_holder(&mut self, seat: Seat) -> Option<SeatHolder> {
        self.played_by = self.played_by.map(|player| player.filter(|&player| player != seat));
        self.seats[seat].take()
    }
}
