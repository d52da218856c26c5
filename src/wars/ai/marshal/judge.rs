//! What a finished turn is worth to the side that played it, allowing for what the enemy can do next.

use super::survey::Survey;
use crate::wars::ai::guess::middle_roll;
use crate::wars::rules::{BUILDING_HEAL, Hex, HexMap, MAX_UNITS, Position, Side, Unit, UnitId, UnitSet};

const VICTORY: i32 = 1_000_000;

/// Judges the turns that start from one position.
pub struct Judge<'a> {
    pub start: Position,
    pub survey: &'a Survey,
    pub fear_percent: i32,
    /// The enemies that could attack each hex next turn. Nobody is supposed to block them, since whoever does may
    /// move or die first; the search for a reply knows better.
    threats: Box<HexMap<UnitSet>>,
}

impl<'a> Judge<'a> {
    pub fn new(start: Position, survey: &'a Survey) -> Self {
        let mut threats = Box::new(HexMap::filled(UnitSet::default()));
        for id in start.fielded(start.to_move().other()) {
            let Unit { kind, at, .. } = *start.unit(id);
            let [near, far] = kind.stats().range;
            let mut aim = |from: Hex| from.ring(near, far).for_each(|hex| threats[hex] = threats[hex].with(id));
            aim(at);
            start.explore(kind, at, kind.stats().move_halves, UnitSet::default(), |stop| aim(stop.at()));
        }
        Self { start, survey, fear_percent: survey.doctrine.fear_percent, threats }
    }

    /// What it has, and what it stands to lose.
    pub fn assess(&self, position: &Position) -> (i32, i32) {
        let side = position.to_move();
        if position.is_decided() {
            return (
                VICTORY * (position.army(side).len() as i32 - position.army(side.other()).len() as i32).signum(),
                0,
            );
        }
        (self.holdings(position, side) - self.holdings(position, side.other()), self.threatened(position))
    }

    /// What `damage`, give or take a point, is expected to cost a unit.
    #[inline]
    pub fn loss(&self, unit: &Unit, damage: u8) -> i32 {
        let doctrine = &self.survey.doctrine;
        let kill_thirds = if damage == 0 { 0 } else { (i32::from(damage) + 2 - i32::from(unit.hp)).clamp(0, 3) };
        doctrine.hp * i32::from(damage.min(unit.hp)) + self.life(unit) * kill_thirds / 3
    }

    #[inline]
    pub fn life(&self, unit: &Unit) -> i32 {
        self.survey.doctrine.life[unit.kind as usize]
    }

    /// What a unit would lose on a hex if every enemy that could turned on it.
    #[inline]
    pub fn danger(&self, position: &Position, unit: &Unit, hex: Hex) -> i32 {
        let attackers = self.threats[hex].among(position.fielded(unit.side.other()));
        self.loss(unit, attackers.fold(0, |damage, id| blow(position.unit(id), unit).saturating_add(damage)))
    }

    /// What a hex is worth to a unit, danger aside.
    #[inline]
    pub fn comfort(&self, position: &Position, unit: &Unit, hex: Hex) -> i32 {
        let heals = if position.owner_at(hex) == Some(unit.side) { unit.missing_hp().min(BUILDING_HEAL) } else { 0 };
        self.survey.doctrine.healing * i32::from(heals) - i32::from(self.survey.drag(unit)[hex])
    }

    fn holdings(&self, position: &Position, side: Side) -> i32 {
        let doctrine = &self.survey.doctrine;
        let worth =
            |unit: &Unit| self.life(unit) + doctrine.hp * i32::from(unit.hp) + self.comfort(position, unit, unit.at);
        let owned =
            position.board().sites().iter().zip(position.claims()).filter(|(_, claim)| claim.owner == Some(side));
        position.army(side).map(|id| worth(position.unit(id))).sum::<i32>()
            + owned.map(|(site, _)| doctrine.building_piece * site.pieces.len() as i32).sum::<i32>()
    }

    /// Each enemy attacks once, where it adds most, those with no choice of target going first.
    fn threatened(&self, position: &Position) -> i32 {
        let (side, mut attackers) = (position.to_move(), UnitSet::default());
        let mut victims = [UnitSet::default(); MAX_UNITS];
        for id in position.fielded(side) {
            for enemy in self.threats[position.unit(id).at].among(position.fielded(side.other())) {
                victims[usize::from(enemy)] = victims[usize::from(enemy)].with(id);
                attackers = attackers.with(enemy);
            }
        }
        let choosers: UnitSet = attackers.filter(|&enemy| victims[usize::from(enemy)].len() > 1).collect();
        let (mut damages, mut total) = ([0u8; MAX_UNITS], 0);
        for enemy in attackers.except(choosers).chain(choosers) {
            let attack = |id: UnitId| {
                let (unit, before) = (position.unit(id), damages[usize::from(id)]);
                let after = before.saturating_add(blow(position.unit(enemy), unit));
                let riding = position.passenger(id).filter(|_| before < unit.hp && after >= unit.hp);
                let lost_with_it = riding.map_or(0, |id| self.loss(position.unit(id), u8::MAX));
                (self.loss(unit, after) - self.loss(unit, before) + lost_with_it, after, id)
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
pub fn blow(attacker: &Unit, target: &Unit) -> u8 {
    attacker.kind.damage(target.kind, middle_roll(attacker.kind))
}
