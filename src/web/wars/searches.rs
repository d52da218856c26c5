//! Where the computer thinks: a few threads of the lowest priority, behind a queue of bounded length. The shooter's
//! ticks run elsewhere, and take a core from a search whenever they want one.

use crate::wars::Game;
use crate::wars::table::Errand;
use parking_lot::Mutex;
use std::collections::HashMap;
use std::net::IpAddr;
use std::num::NonZero;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Weak};
use tokio::sync::{Semaphore, oneshot};
use tracing::error;

const MAX_QUEUED: usize = 64;
const MAX_QUEUED_FOR_AN_ADDRESS: usize = 8;

pub struct Searches {
    threads: Arc<Semaphore>,
    /// For searches running and queued together.
    places: Arc<Semaphore>,
    all_places: usize,
    /// An address's searches go into the queue one at a time, so that many games delay only their own player.
    lanes: Mutex<HashMap<IpAddr, Weak<Semaphore>>>,
}

struct CancelOnDrop(Arc<AtomicBool>);

impl Drop for CancelOnDrop {
    fn drop(&mut self) {
        self.0.store(true, Ordering::Relaxed);
    }
}

impl Searches {
    pub fn new() -> Self {
        Self::on_threads((std::thread::available_parallelism().map_or(1, NonZero::get) - 1).max(1))
    }

    fn on_threads(threads: usize) -> Self {
        let all_places = threads + MAX_QUEUED;
        Self {
            threads: Arc::new(Semaphore::new(threads)),
            places: Arc::new(Semaphore::new(all_places)),
            all_places,
            lanes: Mutex::default(),
        }
    }

    /// Running and queued.
    pub fn count(&self) -> usize {
        self.all_places - self.places.available_permits()
    }

    fn lane(&self, address: Option<IpAddr>) -> Option<Arc<Semaphore>> {
        let mut lanes = self.lanes.lock();
        lanes.retain(|_, lane| lane.strong_count() > 0);
        let lane =
            address.and_then(|address| lanes.get(&address)?.upgrade()).unwrap_or_else(|| Semaphore::new(1).into());
        lanes.extend(address.map(|address| (address, Arc::downgrade(&lane))));
        (Arc::strong_count(&lane) <= MAX_QUEUED_FOR_AN_ADDRESS).then_some(lane)
    }

    /// None while the queue is full. Dropping the future stops the search; it gives None if the search failed.
    pub fn start(&self, errand: Errand, address: Option<IpAddr>) -> Option<impl Future<Output = Option<Game>> + use<>> {
        let lane = self.lane(address)?;
        let (place, threads) = (self.places.clone().try_acquire_owned().ok()?, self.threads.clone());
        Some(async move {
            let _in_lane = lane.acquire().await.ok()?;
            let thread = threads.acquire_owned().await.ok()?;
            let (cancel, (answer, answered)) = (CancelOnDrop(Arc::default()), oneshot::channel());
            let cancelled = cancel.0.clone();
            let search = move || {
                let _held = (place, thread);
                let Errand { engine, mut game, seed } = errand;
                give_way();
                if engine.play_turn(&mut game, seed, &cancelled).is_ok() {
                    let _ = answer.send(game);
                }
            };
            let started = std::thread::Builder::new().name("search".to_owned()).spawn(search);
            started.inspect_err(|error| error!(%error, "cannot start a search")).ok()?;
            answered.await.ok()
        })
    }
}

/// Only on Linux is niceness a thread's own; elsewhere it would slow the whole server.
fn give_way() {
    #[cfg(target_os = "linux")]
    let _ = rustix::process::nice(19);
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::wars::Setup;
    use crate::wars::maps::Map;
    use tokio::task::JoinSet;

    #[tokio::test]
    async fn many_games_at_one_address_delay_another_by_one_search() {
        let (searches, mut running) = (Searches::on_threads(1), JoinSet::new());
        let mut start = |host: u8| {
            let game = Game::new(Setup { map: Map::Mirror8, map_seed: None, dice_seed: 1, computers_only: false });
            let errand = Errand { engine: "marshal-easy".parse().unwrap(), game, seed: 1 };
            let search = searches.start(errand, Some([192, 0, 2, host].into()))?;
            Some(running.spawn(async move { search.await.map(|_| host) }))
        };
        assert_eq!((0..20).filter_map(|_| start(1)).count(), 8);
        start(2).expect("another address has a place");
        assert_eq!(running.join_all().await, [1, 2, 1, 1, 1, 1, 1, 1, 1].map(Some));
    }
}
