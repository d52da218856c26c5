//! Who may do what in a game, and what each visitor is sent.

use serde_json::{Value, json};
use std::sync::atomic::AtomicBool;
use val::wars::maps::Map;
use val::wars::rules::Order;
use val::wars::session::{
    GameOptions, GameSession, Mode, Opening, Refusal, Request, Response, SavedGame, SearchJob, Seeds, Status, Visitor,
};

const CREATOR: u128 = 1;
const SEEDS: Seeds = Seeds { dice: 1, search: 1 };
const END_TURN: Request = Request::Order { order: Order::EndTurn };

fn new_session(mode: Mode) -> GameSession {
    let options =
        GameOptions { map: Map::Mirror8, mode, ai: "marshal-easy".parse().unwrap(), ..GameOptions::default() };
    GameSession::resume(SavedGame::new(options, SEEDS, CREATOR), Opening::new(&options), []).unwrap()
}

fn latest_state(session: &GameSession, visitor: &mut Visitor) -> Value {
    let updates = std::iter::from_fn(|| session.next_update(visitor, Status::default(), "test"));
    serde_json::from_str(&updates.last().unwrap()).unwrap()
}

#[test]
fn a_visitor_with_no_cookie_owns_no_side_not_even_the_computers() {
    for mode in [Mode::HumanVsAi, Mode::AiVsAi, Mode::Friend] {
        let mut session = new_session(mode);
        let visitor = session.join(None, false);
        assert_eq!(session.handle(&visitor, Request::Resign), Err(Refusal::Spectating), "{mode}");
    }
}

#[test]
fn a_resignation_stands_though_the_computer_was_thinking() {
    let mut session = new_session(Mode::HumanVsAi);
    let mut visitor = session.join(Some(CREATOR), false);
    session.handle(&visitor, END_TURN).unwrap();
    let SearchJob { engine, mut game, seed } = session.search_job().unwrap();
    session.handle(&visitor, Request::Resign).unwrap();
    engine.play_turn(&mut game, seed, &AtomicBool::new(false)).unwrap();
    session.finish_search(game);
    assert_eq!(latest_state(&session, &mut visitor)["outcome"]["ending"], "resignation");
}

#[test]
fn after_a_thousand_turns_a_game_can_only_be_resigned() {
    let mut session = new_session(Mode::HotSeat);
    let visitor = session.join(Some(CREATOR), false);
    assert_eq!((1..2000).find(|_| session.handle(&visitor, END_TURN).is_err()), Some(1000));
    assert_eq!(session.handle(&visitor, Request::Resign), Ok(Response::Done));
}

#[test]
fn a_game_resumes_from_its_own_opening_whatever_its_map_has_become() {
    let options = GameOptions { map: Map::Mirror8, ..GameOptions::default() };
    let opening_then = Opening::new(&GameOptions { map: Map::Ford10, ..options });
    let mut session = GameSession::resume(SavedGame::new(options, SEEDS, CREATOR), opening_then, []).unwrap();
    let mut visitor = session.join(None, false);
    assert_eq!(latest_state(&session, &mut visitor)["position"], json!(Map::Ford10.scenario(None).opening));
}
