//! A rectangle with one value for each tile.

use crate::engine::grid::Tile;
use crate::engine::tile_set::TileSet;

#[derive(Clone, PartialEq, Eq)]
pub struct Layer<T> {
    pub columns: i32,
    pub rows: i32,
    values: Vec<T>,
}

impl<T: Copy> Layer<T> {
    pub fn new(columns: i32, rows: i32, value: impl FnMut(Tile) -> T) -> Self {
        Self { columns, rows, values: Tile::all(columns, rows).map(value).collect() }
    }

    fn index(&self, tile: Tile) -> Option<usize> {
        let is_inside = (0..self.columns).contains(&tile.column) && (0..self.rows).contains(&tile.row);
        is_inside.then(|| (tile.row * self.columns + tile.column) as usize)
    }

    pub fn get(&self, tile: Tile) -> Option<T> {
        self.index(tile).map(|index| self.values[index])
    }

    /// A tile outside the rectangle is ignored.
    pub fn set(&mut self, tile: Tile, value: T) {
        if let Some(index) = self.index(tile) {
            self.values[index] = value;
        }
    }

    /// Row by row.
    pub fn iter(&self) -> impl Iterator<Item = (Tile, T)> {
        Tile::all(self.columns, self.rows).zip(self.values.iter().copied())
    }

    pub fn tiles_where(&self, test: impl Fn(T) -> bool) -> TileSet {
        TileSet::from_fn(self.columns, self.rows, |tile| self.get(tile).is_some_and(&test))
    }

    pub fn is_on_edge(&self, tile: Tile) -> bool {
        [0, self.columns - 1].contains(&tile.column) || [0, self.rows - 1].contains(&tile.row)
    }
}

impl<T: Copy> std::ops::Index<Tile> for Layer<T> {
    type Output = T;
    fn index(&self, tile: Tile) -> &T {
        &self.values[self.index(tile).expect("the tile is inside the layer")]
    }
}
