//! `val wars tournament`: two engines, each seed played twice with the seats swapped.

use super::{BatchOptions, label, parse_engine, widened, width};
use crate::cli::batch;
use crate::engine::statistics::WinRate;
use crate::wars::ai::Engine;
use crate::wars::headless::HeadlessGame;
use crate::wars::rules::Side;
use anyhow::Result;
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
    /// How many seeds; each is played twice, with the seats swapped
    #[arg(long, default_value_t = 20, value_parser = value_parser!(u32).range(1..=100_000))]
    seeds: u32,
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

pub fn run(Options { first, second, seeds, batch_options, even_compute, json }: Options) -> Result<()> {
    let asked = [first, second];
    let engines = if even_compute { equalize_compute(asked, &batch_options, seeds) } else { asked };
    let totals = play(engines, &batch_options, seeds);
    let points = f64::from(totals.wins_by_seat[0].iter().sum::<u32>()) + f64::from(totals.draws) / 2.0;
    let win_rate = WinRate::new(points, (2 * seeds).into());
    let report = Report { win_rate, compute_ratio: totals.compute_ratio(), widths: engines.map(width), totals };
    let mut out = stdout();
    if json {
        return Ok(writeln!(out, "{}", serde_json::to_string(&report)?)?);
    }
    for (before, after) in asked.into_iter().zip(engines).filter(|(before, after)| before != after) {
        writeln!(out, "{} is widened by a factor of {:.2}", label(before), width(after) / width(before))?;
    }
    let Totals { wins_by_seat, draws, stopped, candidates, cpu_seconds } = report.totals;
    let [first, second] = engines.map(label);
    writeln!(out, "{first} against {second} on {}: took {win_rate}", batch_options.map)?;
    writeln!(out, "{:20}{:>14}{:>14}{:>14}{:>13}", "", "wins as south", "as north", "candidates", "CPU seconds")?;
    for (engine, name) in [&first, &second].into_iter().enumerate() {
        let [south, north] = wins_by_seat[engine];
        writeln!(out, "{name:20}{south:14}{north:14}{:14}{:13.2}", candidates[engine], cpu_seconds[engine])?;
    }
    writeln!(out, "{draws} drawn, {stopped} stopped on hp; compute ratio {:.2}", report.compute_ratio)?;
    Ok(writeln!(out, "{}", win_rate.verdict(first, second))?)
}

fn equalize_compute(mut engines: [Engine; 2], batch_options: &BatchOptions, seeds: u32) -> [Engine; 2] {
    let (asked, mut cheaper) = (engines, None);
    for pilot_seeds in PILOT_SEEDS {
        let seconds = play(engines, batch_options, pilot_seeds.min(seeds)).cpu_seconds;
        let cheaper = *cheaper.get_or_insert(usize::from(seconds[1] < seconds[0]));
        let wider = widened(engines[cheaper], seconds[1 - cheaper] / seconds[cheaper]);
        engines[cheaper] = std::cmp::max_by_key(wider, asked[cheaper], |engine| engine.width_percent());
    }
    engines
}

fn play(engines: [Engine; 2], batch_options: &BatchOptions, seeds: u32) -> Totals {
    let games = batch::play_all(2 * seeds, |game| {
        let engine_of = move |side: Side| (side as usize + game as usize) % 2;
        let seed = batch_options.seed.wrapping_add((game / 2).into());
        let mut headless_game = HeadlessGame::new(
            batch_options.map,
            batch_options.map_seed,
            batch_options.rules,
            seed,
            Side::BOTH.map(|side| engines[engine_of(side)]),
        );
        let (mut clock, mut seconds) = (ThreadTime::now(), [0.0; 2]);
        let outcome = headless_game.finish(|side| {
            seconds[side as usize] += clock.elapsed().as_secs_f64();
            clock = ThreadTime::now();
        });
        (engine_of, outcome, headless_game.candidates, seconds)
    });
    let mut totals = Totals::default();
    for (engine_of, outcome, candidates, seconds) in games {
        match outcome.winner {
            Some(side) => totals.wins_by_seat[engine_of(side)][side as usize] += 1,
            None => totals.draws += 1,
        }
        totals.stopped += u32::from(outcome.ending.is_stoppage());
        for side in Side::BOTH {
            totals.candidates[engine_of(side)] += candidates[side as usize];
            totals.cpu_seconds[engine_of(side)] += seconds[side as usize];
        }
    }
    totals
}

impl Totals {
    fn compute_ratio(&self) -> f64 {
        self.cpu_seconds[0] / self.cpu_seconds[1]
    }
}
