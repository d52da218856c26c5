use super::lobby::*;
use serde_json::json;
use std::time::Duration;

#[test]
fn visitors_fill_the_teams_evenly_and_the_eleventh_is_told_full() {
    let mut lobby = Lobby::full();
    assert_eq!((0..10).map(|client| lobby[client].team().unwrap()).collect::<Vec<_>>(), [0, 1, 0, 1, 0, 1, 0, 1, 0, 1]);
    let eleventh = lobby.join(10, 10);
    assert_eq!((lobby[eleventh].seat(), lobby[eleventh].watching()), (None, Some("full")));
    assert_eq!((lobby.arena.status().players, lobby.arena.status().spectators), (10, 1));
}

#[test]
fn a_spectator_is_sent_no_map_no_side_and_no_field_for_a_position() {
    let mut lobby = Lobby::new();
    let (_, spectator) = (lobby.join(0, 0), lobby.join(1, 0));
    assert_eq!((lobby[spectator].watching(), &lobby[spectator].hello["map"]), (Some("address"), &json!(null)));
    let table = lobby[spectator].hello["snapshot"].to_string();
    assert!(
        ["x", "y", "yaw", "side", "bearing", "place"]
            .iter()
            .all(|field| !table.contains(&format!(r#""name":"{field}""#)))
    );
    assert_eq!(lobby.run(seconds(2))[spectator].frames, 1 + 8);
    assert!(lobby[spectator].bulletin.board.players.iter().all(|player| player.credits.is_none()));
    assert_eq!(
        lobby.ask(spectator, json!({"type": "buy", "item": "ghost"}))[spectator].last_refusal(),
        Some("no_seat")
    );
}

#[test]
fn a_newcomer_replaces_a_living_bot_if_there_is_one() {
    let mut lobby = Lobby::new();
    let (_, spectator) = (lobby.join(0, 0), lobby.join(1, 0));
    let first_is_dead_and_another_lives = |lobby: &Lobby| {
        let team = &lobby[0].snapshot.view.board.players[5..];
        !team[0].alive && team.iter().filter(|player| player.alive).count() > 1
    };
    let newcomer = lobby.until(first_is_dead_and_another_lives).leave(spectator).join(2, 2);
    assert!(lobby[newcomer].seat() > Some(5) && lobby[newcomer].snapshot.view.me.is_alive());
}

#[test]
fn seats_from_one_address_share_a_team() {
    let mut lobby = Lobby::with_limit(3);
    let teams = [0, 1, 2, 3].map(|cookie| lobby.join(cookie, 0)).map(|client| lobby[client].team());
    assert_eq!((teams, lobby[3].watching()), ([Some(0), Some(0), Some(0), None], Some("address")));
}

#[test]
fn visitors_with_no_known_address_fill_both_teams() {
    let mut lobby = Lobby::new();
    let nameless = Visitor { session: None, address: None, unlisted_proxy: None, format: Format::Binary };
    assert_eq!([0; 3].map(|_| lobby.join_as(nameless)).map(|client| lobby[client].team()), [Some(0), Some(1), Some(0)]);
}

#[test]
fn a_second_tab_or_a_reconnect_over_a_dead_link_takes_the_same_seat_at_once() {
    let mut lobby = Lobby::full();
    let again = lobby.join(3, 3);
    assert_eq!((lobby[again].seat(), lobby[3].closed.as_ref().unwrap().0), (lobby[3].seat(), 4000));
    assert_eq!(lobby.run(seconds(61)).arena.status().players, 10);
}

#[test]
fn a_reload_finds_credits_charges_and_control_as_they_were() {
    let mut lobby = Lobby::new();
    let first = lobby.join(0, 0);
    lobby.ask(first, json!({"type": "buy", "item": "ability_q"})).leave(first).run(seconds(10));
    let second = lobby.join(0, 0);
    let (before, after) = (&lobby[first].snapshot.view, &lobby[second].snapshot.view);
    assert_eq!((after.me.seat, after.me.credits, &after.kit), (before.me.seat, 550, &before.kit));
}

#[test]
fn a_seat_is_kept_for_60_seconds() {
    let mut lobby = Lobby::new();
    let (_, second) = (lobby.join(0, 0), lobby.join(1, 1));
    assert_eq!(lobby.leave(second).run(seconds(59)).arena.team_of(1), Some(1));
    assert_eq!(lobby.run(seconds(2)).arena.team_of(1), None);
    assert_eq!(
        lobby[0].notices.last().unwrap()["roster"][5],
        json!({"name": "Puffin", "human": false, "speaker": null})
    );
}

#[test]
fn a_kept_seat_runs_out_while_the_match_is_frozen() {
    let mut lobby = Lobby::full();
    (0..10).for_each(|client| _ = lobby.leave(client));
    lobby.now += Duration::from_secs(61);
    lobby.join(10, 10);
    assert_eq!([3, 10].map(|cookie| lobby.arena.team_of(cookie)), [None, Some(0)]);
}

#[test]
fn the_queue_gets_a_kept_seat_after_10_seconds_in_order() {
    let mut lobby = Lobby::full();
    let (first, second) = (lobby.join(10, 10), lobby.join(11, 11));
    assert_eq!(lobby.leave(4).run(seconds(9))[first].seat(), None);
    assert_eq!([first, second].map(|client| lobby[client].bulletin.queue.turn), [1, 2]);
    lobby.run(seconds(2));
    assert_eq!((lobby[first].seat(), lobby[second].bulletin.queue.turn), (lobby[4].seat(), 1));
    assert_eq!(lobby[first].snapshot.view.me.seat as u64, lobby[4].seat().unwrap());
}

#[test]
fn a_newcomer_inherits_their_addresss_kept_seat_but_someone_waiting_does_not_take_it_on_a_reload() {
    let mut lobby = Lobby::new();
    let (owner, waiting) = (lobby.join(0, 0), lobby.join(1, 0));
    let reloaded = lobby.leave(owner).run(seconds(2)).join(0, 0);
    assert_eq!((lobby[reloaded].seat(), lobby[waiting].seat()), (Some(0), None));
    let newcomer = lobby.leave(reloaded).join(2, 0);
    assert_eq!(lobby[newcomer].seat(), Some(0));
}

#[test]
fn whoever_comes_back_stays_on_their_team_by_cookie_or_by_address() {
    for (cookie, address) in [(1, 9), (9, 1)] {
        let mut lobby = Lobby::new();
        let (first, second) = (lobby.join(0, 0), lobby.join(1, 1));
        let back = lobby.leave(first).leave(second).run(seconds(61)).join(cookie, address);
        assert_eq!(lobby[back].team(), Some(1));
    }
}

#[test]
fn someone_idle_for_two_rounds_gives_way_to_someone_waiting() {
    let mut lobby = Lobby::new();
    let (idle, waiting) = (lobby.join(0, 0), lobby.join(1, 0));
    let (busy, also_waiting) = (lobby.join(2, 2), lobby.join(3, 2));
    lobby.wake(busy).until(|lobby| lobby[waiting].seat().is_some());
    assert_eq!((lobby.arena.status().round, lobby[idle].watching()), (4, Some("idle")));
    assert!(lobby[busy].seat().is_some() && lobby[also_waiting].seat().is_none());
}

#[test]
fn a_match_gives_its_result_once_and_the_next_starts_with_the_same_seats() {
    let mut lobby = Lobby::new();
    let visitor = lobby.join(0, 0);
    lobby.until_phase(Phase::Result).until_phase(Phase::Buy);
    let [result] = &lobby.results[..] else { panic!("{} results", lobby.results.len()) };
    assert_eq!(
        (result.seed.as_str(), result.score[result.winner], result.rounds.len() as u8),
        ("7", 13, result.score.iter().sum())
    );
    assert_eq!(result.players.iter().map(|player| player.human).filter(|&human| human).count(), 1);
    let board = &lobby[visitor].snapshot.view.board;
    assert_eq!((lobby[visitor].seat(), board.round.number, board.history.len()), (Some(0), 1, 0));
}

#[test]
fn one_waiter_unseats_one_idler_and_no_more() {
    let mut lobby = Lobby::full();
    let (before, waiting) = (lobby.clients.iter().map(Client::seat).collect::<Vec<_>>(), lobby.join(10, 10));
    lobby.until(|lobby| lobby[waiting].seat().is_some()).run(seconds(1));
    assert_eq!((0..10).filter(|&client| lobby[client].seat() != before[client]).count(), 1);
}

#[test]
fn reconnecting_without_a_cookie_is_not_a_new_life() {
    let mut lobby = Lobby::new();
    let script =
        Visitor { session: None, address: Some([192, 0, 2, 1].into()), unlisted_proxy: None, format: Format::Binary };
    lobby.join_as(script);
    let again = lobby.until(|lobby| lobby[0].snapshot.link.can_take_over).leave(0).join_as(script);
    assert_eq!((lobby[again].seat(), lobby[again].snapshot.view.me.is_alive()), (Some(0), false));
}

#[test]
fn each_match_has_the_next_map_a_fresh_seed_an_id_kept_until_its_end_and_no_memory_of_teams() {
    let mut lobby = Lobby::new();
    let [stayer, leaver] = [0, 1].map(|visitor| lobby.join(visitor, visitor));
    let (map, seed) = (lobby[stayer].hello["map"]["name"].clone(), lobby.arena.seed());
    lobby.leave(leaver).until(|lobby| lobby[stayer].notices.iter().any(|notice| notice["type"] == "result"));
    assert_eq!(lobby.results.len(), 1);
    lobby.until_phase(Phase::Buy);
    assert!(lobby[stayer].hello["map"]["name"] != map && lobby.arena.seed() != seed);
    let back = lobby.leave(stayer).run(seconds(61)).join(1, 1);
    assert_eq!((lobby[leaver].team(), lobby[back].team()), (Some(1), Some(0)));
}

#[test]
fn a_cookie_carried_to_a_seated_address_does_not_free_its_own() {
    let mut lobby = Lobby::new();
    let [.., third] = [(0, 0), (1, 1), (1, 0), (2, 1)].map(|(cookie, address)| lobby.join(cookie, address));
    assert_eq!(lobby[third].watching(), Some("address"));
}

#[test]
fn a_second_tab_takes_over_a_place_in_the_queue() {
    let mut lobby = Lobby::full();
    let [first, _, again] = [10, 11, 10].map(|visitor| lobby.join(visitor, visitor));
    lobby.run(16);
    assert_eq!((lobby[first].closed.as_ref().unwrap().0, lobby[again].bulletin.queue.turn), (4000, 1));
}
