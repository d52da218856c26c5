//! A server inside the test, over real sockets, on a clock that the test moves.

use super::client::{Client, JSON};
use super::harness::Pairs;
use super::http_client::HttpClient;
use crate::heap;
use std::cell::Cell;
use std::net::IpAddr;
use std::path::Path;
use std::time::Duration;
use tempfile::NamedTempFile;
use tokio::runtime::Builder;
use tokio::sync::mpsc;
use tungstenite::Message;
use val::config::Config;
use val::log;
use val::web::Server;

/// Shorter than a tick, so that none is skipped.
const STEP: Duration = Duration::from_millis(8);

/// The server's virtual clock, which moves only when the test advances it.
pub struct VirtualClock {
    /// Asks the server to advance: the number of steps, and the length of each.
    requests: mpsc::Sender<(u32, Duration)>,
    acknowledged: std::sync::mpsc::Receiver<isize>,
    /// The server's heap use after the last advance.
    pub heap_bytes: Cell<isize>,
    log: NamedTempFile,
}

impl VirtualClock {
    pub fn advance(&self, seconds: f64) {
        self.step((seconds / STEP.as_secs_f64()) as u32, STEP);
    }

    /// All at once, as if the machine had been asleep.
    pub fn jump(&self, span: Duration) {
        self.step(1, span);
        self.advance(0.05);
    }

    fn step(&self, steps: u32, step: Duration) {
        self.requests.blocking_send((steps, step)).unwrap();
        self.heap_bytes.set(self.acknowledged.recv().unwrap());
    }

    pub fn join(&self, http: &HttpClient, cookie: &str) -> Client {
        self.connect(http, JSON, &[("cookie", cookie)])
    }

    /// The hello comes with a tick, so joining takes a little time.
    pub fn connect(&self, http: &HttpClient, path: &str, headers: Pairs) -> Client {
        self.run_during(|| Client::connect(http, path, headers).unwrap())
    }

    pub fn run_during<T: Send>(&self, work: impl FnOnce() -> T + Send) -> T {
        std::thread::scope(|scope| {
            let working = scope.spawn(work);
            while !working.is_finished() {
                self.advance(0.02);
                std::thread::sleep(Duration::from_millis(5));
            }
            working.join().unwrap()
        })
    }

    pub fn log(&self) -> String {
        std::fs::read_to_string(self.log.path()).unwrap()
    }
}

pub fn block_on<T>(work: impl Future<Output = T>) -> T {
    Builder::new_current_thread().enable_all().build().unwrap().block_on(work)
}

/// Runs `script` against a server, and then stops the server.
pub fn with_server(data: &Path, script: impl FnOnce(&HttpClient, &VirtualClock) + Send + 'static) {
    let seeds = std::sync::atomic::AtomicU64::new(1);
    with_seeded_server(data, move || seeds.fetch_add(1, std::sync::atomic::Ordering::Relaxed), script);
}

pub fn with_seeded_server(
    data: &Path,
    seeds: impl Fn() -> u64 + Send + Sync + 'static,
    script: impl FnOnce(&HttpClient, &VirtualClock) + Send + 'static,
) {
    run_server(data, seeds, std::convert::identity, script);
}

/// Every connection appears to come from `10.0.0.2`, as it would from a proxy in another container.
pub fn with_private_peer(data: &Path, script: impl FnOnce(&HttpClient, &VirtualClock) + Send + 'static) {
    run_server(data, || 1, |_| [10, 0, 0, 2].into(), script);
}

fn run_server(
    data: &Path,
    seeds: impl Fn() -> u64 + Send + Sync + 'static,
    map_peer: fn(IpAddr) -> IpAddr,
    script: impl FnOnce(&HttpClient, &VirtualClock) + Send + 'static,
) {
    let config = Config::read(|name| match name {
        "HOST" => Some("127.0.0.1".into()),
        "PORT" => Some("0".into()),
        "FORGE_APP_DATA" => Some(data.into()),
        _ => None,
    });
    let log = NamedTempFile::new().unwrap();
    let _logging = tracing::subscriber::set_default(log::subscriber(log::Format::Text, log.reopen().unwrap()));
    block_on(async {
        let server = Server::with_seeds(config.unwrap(), seeds).await.unwrap().with_peer_mapping(map_peer);
        let http = HttpClient { address: server.address() };
        let (requests, mut requested) = mpsc::channel(1);
        let (acknowledge, acknowledged) = std::sync::mpsc::channel();
        let clock = VirtualClock { requests, acknowledged, heap_bytes: Cell::new(0), log };
        tokio::time::pause();
        // While a blocking task runs, tokio does not move a paused clock by itself.
        let script = tokio::task::spawn_blocking(move || script(&http, &clock));
        let drive_clock = async {
            while let Some((steps, step)) = requested.recv().await {
                for _ in 0..steps {
                    tokio::time::advance(step).await;
                    tokio::task::yield_now().await;
                }
                acknowledge.send(heap::held()).unwrap();
            }
            tokio::time::resume();
        };
        server.run(drive_clock).await.unwrap();
        script.await.unwrap();
    });
}

/// Reads every message that has arrived, which also answers pings.
pub fn drain(client: &mut Client) -> Vec<Message> {
    client.socket.get_ref().0.set_nonblocking(true).unwrap();
    let messages = std::iter::from_fn(|| client.socket.read().ok()).collect();
    client.socket.get_ref().0.set_nonblocking(false).unwrap();
    messages
}
