//! The database under SIGKILL, a full disk, a lock and a newer version.

use super::clock::{block_on, drain, with_server};
use super::harness::{Server, TIMEOUT, after_shell, val, wait_until};
use super::history::{PLAYED, execute_sql, result_with_id};
use super::process::startup_error;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use rlimit::Resource;
use sqlx::sqlite::{SqliteConnectOptions, SqliteConnection};
use sqlx::{ConnectOptions, Connection};
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, UNIX_EPOCH};
use tempfile::{TempDir, tempdir};
use val::shooter::replay::MatchResult;
use val::store::{Recorder, Store};

const FOLDER_VARIABLE: &str = "VAL_TEST_FOLDER";
const REPLAY: &[u8] = &[7; 50_000];

/// Runs the calling test again as a process of its own, in which `child_folder` is `folder`.
pub fn this_test_as_child(folder: &Path) -> Command {
    let mut command = Command::new(std::env::current_exe().unwrap());
    command.args(["--exact", "--nocapture", std::thread::current().name().unwrap()]).env(FOLDER_VARIABLE, folder);
    command
}

pub fn child_folder() -> Option<PathBuf> {
    std::env::var_os(FOLDER_VARIABLE).map(PathBuf::from)
}

/// It holds one match, so that other processes need not play their own.
async fn seeded_folder() -> TempDir {
    let (data, result) = (tempdir().unwrap(), result_with_id("first"));
    let store = Store::open(data.path()).await.unwrap();
    store.insert(&result, Some(REPLAY), UNIX_EPOCH).await.unwrap();
    store.close().await;
    data
}

async fn copy_with_id(id: &str, store: &Store) -> MatchResult {
    MatchResult { id: id.to_owned(), ..store.find("first").await.unwrap().unwrap().result }
}

pub async fn connect(folder: &Path) -> SqliteConnection {
    SqliteConnectOptions::new().filename(folder.join("val.sqlite")).connect().await.unwrap()
}

/// Holds the write lock until it is closed.
pub fn lock_database(folder: &Path) -> SqliteConnection {
    let mut writer = block_on(connect(folder));
    block_on(sqlx::raw_sql("BEGIN EXCLUSIVE").execute(&mut writer)).unwrap();
    writer
}

#[tokio::test]
async fn two_writers_killed_at_any_moment_lose_no_stored_match_and_leave_none_in_part() {
    if let Some(folder) = child_folder() {
        let store = Store::open(&folder).await.unwrap();
        for number in 0..1000 {
            let result = copy_with_id(&format!("{}-{number}", std::process::id()), &store).await;
            if store.insert(&result, Some(REPLAY), UNIX_EPOCH).await.is_ok() {
                println!("stored {}", result.id);
            }
        }
        return;
    }
    let (data, mut random, mut reported_ids) = (seeded_folder().await, Pcg32::seed_from_u64(1), Vec::new());
    let id_in = |line: std::io::Result<String>| Some(line.unwrap().split_once("stored ")?.1.to_owned());
    for _ in 0..12 {
        let mut writers = [(); 2].map(|()| this_test_as_child(data.path()).stdout(Stdio::piped()).spawn().unwrap());
        let mut told = writers.each_mut().map(|it| BufReader::new(it.stdout.take().unwrap()).lines().filter_map(id_in));
        reported_ids.push(told[0].next().expect("it opens what the last two left"));
        for writer in &mut writers {
            std::thread::sleep(Duration::from_micros(random.random_range(0..20_000)));
            writer.kill().unwrap();
            writer.wait().unwrap();
        }
        reported_ids.extend(told.into_iter().flatten());
    }

    assert_eq!(Server::run(val(data.path(), &[])).get("/api/matches").status, 200);
    let (store, mut database) = (Store::open(data.path()).await.unwrap(), connect(data.path()).await);
    let integrity: String = sqlx::query_scalar("PRAGMA integrity_check").fetch_one(&mut database).await.unwrap();
    let ids: Vec<String> = sqlx::query_scalar("SELECT id FROM matches").fetch_all(&mut database).await.unwrap();
    assert!(
        integrity == "ok" && reported_ids.iter().all(|id| ids.contains(id)),
        "{integrity}: {reported_ids:?} in {ids:?}"
    );
    for id in ids {
        assert_eq!(store.find(&id).await.unwrap().unwrap().result, result_with_id(&id));
        assert!(store.replay(&id).await.unwrap().unwrap() == REPLAY);
    }
}

/// A limit on the size of files makes writes fail as a full disk does, and needs no privilege.
#[tokio::test]
async fn a_result_waits_until_the_disk_has_room() {
    if let Some(folder) = child_folder() {
        let store = Store::open(&folder).await.unwrap();
        let (result, (recorder, _)) = (copy_with_id("second", &store).await, Recorder::start(store.clone()));
        let (usual, most) = Resource::FSIZE.get().unwrap();
        Resource::FSIZE.set(1, most).unwrap();
        assert!(store.insert(&result, None, UNIX_EPOCH).await.is_err());
        recorder.record(result, None);
        assert!(store.is_pending_after("second", Duration::from_millis(700)).await, "it gave up");
        Resource::FSIZE.set(usual, most).unwrap();
        return assert!(!store.is_pending_after("second", TIMEOUT).await);
    }
    let data = seeded_folder().await;
    let output = after_shell("trap '' XFSZ", &this_test_as_child(data.path())).output().unwrap();
    assert!(output.status.success(), "{output:?}");
    let stored = Store::open(data.path()).await.unwrap().find("second").await.unwrap();
    assert_eq!(stored.unwrap().result.rounds, PLAYED.result.rounds);
}

#[test]
fn ticks_go_on_while_a_result_waits_for_a_locked_database() {
    let data = tempdir().unwrap();
    let folder = data.path().to_owned();
    with_server(data.path(), move |http, clock| {
        let other_writer = lock_database(&folder);
        let made = http.post("/api/rooms", &[], r#"{"length": "short"}"#).json();
        let mut visitor = clock.connect(http, &format!("/r/{}/ws", made["code"].as_str().unwrap()), &[]);
        let matches = || (http.metric("val_matches_pending"), http.metric("val_matches_stored_total"));
        let ended = (0..500).any(|_| {
            drain(&mut visitor);
            clock.advance(4.0);
            matches() == (1.0, 0.0)
        });
        assert!(ended);

        let before = http.metric("val_ticks_total");
        clock.advance(10.0);
        assert_eq!((http.metric("val_ticks_total") - before, matches()), (640.0, (1.0, 0.0)));
        block_on(other_writer.close()).unwrap();
        wait_until("it is stored", || {
            clock.advance(0.1);
            matches() == (0.0, 1.0)
        });
    });
}

#[tokio::test]
async fn a_newer_database_is_untouched_even_if_it_keeps_another_journal_or_its_writer_was_killed() {
    let future = "INSERT INTO _sqlx_migrations (version, description, success, checksum, execution_time)
                  VALUES (9999, 'future', TRUE, x'00', 0)";
    let (data, killed) = (seeded_folder().await, tempdir().unwrap());
    let mut writer = connect(data.path()).await;
    sqlx::raw_sql(future).execute(&mut writer).await.unwrap();
    for name in ["val.sqlite", "val.sqlite-wal"] {
        std::fs::copy(data.path().join(name), killed.path().join(name)).unwrap();
    }
    writer.close().await.unwrap();
    execute_sql(data.path(), "PRAGMA journal_mode = DELETE").await;

    for folder in [data.path(), killed.path()] {
        let contents = || ["val.sqlite", "val.sqlite-wal"].map(|name| std::fs::read(folder.join(name)).ok());
        let before = contents();
        let line = startup_error(folder, &[]);
        assert!(line.contains("val.sqlite is from a newer version") && contents() == before, "{line}");
    }
}
