//! Personal bests: named whole numbers, of which a record keeps the highest. Matches set some and the range others.
//! Any other progress that only goes up, such as a medal, needs just a name and [`Store::raise_bests`].

use super::{Category, MatchEntry, MatchOutcome, Opponents, Player, RecordNumber, find_or_create_record, player_key};
use crate::store::Store;
use serde::{Deserialize, Serialize};
use sqlx::{Result, SqliteConnection, query, query_as, query_scalar};
use std::collections::BTreeMap;

/// A ratio from less play than this is luck, and would stand for ever.
const MIN_ROUNDS: u32 = 5;
const MIN_KILLS: u32 = 10;
const MIN_HITS: u32 = 20;

/// What a match can set a personal best in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::Display, strum::VariantArray)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Feat {
    /// The level of the bots beaten, as a place in [`Feat::BOT_LEVELS`], from 1.
    BotLevel,
    Kills,
    /// In hundredths.
    KillsPerDeath,
    /// See [`super::Figures::damage_rate`].
    Damage,
    /// In percent.
    Headshots,
}

impl Feat {
    /// Stored bests count along this list, so it can only grow at its end.
    pub const BOT_LEVELS: [&str; 3] = ["easy", "normal", "hard"];

    /// The name of its best.
    pub fn name_in(self, category: Category) -> String {
        format!("{category}.{self}")
    }

    /// `None` if the match does not count for this feat.
    pub(super) fn value_in(self, entry: &MatchEntry, played_half: bool) -> Option<u32> {
        let (figures, Category { mode, against }) = (entry.figures(), entry.category);
        let scaled =
            |ratio: Option<f64>, scale: f64, counts: bool| Some((ratio.filter(|_| counts)? * scale).round() as u32);
        let value = match self {
            Self::BotLevel => {
                let level = Self::BOT_LEVELS.iter().position(|&level| entry.bots.as_deref() == Some(level))?;
                let is_beaten = against == Opponents::Bots && entry.outcome == MatchOutcome::Won && played_half;
                is_beaten.then_some(level as u32 + 1)
            }
            Self::Kills => Some(entry.kills),
            Self::KillsPerDeath => scaled(figures.kills_per_death(), 100.0, entry.kills >= MIN_KILLS),
            Self::Damage if mode.is_spike() => scaled(figures.damage_rate(mode), 1.0, entry.rounds >= MIN_ROUNDS),
            Self::Damage => scaled(figures.damage_rate(mode), 1.0, entry.kills >= MIN_KILLS),
            Self::Headshots => scaled(figures.headshot_share(), 100.0, entry.hits >= MIN_HITS),
        };
        value.filter(|&value| value > 0)
    }
}

/// A personal best, as it was set.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct NewBest {
    pub feat: Feat,
    pub value: u32,
    pub previous: Option<u32>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Best {
    pub value: u32,
    /// The match in which it was set, while its report is kept.
    pub match_id: Option<String>,
}

impl Store {
    /// By name.
    pub async fn bests(&self, player_id: u128) -> Result<BTreeMap<String, Best>> {
        let select = query_as::<_, (String, u32, Option<String>)>(
            "SELECT name, value, (SELECT id FROM matches WHERE id = match_id)
             FROM record_bests JOIN records ON number = record WHERE player = ?",
        );
        let rows = select.bind(player_key(player_id)).fetch_all(&self.readers).await?;
        Ok(rows.into_iter().map(|(name, value, match_id)| (name, Best { value, match_id })).collect())
    }

    /// Keeps each value that is higher than the record's. The names must come from a fixed set, which bounds them.
    pub async fn raise_bests(&self, player: Player, values: &[(String, u32)]) -> Result<()> {
        if values.is_empty() {
            return Ok(());
        }
        self.monitored(async {
            let mut transaction = self.begin_write().await?;
            let record = find_or_create_record(&mut transaction, player.id, self.owner_key(player.owner)).await?;
            for (name, value) in values {
                raise(&mut transaction, record, name, Best { value: *value, match_id: None }).await?;
            }
            self.settle_record(&mut transaction, record).await?;
            transaction.commit().await
        })
        .await
    }
}

/// Keeps `best` if it is higher than the record's. Returns what the record had before.
pub(super) async fn raise(
    transaction: &mut SqliteConnection,
    record: RecordNumber,
    name: &str,
    best: Best,
) -> Result<Option<u32>> {
    let select = query_scalar("SELECT value FROM record_bests WHERE record = ? AND name = ?");
    let previous = select.bind(record).bind(name).fetch_optional(&mut *transaction).await?;
    if Some(best.value) > previous {
        let replace = query("REPLACE INTO record_bests (record, name, value, match_id) VALUES (?, ?, ?, ?)");
        replace.bind(record).bind(name).bind(best.value).bind(best.match_id).execute(transaction).await?;
    }
    Ok(previous)
}

pub(super) async fn merge(transaction: &mut SqliteConnection, from: RecordNumber, to: RecordNumber) -> Result<()> {
    let select = query_as::<_, (String, _, _)>("SELECT name, value, match_id FROM record_bests WHERE record = ?");
    for (name, value, match_id) in select.bind(from).fetch_all(&mut *transaction).await? {
        raise(transaction, to, &name, Best { value, match_id }).await?;
    }
    Ok(())
}
