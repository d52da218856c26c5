//! What a private room adds to an arena: a choice of team, and a host who sets options, restarts and kicks.

use super::{Arena, ConnectionId, Visitor};
use crate::engine::rate_limiter::Rate;
use crate::shooter::bots::Level;
use crate::shooter::map::{MAPS, Map};
use crate::shooter::protocol::command::Refusal;
use crate::shooter::protocol::{Alert, Difficulty, RoomInfo, RoomOptions};
use crate::shooter::rules::{Seat, Team};
use std::time::Duration;

/// Restarts are limited because each builds a new match, and sends everybody in the room a hello.
const RESTART_RATE: Rate = Rate::every(Duration::from_secs(5), 5);
/// How long a host may be gone before the player who has been in the room longest takes over.
const HOST_TIMEOUT: Duration = Duration::from_secs(60);

/// Who may set a room up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Host {
    Session(u128),
    /// The room was made by a program with no cookie, so whoever joins first becomes host.
    FirstVisitor,
    /// A host with no cookie, known only by their connection.
    Connection(ConnectionId),
}

impl Host {
    fn of(id: ConnectionId, session: Option<u128>) -> Self {
        session.map_or(Self::Connection(id), Self::Session)
    }
}

#[derive(Clone, Debug)]
pub struct PrivateRoom {
    pub options: RoomOptions,
    pub host: Host,
}

impl RoomOptions {
    /// Checks that the mode has such a map, and gives its name the map's own spelling.
    pub fn checked(mut self) -> Result<Self, Refusal> {
        if let Some(name) = &mut self.map {
            name.clone_from(&Map::named(name).filter(|map| map.supports(self.mode)).ok_or(Refusal::UnknownMap)?.name);
        }
        Ok(self)
    }

    pub(super) const fn level(&self) -> Level {
        match self.bots {
            Difficulty::Easy => Level::Easy,
            Difficulty::Normal => Level::Normal,
            Difficulty::Hard => Level::Hard,
        }
    }
}

impl Arena {
    fn is_host(&self, id: ConnectionId) -> bool {
        let session = self.connections.get(&id).and_then(|connection| connection.visitor.session);
        self.room.as_ref().is_some_and(|room| room.host == Host::of(id, session))
    }

    pub(super) fn on_join_room(&mut self, id: ConnectionId, visitor: &Visitor) {
        if let Some(room) = self.room.as_mut().filter(|room| room.host == Host::FirstVisitor) {
            room.host = Host::of(id, visitor.session);
        }
    }

    pub(super) fn on_leave_room(&mut self, id: ConnectionId, now: Duration) {
        if let Some(room) = self.room.as_mut().filter(|room| room.host == Host::Connection(id)) {
            room.host = Host::FirstVisitor;
        }
        // An empty room does not tick, so the host's minute has to start here.
        self.update_host(now);
    }

    /// Hands the room on once its host has been gone too long.
    pub(super) fn update_host(&mut self, now: Duration) {
        let Some(room) = &mut self.room else { return };
        if self.connections.iter().any(|(&id, connection)| room.host == Host::of(id, connection.visitor.session)) {
            self.host_absent_since = None;
            return;
        }
        if now < *self.host_absent_since.get_or_insert(now) + HOST_TIMEOUT {
            return;
        }
        let connected =
            self.seating.holders().filter_map(|(seat, holder)| Some((holder.arrived_by, holder.connection()?, seat)));
        let Some((_, id, seat)) = connected.min() else { return };
        let Some(connection) = self.connections.get_mut(&id) else { return };
        (room.host, self.host_absent_since) = (Host::of(id, connection.visitor.session), None);
        // Only a hello says who may set the room up.
        connection.queue_hello();
        connection.alert(Alert::NewHost, "The host has left, so you are the host now.");
        let message = format!("{} is the host now.", self.roster[seat].name);
        self.alert_room(id, Alert::NewHost, |_| message.clone());
    }

    pub(super) fn room_info(&self, id: ConnectionId) -> Option<RoomInfo> {
        let maps = MAPS.iter().map(|map| map.name.clone()).collect();
        let options = self.room.as_ref()?.options.clone();
        Some(RoomInfo { options, maker: self.is_host(id), maps, last_match: self.last_match.clone() })
    }

    pub(super) fn choose_team(&mut self, id: ConnectionId, team: Team) -> Result<(), Refusal> {
        self.room.as_ref().ok_or(Refusal::NotARoom)?;
        self.limit_chat_rate(id)?;
        let seat = self.seating.seat_of_connection(id).ok_or(Refusal::NoSeat)?;
        self.seating.change_team(seat, team, &self.game)?;
        self.apply_seat_events();
        Ok(())
    }

    fn room_as_host(&mut self, id: ConnectionId) -> Result<&mut PrivateRoom, Refusal> {
        let is_host = self.is_host(id);
        let room = self.room.as_mut().ok_or(Refusal::NotARoom)?;
        if is_host { Ok(room) } else { Err(Refusal::NotTheMaker) }
    }

    /// Starts a new match at the next tick. The one under way is abandoned, and never stored.
    pub(super) fn restart(&mut self, id: ConnectionId, options: Option<RoomOptions>) -> Result<(), Refusal> {
        self.room_as_host(id)?;
        let options = options.map(RoomOptions::checked).transpose()?;
        if !self.restart_limiter.try_acquire(1, RESTART_RATE, self.time_played()) {
            return Err(Refusal::TooFast);
        }
        if let Some(options) = options {
            self.room_as_host(id)?.options = options;
        }
        self.restart_due = true;
        Ok(())
    }

    pub(super) fn kick_as_host(&mut self, id: ConnectionId, seat: Seat) -> Result<(), Refusal> {
        self.room_as_host(id)?;
        let target = self
            .seating
            .holder(seat)
            .filter(|holder| holder.connection() != Some(id))
            .ok_or(Refusal::NobodyToRemove)?;
        if let Some(target) = target.connection() {
            self.announce_departure(target, "was kicked");
        }
        self.seating.kick(seat);
        self.apply_seat_events();
        Ok(())
    }
}
