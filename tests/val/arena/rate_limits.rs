//! Rate limits on requests that are cheap to send and costly to answer.

use super::harness::*;
use serde_json::{Value, json};
use val::shooter::arena::Host;

/// How many hellos a room's host gets out of asking every tick for 20 seconds.
fn hellos_from(request: impl Fn(&TestMatch) -> Value) -> usize {
    let mut game = TestMatch::room(Host::FirstVisitor);
    game.join(0, 0);
    let mut gets_hello = || {
        let before = game[0].bytes;
        game.request(0, request(&game))[0].bytes > before + 5000
    };
    (0..seconds(20)).filter(|_| gets_hello()).count()
}

fn with_spectators(spectators: u8) -> TestMatch {
    let mut game = TestMatch::full();
    (10..10 + spectators).for_each(|visitor| _ = game.join(visitor, visitor));
    game
}

#[test]
fn restarts_and_changes_of_team_are_rate_limited() {
    assert_eq!(hellos_from(|_| json!({"type": "restart"})), 5 + 3);
    assert_eq!(hellos_from(|game| json!({"type": "team", "team": 1 - game[0].team().unwrap()})), 1);
}

#[test]
fn a_flood_of_requests_is_refused_and_commands_still_count() {
    let mut game = TestMatch::new();
    game.join(0, 0);
    let ask = |game: &mut TestMatch, times| {
        (0..times).for_each(|_| game.arena.receive_text(game[0].id, r#"{"type": "ready", "ready": false}"#));
        game.send(0, Command::default());
        game.run(1)[0].last_refusal().map(str::to_owned)
    };
    assert_eq!([ask(&mut game, 100), ask(&mut game, 1)], [None, Some("too_fast".to_owned())]);
    assert_eq!(game[0].snapshot.link.sequence, 2);
}

#[test]
fn spectators_share_one_rate_limit_for_chat() {
    let mut game = with_spectators(41);
    // In two ticks, since a connection queues only 32 messages.
    for senders in [10..31, 31..51] {
        senders.for_each(|client| game.arena.receive_text(game[client].id, r#"{"type": "chat", "text": "hi"}"#));
        game.run(1);
    }
    // A burst of 20 for anybody, and 20 more for those who have been quiet.
    assert_eq!(game[10].notices.iter().filter(|notice| notice["type"] == "chat").count(), 40);
    assert_eq!(game[50].last_refusal(), Some("too_fast"));
}

#[test]
fn spectators_get_their_hellos_a_few_at_a_time_and_players_at_once() {
    let mut game = TestMatch::room(Host::FirstVisitor);
    (0..50).for_each(|visitor| _ = game.join(visitor, visitor));
    game.clients.iter_mut().for_each(|client| client.hello = Value::Null);
    let hellos = |game: &TestMatch| game.clients.iter().filter(|client| !client.hello.is_null()).count();
    assert_eq!(hellos(game.request(0, json!({"type": "restart"}))), 10 + 4);
    assert_eq!(hellos(game.run(9)), 50);
}

#[test]
fn everybody_in_the_queue_moves_up_when_somebody_leaves_it() {
    let mut game = with_spectators(4);
    let positions = |game: &TestMatch| [10, 12, 13].map(|client| game[client].spectator_frame.queue.turn);
    assert_eq!(positions(&game), [1, 3, 4]);
    assert_eq!(positions(game.leave(11).run(16)), [1, 2, 3]);
}
