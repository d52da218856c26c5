//! Influence maps, computed once a search: the cost to each kind of unit of standing on each hex.

use super::objective::{GOAL_DISTANCE, goal_distances, urgency};
use super::values::Values;
use super::{MarshalWeights, Style};
use crate::wars::rules::{Hex, HexMap, Kind, Position, Side, Unit, UnitId, UnitSet, distance_map};
use std::cell::OnceCell;

/// The cap on a goal's distance, in halves of movement, so that a distant goal does not outweigh a unit's value.
const MAX_GOAL_HALVES: u16 = 200;
/// The cohesion penalty stops growing at this distance from the rally point.
const MAX_COHESION_HEXES: u8 = 9;
/// With this many friends, a unit's cohesion penalty has its full weight.
const FULL_COHESION_FRIENDS: i32 = 4;
/// How far ahead of the army's centre its rally point may be.
const MAX_MARCH_HEXES: i32 = 3;
/// The army turns on any enemy this near its headquarters.
const DEFENCE_HEXES: u8 = 4;
/// Infantry does not go alone for a building with an enemy this near.
const GUARD_HEXES: u8 = 2;
const MAX_OVERDUE_TURNS: i32 = 24;

pub struct InfluenceMaps {
    pub weights: MarshalWeights,
    pub values: Values,
    pub style: Style,
    /// The units that do not move in this turn.
    pub forgotten: UnitSet,
    root: Position,
    /// By side and kind, what it costs a unit to be on each hex. Each is made when first needed.
    cost_maps: [[OnceCell<Box<HexMap<i16>>>; Kind::COUNT]; 2],
    rally_points: [OnceCell<Hex>; 2],
}

impl InfluenceMaps {
    pub fn new(root: &Position, weights: &MarshalWeights, style: Style, forgotten: UnitSet) -> Self {
        Self {
            weights: *weights,
            values: Values::new(root, weights),
            style,
            forgotten,
            root: root.clone(),
            cost_maps: Default::default(),
            rally_points: Default::default(),
        }
    }

    #[inline]
    pub fn cost_map(&self, unit: &Unit) -> &HexMap<i16> {
        self.cost_maps[unit.side as usize][unit.kind as usize].get_or_init(|| self.build_cost_map(unit.side, unit.kind))
    }

    /// Infantry is drawn to sealed doors, and other units to the enemy and the rally point. Distances are relative to
    /// the best-placed unit of the kind (for a prize, the nearest door), so a distant unit keeps its full value.
    fn build_cost_map(&self, side: Side, kind: Kind) -> Box<HexMap<i16>> {
        let (root, board) = (&self.root, self.root.board());
        if kind == Kind::Headquarters {
            return Box::new(HexMap::filled(0));
        }
        let distances_to = |goals: Vec<Hex>| distance_map(board, goals, |hex| kind.entry_halves(board.tile(hex)));
        let mut own: Vec<_> =
            root.army(side).map(|id| root.unit(id)).filter(|unit| unit.kind == kind).map(|unit| unit.at).collect();
        if own.is_empty() {
            own.extend(root.capturable_doors(side).map(|(_, door)| door));
        }
        let nearest = |costs: &HexMap<u16>| own.iter().map(|&at| costs[at]).min().filter(|&cost| cost != u16::MAX);

        let to_door =
            (kind.captures() && self.weights.door_distance > 0).then(|| distances_to(self.wanted_doors(side)));
        let to_door = to_door.filter(|costs| nearest(costs).is_some());
        let (costs, weight, cohesion) = match (goal_distances(root, side, kind), to_door) {
            (Some(costs), _) => (costs, GOAL_DISTANCE, 0),
            (None, Some(costs)) => (costs, self.weights.door_distance, 0),
            (None, None) => {
                (distances_to(self.firing_positions(side, kind)), self.enemy_distance(side), self.cohesion(side))
            }
        };
        let here = i32::from(nearest(&costs).unwrap_or(MAX_GOAL_HALVES).min(MAX_GOAL_HALVES));
        let rally_point = *self.rally_points[side as usize].get_or_init(|| self.rally_point(side));
        let mut cost_map = Box::new(HexMap::filled(0));
        for hex in board.hexes() {
            let further = if costs[hex] == u16::MAX { 0 } else { i32::from(costs[hex].min(MAX_GOAL_HALVES)) - here };
            cost_map[hex] = (weight * further
                + cohesion * i32::from(hex.distance(rally_point).clamp(1, MAX_COHESION_HEXES) - 1))
                as i16;
        }
        cost_map
    }

    /// The sealed doors, or when none is left, those of enemy buildings that produce and that no enemy guards.
    fn wanted_doors(&self, side: Side) -> Vec<Hex> {
        let (root, states) = (&self.root, self.root.building_states());
        let doors = root.capturable_doors(side);
        let sealed: Vec<_> = doors.clone().filter(|&(building, _)| states[building].sealed).map(|(_, at)| at).collect();
        if !sealed.is_empty() {
            return sealed;
        }
        let enemies = root.mobile_units(side.other()).map(|id| root.unit(id).at);
        let is_guarded = |door: Hex| enemies.clone().any(|enemy| enemy.distance(door) <= GUARD_HEXES);
        let producing = doors.filter(|&(building, _)| states[building].production.is_some());
        producing.map(|(_, at)| at).filter(|&door| !is_guarded(door)).collect()
    }

    /// The turns without an attack beyond the side's patience. Always 0 for the enemy, which cannot be counted on to
    /// advance.
    fn overdue_turns(&self, side: Side) -> i32 {
        let (root, weights) = (&self.root, &self.weights);
        let before_first_attack = root.turns_without_attack() + 1 == root.turn();
        let patience =
            weights.patience_turns + if before_first_attack { i32::from(root.board().rows()) / 2 } else { 0 };
        let lead = root.mobile_units(side).len().saturating_sub(root.mobile_units(side.other()).len()) as i32;
        let overdue =
            (lead * weights.patience_per_unit_ahead - patience).saturating_add_unsigned(root.turns_without_attack());
        // Stray shots restart that count, while production fills the board. So a long game is overdue in any case.
        let late_turns = root.turn().saturating_sub(root.board().rows().into()).min(1000) as i32;
        let overdue = overdue.max(late_turns * weights.long_game_percent / 100);
        if side == root.to_move() { overdue.clamp(urgency(root, side), MAX_OVERDUE_TURNS) } else { 0 }
    }

    fn enemy_distance(&self, side: Side) -> i32 {
        self.weights.enemy_distance + self.weights.stalemate_ramp * self.overdue_turns(side)
    }

    /// The cohesion weight, which shrinks with the army and is 0 for a last unit.
    fn cohesion(&self, side: Side) -> i32 {
        self.weights.cohesion * (self.root.mobile_units(side).len() as i32 - 1).min(FULL_COHESION_FRIENDS)
            / FULL_COHESION_FRIENDS
    }

    /// Where an army gathers: its centre, or a few hexes ahead of that while the enemy is far off.
    fn rally_point(&self, side: Side) -> Hex {
        let (root, board) = (&self.root, self.root.board());
        let hexes = root.mobile_units(side).map(|id| root.unit(id).at);
        let mean = |part: fn(Hex) -> i8| {
            ((hexes.clone().map(|hex| part(hex) as usize).sum::<usize>() + hexes.len() / 2) / hexes.len()) as u8
        };
        let middle = Hex::new(mean(Hex::column), mean(Hex::row));
        let enemies = root.units_on_board(side.other()).map(|id| root.unit(id).at);
        let distance_to_nearest = enemies.clone().map(|enemy| enemy.distance(middle)).min().unwrap_or(0);
        let march = (i32::from(distance_to_nearest) + self.overdue_turns(side) / 2 - self.weights.contact_hexes)
            .clamp(0, MAX_MARCH_HEXES);
        if march == 0 {
            return middle;
        }
        let costs = distance_map(board, enemies, |hex| Kind::Bulwark.entry_halves(board.tile(hex)));
        let ahead = middle.ring(0, march as u8).filter(|&hex| board.contains(hex));
        ahead.min_by_key(|&hex| (costs[hex], hex.distance(middle))).unwrap_or(middle)
    }

    fn firing_positions(&self, side: Side, kind: Kind) -> Vec<Hex> {
        let [near, far] = kind.stats().range;
        let harmable =
            |units: UnitSet| -> UnitSet { units.filter(|&id| kind.can_harm(self.root.unit(id).kind)).collect() };
        let urgent = harmable(self.intruders(side));
        let targets = if urgent.is_empty() { harmable(self.root.units_on_board(side.other())) } else { urgent };
        targets.flat_map(|id| self.root.unit(id).at.ring(near, far)).collect()
    }

    /// The enemies near a side's headquarters.
    fn intruders(&self, side: Side) -> UnitSet {
        let root = &self.root;
        let headquarters = root.army(side).difference(root.mobile_units(side)).map(|id| root.unit(id).at);
        let is_near = |&id: &UnitId| headquarters.clone().any(|at| at.distance(root.unit(id).at) <= DEFENCE_HEXES);
        root.units_on_board(side.other()).intersection(root.mobile_units(side.other())).filter(is_near).collect()
    }
}
