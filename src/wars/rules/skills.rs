//! Skills: everything that a unit can do besides moving.

use super::Kind;
use serde::Serialize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Skill {
    Attack,
    Repair,
    Load,
    Unload,
    /// Starts a forest fire.
    Ignite,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Target {
    Enemy,
    DamagedVehicle,
    FriendlyInfantry,
    EmptyHex,
    UnburntForest,
}

#[derive(Clone, Copy, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct SkillRule {
    pub target: Target,
    pub range: [u8; 2],
    pub cooldown_turns: u8,
    pub spends_action: bool,
}

impl Skill {
    #[inline]
    pub fn rule(self, user: Kind) -> SkillRule {
        let adjacent = |target| SkillRule { target, range: [1, 1], cooldown_turns: 0, spends_action: true };
        match self {
            Self::Attack => SkillRule { range: user.stats().range, ..adjacent(Target::Enemy) },
            Self::Repair => SkillRule { cooldown_turns: 3, ..adjacent(Target::DamagedVehicle) },
            Self::Load => adjacent(Target::FriendlyInfantry),
            Self::Unload => SkillRule { spends_action: false, ..adjacent(Target::EmptyHex) },
            Self::Ignite => SkillRule { cooldown_turns: 3, ..adjacent(Target::UnburntForest) },
        }
    }
}
