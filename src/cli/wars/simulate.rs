//! `val wars simulate`: an engine against itself.

use super::{BatchOptions, label, parse_engine};
use crate::cli::batch;
use crate::wars::ai::Engine;
use crate::wars::headless::{self, HeadlessGame};
use crate::wars::maps::Map;
use crate::wars::rules::Side;
use anyhow::Result;
use clap::{Args, value_parser};
use serde::Serialize;
use std::io::{Write, stdout};

#[derive(Debug, Args)]
pub struct Options {
    /// The engine that plays both sides
    #[arg(long, default_value_t, value_parser = parse_engine)]
    ai: Engine,
    /// How many matches, each on the next seed
    #[arg(long, default_value_t = 10, value_parser = value_parser!(u32).range(1..=100_000))]
    matches: u32,
    /// The map to play
    #[arg(long, default_value_t)]
    map: Map,
    #[command(flatten)]
    batch_options: BatchOptions,
    /// Print the figures as one line of JSON
    #[arg(long)]
    json: bool,
}

#[derive(Default, Serialize)]
struct Report {
    matches: u32,
    south_wins: u32,
    north_wins: u32,
    draws: u32,
    /// Matches that were stopped and given to the side with more hp.
    stopped: u32,
    turns: u64,
    candidates: u64,
    digest: String,
}

pub fn run(
    Options { ai, matches, map, batch_options: BatchOptions { map_seed, rules, seed }, json }: Options,
) -> Result<()> {
    let results = batch::play_all(matches, |index| {
        let mut headless_game = HeadlessGame::new(map, map_seed, rules, seed.wrapping_add(index.into()), [ai; 2]);
        let mut turns = 0;
        let outcome = headless_game.finish(|_| turns += 1);
        (outcome, turns, headless_game.candidates.iter().sum::<u64>(), headless::fingerprint(&headless_game.game))
    });
    let mut report = Report {
        matches,
        digest: headless::digest(results.iter().map(|&(.., fingerprint)| fingerprint)),
        ..Report::default()
    };
    for (outcome, turns, candidates, _) in results {
        match outcome.winner {
            Some(Side::South) => report.south_wins += 1,
            Some(Side::North) => report.north_wins += 1,
            None => report.draws += 1,
        }
        report.stopped += u32::from(outcome.ending.is_stoppage());
        report.turns += turns;
        report.candidates += candidates;
    }
    let Report { south_wins, north_wins, draws, stopped, turns, candidates, digest, .. } = &report;
    let text = match json {
        true => serde_json::to_string(&report)?,
        false => format!(
            "{} against itself on {map} ({})\n\
             matches     {matches}: south won {south_wins}, north {north_wins}, {draws} drawn ({stopped} stopped on hp)\n\
             turns       {turns}\n\
             candidates  {candidates}\n\
             digest      {digest}",
            label(ai),
            map.name(),
        ),
    };
    Ok(writeln!(stdout(), "{text}")?)
}
