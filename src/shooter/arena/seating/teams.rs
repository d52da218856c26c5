//! Which team and seat a visitor gets, and when they may change team.
//!
//! A moment on a team shows its positions, purchases and spike carrier. So the rule throughout is that one person does
//! not see both teams in one round.

use super::{SeatPolicy, Seating, Visitor};
use crate::shooter::modes::Match;
use crate::shooter::protocol::{MemberId, SpectateReason};
use crate::shooter::rules::{SEATS, Seat, Team, Teams};
use arrayvec::ArrayVec;
use std::time::Duration;

/// When a room's players pick teams: between rounds, and in the first buy phase, while everybody is still arriving.
fn is_picking_teams(game: &Match) -> bool {
    let round = game.round();
    if round.phase.is_buying() { round.number == 1 } else { !round.phase.is_in_play() }
}

/// A deathmatch has no rounds to wait for, and a lobby's warm-up counts for nothing.
fn teams_have_secrets(game: &Match) -> bool {
    game.mode().is_spike()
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
            None => !at_limit && self.layout.is_open[seat],
            Some(holder) => {
                may_replace && holder.can_be_replaced(now) && (!at_limit || shares_address(&holder.visitor))
            }
        };
        let mut seats: ArrayVec<Seat, SEATS> = (0..SEATS).filter(is_open).collect();
        if seats.len() <= reserved_for.len() {
            return Err(if at_limit { SpectateReason::Address } else { SpectateReason::Full });
        }

        for (team, reason) in self.teams_seen_by(visitor, None, game) {
            seats.retain(|seat| self.layout.teams.of(*seat) == team);
            if seats.is_empty() {
                return Err(reason);
            }
        }

        let former_team = self.former_team(visitor);
        let preference = |&seat: &Seat| {
            let replaces_a_person = self.holder(seat).is_some();
            let changes_team = former_team.is_some_and(|team| team != self.layout.teams.of(seat));
            let is_taken_over = self.played_by(seat).is_some();
            // A bot's kills leave the scoreboard with it, so in a deathmatch the bot with the fewest makes way.
            let kills = if game.mode().is_spike() { 0 } else { game.seat_totals(seat).kills };
            (replaces_a_person, changes_team, self.people_on_team_of(seat), kills, !game.is_alive(seat), is_taken_over)
        };
        seats.into_iter().min_by_key(preference).ok_or(SpectateReason::Full)
    }

    /// Each team that this visitor may have seen in this round, in another window or on an earlier visit, with the reason
    /// to give if that keeps them out.
    pub(super) fn teams_seen_by(
        &self,
        visitor: &Visitor,
        member: Option<MemberId>,
        game: &Match,
    ) -> impl Iterator<Item = (Team, SpectateReason)> {
        let is_room = self.policy == SeatPolicy::Room;
        let source_counts = !(is_room && is_picking_teams(game));
        let may_be_visitor = move |other: &Visitor| {
            other.has_session_of(visitor) || (source_counts && self.policy.share_source(other, visitor))
        };
        let reason = if is_room { SpectateReason::NextRound } else { SpectateReason::TeamFull };
        let other_windows = self.holders().filter(move |(_, holder)| may_be_visitor(&holder.visitor));
        let earlier_visits = self
            .departures
            .iter()
            .filter(move |past| past.is_this_round && (Some(past.member) == member || may_be_visitor(&past.visitor)));
        let has_secrets = teams_have_secrets(game);
        other_windows
            .map(move |(seat, _)| (self.layout.teams.of(seat), reason))
            .chain(earlier_visits.map(|past| (past.team, SpectateReason::NextRound)))
            .filter(move |_| has_secrets)
    }

    fn people_on_team_of(&self, seat: Seat) -> usize {
        self.layout.teams.teammates(seat).filter(|&other| self.holder(other).is_some()).count()
    }

    /// The team that this visitor last had, going by their cookie, or in the public match their address.
    fn former_team(&self, visitor: &Visitor) -> Option<Team> {
        let by_session = self.departures.iter().rfind(|past| past.visitor.has_session_of(visitor));
        let by_source = || self.departures.iter().rfind(|past| self.policy.share_source(&past.visitor, visitor));
        let in_this_match = by_session.or_else(|| by_source().filter(|_| self.policy != SeatPolicy::Room));
        self.usual_team(visitor).or(in_this_match.map(|past| past.team))
    }

    /// The team that a room remembers for someone who left it.
    pub(super) fn usual_team(&self, visitor: &Visitor) -> Option<Team> {
        self.regulars.team_of(visitor.session).filter(|_| self.layout.teams == Teams::FIVE_A_SIDE)
    }

    pub fn remember_team(&mut self, player: u128, seat: Seat) {
        if self.policy == SeatPolicy::Room && self.layout.teams == Teams::FIVE_A_SIDE {
            self.regulars.remember(player, self.layout.teams.of(seat));
        }
    }

    /// Never there and back. In a later buy phase, only someone who leaves no person's purchases behind, and whose own
    /// go to no person, as they would in a swap.
    pub(super) fn may_change_team_now(&self, seat: Seat, moves_alone: bool, game: &Match) -> bool {
        let leaves_only_bots = moves_alone && game.round().phase.is_buying() && self.people_on_team_of(seat) == 1;
        let is_first_change = self.holder(seat).is_some_and(|holder| !holder.has_changed_team);
        !teams_have_secrets(game) || (is_first_change && (is_picking_teams(game) || leaves_only_bots))
    }
}
