//! Moving a room's members between the teams and the bench. Moves that belong together, as in a swap, are made at the
//! same moment. If that would give a secret away now, they wait for the round to end.

use super::queue::{Claim, QueueEntry};
use super::{Arrival, SeatEvent, SeatHolder, Seating};
use crate::shooter::arena::controller::PlayerController;
use crate::shooter::modes::Match;
use crate::shooter::protocol::MemberId;
use crate::shooter::protocol::command::Refusal;
use crate::shooter::rules::{SEATS, Seat, Team, Teams};

/// Where a member is, or is going.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    /// A free-for-all's players all count as team 0.
    Team(Team),
    Bench,
    /// The bench, by their own choice.
    SittingOut,
}

impl Place {
    pub const fn team(self) -> Option<Team> {
        if let Self::Team(team) = self { Some(team) } else { None }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Move {
    pub member: MemberId,
    pub to: Place,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum AskedBy {
    Host,
    Guest,
}

pub(super) struct PendingMoves {
    moves: Vec<Move>,
    asked_by: AskedBy,
}

impl Seating {
    pub fn place_of_seat(&self, seat: Option<Seat>) -> Place {
        let is_free_for_all = self.layout.teams == Teams::FREE_FOR_ALL;
        seat.map_or(Place::Bench, |seat| Place::Team(if is_free_for_all { 0 } else { self.layout.teams.of(seat) }))
    }

    /// Where this member goes when the round ends.
    pub fn pending_move(&self, member: MemberId) -> Option<Place> {
        self.pending_moves.iter().flat_map(|pending| &pending.moves).find(|it| it.member == member).map(|it| it.to)
    }

    pub fn cancel_guests_moves(&mut self) {
        self.pending_moves.retain(|pending| pending.asked_by == AskedBy::Host);
    }

    /// Makes all of `moves`, or none. It answers `AfterThisRound` if they must wait, and makes them then. They replace
    /// whatever their members were waiting for, so a move to where someone already is cancels that.
    pub fn move_members(&mut self, mut moves: Vec<Move>, asked_by: AskedBy, game: &Match) -> Result<(), Refusal> {
        let is_moving = |member| moves.iter().any(|it| it.member == member);
        self.pending_moves.retain(|pending| !pending.moves.iter().any(|it| is_moving(it.member)));
        moves.retain(|it| {
            self.member(it.member)
                .is_some_and(|member| member.seat.is_none() || self.place_of_seat(member.seat) != it.to)
        });
        if !self.has_seats_for(&moves) {
            return Err(Refusal::TeamFull);
        }
        if !self.may_move_now(&moves, game) {
            self.pending_moves.push(PendingMoves { moves, asked_by });
            return Err(Refusal::AfterThisRound);
        }
        self.make_moves(&moves, game);
        Ok(())
    }

    pub(super) fn make_pending_moves(&mut self, game: &Match) {
        for PendingMoves { moves, asked_by } in std::mem::take(&mut self.pending_moves) {
            if moves.iter().any(|it| self.member(it.member).is_none()) {
                continue;
            }
            if !self.may_move_now(&moves, game) {
                self.pending_moves.push(PendingMoves { moves, asked_by });
            } else if self.has_seats_for(&moves) {
                self.make_moves(&moves, game);
            } else {
                let movers: Vec<_> = moves.iter().filter_map(|it| self.member(it.member)?.connection).collect();
                self.events.extend(movers.into_iter().map(|id| (id, SeatEvent::Refused(Refusal::TeamFull))));
            }
        }
    }

    /// The seats of a team that people may have.
    pub fn open_seats(&self, team: Team) -> impl Iterator<Item = Seat> {
        (0..SEATS).filter(move |&seat| self.layout.is_open[seat] && self.place_of_seat(Some(seat)) == Place::Team(team))
    }

    fn has_seats_for(&self, moves: &[Move]) -> bool {
        let is_free = |&seat: &Seat| {
            self.holder(seat).is_none_or(|holder| moves.iter().any(|it| it.member == holder.profile.member))
        };
        moves.iter().filter_map(|it| it.to.team()).all(|team| {
            let arriving = moves.iter().filter(|it| it.to == Place::Team(team));
            arriving.count() <= self.open_seats(team).filter(is_free).count()
        })
    }

    fn may_move_now(&self, moves: &[Move], game: &Match) -> bool {
        moves.iter().all(|it| match (self.member(it.member), it.to.team()) {
            (Some(member), Some(team)) => match member.seat {
                Some(seat) => self.may_change_team_now(seat, moves.len() == 1, game),
                None => self.teams_seen_by(member.visitor, Some(it.member), game).all(|(seen, _)| seen == team),
            },
            _ => true,
        })
    }

    /// Everybody stands up before anybody sits down, so that full teams can swap.
    fn make_moves(&mut self, moves: &[Move], game: &Match) {
        let mut arriving = Vec::new();
        for &Move { member, to } in moves {
            let seat = self.member(member).and_then(|member| member.seat);
            let waiting = self.queue.entries.iter().position(|entry| entry.profile.member == member);
            let claim = if to == Place::SittingOut { Claim::SittingOut } else { Claim::Benched };
            match (seat, waiting, to.team()) {
                (Some(seat), _, Some(team)) => {
                    arriving.extend(self.take_holder(seat).map(|holder| (holder, team, Arrival::ChangedTeam)));
                }
                (Some(seat), _, None) => {
                    if let Some(holder) = self.vacate(seat) {
                        self.send_to_queue(holder, claim, self.queue.entries.len());
                    }
                }
                (None, Some(index), Some(team)) => {
                    let QueueEntry { presence, visitor, profile, .. } = self.queue.entries.remove(index);
                    arriving.push((SeatHolder::new(presence, visitor, profile), team, Arrival::AfterWaiting));
                }
                (None, Some(index), None) => self.queue.entries[index].claim = claim,
                (None, None, _) => {}
            }
        }
        for (holder, team, arrival) in arriving {
            let free_seats = self.open_seats(team).filter(|&seat| self.holder(seat).is_none());
            // Their own seat before any other, or a visit to the bench would buy a richer one, or a living body.
            let own = self.departures.iter().rfind(|past| past.member == holder.profile.member).map(|past| past.seat);
            let seat = free_seats
                .min_by_key(|&seat| (Some(seat) != own, !game.is_alive(seat)))
                .expect("the seats have been counted");
            let holder = SeatHolder { controller: PlayerController::default(), has_changed_team: true, ..holder };
            self.assign(seat, holder, arrival);
        }
        self.queue.invalidate();
    }

    /// Gets people out of seats that are no longer open: to another on their team, or else to the front of the bench.
    pub(super) fn clear_closed_seats(&mut self) {
        for closed in (0..SEATS).rev() {
            if self.layout.is_open[closed] {
                continue;
            }
            let Some(holder) = self.take_holder(closed) else { continue };
            let team = self.place_of_seat(Some(closed)).team();
            match team.and_then(|team| self.open_seats(team).find(|&seat| self.holder(seat).is_none())) {
                Some(seat) => self.assign(seat, holder, Arrival::ChangedSeat),
                None => self.send_to_queue(holder, Claim::AnySeat, 0),
            }
        }
    }
}
