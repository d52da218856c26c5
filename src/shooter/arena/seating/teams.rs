//! Which team and seat a visitor gets, and changing team in a private room.
//!
//! A moment on a team shows its positions, purchases and spike carrier. So the rule throughout is that one person does
//! not see both teams in one round.

use super::{Arrival, SeatEvent, SeatHolder, SeatPolicy, Seating, Visitor};
use crate::shooter::arena::controller::PlayerController;
use crate::shooter::modes::Match;
use crate::shooter::protocol::SpectateReason;
use crate::shooter::protocol::command::Refusal;
use crate::shooter::rules::round::Phase;
use crate::shooter::rules::{SEATS, Seat, Team, Teams};
use arrayvec::ArrayVec;
use std::time::Duration;

/// When a room's players pick teams: between rounds, and in the first buy phase, while everybody is still arriving.
fn is_picking_teams(game: &Match) -> bool {
    let round = game.round();
    match round.phase {
        Phase::Buy => round.number == 1,
        phase => !phase.is_in_play(),
    }
}

impl Seating {
    /// The best seat that this visitor may have now, or why there is none. `may_replace` allows the seat of someone
    /// idle or disconnected. One seat is left for each visitor in `reserved_for`.
    pub(super) fn choose_seat(
        &self,
        visitor: &Visitor,
        may_replace: bool,
        reserved_for: &[Visitor],
        game: &Match,
        now: Duration,
    ) -> Result<Seat, SpectateReason> {
        let shares_address = |other: &Visitor| self.policy.share_address(other, visitor);
        let seats_at_address = self.holders_at_address(visitor).count()
            + reserved_for.iter().filter(|other| shares_address(other)).count();
        let at_limit = seats_at_address >= self.policy.seats_per_address();
        let is_open = |&seat: &Seat| match self.holder(seat) {
            None => !at_limit,
            Some(holder) => {
                may_replace && holder.can_be_replaced(now) && (!at_limit || shares_address(&holder.visitor))
            }
        };
        let mut seats: ArrayVec<Seat, SEATS> = (0..SEATS).filter(is_open).collect();
        if seats.len() <= reserved_for.len() {
            return Err(if at_limit { SpectateReason::Address } else { SpectateReason::Full });
        }

        // In a free-for-all there is no team to keep to, and no teammate to give away.
        let mut keep_to_team = |team: Team| {
            seats.retain(|seat| self.teams == Teams::FREE_FOR_ALL || self.teams.of(*seat) == team);
            !seats.is_empty()
        };
        let is_room = self.policy == SeatPolicy::Room;
        let source_counts = !(is_room && is_picking_teams(game));
        let may_be_visitor = |other: &Visitor| {
            other.has_session_of(visitor) || (source_counts && self.policy.share_source(other, visitor))
        };
        let other_windows = self.holders().filter(|(_, holder)| may_be_visitor(&holder.visitor));
        if !other_windows.map(|(seat, _)| self.teams.of(seat)).all(&mut keep_to_team) {
            return Err(if is_room { SpectateReason::NextRound } else { SpectateReason::TeamFull });
        }
        let earlier_visits = self.departures.iter().filter(|past| past.is_this_round && may_be_visitor(&past.visitor));
        if !earlier_visits.map(|past| past.team).all(keep_to_team) {
            return Err(SpectateReason::NextRound);
        }

        let former_team = self.former_team(visitor);
        let preference = |&seat: &Seat| {
            let replaces_a_person = self.holder(seat).is_some();
            let changes_team = former_team.is_some_and(|team| team != self.teams.of(seat));
            let is_taken_over = self.played_by(seat).is_some();
            // A bot's kills leave the scoreboard with it, so in a deathmatch the bot with the fewest makes way.
            let kills = if game.mode().is_spike() { 0 } else { game.seat_totals(seat).kills };
            (replaces_a_person, changes_team, self.people_on_team_of(seat), kills, !game.is_alive(seat), is_taken_over)
        };
        seats.into_iter().min_by_key(preference).ok_or(SpectateReason::Full)
    }

    fn people_on_team_of(&self, seat: Seat) -> usize {
        self.teams.teammates(seat).filter(|&other| self.holder(other).is_some()).count()
    }

    /// The team that this visitor last had in this match, going by their cookie, or in the public match their address.
    fn former_team(&self, visitor: &Visitor) -> Option<Team> {
        let by_session = self.departures.iter().rfind(|past| past.visitor.has_session_of(visitor));
        let by_source = || self.departures.iter().rfind(|past| self.policy.share_source(&past.visitor, visitor));
        by_session.or_else(|| by_source().filter(|_| self.policy != SeatPolicy::Room)).map(|past| past.team)
    }

    /// Moves the player now if that gives no secret away. Otherwise it answers `AfterThisRound`, and moves them then.
    /// Asking for one's own team cancels that.
    pub fn change_team(&mut self, from: Seat, team: Team, game: &Match) -> Result<(), Refusal> {
        let is_own_team = team == self.teams.of(from);
        let free_seats = self.teams.members(team).filter(|&seat| self.holder(seat).is_none());
        let free_seat = free_seats.min_by_key(|&seat| !game.is_alive(seat));
        let may_change_now = self.may_change_team_now(from, game);
        let holder = self.holder_mut(from).ok_or(Refusal::NoSeat)?;
        holder.wanted_team = None;
        if is_own_team {
            return Ok(());
        }
        let seat = free_seat.ok_or(Refusal::TeamFull)?;
        if !may_change_now {
            holder.wanted_team = Some(team);
            return Err(Refusal::AfterThisRound);
        }
        if let Some(holder) = self.take_holder(from) {
            let holder = SeatHolder { controller: PlayerController::default(), has_changed_team: true, ..holder };
            self.assign(seat, holder, Arrival::ChangedTeam);
        }
        Ok(())
    }

    /// Never there and back. In a later buy phase, only someone who leaves no person's purchases behind.
    fn may_change_team_now(&self, seat: Seat, game: &Match) -> bool {
        let leaves_only_bots = game.round().phase == Phase::Buy && self.people_on_team_of(seat) == 1;
        self.holder(seat).is_some_and(|holder| !holder.has_changed_team) && (is_picking_teams(game) || leaves_only_bots)
    }

    pub(super) fn apply_team_changes(&mut self, game: &Match) {
        for seat in 0..SEATS {
            if let Some((id, team)) = self.holder(seat).and_then(|holder| holder.connection().zip(holder.wanted_team))
                && self.may_change_team_now(seat, game)
                && let Err(refusal) = self.change_team(seat, team, game)
            {
                self.events.push((id, SeatEvent::Refused(refusal)));
            }
        }
    }
}
