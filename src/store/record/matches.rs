//! A record's list of matches: adding a result to its players' records, and reading the list.

use super::entry::seated_ticks;
use super::{
    Best, Category, Feat, MatchEntry, NewBest, RecordNumber, Totals, bests, find_or_create_record, player_key, totals,
};
use crate::shooter::replay::MatchResult;
use crate::store::{Store, parse_json, to_json};
use serde::Serialize;
use sqlx::{Result, SqliteConnection, query, query_as, query_scalar};
use strum::VariantArray;

/// Older matches leave the list, and stay in the totals.
const MAX_MATCHES: i64 = 10_000;

const SELECT_PAGE: &str = "
    SELECT entry, matches.number IS NOT NULL,
        EXISTS (SELECT 1 FROM replays WHERE replays.match_number = matches.number)
    FROM record_matches LEFT JOIN matches ON id = match_id
    WHERE record = (SELECT number FROM records WHERE player = ?) AND record_matches.match_number < ?
    ORDER BY record_matches.match_number DESC LIMIT ? + 1";

const SELECT_LATEST: &str = "
    SELECT entry FROM record_matches INDEXED BY record_matches_by_category
    WHERE record = (SELECT number FROM records WHERE player = ?) AND category = ? ORDER BY match_number DESC LIMIT ?";

const SELECT_ONE: &str = "
    SELECT match_number, entry FROM record_matches INDEXED BY record_matches_by_id
    WHERE record = (SELECT number FROM records WHERE player = ?) AND match_id = ?";

#[derive(Debug, Serialize)]
pub struct ListedMatch {
    #[serde(flatten)]
    pub entry: MatchEntry,
    /// Whether the match's own result is still kept, and whether its replay is.
    pub report: bool,
    pub replay: bool,
}

#[derive(Debug, Default, Serialize)]
pub struct EntryPage {
    /// Newest first.
    pub matches: Vec<ListedMatch>,
    /// The `before` that gives the next page, if there is one.
    pub next: Option<String>,
}

impl Store {
    /// Adds a match that has just been inserted to the record of everybody who played in it.
    pub(in crate::store) async fn add_to_records(
        &self,
        transaction: &mut SqliteConnection,
        result: &MatchResult,
        match_number: i64,
    ) -> Result<()> {
        for person in result.people.iter().filter(|person| person.finished || person.rounds > 0) {
            let Some(player_id) = person.player_id else { continue };
            let record = find_or_create_record(transaction, player_id, None).await?;
            let finished_at = query_scalar(
                "SELECT strftime('%Y-%m-%dT%H:%M:%SZ', finished_at, 'unixepoch') FROM matches WHERE id = ?",
            );
            let finished_at = finished_at.bind(&result.id).fetch_one(&mut *transaction).await?;
            let mut entry = MatchEntry::of(result, person, finished_at);
            entry.bests = set_bests(transaction, record, &entry, seated_ticks(person) >= result.ticks / 2).await?;
            totals::add(transaction, record, Totals::of_match(&entry, &person.weapons)).await?;
            let insert = query(
                "REPLACE INTO record_matches (record, match_number, match_id, category, entry) VALUES (?, ?, ?, ?, ?)",
            );
            let insert = insert.bind(record).bind(match_number).bind(&entry.id).bind(entry.category.to_string());
            insert.bind(to_json(&entry)).execute(&mut *transaction).await?;
            self.settle_record(transaction, record).await?;
        }
        Ok(())
    }

    /// A player's matches older than the match `before`, or `None` if that is not in their record.
    pub async fn entry_page(&self, player_id: u128, before: Option<&str>, limit: u8) -> Result<Option<EntryPage>> {
        let before = match before {
            Some(id) => self.entry_row(player_id, id).await?.map(|(match_number, _)| match_number),
            None => Some(i64::MAX),
        };
        let Some(before) = before else { return Ok(None) };
        let select = query_as(SELECT_PAGE).bind(player_key(player_id)).bind(before).bind(limit);
        let rows: Vec<(String, bool, bool)> = select.fetch_all(&self.readers).await?;
        let listed = |&(ref entry, report, replay): &(String, bool, bool)| {
            Ok(ListedMatch { entry: parse_json(entry)?, report, replay })
        };
        let matches: Vec<_> = rows.iter().take(limit.into()).map(listed).collect::<Result<_>>()?;
        let next = matches.last().filter(|_| rows.len() > matches.len()).map(|last| last.entry.id.clone());
        Ok(Some(EntryPage { matches, next }))
    }

    /// A player's last `count` matches in one category, oldest first.
    pub async fn latest_entries(&self, player_id: u128, category: Category, count: u8) -> Result<Vec<MatchEntry>> {
        let select = query_scalar(SELECT_LATEST).bind(player_key(player_id)).bind(category.to_string()).bind(count);
        let rows: Vec<String> = select.fetch_all(&self.readers).await?;
        rows.iter().rev().map(|row| parse_json(row)).collect()
    }

    pub async fn entry(&self, player_id: u128, match_id: &str) -> Result<Option<MatchEntry>> {
        self.entry_row(player_id, match_id).await?.map(|(_, entry)| parse_json(&entry)).transpose()
    }

    async fn entry_row(&self, player_id: u128, match_id: &str) -> Result<Option<(i64, String)>> {
        query_as(SELECT_ONE).bind(player_key(player_id)).bind(match_id).fetch_optional(&self.readers).await
    }
}

/// Raises the bests that the match has beaten, and returns them.
async fn set_bests(
    transaction: &mut SqliteConnection,
    record: RecordNumber,
    entry: &MatchEntry,
    played_half: bool,
) -> Result<Vec<NewBest>> {
    let mut new_bests = Vec::new();
    for &feat in Feat::VARIANTS {
        let Some(value) = feat.value_in(entry, played_half) else { continue };
        let best = Best { value, match_id: Some(entry.id.clone()) };
        let previous = bests::raise(transaction, record, &feat.name_in(entry.category), best).await?;
        if Some(value) > previous {
            new_bests.push(NewBest { feat, value, previous });
        }
    }
    Ok(new_bests)
}

pub(super) async fn trim(transaction: &mut SqliteConnection, record: RecordNumber) -> Result<()> {
    let delete = query(
        "DELETE FROM record_matches WHERE record = ?1 AND match_number <= (
            SELECT match_number FROM record_matches WHERE record = ?1 ORDER BY match_number DESC LIMIT 1 OFFSET ?2)",
    );
    delete.bind(record).bind(MAX_MATCHES).execute(transaction).await.map(drop)
}

/// A match that both records hold keeps the entry of `to`.
pub(super) async fn merge(transaction: &mut SqliteConnection, from: RecordNumber, to: RecordNumber) -> Result<()> {
    let update = query("UPDATE OR IGNORE record_matches SET record = ? WHERE record = ?");
    update.bind(to).bind(from).execute(transaction).await.map(drop)
}
