//! Balance reports: bot matches on a draft, played in the background while the editor polls for the figures so far.
//!
//! Each match is a job of its own, so reports take turns with each other and with the hex game's searches.

use super::Requester;
use crate::engine::client_address::ClientAddress;
use crate::shooter::headless::balance::{self, Balance, BalanceReport, MATCHES};
use crate::shooter::map::Map;
use crate::web::quota::{Quota, QuotaError, QuotaPermit};
use crate::web::random_code;
use crate::web::reply::{self, HttpError, Reply};
use crate::web::work_queue::WorkQueue;
use hyper::StatusCode;
use parking_lot::Mutex;
use serde::Serialize;
use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;
use tokio::task::AbortHandle;
use tokio::time::{Instant, sleep, sleep_until};

const MAX_UNFINISHED: usize = 32;
const MAX_UNFINISHED_PER_ADDRESS: usize = 4;
/// A report that nobody has asked after for this long is dropped, finished or not. It is long enough for a
/// playtest, during which the editor is closed.
const ABANDONED_AFTER: Duration = Duration::from_mins(15);
/// Long before that, it stops using the CPU. It goes on when it is next asked after.
const PAUSED_AFTER: Duration = Duration::from_secs(10);
/// How often a paused report looks whether it has been.
const PAUSE_CHECK_PERIOD: Duration = Duration::from_secs(1);

#[derive(Clone, Copy, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
enum ReportState {
    Queued,
    Running,
    Done,
}

/// What `GET /api/maps/reports/ID` answers.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ReportProgress {
    state: ReportState,
    /// Matches.
    played: u32,
    total: u32,
    /// Of the matches played so far.
    report: BalanceReport,
}

struct Report {
    author: Requester,
    progress: ReportProgress,
    polled_at: Instant,
    /// Held until the last match has been played.
    permit: Option<QuotaPermit>,
    task: AbortHandle,
}

impl Drop for Report {
    fn drop(&mut self) {
        self.task.abort();
    }
}

pub struct Reports {
    queue: WorkQueue,
    unfinished: Arc<Quota>,
    by_id: Mutex<HashMap<String, Report>>,
}

impl Reports {
    pub fn new(queue: WorkQueue) -> Arc<Self> {
        let unfinished = Quota::new(MAX_UNFINISHED, MAX_UNFINISHED_PER_ADDRESS);
        Arc::new(Self { queue, unfinished, by_id: Mutex::default() })
    }

    /// Cancels the author's earlier report, and returns the new one's id.
    pub fn start(
        self: &Arc<Self>,
        author: Requester,
        address: Option<ClientAddress>,
        map: Arc<Map>,
    ) -> Result<String, HttpError> {
        let (id, balance) = (random_code(), Balance::new(&map));
        let progress =
            ReportProgress { state: ReportState::Queued, played: 0, total: MATCHES, report: balance.report() };
        let mut by_id = self.by_id.lock();
        by_id.retain(|_, report| report.author != author);
        let permit = Some(self.unfinished.acquire(address).map_err(no_place)?);
        let task = tokio::spawn(self.clone().run(id.clone(), address, map, balance)).abort_handle();
        by_id.insert(id.clone(), Report { author, progress, polled_at: Instant::now(), permit, task });
        Ok(id)
    }

    pub fn poll(&self, id: &str) -> Result<Reply, HttpError> {
        self.update(id, |report| {
            report.polled_at = Instant::now();
            reply::json(&report.progress)
        })
        .ok_or_else(|| {
            let why =
                "There is no such report. One is dropped when its author starts another, or stops waiting for it.";
            HttpError::new(StatusCode::NOT_FOUND, why)
        })
    }

    pub fn cancel(&self, id: &str) {
        self.by_id.lock().remove(id);
    }

    fn update<T>(&self, id: &str, change: impl FnOnce(&mut Report) -> T) -> Option<T> {
        self.by_id.lock().get_mut(id).map(change)
    }

    /// None once it has gone unpolled for this long.
    fn deadline(&self, id: &str, patience: Duration) -> Option<Instant> {
        self.update(id, |report| report.polled_at + patience).filter(|&deadline| deadline > Instant::now())
    }

    async fn run(self: Arc<Self>, id: String, address: Option<ClientAddress>, map: Arc<Map>, balance: Balance) {
        let abandoned = async {
            while let Some(deadline) = self.deadline(&id, ABANDONED_AFTER) {
                sleep_until(deadline).await;
            }
        };
        let until_failure = async {
            if self.play(&id, address, map, balance).await.is_some() {
                std::future::pending::<()>().await;
            }
        };
        tokio::select! {
            () = abandoned => {}
            () = until_failure => {}
        }
        self.cancel(&id);
    }

    /// The seeds are always the same, so a map always gets the same report.
    async fn play(&self, id: &str, address: Option<ClientAddress>, map: Arc<Map>, mut balance: Balance) -> Option<()> {
        for played in 1..=MATCHES {
            while self.deadline(id, PAUSED_AFTER).is_none() {
                sleep(PAUSE_CHECK_PERIOD).await;
            }
            let map = map.clone();
            balance
                .add(self.queue.start(address, move |cancelled| balance::play(&map, played.into(), cancelled))?.await?);
            let state = if played == MATCHES { ReportState::Done } else { ReportState::Running };
            let progress = ReportProgress { state, played, total: MATCHES, report: balance.report() };
            self.update(id, |report| report.progress = progress);
        }
        self.update(id, |report| report.permit = None)
    }
}

fn no_place(error: QuotaError) -> HttpError {
    match error {
        QuotaError::AddressFull { limit } => HttpError::new(
            StatusCode::TOO_MANY_REQUESTS,
            format!("Your address has {limit} reports under way, which is the limit. Try again when one is done."),
        ),
        QuotaError::ServerFull => HttpError::new(
            StatusCode::SERVICE_UNAVAILABLE,
            "This server is working on as many reports as it can. Try again in a minute.",
        ),
    }
}
