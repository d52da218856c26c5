//! Who a room's host is, and how the room passes to someone else.
//!
//! A group keeps one link for weeks, so being away does not cost a host the room for good. Whoever takes over stands in
//! for them: to the end of the evening if they walked out of it, and otherwise only until they arrive.

use super::seating::Member;
use super::{Arena, ConnectionId, PrivateRoom, Visitor};
use crate::engine::rate_limiter::RateLimiter;
use crate::shooter::protocol::command::Refusal;
use crate::shooter::protocol::{Alert, MemberId};
use std::time::Duration;

/// How long a host may be gone before whoever has been in the room longest takes over.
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
    pub(super) fn of(id: ConnectionId, visitor: &Visitor) -> Self {
        visitor.session.map_or(Self::Connection(id), Self::Session)
    }

    pub(super) const fn player_id(self) -> Option<u128> {
        if let Self::Session(player_id) = self { Some(player_id) } else { None }
    }

    fn is(self, member: &Member) -> bool {
        match self {
            Self::Session(session) => member.visitor.session == Some(session),
            Self::Connection(id) => member.connection == Some(id),
            Self::FirstVisitor => false,
        }
    }
}

impl PrivateRoom {
    pub(super) fn is_usual_host(&self, visitor: &Visitor) -> bool {
        self.usual_host.is_some() && self.usual_host == visitor.session
    }
}

/// The timer and rate limits of whoever is host.
#[derive(Default)]
pub struct HostState {
    absent_since: Option<Duration>,
    /// A host who is no stand-in has been here since the room was last empty.
    has_usual_host_been: bool,
    pub changes: RateLimiter,
    pub restarts: RateLimiter,
}

impl Arena {
    pub(super) fn is_host(&self, id: ConnectionId) -> bool {
        self.host_member().is_some_and(|host| host.connection == Some(id))
    }

    /// None while the host has no place in the room.
    pub(super) fn host_member(&self) -> Option<Member<'_>> {
        let host = self.room.as_ref()?.host;
        self.seating.members().find(|member| host.is(member))
    }

    pub(super) fn on_join_room(&mut self, id: ConnectionId, visitor: &Visitor) {
        if let Some(room) = self.room.as_mut().filter(|room| room.host == Host::FirstVisitor) {
            room.host = Host::of(id, visitor);
        }
        let Some((room, member)) = self.room.as_ref().zip(self.seating.member_of_connection(id)) else { return };
        if room.is_usual_host(visitor) && !self.host_state.has_usual_host_been {
            self.make_host(member.id(), "You are the host again.");
        }
        let has_stand_in = self.room.as_ref().is_some_and(|room| room.usual_host.is_some());
        self.host_state.has_usual_host_been |= !has_stand_in && self.is_host(id);
    }

    pub(super) fn on_leave_room(&mut self, id: ConnectionId, now: Duration) {
        if let Some(room) = self.room.as_mut().filter(|room| room.host == Host::Connection(id)) {
            room.host = Host::FirstVisitor;
        }
        self.host_state.has_usual_host_been &= !self.connections.is_empty();
        // An empty room does not tick, so the host's minute has to start here.
        self.update_host(now);
    }

    /// Hands the room on once its host has been gone too long.
    pub(super) fn update_host(&mut self, now: Duration) {
        let Some(room) = &self.room else { return };
        let usual_host = room.usual_host.or(room.host.player_id());
        let present = self.host_member().filter(|host| host.connection.is_some()).map(|host| host.id());
        for (_, holder) in self.seating.holders_mut() {
            holder.is_host = present == Some(holder.profile.member);
        }
        if present.is_some() {
            self.host_state.absent_since = None;
        } else if now >= *self.host_state.absent_since.get_or_insert(now) + HOST_TIMEOUT {
            let connected = self.seating.members().filter(|member| member.connection.is_some());
            let is_usual_host = |member: &Member| usual_host.is_some() && member.visitor.session == usual_host;
            let heir = connected.min_by_key(|member| (!is_usual_host(member), member.id())).map(|member| member.id());
            if let Some((heir, room)) = heir.zip(self.room.as_mut()) {
                room.usual_host = usual_host;
                self.make_host(heir, "The host has left, so you are the host now.");
            }
        }
    }

    pub(super) fn hand_over(&mut self, id: ConnectionId, to: MemberId) -> Result<(), Refusal> {
        self.room_as_host(id)?;
        if self.seating.member(to).ok_or(Refusal::UnknownMember)?.connection == Some(id) {
            return Ok(());
        }
        self.make_host(to, "You are the host now.").ok_or(Refusal::MemberAway)
    }

    /// Returns None for someone who is not connected.
    fn make_host(&mut self, member: MemberId, message: &str) -> Option<()> {
        let member = self.seating.member(member)?;
        let (id, name) = (member.connection?, member.name());
        if let Some(last_host) = self.host_member().and_then(|host| host.connection) {
            self.connections.entry(last_host).and_modify(|connection| connection.queue_hello());
        }
        let room = self.room.as_mut()?;
        room.usual_host.take_if(|usual_host| Some(*usual_host) == member.visitor.session);
        (room.host, self.host_state.absent_since) = (Host::of(id, member.visitor), None);
        let connection = self.connections.get_mut(&id)?;
        // A hello says who may set the room up.
        connection.queue_hello();
        connection.alert(Alert::NewHost, message);
        self.alert_room(id, Alert::NewHost, |_| format!("{name} is the host now."));
        self.room_broadcast.is_stale = true;
        Some(())
    }
}
