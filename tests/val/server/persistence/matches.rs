//! A match after a restart, a panic and a crash loop.

use super::{
    MAIN_MATCH, Player, Progress, SHORT_MATCH, assert_whole, finish_match, number, on_virtual_clock, play_round,
    round_and_wins, start, stop, text, wait_for_checkpoint,
};
use crate::server::clock::{block_on, with_seeded_server};
use crate::server::harness::{Server, val, wait_until};
use crate::server::history::execute_sql;
use crate::server::http_client::HttpClient;
use serde_json::json;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use tempfile::tempdir;

/// Two players, and their seats, in a match whose server stopped in round 2.
fn interrupted_match(data: &Path, first: fn(&HttpClient) -> Player) -> [(Player, Option<u64>); 2] {
    on_virtual_clock(data, 1, move |http, clock, _| {
        let first = first(http);
        let players = [first.clone(), Player::at(http, &first.page)];
        let mut clients = players.each_ref().map(|player| player.join_on(clock, http));
        play_round(&players[0], &mut clients[0], http, clock);
        clock.advance(6.0);
        [0, 1].map(|index| (players[index].clone(), clients[index].seat()))
    })
}

#[test]
fn players_come_back_to_their_seats_after_each_signal_and_nothing_of_the_match_is_served() {
    let pages: [fn(&HttpClient) -> Player; 2] =
        [|http| Player::host(http, SHORT_MATCH), |http| Player::at(http, MAIN_MATCH)];
    for first in pages {
        let data = tempdir().unwrap();
        let players = interrupted_match(data.path(), first);
        let id = text(data.path(), "SELECT match_id FROM checkpoints");
        for signal in ["KILL", "TERM", "KILL"] {
            let server = start(data.path());
            // The one who came second is back first.
            let mut clients = Vec::new();
            for (player, seat) in players.iter().rev() {
                let mut client = player.join(&server);
                assert_eq!((client.seat(), round_and_wins(&mut client)), (*seat, (2, 1)), "before {signal}");
                clients.push(client);
            }
            for path in ["/matches/ID", "/api/matches/ID", "/api/matches/ID/replay"] {
                assert_eq!(server.get(&path.replace("ID", &id)).status, 404, "{path}");
            }
            stop(server, signal);
        }
        assert_eq!(text(data.path(), "SELECT match_id FROM checkpoints"), id);
    }
}

#[test]
fn the_main_match_is_back_before_anyone_joins_and_only_another_build_counts_as_an_upgrade() {
    let data = tempdir().unwrap();
    interrupted_match(data.path(), |http| Player::at(http, MAIN_MATCH));
    for (commit, why) in [("", "why=Restart"), ("c0ffee", "why=Upgrade"), ("c0ffee", "why=Restart")] {
        let server = Server::run(val(data.path(), &[("FORGE_APP_COMMIT", commit)]));
        assert_eq!(server.status()["round"], 2);
        wait_until(why, || server.log().contains(why));
        stop(server, "TERM");
    }
    block_on(execute_sql(data.path(), "UPDATE checkpoints SET saved_at = saved_at - 25 * 3600"));
    let server = start(data.path());
    assert_eq!(server.status()["round"], 1);
    Player::host(&server, "{}");
    assert_eq!(number(data.path(), "SELECT count(*) FROM rooms WHERE kind = 'main'"), 0);
}

/// The host's restart draws a seed in the middle of a tick, which is where the panic comes from.
#[test]
fn a_match_carries_on_after_one_panic_and_is_abandoned_at_the_second() {
    for panics in [1, 2] {
        let (data, is_armed, next) = (tempdir().unwrap(), Arc::new(AtomicBool::new(false)), AtomicU64::new(1));
        let (folder, arm) = (data.path().to_owned(), is_armed.clone());
        let seeds = move || {
            assert!(!is_armed.swap(false, Relaxed), "an injected panic");
            next.fetch_add(1, Relaxed)
        };
        with_seeded_server(data.path(), seeds, move |http, clock| {
            let host = Player::host(http, SHORT_MATCH);
            let mut client = host.join_on(clock, http);
            let Progress::Round(score) = play_round(&host, &mut client, http, clock) else { unreachable!() };
            for _ in 0..panics {
                // Far enough into the round that some of its frames have been written.
                clock.advance(30.0);
                arm.store(true, Relaxed);
                client.send(json!({ "type": "restart" }));
                assert_eq!(clock.run_during(|| client.close_code()), 1011);
                client = host.join_on(clock, http);
            }
            assert_eq!(client.hello["room"]["maker"], true);
            if panics == 2 {
                assert_eq!(host.score(http), [0, 0]);
                return wait_for_checkpoint(&folder, 1);
            }
            assert_eq!(host.score(http), score);
            assert_whole(http, &finish_match(&host, &mut client, http, clock));
        });
    }
}

#[test]
fn a_match_whose_server_keeps_dying_in_one_round_is_abandoned_but_restarts_do_not_count() {
    let data = tempdir().unwrap();
    let [(host, _), _] = interrupted_match(data.path(), |http| Player::host(http, SHORT_MATCH));
    block_on(execute_sql(data.path(), "UPDATE checkpoints SET crashes = 8"));
    for (round, signal) in [(2, "TERM"), (2, "KILL"), (2, "TERM"), (2, "KILL"), (1, "TERM")] {
        let server = start(data.path());
        let mut client = host.join(&server);
        assert_eq!(round_and_wins(&mut client).0, round);
        stop(server, signal);
    }
}

#[test]
fn a_full_budget_for_checkpoints_costs_the_oldest_match_and_not_its_room() {
    let data = tempdir().unwrap();
    let [(host, _), _] = interrupted_match(data.path(), |http| Player::host(http, SHORT_MATCH));
    block_on(execute_sql(data.path(), "UPDATE checkpoints SET size = 1 << 20"));
    let server = Server::run(val(data.path(), &[("VAL_CHECKPOINTS_MIB", "1")]));
    let _playing = Player::host(&server, "{}").join(&server);
    wait_for_checkpoint(data.path(), 1);
    assert_eq!(number(data.path(), "SELECT count(*) FROM checkpoint_maps"), 1);
    assert_eq!(round_and_wins(&mut host.join(&server)), (1, 0));
}
