//! The shooter. Imports run one way: arena → replay → sim, bots, wire → view, command → rules → engine.

pub mod arena;
pub mod bots;
pub mod command;
pub mod crew;
pub mod replay;
pub mod rules;
pub mod sim;
pub mod trial;
pub mod view;
pub mod wire;
