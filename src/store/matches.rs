//! Writing one match, and reading a page of them.

use super::Store;
use crate::shooter::arena::MatchResult;
use serde::Serialize;
use sqlx::sqlite::SqliteRow;
use sqlx::{Result, Row};
use std::time::{SystemTime, UNIX_EPOCH};

#[derive(Debug, Serialize)]
pub struct Page {
    /// Newest first.
    pub matches: Vec<StoredMatch>,
    /// The `before` that gives the next page, if there is one.
    pub next: Option<i64>,
}

#[derive(Debug, Serialize)]
pub struct StoredMatch {
    pub id: i64,
    /// RFC 3339, in UTC.
    pub finished_at: String,
    /// Text, because a JSON number cannot be trusted with 64 bits.
    pub seed: String,
    pub map: String,
    pub ticks: u32,
    pub score: [u8; 2],
    pub winner: u8,
    pub players: Vec<StoredPlayer>,
    pub rounds: Vec<StoredRound>,
}

/// Agents and reasons are read back as text, so that a match is still listed after the rules have changed.
#[derive(Debug, Serialize)]
pub struct StoredPlayer {
    pub seat: u8,
    pub name: String,
    pub human: bool,
    pub agent: String,
    pub kills: u32,
    pub deaths: u32,
    pub assists: u32,
    pub damage: u32,
}

#[derive(Debug, Serialize)]
pub struct StoredRound {
    pub number: u8,
    pub winner: u8,
    pub reason: String,
}

impl Store {
    /// Stores all of the match or none of it, and gives its id.
    pub async fn insert(&self, result: &MatchResult, finished_at: SystemTime) -> Result<i64> {
        let mut transaction = self.pool.begin_with("BEGIN IMMEDIATE").await?;
        let id = sqlx::query(
            "INSERT INTO matches (finished_at, seed, map, ticks, score_0, score_1, winner)
             VALUES (?, ?, ?, ?, ?, ?, ?)",
        )
        .bind(finished_at.duration_since(UNIX_EPOCH).unwrap_or_default().as_secs() as i64)
        .bind(result.seed.to_string())
        .bind(&result.map)
        .bind(result.ticks)
        .bind(result.score[0])
        .bind(result.score[1])
        .bind(result.winner as u8)
        .execute(&mut *transaction)
        .await?
        .last_insert_rowid();
        for player in &result.players {
            sqlx::query(
                "INSERT INTO players (match_id, seat, name, human, agent, kills, deaths, assists, damage)
                 VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
            )
            .bind(id)
            .bind(player.seat as u8)
            .bind(&player.name)
            .bind(player.human)
            .bind(player.agent.to_string())
            .bind(player.kills)
            .bind(player.deaths)
            .bind(player.assists)
            .bind(player.damage)
            .execute(&mut *transaction)
            .await?;
        }
        for round in &result.rounds {
            sqlx::query("INSERT INTO rounds (match_id, number, winner, reason) VALUES (?, ?, ?, ?)")
                .bind(id)
                .bind(round.number)
                .bind(round.winner as u8)
                .bind(round.reason.to_string())
                .execute(&mut *transaction)
                .await?;
        }
        transaction.commit().await?;
        Ok(id)
    }

    /// Paging by id costs the same at any depth, and a match that ends meanwhile shifts nothing.
    pub async fn page(&self, before: Option<i64>, limit: u8) -> Result<Page> {
        let mut connection = self.pool.acquire().await?;
        let rows = sqlx::query(
            "SELECT *, strftime('%Y-%m-%dT%H:%M:%SZ', finished_at, 'unixepoch') AS finished_at_text
             FROM matches WHERE id < ? ORDER BY id DESC LIMIT ? + 1",
        )
        .bind(before.unwrap_or(i64::MAX))
        .bind(limit)
        .fetch_all(&mut *connection)
        .await?;
        let mut matches: Vec<_> = rows.iter().take(limit.into()).map(read_match).collect::<Result<_>>()?;
        for stored in &mut matches {
            let players = sqlx::query("SELECT * FROM players WHERE match_id = ? ORDER BY seat");
            stored.players = players.bind(stored.id).try_map(read_player).fetch_all(&mut *connection).await?;
            let rounds = sqlx::query("SELECT * FROM rounds WHERE match_id = ? ORDER BY number");
            stored.rounds = rounds.bind(stored.id).try_map(read_round).fetch_all(&mut *connection).await?;
        }
        let next = matches.last().filter(|_| rows.len() > matches.len()).map(|last| last.id);
        Ok(Page { matches, next })
    }
}

fn read_match(row: &SqliteRow) -> Result<StoredMatch> {
    Ok(StoredMatch {
        id: row.try_get("id")?,
        finished_at: row.try_get("finished_at_text")?,
        seed: row.try_get("seed")?,
        map: row.try_get("map")?,
        ticks: row.try_get("ticks")?,
        score: [row.try_get("score_0")?, row.try_get("score_1")?],
        winner: row.try_get("winner")?,
        players: Vec::new(),
        rounds: Vec::new(),
    })
}

fn read_player(row: SqliteRow) -> Result<StoredPlayer> {
    Ok(StoredPlayer {
        seat: row.try_get("seat")?,
        name: row.try_get("name")?,
        human: row.try_get("human")?,
        agent: row.try_get("agent")?,
        kills: row.try_get("kills")?,
        deaths: row.try_get("deaths")?,
        assists: row.try_get("assists")?,
        damage: row.try_get("damage")?,
    })
}

fn read_round(row: SqliteRow) -> Result<StoredRound> {
    Ok(StoredRound { number: row.try_get("number")?, winner: row.try_get("winner")?, reason: row.try_get("reason")? })
}
