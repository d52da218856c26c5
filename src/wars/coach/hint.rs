//! A hint: what the coach would do with the next unit. It is found from the position alone, which holds no secrets.

use super::{Arrows, Line, PLAN_SEED};
use crate::wars::ai::{Cancelled, Engine};
use crate::wars::rules::{Event, Hex, Order, Position, UnitId};
use serde::Serialize;
use std::sync::atomic::AtomicBool;

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Hint {
    /// One order, or a move and what the same unit does on arriving.
    pub orders: Vec<Order>,
    /// Why, for a move by itself.
    pub purpose: Option<Purpose>,
    pub arrows: Arrows,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Purpose {
    Win,
    Capture,
    /// Another unit wants its hex.
    MakeWay,
    Heal,
    /// No enemy can attack it there.
    Escape,
    Advance,
}

impl Hint {
    /// `position` must not be decided.
    pub fn find(position: &Position, cancel: &AtomicBool) -> Result<Self, Cancelled> {
        let plan = Engine::coach().plan(position, PLAN_SEED, cancel)?.orders;
        let (count, purpose) = match plan[..] {
            [Order::Move { unit, .. }, next, ..] if acting_unit(next) == Some(unit) => (2, None),
            [Order::Move { unit, to }, ..] => (1, purpose(position, unit, to, &plan[1..])),
            _ => (1, None),
        };
        let orders = plan[..count].to_vec();
        Ok(Self { arrows: Line::of_orders(position, &orders).arrows(), orders, purpose })
    }
}

/// The unit whose skill an order uses.
fn acting_unit(order: Order) -> Option<UnitId> {
    match order {
        Order::Attack { unit, .. }
        | Order::Repair { unit, .. }
        | Order::Load { unit, .. }
        | Order::Unload { unit, .. }
        | Order::Ignite { unit, .. } => Some(unit),
        Order::Move { .. } | Order::EndTurn => None,
    }
}

fn purpose(position: &Position, id: UnitId, to: Hex, later: &[Order]) -> Option<Purpose> {
    let (unit, line) = (position.unit(id), Line::of_orders(position, &[Order::Move { unit: id, to }]));
    let (after, enemies) = (line.end(), position.units_on_board(unit.side.other()));
    let is_threatened = |position: &Position, hex| {
        let mut attackers = enemies.filter(|&enemy| position.unit(enemy).kind.can_harm(unit.kind));
        attackers.any(|enemy| position.threat(enemy).contains(&hex))
    };
    let distance_to_enemy = |hex: Hex| enemies.map(|enemy| position.unit(enemy).at.distance(hex)).min();
    let purposes = [
        (Purpose::Win, after.has_lost(unit.side.other())),
        (Purpose::Capture, line.events.iter().any(|event| matches!(event, Event::BuildingCaptured { .. }))),
        (Purpose::Heal, unit.missing_hp() > 0 && position.owner_at(to) == Some(unit.side)),
        (Purpose::Escape, is_threatened(position, unit.at) && !is_threatened(&after, to)),
        (Purpose::Advance, distance_to_enemy(to) < distance_to_enemy(unit.at)),
        (Purpose::MakeWay, later.iter().any(|order| matches!(order, Order::Move { to, .. } if *to == unit.at))),
    ];
    purposes.into_iter().find_map(|(purpose, holds)| holds.then_some(purpose))
}
