//! Storing a match. The result goes in as JSON, and SQLite takes it apart.

use super::budget::{Growth, OwnerKey, PUBLIC, StoredKind};
use super::rooms::PendingResult;
use super::{Owner, Store};
use crate::shooter::replay::MatchResult;
use sqlx::{Result, SqliteConnection, query, query_scalar};
use std::time::{SystemTime, UNIX_EPOCH};

const INSERT_LAYOUT: &str = "INSERT INTO layouts (layout) VALUES (?1 -> 'layout') ON CONFLICT DO NOTHING";

/// A spike match's rows take about a third of the bytes of its JSON. Any other mode's result is kept as JSON, in
/// `details`, where a spike match has only its teams' names.
const INSERT_MATCH: &str = "
    INSERT INTO matches
        (id, private, finished_at, seed, map, layout, ticks, ticks_per_second, score_0, score_1, winner,
        people, owner, mode, details, size)
    VALUES (?1 ->> 'id', ?1 ->> 'private', ?2, ?1 ->> 'seed', ?1 ->> 'map',
        (SELECT number FROM layouts WHERE layout = ?1 -> 'layout'), ?1 ->> 'ticks', ?1 ->> 'ticks_per_second',
        ?1 ->> '$.score[0]', ?1 ->> '$.score[1]', iif(?4 = 'spike', ?1 ->> 'winner', 0), ?1 -> 'people', ?3, ?4,
        iif(?4 = 'spike', iif(?1 -> 'team_names' IS NULL, NULL, json_object('team_names', ?1 -> 'team_names')), json_object(
            'mode', ?4, 'winner', ?1 ->> 'winner', 'players', ?1 -> 'players', 'rounds', ?1 -> 'rounds')),
        octet_length(?1) / iif(?4 = 'spike', 3, 1))
    ON CONFLICT (id) DO NOTHING
    RETURNING number";

const INSERT_PLAYERS: &str = "
    INSERT INTO players (match_number, seat, team, name, human, agent, kills, deaths, assists, damage,
        hits, head_hits, first_kills, plants, defuses, empty)
    SELECT ?2, value ->> 'seat', value ->> 'team', value ->> 'name', value ->> 'human', value ->> 'agent',
        value ->> 'kills', value ->> 'deaths', value ->> 'assists', value ->> 'damage',
        value ->> 'hits', value ->> 'head_hits', value ->> 'first_kills', value ->> 'plants', value ->> 'defuses',
        coalesce(value ->> 'empty', 0)
    FROM json_each(?1, '$.players')";

const INSERT_ROUNDS: &str = "
    INSERT INTO rounds (match_number, number, attackers, winner, reason, buy_tick, live_tick, end_tick,
        loadout_0, loadout_1, credits_0, credits_1, plant_tick, planter, defuse_tick, defuser)
    SELECT ?2, value ->> 'number', value ->> 'attackers', value ->> 'winner', value ->> 'reason',
        value ->> 'buy_tick', value ->> 'live_tick', value ->> 'end_tick',
        value ->> '$.loadout[0]', value ->> '$.loadout[1]', value ->> '$.credits[0]', value ->> '$.credits[1]',
        value ->> '$.plant.tick', value ->> '$.plant.seat', value ->> '$.defuse.tick', value ->> '$.defuse.seat'
    FROM json_each(?1, '$.rounds')";

const INSERT_KILLS: &str = "
    INSERT INTO kills (match_number, round, number, tick, killer, victim, cause, head_shot, x, y)
    SELECT ?2, round.value ->> 'number', kill.key, kill.value ->> 'tick', kill.value ->> 'killer',
        kill.value ->> 'victim', kill.value ->> 'cause', kill.value ->> 'head_shot',
        kill.value ->> 'x', kill.value ->> 'y'
    FROM json_each(?1, '$.rounds') AS round, json_each(round.value, '$.kills') AS kill";

const INSERT_REPLAY: &str = "
    INSERT INTO replays (match_number, size, file) SELECT number, length(?2), ?2 FROM matches WHERE id = ?1";

const HAS_REPLAY: &str = "SELECT EXISTS (SELECT 1 FROM replay_usage WHERE id = ?)";

impl Store {
    /// [`Store::insert_for`], for a match that no visitor opened.
    pub async fn insert(&self, result: &MatchResult, replay: Option<&[u8]>, finished_at: SystemTime) -> Result<()> {
        self.insert_for(Owner::Server, result, replay, finished_at).await
    }

    /// Stores the result and the replay in one transaction, skipping whichever is there already. Unless it is the
    /// main public match, they count against `owner`'s share of the disk.
    pub async fn insert_for(
        &self,
        owner: Owner,
        result: &MatchResult,
        replay: Option<&[u8]>,
        finished_at: SystemTime,
    ) -> Result<()> {
        self.insert_with_room(None, owner, result, replay, finished_at).await.map(drop)
    }

    /// The same, with the room that it was played in. Returns false if the match is now another process's to finish.
    pub(super) async fn insert_with_room(
        &self,
        room: Option<&PendingResult>,
        owner: Owner,
        result: &MatchResult,
        replay: Option<&[u8]>,
        finished_at: SystemTime,
    ) -> Result<bool> {
        let is_main_match = owner == Owner::Server && !result.private && result.mode.is_spike();
        let owner = if is_main_match { PUBLIC } else { self.owner_key(owner) };
        self.monitored(async {
            let mut transaction = self.begin_write().await?;
            if let Some(room) = room
                && !room.write(&mut transaction, &result.id).await?
            {
                return Ok(false);
            }
            self.insert_result(&mut transaction, owner, result, finished_at).await?;
            self.insert_replay(&mut transaction, owner, &result.id, replay).await?;
            transaction.commit().await.map(|()| true)
        })
        .await
    }

    async fn insert_result(
        &self,
        transaction: &mut SqliteConnection,
        owner: OwnerKey,
        result: &MatchResult,
        finished_at: SystemTime,
    ) -> Result<()> {
        let json = serde_json::to_string(result).expect("a result has only string keys");
        let seconds = finished_at.duration_since(UNIX_EPOCH).unwrap_or_default().as_secs() as i64;
        query(INSERT_LAYOUT).bind(&json).execute(&mut *transaction).await?;
        let insert =
            query_scalar::<_, i64>(INSERT_MATCH).bind(&json).bind(seconds).bind(owner).bind(result.mode.to_string());
        let Some(&number) = insert.fetch_all(&mut *transaction).await?.first() else { return Ok(()) };
        if result.mode.is_spike() {
            for insert_rows in [INSERT_PLAYERS, INSERT_ROUNDS, INSERT_KILLS] {
                query(insert_rows).bind(&json).bind(number).execute(&mut *transaction).await?;
            }
        }
        self.add_to_records(transaction, result, number).await?;
        if owner != PUBLIC {
            // Its size is in the table already.
            self.make_room(transaction, Growth { kind: StoredKind::Result, id: &result.id, owner, bytes: 0 }).await?;
        }
        Ok(())
    }

    async fn insert_replay(
        &self,
        transaction: &mut SqliteConnection,
        owner: OwnerKey,
        id: &str,
        replay: Option<&[u8]>,
    ) -> Result<()> {
        if query_scalar(HAS_REPLAY).bind(id).fetch_one(&mut *transaction).await? {
            return Ok(());
        }
        let replay = replay.filter(|file| file.len() as u64 <= self.budgets.replays);
        let bytes = replay.map_or(0, |file| file.len() as i64);
        // Old replays go first, so that the new one reuses their pages and the file does not grow.
        self.make_room(transaction, Growth { kind: StoredKind::Replay, id, owner, bytes }).await?;
        if let Some(file) = replay {
            query(INSERT_REPLAY).bind(id).bind(file).execute(transaction).await?;
        }
        Ok(())
    }
}
