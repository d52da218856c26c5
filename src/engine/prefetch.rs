//! CPU cache prefetching. Between two ticks of a room, other rooms and the kernel evict its state from the caches.
//! Fetching it all at once overlaps the cache misses. `docs/performance.md` has what that saves.

const CACHE_LINE_BYTES: usize = 64;
const ALL_CACHE_LEVELS: i32 = 0;

/// Only a hint: it changes nothing, and follows no pointer inside `value`.
pub fn prefetch<T: ?Sized>(value: &T) {
    let start = std::ptr::from_ref(value).cast::<u8>();
    let offset_in_line = start.addr() % CACHE_LINE_BYTES;
    for offset in (0..offset_in_line + size_of_val(value)).step_by(CACHE_LINE_BYTES) {
        branches::prefetch_read_data::<_, ALL_CACHE_LEVELS>(start.wrapping_sub(offset_in_line).wrapping_add(offset));
    }
}
