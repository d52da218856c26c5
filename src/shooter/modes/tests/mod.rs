//! Tests of the world and its modes. They are inside this module so that they can set up a match's private state.

mod abilities;
mod bots;
mod economy;
mod free_for_all;
mod guns;
mod invariants;
mod rounds;
mod scenario;
mod secrecy;
mod visibility;
