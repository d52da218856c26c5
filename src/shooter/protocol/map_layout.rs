//! A map, as a hello describes it. A client cannot assume that it has passed the checks that a loaded map has.

use crate::engine::geometry::Vec2;
use crate::engine::grid::{Grid, Tile};
use crate::shooter::map::{MAX_SIDE_TILES, Map, Place};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "GameMap"))]
pub struct MapLayout {
    pub name: String,
    /// One character a tile: a place's letter for floor, `#` for a building, `=` for a pillar and `x` for a crate.
    rows: Vec<String>,
    /// Shaped like `rows`. A digit is a height in steps of 1.2 m, and `#` is a building or a pillar.
    heights: Vec<String>,
    pub places: Vec<Place>,
    orbs: Vec<Vec2>,
}

impl MapLayout {
    pub fn of(map: &Map) -> Self {
        Self {
            name: map.name.clone(),
            rows: map.rows.clone(),
            heights: map.heights.clone(),
            places: map.places.clone(),
            orbs: map.orbs.clone(),
        }
    }

    /// None for a solid tile.
    pub fn place(&self, tile: Tile) -> Option<&Place> {
        let letter = char::from(*self.rows.get(tile.row as usize)?.as_bytes().get(tile.column as usize)?);
        self.places.iter().find(|place| place.letter == letter)
    }

    /// At least one tile and at most the largest map, whatever the server sent.
    pub fn grid(&self) -> Grid {
        let side = |tiles: usize| tiles.clamp(1, MAX_SIDE_TILES as usize) as i32;
        let (columns, rows) = (side(self.rows.first().map_or(0, String::len)), side(self.rows.len()));
        Grid::new(columns, rows, |tile| self.place(tile).is_none())
    }
}
