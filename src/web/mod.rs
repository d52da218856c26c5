//! The web server: HTTP routes, sessions, connection and rate limits, and the tasks that run games over WebSockets.

mod assets;
mod body;
mod creation_limiter;
mod editor;
mod headers;
mod history;
mod limiter;
mod listener;
pub mod lockstep;
mod maps;
mod matchmaker;
mod metrics;
mod observers;
mod overload;
mod page;
mod proxy;
mod quota;
mod record;
mod reply;
mod request_context;
mod room;
mod room_handle;
mod room_links;
mod room_list;
mod room_persistence;
mod room_routes;
mod room_summary;
mod rooms;
mod routes;
mod session;
mod shared_link;
mod socket;
mod socket_pair;
mod stored_rooms;
mod stream;
mod tick_clock;
mod tick_scheduler;
mod tickets;
mod timeouts;
mod tls;
mod transport;
mod wars;
mod work_queue;

pub use page::RoundBanner;
pub use session::player_id;

use crate::config::Config;
use crate::shooter::arena::Settings;
use crate::store::{Recorder, RoomStore, Store};
use anyhow::{Result, bail, ensure};
use assets::Script;
use limiter::ConnectionLimiter;
use listener::Service;
use maps::{MapLoader, MapService};
use matchmaker::Matchmaker;
use metrics::Metrics;
use proxy::ProxyPolicy;
use room::{RoomContext, Seeds};
use rooms::RoomRegistry;
use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::sync::Arc;
use std::time::Duration;
use tick_scheduler::TickScheduler;
use tickets::Tickets;
use tls::{Https, HttpsServer};
use tokio::net::TcpListener;
use tokio::runtime::Handle;
use tokio::task::JoinHandle;
use tokio::time::timeout;
use tracing::info;
use work_queue::{Priority, ThreadPool};

/// Hosts commonly allow five seconds between SIGTERM and SIGKILL.
const SHUTDOWN_TIMEOUT: Duration = Duration::from_secs(4);
const VERSION: &str = env!("CARGO_PKG_VERSION");

/// The state that all request handlers share.
struct AppState {
    config: Config,
    store: Store,
    script: &'static Script,
    rooms: Arc<RoomRegistry>,
    matchmaker: Arc<Matchmaker>,
    tickets: Arc<Tickets>,
    wars: Arc<wars::GameRegistry>,
    maps: MapService,
    limiter: Arc<ConnectionLimiter>,
    record_uploads: creation_limiter::CreationLimiter,
    proxies: ProxyPolicy,
    metrics: Arc<Metrics>,
    https: Option<Arc<Https>>,
}

pub struct Server {
    address: SocketAddr,
    listener: TcpListener,
    https_server: Option<HttpsServer>,
    app: Arc<AppState>,
    /// The tasks that store results and rooms.
    storing: [JoinHandle<()>; 2],
    map_peer: fn(IpAddr) -> IpAddr,
}

impl Server {
    /// Binds the port and opens the database.
    pub async fn open(config: Config) -> Result<Self> {
        Self::open_with_seeds(config, || u64::from_le_bytes(random_bytes())).await
    }

    /// The same, with each match's seed taken from `seeds`.
    pub async fn open_with_seeds(config: Config, seeds: impl Fn() -> u64 + Send + Sync + 'static) -> Result<Self> {
        Self::start(config, TickScheduler::on_every_core()?, Arc::new(seeds)).await
    }

    /// The same again, but ticking on the caller's runtime and by its clock.
    pub async fn with_seeds(config: Config, seeds: impl Fn() -> u64 + Send + Sync + 'static) -> Result<Self> {
        Self::start(config, TickScheduler::on(vec![Handle::current()]), Arc::new(seeds)).await
    }

    async fn start(config: Config, scheduler: Arc<TickScheduler>, seeds: Seeds) -> Result<Self> {
        let library = maps::load_library(config.maps.as_deref())?;
        let https_server = config.https.as_ref().map(|https| HttpsServer::bind(&config, https)).transpose()?;
        let https = https_server.as_ref().map(|server| server.https.clone());
        // With a domain, plain HTTP is for this machine alone: `val tty`, health checks and metrics.
        let host = if https.is_some() { Some(Ipv4Addr::LOCALHOST.into()) } else { config.host };
        let listener = listener::bind(host, config.port, "PORT")?;
        let store = Store::open(&config.data).await?.with_budgets(config.budgets);
        let (recorder, recording) = Recorder::start(store.clone());
        let script = &*assets::SHOOTER;
        let build = format!("{VERSION} {} {}", script.build, config.commit.as_deref().unwrap_or_default());
        let (room_store, saving) = RoomStore::start(store.clone(), build)?;
        let peers_stopped = room_store.peers_stopped();
        let settings = Settings {
            mode: Default::default(),
            seats_per_address: config.seats_per_address,
            bots: config.bots,
            build: &script.build,
            maps: library,
            address_salt: store.owner_salt().to_vec().leak(),
        };
        let (limiter, metrics) = (ConnectionLimiter::new(&config), Metrics::new());
        let (map_loader, background) = (MapLoader::new(store.clone()), ThreadPool::new(Priority::Lowest));
        let maps = MapService::new(&config, library, map_loader.clone(), &background);
        let tickets = Tickets::new(config.second_sockets, metrics.clone());
        let context = RoomContext {
            settings,
            seeds,
            recorder,
            room_store,
            map_loader,
            tickets: tickets.clone(),
            metrics: metrics.clone(),
            scheduler,
        };
        let rooms = RoomRegistry::new(&config, context);
        rooms.resume_main_match(peers_stopped).await;
        let matchmaker = Matchmaker::new(rooms.clone(), metrics.clone());
        let wars = wars::GameRegistry::new(store.clone(), &background, metrics.clone(), &assets::WARS.build);
        let proxies = ProxyPolicy::new(&config);
        let app = Arc::new(AppState {
            https,
            config,
            wars,
            maps,
            record_uploads: record::upload_limiter(),
            store,
            script,
            rooms,
            matchmaker,
            tickets,
            limiter,
            proxies,
            metrics,
        });
        Ok(Self {
            address: listener.local_addr()?,
            listener,
            https_server,
            app,
            storing: [recording, saving],
            map_peer: std::convert::identity,
        })
    }

    /// Lets a test, which can connect only from loopback, appear to come from another network.
    #[must_use]
    pub fn with_peer_mapping(self, map_peer: fn(IpAddr) -> IpAddr) -> Self {
        Self { map_peer, ..self }
    }

    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// With a domain, gives the site's address once there is a certificate for it.
    pub fn https_url(&self) -> Option<impl Future<Output = url::Url> + use<>> {
        self.app.https.clone().map(Https::url_when_ready)
    }

    /// Serves until `stop`, then closes every socket and stores what is pending. Fails if the database cannot be written.
    pub async fn run(self, stop: impl Future<Output = ()>) -> Result<()> {
        info!(version = VERSION, port = self.address.port(), "serving");
        let serve_https = async {
            match self.https_server {
                Some(server) => server.run(&self.app, self.map_peer).await,
                None => std::future::pending().await,
            }
        };
        tokio::select! {
            never = listener::accept(self.listener, Service::Http, &self.app, self.map_peer) => match never {},
            never = serve_https => match never {},
            () = stop => info!("stopping"),
        }
        let shutdown = async {
            tokio::join!(self.app.rooms.close(), self.app.wars.close());
            for task in self.storing {
                let _ = task.await;
            }
            let is_writable = self.app.store.is_writable().await;
            self.app.store.close().await;
            is_writable
        };
        let Ok(is_writable) = timeout(SHUTDOWN_TIMEOUT, shutdown).await else {
            bail!("the database cannot be written (finished matches lost: {})", self.app.store.pending());
        };
        ensure!(is_writable, "the database cannot be written");
        Ok(())
    }
}

/// An unguessable code for a link: 80 random bits, as 16 letters and digits.
fn random_code() -> String {
    data_encoding::BASE32_DNSSEC.encode(&random_bytes::<10>())
}

/// Cryptographically secure, for sessions, nonces and seeds.
fn random_bytes<const N: usize>() -> [u8; N] {
    let mut bytes = [0; N];
    getrandom::fill(&mut bytes).expect("the system has a source of randomness");
    bytes
}
