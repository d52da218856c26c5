//! Moving a record to another device, and forgetting it.

use super::{Site, assert_empty, column};
use crate::server::clock::block_on;
use crate::server::harness::{Server, val};
use crate::server::history::{execute_sql, query_number};
use crate::server::wars::{close_code, end_turn, join, state_of_turn};
use serde_json::json;

#[test]
fn the_record_of_a_browser_that_has_lost_the_invited_side_can_neither_move_it_nor_give_it_up() {
    for is_moved in [true, false] {
        let site = Site::start();
        let [host, chat_app, friend, other] = [0; 4].map(|_| site.browser());
        let id = host.new_game("friend");
        let (mut first, _) = chat_app.open_game(&id);
        let (mut second, _) = friend.open_game(&id);
        let sides = || [&chat_app, &friend].map(|browser| browser.game(&id)["sides"].take());
        second.send(json!({ "type": "take_side" }));
        second.notice("hello");
        first.notice("hello");
        first.send(json!({ "type": "take_side" }));
        first.notice("hello");
        second.notice("hello");
        assert_eq!(sides(), [json!(["north"]), json!([])]);
        second.send(json!({ "type": "take_side" }));
        second.notice("hello");
        assert_eq!(sides(), [json!([]), json!(["north"])]);

        let answer =
            if is_moved { other.accept(&chat_app.offer(json!({}))) } else { chat_app.request("DELETE", "/api/me") };
        assert!(answer.status < 300, "{}", answer.text());
        // Another process reads the stored game, where this one may not have looked again yet.
        let reader = Server::run(val(site.data.path(), &[]));
        assert_eq!(join(&reader, &format!("/wars/g/{id}/ws"), &friend.cookie).0.hello["sides"], json!(["north"]));
    }
}

#[test]
fn a_link_adds_a_record_to_the_other_devices_own_and_its_games_can_be_played_there() {
    let site = Site::start();
    let [old, new] = [0; 2].map(|_| site.browser());
    site.store([old.win("a", 30), new.win("b", 12), old.win("c", 11)]);
    old.post("/api/me/import", json!({ "range": { "flicks": 900, "strafing": 100 } })).json();
    new.post("/api/me/import", json!({ "range": { "flicks": 100, "strafing": 800 } })).json();
    let (moved_game, own_game) = (old.new_game("friend"), new.new_game("hot-seat"));
    let (mut left_open, _) = old.open_game(&moved_game);

    let settings = json!({ "val.settings": { "name": "Ada" } });
    let link = old.offer(settings.clone());
    assert_eq!(old.get("/api/me/transfer").json()["has_record"], true);
    assert_eq!(new.accept(&link).json(), json!({ "matches": 2, "games": 1, "settings": settings }));

    let record = new.record();
    assert_eq!(column(&record["matches"], "id"), json!(["c", "b", "a"]));
    assert_eq!(record["totals"][0]["overall"]["kills"], 53);
    assert_eq!(record["bests"]["spike.bots.kills"], json!({ "value": 30, "match_id": "a" }));
    assert_eq!(record["range"], json!({ "flicks": 900, "strafing": 800 }));
    assert_eq!(new.game(&own_game)["sides"], json!(["south", "north"]));

    // The page that was left open loses its side, and does not take the friend's.
    assert_eq!(left_open.notice("hello")["sides"], json!([]));
    let (mut player, state) = new.open_game(&moved_game);
    assert_eq!((&player.hello["sides"], &state["awaiting_friend"]), (&json!(["south"]), &json!(true)));
    player.send(end_turn());
    state_of_turn(&mut player, 2);
    assert_empty(&old.record());
    assert_eq!(old.get("/api/me/transfer").json()["has_record"], false);
}

#[test]
fn a_link_is_used_up_only_by_accepting_it_and_then_only_once() {
    let site = Site::start();
    let old = site.browser();
    site.store([old.win("a", 5)]);
    let link = old.offer(json!({}));
    let token = link["token"].as_str().unwrap();
    let devices = [0; 4].map(|_| site.browser());

    assert_eq!(devices[0].get("/me/move").status, 200);
    assert_eq!(devices[0].get(&format!("/api/me/transfer/accept?token={token}")).status, 405);
    let typed = json!({ "token": format!(" {} ", token.to_uppercase()) });
    assert_eq!(devices[0].post("/api/me/transfer/preview", typed).json()["matches"], 1);
    assert_eq!(old.accept(&link).status, 409);
    assert_eq!(site.server.post("/api/me/transfer/accept", &[], link.to_string()).status, 403);

    let mut statuses = std::thread::scope(|scope| {
        devices.each_ref().map(|device| scope.spawn(|| device.accept(&link).status)).map(|it| it.join().unwrap())
    });
    statuses.sort_unstable();
    assert_eq!(statuses, [200, 410, 410, 410]);
    assert_eq!(devices.iter().filter(|device| device.record()["matches"][0]["id"] == "a").count(), 1);
}

#[test]
fn a_link_stops_working_when_it_is_replaced_cancelled_or_old() {
    let site = Site::start();
    let [old, new] = [0; 2].map(|_| site.browser());
    site.store([old.win("a", 5)]);
    let (replaced, cancelled) = (old.offer(json!({})), old.offer(json!({})));
    assert_eq!(new.accept(&replaced).status, 410);
    old.request("DELETE", "/api/me/transfer").json();
    assert_eq!(new.accept(&cancelled).status, 410);

    let expired = old.offer(json!({}));
    let age = |minutes: u32| {
        let update = format!("UPDATE record_transfers SET expires_at = expires_at - 60 * {minutes}");
        block_on(execute_sql(site.data.path(), &update));
        new.post("/api/me/transfer/preview", expired.clone()).status
    };
    assert_eq!([age(10), age(5), new.accept(&expired).status], [200, 410, 410]);
    assert_eq!(column(&old.record()["matches"], "id"), json!(["a"]));
}

#[test]
fn another_site_can_change_nothing() {
    let site = Site::start();
    let player = site.browser();
    site.store([player.win("a", 5)]);
    let headers = [("cookie", player.cookie.as_str()), ("origin", "https://elsewhere.example")];
    for path in ["", "/transfer"] {
        assert_eq!(site.server.request("DELETE", &format!("/api/me{path}"), &headers).status, 403, "{path}");
    }
    for path in ["import", "transfer", "transfer/preview", "transfer/accept"] {
        assert_eq!(site.server.post(&format!("/api/me/{path}"), &headers, "").status, 403, "{path}");
    }
    assert_eq!(column(&player.record()["matches"], "id"), json!(["a"]));
}

#[test]
fn forgetting_deletes_what_is_ones_own_and_leaves_what_is_shared() {
    let site = Site::start();
    let [player, friend] = [0; 2].map(|_| site.browser());
    site.store([player.win("a", 5)]);
    let (own_game, shared_game) = (player.new_game("human-vs-ai"), player.new_game("friend"));
    drop(friend.open_game(&shared_game));
    let link = player.offer(json!({}));
    for _ in 0..2 {
        player.request("DELETE", "/api/me").json();
    }

    assert_empty(&player.record());
    assert_eq!(friend.accept(&link).status, 410);
    assert_eq!(close_code(&site.server, &format!("/wars/g/{own_game}/ws")), 4002);
    assert_eq!(friend.open_game(&shared_game).0.hello["sides"], json!(["north"]));
    assert_eq!(site.server.get("/api/matches/a").status, 200);
    let rows = "SELECT (SELECT count(*) FROM record_matches) + (SELECT count(*) FROM record_totals)
        + (SELECT count(*) FROM record_bests) + (SELECT count(*) FROM record_transfers)";
    assert_eq!(block_on(query_number(site.data.path(), rows)), 0);
    assert_eq!(block_on(query_number(site.data.path(), "SELECT count(*) FROM records")), 1);
    let (mut former, _) = player.open_game(&shared_game);
    // If the game was still open, it takes a moment to notice.
    assert!(former.hello["sides"] == json!([]) || former.notice("hello")["sides"] == json!([]));
}

#[test]
fn the_data_folder_holds_no_cookie_and_no_link() {
    let site = Site::start();
    let player = site.browser();
    site.store([player.win("a", 5)]);
    player.new_game("friend");
    let link = player.offer(json!({ "val.settings": { "name": "findable" } }));

    let files = site.data.path().read_dir().unwrap().map(|entry| entry.unwrap().path()).filter(|path| path.is_file());
    let bytes: Vec<u8> = files.flat_map(|path| std::fs::read(path).unwrap_or_default()).collect();
    let holds = |secret: &[u8]| bytes.windows(secret.len()).any(|window| window == secret);
    assert!(holds(b"findable"));
    let session = player.session();
    assert!(!holds(&session.to_le_bytes()) && !holds(&session.to_be_bytes()));
    for text in [format!("{session:032x}").as_str(), &session.to_string(), link["token"].as_str().unwrap(), "127.0.0.1"]
    {
        assert!(!holds(text.as_bytes()), "{text}");
    }
}

#[test]
fn a_published_map_goes_with_its_authors_record_and_outlasts_it() {
    let site = Site::start();
    let [old, new] = [0; 2].map(|_| site.browser());
    let text = site.server.get("/api/maps/harbour").json()["text"].take();
    let id = site.server.post("/api/maps", &[("cookie", &old.cookie)], text.as_str().unwrap()).json()["id"].take();
    let path = format!("/maps/{}", id.as_str().unwrap());
    new.accept(&old.offer(json!({}))).json();
    assert_empty(&old.record());
    assert_eq!(column(&new.record()["maps"], "id"), json!([id]));
    assert!(new.get("/me").text().contains(&format!("{path}/delete?csrf=")));

    new.request("DELETE", "/api/me").json();
    assert_empty(&new.record());
    assert_eq!([new.request("DELETE", &format!("/api{path}")).status, new.get(&path).status], [403, 200]);
}
