//! Keeps the results that were asked for last. Everyone who asks for one shares the work on it.

use parking_lot::Mutex;
use std::collections::VecDeque;
use std::sync::Arc;

const CAPACITY: usize = 64;

/// The most recently used entry is last.
pub struct Cache<Key, Entry>(Mutex<VecDeque<(Key, Arc<Entry>)>>);

impl<Key: PartialEq, Entry: Default> Cache<Key, Entry> {
    pub fn new() -> Self {
        Self(Mutex::default())
    }

    /// An empty one, if there was none.
    pub fn entry(&self, key: Key) -> Arc<Entry> {
        let mut entries = self.0.lock();
        let known = entries.iter().position(|(known, _)| *known == key).and_then(|index| entries.remove(index));
        let entry = known.map_or_else(Arc::default, |(_, entry)| entry);
        if entries.len() == CAPACITY {
            entries.pop_front();
        }
        entries.push_back((key, entry.clone()));
        entry
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_entry_that_was_used_longest_ago_makes_room() {
        let cache = Cache::<usize, ()>::new();
        let [used_again, unused] = [0, 1].map(|key| cache.entry(key));
        cache.entry(0);
        (2..=CAPACITY).for_each(|key| drop(cache.entry(key)));
        assert!(Arc::ptr_eq(&used_again, &cache.entry(0)));
        assert!(!Arc::ptr_eq(&unused, &cache.entry(1)));
    }
}
