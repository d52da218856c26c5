//! Field of view by shadow casting: every tile that can be seen from one tile, in time proportional to their number.
//!
//! The result is exactly what a ray from centre to centre gives ([`Grid::is_clear`]). Within one quadrant, such a ray
//! enters one tile on each diagonal `columns + rows = distance`. So each diagonal's tiles divide the directions between
//! them, and a solid tile shadows its own share on every later diagonal.

use super::grid::{Grid, Tile};
use super::tile_set::TileSet;

/// A direction within a quadrant, as the fraction `rows / (columns + rows)`: 0 is along a row and 1 along a column.
#[derive(Clone, Copy)]
struct Direction {
    rows: i32,
    distance: i32,
}

impl Direction {
    /// The first direction that enters this tile of a diagonal. A ray through a corner takes the tile with more rows.
    const fn entering(rows: i32, distance: i32) -> Self {
        Self { rows: 2 * rows - 1, distance: 2 * distance }
    }

    const fn is_before(self, other: Self) -> bool {
        self.rows * other.distance < other.rows * self.distance
    }

    /// The tile of a diagonal that this direction enters.
    const fn rows_at(self, distance: i32) -> i32 {
        (2 * self.rows * distance + self.distance) / (2 * self.distance)
    }
}

/// The directions from `start` up to but not including `end`, which are clear until the diagonal at `distance`.
struct Sector {
    distance: i32,
    start: Direction,
    end: Direction,
}

/// The open tiles whose centres can be seen from the centre of `eye`, which is an open tile.
pub fn visible_from(grid: &Grid, eye: Tile) -> TileSet {
    let mut visible = grid.open().with_only([eye]);
    let mut sectors = Vec::new();
    for (east, south) in [(1, 1), (-1, 1), (1, -1), (-1, -1)] {
        sectors.push(Sector { distance: 1, start: Direction { rows: 0, distance: 1 }, end: Direction::entering(2, 1) });
        while let Some(Sector { distance, start, end }) = sectors.pop() {
            // Where the current run of open tiles began.
            let mut run_start = None;
            for rows in start.rows_at(distance)..=distance {
                let edge = Direction::entering(rows, distance);
                if !edge.is_before(end) {
                    break;
                }
                let tile = eye.offset(east * (distance - rows), south * rows);
                if grid.is_solid(tile) {
                    sectors.extend(run_start.take().map(|start| Sector { distance: distance + 1, start, end: edge }));
                    continue;
                }
                run_start.get_or_insert(if edge.is_before(start) { start } else { edge });
                let centre = Direction { rows, distance };
                if !centre.is_before(start) && centre.is_before(end) {
                    visible.set(tile, true);
                }
            }
            sectors.extend(run_start.map(|start| Sector { distance: distance + 1, start, end }));
        }
    }
    visible
}
