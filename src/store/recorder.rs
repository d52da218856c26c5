//! Takes results from the tick without ever making it wait, and retries each until the database has it.

use super::{Footage, Spool, Store};
use crate::shooter::replay::MatchResult;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, SystemTime};
use tokio::sync::mpsc;
use tokio::task::JoinHandle;
use tracing::{error, info, warn};

const MAX_PENDING: usize = 4096;
const RETRY_AFTER: Duration = Duration::from_millis(500);
const SQLITE_FULL: &str = "13";

#[derive(Clone, Debug)]
pub struct Recorder {
    store: Store,
    pending: mpsc::Sender<Box<Finished>>,
}

#[derive(Debug)]
struct Finished {
    result: MatchResult,
    footage: Option<Footage>,
    at: SystemTime,
}

impl Recorder {
    /// The task ends when every clone of the recorder is dropped and all that they were given is stored.
    pub fn start(store: Store) -> (Self, JoinHandle<()>) {
        let (pending, mut queue) = mpsc::channel::<Box<Finished>>(MAX_PENDING);
        let recorder = Self { store: store.clone(), pending };
        let task = tokio::spawn(async move {
            while let Some(finished) = queue.recv().await {
                let id = finished.result.id.clone();
                persist(&store, *finished).await;
                store.newly_stored.fetch_add(1, Relaxed);
                store.awaited.send_modify(|ids| drop(ids.take(&id)));
            }
        });
        (recorder, task)
    }

    pub fn spool(&self) -> Spool {
        Spool::new(self.store.folder.clone())
    }

    pub fn record(&self, result: MatchResult, footage: Option<Footage>) {
        let Ok(place) = self.pending.try_reserve() else {
            return error!(score = ?result.score, "too many results are waiting, so this one is not stored");
        };
        self.store.awaited.send_modify(|ids| drop(ids.replace(result.id.clone())));
        place.send(Box::new(Finished { result, footage, at: SystemTime::now() }));
    }
}

impl Store {
    /// How many matches this process is still storing.
    pub fn pending(&self) -> usize {
        self.awaited.borrow().len()
    }

    /// How many it has stored since last asked.
    pub fn take_newly_stored(&self) -> u64 {
        self.newly_stored.swap(0, Relaxed)
    }

    /// Waits a little for a match that this process is still storing, and says whether it still is.
    pub async fn is_awaited(&self, id: &str, patience: Duration) -> bool {
        let mut awaited = self.awaited.subscribe();
        tokio::time::timeout(patience, awaited.wait_for(|ids| !ids.contains(id))).await.is_err()
    }
}

async fn persist(store: &Store, Finished { result, footage, at }: Finished) {
    let mut replay = match footage {
        Some(footage) => footage.into_replay(&result).await.inspect_err(|error| warn!(%error, "lost a replay")).ok(),
        None => None,
    };
    for attempt in 1_u64.. {
        match store.insert(&result, replay.as_deref(), at).await {
            // A private match's id is its secret, so no id is logged.
            Ok(()) => return info!(score = ?result.score, replay_bytes = replay.map(|it| it.len()), "stored a match"),
            Err(error) if is_full(&error) && replay.take().is_some() => warn!("the disk has no room for a replay"),
            Err(error) if attempt.is_power_of_two() => warn!(attempt, %error, "cannot store a match yet"),
            Err(_) => {}
        }
        tokio::time::sleep(RETRY_AFTER).await;
    }
}

fn is_full(error: &sqlx::Error) -> bool {
    error.as_database_error().and_then(|error| error.code()).is_some_and(|code| code == SQLITE_FULL)
}
