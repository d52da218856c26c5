//! The shooter. Imports run one way: arena → replay → sim, bots → protocol → map → rules → engine.

pub mod arena;
pub mod bot_runner;
pub mod bots;
pub mod clients;
pub mod headless;
pub mod map;
pub mod protocol;
pub mod replay;
pub mod rules;
pub mod sim;
