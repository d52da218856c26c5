//! Pathfinding: where a unit can move this turn, and distance maps over many turns.

use super::{Board, Hex, HexMap, HexSet, Path, Position, Unit, UnitId, UnitSet};
use arrayvec::ArrayVec;
use serde::Serialize;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// The fastest unit's movement, which is also the most steps in a move.
const MAX_HALVES: usize = 10;
/// The number of hexes fewer than `MAX_HALVES` steps from a start, which bounds each queue.
const MAX_OPEN: usize = 1 + 3 * MAX_HALVES * (MAX_HALVES - 1);

/// A hex that a unit can reach, with the cheapest path to it. Only the rules can construct one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Destination {
    #[cfg_attr(test, ts(as = "Vec<Hex>"))]
    pub(super) path: Path,
    pub(super) cost_halves: u8,
}

impl Destination {
    pub fn stay(at: Hex) -> Self {
        Self { path: Path::at(at), cost_halves: 0 }
    }

    #[inline]
    pub fn at(self) -> Hex {
        self.path.end()
    }

    #[inline]
    pub fn cost_halves(self) -> u8 {
        self.cost_halves
    }
}

impl Position {
    /// Visits each hex that a unit can move to now, excluding the one that it is on.
    #[inline]
    pub fn reach(&self, id: UnitId, visit: impl FnMut(Destination)) {
        let unit = self.unit(id);
        self.for_each_reachable(unit, unit.move_halves, self.all_units_on_board(), visit);
    }

    /// Whether a path found in another position is still passable, unblocked and affordable. It may no longer be the
    /// cheapest.
    pub fn is_path_open(&self, id: UnitId, destination: Destination) -> bool {
        let unit = self.unit(id);
        let (mut cost, mut start) = (0, destination.at());
        for before in destination.path.backwards().skip(1) {
            match unit.kind.entry_halves(self.board.tile(start)) {
                Some(entry) if self.unit_at(start).is_none() => (cost, start) = (cost + entry, before),
                _ => return false,
            }
        }
        start == unit.at && cost == destination.cost_halves && cost <= unit.move_halves
    }

    pub fn destinations(&self, id: UnitId) -> Vec<Destination> {
        let mut destinations = Vec::new();
        self.reach(id, |destination| destinations.push(destination));
        destinations
    }

    /// Visits each hex that `unit` could reach for `halves`, if only `blockers` stood in its way.
    ///
    /// This is Dijkstra's search with a queue for each cost. A step costs the same from every side, so the first way
    /// found into a hex is the cheapest, and no hex is queued twice.
    #[inline]
    pub fn for_each_reachable(&self, unit: &Unit, halves: u8, blockers: UnitSet, mut visit: impl FnMut(Destination)) {
        if halves == 0 {
            return;
        }
        let (start, costs) = (unit.at, &unit.kind.stats().entry_halves);
        let mut closed = HexSet::EMPTY;
        closed.insert(start);
        blockers.for_each(|id| closed.insert(self.unit(id).at));
        self.closed_pieces(unit).for_each(|hex| closed.insert(hex));
        // Not a `const` array, whose unused room the compiler fills with zeros on every call.
        let mut queues: [ArrayVec<Path, MAX_OPEN>; MAX_HALVES] = std::array::from_fn(|_| ArrayVec::new());
        queues[0].push(Path::at(start));
        for spent in 0..halves {
            for place in 0..queues[usize::from(spent)].len() {
                let from = queues[usize::from(spent)][place];
                // Gathered without branching, since which neighbours are open is hard to predict.
                let mut open = 0u32;
                for (direction, hex) in from.end().neighbours().into_iter().enumerate() {
                    let affordable = spent + costs[self.board.tile(hex).index()] <= halves;
                    open |= u32::from(affordable & !closed.contains(hex)) << direction;
                }
                while open != 0 {
                    let path = from.then(open.trailing_zeros() as usize);
                    open &= open - 1;
                    let cost_halves = spent + costs[self.board.tile(path.end()).index()];
                    closed.insert(path.end());
                    visit(Destination { path, cost_halves });
                    if cost_halves < halves {
                        queues[usize::from(cost_halves)].push(path);
                    }
                }
            }
        }
    }
}

/// A distance map: the cheapest cost from every hex to the nearest of `goals`, ignoring units. `entry` gives the cost
/// of entering a hex. Unreachable hexes hold `u16::MAX`.
pub fn distance_map(
    board: &Board,
    goals: impl IntoIterator<Item = Hex>,
    entry: impl Fn(Hex) -> Option<u8>,
) -> HexMap<u16> {
    let mut costs = HexMap::filled(u16::MAX);
    let mut queue = BinaryHeap::new();
    for goal in goals.into_iter().filter(|&goal| board.contains(goal) && entry(goal).is_some()) {
        costs[goal] = 0;
        queue.push(Reverse((u16::from(entry(goal).unwrap_or(0)), goal)));
    }
    while let Some(Reverse((cost, to))) = queue.pop() {
        for from in to.neighbours() {
            if costs[from] == u16::MAX
                && board.contains(from)
                && let Some(step) = entry(from)
            {
                costs[from] = cost;
                queue.push(Reverse((cost + u16::from(step), from)));
            }
        }
    }
    costs
}
