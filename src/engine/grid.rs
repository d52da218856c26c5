//! A grid of open and solid tiles, and ray casts across it.

use super::geometry::{Angle, UNIT, Vec2};
use super::tile_set::TileSet;
use std::fmt;
use std::hint::select_unpredictable;

/// The side of a tile.
pub const TILE: i32 = 40 * UNIT;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord, serde::Serialize)]
pub struct Tile {
    pub column: i32,
    pub row: i32,
}

impl Tile {
    pub const fn new(column: i32, row: i32) -> Self {
        Self { column, row }
    }

    /// Every tile of a rectangle, row by row from the north-west.
    pub fn all(columns: i32, rows: i32) -> impl Iterator<Item = Self> {
        (0..rows).flat_map(move |row| (0..columns).map(move |column| Self::new(column, row)))
    }

    pub const fn at(point: Vec2) -> Self {
        Self::new(point.x.div_euclid(TILE), point.y.div_euclid(TILE))
    }

    pub const fn centre(self) -> Vec2 {
        Vec2::new(self.column * TILE + TILE / 2, self.row * TILE + TILE / 2)
    }

    pub const fn offset(self, columns: i32, rows: i32) -> Self {
        Self::new(self.column + columns, self.row + rows)
    }

    /// East, south, west and north of this tile.
    pub const fn neighbours(self) -> [Self; 4] {
        [self.offset(1, 0), self.offset(0, 1), self.offset(-1, 0), self.offset(0, -1)]
    }

    /// The point of this tile that is closest to `point`.
    pub fn nearest_point(self, point: Vec2) -> Vec2 {
        let (left, top) = (self.column * TILE, self.row * TILE);
        Vec2::new(point.x.clamp(left, left + TILE), point.y.clamp(top, top + TILE))
    }

    /// Whether the segment passes through this tile's inside, and does not just touch it.
    pub fn is_crossed(self, from: Vec2, to: Vec2) -> bool {
        let (start, end, span) = (from - self.centre(), to - self.centre(), to - from);
        let overlaps = |one: i32, other: i32| (one.min(other) < TILE / 2) & (one.max(other) > -TILE / 2);
        let half_width = i64::from(span.x.abs() + span.y.abs()) * i64::from(TILE / 2);
        overlaps(start.x, end.x) & overlaps(start.y, end.y) & (start.dot(span.right()).abs() < half_width)
    }
}

/// Counts from 1, as a text editor does.
impl fmt::Display for Tile {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "row {}, column {}", self.row + 1, self.column + 1)
    }
}

/// Where a ray first enters a solid tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RayHit {
    pub point: Vec2,
    pub tile: Tile,
    /// The ray hit the tile's east or west face.
    pub on_side_face: bool,
}

/// A rectangle of tiles. Everything outside it is solid.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grid {
    open: TileSet,
}

impl From<TileSet> for Grid {
    fn from(open: TileSet) -> Self {
        Self { open }
    }
}

impl Grid {
    pub fn new(columns: i32, rows: i32, is_solid: impl Fn(Tile) -> bool) -> Self {
        Self { open: TileSet::from_fn(columns, rows, |tile| !is_solid(tile)) }
    }

    pub const fn columns(&self) -> i32 {
        self.open.columns()
    }

    pub fn rows(&self) -> i32 {
        self.open.rows()
    }

    /// Its width and height, as lengths.
    pub fn size(&self) -> Vec2 {
        Vec2::new(self.columns() * TILE, self.rows() * TILE)
    }

    pub const fn open(&self) -> &TileSet {
        &self.open
    }

    pub fn tiles(&self) -> impl Iterator<Item = Tile> + use<> {
        Tile::all(self.columns(), self.rows())
    }

    #[inline]
    pub fn is_solid(&self, tile: Tile) -> bool {
        !self.open.contains(tile)
    }

    /// A tile outside the grid stays solid.
    pub fn set_solid(&mut self, tile: Tile, solid: bool) {
        self.open.set(tile, !solid);
    }

    /// Line of sight: whether no solid tile lies between two points.
    pub fn is_clear(&self, from: Vec2, to: Vec2) -> bool {
        self.obstacle(from, to).is_none()
    }

    /// The tile that [`Grid::raycast`] would hit.
    pub fn obstacle(&self, from: Vec2, to: Vec2) -> Option<Tile> {
        self.first_solid(from, to).map(|(tile, _)| tile)
    }

    /// Ray cast: the first solid tile on the way from `from` to `to`, not counting the tile that `from` is in.
    pub fn raycast(&self, from: Vec2, to: Vec2) -> Option<RayHit> {
        let (tile, on_side_face) = self.first_solid(from, to)?;
        let (span, gap) = (to - from, tile.nearest_point(from) - from);
        let (part, whole) = if on_side_face { (gap.x, span.x) } else { (gap.y, span.y) };
        Some(RayHit { point: from + span.scaled(part.into(), whole.into()), tile, on_side_face })
    }

    /// How far one can go from `from` along `angle`, up to `range`.
    pub fn distance_to_wall(&self, from: Vec2, angle: Angle, range: i32) -> i32 {
        self.raycast(from, from + Vec2::from_angle(angle, range)).map_or(range, |hit| from.distance(hit.point))
    }

    /// One tick of a projectile: its new position and velocity. If it would hit a wall, it stays put and is reflected.
    pub fn bounce(&self, position: Vec2, velocity: Vec2) -> (Vec2, Vec2) {
        match self.raycast(position, position + velocity) {
            None => (position + velocity, velocity),
            Some(RayHit { on_side_face: true, .. }) => (position, Vec2::new(-velocity.x, velocity.y)),
            Some(RayHit { on_side_face: false, .. }) => (position, Vec2::new(velocity.x, -velocity.y)),
        }
    }

    /// Where a projectile is after each tick, for ever.
    pub fn flight(&self, from: Vec2, velocity: Vec2) -> impl Iterator<Item = Vec2> {
        let states = std::iter::successors(Some((from, velocity)), |&(at, velocity)| Some(self.bounce(at, velocity)));
        states.skip(1).map(|(position, _)| position)
    }

    /// `point` if its tile is open, or else the nearest point that is.
    pub fn nearest_open(&self, point: Vec2) -> Vec2 {
        if !self.is_solid(Tile::at(point)) {
            return point;
        }
        let just_inside = |tile: Tile| tile.nearest_point(point).lerp(tile.centre(), 1);
        self.open.iter().map(just_inside).min_by_key(|inside| inside.distance(point)).unwrap_or(point)
    }

    fn first_solid(&self, from: Vec2, to: Vec2) -> Option<(Tile, bool)> {
        find_along(from, to, |tile| self.is_solid(tile))
    }
}

/// Walks the tiles that a segment enters (DDA). Returns the first that passes `test`, and [`RayHit::on_side_face`].
#[inline]
pub fn find_along(from: Vec2, to: Vec2, mut test: impl FnMut(Tile) -> bool) -> Option<(Tile, bool)> {
    let (mut tile, last, span) = (Tile::at(from), Tile::at(to), to - from);
    let (run, rise) = (i64::from(span.x.abs()), i64::from(span.y.abs()));
    let to_edge = |start: i32, step: i32| {
        let inside = start.rem_euclid(TILE);
        i64::from(if step > 0 { TILE - inside } else { inside })
    };
    // Negative while the next column boundary is nearer than the next row boundary.
    let mut error = to_edge(from.x, span.x) * rise - to_edge(from.y, span.y) * run;
    // Branchless, because the processor cannot predict which way each step goes.
    while tile != last {
        let steps_in_x = (tile.row == last.row) | ((tile.column != last.column) & (error < 0));
        tile = tile.offset(i32::from(steps_in_x) * span.x.signum(), i32::from(!steps_in_x) * span.y.signum());
        error += i64::from(TILE) * select_unpredictable(steps_in_x, rise, -run);
        if test(tile) {
            return Some((tile, steps_in_x));
        }
    }
    None
}
