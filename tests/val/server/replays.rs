//! Where replays wait, and how much of the disk they take.

use super::harness::{Server, TIMEOUT, val};
use super::history::{PLAYED, execute_sql, result_with_id};
use std::collections::BTreeSet;
use std::ffi::OsString;
use std::path::Path;
use std::time::UNIX_EPOCH;
use tempfile::tempdir;
use val::shooter::replay::{self, Chunk, MatchResult};
use val::store::{Budgets, Recorder, Store};

async fn kept(store: &Store) -> Vec<String> {
    let page = store.page(Default::default(), None, 100).await.unwrap().unwrap();
    page.matches.into_iter().filter(|stored| stored.replay).map(|stored| stored.id).collect()
}

fn files(folder: &Path) -> BTreeSet<OsString> {
    folder.read_dir().unwrap().map(|entry| entry.unwrap().file_name()).collect()
}

fn chunk(is_first: bool, bytes: &[u8]) -> Chunk {
    Chunk { setup: is_first.then(|| PLAYED.setup.clone()), bytes: bytes.to_vec() }
}

#[tokio::test]
async fn the_oldest_replays_make_room_and_every_result_stays() {
    let data = tempdir().unwrap();
    let store = Store::open(data.path()).await.unwrap().with_budgets(Budgets { replays: 1000, ..Budgets::DEFAULT });
    let add = async |store: &Store, id, size| {
        store.insert(&result_with_id(id), Some(&vec![7; size]), UNIX_EPOCH).await.unwrap();
        kept(store).await
    };
    assert_eq!(add(&store, "a", 100).await, ["a"]);
    assert_eq!(add(&store, "b", 500).await, ["b", "a"]);
    assert_eq!(add(&store, "c", 400).await, ["c", "b", "a"]);
    assert_eq!(add(&store, "d", 101).await, ["d", "c"]);
    assert_eq!(add(&store, "too large", 1001).await, ["d", "c"]);
    assert_eq!(add(&store.clone().with_budgets(Budgets { replays: 0, ..Budgets::DEFAULT }), "none", 1).await, [""; 0]);
    assert_eq!(store.page(Default::default(), None, 100).await.unwrap().unwrap().matches.len(), 6);
}

#[tokio::test]
async fn writers_that_share_a_folder_share_the_budget() {
    let data = tempdir().unwrap();
    let open =
        async || Store::open(data.path()).await.unwrap().with_budgets(Budgets { replays: 300_000, ..Budgets::DEFAULT });
    let write = async |store: Store, name: &str| {
        for number in 0..8 {
            let result = result_with_id(&format!("{name}{number}"));
            while store.insert(&result, Some(&[7; 100_000]), UNIX_EPOCH).await.is_err() {}
            assert!(kept(&store).await.len() <= 3);
        }
        store
    };
    let (one, other) = (open().await, open().await);
    let (store, _) = tokio::join!(write(one, "one"), write(other, "other"));
    let page = store.page(Default::default(), None, 100).await.unwrap().unwrap();
    let replays: Vec<bool> = page.matches.iter().map(|stored| stored.replay).collect();
    assert_eq!(replays, [[true; 3].as_slice(), &[false; 13]].concat());
}

#[tokio::test]
async fn an_abandoned_match_is_no_part_of_the_next_replay() {
    let data = tempdir().unwrap();
    let store = Store::open(data.path()).await.unwrap();
    let (recorder, recording) = Recorder::start(store.clone());
    let mut writer = recorder.replay_writer();
    for (is_first, bytes) in [(true, "abandoned"), (true, "first, "), (false, "second")] {
        writer.append(chunk(is_first, bytes.as_bytes()));
    }
    recorder.record(PLAYED.result.clone(), writer.finish());
    drop(recorder);
    recording.await.unwrap();
    let expected = [replay::header(&PLAYED.setup, &PLAYED.result, &[]), b"first, second".to_vec()].concat();
    assert!(store.replay(&PLAYED.result.id).await.unwrap() == Some(expected));
}

#[tokio::test]
async fn a_disk_that_falls_behind_costs_the_replay_and_not_the_result() {
    let data = tempdir().unwrap();
    let store = Store::open(data.path()).await.unwrap();
    let (recorder, recording) = Recorder::start(store.clone());
    let mut writer = recorder.replay_writer();
    // This runtime has one thread, so nothing is written until the test next waits.
    (0..1000).for_each(|number| writer.append(chunk(number == 0, b"frames")));
    recorder.record(PLAYED.result.clone(), writer.finish());
    drop(recorder);
    recording.await.unwrap();
    assert!(!store.find(&PLAYED.result.id).await.unwrap().unwrap().replay);
}

#[tokio::test]
async fn a_result_waits_neither_behind_its_replay_nor_behind_one_that_can_never_be_stored() {
    let data = tempdir().unwrap();
    let store = Store::open(data.path()).await.unwrap();
    let fail = "CREATE TRIGGER no_replays BEFORE INSERT ON replays BEGIN SELECT RAISE(FAIL, 'disk I/O error'); END";
    execute_sql(data.path(), fail).await;
    let (recorder, _) = Recorder::start(store.clone());
    recorder.record(MatchResult { ticks_per_second: 0, ..result_with_id("invalid") }, None);
    let mut writer = recorder.replay_writer();
    writer.append(chunk(true, b"frames"));
    recorder.record(result_with_id("valid"), writer.finish());
    assert!(!store.is_pending_after("valid", TIMEOUT).await);
    assert!(!store.find("valid").await.unwrap().unwrap().replay);
}

/// Only Linux shows a process's nameless files.
#[cfg(target_os = "linux")]
#[test]
fn a_match_under_way_cannot_be_read_and_leaves_no_file_behind_when_killed() {
    let data = tempdir().unwrap();
    let mut server = Server::run(val(data.path(), &[]));
    assert_eq!(server.get("/api/matches").status, 200);
    let before = files(data.path());

    let open_files = format!("/proc/{}/fd", server.process_id());
    let is_replay_file = |link: &Path| {
        link.read_link().is_ok_and(|file| file.starts_with(data.path()) && !file.exists())
            && link.metadata().is_ok_and(|file| file.len() > 0)
    };
    let mut visitor = super::client::Client::join(&server, &[]);
    visitor.send(serde_json::json!({ "type": "ready" }));
    visitor.view_where(|_| std::fs::read_dir(&open_files).unwrap().any(|entry| is_replay_file(&entry.unwrap().path())));
    assert_eq!(files(data.path()), before);
    assert_eq!(server.get("/api/matches").json()["matches"], serde_json::json!([]));

    server.signal("KILL");
    server.exit_status();
    assert_eq!(files(data.path()), before);
}
