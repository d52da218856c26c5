//! Players' own records, through the real server and its database.

mod budget;
mod campaign;
mod devices;
mod games;
mod matches;
mod puzzle;

use super::clock::block_on;
use super::harness::{Server, val};
use super::history::PLAYED;
use super::http_client::{HttpClient, HttpResponse};
use serde_json::{Value, json};
use std::time::SystemTime;
use tempfile::{TempDir, tempdir};
use val::shooter::replay::MatchResult;
use val::store::Store;

/// A server, and its data folder.
struct Site {
    server: Server,
    data: TempDir,
}

impl Site {
    fn start() -> Self {
        let data = tempdir().unwrap();
        Self { server: Server::run(val(data.path(), &[])), data }
    }

    fn browser(&self) -> Browser {
        Browser::new(&self.server)
    }

    /// As another process on the same folder would.
    fn store(&self, results: impl IntoIterator<Item = MatchResult>) {
        block_on(async {
            let store = Store::open(self.data.path()).await.unwrap();
            for result in results {
                store.insert(&result, None, SystemTime::now()).await.unwrap();
            }
            store.close().await;
        });
    }
}

struct Browser {
    http: HttpClient,
    cookie: String,
}

impl Browser {
    fn new(http: &HttpClient) -> Self {
        Self { http: *http, cookie: http.cookie() }
    }

    fn session(&self) -> u128 {
        u128::from_str_radix(self.cookie.split_once('=').unwrap().1, 16).unwrap()
    }

    fn request(&self, method: &str, path: &str) -> HttpResponse {
        self.http.request(method, path, &[("cookie", &self.cookie)])
    }

    fn get(&self, path: &str) -> HttpResponse {
        self.request("GET", path)
    }

    fn post(&self, path: &str, body: Value) -> HttpResponse {
        self.http.post(path, &[("cookie", &self.cookie)], body.to_string())
    }

    fn record(&self) -> Value {
        self.get("/api/me").json()
    }

    /// A spike match against normal bots, which this browser won with the given kills, and 10 deaths.
    fn win(&self, id: &str, kills: u32) -> MatchResult {
        let mut result = PLAYED.with_player(id, 0, val::web::player_id(self.session()));
        let player = &mut result.people[0].player;
        (player.kills, player.deaths, result.winner) = (kills, 10, player.team);
        result
    }

    /// Makes a link to another device, and gives the body that uses it.
    fn offer(&self, settings: Value) -> Value {
        let link = self.post("/api/me/transfer", json!({ "settings": settings })).json();
        json!({ "token": link["url"].as_str().unwrap().split_once("/me/move#").unwrap().1 })
    }

    fn accept(&self, link: &Value) -> HttpResponse {
        self.post("/api/me/transfer/accept", link.clone())
    }
}

/// One field of each item of a list.
fn column(list: &Value, field: &str) -> Value {
    list.as_array().unwrap().iter().map(|item| item[field].clone()).collect()
}

fn assert_empty(record: &Value) {
    for (name, value) in record.as_object().unwrap() {
        assert!([json!(null), json!([]), json!({})].contains(value), "{name} is {value}");
    }
}
