//! Independent random streams from one seed.

use rand::SeedableRng;
use rand_pcg::Pcg32;
use sha2::{Digest, Sha256};

/// The stream for one purpose, such as one seat's bullets. Its seed is a hash, so a player who recovers one
/// stream's state from its visible effects learns nothing about the match's seed or any other stream.
pub fn stream(seed: u64, purpose: &str, index: usize) -> Pcg32 {
    let hash =
        Sha256::new().chain_update(seed.to_le_bytes()).chain_update(purpose).chain_update([index as u8]).finalize();
    Pcg32::from_seed(std::array::from_fn(|byte| hash[byte]))
}
