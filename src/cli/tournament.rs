//! `val tournament`: measures which of two kinds of bot is stronger. Each seed is played twice, with the teams swapped.

mod command_line;
mod exec;
mod exec_match;
mod process_group;
mod program;
mod replays;

use super::batch;
use super::map::load_map;
use super::simulate::{map_for, require_mode};
use crate::engine::statistics::WinRate;
use crate::shooter::bots::BotKind;
use crate::shooter::headless;
use crate::shooter::map::Map;
use crate::shooter::rules::Team;
use crate::shooter::rules::mode::Mode;
use anyhow::Result;
use clap::{Args, value_parser};
use std::fmt::Display;
use std::io::{Write, stdout};
use std::sync::Arc;

#[derive(Debug, Args)]
#[command(override_usage = "val tournament [OPTIONS] <A> <B>\n       val tournament [OPTIONS] --exec <COMMAND> <B>")]
pub struct Options {
    /// The bots whose share is reported: easy, normal, hard or rush
    #[arg(value_name = "A")]
    first: BotKind,
    /// Their opponents
    #[arg(value_name = "B", required_unless_present = "exec", conflicts_with = "own_bot")]
    second: Option<BotKind>,
    #[command(flatten)]
    schedule: Schedule,
    /// Print the figures as one line of JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    own_bot: exec::Options,
}

/// Which games are played.
#[derive(Debug, Args)]
struct Schedule {
    /// How many seeds; each is played twice, with the teams swapped
    #[arg(long, default_value_t = 20, value_parser = value_parser!(u32).range(1..=100_000))]
    seeds: u32,
    /// The first seed
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// A built-in map's name, or a map file [default: each in turn]
    #[arg(long, value_parser = load_map)]
    map: Option<Arc<Map>>,
}

impl Schedule {
    const fn games(&self) -> u32 {
        2 * self.seeds
    }

    /// A game's seed and map, and which team A is.
    fn game(&self, game: u32) -> (u64, &Arc<Map>, Team) {
        let seed = self.seed.wrapping_add((game / 2).into());
        (seed, map_for(Mode::Spike, self.map.as_ref(), seed), game as usize % 2)
    }
}

pub fn run(Options { first, second, schedule, json, mut own_bot }: Options) -> Result<()> {
    require_mode(Mode::Spike, schedule.map.as_ref())?;
    if let Some(command) = own_bot.exec.take() {
        return exec::run(command, first, &schedule, &own_bot, json);
    }
    let second = second.expect("B is required without --exec");
    let wins = batch::play_all(schedule.games(), |game| {
        let (seed, map, team) = schedule.game(game);
        let teams = if team == 0 { [first, second] } else { [second, first] };
        headless::play(seed, map, teams).wins[team]
    });
    let win_rate = WinRate::new(wins.iter().sum::<u64>() as f64, wins.len() as u64);
    let text = if json { serde_json::to_string(&win_rate)? } else { summary(win_rate, first, second) };
    Ok(writeln!(stdout(), "{text}")?)
}

fn summary(win_rate: WinRate, first: impl Display, second: impl Display) -> String {
    format!("{first} against {second}: won {win_rate}\n{}", win_rate.verdict(&first, &second))
}
