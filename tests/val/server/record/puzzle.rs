//! The daily puzzle over HTTP and the real sockets, and its streak in a record.

use super::{Browser, Site};
use crate::server::harness::{Server, val};
use crate::server::wars::state_where;
use serde_json::{Value, json};
use val::wars::puzzle::Puzzle;

/// An early day whose puzzle is quick to find.
const EARLIER: &str = "2025-01-03";

impl Browser {
    fn puzzle(&self, date: &str) -> Value {
        self.get(&format!("/api/wars/puzzle?date={date}")).json()
    }

    fn start_puzzle(&self, date: &str) -> String {
        self.post("/api/wars/games", json!({ "puzzle": date })).json()["id"].as_str().unwrap().to_owned()
    }

    /// Gives the last state.
    fn solve(&self, id: &str, date: &str) -> Value {
        let (mut client, mut state) = self.open_game(id);
        for order in Puzzle::of(date.parse().unwrap()).solution {
            client.send(json!({ "type": "order", "order": order }));
            state = state_where(&mut client, |state| state["events"].is_array());
        }
        state
    }
}

#[test]
fn everyone_gets_the_same_puzzle_and_solving_it_starts_a_streak_that_is_kept() {
    let site = Site::start();
    let [player, other] = [0; 2].map(|_| site.browser());
    let puzzle = player.puzzle("");
    let today = puzzle["date"].as_str().unwrap();
    assert_eq!((&puzzle["record"]["streak"], &puzzle["solution"]), (&json!(0), &json!(null)));
    let [id, others_id] = [&player, &other].map(|browser| browser.start_puzzle(today));
    assert_ne!(id, others_id);
    assert_eq!(other.open_game(&others_id).1["position"], puzzle["position"]);
    let earned = player.solve(&id, today)["puzzle"]["earned"].take();
    assert_eq!(player.solve(&player.start_puzzle(EARLIER), EARLIER)["puzzle"]["earned"], "late");

    site.server.signal("KILL");
    let server = Server::run(val(site.data.path(), &[]));
    let [player, other] = [player, other].map(|browser| Browser { http: *server, ..browser });
    let record = player.puzzle(EARLIER)["record"].take();
    // Midnight may pass while the test runs.
    if record["recent_days"][13]["date"] == today {
        assert_eq!((&earned, &record["recent_days"][13]["solved"]), (&json!("on_the_day"), &json!("on_the_day")));
        assert_eq!([&record["streak"], &record["longest_streak"]], [1, 1]);
        assert!(player.get("/me").text().contains("Streak</dt><dd>1</dd>"));
    }
    assert_eq!([&record["solved_count"], &other.puzzle(EARLIER)["record"]["solved_count"]], [2, 0]);
    assert_eq!([&player.game(&id)["map_name"], &player.game(&id)["against"]], ["Daily puzzle", today]);
}

#[test]
fn a_solution_stays_seen_when_the_puzzle_is_started_again_from_the_menu() {
    let site = Site::start();
    let player = site.browser();
    let id = player.start_puzzle(EARLIER);
    let (mut client, opening) = player.open_game(&id);
    assert_eq!(opening["puzzle"]["solution"], json!(null));
    client.send(json!({ "type": "solution" }));
    state_where(&mut client, |state| state["puzzle"]["solution"].is_array());

    // Another process has only what was stored.
    let other = Server::run(val(site.data.path(), &[]));
    let player = Browser { http: *other, ..player };
    assert_eq!(player.start_puzzle(EARLIER), id);
    let solved = player.solve(&id, EARLIER);
    assert_eq!((&solved["outcome"]["winner"], &solved["puzzle"]["earned"]), (&json!("south"), &json!(null)));
    assert_eq!(player.puzzle(EARLIER)["solved"], json!(null));
}

#[test]
fn a_day_that_has_no_puzzle_yet_is_refused_and_a_puzzle_sets_its_own_options() {
    let site = Site::start();
    let player = site.browser();
    for (date, why) in [("2200-01-01", "not out yet"), ("2024-12-31", "first puzzle"), ("soon", "A date is")] {
        let asked = player.get(&format!("/api/wars/puzzle?date={date}"));
        for reply in [asked, player.post("/api/wars/games", json!({ "puzzle": date }))] {
            assert!(reply.status == 400 && reply.text().contains(why), "{date}: {}", reply.text());
        }
    }
    let created = player.post("/api/wars/games?mode=hot-seat&mission=1", json!({ "puzzle": EARLIER })).json();
    let game = player.game(created["id"].as_str().unwrap());
    assert_eq!((&game["sides"], &game["options"]["mission"]), (&json!(["south"]), &json!(null)));

    let (mut client, _) = player.open_game(&player.new_game("human-vs-ai"));
    client.send(json!({ "type": "solution" }));
    assert!(client.notice("refused")["message"].as_str().unwrap().contains("Only a puzzle"));
}
