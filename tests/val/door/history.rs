//! Finished matches, from the arena through SQLite to `/api/matches`.

use super::process::last_words;
use super::server::{Server, val};
use serde_json::{Value, json};
use sqlx::sqlite::SqliteConnectOptions;
use sqlx::{ConnectOptions, Connection};
use std::path::Path;
use std::sync::LazyLock;
use std::time::{Duration, UNIX_EPOCH};
use tempfile::tempdir;
use val::shooter::arena::{Arena, MatchResult, Settings};
use val::shooter::bots::Level;
use val::shooter::rules::{TICKS_PER_SECOND, seconds};
use val::store::{Recorder, Store};

/// Too large for a signed integer, or for a number in JavaScript.
const SEED: u64 = u64::MAX - 1;

static PLAYED: LazyLock<MatchResult> = LazyLock::new(|| {
    let settings = Settings { seats_per_address: 1, bots: Level::default(), build: "test" };
    let mut arena = Arena::new(settings, Box::new(|| SEED));
    let mut ticks = 0..seconds(2 * 60 * 60);
    ticks.find_map(|tick| arena.tick(Duration::from_secs(tick.into()) / TICKS_PER_SECOND)).expect("the match ends")
});

pub const BREAK: &str = "ALTER TABLE rounds RENAME TO away";
pub const MEND: &str = "ALTER TABLE away RENAME TO rounds";

/// Changes the database behind the store's back.
pub async fn meddle(data: &Path, sql: &'static str) {
    let mut connection = SqliteConnectOptions::new().filename(data.join("val.sqlite")).connect().await.unwrap();
    sqlx::raw_sql(sql).execute(&mut connection).await.unwrap();
    connection.close().await.unwrap();
}

fn ids(page: &Value) -> Vec<i64> {
    page["matches"].as_array().unwrap().iter().map(|stored| stored["id"].as_i64().unwrap()).collect()
}

#[tokio::test]
async fn a_headless_match_reaches_13_and_is_listed_after_a_restart() {
    assert_eq!(PLAYED.score[PLAYED.winner], 13);
    let data = tempdir().unwrap();
    let first = Server::run(val(data.path(), &[]));
    assert_eq!(first.get("/api/matches").json(), json!({ "matches": [], "next": null }));

    let (recorder, recording) = Recorder::start(Store::open(data.path()).await.unwrap());
    recorder.record(PLAYED.clone());
    drop(recorder);
    recording.await.unwrap();
    // SIGKILL, with the database open.
    drop(first);

    let page = Server::run(val(data.path(), &[])).get("/api/matches").json();
    let mut expected = json!(*PLAYED);
    expected["id"] = json!(1);
    expected["seed"] = json!(SEED.to_string());
    expected["finished_at"] = page["matches"][0]["finished_at"].clone();
    assert_eq!(page["matches"], json!([expected]));
}

#[tokio::test]
async fn matches_are_paged_newest_first_by_any_process_that_shares_the_folder() {
    let data = tempdir().unwrap();
    let starting = [(); 3].map(|()| val(data.path(), &[])).map(|command| std::thread::spawn(|| Server::run(command)));
    let servers = starting.map(|thread| thread.join().unwrap());
    let store = Store::open(data.path()).await.unwrap();
    for day in 0..5 {
        store.insert(&PLAYED, UNIX_EPOCH + Duration::from_hours(24 * day)).await.unwrap();
    }

    let first = servers[0].get("/api/matches?limit=2").json();
    assert_eq!((ids(&first), &first["matches"][0]["finished_at"]), (vec![5, 4], &json!("1970-01-05T00:00:00Z")));
    let rest = servers[1].get(&format!("/api/matches?limit=3&before={}", first["next"])).json();
    assert_eq!((ids(&rest), &rest["next"]), (vec![3, 2, 1], &Value::Null));
    assert_eq!(ids(&servers[2].get("/api/matches").json()), [5, 4, 3, 2, 1]);
}

#[tokio::test]
async fn a_result_waits_out_a_failing_database_and_is_stored_whole_and_once() {
    let data = tempdir().unwrap();
    let store = Store::open(data.path()).await.unwrap();
    meddle(data.path(), BREAK).await;
    assert!(store.insert(&PLAYED, UNIX_EPOCH).await.is_err());

    let (recorder, mut recording) = Recorder::start(store.clone());
    recorder.record(PLAYED.clone());
    drop(recorder);
    assert!(tokio::time::timeout(Duration::from_millis(300), &mut recording).await.is_err(), "it gave up");
    meddle(data.path(), MEND).await;
    recording.await.unwrap();

    let page = store.page(None, 10).await.unwrap();
    assert_eq!(page.matches.iter().map(|stored| stored.rounds.len()).collect::<Vec<_>>(), [PLAYED.rounds.len()]);
}

#[tokio::test]
async fn a_database_that_is_newer_or_damaged_is_named_and_left_alone() {
    let data = tempdir().unwrap();
    let file = data.path().join("val.sqlite");
    Store::open(data.path()).await.unwrap().close().await;
    let future = "INSERT INTO _sqlx_migrations (version, description, success, checksum, execution_time)
                  VALUES (9999, 'future', TRUE, x'00', 0)";
    meddle(data.path(), future).await;

    let newer = std::fs::read(&file).unwrap();
    for (content, cause) in [(newer, "newer version"), (vec![b'x'; 4096], "not a database")] {
        std::fs::write(&file, &content).unwrap();
        let line = last_words(data.path(), &[]);
        assert!(line.contains("val.sqlite") && line.contains(cause), "{line}");
        assert!(std::fs::read(&file).unwrap() == content);
    }
}
