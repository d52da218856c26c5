//! Finished matches, their replays and games of VibeWars, in one SQLite file that several processes may share.

mod reading;
mod recorder;
mod spool;
mod wars;
mod writing;

pub use reading::{Page, StoredMatch, Summary};
pub use recorder::Recorder;
pub use spool::{Footage, Spool};
pub use wars::{GAMES_KEPT_DAYS, StoredGame};

use anyhow::{Context, Result, anyhow, bail};
use sqlx::migrate::{Migration, MigrationType, Migrator};
use sqlx::sqlite::{SqliteConnectOptions, SqliteJournalMode, SqlitePool, SqlitePoolOptions};
use sqlx::{AssertSqlSafe, ConnectOptions, Connection, SqlSafeStr};
use std::collections::BTreeSet;
use std::fs::{self, File};
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::time::Duration;
use tokio::sync::watch;

pub const USUAL_REPLAY_MIB: u32 = 512;
const DATABASE: &str = "val.sqlite";
/// One to write, and one to read while the writer waits for another process.
const CONNECTIONS: u32 = 2;
const BUSY_TIMEOUT: Duration = Duration::from_secs(2);
const QUEUE_TIMEOUT: Duration = Duration::from_secs(5);

#[derive(Clone, Debug)]
pub struct Store {
    pool: SqlitePool,
    folder: Arc<Path>,
    /// In bytes.
    replay_budget: u64,
    /// The ids of the matches that this process has finished and not yet stored.
    awaited: watch::Sender<BTreeSet<String>>,
    newly_stored: Arc<AtomicU64>,
}

impl Store {
    /// Makes the folder and the database if need be, and brings the tables up to date.
    pub async fn open(folder: &Path) -> Result<Self> {
        let _alone = lock(folder)
            .with_context(|| format!("cannot write to the data folder {} (FORGE_APP_DATA)", folder.display()))?;
        let file = folder.join(DATABASE);
        // SQLite would open a file that it cannot write, and fail only when the first match ends.
        let writable = File::options().append(true).create(true).open(&file).map(drop);
        writable.with_context(|| format!("cannot write to the database {}", file.display()))?;
        let migrator = migrator()?;
        let applied = applied_versions(&file).await.unwrap_or_default();
        if let Some(version) = applied.into_iter().find(|&version| !migrator.version_exists(version)) {
            bail!("{} is from a newer version of val (it has migration {version})", file.display());
        }
        let options = SqliteConnectOptions::new()
            .filename(&file)
            .journal_mode(SqliteJournalMode::Wal)
            .busy_timeout(BUSY_TIMEOUT)
            // Or else SQLite may write outside the data folder.
            .pragma("temp_store", "memory");
        let pool = SqlitePoolOptions::new()
            .max_connections(CONNECTIONS)
            .acquire_timeout(QUEUE_TIMEOUT)
            .connect_lazy_with(options);
        migrator.run(&pool).await.map_err(|error| anyhow!("cannot open the database {}: {error}", file.display()))?;
        let replay_budget = u64::from(USUAL_REPLAY_MIB) << 20;
        Ok(Self {
            pool,
            folder: folder.into(),
            replay_budget,
            awaited: watch::Sender::default(),
            newly_stored: Arc::default(),
        })
    }

    pub fn with_replay_budget(self, bytes: u64) -> Self {
        Self { replay_budget: bytes, ..self }
    }

    pub async fn close(&self) {
        self.pool.close().await;
    }
}

/// Read-only, since an ordinary connection changes the journal mode on opening and merges the log on closing.
async fn applied_versions(file: &Path) -> sqlx::Result<Vec<i64>> {
    let options = SqliteConnectOptions::new().filename(file).read_only(true).busy_timeout(BUSY_TIMEOUT);
    let mut connection = options.connect().await?;
    let versions = sqlx::query_scalar("SELECT version FROM _sqlx_migrations").fetch_all(&mut connection).await;
    connection.close().await?;
    versions
}

/// sqlx takes no lock to migrate SQLite, so processes that start together take turns by this one.
fn lock(folder: &Path) -> std::io::Result<File> {
    fs::create_dir_all(folder)?;
    let file = File::create(folder.join("migration.lock"))?;
    file.lock()?;
    Ok(file)
}

/// `sqlx::migrate!` would do this too, at the price of compiling sqlx and SQLite twice.
#[derive(rust_embed::Embed)]
#[folder = "migrations"]
struct Migrations;

fn migrator() -> Result<Migrator> {
    let read = |name: &str| {
        let (version, description) = name.strip_suffix(".sql")?.split_once('_')?;
        let sql = AssertSqlSafe(String::from_utf8(Migrations::get(name)?.data.into_owned()).ok()?).into_sql_str();
        Some(Migration::new(version.parse().ok()?, description.to_owned().into(), MigrationType::Simple, sql, false))
    };
    let migrations = Migrations::iter().map(|name| read(&name).with_context(|| format!("{name} is no migration")));
    Ok(Migrator::with_migrations(migrations.collect::<Result<_>>()?))
}
