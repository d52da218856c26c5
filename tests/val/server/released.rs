//! Data folders written by earlier versions open whole. `tests/data/released/README.md` describes the fixtures.

use super::client::Client;
use super::clock::block_on;
use super::harness::{Server, val};
use super::history::execute_sql;
use super::wars::{end_turn, state_of_turn};
use data_encoding::HEXLOWER;
use serde_json::{Value, json};
use sha2::{Digest, Sha256, Sha384};
use std::path::{Path, PathBuf};
use tempfile::{TempDir, tempdir};
use val::wars::session::{GameOptions, Opening};

fn project_file(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// A copy of the fixture's data folder, and what the version that wrote it served.
pub fn fixture(name: &str) -> (TempDir, Value) {
    let (data, folder) = (tempdir().unwrap(), project_file("tests/data/released").join(name));
    std::fs::copy(folder.join("val.sqlite"), data.path().join("val.sqlite")).unwrap();
    (data, serde_json::from_slice(&std::fs::read(folder.join("expected.json")).unwrap()).unwrap())
}

/// Objects may have gained fields. Everything else must be equal.
fn assert_contains(found: &Value, expected: &Value, path: &str) {
    match (found, expected) {
        (Value::Object(found), Value::Object(expected)) => {
            for (name, value) in expected {
                let path = format!("{path}.{name}");
                assert_contains(found.get(name).unwrap_or_else(|| panic!("{path} is missing")), value, &path);
            }
        }
        (Value::Array(found), Value::Array(expected)) if found.len() == expected.len() => {
            for (index, (found, expected)) in found.iter().zip(expected).enumerate() {
                assert_contains(found, expected, &format!("{path}[{index}]"));
            }
        }
        _ => assert_eq!(found, expected, "{path}"),
    }
}

fn items(array: &Value) -> &[Value] {
    array.as_array().unwrap()
}

fn assert_matches_open(server: &Server, expected: &Value) {
    assert_contains(&server.get("/api/matches").json(), &expected["list"], "list");
    for listed in items(&expected["list"]["matches"]) {
        assert!(server.get("/matches").text().contains(listed["id"].as_str().unwrap()));
    }
    for stored in items(&expected["matches"]) {
        let (result, id) = (&stored["json"], stored["json"]["id"].as_str().unwrap());
        assert_contains(&server.get(&format!("/api/matches/{id}")).json(), result, id);

        let report = server.get(&format!("/matches/{id}"));
        let kills: usize = items(&result["rounds"]).iter().map(|round| items(&round["kills"]).len()).sum();
        assert_eq!(report.text().matches("href=\"#cross\"").count(), kills);
        for player in items(&result["players"]) {
            let name = player["name"].as_str().unwrap().replace('<', "&#60;").replace('>', "&#62;");
            assert!(report.text().contains(&name), "{name} is not in the report");
        }

        let replay = server.get(&format!("/api/matches/{id}/replay"));
        let digest = (replay.status == 200).then(|| HEXLOWER.encode(&Sha256::digest(&replay.body)));
        assert_eq!(json!(digest), stored["replay_sha256"]);
        assert_eq!(server.get(&format!("/matches/{id}/replay")).status, if digest.is_some() { 200 } else { 410 });
    }
}

fn assert_game_opens(server: &Server, name: &str, game: &Value) {
    let socket = format!("/wars/g/{}/ws", game["id"].as_str().unwrap());
    let connect = |visitor: &Value| {
        let mut client = Client::connect(server, &socket, &[("cookie", visitor["cookie"].as_str().unwrap())]).unwrap();
        assert_eq!((&client.hello["sides"], &client.hello["terms"]), (&visitor["sides"], &game["terms"]), "{name}");
        assert_contains(&client.notice("state"), &game["state"], name);
        client
    };
    let mut clients: Vec<_> = items(&game["visitors"]).iter().map(connect).collect();
    let player = &mut clients[0];
    for (turn, recalled) in (1..).zip(items(&game["turns"])) {
        player.send(json!({ "type": "recall", "turn": turn }));
        assert_contains(&player.notice("recalled"), recalled, &format!("{name}, turn {turn}"));
    }
    // The same orders must meet the same dice and the same prizes.
    for step in items(&game["play_on"]) {
        player.send(step["request"].clone());
        assert_contains(&player.notice("state")["events"], &step["events"], &format!("{name}, {}", step["request"]));
    }
    if game["terms"]["mode"] == "human-vs-ai" && game["state"]["outcome"].is_null() {
        player.send(end_turn());
        state_of_turn(player, game["state"]["position"]["turn"].as_u64().unwrap() + 2);
    }
}

fn assert_opens_whole(data: &Path, expected: &Value) {
    let server = Server::run(val(data, &[]));
    assert_matches_open(&server, expected);
    assert_contains(&server.get("/api/wars").json()["units"], &expected["units"], "the classic rules' units");
    for (name, game) in expected["games"].as_object().unwrap() {
        assert_game_opens(&server, name, game);
    }
}

#[test]
fn schema_2_opens_whole() {
    let (data, expected) = fixture("schema-2");
    assert_opens_whole(data.path(), &expected);
}

#[test]
fn schema_3_opens_whole() {
    let (data, expected) = fixture("schema-3");
    assert_opens_whole(data.path(), &expected);
}

#[test]
fn schema_4_opens_whole() {
    let (data, expected) = fixture("schema-4");
    assert_opens_whole(data.path(), &expected);
    let server = Server::run(val(data.path(), &[]));
    assert_contains(&server.get("/api/matches?mode=deathmatch").json(), &expected["deathmatches"], "deathmatches");
}

#[test]
fn schema_5_opens_whole() {
    let (data, expected) = fixture("schema-5");
    let server = Server::run(val(data.path(), &[]));
    for map in items(&expected["maps"]) {
        let (source, id) = (&map["json"], map["json"]["id"].as_str().unwrap());
        assert_contains(&server.get(&format!("/api/maps/{id}")).json(), source, id);
        let room = server.post("/api/rooms", &[], json!({ "map": id, "mode": source["mode"] }).to_string()).json();
        let player = Client::connect(&server, &format!("/r/{}/ws", room["code"].as_str().unwrap()), &[]).unwrap();
        assert_eq!(player.hello["map"]["name"], source["name"]);
        if let Some(cookie) = map["author"].as_str() {
            assert_eq!(server.request("GET", "/api/maps", &[("cookie", cookie)]).json()["published"][0]["id"], id);
        }
    }
}

#[test]
fn the_records_of_schema_7_open_whole_and_can_be_moved() {
    let (data, expected) = fixture("schema-7");
    // The fixture's link expired long ago.
    block_on(execute_sql(data.path(), "UPDATE record_transfers SET expires_at = unixepoch() + 600"));
    let server = Server::run(val(data.path(), &[]));
    let record = |cookie: &str| server.request("GET", "/api/me?limit=100", &[("cookie", cookie)]).json();
    assert_contains(&record(expected["cookie"].as_str().unwrap()), &expected["record"], "the record");
    let (cookie, link) = (server.cookie(), json!({ "token": expected["token"] }).to_string());
    server.post("/api/me/transfer/accept", &[("cookie", &cookie)], link).json();
    assert_contains(&record(&cookie), &expected["record"], "the moved record");
}

#[test]
fn hex_games_of_version_3_open_whole() {
    let (data, expected) = fixture("hex-game-3");
    assert_opens_whole(data.path(), &expected);
}

#[test]
fn a_database_made_from_a_crlf_checkout_opens_whole() {
    let (data, expected) = fixture("schema-2");
    for (version, file) in [(1, "0001_matches.sql"), (2, "0002_wars.sql")] {
        let crlf = std::fs::read_to_string(project_file("migrations").join(file)).unwrap().replace('\n', "\r\n");
        let checksum = HEXLOWER.encode(&Sha384::digest(crlf));
        let update = format!("UPDATE _sqlx_migrations SET checksum = x'{checksum}' WHERE version = {version}");
        block_on(execute_sql(data.path(), &update));
    }
    // The second start finds checksums of both kinds.
    drop(Server::run(val(data.path(), &[])));
    assert_opens_whole(data.path(), &expected);
}

#[test]
fn after_one_start_an_unversioned_game_no_longer_depends_on_its_map() {
    let (data, mut expected) = fixture("schema-2");
    drop(Server::run(val(data.path(), &[])));
    // To a saved game, this is the same as every map having been redrawn.
    block_on(execute_sql(data.path(), "UPDATE wars_games SET deed = json_set(deed, '$.terms.map', 'random50')"));
    expected["games"].as_object_mut().unwrap().values_mut().for_each(|game| game["terms"]["map"] = json!("random50"));
    assert_opens_whole(data.path(), &expected);
}

#[test]
fn a_game_saved_by_the_previous_release_after_the_upgrade_opens() {
    let (data, expected) = fixture("schema-2");
    let server = Server::run(val(data.path(), &[]));
    block_on(execute_sql(data.path(), "DELETE FROM wars_openings; UPDATE wars_games SET version = 1"));
    assert_game_opens(&server, "drawn_unfinished", &expected["games"]["drawn_unfinished"]);
}

/// The digest is of what version 0.1.0 served. If this fails, do not change it: keep the old generator, or the old
/// name as an alias, for `Opening::of_version_1`.
#[test]
fn every_map_and_engine_that_an_unversioned_game_may_name_is_as_it_was() {
    let drawn = ["mirror8", "rotor12x18", "ford10", "crown14", "straits16"].map(|map| (map, None));
    let random = ["random20", "random30", "random50"]
        .map(|map| [None, Some(0), Some(12), Some(u32::MAX)].map(|seed| (map, seed)));
    let engines = "marshal marshal-easy marshal-hard baseline wolfpack feint gambit aegis mender dredge gatekeeper \
                   sapper fitter convoy";
    let mut digest = Sha256::new();
    for ((map, seed), ai) in drawn.into_iter().chain(random.concat()).zip(engines.split(' ').cycle()) {
        let options = json!({ "map": map, "seed": seed, "mode": "hot-seat", "ai": ai, "rival": ai });
        let opening = json!(Opening::of_version_1(&serde_json::from_value::<GameOptions>(options).unwrap()));
        let position = &opening["position"];
        let buildings: Value = items(&position["buildings"]).iter().map(|it| it["pieces"].clone()).collect();
        let units: Value =
            items(&position["units"]).iter().map(|it| json!([it["kind"], it["side"], it["at"]])).collect();
        let facts =
            json!([position["rows"], position["heights"], position["roads"], buildings, units, opening["prizes"]]);
        digest.update(facts.to_string());
    }
    assert_eq!(HEXLOWER.encode(&digest.finalize()), "eec7c8a946cfacc9fbfe510ee8ffef08da78f856b1f4af5e30047344c3ec3168");
}
