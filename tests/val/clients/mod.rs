//! The binary's own clients, against the binary's own server.

mod addresses;
mod hostile;
mod load;
mod playing;
mod pty;
mod relay;
mod table;
mod terminal;
