//! `val wars tournament`: two engines, each seed played twice on each map with the seats swapped.

use super::{BatchOptions, label, parse_engine, widened, width};
use crate::cli::batch;
use crate::engine::statistics::WinRate;
use crate::wars::ai::Engine;
use crate::wars::headless::HeadlessGame;
use crate::wars::maps::Map;
use crate::wars::rules::Side;
use anyhow::{Result, ensure};
use clap::{Args, value_parser};
use cpu_time::ThreadTime;
use serde::Serialize;
use std::io::{Write, stdout};

/// Seeds in each round of pilot games. The second corrects the first, since cost does not quite follow width.
const PILOT_SEEDS: [u32; 2] = [1, 4];

#[derive(Debug, Args)]
pub struct Options {
    /// The engine whose share is reported
    #[arg(value_name = "A", value_parser = parse_engine)]
    first: Engine,
    /// Its opponent
    #[arg(value_name = "B", value_parser = parse_engine)]
    second: Engine,
    /// How many seeds; each is played twice on each map, with the seats swapped
    #[arg(long, default_value_t = 20, value_parser = value_parser!(u32).range(1..=100_000))]
    seeds: u32,
    /// The maps to play, separated by commas
    #[arg(long = "map", value_name = "MAPS", value_delimiter = ',', default_values_t = [Map::default()])]
    maps: Vec<Map>,
    #[command(flatten)]
    batch_options: BatchOptions,
    /// Time some pilot games, and widen the cheaper engine until both use as much CPU
    #[arg(long)]
    even_compute: bool,
    /// Print the figures as one line of JSON
    #[arg(long)]
    json: bool,
}

/// Pairs are A's and then B's.
#[derive(Default, Serialize)]
struct Totals {
    /// Each engine's wins as south, and as north.
    wins_by_seat: [[u32; 2]; 2],
    draws: u32,
    /// Games that were stopped and given to the side with more hp.
    stopped: u32,
    candidates: [u64; 2],
    cpu_seconds: [f64; 2],
    /// In CPU time, with any replanning.
    longest_turn_seconds: [f64; 2],
    /// Both engines' turns.
    turns: u64,
    /// A's points on each map, in the order given.
    points_by_map: Vec<f64>,
}

#[derive(Serialize)]
struct Report {
    #[serde(flatten)]
    win_rate: WinRate,
    compute_ratio: f64,
    widths: [f64; 2],
    #[serde(flatten)]
    totals: Totals,
}

pub fn run(Options { first, second, seeds, maps, batch_options, even_compute, json }: Options) -> Result<()> {
    ensure!(maps.iter().enumerate().all(|(index, map)| !maps[..index].contains(map)), "a map is named twice");
    let asked = [first, second];
    let engines = if even_compute { equalize_compute(asked, &maps, &batch_options, seeds) } else { asked };
    let totals = play(engines, &maps, &batch_options, seeds);
    let win_rate = WinRate::new(totals.points_by_map.iter().sum(), (2 * seeds * maps.len() as u32).into());
    let report = Report { win_rate, compute_ratio: totals.compute_ratio(), widths: engines.map(width), totals };
    let mut out = stdout();
    if json {
        return Ok(writeln!(out, "{}", serde_json::to_string(&report)?)?);
    }
    for (before, after) in asked.into_iter().zip(engines).filter(|(before, after)| before != after) {
        writeln!(out, "{} is widened by a factor of {:.2}", label(before), width(after) / width(before))?;
    }
    let Totals { wins_by_seat, draws, stopped, candidates, cpu_seconds, longest_turn_seconds, .. } = report.totals;
    let [first, second] = engines.map(label);
    let names: Vec<&str> = maps.iter().map(<&str>::from).collect();
    writeln!(out, "{first} against {second} on {}: took {win_rate}", names.join(", "))?;
    for (name, &points) in names.iter().zip(&report.totals.points_by_map).filter(|_| maps.len() > 1) {
        writeln!(out, "  {name:18}{}", WinRate::new(points, (2 * seeds).into()))?;
    }
    let [south, north, seconds, longest] = ["wins as south", "as north", "CPU seconds", "longest turn"];
    writeln!(out, "{:20}{south:>14}{north:>14}{:>14}{seconds:>13}{longest:>14}", "", "candidates")?;
    for (engine, name) in [&first, &second].into_iter().enumerate() {
        let ([south, north], seconds, longest) =
            (wins_by_seat[engine], cpu_seconds[engine], longest_turn_seconds[engine]);
        writeln!(out, "{name:20}{south:14}{north:14}{:14}{seconds:13.2}{longest:14.3}", candidates[engine])?;
    }
    writeln!(out, "{draws} drawn, {stopped} stopped on hp; compute ratio {:.2}", report.compute_ratio)?;
    Ok(writeln!(out, "{}", win_rate.verdict(first, second))?)
}

fn equalize_compute(mut engines: [Engine; 2], maps: &[Map], batch_options: &BatchOptions, seeds: u32) -> [Engine; 2] {
    let (asked, mut cheaper) = (engines, None);
    for pilot_seeds in PILOT_SEEDS {
        let seconds =
            play(engines, maps, batch_options, pilot_seeds.div_ceil(maps.len() as u32).min(seeds)).cpu_seconds;
        let cheaper = *cheaper.get_or_insert(usize::from(seconds[1] < seconds[0]));
        let wider = widened(engines[cheaper], seconds[1 - cheaper] / seconds[cheaper]);
        engines[cheaper] = std::cmp::max_by_key(wider, asked[cheaper], |engine| engine.width_percent());
    }
    engines
}

fn play(engines: [Engine; 2], maps: &[Map], batch_options: &BatchOptions, seeds: u32) -> Totals {
    let games = batch::play_all(2 * seeds * maps.len() as u32, |index| {
        let (map, game) = ((index / (2 * seeds)) as usize, index % (2 * seeds));
        let engine_of = move |side: Side| (side as usize + game as usize) % 2;
        let seed = batch_options.seed.wrapping_add((game / 2).into());
        let mut headless_game = HeadlessGame::new(
            maps[map],
            batch_options.map_seed,
            batch_options.rules,
            seed,
            Side::BOTH.map(|side| engines[engine_of(side)]),
        );
        let (mut clock, mut times) = (ThreadTime::now(), [TurnTimes::default(); 2]);
        let outcome = headless_game.finish(|side| {
            times[side as usize].add(clock.elapsed().as_secs_f64());
            clock = ThreadTime::now();
        });
        (map, engine_of, outcome, headless_game.candidates, times)
    });
    let mut totals = Totals { points_by_map: vec![0.0; maps.len()], ..Totals::default() };
    for (map, engine_of, outcome, candidates, times) in games {
        match outcome.winner {
            Some(side) => totals.wins_by_seat[engine_of(side)][side as usize] += 1,
            None => totals.draws += 1,
        }
        totals.points_by_map[map] += outcome.winner.map_or(0.5, |side| f64::from(engine_of(side) == 0));
        totals.stopped += u32::from(outcome.ending.is_stoppage());
        for side in Side::BOTH {
            let (engine, times) = (engine_of(side), times[side as usize]);
            totals.candidates[engine] += candidates[side as usize];
            totals.cpu_seconds[engine] += times.total;
            totals.longest_turn_seconds[engine] = totals.longest_turn_seconds[engine].max(times.longest);
            totals.turns += times.count;
        }
    }
    totals
}

/// One side's turns in one game, in CPU seconds.
#[derive(Clone, Copy, Default)]
struct TurnTimes {
    count: u64,
    total: f64,
    longest: f64,
}

impl TurnTimes {
    fn add(&mut self, seconds: f64) {
        *self = Self { count: self.count + 1, total: self.total + seconds, longest: self.longest.max(seconds) };
    }
}

impl Totals {
    fn compute_ratio(&self) -> f64 {
        self.cpu_seconds[0] / self.cpu_seconds[1]
    }
}
