//! Connection limits and rate limits, in all and per address.

use super::client::{Client, JSON};
use super::clock::{drain, with_server};
use super::harness::{Server, TIMEOUT, wait_until};
use serde_json::json;
use std::io::{Read, Write};
use std::net::TcpStream;
use tempfile::tempdir;

fn from(address: &str) -> [(&str, &str); 1] {
    [("x-forwarded-for", address)]
}

fn raw_health_response(server: &Server) -> String {
    let (mut stream, mut answer) = (TcpStream::connect(server.address).unwrap(), String::new());
    stream.set_read_timeout(Some(TIMEOUT)).unwrap();
    stream.write_all(b"GET /healthz HTTP/1.1\r\nhost: val\r\nconnection: close\r\n\r\n").unwrap();
    stream.read_to_string(&mut answer).unwrap();
    answer
}

#[test]
fn a_full_server_refuses_sockets_first_and_then_everything_until_somebody_leaves() {
    let server = Server::start(&[("VAL_CONNECTIONS", "8")]);
    let mut sockets: Vec<_> = (0..7).map(|_| Client::join(&server, &[])).collect();
    assert_eq!(Client::connect(&server, JSON, &[]).err(), Some(503));
    wait_until("the health check passes", || raw_health_response(&server).starts_with("HTTP/1.1 200"));

    let mut idle_connections = Vec::new();
    wait_until("the server is full", || {
        idle_connections.push(TcpStream::connect(server.address).unwrap());
        raw_health_response(&server).starts_with("HTTP/1.1 503")
    });
    let answer = server.get("/");
    assert_eq!((answer.header("retry-after"), answer.text()), ("5", "This server is full. Try again in a moment.\n"));
    sockets[0].view_where(|view| view["link"]["frame"].as_u64() > Some(8));

    drop((idle_connections, sockets));
    wait_until("there is room", || Client::connect(&server, JSON, &[]).is_ok());
    assert!(server.refusals("server_full") >= 3.0);
}

#[test]
fn one_address_is_refused_its_next_connection_and_others_are_not() {
    let server = Server::start(&[("VAL_CONNECTIONS_PER_ADDRESS", "2")]);
    let sockets = ["2001:db8::1", "2001:db8::ffff:2"].map(|address| Client::join(&server, &from(address)));
    assert_eq!(sockets[1].hello["watching"], "address", "an IPv6 address counts by its /64");
    assert_eq!(Client::connect(&server, JSON, &from("2001:db8::3")).err(), Some(429));
    assert!(server.request("GET", "/", &from("2001:db8::4")).text().contains("too many connections"));
    assert!(Client::join(&server, &from("2001:db8:0:1::1")).seat().is_some());
    assert_eq!(server.refusals("address_full"), 2.0);
    drop(sockets);
    wait_until("its places are free", || server.request("GET", "/", &from("2001:db8::4")).status == 200);
}

#[test]
fn a_peer_that_is_no_proxy_is_refused_before_its_first_request() {
    let server = Server::start(&[("VAL_CONNECTIONS_PER_ADDRESS", "2"), ("VAL_TRUSTED_PROXIES", "none")]);
    let [_first, _second, mut third] = [(); 3].map(|()| TcpStream::connect(server.address).unwrap());
    let mut answer = String::new();
    third.set_read_timeout(Some(TIMEOUT)).unwrap();
    third.read_to_string(&mut answer).unwrap();
    assert!(answer.starts_with("HTTP/1.1 429") && answer.ends_with("too many connections open.\n"), "{answer}");
}

#[test]
fn an_address_is_rate_limited_and_expensive_requests_cost_more() {
    with_server(tempdir().unwrap().path(), |http, clock| {
        let served =
            |path, address| (0..2000).take_while(|_| http.request("GET", path, &from(address)).status == 200).count();
        assert_eq!((served("/healthz", "192.0.2.1"), served("/api/matches", "192.0.2.2")), (1000, 100));
        clock.advance(1.0);
        assert_eq!(served("/healthz", "192.0.2.1"), 50);
        assert_eq!(http.refusals("request_rate"), 3.0);
    });
}

#[test]
fn ten_friends_behind_one_address_reload_and_stall_for_five_seconds_and_meet_no_limit() {
    with_server(tempdir().unwrap().path(), |http, clock| {
        let home = from("192.0.2.1");
        let page = format!("/r/{}", http.post("/api/rooms", &home, "{}").json()["code"].as_str().unwrap());
        let visit = |cookie: &String| {
            let headers = [home[0], ("cookie", cookie)];
            let script = http.request("GET", &page, &headers).between("src=\"", "\"").to_owned();
            for path in [script, format!("{page}/qr.svg")] {
                assert_eq!(http.request("GET", &path, &headers).status, 200);
            }
            clock.connect(http, &format!("{page}/ws"), &headers)
        };
        let cookies = [(); 10].map(|()| http.cookie());
        let (_before_reloading, mut friends) = (cookies.each_ref().map(visit), cookies.each_ref().map(visit));

        clock.advance(5.0);
        for friend in &mut friends {
            (1..=5 * 64).for_each(|sequence| friend.send(json!({ "type": "command", "sequence": sequence })));
            (0..25).for_each(|_| friend.send(json!({ "type": "ready", "ready": false })));
        }
        clock.advance(1.0);
        assert!(friends.iter_mut().flat_map(drain).all(|it| !it.is_close() && !it.to_string().contains("too_fast")));
        assert_eq!((http.metric("val_seats"), http.metric("val_refusals_total")), (10.0, 0.0));
    });
}

#[test]
fn long_messages_and_a_spectators_messages_cost_more() {
    with_server(tempdir().unwrap().path(), |http, clock| {
        let stays_open = |address, padding, count| {
            let mut visitor = clock.connect(http, "/ws", &from(address));
            for _ in 0..count / 10 {
                (0..10).for_each(|_| visitor.send(json!({ "type": "seen", "frame": 0, "": " ".repeat(padding) })));
                if padding > 0 {
                    clock.advance(0.08);
                }
            }
            clock.advance(0.5);
            (drain(&mut visitor).iter().all(|message| !message.is_close()), visitor)
        };
        let (seat_stays, _seat) = stays_open("192.0.2.1", 0, 500);
        let spectators =
            [(0, 320), (0, 500), (3000, 60), (3000, 100)].map(|(size, count)| stays_open("192.0.2.1", size, count).0);
        assert_eq!((seat_stays, spectators), (true, [true, false, true, false]));
    });
}

#[cfg(target_os = "linux")]
#[test]
fn the_soft_limit_on_descriptors_is_raised() {
    let data = tempdir().unwrap();
    let server = Server::run(super::harness::after_shell("ulimit -S -n 40", &super::harness::val(data.path(), &[])));
    let _crowd: Vec<_> = (0..60).map(|_| TcpStream::connect(server.address).unwrap()).collect();
    assert_eq!(server.metric("val_connections"), 61.0);
}
