//! Where an objective sends units. The search sees a win only within its turn, so it has to be drawn there first.

use crate::wars::rules::{Goal, Hex, HexMap, Kind, Objective, Position, Side, Skill, UnitId, distance_map};

/// The penalty for each half point of movement between a unit and its goal.
pub const GOAL_DISTANCE: i32 = 120;
/// Against the clock, the south presses on as it would after this many idle turns too many.
const URGENT_TURNS: i32 = 4;

/// How overdue an attack is, at the least.
pub fn urgency(root: &Position, side: Side) -> i32 {
    let is_hurried = side == Side::South && root.objective().is_some_and(|objective| objective.goal != Goal::HoldOut);
    if is_hurried { URGENT_TURNS } else { 0 }
}

/// The movement from each hex to where the objective wants a kind. `None` if no unit of it can get there in time.
pub fn goal_distances(root: &Position, side: Side, kind: Kind) -> Option<HexMap<u16>> {
    let objective = root.objective()?;
    let goals = match side {
        Side::South => south_goals(root, objective, kind)?,
        Side::North => north_goals(root, objective, kind)?,
    };
    let army = root.mobile_units(side).map(|id| root.unit(id));
    let carrier = army.clone().map(|unit| unit.kind).find(|carrier| kind.captures() && carrier.has(Skill::Load));
    let (mover, board) = (carrier.unwrap_or(kind), root.board());
    let distances = distance_map(board, goals, |hex| mover.entry_halves(board.tile(hex)));
    let turns_left = objective.turns - objective.turns_used(root) + 1;
    let reach = u16::from(turns_left) * u16::from(mover.stats().move_halves);
    army.filter(|unit| unit.kind == kind).any(|unit| distances[unit.at] <= reach).then_some(distances)
}

fn south_goals(root: &Position, objective: Objective, kind: Kind) -> Option<Vec<Hex>> {
    match objective.goal {
        Goal::Reach { unit, at } if root.unit(unit).kind == kind => Some(vec![at]),
        // Sealed buildings come first, for the units inside.
        Goal::Capture(_) if kind.captures() && root.building_states().iter().all(|state| !state.sealed) => {
            Some(vec![objective.goal_hex(root)?])
        }
        Goal::Destroy(marked) if !kind.captures() => Some(firing_positions(root, kind, [marked])),
        _ => None,
    }
}

/// The north storms a south that only has to last, or that can win without fighting its army.
fn north_goals(root: &Position, objective: Objective, kind: Kind) -> Option<Vec<Hex>> {
    let storms = matches!(objective.goal, Goal::HoldOut | Goal::Destroy(_)) && !kind.captures();
    let south = root.units_on_board(Side::South);
    storms.then(|| firing_positions(root, kind, south.filter(|&id| objective.protect.is_none_or(|it| it == id))))
}

fn firing_positions(root: &Position, kind: Kind, targets: impl IntoIterator<Item = UnitId>) -> Vec<Hex> {
    let [near, far] = kind.stats().range;
    let targets = targets.into_iter().map(|id| root.unit(id)).filter(|target| kind.can_harm(target.kind));
    targets.flat_map(|target| target.at.ring(near, far)).collect()
}
