//! What bots in any mode know of a map's geometry: its floor, its cover and its sight lines.

use crate::engine::field_of_view::visible_from;
use crate::engine::geometry::Vec2;
use crate::engine::grid::{Grid, Tile};
use crate::engine::tile_set::TileSet;
use std::sync::OnceLock;

pub struct NavMap {
    grid: Grid,
    /// Floor tiles that touch a solid tile.
    pub beside_cover: TileSet,
    /// The visibility table, row by row. Each tile's entry is computed when it is first needed.
    visible: Vec<OnceLock<Box<TileSet>>>,
    pub no_tiles: TileSet,
}

impl NavMap {
    pub fn new(grid: &Grid) -> Self {
        let solids = TileSet::from_fn(grid.columns(), grid.rows(), |tile| grid.is_solid(tile));
        Self {
            grid: grid.clone(),
            beside_cover: solids.grown_within(grid.open()),
            visible: grid.tiles().map(|_| OnceLock::new()).collect(),
            no_tiles: solids.with_only([]),
        }
    }

    pub const fn floor(&self) -> &TileSet {
        self.grid.open()
    }

    /// The tiles whose centres can be seen from the centre of the tile that `point` is in.
    pub fn visible_from(&self, point: Vec2) -> &TileSet {
        let tile = Tile::at(point);
        if self.grid.is_solid(tile) {
            return &self.no_tiles;
        }
        let index = tile.row * self.grid.columns() + tile.column;
        self.visible[index as usize].get_or_init(|| Box::new(visible_from(&self.grid, tile)))
    }

    /// The floor that is at most `steps` from a point.
    pub fn around(&self, point: Vec2, steps: u32) -> TileSet {
        self.floor().around(point, steps)
    }
}
