//! Production: an owned factory or depot builds a unit of its prize's kind every few turns.

use super::{Dice, Event, Hex, Kind, MAX_UNITS, Position, Rule, Side, UnitId};

/// In its owner's turns.
pub const PRODUCTION_TURNS: u8 = 4;
/// A side's living units under production, not counting its headquarters. So two full sides fit in `MAX_UNITS`.
pub const MAX_ARMY: usize = MAX_UNITS / 2 - 1;

/// What a building is making.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(deny_unknown_fields)]
pub struct Production {
    pub kind: Kind,
    /// At 0 the unit is ready, and waits for room.
    pub turns_left: u8,
}

impl Position {
    /// The number that the side's next unit would get, unless its army is full. Once every number has been used, a dead
    /// unit's is used again.
    pub fn next_unit_id(&self, side: Side) -> Option<UnitId> {
        if self.rules.has(Rule::Production) && self.mobile_units(side).len() >= MAX_ARMY {
            return None;
        }
        let ids = (self.unit_count..MAX_UNITS as UnitId).chain(0..self.unit_count);
        ids.into_iter().find(|&id| !self.is_alive(id) && !self.headquarters.contains(id))
    }

    /// As a turn starts, each of the side's buildings whose unit is ready puts it on the board, if it can.
    pub(super) fn produce(&mut self, dice: &mut impl Dice) {
        let side = self.to_move;
        for building in 0..self.building_states().len() {
            let state = self.building_states[building];
            if state.owner == Some(side)
                && let Some(Production { kind, turns_left: 0 }) = state.production
                && let Some(unit) = self.next_unit_id(side)
                && let Some(at) = self.exit_for(building, kind)
            {
                self.emit(Event::UnitBuilt { building: building as u8, unit, kind, side, at }, dice);
            }
        }
    }

    /// The door, or else its first neighbour with room. A building whose door has flooded has none.
    fn exit_for(&self, building: usize, kind: Kind) -> Option<Hex> {
        let door = self.board.footprints()[building].door?;
        if kind.can_enter(self.board.tile(door)) && self.unit_at(door).is_none() {
            return Some(door);
        }
        door.neighbours().into_iter().find(|&hex| self.has_room(kind, hex))
    }
}
