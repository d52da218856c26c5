//! The one Rust test binary: a module for each subject.

mod arena;
mod clients;
mod committed;
mod door;
mod engine;
mod generated;
mod layers;
mod vectors;
mod wars;
