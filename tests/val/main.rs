//! The one Rust test binary: a module for each subject.

mod committed;
mod generated;
mod vectors;
