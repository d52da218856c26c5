//! Moving north, south, east and west. Without releases a direction is latched: it holds until another replaces it, or its
//! opposite stops it. Two keys pressed together make a diagonal.

use crate::engine::geometry::{Angle, UNIT, Vec2};
use crate::engine::grid::{TILE, Tile};
use crate::shooter::clients::terminal::scene::Scene;
use crate::shooter::rules::millis;

/// Presses this close are one chord.
const CHORD_TICKS: u32 = millis(80);

/// In the order of [`Tile::neighbours`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    East,
    South,
    West,
    North,
}

#[derive(Default)]
pub struct Movement {
    /// By [`Direction`].
    down: [bool; 4],
    pub walks: bool,
    chord_ticks: u32,
}

impl Movement {
    pub fn press(&mut self, direction: Direction, walks: bool, reports_releases: bool) {
        let (direction, opposite) = (direction as usize, (direction as usize + 2) % 4);
        self.walks = walks;
        if !reports_releases && self.down[opposite] {
            return self.stop();
        }
        if !reports_releases && self.chord_ticks == 0 {
            self.stop();
        }
        (self.down[direction], self.chord_ticks) = (true, CHORD_TICKS);
    }

    pub const fn release(&mut self, direction: Direction) {
        self.down[direction as usize] = false;
    }

    pub const fn stop(&mut self) {
        self.down = [false; 4];
    }

    /// Tiles east and south.
    fn step(&self) -> (i32, i32) {
        let [east, south, west, north] = self.down.map(i32::from);
        (east - west, south - north)
    }

    /// The direction that the keys ask for.
    pub fn wanted_heading(&self) -> Option<Angle> {
        let (east, south) = self.step();
        (self.step() != (0, 0)).then(|| Vec2::new(east * UNIT, south * UNIT).angle())
    }

    /// Called once a tick: the wanted direction, steered round a crate, or into a doorway or stairs that it misses by a tile.
    pub fn heading(&mut self, scene: &Scene) -> Option<Angle> {
        self.chord_ticks = self.chord_ticks.saturating_sub(1);
        let ((east, south), eye) = (self.step(), scene.eye());
        let (here, ahead) = (Tile::at(eye), Vec2::new(east, south));
        let can_step = |from: Vec2, to: Vec2| {
            let [from, to] = [from, to].map(|by| here.offset(by.x, by.y));
            scene.terrain.can_walk(from, to) || scene.terrain.can_drop(from, to)
        };
        let is_blocked = (east == 0) != (south == 0) && !can_step(Vec2::ZERO, ahead);
        // A detour never goes over a ledge, which could not be undone.
        let is_level = |aside: Vec2| scene.terrain.can_walk(here, here.offset(aside.x, aside.y));
        let detours = [ahead.right(), -ahead.right()].into_iter();
        let nearest = detours
            .filter(|&aside| is_blocked && is_level(aside) && can_step(aside, aside + ahead))
            .max_by_key(|aside| aside.dot(eye - here.centre()));
        nearest.map(|aside| (aside + ahead).scaled(TILE.into(), 1).angle()).or_else(|| self.wanted_heading())
    }
}
