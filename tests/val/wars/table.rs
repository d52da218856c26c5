//! Who may do what at a table.

use serde_json::Value;
use std::sync::atomic::AtomicBool;
use val::wars::maps::Map;
use val::wars::rules::Order;
use val::wars::table::{Errand, GameOptions, Mode, Request, SavedGame, Table};

const MAKER: u128 = 1;
const END_TURN: Request = Request::Order { order: Order::EndTurn };

fn table(mode: Mode) -> Table {
    let terms = GameOptions { map: Map::Mirror8, mode, ai: "marshal-easy".parse().unwrap(), ..GameOptions::default() };
    Table::resume(SavedGame::new(terms, 1, 1, MAKER), []).unwrap()
}

#[test]
fn a_visitor_with_no_cookie_owns_no_side_not_even_the_computers() {
    for mode in [Mode::HumanVsAi, Mode::AiVsAi, Mode::Friend] {
        let mut table = table(mode);
        let chair = table.sit(None);
        assert!(table.ask(&chair, Request::Resign).is_some_and(|answer| answer.contains("watching")), "{mode}");
    }
}

#[test]
fn a_resignation_stands_though_the_computer_was_thinking() {
    let mut table = table(Mode::HumanVsAi);
    let mut chair = table.sit(Some(MAKER));
    table.ask(&chair, END_TURN);
    let Errand { engine, mut game, seed } = table.errand().unwrap();
    table.ask(&chair, Request::Resign);
    engine.play_turn(&mut game, seed, &AtomicBool::new(false)).unwrap();
    table.accept(game);
    let state: Value = serde_json::from_str(&table.news(&mut chair, false).unwrap()).unwrap();
    assert_eq!(state["outcome"]["ending"], "resignation");
}

#[test]
fn after_a_thousand_turns_a_game_can_only_be_resigned() {
    let mut table = table(Mode::HotSeat);
    let chair = table.sit(Some(MAKER));
    assert_eq!((1..2000).find(|_| table.ask(&chair, END_TURN).is_some()), Some(1000));
    assert_eq!(table.ask(&chair, Request::Resign), None);
}
