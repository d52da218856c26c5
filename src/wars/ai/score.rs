//! The evaluation function of the hill-climbing and beam engines.

use crate::wars::rules::{Hex, Kind, Position, Side};

/// More than any army is worth.
const VICTORY_SCORE: i32 = 100_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Weights {
    pub unit: i32,
    pub hp: i32,
    /// Scales a unit and its hp, in the order of `Kind`.
    pub worth_percent: [i32; Kind::COUNT],
    pub head_count_squared: i32,
    pub building_piece: i32,
    pub prize: i32,
    pub hex_to_enemy: i32,
    pub hex_to_door: i32,
    pub door_blocked: i32,
}

impl Weights {
    /// Scores a position that follows from `root`, in hundredths of a point, for the side to move at `root`.
    pub fn score(&self, root: &Position, position: &Position) -> i32 {
        let side = root.to_move();
        let has_lost = |side| position.has_lost_headquarters(side) || position.has_lost_objective(side);
        let outcome = i32::from(has_lost(side.other())) - i32::from(has_lost(side));
        if outcome != 0 {
            // Sooner is better, or a search that can always win next turn never would.
            return outcome * (VICTORY_SCORE - (position.turn() - root.turn()) as i32);
        }
        self.material(root, position, side) - self.material(root, position, side.other())
            + 100 * self.placement(position, side)
    }

    fn material(&self, root: &Position, position: &Position, side: Side) -> i32 {
        let army = position.army(side);
        let worth = |id| {
            let unit = position.unit(id);
            (self.unit + self.hp * i32::from(unit.hp)) * self.worth_percent[unit.kind as usize]
        };
        let mut points = self.head_count_squared * army.len().pow(2) as i32;
        for ((footprint, state), before) in
            position.board().footprints().iter().zip(position.building_states()).zip(root.building_states())
        {
            if state.owner == Some(side) {
                points += self.building_piece * footprint.pieces.len() as i32;
                points += self.prize * i32::from(before.sealed && !state.sealed);
            }
        }
        army.map(worth).sum::<i32>() + 100 * points
    }

    fn placement(&self, position: &Position, side: Side) -> i32 {
        let doors = position.capturable_doors(side).map(|(_, door)| door);
        let enemies = position.units_on_board(side.other()).map(|id| position.unit(id).at);
        let place = |id| {
            let unit = position.unit(id);
            let at_door = match unit.kind.captures() {
                true => self.hex_to_door * distance_to_nearest(unit.at, doors.clone()),
                false => self.door_blocked * i32::from(doors.clone().any(|door| door == unit.at)),
            };
            self.hex_to_enemy * distance_to_nearest(unit.at, enemies.clone()) + at_door
        };
        position.army(side).map(place).sum()
    }
}

fn distance_to_nearest(from: Hex, hexes: impl Iterator<Item = Hex>) -> i32 {
    hexes.map(|hex| hex.distance(from)).min().unwrap_or(0).into()
}
