//! The one Rust test binary: a module for each subject.

mod committed;
mod door;
mod generated;
mod vectors;
