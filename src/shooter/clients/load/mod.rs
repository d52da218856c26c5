//! `val load`: scripted players and spectators on the page's own protocol, all polled by one clock on one thread.

mod client;
mod metrics;
mod routes;
mod script;

pub use metrics::Report;

use crate::shooter::clients::socket::{Address, Connection, Connector};
use crate::shooter::rules::{SEATS, TICK};
use anyhow::{Context, Result, bail};
use client::Client;
use metrics::Metrics;
use routes::RouteCache;
use std::sync::mpsc::{self, Receiver, Sender, TryRecvError};
use std::thread;
use std::time::{Duration, Instant};

/// The tick is divided into this many slices, and each client sends in one, since browsers are not in step either.
const SLICES: u32 = 8;
/// A clock that falls further behind than this skips the lost time instead of sending a flood.
const MAX_LAG: Duration = Duration::from_millis(100);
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

struct NewConnection {
    connection: Connection,
    /// The first in each match times its snapshots.
    is_probe: bool,
}

pub fn run(plan: &Plan, connector: &Connector) -> Result<Report> {
    let mut generator = LoadGenerator::new();
    // Connected clients keep playing while the rest connect, as the server expects of them.
    thread::scope(|scope| {
        let (sender, receiver) = mpsc::channel();
        let connecting = scope.spawn(move || connect_all(plan, connector, &sender));
        while generator.accept(&receiver) {
            generator.play_slice();
        }
        connecting.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    })?;

    // A round that started early would make latecomers to a room wait for the next.
    generator.may_ready = true;
    let waiting_since = Instant::now();
    while !generator.clients.iter().all(Client::is_ready_to_measure) {
        if waiting_since.elapsed() > MAX_WAIT_FOR_ROUND {
            bail!("some matches did not start a round within {} s", MAX_WAIT_FOR_ROUND.as_secs());
        }
        generator.play_for(TICK);
    }
    generator.play_for(plan.warm_up);
    generator.metrics = Metrics::default();
    generator.play_for(plan.measured);
    let outcomes: Vec<_> = generator.clients.iter().map(|client| (client.role, client.error())).collect();
    Ok(generator.metrics.report(&outcomes, plan.measured))
}

fn connect_all(plan: &Plan, connector: &Connector, sender: &Sender<NewConnection>) -> Result<()> {
    let fill = |address: &Address, count| {
        (0..count).try_for_each(|index| {
            let connection = connector.connect(address, None).with_context(|| format!("cannot join {address}"))?;
            sender.send(NewConnection { connection, is_probe: index == 0 }).ok().context("the clock has stopped")
        })
    };
    for _ in 0..plan.rooms {
        let room =
            connector.create_room(&plan.server).with_context(|| format!("cannot make a room at {}", plan.server))?;
        fill(&room, plan.players)?;
    }
    // Nobody spectates while a seat is free.
    if plan.spectators > 0 { fill(&plan.server.with_path(""), SEATS + plan.spectators) } else { Ok(()) }
}

struct LoadGenerator {
    clients: Vec<Client>,
    route_cache: RouteCache,
    metrics: Metrics,
    /// Every client has connected.
    may_ready: bool,
    slice: usize,
    due: Instant,
}

impl LoadGenerator {
    fn new() -> Self {
        Self {
            clients: Vec::new(),
            route_cache: RouteCache::default(),
            metrics: Metrics::default(),
            may_ready: false,
            slice: 0,
            due: Instant::now(),
        }
    }

    /// Returns whether more may come.
    fn accept(&mut self, receiver: &Receiver<NewConnection>) -> bool {
        loop {
            match receiver.try_recv() {
                Ok(NewConnection { connection, is_probe }) => {
                    self.clients.push(Client::new(connection, self.clients.len(), is_probe));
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
        self.metrics.lateness.add(now.saturating_duration_since(self.due));
        self.due = if now > self.due + MAX_LAG { now } else { self.due } + TICK / SLICES;
        self.slice = (self.slice + 1) % SLICES as usize;
        for client in self.clients.iter_mut().filter(|client| client.is_probe) {
            client.receive(&mut self.route_cache, &mut self.metrics);
        }
        for client in self.clients.iter_mut().skip(self.slice).step_by(SLICES as usize) {
            client.receive(&mut self.route_cache, &mut self.metrics);
            client.send(self.may_ready, &mut self.metrics);
        }
    }
}
