//! Ray casts and lines of sight over the height field.

use super::{Cell, Terrain};
use crate::engine::geometry::UNIT;
use crate::engine::grid::{TILE, Tile, find_along};
use crate::engine::vec3::Vec3;

/// The whole of a segment, as a fixed-point fraction.
const WHOLE: i64 = 1 << 24;
/// A line this little below a surface is only touching it, and the difference is rounding.
const ROUNDING_ERROR: i32 = 4;
/// [`Terrain::can_see_segment`] finds any gap that shows this much of the segment.
const SMALLEST_GAP: i32 = UNIT / 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Face {
    EastOrWest,
    NorthOrSouth,
    Top,
}

/// Where a ray first goes into the terrain.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TerrainHit {
    pub point: Vec3,
    pub tile: Tile,
    pub face: Face,
}

impl Terrain {
    /// Line of sight: whether no ground, cover or wall lies between two points.
    pub fn is_clear(&self, from: Vec3, to: Vec3) -> bool {
        self.obstacle(from, to).is_none()
    }

    /// The tile that [`Terrain::raycast`] would hit.
    pub fn obstacle(&self, from: Vec3, to: Vec3) -> Option<Tile> {
        first_obstacle(from, to, |tile| self.cell(tile))
    }

    /// The first hit on the way from `from` to `to`. A ray that starts inside something is not stopped by it.
    pub fn raycast(&self, from: Vec3, to: Vec3) -> Option<TerrainHit> {
        self.obstacle(from, to).and_then(|tile| intersect(self.cell(tile), tile, from, to))
    }

    /// As [`Terrain::raycast`], with the cover on one tile taken away.
    pub fn raycast_through(&self, from: Vec3, to: Vec3, uncovered: Tile) -> Option<TerrainHit> {
        let cell = |tile| if tile == uncovered { Cell::floor(self.cell(tile).ground) } else { self.cell(tile) };
        first_obstacle(from, to, cell).and_then(|tile| intersect(cell(tile), tile, from, to))
    }

    /// Whether this one tile blocks the line. It is much quicker than a ray cast.
    pub fn is_blocked_by(&self, tile: Tile, from: Vec3, to: Vec3) -> bool {
        tile.is_crossed(from.xy(), to.xy()) && blocks(self.cell(tile), tile, from, to)
    }

    /// Whether any part of a segment can be seen from `eye`, even through a slit between two obstacles.
    pub fn can_see_segment(&self, eye: Vec3, ends: [Vec3; 2]) -> bool {
        let Some(first) = self.obstacle(eye, ends[0]) else { return true };
        if self.is_blocked_by(first, eye, ends[1]) {
            return false;
        }
        self.obstacle(eye, ends[1]).is_none_or(|last| self.has_gap(eye, ends, [first, last]))
    }

    /// Searches by halves between two hidden points. An obstacle is convex, so one that hides both hides all between.
    fn has_gap(&self, eye: Vec3, [left, right]: [Vec3; 2], [left_obstacle, right_obstacle]: [Tile; 2]) -> bool {
        let is_one_wall = left_obstacle.neighbours().contains(&right_obstacle)
            && self.cell(left_obstacle).is_wall()
            && self.cell(right_obstacle).is_wall();
        if is_one_wall
            || left.within(SMALLEST_GAP, right)
            || self.is_blocked_by(left_obstacle, eye, right)
            || self.is_blocked_by(right_obstacle, eye, left)
        {
            return false;
        }
        let middle = left.lerp(right, 128);
        self.obstacle(eye, middle).is_none_or(|obstacle| {
            self.has_gap(eye, [left, middle], [left_obstacle, obstacle])
                || self.has_gap(eye, [middle, right], [obstacle, right_obstacle])
        })
    }
}

#[inline]
fn first_obstacle(from: Vec3, to: Vec3, cell: impl Fn(Tile) -> Cell) -> Option<Tile> {
    let start = Tile::at(from.xy());
    let start_cell = cell(start);
    if blocks(start_cell, start, from, to) && from.z + ROUNDING_ERROR >= start_cell.height_at(start, from.xy()) {
        return Some(start);
    }
    find_along(from.xy(), to.xy(), |tile| blocks(cell(tile), tile, from, to)).map(|(tile, _)| tile)
}

/// For a line that passes over `tile`. Most tiles are below all of it, or are walls, and need no arithmetic.
#[inline]
fn blocks(cell: Cell, tile: Tile, from: Vec3, to: Vec3) -> bool {
    cell.top_height() > from.z.min(to.z) && (cell.is_wall() || intersect(cell, tile, from, to).is_some())
}

/// Where a line that passes over `tile` goes below its surface.
fn intersect(cell: Cell, tile: Tile, from: Vec3, to: Vec3) -> Option<TerrainHit> {
    let span = to - from;
    let (enters_x, leaves_x) = crossing(tile.column * TILE - from.x, span.x);
    let (enters_y, leaves_y) = crossing(tile.row * TILE - from.y, span.y);
    let [entry, exit] = [enters_x.max(enters_y), leaves_x.min(leaves_y)].map(|part| from + span.scaled(part, WHOLE));
    let [at_entry, at_exit] = [entry, exit].map(|point| point.z - cell.height_at(tile, point.xy()));
    if at_entry < -ROUNDING_ERROR || cell.is_wall() {
        let face = if enters_x > enters_y { Face::EastOrWest } else { Face::NorthOrSouth };
        return Some(TerrainHit { point: entry, tile, face });
    }
    (at_exit < -ROUNDING_ERROR).then(|| {
        let point = entry + (exit - entry).scaled(at_entry.max(0).into(), (at_entry - at_exit).into());
        TerrainHit { point, tile, face: Face::Top }
    })
}

/// The parts of [`WHOLE`] at which a segment enters and leaves one column or row of tiles, which begins at `edge`.
fn crossing(edge: i32, span: i32) -> (i64, i64) {
    if span == 0 {
        return (0, WHOLE);
    }
    let [one, other] = [edge, edge + TILE].map(|edge| (i64::from(edge) * WHOLE / i64::from(span)).clamp(0, WHOLE));
    (one.min(other), one.max(other))
}
