//! A turn as one plan for each unit. Plans keep their paths, so they can be replayed without pathfinding.

use super::evaluation::{Evaluator, average_damage};
use crate::wars::ai::average_dice::AverageDice;
use crate::wars::rules::{Destination, Hex, Kind, MAX_UNITS, Order, Position, Unit, UnitId};
use arrayvec::ArrayVec;

/// The prize that most buildings hide. The turn is replanned once the real one appears.
pub const LIKELY_PRIZE: Kind = Kind::Sabre;

/// Move, act, move again, and set a passenger down.
#[derive(Clone, Copy)]
pub struct UnitPlan {
    pub unit: UnitId,
    pub approach: Destination,
    pub action: Option<Order>,
    pub retreat: Destination,
    pub landing: Option<Hex>,
}

#[derive(Clone, Default)]
pub struct Turn {
    pub plans: ArrayVec<UnitPlan, MAX_UNITS>,
    /// The expected value of the real rolls, minus that of the average rolls that were simulated.
    pub roll_correction: i32,
    pub score: i32,
}

impl Turn {
    pub fn is_idle(&self) -> bool {
        self.plans.iter().all(|plan| {
            plan.action.is_none()
                && plan.landing.is_none()
                && plan.approach.cost_halves() + plan.retreat.cost_halves() == 0
        })
    }

    pub fn orders(&self, start: &Position) -> Vec<Order> {
        let mut position = start.clone();
        assumed_dice().record(|dice| {
            for plan in &self.plans {
                let UnitPlan { unit, approach, action, retreat, landing } = *plan;
                position.move_to(unit, approach, dice);
                action.into_iter().for_each(|order| position.execute(order, dice).expect("it was played before"));
                position.move_to(unit, retreat, dice);
                let unload = landing.map(|to| Order::Unload { unit, to });
                unload.into_iter().for_each(|order| position.execute(order, dice).expect("it was played before"));
            }
        })
    }
}

/// Builds a turn by playing it on a copy of the position.
pub struct TurnBuilder<'a> {
    pub evaluator: &'a Evaluator<'a>,
    pub position: Position,
    pub turn: Turn,
}

impl<'a> TurnBuilder<'a> {
    pub fn new(evaluator: &'a Evaluator) -> Self {
        Self { evaluator, position: evaluator.start.clone(), turn: Turn::default() }
    }

    pub fn move_to(&mut self, id: UnitId, destination: Destination) {
        self.position.move_to(id, destination, &mut assumed_dice());
    }

    /// Whether the order was legal.
    pub fn execute(&mut self, order: Order) -> bool {
        let roll_correction = match order {
            Order::Attack { unit, target } => self.roll_correction(unit, target),
            _ => 0,
        };
        let legal = self.position.execute(order, &mut assumed_dice()).is_ok();
        self.turn.roll_correction += if legal { roll_correction } else { 0 };
        legal
    }

    /// Corrects for an average roll that kills when others would not, or the reverse.
    fn roll_correction(&self, id: UnitId, target_id: UnitId) -> i32 {
        let (position, values, weights) = (&self.position, self.evaluator.values, &self.evaluator.influence.weights);
        let (unit, target) = (position.unit(id), position.unit(target_id));
        let damages = unit.kind.rolls().map(|roll| position.damage(unit, target.kind, roll));
        let (count, average) = (damages.len() as i32, average_damage(position, unit, target));
        let kills = damages.clone().filter(|&damage| damage >= target.hp).count() as i32;
        let missed_kills = kills - count * i32::from(average >= target.hp);
        let percent = if missed_kills < 0 { weights.failed_kill_percent } else { weights.lucky_kill_percent };
        let mut correction = values.life(target_id, target) * missed_kills * percent / 100;
        if position.shoots_back(target_id, unit.kind, unit.at) {
            let expected = damages.map(|damage| self.evaluator.return_fire_loss(position, id, target, damage));
            let survivor = Unit { hp: target.hp.saturating_sub(average), ..*target };
            let simulated = if survivor.hp == 0 { 0 } else { average_damage(position, &survivor, unit) };
            correction += count * values.exact_loss(id, unit, simulated) - expected.sum::<i32>();
        }
        correction / count
    }
}

pub fn after_end_turn(mut position: Position) -> Position {
    position.end_turn(&mut assumed_dice());
    position
}

fn assumed_dice() -> AverageDice {
    AverageDice::with_prize(LIKELY_PRIZE)
}
