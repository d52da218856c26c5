//! Rooms, matches, replays, published maps and games of VibeWars, in one SQLite file that several processes may share.

mod backup;
mod budget;
mod health;
mod maps;
mod migrations;
mod process_lock;
mod read_matches;
pub mod record;
mod recorder;
mod replay_writer;
mod rooms;
mod wars;
mod write_matches;

pub use backup::back_up;
pub use budget::{Budgets, Owner};
pub use maps::{MapSummary, PublishError, PublishedMap};
pub use read_matches::{Page, StoredMatch, Summary};
pub use recorder::Recorder;
pub use replay_writer::{RecordedFrames, ReplayWriter};
pub use rooms::{
    ClaimError, ClaimedRoom, Closing, ROOMS_KEPT_DAYS, RestorePoint, RoomSaver, RoomStore, SavedMatch,
    SavedPublicMatch, StoredRoomKind,
};
pub use wars::{GAMES_KEPT_DAYS, LoadError, SaveOutcome, StoredGame};

use anyhow::{Context, Result, anyhow};
use health::WriteHealth;
use serde::Serialize;
use serde::de::DeserializeOwned;
use sqlx::sqlite::{SqliteConnectOptions, SqliteJournalMode, SqlitePool, SqlitePoolOptions, SqliteTransaction};
use std::collections::BTreeSet;
use std::fs::File;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::time::Duration;
use tokio::sync::watch;

const DATABASE_FILE: &str = "val.sqlite";
const READ_CONNECTIONS: u32 = 2;
/// How long a statement waits for another process's lock.
const BUSY_TIMEOUT: Duration = Duration::from_secs(2);
/// How long a query waits for one of this process's connections.
const ACQUIRE_TIMEOUT: Duration = Duration::from_secs(3);
/// How soon a background write that has failed is tried again.
const RETRY_AFTER: Duration = Duration::from_millis(500);

#[derive(Clone, Debug)]
pub struct Store {
    /// One connection, since SQLite allows one writer at a time.
    writer: SqlitePool,
    /// A separate pool, so that reads never queue behind blocked writes.
    readers: SqlitePool,
    folder: Arc<Path>,
    budgets: Budgets,
    owner_salt: Arc<[u8]>,
    health: Arc<WriteHealth>,
    /// The ids of the matches that this process has finished and not yet stored.
    pending_ids: watch::Sender<BTreeSet<String>>,
    newly_stored: Arc<AtomicU64>,
}

impl Store {
    /// Creates the folder and the database if need be, and brings what they hold up to date.
    pub async fn open(folder: &Path) -> Result<Self> {
        let _migration_lock = migrations::lock(folder)
            .with_context(|| format!("cannot write to the data folder {} (FORGE_APP_DATA)", folder.display()))?;
        let file = folder.join(DATABASE_FILE);
        // SQLite would open a file that it cannot write, and fail only when the first match ends.
        let writable = File::options().append(true).create(true).open(&file).map(drop);
        writable.with_context(|| format!("cannot write to the database {}", file.display()))?;

        let options = SqliteConnectOptions::new()
            .filename(&file)
            .busy_timeout(BUSY_TIMEOUT)
            // Otherwise SQLite may write temporary files outside the data folder.
            .pragma("temp_store", "memory");
        let read_only = options.clone().read_only(true);
        let migrator = migrations::migrator_for(&read_only).await?;
        let writer = pool(1, options.journal_mode(SqliteJournalMode::Wal));
        let prepare = async {
            migrator.run(&writer).await?;
            sqlx::query_scalar::<_, Vec<u8>>("SELECT salt FROM installation").fetch_one(&writer).await
        };
        let salt = prepare.await.map_err(|error| anyhow!("cannot open the database {}: {error}", file.display()))?;
        let store = Self {
            writer,
            readers: pool(READ_CONNECTIONS, read_only),
            folder: folder.into(),
            budgets: Budgets::DEFAULT,
            owner_salt: salt.into(),
            health: Arc::default(),
            pending_ids: watch::Sender::default(),
            newly_stored: Arc::default(),
        };
        store.upgrade_games().await;
        Ok(store)
    }

    pub fn with_budgets(self, budgets: Budgets) -> Self {
        Self { budgets, ..self }
    }

    pub async fn close(&self) {
        // The last connection to close merges the write-ahead log, which a read-only one cannot do.
        self.readers.close().await;
        self.writer.close().await;
    }

    /// Takes the write lock at once. A deferred transaction that must upgrade its lock fails without waiting.
    async fn begin_write(&self) -> sqlx::Result<SqliteTransaction<'static>> {
        self.writer.begin_with("BEGIN IMMEDIATE").await
    }
}

/// Its connections stay open, so a server that has run out of file descriptors can still use them.
fn pool(connections: u32, options: SqliteConnectOptions) -> SqlitePool {
    SqlitePoolOptions::new()
        .max_connections(connections)
        .acquire_timeout(ACQUIRE_TIMEOUT)
        .idle_timeout(None)
        .max_lifetime(None)
        .connect_lazy_with(options)
}

fn to_json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("what is stored has only string keys")
}

fn parse_json<T: DeserializeOwned>(json: &str) -> sqlx::Result<T> {
    serde_json::from_str(json).map_err(|error| sqlx::Error::Decode(error.into()))
}
