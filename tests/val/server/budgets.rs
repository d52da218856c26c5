//! The disk budgets: a heavy user pushes out only their own results, replays and hex games.

use super::clock::{block_on, drain, with_server};
use super::harness::{Server, val, wait_until};
use super::history::{query_number, result_with_id};
use serde_json::json;
use std::time::UNIX_EPOCH;
use tempfile::{TempDir, tempdir};
use val::engine::client_address::ClientAddress;
use val::shooter::replay::MatchResult;
use val::store::{Budgets, Owner, Store};

const HEAVY: u8 = 200;

async fn store_with(budgets: Budgets) -> (Store, TempDir) {
    let data = tempdir().unwrap();
    (Store::open(data.path()).await.unwrap().with_budgets(budgets), data)
}

/// Stores a private match made from address number `host`, or else a public one.
async fn add(store: &Store, id: &str, host: Option<u8>, replay_bytes: usize) {
    let result = MatchResult { private: host.is_some(), ..result_with_id(id) };
    let owner =
        Owner::Address(ClientAddress { ip: Some([192, 0, 2, host.unwrap_or_default()].into()), unlisted_proxy: None });
    let owner = if host.is_some() { owner } else { Owner::Server };
    store.insert_for(owner, &result, Some(&vec![7; replay_bytes]), UNIX_EPOCH).await.unwrap();
}

async fn has_replay(store: &Store, id: &str) -> bool {
    store.replay(id).await.unwrap().is_some()
}

#[tokio::test]
async fn a_heavy_user_may_fill_the_free_space_and_then_pushes_out_only_their_own_replays() {
    let (store, data) = store_with(Budgets { replays: 1600, ..Budgets::DEFAULT }).await;
    // Each of these is over its share too.
    add(&store, "public", None, 900).await;
    add(&store, "household", Some(1), 300).await;
    for number in 0..10 {
        add(&store, &format!("heavy {number}"), Some(HEAVY), 100).await;
    }
    for (id, is_kept) in [("public", true), ("household", true), ("heavy 5", false), ("heavy 6", true)] {
        assert_eq!(has_replay(&store, id).await, is_kept, "{id}");
    }
    add(&store, "newcomer", Some(2), 100).await;
    assert!(!has_replay(&store, "heavy 6").await && has_replay(&store, "household").await);
    assert_eq!(query_number(data.path(), "SELECT sum(size) FROM replays").await, 1600);
}

#[tokio::test]
async fn many_addresses_together_cannot_take_the_public_half() {
    let (store, _data) = store_with(Budgets { replays: 1600, ..Budgets::DEFAULT }).await;
    add(&store, "public", None, 800).await;
    for host in 0..12 {
        add(&store, &format!("private {host}"), Some(host), 100).await;
    }
    for (id, is_kept) in [("public", true), ("private 3", false), ("private 4", true)] {
        assert_eq!(has_replay(&store, id).await, is_kept, "{id}");
    }
}

#[tokio::test]
async fn a_heavy_user_pushes_out_only_their_own_results_and_leaves_no_rows_behind() {
    let (store, data) = store_with(Budgets { results: 60_000, ..Budgets::DEFAULT }).await;
    add(&store, "public", None, 1).await;
    add(&store, "light", Some(1), 1).await;
    for number in 0..12 {
        add(&store, &format!("heavy {number}"), Some(HEAVY), 1).await;
    }
    for (id, is_kept) in [("public", true), ("light", true), ("heavy 0", false), ("heavy 11", true)] {
        assert_eq!(store.find(id).await.unwrap().is_some(), is_kept, "{id}");
    }
    assert!(query_number(data.path(), "SELECT sum(size) FROM matches WHERE private").await <= 60_000);
    let extra_rows = "SELECT (SELECT count(*) FROM players) - 10 * count(*) FROM matches";
    assert_eq!(query_number(data.path(), extra_rows).await, 0);
}

#[test]
fn a_heavy_user_pushes_out_only_their_own_hex_games_and_no_address_or_cookie_is_stored() {
    let data = tempdir().unwrap();
    let server = Server::run(val(data.path(), &[("VAL_WARS_MIB", "1")]));
    let (light, heavy) = (server.cookie(), server.cookie());
    let create = |headers: &[(&str, &str)], map: &str| {
        server.post(&format!("/api/wars/games?map={map}"), headers, "").json()["id"].as_str().unwrap().to_owned()
    };
    let by_address = create(&[("x-forwarded-for", "192.0.2.77")], "random50");
    let by_cookie = create(&[("cookie", &light)], "mirror8");
    // Behind a proxy that names no address, only the cookie tells visitors apart.
    let heavy_games: Vec<_> = (0..70).map(|_| create(&[("cookie", &heavy)], "random50")).collect();

    let count = |sql: &str| block_on(query_number(data.path(), sql));
    let is_kept = |id: &String| count(&format!("SELECT count(*) FROM wars_games WHERE id = '{id}'")) == 1;
    assert_eq!([&by_address, &by_cookie, &heavy_games[69]].map(is_kept), [true; 3]);
    assert_eq!(count("SELECT count(*) FROM wars_openings"), count("SELECT count(*) FROM wars_games"));
    assert!((800_000..1 << 20).contains(&count("SELECT sum(octet_length(opening)) FROM wars_openings")));

    let files = ["val.sqlite", "val.sqlite-wal"].map(|name| std::fs::read(data.path().join(name)).unwrap()).concat();
    let text = String::from_utf8_lossy(&files);
    assert!(!text.contains("192.0.2.77") && !text.contains(light.split_once('=').unwrap().1));
}

#[test]
fn a_rooms_match_counts_against_the_address_that_made_the_room() {
    let data = tempdir().unwrap();
    let folder = data.path().to_owned();
    with_server(data.path(), move |http, clock| {
        let from = [("x-forwarded-for", "192.0.2.1")];
        http.post("/api/wars/games", &from, "").json();
        let room = http.post("/api/rooms", &from, &json!({ "length": "short" }).to_string()).json();
        let mut visitor = clock.connect(http, &format!("/r/{}/ws", room["code"].as_str().unwrap()), &[]);
        wait_until("the match is stored", || {
            drain(&mut visitor);
            clock.advance(8.0);
            http.metric("val_matches_stored_total") == 1.0
        });
        assert_eq!(block_on(query_number(&folder, "SELECT count(*) FROM matches JOIN wars_games USING (owner)")), 1);
    });
}
