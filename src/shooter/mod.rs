//! The shooter. Imports run one way: arena → replay → modes → world → protocol → map → rules → engine.
//! The bots sit beside `modes` and `world`, and import neither.

pub mod arena;
pub mod bot_runner;
pub mod bots;
pub mod clients;
pub mod headless;
pub mod map;
pub mod modes;
pub mod protocol;
pub mod replay;
pub mod rules;
pub mod world;
