//! An occluder cache. The wall that hid an enemy in the last tick usually still does, and testing it takes no ray cast.
//!
//! It only saves time: what it finds hidden, the full test would too.

use crate::engine::geometry::{UNIT, Vec2};
use crate::engine::grid::Tile;
use crate::engine::terrain::Terrain;
use crate::shooter::rules::hitboxes::MUZZLE_REACH;
use crate::shooter::rules::{SEATS, Seat};
use std::cell::Cell;

/// A body and its gun are within this distance of its axis.
const BOUNDING_RADIUS: i32 = MUZZLE_REACH + 2 * UNIT;

/// By viewer and target: a tile's column and row.
#[derive(Clone, Default)]
pub struct OccluderCache([[Cell<[u8; 2]>; SEATS]; SEATS]);

impl OccluderCache {
    pub fn get(&self, viewer: Seat, target: Seat) -> Tile {
        let [column, row] = self.0[viewer][target].get();
        Tile::new(column.into(), row.into())
    }

    pub fn set(&self, viewer: Seat, target: Seat, tile: Tile) {
        self.0[viewer][target].set([tile.column as u8, tile.row as u8]);
    }
}

/// Whether `tile` is a wall that, with the walls beside it, hides all of a body at `position` and its gun.
pub fn hides_body(terrain: &Terrain, tile: Tile, eye: Vec2, position: Vec2) -> bool {
    let is_blocked_by = |tile: Tile, point| tile.is_crossed(eye, point) && terrain.cell(tile).is_wall();
    // The near side of a square round the body. Two walls that share an edge are convex, and so leave no gap.
    let towards_eye = (eye - position).with_length(BOUNDING_RADIUS);
    let middle = position + towards_eye;
    is_blocked_by(tile, middle)
        && !eye.within(BOUNDING_RADIUS, position)
        && [middle + towards_eye.right(), middle - towards_eye.right()].into_iter().all(|corner| {
            tile.is_crossed(eye, corner) || tile.neighbours().into_iter().any(|beside| is_blocked_by(beside, corner))
        })
}
