//! The real binary, over real sockets on loopback.

mod backup;
mod budgets;
mod bundler;
pub mod client;
mod clock;
mod csrf;
#[cfg(unix)]
mod database_failures;
mod deathmatch;
pub mod harness;
mod history;
pub mod http_client;
mod lobby;
mod map_reports;
mod map_rooms;
mod map_storage;
pub mod maps;
mod matchmaking;
mod metrics_and_log;
mod observers;
mod pages;
mod panics;
#[cfg(unix)]
mod persistence;
mod process;
mod proxies;
mod rate_limits;
mod record;
mod released;
mod replays;
mod rooms;
mod seats;
mod second_socket;
mod socket_limits;
mod timeouts;
mod wars;
mod wars_coach;
mod wars_friends;
mod wars_storage;
