//! The geometry of the map that a match's deaths are marked on.

use crate::engine::grid::Tile;
use crate::engine::terrain::{Shape, Terrain};
use crate::shooter::map::{MAX_GROUND_LEVEL, TileRows, tile_rows};
use crate::shooter::replay::Layout;

/// A map seen from above. The SVG paths are in tiles, and the size in world units.
pub struct Minimap {
    pub width: i32,
    pub height: i32,
    pub floor: String,
    pub sites: String,
    pub cover: String,
    /// What shows heights, as each path's class and the path. A match that was stored before maps had heights has none.
    pub relief: Vec<(&'static str, String)>,
}

impl Minimap {
    pub fn of(layout: &Layout) -> Self {
        let Layout { rows, heights, cover, .. } = layout.clone();
        let tiles = TileRows { floor: rows.clone(), rows, heights, cover };
        let terrain = tiles.terrain();
        let place = |tile| layout.places.iter().find(|place| place.letter == tiles.floor_at(tile));
        let is_street = |tile| tiles.floor_at(tile) != tile_rows::BUILDING;
        let is_cover = |tile, material, levels: &[u8]| {
            let cell = terrain.cell(tile);
            tiles.floor_at(tile) == material && levels.contains(&(cell.top - cell.ground))
        };

        // Each level adds a translucent layer, so that higher ground is lighter.
        let levels = (1..=MAX_GROUND_LEVEL).map(|level| {
            ("raised", area(&terrain, |tile| terrain.is_floor(tile) && terrain.cell(tile).ground >= level))
        });
        let relief = levels.chain([
            ("low-wood", area(&terrain, |tile| is_cover(tile, tile_rows::WOOD, &[1]))),
            ("tall-wood", area(&terrain, |tile| is_cover(tile, tile_rows::WOOD, &[2, 3]))),
            ("metal", area(&terrain, |tile| is_cover(tile, tile_rows::METAL, &[2]))),
            ("stone", area(&terrain, |tile| is_cover(tile, tile_rows::STONE, &[1]))),
            ("stairs", terrain.tiles().filter_map(|tile| chevron(&terrain, tile)).collect()),
            ("ledges", terrain.tiles().flat_map(|tile| teeth(&terrain, tile)).collect()),
        ]);
        Self {
            width: terrain.columns() * layout.tile,
            height: terrain.rows() * layout.tile,
            floor: area(&terrain, is_street),
            sites: area(&terrain, |tile| place(tile).is_some_and(|place| place.site)),
            cover: area(&terrain, |tile| is_street(tile) && place(tile).is_none()),
            relief: relief.filter(|(_, path)| !path.is_empty()).collect(),
        }
    }
}

/// A rectangle for each run of wanted tiles in a row.
fn area(terrain: &Terrain, wanted: impl Fn(Tile) -> bool) -> String {
    let tiles: Vec<Tile> = terrain.tiles().filter(|&tile| wanted(tile)).collect();
    let runs = tiles.chunk_by(|tile, next| tile.offset(1, 0) == *next);
    runs.map(|run| format!("M{} {}h{2}v1h-{2}z", run[0].column, run[0].row, run.len())).collect()
}

/// A chevron that points up a stair.
fn chevron(terrain: &Terrain, tile: Tile) -> Option<String> {
    let Shape::Stairs(uphill) = terrain.cell(tile).shape else { return None };
    Some(polyline(tile, uphill.step(), &[(-0.15, -0.3), (0.15, 0.0), (-0.15, 0.3)]))
}

/// Two teeth that point down from each side of a floor tile that is a ledge.
fn teeth(terrain: &Terrain, tile: Tile) -> impl Iterator<Item = String> {
    let below =
        tile.neighbours().into_iter().filter(move |&other| terrain.is_floor(tile) && terrain.can_drop(tile, other));
    below.map(move |other| {
        let outline = [(0.5, -0.5), (0.9, -0.25), (0.5, 0.0), (0.9, 0.25), (0.5, 0.5)];
        polyline(tile, (other.column - tile.column, other.row - tile.row), &outline)
    })
}

/// Each point is in tiles from the tile's middle: along a direction, and to its right.
fn polyline(tile: Tile, (east, south): (i32, i32), points: &[(f32, f32)]) -> String {
    let (east, south) = (east as f32, south as f32);
    let points = points.iter().map(|(along, right)| {
        let x = tile.column as f32 + 0.5 + along * east - right * south;
        let y = tile.row as f32 + 0.5 + along * south + right * east;
        format!("{x:.2} {y:.2}")
    });
    format!("M{}", points.collect::<Vec<_>>().join(" "))
}
