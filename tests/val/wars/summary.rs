//! What a finished game reports and earns: the units lost, and the level beaten.

use super::{north, position, south, with};
use serde_json::{Value, json};
use val::wars::maps::Scenario;
use val::wars::rules::Kind::*;
use val::wars::rules::{Hex, MAX_UNITS, Order};
use val::wars::session::{GameOptions, GameSession, Opening, Request, SavedGame, Seeds, Status, level_best};

const PLAYER: u128 = 1;
const ATTACK: Request = Request::Order { order: Order::Attack { unit: 0, target: 1 } };
const END_TURN: Request = Request::Order { order: Order::EndTurn };

fn session(query: &[(&str, &str)], fields: &Value) -> GameSession {
    let options = GameOptions::parse(query.iter().map(|&(name, value)| (name.into(), value.into()))).unwrap();
    let opening = Opening::of(Scenario { opening: position(fields), prizes: vec![Sabre] });
    GameSession::resume(SavedGame::new(options, Seeds { dice: 1, search: 1 }, PLAYER), opening, []).unwrap()
}

/// Gives the summary after these requests.
fn play(session: &mut GameSession, requests: &[Request]) -> Value {
    let mut visitor = session.join(Some(PLAYER), false);
    requests.iter().for_each(|&request| _ = session.handle(&visitor, request).unwrap());
    let updates = std::iter::from_fn(|| session.next_update(&mut visitor, Status::default(), "test"));
    serde_json::from_str::<Value>(&updates.last().unwrap()).unwrap()["summary"].take()
}

fn one_shot_from_winning(query: &[(&str, &str)]) -> GameSession {
    session(query, &json!({"rows": ["g", "g"], "units": [south(Bulwark, 0, 0), north(Pike, 0, 1)]}))
}

#[test]
fn a_win_against_a_level_is_a_reward_and_names_the_next_level() {
    let mut session = one_shot_from_winning(&[("ai", "level-3")]);
    assert_eq!((play(&mut session, &[]), session.rewards()), (Value::Null, Vec::new()));
    let ladder = play(&mut session, &[ATTACK])["ladder"].take();
    assert_eq!([&ladder["level"], &ladder["is_recorded"]], [&json!(3), &json!(true)]);
    assert_eq!(ladder["next"]["name"], "level-4");
    assert_eq!(session.rewards(), [(level_best(3), 1)]);

    let top = play(&mut one_shot_from_winning(&[("ai", "level-8")]), &[ATTACK]);
    assert_eq!(top["ladder"], json!({"level": 8, "is_recorded": true, "next": null}));
}

#[test]
fn a_loss_another_engine_another_mode_or_help_beats_no_level() {
    for (ai, mode, request) in [
        ("level-3", "human-vs-ai", Request::Resign),
        ("marshal", "human-vs-ai", ATTACK),
        ("level-3", "hot-seat", ATTACK),
    ] {
        let mut session = one_shot_from_winning(&[("ai", ai), ("mode", mode)]);
        let summary = play(&mut session, &[request]);
        assert!(summary.is_object() && summary["ladder"].is_null() && session.rewards().is_empty(), "{ai} in {mode}");
    }
    let mut helped = one_shot_from_winning(&[("ai", "level-3")]);
    helped.mark_assisted();
    assert_eq!(play(&mut helped, &[ATTACK])["ladder"]["is_recorded"], false);
    assert_eq!(helped.rewards(), []);
}

#[test]
fn a_unit_still_counts_as_lost_once_a_new_one_has_its_number() {
    let mut units = vec![south(Bulwark, 0, 0), north(Pike, 0, 1), north(Pike, 0, 5)];
    units.resize(MAX_UNITS, with(south(Pike, 0, 2), "hp", 0));
    let factory = json!({"door": [0, 3], "owner": "south", "production": {"kind": "Sabre", "turns_left": 1}});
    let fields = json!({"rules": "advanced", "rows": vec!["g"; 6], "units": units, "buildings": [factory]});
    let mut session = session(&[("mode", "hot-seat")], &fields);
    let new_sabre_moves = Request::Order { order: Order::Move { unit: 1, to: Hex::new(0, 2) } };
    let summary = play(&mut session, &[ATTACK, END_TURN, END_TURN, new_sabre_moves, Request::Resign]);
    assert_eq!(summary["units_lost"], json!([0, 1]));
}
