//! Assembles a [`Map`] from the parts of its text. It works on a faulty text too, so that the checks have a map to ask.

use super::format::{ORB_MARKER, SPAWN_MARKER, THEMES, solid};
use super::ground::is_lip;
use super::layer::Layer;
use super::legend::DraftPlace;
use super::markers::NO_PLACE;
use super::source::Source;
use super::tile_rows::BUILDING;
use super::{Map, Place, Role, TileRows};
use crate::engine::geometry::Vec2;
use crate::engine::grid::{Grid, Tile};
use crate::engine::terrain::{Cell, Terrain};
use std::sync::OnceLock;

impl Source<'_> {
    /// Places with no floor are left out, and so are spawns outside the spawn zones.
    pub fn build(&self) -> Map {
        self.build_on(&self.floor, self.ground.terrain.clone())
    }

    /// With buildings all round the edge, which the renderers rely on.
    pub fn build_closed(&self) -> Map {
        let (mut floor, mut terrain) = (self.floor.clone(), self.ground.terrain.clone());
        for tile in terrain.tiles().filter(|&tile| self.floor.is_on_edge(tile)) {
            floor.set(tile, BUILDING);
            terrain.set_cell(tile, Cell::WALL);
        }
        self.build_on(&floor, terrain)
    }

    fn build_on(&self, floor: &Layer<char>, terrain: Terrain) -> Map {
        let (columns, rows) = (floor.columns, floor.rows);
        let symbol = |tile| solid(floor[tile]).map_or(floor[tile], |solid| solid.material);
        let tiles = TileRows::new(&terrain, symbol, |tile| is_lip(&terrain, tile));
        let grid = Grid::new(columns, rows, |tile| !terrain.is_floor(tile));

        // Letters are ASCII.
        let mut floor_by_letter = vec![Vec::new(); 128];
        grid.open().iter().for_each(|tile| floor_by_letter[floor[tile] as usize].push(tile));
        let nowhere = DraftPlace { letter: NO_PLACE, role: Role::Lane, theme: THEMES[0].into(), name: String::new() };
        let with_centre = |DraftPlace { letter, role, theme, name }| {
            Some(Place { letter, name, role, theme, centre: centre_of(&floor_by_letter[letter as usize], &tiles)? })
        };
        let places: Vec<Place> = self.legend.places.iter().cloned().chain([nowhere]).filter_map(with_centre).collect();

        let spawn_zones = [Role::AttackSpawnZone, Role::DefenceSpawnZone].map(|role| {
            let letters = places.iter().filter(|place| place.role == role).map(|place| place.letter as usize);
            let zone = grid.open().with_only(letters.flat_map(|letter| floor_by_letter[letter].iter().copied()));
            Grid::from(zone)
        });
        let spawn_terrains = spawn_zones.each_ref().map(|zone| {
            Terrain::new(columns, rows, |tile| if zone.is_solid(tile) { Cell::WALL } else { terrain.cell(tile) })
        });
        let markers = |marker, within: &Grid| {
            within.open().iter().filter(|&tile| self.drawing.tiles[tile] == marker).map(Tile::centre).collect()
        };
        Map {
            name: self.header.name.clone(),
            text: self.text.into(),
            mode: self.header.mode.unwrap_or_default(),
            orbs: markers(ORB_MARKER, &grid),
            spawns: spawn_zones.each_ref().map(|zone| markers(SPAWN_MARKER, zone)),
            tiles,
            places,
            grid,
            terrain,
            spawn_zones,
            spawn_terrains,
            precomputed: OnceLock::new(),
        }
    }
}

/// The centre of the tile that is nearest the centroid of them all. It is a lip only if they all are.
fn centre_of(tiles: &[Tile], rows: &TileRows) -> Option<Vec2> {
    let count = tiles.len() as i64;
    let centroid = tiles.iter().fold(Vec2::ZERO, |sum, tile| sum + tile.centre().scaled(1, count));
    tiles.iter().min_by_key(|&&tile| (rows.is_lip(tile), tile.centre().distance(centroid))).map(|tile| tile.centre())
}
