//! One way to play a turn: the one that was played, or the coach's.

use super::PLAN_SEED;
use crate::wars::ai::{AverageDice, Cancelled, Engine, LIKELY_PRIZE};
use crate::wars::rules::{Dice, Event, Hex, Kind, Order, Position, Side, UnitId};
use serde::Serialize;
use std::sync::atomic::AtomicBool;

/// A position, and the events of the rest of its turn. They include the fires, healing and building that follow its end.
#[derive(Clone, Debug, PartialEq)]
pub struct Line {
    pub start: Position,
    pub events: Vec<Event>,
}

/// An order, and who was alive after it.
pub(super) struct Step {
    pub order: Order,
    pub survivors: Vec<(UnitId, Kind)>,
}

/// A line's moves and attacks, for drawing on the position that it starts from.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Arrows {
    pub paths: Vec<Vec<Hex>>,
    /// Each from the attacker's hex to its target's.
    pub attacks: Vec<[Hex; 2]>,
}

impl Line {
    /// A game's turns. Each starts where its player could give their first order.
    pub fn split(opening: &Position, events: &[Event]) -> Vec<Self> {
        let mut turns = Vec::new();
        let mut turn = Self { start: opening.clone(), events: Vec::new() };
        for events in by_order(events) {
            turn.events.extend(events);
            if events[0].order() == Some(Order::EndTurn) {
                let next = Self { start: turn.end(), events: Vec::new() };
                turns.push(std::mem::replace(&mut turn, next));
            }
        }
        turns.extend((!turn.events.is_empty()).then_some(turn));
        turns
    }

    /// The coach's turn, with average rolls.
    pub(super) fn best(start: &Position, cancel: &AtomicBool) -> Result<Self, Cancelled> {
        let (mut position, mut dice) = (start.clone(), RecordingDice::default());
        while position.turn() == start.turn() && !position.is_decided() {
            for order in Engine::coach().plan(&position, PLAN_SEED, cancel)?.orders {
                let earlier = dice.events.len();
                dice.average = AverageDice::default();
                position.execute(order, &mut dice).expect("a plan is legal under average rolls");
                // A plan has no orders for a prize.
                if dice.events[earlier..].iter().any(|event| matches!(event, Event::PrizeReleased { .. })) {
                    break;
                }
            }
        }
        Ok(Self { start: start.clone(), events: dice.events })
    }

    /// What these orders do with average rolls, as far as they are legal.
    pub(super) fn of_orders(start: &Position, orders: &[Order]) -> Self {
        let (mut position, mut dice) = (start.clone(), RecordingDice::default());
        _ = orders.iter().try_for_each(|&order| position.execute(order, &mut dice));
        Self { start: start.clone(), events: dice.events }
    }

    pub fn side(&self) -> Side {
        self.start.to_move()
    }

    pub fn end(&self) -> Position {
        self.position_before(self.events.len())
    }

    fn position_before(&self, event: usize) -> Position {
        let mut position = self.start.clone();
        self.events[..event].iter().for_each(|&event| position.apply(event));
        position
    }

    /// The line from its `event`th event on.
    pub(super) fn rest(&self, event: usize) -> Self {
        Self { start: self.position_before(event), events: self.events[event..].to_vec() }
    }

    /// Each order, with the range of events that it caused.
    fn orders(&self) -> impl Iterator<Item = (Order, std::ops::Range<usize>)> {
        let mut first = 0;
        by_order(&self.events).filter_map(move |events| {
            let range = first..first + events.len();
            first = range.end;
            Some((events[0].order()?, range))
        })
    }

    pub(super) fn steps(&self) -> Vec<Step> {
        let mut position = self.start.clone();
        let step = |(order, events): (Order, std::ops::Range<usize>)| {
            self.events[events].iter().for_each(|&event| position.apply(event));
            Step { order, survivors: survivors(&position) }
        };
        self.orders().map(step).collect()
    }

    /// Where the player had something new to decide, as indexes of events: at the start, and after each order whose
    /// survivors were not those of an average roll.
    pub(super) fn decision_points(&self) -> Vec<usize> {
        let (mut position, mut points) = (self.start.clone(), vec![0]);
        for (order, events) in self.orders() {
            let expected = Self::of_orders(&position, &[order]).end();
            self.events[events.clone()].iter().for_each(|&event| position.apply(event));
            if survivors(&expected) != survivors(&position) && events.end < self.events.len() {
                points.push(events.end);
            }
        }
        points
    }

    /// The kinds of the units that `side` lost.
    pub(super) fn losses(&self, side: Side) -> Vec<Kind> {
        let mut position = self.start.clone();
        let loss = |&event: &Event| {
            position.apply(event);
            let Event::UnitDied { unit, .. } = event else { return None };
            Some(position.unit(unit)).filter(|unit| unit.side == side).map(|unit| unit.kind)
        };
        self.events.iter().filter_map(loss).collect()
    }

    pub fn arrows(&self) -> Arrows {
        let (mut position, mut arrows) = (self.start.clone(), Arrows::default());
        for &event in &self.events {
            match event {
                Event::UnitMoved { path, .. } => arrows.paths.push(path.hexes()),
                Event::UnitAttacked { unit, target, splash: false, .. } => {
                    arrows.attacks.push([unit, target].map(|id| position.unit(id).at));
                }
                _ => {}
            }
            position.apply(event);
        }
        arrows
    }
}

pub(super) fn survivors(position: &Position) -> Vec<(UnitId, Kind)> {
    (position.army(Side::South) | position.army(Side::North)).map(|id| (id, position.unit(id).kind)).collect()
}

/// The events of each order in turn.
fn by_order(events: &[Event]) -> impl Iterator<Item = &[Event]> {
    events.chunk_by(|_, next| next.order().is_none())
}

/// Average rolls, and the likeliest prize in every building. It keeps the events.
#[derive(Default)]
struct RecordingDice {
    average: AverageDice,
    events: Vec<Event>,
}

impl Dice for RecordingDice {
    fn roll(&mut self, attacker: Kind) -> u8 {
        self.average.roll(attacker)
    }

    fn rocket(&mut self, hexes: &[Hex]) -> Hex {
        self.average.rocket(hexes)
    }

    fn ignites(&mut self) -> bool {
        self.average.ignites()
    }

    fn prize(&mut self, _: usize) -> Option<Kind> {
        Some(LIKELY_PRIZE)
    }

    fn on_event(&mut self, event: Event) {
        self.events.push(event);
    }
}
