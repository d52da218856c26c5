//! The binary's own clients, against the binary's own server.

mod addresses;
mod custom_map;
mod deathmatch;
mod elevation;
mod harness;
mod hostile;
mod layers;
mod load;
mod lobby;
mod playing;
mod proxy;
mod pty;
mod terminal;
mod wording;
