//! `val wars mission`: checks missions, and counts the medals that a player earns in them.

use super::parse_engine;
use crate::cli::batch;
use crate::wars::campaign::{Medal, Mission, MissionKey, Playtester};
use anyhow::{Context, Result, anyhow};
use clap::{Args, value_parser};
use std::io::{Write, stdout};

#[derive(Debug, Args)]
pub struct Options {
    /// Each a mission's number, key or name, or a file that ends in .json [default: the whole campaign]
    missions: Vec<String>,
    /// Who plays it: an engine, `charge` to shoot whatever is nearest, or `pass` to do nothing
    #[arg(long, default_value = "marshal", value_parser = parse_player)]
    player: Playtester,
    /// How many games of each, each on the next seed
    #[arg(long, default_value_t = 10, value_parser = value_parser!(u32).range(1..=100_000))]
    games: u32,
    /// The first seed of the dice and the engines
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

fn parse_player(text: &str) -> Result<Playtester, String> {
    match text.trim().to_ascii_lowercase().as_str() {
        "charge" => Ok(Playtester::Charge),
        "pass" => Ok(Playtester::Pass),
        _ => parse_engine(text).map(Playtester::Engine).map_err(|error| format!("{error}; or charge, or pass")),
    }
}

fn load(name: &str) -> Result<Mission> {
    if !name.to_ascii_lowercase().ends_with(".json") {
        return Ok(name.parse::<MissionKey>()?.mission().clone());
    }
    // Windows editors write a byte-order mark, which this follows and removes.
    let bytes = std::fs::read(name)?;
    // Its message already holds its cause's, which would otherwise be printed twice.
    encoding_rs::UTF_8.decode(&bytes).0.parse().map_err(|error| anyhow!("{error}"))
}

pub fn run(Options { missions: mut names, player, games, seed }: Options) -> Result<()> {
    if names.is_empty() {
        names.extend(MissionKey::all().map(String::from));
    }
    let missions: Vec<_> = names.iter().map(|name| load(name).context(name.clone())).collect::<Result<_>>()?;
    writeln!(stdout(), "{:24}{:>7}{:>7}{:>7}{:>7}", "mission", "gold", "silver", "bronze", "lost")?;
    for mission in missions {
        let play = |index: u32| mission.best_open_medal(&mission.playtest(player, seed.wrapping_add(index.into())));
        let medals = batch::play_all(games, play);
        let [gold, silver, bronze, lost] = [Some(Medal::Gold), Some(Medal::Silver), Some(Medal::Bronze), None]
            .map(|medal| medals.iter().filter(|&&earned| earned == medal).count());
        writeln!(stdout(), "{:24}{gold:7}{silver:7}{bronze:7}{lost:7}", mission.name)?;
    }
    Ok(())
}
