//! Objectives: what the south must do in a mission or a puzzle, and by when. A position carries its own, so that
//! games and searches alike see it as a win or a loss.

use super::{Ending, Hex, Outcome, Position, Side, UnitId};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum Goal {
    /// Win as in any other game. That also wins under every other goal.
    DestroyAll,
    Destroy(UnitId),
    /// Own the building with this number.
    Capture(u8),
    /// A passenger has not arrived until it is unloaded.
    Reach {
        unit: UnitId,
        at: Hex,
    },
    /// Last through the north's reply to the final turn.
    HoldOut,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Objective {
    pub goal: Goal,
    /// The south's own turns, counted from the game's first.
    pub turns: u8,
    /// The south loses with this unit.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub protect: Option<UnitId>,
    /// The south loses with any of its units.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub lose_no_unit: bool,
}

/// An objective as the page shows it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ObjectiveProgress {
    /// As in "Destroy the marked Mortar".
    pub task: String,
    /// The south's own turn, of `turns`.
    pub turn: u8,
    pub turns: u8,
    /// What to mark on the board.
    pub goal_units: Vec<UnitId>,
    pub goal_hexes: Vec<Hex>,
    pub protected_units: Vec<UnitId>,
}

impl Objective {
    /// The units that the south cannot win without.
    pub fn vital_units(self) -> impl Iterator<Item = UnitId> {
        let traveller = if let Goal::Reach { unit, .. } = self.goal { Some(unit) } else { None };
        self.protect.into_iter().chain(traveller)
    }

    /// The hex that the south must get to, if the goal has one.
    pub fn goal_hex(self, position: &Position) -> Option<Hex> {
        match self.goal {
            Goal::Capture(building) => position.board.footprints()[usize::from(building)].door,
            Goal::Reach { at, .. } => Some(at),
            Goal::DestroyAll | Goal::Destroy(_) | Goal::HoldOut => None,
        }
    }

    /// The south's turns so far, this one included.
    pub fn turns_used(self, position: &Position) -> u8 {
        position.turn.div_ceil(2).min(self.turns.into()) as u8
    }

    /// There are no draws: the south loses if it fails in the same moment as it succeeds.
    pub(super) fn outcome(self, position: &Position) -> Option<Outcome> {
        let (winner, ending) = if let Some(ending) = position.defeat(Side::South) {
            (Side::North, ending)
        } else if self.has_lost_vital_unit(position) {
            (Side::North, Ending::VitalUnitLost)
        } else if let Some(ending) = position.defeat(Side::North) {
            (Side::South, ending)
        } else if self.is_met(position) {
            (Side::South, Ending::ObjectiveMet)
        } else if self.goal != Goal::HoldOut && position.turn >= 2 * u32::from(self.turns) {
            (Side::North, Ending::OutOfTurns)
        } else {
            return None;
        };
        Some(Outcome { winner: Some(winner), ending })
    }

    fn has_lost_vital_unit(self, position: &Position) -> bool {
        let is_lost = |id| !position.is_alive(id) && position.unit(id).side == Side::South;
        if self.lose_no_unit { (0..position.unit_count()).any(is_lost) } else { self.vital_units().any(is_lost) }
    }

    fn is_met(self, position: &Position) -> bool {
        match self.goal {
            Goal::DestroyAll => false,
            Goal::Destroy(unit) => !position.is_alive(unit),
            Goal::Capture(building) => position.building_states[usize::from(building)].owner == Some(Side::South),
            Goal::Reach { unit, at } => position.unit_at(at) == Some(unit),
            Goal::HoldOut => position.turn > 2 * u32::from(self.turns),
        }
    }

    pub fn progress(self, position: &Position) -> ObjectiveProgress {
        ObjectiveProgress {
            task: self.task(position),
            turn: self.turns_used(position),
            turns: self.turns,
            goal_units: if let Goal::Destroy(unit) = self.goal { vec![unit] } else { Vec::new() },
            goal_hexes: self.goal_hex(position).into_iter().collect(),
            protected_units: self.vital_units().collect(),
        }
    }

    fn task(self, position: &Position) -> String {
        let kind = |id| position.unit(id).kind;
        let task = match self.goal {
            Goal::DestroyAll if position.headquarters.into_iter().any(|id| position.unit(id).side == Side::North) => {
                "Destroy their Headquarters or their army".to_owned()
            }
            Goal::DestroyAll => "Destroy every enemy".to_owned(),
            Goal::Destroy(unit) => format!("Destroy the marked {:?}", kind(unit)),
            Goal::Capture(_) => "Capture the starred building".to_owned(),
            Goal::Reach { unit, .. } => format!("Bring your {:?} to the star", kind(unit)),
            Goal::HoldOut => "Hold out".to_owned(),
        };
        match self.protect {
            _ if self.lose_no_unit => format!("{task}, and lose no unit"),
            Some(unit) => format!("{task}, and protect your {:?}", kind(unit)),
            None => task,
        }
    }
}

impl Position {
    /// The south must move on the odd turns, and whatever the objective names must exist.
    #[must_use]
    pub fn with_objective(self, objective: Option<Objective>) -> Self {
        Self { objective, ..self }
    }

    #[inline]
    pub fn objective(&self) -> Option<Objective> {
        self.objective
    }

    /// False in a game with no objective.
    #[inline]
    pub fn has_lost_objective(&self, side: Side) -> bool {
        self.objective.and_then(|objective| objective.outcome(self)).is_some_and(|it| it.winner != Some(side))
    }
}
