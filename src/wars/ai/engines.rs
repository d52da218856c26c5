//! The table of engines: each one's name, planner and tuning.

use super::beam::Beam;
use super::genes::Mutation::{Delete, Insert, Replace, Retarget, Swap};
use super::genes::Tactic::{self, HoldDoor, Load, Mend, Regroup, Repair, Screen, Sink, Unload};
use super::genes::{MutationRates, TacticShares};
use super::hillclimb::{Hillclimb, Rollout};
use super::levels::{self, LEVELS};
use super::marshal::{Marshal, MarshalWeights, Style};
use super::score::Weights;
use crate::wars::names;
use crate::wars::rules::Kind;
use serde::{Deserialize, Serialize};
use std::fmt;
use std::str::FromStr;

/// In JSON, in URLs and on the command line, its name.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Engine {
    spec: &'static EngineSpec,
    width_percent: u32,
}

#[derive(PartialEq, Eq)]
pub(super) struct EngineSpec {
    name: &'static str,
    about: &'static str,
    planner: Planner,
}

#[derive(PartialEq, Eq)]
#[expect(clippy::large_enum_variant, reason = "engines are rows of a constant table")]
pub(super) enum Planner {
    Hillclimb(Hillclimb),
    Beam(Beam),
    Marshal(Marshal),
}

const DEFAULT_WEIGHTS: Weights = Weights {
    unit: 100,
    hp: 10,
    worth_percent: [100; Kind::COUNT],
    head_count_squared: 3,
    building_piece: 25,
    prize: 150,
    hex_to_enemy: -1,
    hex_to_door: -3,
    door_blocked: -15,
};

const BASELINE: Hillclimb = Hillclimb {
    plans: 24,
    rounds: 4,
    finalists: 4,
    cheap: Rollout { turns: 2, random_tries: 0 },
    deep: Rollout { turns: 4, random_tries: 12 },
    weights: DEFAULT_WEIGHTS,
    shares: TacticShares(&[]),
    mutations: MutationRates([(Insert, 20), (Delete, 20), (Replace, 20), (Swap, 20), (Retarget, 20)]),
};

const WOLFPACK: Hillclimb = Hillclimb {
    weights: Weights { head_count_squared: 6, hex_to_enemy: -2, ..DEFAULT_WEIGHTS },
    shares: TacticShares(&[(Regroup, 12)]),
    ..BASELINE
};

const FEINT: Beam = Beam {
    children: &[160, 120, 60],
    keep_best: 7,
    keep_worst: 4,
    // In the order of `Kind`.
    weights: Weights {
        worth_percent: [110, 120, 100, 100, 95, 90, 125, 135, 105, 130, 135, 90, 100],
        ..DEFAULT_WEIGHTS
    },
    shares: TacticShares(&[]),
};

pub(super) const MARSHAL: Marshal = Marshal {
    candidates: 1800,
    restarts: 20,
    replies: 4000,
    refinements: 0,
    style: Style::THOROUGH,
    weights: MarshalWeights::TUNED,
    advanced_weights: MarshalWeights::ADVANCED,
};

const fn feint_with(shares: &'static [(Tactic, u8)]) -> Planner {
    Planner::Beam(Beam { shares: TacticShares(shares), ..FEINT })
}

pub(super) const fn spec(name: &'static str, about: &'static str, planner: Planner) -> EngineSpec {
    EngineSpec { name, about, planner }
}

/// In the order that menus list them.
#[rustfmt::skip]
static ENGINES: &[EngineSpec] = &[
    spec("marshal-easy", "Charges in, blind to danger", Planner::Marshal(Marshal { candidates: 2, restarts: 1, replies: 0, weights: MarshalWeights::RECKLESS, advanced_weights: MarshalWeights::RECKLESS, ..MARSHAL })),
    spec("marshal", "Refines its turn, then tests it against your best replies", Planner::Marshal(MARSHAL)),
    spec("marshal-hard", "Marshal, thinking many times longer", Planner::Marshal(Marshal { candidates: 14_000, restarts: 64, replies: 30_000, ..MARSHAL })),
    spec("baseline", "Hillclimb", Planner::Hillclimb(BASELINE)),
    spec("wolfpack", "Hillclimb that keeps together and closes in", Planner::Hillclimb(WOLFPACK)),
    spec("gambit", "Beam, five turns deep", Planner::Beam(Beam { children: &[160, 120, 60, 40, 32], ..FEINT })),
    spec("feint", "Beam, three turns deep: the yardstick", Planner::Beam(FEINT)),
    spec("aegis", "Feint that screens its frailest unit", feint_with(&[(Screen, 8)])),
    spec("mender", "Feint that heals at its buildings", feint_with(&[(Mend, 8)])),
    spec("dredge", "Feint that floods low ground", feint_with(&[(Sink, 8)])),
    spec("gatekeeper", "Feint that holds doors", feint_with(&[(HoldDoor, 8)])),
    spec("sapper", "Feint that heals, floods and holds doors", feint_with(&[(Mend, 8), (Sink, 8), (HoldDoor, 8)])),
    spec("fitter", "Feint that repairs", feint_with(&[(Repair, 8)])),
    spec("convoy", "Feint that carries infantry", feint_with(&[(Load, 8), (Unload, 8)])),
];

impl Engine {
    fn new(spec: &'static EngineSpec) -> Self {
        Self { spec, width_percent: 100 }
    }

    /// Every engine that can be asked for by name.
    pub fn all() -> impl Iterator<Item = Self> {
        ENGINES.iter().map(Self::new).chain(Self::ladder())
    }

    /// `level-1` to `level-8`, weakest first.
    pub fn ladder() -> impl Iterator<Item = Self> {
        LEVELS.iter().map(Self::new)
    }

    /// Its place on the ladder, from 1.
    pub fn level(self) -> Option<u8> {
        (1..).zip(Self::ladder()).find(|(_, engine)| engine.name() == self.name()).map(|(level, _)| level)
    }

    /// Sound and very quick, for playing a position out many times. It is not listed.
    pub fn rollout() -> Self {
        Self::new(&levels::ROLLOUT)
    }

    /// Strong, and quick enough to advise on every turn of a game. It is not listed.
    pub fn coach() -> Self {
        Self::new(&levels::COACH)
    }

    pub fn name(self) -> &'static str {
        self.spec.name
    }

    /// One line for a menu.
    pub fn about(self) -> &'static str {
        self.spec.about
    }

    /// The same engine with `percent` of its usual budget. The width is not serialised.
    pub fn widened(self, percent: u32) -> Self {
        Self { width_percent: percent.max(1), ..self }
    }

    pub fn width_percent(self) -> u32 {
        self.width_percent
    }

    /// How many turns it looks ahead, its own included. `marshal` judges the last by the threats that it holds.
    pub fn depth(self) -> usize {
        match self.planner() {
            Planner::Hillclimb(hillclimb) => 1 + hillclimb.deep.turns as usize,
            Planner::Beam(beam) => beam.children.len(),
            Planner::Marshal(marshal) => 2 + usize::from(marshal.restarts > 1),
        }
    }

    pub(super) fn planner(self) -> &'static Planner {
        &self.spec.planner
    }
}

impl Default for Engine {
    fn default() -> Self {
        "marshal".parse().expect("it is in the table")
    }
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("there is no such engine; choose from {}", Engine::all().map(Engine::name).collect::<Vec<_>>().join(", "))]
pub struct UnknownEngine;

impl FromStr for Engine {
    type Err = UnknownEngine;

    fn from_str(name: &str) -> Result<Self, UnknownEngine> {
        Self::all().find(|engine| names::matches(name, engine.name())).ok_or(UnknownEngine)
    }
}

impl TryFrom<String> for Engine {
    type Error = UnknownEngine;

    fn try_from(name: String) -> Result<Self, UnknownEngine> {
        name.parse()
    }
}

impl From<Engine> for String {
    fn from(engine: Engine) -> Self {
        engine.name().to_owned()
    }
}

impl fmt::Display for Engine {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.pad(self.name())
    }
}

impl fmt::Debug for Engine {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{self} at {}%", self.width_percent)
    }
}
