//! A map, as a hello describes it.

use super::Plain;
use crate::engine::geometry::Vec2;
use crate::engine::grid::{Grid, Tile};
use crate::shooter::map::{MAX_SIDE_TILES, Role};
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

    /// At least one tile and at most the largest map, whatever the server sent.
    pub fn grid(&self) -> Grid {
        let side = |tiles: usize| tiles.clamp(1, MAX_SIDE_TILES as usize) as i32;
        Grid::new(side(self.rows.first().map_or(0, String::len)), side(self.rows.len()), |tile| {
            self.place(tile).is_none()
        })
    }
}
