//! Requests that arrange a room's teams: a player's own choice, and the host's moves, shuffle, rotation, lock and names.

use super::seating::{AskedBy, Move, Place};
use super::{Arena, ConnectionId};
use crate::engine::random;
use crate::shooter::protocol::command::Refusal;
use crate::shooter::protocol::{MemberId, TEAM_NAME_LIMIT, sanitize};
use crate::shooter::rules::{TEAM_SIZE, Team};
use rand::seq::SliceRandom;

impl Arena {
    /// A member's own choice of a team, or with None of the bench.
    pub(super) fn choose_place(&mut self, id: ConnectionId, team: Option<Team>) -> Result<(), Refusal> {
        if self.room.as_ref().ok_or(Refusal::NotARoom)?.is_locked && !self.is_host(id) {
            return Err(Refusal::TeamsLocked);
        }
        self.limit_chat_rate(id)?;
        let member = self.seating.member_of_connection(id).ok_or(Refusal::NoSeat)?.id();
        let asked_by = if self.is_host(id) { AskedBy::Host } else { AskedBy::Guest };
        self.move_members(vec![Move { member, to: team.map_or(Place::SittingOut, Place::Team) }], asked_by)
    }

    pub(super) fn move_member(
        &mut self,
        id: ConnectionId,
        member: MemberId,
        team: Option<Team>,
    ) -> Result<(), Refusal> {
        self.room_as_host(id)?;
        self.place_of(member)?;
        self.move_as_host(vec![Move { member, to: team.map_or(Place::Bench, Place::Team) }])
    }

    pub(super) fn swap(&mut self, id: ConnectionId, [one, other]: [MemberId; 2]) -> Result<(), Refusal> {
        self.room_as_host(id)?;
        let (here, there) = (self.place_of(one)?, self.place_of(other)?);
        if here == there {
            return Ok(());
        }
        self.move_as_host(vec![Move { member: one, to: there }, Move { member: other, to: here }])
    }

    /// Deals the players into two teams at random, as evenly as can be.
    pub(super) fn shuffle(&mut self, id: ConnectionId) -> Result<(), Refusal> {
        self.require_host_in_team_lobby(id)?;
        let mut players: Vec<_> = self.seating.holders().map(|(_, holder)| holder.profile.member).collect();
        players.shuffle(&mut random::stream((self.seeds)(), "shuffle", 0));
        let moves = players.into_iter().enumerate().map(|(index, member)| Move { member, to: Place::Team(index % 2) });
        self.move_as_host(moves.collect())
    }

    /// The teams trade numbers and keep their names, so the other one attacks first.
    pub(super) fn swap_sides(&mut self, id: ConnectionId) -> Result<(), Refusal> {
        self.require_host_in_team_lobby(id)?;
        if let Some(room) = &mut self.room {
            room.team_names.reverse();
        }
        self.seating.regulars.swap_teams();
        let across = |seat| Place::Team(usize::from(seat < TEAM_SIZE));
        let moves =
            self.seating.holders().map(|(seat, holder)| Move { member: holder.profile.member, to: across(seat) });
        self.move_as_host(moves.collect())
    }

    /// Brings the bench on, in order: into free seats first, and then in place of those who have been seated longest.
    pub(super) fn rotate_bench(&mut self, id: ConnectionId) -> Result<(), Refusal> {
        self.room_as_host(id)?;
        self.require_lobby()?;
        let seating = &self.seating;
        let mut seats: Vec<_> = (0..2).flat_map(|team| seating.open_seats(team)).collect();
        // Free seats alternate between the teams.
        seats.sort_by_key(|&seat| (seating.holder(seat).map(|holder| holder.seated_order), seat % TEAM_SIZE));
        let waiting = seating.members().filter(|it| it.seat.is_none() && it.connection.is_some() && !it.is_sitting_out);
        let mut moves = Vec::new();
        for (member, seat) in waiting.zip(seats) {
            moves.push(Move { member: member.id(), to: seating.place_of_seat(Some(seat)) });
            moves.extend(seating.holder(seat).map(|holder| Move { member: holder.profile.member, to: Place::Bench }));
        }
        if moves.is_empty() {
            return Err(Refusal::BenchEmpty);
        }
        self.move_as_host(moves)
    }

    pub(super) fn lock_teams(&mut self, id: ConnectionId, locked: bool) -> Result<(), Refusal> {
        self.room_as_host(id)?.is_locked = locked;
        if locked {
            self.seating.cancel_guests_moves();
        }
        self.update_seat_layout();
        Ok(())
    }

    /// An empty name goes back to the default.
    pub(super) fn name_team(&mut self, id: ConnectionId, team: Team, typed: &str) -> Result<(), Refusal> {
        let room = self.room_as_host(id)?;
        let mut renamed = room.clone();
        let name = sanitize(typed);
        if !TEAM_NAME_LIMIT.allows(&name) {
            return Err(Refusal::BadTeamName);
        }
        *renamed.team_names.get_mut(team).ok_or(Refusal::UnknownTeam)? = Some(name).filter(|name| !name.is_empty());
        if renamed.team_name(0).to_lowercase() == renamed.team_name(1).to_lowercase() {
            return Err(Refusal::BadTeamName);
        }
        *room = renamed;
        Ok(())
    }

    fn require_host_in_team_lobby(&mut self, id: ConnectionId) -> Result<(), Refusal> {
        if !self.room_as_host(id)?.options.has_teams() {
            return Err(Refusal::UnknownTeam);
        }
        self.require_lobby()
    }

    fn place_of(&self, member: MemberId) -> Result<Place, Refusal> {
        Ok(self.seating.place_of_seat(self.seating.member(member).ok_or(Refusal::UnknownMember)?.seat))
    }

    /// A move that has to wait is no refusal to a host, who sees it in the room's state.
    fn move_as_host(&mut self, moves: Vec<Move>) -> Result<(), Refusal> {
        match self.move_members(moves, AskedBy::Host) {
            Err(Refusal::AfterThisRound) => Ok(()),
            outcome => outcome,
        }
    }

    fn move_members(&mut self, moves: Vec<Move>, asked_by: AskedBy) -> Result<(), Refusal> {
        if moves.iter().filter_map(|it| it.to.team()).any(|team| self.seating.open_seats(team).next().is_none()) {
            return Err(Refusal::UnknownTeam);
        }
        let outcome = self.seating.move_members(moves, asked_by, &self.game);
        self.apply_seat_events();
        outcome
    }
}
