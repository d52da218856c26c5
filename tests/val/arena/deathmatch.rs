//! A deathmatch with people in it.

use super::harness::*;
use serde_json::json;
use val::shooter::rules::economy::Item;
use val::shooter::rules::mode::Mode;

fn deathmatch() -> TestMatch {
    TestMatch::open(|settings, seeds| Arena::new(Settings { mode: Mode::Deathmatch, ..settings }, seeds))
}

fn chosen_gun(client: &Client) -> Item {
    client.snapshot.view.shop.iter().find(|offer| offer.owned).unwrap().item
}

#[test]
fn the_dead_watch_nobody_and_are_sent_nobody() {
    let mut game = deathmatch();
    let player = game.join(1, 1);
    assert_eq!(game[player].hello["mode"], "deathmatch");
    game.take_control(player).until(|game| game[player].snapshot.link.control == Control::Dead);
    let seat = game[player].seat().unwrap();
    game.request(player, json!({ "type": "watch", "seat": (seat + 1) % 10 }));
    assert_eq!(game[player].last_refusal(), Some("nobody_to_watch"));
    while game[player].snapshot.link.control == Control::Dead {
        let Snapshot { link, view } = &game[player].snapshot;
        assert!(view.me.seat as u64 == seat && view.bodies.is_empty() && view.sounds.is_empty() && !link.can_take_over);
        game.run(1);
    }
    assert_eq!(game[player].snapshot.link.control, Control::You);
}

#[test]
fn a_covering_bot_keeps_the_players_gun_and_a_reload_keeps_their_score() {
    let mut game = deathmatch();
    let player = game.join(1, 1);
    let seat = game[player].seat().unwrap() as usize;
    game.request(player, json!({ "type": "buy", "item": "spectre" }));
    game.until(|game| {
        game[player].snapshot.view.me.spawns > 3 && game[player].snapshot.view.board.players[seat].kills > 0
    });
    let kills = game[player].snapshot.view.board.players[seat].kills;
    let back = game.leave(player).join(1, 1);
    assert_eq!((game[back].seat(), chosen_gun(&game[back])), (Some(seat as u64), Item::Spectre));
    assert!(u32::from(game[back].snapshot.view.board.teams[seat].score) >= kills);
}

#[test]
fn a_newcomer_replaces_the_last_bot_from_nothing_and_the_scoreboard_names_the_winner() {
    let mut game = deathmatch();
    let first = game.join(1, 1);
    game.until(|game| game.arena.status().score[0] >= 12);
    let before = game[first].snapshot.view.board.clone();
    let late = game.join(2, 2);
    let seat = game[late].seat().unwrap() as usize;
    let bots = before.players.iter().filter(|row| Some(row.seat as u64) != game[first].seat());
    assert_eq!(bots.map(|row| row.kills).min(), Some(before.players[seat].kills));
    assert_eq!((game[late].snapshot.view.board.teams[seat].score, chosen_gun(&game[late])), (0, Item::Vandal));

    game.until_phase(Phase::Result);
    let board = &game[late].snapshot.view.board;
    assert!(board.players.iter().all(|row| row.kills == u32::from(board.teams[row.seat].score)));
    assert_eq!(game.results.iter().map(|result| board.players[result.winner].rank).collect::<Vec<_>>(), [1]);
    assert_eq!(game.until_phase(Phase::Live).arena.status().score, [0, 0]);
}

#[test]
fn a_player_who_is_idle_is_warned_and_gives_way_within_a_minute() {
    let mut game = deathmatch();
    for visitor in 0..11 {
        let client = game.join(visitor, visitor);
        if (1..10).contains(&visitor) {
            game.take_control(client);
        }
    }
    let (idle, waiting) = (0, 10);
    game.until(|game| game[idle].alerts().contains(&"idle_warning"));
    assert!(game[waiting].seat().is_none());
    game.run(seconds(61));
    assert_eq!((game[idle].spectate_reason(), game[waiting].seat().is_some()), (Some("idle"), true));
}
