//! The game state that both players can see: the board, the units and whose turn it is.

use super::{
    Board, Class, Ending, Fires, Hex, Kind, Objective, Outcome, PositionJson, Production, Rule, RuleSet, Skill,
};
use crate::wars::names;
use serde::{Deserialize, Deserializer, Serialize};
use std::fmt;
use std::ops::{BitOr, Index, IndexMut};
use strum::VariantNames;

pub const MAX_UNITS: usize = 32;
pub const MAX_BUILDINGS: usize = 12;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, VariantNames)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Side {
    #[default]
    South,
    North,
}

impl<'de> Deserialize<'de> for Side {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        names::deserialize(deserializer, &Self::BOTH, Self::VARIANTS)
    }
}

impl Side {
    pub const BOTH: [Self; 2] = [Self::South, Self::North];

    pub fn other(self) -> Self {
        Self::BOTH[1 - self as usize]
    }
}

/// An index into the position's units. See [`Position::next_unit_id`].
pub type UnitId = u8;

/// A bit set of unit ids, which iterates in ascending order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct UnitSet(u32);

impl UnitSet {
    pub fn contains(self, id: UnitId) -> bool {
        self.0.checked_shr(id.into()).is_some_and(|bits| bits & 1 == 1)
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn with(self, id: UnitId) -> Self {
        Self(self.0 | 1 << id)
    }

    pub fn without(self, id: UnitId) -> Self {
        Self(self.0 & !(1 << id))
    }

    pub fn intersection(self, others: Self) -> Self {
        Self(self.0 & others.0)
    }

    pub fn difference(self, others: Self) -> Self {
        Self(self.0 & !others.0)
    }
}

impl BitOr for UnitSet {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl Iterator for UnitSet {
    type Item = UnitId;

    #[inline]
    fn next(&mut self) -> Option<UnitId> {
        let id = (self.0 != 0).then(|| self.0.trailing_zeros() as UnitId)?;
        self.0 &= self.0 - 1;
        Some(id)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.0.count_ones() as usize, Some(self.0.count_ones() as usize))
    }
}

impl ExactSizeIterator for UnitSet {}

impl FromIterator<UnitId> for UnitSet {
    fn from_iter<I: IntoIterator<Item = UnitId>>(ids: I) -> Self {
        ids.into_iter().fold(Self::default(), Self::with)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Unit {
    pub kind: Kind,
    pub side: Side,
    /// A passenger is where its carrier is.
    pub at: Hex,
    pub hp: u8,
    pub move_halves: u8,
    pub action: bool,
    /// The cooldowns left, in its side's turns.
    pub repair_cooldown: u8,
    pub ignite_cooldown: u8,
}

impl Unit {
    pub fn fresh(kind: Kind, side: Side, at: Hex) -> Self {
        let stats = kind.stats();
        Self {
            kind,
            side,
            at,
            hp: stats.hp,
            move_halves: stats.move_halves,
            action: true,
            repair_cooldown: 0,
            ignite_cooldown: 0,
        }
    }

    #[inline]
    pub const fn cooldown(&self, skill: Skill) -> u8 {
        match skill {
            Skill::Repair => self.repair_cooldown,
            Skill::Ignite => self.ignite_cooldown,
            Skill::Attack | Skill::Load | Skill::Unload => 0,
        }
    }

    pub fn missing_hp(&self) -> u8 {
        self.kind.stats().hp - self.hp
    }
}

/// A building's public state. Which prize it hides is known only to the `Game`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct BuildingState {
    pub owner: Option<Side>,
    /// Its prize is still inside.
    pub sealed: bool,
    pub production: Option<Production>,
}

/// In JSON, a [`PositionJson`]. Cloning is a few hundred bytes and no allocation.
#[derive(Clone, Serialize, Deserialize)]
#[serde(into = "PositionJson", try_from = "PositionJson")]
pub struct Position {
    pub(super) rules: RuleSet,
    pub(super) objective: Option<Objective>,
    pub(super) board: Board,
    pub(super) fires: Fires,
    pub(super) units: Units,
    pub(super) unit_count: u8,
    pub(super) living: [UnitSet; 2],
    pub(super) passengers: UnitSet,
    /// Living or destroyed.
    pub(super) headquarters: UnitSet,
    pub(super) building_states: [BuildingState; MAX_BUILDINGS],
    pub(super) to_move: Side,
    pub(super) turn: u32,
    /// Zero before the first attack.
    pub(super) last_attack_turn: u32,
}

#[derive(Clone)]
pub(super) struct Units([Unit; MAX_UNITS]);

impl Index<UnitId> for Units {
    type Output = Unit;

    #[inline]
    fn index(&self, id: UnitId) -> &Unit {
        &self.0[usize::from(id) % MAX_UNITS]
    }
}

impl IndexMut<UnitId> for Units {
    #[inline]
    fn index_mut(&mut self, id: UnitId) -> &mut Unit {
        &mut self.0[usize::from(id) % MAX_UNITS]
    }
}

impl Position {
    /// The first turn of a classic game, with every building sealed and unowned, unless a headquarters stands on it.
    pub fn opening(board: Board, units: impl IntoIterator<Item = Unit>) -> Self {
        let mut position = Self {
            building_states: std::array::from_fn(|building| BuildingState {
                owner: None,
                sealed: building < board.footprints().len(),
                production: None,
            }),
            rules: RuleSet::CLASSIC,
            objective: None,
            board,
            fires: Fires::default(),
            headquarters: UnitSet::default(),
            units: Units([Unit::fresh(Kind::Pike, Side::South, Hex::default()); MAX_UNITS]),
            unit_count: 0,
            living: Default::default(),
            passengers: UnitSet::default(),
            to_move: Side::South,
            turn: 1,
            last_attack_turn: 0,
        };
        units.into_iter().for_each(|unit| position.put_unit(position.unit_count, unit));
        position.own_headquarters_buildings();
        position
    }

    #[must_use]
    pub fn with_rules(self, rules: RuleSet) -> Self {
        Self { rules, ..self }
    }

    #[inline]
    pub fn rules(&self) -> RuleSet {
        self.rules
    }

    #[inline]
    pub fn fires(&self) -> &Fires {
        &self.fires
    }

    /// A kind's skills under this game's rules.
    #[inline]
    pub fn skills(&self, kind: Kind) -> &'static [Skill] {
        kind.skills_under(self.rules)
    }

    /// What an attack with this roll does to its target.
    #[inline]
    pub fn damage(&self, attacker: &Unit, target: Kind, roll: u8) -> u8 {
        self.after_wounds(attacker, attacker.kind.damage(target, roll))
    }

    /// Scales damage by the attacker's hp, to the nearest with halves up, and never to nothing.
    #[inline]
    pub fn after_wounds(&self, attacker: &Unit, damage: u8) -> u8 {
        if !self.rules.has(Rule::Wounds) || damage == 0 {
            return damage;
        }
        let (hp, full_hp) = (u16::from(attacker.hp), u16::from(attacker.kind.stats().hp));
        (((2 * u16::from(damage) * hp + full_hp) / (2 * full_hp)) as u8).max(1)
    }

    /// The same position with an empty crater list, so that a search's clones have room for their own craters.
    pub fn for_search(&self) -> Self {
        let mut position = self.clone();
        position.board.commit_craters();
        position
    }

    pub fn board(&self) -> &Board {
        &self.board
    }

    pub fn to_move(&self) -> Side {
        self.to_move
    }

    /// Counts both sides' turns, from 1.
    pub fn turn(&self) -> u32 {
        self.turn
    }

    /// Whole turns in a row without an attack.
    pub fn turns_without_attack(&self) -> u32 {
        self.turn.saturating_sub(self.last_attack_turn).saturating_sub(1)
    }

    #[inline]
    pub fn unit(&self, id: UnitId) -> &Unit {
        &self.units[id]
    }

    /// Includes dead units.
    pub fn unit_count(&self) -> u8 {
        self.unit_count
    }

    /// A side's living units, passengers included.
    #[inline]
    pub fn army(&self, side: Side) -> UnitSet {
        self.living[side as usize]
    }

    /// A side's units that stand on a hex of their own.
    #[inline]
    pub fn units_on_board(&self, side: Side) -> UnitSet {
        self.army(side).difference(self.passengers)
    }

    #[inline]
    pub fn all_units_on_board(&self) -> UnitSet {
        (self.living[0] | self.living[1]).difference(self.passengers)
    }

    pub fn is_alive(&self, id: UnitId) -> bool {
        (self.living[0] | self.living[1]).contains(id)
    }

    pub fn unit_at(&self, hex: Hex) -> Option<UnitId> {
        self.all_units_on_board().find(|&id| self.units[id].at == hex)
    }

    pub fn passenger(&self, carrier: UnitId) -> Option<UnitId> {
        self.passengers.into_iter().find(|&id| id != carrier && self.units[id].at == self.units[carrier].at)
    }

    pub fn carrier(&self, passenger: UnitId) -> Option<UnitId> {
        self.passengers.contains(passenger).then(|| self.unit_at(self.units[passenger].at))?
    }

    /// In the order of the board's sites.
    pub fn building_states(&self) -> &[BuildingState] {
        &self.building_states[..self.board.footprints().len()]
    }

    /// Who owns the building piece here.
    #[inline]
    pub fn owner_at(&self, hex: Hex) -> Option<Side> {
        self.building_states[self.board.building_at(hex)?].owner
    }

    /// Each door that `side` could still capture, with its building.
    pub fn capturable_doors(&self, side: Side) -> impl Iterator<Item = (usize, Hex)> + Clone {
        let footprints = self.board.footprints().iter().zip(&self.building_states).enumerate();
        footprints.filter_map(move |(building, (footprint, state))| {
            footprint
                .door
                .filter(|_| state.owner != Some(side) && !self.is_headquarters(building))
                .map(|door| (building, door))
        })
    }

    pub fn total_hp(&self, side: Side) -> u32 {
        self.army(side).map(|id| u32::from(self.units[id].hp)).sum()
    }

    /// How a side has lost, if it has, whatever the objective.
    #[inline]
    pub(super) fn defeat(&self, side: Side) -> Option<Ending> {
        if self.has_lost_headquarters(side) {
            return Some(Ending::Headquarters);
        }
        self.mobile_units(side).is_empty().then_some(Ending::Elimination)
    }

    #[inline]
    pub fn has_lost(&self, side: Side) -> bool {
        if self.objective.is_some() { self.has_lost_objective(side) } else { self.defeat(side).is_some() }
    }

    /// `None` until it is decided. With no objective, both sides can lose at once, which is a draw.
    pub fn outcome(&self) -> Option<Outcome> {
        if let Some(objective) = self.objective {
            return objective.outcome(self);
        }
        let defeats = Side::BOTH.into_iter().filter_map(|side| self.defeat(side));
        let ending = defeats.max_by_key(|&ending| ending == Ending::Headquarters)?;
        Some(Outcome { winner: Side::BOTH.into_iter().find(|&side| !self.has_lost(side)), ending })
    }

    pub fn is_decided(&self) -> bool {
        Side::BOTH.into_iter().any(|side| self.has_lost(side))
    }

    /// `id` is the next unused number, or a dead unit's.
    pub(super) fn put_unit(&mut self, id: UnitId, unit: Unit) {
        self.units[id] = unit;
        self.unit_count = self.unit_count.max(id + 1);
        if unit.kind.is(Class::Structure) {
            self.headquarters = self.headquarters.with(id);
        }
        if unit.hp > 0 {
            self.living[unit.side as usize] = self.army(unit.side).with(id);
        }
    }
}

impl PartialEq for Position {
    fn eq(&self, other: &Self) -> bool {
        PositionJson::from(self.clone()) == PositionJson::from(other.clone())
    }
}

impl fmt::Debug for Position {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        PositionJson::from(self.clone()).fmt(out)
    }
}
