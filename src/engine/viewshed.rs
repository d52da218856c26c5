//! An approximate viewshed of a height field (the R2 algorithm), in time proportional to the number of tiles.
//!
//! One ray goes to each tile on the edge, and keeps the steepest slope to anything that it has passed. A tile is visible
//! if any ray that crosses it finds a head there above that horizon.

use super::grid::{Tile, find_along};
use super::terrain::Terrain;
use super::tile_set::TileSet;

/// A height above the eye, and how many tiles along the ray it is.
#[derive(Clone, Copy)]
struct Slope {
    rise: i32,
    run: i32,
}

impl Slope {
    const fn is_below(self, other: Self) -> bool {
        self.rise * other.run < other.rise * self.run
    }
}

/// The tiles on which a head `height` above the surface can be seen by an eye as high above the centre of `from`.
pub fn viewshed(terrain: &Terrain, from: Tile, height: i32) -> TileSet {
    let (columns, rows) = (terrain.columns(), terrain.rows());
    let eye = terrain.surface(from.centre()).raised(height);
    let mut visible = TileSet::empty(columns, rows);
    visible.set(from, true);
    let north_and_south = (0..columns).flat_map(|column| [Tile::new(column, 0), Tile::new(column, rows - 1)]);
    let west_and_east = (0..rows).flat_map(|row| [Tile::new(0, row), Tile::new(columns - 1, row)]);
    for end in north_and_south.chain(west_and_east) {
        let (mut horizon, mut run) = (Slope { rise: -1, run: 0 }, 0);
        find_along(eye.xy(), end.centre(), |tile| {
            let cell = terrain.cell(tile);
            if cell.is_wall() {
                return true;
            }
            run += 1;
            let surface = Slope { rise: cell.height_at(tile, tile.centre()) - eye.z, run };
            if !(Slope { rise: surface.rise + height, run }).is_below(horizon) {
                visible.set(tile, true);
            }
            if horizon.is_below(surface) {
                horizon = surface;
            }
            false
        });
    }
    visible
}
