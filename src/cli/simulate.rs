//! `val simulate`: plays matches between bots, and reports their statistics.

mod balance;
mod deathmatch;

use super::map::load_map;
use super::{batch, heatmap};
use crate::shooter::bots::{BotKind, Level};
use crate::shooter::headless::balance::BalanceReport;
use crate::shooter::headless::{self, Totals};
use crate::shooter::map::Map;
use crate::shooter::rules::agents::Ability;
use crate::shooter::rules::mode::Mode;
use crate::shooter::rules::round::RoundEndReason::{self, Blast, Defuse, Elimination, Time};
use crate::shooter::rules::weapons::{HitZone, Weapon};
use anyhow::{Context, Result, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, value_parser};
use data_encoding::HEXLOWER;
use serde::Serialize;
use std::collections::BTreeMap;
use std::fmt;
use std::fs::File;
use std::io::{Write, stdout};
use std::path::PathBuf;
use std::sync::Arc;

/// A heat map is scaled by rounds, and a deathmatch counts as one for every so many deaths.
const DEATHS_PER_ROUND: u64 = 7;

#[derive(Debug, Args)]
pub struct Options {
    /// The game mode
    #[arg(long, default_value = "spike", value_parser = mode_parser())]
    mode: Mode,
    /// How many matches to play
    #[arg(long, default_value_t = 20, value_parser = value_parser!(u32).range(1..=100_000))]
    matches: u32,
    /// The first match's seed; each later match takes the next
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// A built-in map's name, or a map file [default: each in turn, or the first for a heatmap]
    #[arg(long, value_parser = load_map)]
    map: Option<Arc<Map>>,
    /// The bots: easy, normal, hard or rush
    #[arg(long, default_value_t = BotKind::Standard(Level::Normal))]
    bots: BotKind,
    /// Draw deaths and plants on the map, as a PNG image
    #[arg(long, value_name = "FILE")]
    heatmap: Option<PathBuf>,
    /// Print the figures as one line of JSON
    #[arg(long)]
    json: bool,
}

/// The modes that bots play.
fn mode_parser() -> impl TypedValueParser<Value = Mode> {
    let mode = |name: String| if name == "spike" { Mode::Spike } else { Mode::Deathmatch };
    PossibleValuesParser::new(["spike", "deathmatch"]).map(mode)
}

/// The chosen map, or else a built-in one picked by the seed, so that a seed always gives the same match.
pub fn map_for(mode: Mode, chosen: Option<&Arc<Map>>, seed: u64) -> &Arc<Map> {
    let rotation = Map::for_mode(mode);
    chosen.unwrap_or_else(|| &rotation[(seed % rotation.len() as u64) as usize])
}

pub fn require_mode(mode: Mode, chosen: Option<&Arc<Map>>) -> Result<()> {
    if let Some(map) = chosen {
        ensure!(map.supports(mode), "{} cannot be played in the {mode} mode", map.name);
    }
    Ok(())
}

pub fn run(options: Options) -> Result<()> {
    require_mode(options.mode, options.map.as_ref())?;
    let create = |path: &PathBuf| File::create(path).with_context(|| format!("cannot write {}", path.display()));
    let image = options.heatmap.as_ref().map(create).transpose()?;
    let chosen = options.map.as_ref().or(image.as_ref().map(|_| &Map::for_mode(options.mode)[0]));
    let played = batch::play_all(options.matches, |number| {
        let seed = options.seed.wrapping_add(number.into());
        let map = map_for(options.mode, chosen, seed);
        (map, headless::play_mode(options.mode, seed, map, [options.bots; 2]))
    });

    let mut site_plants = BTreeMap::new();
    for (map, totals) in &played {
        for site in totals.plants.iter().filter_map(|&plant| map.place_at(plant)) {
            *site_plants.entry(format!("{} {}", map.name, map.places[site].name)).or_default() += 1;
        }
    }
    let balance = balance_by_map(options.mode, &played);
    let mut totals = played.into_iter().map(|(_, totals)| totals).reduce(Totals::merge).unwrap_or_default();
    if !options.mode.is_spike() {
        totals.rounds = totals.attacker_deaths.len() as u64 / DEATHS_PER_ROUND;
    }
    if let Some((file, map)) = image.zip(chosen) {
        heatmap::write(file, map, &totals).context("cannot write the heatmap")?;
    }
    if options.mode.is_spike() {
        print(&Report::new(&totals, site_plants, balance), options.json)
    } else {
        print(&deathmatch::Report::new(&totals, balance), options.json)
    }
}

fn balance_by_map(mode: Mode, played: &[(&Arc<Map>, Totals)]) -> Vec<BalanceReport> {
    let mut by_name: BTreeMap<&str, (&Map, Totals)> = BTreeMap::new();
    for (map, totals) in played {
        let (_, sum) = by_name.entry(&map.name).or_insert_with(|| (map, Totals::default()));
        *sum = std::mem::take(sum).merge(totals.clone());
    }
    by_name.values().map(|(map, totals)| BalanceReport::new(map, mode, totals)).collect()
}

fn print(report: &(impl Serialize + fmt::Display), as_json: bool) -> Result<()> {
    let text = if as_json { serde_json::to_string(report)? } else { report.to_string() };
    Ok(writeln!(stdout(), "{text}")?)
}

#[derive(Serialize)]
struct Report {
    matches: u64,
    rounds: u64,
    attack_wins: u64,
    plants: u64,
    defuses: u64,
    kills: u64,
    vertical_kills: u64,
    blind_share: f64,
    team_flashes: u64,
    stalls: u64,
    digest: String,
    head_shot_share: f64,
    site_plants: BTreeMap<String, u64>,
    endings: BTreeMap<RoundEndReason, u64>,
    guns_bought: BTreeMap<Weapon, u64>,
    casts: BTreeMap<Ability, u64>,
    /// For each map that was played.
    balance: Vec<BalanceReport>,
}

fn share(part: u64, whole: u64) -> f64 {
    part as f64 / whole.max(1) as f64
}

/// Adds a count of zero for each key that has none.
fn with_zeros<Key: Copy + Ord>(keys: &[Key], counts: &BTreeMap<Key, u64>) -> BTreeMap<Key, u64> {
    keys.iter().map(|key| (*key, counts.get(key).copied().unwrap_or(0))).collect()
}

impl Report {
    fn new(totals: &Totals, site_plants: BTreeMap<String, u64>, balance: Vec<BalanceReport>) -> Self {
        Self {
            matches: totals.matches,
            rounds: totals.rounds,
            attack_wins: totals.attack_wins,
            plants: totals.plants.len() as u64,
            defuses: totals.defuses(),
            kills: totals.kills,
            vertical_kills: totals.vertical_kills,
            blind_share: share(totals.ticks_blind, totals.ticks_alive),
            team_flashes: totals.team_flashes,
            stalls: totals.stalls,
            digest: HEXLOWER.encode(&totals.digest[..8]),
            head_shot_share: share(totals.hits.get(&HitZone::Head).copied().unwrap_or(0), totals.hits.values().sum()),
            site_plants,
            endings: with_zeros(&[Elimination, Blast, Defuse, Time], &totals.endings),
            guns_bought: with_zeros(&Weapon::ALL[1..], &totals.guns_bought),
            casts: with_zeros(Ability::ALL, &totals.casts),
            balance,
        }
    }
}

impl fmt::Display for Report {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let count_of = |count, whole, what| format!("{count:>7}  {:>5.1}% of {what}", 100.0 * share(count, whole));
        let percent = |share: f64, what| format!("{:>14.1}% of {what}", 100.0 * share);
        let mut rows = vec![
            ("Matches".to_owned(), format!("{:>7}", self.matches)),
            ("Rounds".to_owned(), format!("{:>7}", self.rounds)),
            ("Won by attackers".to_owned(), count_of(self.attack_wins, self.rounds, "rounds")),
            ("Plants".to_owned(), count_of(self.plants, self.rounds, "rounds")),
        ];
        rows.extend(
            self.site_plants.iter().map(|(site, &count)| (format!("  {site}"), count_of(count, self.plants, "plants"))),
        );
        let rest = [
            ("Defuses", count_of(self.defuses, self.plants, "plants")),
            ("Kills", format!("{:>7}", self.kills)),
            ("  Height or stance", count_of(self.vertical_kills, self.kills, "kills")),
            ("Headshots", percent(self.head_shot_share, "hits")),
            ("Blind", percent(self.blind_share, "time alive")),
            ("Team flashes", format!("{:>7}", self.team_flashes)),
            ("Stalls", format!("{:>7}", self.stalls)),
        ];
        rows.extend(rest.map(|(label, value)| (label.to_owned(), value)));
        rows.iter().try_for_each(|(label, value)| writeln!(out, "{label:<20}{value}"))?;
        write_counts(out, "Rounds ended by", &self.endings)?;
        write_counts(out, "Guns bought", &self.guns_bought)?;
        write_counts(out, "Abilities cast", &self.casts)?;
        self.balance.iter().try_for_each(|report| balance::write(out, report))?;
        write!(out, "\nDigest {}", self.digest)
    }
}

/// Four counts to a line, so that each agent's abilities share one.
fn write_counts(out: &mut fmt::Formatter, title: &str, counts: &BTreeMap<impl fmt::Display, u64>) -> fmt::Result {
    let cells: Vec<String> =
        counts.iter().map(|(name, count)| format!("  {:<11}{count:>6}", name.to_string())).collect();
    writeln!(out, "\n{title}")?;
    cells.chunks(4).try_for_each(|line| writeln!(out, "{}", line.concat()))
}
