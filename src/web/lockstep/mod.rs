//! A match in lockstep with users' programs: it ticks as soon as every one of them has answered its view.
//!
//! Programs are waited for one after another, lowest seat first, while they all think at once. So their messages reach
//! the arena in the same order on every run, and the waiting thread is woken by only one socket.

mod answers;
mod links;
mod program_socket;

use crate::shooter::arena::{TournamentArena, TournamentMatch};
use crate::shooter::replay::{self, MatchResult};
use crate::shooter::rules::Seat;
use answers::MAX_SILENT_SECONDS;
use links::Link;
use program_socket::ProgramSocket;
use std::io;
use std::time::{Duration, Instant};
use tokio::runtime::Handle;

/// Why a match cannot go on. Each but the first reads on from the program's name.
#[derive(Debug, thiserror::Error)]
pub enum Fault {
    #[error("was stopped")]
    Cancelled,
    #[error("{0}")]
    Exited(String),
    #[error("did not open its socket within {0:?}. Its last argument is a link, and the socket is at LINK/ws")]
    NeverConnected(Duration),
    #[error("closed its socket, and did not come back")]
    Disconnected,
    #[error("hung: it did not answer a view within {0:?}")]
    Hung(Duration),
    #[error("hung: it sent nothing through {MAX_SILENT_SECONDS} s of game time. With no command to send, send `seen`")]
    Silent,
    #[error("sent a message that cannot be read: {0}")]
    Nonsense(String),
    #[error("sent more than 1,000 messages for each second of game time")]
    Flood,
    #[error("cannot be listened to: {0}")]
    Io(#[from] io::Error),
}

/// What a match needs of whoever runs the programs.
pub trait Supervisor {
    /// Fails once the tournament has been stopped.
    fn check_cancelled(&self) -> Result<(), Fault>;
    /// Fails if this seat's program has ended.
    fn check_running(&mut self, seat: Seat) -> Result<(), Fault>;
    fn on_tick(&mut self);
}

pub struct FinishedMatch {
    pub result: MatchResult,
    pub replay: Vec<u8>,
    /// The match went on at least once without an answer that might still have come.
    pub skipped_answers: bool,
    /// A program left so many views unacknowledged that a server would have stopped sending them.
    pub lacked_acknowledgements: bool,
}

pub struct LockstepMatch {
    arena: TournamentArena,
    links: Vec<Link>,
    /// The real time that a program has to connect, and to answer.
    timeout: Duration,
}

impl LockstepMatch {
    /// Listens on loopback. `runtime` answers the programs' HTTP requests.
    pub fn open(plan: &TournamentMatch, timeout: Duration, runtime: &Handle) -> anyhow::Result<Self> {
        Ok(Self { arena: TournamentArena::new(plan), links: links::open(plan.program_seats(), runtime)?, timeout })
    }

    /// Each seat has a link of its own, so a socket says which program opened it.
    pub fn links(&self) -> impl Iterator<Item = (Seat, &str)> {
        self.links.iter().map(|link| (link.seat, link.url.as_str()))
    }

    pub fn play(self, supervisor: &mut impl Supervisor) -> Result<FinishedMatch, (Seat, Fault)> {
        let Self { mut arena, links, timeout } = self;
        let mut programs = Vec::new();
        for link in links {
            let seat = link.seat;
            programs.push(ProgramSocket::accept(link, timeout, &mut arena, supervisor).map_err(|fault| (seat, fault))?);
        }
        let pinged_at = Instant::now();
        for_each(&mut programs, |program| program.await_first_pong(pinged_at, &mut arena, supervisor))?;

        let (mut setup, mut frames) = (None, Vec::new());
        let result = loop {
            let result = arena.tick();
            supervisor.on_tick();
            if let Some(chunk) = arena.take_replay_chunk() {
                setup = setup.or(chunk.setup);
                frames.extend(chunk.bytes);
            }
            programs.iter_mut().for_each(|program| program.send_view(&mut arena));
            if let Some(result) = result {
                break result;
            }
            let sent_at = Instant::now();
            for_each(&mut programs, |program| program.await_answer(sent_at, &mut arena, supervisor))?;
        };

        let mut replay = replay::header(&setup.expect("a finished match has frames"), &result, &[]);
        replay.extend(frames);
        let skipped_answers = programs.iter().any(|program| program.skipped_answers);
        let lacked_acknowledgements = programs.iter().any(|program| program.lacked_acknowledgements);
        programs.into_iter().for_each(ProgramSocket::close);
        Ok(FinishedMatch { result, replay, skipped_answers, lacked_acknowledgements })
    }
}

fn for_each(
    programs: &mut [ProgramSocket],
    mut step: impl FnMut(&mut ProgramSocket) -> Result<(), Fault>,
) -> Result<(), (Seat, Fault)> {
    programs.iter_mut().try_for_each(|program| step(program).map_err(|fault| (program.seat(), fault)))
}
