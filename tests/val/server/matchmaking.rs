//! Finding a match: the sockets that choose or open one, the list of rooms, and their limits.

use super::client::Client;
use super::clock::with_server;
use super::harness::{Pairs, Server, wait_until};
use super::http_client::HttpClient;
use serde_json::{Value, json};
use std::time::Duration;
use tempfile::TempDir;
use tungstenite::{ClientRequestBuilder, Message};

const FROM_ONE_ADDRESS: Pairs = &[("x-forwarded-for", "192.0.2.1")];

fn join(server: &HttpClient, page: &str, headers: Pairs) -> Client {
    Client::connect(server, &format!("{page}/ws?format=json"), headers).unwrap()
}

/// The code and reason that a socket is closed with, before any other message.
pub fn refusal(server: &HttpClient, page: &str, headers: Pairs) -> (u16, String) {
    let request = ClientRequestBuilder::new(format!("ws://{}{page}/ws", server.address).parse().unwrap());
    let request = headers.iter().fold(request, |request, &(name, value)| request.with_header(name, value));
    match tungstenite::connect(request).unwrap().0.read().unwrap() {
        Message::Close(Some(frame)) => (frame.code.into(), frame.reason.to_string()),
        message => panic!("it was let in: {message}"),
    }
}

fn rooms(server: &HttpClient) -> Vec<Value> {
    server.get("/api/rooms").json()["rooms"].as_array().unwrap().clone()
}

fn players_in(server: &HttpClient, mode: &str) -> Vec<u64> {
    rooms(server).iter().filter(|room| room["mode"] == mode).map(|room| room["players"].as_u64().unwrap()).collect()
}

#[test]
fn a_crowd_that_arrives_at_once_fills_one_deathmatch_before_a_second_opens() {
    let server = Server::start(&[]);
    assert_eq!(server.get("/deathmatch").status, 200);
    assert!(players_in(&server, "deathmatch").is_empty(), "the page alone opens nothing");
    let http = *server;
    let arrivals = [(); 13].map(|()| std::thread::spawn(move || join(&http, "/deathmatch", &[])));
    let crowd = arrivals.map(|arrival| arrival.join().unwrap());
    assert!(crowd.iter().all(|client| client.seat().is_some() && client.hello["mode"] == "deathmatch"));
    assert!(crowd.iter().all(|client| client.hello["room"].is_null()));
    assert_eq!(players_in(&server, "deathmatch"), [3, 10]);
    assert_eq!(server.get("/api/rooms").json()["online"], 13);
}

#[test]
fn a_spectator_is_seated_in_another_match_for_either_reason() {
    let server = Server::start(&[]);
    let _first = join(&server, "", FROM_ONE_ADDRESS);
    assert_eq!(join(&server, "", FROM_ONE_ADDRESS).hello["watching"], "address");
    let second = join(&server, "/spike", FROM_ONE_ADDRESS);
    assert!(second.seat().is_some() && second.hello["mode"] == "spike");

    // Of two matches that are as full, the older is chosen, and it is then the fuller.
    let _crowd = [(); 9].map(|()| join(&server, "/spike", &[]));
    assert_eq!(players_in(&server, "spike"), [1, 10]);
    assert_eq!(join(&server, "", &[]).hello["watching"], "full");
    let late = join(&server, "/spike", &[]);
    assert!(late.seat().is_some());
    assert_eq!(players_in(&server, "spike"), [2, 10]);
}

#[test]
fn a_reload_or_a_second_tab_comes_back_to_the_same_seat() {
    let server = Server::start(&[]);
    let cookie = server.cookie();
    let headers = [FROM_ONE_ADDRESS[0], ("cookie", &cookie)];
    let _neighbour = join(&server, "/deathmatch", FROM_ONE_ADDRESS);
    for page in ["/deathmatch", "/range"] {
        let mut first = join(&server, page, &headers);
        let second = join(&server, page, &headers);
        assert_eq!((first.close_code(), second.seat()), (4000, first.seat()));
    }
    assert_eq!(join(&server, "/deathmatch", &headers).hello["watching"], Value::Null);
    assert!(players_in(&server, "deathmatch").len() <= 2);
}

#[test]
fn one_address_opens_few_public_matches_and_others_can_still_play() {
    let server = Server::start(&[("VAL_PUBLIC_MATCHES", "5")]);
    let _windows = [(); 4].map(|()| join(&server, "/deathmatch", FROM_ONE_ADDRESS));
    let (code, reason) = refusal(&server, "/deathmatch", FROM_ONE_ADDRESS);
    assert!(code == 4003 && reason.contains("has opened 4 public matches"), "{reason}");

    let other: Pairs = &[("x-forwarded-for", "192.0.2.2")];
    let _other_windows = [(); 5].map(|()| join(&server, "/deathmatch", other));
    assert_eq!(players_in(&server, "deathmatch"), [2, 2, 2, 2, 1]);
    let (code, reason) = refusal(&server, "/deathmatch", other);
    assert!(code == 4003 && reason.contains("can hold no more"), "{reason}");
    assert_eq!(server.refusals("no_room_left"), 2.0);
}

#[test]
fn each_visitor_has_a_range_of_their_own_within_the_limits() {
    let server = Server::start(&[("VAL_RANGES", "3"), ("VAL_ROOMS_PER_ADDRESS", "2")]);
    let ranges = [FROM_ONE_ADDRESS, FROM_ONE_ADDRESS].map(|from| join(&server, "/range", from));
    assert!(ranges.iter().all(|range| range.seat() == Some(0) && range.hello["mode"] == "range"));
    assert!(refusal(&server, "/range", FROM_ONE_ADDRESS).1.contains("Your address has 2 ranges"));
    let _third = join(&server, "/range", &[]);
    assert!(refusal(&server, "/range", &[]).1.contains("as many ranges as it can hold"));
    assert_eq!((rooms(&server).len(), &server.get("/api/rooms").json()["online"]), (1, &json!(3)));
}

#[test]
fn an_empty_public_match_leaves_the_list_at_once_and_closes_after_a_minute() {
    let data = TempDir::new().unwrap();
    with_server(data.path(), |http, clock| {
        let player = clock.connect(http, "/deathmatch/ws?format=json", &[]);
        let path = rooms(http)[0]["path"].as_str().unwrap().to_owned();
        drop(player);
        clock.run_during(|| wait_until("it leaves the list", || rooms(http).len() == 1));
        clock.jump(Duration::from_secs(55));
        assert_eq!(http.get(&path).status, 200);
        clock.jump(Duration::from_secs(10));
        assert_eq!((http.get(&path).status, http.get("/").status), (404, 200));
    });
}

#[test]
fn only_a_room_that_asks_is_listed_and_only_while_it_asks() {
    let server = Server::start(&[]);
    let create =
        |options: &str| format!("/r/{}", server.post("/api/rooms", &[], options).json()["code"].as_str().unwrap());
    let unlisted = create("{}");
    let listed = create(r#"{"listed": true, "lobby": true, "team_size": 2, "map": "bazaar"}"#);
    let _guest = join(&server, &unlisted, &[]);
    let mut host = join(&server, &listed, &[]);
    let row = json!({
        "path": listed, "public": false, "mode": "spike", "map": "Bazaar", "phase": "lobby",
        "players": 1, "spectators": 0, "seats": 4, "free_seats": 3,
    });
    let list = rooms(&server);
    row.as_object().unwrap().iter().for_each(|(name, value)| assert_eq!(&list[0][name], value, "{name}"));
    assert_eq!((list.len(), &list[1]["path"], &list[1]["free_seats"]), (2, &json!("/"), &json!(10)));
    for page in ["/play", "/play/rooms", "/api/rooms"] {
        let answer = server.get(page);
        assert!(answer.text().contains(&listed) && !answer.text().contains(&unlisted[3..]), "{page}");
    }

    host.send(json!({ "type": "options", "options": { "listed": false } }));
    wait_until("it leaves the list", || rooms(&server).len() == 1);
    host.send(json!({ "type": "options", "options": { "listed": true } }));
    wait_until("it is back", || rooms(&server).len() == 2);
}

#[test]
fn listed_rooms_are_limited_however_they_come_to_be_listed() {
    let server = Server::start(&[]);
    let list = |from| server.post("/api/rooms", from, r#"{"listed": true}"#);
    assert_eq!([(); 4].map(|()| list(FROM_ONE_ADDRESS).status), [200, 200, 200, 429]);
    let code = server.post("/api/rooms", FROM_ONE_ADDRESS, "{}").json()["code"].clone();
    let mut host = join(&server, &format!("/r/{}", code.as_str().unwrap()), &[]);
    host.send(json!({ "type": "options", "options": { "listed": true } }));
    assert_eq!(host.notice("refused")["refusal"], "too_many_listed");

    (3..50).for_each(|_| assert_eq!(list(&[]).status, 200));
    assert_eq!((list(&[]).status, rooms(&server).len()), (503, 51));
}
