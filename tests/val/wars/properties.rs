//! Property tests: the invariants that hold under any orders, legal or not.

use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::RngSeed;
use serde_json::{from_value, json};
use val::wars::maps::Map;
use val::wars::rules::{Event, Hex, Order, Position, PositionJson, RuleSet, Skill, UnitId};
use val::wars::{Game, Setup};

/// Every order that the advice offers for a unit, with those that close on the enemy first.
fn advised(position: &Position, unit: UnitId) -> Vec<Order> {
    let Some(mut advice) = position.advice(unit) else { return Vec::new() };
    let mut orders = Vec::new();
    for skill in advice.skills {
        orders.extend(skill.hexes.iter().map(|&to| match skill.skill {
            Skill::Ignite => Order::Ignite { unit, to },
            _ => Order::Unload { unit, to },
        }));
        orders.extend(skill.targets.iter().map(|&target| match skill.skill {
            Skill::Attack => Order::Attack { unit, target },
            Skill::Repair => Order::Repair { unit, target },
            _ => Order::Load { unit, target },
        }));
    }
    let enemies = position.units_on_board(position.to_move().other());
    advice.reach.sort_by_key(|destination| enemies.map(|id| position.unit(id).at.distance(destination.at())).min());
    orders.extend(advice.reach.iter().map(|destination| Order::Move { unit, to: destination.at() }));
    orders
}

/// Mostly sensible orders, so that games reach their fights, among some that are made up.
fn choose(position: &Position, (strategy, who, which): (u8, Index, Index)) -> (Order, bool) {
    let army: Vec<_> = position.army(position.to_move()).collect();
    let (unit, target) = (*who.get(&army), which.index(34) as u8);
    let (orders, to) = (advised(position, unit), Hex::new(which.index(17) as u8, who.index(19) as u8));
    let order = match strategy {
        0..2 => return (Order::EndTurn, true),
        2 => Order::Move { unit, to },
        3 => Order::Attack { unit, target },
        4 => Order::Repair { unit, target },
        5 => Order::Load { unit, target },
        6 => Order::Unload { unit, to },
        7 => Order::Ignite { unit, to },
        8..11 if !orders.is_empty() => *which.get(&orders),
        _ => orders.first().copied().unwrap_or(Order::Attack { unit, target }),
    };
    (order, orders.contains(&order))
}

fn games() -> impl Strategy<Value = (Setup, Vec<(u8, Index, Index)>)> {
    let maps = prop::sample::select(vec![Map::Mirror8, Map::Ford10, Map::Straits16]);
    let rule_sets = prop::sample::select(vec![RuleSet::CLASSIC, RuleSet::ADVANCED]);
    let setup = (maps, rule_sets, any::<u64>()).prop_map(|(map, rules, dice_seed)| Setup {
        map,
        rules,
        map_seed: None,
        dice_seed,
        computers_only: false,
    });
    (setup, prop::collection::vec((0..24u8, any::<Index>(), any::<Index>()), 200..500))
}

fn distance_by_relaxing(position: &Position, id: UnitId) -> Vec<(Hex, u8)> {
    let unit = position.unit(id);
    let mut costs = std::collections::BTreeMap::from([(unit.at, 0)]);
    for _ in 0..unit.move_halves {
        for (from, so_far) in costs.clone() {
            for to in from.neighbours().into_iter().filter(|&to| position.unit_at(to).is_none()) {
                let cost = unit.kind.entry_halves(position.board().tile(to)).map(|entry| so_far + entry);
                if let Some(cost) = cost.filter(|&cost| cost <= unit.move_halves) {
                    costs.entry(to).and_modify(|known| *known = cost.min(*known)).or_insert(cost);
                }
            }
        }
    }
    costs.into_iter().filter(|&(hex, _)| hex != unit.at).collect()
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 24, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn exactly_the_advised_orders_are_legal_and_the_position_stays_sound((setup, choices) in games()) {
        let mut game = Game::new(setup);
        for strategy in choices {
            let (before, logged) = (game.position().clone(), game.events().len());
            let (order, advised) = choose(&before, strategy);
            prop_assert_eq!(game.play(before.to_move(), order).is_ok(), advised, "{:?}", order);
            let after = game.position();
            if !advised {
                prop_assert!(*after == before && game.events().len() == logged);
            }
            // Reading the JSON refuses overlaps, units on ground that they cannot hold, and numbers out of range.
            prop_assert_eq!(Position::try_from(PositionJson::from(after.clone())), Ok(after.clone()));
            prop_assert!(after.board().hexes().all(|hex| after.board().height(hex) <= before.board().height(hex)));
            if game.outcome().is_some() {
                break;
            }
        }
    }

    #[test]
    fn a_game_rebuilds_from_its_events_as_json_and_goes_on_the_same((setup, choices) in games()) {
        let (mut game, mut resumed) = (Game::new(setup), Game::new(setup));
        for (index, strategy) in choices.into_iter().enumerate() {
            let (side, (order, _)) = (game.position().to_move(), choose(game.position(), strategy));
            prop_assert_eq!(game.play(side, order), resumed.play(side, order));
            if index % 40 == 0 || game.outcome().is_some() {
                resumed = Game::new(setup).replay(from_value::<Vec<Event>>(json!(game.events())).unwrap()).unwrap();
                prop_assert_eq!(resumed.position(), game.position());
            }
            if game.outcome().is_some() {
                break;
            }
        }
        prop_assert_eq!(game.opening(), &setup.map.scenario_under(setup.rules, None).opening, "a fork changed its parent");
    }

    #[test]
    fn reach_is_every_affordable_hex_by_a_cheapest_open_path((setup, choices) in games()) {
        let mut game = Game::new(setup);
        for strategy in choices.into_iter().take(150) {
            let position = game.position().clone();
            let id = *strategy.1.get(&position.all_units_on_board().collect::<Vec<_>>());
            let destinations = position.destinations(id);
            prop_assert!(destinations.iter().all(|&destination| position.is_path_open(id, destination)));
            let mut found: Vec<_> = destinations.iter().map(|destination| (destination.at(), destination.cost_halves())).collect();
            found.sort();
            prop_assert_eq!(found, distance_by_relaxing(&position, id));
            if game.play(position.to_move(), choose(&position, strategy).0).is_ok() && game.outcome().is_some() {
                break;
            }
        }
    }
}
