//! One match of `val tournament --exec`: starts the programs, plays it, and stops them.

use super::command_line::CommandLine;
use super::process_group::ProcessGroup;
use super::program::Program;
use crate::shooter::arena::TournamentMatch;
use crate::shooter::protocol::sanitize_server_text;
use crate::shooter::rules::{Seat, TICKS_PER_SECOND};
use crate::web::lockstep::{Fault, FinishedMatch, LockstepMatch, Supervisor};
use anyhow::{Context, Result, anyhow};
use indicatif::ProgressBar;
use std::collections::BTreeMap;
use std::io::{Write, stderr};
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::time::{Duration, Instant};
use tokio::runtime::Handle;

/// How long programs have to exit by themselves once their sockets are closed, and for their last output to arrive.
const EXIT_GRACE: Duration = Duration::from_secs(1);

/// What all of a tournament's matches share.
pub struct MatchRunner {
    pub command: CommandLine,
    pub timeout: Duration,
    pub shows_output: bool,
    pub runtime: Handle,
    pub bar: ProgressBar,
    pub is_cancelled: Arc<AtomicBool>,
    pub ticks: AtomicU64,
}

struct Team<'a> {
    runner: &'a MatchRunner,
    programs: BTreeMap<Seat, Program>,
}

impl MatchRunner {
    /// None if the tournament was stopped first.
    pub fn play(&self, plan: &TournamentMatch) -> Result<Option<FinishedMatch>> {
        if self.is_cancelled.load(Relaxed) {
            return Ok(None);
        }
        let lockstep = LockstepMatch::open(plan, self.timeout, &self.runtime)?;
        let group = ProcessGroup::new().context("cannot make a process group for the programs")?;
        let programs = lockstep.links().map(|(seat, link)| Ok((seat, self.start(seat, link, &group)?)));
        let mut team = Team { runner: self, programs: programs.collect::<Result<_>>()? };

        let outcome = lockstep.play(&mut team);
        if outcome.is_ok() {
            let deadline = Instant::now() + EXIT_GRACE;
            team.programs.values().for_each(|program| program.await_end(deadline));
        }
        team.programs.values_mut().for_each(Program::kill);
        drop(group);
        match outcome {
            Ok(finished) => Ok(Some(finished)),
            Err((_, Fault::Cancelled)) => Ok(None),
            Err((seat, fault)) => Err(self.report(plan, seat, &fault, &team.programs[&seat])),
        }
    }

    /// Game time played, as a multiple of the real time that it took.
    pub fn speed(&self) -> f64 {
        self.ticks.load(Relaxed) as f64 / f64::from(TICKS_PER_SECOND) / self.bar.elapsed().as_secs_f64()
    }

    fn start(&self, seat: Seat, link: &str, group: &ProcessGroup) -> Result<Program> {
        let bar = self.bar.clone();
        let show = move |line: &str| bar.suspend(|| _ = writeln!(stderr(), "seat {seat}: {line}"));
        Program::start(self.command.with_last_argument(link), group, self.shows_output.then_some(show))
            .with_context(|| format!("{} cannot be started", self.name(seat)))
    }

    fn name(&self, seat: Seat) -> String {
        format!("`{}` in seat {seat}", sanitize_server_text(&self.command.to_string()))
    }

    fn report(&self, plan: &TournamentMatch, seat: Seat, fault: &Fault, program: &Program) -> anyhow::Error {
        program.await_end(Instant::now() + EXIT_GRACE);
        let output = match &program.last_lines()[..] {
            [] => "It printed nothing.".to_owned(),
            lines => format!("Its last output:\n  | {}", lines.join("\n  | ")),
        };
        // A fault may quote the program's own message.
        let (name, fault) = (self.name(seat), sanitize_server_text(&fault.to_string()));
        anyhow!("{name} {fault}\nThat was on {} with seed {}. {output}", plan.map.name, plan.seed)
    }
}

impl Supervisor for Team<'_> {
    fn check_cancelled(&self) -> Result<(), Fault> {
        if self.runner.is_cancelled.load(Relaxed) { Err(Fault::Cancelled) } else { Ok(()) }
    }

    fn check_running(&mut self, seat: Seat) -> Result<(), Fault> {
        match self.programs.get_mut(&seat).and_then(Program::exit_status) {
            Some(status) if status.success() => Err(Fault::Exited("exited before the match was over".to_owned())),
            Some(status) => Err(Fault::Exited(format!("crashed ({status})"))),
            None => Ok(()),
        }
    }

    fn on_tick(&mut self) {
        let ticks = self.runner.ticks.fetch_add(1, Relaxed) + 1;
        if ticks.is_multiple_of(TICKS_PER_SECOND.into()) {
            let seconds = ticks / u64::from(TICKS_PER_SECOND);
            let (minutes, speed) = (seconds / 60, self.runner.speed());
            self.runner.bar.set_message(format!(", {minutes}:{:02} played at {speed:.1}× real time", seconds % 60));
        }
    }
}
