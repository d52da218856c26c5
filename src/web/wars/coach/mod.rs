//! Runs the coach's searches on the low-priority threads, within its limits, and remembers what they found.

mod cache;
mod consultation;

pub use consultation::Consultation;

use super::registry::CreateError;
use crate::engine::client_address::ClientAddress;
use crate::engine::rate_limiter::Rate;
use crate::wars::coach::{Hint, Review, Reviewer};
use crate::wars::rules::Position;
use crate::wars::session::{CoachRefusal, FinishedGame};
use crate::web::creation_limiter::{CreationLimiter, RateExceeded};
use crate::web::work_queue::{ThreadPool, WorkQueue};
use cache::Cache;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU8, Ordering};
use std::time::{Duration, Instant};
use tokio::sync::OnceCell;

const QUESTIONS_PER_ADDRESS: Rate = Rate::per_second(2, 40);
const QUESTIONS_IN_TOTAL: Rate = Rate::per_second(20, 400);
/// Those that are not in the cache.
const REVIEWS_PER_ADDRESS: Rate = Rate::every(Duration::from_secs(60), 10);
const REVIEWS_IN_TOTAL: Rate = Rate::every(Duration::from_secs(5), 60);
/// A review gives its thread up this often, so that a computer's turn or a hint waits no longer for it.
const SLICE: Duration = Duration::from_millis(100);

#[derive(Debug, thiserror::Error)]
pub enum CoachError {
    #[error(transparent)]
    Refused(#[from] CoachRefusal),
    #[error(transparent)]
    Create(#[from] CreateError),
    #[error("You have an unfinished game against a friend on this map. The coach is back once it is over.")]
    UndecidedGame(String),
    #[error("Your address has asked the coach a lot lately. Try again in a minute.")]
    AddressRate,
    #[error("The coach is busy. Try again in a moment.")]
    Busy,
    #[error("The server cannot reach its saved games just now. Try again in a moment.")]
    Storage,
    #[error("A new game needs this site's cookie. Allow it, and reload the page.")]
    NoCookie,
}

impl From<RateExceeded> for CoachError {
    fn from(exceeded: RateExceeded) -> Self {
        match exceeded {
            RateExceeded::Address => Self::AddressRate,
            RateExceeded::Total => Self::Busy,
        }
    }
}

#[derive(Default)]
struct ReviewEntry {
    percent_done: AtomicU8,
    review: OnceCell<Arc<Review>>,
}

pub struct Coach {
    /// Apart from the computer's turns, and with only half of the threads, so that it cannot crowd them out.
    searches: WorkQueue,
    questions: CreationLimiter,
    new_reviews: CreationLimiter,
    /// By the position's JSON.
    hints: Cache<String, OnceCell<Hint>>,
    /// By the game's id and attempt.
    reviews: Cache<(String, u64), ReviewEntry>,
}

impl Coach {
    pub fn new(pool: &ThreadPool) -> Self {
        Self {
            searches: pool.half_queue("coach"),
            questions: CreationLimiter::new(QUESTIONS_PER_ADDRESS, QUESTIONS_IN_TOTAL),
            new_reviews: CreationLimiter::new(REVIEWS_PER_ADDRESS, REVIEWS_IN_TOTAL),
            hints: Cache::new(),
            reviews: Cache::new(),
        }
    }

    async fn hint(&self, address: Option<ClientAddress>, position: Position) -> Result<Hint, CoachError> {
        let entry = self.hints.entry(serde_json::to_string(&position).expect("a position is plain data"));
        let find = || self.search(address, move |cancel| Hint::find(&position, cancel).ok());
        entry.get_or_try_init(find).await.cloned()
    }

    /// If whoever started the review leaves, another who is waiting for it starts it again.
    async fn review(
        &self,
        address: Option<ClientAddress>,
        game: &FinishedGame,
        entry: &ReviewEntry,
    ) -> Result<Arc<Review>, CoachError> {
        let review = || async {
            self.new_reviews.try_acquire(address)?;
            let game = game.clone();
            let mut reviewer = self.search(address, move |_| Some(game.reviewer())).await?;
            while !reviewer.is_done() {
                entry.percent_done.store(reviewer.percent_done(), Ordering::Relaxed);
                reviewer = self.search(address, |cancel| work_for_a_slice(reviewer, cancel)).await?;
            }
            Ok(Arc::new(reviewer.finish()))
        };
        entry.review.get_or_try_init(review).await.cloned()
    }

    async fn search<T: Send + 'static>(
        &self,
        address: Option<ClientAddress>,
        job: impl FnOnce(&AtomicBool) -> Option<T> + Send + 'static,
    ) -> Result<T, CoachError> {
        self.searches.start(address, job).ok_or(CoachError::Busy)?.await.ok_or(CoachError::Busy)
    }
}

fn work_for_a_slice(mut reviewer: Reviewer, cancel: &AtomicBool) -> Option<Reviewer> {
    let started_at = Instant::now();
    while !reviewer.is_done() && started_at.elapsed() < SLICE {
        reviewer.step(cancel).ok()?;
    }
    Some(reviewer)
}
