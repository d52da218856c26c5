//! The hex game's parsers: positions, stored events, requests and links.

use super::mutator::fuzz;
use serde_json::{from_slice, json};
use std::sync::atomic::AtomicBool;
use val::wars::ai::Engine;
use val::wars::headless::HeadlessGame;
use val::wars::maps::Map;
use val::wars::rules::{Event, Position, RuleSet};
use val::wars::session::{GameOptions, GameSession, Mode, Opening, Request, SavedGame, Seeds, Status};

const PLAYER: u128 = 1;
const SEEDS: Seeds = Seeds { dice: 1, search: 1 };

/// A whole game on the map that has every kind of unit.
fn played() -> HeadlessGame {
    let engines = ["convoy", "sapper"].map(|name| name.parse::<Engine>().unwrap().widened(2));
    let mut headless = HeadlessGame::new(Map::Straits16, None, RuleSet::CLASSIC, 1, engines);
    headless.finish(|_| {});
    headless
}

fn resume(events: impl IntoIterator<Item = Event>) -> Option<GameSession> {
    let options = GameOptions { map: Map::Straits16, mode: Mode::HotSeat, ..GameOptions::default() };
    GameSession::resume(SavedGame::new(options, SEEDS, PLAYER), Opening::new(&options), events).ok()
}

#[test]
fn positions() {
    let carried = json!({
        "rows": ["ggw", "sfm", "ggg"], "roads": [[0, 0]], "turn": 7, "last_attack_turn": 5,
        "buildings": [{"door": [0, 2], "sealed": true}, {"door": [1, 2], "pieces": [[1, 2], [2, 2]], "owner": "north"}],
        "units": [
            {"kind": "Drover", "side": "south", "at": [0, 0], "hp": 3, "move_halves": 4},
            {"kind": "Pike", "side": "south", "at": [0, 0], "inside": 0, "cooldown_turns": 1},
            {"kind": "Kestrel", "side": "north", "at": [2, 2], "action": true},
        ],
    });
    let samples = [carried, json!(Map::Mirror8.scenario(None).opening)].map(|position| position.to_string());
    let engines = ["marshal", "convoy", "wolfpack"].map(|name| name.parse::<Engine>().unwrap().widened(1));
    fuzz(5000, &samples, |_, bytes| {
        let Ok(position) = from_slice::<Position>(bytes) else { return false };
        assert_eq!(from_slice::<Position>(json!(position).to_string().as_bytes()).unwrap(), position);
        engines.iter().for_each(|engine| _ = engine.plan(&position, 1, &AtomicBool::new(false)).unwrap());
        true
    });
}

#[test]
fn stored_turns() {
    let whole = resume(played().game.events().iter().copied()).unwrap();
    let turns: Vec<_> = whole.turns().collect();
    let samples: Vec<_> = turns.iter().map(|turn| json!(turn).to_string()).collect();
    fuzz(5000, &samples, |turn, bytes| {
        let Ok(events) = from_slice::<Vec<Event>>(bytes) else { return false };
        let Some(mut session) = resume(turns[..turn].concat().into_iter().chain(events)) else { return false };
        let mut visitor = session.join(Some(PLAYER), true);
        _ = session.handle(&visitor, Request::Undo);
        // The hello, and then the state.
        (0..2).all(|_| session.next_update(&mut visitor, Status::default(), "test").is_some())
    });
}

#[test]
fn requests() {
    let orders = [
        json!({"do": "move", "unit": 1, "to": [8, 13]}),
        json!({"do": "attack", "unit": 3, "target": 13}),
        json!({"do": "repair", "unit": 2, "target": 6}),
        json!({"do": "load", "unit": 6, "target": 2}),
        json!({"do": "unload", "unit": 6, "to": [9, 12]}),
        json!({"do": "end_turn"}),
    ];
    let others = [json!({"type": "undo"}), json!({"type": "shown", "turn": 2}), json!({"type": "recall", "turn": 1})];
    let requests = orders.map(|order| json!({"type": "order", "order": order})).into_iter().chain(others);
    let samples: Vec<_> = requests.map(|request| request.to_string()).collect();
    let mut session = resume([]).unwrap();
    let mut visitor = session.join(Some(PLAYER), true);
    fuzz(5000, &samples, |_, bytes| {
        let Ok(request) = from_slice(bytes) else { return false };
        _ = session.handle(&visitor, request);
        session.next_update(&mut visitor, Status::default(), "test");
        true
    });
}

#[test]
fn links() {
    fuzz(300, &["map=random20&seed=12&mode=ai-vs-ai&ai=feint&rival=marshal", "seed=4&MAP=+Random50"], |_, bytes| {
        let Ok(options) = GameOptions::parse(serde_urlencoded::from_bytes::<Vec<_>>(bytes).unwrap()) else {
            return false;
        };
        GameSession::resume(SavedGame::new(options, SEEDS, PLAYER), Opening::new(&options), []).is_ok()
    });
}
