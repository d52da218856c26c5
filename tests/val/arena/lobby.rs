//! A room's lobby and options, its pause, and the way back with a result.

use super::harness::*;
use serde_json::{Value, json};

const HOST: usize = 0;
const GUEST: usize = 1;

fn request(name: &str) -> Value {
    json!({"type": name})
}

fn options(changes: Value) -> Value {
    json!({"type": "options", "options": changes})
}

fn occupied_seats(client: &Client) -> Vec<usize> {
    client.snapshot.view.board.players.iter().filter(|player| !player.empty).map(|player| player.seat).collect()
}

#[test]
fn a_lobby_warms_up_on_the_rooms_map_and_counts_nothing_until_its_host_starts() {
    let mut game = TestMatch::room_with(json!({"lobby": true, "map": "Bazaar"})).with_visitors(2);
    game.until(|game| game[HOST].snapshot.view.board.players.iter().any(|player| player.kills > 0));
    // Everybody being ready starts nothing by itself.
    [HOST, GUEST].into_iter().for_each(|client| _ = game.ask(client, request("ready")));
    assert_eq!(
        (game.run(seconds(2)).arena.status().phase, &game.listing(GUEST)["ready"]),
        (Phase::Lobby, &json!(true))
    );
    assert_eq!((&game[GUEST].hello["map"]["name"], game.replay.len()), (&json!("Bazaar"), 0));

    assert_eq!(game.ask(GUEST, request("start")), Some("not_the_maker"));
    assert_eq!(game.ask(HOST, request("start")), None);
    let board = &game[GUEST].snapshot.view.board;
    assert_eq!((board.round.phase, board.round.number), (Phase::Buy, 1));
    assert!(board.players.iter().all(|player| player.kills + player.deaths == 0) && !game[GUEST].snapshot.link.ready);
    // A second click must not restart the match.
    assert_eq!(game.ask(HOST, request("start")), Some("not_in_lobby"));
}

#[test]
fn a_room_with_no_options_has_no_lobby_until_its_host_opens_one() {
    let mut game = TestMatch::room_with(json!({})).with_visitors(1);
    assert_eq!((game.arena.status().phase, occupied_seats(&game[HOST]).len()), (Phase::Buy, 10));
    assert_eq!(game.ask(HOST, options(json!({"team_size": 2}))), Some("not_in_lobby"));
    assert_eq!(game[HOST].room["options"]["team_size"], 5);
    assert_eq!(game.ask(HOST, request("lobby")), None);
    assert_eq!((game.arena.status().phase, game.results.len()), (Phase::Lobby, 0));
}

#[test]
fn options_apply_at_once_and_a_bad_one_changes_nothing() {
    let mut game = TestMatch::room_with(json!({"lobby": true})).with_visitors(5);
    for (changes, refusal) in [
        (json!({"team_size": 0}), "bad_team_size"),
        (json!({"team_size": 6, "bots": "hard"}), "bad_team_size"),
        (json!({"map": "Moon"}), "unknown_map"),
        (json!({"bots": "fierce"}), "bad_options"),
        (json!({"gravity": 1}), "bad_options"),
    ] {
        assert_eq!(game.ask(HOST, options(changes)), Some(refusal));
    }
    assert_eq!(game[GUEST].room["options"]["bots"], "normal");

    game.ask(HOST, options(json!({"team_size": 2})));
    assert_eq!((occupied_seats(&game[HOST]), game[4].spectate_reason()), (vec![0, 1, 5, 6], Some("full")));
    game.ask(HOST, options(json!({"team_size": 4, "bots": "none", "map": "bazaar"})));
    assert_eq!((occupied_seats(&game[HOST]).len(), &game[4].hello["map"]["name"]), (5, &json!("Bazaar")));
    assert_eq!(game.arena.status().phase, Phase::Lobby);
}

#[test]
fn with_no_bots_nobody_else_plays_and_a_late_arrival_waits_for_the_next_round() {
    let mut game = TestMatch::room_with(json!({"bots": "none", "team_size": 2})).with_visitors(2);
    assert!(game[HOST].has_spike());
    let start = game.until_phase(Phase::Live)[GUEST].snapshot.view.me.position();
    let late = game.run(seconds(20)).join(2, 2);
    assert_eq!((game[GUEST].snapshot.link.control, game[GUEST].snapshot.view.me.position()), (Control::You, start));
    assert_eq!((occupied_seats(&game[HOST]), game[late].snapshot.link.control), (vec![0, 1, 5], Control::Dead));
    assert_eq!(game.until_phase(Phase::Buy).run(1)[late].snapshot.link.control, Control::You);
}

#[test]
fn a_pause_holds_the_buy_phase_at_once_and_leaves_time_to_get_ready() {
    let mut game = TestMatch::room_with(json!({"team_size": 1})).with_visitors(2);
    assert_eq!(game.ask(GUEST, request("pause")), Some("not_the_maker"));
    [HOST, GUEST].into_iter().for_each(|client| _ = game.request(client, request("ready")));
    // Twice, as by a double click.
    assert_eq!([0, 1].map(|_| game.ask(HOST, request("pause")).is_none()), [true; 2]);
    let before = game[GUEST].snapshot.view.clone();
    game.hold(GUEST, Command { forward: 1, ..Command::default() }).run(seconds(40));
    let after = &game[GUEST].snapshot.view;
    assert_eq!((after.board.round.phase, after.board.round.clock), (Phase::Paused, before.board.round.clock));
    assert_eq!((after.me.position(), game[GUEST].alerts()), (before.me.position(), vec!["paused"]));
    assert_eq!(game.ask(GUEST, json!({"type": "buy", "item": "ghost"})), None);

    game.ask(HOST, request("resume"));
    assert_eq!(game.run(seconds(4)).arena.status().phase, Phase::Buy);
    assert_ne!(game[GUEST].snapshot.view.me.position(), before.me.position());
    assert_eq!(game.run(seconds(1)).arena.status().phase, Phase::Live);
}

#[test]
fn a_pause_asked_for_in_mid_round_is_had_whole_in_the_next_buy_phase() {
    let mut game = TestMatch::room_with(json!({"team_size": 2})).with_visitors(2);
    game.until_phase(Phase::Live).ask(HOST, request("pause"));
    assert_eq!((game.arena.status().phase, &game[GUEST].room["pause"]), (Phase::Live, &json!(true)));
    game.until_phase(Phase::Over).until(|game| game.arena.status().round == 2);
    let recorded = game.replay.len();
    let round = game.run(seconds(120))[GUEST].snapshot.view.board.round;
    assert_eq!((round.phase, round.clock, game.replay.len()), (Phase::Paused, seconds(15), recorded));
    game.ask(HOST, request("resume"));
    assert_eq!(game.run(seconds(14)).arena.status().phase, Phase::Buy);
}

#[test]
fn a_lobby_and_a_deathmatch_cannot_be_paused() {
    for options in [json!({"lobby": true}), json!({"mode": "deathmatch"})] {
        assert_eq!(TestMatch::room_with(options).with_visitors(1).ask(HOST, request("pause")), Some("cannot_pause"));
    }
}

#[test]
fn after_a_match_the_room_is_back_in_its_lobby_with_the_result_and_the_same_teams() {
    let mut game = TestMatch::room_with(json!({"lobby": true, "length": "short", "team_size": 2})).with_visitors(3);
    game.ask(HOST, json!({"type": "team_name", "team": 0, "name": "Gulls"}));
    let seats = [0, 1, 2].map(|client| game[client].seat());
    game.ask(HOST, request("start"));
    game.until_phase(Phase::Lobby).run(seconds(1));
    let [result] = &game.results[..] else { panic!("a warm-up must give no result") };
    assert_eq!([0, 1].map(|team| result.team_names.of(team)), ["Gulls", "Team 2"]);
    let standing = |team: usize| json!({"name": (["Gulls", "Team 2"][team]), "score": result.score[team]});
    let standings = [standing(result.winner), standing(1 - result.winner)];
    let listed = json!([{"id": result.id, "mode": "spike", "map": result.map, "standings": standings}]);
    assert_eq!((&game[GUEST].room["results"], [0, 1, 2].map(|client| game[client].seat())), (&listed, seats));
    // Nobody pressed a key for a whole match, but a lobby holds that against no one.
    assert!(game[HOST].roster().as_array().unwrap().iter().all(|entry| entry["idle"].is_null()));

    assert_eq!(game.ask(HOST, request("start")), None);
    assert_eq!((game.arena.status().phase, game.arena.status().score), (Phase::Buy, [0, 0]));
}

#[test]
fn a_deathmatch_room_seats_twice_its_team_size_and_lists_its_best_two() {
    let room = json!({"lobby": true, "mode": "deathmatch", "length": "short", "team_size": 2});
    let mut game = TestMatch::room_with(room).with_visitors(5);
    assert_eq!((occupied_seats(&game[HOST]).len(), game[4].seat()), (4, None));
    assert_eq!(game.ask(HOST, request("shuffle")), Some("unknown_team"));
    game.ask(HOST, request("start"));
    game.ask(HOST, json!({"type": "swap", "members": [game[1].member(), game[4].member()]}));
    assert_eq!((game[1].seat(), game[4].seat().is_some()), (None, true));
    game.until_phase(Phase::Lobby).run(1);
    let scores = game[HOST].room["results"][0]["standings"].as_array().unwrap().iter().map(|it| it["score"].clone());
    assert_eq!(scores.collect::<Vec<_>>(), game.results[0].score.map(Value::from));
}

#[test]
fn a_host_who_presses_no_key_keeps_the_seat_that_an_idle_guest_loses() {
    let mut game = TestMatch::room_with(json!({"team_size": 1})).with_visitors(4);
    game.until(|game| game.arena.status().round == 5);
    assert_eq!((game[HOST].seat(), game[GUEST].spectate_reason()), (Some(0), Some("idle")));
    assert!(!game[HOST].alerts().contains(&"idle_warning"));
}

#[test]
fn the_room_is_handed_over_and_passes_to_the_bench_if_that_has_been_there_longest() {
    let mut game = TestMatch::room_with(json!({"lobby": true})).with_visitors(4);
    let hand_over = |game: &TestMatch, client: usize| json!({"type": "hand_over", "member": game[client].member()});
    game.leave(3);
    assert_eq!(game.ask(HOST, hand_over(&game, 3)), Some("member_away"));
    assert_eq!(game.ask(HOST, hand_over(&game, 2)), None);
    assert_eq!([0, 2].map(|client| game[client].hello["room"]["maker"] == true), [false, true]);
    assert_eq!(game.ask(HOST, request("start")), Some("not_the_maker"));

    game.ask(HOST, request("bench"));
    game.leave(2).run(seconds(61));
    assert_eq!(game[GUEST].room["host"], game[HOST].member());
    assert_eq!(game.ask(HOST, request("start")), None);
}

#[test]
fn a_flood_of_changes_is_refused_or_sent_on_only_a_few_times_a_second() {
    let mut game = TestMatch::room_with(json!({"lobby": true})).with_visitors(2);
    (0..25).for_each(|_| _ = game.request(HOST, request("shuffle")));
    assert_eq!(game[HOST].last_refusal(), Some("too_fast"));
    let mut changes = 0;
    for tick in 0..64 {
        let before = game[HOST].room.clone();
        changes +=
            usize::from(game.request(GUEST, json!({"type": "ready", "ready": tick % 2 == 0}))[HOST].room != before);
    }
    assert!((1..=8).contains(&changes), "{changes}");
}
