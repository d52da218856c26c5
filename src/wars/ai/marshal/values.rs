//! What units and buildings are worth, wherever they stand.

use super::MarshalWeights;
use crate::wars::rules::{Position, Side};

/// What a side owns, in points. It is never negative, and a tank is about two thousand under any rules.
pub fn strength(position: &Position, side: Side) -> i32 {
    let weights = &MarshalWeights::TUNED;
    let units = position.mobile_units(side).map(|id| weights.unit_value[position.unit(id).kind as usize]);
    units.sum::<i32>() + weights.hp * position.total_hp(side) as i32
}
