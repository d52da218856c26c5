//! A live game: refusals, dice, undo, endings, and the advice that a page is sent.

use super::{game, grass_field, north, position, south, with};
use serde_json::json;
use std::collections::BTreeSet;
use val::wars::maps::{Map, Scenario};
use val::wars::rules::Kind::*;
use val::wars::rules::Side::{North, South};
use val::wars::rules::{Death, Ending, Event, Hex, Order, Outcome, Refusal, RuleSet, Skill, unit_table};
use val::wars::{Game, InvalidEvent, Setup};

const SETUP: Setup =
    Setup { map: Map::Mirror8, map_seed: None, rules: RuleSet::CLASSIC, dice_seed: 1, computers_only: false };

fn step(unit: u8, column: u8, row: u8) -> Order {
    Order::Move { unit, to: Hex::new(column, row) }
}

#[test]
fn each_illegal_order_is_refused_with_its_reason() {
    let units = [
        south(Pike, 2, 2),
        south(Drover, 2, 3),
        with(south(Pike, 2, 3), "inside", 1),
        with(south(Bulwark, 5, 5), "action", false),
        south(Drover, 7, 7),
        with(south(Pike, 8, 8), "cooldown_turns", 1),
        north(Nightjar, 2, 1),
        north(Lynx, 0, 9),
    ];
    let mut game = game(&grass_field(&units), 1);
    for (order, reason) in [
        (step(99, 0, 0), Refusal::NoSuchUnit),
        (step(6, 0, 0), Refusal::NotYourUnit),
        (step(2, 2, 4), Refusal::Aboard),
        (step(0, 2, 2), Refusal::Unreachable),
        (step(0, 59, 59), Refusal::Unreachable),
        (Order::Attack { unit: 0, target: 6 }, Refusal::CannotHarm),
        (Order::Attack { unit: 0, target: 1 }, Refusal::NotAnEnemy),
        (Order::Attack { unit: 0, target: 7 }, Refusal::OutOfRange),
        (Order::Attack { unit: 3, target: 7 }, Refusal::ActionSpent),
        (Order::Repair { unit: 1, target: 0 }, Refusal::NoSuchSkill),
        (Order::Repair { unit: 0, target: 1 }, Refusal::NotRepairable),
        (Order::Repair { unit: 5, target: 4 }, Refusal::CoolingDown),
        (Order::Load { unit: 1, target: 0 }, Refusal::CarrierFull),
        (Order::Load { unit: 4, target: 3 }, Refusal::NotFriendlyInfantry),
        (Order::Unload { unit: 4, to: Hex::new(7, 6) }, Refusal::CarrierEmpty),
        (Order::Unload { unit: 1, to: Hex::new(2, 2) }, Refusal::NoRoom),
    ] {
        assert_eq!(game.play(South, order), Err(reason), "{order:?}");
    }
    assert_eq!(game.play(North, Order::EndTurn), Err(Refusal::NotYourTurn));
    assert_eq!(game.events(), []);
}

#[test]
fn the_dice_give_every_roll_and_no_move_shifts_them() {
    let fields = grass_field(&[south(Shrike, 2, 2), south(Lynx, 7, 7), north(Bulwark, 2, 3), north(Pike, 0, 0)]);
    let damage = |mut game: Game| match game.play(South, Order::Attack { unit: 0, target: 2 }).unwrap()[0] {
        Event::UnitAttacked { damage, .. } => damage,
        other => panic!("{other:?}"),
    };
    assert_eq!(BTreeSet::from_iter((0..40).map(|seed| damage(game(&fields, seed)))), [12, 14, 16, 18].into());
    for seed in 0..10 {
        let mut moved = game(&fields, seed);
        moved.play(South, step(1, 7, 6)).unwrap();
        assert_eq!(damage(moved), damage(game(&fields, seed)));
    }
}

#[test]
fn a_move_can_be_undone_until_something_is_revealed() {
    let fields = grass_field(&[south(Pike, 2, 2), south(Lynx, 5, 5), north(Bulwark, 5, 6)]);
    let mut game = game(&with(fields, "buildings", json!([{"door": [2, 3], "sealed": true}])), 1);
    game.play(South, step(0, 2, 1)).unwrap();
    game.play(South, step(1, 5, 4)).unwrap();
    assert_eq!(game.undo(North), Err(Refusal::NotYourTurn));
    assert_eq!([game.undo(South), game.undo(South), game.undo(South)], [Ok(()), Ok(()), Err(Refusal::NothingToUndo)]);
    assert_eq!((game.position(), game.events()), (game.opening(), &[][..]));
    for revealing in [step(0, 2, 3), Order::Attack { unit: 1, target: 2 }, Order::EndTurn] {
        game.play(South, revealing).unwrap();
        assert!(!game.can_undo(), "{revealing:?}");
    }
}

#[test]
fn a_building_gives_one_prize_however_often_it_is_taken() {
    let fields = grass_field(&[south(Pike, 2, 2), north(Pike, 2, 5)]);
    let mut game = game(&with(fields, "buildings", json!([{"door": [2, 3], "sealed": true}])), 1);
    assert!(!json!(game.position()).to_string().contains("Sabre"));
    for order in [step(0, 2, 3), step(0, 2, 2), step(2, 0, 0), Order::EndTurn] {
        game.play(South, order).unwrap();
    }
    let events = game.play(North, step(1, 2, 3)).unwrap();
    assert_eq!(events[1..], [Event::BuildingCaptured { building: 0, unit: 1, side: North, opened: false }]);
    game.undo(North).unwrap();
    assert_eq!(game.position().building_states()[0].owner, Some(South));
}

#[test]
fn a_prize_with_nowhere_to_stand_is_lost() {
    let units = [south(Pike, 0, 1), north(Pike, 0, 5)];
    let fields = json!({"rows": ["g", "m", "m", "g", "g", "g"], "units": units, "buildings": [{"door": [0, 0], "sealed": true}]});
    let mut game = game(&fields, 1);
    game.play(South, step(0, 0, 0)).unwrap();
    assert_eq!((game.position().unit_count(), game.position().building_states()[0].sealed), (2, false));
}

#[test]
fn a_flood_drowns_a_carrier_with_its_passenger_and_ends_the_game() {
    let units = [south(Kestrel, 0, 0), north(Drover, 0, 2), with(north(Pike, 0, 2), "inside", 1)];
    let mut game = game(&json!({"rows": ["g", "w", "s"], "heights": [[90], [0], [10]], "units": units}), 1);
    let events = game.play(South, Order::Attack { unit: 0, target: 1 }).unwrap();
    assert!(events.contains(&Event::UnitDied { unit: 1, cause: Death::Drowned }));
    assert!(events.contains(&Event::UnitDied { unit: 2, cause: Death::WithCarrier }));
    assert_eq!(events.iter().filter(|event| matches!(event, Event::TerrainModified { .. })).count(), 6);
    assert_eq!(game.outcome(), Some(Outcome { winner: Some(South), ending: Ending::Elimination }));
    assert_eq!(game.play(South, Order::EndTurn), Err(Refusal::GameOver));
}

#[test]
fn either_side_may_resign_once() {
    let mut game = Game::new(SETUP);
    game.resign(North).unwrap();
    assert_eq!(game.outcome(), Some(Outcome { winner: Some(South), ending: Ending::Resignation }));
    assert_eq!(game.resign(South), Err(Refusal::GameOver));
}

/// Plays `turn` for each side until the game ends or 300 turns have passed.
fn stall(computers_only: bool, turn: impl Fn(&Game) -> Vec<Order>) -> (u32, Option<Outcome>) {
    let units = [south(Lynx, 0, 0), north(Lynx, 9, 0), south(Lynx, 5, 5), north(Nightjar, 5, 6)];
    let depot = json!([{"door": [5, 6], "owner": "north"}]);
    let opening = position(&with(grass_field(&units), "buildings", depot));
    let mut game = Game::from_scenario(Scenario { opening, prizes: Vec::new() }, 1, computers_only);
    let mut turns = 0;
    while game.outcome().is_none() && turns < 300 {
        for order in turn(&game).into_iter().chain([Order::EndTurn]) {
            game.play(game.position().to_move(), order).unwrap();
        }
        turns += 1;
    }
    (turns, game.outcome())
}

#[test]
fn only_a_game_between_computers_is_stopped_and_given_on_hp() {
    let walk_back_and_forth = |game: &Game| {
        let unit = game.position().to_move() as u8;
        vec![step(unit, 9 * unit, 1 - game.position().unit(unit).at.row() as u8)]
    };
    // The Nightjar heals all that the Lynx can do to it.
    let attack_once = |game: &Game| {
        Vec::from_iter((game.position().to_move() == South).then_some(Order::Attack { unit: 2, target: 3 }))
    };
    let north_by = |ending| Some(Outcome { winner: Some(North), ending });
    assert_eq!(stall(true, |_| Vec::new()), (4, north_by(Ending::EmptyTurns)));
    assert_eq!(stall(true, walk_back_and_forth), (40, north_by(Ending::NoAttacks)));
    assert_eq!(stall(true, attack_once), (200, north_by(Ending::TurnLimit)));
    assert_eq!(stall(false, |_| Vec::new()), (300, None));
}

#[test]
fn a_stored_event_that_does_not_fit_is_reported() {
    let events = [Event::TurnStarted { side: North, turn: 2 }, Event::UnitDied { unit: 31, cause: Death::Shot }];
    assert_eq!(Game::new(SETUP).replay(events).err(), Some(InvalidEvent(1)));
}

#[test]
fn advice_gives_paths_forecasts_cooldowns_and_threats() {
    let units = [with(south(Pike, 0, 0), "cooldown_turns", 2), with(north(Sabre, 0, 3), "hp", 4)];
    let position = position(&json!({"rows": vec!["g"; 9], "roads": [[0, 1]], "units": units}));
    assert_eq!(
        json!(position.advice(0)),
        json!({
            "unit": 0,
            "reach": [{"path": [[0, 0], [0, 1]], "cost_halves": 1}, {"path": [[0, 0], [0, 1], [0, 2]], "cost_halves": 3}],
            "targets": [{"target": 1, "in_range": false, "from": [[0, 2]],
                         "forecast": {"by_roll": [2, 3, 4], "kill_percent": 33, "splash_by_roll": [], "splashed": [],
                                      "casualties": [{"unit": 1, "kill_percent": 33, "drown_percent": 0}], "floods": []}}],
            "skills": [{"skill": "attack", "wait_turns": 0, "refusal": null, "targets": [], "hexes": []},
                       {"skill": "repair", "wait_turns": 2, "refusal": "cooling_down", "targets": [], "hexes": []}],
            "threat": [[0, 0], [0, 1], [0, 2], [0, 3]],
        })
    );
    let enemy = position.advice(1).unwrap();
    assert!(enemy.reach.is_empty() && enemy.targets.is_empty());
    assert_eq!(enemy.threat, Vec::from_iter((0..8).map(|row| Hex::new(0, row))));
    assert!(position.advice(2).is_none());
}

#[test]
fn the_unit_table_carries_costs_matchups_and_skills() {
    let table = unit_table(RuleSet::CLASSIC);
    let (mortar, pike) = (&table[Mortar as usize], &table[Pike as usize]);
    assert_eq!(mortar.entry_halves, [None, None, Some(2), None, None]);
    assert_eq!((mortar.matchup_halves[&Shrike], table[Shrike as usize].matchup_halves[&Lynx]), (0, 4));
    assert_eq!((pike.stats.skills[1], pike.skill_rules[1].cooldown_turns), (Skill::Repair, 3));
}

#[test]
fn each_attack_of_a_game_is_rolled_afresh() {
    let units = [south(Lynx, 2, 2), south(Lynx, 2, 4), north(Bulwark, 2, 3)];
    let rolls_differ = |seed| {
        let mut game = game(&grass_field(&units), seed);
        let [first, second] = [0, 1].map(|unit| {
            let before = game.position().unit(2).hp;
            game.play(South, Order::Attack { unit, target: 2 }).unwrap();
            before - game.position().unit(2).hp
        });
        first != second
    };
    assert!((0..10).any(rolls_differ));
}

#[test]
fn only_infantry_captures_and_only_at_the_door() {
    let depot = json!([{"door": [2, 3], "pieces": [[2, 3], [2, 2]]}]);
    let owner_after = |(kind, row)| {
        let mut game = game(&with(grass_field(&[south(kind, 2, 1), north(Pike, 9, 9)]), "buildings", depot.clone()), 1);
        game.play(South, step(0, 2, row)).unwrap();
        game.position().building_states()[0].owner
    };
    assert_eq!([(Pike, 3), (Pike, 2), (Sabre, 3)].map(owner_after), [Some(South), None, None]);
}

#[test]
fn a_passenger_lands_with_no_movement_and_its_action() {
    let mut game =
        game(&grass_field(&[south(Drover, 2, 2), with(south(Pike, 2, 2), "inside", 0), north(Pike, 9, 9)]), 1);
    game.play(South, Order::Unload { unit: 0, to: Hex::new(2, 3) }).unwrap();
    assert_eq!((game.position().unit(1).move_halves, game.position().unit(1).action), (0, true));
}
