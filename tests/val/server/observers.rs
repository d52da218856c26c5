//! Observer links over real sockets. `arena/observers.rs` tests what is sent, and when.

use super::client::Client;
use super::harness::{Server, wait_until};
use super::matchmaking::refusal;
use serde_json::json;
use std::net::TcpStream;
use tungstenite::stream::MaybeTlsStream;
use tungstenite::{Message, WebSocket};

type Socket = WebSocket<MaybeTlsStream<TcpStream>>;

/// The room's code, its host, and its observer link's path.
fn observed_room(server: &Server) -> (String, Client, String) {
    let code = server.post("/api/rooms", &[], "{}").json()["code"].as_str().unwrap().to_owned();
    let mut host = Client::connect(server, &format!("/r/{code}/ws?format=json"), &[]).unwrap();
    host.send(json!({ "type": "observer_link", "delay": 0 }));
    let path = host.notice("observers")["link"]["path"].as_str().unwrap().to_owned();
    (code, host, path)
}

/// Connects, and reads up to the first frame.
fn observe(server: &Server, path: &str) -> Socket {
    let (mut socket, _) = tungstenite::connect(format!("ws://{}{path}/ws", server.address)).unwrap();
    while !socket.read().unwrap().is_binary() {}
    socket
}

fn close_code(socket: &mut Socket) -> u16 {
    loop {
        if let Message::Close(frame) = socket.read().unwrap() {
            return frame.unwrap().code.into();
        }
    }
}

#[test]
fn only_the_link_lets_an_observer_in_and_revoking_it_closes_the_socket() {
    let server = Server::start(&[]);
    let (code, mut host, path) = observed_room(&server);
    let page = server.get(&path);
    assert!(page.status == 200 && !page.text().contains(&code));
    let near_miss = format!("{}{}", &path[..path.len() - 1], if path.ends_with('0') { '1' } else { '0' });
    for guess in [near_miss, format!("/watch/{code}"), "/watch/0".into(), path.replace("/watch/", "/r/")] {
        assert_eq!((server.get(&guess).status, refusal(&server, &guess, &[]).0), (404, 4002), "{guess}");
    }

    let mut observer = observe(&server, &path);
    assert_eq!(host.notice("observers")["link"]["count"], 1);
    host.send(json!({ "type": "revoke_observer_link" }));
    assert_eq!(close_code(&mut observer), 4002);
    assert_eq!((server.get(&path).status, refusal(&server, &path, &[]).0), (404, 4002));
}

#[test]
fn a_room_takes_sixteen_observers_and_one_who_leaves_makes_room() {
    let server = Server::start(&[]);
    let (_, mut host, path) = observed_room(&server);
    let mut observers: Vec<Socket> = (0..16).map(|_| observe(&server, &path)).collect();
    let (code, reason) = refusal(&server, &path, &[]);
    assert!(code == 4003 && reason.contains("16 observers"), "{reason}");
    while host.notice("observers")["link"]["count"] != 16 {}
    observers.pop();
    assert_eq!(host.notice("observers")["link"]["count"], 15);
    observe(&server, &path);
}

#[test]
fn an_observer_keeps_no_match_running_and_is_closed_when_the_server_stops() {
    let mut server = Server::start(&[]);
    let (_, host, path) = observed_room(&server);
    let mut observer = observe(&server, &path);
    drop(host);
    wait_until("the match stops", || server.metric("val_matches_running") == 0.0);
    let ticks = server.metric("val_ticks_total");
    while !observer.read().unwrap().to_text().is_ok_and(|text| text.contains(r#""room":"empty""#)) {}
    assert!(server.metric("val_ticks_total") <= ticks + 1.0);
    server.signal("TERM");
    assert_eq!(close_code(&mut observer), 1001);
    drop(observer);
    assert!(server.exit_status().success());
}
