//! Who has which seat, who is waiting, and why.

use super::LinkId;
use super::pilot::Pilot;
use super::talk::Voice;
use crate::shooter::command::Refusal;
use crate::shooter::rules::{SEATS, Seat, Team, seats_of, team_of};
use crate::shooter::sim::Match;
use crate::shooter::wire::{Format, Watching};
use std::collections::VecDeque;
use std::net::IpAddr;
use std::time::Duration;

const KEPT_FOR: Duration = Duration::from_secs(60);
const KEPT_FROM_OTHERS_FOR: Duration = Duration::from_secs(10);
/// Whole rounds without a key or a click, after which a seat goes to someone waiting.
const IDLE_ROUNDS: u8 = 2;
/// How many departed or removed visitors are remembered.
const REMEMBERED_VISITORS: usize = 256;

#[derive(Clone, Copy, Debug)]
pub struct Visitor {
    /// From the cookie. Without one, a seat is kept only for its address.
    pub session: Option<u128>,
    /// None is under no per-address limit.
    pub address: Option<IpAddr>,
    pub format: Format,
}

impl Visitor {
    fn has_session_of(&self, other: &Self) -> bool {
        self.session.is_some() && self.session == other.session
    }

    fn has_address_of(&self, other: &Self) -> bool {
        self.address.is_some() && self.address == other.address
    }
}

#[derive(Clone, Copy)]
enum Presence {
    Here(LinkId),
    Away { since: Duration },
}

pub struct Tenant {
    visitor: Visitor,
    presence: Presence,
    /// Rounds begun since the last key or click.
    pub rounds_idle: u8,
    pub pilot: Pilot,
    /// Asked during a round to change team.
    wants_other_team: bool,
    pub voice: Voice,
}

impl Tenant {
    pub const fn link(&self) -> Option<LinkId> {
        if let Presence::Here(id) = self.presence { Some(id) } else { None }
    }

    fn is_away_for(&self, time: Duration, now: Duration) -> bool {
        matches!(self.presence, Presence::Away { since } if now >= since + time)
    }

    fn gives_way(&self, now: Duration) -> bool {
        self.is_away_for(KEPT_FROM_OTHERS_FOR, now) || (self.link().is_some() && self.rounds_idle > IDLE_ROUNDS)
    }
}

struct Waiter {
    id: LinkId,
    visitor: Visitor,
    voice: Voice,
    told: Option<Watching>,
    /// Gave way for being idle, and so takes only an empty seat: idlers would otherwise unseat each other in turn.
    was_idle: bool,
}

pub enum Move {
    To(Result<Seat, Watching>),
    /// The same session has opened another link.
    Replaced,
    Removed,
}

/// All that a waiter's chance depends on: each seat's address, and whether it would give way.
type Offer = [Option<(Option<IpAddr>, bool)>; SEATS];

pub struct Seating {
    seats_per_address: usize,
    seats: [Option<Tenant>; SEATS],
    queue: Vec<Waiter>,
    is_reordered: bool,
    /// What everybody in the queue who has been told to wait was last refused on.
    refused_on: Option<Offer>,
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
            queue: Vec::new(),
            is_reordered: false,
            refused_on: None,
            departed: VecDeque::new(),
            removed: VecDeque::new(),
            moves: Vec::new(),
        }
    }

    pub fn tenant(&self, seat: Seat) -> Option<&Tenant> {
        self.seats[seat].as_ref()
    }

    pub fn tenant_mut(&mut self, seat: Seat) -> Option<&mut Tenant> {
        self.seats[seat].as_mut()
    }

    pub fn tenants(&self) -> impl Iterator<Item = (Seat, &Tenant)> {
        self.seats.iter().enumerate().filter_map(|(seat, tenant)| Some((seat, tenant.as_ref()?)))
    }

    pub fn tenants_mut(&mut self) -> impl Iterator<Item = (Seat, &mut Tenant)> {
        self.seats.iter_mut().enumerate().filter_map(|(seat, tenant)| Some((seat, tenant.as_mut()?)))
    }

    pub fn seat_of(&self, session: u128) -> Option<Seat> {
        self.tenants().find(|(_, tenant)| tenant.visitor.session == Some(session)).map(|(seat, _)| seat)
    }

    pub fn voices(&self) -> impl Iterator<Item = &Voice> {
        self.tenants().map(|(_, tenant)| &tenant.voice).chain(self.queue.iter().map(|waiter| &waiter.voice))
    }

    pub fn voice_mut(&mut self, id: LinkId) -> Option<&mut Voice> {
        let seated =
            self.seats.iter_mut().flatten().filter(|tenant| tenant.link() == Some(id)).map(|tenant| &mut tenant.voice);
        seated.chain(self.queue.iter_mut().filter(|waiter| waiter.id == id).map(|waiter| &mut waiter.voice)).next()
    }

    pub fn queue_length(&self) -> usize {
        self.queue.len()
    }

    /// Everybody waiting, in order; or nobody, if the queue is as it was when last asked.
    pub fn take_reordered_queue(&mut self) -> impl Iterator<Item = LinkId> {
        let changed = if std::mem::take(&mut self.is_reordered) { &self.queue[..] } else { &[] };
        changed.iter().map(|waiter| waiter.id)
    }

    pub fn take_moves(&mut self) -> Vec<(LinkId, Move)> {
        std::mem::take(&mut self.moves)
    }

    pub fn arrive(&mut self, id: LinkId, visitor: Visitor, game: &Match, now: Duration) {
        if visitor.session.is_some_and(|session| self.removed.contains(&session)) {
            return self.moves.push((id, Move::Removed));
        }
        self.settle(game, now);
        let newcomer = Waiter { id, visitor, voice: Voice::new(id.0), told: None, was_idle: false };
        if let Some(seat) = visitor.session.and_then(|session| self.seat_of(session)) {
            return self.resume(seat, id, visitor);
        }
        if let Some(waiter) = self.queue.iter_mut().find(|waiter| waiter.visitor.has_session_of(&visitor)) {
            self.moves.push((waiter.id, Move::Replaced));
            *waiter = Waiter { voice: waiter.voice.clone(), ..newcomer };
        } else if let Some(seat) = self.seat_to_inherit(&visitor, game, now) {
            self.sit(seat, newcomer);
        } else {
            self.queue.push(newcomer);
        }
        self.settle(game, now);
    }

    pub fn depart(&mut self, id: LinkId, now: Duration) {
        self.is_reordered = true;
        self.queue.retain(|waiter| waiter.id != id);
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
            if self.tenant(seat).is_some_and(|tenant| tenant.is_away_for(KEPT_FOR, now)) {
                self.vacate(seat);
            }
        }
        let wishes = self.tenants().filter(|(_, tenant)| tenant.wants_other_team);
        for (id, team) in
            wishes.filter_map(|(seat, tenant)| Some((tenant.link()?, 1 - team_of(seat)))).collect::<Vec<_>>()
        {
            // They have been told to wait, and will see if the team has filled meanwhile.
            let _ = self.change_team(id, team, game);
        }
        let offer = self.seats.each_ref().map(|seat| seat.as_ref().map(|it| (it.visitor.address, it.gives_way(now))));
        let is_settled = self.refused_on.replace(offer) == Some(offer);
        let mut turn = 0;
        while let Some(&Waiter { id, visitor, told, was_idle, .. }) = self.queue.get(turn) {
            // While the seats are as they were, so is the answer: a join costs a crowd nothing.
            let known = told.filter(|_| is_settled);
            self.is_reordered |= told.is_none();
            match known.map_or_else(|| self.seat_for(&visitor, !was_idle, game, now), Err) {
                Ok(seat) => {
                    let waiter = self.queue.remove(turn);
                    self.sit(seat, waiter);
                }
                Err(reason) => {
                    if told != Some(reason) {
                        self.queue[turn].told = Some(reason);
                        self.moves.push((id, Move::To(Err(reason))));
                    }
                    turn += 1;
                }
            }
        }
    }

    /// During a round it only notes the wish: a moment on the other team would show all of it.
    pub fn change_team(&mut self, id: LinkId, team: Team, game: &Match) -> Result<(), Refusal> {
        let (from, tenant) = self.tenants_mut().find(|(_, tenant)| tenant.link() == Some(id)).ok_or(Refusal::NoSeat)?;
        tenant.wants_other_team = team != team_of(from) && game.round().phase.is_fought();
        if tenant.wants_other_team {
            return Err(Refusal::AfterThisRound);
        }
        if team == team_of(from) {
            return Ok(());
        }
        let free = (0..SEATS).filter(|&seat| team_of(seat) == team && self.seats[seat].is_none());
        let seat = free.min_by_key(|&seat| !game.is_alive(seat)).ok_or(Refusal::TeamFull)?;
        if let Some(Tenant { visitor, voice, .. }) = self.seats[from].take() {
            self.sit(seat, Waiter { id, visitor, voice, told: None, was_idle: false });
        }
        Ok(())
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
        self.refused_on = None;
        self.start_round();
    }

    fn seats_at_address(&self, visitor: &Visitor) -> impl Iterator<Item = (Seat, &Tenant)> {
        self.tenants().filter(|(_, tenant)| tenant.visitor.has_address_of(visitor))
    }

    fn seat_for(&self, visitor: &Visitor, may_unseat: bool, game: &Match, now: Duration) -> Result<Seat, Watching> {
        let at_limit = self.seats_at_address(visitor).count() >= self.seats_per_address;
        let is_open = |&seat: &Seat| match self.tenant(seat) {
            None => !at_limit,
            Some(tenant) => {
                may_unseat && tenant.gives_way(now) && (!at_limit || tenant.visitor.has_address_of(visitor))
            }
        };
        let mut open = (0..SEATS).filter(is_open).peekable();
        let refusal = if at_limit { Watching::Address } else { Watching::Full };
        open.peek().ok_or(refusal)?;

        let team =
            self.seats_at_address(visitor).map(|(seat, _)| team_of(seat)).next().or_else(|| self.former_team(visitor));
        let people_with = |seat| seats_of(team_of(seat)).filter(|&mate| self.seats[mate].is_some()).count();
        let taken_over = |body| self.tenants().any(|(seat, tenant)| tenant.pilot.body(seat) == body);
        open.filter(|&seat| team.is_none_or(|team| team == team_of(seat)))
            .min_by_key(|&seat| (self.seats[seat].is_some(), people_with(seat), !game.is_alive(seat), taken_over(seat)))
            .ok_or(refusal)
    }

    fn former_team(&self, visitor: &Visitor) -> Option<Team> {
        let last_with =
            |same: fn(&Visitor, &Visitor) -> bool| self.departed.iter().rfind(|(past, _)| same(past, visitor));
        last_with(Visitor::has_session_of).or_else(|| last_with(Visitor::has_address_of)).map(|&(_, team)| team)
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

    fn sit(&mut self, seat: Seat, Waiter { id, visitor, voice, .. }: Waiter) {
        (self.is_reordered, self.refused_on) = (true, None);
        self.vacate(seat);
        self.tenants_mut().for_each(|(_, other)| other.pilot.give_back(seat));
        self.seats[seat] = Some(Tenant {
            visitor,
            presence: Presence::Here(id),
            rounds_idle: 0,
            pilot: Pilot::default(),
            wants_other_team: false,
            voice,
        });
        self.moves.push((id, Move::To(Ok(seat))));
    }

    /// A tenant who is still connected goes to the back of the queue.
    fn vacate(&mut self, seat: Seat) {
        let Some(tenant) = self.seats[seat].take() else { return };
        self.queue.extend(tenant.link().map(|id| Waiter {
            id,
            visitor: tenant.visitor,
            voice: tenant.voice,
            told: None,
            was_idle: true,
        }));
        remember(&mut self.departed, (tenant.visitor, team_of(seat)));
    }
}

fn remember<T>(memory: &mut VecDeque<T>, newest: T) {
    if memory.len() == REMEMBERED_VISITORS {
        memory.pop_front();
    }
    memory.push_back(newest);
}
