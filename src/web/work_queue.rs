//! Runs slow work on a few threads of its own, behind a bounded queue that is fair between addresses.
//!
//! The hex game's searches and maps' balance reports share threads of the lowest priority. The shooter's ticks run on
//! other threads, and preempt these whenever they need the core.

use crate::engine::client_address::ClientAddress;
use parking_lot::Mutex;
use std::collections::HashMap;
use std::num::NonZero;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Weak};
use tokio::sync::{Semaphore, oneshot};
use tracing::error;

const MAX_QUEUED: usize = 64;
const MAX_QUEUED_PER_ADDRESS: usize = 8;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Priority {
    /// For work of a few milliseconds, which somebody is waiting for.
    Normal,
    Lowest,
}

/// The threads that one or more queues run their jobs on. Each is started for a job, so an idle pool has none.
#[derive(Clone)]
pub struct ThreadPool {
    size: usize,
    free: Arc<Semaphore>,
    priority: Priority,
}

impl ThreadPool {
    /// It has a thread for each core but one.
    pub fn new(priority: Priority) -> Self {
        Self::with_size((std::thread::available_parallelism().map_or(1, NonZero::get) - 1).max(1), priority)
    }

    fn with_size(size: usize, priority: Priority) -> Self {
        Self { size, free: Arc::new(Semaphore::new(size)), priority }
    }

    /// A queue that may use every thread.
    pub fn queue(&self, name: &'static str) -> WorkQueue {
        WorkQueue::new(name, self, self.size)
    }

    /// A queue that has at most half of the threads, or the only one, so another's job waits for one of its at most.
    pub fn half_queue(&self, name: &'static str) -> WorkQueue {
        WorkQueue::new(name, self, (self.size / 2).max(1))
    }
}

pub struct WorkQueue {
    /// What its threads are called.
    name: &'static str,
    pool: ThreadPool,
    /// One permit for each of the pool's threads that this queue may hold, or wait for.
    share: Arc<Semaphore>,
    /// One permit for each job, running or queued.
    slots: Arc<Semaphore>,
    total_slots: usize,
    /// An address's jobs go into the queue one at a time, so that many jobs delay only their own player.
    address_queues: Mutex<HashMap<ClientAddress, Weak<Semaphore>>>,
}

struct CancelOnDrop(Arc<AtomicBool>);

impl Drop for CancelOnDrop {
    fn drop(&mut self) {
        self.0.store(true, Ordering::Relaxed);
    }
}

impl WorkQueue {
    fn new(name: &'static str, pool: &ThreadPool, threads: usize) -> Self {
        let total_slots = threads + MAX_QUEUED;
        let [share, slots] = [threads, total_slots].map(|permits| Arc::new(Semaphore::new(permits)));
        Self { name, pool: pool.clone(), share, slots, total_slots, address_queues: Mutex::default() }
    }

    /// How many jobs are running or queued.
    pub fn count(&self) -> usize {
        self.total_slots - self.slots.available_permits()
    }

    /// `None` if the address has too many jobs queued. Each holds a strong reference.
    fn address_queue(&self, address: Option<ClientAddress>) -> Option<Arc<Semaphore>> {
        let mut address_queues = self.address_queues.lock();
        address_queues.retain(|_, address_queue| address_queue.strong_count() > 0);
        let address_queue = address
            .and_then(|address| address_queues.get(&address)?.upgrade())
            .unwrap_or_else(|| Semaphore::new(1).into());
        address_queues.extend(address.map(|address| (address, Arc::downgrade(&address_queue))));
        (Arc::strong_count(&address_queue) <= MAX_QUEUED_PER_ADDRESS).then_some(address_queue)
    }

    /// `None` while the queue is full. The future gives `None` if the job failed. Dropping it sets the job's flag, which
    /// a long job should look at often.
    pub fn start<T: Send + 'static, Job: FnOnce(&AtomicBool) -> Option<T> + Send + 'static>(
        &self,
        address: Option<ClientAddress>,
        job: Job,
    ) -> Option<impl Future<Output = Option<T>> + use<T, Job>> {
        let address_queue = self.address_queue(address)?;
        let slot = self.slots.clone().try_acquire_owned().ok()?;
        let (name, share, ThreadPool { free, priority, .. }) = (self.name, self.share.clone(), self.pool.clone());
        Some(async move {
            let _first_in_address_queue = address_queue.acquire().await.ok()?;
            let share = share.acquire_owned().await.ok()?;
            let thread = free.acquire_owned().await.ok()?;
            let (cancel, (sender, receiver)) = (CancelOnDrop(Arc::default()), oneshot::channel());
            let cancelled = cancel.0.clone();
            let run = move || {
                let _permits = (slot, share, thread);
                if priority == Priority::Lowest {
                    let _ = thread_priority::ThreadPriority::Min.set_for_current();
                }
                let _ = sender.send(job(&cancelled));
            };
            let started = std::thread::Builder::new().name(name.to_owned()).spawn(run);
            started.inspect_err(|error| error!(%error, name, "cannot start a thread")).ok()?;
            receiver.await.ok()?
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use tokio::task::JoinSet;

    /// Jobs that note the order in which they run.
    #[derive(Default)]
    struct Jobs {
        order: Arc<Mutex<Vec<u8>>>,
        waiting: JoinSet<Option<()>>,
    }

    impl Jobs {
        fn start(&mut self, queue: &WorkQueue, host: u8) -> bool {
            let address = ClientAddress { ip: Some([192, 0, 2, host].into()), unlisted_proxy: None };
            let order = self.order.clone();
            let job = queue.start(Some(address), move |_| {
                order.lock().push(host);
                Some(())
            });
            job.map(|job| self.waiting.spawn(job)).is_some()
        }

        /// The pool is held until every job is waiting, so that the order does not depend on how fast threads start.
        async fn order(self, pool: &ThreadPool) -> Vec<u8> {
            let held = pool.free.try_acquire().unwrap();
            tokio::task::yield_now().await;
            drop(held);
            self.waiting.join_all().await;
            self.order.lock().clone()
        }
    }

    #[tokio::test]
    async fn many_jobs_from_one_address_delay_another_by_one_job() {
        let (pool, mut jobs) = (ThreadPool::with_size(1, Priority::Normal), Jobs::default());
        let queue = pool.queue("test");
        assert_eq!((0..20).filter(|_| jobs.start(&queue, 1)).count(), 8);
        assert!(jobs.start(&queue, 2));
        assert_eq!(jobs.order(&pool).await, [1, 2, 1, 1, 1, 1, 1, 1, 1]);
    }

    #[tokio::test]
    async fn a_crowded_queue_delays_another_on_its_pool_by_one_job() {
        let (pool, mut jobs) = (ThreadPool::with_size(1, Priority::Normal), Jobs::default());
        let (reports, searches) = (pool.half_queue("reports"), pool.queue("searches"));
        assert!((1..=4).all(|host| jobs.start(&reports, host)));
        assert!(jobs.start(&searches, 9));
        assert_eq!(jobs.order(&pool).await, [1, 9, 2, 3, 4]);
    }

    #[tokio::test]
    async fn a_job_that_nobody_waits_for_is_told_to_stop_and_frees_its_thread() {
        let queue = ThreadPool::with_size(1, Priority::Normal).queue("test");
        let (started, has_started) = oneshot::channel();
        let endless = queue.start(None, |cancelled| {
            started.send(()).ok()?;
            while !cancelled.load(Ordering::Relaxed) {
                std::thread::yield_now();
            }
            Some(())
        });
        tokio::select! {
            _ = endless.unwrap() => panic!("it ended by itself"),
            _ = has_started => {}
        }
        assert_eq!(queue.start(None, |_| Some(7)).unwrap().await, Some(7));
    }
}
