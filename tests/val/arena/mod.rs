//! Tests of the arena through its public interface: messages in, messages out, and time as an argument.

mod admission;
mod chat;
mod connections;
mod control;
mod custom_maps;
mod deathmatch;
mod harness;
mod idle;
mod lineup;
mod lobby;
mod names;
mod observers;
mod player_stats;
mod range;
mod rate_limits;
mod restarts;
mod rooms;
mod saved_formats;
mod saved_rooms;
mod seats;
mod teams;
mod vote_kick;
