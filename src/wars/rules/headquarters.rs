//! Headquarters. One is a building with a `Headquarters` unit on one of its pieces. That unit is what gets attacked,
//! and the building's door admits only the side's own ground units.

use super::{BuildingState, Hex, Position, Side, Unit, UnitSet};

impl Position {
    /// A side's living units without its headquarters, passengers included.
    #[inline]
    pub fn mobile_units(&self, side: Side) -> UnitSet {
        self.army(side).difference(self.headquarters)
    }

    #[inline]
    pub fn has_lost_headquarters(&self, side: Side) -> bool {
        self.headquarters.difference(self.army(side)).any(|id| self.unit(id).side == side)
    }

    #[inline]
    pub fn is_headquarters(&self, building: usize) -> bool {
        self.headquarters.into_iter().any(|id| self.board.building_at(self.unit(id).at) == Some(building))
    }

    pub(super) fn own_headquarters_buildings(&mut self) {
        for id in self.headquarters {
            let Unit { side, at, .. } = *self.unit(id);
            if let Some(building) = self.board.building_at(at) {
                self.building_states[building] = BuildingState { owner: Some(side), ..BuildingState::default() };
            }
        }
    }

    /// The pieces of headquarters that `unit` may not enter.
    #[inline]
    pub(super) fn closed_pieces(&self, unit: &Unit) -> impl Iterator<Item = Hex> {
        let closed = self.headquarters.map(|id| self.unit(id));
        let closed = closed.filter(|headquarters| headquarters.side != unit.side || !unit.kind.is_ground_unit());
        let buildings = closed.filter_map(|headquarters| self.board.building_at(headquarters.at));
        buildings.flat_map(|building| self.board.footprints()[building].pieces.iter().copied())
    }
}
