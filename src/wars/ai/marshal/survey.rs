//! What is worked out once for a whole search: where each unit wants to go, by the real cost of getting there.

use super::Doctrine;
use crate::wars::rules::{Hex, HexMap, Kind, Position, Side, Unit, costs_to};
use std::cell::OnceCell;

/// No goal counts as further than this many halves, so that one out of reach does not make a unit worthless.
const FARTHEST: u16 = 200;
/// Further from its army than this, a unit is no more alone.
const STRAGGLING_HEXES: u8 = 9;
const MAX_IMPATIENT_TURNS: u32 = 24;

pub struct Survey {
    pub doctrine: Doctrine,
    root: Position,
    /// By side and kind, what it costs a unit to be on each hex. Each is made when first needed.
    drags: [[OnceCell<Box<HexMap<i16>>>; 12]; 2],
}

impl Survey {
    pub fn new(root: &Position, doctrine: &Doctrine) -> Self {
        Self { doctrine: *doctrine, root: root.clone(), drags: Default::default() }
    }

    #[inline]
    pub fn drag(&self, unit: &Unit) -> &HexMap<i16> {
        self.drags[unit.side as usize][unit.kind as usize].get_or_init(|| self.chart(unit.side, unit.kind))
    }

    /// Measured from the best-placed unit of the kind, or for a prize from the nearest door, so that dying neither
    /// gains nor loses anything here.
    fn chart(&self, side: Side, kind: Kind) -> Box<HexMap<i16>> {
        let (root, board) = (&self.root, self.root.board());
        let walk = |goals: Vec<Hex>| costs_to(board, goals, |hex| kind.entry_halves(board.tile(hex)));
        let mut own: Vec<_> =
            root.army(side).map(|id| root.unit(id)).filter(|unit| unit.kind == kind).map(|unit| unit.at).collect();
        if own.is_empty() {
            own.extend(root.doors_to_take(side).map(|(_, door)| door));
        }
        let nearest = |costs: &HexMap<u16>| own.iter().map(|&at| costs[at]).min().filter(|&cost| cost != u16::MAX);

        let sealed = root.doors_to_take(side).filter(|&(building, _)| root.claims()[building].sealed);
        let to_door = kind.captures().then(|| walk(sealed.map(|(_, door)| door).collect()));
        let (costs, weight, straggling) = match to_door.filter(|costs| nearest(costs).is_some()) {
            Some(costs) => (costs, self.doctrine.errand, 0),
            None => (walk(self.firing_positions(side, kind)), self.advance(side), self.doctrine.straggling),
        };
        let here = i32::from(nearest(&costs).unwrap_or(FARTHEST).min(FARTHEST));
        let middle = self.middle(side);
        let mut drag = Box::new(HexMap::filled(0));
        for hex in board.hexes() {
            let further = if costs[hex] == u16::MAX { 0 } else { i32::from(costs[hex].min(FARTHEST)) - here };
            drag[hex] =
                (weight * further + straggling * i32::from(hex.distance(middle).clamp(1, STRAGGLING_HEXES) - 1)) as i16;
        }
        drag
    }

    /// Only the planner grows impatient: it cannot count on the enemy to.
    fn advance(&self, side: Side) -> i32 {
        let overdue = self.root.quiet_turns().saturating_sub(2 + u32::from(self.root.board().rows()) / 2);
        let overdue = if side == self.root.to_move() { overdue.min(MAX_IMPATIENT_TURNS) as i32 } else { 0 };
        self.doctrine.advance + self.doctrine.impatience * overdue
    }

    fn middle(&self, side: Side) -> Hex {
        let hexes = self.root.army(side).map(|id| self.root.unit(id).at);
        let mean = |part: fn(Hex) -> i8| {
            ((hexes.clone().map(|hex| part(hex) as usize).sum::<usize>() + hexes.len() / 2) / hexes.len()) as u8
        };
        Hex::new(mean(Hex::column), mean(Hex::row))
    }

    fn firing_positions(&self, side: Side, kind: Kind) -> Vec<Hex> {
        let [near, far] = kind.stats().range;
        let enemies = self.root.fielded(side.other()).map(|id| self.root.unit(id));
        enemies.filter(|enemy| kind.can_harm(enemy.kind)).flat_map(|enemy| enemy.at.ring(near, far)).collect()
    }
}
