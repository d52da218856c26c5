//! A soak test: honest players beside churn, stalled readers, floods and garbage, on a server of its own.
//!
//! `cargo bench --bench soak -- --minutes 30`
//!
//! It prints a line each minute, and fails if an honest seat is lost, a match panics or memory keeps growing. It reads
//! `/proc`, and so needs Linux.

use anyhow::{Context, Result, ensure};
use clap::Parser;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use serde_json::json;
use std::io::{BufRead, BufReader, Write};
use std::net::TcpStream;
use std::path::PathBuf;
use std::process::{Child, Stdio};
use std::thread::{self, sleep};
use std::time::{Duration, Instant};
use tungstenite::{ClientRequestBuilder, Message, WebSocket};
use val::shooter::clients::socket::{Address, Connection, Connector, Incoming};
use val::shooter::protocol::ClientMessage;
use val::shooter::protocol::ServerMessage;
use val::shooter::protocol::command::Command;
use val::shooter::rules::TICK;

/// Honest players in the public match. A private room has as many again.
const HONEST_PLAYERS: usize = 4;
/// How long a stalled connection is held open: longer than the server's timeout for it.
const STALL_DURATION: Duration = Duration::from_secs(120);
const TIMEOUT: Duration = Duration::from_secs(5);
/// Peak memory in the last third of the run, divided by that in the first.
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

struct Server {
    process: Child,
    port: u16,
    _data: tempfile::TempDir,
}

impl Server {
    fn start(binary: PathBuf) -> Result<Self> {
        let data = tempfile::tempdir()?;
        let mut command = std::process::Command::new(&binary);
        command.env_clear().env("HOST", "127.0.0.1").env("PORT", "0").env("FORGE_APP_DATA", data.path());
        let mut process = command.stdout(Stdio::piped()).spawn().with_context(|| format!("cannot run {binary:?}"))?;
        let mut line = String::new();
        BufReader::new(process.stdout.take().context("no output")?).read_line(&mut line)?;
        let port = line.trim().rsplit(':').next().unwrap_or_default().parse()?;
        Ok(Self { process, port, _data: data })
    }

    /// Without the binary's own pages, which the kernel evicts and reloads at will.
    fn resident_kib(&self) -> Result<u64> {
        let status = std::fs::read_to_string(format!("/proc/{}/status", self.process.id()))?;
        let line = status.lines().find_map(|line| line.strip_prefix("RssAnon:")).context("the server has ended")?;
        Ok(line.trim_end_matches("kB").trim().parse()?)
    }

    fn descriptors(&self) -> Result<usize> {
        Ok(std::fs::read_dir(format!("/proc/{}/fd", self.process.id()))?.count())
    }

    fn metrics(&self) -> Result<String> {
        let agent = ureq::Agent::config_builder().proxy(None).timeout_global(Some(TIMEOUT * 4)).build().new_agent();
        Ok(agent.get(format!("http://127.0.0.1:{}/metrics", self.port)).call()?.body_mut().read_to_string()?)
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.process.kill().and_then(|()| self.process.wait());
    }
}

/// The sum of a metric's series.
fn total(metrics: &str, name: &str) -> u64 {
    let series = metrics.lines().filter(|line| line.split([' ', '{']).next() == Some(name));
    series.filter_map(|line| line.rsplit(' ').next()?.parse::<u64>().ok()).sum()
}

struct Player {
    connection: Connection,
    seat: Option<usize>,
    snapshots: u64,
}

impl Player {
    /// Fails when the seat is lost.
    fn play(&mut self, tick: u64) -> Result<()> {
        while let Some(incoming) = self.connection.receive()? {
            match incoming {
                Incoming::Message(ServerMessage::Hello(hello)) => {
                    let seat = hello.seat.context("sent to watch")?;
                    ensure!(*self.seat.get_or_insert(seat) == seat, "moved to another seat");
                }
                Incoming::Snapshot(_) => self.snapshots += 1,
                _ => {}
            }
        }
        if tick.is_multiple_of(128) {
            self.connection.send_message(&ClientMessage::Ready { ready: true });
        }
        let (yaw, fire) = ((tick * 97) as u16, tick.is_multiple_of(40));
        self.connection.send_command(Command { yaw, forward: 1, fire, ..Command::default() });
        Ok(())
    }
}

/// Misbehaves at random, each time from a new forwarded address in the range reserved for documentation.
struct BadClient {
    port: u16,
    paths: [String; 2],
    random: Pcg32,
    held: Vec<(Instant, TcpStream)>,
}

impl BadClient {
    fn connect(&self) -> Result<TcpStream> {
        let stream = TcpStream::connect(("127.0.0.1", self.port))?;
        stream.set_read_timeout(Some(TIMEOUT))?;
        stream.set_write_timeout(Some(TIMEOUT))?;
        Ok(stream)
    }

    fn join(&mut self, query: &str) -> Result<WebSocket<TcpStream>> {
        let path = &self.paths[self.random.random_range(0..2)];
        let request = ClientRequestBuilder::new(format!("ws://127.0.0.1:{}{path}{query}", self.port).parse()?)
            .with_header("x-forwarded-for", format!("2001:db8:{:x}::1", self.random.random::<u16>()))
            .with_header("cookie", format!("val_session={:032x}", self.random.random::<u128>()));
        Ok(tungstenite::client(request, self.connect()?).ok().context("refused")?.0)
    }

    fn garbage(&mut self, max_bytes: usize) -> Vec<u8> {
        (0..self.random.random_range(1..max_bytes)).map(|_| self.random.random()).collect()
    }

    fn hold(&mut self, stream: TcpStream) {
        self.held.push((Instant::now(), stream));
    }

    /// Being cut off is expected, and is the usual error.
    fn act(&mut self) -> Result<()> {
        self.held.retain(|(since, _)| since.elapsed() < STALL_DURATION);
        match self.random.random_range(0..100) {
            0..50 => {
                let mut visitor = self.join("")?;
                let name = format!("Guest {}", self.random.random::<u16>());
                visitor.send(Message::text(json!({ "type": "name", "name": name }).to_string()))?;
                visitor.send(Message::text(json!({ "type": "chat", "text": name, "to": "all" }).to_string()))?;
                visitor.read()?;
            }
            50..56 => {
                let stalled = self.join("?format=json")?;
                self.hold(stalled.into_inner());
            }
            56..58 => {
                let mut flooder = self.join("")?;
                let request = json!({ "type": "team", "team": self.random.random_range(0..2) }).to_string();
                (0..8000).try_for_each(|_| flooder.write(Message::text(&request)))?;
                flooder.flush()?;
                self.hold(flooder.into_inner());
            }
            58..70 => {
                let mut socket = self.join("")?;
                socket.send(Message::binary(self.garbage(6000)))?;
                socket.read()?;
            }
            70..80 => {
                let mut socket = self.join("")?;
                socket.get_mut().write_all(&self.garbage(200))?;
                socket.read()?;
            }
            80..90 => self.connect()?.write_all(&self.garbage(40_000))?,
            90..97 => {
                let mut unfinished_request = self.connect()?;
                unfinished_request.write_all(b"GET / HTTP/1.1\r\nhost: ")?;
                self.hold(unfinished_request);
            }
            _ => {
                let mut never_reads = self.connect()?;
                never_reads
                    .write_all(&b"GET / HTTP/1.1\r\nhost: val\r\nx-forwarded-for: 192.0.2.1\r\n\r\n".repeat(500))?;
                self.hold(never_reads);
            }
        }
        Ok(())
    }
}

fn main() -> Result<()> {
    let Options { minutes, seed, binary, .. } = Options::parse();
    let server = Server::start(binary)?;
    let (connector, public) = (Connector::new(None)?, Address::local(server.port));
    let room = connector.create_room(&public)?;
    let join = |address| -> Result<Player> {
        let connection = connector.connect(address, Some(&connector.fetch_cookies(address)?))?;
        Ok(Player { connection, seat: None, snapshots: 0 })
    };
    let mut players = [&public, &room].repeat(HONEST_PLAYERS).into_iter().map(join).collect::<Result<Vec<_>>>()?;
    let paths = [&public, &room].map(|at| at.socket_url().replace(&format!("ws://127.0.0.1:{}", server.port), ""));
    let mut bad_client = BadClient { port: server.port, paths, random: Pcg32::seed_from_u64(seed), held: Vec::new() };

    let began = Instant::now();
    let end = began + Duration::from_mins(minutes);
    let (resident, acts) = thread::scope(|scope| {
        scope.spawn(|| {
            for tick in (0..).take_while(|_| Instant::now() < end) {
                players.retain_mut(|it| it.play(tick).inspect_err(|why| println!("a seat is lost: {why}")).is_ok());
                sleep(TICK);
            }
        });
        let misbehaving = scope.spawn(|| {
            let turns = (0..).take_while(|_| Instant::now() < end);
            turns.map(|_| drop(bad_client.act())).inspect(|()| sleep(Duration::from_millis(100))).count()
        });
        println!("minute    memory KiB  descriptors  sockets  refusals");
        let sample = |minute| {
            sleep((began + Duration::from_mins(minute)).saturating_duration_since(Instant::now()));
            let (kib, descriptors, metrics) = (server.resident_kib()?, server.descriptors()?, server.metrics()?);
            let [sockets, refusals] = ["val_sockets", "val_refusals_total"].map(|name| total(&metrics, name));
            println!("{minute:6}  {kib:12}  {descriptors:11}  {sockets:7}  {refusals:8}");
            Ok(kib)
        };
        (
            (1..=minutes).map(sample).collect::<Result<Vec<_>>>(),
            misbehaving.join().expect("the bad client does not panic"),
        )
    });

    let (resident, metrics) = (resident?, server.metrics()?);
    metrics.lines().filter(|line| line.starts_with("val_refusals")).for_each(|line| println!("{line}"));
    let peak = |samples: &[u64]| samples.iter().max().copied().unwrap_or_default();
    let third = resident.len() / 3;
    let (early, late) = (peak(&resident[..third]), peak(&resident[resident.len() - third..]));
    let (lost, panics) = (2 * HONEST_PLAYERS - players.len(), total(&metrics, "val_panics_total"));
    let slowest =
        players.iter().map(|player| player.snapshots).min().unwrap_or_default() as f64 / (60 * minutes) as f64;
    println!("{acts} hostile acts, {panics} panics, {lost} of {} honest seats lost", 2 * HONEST_PLAYERS);
    println!("the slowest honest seat had {slowest:.1} snapshots a second");
    println!("anonymous memory peaked at {early} KiB in the first third and {late} KiB in the last");
    ensure!(lost == 0 && panics == 0 && late as f64 <= early as f64 * MAX_GROWTH, "the server did not hold up");
    Ok(())
}
