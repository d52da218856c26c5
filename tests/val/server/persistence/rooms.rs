//! Stored rooms: their links, their limits, their age and their budget.

use super::{Player, number, start, stop};
use crate::server::client::Client;
use crate::server::clock::block_on;
use crate::server::harness::{Server, val, wait_until};
use crate::server::history::execute_sql;
use crate::server::matchmaking::refusal;
use serde_json::json;
use tempfile::tempdir;

fn ban(host: &mut Client, target: &mut Client) {
    let members = std::iter::repeat_with(|| host.notice("room")["members"].as_array().unwrap().clone());
    let member = members.flatten().find(|member| member["seat"] == target.hello["seat"]).unwrap();
    host.send(json!({ "type": "kick", "member": member["id"], "ban": true }));
    assert_eq!(target.close_code(), 4001);
}

#[test]
fn a_room_that_was_answered_for_outlives_a_kill_and_is_not_open_until_someone_joins() {
    let data = tempdir().unwrap();
    let server = start(data.path());
    let options = [r#"{"bots": "easy", "team_size": 2}"#, r#"{"mode": "deathmatch"}"#, r#"{"mode": "range"}"#];
    let hosts = options.map(|options| Player::host(&server, options));
    drop(server);

    let server = start(data.path());
    let page = &hosts[0].page;
    for path in [page.clone(), format!("/r/{}", page[3..].to_uppercase()), format!("{page}/qr.svg")] {
        assert_eq!(server.get(&path).status, 200, "{path}");
    }
    assert_eq!(server.metric("val_rooms"), 0.0);
    let guest = Player::at(&server, page).join(&server).hello["room"].clone();
    assert_eq!((&guest["maker"], &guest["bots"], &guest["team_size"]), (&json!(false), &json!("easy"), &json!(2)));
    for (host, mode) in hosts.iter().zip(["spike", "deathmatch", "range"]) {
        let room = &host.join(&server).hello["room"];
        assert_eq!((&room["maker"], &room["mode"]), (&json!(true), &json!(mode)));
    }
    assert_eq!(server.metric("val_rooms"), 3.0);
}

#[test]
fn teams_bans_and_the_observer_link_outlive_a_restart() {
    let data = tempdir().unwrap();
    let server = start(data.path());
    let host = Player::host(&server, r#"{"lobby": true}"#);
    let [friend, rude] = [(); 2].map(|()| Player::at(&server, &host.page));
    let [mut hosting, playing, mut kicked] = [&host, &friend, &rude].map(|player| player.join(&server));
    ban(&mut hosting, &mut kicked);
    hosting.send(json!({ "type": "team_name", "team": 1, "name": "Herons" }));
    hosting.send(json!({ "type": "observer_link", "delay": 0 }));
    let observer_page = hosting.notice("observers")["link"]["path"].as_str().unwrap().to_owned();
    stop(server, "TERM");

    let server = start(data.path());
    assert_eq!(server.get(&observer_page).status, 200);
    let (mut observer, _) = tungstenite::connect(format!("ws://{}{observer_page}/ws", server.address)).unwrap();
    assert!(observer.read().unwrap().is_text());
    let mut back = friend.join(&server);
    assert_eq!((back.seat(), &back.notice("room")["team_names"]), (playing.seat(), &json!([null, "Herons"])));
    assert_eq!(refusal(&server, &rude.page, &[("cookie", &rude.cookie)]).0, 4001);

    let stored = std::fs::read(data.path().join("val.sqlite")).unwrap();
    let cookie = host.cookie.split_once('=').unwrap().1.as_bytes();
    assert!(!stored.windows(cookie.len()).any(|bytes| bytes == cookie));
}

#[test]
fn a_ban_stores_no_more_of_an_address_than_the_budgets_do() {
    let data = tempdir().unwrap();
    let (server, from_rude) = (start(data.path()), [("x-forwarded-for", "192.0.2.1")]);
    server.post("/api/rooms", &from_rude, "{}");
    let host = Player::host(&server, "{}");
    let mut hosting = host.join(&server);
    let mut rude = Client::connect(&server, &format!("{}/ws", host.page), &from_rude).unwrap();
    ban(&mut hosting, &mut rude);
    stop(server, "TERM");

    let same_hash = "SELECT count(*) FROM rooms WHERE owner IN (SELECT saved ->> '$.bans[0].address_hash' FROM rooms)";
    assert_eq!(number(data.path(), same_hash), 1);
    assert_eq!(refusal(&start(data.path()), &host.page, &from_rude).0, 4001);
}

#[test]
fn a_room_lasts_thirty_days_from_its_last_use() {
    let data = tempdir().unwrap();
    let age =
        |days| block_on(execute_sql(data.path(), &format!("UPDATE rooms SET used_at = used_at - {days} * 86400")));
    let server = start(data.path());
    let [used, unused] = [(); 2].map(|()| Player::host(&server, "{}"));
    stop(server, "TERM");
    age(29);
    let server = start(data.path());
    used.join(&server);
    stop(server, "TERM");
    age(2);

    let server = start(data.path());
    assert_eq!([&used, &unused].map(|player| server.get(&player.page).status), [200, 404]);
    assert!(server.get(&unused.page).text().contains("30 days"));
    assert_eq!(refusal(&server, &unused.page, &[]).0, 4002);
    Player::host(&server, "{}");
    assert_eq!(number(data.path(), "SELECT count(*) FROM rooms"), 2);
}

#[test]
fn reopening_a_room_counts_against_the_limits_on_open_ones() {
    let data = tempdir().unwrap();
    let open = || Server::run(val(data.path(), &[("VAL_ROOMS", "1")]));
    let [first, second] = [(); 2].map(|()| Player::host(&open(), "{}"));
    let server = open();
    first.join(&server);
    let (code, reason) = refusal(&server, &second.page, &[]);
    assert!(code == 4003 && reason.contains("as many rooms"), "{reason}");
}

#[test]
fn someone_who_fills_the_budget_for_rooms_pushes_out_only_their_own() {
    let data = tempdir().unwrap();
    let open = || Server::run(val(data.path(), &[("VAL_ROOMS_MIB", "1")]));
    let make = |server: &Server, address| {
        let made = server.post("/api/rooms", &[("x-forwarded-for", address)], "{}").json();
        made["code"].as_str().unwrap().to_owned()
    };
    let (light, heavy) = (make(&open(), "192.0.2.1"), make(&open(), "192.0.2.2"));
    block_on(execute_sql(data.path(), &format!("UPDATE rooms SET size = 1047552 WHERE code = '{heavy}'")));
    let server = open();
    let newest = make(&server, "192.0.2.2");
    assert_eq!([light, heavy, newest].map(|code| server.get(&format!("/r/{code}")).status), [200, 404, 200]);
}

#[test]
fn a_room_made_while_the_database_fails_says_so_and_is_stored_when_it_works_again() {
    let data = tempdir().unwrap();
    let server = start(data.path());
    block_on(execute_sql(data.path(), "ALTER TABLE checkpoints RENAME TO away"));
    let made = server.post("/api/rooms", &[], "{}").json();
    assert_eq!(made["stored"], false);
    let player = Player::at(&server, &format!("/r/{}", made["code"].as_str().unwrap()));
    player.join(&server).view_where(|view| view["round"]["tick"].as_u64() > Some(10));

    block_on(execute_sql(data.path(), "ALTER TABLE away RENAME TO checkpoints"));
    wait_until("it is stored", || number(data.path(), "SELECT count(*) FROM checkpoints") == 1);
    drop(server);
    assert_eq!(start(data.path()).get(&player.page).status, 200);
}

#[test]
fn what_a_newer_version_saved_is_left_alone_and_a_damaged_match_costs_only_that_match() {
    let data = tempdir().unwrap();
    let server = start(data.path());
    let host = Player::host(&server, "{}");
    host.join(&server).view_where(|_| number(data.path(), "SELECT count(*) FROM checkpoints") == 1);
    stop(server, "TERM");

    let server = start(data.path());
    block_on(execute_sql(data.path(), "UPDATE checkpoints SET checkpoint = json_set(checkpoint, '$.version', 999)"));
    let (code, reason) = refusal(&server, &host.page, &[]);
    assert!(code == 4002 && reason.contains("newer version"), "{reason}");
    assert_eq!(number(data.path(), "SELECT checkpoint ->> 'version' FROM checkpoints"), 999);

    block_on(execute_sql(data.path(), "UPDATE checkpoints SET checkpoint = '{'"));
    assert_eq!(host.join(&server).hello["room"]["maker"], true);
    assert!(server.log().contains("cannot read a saved room or match"), "{}", server.log());
}
