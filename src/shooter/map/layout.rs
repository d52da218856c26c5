//! A map, as a hello describes it. A client cannot assume that it has passed the checks that a loaded map has.

use super::{Map, Place, TileRows};
use crate::engine::geometry::Vec2;
use crate::engine::grid::{Grid, Tile};
use crate::engine::terrain::Terrain;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "GameMap"))]
pub struct MapLayout {
    pub name: String,
    #[serde(flatten)]
    pub tiles: TileRows,
    pub places: Vec<Place>,
    orbs: Vec<Vec2>,
}

impl MapLayout {
    pub fn of(map: &Map) -> Self {
        Self { name: map.name.clone(), tiles: map.tiles.clone(), places: map.places.clone(), orbs: map.orbs.clone() }
    }

    /// None unless the tile is floor.
    pub fn place(&self, tile: Tile) -> Option<&Place> {
        let letter = self.tiles.floor_at(tile);
        self.places.iter().find(|place| place.letter == letter)
    }

    /// Open where there is floor, at any height.
    pub fn grid(&self) -> Grid {
        let (columns, rows) = self.tiles.size();
        Grid::new(columns, rows, |tile| self.place(tile).is_none())
    }

    pub fn terrain(&self) -> Terrain {
        self.tiles.terrain()
    }
}
