//! Which way a body can step from each tile, without a jump. A drop is an edge that goes one way only.

use crate::engine::geometry::Vec2;
use crate::engine::grid::{Tile, find_along};
use crate::engine::terrain::Terrain;
use crate::engine::tile_set::TileSet;
use crate::shooter::rules::falling::SAFE_FALL;
use std::mem::replace;

/// An index into [`Tile::neighbours`].
pub type Side = usize;

#[derive(Clone)]
pub struct WalkGraph {
    /// By side: the tiles that can be left that way.
    exits: [TileSet; 4],
    /// By side: the tiles that can be entered from that way.
    entries: [TileSet; 4],
    /// The north-west tile of each square of four that can be walked all round, and so be crossed diagonally.
    open_squares: TileSet,
}

impl WalkGraph {
    /// It has no fall that hurts. Cover is never climbed, but there is a way down for a bot that takes a seat up there.
    pub fn of(terrain: &Terrain) -> Self {
        Self::new(terrain.columns(), terrain.rows(), |from, to| {
            let rises = terrain.rise_across(from, to);
            if terrain.is_floor(from) {
                terrain.is_floor(to) && rises.iter().all(|rise| (-SAFE_FALL..=0).contains(rise))
            } else {
                !terrain.cell(from).is_wall() && rises.iter().all(|&rise| rise <= 0)
            }
        })
    }

    fn new(columns: i32, rows: i32, can_step: impl Fn(Tile, Tile) -> bool) -> Self {
        let by_side = |test: &dyn Fn(Tile, Tile) -> bool| {
            std::array::from_fn(|side| TileSet::from_fn(columns, rows, |tile| test(tile, tile.neighbours()[side])))
        };
        let is_open_square = |tile: Tile| {
            let ring = [tile, tile.offset(1, 0), tile.offset(1, 1), tile.offset(0, 1), tile];
            ring.windows(2).all(|pair| can_step(pair[0], pair[1]) && can_step(pair[1], pair[0]))
        };
        Self {
            exits: by_side(&can_step),
            entries: by_side(&|tile, neighbour| can_step(neighbour, tile)),
            open_squares: TileSet::from_fn(columns, rows, is_open_square),
        }
    }

    /// The same graph with every drop turned round, for searching backwards.
    pub fn reversed(&self) -> Self {
        Self { exits: self.entries.clone(), entries: self.exits.clone(), open_squares: self.open_squares.clone() }
    }

    /// Only the steps between tiles of `region`.
    pub fn within(&self, region: &TileSet) -> Self {
        Self::new(region.columns(), region.rows(), |from, to| {
            region.contains(from) && region.contains(to) && self.can_step(from, to)
        })
    }

    /// Columns and rows.
    pub fn size(&self) -> (i32, i32) {
        (self.open_squares.columns(), self.open_squares.rows())
    }

    pub fn can_leave(&self, tile: Tile, side: Side) -> bool {
        self.exits[side].contains(tile)
    }

    pub fn can_enter(&self, tile: Tile, side: Side) -> bool {
        self.entries[side].contains(tile)
    }

    /// For tiles that share an edge.
    pub fn can_step(&self, from: Tile, to: Tile) -> bool {
        let side = if from.row == to.row { 1 - (to.column - from.column) } else { 2 - (to.row - from.row) };
        self.can_leave(from, side as Side)
    }

    pub fn is_two_way(&self, one: Tile, other: Tile) -> bool {
        self.can_step(one, other) && self.can_step(other, one)
    }

    /// For tiles that share a corner. A diagonal step never cuts past a wall or a ledge.
    pub fn can_cross(&self, one: Tile, other: Tile) -> bool {
        self.open_squares.contains(Tile::new(one.column.min(other.column), one.row.min(other.row)))
    }

    /// These tiles, and all that are at most `steps` on from them.
    pub fn flood(&self, mut tiles: TileSet, steps: u32) -> TileSet {
        for _ in 0..steps {
            let leaving = self.exits.each_ref().map(|exits| exits & &tiles);
            tiles = tiles.with_neighbours(leaving.each_ref());
        }
        tiles
    }
}

/// The first tile that a straight line enters by a step for which `is_allowed(from, to)` is false.
pub fn first_refused_step(from: Vec2, to: Vec2, is_allowed: impl Fn(Tile, Tile) -> bool) -> Option<Tile> {
    let mut previous = Tile::at(from);
    find_along(from, to, |tile| !is_allowed(replace(&mut previous, tile), tile)).map(|(tile, _)| tile)
}
