//! Everybody who is here, seated or not, as one list.

use super::queue::Claim;
use super::{ChatProfile, ConnectionId, SeatEvent, Seating, Visitor};
use crate::shooter::protocol::MemberId;
use crate::shooter::rules::Seat;

#[derive(Clone, Copy)]
pub struct Member<'a> {
    pub profile: &'a ChatProfile,
    pub visitor: &'a Visitor,
    /// None while they are disconnected.
    pub connection: Option<ConnectionId>,
    pub seat: Option<Seat>,
    pub is_sitting_out: bool,
}

impl Member<'_> {
    pub const fn id(&self) -> MemberId {
        self.profile.member
    }

    pub fn name(&self) -> String {
        self.profile.shown_name(self.seat)
    }
}

impl Seating {
    /// The players in order of seat, and then the queue.
    pub fn members(&self) -> impl Iterator<Item = Member<'_>> {
        let seated = self.holders().map(|(seat, holder)| Member {
            profile: &holder.profile,
            visitor: &holder.visitor,
            connection: holder.connection(),
            seat: Some(seat),
            is_sitting_out: false,
        });
        seated.chain(self.queue.entries.iter().map(|entry| Member {
            profile: &entry.profile,
            visitor: &entry.visitor,
            connection: entry.presence.connection(),
            seat: None,
            is_sitting_out: entry.claim == Claim::SittingOut,
        }))
    }

    pub fn member(&self, id: MemberId) -> Option<Member<'_>> {
        self.members().find(|member| member.id() == id)
    }

    pub fn member_of_connection(&self, id: ConnectionId) -> Option<Member<'_>> {
        self.members().find(|member| member.connection == Some(id))
    }

    /// Removes someone at once, from a seat or from the queue.
    pub fn kick(&mut self, id: MemberId) {
        let Some(Member { seat, connection, visitor: &Visitor { session, .. }, .. }) = self.member(id) else { return };
        self.events.extend(connection.map(|id| (id, SeatEvent::Kicked)));
        match seat {
            Some(seat) => _ = self.vacate(seat),
            None => self.queue.entries.retain(|entry| entry.profile.member != id),
        }
        self.regulars.forget(session);
        self.queue.invalidate();
    }
}
