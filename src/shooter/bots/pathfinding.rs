//! Pathfinding on the tile grid: A* for one path, and Dijkstra's algorithm for the distance from everywhere.

use super::nav_map::NavMap;
use super::walk_graph::{Side, WalkGraph};
use crate::engine::geometry::Vec2;
use crate::engine::grid::{TILE, Tile};
use crate::engine::tile_set::TileSet;
use crate::shooter::rules::weapons::Weapon;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// The cost of crossing one tile.
pub const STEP_COST: u32 = 10;
const DIAGONAL_STEP_COST: u32 = 14;
/// A drop is loud, and ruins accuracy until it ends.
const DROP_COST: u32 = 2 * STEP_COST;
/// More than a path over every tile of the largest map costs, yet small enough to be a length.
const UNREACHABLE: u32 = 1 << 20;
/// On a large map A* trusts its heuristic this many times over (weighted A*). The path may be a little longer, but open
/// ground is crossed without searching all of it.
const LARGE_MAP_WEIGHT: u32 = 2;

/// How long a player with a rifle takes to run this far.
pub fn running_ticks(length: i32) -> u32 {
    (length / Weapon::Vandal.spec().speed).cast_unsigned()
}

/// The cheapest path between two tiles, both included. `extra_cost` is added for entering a tile.
pub fn find_path(nav: &NavMap, from: Tile, to: Tile, extra_cost: impl Fn(Tile) -> u32) -> Vec<Tile> {
    let (graph, weight) = (&nav.graph, if nav.is_large { LARGE_MAP_WEIGHT } else { 1 });
    // The search runs backwards, so that walking downhill from `from` gives the path in order.
    DistanceField::search(graph, [to], Some((from, weight)), extra_cost).path_from(graph, from).collect()
}

/// The cost of walking from each tile to the nearest of some source tiles. For the cost of walking from the sources,
/// give it the reversed graph.
pub struct DistanceField {
    columns: i32,
    rows: i32,
    costs: Vec<u32>,
}

impl DistanceField {
    pub fn new(graph: &WalkGraph, sources: impl IntoIterator<Item = Tile>) -> Self {
        Self::search(graph, sources, None, |_| 0)
    }

    /// With a `target` and a weight this is A*, and stops there. Without, it is Dijkstra's algorithm, and covers the floor.
    fn search(
        graph: &WalkGraph,
        sources: impl IntoIterator<Item = Tile>,
        target: Option<(Tile, u32)>,
        extra_cost: impl Fn(Tile) -> u32,
    ) -> Self {
        let heuristic = |tile: Tile| target.map_or(0, |(target, weight)| weight * octile_cost(tile, target));
        let (columns, rows) = graph.size();
        let mut field = Self { columns, rows, costs: vec![UNREACHABLE; (columns * rows) as usize] };
        let (mut queue, mut visited) = (BinaryHeap::new(), TileSet::empty(columns, rows));
        for source in sources {
            field.set_cost(source, 0);
            queue.push(QueueEntry::new(heuristic(source), source));
        }
        while let Some(tile) = queue.pop().map(QueueEntry::tile) {
            if target.is_some_and(|(target, _)| tile == target) {
                break;
            }
            if visited.contains(tile) {
                continue;
            }
            visited.set(tile, true);
            let cost_so_far = field.cost(tile);
            for (next, step_cost) in steps(graph, tile, |side| graph.can_enter(tile, side)) {
                if visited.contains(next) {
                    continue;
                }
                let cost = cost_so_far + step_cost + extra_cost(next);
                if cost < field.cost(next) {
                    field.set_cost(next, cost);
                    queue.push(QueueEntry::new(cost + heuristic(next), next));
                }
            }
        }
        field
    }

    /// A tile outside the map counts as the nearest one inside.
    fn index(&self, tile: Tile) -> usize {
        (tile.row.min(self.rows - 1).max(0) * self.columns + tile.column.min(self.columns - 1).max(0)) as usize
    }

    fn cost(&self, tile: Tile) -> u32 {
        self.costs[self.index(tile)]
    }

    fn set_cost(&mut self, tile: Tile, cost: u32) {
        let index = self.index(tile);
        self.costs[index] = cost;
    }

    /// The walking distance from a point, as a length. It is far longer than any walk if there is no path.
    pub fn at(&self, point: Vec2) -> i32 {
        self.cost(Tile::at(point)).cast_signed() * (TILE / STEP_COST.cast_signed())
    }

    /// The path from `start` to the nearest source, both included.
    pub fn path_from<'a>(&'a self, graph: &'a WalkGraph, start: Tile) -> impl Iterator<Item = Tile> + 'a {
        std::iter::successors(Some(start), |&tile| {
            let exits = steps(graph, tile, |side| graph.can_leave(tile, side));
            let downhill = exits.filter(|&(next, _)| self.cost(next) < self.cost(tile));
            downhill.min_by_key(|&(next, step_cost)| self.cost(next) + step_cost).map(|(next, _)| next)
        })
    }
}

/// An estimated cost and a tile in one number, which is quick to compare. The cheapest comes first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct QueueEntry(Reverse<u64>);

impl QueueEntry {
    fn new(estimate: u32, tile: Tile) -> Self {
        Self(Reverse(u64::from(estimate) << 32 | u64::from(tile.column as u16) << 16 | u64::from(tile.row as u16)))
    }

    fn tile(self) -> Tile {
        let Self(Reverse(bits)) = self;
        Tile::new(((bits >> 16) as i16).into(), (bits as i16).into())
    }
}

/// The cost of a path with nothing in the way.
fn octile_cost(from: Tile, to: Tile) -> u32 {
    let (columns, rows) = (from.column.abs_diff(to.column), from.row.abs_diff(to.row));
    columns.max(rows) * STEP_COST + columns.min(rows) * (DIAGONAL_STEP_COST - STEP_COST)
}

/// The neighbours on each side that `is_open`, and those across a corner, each with the cost of the step.
fn steps(graph: &WalkGraph, tile: Tile, is_open: impl Fn(Side) -> bool) -> impl Iterator<Item = (Tile, u32)> {
    let straight = (0..4).filter(move |&side| is_open(side)).map(move |side| {
        let is_drop = graph.can_leave(tile, side) != graph.can_enter(tile, side);
        (tile.neighbours()[side], if is_drop { DROP_COST } else { STEP_COST })
    });
    let corners = [(1, 1), (-1, 1), (-1, -1), (1, -1)].map(|(east, south)| tile.offset(east, south));
    let diagonal = corners.into_iter().filter(move |&corner| graph.can_cross(tile, corner));
    straight.chain(diagonal.map(|corner| (corner, DIAGONAL_STEP_COST)))
}
