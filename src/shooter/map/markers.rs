//! Which place each spawn and orb stands in, since a marker hides its tile's letter.
//!
//! It is the place on the marker's left. Where that is not floor, or for a spawn not a spawn zone, it is the nearest
//! that suits on any side. So a marker can be on any edge of its place, and a mirrored map needs no mending.

use super::Role;
use super::format::{ORB_MARKER, SPAWN_MARKER, solid};
use super::layer::Layer;
use super::legend::Legend;
use crate::engine::flood_fill::flood;
use crate::engine::grid::Tile;

/// Floor of no place, which only a faulty map has.
pub const NO_PLACE: char = '?';

/// The rows with a place's letter for each marker, and [`NO_PLACE`] for anything that is neither a place nor a solid.
pub fn floor_under_markers(tiles: &Layer<char>, legend: &Legend) -> Layer<char> {
    let mut roles = [None; 128];
    legend.places.iter().for_each(|place| roles[place.letter as usize] = Some(place.role));
    let role = |letter: char| roles.get(letter as usize).copied().flatten();
    let is_place = |letter| role(letter).is_some();
    let suits = |marker, letter| match marker {
        SPAWN_MARKER => matches!(role(letter), Some(Role::AttackSpawnZone | Role::DefenceSpawnZone)),
        ORB_MARKER => is_place(letter),
        _ => false,
    };

    let known = |found| if is_place(found) || solid(found).is_some() { found } else { NO_PLACE };
    let mut floor = Layer::new(tiles.columns, tiles.rows, |tile| known(tiles[tile]));
    let markers = tiles.tiles_where(|found| found == SPAWN_MARKER || found == ORB_MARKER);
    for marker in markers.iter() {
        if let Some(letter) = floor.get(marker.offset(-1, 0)).filter(|&letter| suits(tiles[marker], letter)) {
            floor.set(marker, letter);
        }
    }

    // A spawn with no spawn zone beside it takes any place, and is reported later.
    let mut unplaced = markers.filter(|marker| floor[marker] == NO_PLACE);
    for is_strict in [true, false] {
        let beside = unplaced.iter().flat_map(Tile::neighbours);
        let sources = beside.filter(|&tile| floor.get(tile).is_some_and(is_place)).collect();
        flood(sources, &mut unplaced, |from, marker| {
            let letter = floor[from];
            let is_taken = !is_strict || suits(tiles[marker], letter);
            if is_taken {
                floor.set(marker, letter);
            }
            is_taken
        });
    }
    floor
}
