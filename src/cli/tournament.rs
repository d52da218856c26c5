//! `val tournament`: measures which of two kinds of bot is stronger. Each seed is played twice, with the teams swapped.

use super::batch;
use super::map::load_map;
use super::simulate::{map_for, require_mode};
use crate::engine::statistics::WinRate;
use crate::shooter::bots::BotKind;
use crate::shooter::headless;
use crate::shooter::map::Map;
use crate::shooter::rules::mode::Mode;
use anyhow::Result;
use clap::{Args, value_parser};
use std::io::{Write, stdout};
use std::sync::Arc;

#[derive(Debug, Args)]
pub struct Options {
    /// The bots whose share is reported: easy, normal, hard or rush
    #[arg(value_name = "A")]
    first: BotKind,
    /// Their opponents
    #[arg(value_name = "B")]
    second: BotKind,
    /// How many seeds; each is played twice, with the teams swapped
    #[arg(long, default_value_t = 20, value_parser = value_parser!(u32).range(1..=100_000))]
    seeds: u32,
    /// The first seed
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// A built-in map's name, or a map file [default: each in turn]
    #[arg(long, value_parser = load_map)]
    map: Option<Arc<Map>>,
    /// Print the figures as one line of JSON
    #[arg(long)]
    json: bool,
}

pub fn run(Options { first, second, seeds, seed, map, json }: Options) -> Result<()> {
    require_mode(Mode::Spike, map.as_ref())?;
    let wins = batch::play_all(2 * seeds, |game| {
        let (seed, team) = (seed.wrapping_add((game / 2).into()), game as usize % 2);
        let teams = if team == 0 { [first, second] } else { [second, first] };
        headless::play(seed, map_for(Mode::Spike, map.as_ref(), seed), teams).wins[team]
    });
    let win_rate = WinRate::new(wins.iter().sum::<u64>() as f64, wins.len() as u64);
    let text = match json {
        true => serde_json::to_string(&win_rate)?,
        false => format!("{first} against {second}: won {win_rate}\n{}", win_rate.verdict(first, second)),
    };
    Ok(writeln!(stdout(), "{text}")?)
}
