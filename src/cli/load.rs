//! `val load`: its options, and its report.

use super::reach;
use crate::shooter::clients::load::{self, Plan};
use crate::shooter::clients::socket::Address;
use anyhow::{Result, ensure};
use clap::{Args, value_parser};
use std::io::{Write, stdout};
use std::time::Duration;

#[derive(Debug, Args)]
pub struct Options {
    /// The server, which should be your own [default: this machine's PORT]
    #[arg(long)]
    url: Option<Address>,
    /// How many private rooms to make
    #[arg(long, default_value_t = 1, value_parser = value_parser!(u16).range(..=1000))]
    rooms: u16,
    /// How long to measure for
    #[arg(long, default_value_t = 10, value_parser = value_parser!(u64).range(1..=3600))]
    seconds: u64,
    /// Scripted players in each room; bots have the other seats
    #[arg(long, default_value_t = 10, value_parser = value_parser!(u8).range(1..=10))]
    players: u8,
    /// Spectators of the public match, who come after ten more players have filled it
    #[arg(long, default_value_t = 0, value_parser = value_parser!(u16).range(..=10_000))]
    spectators: u16,
    /// Seconds for the players to spread out, between the first round's start and the measuring
    #[arg(long, default_value_t = 5, value_name = "SECONDS", value_parser = value_parser!(u64).range(..=600))]
    warm_up: u64,
    /// Print the figures as one line of JSON
    #[arg(long)]
    json: bool,
}

pub fn run(options: Options) -> Result<()> {
    ensure!(options.rooms > 0 || options.spectators > 0, "there is nothing to do with no rooms and no spectators");
    let plan = Plan {
        server: options.url.map_or_else(reach::this_machine, Ok)?,
        rooms: options.rooms.into(),
        players: options.players.into(),
        spectators: options.spectators.into(),
        warm_up: Duration::from_secs(options.warm_up),
        measured: Duration::from_secs(options.seconds),
    };
    // Each visitor takes a file descriptor. If the limit cannot be raised, running into it is the error.
    let _ = rlimit::increase_nofile_limit(u64::MAX);
    let report = load::run(&plan, &reach::connector()?)?;
    let text = if options.json { serde_json::to_string(&report)? } else { report.to_string() };
    Ok(writeln!(stdout(), "{text}")?)
}
