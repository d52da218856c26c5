//! Asking the processor for memory before it is needed. Between two ticks of a room, other rooms and the kernel push
//! its state out of the caches. Fetching it all at once takes about as long as a few misses would, one after another.

const LINE_BYTES: usize = 64;
const EVERY_LEVEL: i32 = 0;

/// Only a hint: it changes nothing, and follows no pointer inside `value`.
pub fn warm<T: ?Sized>(value: &T) {
    let start = std::ptr::from_ref(value).cast::<u8>();
    let into_line = start.addr() % LINE_BYTES;
    for offset in (0..into_line + size_of_val(value)).step_by(LINE_BYTES) {
        branches::prefetch_read_data::<_, EVERY_LEVEL>(start.wrapping_sub(into_line).wrapping_add(offset));
    }
}
