//! The real binary, over real sockets on loopback.

mod bundler;
mod client;
mod history;
mod limits;
mod pages;
mod process;
mod proxies;
mod rooms;
mod seats;
mod server;
mod site;
mod slow_things;
