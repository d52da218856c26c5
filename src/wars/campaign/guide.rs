//! The guide of a mission that needs no reading: what each unit might do next.

use crate::wars::rules::{Hex, Position, UnitId};
use serde::Serialize;
use std::cmp::Reverse;

/// Pick this unit, and then this hex.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct GuideStep {
    pub unit: UnitId,
    /// An enemy's, or one to move to.
    pub at: Hex,
}

/// A step for each unit of the side to move that has one, attacks first. With none, it is time to end the turn.
pub fn guide(position: &Position) -> Vec<GuideStep> {
    let step = |unit| Some(GuideStep { unit, at: next_hex(position, unit)? });
    let mut steps: Vec<_> = position.units_on_board(position.to_move()).filter_map(step).collect();
    steps.sort_by_key(|step| Reverse(position.unit_at(step.at).is_some()));
    steps
}

/// The nearest enemy that a unit can shoot. Failing that, one move towards the enemy.
fn next_hex(position: &Position, id: UnitId) -> Option<Hex> {
    let (unit, advice) = (position.unit(id), position.advice(id)?);
    let targets = advice.targets.iter().map(|option| position.unit(option.target).at);
    if let Some(target) = targets.min_by_key(|&at| at.distance(unit.at)) {
        return Some(target);
    }
    let is_fresh = unit.action && unit.move_halves == unit.kind.stats().move_halves;
    let enemies = position.units_on_board(unit.side.other()).map(|enemy| position.unit(enemy).at);
    let gap = |hex: Hex| enemies.clone().map(|enemy| enemy.distance(hex)).min();
    let nearest = advice.reach.iter().map(|destination| destination.at()).min_by_key(|&hex| gap(hex))?;
    (is_fresh && gap(nearest) < gap(unit.at)).then_some(nearest)
}
