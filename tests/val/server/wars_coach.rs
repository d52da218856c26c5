//! The hex game's coach, over a game's socket.

use super::client::Client;
use super::harness::{Server, val};
use super::wars::{create_game, end_turn, join, state_of_turn, state_where};
use serde_json::{Value, json};
use std::sync::atomic::AtomicBool;
use val::wars::Game;
use val::wars::ai::Engine;
use val::wars::maps::{Map, Scenario};

/// Gives the final answer, and the percentages that came before it.
fn ask_with_progress(client: &mut Client, mut question: Value) -> (Value, Vec<u64>) {
    question["type"] = json!("coach");
    client.send(question);
    let mut percentages = Vec::new();
    loop {
        let answer = client.notice("coach");
        match answer["percent"].as_u64() {
            Some(percent) => percentages.push(percent),
            None => return (answer, percentages),
        }
    }
}

fn ask(client: &mut Client, question: Value) -> Value {
    ask_with_progress(client, question).0
}

fn hint() -> Value {
    json!({ "question": "hint" })
}

fn review() -> Value {
    json!({ "question": "review" })
}

fn go_on(turn: u64, side: &str, better: bool) -> Value {
    json!({ "question": "go_on", "turn": turn, "side": side, "better": better })
}

fn every_question() -> [Value; 4] {
    [hint(), review(), json!({ "question": "playback", "turn": 1 }), go_on(1, "south", false)]
}

#[track_caller]
fn assert_declined(answer: &Value, why: &str) {
    assert!(answer["message"].as_str().is_some_and(|message| message.contains(why)), "{answer}");
}

fn resign(client: &mut Client) -> Value {
    client.send(json!({ "type": "resign" }));
    state_where(client, |state| state["outcome"].is_object())
}

fn socket_of(id: &Value) -> String {
    format!("/wars/g/{}/ws", id.as_str().unwrap())
}

#[test]
fn a_hint_can_be_played_and_is_remembered_through_a_crash() {
    let data = tempfile::TempDir::new().unwrap();
    let mut server = Server::run(val(data.path(), &[]));
    let cookie = server.cookie();
    let socket = create_game(&server, &cookie, "map=mirror8&ai=level-1&rules=advanced");
    let (mut player, opening) = join(&server, &socket, &cookie);
    assert_eq!(opening["coach"], json!({ "hints": true, "hint_forfeits": true, "review": false }));
    let (mut spectator, _) = join(&server, &socket, &server.cookie());
    assert_declined(&ask(&mut spectator, hint()), "your own games");
    let answer = ask(&mut player, hint());
    server.signal("KILL");
    server.exit_status();

    let server = Server::run(val(data.path(), &[]));
    let (mut player, resumed) = join(&server, &socket, &cookie);
    assert_eq!((&resumed["coach"]["hint_forfeits"], &resumed["position"]), (&json!(false), &opening["position"]));
    player.send(json!({ "type": "order", "order": answer["hint"]["orders"][0] }));
    assert_ne!(player.notice("state")["position"], opening["position"]);
}

#[test]
fn nobody_is_coached_on_an_undecided_game_between_people_by_any_door() {
    let server = Server::start(&[]);
    let cookies = [0; 3].map(|_| server.cookie());
    let socket = create_game(&server, &cookies[0], "map=mirror8&mode=friend");
    let mut visitors = cookies.each_ref().map(|cookie| join(&server, &socket, cookie).0);
    visitors[0].send(end_turn());
    state_of_turn(&mut visitors[1], 2);
    for visitor in &mut visitors {
        every_question().into_iter().for_each(|question| assert_eq!(ask(visitor, question)["answer"], "declined"));
    }

    // Nor on a copy of it, played at one screen or against the computer.
    let open = |cookie, query| join(&server, &create_game(&server, cookie, query), cookie).0;
    let [mut copy, mut against_computer] =
        ["map=mirror8&mode=hot-seat", "map=mirror8"].map(|query| open(&cookies[1], query));
    resign(&mut copy);
    for question in every_question() {
        let answer = ask(if question == hint() { &mut against_computer } else { &mut copy }, question);
        assert_eq!(socket_of(&answer["undecided_game"]), socket);
    }
    assert_eq!(ask(&mut open(&cookies[1], "map=ford10"), hint())["answer"], "hint");

    resign(&mut visitors[0]);
    assert_eq!(ask(&mut against_computer, hint())["answer"], "hint");
    let answers = visitors.each_mut().map(|visitor| ask(visitor, review()));
    assert_eq!(answers[0]["review"]["sides"].as_array().unwrap().len(), 2);
    assert!(answers.iter().all(|answer| *answer == answers[0]));

    // A rematch has the same opening, so the game before is closed to its players once it is under way.
    visitors[0].send(json!({ "type": "rematch" }));
    let rematch = socket_of(&state_where(&mut visitors[0], |state| state["rematch"].is_string())["rematch"]);
    assert_eq!(ask(&mut against_computer, hint())["answer"], "hint", "an offer alone changes nothing");
    let mut players = [0, 1].map(|player| join(&server, &rematch, &cookies[player]).0);
    assert_eq!(ask(&mut visitors[1], review())["answer"], "review");
    assert_eq!(socket_of(&ask(&mut against_computer, hint())["undecided_game"]), rematch);
    let first = players.iter_mut().find(|player| player.hello["sides"][0] == "south").unwrap();
    first.send(end_turn());
    state_of_turn(first, 2);
    assert_eq!(socket_of(&ask(&mut visitors[1], review())["undecided_game"]), rematch);
    assert_eq!(ask(&mut visitors[2], review())["answer"], "review");
}

#[test]
fn a_review_shows_the_better_turn_and_either_side_can_go_on_from_it() {
    let server = Server::start(&[]);
    let cookie = server.cookie();
    let socket = create_game(&server, &cookie, "map=mirror8&mode=hot-seat&ai=level-1");
    let (mut player, mut state) = join(&server, &socket, &cookie);
    // The south marches into range without shooting, and the north only passes.
    let mut game = Game::from_scenario(Map::Mirror8.scenario(None), 0, false);
    let never = AtomicBool::new(false);
    let reckless: Engine = "marshal-easy".parse().unwrap();
    for turn in [3, 5] {
        let orders = reckless.play_turn(&mut game, 1, &never).unwrap().orders;
        let moves = orders.iter().map(|order| json!(order)).take_while(|order| order["do"] == "move");
        moves.for_each(|order| player.send(json!({ "type": "order", "order": order })));
        [end_turn(), end_turn()].into_iter().for_each(|request| player.send(request));
        state = state_of_turn(&mut player, turn);
        let position = serde_json::from_value(state["position"].clone()).unwrap();
        let scenario = Scenario { opening: position, prizes: Vec::new() };
        game = Game::from_scenario(scenario, 0, false);
    }
    assert_eq!(resign(&mut player)["coach"]["review"], true);

    let (answer, percentages) = ask_with_progress(&mut player, review());
    assert!(!percentages.is_empty() && percentages.is_sorted(), "{percentages:?}");
    assert_eq!(ask_with_progress(&mut player, review()), (answer.clone(), Vec::new()));
    let turn = answer["review"]["sides"][1]["mistakes"][0]["turn"].as_u64().unwrap();
    let playback = ask(&mut player, json!({ "question": "playback", "turn": turn }));
    assert_eq!(playback["played"]["events"][0]["event"], "turn_started");
    assert_declined(&ask(&mut player, go_on(77, "south", true)), "did not pick out");

    let after_better = socket_of(&ask(&mut player, go_on(turn, "south", true))["id"]);
    assert_eq!(join(&server, &after_better, &cookie).1["position"], playback["better"]["after"]);

    // As the north, from the south's turn: the computer moves first.
    let as_north = socket_of(&ask(&mut player, go_on(5, "north", false))["id"]);
    let mut north = Client::connect(&server, &as_north, &[("cookie", &cookie)]).unwrap();
    assert_eq!(
        state_of_turn(&mut north, 6)["coach"],
        json!({ "hints": true, "hint_forfeits": false, "review": false })
    );
    assert_eq!((&north.hello["sides"], &north.hello["terms"]["mode"]), (&json!(["north"]), &json!("human-vs-ai")));
    north.send(json!({ "type": "recall", "turn": 5 }));
    assert_eq!(north.notice("recalled")["before"], state["position"]);
}

#[test]
fn new_reviews_and_questions_are_limited_and_a_known_review_is_not_worked_out_again() {
    let server = Server::start(&[]);
    let cookie = server.cookie();
    let finished = || {
        // Loopback counts as a proxy, so a socket has an address only if it names one.
        let headers = [("cookie", cookie.as_str()), ("x-forwarded-for", "192.0.2.1")];
        let mut player = Client::connect(&server, &create_game(&server, &cookie, "map=mirror8"), &headers).unwrap();
        player.notice("state");
        resign(&mut player);
        player
    };
    let mut first = finished();
    (0..11).for_each(|_| assert_eq!(ask(&mut first, review())["answer"], "review"));
    // A slow machine earns a few more while it waits.
    let granted = (0..25).take_while(|_| ask(&mut finished(), review())["answer"] == "review").count();
    assert!((9..25).contains(&granted), "{granted}");

    assert_eq!(ask(&mut first, review())["answer"], "review");
    (0..70).for_each(|_| first.send(json!({ "type": "coach", "question": "hint" })));
    let is_limited = |answer: Value| answer["message"].as_str().unwrap().contains("a lot lately");
    assert!(std::iter::repeat_with(|| first.notice("coach")).any(is_limited));
}
