//! Creates games of VibeWars, and routes each new socket to its game's task.

use super::coach::Coach;
use super::connection::NewConnection;
use super::game_task;
use super::limits::{NEW_GAMES_IN_TOTAL, NEW_GAMES_PER_ADDRESS, SENT_KIB};
use super::puzzle_cache::PuzzleCache;
use crate::engine::client_address::ClientAddress;
use crate::store::{Owner, Store};
use crate::wars::session::{Opening, SavedGame, Seeds};
use crate::web::creation_limiter::{AddressLimiters, CreationLimiter, RateExceeded};
use crate::web::metrics::{Metrics, RefusalKind};
use crate::web::socket::accept_and_close;
use crate::web::work_queue::{ThreadPool, WorkQueue};
use crate::web::{random_bytes, random_code, session};
use parking_lot::Mutex;
use std::collections::HashMap;
use std::sync::Arc;
use tokio::sync::mpsc::{self, error::TrySendError};
use tokio::task::JoinSet;
use tokio::time::Instant;
use tungstenite::protocol::frame::coding::CloseCode;

const MAX_OPEN_GAMES: usize = 500;
const MAX_QUEUED_CONNECTIONS: usize = 16;

#[derive(Debug, thiserror::Error)]
pub enum CreateError {
    #[error("Your address has started many games lately. Try again in two minutes.")]
    AddressRate,
    #[error("Too many games are being started. Try again in a moment.")]
    TotalRate,
    #[error("The server cannot save a new game just now. Try again in a moment.")]
    CannotSave,
}

#[derive(Default)]
struct OpenGames {
    /// By game id, where to send a new connection.
    senders: HashMap<String, mpsc::Sender<NewConnection>>,
    tasks: JoinSet<()>,
    is_stopping: bool,
}

pub struct GameRegistry {
    pub store: Store,
    pub searches: WorkQueue,
    pub coach: Coach,
    pub(super) puzzles: PuzzleCache,
    pub metrics: Arc<Metrics>,
    pub build: &'static str,
    open_games: Mutex<OpenGames>,
    new_games: CreationLimiter,
    sent_by_address: Mutex<AddressLimiters>,
    started_at: Instant,
}

impl GameRegistry {
    pub fn new(store: Store, pool: &ThreadPool, metrics: Arc<Metrics>, build: &'static str) -> Arc<Self> {
        Arc::new(Self {
            store,
            searches: pool.queue("search"),
            coach: Coach::new(pool),
            puzzles: PuzzleCache::default(),
            metrics,
            build,
            open_games: Mutex::default(),
            new_games: CreationLimiter::new(NEW_GAMES_PER_ADDRESS, NEW_GAMES_IN_TOTAL),
            sent_by_address: Mutex::default(),
            started_at: Instant::now(),
        })
    }

    /// Stores the game that `with_seeds` describes, and returns its id.
    pub async fn create(
        &self,
        address: Option<ClientAddress>,
        cookie: Option<u128>,
        with_seeds: impl FnOnce(Seeds) -> SavedGame,
    ) -> Result<String, CreateError> {
        self.create_from(address, cookie, with_seeds, |saved| Opening::new(saved.options())).await
    }

    /// The same, for a game whose opening does not follow from its options.
    pub async fn create_from(
        &self,
        address: Option<ClientAddress>,
        cookie: Option<u128>,
        with_seeds: impl FnOnce(Seeds) -> SavedGame,
        opening_of: impl FnOnce(&SavedGame) -> Opening,
    ) -> Result<String, CreateError> {
        self.new_games.try_acquire(address).map_err(|exceeded| {
            self.metrics.refuse(RefusalKind::NoRoomLeft);
            match exceeded {
                RateExceeded::Address => CreateError::AddressRate,
                RateExceeded::Total => CreateError::TotalRate,
            }
        })?;
        let [dice, search] = [(); 2].map(|()| u64::from_le_bytes(random_bytes()));
        let (id, saved) = (random_code(), with_seeds(Seeds { dice, search }));
        let opening = opening_of(&saved);
        // The store logs the cause.
        self.store
            .add_game(&id, Owner::new(address, cookie), &saved, &opening)
            .await
            .or(Err(CreateError::CannotSave))?;
        Ok(id)
    }

    /// A failure is no reason to stop the game. The store logs it, and the game is added when it is next opened.
    pub async fn add_to_record(&self, id: &str, cookie: u128, address: Option<ClientAddress>) {
        let _ = self.store.add_games_to_record(session::player(cookie, address), &[id.to_owned()]).await;
    }

    /// Whether `address` may be sent this much now. If so, it is counted.
    pub fn may_send(&self, address: ClientAddress, kib: u32) -> bool {
        let now = self.started_at.elapsed();
        self.sent_by_address.lock().of(address, now).try_acquire(kib, SENT_KIB, now)
    }

    pub async fn connect(self: Arc<Self>, id: String, connection: NewConnection) {
        if let Err(refused) = self.send_to_task(id, connection) {
            accept_and_close(refused.transport, CloseCode::Again, "The server is busy. Try again in a moment.").await;
        }
    }

    /// Starts the game's task if it is not running.
    fn send_to_task(self: &Arc<Self>, id: String, mut connection: NewConnection) -> Result<(), Box<NewConnection>> {
        let OpenGames { senders, tasks, is_stopping } = &mut *self.open_games.lock();
        if let Some(sender) = senders.get(&id) {
            match sender.try_send(connection) {
                Ok(()) => return Ok(()),
                Err(TrySendError::Full(refused)) => return Err(refused.into()),
                Err(TrySendError::Closed(refused)) => connection = refused,
            }
        }
        senders.retain(|_, sender| !sender.is_closed());
        while tasks.try_join_next().is_some() {}
        if *is_stopping || senders.len() >= MAX_OPEN_GAMES {
            return Err(connection.into());
        }
        let (sender, receiver) = mpsc::channel(MAX_QUEUED_CONNECTIONS);
        sender.try_send(connection).map_err(TrySendError::into_inner)?;
        tasks.spawn(game_task::run(self.clone(), id.clone(), receiver));
        senders.insert(id, sender);
        Ok(())
    }

    /// Returns when every game's sockets are closed.
    pub async fn close(&self) {
        let stopping = OpenGames { is_stopping: true, ..OpenGames::default() };
        // Dropping its sender is what stops a task.
        let mut tasks = std::mem::replace(&mut *self.open_games.lock(), stopping).tasks;
        while tasks.join_next().await.is_some() {}
    }
}
