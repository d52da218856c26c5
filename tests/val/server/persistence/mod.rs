//! Rooms and matches outlive the process. Rounds are played on a virtual clock, and the real binary restores them.

mod custom_maps;
mod handover;
mod kills;
mod matches;
mod rooms;
mod upgrade;

use super::client::Client;
use super::clock::{VirtualClock, block_on, drain, with_seeded_server};
use super::database_failures::connect;
use super::harness::{Server, val, wait_until};
use super::history::query_number;
use super::http_client::HttpClient;
use crate::replay::frames;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc;
use tungstenite::Message;
use val::shooter::replay::MatchResult;

/// Listed, so that a test can read its score without decoding views.
const SHORT_MATCH: &str = r#"{"length": "short", "listed": true}"#;
const MAIN_MATCH: &str = "/";

/// A browser, and the page that it has open.
#[derive(Clone, Serialize, Deserialize)]
struct Player {
    cookie: String,
    page: String,
}

impl Player {
    fn at(http: &HttpClient, page: &str) -> Self {
        Self { cookie: http.cookie(), page: page.to_owned() }
    }

    fn host(http: &HttpClient, options: &str) -> Self {
        let cookie = http.cookie();
        let made = http.post("/api/rooms", &[("cookie", &cookie)], options).json();
        Self { cookie, page: format!("/r/{}", made["code"].as_str().unwrap()) }
    }

    fn connect(&self, http: &HttpClient, query: &str) -> Client {
        let path = format!("{}/ws{query}", self.page.trim_end_matches('/'));
        Client::connect(http, &path, &[("cookie", &self.cookie)]).unwrap()
    }

    /// In the JSON format, to read views.
    fn join(&self, http: &HttpClient) -> Client {
        self.connect(http, "?format=json")
    }

    /// In the binary format, which is quicker to play in.
    fn join_on(&self, clock: &VirtualClock, http: &HttpClient) -> Client {
        clock.run_during(|| self.connect(http, ""))
    }

    fn score(&self, http: &HttpClient) -> [u8; 2] {
        let list = http.get("/api/rooms").json();
        let room = list["rooms"].as_array().unwrap().iter().find(|room| room["path"] == self.page).unwrap();
        serde_json::from_value(room["score"].clone()).unwrap()
    }
}

enum Progress {
    Round([u8; 2]),
    /// With the match's id.
    Finished(String),
}

/// Plays until one more round is decided.
fn play_round(player: &Player, client: &mut Client, http: &HttpClient, clock: &VirtualClock) -> Progress {
    let before = player.score(http);
    for _ in 0..1000 {
        clock.advance(0.5);
        let texts = drain(client).into_iter().filter(Message::is_text);
        let mut notices = texts.map(|text| serde_json::from_slice::<Value>(&text.into_data()).unwrap());
        if let Some(result) = notices.find(|notice| notice["type"] == "result") {
            return Progress::Finished(result["id"].as_str().unwrap().to_owned());
        }
        let score = player.score(http);
        if score != before {
            return Progress::Round(score);
        }
    }
    panic!("the round never ended");
}

/// Returns the match's id, once it is stored.
fn finish_match(player: &Player, client: &mut Client, http: &HttpClient, clock: &VirtualClock) -> String {
    loop {
        if let Progress::Finished(id) = play_round(player, client, http, clock) {
            wait_until("it is stored", || http.metric("val_matches_pending") == 0.0);
            return id;
        }
    }
}

fn number(data: &Path, sql: &str) -> i64 {
    block_on(query_number(data, sql))
}

fn text(data: &Path, sql: &'static str) -> String {
    block_on(async { sqlx::query_scalar(sql).fetch_one(&mut connect(data).await).await.unwrap() })
}

fn wait_for_checkpoint(data: &Path, round: u8) {
    let saved = format!("SELECT count(*) FROM checkpoints WHERE round = {round}");
    wait_until("the round is saved", || number(data, &saved) > 0);
}

fn start(data: &Path) -> Server {
    Server::run(val(data, &[]))
}

fn stop(mut server: Server, signal: &str) {
    server.signal(signal);
    assert_eq!(server.exit_status().success(), signal == "TERM", "{}", server.log());
}

/// Runs `script` against a server on a virtual clock, which then stops as it would on SIGTERM.
fn on_virtual_clock<T: Send + 'static>(
    data: &Path,
    first_seed: u64,
    script: impl FnOnce(&HttpClient, &VirtualClock, &Path) -> T + Send + 'static,
) -> T {
    let (seeds, folder, (sender, outcome)) = (AtomicU64::new(first_seed), data.to_owned(), mpsc::channel());
    let next_seed = move || seeds.fetch_add(1, Ordering::Relaxed);
    with_seeded_server(data, next_seed, move |http, clock| sender.send(script(http, clock, &folder)).unwrap());
    outcome.recv().unwrap()
}

/// The round, and how many have been won, as this client is shown them.
fn round_and_wins(client: &mut Client) -> (u64, u64) {
    let view = client.view_where(|_| true);
    let wins = view["teams"].as_array().unwrap().iter().map(|team| team["score"].as_u64().unwrap()).sum();
    (view["round"]["number"].as_u64().unwrap(), wins)
}

/// Fails unless the report has each round once, and the replay has every round from its start to its end.
fn assert_whole(http: &HttpClient, id: &str) -> MatchResult {
    let result: MatchResult = serde_json::from_value(http.get(&format!("/api/matches/{id}")).json()).unwrap();
    let numbers: Vec<u8> = result.rounds.iter().map(|round| round.number).collect();
    assert_eq!(numbers, Vec::from_iter(1..=result.score.iter().sum()));
    let deaths: u32 = result.players.iter().map(|player| player.deaths).sum();
    assert_eq!(deaths as usize, result.rounds.iter().map(|round| round.kills.len()).sum::<usize>());

    let replay = http.get(&format!("/api/matches/{id}/replay"));
    assert_eq!(replay.status, 200);
    let header_end = replay.body.iter().position(|&byte| byte == b'\n').unwrap();
    let rounds: Vec<_> = frames(&replay.body[header_end + 1..]).map(|frame| frame.board.round).collect();
    assert!(rounds.windows(2).all(|pair| pair[0].tick < pair[1].tick), "some of it was recorded twice");
    for round in &result.rounds {
        let ticks = rounds.iter().filter(|frame| frame.number == round.number).map(|frame| frame.tick);
        let ticks: Vec<u32> = [round.buy_tick].into_iter().chain(ticks).chain([round.end_tick]).collect();
        let gap = ticks.windows(2).find(|pair| pair[1] > pair[0] + 8);
        assert_eq!(gap, None, "round {} has a gap", round.number);
    }
    assert_eq!(rounds.last().unwrap().tick, result.ticks);
    result
}
