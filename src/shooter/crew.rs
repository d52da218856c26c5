//! Joins bots to a match. Until `bots` has any, their seats stand still; replace this file whole.

use super::{
    bots::Level,
    rules::{SEATS, map::Map},
    sim::{Commands, Match},
};
pub struct Crew;
impl Crew {
    pub fn new(_: u64, _: &'static Map, _: [Level; 2]) -> Self {
        Self
    }
    pub fn play(&mut self, _: &mut Match, _: [bool; SEATS], _: &mut [Commands; SEATS]) {}
}
