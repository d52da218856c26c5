//! `val wars`: the hex game's commands, and the arguments that they share.

mod mission;
mod plan;
mod puzzle;
mod simulate;
mod tournament;

use crate::wars::ai::Engine;
use crate::wars::maps::Map;
use crate::wars::rules::RuleSet;
use anyhow::Result;
use clap::{Args, Subcommand};

const WIDTHS: std::ops::RangeInclusive<f64> = 0.01..=1000.0;

#[derive(Debug, Subcommand)]
pub enum Job {
    /// Play an engine against itself
    #[command(after_help = maps_and_engines())]
    Simulate(simulate::Options),
    /// Measure one engine against another, each seed twice with the seats swapped
    #[command(after_help = maps_and_engines())]
    Tournament(tournament::Options),
    /// Read a position as JSON from standard input, and print an engine's orders
    #[command(after_help = maps_and_engines())]
    Plan(plan::Options),
    /// Check missions of the campaign, or your own, and count the medals that a player earns in them
    Mission(mission::Options),
    /// Print the daily puzzle
    Puzzle(puzzle::Options),
}

pub fn run(job: Job) -> Result<()> {
    match job {
        Job::Simulate(options) => simulate::run(options),
        Job::Tournament(options) => tournament::run(options),
        Job::Plan(options) => plan::run(options),
        Job::Mission(options) => mission::run(options),
        Job::Puzzle(options) => puzzle::run(options),
    }
}

/// The rules and seeds of a batch of games.
#[derive(Debug, Args)]
struct BatchOptions {
    /// Shapes a random map [default: a fixed one]
    #[arg(long)]
    map_seed: Option<u64>,
    /// classic, advanced, or some of the advanced rules, such as wounds,fire
    #[arg(long, default_value_t)]
    rules: RuleSet,
    /// The first seed of the dice and the engines
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

/// `feint`, or `feint@2.5` for two and a half times its budget.
fn parse_engine(text: &str) -> Result<Engine, String> {
    let (name, width) = text.split_once('@').unwrap_or((text, "1"));
    let engine = name.parse::<Engine>().map_err(|error| error.to_string())?;
    let width = width.trim().parse().ok().filter(|width| WIDTHS.contains(width));
    let width = width.ok_or_else(|| format!("a width is a number from {} to {}", WIDTHS.start(), WIDTHS.end()))?;
    Ok(widened(engine, width))
}

fn widened(engine: Engine, factor: f64) -> Engine {
    engine.widened((width(engine) * factor).min(*WIDTHS.end()).mul_add(100.0, 0.5) as u32)
}

fn width(engine: Engine) -> f64 {
    f64::from(engine.width_percent()) / 100.0
}

/// As `parse_engine` reads it.
fn label(engine: Engine) -> String {
    if engine.width_percent() == 100 { engine.to_string() } else { format!("{engine}@{}", width(engine)) }
}

fn maps_and_engines() -> String {
    let maps: String = Map::ALL.iter().map(|map| format!("\n  {map:14}{}", map.name())).collect();
    let engines: String = Engine::all().map(|engine| format!("\n  {engine:14}{}", engine.about())).collect();
    format!("Maps:{maps}\n\nEngines (NAME@2.5 has 2.5 times the budget):{engines}")
}
