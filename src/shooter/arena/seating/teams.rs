//! Which team a visitor joins and in which seat, and changing team in a private room.

use super::{SeatHolder, Seating, Visitor};
use crate::shooter::arena::LinkId;
use crate::shooter::modes::Match;
use crate::shooter::protocol::SpectateReason;
use crate::shooter::protocol::command::Refusal;
use crate::shooter::rules::{SEATS, Seat, Team, seats_of, team_of};
use std::time::Duration;

impl Seating {
    /// An empty seat before one that gives way, then the team with fewer people, then a living bot that nobody drives.
    pub(super) fn seat_for(
        &self,
        visitor: &Visitor,
        may_unseat: bool,
        game: &Match,
        now: Duration,
    ) -> Result<Seat, SpectateReason> {
        let at_limit = self.seats_at_address(visitor).count() >= self.seats_per_address;
        let is_open = |&seat: &Seat| match self.tenant(seat) {
            None => !at_limit,
            Some(tenant) => {
                may_unseat && tenant.gives_way(now) && (!at_limit || tenant.visitor.has_address_of(visitor))
            }
        };
        let mut open = (0..SEATS).filter(is_open).peekable();
        let refusal = if at_limit { SpectateReason::Address } else { SpectateReason::Full };
        open.peek().ok_or(refusal)?;

        let same_source = self.tenants().find(|(_, tenant)| tenant.visitor.has_source_of(visitor));
        let team = same_source.map(|(seat, _)| team_of(seat)).or_else(|| self.former_team(visitor));
        let people_with = |seat| seats_of(team_of(seat)).filter(|&mate| self.seats[mate].is_some()).count();
        let taken_over = |body| self.tenants().any(|(seat, tenant)| tenant.pilot.body(seat) == body);
        open.filter(|&seat| team.is_none_or(|team| team == team_of(seat)))
            .min_by_key(|&seat| (self.seats[seat].is_some(), people_with(seat), !game.is_alive(seat), taken_over(seat)))
            .ok_or(refusal)
    }

    fn former_team(&self, visitor: &Visitor) -> Option<Team> {
        let last_with =
            |same: fn(&Visitor, &Visitor) -> bool| self.departed.iter().rfind(|(past, _)| same(past, visitor));
        last_with(Visitor::has_session_of).or_else(|| last_with(Visitor::has_source_of)).map(|&(_, team)| team)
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
        if let Some(SeatHolder { visitor, voice, .. }) = self.seats[from].take() {
            self.sit(seat, id, visitor, voice);
        }
        Ok(())
    }

    pub(super) fn grant_team_changes(&mut self, game: &Match) {
        let wishing = self.tenants().filter(|(_, tenant)| tenant.wants_other_team);
        let wishes: Vec<_> = wishing.filter_map(|(seat, tenant)| Some((tenant.link()?, 1 - team_of(seat)))).collect();
        for (id, team) in wishes {
            // They have been told to wait, and will see if the team has filled meanwhile.
            let _ = self.change_team(id, team, game);
        }
    }
}
