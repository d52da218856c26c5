//! Player movement and collision, one tick at a time. `static/shooter/net/movement.js` mirrors this file for
//! client-side prediction, and both are tested against `tests/data/movement-vectors.json`.
//!
//! A body is an upright cylinder whose underside is a cone, as steep as stairs are. So it rides up stairs, and over the
//! edge of whatever it jumps onto, with no sudden step.

use super::geometry::{Angle, SINE_ONE, UNIT, Vec2, cosine, sine};
use super::grid::{TILE, Tile};
use super::terrain::{LEVEL, Terrain};
use super::vec3::Vec3;
use serde::Serialize;

/// Speeds are distances per tick, and accelerations are changes of speed per tick.
#[derive(Clone, Copy, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Physics {
    pub tile: i32,
    /// One step of `map.heights`.
    pub level: i32,
    pub radius: i32,
    pub standing_height: i32,
    pub crouched_height: i32,
    /// How far the eye is below the top of the head.
    pub eye_depth: i32,
    pub acceleration: i32,
    pub air_acceleration: i32,
    pub walk_percent: i32,
    pub crouch_percent: i32,
    pub gravity: i32,
    pub jump_speed: i32,
    /// The most that the ground can rise or fall under a body that stays on it.
    pub step_height: i32,
    /// The value of `crouch` when right down.
    pub full_crouch: u8,
    /// How much `crouch` changes in a tick. It is half as much past `tired_crouch_fatigue`.
    pub crouch_rate: u8,
    pub tired_crouch_fatigue: u8,
    pub max_crouch_fatigue: u8,
}

/// Full speed, a full stop and a crouch each take about 0.12 s. A jump is 1.1 m high, and lasts 0.67 s.
pub const PHYSICS: Physics = Physics {
    tile: TILE,
    level: LEVEL,
    radius: 9 * UNIT,
    standing_height: 35 * UNIT,
    crouched_height: 23 * UNIT,
    eye_depth: 3 * UNIT,
    acceleration: 58,
    air_acceleration: 6,
    walk_percent: 55,
    crouch_percent: 35,
    gravity: 25,
    jump_speed: 520,
    step_height: 2 * UNIT,
    full_crouch: 32,
    crouch_rate: 4,
    tired_crouch_fatigue: 64,
    max_crouch_fatigue: 128,
};

/// The eye of a standing body, above its feet.
pub const EYE_HEIGHT: i32 = PHYSICS.standing_height - PHYSICS.eye_depth;

/// A body's height, from its feet to the top of its head.
pub const fn body_height(crouch: u8) -> i32 {
    let Physics { standing_height, crouched_height, full_crouch, .. } = PHYSICS;
    standing_height - (standing_height - crouched_height) * crouch as i32 / full_crouch as i32
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Motion {
    pub position: Vec2,
    pub velocity: Vec2,
    /// The height of the feet, and their upward speed.
    pub z: i32,
    pub vz: i32,
    pub airborne: bool,
    /// From 0, standing, to [`Physics::full_crouch`].
    pub crouch: u8,
    /// Grows with crouching and rising, and falls with time. It slows a player who spams the key.
    pub crouch_fatigue: u8,
}

impl Motion {
    /// Standing still on the ground.
    pub fn standing_at(feet: Vec3) -> Self {
        Self { position: feet.xy(), z: feet.z, ..Self::default() }
    }

    pub const fn feet(&self) -> Vec3 {
        self.position.with_z(self.z)
    }

    pub const fn eye(&self) -> Vec3 {
        self.feet().raised(body_height(self.crouch) - PHYSICS.eye_depth)
    }

    /// At least half way down.
    pub const fn is_crouched(&self) -> bool {
        2 * self.crouch >= PHYSICS.full_crouch
    }
}

/// Where a body wants to go. Only the direction of (`forward`, `right`) counts, never its length.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Steering {
    pub yaw: Angle,
    pub forward: i16,
    pub right: i16,
    pub walk: bool,
    pub crouch: bool,
    pub jump: bool,
}

/// Moves a body by one tick at up to `speed`, sliding along walls and round the bodies whose feet are at `blockers`.
/// With a speed of 0 it cannot jump either.
pub fn step_movement(motion: Motion, steering: Steering, speed: i32, terrain: &Terrain, blockers: &[Vec3]) -> Motion {
    let motion = step_crouch(motion, steering.crouch);
    let motion = step_horizontally(motion, steering, speed, terrain, blockers);
    step_vertically(motion, steering.jump && speed > 0, terrain)
}

fn step_crouch(motion: Motion, wants_crouch: bool) -> Motion {
    let is_tired = motion.crouch_fatigue > PHYSICS.tired_crouch_fatigue;
    let rate = if is_tired { PHYSICS.crouch_rate / 2 } else { PHYSICS.crouch_rate };
    let crouch =
        if wants_crouch { (motion.crouch + rate).min(PHYSICS.full_crouch) } else { motion.crouch.saturating_sub(rate) };
    let fatigue = (motion.crouch_fatigue + crouch.abs_diff(motion.crouch)).saturating_sub(1);
    Motion { crouch, crouch_fatigue: fatigue.min(PHYSICS.max_crouch_fatigue), ..motion }
}

fn step_horizontally(motion: Motion, steering: Steering, speed: i32, terrain: &Terrain, blockers: &[Vec3]) -> Motion {
    let percent = match steering.walk {
        _ if !motion.airborne && (steering.crouch || motion.is_crouched()) => PHYSICS.crouch_percent,
        true => PHYSICS.walk_percent,
        false => 100,
    };
    let acceleration = if motion.airborne { PHYSICS.air_acceleration } else { PHYSICS.acceleration };
    let change = target_velocity(steering, speed * percent / 100) - motion.velocity;
    let velocity = motion.velocity + change.with_length(change.length().min(acceleration));
    let mut position = motion.position + velocity;
    for blocker in blockers.iter().filter(|blocker| (blocker.z - motion.z).abs() < PHYSICS.standing_height) {
        // Two bodies that already overlap may move apart, but are not pushed apart.
        position = keep_away(position, blocker.xy(), motion.position.distance(blocker.xy()).min(2 * PHYSICS.radius));
    }
    position = clear_of_walls(position.with_z(motion.z), terrain);
    let moved = position - motion.position;
    Motion { position, velocity: moved.with_length(moved.length().min(velocity.length())), ..motion }
}

fn step_vertically(motion: Motion, wants_jump: bool, terrain: &Terrain) -> Motion {
    let ground = ground_under(motion.feet(), terrain);
    let on_ground = Motion { z: ground, vz: 0, airborne: false, ..motion };
    let jumps = wants_jump && !motion.airborne;
    if !jumps && !motion.airborne && motion.z - ground <= PHYSICS.step_height {
        return on_ground;
    }
    let vz = if jumps { PHYSICS.jump_speed } else { motion.vz - PHYSICS.gravity };
    if motion.z + vz <= ground { on_ground } else { Motion { z: motion.z + vz, vz, airborne: true, ..motion } }
}

fn target_velocity(steering: Steering, speed: i32) -> Vec2 {
    let local = Vec2::new(i32::from(steering.forward) * UNIT, i32::from(steering.right) * UNIT).with_length(SINE_ONE);
    let ahead = Vec2::new(cosine(steering.yaw), sine(steering.yaw));
    let one = i64::from(SINE_ONE);
    (ahead.scaled(local.x.into(), one) + ahead.right().scaled(local.y.into(), one)).with_length(speed)
}

/// Pushes `position` out to at least `gap` from `obstacle`.
fn keep_away(position: Vec2, obstacle: Vec2, gap: i32) -> Vec2 {
    if position.distance(obstacle) < gap { obstacle + (position - obstacle).with_length(gap) } else { position }
}

/// The three other tiles that a body at `position` could touch: east or west, north or south, and the corner between.
fn adjacent_tiles(position: Vec2) -> [Tile; 3] {
    let tile = Tile::at(position);
    let offset = position - tile.centre();
    let (across, down) = (offset.x.signum(), offset.y.signum());
    [tile.offset(across, 0), tile.offset(0, down), tile.offset(across, down)]
}

/// How high a body's underside is, at this distance from its axis.
const fn underside(distance: i32) -> i32 {
    distance * LEVEL / TILE
}

/// Whether the nearest point of `tile` is too high for a body at `feet` to ride onto.
fn is_too_high(tile: Tile, feet: Vec3, terrain: &Terrain) -> bool {
    let height = terrain.cell(tile).height_at(tile, tile.nearest_point(feet.xy()));
    height > feet.z + underside(PHYSICS.radius) + PHYSICS.step_height
}

/// The nearest place to `feet` where a body touches nothing that is too high for it. Its own tile must not be.
pub fn clear_of_walls(feet: Vec3, terrain: &Terrain) -> Vec2 {
    let mut position = feet.xy();
    let (centre, max_offset) = (Tile::at(position).centre(), TILE / 2 - PHYSICS.radius);
    let [across, down, corner] = adjacent_tiles(position);
    // Resolve faces before the corner, so that a body does not catch on the seam between two tiles of one wall.
    if is_too_high(across, feet, terrain) {
        position.x = position.x.clamp(centre.x - max_offset, centre.x + max_offset);
    }
    if is_too_high(down, feet, terrain) {
        position.y = position.y.clamp(centre.y - max_offset, centre.y + max_offset);
    }
    if is_too_high(corner, feet, terrain) {
        position = keep_away(position, corner.nearest_point(position), PHYSICS.radius);
    }
    position
}

/// The height at which a body at `feet` would come to rest: on its own tile, or on an edge that it overhangs.
pub fn ground_under(feet: Vec3, terrain: &Terrain) -> i32 {
    let position = feet.xy();
    let mut ground = terrain.height_at(position);
    for tile in adjacent_tiles(position) {
        let (cell, edge) = (terrain.cell(tile), tile.nearest_point(position));
        if cell.top_height() > ground && position.distance(edge) < PHYSICS.radius && !is_too_high(tile, feet, terrain) {
            ground = ground.max(cell.height_at(tile, edge) - underside(position.distance(edge)));
        }
    }
    ground
}

/// The nearest place where a body can stand on the surface at `point`, which must not be in a wall.
pub fn standing_place(point: Vec2, terrain: &Terrain) -> Vec3 {
    let position = clear_of_walls(terrain.surface(point), terrain);
    position.with_z(ground_under(terrain.surface(position), terrain))
}
