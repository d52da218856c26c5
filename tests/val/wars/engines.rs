//! Every engine must give legal, repeatable plans without seeing the dice or the prizes.

use super::{game, grass_field, north, south, with};
use crate::committed::assert_committed;
use serde_json::json;
use std::sync::atomic::AtomicBool;
use val::wars::ai::{Cancelled, Engine};
use val::wars::headless::{self, HeadlessGame};
use val::wars::maps::{Map, Scenario};
use val::wars::rules::{Event, Kind, Order, RuleSet, Side, unit_table};
use val::wars::{Game, Setup};

static NOT_CANCELLED: AtomicBool = AtomicBool::new(false);

fn engine(name: &str) -> Engine {
    name.parse().unwrap()
}

#[test]
fn committed_digest_of_eight_matches_is_current() {
    let pairs = [
        ["marshal", "feint"],
        ["baseline", "wolfpack"],
        ["gambit", "aegis"],
        ["mender", "dredge"],
        ["convoy", "marshal-hard"],
        ["gatekeeper", "sapper"],
        ["fitter", "marshal-easy"],
        ["marshal", "feint"],
    ];
    let line = |(&map, names): (&Map, [&str; 2])| {
        let mut headless_game =
            HeadlessGame::new(map, None, RuleSet::CLASSIC, 1, names.map(|name| engine(name).widened(10)));
        let outcome = headless_game.finish(|_| {});
        let setup = Setup { map, map_seed: None, rules: RuleSet::CLASSIC, dice_seed: 1, computers_only: true };
        let resumed = Game::new(setup).replay(headless_game.game.events().iter().copied()).unwrap();
        assert_eq!(resumed.position(), headless_game.game.position());
        let (turns, digest) =
            (resumed.position().turn(), headless::digest([headless::fingerprint(&headless_game.game)]));
        format!("{map} {} {} turn {turns} {:?} {digest}\n", names.join(" "), json!(outcome), headless_game.candidates)
    };
    assert_committed("tests/data/wars-digest.txt", &Map::ALL.iter().zip(pairs).map(line).collect::<String>());
}

/// These play classic games exactly as they did when they were released.
const FIRST_ENGINES: [&str; 14] = [
    "marshal-easy",
    "marshal",
    "marshal-hard",
    "baseline",
    "wolfpack",
    "gambit",
    "feint",
    "aegis",
    "mender",
    "dredge",
    "gatekeeper",
    "sapper",
    "fitter",
    "convoy",
];

#[test]
fn committed_digest_of_each_engine_on_classic_is_current() {
    let line = |name: &str| {
        // Its whole budget for an opening, and then a small one for whole games with every kind of unit.
        let plan = engine(name).plan(&Map::Mirror8.scenario(None).opening, 1, &NOT_CANCELLED).unwrap();
        let games = [Map::Ford10, Map::Straits16].map(|map| {
            let width = if name == "marshal-easy" { 100 } else { 3 };
            let mut headless_game = HeadlessGame::new(map, None, RuleSet::CLASSIC, 2, [engine(name).widened(width); 2]);
            headless_game.finish(|_| {});
            headless::fingerprint(&headless_game.game)
        });
        format!("{name} {} {}\n", headless::digest(games), json!(plan))
    };
    assert_committed("tests/data/wars-classic-digest.txt", &FIRST_ENGINES.map(line).concat());
}

#[test]
fn every_engine_takes_a_win_in_one() {
    let fields = grass_field(&[south(Kind::Nightjar, 1, 1), south(Kind::Pike, 0, 0), north(Kind::Sabre, 4, 4)]);
    for engine in Engine::all() {
        let mut game = game(&fields, 1);
        engine.play_turn(&mut game, 1, &NOT_CANCELLED).unwrap();
        assert_eq!(game.outcome().and_then(|outcome| outcome.winner), Some(Side::South), "{engine}");
    }
}

#[test]
fn a_seed_gives_one_plan_and_a_cancelled_search_none() {
    let position = Map::Ford10.scenario(None).opening;
    for engine in Engine::all().map(|engine| engine.widened(10)) {
        let plan = engine.plan(&position, 5, &NOT_CANCELLED).unwrap();
        assert_eq!(plan.orders.last(), Some(&Order::EndTurn));
        assert_eq!(engine.plan(&position, 5, &NOT_CANCELLED), Ok(plan));
        assert_eq!(engine.plan(&position, 5, &AtomicBool::new(true)), Err(Cancelled));
    }
}

#[test]
fn a_beam_counts_its_candidates_level_by_level() {
    let position = Map::Random30.scenario(None).opening;
    let candidates = |engine: Engine| engine.plan(&position, 1, &NOT_CANCELLED).unwrap().candidates;
    assert_eq!(candidates(engine("feint")), 160 + 11 * (120 + 60));
    assert_eq!(candidates(engine("feint").widened(200)), 2 * 2140);
    assert_eq!(candidates(engine("gambit")), 2140 + 11 * 11 * (40 + 32));
}

#[test]
fn no_cooldown_outlasts_what_the_default_engine_looks_ahead() {
    let longest =
        unit_table(RuleSet::CLASSIC).iter().flat_map(|unit| &unit.skill_rules).map(|rule| rule.cooldown_turns).max();
    assert!(longest.is_some_and(|turns| usize::from(turns) <= Engine::default().depth()));
}

#[test]
fn an_engine_plays_the_same_until_a_die_or_a_prize_shows() {
    let fields = grass_field(&[
        south(Kind::Pike, 2, 2),
        south(Kind::Sabre, 6, 2),
        north(Kind::Lynx, 6, 5),
        north(Kind::Pike, 0, 6),
    ]);
    let opening = super::position(&with(fields, "buildings", json!([{"door": [2, 4], "sealed": true}])));
    for engine in [engine("feint"), engine("baseline"), Engine::default()] {
        let blind_part = |(dice_seed, prize)| {
            let mut game =
                Game::from_scenario(Scenario { opening: opening.clone(), prizes: vec![prize] }, dice_seed, false);
            engine.play_turn(&mut game, 1, &NOT_CANCELLED).unwrap();
            let shows = |event: &Event| matches!(event, Event::UnitAttacked { .. } | Event::PrizeReleased { .. });
            game.events()[..game.events().iter().position(shows).unwrap()].to_vec()
        };
        let parts = [(1, Kind::Sabre), (2, Kind::Shrike), (3, Kind::Mortar), (4, Kind::Road)].map(blind_part);
        assert!(parts.iter().all(|part| *part == parts[0]), "{engine}");
    }
}

#[test]
fn when_a_kill_fails_the_engine_plans_again_and_finishes_it() {
    // A Sabre kills this Lynx on two rolls of three, and two Sabres always do.
    let fields = grass_field(&[south(Kind::Sabre, 4, 3), south(Kind::Sabre, 4, 5), north(Kind::Lynx, 4, 4)]);
    for engine in [engine("feint"), Engine::default()] {
        let plans = |dice_seed| {
            let mut game = game(&fields, dice_seed);
            let played = engine.widened(20).play_turn(&mut game, 1, &NOT_CANCELLED).unwrap();
            assert!(game.outcome().is_some(), "{engine} on dice {dice_seed}");
            played.plans
        };
        let counts: Vec<_> = (0..12).map(plans).collect();
        assert!(counts.contains(&1) && counts.contains(&2), "{engine}: {counts:?}");
    }
}
