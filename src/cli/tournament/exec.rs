//! `val tournament --exec`: a user's program against built-in bots, in lockstep. `docs/bots.md` has the rules.

use super::command_line::CommandLine;
use super::exec_match::MatchRunner;
use super::replays::ReplayKeeper;
use super::{Schedule, summary};
use crate::cli::batch;
use crate::engine::statistics::WinRate;
use crate::shooter::arena::TournamentMatch;
use crate::shooter::bots::BotKind;
use crate::shooter::rules::Team;
use crate::shooter::rules::round::MatchLength;
use anyhow::{Result, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, value_parser};
use serde::Serialize;
use signal_hook::consts::{SIGINT, SIGTERM};
use std::io::{Write, stdout};
use std::num::NonZero;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

/// A match keeps about this many cores busy: five programs think at once, and then wait for the tick.
const CORES_PER_MATCH: usize = 2;

#[derive(Debug, Args)]
#[command(next_help_heading = "Your own bot")]
#[group(id = "own_bot")]
pub struct Options {
    /// Play your own program in place of A. It is started for each of five seats, with a room's link as its last argument
    #[arg(long, value_name = "COMMAND")]
    pub exec: Option<CommandLine>,
    /// First to 13 rounds, or first to 5
    #[arg(long, requires = "exec", default_value = "full", value_parser = length_parser())]
    length: MatchLength,
    /// Keep each match in the data folder, and print the links to their replays
    #[arg(long, requires = "exec")]
    replay: bool,
    /// Show all that the programs print, and not only the last lines of one that fails
    #[arg(long, requires = "exec")]
    show_output: bool,
    /// The real time that a program has to connect, and to read a view
    #[arg(long, requires = "exec", value_name = "SECONDS", default_value_t = 10)]
    #[arg(value_parser = value_parser!(u64).range(1..=86_400))]
    timeout: u64,
    /// How many matches to play at once [default: one for every two cores]
    #[arg(long, requires = "exec", value_parser = value_parser!(u8).range(1..=64))]
    jobs: Option<u8>,
}

fn length_parser() -> impl TypedValueParser<Value = MatchLength> {
    let length = |name: String| if name == "full" { MatchLength::Full } else { MatchLength::Short };
    PossibleValuesParser::new(["full", "short"]).map(length)
}

#[derive(Serialize)]
struct Report<'a> {
    #[serde(flatten)]
    win_rate: WinRate,
    matches: &'a [MatchRow],
}

/// Each pair is the program's figure, and then its opponents'.
#[derive(Serialize)]
struct MatchRow {
    seed: u64,
    map: String,
    team: Team,
    score: [u8; 2],
    kills: [u32; 2],
    ticks: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    replay: Option<String>,
    #[serde(skip)]
    skipped_answers: bool,
    #[serde(skip)]
    lacked_acknowledgements: bool,
}

pub fn run(command: CommandLine, opponents: BotKind, schedule: &Schedule, options: &Options, json: bool) -> Result<()> {
    let runtime = tokio::runtime::Builder::new_multi_thread().worker_threads(1).enable_all().build()?;
    let keeper = options.replay.then(|| ReplayKeeper::open(runtime.handle())).transpose()?;
    let runner = MatchRunner {
        command,
        timeout: Duration::from_secs(options.timeout),
        shows_output: options.show_output,
        runtime: runtime.handle().clone(),
        bar: batch::progress_bar(schedule.games()),
        is_cancelled: Default::default(),
        ticks: Default::default(),
    };
    for signal in [SIGINT, SIGTERM] {
        signal_hook::flag::register(signal, runner.is_cancelled.clone())?;
    }
    #[cfg(target_os = "linux")]
    let _reaper = super::process_group::OrphanReaper::start();

    let default_jobs = || std::thread::available_parallelism().map_or(1, NonZero::get).div_ceil(CORES_PER_MATCH);
    let pool = rayon::ThreadPoolBuilder::new().num_threads(options.jobs.map_or_else(default_jobs, usize::from));
    let play = |game| {
        let (seed, map, team) = schedule.game(game);
        let plan = TournamentMatch { seed, map: map.clone(), length: options.length, team, opponents };
        // One failure stops every match, since the figures would be of no use without it.
        play_and_keep(&runner, &plan, keeper.as_ref()).inspect_err(|_| runner.is_cancelled.store(true, Relaxed))
    };
    let outcomes = pool.build()?.install(|| batch::play_all_with(&runner.bar, schedule.games(), play));

    let (mut rows, mut failure) = (Vec::new(), None);
    for outcome in outcomes {
        match outcome {
            Ok(row) => rows.extend(row),
            Err(error) => failure = failure.or(Some(error)),
        }
    }
    let is_complete = rows.len() == schedule.games() as usize;
    if let Some(keeper) = keeper.as_ref().filter(|_| !(rows.is_empty() || (json && is_complete))) {
        print_replays(&rows, keeper)?;
    }
    failure.map_or(Ok(()), Err)?;
    ensure!(is_complete, "stopped after {} of {} matches", rows.len(), schedule.games());
    print_notes(&rows, runner.speed());
    print_report(&rows, &runner.command, opponents, json)
}

fn play_and_keep(
    runner: &MatchRunner,
    plan: &TournamentMatch,
    keeper: Option<&ReplayKeeper>,
) -> Result<Option<MatchRow>> {
    let Some(finished) = runner.play(plan)? else { return Ok(None) };
    let (result, teams) = (finished.result, [plan.team, 1 - plan.team]);
    let kills = |team| result.players.iter().filter(|player| player.team == team).map(|player| player.kills).sum();
    Ok(Some(MatchRow {
        seed: plan.seed,
        map: result.map.clone(),
        team: plan.team,
        score: teams.map(|team| result.score[team]),
        kills: teams.map(kills),
        ticks: result.ticks,
        replay: keeper.map(|keeper| keeper.keep(result, &finished.replay)).transpose()?,
        skipped_answers: finished.skipped_answers,
        lacked_acknowledgements: finished.lacked_acknowledgements,
    }))
}

fn print_replays(rows: &[MatchRow], keeper: &ReplayKeeper) -> Result<()> {
    let mut out = stdout().lock();
    writeln!(out, "The replays are in {}. To watch one, run `val` here and open its link:", keeper.folder.display())?;
    for MatchRow { seed, map, team, score: [won, lost], replay, .. } in rows {
        let (side, link) = (["attack", "defence"][*team], replay.as_deref().unwrap_or_default());
        writeln!(out, "  {link}  {won}–{lost} on {map}, seed {seed}, {side} first")?;
    }
    Ok(())
}

/// These go to standard error, so that the same matches always give the same standard output.
fn print_notes(rows: &[MatchRow], speed: f64) {
    eprintln!("Played at {speed:.1} times real time.");
    if rows.iter().any(|row| row.skipped_answers) {
        eprintln!(
            "note: some views were waited for and not answered, which is slow and may differ from run to run. \
             Answer each with a command or `seen`."
        );
    }
    if rows.iter().any(|row| row.lacked_acknowledgements) {
        eprintln!(
            "note: the program stopped acknowledging views, so a real server would have stopped sending them. \
             With no command to send, send `seen`."
        );
    }
}

fn print_report(rows: &[MatchRow], command: &CommandLine, opponents: BotKind, json: bool) -> Result<()> {
    let wins = rows.iter().filter(|row| row.score[0] > row.score[1]).count();
    let win_rate = WinRate::new(wins as f64, rows.len() as u64);
    let text = if json {
        serde_json::to_string(&Report { win_rate, matches: rows })?
    } else {
        let [won, lost] = [0, 1].map(|side| rows.iter().map(|row| u32::from(row.score[side])).sum::<u32>());
        let [kills, deaths] = [0, 1].map(|side| rows.iter().map(|row| row.kills[side]).sum::<u32>());
        format!("{}\nrounds {won}–{lost}, kills {kills}–{deaths}", summary(win_rate, command, opponents))
    };
    Ok(writeln!(stdout(), "{text}")?)
}
