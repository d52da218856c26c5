//! What `marshal` does on purpose, at its default level and its hardest.

use super::{game, grass_field, north, south, with};
use serde_json::{Value, json};
use std::sync::atomic::AtomicBool;
use val::wars::Game;
use val::wars::ai::Engine;
use val::wars::headless::HeadlessGame;
use val::wars::maps::Map;
use val::wars::rules::Kind::*;
use val::wars::rules::{Event, Order, RuleSet, Side};

/// Checks the south's turn on several seeds.
fn after_its_turn(fields: &Value, check: impl Fn(&Game, &[Order]) -> bool) {
    for (level, seed) in [("marshal", 1), ("marshal", 2), ("marshal", 3), ("marshal-hard", 4)] {
        let mut game = game(fields, seed);
        let played = level.parse::<Engine>().unwrap().play_turn(&mut game, seed, &AtomicBool::new(false)).unwrap();
        assert!(check(&game, &played.orders), "{level} on seed {seed}: {:?}", played.orders);
    }
}

#[test]
fn it_captures_and_fights_with_the_prize_at_once() {
    let fields = grass_field(&[south(Pike, 2, 2), north(Kestrel, 4, 6), north(Pike, 9, 9)]);
    after_its_turn(&with(fields, "buildings", json!([{"door": [2, 4], "sealed": true}])), |game, _| {
        game.position().building_states()[0].owner == Some(Side::South) && !game.position().is_alive(1)
    });
}

#[test]
fn it_repairs() {
    let fields = grass_field(&[south(Pike, 1, 1), with(south(Bulwark, 3, 1), "hp", 3), north(Bulwark, 9, 9)]);
    after_its_turn(&fields, |game, _| game.position().unit(1).hp == 6);
}

#[test]
fn it_carries_infantry_to_a_far_door() {
    let units = [south(Pike, 1, 0), south(Drover, 1, 1), north(Gunboat, 29, 0)];
    let rows = vec!["g".repeat(29) + "w"; 4];
    after_its_turn(
        &json!({"rows": rows, "units": units, "buildings": [{"door": [14, 1], "sealed": true}]}),
        |game, _| {
            let loaded = game.events().contains(&Event::UnitLoaded { unit: 0, carrier: 1 });
            // On foot it would be in column 3.
            loaded && game.position().unit(0).at.column() > 3
        },
    );
}

#[test]
fn it_retreats_out_of_reach_after_shooting() {
    after_its_turn(&grass_field(&[south(Lynx, 4, 4), north(Bulwark, 4, 5)]), |game, orders| {
        let position = game.position();
        matches!(orders, [.., Order::Attack { .. }, Order::Move { .. }, Order::EndTurn])
            && !position.threat(1).contains(&position.unit(0).at)
    });
}

#[test]
fn it_joins_two_shots_for_a_kill() {
    let units = [south(Bulwark, 3, 3), south(Halberd, 5, 3), with(north(Bulwark, 4, 5), "hp", 6), north(Gunboat, 0, 9)];
    let mut fields = grass_field(&units);
    fields["rows"][9] = json!("wggggggggg");
    after_its_turn(&fields, |game, _| !game.position().is_alive(2));
}

#[test]
fn it_goes_round_a_lake_that_lies_across_the_straight_line() {
    let rows = ["ggggggg", "ggggggg", "gwwwwww", "gwwwwww", "gwwwwww", "gwwwwww", "ggggggg"];
    after_its_turn(&json!({"rows": rows, "units": [south(Sabre, 6, 1), north(Pike, 6, 6)]}), |game, _| {
        game.position().unit(0).at.column() == 3
    });
}

#[test]
fn it_comes_for_an_enemy_that_never_moves() {
    let mut game = Game::from_scenario(Map::Rotor12x18.scenario(None), 1, false);
    while !game.events().iter().any(|event| matches!(event, Event::UnitAttacked { .. })) {
        assert!(game.position().turn() < 30);
        Engine::default().play_turn(&mut game, 1, &AtomicBool::new(false)).unwrap();
        game.play(Side::North, Order::EndTurn).unwrap();
    }
}

#[test]
fn it_beats_its_easy_level_and_feint_from_either_seat() {
    for (opponent, seat) in ["marshal-easy", "feint"].into_iter().flat_map(|name| Side::BOTH.map(|seat| (name, seat))) {
        let engines = Side::BOTH.map(|side| if side == seat { Engine::default() } else { opponent.parse().unwrap() });
        assert_eq!(
            HeadlessGame::new(Map::Ford10, None, RuleSet::CLASSIC, 1, engines).finish(|_| {}).winner,
            Some(seat),
            "{opponent}"
        );
    }
}
