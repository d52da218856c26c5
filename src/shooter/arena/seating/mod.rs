//! Who has which seat: joining, leaving, and the seats that are kept for a reconnect.

mod holder;
mod queue;
mod teams;
mod visitor;

pub use holder::SeatHolder;
pub use visitor::{SeatPolicy, Visitor};

use super::ConnectionId;
use super::chat::ChatProfile;
use crate::shooter::modes::Match;
use crate::shooter::protocol::SpectateReason;
use crate::shooter::protocol::command::Refusal;
use crate::shooter::rules::{SEATS, Seat, Team, Teams};
use holder::Presence;
use queue::{Queue, QueueEntry};
use std::collections::VecDeque;
use std::time::Duration;

/// How many departures, and how many bans, are remembered.
const MAX_REMEMBERED: usize = 256;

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
}

/// Someone who gave up a seat during this match.
struct Departure {
    visitor: Visitor,
    team: Team,
    /// No round has ended since, so what they saw of that team is still a secret.
    is_this_round: bool,
}

pub struct Seating {
    policy: SeatPolicy,
    teams: Teams,
    seats: [Option<SeatHolder>; SEATS],
    /// For each bot's body, the seat of the player who has taken it over.
    played_by: [Option<Seat>; SEATS],
    queue: Queue,
    departures: VecDeque<Departure>,
    banned_sessions: VecDeque<u128>,
    events: Vec<(ConnectionId, SeatEvent)>,
}

impl Seating {
    pub fn new(policy: SeatPolicy, teams: Teams) -> Self {
        Self {
            policy,
            teams,
            seats: Default::default(),
            played_by: Default::default(),
            queue: Queue::default(),
            departures: VecDeque::new(),
            banned_sessions: VecDeque::new(),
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
        self.holders().map(|(_, holder)| &holder.profile).chain(self.queue.entries.iter().map(|entry| &entry.profile))
    }

    pub fn profile_mut(&mut self, id: ConnectionId) -> Option<&mut ChatProfile> {
        match self.seat_of_connection(id) {
            Some(seat) => self.holder_mut(seat).map(|holder| &mut holder.profile),
            None => self.queue.entries.iter_mut().find(|entry| entry.id == id).map(|entry| &mut entry.profile),
        }
    }

    pub fn take_events(&mut self) -> Vec<(ConnectionId, SeatEvent)> {
        std::mem::take(&mut self.events)
    }

    pub fn join(&mut self, id: ConnectionId, visitor: Visitor, game: &Match, now: Duration) {
        if visitor.session.is_some_and(|session| self.banned_sessions.contains(&session)) {
            return self.events.push((id, SeatEvent::Kicked));
        }
        self.update(game, now);
        if let Some(seat) = visitor.session.and_then(|session| self.seat_of_session(session)) {
            return self.reconnect(seat, id, visitor);
        }
        let profile = ChatProfile::new(id.0);
        if let Some(entry) = self.queue.entries.iter_mut().find(|entry| entry.visitor.has_session_of(&visitor)) {
            self.events.push((entry.id, SeatEvent::Replaced));
            *entry = QueueEntry::new(id, visitor, entry.profile.clone());
        } else if let Some(seat) = self.seat_to_inherit(&visitor, game, now) {
            let mut heir = SeatHolder::new(id, visitor, profile);
            // A program with no cookie has only its address to be known by, so it keeps its figures.
            if let Some(previous) = self.holder(seat).filter(|previous| previous.visitor.session == visitor.session) {
                heir.person = previous.person;
            }
            self.assign(seat, heir, Arrival::Joined);
        } else {
            self.queue.entries.push(QueueEntry::new(id, visitor, profile));
        }
        self.update(game, now);
    }

    pub fn leave(&mut self, id: ConnectionId, now: Duration) {
        self.queue.remove(id);
        let policy = self.policy;
        let Some((seat, holder)) = self.holders_mut().find(|(_, holder)| holder.connection() == Some(id)) else {
            return;
        };
        holder.presence = Presence::Away { since: now };
        if !policy.keeps_seat_for(&holder.visitor) {
            self.vacate(seat);
        }
    }

    /// Frees seats that have been kept long enough, makes the changes of team that are due, and seats whoever in the
    /// queue can be seated.
    pub fn update(&mut self, game: &Match, now: Duration) {
        for seat in 0..SEATS {
            if self.holder(seat).is_some_and(|holder| holder.has_timed_out(now)) {
                self.vacate(seat);
            }
        }
        self.apply_team_changes(game);
        self.seat_from_queue(game, now);
    }

    /// Frees the seat at once. In a room, its holder's session is banned for good.
    pub fn kick(&mut self, seat: Seat) {
        let Some(holder) = self.vacate(seat) else { return };
        self.events.extend(holder.connection().map(|id| (id, SeatEvent::Kicked)));
        if let (SeatPolicy::Room, Some(session)) = (self.policy, holder.visitor.session) {
            remember(&mut self.banned_sessions, session);
        }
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
        for holder in self.seats.iter_mut().flatten() {
            holder.rounds_idle = holder.rounds_idle.saturating_add(1);
            holder.controller.start_round();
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

    pub fn start_match(&mut self, teams: Teams) {
        self.teams = teams;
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
        if address_is_new {
            holder.visitor = visitor;
        }
        self.events.push((id, SeatEvent::Seated(seat, arrival)));
    }

    /// Anyone who had the seat and is still connected was idle, and goes to the back of the queue.
    fn assign(&mut self, seat: Seat, holder: SeatHolder, arrival: Arrival) {
        self.queue.invalidate();
        if let Some(idle) = self.vacate(seat) {
            self.queue
                .entries
                .extend(idle.connection().map(|id| QueueEntry::after_idling(id, idle.visitor, idle.profile)));
        }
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
        let departure = Departure { visitor: holder.visitor, team: self.teams.of(seat), is_this_round: true };
        remember(&mut self.departures, departure);
        Some(holder)
    }

    fn take_holder(&mut self, seat: Seat) -> Option<SeatHolder> {
        self.played_by = self.played_by.map(|player| player.filter(|&player| player != seat));
        self.seats[seat].take()
    }
}

fn remember<T>(memory: &mut VecDeque<T>, newest: T) {
    if memory.len() == MAX_REMEMBERED {
        memory.pop_front();
    }
    memory.push_back(newest);
}
