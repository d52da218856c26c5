//! Saved games of VibeWars: a header, an opening, and each turn's events.

use super::budget::{Growth, OwnerKey, StoredKind};
use super::record::release_moved_side;
use super::{Owner, Store, to_json};
use crate::wars::rules::Event;
use crate::wars::session::{FitsVersion2, Opening, SAVE_VERSION, SavedGame};
use sqlx::{Result, SqliteConnection, query, query_as, query_scalar};
use tracing::warn;

/// A game that nobody has moved in for this long is deleted.
pub const GAMES_KEPT_DAYS: i64 = 180;
/// More than the one game that is added, and few enough to be quick.
const MAX_EXPIRED_PER_NEW_GAME: i64 = 4;
/// Keeps a start quick. The rest are upgraded at later starts, and open as they are meanwhile.
const MAX_UPGRADES_PER_START: i64 = 1000;
/// Sizes are counted in whole pages, so that most moves need no check of the budget.
const PAGE_BYTES: u64 = 4096;

/// The bytes in a game's rows, allowing 512 for its header and 64 for each turn's key.
const MEASURE: &str = "
    SELECT owner, size, 512
        + coalesce((SELECT octet_length(opening) FROM wars_openings WHERE game_id = ?1), 0)
        + coalesce((SELECT sum(64 + octet_length(events)) FROM wars_turns WHERE game_id = ?1), 0)
    FROM wars_games WHERE id = ?1";

pub struct StoredGame {
    pub saved: SavedGame,
    pub opening: Opening,
    pub events: Vec<Event>,
    /// Goes up with each save.
    pub revision: i64,
    /// In seconds since 1970.
    pub changed_at: u64,
}

#[derive(Debug, thiserror::Error)]
pub enum LoadError {
    #[error("it was saved by a newer version of val, in format {0}")]
    NewerVersion(u32),
    #[error("it is damaged: {0}")]
    Damaged(#[from] serde_json::Error),
    #[error(transparent)]
    Database(#[from] sqlx::Error),
}

#[derive(Debug, PartialEq, Eq)]
pub enum SaveOutcome {
    Saved,
    /// Another process has saved the game since that revision, or it has been deleted. Nothing was written.
    Conflict,
}

impl Store {
    pub async fn add_game(&self, id: &str, owner: Owner, saved: &SavedGame, opening: &Opening) -> Result<()> {
        self.monitored(async {
            let mut transaction = self.begin_write().await?;
            let expire = query(
                "DELETE FROM wars_games
                 WHERE id IN (SELECT id FROM wars_games WHERE changed_at < unixepoch() - ? * 86400 LIMIT ?)",
            );
            expire.bind(GAMES_KEPT_DAYS).bind(MAX_EXPIRED_PER_NEW_GAME).execute(&mut *transaction).await?;
            let insert = query(
                "INSERT INTO wars_games (id, deed, owner, revision, changed_at) VALUES (?, ?, ?, 0, unixepoch())",
            );
            insert.bind(id).bind(to_json(saved)).bind(self.owner_key(owner)).execute(&mut *transaction).await?;
            write_opening(&mut transaction, id, saved, opening).await?;
            self.count_against_budget(&mut transaction, id).await?;
            transaction.commit().await
        })
        .await
    }

    /// Stores the header, and replaces the game's turns from `first_turn` on, as the revision after `revision`.
    /// `rewards` are personal bests for the player of the south.
    pub async fn save_game(
        &self,
        id: &str,
        revision: i64,
        saved: &SavedGame,
        first_turn: u32,
        turns: &[&[Event]],
        rewards: &[(String, u32)],
    ) -> Result<SaveOutcome> {
        self.monitored(async {
            let mut transaction = self.begin_write().await?;
            release_moved_side(&mut transaction, id, saved).await?;
            let update = query(
                "UPDATE wars_games SET deed = ?, revision = revision + 1, changed_at = unixepoch()
                 WHERE id = ? AND revision = ?",
            );
            let updated = update.bind(to_json(saved)).bind(id).bind(revision).execute(&mut *transaction).await?;
            if updated.rows_affected() == 0 {
                return Ok(SaveOutcome::Conflict);
            }
            let delete = query("DELETE FROM wars_turns WHERE game_id = ? AND turn >= ?");
            delete.bind(id).bind(first_turn).execute(&mut *transaction).await?;
            for (turn, events) in (first_turn..).zip(turns) {
                let insert = query("INSERT INTO wars_turns (game_id, turn, events) VALUES (?, ?, ?)");
                insert.bind(id).bind(turn).bind(to_json(events)).execute(&mut *transaction).await?;
            }
            if !(saved.fits_version_2() && turns.iter().copied().flatten().all(Event::fits_version_2)) {
                raise_version(&mut transaction, id, SAVE_VERSION).await?;
            }
            if let Some(rematch) = saved.rematch() {
                self.add_rematch_to_records(&mut transaction, id, rematch).await?;
            }
            self.add_rewards_to_record(&mut transaction, id, rewards).await?;
            self.count_against_budget(&mut transaction, id).await?;
            transaction.commit().await?;
            Ok(SaveOutcome::Saved)
        })
        .await
    }

    /// Updates the game's recorded size, and makes room for any growth.
    async fn count_against_budget(&self, transaction: &mut SqliteConnection, id: &str) -> Result<()> {
        let (owner, recorded, bytes): (OwnerKey, i64, u64) =
            query_as(MEASURE).bind(id).fetch_one(&mut *transaction).await?;
        let size = bytes.next_multiple_of(PAGE_BYTES) as i64;
        if size > recorded {
            self.make_room(transaction, Growth { kind: StoredKind::WarsGame, id, owner, bytes: size - recorded })
                .await?;
            query("UPDATE wars_games SET size = ? WHERE id = ?").bind(size).bind(id).execute(transaction).await?;
        }
        Ok(())
    }

    /// `None` if there is no such game.
    pub async fn game_revision(&self, id: &str) -> Result<Option<i64>> {
        query_scalar("SELECT revision FROM wars_games WHERE id = ?").bind(id).fetch_optional(&self.readers).await
    }

    pub async fn load_game(&self, id: &str) -> Result<Option<StoredGame>, LoadError> {
        let mut transaction = self.readers.begin().await?;
        let header = query_as::<_, (u32, String, Option<String>, i64, u64)>(
            "SELECT version, deed, opening, revision, changed_at
             FROM wars_games LEFT JOIN wars_openings ON game_id = id WHERE id = ?",
        );
        let Some((version, saved, opening, revision, changed_at)) =
            header.bind(id).fetch_optional(&mut *transaction).await?
        else {
            return Ok(None);
        };
        let turns = query_scalar::<_, String>("SELECT events FROM wars_turns WHERE game_id = ? ORDER BY turn");
        let turns = turns.bind(id).fetch_all(&mut *transaction).await?;
        transaction.commit().await?;

        if version > SAVE_VERSION {
            return Err(LoadError::NewerVersion(version));
        }
        let saved: SavedGame = serde_json::from_str(&saved)?;
        let opening = match (version, opening) {
            // A game that is still to be upgraded goes straight to version 3 if it ends in a new way.
            (1, _) | (3, None) => Opening::of_version_1(saved.options()),
            (_, opening) => serde_json::from_str(&opening.unwrap_or_default())?,
        };
        let mut events = Vec::new();
        for turn in turns {
            events.extend(serde_json::from_str::<Vec<Event>>(&turn)?);
        }
        Ok(Some(StoredGame { saved, opening, events, revision, changed_at }))
    }

    /// Gives version 1 games their openings. A failure is no reason not to serve, since they still open without.
    pub(super) async fn upgrade_games(&self) {
        let upgrade = async {
            let select = query_as("SELECT id, deed FROM wars_games WHERE version = 1 ORDER BY changed_at DESC LIMIT ?");
            let games: Vec<(String, String)> = select.bind(MAX_UPGRADES_PER_START).fetch_all(&self.writer).await?;
            for (id, saved) in games {
                // A damaged game is reported when someone opens it.
                let Ok(saved) = serde_json::from_str::<SavedGame>(&saved) else { continue };
                let opening = Opening::of_version_1(saved.options());
                let mut transaction = self.begin_write().await?;
                write_opening(&mut transaction, &id, &saved, &opening).await?;
                transaction.commit().await?;
            }
            Ok::<_, sqlx::Error>(())
        };
        if let Err(error) = upgrade.await {
            warn!(%error, "cannot upgrade saved games yet");
        }
    }
}

async fn write_opening(
    transaction: &mut SqliteConnection,
    id: &str,
    saved: &SavedGame,
    opening: &Opening,
) -> Result<()> {
    let insert = query("INSERT INTO wars_openings (game_id, opening) VALUES (?, ?)");
    insert.bind(id).bind(to_json(opening)).execute(&mut *transaction).await?;
    let version = if saved.fits_version_2() && opening.fits_version_2() { 2 } else { SAVE_VERSION };
    raise_version(transaction, id, version).await
}

async fn raise_version(transaction: &mut SqliteConnection, id: &str, version: u32) -> Result<()> {
    let update = query("UPDATE wars_games SET version = max(version, ?) WHERE id = ?");
    update.bind(version).bind(id).execute(transaction).await.map(drop)
}
