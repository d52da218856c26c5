//! A player's second socket: it carries the same messages as the first, and gives nobody anything more.

use super::client::Client;
use super::harness::{Pairs, Server, wait_until};
use super::rooms::socket_of;
use serde_json::{Value, json};
use tungstenite::Message;

/// A player in the JSON format who counts messages, as the user of a second socket must.
struct Player {
    first: Client,
    sent: u64,
    received: u64,
}

fn next_text(client: &mut Client) -> Value {
    client.next(|message| message.is_text().then(|| serde_json::from_slice(&message.into_data()).unwrap()))
}

impl Player {
    fn join(server: &Server, headers: Pairs) -> Self {
        Self { first: Client::join(server, headers), sent: 0, received: 1 }
    }

    fn read(&mut self) -> Value {
        self.received += 1;
        next_text(&mut self.first)
    }

    fn send(&mut self, request: Value) {
        self.sent += 1;
        self.first.send(request);
    }

    /// The path of a second socket, if the server gives one.
    fn ask(&mut self) -> Option<String> {
        self.send(json!({ "type": "second_socket" }));
        let answer = std::iter::repeat_with(|| self.read()).take(10_000).find(|it| it["type"] == "second_socket");
        answer.unwrap()["path"].as_str().map(str::to_owned)
    }

    /// Opens a second socket, and reads the first up to where that starts.
    fn open_second(&mut self, server: &Server, headers: Pairs) -> Client {
        let mut second = Client::open(server, &self.ask().unwrap(), headers).unwrap();
        second.send(json!(self.sent));
        let start = next_text(&mut second).as_u64().unwrap();
        while self.received < start {
            self.read();
        }
        second
    }
}

fn chat(text: &str) -> Value {
    json!({ "type": "chat", "text": text })
}

fn assert_no_ticket(server: &Server, path: &str, headers: Pairs) {
    let message = Client::open(server, path, headers).unwrap().socket.read().unwrap();
    assert!(matches!(&message, Message::Close(Some(frame)) if u16::from(frame.code) == 4002), "{message}");
}

#[test]
fn both_sockets_carry_the_same_messages_and_a_request_on_both_is_done_once() {
    let server = Server::start(&[]);
    let mut player = Player::join(&server, &[]);
    let mut second = player.open_second(&server, &[]);
    ["one", "two"].into_iter().for_each(|text| player.send(chat(text)));
    ["one", "two", "three"].into_iter().for_each(|text| second.send(chat(text)));
    let mut said = Vec::new();
    while said.len() < 3 {
        let message = player.read();
        assert_eq!(message, next_text(&mut second));
        said.extend(message["text"].as_str().map(str::to_owned));
    }
    assert_eq!(said, ["one", "two", "three"]);
    assert_eq!((server.metric("val_seats"), server.metric("val_second_sockets_total")), (1.0, 1.0));
}

#[test]
fn either_socket_carries_on_alone_and_the_seat_is_left_with_the_last() {
    let server = Server::start(&[]);
    let mut player = Player::join(&server, &[]);
    drop(player.open_second(&server, &[]));
    let mut second = player.open_second(&server, &[]);
    drop(player);
    second.send(json!({ "type": "command", "sequence": 7, "forward": 1 }));
    second.view_where(|view| view["link"]["sequence"] == 7);
    second.assert_served(&server);
    drop(second);
    wait_until("the seat is left", || server.metric("val_seats") == 0.0);
}

#[test]
fn a_ticket_works_once_with_its_own_cookie_while_it_is_the_connections_latest() {
    let server = Server::start(&[]);
    let (own, other) = (server.cookie(), server.cookie());
    let (own, other) = (&[("cookie", own.as_str())], &[("cookie", other.as_str())]);
    let mut player = Player::join(&server, own);
    let (older, path) = (player.ask().unwrap(), player.ask().unwrap());
    assert_no_ticket(&server, &older, own);
    assert_no_ticket(&server, "/second/unknown/ws", own);
    assert_no_ticket(&server, &path, other);
    assert_no_ticket(&server, &path, &[]);
    assert_eq!(Client::open(&server, &path, &[own[0], ("origin", "http://other.example")]).err(), Some(403));
    assert!(next_text(&mut Client::open(&server, &path, own).unwrap()).is_u64());
    assert_no_ticket(&server, &path, own);

    let unused = player.ask().unwrap();
    drop(player);
    wait_until("the seat is left", || server.metric("val_seats") == 0.0);
    assert_no_ticket(&server, &unused, own);
    assert_eq!(server.refusals("unknown_ticket"), 6.0);
}

#[test]
fn a_ticket_works_only_from_its_own_address() {
    let server = Server::start(&[]);
    let cookie = server.cookie();
    let from = |address| [("cookie", cookie.as_str()), ("x-forwarded-for", address)];
    let mut player = Player::join(&server, &from("203.0.113.7"));
    let path = player.ask().unwrap();
    assert_no_ticket(&server, &path, &from("203.0.113.8"));
    assert!(next_text(&mut Client::open(&server, &path, &from("203.0.113.7")).unwrap()).is_u64());
}

#[test]
fn sockets_that_take_turns_share_one_rate_limit() {
    const NEARLY_A_BURST: u64 = 3900;
    let server = Server::start(&[]);
    let mut player = Player::join(&server, &[]);
    let mut second = Client::open(&server, &player.ask().unwrap(), &[]).unwrap();
    next_text(&mut second);
    let seen = json!({ "type": "seen", "frame": 0 });
    (0..NEARLY_A_BURST).for_each(|_| player.send(seen.clone()));
    player.send(chat("all read"));
    player.first.notice("chat");
    second.send(json!(player.sent));
    (0..NEARLY_A_BURST).for_each(|_| second.socket.write(Message::text(seen.to_string())).unwrap());
    second.socket.flush().unwrap();
    assert_eq!((second.close_code(), player.first.close_code()), (1008, 1008));
}

#[test]
fn a_kick_closes_both_sockets() {
    let server = Server::start(&[]);
    let path = socket_of(&server, "{}");
    let mut host = Client::connect(&server, &path, &[]).unwrap();
    let mut player = Player { first: Client::connect(&server, &path, &[]).unwrap(), sent: 0, received: 1 };
    let mut second = player.open_second(&server, &[]);
    host.send(json!({ "type": "kick", "member": player.first.hello["room"]["member"], "ban": true }));
    assert_eq!((player.first.close_code(), second.close_code()), (4001, 4001));
}

#[test]
fn another_tab_replaces_both_sockets() {
    let server = Server::start(&[]);
    let cookie = server.cookie();
    let headers = &[("cookie", cookie.as_str())];
    let mut player = Player::join(&server, headers);
    let mut second = player.open_second(&server, headers);
    let _other_tab = Client::join(&server, headers);
    assert_eq!((player.first.close_code(), second.close_code()), (4000, 4000));
}

#[test]
fn a_spectator_gets_no_ticket() {
    let server = Server::start(&[]);
    let headers = &[("x-forwarded-for", "203.0.113.7")];
    let (_seated, mut spectator) = (Client::join(&server, headers), Client::join(&server, headers));
    spectator.send(json!({ "type": "second_socket" }));
    assert_eq!(spectator.notice("refused")["refusal"], "no_seat");
}

#[test]
fn a_socket_that_breaks_a_limit_closes_both() {
    let server = Server::start(&[]);
    let cases = [
        (1009, vec![Message::binary(vec![0; 5000])]),
        (1007, vec![Message::text("{")]),
        (1008, vec![Message::Pong(Vec::new().into()); 50_000]),
    ];
    for (code, messages) in cases {
        let mut player = Player::join(&server, &[]);
        let mut second = player.open_second(&server, &[]);
        messages.into_iter().for_each(|message| second.socket.write(message).unwrap());
        second.socket.flush().unwrap();
        assert_eq!(second.close_code(), code);
        assert!([1007, 1008].contains(&player.first.close_code()));
    }
}

#[test]
fn a_second_socket_must_say_where_it_starts_and_cannot_go_on_past_a_gap() {
    let server = Server::start(&[]);
    let mut player = Player::join(&server, &[]);
    let mut second = Client::open(&server, &player.ask().unwrap(), &[]).unwrap();
    second.send(chat("no position"));
    assert_eq!(second.close_code(), 1007);

    let mut player = Player::join(&server, &[]);
    let mut second = Client::open(&server, &player.ask().unwrap(), &[]).unwrap();
    second.send(json!(player.sent + 1));
    next_text(&mut second);
    drop(player);
    let close = loop {
        second.send(chat("after the gap"));
        match second.socket.read().unwrap() {
            Message::Close(frame) => break frame.unwrap(),
            message => assert!(!message.to_string().contains("after the gap")),
        }
    };
    assert_eq!(u16::from(close.code), 1002);
}

#[test]
fn there_are_no_more_second_sockets_than_the_server_allows() {
    let server = Server::start(&[("VAL_SECOND_SOCKETS", "1")]);
    let (mut early, mut late) = (Player::join(&server, &[]), Player::join(&server, &[]));
    let second = early.open_second(&server, &[]);
    assert_eq!(late.ask(), None);
    drop(second);
    wait_until("the place is free", || late.ask().is_some());
}

#[test]
fn a_second_socket_makes_way_when_connections_run_short() {
    let server = Server::start(&[("VAL_CONNECTIONS_PER_ADDRESS", "4")]);
    let headers = &[("x-forwarded-for", "203.0.113.7")];
    let mut player = Player::join(&server, headers);
    let mut second = player.open_second(&server, headers);
    let _neighbours = [Client::join(&server, headers), Client::join(&server, headers)];
    assert_eq!(second.close_code(), 1000);
    assert_eq!(player.ask(), None);
}
