//! Reading one match, a page of them, or a replay. SQLite puts each answer together as JSON, in one statement.

use super::{Store, parse_json};
use crate::shooter::replay::{MatchResult, PersonResult, PlayerResult};
use crate::shooter::rules::Team;
use crate::shooter::rules::mode::Mode;
use serde::{Deserialize, Serialize};
use sqlx::{Result, query_scalar};

#[derive(Debug, Serialize, Deserialize)]
pub struct StoredMatch {
    /// RFC 3339, in UTC.
    pub finished_at: String,
    /// Whether its replay is still kept.
    pub replay: bool,
    #[serde(flatten)]
    pub result: MatchResult,
}

#[derive(Debug, Serialize)]
pub struct Page {
    /// Newest first.
    pub matches: Vec<Summary>,
    /// The `before` that gives the next page, if there is one.
    pub next: Option<String>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Summary {
    pub id: String,
    pub finished_at: String,
    pub replay: bool,
    #[serde(default, skip_serializing_if = "Mode::is_spike")]
    pub mode: Mode,
    pub map: String,
    pub ticks: u32,
    pub ticks_per_second: u32,
    pub score: [u8; 2],
    pub winner: Team,
    pub round_winners: Vec<Team>,
    pub players: Vec<PlayerResult>,
    #[serde(default)]
    pub people: Vec<PersonResult>,
}

/// The fields that a summary and a whole match have in common.
macro_rules! common_fields {
    () => {
        "'id', id, 'finished_at', strftime('%Y-%m-%dT%H:%M:%SZ', finished_at, 'unixepoch'),
        'replay', json(iif(EXISTS (SELECT 1 FROM replays WHERE match_number = matches.number), 'true', 'false')),
        'map', map, 'ticks', ticks, 'ticks_per_second', ticks_per_second,
        'score', json_array(score_0, score_1), 'winner', winner, 'people', json(coalesce(people, '[]')),
        'players', json((
            SELECT json_group_array(json_object(
                'seat', seat, 'team', team, 'name', name, 'human', json(iif(human, 'true', 'false')), 'agent', agent,
                'kills', kills, 'deaths', deaths, 'assists', assists, 'damage', damage, 'hits', hits,
                'head_hits', head_hits, 'first_kills', first_kills, 'plants', plants, 'defuses', defuses,
                'empty', json(iif(empty, 'true', 'false'))
            ) ORDER BY seat) FROM players WHERE match_number = matches.number))"
    };
}

/// In both statements, `details` replaces the fields that only a spike match has in tables.
const SELECT_SUMMARIES: &str = concat!(
    "SELECT json_patch(json_object(",
    common_fields!(),
    ", 'round_winners', json((
        SELECT json_group_array(winner ORDER BY number) FROM rounds WHERE match_number = matches.number))),
        json_remove(coalesce(details, '{}'), '$.rounds'))
    FROM matches WHERE NOT private AND mode = ?3 AND number < ?1 ORDER BY number DESC LIMIT ?2 + 1"
);

const SELECT_MATCH: &str = concat!(
    "SELECT json_patch(json_object(",
    common_fields!(),
    ", 'private', json(iif(private, 'true', 'false')), 'seed', seed,
    'layout', json((SELECT layout FROM layouts WHERE number = matches.layout)),
    'rounds', json((
        SELECT json_group_array(json_object(
            'number', number, 'attackers', attackers, 'winner', winner, 'reason', reason,
            'buy_tick', buy_tick, 'live_tick', live_tick, 'end_tick', end_tick,
            'loadout', json_array(loadout_0, loadout_1), 'credits', json_array(credits_0, credits_1),
            'plant', json(iif(planter IS NULL, NULL, json_object('tick', plant_tick, 'seat', planter))),
            'defuse', json(iif(defuser IS NULL, NULL, json_object('tick', defuse_tick, 'seat', defuser))),
            'kills', json((
                SELECT json_group_array(json_object(
                    'tick', tick, 'killer', killer, 'victim', victim, 'cause', cause,
                    'head_shot', json(iif(head_shot, 'true', 'false')), 'x', x, 'y', y
                ) ORDER BY number) FROM kills WHERE match_number = rounds.match_number AND round = rounds.number))
        ) ORDER BY number) FROM rounds WHERE match_number = matches.number))),
        coalesce(details, '{}'))
    FROM matches WHERE id = ?1"
);

impl Store {
    /// A mode's public matches older than the match `before`, or `None` if that is not a public match's id. Keyset
    /// pagination costs the same at any depth, and a match that ends meanwhile shifts nothing.
    pub async fn page(&self, mode: Mode, before: Option<&str>, limit: u8) -> Result<Option<Page>> {
        let number_of = query_scalar("SELECT number FROM matches WHERE id = ?1 AND NOT private");
        let before = match before {
            Some(id) => number_of.bind(id).fetch_optional(&self.readers).await?,
            None => Some(i64::MAX),
        };
        let Some(before) = before else { return Ok(None) };
        let rows: Vec<String> = query_scalar(SELECT_SUMMARIES)
            .bind(before)
            .bind(limit)
            .bind(mode.to_string())
            .fetch_all(&self.readers)
            .await?;
        let matches: Vec<Summary> = rows.iter().take(limit.into()).map(|row| parse_json(row)).collect::<Result<_>>()?;
        let next = matches.last().filter(|_| rows.len() > matches.len()).map(|last| last.id.clone());
        Ok(Some(Page { matches, next }))
    }

    pub async fn find(&self, id: &str) -> Result<Option<StoredMatch>> {
        let row: Option<String> = query_scalar(SELECT_MATCH).bind(id).fetch_optional(&self.readers).await?;
        row.as_deref().map(parse_json).transpose()
    }

    pub async fn replay(&self, id: &str) -> Result<Option<Vec<u8>>> {
        let file = query_scalar("SELECT file FROM replays JOIN matches ON number = match_number WHERE id = ?1");
        file.bind(id).fetch_optional(&self.readers).await
    }
}
