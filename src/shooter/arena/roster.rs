//! Passes on what the seating decides: to each socket, to the roster that everybody sees, and to the statistics.

use super::seating::{Arrival, SeatEvent};
use super::{Arena, BOT_NAMES, ConnectionId};
use crate::shooter::protocol::{Alert, RosterEntry, ServerMessage, close};
use crate::shooter::replay::{LineupEntry, PersonId};
use crate::shooter::rules::{SEATS, Seat};

impl Arena {
    /// Call it after anything that may have changed a seat or a name.
    pub(super) fn apply_seat_events(&mut self) {
        for (seat, occupied) in self.seating.occupied_seats(self.has_bots()).into_iter().enumerate() {
            self.game.set_occupied(seat, occupied);
        }
        self.update_roster();
        self.room_broadcast.is_stale = true;
        for (id, event) in self.seating.take_events() {
            let Some(connection) = self.connections.get_mut(&id) else { continue };
            match event {
                SeatEvent::Seated(seat, arrival) => {
                    connection.move_to(Ok(seat));
                    self.announce_arrival(id, seat, arrival);
                }
                SeatEvent::Queued(reason) => connection.move_to(Err(reason)),
                SeatEvent::Replaced => connection.close(close::REPLACED, "This match is open in another tab."),
                SeatEvent::Kicked => connection.close(close::REMOVED, "You were kicked from this room."),
                SeatEvent::Refused(refusal) => connection.refuse(refusal, None),
                SeatEvent::LostTakeover => {
                    connection
                        .alert(Alert::TakeoverEnded, "A new player has taken that bot's seat, so you follow them.");
                }
                SeatEvent::IdleWarning => {
                    connection
                        .alert(Alert::IdleWarning, "You are idle. Move, or your seat goes to someone who is waiting.");
                }
            }
        }
    }

    fn update_roster(&mut self) {
        let roster: Vec<_> = (0..SEATS).map(|seat| self.roster_entry(seat)).collect();
        if roster != self.roster {
            self.roster_json = ServerMessage::Roster { roster: roster.clone() }.to_json();
            self.roster = roster;
            self.connections.values_mut().for_each(|connection| connection.roster_due = true);
        }
        let person = |seat| self.seating.holder(seat).map_or(PersonId::Bot(seat), |holder| holder.person);
        let lineup = std::array::from_fn(|seat| LineupEntry {
            holder: person(seat),
            name: &self.roster[seat].name,
            played_by: self.roster[seat].played_by,
        });
        self.stats.set_lineup(&lineup, &mut self.game);
    }

    fn roster_entry(&self, seat: Seat) -> RosterEntry {
        let Some(holder) = self.seating.holder(seat) else {
            let name = BOT_NAMES[seat].to_owned();
            return RosterEntry { name, played_by: self.seating.played_by(seat), ..RosterEntry::default() };
        };
        RosterEntry {
            name: holder.profile.shown_name(Some(seat)),
            human: true,
            speaker: Some(holder.profile.speaker),
            away: holder.connection().is_none(),
            idle: holder.has_idle_warning(),
            played_by: None,
        }
    }

    fn announce_arrival(&mut self, id: ConnectionId, seat: Seat, arrival: Arrival) {
        if arrival == Arrival::AfterWaiting {
            self.alert_seat(seat, Alert::Seated, "You have a seat, and are in the match.");
        }
        let (name, teams) = (self.roster[seat].name.clone(), self.game.teams());
        let has_teams = self.room.as_ref().is_some_and(|room| room.options.has_teams());
        let team = |reader: Option<Seat>| match reader.filter(|_| has_teams) {
            Some(reader) if teams.are_enemies(seat, reader) => "the other team",
            Some(_) => "your team",
            None => "the players",
        };
        match arrival {
            // A newcomer has not yet sent their name.
            Arrival::Joined => {
                self.alert_room(id, Alert::Joined, |reader| format!("A friend has joined {}.", team(reader)))
            }
            Arrival::AfterWaiting | Arrival::ChangedTeam => {
                self.alert_room(id, Alert::Joined, |reader| format!("{name} has joined {}.", team(reader)));
            }
            Arrival::Reconnected if self.is_regrouping() => {}
            Arrival::Reconnected => self.alert_room(id, Alert::Joined, |_| format!("{name} is back.")),
            Arrival::NewSocket | Arrival::ChangedSeat => {}
        }
    }

    /// Call it before the seating forgets the socket.
    pub(super) fn announce_departure(&mut self, id: ConnectionId) {
        if let Some(seat) = self.seating.seat_of_connection(id).filter(|_| !self.is_regrouping()) {
            let message = format!("{} has left.", self.roster[seat].name);
            self.alert_room(id, Alert::Left, |_| message.clone());
        }
    }

    pub(super) fn alert_seat(&mut self, seat: Seat, alert: Alert, message: &str) {
        if let Some(connection) =
            self.seating.holder(seat).and_then(|holder| self.connections.get_mut(&holder.connection()?))
        {
            connection.alert(alert, message);
        }
    }

    /// Tells a private room about one of its members, in words that suit each reader's seat. In the public match,
    /// strangers come and go unannounced.
    pub(super) fn alert_room(
        &mut self,
        about: ConnectionId,
        alert: Alert,
        message_for: impl Fn(Option<Seat>) -> String,
    ) {
        if self.room.is_none() {
            return;
        }
        for member in self.seating.members() {
            let reader = member.connection.filter(|&id| id != about);
            if let Some(connection) = reader.and_then(|id| self.connections.get_mut(&id)) {
                connection.alert(alert, &message_for(member.seat));
            }
        }
    }
}
