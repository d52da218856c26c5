//! Games of VibeWars: a deed, and each turn's events.

use super::Store;
use crate::wars::rules::Event;
use crate::wars::table::SavedGame;
use anyhow::Result;

/// A game that nobody has moved in for this long is deleted.
pub const GAMES_KEPT_DAYS: i64 = 180;
/// For each new game: more than are made, and few enough to be quick.
const DELETED_AT_ONCE: i64 = 4;

pub struct StoredGame {
    pub deed: SavedGame,
    pub revision: i64,
    pub events: Vec<Event>,
}

impl Store {
    pub async fn add_game(&self, id: &str, deed: &SavedGame) -> Result<()> {
        let mut transaction = self.pool.begin_with("BEGIN IMMEDIATE").await?;
        let insert =
            sqlx::query("INSERT INTO wars_games (id, deed, revision, changed_at) VALUES (?, ?, 0, unixepoch())");
        insert.bind(id).bind(serde_json::to_string(deed)?).execute(&mut *transaction).await?;
        let prune = sqlx::query(
            "DELETE FROM wars_games WHERE id IN (SELECT id FROM wars_games WHERE changed_at < unixepoch() - ? LIMIT ?)",
        );
        prune.bind(GAMES_KEPT_DAYS * 24 * 3600).bind(DELETED_AT_ONCE).execute(&mut *transaction).await?;
        Ok(transaction.commit().await?)
    }

    /// Stores the deed, and makes `turns` the game's whole record from `first_turn` on, as the revision after
    /// `revision`. Returns false, having changed nothing, if another process has saved the game meanwhile.
    pub async fn save_game(
        &self,
        id: &str,
        revision: i64,
        deed: &SavedGame,
        first_turn: u32,
        turns: &[&[Event]],
    ) -> Result<bool> {
        let mut transaction = self.pool.begin_with("BEGIN IMMEDIATE").await?;
        let update = sqlx::query(
            "UPDATE wars_games SET deed = ?, revision = revision + 1, changed_at = unixepoch()
             WHERE id = ? AND revision = ?",
        );
        let updated =
            update.bind(serde_json::to_string(deed)?).bind(id).bind(revision).execute(&mut *transaction).await?;
        if updated.rows_affected() == 0 {
            return Ok(false);
        }
        let forget = sqlx::query("DELETE FROM wars_turns WHERE game_id = ? AND turn >= ?");
        forget.bind(id).bind(first_turn).execute(&mut *transaction).await?;
        for (turn, events) in (first_turn..).zip(turns) {
            let insert = sqlx::query("INSERT INTO wars_turns (game_id, turn, events) VALUES (?, ?, ?)");
            insert.bind(id).bind(turn).bind(serde_json::to_string(events)?).execute(&mut *transaction).await?;
        }
        transaction.commit().await?;
        Ok(true)
    }

    pub async fn load_game(&self, id: &str) -> Result<Option<StoredGame>> {
        let mut transaction = self.pool.begin().await?;
        let game = sqlx::query_as::<_, (String, i64)>("SELECT deed, revision FROM wars_games WHERE id = ?").bind(id);
        let Some((deed, revision)) = game.fetch_optional(&mut *transaction).await? else { return Ok(None) };
        let turns = sqlx::query_scalar::<_, String>("SELECT events FROM wars_turns WHERE game_id = ? ORDER BY turn");
        let mut events = Vec::new();
        for turn in turns.bind(id).fetch_all(&mut *transaction).await? {
            events.extend(serde_json::from_str::<Vec<Event>>(&turn)?);
        }
        Ok(Some(StoredGame { deed: serde_json::from_str(&deed)?, revision, events }))
    }
}
