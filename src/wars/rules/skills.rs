//! The one table of what a unit can do besides move.

use super::Kind;
use serde::Serialize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Skill {
    Attack,
    Repair,
    Load,
    Unload,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Target {
    Enemy,
    DamagedVehicle,
    FriendlyInfantry,
    EmptyHex,
}

#[derive(Clone, Copy, Debug, Serialize)]
pub struct SkillRule {
    pub target: Target,
    pub range: [u8; 2],
    pub cooldown_turns: u8,
    pub spends_action: bool,
}

impl Skill {
    #[inline]
    pub fn rule(self, user: Kind) -> SkillRule {
        let (target, range, cooldown_turns, spends_action) = match self {
            Self::Attack => (Target::Enemy, user.stats().range, 0, true),
            Self::Repair => (Target::DamagedVehicle, [1, 1], 3, true),
            Self::Load => (Target::FriendlyInfantry, [1, 1], 0, true),
            Self::Unload => (Target::EmptyHex, [1, 1], 0, false),
        };
        SkillRule { target, range, cooldown_turns, spends_action }
    }
}
