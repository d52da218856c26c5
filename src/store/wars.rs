//! Games of VibeWars: a deed, and each turn's events.

use super::Store;
use crate::wars::rules::Event;
use crate::wars::table::Deed;
use anyhow::Result;

impl Store {
    /// Stores the deed, and makes `turns` the game's whole record from `first_turn` on, all at once.
    pub async fn save_game(&self, id: &str, deed: &Deed, first_turn: u32, turns: &[&[Event]]) -> Result<()> {
        let mut transaction = self.pool.begin_with("BEGIN IMMEDIATE").await?;
        sqlx::query(
            "INSERT INTO wars_games (id, deed, changed_at) VALUES (?, ?, unixepoch())
             ON CONFLICT DO UPDATE SET deed = excluded.deed, changed_at = excluded.changed_at",
        )
        .bind(id)
        .bind(serde_json::to_string(deed)?)
        .execute(&mut *transaction)
        .await?;
        let forget = sqlx::query("DELETE FROM wars_turns WHERE game_id = ? AND turn >= ?");
        forget.bind(id).bind(first_turn).execute(&mut *transaction).await?;
        for (turn, events) in (first_turn..).zip(turns) {
            let insert = sqlx::query("INSERT INTO wars_turns (game_id, turn, events) VALUES (?, ?, ?)");
            insert.bind(id).bind(turn).bind(serde_json::to_string(events)?).execute(&mut *transaction).await?;
        }
        Ok(transaction.commit().await?)
    }

    pub async fn load_game(&self, id: &str) -> Result<Option<(Deed, Vec<Event>)>> {
        let mut transaction = self.pool.begin().await?;
        let deed = sqlx::query_scalar::<_, String>("SELECT deed FROM wars_games WHERE id = ?").bind(id);
        let Some(deed) = deed.fetch_optional(&mut *transaction).await? else { return Ok(None) };
        let turns = sqlx::query_scalar::<_, String>("SELECT events FROM wars_turns WHERE game_id = ? ORDER BY turn");
        let mut events = Vec::new();
        for turn in turns.bind(id).fetch_all(&mut *transaction).await? {
            events.extend(serde_json::from_str::<Vec<Event>>(&turn)?);
        }
        Ok(Some((serde_json::from_str(&deed)?, events)))
    }
}
