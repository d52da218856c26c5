//! A soak test: honest players in every mode, beside churn, stalled readers, floods and garbage, on a server of its own.
//!
//! `cargo bench --bench soak -- --minutes 30`
//!
//! The first third of the run has a restart every half minute. It prints a line as often, and fails if an honest seat is
//! lost, a match panics or memory keeps growing. It reads `/proc`, and so needs Linux.

mod bad_client;
mod browsing;
mod player;
mod server;

use anyhow::{Result, ensure};
use bad_client::BadClient;
use clap::Parser;
use player::Player;
use rustix::process::Signal;
use server::Server;
use std::path::PathBuf;
use std::thread::{self, sleep};
use std::time::{Duration, Instant};
use val::shooter::clients::socket::{Address, Connector};
use val::shooter::rules::TICK;

const PERIOD: Duration = Duration::from_secs(30);
const BAD_ACT_INTERVAL: Duration = Duration::from_millis(100);
const BROWSING_INTERVAL: Duration = Duration::from_secs(10);
const ROOMS: [&str; 3] = [r#"{"length": "short"}"#, r#"{"lobby": true}"#, r#"{"mode": "deathmatch"}"#];
/// Peak memory in the last third of the run, divided by that in the second.
const MAX_GROWTH: f64 = 1.25;

#[derive(Parser)]
struct Options {
    #[arg(long, default_value_t = 3, value_parser = clap::value_parser!(u64).range(3..=1440))]
    minutes: u64,
    #[arg(long, default_value_t = 1)]
    seed: u64,
    #[arg(long, default_value = env!("CARGO_BIN_EXE_val"))]
    binary: PathBuf,
    /// `cargo bench` passes it.
    #[arg(long, hide = true)]
    bench: bool,
}

struct Visitors {
    port: u16,
    players: Vec<Player>,
    bad_client: BadClient,
    bad_acts: u64,
}

impl Visitors {
    fn join(connector: &Connector, port: u16, seed: u64) -> Result<Self> {
        let home = Address::local(port);
        // Each match's address, how many honest players it has, and whether it outlives a restart.
        let mut matches = vec![
            (home.clone(), 4, true),
            (home.with_path("/deathmatch"), 2, false),
            (home.with_path("/range"), 1, false),
        ];
        for options in ROOMS {
            let code = browsing::post(port, "/api/rooms", options, "code")?;
            matches.push((home.with_path(&format!("/r/{code}")), 2, true));
        }
        let mut players = Vec::new();
        for (address, count, is_stored) in &matches {
            for _ in 0..*count {
                players.push(Player::join(connector, address, *is_stored)?);
            }
        }
        let origin = format!("ws://127.0.0.1:{port}");
        let paths = matches.iter().map(|(address, ..)| address.socket_url().replace(&origin, "")).collect();
        Ok(Self { port, players, bad_client: BadClient::new(port, paths, seed), bad_acts: 0 })
    }

    fn run_for(&mut self, duration: Duration) -> Result<()> {
        let end = Instant::now() + duration;
        let turns = || (0..).take_while(move |_| Instant::now() < end);
        thread::scope(|scope| {
            scope.spawn(|| {
                for tick in turns() {
                    self.players.retain_mut(|player| {
                        player.play(tick).inspect_err(|why| println!("lost at {}: {why}", player.address)).is_ok()
                    });
                    sleep(TICK);
                }
            });
            scope.spawn(|| {
                for _ in turns() {
                    let _ = self.bad_client.act();
                    self.bad_acts += 1;
                    sleep(BAD_ACT_INTERVAL);
                }
            });
            turns().try_for_each(|_| {
                browsing::browse(self.port)?;
                sleep(BROWSING_INTERVAL.min(end.saturating_duration_since(Instant::now())));
                Ok(())
            })
        })
    }
}

fn main() -> Result<()> {
    let Options { minutes, seed, binary, .. } = Options::parse();
    let mut server = Server::start(binary)?;
    let connector = Connector::new(None)?;
    let mut visitors = Visitors::join(&connector, server.port, seed)?;
    let honest_players = visitors.players.len();
    let periods = (60 * minutes / PERIOD.as_secs()) as usize;
    let third = periods / 3;

    let (mut resident, mut panics, mut refusals) = (Vec::new(), 0, 0);
    println!("seconds  memory KiB  descriptors  sockets");
    for period in 1..=periods {
        visitors.run_for(PERIOD)?;
        let (kib, descriptors, sockets) =
            (server.resident_kib()?, server.descriptors()?, server.metric("val_sockets")?);
        println!("{:7}  {kib:10}  {descriptors:11}  {sockets:7}", period as u64 * PERIOD.as_secs());
        resident.push(kib);
        if period <= third || period == periods {
            panics += server.metric("val_panics_total")?;
            refusals += server.metric("val_refusals_total")?;
        }
        if period <= third {
            server.restart(if period.is_multiple_of(2) { Signal::KILL } else { Signal::TERM })?;
            visitors.players.iter_mut().try_for_each(|player| player.rejoin(&connector))?;
        }
    }

    let peak = |samples: &[u64]| samples.iter().max().copied().unwrap_or_default();
    let (early, late) = (peak(&resident[third..2 * third]), peak(&resident[2 * third..]));
    let lost = honest_players - visitors.players.len();
    let fewest_snapshots = visitors.players.iter().map(|player| player.snapshots).min().unwrap_or_default();
    println!("{third} restarts, {} hostile acts and {refusals} refusals", visitors.bad_acts);
    println!("{panics} panics, and {lost} of {honest_players} honest seats lost");
    println!("the slowest honest seat had {:.1} snapshots a second", fewest_snapshots as f64 / (60 * minutes) as f64);
    println!("anonymous memory peaked at {early} KiB in the second third and {late} KiB in the last");
    ensure!(lost == 0 && panics == 0 && late as f64 <= early as f64 * MAX_GROWTH, "the server did not hold up");
    Ok(())
}
