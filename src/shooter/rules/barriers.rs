//! What a barrier does to the terrain. The world, a throw's preview and the bots all use this, so they agree.

use super::agents::BARRIER_LEVELS;
use crate::engine::grid::Tile;
use crate::engine::terrain::{Cell, Shape, Terrain};

/// Stands a barrier's block on a tile of floor.
pub fn add_block(terrain: &mut Terrain, tile: Tile) {
    let floor = terrain.cell(tile);
    terrain.set_cell(tile, Cell { top: floor.top + BARRIER_LEVELS, shape: Shape::HardCover, ..floor });
}
