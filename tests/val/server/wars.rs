use super::client::Client;
use super::clock::block_on;
use super::harness::{Server, val, wait_until};
use super::history::meddle;
use serde_json::{Value, json};
use tungstenite::Message;
use val::store::Store;
use val::wars::maps::Map;

fn make(server: &Server, cookie: &str, query: &str) -> String {
    let made = server.post(&format!("/api/wars/games?{query}"), &[("cookie", cookie)], "").json();
    format!("/wars/g/{}/ws", made["id"].as_str().unwrap())
}

fn sit(server: &Server, socket: &str, cookie: &str) -> (Client, Value) {
    let mut client = Client::connect(server, socket, &[("cookie", cookie)]).unwrap();
    let state = client.notice("state");
    (client, state)
}

fn turned_away_with(server: &Server, socket: &str) -> u16 {
    let (mut socket, _) = tungstenite::connect(format!("ws://{}{socket}", server.address)).unwrap();
    let Message::Close(Some(frame)) = socket.read().unwrap() else { panic!("it was let in") };
    frame.code.into()
}

fn a_move(state: &Value) -> Value {
    let advice = state["advice"].as_array().unwrap().iter().find(|advice| advice["reach"][0].is_object()).unwrap();
    let to = advice["reach"][0]["path"].as_array().unwrap().last().unwrap();
    json!({ "type": "order", "order": { "do": "move", "unit": advice["unit"], "to": to } })
}

fn end_turn() -> Value {
    json!({ "type": "order", "order": { "do": "end_turn" } })
}

fn state_of_turn(client: &mut Client, turn: u64) -> Value {
    std::iter::repeat_with(|| client.notice("state")).find(|state| state["position"]["turn"] == turn).unwrap()
}

#[test]
fn the_computer_answers_and_the_game_resumes_mid_turn_after_sigkill() {
    let data = tempfile::TempDir::new().unwrap();
    let mut server = Server::run(val(data.path(), &[]));
    let cookie = server.cookie();
    let socket = make(&server, &cookie, "MAP=Crown14&mode=human-vs-ai&ai=+feint&utm_source=x");
    let (mut player, _) = sit(&server, &socket, &cookie);
    assert_eq!((&player.hello["sides"], &player.hello["terms"]["ai"]), (&json!(["south"]), &json!("feint")));
    player.send(end_turn());
    let third = state_of_turn(&mut player, 3);
    player.send(a_move(&third));
    let moved = player.notice("state");
    assert_eq!((&moved["events"][0]["event"], &moved["can_undo"]), (&json!("unit_moved"), &json!(true)));
    server.signal("KILL");
    server.exit_status();

    let server = Server::run(val(data.path(), &[]));
    let (mut player, resumed) = sit(&server, &socket, &cookie);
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
    let socket = make(&server, &cookies[0], "mode=friend");
    let (mut south, opening) = sit(&server, &socket, &cookies[0]);
    let [(mut north, _), (mut onlooker, _)] = [1, 2].map(|visitor| sit(&server, &socket, &cookies[visitor]));
    assert_eq!([&north.hello["sides"], &onlooker.hello["sides"]], [&json!(["north"]), &json!([])]);
    assert_eq!([&opening["awaiting_friend"], &south.notice("state")["awaiting_friend"]], [true, false]);

    for (client, why) in [(&mut north, "not your turn"), (&mut onlooker, "watching")] {
        client.send(a_move(&opening));
        assert!(client.notice("refused")["message"].as_str().unwrap().contains(why));
    }
    north.send(json!({ "type": "resign" }));
    assert_eq!(onlooker.notice("state")["outcome"], json!({ "winner": "south", "ending": "resignation" }));
    onlooker.send(json!({ "type": "order", "order": { "do": "fly" } }));
    assert_eq!(onlooker.close_code(), 1007);
}

#[test]
fn two_computers_play_no_further_than_is_watched_and_stop_when_nobody_is() {
    let server = Server::start(&[]);
    let cookie = server.cookie();
    let socket = make(&server, &cookie, "mode=ai-vs-ai&map=mirror8&ai=baseline");
    let mut watcher = Client::connect(&server, &socket, &[]).unwrap();
    state_of_turn(&mut watcher, 2);
    watcher.notice("beat");
    assert_eq!(sit(&server, &socket, &cookie).1["position"]["turn"], 2);
    watcher.send(json!({ "type": "shown", "turn": 2 }));
    state_of_turn(&mut watcher, 4);

    let slow = Client::connect(&server, &make(&server, &cookie, "mode=ai-vs-ai&map=random50&ai=gambit"), &[]).unwrap();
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
    assert_eq!(turned_away_with(&server, "/wars/g/nothing/ws"), 4002);
    assert_eq!(server.get("/api/wars").json()["maps"].as_array().unwrap().len(), Map::ALL.len());
}

#[test]
fn new_games_are_limited_for_an_address() {
    let server = Server::start(&[]);
    let make_from = |address| server.post("/api/wars/games", &[("x-forwarded-for", address)], "");
    assert!((0..30).all(|_| make_from("192.0.2.1").status == 200));
    assert!(make_from("192.0.2.1").text().contains("many games"));
    assert_eq!(make_from("192.0.2.2").status, 200);
}

#[test]
fn a_process_with_an_older_copy_of_a_game_cannot_write_over_a_newer_one() {
    let data = tempfile::TempDir::new().unwrap();
    let [old, new] = [0; 2].map(|_| Server::run(val(data.path(), &[])));
    let cookie = old.cookie();
    let socket = make(&old, &cookie, "mode=hot-seat");
    let [(mut stale, _), (mut current, _)] = [&old, &new].map(|server| sit(server, &socket, &cookie));
    (0..3).for_each(|_| current.send(end_turn()));
    let latest = state_of_turn(&mut current, 4);
    stale.send(end_turn());
    assert_eq!(stale.close_code(), 1001);
    assert_eq!(sit(&old, &socket, &cookie).1["position"], latest["position"]);
}

#[test]
fn a_game_and_the_cookie_that_owns_it_last_180_days_from_the_last_move() {
    let data = tempfile::TempDir::new().unwrap();
    let server = Server::run(val(data.path(), &[]));
    assert!(server.get("/wars").header("set-cookie").contains(&format!("Max-Age={}", 180 * 24 * 3600)));
    let cookie = server.cookie();
    let [forgotten, played] = [0; 2].map(|_| make(&server, &cookie, "mode=hot-seat"));
    let kept_after = |ageing| {
        block_on(meddle(data.path(), ageing));
        // A new game is what clears old ones away.
        make(&server, &cookie, "");
        block_on(async {
            let store = Store::open(data.path()).await.unwrap();
            let is_kept =
                async |socket: &str| store.load_game(socket.split('/').nth(3).unwrap()).await.unwrap().is_some();
            [is_kept(&forgotten).await, is_kept(&played).await]
        })
    };
    assert_eq!(kept_after("UPDATE wars_games SET changed_at = changed_at - 179 * 86400"), [true, true]);
    let (mut player, _) = sit(&server, &played, &cookie);
    player.send(end_turn());
    state_of_turn(&mut player, 2);
    assert_eq!(kept_after("UPDATE wars_games SET changed_at = changed_at - 2 * 86400"), [false, true]);
}

#[test]
fn another_sites_page_cannot_make_a_game() {
    assert_eq!(Server::start(&[]).post("/api/wars/games", &[("origin", "https://other.example")], "").status, 403);
}

#[test]
fn onlookers_are_limited_and_never_keep_a_player_out() {
    let server = Server::start(&[]);
    let cookie = server.cookie();
    let socket = make(&server, &cookie, "mode=hot-seat");
    let _onlookers = [0; 32].map(|_| Client::connect(&server, &socket, &[]).unwrap());
    assert_eq!(turned_away_with(&server, &socket), 4003);
    assert_eq!(sit(&server, &socket, &cookie).0.hello["sides"], json!(["south", "north"]));
}

#[test]
fn a_flood_of_requests_closes_its_socket() {
    let server = Server::start(&[]);
    let cookie = server.cookie();
    let (mut player, _) = sit(&server, &make(&server, &cookie, "mode=hot-seat"), &cookie);
    let shown = Message::text(json!({ "type": "shown", "turn": 1 }).to_string());
    (0..1000).for_each(|_| player.socket.write(shown.clone()).unwrap());
    player.socket.flush().unwrap();
    assert_eq!(player.close_code(), 1008);
}

#[test]
fn the_friend_still_has_the_north_on_another_server() {
    let data = tempfile::TempDir::new().unwrap();
    let [first, second] = [0; 2].map(|_| Server::run(val(data.path(), &[])));
    let [maker, friend, stranger] = [0; 3].map(|_| first.cookie());
    let socket = make(&first, &maker, "mode=friend");
    sit(&first, &socket, &friend);
    let sides = [stranger, friend].map(|cookie| sit(&second, &socket, &cookie).0.hello["sides"].take());
    assert_eq!(sides, [json!([]), json!(["north"])]);
}
