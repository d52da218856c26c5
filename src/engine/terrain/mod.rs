//! The ground as a height field: each tile is flat, a flight of stairs or a wall. No floor is above another.

mod raycast;

pub use raycast::{Face, TerrainHit};

use super::geometry::{UNIT, Vec2};
use super::grid::{TILE, Tile};
use super::vec3::Vec3;
use std::sync::Arc;

/// Flat tiles are a whole number of levels high, and a stair tile rises by one.
pub const LEVEL: i32 = 24 * UNIT;

/// The way that stairs go up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Uphill {
    East,
    South,
    West,
    North,
}

impl Uphill {
    /// One step up, in columns and rows.
    pub const fn step(self) -> (i32, i32) {
        match self {
            Self::East => (1, 0),
            Self::South => (0, 1),
            Self::West => (-1, 0),
            Self::North => (0, -1),
        }
    }
}

/// What stands on a tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    Floor,
    /// Stairs are a smooth ramp to the simulation, so that walking on them never jolts the camera.
    Stairs(Uphill),
    /// A block that can be stood on, and that some bullets pass through.
    SoftCover,
    HardCover,
    /// Endlessly high.
    Wall,
}

/// One tile's part of the height field. `ground` and `top` are in levels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cell {
    /// Under any cover, and at the foot of stairs.
    pub ground: u8,
    /// Its highest point.
    pub top: u8,
    pub shape: Shape,
}

impl Cell {
    pub const WALL: Self = Self { ground: 0, top: u8::MAX, shape: Shape::Wall };

    pub const fn floor(level: u8) -> Self {
        Self { ground: level, top: level, shape: Shape::Floor }
    }

    pub const fn stairs(foot: u8, uphill: Uphill) -> Self {
        Self { ground: foot, top: foot + 1, shape: Shape::Stairs(uphill) }
    }

    /// It can be reached without a jump.
    pub const fn is_floor(self) -> bool {
        matches!(self.shape, Shape::Floor | Shape::Stairs(_))
    }

    pub const fn is_wall(self) -> bool {
        matches!(self.shape, Shape::Wall)
    }

    pub const fn top_height(self) -> i32 {
        self.top as i32 * LEVEL
    }

    /// Its height at a point of `tile`, where this cell is.
    pub fn height_at(self, tile: Tile, point: Vec2) -> i32 {
        let Shape::Stairs(uphill) = self.shape else { return self.top_height() };
        let ((east, south), offset) = (uphill.step(), point - tile.centre());
        let from_foot = (TILE / 2 + east * offset.x + south * offset.y).clamp(0, TILE);
        i32::from(self.ground) * LEVEL + from_foot * LEVEL / TILE
    }
}

/// A rectangle of cells, with walls all round it. Clones share their cells until one is changed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Terrain {
    columns: i32,
    cells: Arc<[Cell]>,
}

impl Terrain {
    pub fn new(columns: i32, rows: i32, cell: impl Fn(Tile) -> Cell) -> Self {
        Self { columns, cells: Tile::all(columns, rows).map(cell).collect() }
    }

    pub const fn columns(&self) -> i32 {
        self.columns
    }

    pub fn rows(&self) -> i32 {
        self.cells.len() as i32 / self.columns
    }

    pub fn tiles(&self) -> impl Iterator<Item = Tile> + use<> {
        Tile::all(self.columns, self.rows())
    }

    /// A row outside the terrain gives an index past the end.
    #[inline]
    fn index(&self, tile: Tile) -> Option<usize> {
        let (column, row) = (tile.column.cast_unsigned() as usize, tile.row.cast_unsigned() as usize);
        (column < self.columns as usize).then_some(row * self.columns as usize + column)
    }

    #[inline]
    pub fn cell(&self, tile: Tile) -> Cell {
        self.index(tile).and_then(|index| self.cells.get(index)).copied().unwrap_or(Cell::WALL)
    }

    /// A tile outside the terrain stays a wall.
    pub fn set_cell(&mut self, tile: Tile, cell: Cell) {
        if let Some(old) = self.index(tile).and_then(|index| Arc::make_mut(&mut self.cells).get_mut(index)) {
            *old = cell;
        }
    }

    pub fn is_floor(&self, tile: Tile) -> bool {
        self.cell(tile).is_floor()
    }

    pub fn height_at(&self, point: Vec2) -> i32 {
        let tile = Tile::at(point);
        self.cell(tile).height_at(tile, point)
    }

    /// The point of the ground, or of the cover, at this position.
    pub fn surface(&self, point: Vec2) -> Vec3 {
        point.with_z(self.height_at(point))
    }

    /// Whether a point is on or above the surface.
    pub fn is_in_open(&self, point: Vec3) -> bool {
        point.z >= self.height_at(point.xy())
    }

    /// How much higher `to` is than `from`, at each end of the edge that they share.
    pub fn rise_across(&self, from: Tile, to: Tile) -> [i32; 2] {
        let (from_cell, to_cell) = (self.cell(from), self.cell(to));
        if !matches!((from_cell.shape, to_cell.shape), (Shape::Stairs(_), _) | (_, Shape::Stairs(_))) {
            return [to_cell.top_height() - from_cell.top_height(); 2];
        }
        let middle = from.centre().lerp(to.centre(), 128);
        let half_edge = (middle - from.centre()).right();
        [middle + half_edge, middle - half_edge].map(|end| to_cell.height_at(to, end) - from_cell.height_at(from, end))
    }

    /// Whether two neighbouring tiles are floor that can be walked both ways.
    pub fn can_walk(&self, from: Tile, to: Tile) -> bool {
        self.is_floor(from) && self.is_floor(to) && self.rise_across(from, to) == [0, 0]
    }

    /// Whether walking off `from` falls onto the floor of its neighbour `to`.
    pub fn can_drop(&self, from: Tile, to: Tile) -> bool {
        let rise = self.rise_across(from, to);
        !self.cell(from).is_wall() && self.is_floor(to) && rise != [0, 0] && rise.iter().all(|&rise| rise <= 0)
    }

    /// The point of floor nearest to `point`. Floor above it counts as twice as far, since things fall.
    pub fn nearest_floor(&self, point: Vec3) -> Vec3 {
        if self.is_floor(Tile::at(point.xy())) {
            return self.surface(point.xy());
        }
        let just_inside = |tile: Tile| self.surface(tile.nearest_point(point.xy()).lerp(tile.centre(), 1));
        let distance = |floor: &Vec3| floor.distance(point) + (floor.z - point.z).max(0);
        self.tiles().filter(|&tile| self.is_floor(tile)).map(just_inside).min_by_key(distance).unwrap_or(point)
    }
}
