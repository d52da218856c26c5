//! Missions over the real sockets, and their medals in a record.

use super::games::resign;
use super::{Browser, Site, column};
use crate::server::client::Client;
use crate::server::harness::{Server, val};
use crate::server::wars::{end_turn, state_of_turn, state_where};
use serde_json::{Value, json};

impl Browser {
    fn start_mission(&self, name: &str) -> String {
        self.post("/api/wars/games", json!({ "mission": name })).json()["id"].as_str().unwrap().to_owned()
    }

    fn campaign(&self) -> Value {
        self.get("/api/wars/campaign").json()
    }

    fn first_medal(&self) -> Value {
        self.campaign()["missions"][0]["earned"].take()
    }
}

/// The next order that the guide points at.
fn guided_order(state: &Value) -> Value {
    let Some(step) = state["mission"]["guide"].get(0) else { return end_turn() };
    let advice = state["advice"].as_array().unwrap().iter().find(|advice| advice["unit"] == step["unit"]).unwrap();
    let hex_of = |option: &Value| &state["position"]["units"][option["target"].as_u64().unwrap() as usize]["at"];
    let order = match advice["targets"].as_array().unwrap().iter().find(|option| *hex_of(option) == step["at"]) {
        Some(option) if option["in_range"] == true => {
            json!({ "do": "attack", "unit": step["unit"], "target": option["target"] })
        }
        Some(option) => json!({ "do": "move", "unit": step["unit"], "to": option["from"][0] }),
        None => json!({ "do": "move", "unit": step["unit"], "to": step["at"] }),
    };
    json!({ "type": "order", "order": order })
}

fn follow_guide(client: &mut Client, mut state: Value) -> Value {
    while state["outcome"].is_null() {
        client.send(guided_order(&state));
        state = state_where(client, |state| state["position"]["to_move"] == "south" || state["outcome"].is_object());
    }
    state
}

fn retry(client: &mut Client) -> Value {
    client.send(json!({ "type": "retry" }));
    state_where(client, |state| state["events"].is_null())
}

#[test]
fn a_medal_is_stored_with_the_winning_move_and_follows_its_player() {
    let site = Site::start();
    let [player, watcher] = [0; 2].map(|_| site.browser());
    assert_eq!((player.first_medal(), player.campaign()["suggested"].take()), (json!(null), json!("first-shots")));
    let id = player.start_mission("1");
    assert_eq!(watcher.post("/api/me/import", json!({ "games": [id] })).status, 200);
    let (mut client, state) = player.open_game(&id);
    assert_eq!(follow_guide(&mut client, state)["mission"]["earned"], "gold");

    site.server.signal("KILL");
    let server = Server::run(val(site.data.path(), &[]));
    let [player, watcher] = [player, watcher].map(|browser| Browser { http: *server, ..browser });
    assert_eq!((player.first_medal(), watcher.first_medal()), (json!("gold"), json!(null)));
    assert_eq!(player.campaign()["suggested"], "swap-targets");
    assert_eq!(player.record()["bests"]["wars.mission.first-shots"]["value"], 3);
    assert_eq!([&player.game(&id)["map_name"], &player.game(&id)["against"]], ["First Shots", "Mission 1"]);
    assert!(player.get("/me").text().contains("<b>1 of 10</b>"));

    let (mut client, _) = player.open_game(&id);
    retry(&mut client);
    resign(&mut client);
    assert_eq!(player.first_medal(), "gold");

    let phone = Browser::new(&server);
    assert_eq!(phone.accept(&player.offer(json!({}))).status, 200);
    assert_eq!((phone.first_medal(), player.first_medal()), (json!("gold"), json!(null)));
    assert_eq!(phone.request("DELETE", "/api/me").status, 200);
    assert_eq!(phone.first_medal(), json!(null));
}

#[test]
fn a_retry_replaces_the_stored_attempt_and_only_the_player_may_ask() {
    let site = Site::start();
    let [player, watcher] = [0; 2].map(|_| site.browser());
    let id = player.start_mission("First Shots");
    let (mut client, opening) = player.open_game(&id);
    client.send(end_turn());
    state_of_turn(&mut client, 3);

    let (mut spectator, _) = watcher.open_game(&id);
    spectator.send(json!({ "type": "retry" }));
    assert!(spectator.notice("refused")["message"].as_str().unwrap().contains("watching"));
    assert_eq!(retry(&mut client)["position"], opening["position"]);
    assert_eq!(state_of_turn(&mut spectator, 1)["position"], opening["position"]);
    // Another process has only what was stored.
    let other = Server::run(val(site.data.path(), &[]));
    assert_eq!(Browser::new(&other).open_game(&id).1["position"], opening["position"]);
    assert_eq!(column(&player.record()["games"], "standing"), json!(["Your turn · turn 1"]));

    let (mut client, _) = player.open_game(&player.new_game("human-vs-ai"));
    client.send(json!({ "type": "retry" }));
    assert!(client.notice("refused")["message"].as_str().unwrap().contains("Only a mission"));
}

#[test]
fn a_mission_sets_its_own_options_and_keeps_its_prizes_hidden() {
    let site = Site::start();
    let player = site.browser();
    let created = player.post("/api/wars/games?mode=hot-seat&ai=level-8&rules=advanced", json!({ "mission": 3 }));
    let id = created.json()["id"].as_str().unwrap().to_owned();
    let game = player.game(&id);
    assert_eq!([&game["options"]["mode"], &game["options"]["mission"]], ["human-vs-ai", "finders-keepers"]);
    assert_eq!((&game["sides"], &game["options"]["rules"]), (&json!(["south"]), &json!(null)));
    assert!(!player.campaign()["missions"][2].to_string().contains("Sabre"));

    let refused = player.post("/api/wars/games", json!({ "mission": 11 }));
    assert_eq!(refused.status, 400);
    assert!(refused.text().contains("first-shots"), "{}", refused.text());
}
