//! The coach's judgement, and the rules on when it may be asked.

use super::{game, grass_field, north, position, south, with};
use serde_json::json;
use std::sync::atomic::AtomicBool;
use val::wars::ai::Engine;
use val::wars::coach::{Fault, Hint, Line, MAX_GRAPH_POINTS, MAX_JUDGED_TURNS, Review, Reviewer};
use val::wars::maps::{Map, Scenario};
use val::wars::rules::Kind::{Bulwark, Kestrel, Lynx, Mortar, Pike, Sabre};
use val::wars::rules::Side::{North, South};
use val::wars::rules::{Event, Hex, Kind, Order, RuleSet};
use val::wars::session::{CoachRefusal, GameOptions, GameSession, Mode, Opening, Request, SavedGame, Seeds, Visitor};
use val::wars::{Game, Setup};

static NEVER: AtomicBool = AtomicBool::new(false);
const CREATOR: u128 = 1;
const END_TURN: Request = Request::Order { order: Order::EndTurn };

fn finish(mut reviewer: Reviewer) -> Review {
    let mut percent = 0;
    while !reviewer.is_done() {
        reviewer.step(&NEVER).unwrap();
        assert!(std::mem::replace(&mut percent, reviewer.percent_done()) <= percent);
    }
    assert_eq!(percent, 100);
    reviewer.finish()
}

/// Of the south's turns.
fn review(game: &Game) -> Review {
    finish(Reviewer::new(game.opening(), game.events(), &[South], 1))
}

fn play(game: &mut Game, orders: &[Order]) {
    for &order in orders {
        game.play(game.position().to_move(), order).unwrap();
    }
}

fn hex(column: u8, row: u8) -> Hex {
    serde_json::from_value(json!([column, row])).unwrap()
}

#[test]
fn a_planted_blunder_is_the_worst_turn_and_its_reason_names_the_unit() {
    for rules in [RuleSet::CLASSIC, RuleSet::ADVANCED] {
        let units = [south(Kestrel, 4, 7), south(Bulwark, 5, 9), north(Sabre, 4, 1), north(Pike, 9, 0)];
        let mut game = game(&with(grass_field(&units), "rules", json!(rules)), 1);
        play(&mut game, &[Order::EndTurn, Order::EndTurn]);
        // Too far to shoot, and near enough to be shot.
        play(&mut game, &[Order::Move { unit: 0, to: hex(4, 5) }, Order::EndTurn]);
        play(&mut game, &[Order::Move { unit: 2, to: hex(4, 4) }, Order::Attack { unit: 2, target: 0 }]);
        game.resign(South).unwrap();

        let review = review(&game);
        let worst = &review.sides[0].mistakes[0];
        assert_eq!((worst.turn, &worst.faults[0]), (3, &Fault::Exposed { units: vec![Kestrel], were_lost: true }));
        assert!(!worst.better.end().threat(2).contains(&worst.better.end().unit(0).at), "{rules}");
        assert!(review.graph[3].lead < review.graph[0].lead - 20, "{:?}", review.graph);
    }
}

#[test]
fn a_turn_passed_in_the_middle_of_a_real_fight_is_found() {
    let engine = Engine::rollout();
    let is_found = |&(rules, seed): &(RuleSet, u64)| {
        let setup = Setup { map: Map::Mirror8, map_seed: None, rules, dice_seed: seed, computers_only: true };
        let mut game = Game::new(setup);
        while game.outcome().is_none() {
            let before = game.clone();
            engine.play_turn(&mut game, seed, &NEVER).unwrap();
            let has_killed = game.position().army(North).len() < before.position().army(North).len();
            if before.position().to_move() == South && has_killed {
                game = before;
                let turn = game.position().turn();
                play(&mut game, &[Order::EndTurn]);
                game.resign(South).unwrap();
                let review = finish(Reviewer::new(game.opening(), game.events(), &[South], turn.saturating_sub(2)));
                return review.sides[0].mistakes.first().is_some_and(|worst| worst.turn == turn);
            }
        }
        false
    };
    let games =
        [RuleSet::CLASSIC, RuleSet::ADVANCED].into_iter().flat_map(|rules| (1..=3).map(move |seed| (rules, seed)));
    let found = games.filter(is_found).count();
    assert!(found >= 4, "only {found} of 6");
}

#[test]
fn luck_neither_makes_a_mistake_nor_excuses_one() {
    // The Sabre rolls 4 to 6, against 5 hp.
    let field = grass_field(&[south(Sabre, 4, 5), south(Bulwark, 0, 9), north(Lynx, 4, 4), north(Bulwark, 9, 0)]);
    let with_dice = |seed, orders: &[Order]| {
        let mut game = game(&field, seed);
        play(&mut game, orders);
        game
    };
    let attack = [Order::Attack { unit: 0, target: 2 }];
    let mut unlucky = (0..).map(|seed| with_dice(seed, &attack)).find(|game| game.position().is_alive(2)).unwrap();
    Engine::coach().play_turn(&mut unlucky, 0, &NEVER).unwrap();
    unlucky.resign(South).unwrap();
    assert_eq!(review(&unlucky).sides[0].mistakes, []);

    // Holding fire is as wrong when the enemy then does nothing about it.
    let mut spared = with_dice(0, &[Order::EndTurn, Order::EndTurn]);
    spared.resign(South).unwrap();
    assert!(review(&spared).sides[0].mistakes[0].faults.contains(&Fault::MissedKill { units: vec![Lynx] }));
}

#[test]
fn a_missed_win_is_named_and_the_better_turn_wins() {
    let mut game = game(&grass_field(&[south(Kestrel, 4, 6), with(north(Sabre, 4, 3), "hp", 2)]), 1);
    play(&mut game, &[Order::EndTurn]);
    game.resign(South).unwrap();
    let review = review(&game);
    let mistake = review.mistake(1).unwrap();
    assert_eq!(mistake.faults, [Fault::MissedWin]);
    assert!(mistake.better.end().has_lost(North));
}

#[test]
fn every_better_turn_of_an_advanced_game_can_follow_the_turns_before_it() {
    let setup =
        Setup { map: Map::Mirror8, map_seed: None, rules: RuleSet::ADVANCED, dice_seed: 2, computers_only: true };
    let mut game = Game::new(setup);
    let engines = [Engine::ladder().next().unwrap(), Engine::rollout()];
    while game.outcome().is_none() {
        engines[game.position().to_move() as usize].play_turn(&mut game, 2, &NEVER).unwrap();
    }
    let (turns, review) = (Line::split(game.opening(), game.events()), review(&game));
    assert_eq!(turns.iter().flat_map(|turn| turn.events.clone()).collect::<Vec<_>>(), game.events());
    assert!(turns.iter().all(|turn| turn.events[0].order().is_some()));
    let mistakes = &review.sides[0].mistakes;
    assert!((1..=3).contains(&mistakes.len()) && mistakes.is_sorted_by(|a, b| a.cost >= b.cost));
    for mistake in mistakes {
        let lines = turns[..mistake.turn as usize - 1].iter().chain([&mistake.better]);
        let replayed = Game::new(setup).replay(lines.flat_map(|line| line.events.clone())).unwrap();
        assert!(replayed.position().to_move() == North || replayed.position().is_decided());
    }
}

#[test]
fn a_game_of_a_thousand_turns_is_reviewed_in_bounded_steps() {
    let mut game = game(&grass_field(&[south(Pike, 0, 9), north(Pike, 9, 0)]), 1);
    play(&mut game, &[Order::EndTurn; 999]);
    game.resign(South).unwrap();
    let review = finish(Reviewer::new(game.opening(), game.events(), &[South, North], 1));
    assert!(review.graph.len() <= MAX_GRAPH_POINTS + 1);
    let counts: Vec<_> = review.sides.iter().map(|side| (side.turns_played, side.turns_judged as usize)).collect();
    assert_eq!(counts, [(500, MAX_JUDGED_TURNS / 2), (499, MAX_JUDGED_TURNS / 2)]);
}

#[test]
fn a_hint_is_one_units_move_and_attack() {
    let field = grass_field(&[south(Sabre, 4, 7), with(north(Pike, 4, 3), "hp", 1)]);
    let hint = Hint::find(&position(&field), &NEVER).unwrap();
    assert!(matches!(hint.orders[..], [Order::Move { unit: 0, .. }, Order::Attack { unit: 0, target: 1 }]), "{hint:?}");
    assert_eq!((hint.arrows.paths[0][0], hint.arrows.attacks[0][1]), (hex(4, 7), hex(4, 3)));
}

#[test]
fn following_hints_is_always_legal_and_comes_to_the_end_of_the_turn() {
    let setup =
        Setup { map: Map::Mirror8, map_seed: None, rules: RuleSet::ADVANCED, dice_seed: 3, computers_only: false };
    let mut game = Game::new(setup);
    (0..2).for_each(|_| drop(Engine::rollout().play_turn(&mut game, 3, &NEVER)));
    for _ in 0..40 {
        let hint = Hint::find(game.position(), &NEVER).unwrap();
        play(&mut game, &hint.orders);
        if game.position().turn() > 3 {
            return;
        }
    }
    panic!("the hints never ended the turn");
}

fn session_of(saved: SavedGame, opening: Opening, events: Vec<Event>) -> (GameSession, Visitor) {
    let mut session = GameSession::resume(saved, opening, events).unwrap();
    let creator = session.join(Some(CREATOR), false);
    (session, creator)
}

/// The south's Pike is one step from a factory's door.
fn session_with(mode: Mode, dice: u64, prize: Kind) -> (GameSession, Visitor) {
    let field = grass_field(&[south(Pike, 4, 8), north(Sabre, 4, 0)]);
    let opening = position(&with(field, "buildings", json!([{ "door": [4, 7], "pieces": [[4, 7]], "sealed": true }])));
    let saved = SavedGame::new(GameOptions { mode, ..GameOptions::default() }, Seeds { dice, search: dice }, CREATOR);
    session_of(saved, Opening::of(Scenario { opening, prizes: vec![prize] }), Vec::new())
}

#[test]
fn a_review_is_the_same_whatever_the_dice_and_the_unopened_prizes() {
    let [first, second] = [(1, Mortar), (2, Pike)].map(|(dice, prize)| {
        let (mut session, player) = session_with(Mode::HumanVsAi, dice, prize);
        [END_TURN, Request::Resign].into_iter().for_each(|request| drop(session.handle(&player, request).unwrap()));
        finish(session.finished_game().unwrap().reviewer())
    });
    assert!(first.graph[0].lead > 0, "a Pike leads a Sabre only by counting on some prize");
    assert_eq!(first, second);
}

#[test]
fn hints_are_only_for_the_player_of_a_game_against_the_computer_on_their_own_turn() {
    for mode in [Mode::Friend, Mode::HotSeat, Mode::AiVsAi] {
        let (session, creator) = session_with(mode, 1, Sabre);
        assert_eq!(session.hint_position(&creator).err(), Some(CoachRefusal::NoHints), "{mode}");
        assert_eq!(session.finished_game().err(), Some(CoachRefusal::NotOver), "{mode}");
    }
    let (mut session, player) = session_with(Mode::HumanVsAi, 1, Sabre);
    let spectator = session.join(Some(2), false);
    assert_eq!(session.hint_position(&spectator).err(), Some(CoachRefusal::NoHints));
    assert!(session.hint_position(&player).is_ok());
    session.handle(&player, END_TURN).unwrap();
    assert_eq!(session.hint_position(&player).err(), Some(CoachRefusal::NotYourTurn));
}

#[test]
fn a_continuation_has_the_real_prizes_and_is_judged_only_from_where_it_starts() {
    let (mut session, player) = session_with(Mode::HotSeat, 1, Mortar);
    [END_TURN, END_TURN, Request::Resign]
        .into_iter()
        .for_each(|request| drop(session.handle(&player, request).unwrap()));
    let finished = session.finished_game().unwrap();
    for turn in [0, 5, u32::MAX] {
        assert_eq!(finished.continuation(turn, South, None).err(), Some(CoachRefusal::NothingToPlay));
    }
    let continuation = finished.continuation(3, South, None).unwrap();
    let saved = continuation.saved(Seeds { dice: 2, search: 2 }, CREATOR);
    let (mut session, player) = session_of(saved, continuation.opening, continuation.events);
    assert_eq!((session.turn(), session.is_assisted()), (3, true));
    session.handle(&player, Request::Order { order: Order::Move { unit: 0, to: hex(4, 7) } }).unwrap();
    assert_eq!(session.hint_position(&player).unwrap().unit(2).kind, Mortar);
    [END_TURN, Request::Resign].into_iter().for_each(|request| drop(session.handle(&player, request).unwrap()));
    let review = finish(session.finished_game().unwrap().reviewer());
    assert_eq!((review.sides.len(), review.sides[0].turns_played), (1, 1));
}

#[test]
fn a_puzzle_has_neither_hints_nor_a_review() {
    let options = GameOptions::for_puzzle("2027-01-05".parse().unwrap());
    let opening = position(&grass_field(&[south(Pike, 4, 8), north(Sabre, 4, 0)]));
    let saved = SavedGame::new(options, Seeds { dice: 1, search: 1 }, CREATOR);
    let (mut session, player) = session_of(saved, Opening::of(Scenario { opening, prizes: Vec::new() }), Vec::new());
    assert_eq!(session.hint_position(&player).err(), Some(CoachRefusal::Puzzle));
    session.handle(&player, Request::Resign).unwrap();
    assert_eq!(session.finished_game().err(), Some(CoachRefusal::Puzzle));
}
