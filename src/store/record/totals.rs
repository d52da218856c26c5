//! A record's running totals, in all and by agent, gun and map.

use super::{Category, MatchEntry, RecordNumber, player_key};
use crate::shooter::replay::WeaponFigures;
use crate::shooter::rules::mode::Mode;
use crate::store::{Store, parse_json, to_json};
use serde::{Deserialize, Serialize};
use sqlx::{Result, SqliteConnection, query, query_scalar};
use std::collections::BTreeMap;
use std::ops::AddAssign;
use tracing::error;

/// In each category. Anyone can name a new map, so beyond this the least played lose their own figures.
const MAX_MAPS: usize = 100;

/// Sums over any number of matches. A ratio is `None` until there is something to divide by.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Figures {
    /// A match that was left early is neither a win nor a loss.
    pub matches: u64,
    pub wins: u64,
    pub losses: u64,
    pub rounds: u64,
    pub kills: u64,
    pub deaths: u64,
    pub assists: u64,
    pub damage: u64,
    pub hits: u64,
    pub head_hits: u64,
}

impl Figures {
    pub fn win_share(&self) -> Option<f64> {
        ratio(self.wins, self.wins + self.losses)
    }

    /// With no deaths it is the number of kills.
    pub fn kills_per_death(&self) -> Option<f64> {
        ratio(self.kills, self.deaths.max(self.kills.min(1)))
    }

    /// A round's damage. A deathmatch has no rounds, so there it is a life's.
    pub fn damage_rate(&self, mode: Mode) -> Option<f64> {
        ratio(self.damage, if mode.is_spike() { self.rounds } else { self.deaths + self.matches })
    }

    pub fn headshot_share(&self) -> Option<f64> {
        ratio(self.head_hits, self.hits)
    }
}

fn ratio(part: u64, whole: u64) -> Option<f64> {
    (whole > 0).then(|| part as f64 / whole as f64)
}

impl AddAssign for Figures {
    fn add_assign(&mut self, other: Self) {
        self.matches += other.matches;
        self.wins += other.wins;
        self.losses += other.losses;
        self.rounds += other.rounds;
        self.kills += other.kills;
        self.deaths += other.deaths;
        self.assists += other.assists;
        self.damage += other.damage;
        self.hits += other.hits;
        self.head_hits += other.head_hits;
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Totals {
    #[serde(flatten)]
    pub category: Category,
    pub overall: Figures,
    pub agents: BTreeMap<String, Figures>,
    pub maps: BTreeMap<String, Figures>,
    /// These have only `matches`, `kills`, `hits` and `head_hits`.
    pub weapons: BTreeMap<String, Figures>,
}

impl Totals {
    pub(super) fn of_match(entry: &MatchEntry, weapons: &BTreeMap<String, WeaponFigures>) -> Self {
        let overall = entry.figures();
        let weapons = weapons.iter().map(|(name, used)| {
            let (kills, hits, head_hits) = (used.kills.into(), used.hits.into(), used.head_hits.into());
            (name.clone(), Figures { matches: 1, kills, hits, head_hits, ..Figures::default() })
        });
        Self {
            category: entry.category,
            overall,
            agents: [(entry.agent.clone(), overall)].into(),
            maps: [(entry.map.clone(), overall)].into(),
            weapons: weapons.collect(),
        }
    }

    fn add(&mut self, other: Self) {
        self.overall += other.overall;
        let groups =
            [(&mut self.agents, other.agents), (&mut self.maps, other.maps), (&mut self.weapons, other.weapons)];
        for (ours, theirs) in groups {
            theirs.into_iter().for_each(|(name, figures)| *ours.entry(name).or_default() += figures);
        }
        while self.maps.len() > MAX_MAPS
            && let Some((name, _)) = self.maps.iter().min_by_key(|(_, figures)| figures.matches)
        {
            self.maps.remove(&name.clone());
        }
    }
}

impl Store {
    /// One for each category that the player has played.
    pub async fn totals(&self, player_id: u128) -> Result<Vec<Totals>> {
        let select = query_scalar::<_, String>(
            "SELECT totals FROM record_totals JOIN records ON number = record WHERE player = ? ORDER BY category",
        );
        select.bind(player_key(player_id)).fetch_all(&self.readers).await?.iter().map(|row| parse_json(row)).collect()
    }
}

pub(super) async fn add(transaction: &mut SqliteConnection, record: RecordNumber, mut totals: Totals) -> Result<()> {
    let category = totals.category.to_string();
    let select = query_scalar::<_, String>("SELECT totals FROM record_totals WHERE record = ? AND category = ?");
    match select.bind(record).bind(&category).fetch_optional(&mut *transaction).await?.map(|row| parse_json(&row)) {
        Some(Ok(earlier)) => totals.add(earlier),
        // Failing would hold up this match's result, and every later one, for ever.
        Some(Err(error)) => error!(%error, "a record's totals are damaged, and start again"),
        None => {}
    }
    let replace = query("REPLACE INTO record_totals (record, category, totals) VALUES (?, ?, ?)");
    replace.bind(record).bind(category).bind(to_json(&totals)).execute(transaction).await.map(drop)
}

pub(super) async fn merge(transaction: &mut SqliteConnection, from: RecordNumber, to: RecordNumber) -> Result<()> {
    let select = query_scalar::<_, String>("SELECT totals FROM record_totals WHERE record = ?");
    for row in select.bind(from).fetch_all(&mut *transaction).await? {
        add(transaction, to, parse_json(&row)?).await?;
    }
    Ok(())
}
