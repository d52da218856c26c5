//! Making games of VibeWars, and finding the task of one that is open.

use super::searches::Searches;
use super::sitting::{self, Arrival};
use crate::engine::rate_limiter::{Rate, RateLimiter};
use crate::store::Store;
use crate::wars::table::{GameOptions, SavedGame};
use crate::web::metrics::Metrics;
use crate::web::socket::turn_away;
use crate::web::{random_bytes, random_code};
use parking_lot::Mutex;
use std::collections::HashMap;
use std::net::IpAddr;
use std::sync::Arc;
use std::time::Duration;
use tokio::sync::mpsc::{self, error::TrySendError};
use tokio::task::JoinSet;
use tokio::time::Instant;
use tungstenite::protocol::frame::coding::CloseCode;

/// New games: 30 an hour from one address, and 3,600 an hour in all.
const GAMES_FROM_AN_ADDRESS: Rate = Rate::one_in(Duration::from_secs(120), 30);
const GAMES_IN_ALL: Rate = Rate::per_second(1, 600);
const MOST_OPEN: usize = 500;
const MAX_ARRIVING: usize = 16;

pub enum NoGame {
    TooManyFromAddress,
    TooMany,
    Store(anyhow::Error),
}

#[derive(Default)]
struct Register {
    doors: HashMap<String, mpsc::Sender<Arrival>>,
    sittings: JoinSet<()>,
    made_by: HashMap<IpAddr, RateLimiter>,
    made: RateLimiter,
    is_closed: bool,
}

pub struct GameRegistry {
    pub store: Store,
    pub searches: Searches,
    pub metrics: Arc<Metrics>,
    pub build: &'static str,
    register: Mutex<Register>,
    opened_at: Instant,
}

impl GameRegistry {
    pub fn new(store: Store, metrics: Arc<Metrics>, build: &'static str) -> Arc<Self> {
        let (register, opened_at) = (Mutex::default(), Instant::now());
        Arc::new(Self { store, searches: Searches::new(), metrics, build, register, opened_at })
    }

    /// Stores a new game, and returns its id.
    pub async fn make(&self, terms: GameOptions, maker: u128, address: Option<IpAddr>) -> Result<String, NoGame> {
        self.allow_another(address)?;
        let [dice_seed, plan_seed] = [(); 2].map(|()| u64::from_le_bytes(random_bytes()));
        let (id, deed) = (random_code(), SavedGame::new(terms, dice_seed, plan_seed, maker));
        self.store.add_game(&id, &deed).await.map_err(NoGame::Store)?;
        Ok(id)
    }

    fn allow_another(&self, address: Option<IpAddr>) -> Result<(), NoGame> {
        let (Register { made_by, made, .. }, now) = (&mut *self.register.lock(), self.opened_at.elapsed());
        let mut own = address.and_then(|address| made_by.get(&address).copied()).unwrap_or(RateLimiter::FULL);
        if !own.spend(1, GAMES_FROM_AN_ADDRESS, now) {
            return Err(NoGame::TooManyFromAddress);
        }
        if !made.spend(1, GAMES_IN_ALL, now) {
            return Err(NoGame::TooMany);
        }
        made_by.retain(|_, allowance| !allowance.is_full(now));
        made_by.extend(address.map(|address| (address, own)));
        Ok(())
    }

    pub async fn admit(self: Arc<Self>, id: String, arrival: Arrival) {
        if let Err(arrival) = self.show_in(id, arrival) {
            turn_away(arrival.transport, CloseCode::Again, "The server is busy. Try again in a moment.").await;
        }
    }

    fn show_in(self: &Arc<Self>, id: String, mut arrival: Arrival) -> Result<(), Box<Arrival>> {
        let Register { doors, sittings, is_closed, .. } = &mut *self.register.lock();
        if let Some(door) = doors.get(&id) {
            match door.try_send(arrival) {
                Ok(()) => return Ok(()),
                Err(TrySendError::Full(refused)) => return Err(refused.into()),
                Err(TrySendError::Closed(refused)) => arrival = refused,
            }
        }
        doors.retain(|_, door| !door.is_closed());
        while sittings.try_join_next().is_some() {}
        if *is_closed || doors.len() >= MOST_OPEN {
            return Err(arrival.into());
        }
        let (door, arrivals) = mpsc::channel(MAX_ARRIVING);
        door.try_send(arrival).map_err(TrySendError::into_inner)?;
        sittings.spawn(sitting::run(self.clone(), id.clone(), arrivals));
        doors.insert(id, door);
        Ok(())
    }

    /// Returns when every open game is stored and its sockets have been told.
    pub async fn close(&self) {
        let mut sittings =
            std::mem::replace(&mut *self.register.lock(), Register { is_closed: true, ..Register::default() }).sittings;
        while sittings.join_next().await.is_some() {}
    }
}
