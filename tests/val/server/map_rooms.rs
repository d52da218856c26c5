//! Rooms on maps from outside the binary: published ones, drafts in a playtest, and those in `VAL_MAPS`.

use super::client::Client;
use super::clock::{VirtualClock, block_on, drain, with_server};
use super::harness::{Pairs, Server, val, wait_until};
use super::history::query_number;
use super::http_client::{HttpClient, HttpResponse};
use super::maps::{MARKUP, assert_refused, publish, renamed};
use serde_json::{Value, json};
use tempfile::tempdir;

fn link_of(made: HttpResponse) -> String {
    format!("/r/{}", made.json()["code"].as_str().unwrap())
}

fn join(server: &HttpClient, link: &str, headers: Pairs) -> Client {
    Client::connect(server, &format!("{link}/ws?format=json"), headers).unwrap()
}

fn room_where(client: &mut Client, wanted: impl Fn(&Value) -> bool) -> Value {
    std::iter::repeat_with(|| client.notice("room")).find(wanted).unwrap()
}

/// Lets bots play until the client is sent a message of which `pick` makes something.
fn play_until<T>(clock: &VirtualClock, client: &mut Client, pick: impl Fn(Value) -> Option<T>) -> T {
    let found = (0..900).find_map(|_second| {
        clock.advance(1.0);
        drain(client).into_iter().filter_map(|it| serde_json::from_slice(&it.into_data()).ok()).find_map(&pick)
    });
    found.expect("it happens within a quarter of an hour")
}

#[test]
fn a_maps_button_opens_a_lobby_on_it_and_the_api_takes_its_id_or_link() {
    let server = Server::start(&[]);
    let id = publish(&server, &[], &renamed("Crossroads", "Junction"));
    let opened = server.post(&format!("/maps/{id}/play"), &[], "");
    let mut guest = join(&server, opened.header("location"), &[]);
    assert_eq!((&guest.hello["map"]["name"], &guest.hello["room"]["mode"]), (&json!("Junction"), &json!("deathmatch")));
    assert_eq!(guest.view_where(|_| true)["round"]["phase"], "lobby");

    let create = |options: Value| server.post("/api/rooms", &[], options.to_string());
    for map in [id.clone(), format!(" https://val.example/maps/{}/?from=chat#top\n", id.to_uppercase())] {
        let player = join(&server, &link_of(create(json!({ "map": map, "mode": "deathmatch" }))), &[]);
        assert_eq!((&player.hello["map"]["name"], &player.hello["room"]["map"]), (&json!("Junction"), &json!(id)));
    }
    assert_refused(&create(json!({ "map": id })), 400, "made for another mode");
    assert_refused(&create(json!({ "map": "0123456789abcdef" })), 400, "no map at that link");
    assert_refused(&create(json!({ "map": "Junction" })), 400, "The maps are: ");
}

#[test]
fn a_host_chooses_a_map_by_its_link_and_strangers_never_see_its_name() {
    let server = Server::start(&[]);
    let id = publish(&server, &[], &renamed("Bazaar", MARKUP));
    let link = link_of(server.post("/api/rooms", &[], r#"{"lobby": true, "listed": true}"#));
    let (mut host, mut guest) = (join(&server, &link, &[]), join(&server, &link, &[]));
    let choose = |map: &str| json!({ "type": "options", "options": { "map": map } });
    guest.send(choose(&id));
    assert_eq!(guest.notice("refused")["refusal"], "not_the_maker");
    host.send(choose("https://val.example/maps/0123456789abcdef"));
    assert_eq!(host.notice("refused")["refusal"], "map_not_published");

    host.send(choose(&format!("http://{}/maps/{id}", server.address)));
    let room = room_where(&mut guest, |room| room["map"] == MARKUP);
    assert_eq!(room["custom_map"], json!({ "id": id, "name": MARKUP, "mode": "spike" }));
    wait_until("the list follows", || server.get("/api/rooms").text().contains("Custom map"));
    assert!(["/api/rooms", "/play"].iter().all(|path| !server.get(path).text().contains("src=x")));
}

#[test]
fn a_deleted_map_keeps_its_room_and_its_match_with_report_and_replay() {
    with_server(tempdir().unwrap().path(), |http, clock| {
        let author = http.cookie();
        let id = publish(http, &[("cookie", &author)], &renamed("Crossroads", "Crossroads").replace("Square", MARKUP));
        let options = json!({ "map": id, "mode": "deathmatch", "length": "short", "bots": "hard" }).to_string();
        let link = link_of(http.post("/api/rooms", &[], &options));
        assert_eq!(http.request("DELETE", &format!("/api/maps/{id}"), &[("cookie", &author)]).status, 200);
        assert_refused(&http.post("/api/rooms", &[], &options), 400, "may have deleted it");

        let mut player = clock.connect(http, &format!("{link}/ws"), &[]);
        let result = play_until(clock, &mut player, |message| message["results"].get(0).cloned());
        let path = format!("/matches/{}", result["id"].as_str().unwrap());
        let stored = clock.run_during(|| http.get(&format!("/api{path}")).json());
        assert_eq!([&result["map"], &stored["map"]], ["Crossroads (custom)"; 2]);
        let report = http.get(&path);
        assert!(report.text().contains("&#60;img src=x") && !report.text().contains("<img"));
        assert_eq!(http.get(&format!("/api{path}/replay")).status, 200);
    });
}

#[test]
fn each_playtest_replaces_the_last_and_none_counts_as_a_room() {
    let server = Server::start(&[("VAL_ROOMS_PER_ADDRESS", "2")]);
    let playtest = |cookie: &str, name: &str| {
        let headers = [("cookie", cookie), ("x-forwarded-for", "192.0.2.1")];
        server.post("/api/maps/playtest", &headers, renamed("Harbour", name))
    };
    let [author, second, third] = [(); 3].map(|()| server.cookie());
    let first_link = link_of(playtest(&author, "First"));
    let mut left_open = join(&server, &first_link, &[("cookie", &author)]);
    let links: Vec<String> = (0..6).map(|number| link_of(playtest(&author, &format!("Draft {number}")))).collect();
    left_open.close_code();
    wait_until("the first has closed", || server.get(&first_link).status == 404);

    let player = join(&server, &links[5], &[("cookie", &author)]);
    assert_eq!((&player.hello["map"]["name"], &player.hello["room"]["playtest"]), (&json!("Draft 5"), &json!(true)));
    assert_eq!(playtest(&second, "Other").status, 200);
    assert_refused(&playtest(&third, "Other"), 429, "2 playtests open");
    assert_eq!(server.post("/api/rooms", &[("x-forwarded-for", "192.0.2.1")], "").status, 200);
}

#[test]
fn a_playtest_leaves_nothing_in_the_database() {
    let data = tempdir().unwrap();
    with_server(data.path(), |http, clock| {
        let link = link_of(http.post("/api/maps/playtest", &[], renamed("Crossroads", "Unpublished draft")));
        let mut player = clock.connect(http, &format!("{link}/ws"), &[]);
        play_until(clock, &mut player, |message| (message["type"] == "hello").then_some("the next match"));
    });
    assert_eq!(block_on(query_number(data.path(), "SELECT (SELECT count(*) FROM matches) + count(*) FROM rooms")), 0);
    let database = std::fs::read(data.path().join("val.sqlite")).unwrap();
    assert!(!String::from_utf8_lossy(&database).contains("Unpublished draft"));
}

#[test]
fn the_hosts_folder_joins_the_rotation_and_the_menus() {
    let folder = tempdir().unwrap();
    std::fs::write(folder.path().join("quay.txt"), renamed("Harbour", "Old Quay")).unwrap();
    std::fs::write(folder.path().join("junction.txt"), renamed("Crossroads", "Junction")).unwrap();
    let server = Server::start(&[("VAL_MAPS", folder.path().to_str().unwrap())]);
    assert_eq!(Client::join(&server, &[]).hello["map"]["name"], "Old Quay");
    assert_eq!(join(&server, "/deathmatch", &[]).hello["map"]["name"], "Junction");

    let room = join(&server, &link_of(server.post("/api/rooms", &[], r#"{"map": "old quay"}"#)), &[]).hello;
    assert_eq!((&room["room"]["map"], &room["room"]["maps"][1]), (&json!("Old Quay"), &json!("Harbour")));
    assert_eq!(server.get("/api/maps/Old%20Quay").json()["text"], renamed("Harbour", "Old Quay"));
    assert!(server.get("/maps/Old%20Quay").text().contains("action=\"/maps/Old%20Quay/play"));
    assert!(server.get("/play").text().contains("id=\"map-Old Quay\""));
}

#[test]
fn a_bad_file_in_the_hosts_folder_stops_the_start_and_is_named() {
    let (data, folder) = (tempdir().unwrap(), tempdir().unwrap());
    std::fs::write(folder.path().join("quay.txt"), renamed("Harbour", "Qu\x1bay")).unwrap();
    for (path, words) in [(folder.path(), "quay.txt:1:3: error"), (&folder.path().join("missing"), "cannot read")] {
        let output = val(data.path(), &[("VAL_MAPS", path.to_str().unwrap())]).output().unwrap();
        let log = String::from_utf8(output.stderr).unwrap();
        assert!(!output.status.success() && log.contains("VAL_MAPS") && log.contains(words), "{log}");
        assert!(!log.contains('\x1b'));
    }
}
