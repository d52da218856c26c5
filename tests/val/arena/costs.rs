//! Requests that are cheap to send and dear to answer.

use super::lobby::*;
use serde_json::{Value, json};
use val::shooter::arena::Host;

/// How many hellos a room's maker gets out of asking every tick for 20 seconds.
fn hellos_from(request: impl Fn(&Lobby) -> Value) -> usize {
    let mut lobby = Lobby::room(Host::FirstVisitor);
    lobby.join(0, 0);
    let mut is_greeted = || {
        let before = lobby[0].bytes;
        lobby.ask(0, request(&lobby))[0].bytes > before + 5000
    };
    (0..seconds(20)).filter(|_| is_greeted()).count()
}

fn crowd(spectators: u8) -> Lobby {
    let mut lobby = Lobby::full();
    (10..10 + spectators).for_each(|visitor| _ = lobby.join(visitor, visitor));
    lobby
}

#[test]
fn restarts_and_changes_of_team_are_rationed() {
    assert_eq!(hellos_from(|_| json!({"type": "restart"})), 5 + 3);
    assert_eq!(hellos_from(|lobby| json!({"type": "team", "team": 1 - lobby[0].team().unwrap()})), 1);
}

#[test]
fn a_flood_of_requests_is_refused_and_commands_still_count() {
    let mut lobby = Lobby::new();
    lobby.join(0, 0);
    let ask = |lobby: &mut Lobby, times| {
        (0..times).for_each(|_| lobby.arena.receive_text(lobby[0].id, r#"{"type": "ready", "ready": false}"#));
        lobby.send(0, Command::default());
        lobby.run(1)[0].last_refusal().map(str::to_owned)
    };
    assert_eq!([ask(&mut lobby, 100), ask(&mut lobby, 1)], [None, Some("too_fast".to_owned())]);
    assert_eq!(lobby[0].snapshot.link.sequence, 2);
}

#[test]
fn spectators_share_one_allowance_for_chat() {
    let mut lobby = crowd(40);
    (10..50).for_each(|client| lobby.arena.receive_text(lobby[client].id, r#"{"type": "chat", "text": "hi"}"#));
    lobby.run(16);
    assert_eq!(lobby[10].notices.iter().filter(|notice| notice["type"] == "chat").count(), 20);
    assert_eq!(lobby[49].last_refusal(), Some("too_fast"));
}

#[test]
fn a_crowd_is_greeted_a_few_at_a_time_and_seats_at_once() {
    let mut lobby = Lobby::room(Host::FirstVisitor);
    (0..50).for_each(|visitor| _ = lobby.join(visitor, visitor));
    lobby.clients.iter_mut().for_each(|client| client.hello = Value::Null);
    let greeted = |lobby: &Lobby| lobby.clients.iter().filter(|client| !client.hello.is_null()).count();
    assert_eq!(greeted(lobby.ask(0, json!({"type": "restart"}))), 10 + 4);
    assert_eq!(greeted(lobby.run(9)), 50);
}

#[test]
fn everybody_in_the_queue_moves_up_when_somebody_leaves_it() {
    let mut lobby = crowd(4);
    let turns = |lobby: &Lobby| [10, 12, 13].map(|client| lobby[client].bulletin.queue.turn);
    assert_eq!(turns(&lobby), [1, 3, 4]);
    assert_eq!(turns(lobby.leave(11).run(16)), [1, 2, 3]);
}
