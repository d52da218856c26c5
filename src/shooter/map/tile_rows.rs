//! A map's tiles as clients and replays get them: rows of characters, from which the terrain is built.

use super::MAX_SIDE_TILES;
use crate::engine::grid::Tile;
use crate::engine::terrain::{Cell, Shape, Terrain, Uphill};
use serde::{Deserialize, Serialize};

pub const BUILDING: char = '#';
pub const PILLAR: char = '=';
pub const WOOD: char = 'x';
pub const METAL: char = '%';
pub const STONE: char = '+';
/// Floor that cannot be walked to and from all of the floor beside it.
pub const LIP: char = '_';
const NO_COVER: char = '.';
pub(super) const ARROWS: [(char, Uphill); 4] =
    [('>', Uphill::East), ('v', Uphill::South), ('<', Uphill::West), ('^', Uphill::North)];

pub fn uphill_of(arrow: char) -> Option<Uphill> {
    ARROWS.into_iter().find(|&(other, _)| other == arrow).map(|(_, uphill)| uphill)
}

/// Four layers of the same shape, each with one character a tile.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct TileRows {
    /// A place's letter for floor, and any two neighbouring letters can be walked both ways. `_` is floor beside a drop.
    /// `#` is a building, `=` a pillar, `x` a wooden crate, `%` a metal container and `+` a low stone wall.
    pub rows: Vec<String>,
    /// As `rows`, with its place's letter for each `_`.
    pub floor: Vec<String>,
    /// A digit is the height of a tile's top, or of the foot of its stairs, in levels of 1.2 m. `#` is endlessly high.
    pub heights: Vec<String>,
    /// A digit is how many of those levels are a crate, container or wall. An arrow is stairs, and points up them.
    pub cover: Vec<String>,
}

impl TileRows {
    /// `symbol` gives each tile's character in `floor`.
    pub(super) fn new(terrain: &Terrain, symbol: impl Fn(Tile) -> char, is_lip: impl Fn(Tile) -> bool) -> Self {
        let layer = |character: &dyn Fn(Tile, Cell) -> char| -> Vec<String> {
            let row = |row| (0..terrain.columns()).map(move |column| Tile::new(column, row));
            (0..terrain.rows())
                .map(|index| row(index).map(|tile| character(tile, terrain.cell(tile))).collect())
                .collect()
        };
        let digit = |level: u8| char::from(b'0' + level);
        Self {
            rows: layer(&|tile, _| if is_lip(tile) { LIP } else { symbol(tile) }),
            floor: layer(&|tile, _| symbol(tile)),
            heights: layer(&|_, cell| match cell.shape {
                Shape::Wall => BUILDING,
                Shape::Stairs(_) => digit(cell.ground),
                _ => digit(cell.top),
            }),
            cover: layer(&|_, cell| match cell.shape {
                Shape::Stairs(uphill) => ARROWS[uphill as usize].0,
                Shape::SoftCover | Shape::HardCover => digit(cell.top - cell.ground),
                Shape::Floor | Shape::Wall => NO_COVER,
            }),
        }
    }

    /// Columns and rows: at least one tile and at most the largest map, whatever a server sent.
    pub fn size(&self) -> (i32, i32) {
        let side = |tiles: usize| tiles.clamp(1, MAX_SIDE_TILES as usize) as i32;
        (side(self.rows.first().map_or(0, String::len)), side(self.rows.len()))
    }

    /// The tile's character in `floor`.
    pub fn floor_at(&self, tile: Tile) -> char {
        character_at(&self.floor, tile)
    }

    pub fn is_lip(&self, tile: Tile) -> bool {
        character_at(&self.rows, tile) == LIP
    }

    pub fn terrain(&self) -> Terrain {
        let (columns, rows) = self.size();
        Terrain::new(columns, rows, |tile| self.cell(tile).unwrap_or(Cell::WALL))
    }

    fn cell(&self, tile: Tile) -> Option<Cell> {
        let (level, cover) = (character_at(&self.heights, tile).to_digit(10)? as u8, character_at(&self.cover, tile));
        let Some(levels) = cover.to_digit(10) else {
            return Some(uphill_of(cover).map_or(Cell::floor(level), |uphill| Cell::stairs(level, uphill)));
        };
        Some(cover_cell(self.floor_at(tile), level.checked_sub(levels as u8)?, levels as u8))
    }
}

pub(super) const fn cover_cell(material: char, ground: u8, levels: u8) -> Cell {
    Cell { ground, top: ground + levels, shape: if material == WOOD { Shape::SoftCover } else { Shape::HardCover } }
}

/// Everything outside the rows is building.
fn character_at(rows: &[String], tile: Tile) -> char {
    let byte = rows.get(tile.row as usize).and_then(|row| row.as_bytes().get(tile.column as usize));
    byte.copied().map_or(BUILDING, char::from)
}
