//! What a full disk does to records.

use super::{Site, column};
use crate::server::clock::block_on;
use crate::server::history::{execute_sql, query_number};
use serde_json::json;
use std::time::SystemTime;
use val::shooter::replay::MatchResult;
use val::store::record::Player;
use val::store::{Budgets, Owner, Store};

#[test]
fn a_match_that_makes_room_for_others_stays_in_the_record_without_its_report() {
    let site = Site::start();
    let player = site.browser();
    block_on(async {
        let store =
            Store::open(site.data.path()).await.unwrap().with_budgets(Budgets { results: 1, ..Budgets::DEFAULT });
        for (id, kills) in [("old", 30), ("new", 10)] {
            let result = MatchResult { private: true, ..player.win(id, kills) };
            store.insert(&result, Some(b"a replay"), SystemTime::now()).await.unwrap();
        }
    });
    assert_eq!(site.server.get("/api/matches/old").status, 404);
    let record = player.record();
    for field in ["report", "replay"] {
        assert_eq!(column(&record["matches"], field), json!([true, false]));
    }
    assert_eq!(record["totals"][0]["overall"]["kills"], 40);
    assert_eq!(record["bests"]["spike.bots.kills"], json!({ "value": 30, "match_id": null }));
    let page = player.get("/me");
    assert!(page.text().contains("report no longer kept") && !page.text().contains("/matches/old"));
}

#[test]
fn records_made_to_fill_the_disk_push_out_only_each_other() {
    const BUDGET: i64 = 32 * 1024;
    let site = Site::start();
    let player = site.browser();
    site.store([player.win("a", 5)]);
    block_on(async {
        let budgets = Budgets { records: BUDGET as u64, ..Budgets::DEFAULT };
        let store = Store::open(site.data.path()).await.unwrap().with_budgets(budgets);
        // From one address, and then from behind a proxy that hides it.
        for id in 0..100 {
            let owner = if id < 50 { Owner::Anonymous } else { Owner::Cookie(id) };
            store.raise_bests(Player { id, cookie: id, owner }, &[("range.flicks".to_owned(), 1)]).await.unwrap();
        }
        let size = query_number(site.data.path(), "SELECT sum(size) FROM records").await;
        assert!((BUDGET - 1024..=BUDGET).contains(&size), "{size}");
    });
    assert_eq!(column(&player.record()["matches"], "id"), json!(["a"]));
}

#[test]
fn beyond_ten_thousand_matches_the_oldest_leave_the_list_and_stay_in_the_totals() {
    let site = Site::start();
    let player = site.browser();
    site.store([player.win("a", 5)]);
    let older = "WITH RECURSIVE copies (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM copies WHERE n < 9999)
        INSERT INTO record_matches SELECT record, -n, 'copy' || n, category, entry FROM copies, record_matches";
    block_on(execute_sql(site.data.path(), older));
    site.store([player.win("b", 6)]);
    let status = |before: &str| player.get(&format!("/api/me?before={before}")).status;
    assert_eq!([status("copy9998"), status("copy9999")], [200, 400]);
    assert_eq!(player.record()["totals"][0]["overall"]["kills"], 11);
}

#[test]
fn links_push_out_nobody_who_has_a_range_score_or_a_game() {
    let site = Site::start();
    let [shooter, strategist] = [0; 2].map(|_| site.browser());
    shooter.post("/api/me/import", json!({ "range": { "flicks": 900 } })).json();
    let game = strategist.new_game("hot-seat");
    block_on(async {
        // They are the oldest, whatever second the links are made in.
        execute_sql(site.data.path(), "UPDATE records SET recency = recency - 60").await;
        let budgets = Budgets { records: 32 * 1024, ..Budgets::DEFAULT };
        let store = Store::open(site.data.path()).await.unwrap().with_budgets(budgets);
        let settings = json!({ "filler": "x".repeat(8000) });
        for id in 0..60 {
            let player = Player { id, cookie: id, owner: Owner::Cookie(id) };
            store.offer_transfer(player, &id.to_string(), settings.as_object().unwrap()).await.unwrap().unwrap();
        }
    });
    assert_eq!(shooter.record()["range"]["flicks"], 900);
    assert!(strategist.game(&game).is_object());
}

#[test]
fn links_are_limited_in_stored_size_and_in_number() {
    let site = Site::start();
    let player = site.browser();
    let offer = |body: String| site.server.post("/api/me/transfer", &[("cookie", &player.cookie)], body).status;
    assert_eq!(offer(format!(r#"{{"settings": {{"a": [{}]}}}}"#, ["1e15"; 1000].join(","))), 413);
    let fill = "WITH RECURSIVE copies (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM copies WHERE n < 4096)
        INSERT INTO records (player) SELECT randomblob(16) FROM copies;
        INSERT INTO record_transfers SELECT number, player, unixepoch() + 600, '{}' FROM records";
    block_on(execute_sql(site.data.path(), fill));
    assert_eq!(offer(String::new()), 503);
    block_on(execute_sql(site.data.path(), "UPDATE record_transfers SET expires_at = 0 WHERE record = 1"));
    assert_eq!(offer(String::new()), 200);
}
