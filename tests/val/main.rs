//! The one Rust test binary: a module for each subject.

mod arena;
mod bots;
mod clients;
mod committed;
mod deathmatch;
mod engine;
mod exposure_vectors;
mod fuzz;
mod generated;
mod heap;
mod layers;
mod maps;
mod movement;
mod played;
mod replay;
mod rule_vectors;
mod server;
#[cfg(target_os = "linux")]
mod static_libc;
mod terrain;
mod tournament;
mod vectors;
mod wars;
