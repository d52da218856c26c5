//! A turn as one sortie a unit, with its paths kept, so that most of it can be replayed without a search.

use super::judge::{Judge, blow};
use crate::wars::ai::guess::Guess;
use crate::wars::rules::{Hex, Kind, MAX_UNITS, Order, Position, Stop, UnitId};
use arrayvec::ArrayVec;

/// Most buildings hide one. The turn is planned again once the real prize is out.
const LIKELY_PRIZE: Kind = Kind::Sabre;

/// Move, act, move again, and set a passenger down.
#[derive(Clone, Copy)]
pub struct Sortie {
    pub unit: UnitId,
    pub approach: Stop,
    pub act: Option<Order>,
    pub retreat: Stop,
    pub landing: Option<Hex>,
}

#[derive(Clone, Default)]
pub struct Turn {
    pub sorties: ArrayVec<Sortie, MAX_UNITS>,
    /// What the other rolls would add to or take from the middle ones that were played.
    pub luck: i32,
    pub score: i32,
}

impl Turn {
    pub fn is_idle(&self) -> bool {
        self.sorties.iter().all(|sortie| {
            sortie.act.is_none()
                && sortie.landing.is_none()
                && sortie.approach.cost_halves() + sortie.retreat.cost_halves() == 0
        })
    }

    pub fn orders(&self, start: &Position) -> Vec<Order> {
        let mut position = start.clone();
        fate().record(|fate| {
            for sortie in &self.sorties {
                let Sortie { unit, approach, act, retreat, landing } = *sortie;
                position.travel(unit, approach, fate);
                act.into_iter().for_each(|order| position.obey(order, fate).expect("it was played before"));
                position.travel(unit, retreat, fate);
                let unload = landing.map(|to| Order::Unload { unit, to });
                unload.into_iter().for_each(|order| position.obey(order, fate).expect("it was played before"));
            }
        })
    }
}

/// A turn being played out.
pub struct Draft<'a> {
    pub judge: &'a Judge<'a>,
    pub position: Position,
    pub turn: Turn,
}

impl<'a> Draft<'a> {
    pub fn new(judge: &'a Judge) -> Self {
        Self { judge, position: judge.start.clone(), turn: Turn::default() }
    }

    pub fn travel(&mut self, id: UnitId, stop: Stop) {
        self.position.travel(id, stop, &mut fate());
    }

    /// Whether the order was legal.
    pub fn obey(&mut self, order: Order) -> bool {
        let luck = match order {
            Order::Attack { unit, target } => self.luck(unit, target),
            _ => 0,
        };
        let legal = self.position.obey(order, &mut fate()).is_ok();
        self.turn.luck += if legal { luck } else { 0 };
        legal
    }

    /// A kill on the middle roll may fail, and a wound may kill.
    fn luck(&self, id: UnitId, target: UnitId) -> i32 {
        let (unit, target) = (self.position.unit(id), self.position.unit(target));
        let rolls = unit.kind.rolls();
        let kills = rolls.clone().filter(|&roll| unit.kind.damage(target.kind, roll) >= target.hp).count() as i32;
        let (count, counted) = (rolls.len() as i32, i32::from(blow(unit, target) >= target.hp));
        self.judge.life(target) * (kills - counted * count) / count
    }
}

pub fn ended(mut position: Position) -> Position {
    position.end_turn(&mut fate());
    position
}

fn fate() -> Guess {
    Guess::supposing(LIKELY_PRIZE)
}
