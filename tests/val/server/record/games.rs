//! Games of VibeWars in a record.

use super::{Browser, Site, column};
use crate::server::client::Client;
use crate::server::clock::block_on;
use crate::server::history::execute_sql;
use crate::server::wars::{any_move, end_turn, state_of_turn, state_where};
use serde_json::{Value, json};

impl Browser {
    pub fn new_game(&self, mode: &str) -> String {
        let created = self.post("/api/wars/games", json!({ "mode": mode, "map": "mirror8", "ai": "marshal-easy" }));
        created.json()["id"].as_str().unwrap().to_owned()
    }

    /// The game's socket, and its state.
    pub fn open_game(&self, id: &str) -> (Client, Value) {
        let mut client = Client::connect(&self.http, &format!("/wars/g/{id}/ws"), &[("cookie", &self.cookie)]).unwrap();
        let state = client.notice("state");
        (client, state)
    }

    pub fn game(&self, id: &str) -> Value {
        self.record()["games"].as_array().unwrap().iter().find(|game| game["id"] == id).cloned().unwrap_or_default()
    }
}

pub fn resign(client: &mut Client) {
    client.send(json!({ "type": "resign" }));
    state_where(client, |state| state["outcome"].is_object());
}

#[test]
fn each_player_sees_how_a_game_stands_and_its_result_outlasts_it() {
    let site = Site::start();
    let [host, friend] = [0; 2].map(|_| site.browser());
    let id = host.new_game("friend");
    let standings = || [&host, &friend].map(|player| player.game(&id)["standing"].take());
    assert_eq!(standings(), [json!("Your turn · turn 1"), json!(null)]);
    let (mut south, _) = host.open_game(&id);
    south.send(end_turn());
    state_of_turn(&mut south, 2);
    assert_eq!(standings()[0], "Waiting for a friend · turn 2");

    let (mut north, state) = friend.open_game(&id);
    assert_eq!(standings(), ["Their turn · turn 2", "Your turn · turn 2"]);
    north.send(any_move(&state));
    state_where(&mut north, |state| state["can_undo"] == true);
    assert_eq!(standings(), ["Their turn · turn 2", "Your turn · turn 2"]);
    resign(&mut north);
    assert_eq!(standings(), ["Victory · turn 2", "Defeat · turn 2"]);

    // The friend has the rematch before they have opened it.
    south.send(json!({ "type": "rematch" }));
    let rematch = state_where(&mut south, |state| state["rematch"].is_string())["rematch"].take();
    assert_eq!(friend.game(rematch.as_str().unwrap())["sides"], json!(["north"]));

    block_on(execute_sql(site.data.path(), "DELETE FROM wars_games"));
    assert_eq!(standings(), ["Victory · turn 2", "Defeat · turn 2"]);
    assert_eq!(column(&host.record()["games"], "saved"), json!([false, false]));
    assert!(host.get("/me").text().contains("1 won, 0 lost"));
}

#[test]
fn a_game_from_the_old_local_list_is_brought_in_with_only_the_sides_that_the_cookie_has() {
    let site = Site::start();
    let [player, spectator] = [0; 2].map(|_| site.browser());
    let id = player.new_game("human-vs-ai");
    block_on(execute_sql(site.data.path(), "DELETE FROM record_games"));
    for browser in [&player, &spectator, &player] {
        browser.post("/api/me/import", json!({ "games": [id.to_uppercase(), "no such game"] })).json();
    }
    assert_eq!(column(&player.record()["games"], "sides"), json!([["south"]]));
    assert_eq!(column(&spectator.record()["games"], "sides"), json!([[]]));
    assert_eq!(player.game(&id)["against"], "Marshal (easy)");

    // Nor does a spectator's record carry a side away, or take the game with it.
    let other = site.browser();
    other.accept(&spectator.offer(json!({}))).json();
    other.request("DELETE", "/api/me").json();
    assert_eq!(player.open_game(&id).0.hello["sides"], json!(["south"]));
}

#[test]
fn a_full_list_drops_a_finished_game_before_an_older_one_that_can_be_played_on() {
    let site = Site::start();
    let player = site.browser();
    let (unfinished, finished) = (player.new_game("hot-seat"), player.new_game("hot-seat"));
    resign(&mut player.open_game(&finished).0);
    let copy = format!(
        "WITH RECURSIVE copies (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM copies WHERE n < 99)
         INSERT INTO wars_games (id, deed, revision, changed_at)
         SELECT 'copy' || n, deed, 0, changed_at FROM copies, wars_games WHERE id = '{unfinished}';
         UPDATE wars_games SET changed_at = 1 WHERE id = '{unfinished}'"
    );
    block_on(execute_sql(site.data.path(), &copy));
    player.post("/api/me/import", json!({ "games": (1..100).map(|n| format!("copy{n}")).collect::<Value>() })).json();
    assert_eq!(player.record()["games"].as_array().unwrap().len(), 100);
    assert!(player.game(&unfinished).is_object() && player.game(&finished).is_null());
}

#[test]
fn rematch_after_rematch_adds_only_one_game_to_an_absent_players_list() {
    let site = Site::start();
    let [absent, opponent] = [0; 2].map(|_| site.browser());
    let mut id = absent.new_game("friend");
    for _ in 0..3 {
        let (mut client, _) = opponent.open_game(&id);
        resign(&mut client);
        client.send(json!({ "type": "rematch" }));
        id = state_where(&mut client, |state| state["rematch"].is_string())["rematch"].as_str().unwrap().to_owned();
    }
    assert_eq!(column(&absent.record()["games"], "sides"), json!([["south"], ["south"]]));
    assert_eq!(opponent.game(&id)["sides"], json!(["north"]));
}
