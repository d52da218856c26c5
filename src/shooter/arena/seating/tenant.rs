//! A visitor, and how long a seat stays theirs.

use crate::shooter::arena::LinkId;
use crate::shooter::arena::pilot::Pilot;
use crate::shooter::arena::talk::Voice;
use crate::shooter::protocol::Format;
use std::net::IpAddr;
use std::time::Duration;

const KEPT_FOR: Duration = Duration::from_secs(60);
const KEPT_FROM_OTHERS_FOR: Duration = Duration::from_secs(10);
/// Whole rounds without a key or a click, after which a seat goes to someone waiting.
const IDLE_ROUNDS: u8 = 2;

#[derive(Clone, Copy, Debug)]
pub struct Visitor {
    /// From the cookie. Without one, a seat is kept only for its address.
    pub session: Option<u128>,
    /// None is under no per-address limit.
    pub address: Option<IpAddr>,
    /// The private-network peer that forwarded `address`, if it is not in `VAL_TRUSTED_PROXIES`. The address may then
    /// be forged, so all of that peer's seats share one team.
    pub unlisted_proxy: Option<IpAddr>,
    pub format: Format,
}

impl Visitor {
    pub(super) fn has_session_of(&self, other: &Self) -> bool {
        self.session.is_some() && self.session == other.session
    }

    pub(super) fn has_address_of(&self, other: &Self) -> bool {
        // Comparing the proxy too stops a forged address from claiming its real owner's seat.
        self.address.is_some() && (self.address, self.unlisted_proxy) == (other.address, other.unlisted_proxy)
    }

    /// Whether the two may be one person, who must not see both teams.
    pub(super) fn has_source_of(&self, other: &Self) -> bool {
        self.source().is_some() && self.source() == other.source()
    }

    /// The part of the address that cannot be forged.
    fn source(&self) -> Option<IpAddr> {
        self.unlisted_proxy.or(self.address)
    }
}

#[derive(Clone, Copy)]
pub(super) enum Presence {
    Here(LinkId),
    Away { since: Duration },
}

pub struct SeatHolder {
    pub(super) visitor: Visitor,
    pub(super) presence: Presence,
    /// Rounds begun since the last key or click.
    pub rounds_idle: u8,
    pub pilot: Pilot,
    /// Asked during a round to change team.
    pub(super) wants_other_team: bool,
    pub voice: Voice,
}

impl SeatHolder {
    pub(super) fn new(id: LinkId, visitor: Visitor, voice: Voice) -> Self {
        let presence = Presence::Here(id);
        Self { visitor, presence, rounds_idle: 0, pilot: Pilot::default(), wants_other_team: false, voice }
    }

    pub const fn link(&self) -> Option<LinkId> {
        if let Presence::Here(id) = self.presence { Some(id) } else { None }
    }

    pub(super) fn has_lapsed(&self, now: Duration) -> bool {
        self.is_away_for(KEPT_FOR, now)
    }

    /// To someone who is waiting.
    /// Has pressed nothing for whole rounds, and so is not just reading the help or in another tab for a moment.
    pub const fn is_idle(&self) -> bool {
        self.rounds_idle > IDLE_ROUNDS
    }

    pub(super) fn gives_way(&self, now: Duration) -> bool {
        self.is_away_for(KEPT_FROM_OTHERS_FOR, now) || (self.link().is_some() && self.is_idle())
    }

    fn is_away_for(&self, time: Duration, now: Duration) -> bool {
        matches!(self.presence, Presence::Away { since } if now >= since + time)
    }
}
