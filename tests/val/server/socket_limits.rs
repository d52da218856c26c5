//! Malformed, flooding and stalled connections are closed without harm to others.

use super::client::Client;
use super::harness::{Server, TIMEOUT, val, wait_until};
use serde_json::json;
use std::io::{Read, Write};
use std::net::TcpStream;
use tungstenite::Message;
use tungstenite::protocol::frame::Frame;
use tungstenite::protocol::frame::coding::{Data, OpCode};

fn fragment(bytes: &[u8], kind: Data, last: bool) -> Message {
    Message::Frame(Frame::message(bytes.to_vec(), OpCode::Data(kind), last))
}

fn status_line_for(server: &Server, request: &[u8]) -> String {
    let mut stream = TcpStream::connect(server.address).unwrap();
    stream.set_read_timeout(Some(TIMEOUT)).unwrap();
    stream.write_all(request).unwrap();
    let mut status = [0; 12];
    stream.read_exact(&mut status).unwrap();
    String::from_utf8_lossy(&status).into_owned()
}

#[test]
fn a_bad_message_closes_its_own_socket_and_no_other() {
    let server = Server::start(&[]);
    let mut honest = Client::join(&server, &[]);
    let long_and_unknown = json!({ "type": "é".repeat(500) }).to_string();
    let cases = [
        (1007, vec![Message::text("{")]),
        (1007, vec![Message::text(long_and_unknown)]),
        (1007, vec![Message::binary(vec![0xff; 300])]),
        (1007, vec![fragment(b"\xff\xfe", Data::Text, true)]),
        (1002, vec![fragment(b"", Data::Continue, true)]),
        (1009, vec![Message::binary(vec![0; 100_000])]),
        (1009, vec![fragment(&[0; 3000], Data::Binary, false), fragment(&[0; 3000], Data::Continue, false)]),
    ];
    for (case, (code, messages)) in cases.into_iter().enumerate() {
        let mut offender = Client::connect(&server, "/ws", &[]).unwrap();
        messages.into_iter().for_each(|message| offender.socket.send(message).unwrap());
        assert_eq!(offender.close_code(), code, "case {case}");
        honest.assert_served(&server);
    }
}

#[test]
fn five_seconds_of_400_commands_a_second_may_arrive_at_once() {
    let server = Server::start(&[]);
    let mut client = Client::join(&server, &[]);
    for sequence in 1..=2000 {
        client.send(json!({ "type": "command", "sequence": sequence, "forward": 1 }));
    }
    client.view_where(|view| view["link"]["sequence"] == 2000);
}

#[test]
fn a_flood_is_closed_while_others_play_on() {
    let server = Server::start(&[]);
    let mut honest = Client::join(&server, &[]);
    let mut flooder = Client::join(&server, &[]);
    for _ in 0..50_000 {
        flooder.socket.write(Message::Ping(Vec::new().into())).unwrap();
    }
    flooder.socket.flush().unwrap();
    assert_eq!(flooder.close_code(), 1008);
    honest.assert_served(&server);
}

#[test]
fn a_reader_that_stalls_is_skipped_and_then_carries_on_from_the_present() {
    let server = Server::start(&[]);
    let mut stalled = Client::join(&server, &[]);
    let mut honest = Client::join(&server, &[]);
    honest.view_where(|view| view["link"]["frame"] == 256);

    let now = server.status()["tick"].as_u64();
    let mut frames = 0;
    let current = loop {
        let view = stalled.notice("view");
        frames += 1;
        assert_eq!(view["link"]["frame"], frames, "nothing that was encoded is dropped");
        if view["round"]["tick"].as_u64() > now {
            break view;
        }
    };
    assert!(frames < 200, "{frames} views were kept for it, up to {}", current["round"]);
}

#[test]
fn a_request_that_is_not_http_or_too_large_is_refused() {
    let server = Server::start(&[]);
    assert_eq!(status_line_for(&server, b"\x16\x03\x01 hello\r\n\r\n"), "HTTP/1.1 400");
    let huge = format!("GET / HTTP/1.1\r\nhost: val\r\nx-filler: {}", "x".repeat(33_000));
    assert_eq!(status_line_for(&server, huge.as_bytes()), "HTTP/1.1 431");
    assert_eq!(server.get("/healthz").status, 200);
}

#[cfg(unix)]
#[test]
fn running_out_of_file_descriptors_does_not_end_the_server() {
    let data = tempfile::tempdir().unwrap();
    let server = Server::run(super::harness::after_shell("ulimit -n 40", &val(data.path(), &[])));
    let mut honest = Client::join(&server, &[]);

    let crowd: Vec<_> = (0..60).map(|_| TcpStream::connect(server.address).unwrap()).collect();
    wait_until("accepting fails", || server.log().contains("cannot accept"));
    honest.view_where(|view| view["link"]["frame"].as_u64() > Some(32));
    drop(crowd);
    wait_until("there is room", || server.get("/healthz").status == 200);
    honest.assert_served(&server);
}
