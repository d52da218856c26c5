//! Tests of the world and its modes. They are inside this module so that they can set up a match's private state.

mod abilities;
mod bot_scenario;
mod bots;
mod bots_at_heights;
mod deathmatch;
mod deathmatch_sight;
mod economy;
mod empty_seats;
mod guns;
mod invariants;
mod range;
mod rounds;
mod scenario;
mod secrecy;
mod terraces;
mod vertical_guns;
mod vertical_play;
mod visibility;
