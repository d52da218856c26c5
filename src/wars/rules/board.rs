//! Terrain, heights and building footprints. Clones share the terrain (copy on write) and store only their own
//! craters, so a search can clone a board cheaply.

use super::{Hex, HexMap};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// How far one rocket lowers land, in hundredths.
pub const ROCKET_DEPTH: u16 = 10;
const MAX_CRATERS: usize = 32;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Terrain {
    Water,
    Sand,
    Grass,
    Forest,
    Mountain,
}

impl Terrain {
    pub const ALL: [Self; 5] = [Self::Water, Self::Sand, Self::Grass, Self::Forest, Self::Mountain];

    pub fn letter(self) -> char {
        ['w', 's', 'g', 'f', 'm'][self as usize]
    }

    pub fn from_letter(letter: char) -> Option<Self> {
        Self::ALL.into_iter().find(|terrain| terrain.letter() == letter.to_ascii_lowercase())
    }

    /// In hundredths.
    pub fn usual_height(self) -> u16 {
        [0, 70, 90, 110, 160][self as usize]
    }
}

/// A hex's terrain and road, packed in four bits to index the tables of movement costs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tile(u8);

impl Tile {
    pub(super) const KINDS: usize = 16;
    const OFF_BOARD: Self = Self(7);
    const ROAD: u8 = 8;

    pub const fn new(terrain: Terrain, road: bool) -> Self {
        Self(terrain as u8 | if road { Self::ROAD } else { 0 })
    }

    /// None off the board.
    #[inline]
    pub fn terrain(self) -> Option<Terrain> {
        Terrain::ALL.get(usize::from(self.0 & !Self::ROAD)).copied()
    }

    pub fn road(self) -> bool {
        self.0 & Self::ROAD != 0
    }

    #[inline]
    pub(super) const fn index(self) -> usize {
        self.0 as usize % Self::KINDS
    }
}

/// Where a building stands. A flood takes pieces away, and perhaps the door.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Footprint {
    pub door: Option<Hex>,
    /// The door is one of them.
    pub pieces: Vec<Hex>,
}

#[derive(Clone)]
struct Land {
    columns: u8,
    rows: u8,
    tiles: HexMap<Tile>,
    heights: HexMap<u16>,
    footprints: Vec<Footprint>,
    building_at: HexMap<Option<u8>>,
}

#[derive(Clone)]
pub struct Board {
    land: Arc<Land>,
    craters: [Hex; MAX_CRATERS],
    crater_heights: [u16; MAX_CRATERS],
    crater_count: usize,
}

impl Board {
    /// `ground` gives each hex its tile and height.
    pub fn new(columns: u8, rows: u8, footprints: Vec<Footprint>, ground: impl Fn(Hex) -> (Tile, u16)) -> Self {
        let (mut tiles, mut heights) = (HexMap::filled(Tile::OFF_BOARD), HexMap::filled(0));
        for hex in hexes(columns, rows) {
            (tiles[hex], heights[hex]) = ground(hex);
        }
        let mut building_at = HexMap::filled(None);
        for (building, footprint) in footprints.iter().enumerate() {
            footprint.pieces.iter().for_each(|&piece| building_at[piece] = Some(building as u8));
        }
        Self {
            land: Arc::new(Land { columns, rows, tiles, heights, footprints, building_at }),
            craters: [Hex::default(); MAX_CRATERS],
            crater_heights: [0; MAX_CRATERS],
            crater_count: 0,
        }
    }

    pub fn columns(&self) -> u8 {
        self.land.columns
    }

    pub fn rows(&self) -> u8 {
        self.land.rows
    }

    /// By column, then row.
    pub fn hexes(&self) -> impl Iterator<Item = Hex> + use<> {
        hexes(self.columns(), self.rows())
    }

    pub fn contains(&self, hex: Hex) -> bool {
        (hex.column() as u8) < self.columns() && (hex.row() as u8) < self.rows()
    }

    #[inline]
    pub fn tile(&self, hex: Hex) -> Tile {
        self.land.tiles[hex]
    }

    pub fn is_water(&self, hex: Hex) -> bool {
        self.tile(hex).terrain() == Some(Terrain::Water)
    }

    /// In hundredths.
    pub fn height(&self, hex: Hex) -> u16 {
        self.crater(hex).map_or(self.land.heights[hex], |crater| self.crater_heights[crater])
    }

    pub fn footprints(&self) -> &[Footprint] {
        &self.land.footprints
    }

    /// The building that has a piece here.
    #[inline]
    pub fn building_at(&self, hex: Hex) -> Option<usize> {
        self.land.building_at[hex].map(usize::from)
    }

    /// Moves the craters into the shared heights, which empties the fixed-size crater list.
    pub(super) fn commit_craters(&mut self) {
        let land = Arc::make_mut(&mut self.land);
        for crater in 0..std::mem::take(&mut self.crater_count) {
            land.heights[self.craters[crater]] = self.crater_heights[crater];
        }
    }

    pub(super) fn lower(&mut self, hex: Hex, height: u16) {
        let crater = self.crater(hex).unwrap_or_else(|| {
            if self.crater_count == MAX_CRATERS {
                self.commit_craters();
            }
            self.crater_count += 1;
            self.crater_count - 1
        });
        (self.craters[crater], self.crater_heights[crater]) = (hex, height);
    }

    pub(super) fn flood(&mut self, hex: Hex) {
        let land = Arc::make_mut(&mut self.land);
        land.tiles[hex] = Tile::new(Terrain::Water, false);
        if let Some(building) = land.building_at[hex].take() {
            let footprint = &mut land.footprints[usize::from(building)];
            footprint.pieces.retain(|&piece| piece != hex);
            footprint.door.take_if(|door| *door == hex);
        }
    }

    fn crater(&self, hex: Hex) -> Option<usize> {
        self.craters[..self.crater_count].iter().position(|&crater| crater == hex)
    }
}

fn hexes(columns: u8, rows: u8) -> impl Iterator<Item = Hex> {
    (0..columns).flat_map(move |column| (0..rows).map(move |row| Hex::new(column, row)))
}
