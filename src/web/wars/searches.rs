//! Where the computer thinks: a few threads of the lowest priority, behind a queue of bounded length. The shooter's
//! ticks run elsewhere, and take a core from a search whenever they want one.

use crate::wars::Game;
use crate::wars::table::Errand;
use std::num::NonZero;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use tokio::sync::{Semaphore, oneshot};
use tracing::error;

const MOST_QUEUED: usize = 64;

pub struct Searches {
    threads: Arc<Semaphore>,
    /// For searches running and queued together.
    places: Arc<Semaphore>,
    all_places: usize,
}

struct CancelOnDrop(Arc<AtomicBool>);

impl Drop for CancelOnDrop {
    fn drop(&mut self) {
        self.0.store(true, Ordering::Relaxed);
    }
}

impl Searches {
    pub fn new() -> Self {
        let threads = (std::thread::available_parallelism().map_or(1, NonZero::get) - 1).max(1);
        let all_places = threads + MOST_QUEUED;
        Self { threads: Arc::new(Semaphore::new(threads)), places: Arc::new(Semaphore::new(all_places)), all_places }
    }

    /// Running and queued.
    pub fn count(&self) -> usize {
        self.all_places - self.places.available_permits()
    }

    /// None while the queue is full. Dropping the future stops the search; it gives None if the search failed.
    pub fn start(&self, errand: Errand) -> Option<impl Future<Output = Option<Game>> + use<>> {
        let (place, threads) = (self.places.clone().try_acquire_owned().ok()?, self.threads.clone());
        Some(async move {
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
