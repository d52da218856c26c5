//! The person in a seat, and how long the seat stays theirs.

use super::Visitor;
use crate::shooter::arena::ConnectionId;
use crate::shooter::arena::chat::ChatProfile;
use crate::shooter::arena::controller::PlayerController;
use crate::shooter::replay::PersonId;
use crate::shooter::rules::Team;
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

pub struct SeatHolder {
    pub visitor: Visitor,
    /// Whose figures they earn. It outlasts a reconnect and a change of team.
    pub person: PersonId,
    /// The socket that they arrived by. Ids only grow, so the lowest has been here longest.
    pub arrived_by: ConnectionId,
    pub(super) presence: Presence,
    /// Rounds begun since the last key or click.
    pub rounds_idle: u8,
    pub controller: PlayerController,
    /// A change of team that has to wait.
    pub(super) wanted_team: Option<Team>,
    /// Since the last round ended.
    pub(super) has_changed_team: bool,
    pub profile: ChatProfile,
}

impl SeatHolder {
    pub(super) fn new(id: ConnectionId, visitor: Visitor, profile: ChatProfile) -> Self {
        Self {
            visitor,
            person: visitor.session.map_or(PersonId::Socket(id.0), PersonId::Session),
            arrived_by: id,
            presence: Presence::Connected(id),
            rounds_idle: 0,
            controller: PlayerController::default(),
            wanted_team: None,
            has_changed_team: false,
            profile,
        }
    }

    /// None while they are disconnected.
    pub const fn connection(&self) -> Option<ConnectionId> {
        if let Presence::Connected(id) = self.presence { Some(id) } else { None }
    }

    pub(super) fn has_timed_out(&self, now: Duration) -> bool {
        self.is_away_for(RECONNECT_GRACE, now)
    }

    /// From a whole round before they can lose the seat.
    pub const fn has_idle_warning(&self) -> bool {
        self.rounds_idle >= MAX_IDLE_ROUNDS
    }

    /// Has pressed nothing for whole rounds, and so is not just reading the help or in another tab for a moment.
    pub const fn is_idle(&self) -> bool {
        self.rounds_idle > MAX_IDLE_ROUNDS
    }

    /// Whether someone who is waiting may take this seat.
    pub(super) fn can_be_replaced(&self, now: Duration) -> bool {
        self.is_away_for(CONTESTED_RECONNECT_GRACE, now) || (self.connection().is_some() && self.is_idle())
    }

    fn is_away_for(&self, time: Duration, now: Duration) -> bool {
        matches!(self.presence, Presence::Away { since } if now >= since + time)
    }
}
