//! A game by link on virtual time: when offers lapse, when a game can be claimed, and what no requests can bring about.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};
use val::wars::maps::Map;
use val::wars::rules::{Order, Side};
use val::wars::session::{
    AWAY_SECONDS_TO_CLAIM, GameOptions, GameSession, IDLE_SECONDS_TO_CLAIM, Mode, Opening, Refusal, Request, Response,
    SavedGame, Seeds, Status, Visitor,
};

/// Each one's cookie, and its index among the visitors.
const HOST: usize = 0;
const FRIEND: usize = 1;
const STRANGER: usize = 2;
const END_TURN: Request = Request::Order { order: Order::EndTurn };
const CLAIM: Request = Request::Claim { as_draw: false };

struct LinkedGame {
    session: GameSession,
    visitors: [Visitor; 3],
    now: u64,
}

impl LinkedGame {
    fn new(mode: Mode) -> Self {
        Self::of(SavedGame::new(
            GameOptions { map: Map::Mirror8, mode, ..GameOptions::default() },
            Seeds { dice: 1, search: 1 },
            HOST as u128,
        ))
    }

    fn of(saved: SavedGame) -> Self {
        let opening = Opening::new(saved.options());
        let mut session = GameSession::resume(saved, opening, []).unwrap();
        let visitors = [HOST, FRIEND, STRANGER].map(|cookie| session.join(Some(cookie as u128), false));
        Self { session, visitors, now: 0 }
    }

    fn ask(&mut self, visitor: usize, request: Request) -> Result<Response, Refusal> {
        self.session.handle(&self.visitors[visitor], request)
    }

    fn end_turns(&mut self, players: &[usize]) {
        players.iter().for_each(|&player| drop(self.ask(player, END_TURN).unwrap()));
    }

    /// Lets time pass, at the end of which only these visitors are connected.
    fn wait(&mut self, seconds: u64, connected: &[usize]) {
        self.now += seconds;
        self.session.set_time(self.now);
        self.session.note_presence(connected.iter().map(|&visitor| &self.visitors[visitor]), false);
    }

    fn state(&mut self, cookie: usize) -> Value {
        let mut visitor = self.session.join(Some(cookie as u128), false);
        let updates = std::iter::from_fn(|| self.session.next_update(&mut visitor, Status::default(), "test"));
        serde_json::from_str(&updates.last().unwrap()).unwrap()
    }
}

#[test]
fn an_offer_lapses_after_the_next_turn_and_two_that_cross_are_a_draw() {
    let mut game = LinkedGame::new(Mode::Friend);
    game.ask(HOST, Request::OfferDraw).unwrap();
    game.end_turns(&[HOST]);
    assert_eq!(game.state(FRIEND)["friends"]["draw"], "received");
    game.end_turns(&[FRIEND]);
    assert_eq!(game.ask(FRIEND, Request::AcceptDraw), Err(Refusal::NoDrawOffer));
    game.ask(HOST, Request::OfferDraw).unwrap();
    game.ask(FRIEND, Request::OfferDraw).unwrap();
    assert_eq!(game.state(HOST)["outcome"], json!({ "winner": null, "ending": "agreement" }));
}

#[test]
fn a_withdrawn_offer_cannot_be_accepted_or_made_again_at_once() {
    let mut game = LinkedGame::new(Mode::Friend);
    game.ask(HOST, Request::OfferDraw).unwrap();
    game.ask(HOST, Request::DeclineDraw).unwrap();
    assert_eq!(game.ask(FRIEND, Request::AcceptDraw), Err(Refusal::NoDrawOffer));
    assert_eq!(game.ask(HOST, Request::OfferDraw), Err(Refusal::DrawOfferedLately));
}

#[test]
fn no_other_kind_of_game_has_draws_claims_or_a_side_to_take() {
    for mode in [Mode::HumanVsAi, Mode::HotSeat, Mode::AiVsAi] {
        let mut game = LinkedGame::new(mode);
        assert_eq!(
            [Request::OfferDraw, CLAIM].map(|it| game.ask(HOST, it).unwrap_err()),
            [Refusal::NotByLink, Refusal::NotByLink]
        );
        assert_eq!(game.ask(STRANGER, Request::TakeSide), Err(Refusal::SideTaken));
        assert_eq!(game.state(HOST).get("friends"), None);
    }
}

#[test]
fn the_short_wait_starts_with_the_turn_of_the_one_who_left() {
    let mut game = LinkedGame::new(Mode::Friend);
    game.wait(1, &[HOST, FRIEND]);
    game.wait(AWAY_SECONDS_TO_CLAIM + 1, &[HOST]);
    assert_eq!(game.ask(HOST, CLAIM), Err(Refusal::NotAbandoned));
    game.end_turns(&[HOST]);
    game.wait(0, &[HOST]);
    game.wait(AWAY_SECONDS_TO_CLAIM - 1, &[HOST]);
    assert_eq!(game.ask(HOST, CLAIM), Err(Refusal::NotAbandoned));
    game.wait(1, &[HOST]);
    assert_eq!(game.ask(HOST, CLAIM), Ok(Response::Done));
}

#[test]
fn friends_who_take_turns_hours_apart_have_a_day_even_if_one_leaves_the_page_open() {
    let mut game = LinkedGame::new(Mode::Friend);
    game.wait(1, &[HOST, FRIEND]);
    game.end_turns(&[HOST, FRIEND]);
    game.wait(3600, &[HOST]);
    game.end_turns(&[HOST]);
    game.wait(0, &[HOST]);
    game.wait(IDLE_SECONDS_TO_CLAIM - 1, &[HOST]);
    assert_eq!(game.ask(HOST, CLAIM), Err(Refusal::NotAbandoned));
    game.wait(1, &[HOST, FRIEND]);
    assert_eq!(game.ask(HOST, CLAIM), Ok(Response::Done));
}

#[test]
fn a_game_that_the_friend_never_took_up_cannot_be_claimed() {
    let mut game = LinkedGame::new(Mode::Friend);
    game.end_turns(&[HOST]);
    game.wait(10 * IDLE_SECONDS_TO_CLAIM, &[HOST]);
    assert_eq!(game.ask(HOST, CLAIM), Err(Refusal::NotAbandoned));
}

#[test]
fn a_friend_who_has_erased_their_record_is_not_waited_for_or_replaced() {
    let mut saved = LinkedGame::new(Mode::Friend).session.saved().clone();
    saved.abandon_sides(&[Side::North]);
    let mut game = LinkedGame::of(saved);
    assert_eq!(game.ask(STRANGER, Request::TakeSide), Err(Refusal::SideTaken));
    game.end_turns(&[HOST]);
    assert_eq!(game.ask(HOST, CLAIM), Ok(Response::Done));
}

#[test]
fn a_browser_that_takes_over_inherits_no_offer_and_no_countdown() {
    let mut game = LinkedGame::new(Mode::Friend);
    game.wait(1, &[HOST, FRIEND]);
    game.ask(FRIEND, Request::OfferDraw).unwrap();
    game.end_turns(&[HOST]);
    game.wait(1, &[HOST]);
    game.wait(AWAY_SECONDS_TO_CLAIM, &[HOST]);
    game.ask(STRANGER, Request::TakeSide).unwrap();
    assert_eq!(game.ask(HOST, Request::AcceptDraw), Err(Refusal::NoDrawOffer));
    assert_eq!(game.ask(HOST, CLAIM), Err(Refusal::NotAbandoned));
}

const REQUESTS: [Request; 8] = [
    END_TURN,
    END_TURN,
    CLAIM,
    Request::OfferDraw,
    Request::AcceptDraw,
    Request::DeclineDraw,
    Request::DeclineRematch,
    Request::TakeSide,
];

proptest! {
    #![proptest_config(ProptestConfig { cases: 200, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn whatever_is_asked_a_refusal_changes_nothing_and_a_game_under_way_keeps_its_players(
        steps in prop::collection::vec((0..3usize, prop::sample::select(&REQUESTS[..]), 0..200u64), 0..40),
    ) {
        let mut game = LinkedGame::new(Mode::Friend);
        let sides = |saved: &SavedGame| [HOST, FRIEND, STRANGER].map(|cookie| saved.sides_of(cookie as u128));
        for (visitor, request, seconds) in steps {
            game.wait(seconds, &[visitor, seconds as usize % 3]);
            let (before, turn, changes) = (game.session.saved().clone(), game.session.turn(), game.session.change_count());
            let is_refused = game.ask(visitor, request).is_err();
            let after = game.session.saved();
            prop_assert!(!is_refused || game.session.change_count() == changes);
            // Only a change that is counted gets stored.
            prop_assert!(game.session.change_count() > changes || *after == before);
            prop_assert!(turn <= 2 || sides(after) == sides(&before));
            prop_assert_eq!(&sides(after)[HOST], &[Side::South]);
            prop_assert_eq!(&serde_json::from_value::<SavedGame>(json!(after)).unwrap(), after);
        }
    }
}
