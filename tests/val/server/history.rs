//! Finished matches, from the arena through SQLite to their pages.

use super::harness::{Server, val};
use super::process::startup_error;
use crate::played::{HOSTILE_NAME, Played, play};
use serde_json::{Value, json};
use sqlx::sqlite::SqliteConnectOptions;
use sqlx::{AssertSqlSafe, ConnectOptions, Connection};
use std::path::Path;
use std::sync::LazyLock;
use std::time::{Duration, UNIX_EPOCH};
use tempfile::tempdir;
use val::shooter::replay::MatchResult;
use val::shooter::rules::round::MatchLength;
use val::store::{Recorder, Store};

/// Too large for a signed integer, or for a number in JavaScript.
const SEED: u64 = u64::MAX - 1;

pub static PLAYED: LazyLock<Played> = LazyLock::new(|| play(SEED, MatchLength::Full));

/// These make storing a match fail, and then work again.
pub const BREAK_WRITES: &str = "ALTER TABLE kills RENAME TO away";
pub const FIX_WRITES: &str = "ALTER TABLE away RENAME TO kills";

/// Changes the database behind the store's back.
pub async fn execute_sql(data: &Path, sql: &str) {
    let mut connection = SqliteConnectOptions::new().filename(data.join("val.sqlite")).connect().await.unwrap();
    sqlx::raw_sql(AssertSqlSafe(sql)).execute(&mut connection).await.unwrap();
    connection.close().await.unwrap();
}

pub async fn query_number(data: &Path, sql: &str) -> i64 {
    let mut connection = SqliteConnectOptions::new().filename(data.join("val.sqlite")).connect().await.unwrap();
    let number = sqlx::query_scalar(AssertSqlSafe(sql)).fetch_one(&mut connection).await.unwrap();
    connection.close().await.unwrap();
    number
}

pub fn result_with_id(id: &str) -> MatchResult {
    MatchResult { id: id.to_owned(), ..PLAYED.result.clone() }
}

fn ids(page: &Value) -> Vec<&str> {
    page["matches"].as_array().unwrap().iter().map(|stored| stored["id"].as_str().unwrap()).collect()
}

#[tokio::test]
async fn a_headless_match_reaches_13_and_is_there_whole_after_a_restart() {
    let Played { result, .. } = &*PLAYED;
    assert_eq!(result.score[result.winner], 13);
    let data = tempdir().unwrap();
    let first = Server::run(val(data.path(), &[]));
    assert_eq!(first.get("/api/matches").json(), json!({ "matches": [], "next": null }));
    assert!(first.get("/matches").text().contains("No matches yet"));
    Store::open(data.path()).await.unwrap().insert(result, Some(&PLAYED.replay()), UNIX_EPOCH).await.unwrap();
    // SIGKILL, with the database open.
    drop(first);

    let server = Server::run(val(data.path(), &[]));
    let mut expected = json!(result);
    (expected["finished_at"], expected["replay"]) = (json!("1970-01-01T00:00:00Z"), json!(true));
    assert_eq!(expected["seed"], SEED.to_string());
    assert_eq!(server.get(&format!("/api/matches/{}", result.id)).json(), expected);
    assert!(server.get(&format!("/api/matches/{}/replay", result.id)).body == PLAYED.replay());

    let listed = &server.get("/api/matches").json()["matches"][0];
    expected["round_winners"] = result.rounds.iter().map(|round| round.winner).collect();
    listed.as_object().unwrap().iter().for_each(|(name, value)| assert_eq!(value, &expected[name], "{name}"));
    assert!(server.get("/matches").text().contains(&format!("href=\"/matches/{}\"", result.id)));
    let page = server.get(&format!("/matches/{}", result.id));
    let kills: usize = result.rounds.iter().map(|round| round.kills.len()).sum();
    assert_eq!(page.text().matches("<details").count(), result.rounds.len());
    assert_eq!(page.text().matches("href=\"#cross\"").count(), kills);
    assert!(!page.text().contains("<script") && page.header("x-robots-tag").is_empty());
}

#[tokio::test]
async fn matches_are_paged_newest_first_by_any_process_that_shares_the_folder() {
    let data = tempdir().unwrap();
    let starting = [(); 3].map(|()| val(data.path(), &[])).map(|command| std::thread::spawn(|| Server::run(command)));
    let servers = starting.map(|thread| thread.join().unwrap());
    let store = Store::open(data.path()).await.unwrap();
    for id in ["c", "a", "e", "b", "d"] {
        store.insert(&result_with_id(id), None, UNIX_EPOCH).await.unwrap();
    }

    let first = servers[0].get("/api/matches?limit=2").json();
    assert_eq!((ids(&first), &first["next"]), (vec!["d", "b"], &json!("b")));
    let rest = servers[1].get("/api/matches?limit=3&before=b").json();
    assert_eq!((ids(&rest), &rest["next"]), (vec!["e", "a", "c"], &Value::Null));
    assert_eq!(
        servers[2].get("/matches?limit=2").between("rel=\"next\" href=\"", "\""),
        "/matches?before=b&#38;limit=2"
    );
}

#[tokio::test]
async fn a_private_match_is_reached_only_by_its_id_and_is_not_indexed() {
    let data = tempdir().unwrap();
    let store = Store::open(data.path()).await.unwrap();
    store.insert(&result_with_id("open"), None, UNIX_EPOCH).await.unwrap();
    let private = MatchResult { private: true, ..result_with_id("secret") };
    store.insert(&private, Some(b"frames"), UNIX_EPOCH).await.unwrap();

    let server = Server::run(val(data.path(), &[]));
    assert_eq!(ids(&server.get("/api/matches").json()), ["open"]);
    assert!(!server.get("/matches").text().contains("secret"));
    assert_eq!(server.get("/api/matches?before=secret").status, 400);
    for path in ["/matches/secret", "/matches/secret/replay", "/api/matches/secret", "/api/matches/secret/replay"] {
        let answer = server.get(path);
        assert_eq!((answer.status, answer.header("x-robots-tag")), (200, "noindex, nofollow"), "{path}");
    }
}

#[tokio::test]
async fn hostile_names_are_inert_and_a_match_of_other_rules_still_shows() {
    let mut result = result_with_id("old");
    result.map = "Gone".to_owned();
    result.layout.rows = vec!["#a#".to_owned()];
    (result.layout.heights, result.layout.cover) = (Vec::new(), Vec::new());
    for player in result.players.iter_mut().chain(result.people.iter_mut().map(|person| &mut person.player)) {
        (player.name, player.agent, player.human) = (HOSTILE_NAME.to_owned(), "retired".to_owned(), true);
    }
    for round in &mut result.rounds {
        round.reason = "surrender".to_owned();
        round.kills.iter_mut().for_each(|kill| kill.cause = "musket".into());
    }
    let data = tempdir().unwrap();
    Store::open(data.path()).await.unwrap().insert(&result, None, UNIX_EPOCH).await.unwrap();

    let server = Server::run(val(data.path(), &[]));
    for page in ["/matches", "/matches/old"].map(|path| server.get(path)) {
        assert!(page.text().contains("&#60;img") && !page.text().contains("<img"), "{}", page.text());
        assert!(page.header("content-security-policy").starts_with("default-src 'none'"));
    }
    let page = server.get("/matches/old");
    assert!(["Gone", "retired", "surrender"].iter().all(|word| page.text().contains(word)));
    assert!(page.text().contains(r#"class="floor" d="M1 0h1v1h-1z""#) && !page.text().contains("Lighter is higher"));
}

#[tokio::test]
async fn a_reports_map_shows_levels_stairs_ledges_and_each_kind_of_cover() {
    let mut result = result_with_id("terrace");
    let layer = |rows: [&str; 2]| rows.map(String::from).to_vec();
    result.layout.rows = layer(["a#aaa", "axx%+"]);
    result.layout.heights = layer(["1#001", "01221"]);
    result.layout.cover = layer(["...>.", ".1221"]);
    let data = tempdir().unwrap();
    Store::open(data.path()).await.unwrap().insert(&result, None, UNIX_EPOCH).await.unwrap();

    let page = Server::run(val(data.path(), &[])).get("/matches/terrace");
    for (class, path) in [
        ("raised", "M0 0h1v1h-1zM4 0h1v1h-1z"),
        ("low-wood", "M1 1h1v1h-1z"),
        ("tall-wood", "M2 1h1v1h-1z"),
        ("metal", "M3 1h1v1h-1z"),
        ("stone", "M4 1h1v1h-1z"),
        ("stairs", "M3.35 0.20 3.65 0.50 3.35 0.80"),
        ("ledges", "M1.00 1.00 0.75 1.40 0.50 1.00 0.25 1.40 0.00 1.00"),
    ] {
        assert!(page.text().contains(&format!(r#"class="{class}" d="{path}""#)), "{class}");
    }
}

#[tokio::test]
async fn a_missing_match_or_replay_is_explained_with_a_way_on() {
    let data = tempdir().unwrap();
    Store::open(data.path()).await.unwrap().insert(&result_with_id("bare"), None, UNIX_EPOCH).await.unwrap();
    let server = Server::run(val(data.path(), &[]));
    for (path, status, words) in [
        ("/matches/none", 404, "href=\"/matches\""),
        ("/matches/none/replay", 404, "No such match"),
        ("/api/matches/none", 404, "played to its end"),
        ("/matches/bare/replay", 410, "href=\"/matches/bare\""),
        ("/api/matches/bare/replay", 410, "not kept"),
        ("/matches/bare", 200, "not kept"),
    ] {
        let answer = server.get(path);
        assert!(answer.status == status && answer.text().contains(words), "{path}: {}", answer.text());
    }
    assert!(!server.get("/matches/bare").text().contains("/bare/replay"));
}

#[tokio::test]
async fn a_result_waits_out_a_failing_database_and_is_stored_whole_and_once() {
    let data = tempdir().unwrap();
    let store = Store::open(data.path()).await.unwrap();
    let result = &PLAYED.result;
    execute_sql(data.path(), BREAK_WRITES).await;
    assert!(store.insert(result, None, UNIX_EPOCH).await.is_err());

    let (recorder, _) = Recorder::start(store.clone());
    recorder.record(result.clone(), None);
    assert!(store.is_pending_after(&result.id, Duration::from_millis(300)).await, "it gave up");
    execute_sql(data.path(), FIX_WRITES).await;
    assert!(!store.is_pending_after(&result.id, Duration::from_secs(60)).await);

    store.insert(result, None, UNIX_EPOCH).await.unwrap();
    assert_eq!(store.page(Default::default(), None, 10).await.unwrap().unwrap().matches.len(), 1);
    assert_eq!(&store.find(&result.id).await.unwrap().unwrap().result, result);
}

#[tokio::test]
async fn a_database_that_is_newer_or_damaged_is_named_and_left_alone() {
    let data = tempdir().unwrap();
    let file = data.path().join("val.sqlite");
    Store::open(data.path()).await.unwrap().close().await;
    let future = "INSERT INTO _sqlx_migrations (version, description, success, checksum, execution_time)
                  VALUES (9999, 'future', TRUE, x'00', 0)";
    execute_sql(data.path(), future).await;

    let newer = std::fs::read(&file).unwrap();
    for (content, cause) in [(newer, "newer version"), (vec![b'x'; 4096], "not a database")] {
        std::fs::write(&file, &content).unwrap();
        let line = startup_error(data.path(), &[]);
        assert!(line.contains("val.sqlite") && line.contains(cause), "{line}");
        assert!(std::fs::read(&file).unwrap() == content);
    }
}
