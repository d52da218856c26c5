//! Files that Rust writes and the repository keeps.

use std::path::Path;

/// Fails unless the file holds `expected`. With `VAL_RENEW=1` it writes the file instead.
pub fn assert_committed(path: &str, expected: &str) {
    let file = Path::new(env!("CARGO_MANIFEST_DIR")).join(path);
    if std::env::var_os("VAL_RENEW").is_some() {
        return std::fs::write(file, expected).unwrap();
    }
    let found = std::fs::read_to_string(file).unwrap_or_default();
    assert!(
        found == expected,
        "{path} is out of date. If the change is meant, renew it: VAL_RENEW=1 cargo test committed"
    );
}
