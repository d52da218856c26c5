//! What units and buildings are worth, wherever they stand.

use super::MarshalWeights;
use crate::wars::rules::{BuildingState, Goal, Kind, PRODUCTION_TURNS, Position, Rule, Side, Unit, UnitId, UnitSet};

/// A unit's matchups are averaged over the enemy army, and then counted as for an army of this size.
const USUAL_ARMY: i32 = 5;
/// Added for a unit whose loss decides a mission.
const VITAL: Worth = Worth { life: 6000, hp: 300 };

/// What a side owns, in points. It is never negative, and a tank is about two thousand under any rules.
pub fn strength(position: &Position, side: Side) -> i32 {
    let weights = if position.rules().has(Rule::Wounds) { MarshalWeights::ADVANCED } else { MarshalWeights::TUNED };
    // These adjust a search's choice between trades, and would make one side's strength depend on the other's.
    let weights = MarshalWeights { matchup: 0, trade_percent: 0, ..weights };
    let values = Values { vital: UnitSet::default(), ..Values::new(position, &weights) };
    let worth = |id| {
        let unit = position.unit(id);
        // A headquarters' survival is the whole game, so only its hp count.
        if position.mobile_units(side).contains(id) { values.unit(id, unit) } else { values.hp_of(id, unit) }
    };
    let owned = position.building_states().iter().filter(|state| state.owner == Some(side));
    position.army(side).map(worth).sum::<i32>() + owned.map(|state| values.production(side, state)).sum::<i32>()
}

#[derive(Clone, Copy, Default)]
struct Worth {
    /// For being alive.
    life: i32,
    /// For each hp.
    hp: i32,
}

/// The worth of everything during one search.
pub struct Values {
    /// By side and kind.
    kinds: [[Worth; Kind::COUNT]; 2],
    /// The units whose loss decides a mission.
    vital: UnitSet,
    production_percent: i32,
}

impl Values {
    pub fn new(root: &Position, weights: &MarshalWeights) -> Self {
        let mut kinds = [[Worth::default(); Kind::COUNT]; 2];
        for side in Side::BOTH {
            let percent = 100 - weights.trade_percent * lead_percent(root, side, weights) / 100;
            for kind in Kind::ALL {
                let life = (weights.unit_value[kind as usize] + matchup_bonus(root, side, kind, weights)).max(0);
                let hp = life * weights.wound_percent / 100 / i32::from(kind.stats().hp);
                let life = life - hp * i32::from(kind.stats().hp);
                kinds[side as usize][kind as usize] =
                    Worth { life: life * percent / 100, hp: (weights.hp + hp) * percent / 100 };
            }
            kinds[side as usize][Kind::Headquarters as usize] =
                Worth { life: weights.unit_value[Kind::Headquarters as usize], hp: weights.headquarters_hp };
        }
        Self { kinds, vital: vital_units(root), production_percent: weights.production_percent }
    }

    #[inline]
    fn worth(&self, id: UnitId, unit: &Unit) -> Worth {
        let worth = self.kinds[unit.side as usize][unit.kind as usize];
        if self.vital.contains(id) { Worth { life: worth.life + VITAL.life, hp: worth.hp + VITAL.hp } } else { worth }
    }

    #[inline]
    pub fn unit(&self, id: UnitId, unit: &Unit) -> i32 {
        self.life(id, unit) + self.hp_of(id, unit)
    }

    /// What a unit's death costs beyond its hp.
    #[inline]
    pub fn life(&self, id: UnitId, unit: &Unit) -> i32 {
        self.worth(id, unit).life
    }

    #[inline]
    pub fn one_hp(&self, id: UnitId, unit: &Unit) -> i32 {
        self.worth(id, unit).hp
    }

    #[inline]
    fn hp_of(&self, id: UnitId, unit: &Unit) -> i32 {
        self.one_hp(id, unit) * i32::from(unit.hp)
    }

    pub fn fresh_unit(&self, side: Side, kind: Kind) -> i32 {
        let worth = self.kinds[side as usize][kind as usize];
        worth.life + worth.hp * i32::from(kind.stats().hp)
    }

    /// The loss to a unit from exactly `damage`.
    #[inline]
    pub fn exact_loss(&self, id: UnitId, unit: &Unit, damage: u8) -> i32 {
        let worth = self.worth(id, unit);
        worth.hp * i32::from(damage.min(unit.hp)) + if damage >= unit.hp { worth.life } else { 0 }
    }

    /// The expected loss to a unit from `damage`, taken as one less, exact or one more with equal chance.
    #[inline]
    pub fn loss(&self, id: UnitId, unit: &Unit, damage: u8) -> i32 {
        let worth = self.worth(id, unit);
        let kill_thirds = if damage == 0 { 0 } else { (i32::from(damage) + 2 - i32::from(unit.hp)).clamp(0, 3) };
        worth.hp * i32::from(damage.min(unit.hp)) + worth.life * kill_thirds / 3
    }

    /// The units that a building will build for `side`, and the finished part of the next one.
    #[inline]
    pub fn production(&self, side: Side, state: &BuildingState) -> i32 {
        state.production.map_or(0, |production| {
            let done = PRODUCTION_TURNS.saturating_sub(production.turns_left);
            let percent = self.production_percent + 100 * i32::from(done) / i32::from(PRODUCTION_TURNS);
            self.fresh_unit(side, production.kind) * percent / 100
        })
    }
}

fn vital_units(root: &Position) -> UnitSet {
    let Some(objective) = root.objective() else { return UnitSet::default() };
    let marked = if let Goal::Destroy(unit) = objective.goal { Some(unit) } else { None };
    let army = if objective.lose_no_unit { root.army(Side::South) } else { UnitSet::default() };
    objective.vital_units().chain(marked).chain(army).collect()
}

/// What a kind gains from its matchups against this enemy army.
fn matchup_bonus(root: &Position, side: Side, kind: Kind, weights: &MarshalWeights) -> i32 {
    let enemies = root.mobile_units(side.other()).map(|id| root.unit(id).kind);
    let edge = |enemy: Kind| i32::from(kind.matchup_halves(enemy)) - i32::from(enemy.matchup_halves(kind));
    weights.matchup * USUAL_ARMY * enemies.clone().map(edge).sum::<i32>() / enemies.len().max(1) as i32
}

/// How much stronger a side's army is than the other, from -100 to 100.
fn lead_percent(root: &Position, side: Side, weights: &MarshalWeights) -> i32 {
    let worth = |unit: &Unit| weights.unit_value[unit.kind as usize] + weights.hp * i32::from(unit.hp);
    let [own, enemy] =
        [side, side.other()].map(|side| root.mobile_units(side).map(|id| worth(root.unit(id))).sum::<i32>());
    100 * (own - enemy) / (own + enemy).max(1)
}
