//! Storing a match, and keeping replays within their budget. The result goes in as JSON, and SQLite takes it apart.

use super::Store;
use crate::shooter::replay::MatchResult;
use sqlx::{Result, query, query_scalar};
use std::time::{SystemTime, UNIX_EPOCH};

const LAYOUT: &str = "INSERT INTO layouts (layout) VALUES (?1 -> 'layout') ON CONFLICT DO NOTHING";

const MATCH: &str = "
    INSERT INTO matches
        (id, private, finished_at, seed, map, layout, ticks, ticks_per_second, score_0, score_1, winner)
    VALUES (?1 ->> 'id', ?1 ->> 'private', ?2, ?1 ->> 'seed', ?1 ->> 'map',
        (SELECT number FROM layouts WHERE layout = ?1 -> 'layout'), ?1 ->> 'ticks', ?1 ->> 'ticks_per_second',
        ?1 ->> '$.score[0]', ?1 ->> '$.score[1]', ?1 ->> 'winner')
    ON CONFLICT (id) DO NOTHING
    RETURNING number";

const PLAYERS: &str = "
    INSERT INTO players (match_number, seat, team, name, human, agent, kills, deaths, assists, damage,
        hits, head_hits, first_kills, plants, defuses)
    SELECT ?2, value ->> 'seat', value ->> 'team', value ->> 'name', value ->> 'human', value ->> 'agent',
        value ->> 'kills', value ->> 'deaths', value ->> 'assists', value ->> 'damage',
        value ->> 'hits', value ->> 'head_hits', value ->> 'first_kills', value ->> 'plants', value ->> 'defuses'
    FROM json_each(?1, '$.players')";

const ROUNDS: &str = "
    INSERT INTO rounds (match_number, number, attackers, winner, reason, buy_tick, live_tick, end_tick,
        loadout_0, loadout_1, credits_0, credits_1, plant_tick, planter, defuse_tick, defuser)
    SELECT ?2, value ->> 'number', value ->> 'attackers', value ->> 'winner', value ->> 'reason',
        value ->> 'buy_tick', value ->> 'live_tick', value ->> 'end_tick',
        value ->> '$.loadout[0]', value ->> '$.loadout[1]', value ->> '$.credits[0]', value ->> '$.credits[1]',
        value ->> '$.plant.tick', value ->> '$.plant.seat', value ->> '$.defuse.tick', value ->> '$.defuse.seat'
    FROM json_each(?1, '$.rounds')";

const KILLS: &str = "
    INSERT INTO kills (match_number, round, number, tick, killer, victim, cause, head_shot, x, y)
    SELECT ?2, round.value ->> 'number', kill.key, kill.value ->> 'tick', kill.value ->> 'killer',
        kill.value ->> 'victim', kill.value ->> 'cause', kill.value ->> 'head_shot',
        kill.value ->> 'x', kill.value ->> 'y'
    FROM json_each(?1, '$.rounds') AS round, json_each(round.value, '$.kills') AS kill";

const REPLAY: &str = "INSERT INTO replays (match_number, size, file) VALUES (?1, length(?2), ?2)";

/// Deletes every replay that, with all the newer ones, comes to more than `?1` bytes.
const MAKE_ROOM: &str = "
    DELETE FROM replays WHERE match_number IN (
        SELECT match_number
        FROM (SELECT match_number, sum(size) OVER (ORDER BY match_number DESC) AS total FROM replays)
        WHERE total > ?1)";

impl Store {
    /// Stores all of the match or none of it, and does nothing if it is there already. It is one transaction, so
    /// processes that share the folder share the budget too.
    pub async fn insert(&self, result: &MatchResult, replay: Option<&[u8]>, finished_at: SystemTime) -> Result<()> {
        let json = serde_json::to_string(result).expect("a result has only text for keys");
        let seconds = finished_at.duration_since(UNIX_EPOCH).unwrap_or_default().as_secs() as i64;
        let mut transaction = self.pool.begin_with("BEGIN IMMEDIATE").await?;
        query(LAYOUT).bind(&json).execute(&mut *transaction).await?;
        let inserted = query_scalar::<_, i64>(MATCH).bind(&json).bind(seconds).fetch_all(&mut *transaction).await?;
        let Some(number) = inserted.first() else { return transaction.rollback().await };
        for rows in [PLAYERS, ROUNDS, KILLS] {
            query(rows).bind(&json).bind(number).execute(&mut *transaction).await?;
        }

        let replay = replay.filter(|file| file.len() as u64 <= self.replay_budget);
        // The old ones go first, so that the new one reuses their pages and the file does not grow.
        let room = self.replay_budget - replay.map_or(0, |file| file.len() as u64);
        query(MAKE_ROOM).bind(i64::try_from(room).unwrap_or(i64::MAX)).execute(&mut *transaction).await?;
        if let Some(file) = replay {
            query(REPLAY).bind(number).bind(file).execute(&mut *transaction).await?;
        }
        transaction.commit().await
    }
}
