//! val: a 5v5 tactical shooter served from one binary. `docs/architecture.md` is the map of this code.

pub mod cli;
pub mod config;
pub mod engine;
pub mod log;
pub mod shooter;
pub mod store;
pub mod tls_client;
#[cfg(test)]
mod typescript;
pub mod wars;
pub mod web;
