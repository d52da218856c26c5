//! Hex games over HTTP and their sockets.

use super::client::Client;
use super::clock::{block_on, drain};
use super::harness::{Server, val, wait_until};
use super::history::execute_sql;
use serde_json::{Value, json};
use std::time::Instant;
use tungstenite::Message;
use val::store::Store;
use val::wars::maps::Map;

pub fn create_game(server: &Server, cookie: &str, query: &str) -> String {
    let created = server.post(&format!("/api/wars/games?{query}"), &[("cookie", cookie)], "").json();
    format!("/wars/g/{}/ws", created["id"].as_str().unwrap())
}

pub fn join(server: &Server, socket: &str, cookie: &str) -> (Client, Value) {
    let mut client = Client::connect(server, socket, &[("cookie", cookie)]).unwrap();
    let state = client.notice("state");
    (client, state)
}

pub fn close_code(server: &Server, socket: &str) -> u16 {
    let (mut socket, _) = tungstenite::connect(format!("ws://{}{socket}", server.address)).unwrap();
    let Message::Close(Some(frame)) = socket.read().unwrap() else { panic!("it was let in") };
    frame.code.into()
}

pub fn any_move(state: &Value) -> Value {
    let advice = state["advice"].as_array().unwrap().iter().find(|advice| advice["reach"][0].is_object()).unwrap();
    let to = advice["reach"][0]["path"].as_array().unwrap().last().unwrap();
    json!({ "type": "order", "order": { "do": "move", "unit": advice["unit"], "to": to } })
}

pub fn end_turn() -> Value {
    json!({ "type": "order", "order": { "do": "end_turn" } })
}

pub fn state_where(client: &mut Client, wanted: impl Fn(&Value) -> bool) -> Value {
    std::iter::repeat_with(|| client.notice("state")).find(wanted).unwrap()
}

pub fn state_of_turn(client: &mut Client, turn: u64) -> Value {
    state_where(client, |state| state["position"]["turn"] == turn)
}

#[test]
fn the_computer_answers_and_the_game_resumes_mid_turn_after_sigkill() {
    let data = tempfile::TempDir::new().unwrap();
    let mut server = Server::run(val(data.path(), &[]));
    let cookie = server.cookie();
    let socket = create_game(&server, &cookie, "MAP=Crown14&mode=human-vs-ai&ai=+feint&utm_source=x");
    let (mut player, _) = join(&server, &socket, &cookie);
    assert_eq!((&player.hello["sides"], &player.hello["terms"]["ai"]), (&json!(["south"]), &json!("feint")));
    player.send(end_turn());
    let third = state_of_turn(&mut player, 3);
    player.send(any_move(&third));
    let moved = player.notice("state");
    assert_eq!((&moved["events"][0]["event"], &moved["can_undo"]), (&json!("unit_moved"), &json!(true)));
    server.signal("KILL");
    server.exit_status();

    let server = Server::run(val(data.path(), &[]));
    let (mut player, resumed) = join(&server, &socket, &cookie);
    assert_eq!(resumed["position"], moved["position"]);
    player.send(json!({ "type": "undo" }));
    let undone = player.notice("state");
    assert_eq!((&undone["position"], &undone["events"]), (&third["position"], &Value::Null));
    player.send(json!({ "type": "recall", "turn": 2 }));
    assert_eq!(player.notice("recalled")["after"]["to_move"], "south");
    assert!(!format!("{} {resumed}", player.hello).contains("_seed"));
}

#[test]
fn by_link_the_first_other_visitor_is_the_north_and_only_an_owner_orders_a_side() {
    let server = Server::start(&[]);
    let cookies = [0; 3].map(|_| server.cookie());
    let socket = create_game(&server, &cookies[0], "mode=friend");
    let (mut south, opening) = join(&server, &socket, &cookies[0]);
    let [(mut north, _), (mut spectator, _)] = [1, 2].map(|visitor| join(&server, &socket, &cookies[visitor]));
    assert_eq!([&north.hello["sides"], &spectator.hello["sides"]], [&json!(["north"]), &json!([])]);
    assert_eq!([&opening["awaiting_friend"], &south.notice("state")["awaiting_friend"]], [true, false]);

    for (client, why) in [(&mut north, "not your turn"), (&mut spectator, "watching")] {
        client.send(any_move(&opening));
        assert!(client.notice("refused")["message"].as_str().unwrap().contains(why));
    }
    north.send(json!({ "type": "resign" }));
    assert_eq!(spectator.notice("state")["outcome"], json!({ "winner": "south", "ending": "resignation" }));
    spectator.send(json!({ "type": "order", "order": { "do": "fly" } }));
    assert_eq!(spectator.close_code(), 1007);
}

#[test]
fn two_computers_play_no_further_than_is_watched_and_stop_when_nobody_is() {
    let server = Server::start(&[]);
    let cookie = server.cookie();
    let socket = create_game(&server, &cookie, "mode=ai-vs-ai&map=mirror8&ai=baseline");
    let mut watcher = Client::connect(&server, &socket, &[]).unwrap();
    state_of_turn(&mut watcher, 2);
    watcher.notice("beat");
    assert_eq!(join(&server, &socket, &cookie).1["position"]["turn"], 2);
    watcher.send(json!({ "type": "shown", "turn": 2 }));
    state_of_turn(&mut watcher, 4);

    let slow =
        Client::connect(&server, &create_game(&server, &cookie, "mode=ai-vs-ai&map=random50&ai=gambit"), &[]).unwrap();
    drop((watcher, slow));
    wait_until("no search is left", || server.get("/metrics").text().contains("\nval_wars_searches 0\n"));
}

#[test]
fn an_unknown_value_is_named_with_its_choices_and_an_unknown_game_says_so() {
    let server = Server::start(&[]);
    for (query, words) in [
        ("map=moon", ["\"moon\"", "crown14"]),
        ("ai=hal", ["\"hal\"", "feint"]),
        ("seed=-1", ["\"-1\"", "whole number"]),
    ] {
        let answer = server.post(&format!("/api/wars/games?{query}"), &[], "");
        assert!(answer.status == 400 && words.iter().all(|word| answer.text().contains(word)), "{}", answer.text());
    }
    assert_eq!(close_code(&server, "/wars/g/nothing/ws"), 4002);
    assert_eq!(server.get("/api/wars").json()["maps"].as_array().unwrap().len(), Map::ALL.len());
}

#[test]
fn new_games_are_limited_for_an_address() {
    let server = Server::start(&[]);
    let create_from = |address| server.post("/api/wars/games", &[("x-forwarded-for", address)], "");
    assert!((0..30).all(|_| create_from("192.0.2.1").status == 200));
    assert!(create_from("192.0.2.1").text().contains("many games"));
    assert_eq!(create_from("192.0.2.2").status, 200);
}

#[test]
fn a_game_and_the_cookie_that_owns_it_last_180_days_from_the_last_move() {
    let data = tempfile::TempDir::new().unwrap();
    let server = Server::run(val(data.path(), &[]));
    assert!(server.get("/wars").header("set-cookie").contains(&format!("Max-Age={}", 180 * 24 * 3600)));
    let cookie = server.cookie();
    let [forgotten, played] = [0; 2].map(|_| create_game(&server, &cookie, "mode=hot-seat"));
    let kept_after = |ageing| {
        block_on(execute_sql(data.path(), ageing));
        // A new game is what clears old ones away.
        create_game(&server, &cookie, "");
        block_on(async {
            let store = Store::open(data.path()).await.unwrap();
            let is_kept =
                async |socket: &str| store.load_game(socket.split('/').nth(3).unwrap()).await.unwrap().is_some();
            [is_kept(&forgotten).await, is_kept(&played).await]
        })
    };
    assert_eq!(kept_after("UPDATE wars_games SET changed_at = changed_at - 179 * 86400"), [true, true]);
    let (mut player, _) = join(&server, &played, &cookie);
    player.send(end_turn());
    state_of_turn(&mut player, 2);
    assert_eq!(kept_after("UPDATE wars_games SET changed_at = changed_at - 2 * 86400"), [false, true]);
}

#[test]
fn another_sites_page_cannot_make_a_game() {
    assert_eq!(Server::start(&[]).post("/api/wars/games", &[("origin", "https://other.example")], "").status, 403);
}

#[test]
fn spectators_are_limited_and_never_keep_a_player_out() {
    let server = Server::start(&[]);
    let cookie = server.cookie();
    let socket = create_game(&server, &cookie, "mode=hot-seat");
    let _spectators = [0; 32].map(|_| Client::connect(&server, &socket, &[]).unwrap());
    assert_eq!(close_code(&server, &socket), 4003);
    assert_eq!(join(&server, &socket, &cookie).0.hello["sides"], json!(["south", "north"]));
}

#[test]
fn a_flood_of_requests_closes_its_socket() {
    let server = Server::start(&[]);
    let cookie = server.cookie();
    let (mut player, _) = join(&server, &create_game(&server, &cookie, "mode=hot-seat"), &cookie);
    let shown = Message::text(json!({ "type": "shown", "turn": 1 }).to_string());
    (0..1000).for_each(|_| player.socket.write(shown.clone()).unwrap());
    player.socket.flush().unwrap();
    assert_eq!(player.close_code(), 1008);
}

#[test]
fn the_friend_still_has_the_north_on_another_server() {
    let data = tempfile::TempDir::new().unwrap();
    let [first, second] = [0; 2].map(|_| Server::run(val(data.path(), &[])));
    let [creator, friend, stranger] = [0; 3].map(|_| first.cookie());
    let socket = create_game(&first, &creator, "mode=friend");
    join(&first, &socket, &friend);
    let sides = [stranger, friend].map(|cookie| join(&second, &socket, &cookie).0.hello["sides"].take());
    assert_eq!(sides, [json!([]), json!(["north"])]);
}

#[test]
fn options_may_come_in_a_json_body_however_it_is_labelled() {
    let server = Server::start(&[]);
    let options_of = |query: &str, content_type: &str, body: &str| {
        let created = server.post(&format!("/api/wars/games?{query}"), &[("content-type", content_type)], body).json();
        let socket = format!("/wars/g/{}/ws", created["id"].as_str().unwrap());
        Client::connect(&server, &socket, &[]).unwrap().hello["terms"].take()
    };
    let wanted = json!({ "map": "random20", "seed": 12, "mode": "hot-seat", "ai": "feint", "rival": "feint" });
    let as_typed = "\u{feff}{\"Map\": \"Random20\", \"seed\": \"12\", \"ai\": \"Feint\", \"rival\": null}\r\n";
    assert_eq!(options_of("", "application/json", &wanted.to_string()), wanted);
    assert_eq!(options_of("map=Two+Fords&amp;mode=hotseat", "application/x-www-form-urlencoded", as_typed), wanted);

    for (body, words) in [
        (r#"{"mpa": "ford10"}"#, "no option called \"mpa\""),
        (r#"{"map": "moon"}"#, "crown14"),
        (r#"{"seed": 1.5}"#, "whole number"),
        ("[]", "not right"),
        ("map=ford10", "not right"),
    ] {
        let answer = server.post("/api/wars/games", &[], body);
        assert!(answer.status == 400 && answer.text().contains(words), "{body}: {}", answer.text());
    }
}

#[test]
fn friends_who_both_ask_twice_for_a_rematch_get_one_game_and_keep_their_sides() {
    let server = Server::start(&[]);
    let cookies = [0; 3].map(|_| server.cookie());
    let socket = create_game(&server, &cookies[0], "mode=friend&map=ford10");
    let [mut south, mut north, mut spectator] = cookies.each_ref().map(|cookie| join(&server, &socket, cookie).0);
    let rematch = || json!({ "type": "rematch" });
    south.send(rematch());
    assert_eq!(south.notice("refused")["message"], "This game is not over yet.");
    south.send(json!({ "type": "resign" }));
    state_where(&mut spectator, |state| state["outcome"].is_object());
    spectator.send(rematch());
    assert!(spectator.notice("refused")["message"].as_str().unwrap().contains("watching"));

    (0..2).for_each(|_| [&mut south, &mut north].into_iter().for_each(|player| player.send(rematch())));
    let ids =
        [south, north].map(|mut player| state_where(&mut player, |it| it["rematch"].is_string())["rematch"].take());
    assert_eq!([&ids[1], &join(&server, &socket, &cookies[0]).1["rematch"]], [&ids[0]; 2]);
    assert_eq!(spectator.notice("state")["rematch"], Value::Null);

    let next = format!("/wars/g/{}/ws", ids[0].as_str().unwrap());
    let hellos = [2, 1, 0].map(|visitor| join(&server, &next, &cookies[visitor]).0.hello);
    assert_eq!(hellos.each_ref().map(|hello| hello["sides"].clone()), [json!([]), json!(["north"]), json!(["south"])]);
    assert_eq!(hellos[0]["terms"]["map"], "ford10");
}

#[test]
fn a_delta_is_under_half_of_the_state_even_for_a_move_in_a_crowded_camp() {
    let server = Server::start(&[]);
    let cookie = server.cookie();
    let socket = create_game(&server, &cookie, "mode=hot-seat&map=random50");
    let (mut whole, opening) = join(&server, &socket, &cookie);
    let (mut deltas, _) = join(&server, &format!("{socket}?deltas=true"), &cookie);
    whole.send(any_move(&opening));
    let [whole, delta] = [&mut whole, &mut deltas].map(|client| client.notice("state"));
    let [whole_bytes, delta_bytes] = [&whole, &delta].map(|state| state.to_string().len());
    assert!(delta_bytes < whole_bytes / 2, "{delta_bytes} of {whole_bytes}");
    assert_eq!(whole["position"]["heights"], opening["position"]["heights"]);
}

#[test]
fn moving_and_undoing_draws_a_bounded_rate_over_all_of_an_addresss_sockets() {
    let server = Server::start(&[]);
    let (cookie, started) = (server.cookie(), Instant::now());
    let socket = create_game(&server, &cookie, "mode=hot-seat&map=random50");
    let (mut player, opening) = join(&server, &socket, &cookie);
    let mut crowd = [0; 32].map(|_| Client::connect(&server, &socket, &[("x-forwarded-for", "192.0.2.1")]).unwrap());
    for request in [any_move(&opening), json!({ "type": "undo" })].iter().cycle().take(20) {
        player.send(request.clone());
        player.notice("state");
    }
    let received: usize = crowd.iter_mut().flat_map(drain).map(|message| message.len()).sum();
    // Without the limit it would be 30 MB.
    let allowed = (4096.0 + 512.0 * started.elapsed().as_secs_f64()) * 1024.0;
    assert!((2e6..allowed).contains(&(received as f64)), "{received} of {allowed}");
}
