//! The shooter. Imports run one way: arena → sim, bots, wire → view, command → rules → engine.

pub mod command;
pub mod rules;
pub mod sim;
pub mod view;
pub mod wire;
