//! How late ticks are while 100 rooms end a round together, against the rest of that round:
//! `cargo bench --bench round_ends`. The rooms share a seed, so their bots play the same match.

use anyhow::{Context, Result};
use serde_json::{Value, json};
use std::collections::BTreeMap;
use std::net::{SocketAddr, TcpStream};
use std::time::Duration;
use tungstenite::{Message, WebSocket};
use val::config::Config;
use val::web::Server;

const ROUNDS: u64 = 3;
const SAMPLE_INTERVAL: Duration = Duration::from_millis(250);
/// A checkpoint is written as a round is decided, and another as the next begins five seconds later.
const SAMPLES_PER_ROUND_END: usize = 28;
const LATENESS_SERIES: &str = "val_tick_lateness_seconds_bucket{le=\"";

/// How many ticks were no later than each bound, in microseconds.
type Histogram = BTreeMap<u64, u64>;

struct Site {
    address: SocketAddr,
    agent: ureq::Agent,
}

impl Site {
    fn get(&self, path: &str) -> Result<String> {
        Ok(self.agent.get(format!("http://{}{path}", self.address)).call()?.body_mut().read_to_string()?)
    }

    /// A room in its lobby, whose host is on the bench.
    fn open_room(&self, is_listed: bool) -> Result<WebSocket<TcpStream>> {
        let options = json!({ "lobby": true, "listed": is_listed }).to_string();
        let mut made = self.agent.post(format!("http://{}/api/rooms", self.address)).send(options)?;
        let made: Value = serde_json::from_str(&made.body_mut().read_to_string()?)?;
        let url = format!("ws://{}/r/{}/ws", self.address, made["code"].as_str().context("no code")?);
        let (mut socket, _) = tungstenite::client(url, TcpStream::connect(self.address)?)?;
        socket.send(Message::text(r#"{"type": "bench"}"#))?;
        socket.get_ref().set_nonblocking(true)?;
        Ok(socket)
    }

    fn rounds_decided(&self) -> Result<u64> {
        let list: Value = serde_json::from_str(&self.get("/api/rooms")?)?;
        let room = list["rooms"].as_array().into_iter().flatten().find(|room| room["public"] == false);
        Ok(room.and_then(|room| room["score"].as_array()).into_iter().flatten().filter_map(Value::as_u64).sum())
    }

    fn lateness(&self) -> Result<Histogram> {
        let bucket = |line: &str| {
            let (bound, count) = line.strip_prefix(LATENESS_SERIES)?.split_once("\"} ")?;
            Some(((bound.parse::<f64>().ok()? * 1e6).round() as u64, count.parse().ok()?))
        };
        Ok(self.get("/metrics")?.lines().filter_map(bucket).collect())
    }
}

fn describe(name: &str, histogram: &Histogram) {
    let total = histogram.values().copied().max().unwrap_or(0);
    let bound = |share: f64| {
        let found = histogram.iter().find(|&(_, &count)| count as f64 >= total as f64 * share);
        Duration::from_micros(found.map_or(0, |(&bound, _)| bound))
    };
    let (usual, worst) = (bound(0.99), bound(1.0));
    println!("{name}: {total} ticks, 99% began within {usual:?} of when they were due, and all within {worst:?}");
}

fn measure(address: SocketAddr, rooms: usize) -> Result<()> {
    let site = Site { address, agent: ureq::Agent::config_builder().proxy(None).build().new_agent() };
    let mut sockets = (0..rooms).map(|room| site.open_room(room == 0)).collect::<Result<Vec<_>>>()?;
    std::thread::sleep(Duration::from_secs(1));
    for socket in &mut sockets {
        socket.send(Message::text(r#"{"type": "start"}"#))?;
    }
    std::thread::sleep(Duration::from_secs(2));

    let (mut samples, mut round_ends) = (Vec::new(), Vec::<usize>::new());
    while round_ends.get(ROUNDS as usize - 1).is_none_or(|last| samples.len() <= last + SAMPLES_PER_ROUND_END) {
        std::thread::sleep(SAMPLE_INTERVAL);
        sockets.iter_mut().for_each(|socket| while socket.read().is_ok() {});
        samples.push(site.lateness()?);
        if site.rounds_decided()? > round_ends.len() as u64 {
            // The list is up to half a second behind.
            round_ends.push(samples.len() - 4);
        }
    }

    let (mut playing, mut ending) = (Histogram::new(), Histogram::new());
    for (index, pair) in samples.windows(2).enumerate() {
        let is_ending = round_ends.iter().any(|&end| (end..end + SAMPLES_PER_ROUND_END).contains(&index));
        let histogram = if is_ending { &mut ending } else { &mut playing };
        pair[1].iter().for_each(|(bound, count)| *histogram.entry(*bound).or_default() += count - pair[0][bound]);
    }
    describe(&format!("{rooms} rooms playing"), &playing);
    describe(&format!("{rooms} rooms ending a round together, {ROUNDS} times"), &ending);
    Ok(())
}

#[tokio::main]
async fn main() -> Result<()> {
    let rooms = std::env::var("VAL_BENCH_ROOMS").map_or(Ok(100), |rooms| rooms.parse())?;
    let data = tempfile::tempdir()?;
    let config = Config::read(|name| match name {
        "HOST" => Some("127.0.0.1".into()),
        "PORT" => Some("0".into()),
        "FORGE_APP_DATA" => Some(data.path().into()),
        _ => None,
    })?;
    let server = Server::open_with_seeds(config, || 1).await?;
    let address = server.address();
    let mut measured = Ok(Ok(()));
    server.run(async { measured = tokio::task::spawn_blocking(move || measure(address, rooms)).await }).await?;
    measured?
}
