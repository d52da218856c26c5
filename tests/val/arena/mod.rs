//! The arena through its own door: messages in, messages out, and time as an argument.

mod chat;
mod costs;
mod figures;
mod idle;
mod links;
mod lobby;
mod names;
mod piloting;
mod rooms;
mod seats;
mod teams;
mod vote_kick;
