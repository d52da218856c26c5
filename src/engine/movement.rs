//! Player movement and collision, one tick at a time. `static/shooter/net/movement.js` mirrors this file for
//! client-side prediction, and both are tested against `tests/data/movement-vectors.json`.

use super::geometry::{Angle, SINE_ONE, UNIT, Vec2, cosine, sine};
use super::grid::{Grid, TILE, Tile};
use serde::Serialize;

#[derive(Clone, Copy, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Physics {
    pub tile: i32,
    pub radius: i32,
    /// The most that velocity changes in a tick.
    pub acceleration: i32,
    pub walk_percent: i32,
}

/// Full speed and a full stop each take about 0.12 s.
pub const PHYSICS: Physics = Physics { tile: TILE, radius: 9 * UNIT, acceleration: 58, walk_percent: 55 };

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Motion {
    pub position: Vec2,
    pub velocity: Vec2,
}

/// Where a body wants to go. Only the direction of (`forward`, `right`) counts, never its length.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Steering {
    pub yaw: Angle,
    pub forward: i16,
    pub right: i16,
    pub walk: bool,
}

/// Moves a disc by one tick at up to `speed`, sliding along solid tiles and round the discs at `blockers`.
pub fn step_movement(motion: Motion, steering: Steering, speed: i32, grid: &Grid, blockers: &[Vec2]) -> Motion {
    let change = target_velocity(steering, speed) - motion.velocity;
    let velocity = motion.velocity + change.with_length(change.length().min(PHYSICS.acceleration));
    let mut position = motion.position + velocity;
    for &blocker in blockers {
        // Two bodies that already overlap may move apart, but are not pushed apart.
        position = keep_away(position, blocker, motion.position.distance(blocker).min(2 * PHYSICS.radius));
    }
    position = clear_of_walls(position, grid);
    let moved = position - motion.position;
    Motion { position, velocity: moved.with_length(moved.length().min(velocity.length())) }
}

fn target_velocity(steering: Steering, speed: i32) -> Vec2 {
    let speed = if steering.walk { speed * PHYSICS.walk_percent / 100 } else { speed };
    let local = Vec2::new(i32::from(steering.forward) * UNIT, i32::from(steering.right) * UNIT).with_length(SINE_ONE);
    let ahead = Vec2::new(cosine(steering.yaw), sine(steering.yaw));
    let one = i64::from(SINE_ONE);
    (ahead.scaled(local.x.into(), one) + ahead.right().scaled(local.y.into(), one)).with_length(speed)
}

/// Pushes `position` out to at least `gap` from `obstacle`.
fn keep_away(position: Vec2, obstacle: Vec2, gap: i32) -> Vec2 {
    if position.distance(obstacle) < gap { obstacle + (position - obstacle).with_length(gap) } else { position }
}

/// The nearest place to `position`, itself in an open tile, where a disc touches no solid tile.
pub fn clear_of_walls(mut position: Vec2, grid: &Grid) -> Vec2 {
    let tile = Tile::at(position);
    let (centre, max_offset) = (tile.centre(), TILE / 2 - PHYSICS.radius);
    let (across, down) = ((position.x - centre.x).signum(), (position.y - centre.y).signum());
    // Resolve faces before the corner, so that a body does not catch on the seam between two tiles of one wall.
    if grid.is_solid(tile.offset(across, 0)) {
        position.x = position.x.clamp(centre.x - max_offset, centre.x + max_offset);
    }
    if grid.is_solid(tile.offset(0, down)) {
        position.y = position.y.clamp(centre.y - max_offset, centre.y + max_offset);
    }
    if grid.is_solid(tile.offset(across, down)) {
        position = keep_away(position, centre + Vec2::new(across * TILE / 2, down * TILE / 2), PHYSICS.radius);
    }
    position
}
