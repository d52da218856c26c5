//! The arena through its own door: messages in, messages out, and time as an argument.

mod costs;
mod figures;
mod idle;
mod links;
mod lobby;
mod piloting;
mod rooms;
mod seats;
mod talk;
mod teams;
