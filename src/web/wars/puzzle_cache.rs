//! Finds each day's puzzle on the search threads, and keeps the latest days that were asked for.

use crate::engine::client_address::ClientAddress;
use crate::wars::puzzle::{Date, Puzzle};
use crate::web::work_queue::WorkQueue;
use parking_lot::Mutex;
use std::collections::BTreeMap;
use std::sync::Arc;

const MAX_CACHED: usize = 32;

#[derive(Clone, Default)]
pub struct PuzzleCache(Arc<Mutex<BTreeMap<Date, Arc<Puzzle>>>>);

impl PuzzleCache {
    /// `None` if it has to be found, and the queue is full.
    pub async fn get(&self, date: Date, searches: &WorkQueue, address: Option<ClientAddress>) -> Option<Arc<Puzzle>> {
        if let Some(puzzle) = self.cached(date) {
            return Some(puzzle);
        }
        let cache = self.clone();
        // At midnight many ask at once, and an earlier job may have found it while this one waited. A job runs on if
        // its visitor leaves, as the next visitor will want the result.
        searches.start(address, move |_| cache.cached(date).or_else(|| Some(cache.keep(Puzzle::of(date)))))?.await
    }

    fn cached(&self, date: Date) -> Option<Arc<Puzzle>> {
        self.0.lock().get(&date).cloned()
    }

    /// The earliest day makes room, so no amount of browsing pushes out today's.
    fn keep(&self, puzzle: Puzzle) -> Arc<Puzzle> {
        let (puzzle, mut puzzles) = (Arc::new(puzzle), self.0.lock());
        if puzzles.len() >= MAX_CACHED {
            puzzles.pop_first();
        }
        puzzles.insert(puzzle.date, puzzle.clone());
        puzzle
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::web::work_queue::{Priority, ThreadPool};

    #[tokio::test]
    async fn a_puzzle_is_found_once_and_browsing_earlier_days_does_not_push_it_out() {
        let (cache, searches) = (PuzzleCache::default(), ThreadPool::new(Priority::Normal).queue("test"));
        let today: Date = "2025-06-01".parse().unwrap();
        let puzzle = cache.get(today, &searches, None).await.unwrap();
        for date in today.and_earlier().skip(1).take(2 * MAX_CACHED) {
            cache.keep(Puzzle { date, ..Puzzle::clone(&puzzle) });
        }
        assert_eq!(cache.0.lock().len(), MAX_CACHED);
        assert!(Arc::ptr_eq(&puzzle, &cache.get(today, &searches, None).await.unwrap()));
    }
}
