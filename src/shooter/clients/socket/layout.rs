//! A map, as a hello describes it.

use super::Plain;
use crate::engine::geometry::Vec2;
use crate::engine::grid::{Grid, Tile};
use crate::shooter::map::{COLUMNS, ROWS, Role};
use serde::Deserialize;

#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
pub struct Place {
    letter: char,
    pub name: Plain,
    pub role: Role,
    pub centre: Vec2,
}

#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
pub struct Layout {
    pub name: Plain,
    rows: Vec<String>,
    pub places: Vec<Place>,
}

impl Layout {
    /// None for a solid tile.
    pub fn place(&self, tile: Tile) -> Option<&Place> {
        let letter = char::from(*self.rows.get(tile.row as usize)?.as_bytes().get(tile.column as usize)?);
        self.places.iter().find(|place| place.letter == letter)
    }

    pub fn grid(&self) -> Grid {
        Grid::new(COLUMNS, ROWS, |tile| self.place(tile).is_none())
    }
}
