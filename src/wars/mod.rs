//! VibeWars, the hex game. `docs/wars.md` describes it.
//!
//! A [`rules::Position`] holds only what both players can see. The dice and the hidden prizes live in [`Game`],
//! which cannot be serialised and which no engine is given.

pub mod ai;
pub mod campaign;
pub mod coach;
mod game;
pub mod headless;
pub mod maps;
mod names;
pub mod puzzle;
pub mod rules;
pub mod session;
mod worst_dice;

pub use game::{Game, InvalidEvent, Setup};
