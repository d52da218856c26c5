//! Turns text into maps that are ready to play, on threads that neither tick nor serve requests.

use crate::engine::client_address::ClientAddress;
use crate::shooter::arena::CustomMap;
use crate::shooter::bots::MapAnalysis;
use crate::shooter::map::{self, Map, MapLibrary};
use crate::shooter::protocol::command::Refusal;
use crate::store::Store;
use crate::web::reply::HttpError;
use crate::web::work_queue::{Priority, ThreadPool, WorkQueue};
use anyhow::Context;
use hyper::StatusCode;
use parking_lot::Mutex;
use std::collections::HashMap;
use std::path::Path;
use std::sync::{Arc, Weak};
use tokio::runtime::Handle;
use tracing::{error, info};

/// The built-in maps, and those in the folder that `VAL_MAPS` names.
pub fn load_library(folder: Option<&Path>) -> anyhow::Result<MapLibrary> {
    let Some(folder) = folder else { return Ok(MapLibrary::default()) };
    let maps = map::load_folder(folder).context("cannot use the maps in VAL_MAPS")?;
    info!(count = maps.len(), "loaded the maps in VAL_MAPS");
    Ok(MapLibrary::with_added(maps.into_iter().map(prepared).collect()))
}

/// Does the bots' slow first look at a map now, so that no tick has to.
pub(super) fn prepared(map: Arc<Map>) -> Arc<Map> {
    MapAnalysis::of(&map);
    map
}

pub struct MapLoader {
    store: Store,
    queue: WorkQueue,
    /// The published maps that rooms hold, so that two rooms on one map share it.
    in_play: Mutex<HashMap<String, Weak<Map>>>,
    /// The runtime that serves requests.
    pub(super) runtime: Handle,
}

impl MapLoader {
    pub fn new(store: Store) -> Arc<Self> {
        let queue = ThreadPool::new(Priority::Normal).half_queue("maps");
        Arc::new(Self { store, queue, in_play: Mutex::default(), runtime: Handle::current() })
    }

    /// Runs `work` when it is this address's turn.
    pub(super) async fn run<T: Send + 'static>(
        &self,
        address: Option<ClientAddress>,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T, Refusal> {
        let job = self.queue.start(address, |_| Some(work())).ok_or(Refusal::MapUnavailable)?;
        job.await.ok_or(Refusal::MapUnavailable)
    }

    /// A published map, ready for a room.
    pub async fn published(&self, id: String, address: Option<ClientAddress>) -> Result<CustomMap, Refusal> {
        // The database is asked first, so that a deleted map opens no more rooms.
        let published = self.store.find_map(&id).await.map_err(unreadable)?.ok_or(Refusal::MapNotPublished)?;
        if let Some(map) = self.in_play.lock().get(&id).and_then(Weak::upgrade) {
            return Ok(CustomMap { id, map });
        }
        let loaded = self.run(address, move || Map::load(&published.text).map(prepared).ok()).await?;
        let map = loaded.ok_or(Refusal::MapNotPlayable)?;
        let mut in_play = self.in_play.lock();
        in_play.retain(|_, map| map.strong_count() > 0);
        in_play.insert(id.clone(), Arc::downgrade(&map));
        Ok(CustomMap { id, map })
    }
}

pub(super) fn unreadable(error: sqlx::Error) -> Refusal {
    error!(%error, "cannot read maps");
    Refusal::MapUnavailable
}

impl From<Refusal> for HttpError {
    fn from(refusal: Refusal) -> Self {
        let status = match refusal {
            Refusal::MapNotPublished => StatusCode::NOT_FOUND,
            Refusal::MapUnavailable => StatusCode::SERVICE_UNAVAILABLE,
            _ => StatusCode::BAD_REQUEST,
        };
        Self::new(status, refusal.explanation())
    }
}
