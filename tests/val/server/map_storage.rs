//! The disk that players' maps take: published texts, and the layouts that are kept with matches.

use super::history::{execute_sql, query_number, result_with_id};
use super::maps::renamed;
use std::time::UNIX_EPOCH;
use tempfile::tempdir;
use val::shooter::map::Map;
use val::shooter::replay::MatchResult;
use val::store::{Budgets, Owner, PublishError, Store};

/// The author has a share of the disk to themselves. The id is also the map's name.
async fn publish(store: &Store, id: &str, author: u128) -> Result<String, PublishError> {
    let map = Map::load(&renamed("Crossroads", id)).unwrap();
    store.publish_map(id, &map, Some(author), Owner::Cookie(author)).await
}

#[tokio::test]
async fn a_full_budget_refuses_new_maps_until_an_old_one_has_gone_unused() {
    let data = tempdir().unwrap();
    let store = Store::open(data.path()).await.unwrap();
    for (author, id) in (1..).zip(["played", "republished", "unused", "recent"]) {
        publish(&store, id, author).await.unwrap();
    }
    let used = query_number(data.path(), "SELECT sum(size) FROM maps").await;
    let store = store.with_budgets(Budgets { maps: used as u64, ..Budgets::DEFAULT });
    assert!(matches!(publish(&store, "newest", 5).await, Err(PublishError::BudgetFull)));

    execute_sql(data.path(), "UPDATE maps SET used_at = used_at - 91 * 86400 WHERE id != 'recent'").await;
    store.find_map("played").await.unwrap();
    assert_eq!(publish(&store, "republished", 2).await.unwrap(), "republished");
    publish(&store, "newest", 5).await.unwrap();
    assert!(matches!(publish(&store, "latest", 6).await, Err(PublishError::BudgetFull)));
    for (id, is_kept) in
        [("played", true), ("republished", true), ("unused", false), ("recent", true), ("newest", true)]
    {
        assert_eq!(store.find_map(id).await.unwrap().is_some(), is_kept, "{id}");
    }
}

#[tokio::test]
async fn one_publisher_is_held_to_a_share_and_to_a_count() {
    let data = tempdir().unwrap();
    let store = Store::open(data.path()).await.unwrap();
    let small = store.clone().with_budgets(Budgets { maps: 32_000, ..Budgets::DEFAULT });
    publish(&small, "first", 1).await.unwrap();
    assert!(matches!(publish(&small, "second", 1).await, Err(PublishError::ShareFull)));
    assert_eq!(publish(&small, "first", 1).await.unwrap(), "first");
    publish(&small, "another's", 2).await.unwrap();

    let copies = "WITH RECURSIVE copies (n) AS (SELECT 1 UNION SELECT n + 1 FROM copies WHERE n < 99)
        INSERT INTO maps SELECT 'copy ' || n, author, name, mode, digest, published_at, used_at, owner, size, text
        FROM maps, copies WHERE id = 'first'";
    execute_sql(data.path(), copies).await;
    assert!(matches!(publish(&store, "second", 1).await, Err(PublishError::AuthorFull)));
    store.delete_map("first", 1).await.unwrap();
    publish(&store, "second", 1).await.unwrap();
}

#[tokio::test]
async fn layouts_count_against_the_results_budget_and_go_with_their_last_match() {
    const BUDGET: u64 = 300_000;
    let data = tempdir().unwrap();
    let store = Store::open(data.path()).await.unwrap().with_budgets(Budgets { results: BUDGET, ..Budgets::DEFAULT });
    for number in 0..24 {
        let mut result = MatchResult { private: true, ..result_with_id(&number.to_string()) };
        // Two matches on each, so that a layout outlives the match that brought it.
        result.layout.rows = vec![format!("{:#>120}", number / 2); 360];
        store.insert_for(Owner::Cookie(1), &result, None, UNIX_EPOCH).await.unwrap();
        assert_eq!(store.find(&result.id).await.unwrap().unwrap().result.layout, result.layout);
        let uncounted = "SELECT 2 * sum(octet_length(layout)) - (SELECT sum(size) FROM result_usage) FROM layouts";
        assert!(query_number(data.path(), uncounted).await < 0);
    }
    assert!(query_number(data.path(), "SELECT count(*) FROM layouts").await <= 3);
}
