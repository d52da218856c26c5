//! The evaluation function: what a finished turn is worth, allowing for the enemy's threats.

use super::influence::InfluenceMaps;
use super::turn::LIKELY_PRIZE;
use super::values::Values;
use crate::wars::ai::average_dice::average_roll;
use crate::wars::rules::{
    BUILDING_HEAL, Hex, HexMap, MAX_BUILDINGS, MAX_UNITS, Position, Rule, Side, Terrain, Unit, UnitId, UnitSet,
};
use arrayvec::ArrayVec;

const VICTORY: i32 = 1_000_000;
/// The chance that a unit is burnt, by its steps through forest from a fire. Far from it, it has time to leave.
const BURN_PERCENTS: [i32; 5] = [100, 60, 25, 12, 6];

/// Evaluates the turns that start from one position.
pub struct Evaluator<'a> {
    pub start: Position,
    pub influence: &'a InfluenceMaps,
    pub values: &'a Values,
    pub threat_percent: i32,
    /// The threat map: the enemies that could attack each hex next turn. It ignores blocking, since a blocker may move
    /// or die first. The search for a reply does account for it.
    threats: Box<HexMap<UnitSet>>,
    /// The enemies that could move to each hex next turn.
    reach: Box<HexMap<UnitSet>>,
    threatened_doors: ArrayVec<ThreatenedDoor, MAX_BUILDINGS>,
}

/// A door that enemy infantry could capture next turn.
struct ThreatenedDoor {
    building: usize,
    at: Hex,
    infantry: UnitSet,
}

impl<'a> Evaluator<'a> {
    pub fn new(start: Position, influence: &'a InfluenceMaps) -> Self {
        let mut threats = Box::new(HexMap::filled(UnitSet::default()));
        let mut reach = Box::new(HexMap::filled(UnitSet::default()));
        let enemy = start.to_move().other();
        let enemies = start.units_on_board(enemy).intersection(start.mobile_units(enemy));
        for id in enemies {
            let unit @ &Unit { kind, at, .. } = start.unit(id);
            let [near, far] = kind.stats().range;
            let mut aim = |from: Hex| {
                reach[from] = reach[from].with(id);
                let mut mark = |hex: Hex| threats[hex] = threats[hex].with(id);
                if far == 1 {
                    from.neighbours().into_iter().for_each(mark)
                } else {
                    from.ring(near, far).for_each(&mut mark)
                }
            };
            aim(at);
            start.for_each_reachable(unit, kind.stats().move_halves, UnitSet::default(), |destination| {
                aim(destination.at())
            });
        }
        let infantry: UnitSet = enemies.filter(|&id| start.unit(id).kind.captures()).collect();
        let threatened_doors = (start.capturable_doors(enemy))
            .map(|(building, at)| ThreatenedDoor { building, at, infantry: reach[at].intersection(infantry) })
            .filter(|door| !door.infantry.is_empty())
            .collect();
        let (values, threat_percent) = (&influence.values, influence.weights.threat_percent);
        Self { start, influence, values, threat_percent, threats, reach, threatened_doors }
    }

    /// Returns the material balance, and the loss that the enemy threatens.
    pub fn evaluate(&self, position: &Position) -> (i32, i32) {
        let side = position.to_move();
        if position.is_decided() {
            return (VICTORY * (i32::from(position.has_lost(side.other())) - i32::from(position.has_lost(side))), 0);
        }
        let balance = self.material(position, side) - self.material(position, side.other());
        (balance, self.threatened_units(position) + self.threatened_buildings(position))
    }

    /// The expected loss to a unit on `hex` if every enemy that can reach it attacks.
    #[inline]
    pub fn danger(&self, position: &Position, id: UnitId, hex: Hex) -> i32 {
        let unit = position.unit(id);
        let attackers = self.threats[hex].intersection(position.units_on_board(unit.side.other()));
        let damage =
            attackers.fold(0, |damage, id| average_damage(position, position.unit(id), unit).saturating_add(damage));
        self.values.loss(id, unit, damage)
    }

    /// The value of a hex to a unit, ignoring threats.
    #[inline]
    pub fn positional_value(&self, position: &Position, id: UnitId, hex: Hex) -> i32 {
        let unit = position.unit(id);
        let heals = if position.owner_at(hex) == Some(unit.side) { unit.missing_hp().min(BUILDING_HEAL) } else { 0 };
        let burns = if position.fires().burning().is_empty() { 0 } else { self.fire_loss(position, id, hex) };
        self.influence.weights.healing * i32::from(heals) - burns - i32::from(self.influence.cost_map(unit)[hex])
    }

    /// What a unit on `hex` can expect to lose to fire.
    fn fire_loss(&self, position: &Position, id: UnitId, hex: Hex) -> i32 {
        let unit = position.unit(id);
        let steps = unit.kind.is_ground_unit().then(|| steps_from_fire(position, hex)).flatten();
        steps.map_or(0, |steps| self.values.exact_loss(id, unit, 1) * BURN_PERCENTS[steps] / 100)
    }

    /// What `attacker` can expect to lose when `target` shoots back, after taking `damage`.
    #[inline]
    pub fn return_fire_loss(&self, position: &Position, attacker: UnitId, target: &Unit, damage: u8) -> i32 {
        if damage >= target.hp {
            return 0;
        }
        let (unit, survivor) = (position.unit(attacker), Unit { hp: target.hp - damage, ..*target });
        self.values.loss(attacker, unit, average_damage(position, &survivor, unit))
    }

    fn material(&self, position: &Position, side: Side) -> i32 {
        let worth = |id| {
            let unit = position.unit(id);
            self.values.unit(id, unit) + self.positional_value(position, id, unit.at)
        };
        let owned = position.building_states().iter().enumerate().filter(|(_, state)| state.owner == Some(side));
        position.army(side).map(worth).sum::<i32>()
            + owned.map(|(building, _)| self.building_value(position, building, side)).sum::<i32>()
    }

    #[inline]
    fn building_value(&self, position: &Position, building: usize, owner: Side) -> i32 {
        let footprint = &position.board().footprints()[building];
        // With its door flooded it builds nothing.
        let production = footprint.door.map(|_| self.values.production(owner, &position.building_states()[building]));
        self.influence.weights.building_piece * footprint.pieces.len() as i32 + production.unwrap_or(0)
    }

    /// The loss if enemy infantry captures the best of the open doors in its reach.
    fn threatened_buildings(&self, position: &Position) -> i32 {
        let (side, enemy) = (position.to_move(), position.to_move().other());
        let is_open = |door: &&ThreatenedDoor| {
            !door.infantry.intersection(position.army(enemy)).is_empty() && position.unit_at(door.at).is_none()
        };
        let loss = |door: &ThreatenedDoor| match position.building_states()[door.building] {
            state if state.sealed => self.values.fresh_unit(enemy, LIKELY_PRIZE),
            // What one side loses, the other gains.
            _ => 2 * self.building_value(position, door.building, side),
        };
        let worst = self.threatened_doors.iter().filter(is_open).map(loss).max().unwrap_or(0);
        worst * self.influence.weights.door_threat_percent / 100
    }

    /// The loss if each enemy greedily makes its best attack. Those with only one target go first.
    fn threatened_units(&self, position: &Position) -> i32 {
        let (side, mut attackers) = (position.to_move(), UnitSet::default());
        let weights = &self.influence.weights;
        let mut victims = [UnitSet::default(); MAX_UNITS];
        let mut occupied = ArrayVec::<Hex, MAX_UNITS>::new();
        if weights.sees_screens {
            occupied.extend(position.units_on_board(side).map(|id| position.unit(id).at));
        }
        for id in position.units_on_board(side) {
            let at = position.unit(id).at;
            let mut enemies = self.threats[at].intersection(position.units_on_board(side.other()));
            if weights.sees_screens && !enemies.is_empty() {
                let open = at.neighbours().into_iter().filter(|hex| !occupied.contains(hex));
                let adjacent = open.fold(UnitSet::default(), |set, hex| set | self.reach[hex]);
                let screened =
                    enemies.difference(adjacent).filter(|&enemy| position.unit(enemy).kind.stats().range[1] == 1);
                enemies = enemies.difference(screened.collect());
            }
            for enemy in enemies {
                victims[usize::from(enemy)] = victims[usize::from(enemy)].with(id);
                attackers = attackers.with(enemy);
            }
        }
        let with_choice: UnitSet = attackers.filter(|&enemy| victims[usize::from(enemy)].len() > 1).collect();
        let (mut damages, mut total) = ([0u8; MAX_UNITS], 0);
        for enemy in attackers.difference(with_choice).chain(with_choice) {
            let attacker = position.unit(enemy);
            let attack = |id: UnitId| {
                let (unit, before) = (position.unit(id), damages[usize::from(id)]);
                let after = before.saturating_add(average_damage(position, attacker, unit));
                let passenger = position.passenger(id).filter(|_| before < unit.hp && after >= unit.hp);
                let mut gain = self.values.loss(id, unit, after) - self.values.loss(id, unit, before)
                    + passenger.map_or(0, |id| self.values.unit(id, position.unit(id)));
                if always_shoots_back(position, unit, attacker) {
                    gain -= self.return_fire_loss(position, enemy, unit, after) * weights.deterrence_percent / 100;
                }
                (gain, after, id)
            };
            if let Some((gain @ 0.., damage, id)) = victims[usize::from(enemy)].map(attack).max() {
                damages[usize::from(id)] = damage;
                total += gain * weights.threat_by_class[attacker.kind.stats().class as usize] / 100;
            }
        }
        total
    }
}

/// How far the nearest fire is from `hex`, if it is near and unburnt forest leads straight to it.
fn steps_from_fire(position: &Position, mut hex: Hex) -> Option<usize> {
    if position.board().tile(hex).terrain() != Some(Terrain::Forest) {
        return None;
    }
    let fire = position.fires().burning().iter().map(|&(at, _)| at).min_by_key(|at| at.distance(hex))?;
    let steps = Some(usize::from(fire.distance(hex))).filter(|&steps| steps < BURN_PERCENTS.len())?;
    if steps > 0 && !position.is_flammable(hex) {
        return None;
    }
    for left in (1..steps as u8).rev() {
        hex = hex.neighbours().into_iter().find(|&next| next.distance(fire) == left && position.is_flammable(next))?;
    }
    Some(steps)
}

/// Whether `attacker` has no distance to shoot from at which `target` could not answer.
#[inline]
fn always_shoots_back(position: &Position, target: &Unit, attacker: &Unit) -> bool {
    position.rules().has(Rule::ReturnFire)
        && attacker.kind.stats().range.into_iter().all(|distance| target.kind.in_range(distance))
}

#[inline]
pub fn average_damage(position: &Position, attacker: &Unit, target: &Unit) -> u8 {
    position.damage(attacker, target.kind, average_roll(attacker.kind))
}
