//! The binary's own clients, against the binary's own server.

mod addresses;
mod load;
