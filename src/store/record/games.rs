//! A record's games of VibeWars. How each stands is read from the game itself, so only a reward changes a record.

use super::{Best, Player, RecordNumber, bests, find_or_create_record, player_key};
use crate::store::{Store, parse_json, to_json};
use crate::wars::rules::{Event, Outcome, Side};
use crate::wars::session::{GameOptions, Mode, SavedGame};
use serde::{Deserialize, Serialize};
use sqlx::{Result, SqliteConnection, query, query_as, query_scalar};

pub const MAX_GAMES: usize = 100;
/// A further bit in `sides`, for a rematch that the player has not opened yet. Opening it writes the sides again.
const UNOPENED: u8 = 4;

const SELECT_GAMES: &str = "
    WITH games AS MATERIALIZED (
        SELECT game_id, sides, id IS NOT NULL AS saved, coalesce(state, last_state) AS state
        FROM record_games LEFT JOIN wars_game_states ON id = game_id
        WHERE record = (SELECT number FROM records WHERE player = ?))
    SELECT game_id, sides, saved, strftime('%Y-%m-%dT%H:%M:%SZ', state ->> 'changed_at', 'unixepoch'), state
    FROM games WHERE state IS NOT NULL ORDER BY state ->> 'changed_at' DESC, game_id";

/// Games that the player can go on with are the last to go, and games that they only watched are the first.
const TRIM: &str = "
    DELETE FROM record_games WHERE record = ?1 AND game_id IN (
        SELECT game_id FROM record_games LEFT JOIN wars_game_states ON id = game_id WHERE record = ?1
        ORDER BY sides != 0 DESC, id IS NOT NULL AND state ->> '$.last_event.event' IS NOT 'game_ended' DESC,
            coalesce(state, last_state) ->> 'changed_at' DESC
        LIMIT -1 OFFSET ?2)";

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct GameEntry {
    pub id: String,
    /// RFC 3339, in UTC.
    pub changed_at: String,
    pub options: GameOptions,
    /// The sides that this player has. It is empty for a game that they watched.
    pub sides: Vec<Side>,
    pub turn: u32,
    pub to_move: Side,
    pub awaiting_friend: bool,
    pub outcome: Option<Outcome>,
    /// Whether the game is still kept, and so can be opened.
    pub saved: bool,
    /// False for a rematch that the other player asked for, until this one goes to it.
    #[serde(skip)]
    pub is_opened: bool,
}

/// A `state` of the view `wars_game_states`.
#[derive(Deserialize)]
struct GameState {
    options: GameOptions,
    has_north: u8,
    stored_turns: u32,
    last_event: Option<Event>,
}

impl GameEntry {
    /// `None` unless the player has one side, and one side has won.
    pub fn is_won(&self) -> Option<bool> {
        let [own] = self.sides[..] else { return None };
        Some(self.outcome?.winner? == own)
    }

    /// `None` for a game that this release cannot read.
    fn from_row((id, sides, saved, changed_at, state): (String, u8, bool, String, String)) -> Option<Self> {
        let GameState { options, has_north, stored_turns, last_event } = parse_json(&state).ok()?;
        let (turn, outcome) = match last_event {
            // A turn's events end with the start of the next.
            Some(Event::TurnStarted { turn, .. }) => (turn, None),
            Some(Event::GameEnded(outcome)) => (stored_turns, Some(outcome)),
            _ => (stored_turns.max(1), None),
        };
        let to_move = if turn % 2 == 1 { Side::South } else { Side::North };
        let awaiting_friend = options.mode == Mode::Friend && has_north == 0;
        let (is_opened, sides) = (sides & UNOPENED == 0, sides_in(sides));
        Some(Self { id, changed_at, options, sides, turn, to_move, awaiting_friend, outcome, saved, is_opened })
    }
}

/// The `sides` column.
fn side_bits(sides: &[Side]) -> u8 {
    sides.iter().map(|&side| 1 << side as u8).sum()
}

fn sides_in(bits: u8) -> Vec<Side> {
    Side::BOTH.into_iter().filter(|&side| bits & side_bits(&[side]) != 0).collect()
}

impl Store {
    /// Most recently played first.
    pub async fn game_entries(&self, player_id: u128) -> Result<Vec<GameEntry>> {
        let rows = query_as(SELECT_GAMES).bind(player_key(player_id)).fetch_all(&self.readers).await?;
        Ok(rows.into_iter().filter_map(GameEntry::from_row).collect())
    }

    /// Adds those of these games that exist, each with the sides that the player's cookie has in it. It writes nothing
    /// if the record has them all already.
    pub async fn add_games_to_record(&self, player: Player, ids: &[String]) -> Result<()> {
        if missing_games(&mut *self.readers.acquire().await?, player, ids).await?.is_empty() {
            return Ok(());
        }
        self.monitored(async {
            let mut transaction = self.begin_write().await?;
            let record = find_or_create_record(&mut transaction, player.id, self.owner_key(player.owner)).await?;
            for (id, sides) in missing_games(&mut transaction, player, ids).await? {
                let replace = query("REPLACE INTO record_games (record, game_id, sides) VALUES (?, ?, ?)");
                replace.bind(record).bind(id).bind(sides).execute(&mut *transaction).await?;
            }
            self.settle_record(&mut transaction, record).await?;
            transaction.commit().await
        })
        .await
    }

    /// Gives a game's rematch to both of its players, so that it is in the record of one who has not opened it yet. It
    /// is not passed on from an unopened game, or one player could fill the other's list by resigning again and again.
    pub(in crate::store) async fn add_rematch_to_records(
        &self,
        transaction: &mut SqliteConnection,
        id: &str,
        rematch: &str,
    ) -> Result<()> {
        let insert = query_scalar(
            "INSERT OR IGNORE INTO record_games (record, game_id, sides)
         SELECT record, ?1, sides | ?3 FROM record_games WHERE game_id = ?2 AND sides != 0 AND sides & ?3 = 0
             RETURNING record",
        );
        for record in insert.bind(rematch).bind(id).bind(UNOPENED).fetch_all(&mut *transaction).await? {
            self.settle_record(transaction, record).await?;
        }
        Ok(())
    }

    /// Raises the personal bests of whoever has the south in this game.
    pub(in crate::store) async fn add_rewards_to_record(
        &self,
        transaction: &mut SqliteConnection,
        id: &str,
        rewards: &[(String, u32)],
    ) -> Result<()> {
        if rewards.is_empty() {
            return Ok(());
        }
        let select = query_scalar("SELECT record FROM record_games WHERE game_id = ? AND sides & ? != 0");
        for record in select.bind(id).bind(side_bits(&[Side::South])).fetch_all(&mut *transaction).await? {
            for (name, value) in rewards {
                bests::raise(transaction, record, name, Best { value: *value, match_id: None }).await?;
            }
            self.settle_record(transaction, record).await?;
        }
        Ok(())
    }
}

/// If `saved` gives the north to another browser than the stored header does, the record that had it now only watches.
/// Otherwise moving or erasing that record would take the side away from its new player.
pub(in crate::store) async fn release_moved_side(
    transaction: &mut SqliteConnection,
    id: &str,
    saved: &SavedGame,
) -> Result<()> {
    if saved.options().mode != Mode::Friend {
        return Ok(());
    }
    let update = query(
        "UPDATE record_games SET sides = sides & ~?3 WHERE game_id = ?1 AND sides & ?3
         AND (SELECT deed -> '$.owners[1]' FROM wars_games WHERE id = ?1) != ?2 -> '$.owners[1]'",
    );
    update.bind(id).bind(to_json(saved)).bind(side_bits(&[Side::North])).execute(transaction).await.map(drop)
}

/// The games that the record lacks, or has with other sides, and the player's sides in each.
async fn missing_games(connection: &mut SqliteConnection, player: Player, ids: &[String]) -> Result<Vec<(String, u8)>> {
    let select = query_as(
        "SELECT id, deed, sides FROM wars_games
         LEFT JOIN record_games ON game_id = id AND record = (SELECT number FROM records WHERE player = ?)
         WHERE id IN (SELECT value FROM json_each(?))",
    );
    let rows: Vec<(String, String, Option<u8>)> =
        select.bind(player_key(player.id)).bind(to_json(&ids)).fetch_all(connection).await?;
    let missing = rows.into_iter().filter_map(|(id, saved, recorded)| {
        let sides = side_bits(&parse_json::<SavedGame>(&saved).ok()?.sides_of(player.cookie));
        (recorded != Some(sides)).then_some((id, sides))
    });
    Ok(missing.collect())
}

pub(super) async fn trim(transaction: &mut SqliteConnection, record: RecordNumber) -> Result<()> {
    let count = query_scalar::<_, u32>("SELECT count(*) FROM record_games WHERE record = ?");
    if count.bind(record).fetch_one(&mut *transaction).await? as usize > MAX_GAMES {
        query(TRIM).bind(record).bind(MAX_GAMES as i64).execute(transaction).await?;
    }
    Ok(())
}

/// Moves the games, and gives their sides to the browser with this cookie.
pub(super) async fn merge(
    transaction: &mut SqliteConnection,
    from: RecordNumber,
    to: RecordNumber,
    cookie: u128,
) -> Result<()> {
    for (id, sides, mut saved) in played_games(transaction, from).await? {
        saved.give_sides(&sides, cookie);
        save_header(transaction, &id, &saved).await?;
    }
    let copy = query(
        "INSERT INTO record_games (record, game_id, sides, last_state)
         SELECT ?, game_id, sides, last_state FROM record_games WHERE record = ?
         ON CONFLICT DO UPDATE SET sides = sides | excluded.sides",
    );
    copy.bind(to).bind(from).execute(transaction).await.map(drop)
}

/// Deletes the games that only this player plays. A friend keeps theirs, with nobody on the other side.
pub(super) async fn give_up_games(transaction: &mut SqliteConnection, record: RecordNumber) -> Result<()> {
    for (id, sides, mut saved) in played_games(transaction, record).await? {
        saved.abandon_sides(&sides);
        if saved.has_players() {
            save_header(transaction, &id, &saved).await?;
        } else {
            query("DELETE FROM wars_games WHERE id = ?").bind(id).execute(&mut *transaction).await?;
        }
    }
    Ok(())
}

/// Each readable game in which the record has a side: its id, those sides and its header.
async fn played_games(
    transaction: &mut SqliteConnection,
    record: RecordNumber,
) -> Result<Vec<(String, Vec<Side>, SavedGame)>> {
    let select = query_as(
        "SELECT id, sides, deed FROM record_games JOIN wars_games ON id = game_id WHERE record = ? AND sides != 0",
    );
    let rows: Vec<(String, u8, String)> = select.bind(record).fetch_all(transaction).await?;
    Ok(rows
        .into_iter()
        .filter_map(|(id, sides, saved)| Some((id, sides_in(sides), parse_json(&saved).ok()?)))
        .collect())
}

/// The new revision makes any process that has the game open load it again.
async fn save_header(transaction: &mut SqliteConnection, id: &str, saved: &SavedGame) -> Result<()> {
    let update = query("UPDATE wars_games SET deed = ?, revision = revision + 1 WHERE id = ?");
    update.bind(to_json(saved)).bind(id).execute(transaction).await.map(drop)
}
