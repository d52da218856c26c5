//! Runs the computer's searches on a few threads of the lowest priority, behind a bounded queue. The shooter's ticks
//! run on other threads, and preempt a search whenever they need its core.

use crate::engine::client_address::ClientAddress;
use crate::wars::Game;
use crate::wars::session::SearchJob;
use parking_lot::Mutex;
use std::collections::HashMap;
use std::num::NonZero;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Weak};
use tokio::sync::{Semaphore, oneshot};
use tracing::error;

const MAX_QUEUED: usize = 64;
const MAX_QUEUED_PER_ADDRESS: usize = 8;

pub struct SearchPool {
    threads: Arc<Semaphore>,
    /// One permit for each search, running or queued.
    slots: Arc<Semaphore>,
    total_slots: usize,
    /// An address's searches go into the queue one at a time, so that many games delay only their own player.
    address_queues: Mutex<HashMap<ClientAddress, Weak<Semaphore>>>,
}

struct CancelOnDrop(Arc<AtomicBool>);

impl Drop for CancelOnDrop {
    fn drop(&mut self) {
        self.0.store(true, Ordering::Relaxed);
    }
}

impl SearchPool {
    pub fn new() -> Self {
        Self::with_threads((std::thread::available_parallelism().map_or(1, NonZero::get) - 1).max(1))
    }

    fn with_threads(threads: usize) -> Self {
        let total_slots = threads + MAX_QUEUED;
        Self {
            threads: Arc::new(Semaphore::new(threads)),
            slots: Arc::new(Semaphore::new(total_slots)),
            total_slots,
            address_queues: Mutex::default(),
        }
    }

    /// How many searches are running or queued.
    pub fn count(&self) -> usize {
        self.total_slots - self.slots.available_permits()
    }

    /// `None` if the address has too many searches queued. Each holds a strong reference.
    fn address_queue(&self, address: Option<ClientAddress>) -> Option<Arc<Semaphore>> {
        let mut address_queues = self.address_queues.lock();
        address_queues.retain(|_, address_queue| address_queue.strong_count() > 0);
        let address_queue = address
            .and_then(|address| address_queues.get(&address)?.upgrade())
            .unwrap_or_else(|| Semaphore::new(1).into());
        address_queues.extend(address.map(|address| (address, Arc::downgrade(&address_queue))));
        (Arc::strong_count(&address_queue) <= MAX_QUEUED_PER_ADDRESS).then_some(address_queue)
    }

    /// `None` while the queue is full. The future gives `None` if the search failed, and dropping it stops the search.
    pub fn start(
        &self,
        job: SearchJob,
        address: Option<ClientAddress>,
    ) -> Option<impl Future<Output = Option<Game>> + use<>> {
        let address_queue = self.address_queue(address)?;
        let (slot, threads) = (self.slots.clone().try_acquire_owned().ok()?, self.threads.clone());
        Some(async move {
            let _first_in_address_queue = address_queue.acquire().await.ok()?;
            let thread = threads.acquire_owned().await.ok()?;
            let (cancel, (sender, receiver)) = (CancelOnDrop(Arc::default()), oneshot::channel());
            let cancelled = cancel.0.clone();
            let search = move || {
                let _permits = (slot, thread);
                let SearchJob { engine, mut game, seed } = job;
                lower_thread_priority();
                if engine.play_turn(&mut game, seed, &cancelled).is_ok() {
                    let _ = sender.send(game);
                }
            };
            let started = std::thread::Builder::new().name("search".to_owned()).spawn(search);
            started.inspect_err(|error| error!(%error, "cannot start a search")).ok()?;
            receiver.await.ok()
        })
    }
}

fn lower_thread_priority() {
    let _ = thread_priority::ThreadPriority::Min.set_for_current();
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::wars::Setup;
    use crate::wars::maps::Map;
    use tokio::task::JoinSet;

    #[tokio::test]
    async fn many_games_at_one_address_delay_another_by_one_search() {
        let (searches, mut running) = (SearchPool::with_threads(1), JoinSet::new());
        let mut start = |host: u8| {
            let game = Game::new(Setup { map: Map::Mirror8, map_seed: None, dice_seed: 1, computers_only: false });
            let job = SearchJob { engine: "marshal-easy".parse().unwrap(), game, seed: 1 };
            let search = searches
                .start(job, Some(ClientAddress { ip: Some([192, 0, 2, host].into()), unlisted_proxy: None }))?;
            Some(running.spawn(async move { search.await.map(|_| host) }))
        };
        assert_eq!((0..20).filter_map(|_| start(1)).count(), 8);
        start(2).expect("another address has a slot");
        assert_eq!(running.join_all().await, [1, 2, 1, 1, 1, 1, 1, 1, 1].map(Some));
    }
}
