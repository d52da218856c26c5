//! Hex games when the database cannot be written, or when two processes share it.

use super::clock::block_on;
use super::harness::{Server, val, wait_until};
use super::history::execute_sql;
use super::wars::{any_move, close_code, create_game, end_turn, join, state_of_turn, state_where};
use serde_json::json;
use sqlx::sqlite::SqliteConnectOptions;
use sqlx::{ConnectOptions, Connection};
use tempfile::tempdir;

const FAIL_WRITES: &str = "
    CREATE TRIGGER no_moves BEFORE UPDATE ON wars_games BEGIN SELECT RAISE(FAIL, 'disk I/O error'); END;
    CREATE TRIGGER no_checks BEFORE UPDATE ON installation BEGIN SELECT RAISE(FAIL, 'disk I/O error'); END;";
const ALLOW_WRITES: &str = "DROP TRIGGER no_moves; DROP TRIGGER no_checks;";

#[test]
fn a_change_that_cannot_be_stored_is_refused_and_never_shown() {
    let data = tempdir().unwrap();
    let server = Server::run(val(data.path(), &[]));
    let (creator, friend) = (server.cookie(), server.cookie());
    let socket = create_game(&server, &creator, "mode=friend");
    let (mut south, opening) = join(&server, &socket, &creator);
    block_on(execute_sql(data.path(), FAIL_WRITES));

    south.send(end_turn());
    assert!(south.notice("refused")["message"].as_str().unwrap().contains("cannot save"));
    let stuck = south.notice("state");
    assert_eq!((&stuck["cannot_save"], &stuck["position"]), (&json!(true), &opening["position"]));
    south.send(json!({ "type": "resign" }));
    south.notice("refused");
    let (mut north, seen) = join(&server, &socket, &friend);
    assert_eq!((&north.hello["sides"], &seen["outcome"]), (&json!([]), &json!(null)));
    assert_eq!(server.get("/healthz").status, 503);
    assert_eq!(server.log().matches("the database cannot be written").count(), 1);

    block_on(execute_sql(data.path(), ALLOW_WRITES));
    assert_eq!(north.notice("hello")["sides"], json!(["north"]));
    assert_eq!(state_where(&mut south, |state| state["cannot_save"] == false)["position"], opening["position"]);
    south.send(end_turn());
    state_of_turn(&mut north, 2);
    assert_eq!(server.get("/healthz").status, 200);
    wait_until("the recovery is logged", || server.log().contains("can be written again"));
}

#[cfg(unix)]
#[test]
fn reads_go_on_while_a_lock_blocks_many_writers_and_the_exit_status_shows_it() {
    let data = tempdir().unwrap();
    let mut server = Server::run(val(data.path(), &[]));
    let cookie = server.cookie();
    let sockets = [(); 12].map(|()| create_game(&server, &cookie, "mode=hot-seat&map=mirror8"));
    let mut players: Vec<_> = sockets[1..].iter().map(|socket| join(&server, socket, &cookie).0).collect();
    let mut other = block_on(SqliteConnectOptions::new().filename(data.path().join("val.sqlite")).connect()).unwrap();
    block_on(sqlx::raw_sql("BEGIN EXCLUSIVE").execute(&mut other)).unwrap();

    players.iter_mut().for_each(|player| player.send(end_turn()));
    wait_until("the writes have failed", || {
        assert_eq!(server.get("/api/matches").status, 200);
        server.log().contains("the database cannot be written")
    });
    join(&server, &sockets[0], &cookie);
    drop(players);
    server.signal("TERM");
    assert_eq!(server.exit_status().code(), Some(1), "{}", server.log());
    block_on(other.close()).unwrap();
}

#[test]
fn an_idle_servers_health_check_finds_that_it_cannot_write() {
    let data = tempdir().unwrap();
    let server = Server::run(val(data.path(), &[]));
    block_on(execute_sql(data.path(), FAIL_WRITES));
    let answer = server.get("/healthz");
    assert!(answer.status == 503 && answer.text().contains("database"), "{}", answer.text());
}

#[test]
fn friends_on_two_processes_see_each_others_moves_and_undos() {
    let data = tempdir().unwrap();
    let [first, second] = [0; 2].map(|_| Server::run(val(data.path(), &[])));
    let (creator, friend) = (first.cookie(), first.cookie());
    let socket = create_game(&first, &creator, "mode=friend");
    let (mut south, opening) = join(&first, &socket, &creator);
    let (mut north, _) = join(&second, &socket, &friend);
    state_where(&mut south, |state| state["awaiting_friend"] == false);

    south.send(any_move(&opening));
    assert_eq!(north.notice("state")["events"][0]["event"], "unit_moved");
    south.send(json!({ "type": "undo" }));
    let undone = north.notice("state");
    assert_eq!((&undone["events"], &undone["position"]), (&json!(null), &opening["position"]));
    south.send(end_turn());
    assert_eq!(state_of_turn(&mut south, 2)["mover_away"], false);
    state_of_turn(&mut north, 2);
    north.send(end_turn());
    state_of_turn(&mut south, 3);
}

#[test]
fn a_process_with_an_older_copy_of_a_game_cannot_write_over_a_newer_one() {
    let data = tempdir().unwrap();
    let [old, new] = [0; 2].map(|_| Server::run(val(data.path(), &[])));
    let cookie = old.cookie();
    let socket = create_game(&old, &cookie, "mode=hot-seat");
    let [(mut stale, _), (mut current, _)] = [&old, &new].map(|server| join(server, &socket, &cookie));
    (0..3).for_each(|_| current.send(end_turn()));
    state_of_turn(&mut current, 4);
    current.send(json!({ "type": "resign" }));
    let last = current.notice("state");
    // It is refused whether or not the older process has caught up yet.
    stale.send(json!({ "type": "resign" }));
    stale.notice("refused");
    assert_eq!(join(&old, &socket, &cookie).1["outcome"], last["outcome"]);
    assert_eq!(join(&old, &socket, &cookie).1["position"], last["position"]);
}

#[test]
fn a_game_in_a_newer_format_is_not_opened_and_the_log_says_why() {
    let data = tempdir().unwrap();
    let server = Server::run(val(data.path(), &[]));
    let socket = create_game(&server, &server.cookie(), "");
    block_on(execute_sql(data.path(), "UPDATE wars_games SET version = 99"));
    assert_eq!(close_code(&server, &socket), 1011);
    wait_until("it is logged", || server.log().contains("newer version"));
}
