//! A match's event log, for statistics. It hides nothing, so no event is ever sent to a player.

use crate::engine::geometry::Vec2;
use crate::shooter::rules::agents::Ability;
use crate::shooter::rules::economy::Item;
use crate::shooter::rules::round::RoundEndReason;
use crate::shooter::rules::weapons::{HitZone, Weapon};
use crate::shooter::rules::{Seat, Team};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Cause {
    Weapon(Weapon, HitZone),
    Ability(Ability),
    Blast,
    Fall,
}

impl Cause {
    pub const fn zone(self) -> Option<HitZone> {
        if let Self::Weapon(_, zone) = self { Some(zone) } else { None }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Event {
    Hit {
        attacker: Seat,
        victim: Seat,
        cause: Cause,
        damage: i32,
    },
    /// `is_vertical`: the two players were at different heights, or in different stances.
    Kill {
        killer: Option<Seat>,
        victim: Seat,
        cause: Cause,
        position: Vec2,
        is_vertical: bool,
    },
    Plant {
        seat: Seat,
        position: Vec2,
    },
    Defuse {
        seat: Seat,
    },
    Cast {
        seat: Seat,
        ability: Ability,
    },
    Blind {
        caster: Seat,
        victim: Seat,
        ticks: u32,
    },
    Buy {
        seat: Seat,
        item: Item,
    },
    RoundEnd {
        winner: Team,
        reason: RoundEndReason,
    },
}
