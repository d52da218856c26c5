//! How far each side has to run from its spawn zone.

use crate::engine::flood_fill::flood;
use crate::engine::grid::{TILE, Tile};
use crate::engine::tile_set::TileSet;
use crate::shooter::map::Map;
use crate::shooter::map::layer::Layer;
use crate::shooter::rules::round::Side;
use crate::shooter::rules::weapons::Weapon;

/// By side: the steps to each tile, with none diagonal. A lip is as far away as the walkway nearest to it.
pub struct Walks([Layer<u32>; 2]);

impl Walks {
    /// All of the map's floor must be connected.
    pub fn new(map: &Map, walkways: &TileSet) -> Self {
        Self([Side::Attack, Side::Defence].map(|side| {
            let mut steps = Layer::new(walkways.columns(), walkways.rows(), |_| 0);
            let zone = map.spawn_zone(side).open();
            let reached = flood(zone.iter().collect(), &mut walkways.clone(), |from, to| {
                steps.set(to, steps[from] + 1);
                true
            });
            flood(reached, &mut (map.grid.open() - walkways), |from, lip| {
                steps.set(lip, steps[from]);
                true
            });
            steps
        }))
    }

    /// How long a player with a rifle takes to reach the nearest of some tiles.
    pub fn ticks_to(&self, side: Side, tiles: impl IntoIterator<Item = Tile>) -> u32 {
        let steps = tiles.into_iter().map(|tile| self.0[side as usize][tile]).min().unwrap_or(0);
        steps * (TILE / Weapon::Vandal.spec().speed).cast_unsigned()
    }
}
