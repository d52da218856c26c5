//! The advanced rules: wounds, return fire, fire, production and headquarters.

use super::{game, grass_field, north, position, south, with};
use serde_json::{Value, json};
use std::collections::BTreeSet;
use std::sync::atomic::AtomicBool;
use val::wars::Game;
use val::wars::ai::Engine;
use val::wars::headless::HeadlessGame;
use val::wars::maps::Map;
use val::wars::rules::Kind::*;
use val::wars::rules::Side::{North, South};
use val::wars::rules::{
    Death, Ending, Event, Hex, MAX_ARMY, MAX_UNITS, Order, Outcome, Position, PositionJson, Refusal, RuleSet,
};

fn field(rules: &str, units: &[Value]) -> Value {
    with(grass_field(units), "rules", rules)
}

/// Column 2 is forest, and burns at these rows.
fn forest_strip(units: &[Value], burning_rows: &[u8]) -> Value {
    let fires: Vec<_> = burning_rows.iter().map(|row| json!({"at": [2, row], "lit_turn": 1})).collect();
    json!({"rules": "fire", "rows": vec!["ggfggggggg"; 10], "units": units, "fires": fires})
}

fn play(game: &mut Game, order: Order) -> Vec<Event> {
    game.play(game.position().to_move(), order).unwrap().to_vec()
}

fn step(unit: u8, column: u8, row: u8) -> Order {
    Order::Move { unit, to: Hex::new(column, row) }
}

fn problem(fields: Value) -> String {
    Position::try_from(serde_json::from_value::<PositionJson>(fields).unwrap()).unwrap_err().to_string()
}

#[test]
fn a_rule_set_is_read_as_people_type_it_and_a_classic_position_names_none() {
    assert_eq!(" Advanced ".parse(), Ok(RuleSet::ADVANCED));
    assert_eq!("Fire, return fire".parse::<RuleSet>().unwrap().to_string(), "return-fire,fire");
    assert!("wounds,fog".parse::<RuleSet>().unwrap_err().to_string().contains("wounds,return-fire,fire"));
    assert_eq!(json!(position(&field("classic", &[south(Pike, 0, 0)]))).get("rules"), None);
}

#[test]
fn wounds_scale_damage_to_the_nearest_with_halves_up_and_never_to_nothing() {
    let by_roll = |attacker: Value, target| {
        position(&field("wounds", &[attacker, north(target, 2, 3)])).forecast(0, 1).unwrap().by_roll
    };
    assert_eq!(by_roll(south(Bulwark, 2, 2), Sabre), [4, 5, 6]);
    assert_eq!(by_roll(with(south(Bulwark, 2, 2), "hp", 5), Sabre), [2, 3, 3]);
    assert_eq!(by_roll(with(south(Bulwark, 2, 2), "hp", 3), Halberd), [2, 3, 4]);
    assert_eq!(by_roll(with(south(Bulwark, 2, 2), "hp", 1), Nightjar), [1, 1, 1]);
}

#[test]
fn a_survivor_shoots_back_once_at_its_new_strength_and_for_no_action() {
    let fields = field("advanced", &[south(Lynx, 2, 2), south(Pike, 9, 9), north(Bulwark, 2, 3)]);
    let forecast = position(&fields).forecast(0, 2).unwrap().return_fire.unwrap();
    let (mut answers, mut kills) = (BTreeSet::new(), 0);
    for seed in 0..900 {
        let mut game = game(&fields, seed);
        let events = play(&mut game, Order::Attack { unit: 0, target: 2 });
        let [Event::UnitAttacked { .. }, Event::UnitShotBack { unit: 2, target: 0, damage, .. }, ref rest @ ..] =
            events[..]
        else {
            panic!("{events:?}")
        };
        answers.insert(damage);
        kills += rest.len();
        assert!(game.position().unit(2).action);
    }
    // Only a Bulwark that is left with 8 hp and rolls 6 does 5: one case in nine.
    assert_eq!((answers, forecast.damage, forecast.kill_percent), ([2, 3, 4, 5].into(), [2, 5], 11));
    assert!((70..130).contains(&kills), "{kills}");
}

#[test]
fn nothing_shoots_back_from_out_of_range_at_what_it_cannot_harm_or_once_dead() {
    for units in [
        [south(Halberd, 2, 1), north(Bulwark, 2, 3)],
        [south(Lynx, 2, 2), with(north(Kestrel, 2, 3), "hp", 3)],
        [with(south(Nightjar, 2, 2), "hp", 1), north(Pike, 2, 3)],
        [south(Shrike, 2, 2), north(Sabre, 2, 3)],
    ] {
        for seed in 0..6 {
            let events = play(&mut game(&field("advanced", &units), seed), Order::Attack { unit: 0, target: 1 });
            assert!(!events.iter().any(|event| matches!(event, Event::UnitShotBack { .. })), "{units:?}");
        }
    }
}

#[test]
fn a_pike_lights_forest_once_and_it_burns_for_six_turns() {
    let rows = ["ggggg", "ggfgg", "ggggg"];
    let fields = json!({"rules": "fire", "rows": rows, "units": [south(Pike, 2, 0), north(Lynx, 4, 2)]});
    let (forest, mut game) = (Hex::new(2, 1), game(&fields, 1));
    let ignite = |to| Order::Ignite { unit: 0, to };
    assert_eq!(game.play(South, ignite(Hex::new(1, 0))), Err(Refusal::NothingToBurn));
    assert_eq!(position(&with(fields, "rules", "wounds")).check_ignite(0, forest), Err(Refusal::NoSuchSkill));
    play(&mut game, ignite(forest));
    assert_eq!((game.position().unit(0).action, game.position().unit(0).repair_cooldown), (false, 0));
    for turn in 1..=6 {
        assert!(game.position().fires().is_burning(forest));
        if turn == 5 {
            assert_eq!(game.play(South, ignite(forest)), Err(Refusal::CoolingDown));
        }
        play(&mut game, Order::EndTurn);
    }
    assert!(!game.position().fires().is_burning(forest));
    assert_eq!(game.play(South, ignite(forest)), Err(Refusal::NothingToBurn));
}

#[test]
fn fire_spreads_one_hex_a_turn_half_the_time_with_fresh_dice_each_turn() {
    let fields = forest_strip(&[south(Pike, 9, 9), north(Pike, 9, 0)], &[0]);
    let mut first_lit = [0; 2];
    for seed in 0..400 {
        let mut game = game(&fields, seed);
        for count in &mut first_lit {
            let lit = play(&mut game, Order::EndTurn).split_off(1);
            if !lit.is_empty() {
                assert_eq!(lit, [Event::HexLit { at: Hex::new(2, 1), by: None }]);
                *count += 1;
                break;
            }
        }
    }
    assert!((165..235).contains(&first_lit[0]) && (70..130).contains(&first_lit[1]), "{first_lit:?}");
}

#[test]
fn a_ground_unit_loses_an_hp_for_each_burning_hex_and_dies_where_it_runs_out() {
    let units = [with(south(Pike, 2, 0), "hp", 3), south(Nightjar, 2, 4), north(Pike, 9, 0)];
    let mut crossing = game(&forest_strip(&units, &[1, 2, 3]), 1);
    assert_eq!(play(&mut crossing, step(0, 2, 2))[1], Event::UnitBurned { unit: 0, damage: 2 });
    assert_eq!(play(&mut crossing, step(1, 2, 3)).len(), 1);
    (0..2).for_each(|_| crossing.undo(South).unwrap());
    assert_eq!(crossing.position().unit(0).hp, 3);

    play(&mut crossing, step(0, 2, 2));
    play(&mut crossing, Order::EndTurn);
    assert_eq!(crossing.position().unit(0).hp, 1);
    assert!(play(&mut crossing, Order::EndTurn).contains(&Event::UnitDied { unit: 0, cause: Death::Burned }));

    let mut dying = game(&forest_strip(&[with(south(Pike, 2, 0), "hp", 1), north(Pike, 9, 0)], &[1]), 1);
    play(&mut dying, step(0, 2, 2));
    assert_eq!(dying.position().unit(0).at, Hex::new(2, 1));
    assert_eq!(dying.outcome(), Some(Outcome { winner: Some(North), ending: Ending::Elimination }));
}

#[test]
fn a_wrecked_vehicle_lights_its_forest_half_the_time_and_infantry_never() {
    let fires = |victim| {
        let fields = forest_strip(&[south(Shrike, 2, 2), north(victim, 2, 3), north(Pike, 9, 0)], &[]);
        let lights = |&seed: &u64| {
            let events = play(&mut game(&fields, seed), Order::Attack { unit: 0, target: 1 });
            events.contains(&Event::HexLit { at: Hex::new(2, 3), by: None })
        };
        (0..200).filter(lights).count()
    };
    assert!((75..125).contains(&fires(Sabre)));
    assert_eq!(fires(Pike), 0);
}

#[test]
fn flooding_puts_a_fire_out() {
    let mut heights = vec![vec![90; 10]; 10];
    heights[3][2] = 5;
    let fields =
        with(forest_strip(&[south(Kestrel, 2, 1), north(Bulwark, 2, 3), north(Pike, 9, 0)], &[3]), "heights", heights);
    let outcomes = (0..20).map(|seed| {
        let mut game = game(&fields, seed);
        play(&mut game, Order::Attack { unit: 0, target: 1 });
        (game.position().board().is_water(Hex::new(2, 3)), game.position().fires().is_burning(Hex::new(2, 3)))
    });
    assert_eq!(BTreeSet::from_iter(outcomes), [(false, true), (true, false)].into());
}

/// The turns, of the next `turns`, that start with a new unit, each with its hex.
fn builds(game: &mut Game, turns: u32) -> Vec<(u32, Hex)> {
    let mut built = Vec::new();
    for _ in 0..turns {
        for event in play(game, Order::EndTurn) {
            if let Event::UnitBuilt { at, kind: Sabre, .. } = event {
                built.push((game.position().turn(), at));
            }
        }
    }
    built
}

#[test]
fn a_factory_builds_every_fourth_turn_of_its_owner_counted_from_the_capture() {
    let units = [south(Pike, 5, 6), north(Pike, 5, 3)];
    let mut game = game(&with(field("production", &units), "buildings", json!([{"door": [5, 5], "sealed": true}])), 1);
    play(&mut game, step(0, 5, 5));
    // The Pike has the door, and the prize its north-west neighbour.
    assert_eq!(builds(&mut game, 8), [(9, Hex::new(5, 4))]);
    play(&mut game, step(0, 5, 6));
    play(&mut game, step(3, 7, 3));
    assert_eq!(builds(&mut game, 3), []);
    play(&mut game, step(1, 5, 5));
    play(&mut game, Order::EndTurn);
    play(&mut game, Order::EndTurn);
    play(&mut game, step(1, 5, 3));
    assert_eq!(builds(&mut game, 8), [(20, Hex::new(5, 5))]);
    assert_eq!(game.position().army(North).len(), 2);
}

#[test]
fn a_full_army_waits_and_a_long_game_uses_dead_units_numbers_again() {
    let army = (0..MAX_ARMY as u8).map(|index| south(Pike, index % 10, 8 + index / 10));
    let mut units: Vec<_> = army.chain([north(Shrike, 0, 7)]).collect();
    units.resize(MAX_UNITS, with(north(Lynx, 0, 0), "hp", 0));
    let factory = json!([{"door": [5, 2], "owner": "south", "production": {"kind": "Sabre", "turns_left": 1}}]);
    let mut game = game(&with(field("production", &units), "buildings", factory), 1);
    assert_eq!(builds(&mut game, 11), []);
    play(&mut game, Order::Attack { unit: MAX_ARMY as u8, target: 0 });
    assert_eq!(builds(&mut game, 1), [(13, Hex::new(5, 2))]);
    assert_eq!((game.position().unit(0).kind, game.position().unit_count()), (Sabre, 32));
    let replayed = self::game(&json!(game.opening()), 1).replay(game.events().iter().copied()).unwrap();
    assert_eq!(replayed.position(), game.position());
}

/// The north's headquarters is unit 0, with its door at `[5, 3]`.
fn siege(hp: u8, units: &[Value]) -> Value {
    let units = [&[with(north(Headquarters, 5, 2), "hp", hp)], units].concat();
    let building = json!([{"door": [5, 3], "pieces": [[5, 2], [5, 3]], "owner": "north"}]);
    with(field("advanced", &units), "buildings", building)
}

#[test]
fn a_headquarters_admits_only_its_own_ground_units_and_does_not_heal_itself() {
    let units = [south(Pike, 5, 4), with(north(Lynx, 4, 3), "hp", 1), north(Nightjar, 6, 3)];
    let mut game = game(&siege(10, &units), 1);
    assert_eq!(game.position().capturable_doors(South).count(), 0);
    assert_eq!(game.play(South, step(1, 5, 3)), Err(Refusal::Unreachable));
    play(&mut game, Order::EndTurn);
    assert_eq!(game.play(North, step(3, 5, 3)), Err(Refusal::Unreachable));
    assert_eq!(game.play(North, step(0, 5, 1)), Err(Refusal::Unreachable));
    assert_eq!(game.play(North, Order::Attack { unit: 0, target: 1 }), Err(Refusal::NoSuchSkill));
    play(&mut game, step(2, 5, 3));
    builds(&mut game, 2);
    assert_eq!([0, 2].map(|id| game.position().unit(id).hp), [10, 3]);
}

#[test]
fn a_side_loses_with_its_headquarters_or_with_its_last_other_unit() {
    let mut stormed = game(&siege(4, &[south(Sabre, 5, 1), north(Bulwark, 0, 9)]), 1);
    play(&mut stormed, Order::Attack { unit: 1, target: 0 });
    assert_eq!(stormed.outcome(), Some(Outcome { winner: Some(South), ending: Ending::Headquarters }));
    let mut routed = game(&siege(20, &[south(Sabre, 0, 8), north(Pike, 0, 9)]), 1);
    play(&mut routed, Order::Attack { unit: 1, target: 2 });
    assert_eq!(routed.outcome(), Some(Outcome { winner: Some(South), ending: Ending::Elimination }));
}

#[test]
fn every_kind_of_engine_finishes_off_a_headquarters() {
    for name in ["marshal", "feint", "baseline"] {
        let mut game = game(&siege(3, &[south(Sabre, 5, 0), north(Bulwark, 0, 9), north(Bulwark, 9, 9)]), 1);
        name.parse::<Engine>().unwrap().play_turn(&mut game, 1, &AtomicBool::new(false)).unwrap();
        assert_eq!(game.outcome().map(|outcome| outcome.ending), Some(Ending::Headquarters), "{name}");
    }
}

#[test]
fn a_position_that_breaks_an_advanced_rule_is_refused_by_field() {
    let units = [south(Pike, 0, 0), north(Pike, 9, 9)];
    assert_eq!(problem(with(forest_strip(&units, &[1]), "rules", "wounds")), "rules: do not include fire");
    assert!(problem(forest_strip(&units, &[1, 1])).starts_with("fires[1].at"));
    assert!(problem(with(forest_strip(&units, &[1]), "turn", 7)).starts_with("fires[0].lit_turn"));
    assert!(problem(field("advanced", &[north(Headquarters, 5, 2)])).starts_with("units[0].at"));
    assert_eq!(problem(with(siege(20, &units), "rules", "fire")), "rules: do not include headquarters");
    let unowned = json!([{"door": [5, 2], "production": {"kind": "Sabre", "turns_left": 1}}]);
    assert!(problem(with(field("advanced", &units), "buildings", unowned)).starts_with("buildings[0].production"));
}

#[test]
fn every_engine_plays_whole_games_whose_events_rebuild_them() {
    let mut seen = BTreeSet::new();
    for (index, engine) in Engine::all().enumerate() {
        let map = [Map::Tinder10, Map::Ford10, Map::Tinder10, Map::Straits16][index % 4];
        let engines = [engine, Engine::default()].map(|engine| engine.widened(3));
        let mut headless = HeadlessGame::new(map, None, RuleSet::ADVANCED, index as u64, engines);
        headless.finish(|_| {});
        let played = headless.game;
        let replayed = game(&json!(played.opening()), 1).replay(played.events().iter().copied()).unwrap();
        assert_eq!(&position(&json!(replayed.position())), played.position(), "{engine}");
        seen.extend(played.events().iter().map(|event| json!(event)["event"].as_str().unwrap().to_owned()));
    }
    for event in ["unit_shot_back", "hex_lit", "unit_burned", "unit_built"] {
        assert!(seen.contains(event), "{event}");
    }
}
