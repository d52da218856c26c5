//! Walking distances and shortest ways.

use super::tiles::{TILE_COUNT, Tiles, index};
use crate::engine::geometry::Vec2;
use crate::engine::grid::{TILE, Tile};
use crate::shooter::rules::weapons::Weapon;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// The cost of crossing one tile.
pub const STEP: u16 = 10;
const DIAGONAL_STEP: u16 = 14;

/// How long a rifle carrier takes to run this far.
pub fn running_ticks(length: i32) -> u32 {
    (length / Weapon::Vandal.spec().speed).cast_unsigned()
}

/// The cost of walking to each tile from the nearest of some others.
pub struct Field(Box<[u16; TILE_COUNT]>);

impl Field {
    pub fn spread(open: &Tiles, sources: &Tiles) -> Self {
        Self::search(open, sources, None, |_| 0)
    }

    /// Dijkstra's search; with a `target` it is A*, and stops there. `toll` is added for entering a tile.
    fn search(open: &Tiles, sources: &Tiles, target: Option<Tile>, toll: impl Fn(Tile) -> u16) -> Self {
        let estimate = |tile: Tile| {
            target.map_or(0, |target| {
                let (across, down) = (tile.column.abs_diff(target.column) as u16, tile.row.abs_diff(target.row) as u16);
                across.max(down) * STEP + across.min(down) * (DIAGONAL_STEP - STEP)
            })
        };
        let mut costs = Box::new([u16::MAX; TILE_COUNT]);
        sources.iter().for_each(|tile| costs[index(tile)] = 0);
        let mut queue: BinaryHeap<_> = sources.iter().map(|tile| Reverse((estimate(tile), tile))).collect();
        while let Some(Reverse((promise, tile))) = queue.pop().filter(|&Reverse((_, tile))| Some(tile) != target) {
            let so_far = costs[index(tile)];
            if promise > so_far + estimate(tile) {
                continue;
            }
            for (next, step) in steps_from(open, tile) {
                let cost = so_far + step + toll(next);
                if cost < costs[index(next)] {
                    costs[index(next)] = cost;
                    queue.push(Reverse((cost + estimate(next), next)));
                }
            }
        }
        Self(costs)
    }

    /// As a length. What cannot be reached is far longer than any walk.
    pub fn at(&self, point: Vec2) -> i32 {
        i32::from(self.0[index(Tile::at(point))]) * (TILE / i32::from(STEP))
    }

    /// The way from `start` down to a source, both included.
    pub fn descent<'a>(&'a self, open: &'a Tiles, start: Tile) -> impl Iterator<Item = Tile> + 'a {
        std::iter::successors(Some(start), |&tile| {
            let lower = steps_from(open, tile).filter(|&(next, _)| self.0[index(next)] < self.0[index(tile)]);
            lower.min_by_key(|&(next, step)| self.0[index(next)] + step).map(|(next, _)| next)
        })
    }
}

/// The cheapest way between two tiles, both included.
pub fn route(open: &Tiles, from: Tile, to: Tile, toll: impl Fn(Tile) -> u16) -> Vec<Tile> {
    Field::search(open, &Tiles::from_iter([to]), Some(from), toll).descent(open, from).collect()
}

/// A diagonal step never cuts a corner.
fn steps_from(open: &Tiles, tile: Tile) -> impl Iterator<Item = (Tile, u16)> {
    let sides = tile.neighbours();
    let free = sides.map(|side| open.has(side));
    let straight = (0..4).filter(move |&side| free[side]).map(move |side| (sides[side], STEP));
    let corners = (0..4).filter(move |&side| free[side] && free[(side + 1) % 4]);
    let diagonal = corners.map(move |side| sides[side].neighbours()[(side + 1) % 4]).filter(|&corner| open.has(corner));
    straight.chain(diagonal.map(|corner| (corner, DIAGONAL_STEP)))
}
