//! Arranging a room's teams and its bench, and keeping the teams' secrets while doing so.

use super::harness::*;
use rand::RngExt;
use serde_json::{Value, json};
use val::engine::random;

const HOST: usize = 0;

fn lobby(team_size: usize, visitors: u8) -> TestMatch {
    TestMatch::room_with(json!({"lobby": true, "team_size": team_size})).with_visitors(visitors)
}

/// Each client's team, or `-` for the bench.
fn teams(game: &TestMatch) -> String {
    let team = |client: &Client| client.seat().map_or('-', |seat| if seat < 5 { '0' } else { '1' });
    game.clients.iter().filter(|client| client.connected).map(team).collect()
}

fn swap(game: &TestMatch, one: usize, other: usize) -> Value {
    json!({"type": "swap", "members": [game[one].member(), game[other].member()]})
}

fn move_to(game: &TestMatch, client: usize, team: Option<usize>) -> Value {
    json!({"type": "move", "member": game[client].member(), "team": team})
}

#[test]
fn all_25_are_listed_under_names_of_their_own_and_share_the_chat() {
    let mut game = lobby(5, 25);
    let members = game[HOST].room["members"].as_array().unwrap();
    let names: Vec<_> = members.iter().map(|member| member["name"].as_str().unwrap()).collect();
    assert_eq!(names.iter().collect::<std::collections::BTreeSet<_>>().len(), 25);
    assert_eq!((names[24], members.iter().filter(|member| member["seat"].is_null()).count()), ("Guest 25", 15));
    assert_eq!(game.ask(3, json!({"type": "name", "name": "Guest 9"})), Some("name_taken"));

    for (speaker, to, text) in
        [(24, "all", "room"), (24, "spectators", "bench"), (HOST, "all", "hi"), (HOST, "team", "b")]
    {
        game.ask(speaker, json!({"type": "chat", "to": to, "text": text}));
    }
    let heard = |client: usize| game[client].notices.iter().filter_map(|it| it["text"].as_str()).collect::<Vec<_>>();
    assert_eq!((heard(1), heard(23)), (vec!["room", "hi"], vec!["room", "bench", "hi"]));
}

#[test]
fn the_host_swaps_between_full_teams_and_with_the_bench() {
    let mut game = lobby(2, 5);
    assert_eq!(teams(&game), "0101-");
    assert_eq!(game.ask(HOST, move_to(&game, 1, Some(0))), Some("team_full"));
    assert_eq!(game.ask(HOST, move_to(&game, 1, Some(2))), Some("unknown_team"));
    assert_eq!(game.ask(HOST, json!({"type": "move", "member": 1, "team": 0})), Some("unknown_member"));
    assert_eq!(game.ask(1, swap(&game, 1, 2)), Some("not_the_maker"));
    game.ask(HOST, swap(&game, 1, 2));
    assert_eq!(teams(&game), "0011-");
    game.ask(HOST, swap(&game, 4, HOST));
    assert_eq!((teams(&game), game[HOST].spectate_reason()), ("-0110".to_owned(), Some("benched")));
    game.ask(HOST, json!({"type": "team_name", "team": 0, "name": "Gulls"}));
    game.ask(HOST, json!({"type": "swap_sides"}));
    assert_eq!((teams(&game), &game[1].room["team_names"]), ("-1001".to_owned(), &json!([null, "Gulls"])));
}

#[test]
fn a_shuffle_makes_even_teams_that_vary() {
    let mut game = lobby(5, 7);
    let mut seen = std::collections::BTreeSet::new();
    for _ in 0..10 {
        assert_eq!(game.ask(HOST, json!({"type": "shuffle"})), None);
        assert_eq!((teams(&game).matches('0').count(), teams(&game).matches('1').count()), (4, 3));
        seen.insert(teams(&game));
    }
    assert!(seen.len() > 5);
    game.ask(HOST, json!({"type": "start"}));
    assert_eq!(game.ask(HOST, json!({"type": "shuffle"})), Some("not_in_lobby"));
}

#[test]
fn the_bench_keeps_its_order_through_a_reload_and_takes_turns() {
    let mut game = lobby(1, 5);
    game.ask(3, json!({"type": "bench"}));
    game.leave(2).run(seconds(5)).join(2, 2);
    // The clients are now visitors 0, 1, 3, 4 and 2, and 3 has chosen to sit out.
    assert_eq!(teams(&game), "01---");
    let turns = [0, 1].map(|_| {
        game.ask(HOST, json!({"type": "rotate_bench"}));
        teams(&game)
    });
    assert_eq!(turns, ["---10", "01---"]);
    assert_eq!(lobby(1, 2).ask(HOST, json!({"type": "rotate_bench"})), Some("bench_empty"));
}

#[test]
fn someone_on_the_bench_by_choice_or_by_the_host_stays_there_until_moved() {
    let mut game = lobby(5, 3);
    game.ask(1, json!({"type": "bench"}));
    game.ask(HOST, move_to(&game, 2, None));
    let reloaded = game.leave(2).join(2, 2);
    assert_eq!(teams(game.run(seconds(2))), "0--");
    game.ask(reloaded, json!({"type": "team", "team": 1}));
    assert_eq!(teams(&game), "0-1");
}

#[test]
fn locked_teams_change_only_by_the_host_and_newcomers_go_to_the_bench() {
    let mut game = lobby(5, 2);
    game.ask(HOST, json!({"type": "lock", "locked": true}));
    let late = [2, 3].map(|visitor| game.join(visitor, visitor));
    for (client, request) in [(1, json!({"type": "bench"})), (late[0], json!({"type": "team", "team": 0}))] {
        assert_eq!(game.ask(client, request), Some("teams_locked"));
    }
    game.ask(HOST, move_to(&game, late[0], Some(1)));
    assert_eq!((teams(&game), game[late[1]].spectate_reason()), ("011-".to_owned(), Some("benched")));
    game.ask(HOST, json!({"type": "lock", "locked": false}));
    assert_eq!(teams(&game), "0110");
}

#[test]
fn locking_cancels_a_guests_waiting_move_but_not_the_hosts() {
    let mut game = TestMatch::room_with(json!({})).with_visitors(3);
    game.until_phase(Phase::Live);
    assert_eq!(game.ask(1, json!({"type": "team", "team": 0})), Some("after_this_round"));
    game.ask(HOST, move_to(&game, 2, Some(1)));
    game.ask(HOST, json!({"type": "lock", "locked": true}));
    assert_eq!(teams(game.until_phase(Phase::Buy)), "011");
}

#[test]
fn a_team_name_is_clean_text_of_at_most_20_characters() {
    let mut game = lobby(5, 1);
    let name = |team: usize, name: &str| json!({"type": "team_name", "team": team, "name": name});
    assert_eq!(game.ask(HOST, name(0, " <b>\u{202e}Gulls\u{1b}</b> ")), None);
    assert_eq!(game.ask(HOST, name(1, &"x".repeat(21))), Some("bad_team_name"));
    assert_eq!(game.ask(HOST, name(1, "<B>gulls</B>")), Some("bad_team_name"));
    assert_eq!(game.ask(HOST, name(2, "Terns")), Some("unknown_team"));
    assert_eq!(game[HOST].room["team_names"], json!(["<b>Gulls</b>", null]));
    game.ask(HOST, name(0, ""));
    assert_eq!(game[HOST].room["team_names"][0], Value::Null);
}

#[test]
fn a_swap_in_mid_round_is_shown_to_everybody_and_made_when_the_round_ends() {
    let mut game = TestMatch::room_with(json!({"team_size": 1})).with_visitors(2);
    game.until_phase(Phase::Live);
    assert_eq!(game.ask(HOST, swap(&game, 0, 1)), None);
    assert_eq!((teams(&game), &game.listing(1)["moving"]), ("01".to_owned(), &json!({"team": 0})));
    assert_eq!(game.until(|game| teams(game) == "10").arena.status().phase, Phase::Over);
    assert!(game.run(16).listing(1)["moving"].is_null());
}

#[test]
fn neither_the_bench_nor_a_pause_is_a_way_onto_the_other_team_in_the_same_round() {
    let mut game = TestMatch::room_with(json!({"team_size": 2})).with_visitors(3);
    game.until_phase(Phase::Over).until_phase(Phase::Buy).ask(HOST, json!({"type": "pause"}));
    assert_eq!(game.ask(HOST, json!({"type": "team", "team": 1})), Some("after_this_round"));
    let frames = game[HOST].snapshot.link.frame;
    game.ask(HOST, json!({"type": "bench"}));
    assert_eq!((game[HOST].snapshot.link.frame, &game[HOST].hello["map"]), (frames, &Value::Null));
    game.ask(HOST, move_to(&game, HOST, Some(1)));
    assert_eq!(teams(&game), "-10");
    game.ask(HOST, json!({"type": "resume"}));
    assert_eq!(game.until(|game| teams(game) == "110").arena.status().phase, Phase::Over);
}

#[test]
fn a_visit_to_the_bench_is_no_second_life() {
    let mut game = TestMatch::room_with(json!({})).with_visitors(1);
    game.until(|game| game[HOST].snapshot.link.can_take_over);
    game.request(HOST, json!({"type": "bench"})).request(HOST, json!({"type": "team", "team": 0}));
    assert_eq!((game[HOST].seat(), game[HOST].snapshot.link.control), (Some(0), Control::Dead));
}

#[test]
fn whatever_the_host_and_guests_ask_nobody_is_sent_both_teams_views_while_a_round_is_played() {
    let mut rng = random::stream(1, "lineup", 0);
    let mut game = TestMatch::room_with(json!({"team_size": 2, "bots": "hard"})).with_visitors(6);
    let (mut seen, mut changes) = ([None; 6], 0);
    while game.arena.status().round < 6 {
        if rng.random_ratio(1, 40) {
            let [one, other] = [0, 1].map(|_| rng.random_range(0..6));
            let team = rng.random_range(0..2);
            let (sender, request) = match rng.random_range(0..8) {
                0 => (one, json!({"type": "bench"})),
                1 | 2 => (one, json!({"type": "team", "team": team})),
                3 => (HOST, move_to(&game, one, Some(team))),
                4 => (HOST, json!({"type": "lock", "locked": rng.random_ratio(1, 4)})),
                5 => (HOST, json!({"type": if rng.random_ratio(1, 4) { "pause" } else { "resume" }})),
                _ => (HOST, swap(&game, one, other)),
            };
            game.arena.receive_text(game[sender].id, &request.to_string());
        }
        let is_in_play = game.run(1).arena.status().phase.is_in_play();
        for (client, seen) in game.clients.iter().zip(&mut seen) {
            let team = client.seat().map(|_| client.snapshot.view.me.seat / 5);
            assert_eq!(team, client.seat().map(|seat| seat as usize / 5));
            assert!(client.seat().is_none_or(|seat| seat % 5 < 2));
            assert!(!is_in_play || team.zip(*seen).is_none_or(|(team, seen)| team == seen));
            changes += usize::from(is_in_play && team.is_some() && seen.is_none());
            *seen = team.or(*seen).filter(|_| is_in_play);
        }
    }
    assert!(changes > 4 * 5, "the bench came on in mid-round");
}
