//! Joining, reconnecting, seats that are kept, and the queue.

use super::harness::*;
use serde_json::json;
use std::time::Duration;

#[test]
fn visitors_fill_the_teams_evenly_and_the_eleventh_is_told_full() {
    let mut game = TestMatch::full();
    assert_eq!((0..10).map(|client| game[client].team().unwrap()).collect::<Vec<_>>(), [0, 1, 0, 1, 0, 1, 0, 1, 0, 1]);
    let eleventh = game.join(10, 10);
    assert_eq!((game[eleventh].seat(), game[eleventh].spectate_reason()), (None, Some("full")));
    assert_eq!((game.arena.status().players, game.arena.status().spectators), (10, 1));
}

#[test]
fn a_spectator_is_sent_no_map_no_side_and_no_field_for_a_position() {
    let mut game = TestMatch::new();
    let (_, spectator) = (game.join(0, 0), game.join(1, 0));
    assert_eq!((game[spectator].spectate_reason(), &game[spectator].hello["map"]), (Some("address"), &json!(null)));
    let table = game[spectator].hello["snapshot"].to_string();
    assert!(
        ["x", "y", "yaw", "side", "bearing", "place"]
            .iter()
            .all(|field| !table.contains(&format!(r#""name":"{field}""#)))
    );
    assert_eq!(game.run(seconds(2))[spectator].frames, 1 + 8);
    assert!(game[spectator].spectator_frame.board.players.iter().all(|player| player.credits.is_none()));
    assert_eq!(
        game.request(spectator, json!({"type": "buy", "item": "ghost"}))[spectator].last_refusal(),
        Some("no_seat")
    );
}

#[test]
fn a_newcomer_replaces_a_living_bot_if_there_is_one() {
    let mut game = TestMatch::new();
    game.join(0, 0);
    let first_is_dead_and_another_lives = |game: &TestMatch| {
        let team = &game[0].snapshot.view.board.players[5..];
        !team[0].alive && team.iter().filter(|player| player.alive).count() > 1
    };
    let newcomer = game.until(first_is_dead_and_another_lives).join(2, 2);
    assert!(game[newcomer].seat() > Some(5) && game[newcomer].snapshot.view.me.is_alive());
}

#[test]
fn seats_from_one_address_share_a_team() {
    let mut game = TestMatch::with_limit(3);
    let teams = [0, 1, 2, 3].map(|cookie| game.join(cookie, 0)).map(|client| game[client].team());
    assert_eq!((teams, game[3].spectate_reason()), ([Some(0), Some(0), Some(0), None], Some("address")));
}

#[test]
fn visitors_with_no_known_address_fill_both_teams() {
    let mut game = TestMatch::new();
    let anonymous = Visitor { session: None, address: None, unlisted_proxy: None, format: Format::Binary };
    assert_eq!([0; 3].map(|_| game.join_as(anonymous)).map(|client| game[client].team()), [Some(0), Some(1), Some(0)]);
}

#[test]
fn a_second_tab_or_a_reconnect_over_a_dead_connection_takes_the_same_seat_at_once() {
    let mut game = TestMatch::full();
    let again = game.join(3, 3);
    assert_eq!((game[again].seat(), game[3].closed.as_ref().unwrap().0), (game[3].seat(), 4000));
    assert_eq!(game.run(seconds(61)).arena.status().players, 10);
}

#[test]
fn a_reload_finds_credits_charges_and_control_as_they_were() {
    let mut game = TestMatch::new();
    let first = game.join(0, 0);
    game.request(first, json!({"type": "buy", "item": "ability_q"})).leave(first).run(seconds(10));
    let second = game.join(0, 0);
    let (before, after) = (&game[first].snapshot.view, &game[second].snapshot.view);
    assert_eq!((after.me.seat, after.me.credits, &after.kit), (before.me.seat, 550, &before.kit));
}

#[test]
fn a_seat_is_kept_for_60_seconds() {
    let mut game = TestMatch::new();
    let (_, second) = (game.join(0, 0), game.join(1, 1));
    assert_eq!(game.leave(second).run(seconds(59)).arena.team_of(1), Some(1));
    assert_eq!(game.run(seconds(2)).arena.team_of(1), None);
    assert_eq!(
        game[0].notices.last().unwrap()["roster"][5],
        json!({"name": "Puffin", "human": false, "speaker": null})
    );
}

#[test]
fn a_kept_seat_runs_out_while_the_match_is_frozen() {
    let mut game = TestMatch::full();
    (0..10).for_each(|client| _ = game.leave(client));
    game.now += Duration::from_secs(61);
    game.join(10, 10);
    assert_eq!([3, 10].map(|cookie| game.arena.team_of(cookie)), [None, Some(0)]);
}

#[test]
fn the_queue_gets_a_kept_seat_after_10_seconds_in_order() {
    let mut game = TestMatch::full();
    let (first, second) = (game.join(10, 10), game.join(11, 11));
    assert_eq!(game.leave(4).run(seconds(9))[first].seat(), None);
    assert_eq!([first, second].map(|client| game[client].spectator_frame.queue.turn), [1, 2]);
    game.run(seconds(2));
    assert_eq!((game[first].seat(), game[second].spectator_frame.queue.turn), (game[4].seat(), 1));
    assert_eq!(game[first].snapshot.view.me.seat as u64, game[4].seat().unwrap());
}

#[test]
fn a_newcomer_inherits_their_addresss_kept_seat_but_someone_waiting_does_not_take_it_on_a_reload() {
    let mut game = TestMatch::new();
    let (owner, waiting) = (game.join(0, 0), game.join(1, 0));
    let reloaded = game.leave(owner).run(seconds(2)).join(0, 0);
    assert_eq!((game[reloaded].seat(), game[waiting].seat()), (Some(0), None));
    let newcomer = game.leave(reloaded).join(2, 0);
    assert_eq!(game[newcomer].seat(), Some(0));
}

#[test]
fn whoever_comes_back_stays_on_their_team_by_cookie_or_by_address() {
    for (cookie, address) in [(1, 9), (9, 1)] {
        let mut game = TestMatch::new();
        let (first, second) = (game.join(0, 0), game.join(1, 1));
        let back = game.leave(first).leave(second).run(seconds(61)).join(cookie, address);
        assert_eq!(game[back].team(), Some(1));
    }
}

#[test]
fn someone_idle_for_two_rounds_loses_the_seat_to_someone_waiting() {
    let mut game = TestMatch::new();
    let (idle, waiting) = (game.join(0, 0), game.join(1, 0));
    let (busy, also_waiting) = (game.join(2, 2), game.join(3, 2));
    game.take_control(busy).until(|game| game[waiting].seat().is_some());
    assert_eq!((game.arena.status().round, game[idle].spectate_reason()), (4, Some("idle")));
    assert!(game[busy].seat().is_some() && game[also_waiting].seat().is_none());
}

#[test]
fn a_match_gives_its_result_once_and_the_next_starts_with_the_same_seats() {
    let mut game = TestMatch::new();
    let visitor = game.join(0, 0);
    game.until_phase(Phase::Result).until_phase(Phase::Buy);
    let [result] = &game.results[..] else { panic!("{} results", game.results.len()) };
    assert_eq!(
        (result.seed.as_str(), result.score[result.winner], result.rounds.len() as u8),
        ("7", 13, result.score.iter().sum())
    );
    assert_eq!(result.players.iter().map(|player| player.human).filter(|&human| human).count(), 1);
    let board = &game[visitor].snapshot.view.board;
    assert_eq!((game[visitor].seat(), board.round.number, board.history.len()), (Some(0), 1, 0));
}

#[test]
fn one_spectator_replaces_one_idle_player_and_no_more() {
    let mut game = TestMatch::full();
    let (before, waiting) = (game.clients.iter().map(Client::seat).collect::<Vec<_>>(), game.join(10, 10));
    game.until(|game| game[waiting].seat().is_some()).run(seconds(1));
    assert_eq!((0..10).filter(|&client| game[client].seat() != before[client]).count(), 1);
}

#[test]
fn reconnecting_without_a_cookie_is_not_a_new_life() {
    let mut game = TestMatch::new();
    let script =
        Visitor { session: None, address: Some([192, 0, 2, 1].into()), unlisted_proxy: None, format: Format::Binary };
    game.join_as(script);
    let again = game.until(|game| game[0].snapshot.link.can_take_over).leave(0).join_as(script);
    assert_eq!((game[again].seat(), game[again].snapshot.view.me.is_alive()), (Some(0), false));
}

#[test]
fn each_match_has_the_next_map_a_fresh_seed_an_id_kept_until_its_end_and_no_memory_of_teams() {
    let mut game = TestMatch::new();
    let [stayer, leaver] = [0, 1].map(|visitor| game.join(visitor, visitor));
    let (map, seed) = (game[stayer].hello["map"]["name"].clone(), game.arena.seed());
    game.leave(leaver).until(|game| game[stayer].notices.iter().any(|notice| notice["type"] == "result"));
    assert_eq!(game.results.len(), 1);
    game.until_phase(Phase::Buy);
    assert!(game[stayer].hello["map"]["name"] != map && game.arena.seed() != seed);
    // In a buy phase both teams have a living bot, so nothing but memory could send a newcomer to the second.
    let back = game.leave(stayer).run(seconds(61)).until(|game| game.arena.status().phase == Phase::Buy).join(1, 1);
    assert_eq!((game[leaver].team(), game[back].team()), (Some(1), Some(0)));
}

#[test]
fn a_cookie_carried_to_a_seated_address_does_not_free_its_own() {
    let mut game = TestMatch::new();
    let [.., third] = [(0, 0), (1, 1), (1, 0), (2, 1)].map(|(cookie, address)| game.join(cookie, address));
    assert_eq!(game[third].spectate_reason(), Some("address"));
}

#[test]
fn a_second_tab_takes_over_a_place_in_the_queue() {
    let mut game = TestMatch::full();
    let [first, _, again] = [10, 11, 10].map(|visitor| game.join(visitor, visitor));
    game.run(16);
    assert_eq!((game[first].closed.as_ref().unwrap().0, game[again].spectator_frame.queue.turn), (4000, 1));
}
