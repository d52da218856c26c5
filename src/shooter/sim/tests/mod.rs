//! Rules, checked from inside so that a scene can be set up directly.

mod abilities;
mod bots;
mod economy;
mod guns;
mod invariants;
mod rounds;
mod scene;
mod secrecy;
mod senses;
