//! A solution as a player is shown it: a step for each run of orders to one unit.

use crate::wars::maps::Scenario;
use crate::wars::rules::{Event, Order, Position, UnitId};
use crate::wars::worst_dice::WorstDice;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SolutionStep<'a> {
    pub orders: &'a [Order],
    /// As in "The Sabre moves and destroys the Halberd."
    pub text: String,
}

fn actor(order: Order) -> Option<UnitId> {
    match order {
        Order::Move { unit, .. }
        | Order::Attack { unit, .. }
        | Order::Repair { unit, .. }
        | Order::Load { unit, .. }
        | Order::Unload { unit, .. }
        | Order::Ignite { unit, .. } => Some(unit),
        Order::EndTurn => None,
    }
}

pub(super) fn steps(orders: &[Order]) -> impl Iterator<Item = &[Order]> {
    orders.chunk_by(|&order, &next| actor(order) == actor(next))
}

pub fn describe<'a>(scenario: &Scenario, orders: &'a [Order]) -> Vec<SolutionStep<'a>> {
    let mut position = scenario.opening.clone();
    let describe_step = |orders: &'a [Order]| {
        let mut events = Vec::new();
        for &order in orders {
            let _ = position.execute(order, &mut WorstDice::new(&scenario.prizes, |event| events.push(event)));
        }
        let text = actor(orders[0]).map(|unit| sentence(&position, unit, &events)).unwrap_or_default();
        SolutionStep { orders, text }
    };
    steps(orders).map(describe_step).collect()
}

/// `after` is the position after the events.
fn sentence(after: &Position, actor: UnitId, events: &[Event]) -> String {
    let kind = |id| after.unit(id).kind;
    let phrase = |(index, event): (usize, &Event)| {
        Some(match *event {
            Event::UnitMoved { .. } if index + 1 == events.len() => "moves aside".to_owned(),
            Event::UnitMoved { .. } => "moves".to_owned(),
            Event::UnitAttacked { target, splash, .. } if !after.is_alive(target) => {
                format!("destroys the {:?}{}", kind(target), if splash { " with the splash" } else { "" })
            }
            Event::UnitAttacked { target, damage, splash, .. } => {
                format!("{} the {:?} for {damage}", if splash { "splashes" } else { "hits" }, kind(target))
            }
            Event::UnitDied { unit, .. } if unit == actor => "falls to the return fire".to_owned(),
            Event::UnitRepaired { unit, .. } => format!("repairs the {:?}", kind(unit)),
            Event::UnitLoaded { unit, .. } => format!("picks up the {:?}", kind(unit)),
            Event::UnitUnloaded { unit, .. } => format!("unloads the {:?}", kind(unit)),
            Event::PrizeReleased { kind, .. } => format!("captures the factory, which releases a {kind:?}"),
            _ => return None,
        })
    };
    let mut phrases: Vec<_> = events.iter().enumerate().filter_map(phrase).collect();
    let last = phrases.pop().unwrap_or_default();
    let list = if phrases.is_empty() { last } else { format!("{} and {last}", phrases.join(", ")) };
    format!("The {:?} {list}.", kind(actor))
}
