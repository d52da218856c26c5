//! What is worked out once for a whole search: where each unit wants to go, by the real cost of getting there.

use super::Doctrine;
use crate::wars::rules::{Hex, HexMap, Kind, Position, Side, Unit, costs_to};
use std::cell::OnceCell;

/// No goal counts as further than this many halves, so that one out of reach does not make a unit worthless.
const FARTHEST: u16 = 200;
/// Further from its army than this, a unit is no more alone.
const STRAGGLING_HEXES: u8 = 9;
const FULL_COMPANY: i32 = 4;
const MARCH_HEXES: i32 = 3;
const MAX_IMPATIENT_TURNS: i32 = 24;

pub struct Survey {
    pub doctrine: Doctrine,
    root: Position,
    /// By side and kind, what it costs a unit to be on each hex. Each is made when first needed.
    drags: [[OnceCell<Box<HexMap<i16>>>; 12]; 2],
    rallies: [OnceCell<Hex>; 2],
}

impl Survey {
    pub fn new(root: &Position, doctrine: &Doctrine) -> Self {
        Self { doctrine: *doctrine, root: root.clone(), drags: Default::default(), rallies: Default::default() }
    }

    #[inline]
    pub fn drag(&self, unit: &Unit) -> &HexMap<i16> {
        self.drags[unit.side as usize][unit.kind as usize].get_or_init(|| self.chart(unit.side, unit.kind))
    }

    /// Infantry heads for a sealed door, and the rest for the enemy, keeping together. Distance is measured from the
    /// best-placed unit of the kind, or for a prize from the nearest door, so that being far off makes no unit cheap.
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
            None => (walk(self.firing_positions(side, kind)), self.advance(side), self.straggling(side)),
        };
        let here = i32::from(nearest(&costs).unwrap_or(FARTHEST).min(FARTHEST));
        let rally = *self.rallies[side as usize].get_or_init(|| self.rally(side));
        let mut drag = Box::new(HexMap::filled(0));
        for hex in board.hexes() {
            let further = if costs[hex] == u16::MAX { 0 } else { i32::from(costs[hex].min(FARTHEST)) - here };
            drag[hex] =
                (weight * further + straggling * i32::from(hex.distance(rally).clamp(1, STRAGGLING_HEXES) - 1)) as i16;
        }
        drag
    }

    /// Only the planner grows impatient, since it cannot count on the enemy to, and sooner when it has more units.
    fn overdue_turns(&self, side: Side) -> i32 {
        let (root, doctrine) = (&self.root, &self.doctrine);
        let still_to_meet = root.quiet_turns() + 1 == root.turn();
        let patience = doctrine.patience_turns + if still_to_meet { i32::from(root.board().rows()) / 2 } else { 0 };
        let lead = root.army(side).len().saturating_sub(root.army(side.other()).len()) as i32;
        let overdue = (lead * doctrine.turns_a_unit_ahead - patience).saturating_add_unsigned(root.quiet_turns());
        if side == root.to_move() { overdue.clamp(0, MAX_IMPATIENT_TURNS) } else { 0 }
    }

    fn advance(&self, side: Side) -> i32 {
        self.doctrine.advance + self.doctrine.impatience * self.overdue_turns(side)
    }

    /// Company matters less the less there is of it, and not at all to a last unit.
    fn straggling(&self, side: Side) -> i32 {
        self.doctrine.straggling * (self.root.army(side).len() as i32 - 1).min(FULL_COMPANY) / FULL_COMPANY
    }

    /// Where an army gathers: its middle, or while the enemy is far off, a march ahead of that.
    fn rally(&self, side: Side) -> Hex {
        let (root, board) = (&self.root, self.root.board());
        let hexes = root.army(side).map(|id| root.unit(id).at);
        let mean = |part: fn(Hex) -> i8| {
            ((hexes.clone().map(|hex| part(hex) as usize).sum::<usize>() + hexes.len() / 2) / hexes.len()) as u8
        };
        let middle = Hex::new(mean(Hex::column), mean(Hex::row));
        let enemies = root.fielded(side.other()).map(|id| root.unit(id).at);
        let gap = enemies.clone().map(|enemy| enemy.distance(middle)).min().unwrap_or(0);
        let march = (i32::from(gap) + self.overdue_turns(side) / 2 - self.doctrine.contact_hexes).clamp(0, MARCH_HEXES);
        if march == 0 {
            return middle;
        }
        let costs = costs_to(board, enemies, |hex| Kind::Bulwark.entry_halves(board.tile(hex)));
        let ahead = middle.ring(0, march as u8).filter(|&hex| board.contains(hex));
        ahead.min_by_key(|&hex| (costs[hex], hex.distance(middle))).unwrap_or(middle)
    }

    fn firing_positions(&self, side: Side, kind: Kind) -> Vec<Hex> {
        let [near, far] = kind.stats().range;
        let enemies = self.root.fielded(side.other()).map(|id| self.root.unit(id));
        enemies.filter(|enemy| kind.can_harm(enemy.kind)).flat_map(|enemy| enemy.at.ring(near, far)).collect()
    }
}
