//! `val load`: scripted players and spectators on the page's own protocol, all polled by one clock on one thread.

mod meter;
mod routes;
mod script;
mod visitor;

pub use meter::Report;

use crate::shooter::clients::socket::{Address, Connection, Dialler};
use crate::shooter::rules::{SEATS, TICK};
use anyhow::{Context, Result, bail};
use meter::Meter;
use routes::Atlas;
use std::sync::mpsc::{self, Receiver, Sender, TryRecvError};
use std::thread;
use std::time::{Duration, Instant};
use visitor::Visitor;

/// Each visitor has one of this many moments in the tick, since browsers are not in step either.
const SLICES: u32 = 8;
/// A clock that falls further behind than this gives the time up instead of sending a flood.
const MAX_CATCHING_UP: Duration = Duration::from_millis(100);
/// Longer than any buy phase.
const MAX_WAIT_FOR_ROUND: Duration = Duration::from_secs(45);

#[derive(Debug)]
pub struct Plan {
    pub server: Address,
    pub rooms: usize,
    /// In each room. Bots have the other seats.
    pub players: usize,
    pub spectators: usize,
    /// Time for the players to spread out, once every round is live.
    pub warm_up: Duration,
    pub measured: Duration,
}

struct Arrival {
    connection: Connection,
    /// The first in each match times its snapshots.
    is_probe: bool,
}

pub fn run(plan: &Plan, dialler: &Dialler) -> Result<Report> {
    let mut crowd = Crowd::new();
    // Those who are in keep playing while the rest connect, as the server expects of them.
    thread::scope(|scope| {
        let (door, arrivals) = mpsc::channel();
        let dialling = scope.spawn(move || dial_all(plan, dialler, &door));
        while crowd.admit(&arrivals) {
            crowd.play_slice();
        }
        dialling.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    })?;

    let waiting_since = Instant::now();
    while !crowd.visitors.iter().all(Visitor::has_settled) {
        if waiting_since.elapsed() > MAX_WAIT_FOR_ROUND {
            bail!("some matches did not start a round within {} s", MAX_WAIT_FOR_ROUND.as_secs());
        }
        crowd.play_for(TICK);
    }
    crowd.play_for(plan.warm_up);
    crowd.meter = Meter::default();
    crowd.play_for(plan.measured);
    Ok(crowd.meter.report(&crowd.visitors, plan.measured))
}

fn dial_all(plan: &Plan, dialler: &Dialler, door: &Sender<Arrival>) -> Result<()> {
    let fill = |address: &Address, count| {
        (0..count).try_for_each(|index| {
            let connection = dialler.connect(address, None).with_context(|| format!("cannot join {address}"))?;
            door.send(Arrival { connection, is_probe: index == 0 }).ok().context("the clock has stopped")
        })
    };
    for _ in 0..plan.rooms {
        let room = dialler.make_room(&plan.server).with_context(|| format!("cannot make a room at {}", plan.server))?;
        fill(&room, plan.players)?;
    }
    // Nobody watches while a seat is free.
    if plan.spectators > 0 { fill(&plan.server.at(""), SEATS + plan.spectators) } else { Ok(()) }
}

struct Crowd {
    visitors: Vec<Visitor>,
    atlas: Atlas,
    meter: Meter,
    slice: usize,
    due: Instant,
}

impl Crowd {
    fn new() -> Self {
        Self { visitors: Vec::new(), atlas: Atlas::default(), meter: Meter::default(), slice: 0, due: Instant::now() }
    }

    /// Returns whether more may come.
    fn admit(&mut self, arrivals: &Receiver<Arrival>) -> bool {
        loop {
            match arrivals.try_recv() {
                Ok(Arrival { connection, is_probe }) => {
                    self.visitors.push(Visitor::new(connection, self.visitors.len(), is_probe));
                }
                Err(error) => return error == TryRecvError::Empty,
            }
        }
    }

    fn play_for(&mut self, time: Duration) {
        let end = Instant::now() + time;
        while Instant::now() < end {
            self.play_slice();
        }
    }

    fn play_slice(&mut self) {
        thread::sleep(self.due.saturating_duration_since(Instant::now()));
        let now = Instant::now();
        self.meter.lateness.add(now.saturating_duration_since(self.due));
        self.due = if now > self.due + MAX_CATCHING_UP { now } else { self.due } + TICK / SLICES;
        self.slice = (self.slice + 1) % SLICES as usize;
        for visitor in self.visitors.iter_mut().filter(|visitor| visitor.is_probe) {
            visitor.listen(&mut self.atlas, &mut self.meter);
        }
        for visitor in self.visitors.iter_mut().skip(self.slice).step_by(SLICES as usize) {
            visitor.listen(&mut self.atlas, &mut self.meter);
            visitor.act(&mut self.meter);
        }
    }
}
