//! Visitors, seats and play.

use super::client::Client;
use super::harness::{Server, wait_until};
use serde_json::{Value, json};
use std::collections::BTreeSet;
use std::time::Duration;
use tungstenite::Message;
use val::engine::codec;
use val::shooter::protocol::command::Command;
use val::shooter::protocol::{Control, Input, InputHeader, Snapshot};

#[test]
fn the_eleventh_visitor_watches_until_a_seat_is_free() {
    let server = Server::start(&[]);
    let mut seated: Vec<_> = (0..10).map(|_| Client::join(&server, &[])).collect();
    assert_eq!(seated.iter().filter_map(Client::seat).collect::<BTreeSet<_>>(), (0..10).collect());

    let mut eleventh = Client::join(&server, &[]);
    assert_eq!((eleventh.seat(), &eleventh.hello["watching"]), (None, &json!("full")));
    assert_eq!(eleventh.notice("board")["queue"]["turn"], 1);
    let status = server.status();
    assert_eq!((&status["players"], &status["spectators"]), (&json!(10), &json!(1)));

    let freed = seated.pop().unwrap().seat();
    assert_eq!(eleventh.notice("hello")["seat"].as_u64(), freed);
}

#[test]
fn the_match_stands_still_while_no_socket_is_open() {
    let server = Server::start(&[]);
    let tick_after_a_pause = || {
        std::thread::sleep(Duration::from_millis(200));
        server.status()["tick"].as_u64().unwrap()
    };
    assert_eq!(tick_after_a_pause(), 0);

    let mut visitor = Client::join(&server, &[]);
    visitor.assert_served(&server);
    drop(visitor);
    wait_until("the visitor has left", || server.status()["players"] == 0);
    let stopped_at = tick_after_a_pause();
    assert!(stopped_at > 0);
    assert_eq!(tick_after_a_pause(), stopped_at);

    Client::join(&server, &[]).assert_served(&server);
}

#[test]
fn a_script_buys_and_moves_in_plain_json() {
    let server = Server::start(&[]);
    let mut script = Client::join(&server, &[]);
    script.send(json!({ "type": "command", "sequence": 1, "walk": true }));
    let start = script.view_where(|view| view["link"]["control"] == "you");

    let offers = start["shop"].as_array().unwrap();
    let item = &offers.iter().find(|offer| offer["refusal"].is_null()).unwrap()["item"];
    script.send(json!({ "type": "buy", "item": item }));
    script.view_where(|view| view["me"]["credits"].as_u64() < start["me"]["credits"].as_u64());

    for sequence in 2..6 {
        script.send(json!({ "type": "command", "sequence": sequence, "yaw": 0, "forward": 1 }));
    }
    let x = |view: &Value| view["me"]["x"].as_i64();
    assert!(x(&script.view_where(|view| view["link"]["sequence"] == 5)) > x(&start));
}

#[test]
fn binary_snapshots_decode_and_answer_binary_commands() {
    let server = Server::start(&[]);
    let mut page = Client::connect(&server, "/ws", &[]).unwrap();
    let (mut received, mut sent) = Default::default();
    let mut snapshot = Snapshot::default();
    for frame in 1..=1000 {
        let bytes = page.next(|message| message.is_binary().then(|| message.into_data()));
        snapshot = codec::decode(&bytes, &mut received).unwrap();
        assert_eq!((snapshot.link.frame, Some(snapshot.view.me.seat as u64)), (frame, page.seat()));
        if snapshot.link.sequence >= 20 {
            break;
        }
        let command = Command { yaw: 1234, forward: 1, ..Command::default() };
        let mut bytes = Vec::new();
        codec::encode(&Input { stamp: InputHeader { sequence: frame, seen: frame }, command }, &mut sent, &mut bytes);
        page.socket.send(Message::binary(bytes)).unwrap();
    }
    assert_eq!((snapshot.link.control, snapshot.view.me.yaw), (Control::You, 1234));
}

#[test]
fn a_cookie_keeps_its_seat_while_others_come() {
    let server = Server::start(&[]);
    let cookie = server.cookie();
    let seat = Client::join(&server, &[("cookie", &cookie)]).seat();
    wait_until("the visitor has left", || server.status()["players"] == 0);

    let other = Client::join(&server, &[("cookie", &server.cookie())]);
    assert_ne!(other.seat(), seat);
    assert_eq!(Client::join(&server, &[("cookie", &format!("theme=dark; {cookie}"))]).seat(), seat);
}

#[test]
fn a_second_tab_replaces_the_first_and_is_not_refused_by_its_own_address() {
    let server = Server::start(&[]);
    let cookie = server.cookie();
    let headers = [("cookie", cookie.as_str()), ("x-forwarded-for", "203.0.113.7")];
    let mut first = Client::join(&server, &headers);
    let mut second = Client::join(&server, &headers);
    assert_eq!(second.seat(), first.seat());
    assert_eq!(first.close_code(), 4000);
    second.assert_served(&server);
}

#[test]
fn a_mute_that_outlives_the_server_lands_on_nobody_in_the_next() {
    let first_speaker = || Client::join(&Server::start(&[]), &[]).hello["roster"][0]["speaker"].as_u64().unwrap();
    assert_ne!(first_speaker(), first_speaker());
}
