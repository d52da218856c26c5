//! `val backup`: a whole copy of a database that is being written, and every way in which it refuses.

use super::clock::block_on;
use super::harness::{Server, val, wait_until};
use super::history::execute_sql;
use std::fs;
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};
use tempfile::tempdir;

/// What it printed: to standard output on success, and otherwise to standard error.
pub fn back_up(data: &Path, file: &Path, flags: &[&str]) -> Result<String, String> {
    let output = val(data, &[]).arg("backup").arg(file).args(flags).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    if output.status.success() { Ok(text(output.stdout)) } else { Err(text(output.stderr)) }
}

fn names_in(folder: &Path) -> Vec<String> {
    fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect()
}

fn released_database() -> Vec<u8> {
    fs::read(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/released/schema-2/val.sqlite")).unwrap()
}

#[test]
fn a_backup_made_during_writes_restores_all_that_came_before_it() {
    let (data, restored) = (tempdir().unwrap(), tempdir().unwrap());
    let server = Server::run(val(data.path(), &[]));
    let (games, is_done) = (parking_lot::Mutex::new(Vec::new()), AtomicBool::new(false));
    let (before, outcome) = std::thread::scope(|scope| {
        scope.spawn(|| {
            // Fewer than the limit on new games.
            while !is_done.load(Ordering::Relaxed) && games.lock().len() < 500 {
                let id = server.post("/api/wars/games", &[], "").json()["id"].as_str().unwrap().to_owned();
                games.lock().push(id);
            }
        });
        wait_until("some games are stored", || games.lock().len() >= 3);
        let before = games.lock().clone();
        let outcome = back_up(data.path(), &restored.path().join("val.sqlite"), &[]);
        is_done.store(true, Ordering::Relaxed);
        (before, outcome)
    });
    assert!(outcome.unwrap().contains("To restore it"));
    assert_eq!(names_in(restored.path()), ["val.sqlite"]);

    let server = Server::run(val(restored.path(), &[]));
    assert_eq!(server.get("/healthz").status, 200);
    for id in before {
        let mut visitor = super::client::Client::connect(&server, &format!("/wars/g/{id}/ws"), &[]).unwrap();
        assert!(visitor.socket.read().unwrap().is_text(), "game {id} is missing");
    }
}

#[test]
fn it_creates_no_database_and_migrates_none() {
    let (data, backups) = (tempdir().unwrap(), tempdir().unwrap());
    let (database, file) = (data.path().join("val.sqlite"), backups.path().join("it's a copy?.sqlite"));
    for folder in [data.path(), &data.path().join("missing")] {
        assert!(back_up(folder, &file, &[]).unwrap_err().contains("Set FORGE_APP_DATA"));
    }
    assert!(names_in(data.path()).is_empty());

    fs::write(&database, released_database()).unwrap();
    back_up(data.path(), &file, &[]).unwrap();
    assert!(fs::read(&database).unwrap() == released_database());
    #[cfg(unix)]
    assert_eq!(std::os::unix::fs::MetadataExt::mode(&file.metadata().unwrap()) & 0o777, 0o600);
}

#[test]
fn it_replaces_only_an_earlier_backup_and_only_when_told_to() {
    let (data, other_data) = (tempdir().unwrap(), tempdir().unwrap());
    let servers = [&data, &other_data].map(|data| Server::run(val(data.path(), &[])));
    let (notes, file) = (data.path().join("notes.txt"), data.path().join("backup.sqlite"));
    fs::write(&notes, "mine").unwrap();
    let elsewhere = tempdir().unwrap();
    let (restored, foreign) = (elsewhere.path().join("val.sqlite"), elsewhere.path().join("other.sqlite"));
    fs::write(&restored, "").unwrap();
    block_on(execute_sql(elsewhere.path(), "CREATE TABLE recipes (name TEXT)"));
    fs::rename(&restored, &foreign).unwrap();
    back_up(data.path(), &restored, &[]).unwrap();
    for (target, why) in [
        (data.path().join("./val.sqlite"), "server's own database"),
        (data.path().join("./val.sqlite-journal"), "SQLite keeps such names"),
        (other_data.path().join("val.sqlite"), "not a backup"),
        (notes, "not a backup"),
        (foreign, "not a backup"),
        (restored, "may be a server's database"),
        (data.path().to_owned(), "it is a folder"),
        (data.path().join("missing/backup.sqlite"), "there is no folder"),
    ] {
        let error = back_up(data.path(), &target, &["--force"]).unwrap_err();
        assert!(error.contains(why), "{error}");
    }
    back_up(data.path(), &file, &[]).unwrap();
    assert!(back_up(data.path(), &file, &[]).unwrap_err().contains("--force"));
    back_up(data.path(), &file, &["--force"]).unwrap();
    assert!(servers.iter().all(|server| server.get("/healthz").status == 200));
}

#[test]
fn a_copy_that_fails_leaves_the_earlier_backup_and_nothing_else() {
    let (data, backups) = (tempdir().unwrap(), tempdir().unwrap());
    let (database, file) = (data.path().join("val.sqlite"), backups.path().join("backup.sqlite"));
    let mut bytes = released_database();
    fs::write(&database, &bytes).unwrap();
    back_up(data.path(), &file, &[]).unwrap();
    let earlier = fs::read(&file).unwrap();

    let half = bytes.len() / 2;
    bytes[half..].fill(0xff);
    fs::write(&database, &bytes).unwrap();
    assert!(back_up(data.path(), &file, &["--force"]).unwrap_err().contains("cannot copy"));
    assert_eq!(names_in(backups.path()), ["backup.sqlite"]);
    assert!(fs::read(&file).unwrap() == earlier);
}
