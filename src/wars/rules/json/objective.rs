//! Checks a position's objective.

use super::FieldError;
use crate::wars::rules::{Goal, Objective, Position, Side, UnitId};

pub(super) fn check(objective: Objective, position: &Position) -> Result<(), FieldError> {
    let Objective { goal, turns, protect, .. } = objective;
    let is_of = |id: UnitId, side| id < position.unit_count() && position.unit(id).side == side;
    let is_odd_turn = position.turn() % 2 == 1;
    require!(is_odd_turn == (position.to_move() == Side::South), "turn", "with an objective, the south's are odd");
    require!(turns > 0, "objective.turns", "at least 1");
    require!(protect.is_none_or(|id| is_of(id, Side::South)), "objective.protect", "is not a unit of the south");
    match goal {
        Goal::DestroyAll | Goal::HoldOut => {}
        Goal::Destroy(unit) => {
            require!(is_of(unit, Side::North), "objective.goal.destroy", "is not a unit of the north");
        }
        Goal::Capture(building) => {
            let building = usize::from(building);
            let can_be_captured = building < position.building_states().len() && !position.is_headquarters(building);
            require!(can_be_captured, "objective.goal.capture", "is not a factory or a depot");
        }
        Goal::Reach { unit, at } => {
            require!(is_of(unit, Side::South), "objective.goal.reach.unit", "is not a unit of the south");
            require!(position.board().contains(at), "objective.goal.reach.at", "{at:?} is off the board");
        }
    }
    Ok(())
}
