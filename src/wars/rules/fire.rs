//! Forest fires: which hexes burn, how fire spreads, and whom it hurts.

use super::{Class, Death, Destination, Dice, Event, Hex, HexSet, Position, Rule, Terrain, Unit, UnitId};
use std::sync::Arc;

/// Counting both sides' turns, and the one in which it is lit.
pub const FIRE_TURNS: u32 = 6;

/// Clones share it until a fire starts or ends. It costs a game with no fire nothing.
#[derive(Clone, Default)]
pub struct Fires(Option<Arc<FireState>>);

#[derive(Clone)]
struct FireState {
    /// Each burning hex and the turn in which it was lit, oldest first.
    burning: Vec<(Hex, u32)>,
    is_burning: HexSet,
    was_lit: HexSet,
}

impl Fires {
    #[inline]
    pub fn is_burning(&self, hex: Hex) -> bool {
        self.0.as_ref().is_some_and(|state| state.is_burning.contains(hex))
    }

    /// Whether it is burning or has burnt.
    pub fn was_lit(&self, hex: Hex) -> bool {
        self.0.as_ref().is_some_and(|state| state.was_lit.contains(hex))
    }

    /// Each burning hex and the turn in which it was lit, oldest first.
    #[inline]
    pub fn burning(&self) -> &[(Hex, u32)] {
        self.0.as_ref().map_or(&[], |state| &state.burning)
    }

    pub(super) fn light(&mut self, hex: Hex, turn: u32) {
        let empty = || Arc::new(FireState { burning: Vec::new(), is_burning: HexSet::EMPTY, was_lit: HexSet::EMPTY });
        let state = Arc::make_mut(self.0.get_or_insert_with(empty));
        state.burning.push((hex, turn));
        state.is_burning.insert(hex);
        state.was_lit.insert(hex);
    }

    pub(super) fn put_out(&mut self, hex: Hex) {
        if let Some(state) = self.0.as_mut().filter(|state| state.is_burning.contains(hex)).map(Arc::make_mut) {
            state.burning.retain(|&(burning, _)| burning != hex);
            state.is_burning.remove(hex);
        }
    }
}

impl Position {
    /// Whether this is forest that has never been lit, in a game with fire.
    pub fn is_flammable(&self, hex: Hex) -> bool {
        self.rules.has(Rule::Fire)
            && self.board.tile(hex).terrain() == Some(Terrain::Forest)
            && !self.fires.was_lit(hex)
    }

    /// The hp that a unit would lose on its way.
    #[inline]
    pub fn burns_on_way(&self, id: UnitId, destination: Destination) -> u8 {
        if self.fires.burning().is_empty() || !self.unit(id).kind.is_ground_unit() {
            return 0;
        }
        destination.path.prefixes().filter(|path| self.fires.is_burning(path.end())).count() as u8
    }

    /// The part of a move up to the hex where fire kills the unit.
    pub(super) fn cut_short_by_fire(&self, id: UnitId, destination: Destination) -> Destination {
        let (unit, mut walked) = (self.unit(id), destination);
        for path in destination.path.prefixes() {
            let prefix = Destination { path, ..destination };
            if self.burns_on_way(id, prefix) >= unit.hp {
                walked = prefix;
            }
        }
        let entries = walked.path.prefixes().filter_map(|path| unit.kind.entry_halves(self.board.tile(path.end())));
        Destination { cost_halves: entries.sum(), ..walked }
    }

    pub(super) fn burn(&mut self, id: UnitId, damage: u8, dice: &mut impl Dice) {
        self.emit(Event::UnitBurned { unit: id, damage }, dice);
        if self.unit(id).hp == 0 {
            self.kill(id, Death::Burned, dice);
        }
    }

    pub(super) fn burn_if_in_fire(&mut self, id: UnitId, dice: &mut impl Dice) {
        if self.unit(id).kind.is_ground_unit() && self.fires.is_burning(self.unit(id).at) {
            self.burn(id, 1, dice);
        }
    }

    /// A destroyed vehicle lights its own hex half the time.
    pub(super) fn light_wreck(&mut self, id: UnitId, dice: &mut impl Dice) {
        if self.wreck_may_ignite(self.unit(id)) && dice.ignites() {
            self.emit(Event::HexLit { at: self.unit(id).at, by: None }, dice);
        }
    }

    #[inline]
    pub(super) fn wreck_may_ignite(&self, unit: &Unit) -> bool {
        let is_vehicle = !unit.kind.is(Class::Infantry) && !unit.kind.is(Class::Structure);
        is_vehicle && self.is_flammable(unit.at)
    }

    /// As a turn starts: old fires go out, the others spread, and the side's units that stand in one are hurt.
    pub(super) fn update_fires(&mut self, dice: &mut impl Dice) {
        // Fires that start now are not in this copy, so they do not spread until the next turn.
        let before = self.fires.clone();
        for &(at, lit_turn) in before.burning() {
            if self.turn.saturating_sub(lit_turn) >= FIRE_TURNS {
                self.emit(Event::HexBurntOut { at }, dice);
                continue;
            }
            for neighbour in at.neighbours() {
                if self.is_flammable(neighbour) && dice.ignites() {
                    self.emit(Event::HexLit { at: neighbour, by: None }, dice);
                }
            }
        }
        self.units_on_board(self.to_move).for_each(|id| self.burn_if_in_fire(id, dice));
    }
}
