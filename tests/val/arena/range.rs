//! A range as its connections see it: one seat, no bots, no result, and the `practice` message.

use super::harness::*;
use serde_json::{Value, json};

fn range() -> TestMatch {
    TestMatch::room_with(json!({"mode": "range", "lobby": true, "bots": "hard", "listed": true}))
}

fn statuses(client: &Client) -> Vec<&Value> {
    client.notices.iter().filter(|notice| notice["type"] == "practice").collect()
}

#[test]
fn a_range_has_one_seat_and_only_its_player_is_told_of_the_dummies() {
    let mut game = range();
    let [player, other] = [0, 1].map(|visitor| game.join(visitor, visitor));
    game.run(seconds(1));
    let hello = &game[player].hello;
    assert_eq!([&hello["mode"], &hello["map"]["name"], &hello["room"]["bots"]], ["range", "Range", "none"]);
    assert_eq!([&hello["room"]["lobby"], &hello["room"]["listed"]], [false, false]);
    assert_eq!((game[player].seat(), game[other].spectate_reason()), (Some(0), Some("full")));
    assert_eq!([player, other].map(|client| statuses(&game[client]).len()), [1, 0]);
    assert_eq!(game.ask(other, json!({"type": "practice", "activity": "flicks"})), Some("no_seat"));
}

#[test]
fn no_bot_covers_for_an_idle_player_and_nothing_is_stored() {
    let mut game = range();
    let player = game.join(0, 0);
    let start = game.request(player, json!({"type": "practice", "activity": "strafing"}))[player].snapshot.view.me;
    game.run(seconds(90));
    let Snapshot { link, view } = &game[player].snapshot;
    assert_eq!((link.control, view.me.position(), game[player].alerts()), (Control::You, start.position(), vec![]));
    assert_eq!(statuses(&game[player]).last().unwrap()["drill"]["stage"], "finished");
    assert!(game.results.is_empty() && game.replay.is_empty());
}

#[test]
fn a_reload_finds_the_gun_and_the_lesson_as_they_were() {
    let mut game = range();
    let first = game.join(0, 0);
    for activity in ["lesson", "next_step"] {
        game.request(first, json!({"type": "practice", "activity": activity}));
    }
    game.request(first, json!({"type": "buy", "item": "operator"})).leave(first);
    let second = game.join(0, 0);
    assert_eq!(game[second].snapshot.view.me.weapon.to_string(), "operator");
    assert_eq!(statuses(&game[second])[0]["lesson"]["step"], "shoot");
}

#[test]
fn a_range_stays_a_range_and_no_other_room_becomes_one() {
    let mut game = range();
    let host = game.join(0, 0);
    for request in [
        json!({"type": "lobby"}),
        json!({"type": "restart", "options": {"mode": "spike"}}),
        json!({"type": "options", "options": {"mode": "deathmatch"}}),
    ] {
        assert_eq!(game.ask(host, request), Some("not_in_this_mode"));
    }
    let mut game = TestMatch::room_with(json!({"lobby": true}));
    let host = game.join(0, 0);
    assert_eq!(game.ask(host, json!({"type": "options", "options": {"mode": "range"}})), Some("not_in_this_mode"));
    assert_eq!(game.ask(host, json!({"type": "practice", "activity": "lesson"})), Some("not_in_this_mode"));
}
