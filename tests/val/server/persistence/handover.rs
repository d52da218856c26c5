//! Two live processes on one data folder, as when a new release starts before the old one stops.

use super::{
    MAIN_MATCH, Player, SHORT_MATCH, number, on_virtual_clock, play_round, round_and_wins, start, stop,
    wait_for_checkpoint,
};
use crate::server::client::Client;
use crate::server::clock::block_on;
use crate::server::database_failures::lock_database;
use crate::server::harness::wait_until;
use crate::server::matchmaking::refusal;
use serde_json::json;
use sqlx::Connection;
use tempfile::tempdir;

#[test]
fn a_running_room_moves_to_the_newer_process_with_the_round_just_decided_and_never_moves_back() {
    on_virtual_clock(tempdir().unwrap().path(), 1, |older, clock, data| {
        let newer = start(data);
        let host = Player::host(older, SHORT_MATCH);
        let guest = Player::at(older, &host.page);
        let [mut hosting, mut visiting] = [&host, &guest].map(|player| player.join_on(clock, older));
        assert_eq!(newer.get(&host.page).status, 200);
        play_round(&host, &mut hosting, older, clock);

        let mut moved = clock.run_during(|| guest.join(&newer));
        assert_eq!((moved.seat(), round_and_wins(&mut moved)), (visiting.seat(), (2, 1)));
        assert_eq!(clock.run_during(|| [hosting.close_code(), visiting.close_code()]), [1001; 2]);
        let (code, reason) = clock.run_during(|| refusal(older, &host.page, &[("cookie", &host.cookie)]));
        assert!(code == 1001 && reason.contains("moved"), "{reason}");
        assert_eq!(host.join(&newer).seat(), hosting.seat());

        // As when the new release is withdrawn.
        drop((moved, newer));
        assert_eq!(guest.join_on(clock, older).seat(), visiting.seat());
        assert_eq!(host.score(older).iter().sum::<u8>(), 1);
    });
}

#[test]
fn an_empty_room_is_taken_without_asking_and_its_old_copy_is_never_played_or_saved() {
    let data = tempdir().unwrap();
    let older = start(data.path());
    let [visited, unvisited] = [(); 2].map(|()| Player::host(&older, r#"{"lobby": true}"#));
    let newer = start(data.path());
    for host in [&visited, &unvisited] {
        let mut client = host.join(&newer);
        client.send(json!({ "type": "team_name", "team": 0, "name": "Herons" }));
        while client.notice("room")["team_names"][0] != "Herons" {}
    }
    stop(newer, "TERM");

    assert_eq!(visited.join(&older).notice("room")["team_names"][0], "Herons");
    stop(older, "TERM");
    assert_eq!(unvisited.join(&start(data.path())).notice("room")["team_names"][0], "Herons");
}

#[test]
fn a_room_is_taken_from_a_process_that_has_hung_and_which_gives_it_up_on_waking() {
    let data = tempdir().unwrap();
    let (older, newer) = (start(data.path()), start(data.path()));
    let host = Player::host(&older, SHORT_MATCH);
    let mut before = host.join(&older);
    wait_for_checkpoint(data.path(), 1);
    // It must not be stopped in the middle of a transaction, which would hold the database too.
    let lock = lock_database(data.path());
    older.signal("STOP");
    block_on(lock.close()).unwrap();

    let mut after = host.join(&newer);
    assert_eq!(after.seat(), before.seat());
    older.signal("CONT");
    assert_eq!(before.close_code(), 1001);
    stop(older, "TERM");
    assert_eq!(number(data.path(), "SELECT process IS NOT NULL FROM rooms"), 1);
    after.view_where(|_| true);
}

#[test]
fn a_public_match_is_adopted_once_its_process_has_stopped_even_if_another_has_begun() {
    for has_newcomer in [false, true] {
        let data = tempdir().unwrap();
        let (newer, players, _still_connected) = on_virtual_clock(data.path(), 1, move |older, clock, data| {
            let players = [(); 2].map(|()| Player::at(older, MAIN_MATCH));
            let mut clients = players.each_ref().map(|player| player.join_on(clock, older));
            play_round(&players[0], &mut clients[0], older, clock);
            wait_for_checkpoint(data, 2);
            let newer = start(data);
            assert_eq!(newer.status()["round"], 1);
            let newcomer = has_newcomer.then(|| Client::join(&newer, &[]));
            (newer, [0, 1].map(|index| (players[index].clone(), clients[index].seat())), (newcomer, clients))
        });
        if !has_newcomer {
            wait_until("it is the main match", || newer.status()["round"] == 2);
        }

        let mut clients = Vec::new();
        for ((player, seat), page) in players.into_iter().zip([MAIN_MATCH, "/spike"]) {
            let player = Player { page: page.to_owned(), ..player };
            for _reload in 0..2 {
                let mut client = player.join(&newer);
                assert_eq!((client.seat(), round_and_wins(&mut client)), (seat, (2, 1)), "{page}");
                clients.push(client);
            }
        }
        assert_eq!(newer.status()["round"], if has_newcomer { 1 } else { 2 });
    }
}

#[test]
fn a_second_public_match_comes_back_for_its_own_players() {
    let data = tempdir().unwrap();
    let server = start(data.path());
    let cookies = [(); 2].map(|()| server.cookie());
    // An address has one seat in each public match, so its second window opens another.
    let join = |server: &_, cookie| {
        let headers = [("cookie", cookie), ("x-forwarded-for", "192.0.2.1")];
        Client::connect(server, "/spike/ws?format=json", &headers).unwrap()
    };
    let _clients = cookies.each_ref().map(|cookie| join(&server, cookie.as_str()));
    wait_until("both are saved", || number(data.path(), "SELECT count(*) FROM checkpoints WHERE players != ''") == 2);
    drop(server);

    let server = start(data.path());
    let _back = join(&server, &cookies[1]);
    assert_eq!(server.status()["players"], 0);
    assert_eq!(number(data.path(), "SELECT sum(epoch) FROM rooms"), 2);
}
