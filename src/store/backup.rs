//! Copies the database to a file while servers go on writing to it.

use super::{BUSY_TIMEOUT, DATABASE_FILE};
use anyhow::{Context, Result, anyhow, ensure};
use sqlx::sqlite::{SqliteConnectOptions, SqliteJournalMode};
use sqlx::{ConnectOptions, Connection};
use std::fs::File;
use std::io::Read;
use std::path::Path;

const SQLITE_MAGIC: &[u8] = b"SQLite format 3\0";
/// Where the file's header says how it is journalled. A server's database has 2, for a write-ahead log, and a backup 1.
const JOURNAL_VERSION_OFFSET: usize = 18;
/// A backup has this as its SQLite application id, which tells it from another program's database.
const APPLICATION_ID: [u8; 4] = *b"valB";
const APPLICATION_ID_OFFSET: usize = 68;
const HEADER_BYTES: u64 = 100;

/// Copies the database in `folder` as it is at one moment, and gives the copy's size. `target` is written whole or not
/// at all. The database is only read, so any version's can be copied, and none is created or migrated.
pub async fn back_up(folder: &Path, target: &Path, may_replace: bool) -> Result<u64> {
    let database = folder.join(DATABASE_FILE);
    let is_there = database.try_exists().with_context(|| format!("cannot read {}", database.display()))?;
    ensure!(is_there, "there is no database in {}. Set FORGE_APP_DATA to the server's data folder", folder.display());
    let target = std::path::absolute(target)?;
    let cannot_write = || format!("cannot write {}", target.display());
    let target_folder = check_target(folder, &target, may_replace).with_context(cannot_write)?;

    // In the same folder, so that it can be renamed into place. Only its owner can read it: it has the rooms' links.
    let copy = tempfile::Builder::new().prefix(".val-backup-").tempfile_in(target_folder).with_context(cannot_write)?;
    let name = copy.path().to_str().context("the path is not valid Unicode").with_context(cannot_write)?;
    snapshot(&database, name)
        .await
        .map_err(|error| anyhow!("cannot copy {} to {}: {error}", database.display(), target.display()))?;
    copy.as_file().sync_all().with_context(cannot_write)?;
    let file = if may_replace { copy.persist(&target) } else { copy.persist_noclobber(&target) };
    let file = file.map_err(|failed| failed.error).with_context(cannot_write)?;
    // Makes the new name survive a power cut, on systems that can open a folder.
    let _ = File::open(target_folder).and_then(|folder| folder.sync_all());
    Ok(file.metadata()?.len())
}

/// `VACUUM INTO` reads in one transaction, which under a write-ahead log holds up no writer.
async fn snapshot(database: &Path, empty_file: &str) -> sqlx::Result<()> {
    let options = SqliteConnectOptions::new().filename(database).read_only(true).busy_timeout(BUSY_TIMEOUT);
    let mut connection = options.pragma("temp_store", "memory").connect().await?;
    sqlx::query("VACUUM INTO ?").bind(empty_file).execute(&mut connection).await?;
    connection.close().await?;

    // No journal file is needed for a copy that is thrown away if anything fails.
    let copy = SqliteConnectOptions::new().filename(empty_file).journal_mode(SqliteJournalMode::Off);
    copy.pragma("application_id", i32::from_be_bytes(APPLICATION_ID).to_string()).connect().await?.close().await
}

/// Gives the folder that `target` is in.
fn check_target<'a>(data_folder: &Path, target: &'a Path, may_replace: bool) -> Result<&'a Path> {
    ensure!(!target.is_dir(), "it is a folder. Name a file in it");
    let (folder, name) = target.parent().zip(target.file_name()).context("it is not a file's name")?;
    ensure!(folder.is_dir(), "there is no folder {}", folder.display());
    // Some file systems ignore case.
    let name = name.to_string_lossy().to_ascii_lowercase();
    let is_journal = ["-wal", "-shm", "-journal"].iter().any(|ending| name.ends_with(ending));
    ensure!(!is_journal, "SQLite keeps such names for its own files. Choose another");
    let is_live = name == DATABASE_FILE && folder.canonicalize()? == data_folder.canonicalize()?;
    ensure!(!is_live, "it is the server's own database. Choose another name");
    if target.try_exists()? {
        ensure!(is_backup_or_empty(target)?, "it exists, and is not a backup. Choose another name");
        // A backup that has been restored still has its mark.
        ensure!(name != DATABASE_FILE, "it exists, and may be a server's database. Choose another name");
        ensure!(may_replace, "it exists. Choose another name, or add --force to replace it");
    }
    Ok(folder)
}

fn is_backup_or_empty(file: &Path) -> Result<bool> {
    // Opening a pipe would wait for ever.
    if !file.is_file() {
        return Ok(false);
    }
    let mut header = Vec::new();
    File::open(file)?.take(HEADER_BYTES).read_to_end(&mut header)?;
    let has = |offset: usize, bytes: &[u8]| header.get(offset..).is_some_and(|rest| rest.starts_with(bytes));
    let is_backup =
        has(0, SQLITE_MAGIC) && has(JOURNAL_VERSION_OFFSET, &[1]) && has(APPLICATION_ID_OFFSET, &APPLICATION_ID);
    Ok(header.is_empty() || is_backup)
}
