//! The schema migrations, embedded from `migrations/`, and the checks made before they run.

use anyhow::{Context, Result, bail};
use sqlx::migrate::{Migration, MigrationType, Migrator};
use sqlx::sqlite::SqliteConnectOptions;
use sqlx::{AssertSqlSafe, ConnectOptions, Connection, SqlSafeStr};
use std::collections::BTreeMap;
use std::fs::{self, File};
use std::path::Path;

/// `sqlx::migrate!` would embed them too, at the price of compiling sqlx and SQLite twice.
#[derive(rust_embed::Embed)]
#[folder = "migrations"]
struct MigrationFiles;

/// The checksum of each migration that a database has had, by version.
type Applied = BTreeMap<i64, Vec<u8>>;

/// sqlx takes no lock to migrate SQLite, so processes that start together take turns on this file.
pub fn lock(folder: &Path) -> std::io::Result<File> {
    fs::create_dir_all(folder)?;
    let file = File::create(folder.join("migration.lock"))?;
    file.lock()?;
    Ok(file)
}

/// Fails if the database is from a newer version. `read_only` keeps such a file untouched: an ordinary connection
/// changes the journal mode on opening, and merges the write-ahead log on closing.
pub async fn migrator_for(read_only: &SqliteConnectOptions) -> Result<Migrator> {
    // A new database has no table to read, and a damaged one is reported when the migrations run.
    let applied = read_applied(read_only).await.unwrap_or_default();
    let load = |name: &str| load(name, &applied).with_context(|| format!("{name} is not a migration"));
    let migrator = Migrator::with_migrations(MigrationFiles::iter().map(|name| load(&name)).collect::<Result<_>>()?);
    if let Some(version) = applied.keys().find(|&&version| !migrator.version_exists(version)) {
        bail!("{} is from a newer version of val (it has migration {version})", read_only.get_filename().display());
    }
    Ok(migrator)
}

async fn read_applied(read_only: &SqliteConnectOptions) -> sqlx::Result<Applied> {
    let mut connection = read_only.connect().await?;
    let rows = sqlx::query_as("SELECT version, checksum FROM _sqlx_migrations").fetch_all(&mut connection).await;
    connection.close().await?;
    Ok(rows?.into_iter().collect())
}

/// A checksum covers line endings. So a migration has LF endings whatever the checkout had, unless this database
/// recorded it with CRLF, as version 0.1.0 did when built from such a checkout.
fn load(file_name: &str, applied: &Applied) -> Option<Migration> {
    let (version, description) = file_name.strip_suffix(".sql")?.split_once('_')?;
    let version = version.parse().ok()?;
    let text = String::from_utf8(MigrationFiles::get(file_name)?.data.into_owned()).ok()?;
    let [lf, crlf] = ["\n", "\r\n"].map(|ending| {
        let sql = AssertSqlSafe(text.replace("\r\n", "\n").replace('\n', ending)).into_sql_str();
        Migration::new(version, description.to_owned().into(), MigrationType::Simple, sql, false)
    });
    let was_crlf = applied.get(&version).is_some_and(|checksum| *checksum == *crlf.checksum);
    Some(if was_crlf { crlf } else { lf })
}
