//! A map text's fourth section: the height of the ground under each tile, and where the stairs are.

use super::tile_rows::uphill_of;
use super::{MAX_GROUND_LEVEL, MapError};
use crate::engine::grid::Tile;
use crate::engine::terrain::{Cell, Shape, Terrain};

/// With no rows, all the ground is at level 0.
pub struct Ground(Vec<Vec<char>>);

impl Ground {
    pub fn new(lines: &[&str]) -> Self {
        Self(lines.iter().map(|line| line.chars().collect()).collect())
    }

    fn character(&self, tile: Tile) -> Option<char> {
        self.0.get(tile.row as usize)?.get(tile.column as usize).copied()
    }

    fn level(&self, tile: Tile) -> Option<u8> {
        self.character(tile)?.to_digit(u32::from(MAX_GROUND_LEVEL) + 1).map(|level| level as u8)
    }

    /// The bare floor or stairs on a tile. A flight of stairs starts from the level of the tile at its foot.
    pub fn cell(&self, tile: Tile) -> Result<Cell, MapError> {
        let Some(found) = self.character(tile) else { return Ok(Cell::floor(0)) };
        let Some(uphill) = uphill_of(found) else {
            return self.level(tile).map(Cell::floor).ok_or(MapError::UnknownHeight { tile, found });
        };
        let (east, south) = uphill.step();
        let below = |steps: u8| tile.offset(-east * i32::from(steps + 1), -south * i32::from(steps + 1));
        let stairs_below =
            (0..MAX_GROUND_LEVEL).take_while(|&steps| self.character(below(steps)) == Some(found)).count();
        let stairs_below = stairs_below as u8;
        match self.level(below(stairs_below)) {
            Some(level) if level + stairs_below < MAX_GROUND_LEVEL => Ok(Cell::stairs(level + stairs_below, uphill)),
            None if stairs_below < MAX_GROUND_LEVEL => Err(MapError::StairsWithoutFoot(tile)),
            _ => Err(MapError::StairsTooHigh(tile)),
        }
    }
}

/// Whether a tile is a lip. Of two tiles of floor that cannot be walked both ways, it is the flat one, or the higher.
pub fn is_lip(terrain: &Terrain, tile: Tile) -> bool {
    let cell = terrain.cell(tile);
    cell.shape == Shape::Floor
        && tile.neighbours().into_iter().any(|neighbour| {
            let other = terrain.cell(neighbour);
            other.is_floor()
                && !terrain.can_walk(tile, neighbour)
                && (other.shape != Shape::Floor || other.top < cell.top)
        })
}
