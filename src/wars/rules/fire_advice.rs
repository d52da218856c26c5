//! What fire will do to a unit's options, worked out before an order is given.

use super::{Destination, FIRE_TURNS, Hex, HexSet, Position, UnitId};
use serde::Serialize;

/// A move that enters burning hexes.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct BurningMove {
    pub to: Hex,
    /// The burning hexes on its path.
    pub hexes: Vec<Hex>,
    pub damage: u8,
    pub is_fatal: bool,
    /// It ends in a fire that will still burn when the unit's next turn starts.
    pub burns_next_turn: bool,
}

/// Unburnt forest that is all connected, so that a fire anywhere in it may reach the rest.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Wood {
    pub hexes: Vec<Hex>,
    /// The units in it that fire hurts.
    pub units: Vec<UnitId>,
}

impl Position {
    pub(super) fn burning_move(&self, id: UnitId, destination: Destination) -> Option<BurningMove> {
        let (hp, burns) = (self.unit(id).hp, self.burns_on_way(id, destination));
        let entered = || destination.path.hexes().into_iter().skip(1);
        (burns > 0).then(|| BurningMove {
            to: destination.at(),
            hexes: entered().filter(|&hex| self.fires.is_burning(hex)).collect(),
            damage: burns.min(hp),
            is_fatal: burns >= hp,
            burns_next_turn: self.burns_next_turn(id, destination.at()),
        })
    }

    /// Whether the fire now on `hex` would hurt the unit there as its next turn starts.
    pub(super) fn burns_next_turn(&self, id: UnitId, hex: Hex) -> bool {
        let unit = self.unit(id);
        let turns_ahead = if unit.side == self.to_move { 2 } else { 1 };
        unit.kind.is_ground_unit() && self.burning_in(turns_ahead).any(|at| at == hex)
    }

    /// The hexes that fire may spread to as the next turn starts.
    pub fn may_catch_fire(&self) -> Vec<Hex> {
        let mut hexes: Vec<_> =
            self.burning_in(1).flat_map(Hex::neighbours).filter(|&hex| self.is_flammable(hex)).collect();
        hexes.sort();
        hexes.dedup();
        hexes
    }

    /// The hexes that burn now, and will not have burnt out in `turns` turns.
    fn burning_in(&self, turns: u32) -> impl Iterator<Item = Hex> {
        let lasts = move |lit_turn| self.turn.saturating_sub(lit_turn) + turns < FIRE_TURNS;
        self.fires.burning().iter().filter(move |&&(_, lit_turn)| lasts(lit_turn)).map(|&(at, _)| at)
    }

    /// Each wood that holds one of these flammable hexes.
    pub(super) fn woods(&self, starts: &[Hex]) -> Vec<Wood> {
        let (mut woods, mut seen) = (Vec::new(), HexSet::EMPTY);
        for &start in starts {
            let (mut hexes, mut open) = (Vec::new(), vec![start]);
            while let Some(hex) = open.pop() {
                if self.is_flammable(hex) && !seen.contains(hex) {
                    seen.insert(hex);
                    hexes.push(hex);
                    open.extend(hex.neighbours());
                }
            }
            if !hexes.is_empty() {
                let is_at_risk =
                    |&id: &UnitId| self.unit(id).kind.is_ground_unit() && hexes.contains(&self.unit(id).at);
                woods.push(Wood { units: self.all_units_on_board().filter(is_at_risk).collect(), hexes });
            }
        }
        woods
    }
}
