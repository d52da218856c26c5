//! The evaluation function: what a finished turn is worth, allowing for the enemy's threats.

use super::influence::InfluenceMaps;
use crate::wars::ai::average_dice::average_roll;
use crate::wars::rules::{BUILDING_HEAL, Hex, HexMap, MAX_UNITS, Position, Side, Unit, UnitId, UnitSet};

const VICTORY: i32 = 1_000_000;

/// Evaluates the turns that start from one position.
pub struct Evaluator<'a> {
    pub start: Position,
    pub influence: &'a InfluenceMaps,
    pub threat_percent: i32,
    /// The threat map: the enemies that could attack each hex next turn. It ignores blocking, since a blocker may move
    /// or die first. The search for a reply does account for it.
    threats: Box<HexMap<UnitSet>>,
}

impl<'a> Evaluator<'a> {
    pub fn new(start: Position, influence: &'a InfluenceMaps) -> Self {
        let mut threats = Box::new(HexMap::filled(UnitSet::default()));
        for id in start.units_on_board(start.to_move().other()) {
            let unit @ &Unit { kind, at, .. } = start.unit(id);
            let [near, far] = kind.stats().range;
            let mut aim = |from: Hex| from.ring(near, far).for_each(|hex| threats[hex] = threats[hex].with(id));
            aim(at);
            start.for_each_reachable(unit, kind.stats().move_halves, UnitSet::default(), |destination| {
                aim(destination.at())
            });
        }
        Self { start, influence, threat_percent: influence.weights.threat_percent, threats }
    }

    /// Returns the material balance, and the loss that the enemy threatens.
    pub fn evaluate(&self, position: &Position) -> (i32, i32) {
        let side = position.to_move();
        if position.is_decided() {
            return (VICTORY * (i32::from(position.has_lost(side.other())) - i32::from(position.has_lost(side))), 0);
        }
        (self.material(position, side) - self.material(position, side.other()), self.threatened(position))
    }

    /// The expected loss to a unit from `damage`, taken as one less, exact or one more with equal chance.
    #[inline]
    pub fn loss(&self, unit: &Unit, damage: u8) -> i32 {
        let weights = &self.influence.weights;
        let kill_thirds = if damage == 0 { 0 } else { (i32::from(damage) + 2 - i32::from(unit.hp)).clamp(0, 3) };
        weights.hp * i32::from(damage.min(unit.hp)) + self.unit_value(unit) * kill_thirds / 3
    }

    #[inline]
    pub fn unit_value(&self, unit: &Unit) -> i32 {
        self.influence.weights.unit_value[unit.kind as usize]
    }

    /// The expected loss to a unit on `hex` if every enemy that can reach it attacks.
    #[inline]
    pub fn danger(&self, position: &Position, unit: &Unit, hex: Hex) -> i32 {
        let attackers = self.threats[hex].intersection(position.units_on_board(unit.side.other()));
        self.loss(
            unit,
            attackers.fold(0, |damage, id| average_damage(position, position.unit(id), unit).saturating_add(damage)),
        )
    }

    /// The value of a hex to a unit, ignoring threats.
    #[inline]
    pub fn positional_value(&self, position: &Position, unit: &Unit, hex: Hex) -> i32 {
        let heals = if position.owner_at(hex) == Some(unit.side) { unit.missing_hp().min(BUILDING_HEAL) } else { 0 };
        let burns = position.fires().is_burning(hex) && unit.kind.is_ground_unit();
        self.influence.weights.healing * i32::from(heals)
            - self.loss(unit, burns.into())
            - i32::from(self.influence.cost_map(unit)[hex])
    }

    fn material(&self, position: &Position, side: Side) -> i32 {
        let weights = &self.influence.weights;
        let worth = |unit: &Unit| {
            self.unit_value(unit) + weights.hp * i32::from(unit.hp) + self.positional_value(position, unit, unit.at)
        };
        let owned = position
            .board()
            .footprints()
            .iter()
            .zip(position.building_states())
            .filter(|(_, state)| state.owner == Some(side));
        position.army(side).map(|id| worth(position.unit(id))).sum::<i32>()
            + owned.map(|(footprint, _)| weights.building_piece * footprint.pieces.len() as i32).sum::<i32>()
    }

    /// The loss if each enemy greedily makes its best attack. Those with only one target go first.
    fn threatened(&self, position: &Position) -> i32 {
        let (side, mut attackers) = (position.to_move(), UnitSet::default());
        let mut victims = [UnitSet::default(); MAX_UNITS];
        for id in position.units_on_board(side) {
            for enemy in self.threats[position.unit(id).at].intersection(position.units_on_board(side.other())) {
                victims[usize::from(enemy)] = victims[usize::from(enemy)].with(id);
                attackers = attackers.with(enemy);
            }
        }
        let with_choice: UnitSet = attackers.filter(|&enemy| victims[usize::from(enemy)].len() > 1).collect();
        let (mut damages, mut total) = ([0u8; MAX_UNITS], 0);
        for enemy in attackers.difference(with_choice).chain(with_choice) {
            let attack = |id: UnitId| {
                let (unit, before) = (position.unit(id), damages[usize::from(id)]);
                let after = before.saturating_add(average_damage(position, position.unit(enemy), unit));
                let passenger = position.passenger(id).filter(|_| before < unit.hp && after >= unit.hp);
                let passenger_loss = passenger.map_or(0, |id| self.loss(position.unit(id), u8::MAX));
                (self.loss(unit, after) - self.loss(unit, before) + passenger_loss, after, id)
            };
            if let Some((gain, damage, id)) = victims[usize::from(enemy)].map(attack).max() {
                damages[usize::from(id)] = damage;
                total += gain;
            }
        }
        total
    }
}

#[inline]
pub fn average_damage(position: &Position, attacker: &Unit, target: &Unit) -> u8 {
    position.damage(attacker, target.kind, average_roll(attacker.kind))
}
