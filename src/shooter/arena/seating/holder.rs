//! The person in a seat, and how long the seat stays theirs.

use super::Visitor;
use crate::shooter::arena::ConnectionId;
use crate::shooter::arena::chat::ChatProfile;
use crate::shooter::arena::controller::PlayerController;
use crate::shooter::replay::PersonId;
use std::time::Duration;

/// How long a seat is kept after a disconnect.
const RECONNECT_GRACE: Duration = Duration::from_secs(60);
/// The same, when someone is waiting for it.
const CONTESTED_RECONNECT_GRACE: Duration = Duration::from_secs(10);
/// Whole rounds without a key or a click, after which a seat goes to someone waiting.
const MAX_IDLE_ROUNDS: u8 = 2;

#[derive(Clone, Copy)]
pub(super) enum Presence {
    Connected(ConnectionId),
    Away { since: Duration },
}

impl Presence {
    pub const fn connection(self) -> Option<ConnectionId> {
        if let Self::Connected(id) = self { Some(id) } else { None }
    }

    pub fn has_timed_out(self, now: Duration) -> bool {
        self.is_away_for(RECONNECT_GRACE, now)
    }

    fn is_away_for(self, time: Duration, now: Duration) -> bool {
        matches!(self, Self::Away { since } if now >= since + time)
    }
}

pub struct SeatHolder {
    pub visitor: Visitor,
    /// Whose figures they earn. It outlasts a reconnect and a change of team.
    pub person: PersonId,
    /// Orders the players by when they sat down. A change of team does not count.
    pub seated_order: u64,
    pub(super) presence: Presence,
    /// Rounds begun since the last key or click.
    pub rounds_idle: u8,
    pub controller: PlayerController,
    /// A room's host, who may be busy with its panel, and so keeps the seat however idle they seem.
    pub is_host: bool,
    /// Since the last round ended.
    pub(super) has_changed_team: bool,
    pub profile: ChatProfile,
}

impl SeatHolder {
    pub(super) fn new(presence: Presence, visitor: Visitor, profile: ChatProfile) -> Self {
        Self {
            visitor,
            person: visitor.session.map_or(PersonId::Socket(profile.member), PersonId::Session),
            seated_order: 0,
            presence,
            rounds_idle: 0,
            controller: PlayerController::default(),
            is_host: false,
            has_changed_team: false,
            profile,
        }
    }

    /// None while they are disconnected.
    pub const fn connection(&self) -> Option<ConnectionId> {
        self.presence.connection()
    }

    /// From a whole round before they can lose the seat.
    pub const fn has_idle_warning(&self) -> bool {
        self.rounds_idle >= MAX_IDLE_ROUNDS && !self.is_host
    }

    /// Has pressed nothing for whole rounds, and so is not just reading the help or in another tab for a moment.
    pub const fn is_idle(&self) -> bool {
        self.rounds_idle > MAX_IDLE_ROUNDS
    }

    /// Whether someone who is waiting may take this seat.
    pub(super) fn can_be_replaced(&self, now: Duration) -> bool {
        let is_idle_guest = self.connection().is_some() && self.is_idle() && !self.is_host;
        is_idle_guest || self.presence.is_away_for(CONTESTED_RECONNECT_GRACE, now)
    }
}
