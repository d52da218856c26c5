//! The real binary, over real sockets on loopback.

mod budgets;
mod bundler;
pub mod client;
mod clock;
mod crowds;
mod csrf;
#[cfg(unix)]
mod disasters;
mod faults;
pub mod harness;
mod history;
mod limits;
mod pages;
mod process;
mod proxies;
mod released;
mod replays;
mod rooms;
mod seats;
pub mod site;
mod slow_things;
mod wars;
mod wars_storage;
mod watching;
