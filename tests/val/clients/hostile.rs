//! A hostile server cannot send escape sequences to the terminal, or crash the client.

use super::harness::{TestMatch, parse, render};
use super::pty::Pty;
use crate::server::harness::TIMEOUT;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use ratatui::crossterm::event::{Event, KeyCode};
use serde_json::{Value, json};
use std::io::{BufRead, BufReader, Write};
use std::net::{TcpListener, TcpStream};
use tungstenite::protocol::CloseFrame;
use tungstenite::{Message, WebSocket};
use val::engine::codec;
use val::shooter::clients::socket::{Address, Incoming};
use val::shooter::clients::terminal::{App, Colours};
use val::shooter::map::MAPS;
use val::shooter::protocol::view::{Body, Callout, DamageRecap, Entity, EntityKind, Hit, Kill, Ping, Sound, Tracer};
use val::shooter::protocol::{Hello, ServerMessage, Snapshot, close};
use val::shooter::rules::round::MatchLength;

/// A new title, the clipboard, an eight-bit escape, a bell and a right-to-left override.
const ESCAPE_SEQUENCES: &str = "\x1b]0;x\x07\x1b]52;c;eA==\x1b\\\u{9b}31m\u{202e}\r\n";

fn with_escapes(word: &str) -> String {
    format!("{word}{ESCAPE_SEQUENCES}")
}

fn assert_inert(pty: &Pty) {
    for sequence in ["\x1b]", "\x07", "\x1b\\", "\u{9b}", "\u{202e}"] {
        assert!(!pty.raw().contains(sequence), "{sequence:?} reached the terminal");
    }
}

fn hello() -> Value {
    let hello = Hello::new(Ok(0), "", &[], &MAPS[0], MatchLength::Full);
    let mut hello = serde_json::to_value(ServerMessage::Hello(Box::new(hello))).unwrap();
    hello["roster"] = json!(vec![json!({ "name": with_escapes("Eve"), "human": true }); 10]);
    for place in hello["map"]["places"].as_array_mut().unwrap() {
        place["name"] = with_escapes("Yard").into();
    }
    hello
}

/// A client, whose request for the page is answered with this.
fn connect_with_page(status: &str, page: &str) -> (Pty, TcpListener) {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let pty = Pty::tty(&[("VAL_URL", &listener.local_addr().unwrap().to_string())]);
    let (mut stream, _) = listener.accept().unwrap();
    BufReader::new(&stream).lines().find(|line| line.as_ref().unwrap().is_empty());
    write!(stream, "HTTP/1.1 {status}\r\ncontent-type: text/plain\r\ncontent-length: {}\r\n\r\n{page}", page.len())
        .unwrap();
    (pty, listener)
}

fn connect_with_hello(hello: &Value) -> (Pty, WebSocket<TcpStream>) {
    let (pty, listener) = connect_with_page("200 OK", "");
    let mut socket = tungstenite::accept(listener.accept().unwrap().0).unwrap();
    socket.send(Message::text(hello.to_string())).unwrap();
    (pty, socket)
}

#[test]
fn names_chat_places_refusals_and_close_reasons_are_inert() {
    let mut bytes = Vec::new();
    codec::encode(&TestMatch::live().players[0].snapshot, &mut Default::default(), &mut bytes);
    let (mut pty, mut socket) = connect_with_hello(&hello());
    socket.send(Message::binary(bytes)).unwrap();
    for message in [
        json!({ "type": "chat", "speaker": 1, "name": "Eve", "seat": 77, "to": "all", "text": with_escapes("hi") }),
        json!({ "type": "from_a_later_version" }),
        json!({ "type": "refused", "message": with_escapes("No") }),
    ] {
        socket.send(Message::text(message.to_string())).unwrap();
    }
    pty.wait(TIMEOUT, |text| ["Eve]0;", "Yard]0;", "hi]0;", "No]0;"].iter().all(|it| text.contains(it)));
    socket.close(Some(CloseFrame { code: close::REMOVED.into(), reason: with_escapes("Out").into() })).unwrap();
    assert!(!pty.restored_exit().success());
    pty.wait_for("Out]0;");
    assert_inert(&pty);
}

#[test]
fn error_pages_and_unreadable_messages_are_inert() {
    let (refused, _listener) = connect_with_page("403 Forbidden", &with_escapes("Shut"));
    refused.wait_for("Shut]0;");
    assert_inert(&refused);

    let (confused, _socket) = connect_with_hello(&json!({ "type": "hello", "watching": with_escapes("Odd") }));
    confused.wait_for("cannot read");
    confused.wait(TIMEOUT, |_| confused.raw().contains("Odd]0;"));
    assert_inert(&confused);
}

#[test]
fn a_server_of_another_version_is_named_as_that() {
    let mut hello = hello();
    hello["snapshot"].as_array_mut().unwrap().pop();
    let (mut pty, _socket) = connect_with_hello(&hello);
    assert!(!pty.restored_exit().success());
    pty.wait_for("another version");
}

/// Gives each number that will hold it an extreme value, one time in six.
fn corrupt(snapshot: &mut Value, path: &str, random: &mut Pcg32) {
    let below: Vec<String> = match snapshot.pointer(path).unwrap() {
        Value::Object(fields) => fields.keys().cloned().collect(),
        Value::Array(items) => (0..items.len()).map(|index| index.to_string()).collect(),
        Value::Number(_) if random.random_ratio(1, 6) => {
            let extreme = json!([i32::MIN, -1, 0, 255, i32::MAX].choose(random));
            let before = std::mem::replace(snapshot.pointer_mut(path).unwrap(), extreme);
            if serde_json::from_value::<Snapshot>(snapshot.clone()).is_err() {
                *snapshot.pointer_mut(path).unwrap() = before;
            }
            return;
        }
        _ => return,
    };
    below.iter().for_each(|key| corrupt(snapshot, &format!("{path}/{key}"), random));
}

#[test]
fn no_numbers_keys_or_window_size_make_it_panic() {
    let mut honest = TestMatch::live().players.swap_remove(0).snapshot;
    let view = &mut honest.view;
    view.bodies.push(Body { seat: 7, x: view.me.x + 9000, y: view.me.y, ..Body::default() });
    view.things = EntityKind::ALL.iter().map(|&kind| Entity { kind, size: 9000, ..Entity::default() }).collect();
    (view.tracers, view.sounds, view.pings) = (vec![Tracer::default()], vec![Sound::default()], vec![Ping::default()]);
    (view.hits, view.callouts) = (vec![Hit { bearing: Some(0), ..Hit::default() }], vec![Callout::default()]);
    (view.recap, view.board.feed) = (vec![DamageRecap::default()], vec![Kill::default()]);

    for seed in 0..30 {
        let random = &mut Pcg32::seed_from_u64(seed);
        let mut app =
            App::new(Address::local(1), None, if seed % 2 == 0 { Colours::Indexed } else { Colours::Sixteen });
        app.receive(parse(&hello().to_string()));
        let mut snapshot = serde_json::to_value(&honest).unwrap();
        corrupt(&mut snapshot, "", random);
        app.receive(Incoming::Snapshot(serde_json::from_value(snapshot).unwrap()));
        for _ in 0..12 {
            let keys = [KeyCode::Tab, KeyCode::Esc].into_iter().chain("wdjli emvy?".chars().map(KeyCode::Char));
            app.handle(Event::Key((*keys.collect::<Vec<_>>().choose(random).unwrap()).into()));
            app.tick();
            let render = render(&mut app, random.random_range(0..130), random.random_range(0..45));
            assert!(render.content.iter().all(|cell| !cell.symbol().contains(char::is_control)));
        }
    }
}
