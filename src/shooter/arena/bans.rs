//! Keeping a player who was kicked by a vote out of the public match for a while.

use super::{Arena, ConnectionId, Visitor};
use crate::shooter::protocol::close;
use std::time::Duration;

const BAN_TIME: Duration = Duration::from_secs(15 * 60);

/// It covers the cookie and the address, so that changing one of them does not lift it.
pub struct Ban {
    visitor: Visitor,
    until: Duration,
}

impl Ban {
    fn covers(&self, visitor: &Visitor) -> bool {
        // A banned machine on a private network could otherwise pose as a proxy, and forward some other address.
        let is_forwarded_by_them = self.visitor.unlisted_proxy.is_none()
            && visitor.unlisted_proxy.is_some()
            && visitor.unlisted_proxy == self.visitor.address;
        visitor.has_session_of(&self.visitor) || visitor.has_address_of(&self.visitor) || is_forwarded_by_them
    }
}

impl Arena {
    /// Bans `visitor`, whose seat is already free, and closes their sockets.
    pub(super) fn ban(&mut self, visitor: Visitor, now: Duration) {
        // A vote takes two players and a cooldown, which bounds the list.
        self.bans.retain(|ban| ban.until > now);
        let ban = Ban { visitor, until: now + BAN_TIME };
        for connection in self.connections.values_mut() {
            let has_seat = connection.assignment.is_ok_and(|seat| self.seating.holder(seat).is_some());
            if !has_seat && ban.covers(&connection.visitor) {
                connection.close(close::REMOVED, &close_reason(BAN_TIME));
            }
        }
        self.bans.push(ban);
    }

    pub(super) fn is_banned(&self, visitor: &Visitor, now: Duration) -> bool {
        self.bans.iter().any(|ban| ban.until > now && ban.covers(visitor))
    }

    /// Closes a new connection if its visitor is banned. Another player who has a seat at a banned address may return to it.
    pub(super) fn close_if_banned(&mut self, id: ConnectionId, visitor: &Visitor, now: Duration) -> bool {
        let has_seat = visitor.session.is_some_and(|session| self.seating.seat_of_session(session).is_some());
        let ban = self.bans.iter().rfind(|ban| !has_seat && ban.until > now && ban.covers(visitor));
        if let Some((ban, connection)) = ban.zip(self.connections.get_mut(&id)) {
            connection.close(close::REMOVED, &close_reason(ban.until - now));
        }
        ban.is_some()
    }
}

fn close_reason(time_left: Duration) -> String {
    match time_left.as_secs().div_ceil(60) {
        0 | 1 => "The other players voted to kick you. You can rejoin in a minute.".to_owned(),
        minutes => format!("The other players voted to kick you. You can rejoin in {minutes} minutes."),
    }
}
