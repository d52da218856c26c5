//! The balance report: what bot matches say about whether a map is fair.

mod findings;

use super::{HeadlessMatch, Totals};
use crate::engine::geometry::Vec2;
use crate::engine::grid::Tile;
use crate::engine::statistics::WinRate;
use crate::shooter::bots::Level;
use crate::shooter::map::Map;
use crate::shooter::rules::TICKS_PER_SECOND;
use crate::shooter::rules::mode::Mode;
use serde::Serialize;
use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

/// Enough matches to know a side's share of the rounds to about five points either way.
pub const MATCHES: u32 = 20;

/// What one match adds to a report.
pub type MatchFigures = Totals;

/// Plays one match of the map's own mode, or gives up within a tick of `is_cancelled` being set. The rules bound its
/// length: 25 rounds of spike, or 6 minutes of deathmatch.
pub fn play(map: &Arc<Map>, seed: u64, is_cancelled: &AtomicBool) -> Option<MatchFigures> {
    let mut game = HeadlessMatch::new(mode_for(map), seed, map, [Level::Normal.into(); 2]);
    while !game.is_over() {
        if is_cancelled.load(Ordering::Relaxed) {
            return None;
        }
        game.tick();
    }
    Some(game.into_totals())
}

/// The range has no bots of its own.
const fn mode_for(map: &Map) -> Mode {
    if map.mode.is_spike() { Mode::Spike } else { Mode::Deathmatch }
}

/// Gathers matches on one map, one at a time.
pub struct Balance {
    map: Arc<Map>,
    totals: Totals,
}

impl Balance {
    pub fn new(map: &Arc<Map>) -> Self {
        Self { map: Arc::clone(map), totals: Totals::default() }
    }

    pub fn add(&mut self, figures: MatchFigures) {
        self.totals = std::mem::take(&mut self.totals).merge(figures);
    }

    /// The report so far.
    pub fn report(&self) -> BalanceReport {
        BalanceReport::new(&self.map, mode_for(&self.map), &self.totals)
    }
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct BalanceReport {
    pub map: String,
    pub mode: Mode,
    pub matches: u64,
    pub rounds: u64,
    /// Each side's share of the rounds, which its `games` counts. Null in a deathmatch.
    pub attack: Option<WinRate>,
    pub defence: Option<WinRate>,
    pub sites: Vec<SiteFigures>,
    /// Until an enemy is first in sight: from the end of the buy phase, or in a deathmatch from each spawn.
    pub first_contact: Option<ContactSeconds>,
    /// Only the tiles that anyone died on.
    pub deaths: Vec<TileDeaths>,
    /// What the figures mean, and what to change.
    pub findings: Vec<String>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct SiteFigures {
    pub letter: char,
    pub name: String,
    pub plants: u64,
    /// Of all the plants, from 0 to 1.
    pub share: f64,
    /// How many of the rounds with a plant here the attackers won.
    pub attack_wins: u64,
}

/// The 10th, 50th and 90th percentiles.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ContactSeconds {
    pub quick: f64,
    pub median: f64,
    pub slow: f64,
}

/// In a deathmatch everyone counts as an attacker.
#[derive(Clone, Copy, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct TileDeaths {
    pub column: i32,
    pub row: i32,
    pub attackers: u32,
    pub defenders: u32,
}

impl BalanceReport {
    /// `totals` are of matches of `mode` on `map`.
    pub fn new(map: &Map, mode: Mode, totals: &Totals) -> Self {
        let attack = mode.is_spike().then(|| WinRate::clustered(&totals.attack_wins_by_match));
        let contacts = if mode.is_spike() { &totals.first_contact_ticks } else { &totals.encounters.first_sight_ticks };
        let mut report = Self {
            map: map.name.clone(),
            mode,
            matches: totals.matches,
            rounds: totals.rounds,
            attack,
            defence: attack.map(WinRate::opponents),
            sites: if mode.is_spike() { site_figures(map, totals) } else { Vec::new() },
            first_contact: ContactSeconds::of(contacts.clone()),
            deaths: deaths_by_tile(totals),
            findings: Vec::new(),
        };
        report.findings = findings::of(&report);
        report
    }
}

impl ContactSeconds {
    fn of(mut ticks: Vec<u32>) -> Option<Self> {
        ticks.sort_unstable();
        let percentile =
            |rank: usize| Some(f64::from(*ticks.get(ticks.len() * rank / 100)?) / f64::from(TICKS_PER_SECOND));
        Some(Self { quick: percentile(10)?, median: percentile(50)?, slow: percentile(90)? })
    }
}

fn site_figures(map: &Map, totals: &Totals) -> Vec<SiteFigures> {
    let figures = |site| {
        let count = |plants: &[Vec2]| plants.iter().filter(|&&plant| map.place_at(plant) == Some(site)).count() as u64;
        let (place, plants) = (&map.places[site], count(&totals.plants));
        SiteFigures {
            letter: place.letter,
            name: place.name.clone(),
            plants,
            share: plants as f64 / totals.plants.len().max(1) as f64,
            attack_wins: count(&totals.winning_plants),
        }
    };
    map.sites().map(figures).collect()
}

fn deaths_by_tile(totals: &Totals) -> Vec<TileDeaths> {
    let mut counts: BTreeMap<Tile, [u32; 2]> = BTreeMap::new();
    for (side, deaths) in [&totals.attacker_deaths, &totals.defender_deaths].into_iter().enumerate() {
        deaths.iter().for_each(|&death| counts.entry(Tile::at(death)).or_default()[side] += 1);
    }
    let entry = |(Tile { column, row }, [attackers, defenders]): (Tile, [u32; 2])| TileDeaths {
        column,
        row,
        attackers,
        defenders,
    };
    counts.into_iter().map(entry).collect()
}
