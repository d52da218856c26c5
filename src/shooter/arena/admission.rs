//! Who may be in a room: its size limit, and the host's kicks and bans.

use super::{Arena, ConnectionId, Host, Visitor};
use crate::shooter::protocol::command::Refusal;
use crate::shooter::protocol::{Alert, MemberId, close};
use crate::shooter::rules::Seat;

/// Players and bench together.
pub(super) const MAX_MEMBERS: usize = 50;
pub(super) const MAX_BANS: usize = 100;
const KICKED: &str = "You were kicked from this room. You may join it again.";
const BANNED: &str = "You were kicked from this room, and cannot come back unless its host lifts the ban.";

/// It lasts as long as the room, unless the host lifts it.
#[derive(Clone, Debug)]
pub struct RoomBan {
    pub member: MemberId,
    pub name: String,
    pub session: Option<u128>,
    /// Stops them from coming back in a private window. It is left out if anyone else in the room is at that address.
    pub address_hash: Option<u32>,
}

impl RoomBan {
    fn covers(&self, visitor: &Visitor, salt: &[u8]) -> bool {
        (self.session.is_some() && self.session == visitor.session)
            || (self.address_hash.is_some() && self.address_hash == address_hash(visitor, salt))
    }
}

/// A ban is stored, so it keeps no address.
fn address_hash(visitor: &Visitor, salt: &[u8]) -> Option<u32> {
    visitor.client_address().map(|address| address.short_hash(salt))
}

/// What a kick keeps out afterwards.
#[derive(Clone, Copy, PartialEq, Eq)]
enum BanScope {
    Nothing,
    Cookie,
    CookieAndAddress,
}

impl Arena {
    /// Closes a new connection that the room cannot take. Its host, and anyone who has a place in it, always get in.
    pub(super) fn close_if_not_admitted(&mut self, id: ConnectionId, visitor: &Visitor) -> bool {
        let Some(room) = &self.room else { return false };
        let is_host = room.host == Host::of(id, visitor) || room.is_usual_host(visitor);
        if is_host || self.seating.members().any(|it| it.visitor.has_session_of(visitor)) {
            return false;
        }
        let (code, reason) = if room.bans.iter().any(|ban| ban.covers(visitor, self.settings.address_salt)) {
            (close::REMOVED, BANNED.to_owned())
        } else if self.make_space() {
            return false;
        } else {
            (close::FULL, format!("This room is full: it holds {MAX_MEMBERS} people, the bench included."))
        };
        self.connections.entry(id).and_modify(|connection| connection.close(code, &reason));
        true
    }

    /// Returns whether one more person fits. A place kept on the bench gives way, or a visitor who changed cookies could
    /// fill the room with one socket.
    fn make_space(&mut self) -> bool {
        if self.seating.members().count() >= MAX_MEMBERS {
            let kept = self.seating.members().find(|member| member.seat.is_none() && member.connection.is_none());
            let Some(kept) = kept.map(|member| member.id()) else { return false };
            self.seating.kick(kept);
        }
        true
    }

    pub(super) fn kick(&mut self, id: ConnectionId, member: MemberId, ban: bool) -> Result<(), Refusal> {
        self.room_as_host(id)?;
        self.kick_member(id, member, if ban { BanScope::CookieAndAddress } else { BanScope::Nothing })
    }

    pub(super) fn remove(&mut self, id: ConnectionId, seat: Seat) -> Result<(), Refusal> {
        self.room_as_host(id)?;
        let member = self.seating.holder(seat).ok_or(Refusal::NobodyToRemove)?.profile.member;
        self.kick_member(id, member, BanScope::Cookie)
    }

    fn kick_member(&mut self, host: ConnectionId, member: MemberId, scope: BanScope) -> Result<(), Refusal> {
        let target = self.seating.member(member).ok_or(Refusal::UnknownMember)?;
        if target.connection == Some(host) {
            return Err(Refusal::NobodyToRemove);
        }
        let has_neighbours =
            self.seating.members().any(|other| other.id() != member && other.visitor.has_address_of(target.visitor));
        let ban = RoomBan {
            member,
            name: target.name(),
            session: target.visitor.session.filter(|_| scope != BanScope::Nothing),
            address_hash: address_hash(target.visitor, self.settings.address_salt)
                .filter(|_| scope == BanScope::CookieAndAddress && !has_neighbours),
        };
        let (socket, message) = (target.connection, format!("{} was kicked.", ban.name));
        let is_banned = ban.session.is_some() || ban.address_hash.is_some();
        if let Some(room) = self.room.as_mut().filter(|_| is_banned) {
            if room.bans.len() >= MAX_BANS {
                return Err(Refusal::TooManyBans);
            }
            room.usual_host.take_if(|usual_host| Some(*usual_host) == ban.session);
            room.bans.push(ban);
        }
        if let Some(socket) = socket {
            let reason = if is_banned { BANNED } else { KICKED };
            self.connections.entry(socket).and_modify(|connection| connection.close(close::REMOVED, reason));
            self.alert_room(socket, Alert::Left, |_| message.clone());
        }
        self.seating.kick(member);
        self.apply_seat_events();
        Ok(())
    }

    pub(super) fn unban(&mut self, id: ConnectionId, member: MemberId) -> Result<(), Refusal> {
        self.room_as_host(id)?.bans.retain(|ban| ban.member != member);
        Ok(())
    }
}
