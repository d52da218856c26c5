//! Flood fills that visit each tile once, so that a long maze costs no more than an open field.

use super::grid::Tile;
use super::tile_set::TileSet;

/// The groups of `tiles` that steps for which `joins` holds connect. Each starts with its first tile, row by row.
pub fn areas(tiles: &TileSet, joins: impl Fn(Tile, Tile) -> bool) -> Vec<Vec<Tile>> {
    let mut remaining = tiles.clone();
    let area_from = |first| remaining.contains(first).then(|| flood(vec![first], &mut remaining, &joins));
    tiles.iter().filter_map(area_from).collect()
}

/// The groups of `tiles` that touch.
pub fn patches(tiles: &TileSet) -> Vec<Vec<Tile>> {
    areas(tiles, |_, _| true)
}

/// Flood fill: moves to `area` each tile of `remaining` for which `joins(member, tile)` holds for a neighbour in `area`.
pub fn flood(mut area: Vec<Tile>, remaining: &mut TileSet, mut joins: impl FnMut(Tile, Tile) -> bool) -> Vec<Tile> {
    area.iter().for_each(|&tile| remaining.set(tile, false));
    let mut visited = 0;
    while let Some(&member) = area.get(visited) {
        visited += 1;
        for tile in member.neighbours() {
            if remaining.contains(tile) && joins(member, tile) {
                remaining.set(tile, false);
                area.push(tile);
            }
        }
    }
    area
}
