//! Takes results from the tick without ever making it wait, and retries each until the database has it.

use super::Store;
use crate::shooter::arena::MatchResult;
use std::time::{Duration, SystemTime};
use tokio::sync::mpsc;
use tokio::task::JoinHandle;
use tracing::{error, info, warn};

const MOST_PENDING: usize = 4096;
const RETRY_AFTER: Duration = Duration::from_millis(500);

#[derive(Clone, Debug)]
pub struct Recorder {
    pending: mpsc::Sender<(MatchResult, SystemTime)>,
}

impl Recorder {
    /// The task ends when every clone of the recorder is dropped and all that they were given is stored.
    pub fn start(store: Store) -> (Self, JoinHandle<()>) {
        let (pending, mut results) = mpsc::channel(MOST_PENDING);
        let task = tokio::spawn(async move {
            while let Some((result, finished_at)) = results.recv().await {
                persist(&store, &result, finished_at).await;
            }
        });
        (Self { pending }, task)
    }

    pub fn record(&self, result: MatchResult) {
        if let Err(refused) = self.pending.try_send((result, SystemTime::now())) {
            let (result, _) = refused.into_inner();
            error!(?result, "too many results are waiting for the database, so this one is not stored");
        }
    }
}

async fn persist(store: &Store, result: &MatchResult, finished_at: SystemTime) {
    for attempt in 1_u64.. {
        match store.insert(result, finished_at).await {
            Ok(id) => return info!(id, score = ?result.score, "stored a match"),
            Err(error) if attempt.is_power_of_two() => warn!(attempt, %error, "cannot store a match yet"),
            Err(_) => {}
        }
        tokio::time::sleep(RETRY_AFTER).await;
    }
}
