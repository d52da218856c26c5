//! The command line: parses the arguments and runs a subcommand.

mod backup;
mod batch;
mod heatmap;
mod invitation;
mod load;
mod map;
mod reach;
mod serve;
mod simulate;
mod tournament;
mod tty;
mod wars;

use crate::config;
use clap::{Command, CommandFactory, FromArgMatches, Parser, Subcommand};
use std::process::ExitCode;

#[derive(Debug, Parser)]
#[command(version, propagate_version = true, about, after_help = config::HELP)]
struct Arguments {
    #[command(subcommand)]
    action: Option<CliCommand>,
}

#[derive(Debug, Subcommand)]
enum CliCommand {
    /// Serve the game, and print the address to open (the default)
    #[command(after_help = config::HELP)]
    Serve,
    /// Copy the server's data to a file, even while it runs
    #[command(after_help = backup::HELP)]
    Backup(backup::Options),
    /// Play in this terminal
    #[command(after_help = tty::HELP)]
    Tty(tty::Options),
    /// Put scripted players on a server, and measure what they are sent
    Load(load::Options),
    /// Shooter maps as files: export, check
    #[command(subcommand)]
    Map(map::Job),
    /// Play matches between bots with no server, and count what happens
    Simulate(simulate::Options),
    /// Play two kinds of bot, or your own program and a bot, against each other, and say which is stronger
    Tournament(tournament::Options),
    /// The hex game without its page: simulate, tournament, plan
    #[command(subcommand)]
    Wars(wars::Job),
}

/// Any failure ends as one line on standard error.
pub fn run() -> ExitCode {
    let arguments = Arguments::from_arg_matches(&with_display_name(Arguments::command()).get_matches());
    let outcome = match arguments.unwrap_or_else(|error| error.exit()).action.unwrap_or(CliCommand::Serve) {
        CliCommand::Serve => serve::run(),
        CliCommand::Backup(options) => backup::run(&options),
        CliCommand::Tty(options) => tty::run(options),
        CliCommand::Load(options) => load::run(options),
        CliCommand::Map(job) => map::run(job),
        CliCommand::Simulate(options) => simulate::run(options),
        CliCommand::Tournament(options) => tournament::run(options),
        CliCommand::Wars(job) => wars::run(job),
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("val: {error:#}");
            ExitCode::FAILURE
        }
    }
}

/// Without this, `val wars plan --version` would name a program called `val-wars-plan`.
fn with_display_name(command: Command) -> Command {
    command.display_name("val").mut_subcommands(with_display_name)
}
