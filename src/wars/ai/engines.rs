//! Every engine, as a row of data.

use super::beam::Beam;
use super::genes::Mutation::{Delete, Insert, Replace, Retarget, Swap};
use super::genes::Tactic::{self, HoldDoor, Load, Mend, Regroup, Repair, Screen, Sink, Unload};
use super::genes::{MutationRates, Shares};
use super::hillclimb::{Hillclimb, Rollout};
use super::marshal::{Doctrine, Marshal};
use super::score::Weights;
use crate::wars::names;
use serde::{Deserialize, Serialize};
use std::fmt;
use std::str::FromStr;

/// In JSON, in URLs and on the command line, its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Engine {
    row: usize,
    width_percent: u32,
}

struct Row {
    name: &'static str,
    about: &'static str,
    planner: Planner,
}

pub(super) enum Planner {
    Hillclimb(Hillclimb),
    Beam(Beam),
    Marshal(Marshal),
}

const PLAIN: Weights = Weights {
    unit: 100,
    hp: 10,
    worth_percent: [100; 12],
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
    weights: PLAIN,
    shares: Shares(&[]),
    mutations: MutationRates([(Insert, 20), (Delete, 20), (Replace, 20), (Swap, 20), (Retarget, 20)]),
};

const WOLFPACK: Hillclimb = Hillclimb {
    weights: Weights { head_count_squared: 6, hex_to_enemy: -2, ..PLAIN },
    shares: Shares(&[(Regroup, 12)]),
    ..BASELINE
};

const FEINT: Beam = Beam {
    children: &[160, 120, 60],
    keep_best: 7,
    keep_worst: 4,
    weights: Weights { worth_percent: [110, 120, 100, 100, 95, 90, 125, 135, 105, 130, 135, 90], ..PLAIN },
    shares: Shares(&[]),
};

const MARSHAL: Marshal = Marshal { candidates: 1800, climbs: 20, replies: 4000, doctrine: Doctrine::TUNED };

const fn feint_with(shares: &'static [(Tactic, u8)]) -> Planner {
    Planner::Beam(Beam { shares: Shares(shares), ..FEINT })
}

const fn row(name: &'static str, about: &'static str, planner: Planner) -> Row {
    Row { name, about, planner }
}

/// In the order that menus list them.
#[rustfmt::skip]
static ROWS: &[Row] = &[
    row("marshal-easy", "Charges in, blind to danger", Planner::Marshal(Marshal { candidates: 2, climbs: 1, replies: 0, doctrine: Doctrine::RASH })),
    row("marshal", "Refines its turn, then tests it against your best replies", Planner::Marshal(MARSHAL)),
    row("marshal-hard", "Marshal, thinking many times longer", Planner::Marshal(Marshal { candidates: 14_000, climbs: 64, replies: 30_000, ..MARSHAL })),
    row("baseline", "Hillclimb", Planner::Hillclimb(BASELINE)),
    row("wolfpack", "Hillclimb that keeps together and closes in", Planner::Hillclimb(WOLFPACK)),
    row("gambit", "Beam, five turns deep", Planner::Beam(Beam { children: &[160, 120, 60, 40, 32], ..FEINT })),
    row("feint", "Beam, three turns deep: the yardstick", Planner::Beam(FEINT)),
    row("aegis", "Feint that screens its frailest unit", feint_with(&[(Screen, 8)])),
    row("mender", "Feint that heals at its buildings", feint_with(&[(Mend, 8)])),
    row("dredge", "Feint that floods low ground", feint_with(&[(Sink, 8)])),
    row("gatekeeper", "Feint that holds doors", feint_with(&[(HoldDoor, 8)])),
    row("sapper", "Feint that heals, floods and holds doors", feint_with(&[(Mend, 8), (Sink, 8), (HoldDoor, 8)])),
    row("fitter", "Feint that repairs", feint_with(&[(Repair, 8)])),
    row("convoy", "Feint that carries infantry", feint_with(&[(Load, 8), (Unload, 8)])),
];

impl Engine {
    pub fn all() -> impl Iterator<Item = Self> {
        (0..ROWS.len()).map(|row| Self { row, width_percent: 100 })
    }

    pub fn name(self) -> &'static str {
        ROWS[self.row].name
    }

    /// One line for a menu.
    pub fn about(self) -> &'static str {
        ROWS[self.row].about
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
            Planner::Marshal(marshal) => 2 + usize::from(marshal.climbs > 1),
        }
    }

    pub(super) fn planner(self) -> &'static Planner {
        &ROWS[self.row].planner
    }
}

impl Default for Engine {
    fn default() -> Self {
        "marshal".parse().expect("it is a row")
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
