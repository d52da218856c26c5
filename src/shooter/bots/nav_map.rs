//! What bots in any mode know of a map's geometry: its floor, its cover and its sight lines.

use super::walk_graph::WalkGraph;
use crate::engine::field_of_view::visible_from;
use crate::engine::geometry::Vec2;
use crate::engine::grid::{Grid, Tile};
use crate::engine::movement::EYE_HEIGHT;
use crate::engine::terrain::Terrain;
use crate::engine::tile_set::TileSet;
use crate::engine::vec3::Vec3;
use crate::engine::viewshed::viewshed;
use std::sync::OnceLock;

/// With more floor than this, bots give up a little precision to keep a tick short. No built-in map has as much.
const LARGE_MAP_TILES: u32 = 2000;
/// A view of more tiles than this is estimated, since a ray to each would take too long.
const MAX_SIGHT_RAYS: u32 = 512;
/// On a large map, [`NavMap::sight_counter`] looks at this many tiles.
const COUNTED_SAMPLES: usize = 12;

pub struct NavMap {
    terrain: Terrain,
    floor: TileSet,
    pub graph: WalkGraph,
    /// Solid only where there is a building or a pillar, which nothing gets over.
    pub walls: Grid,
    /// Floor tiles that touch a wall, cover or a ledge.
    pub beside_cover: TileSet,
    /// The visibility table, row by row. Each tile's entry is computed when it is first needed.
    visible: Vec<OnceLock<Box<TileSet>>>,
    pub no_tiles: TileSet,
    pub is_large: bool,
}

impl NavMap {
    pub fn new(terrain: &Terrain) -> Self {
        let (columns, rows) = (terrain.columns(), terrain.rows());
        let floor = TileSet::from_fn(columns, rows, |tile| terrain.is_floor(tile));
        Self {
            terrain: terrain.clone(),
            graph: WalkGraph::of(terrain),
            walls: Grid::new(columns, rows, |tile| terrain.cell(tile).is_wall()),
            beside_cover: floor.filter(|tile| tile.neighbours().iter().any(|&other| !terrain.can_walk(tile, other))),
            visible: terrain.tiles().map(|_| OnceLock::new()).collect(),
            no_tiles: floor.with_only([]),
            is_large: floor.count() > LARGE_MAP_TILES,
            floor,
        }
    }

    pub const fn floor(&self) -> &TileSet {
        &self.floor
    }

    /// The eye of someone who stands at a point.
    pub fn eye_at(&self, point: Vec2) -> Vec3 {
        self.terrain.surface(point).raised(EYE_HEIGHT)
    }

    /// The floor on which a standing player's head can be seen from the tile that `point` is in, centre to centre.
    pub fn visible_from(&self, point: Vec2) -> &TileSet {
        let tile = Tile::at(point);
        if self.walls.is_solid(tile) {
            return &self.no_tiles;
        }
        let index = tile.row * self.walls.columns() + tile.column;
        self.visible[index as usize].get_or_init(|| {
            // Shadow casting rules out what the walls hide, which is most of a map. Rays decide the rest.
            let (past_walls, eye) = (visible_from(&self.walls, tile) & &self.floor, self.eye_at(tile.centre()));
            Box::new(if past_walls.count() <= MAX_SIGHT_RAYS {
                past_walls.filter(|other| self.terrain.is_clear(eye, self.eye_at(other.centre())))
            } else {
                past_walls & &viewshed(&self.terrain, tile, EYE_HEIGHT)
            })
        })
    }

    /// Whether standing players at the centres of two points' tiles could see each other. It costs one ray.
    pub fn has_sight_line(&self, one: Vec2, other: Vec2) -> bool {
        let [from, to] = [one, other].map(|point| self.eye_at(Tile::at(point).centre()));
        self.terrain.is_clear(from, to)
    }

    /// Counts how many of `tiles` can be seen from a point, for comparing many points. On a large map it estimates.
    pub fn sight_counter<'a>(&'a self, tiles: &'a TileSet) -> impl Fn(Vec2) -> u32 + 'a {
        let samples: Vec<Vec2> = tiles.sample(COUNTED_SAMPLES).map(Tile::centre).collect();
        move |point| {
            if !self.is_large {
                return (self.visible_from(point) & tiles).count();
            }
            let seen = samples.iter().filter(|&&sample| self.has_sight_line(point, sample)).count();
            (seen * tiles.count() as usize / samples.len().max(1)) as u32
        }
    }

    /// The floor that can be reached from a point in at most `steps`.
    pub fn around(&self, point: Vec2, steps: u32) -> TileSet {
        self.spread(self.floor.with_only([Tile::at(point)]), steps)
    }

    /// The floor that can be reached from any of `tiles` in at most `steps`.
    pub fn spread(&self, tiles: TileSet, steps: u32) -> TileSet {
        self.graph.flood(tiles, steps) & &self.floor
    }
}
