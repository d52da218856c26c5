//! How a thrown ability flies. A cast, its preview and the bots all use this, so they agree.

use super::agents::{AbilitySpec, Delivery, Effect};
use super::{MAX_PITCH, METRE, seconds};
use crate::engine::geometry::{Angle, UNIT, Vec2, degrees};
use crate::engine::grid::Tile;
use crate::engine::movement::{EYE_HEIGHT, PHYSICS};
use crate::engine::terrain::{Face, Terrain};
use crate::engine::vec3::{Pitch, Vec3};

/// A throw leaves this far above the look, so that a level one still carries.
pub const THROW_LIFT: Pitch = degrees(12) as Pitch;
/// What a bounce on the ground leaves of a projectile's speed.
const BOUNCE_PERCENT: i64 = 30;
/// A projectile that would bounce up more slowly than this stops.
const MIN_BOUNCE_SPEED: i32 = 6 * PHYSICS.gravity;
const MAX_FLIGHT_TICKS: u32 = seconds(4);
/// A flash that is thrown by the look goes off in the air after this long.
pub const FLASH_FUSE_TICKS: u32 = seconds(1) * 3 / 4;
/// A throw by reach tries these flight times in turn, as percentages. A longer flight is a higher arc.
const LOFT_PERCENTS: [i32; 3] = [100, 150, 220];
/// A throw by reach ends this far above the ground, so that it does not bounce just before.
const LANDING_HEIGHT: i32 = 2 * UNIT;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Projectile {
    pub position: Vec3,
    pub velocity: Vec3,
}

impl Projectile {
    /// One tick of its flight. If it would hit something, it stays put and is reflected.
    pub fn step(self, delivery: Delivery, terrain: &Terrain) -> Self {
        let Self { position, velocity } = self;
        if matches!(delivery, Delivery::Phased { .. }) {
            return Self { position: position + velocity, velocity };
        }
        let velocity = velocity.raised(-PHYSICS.gravity);
        let Some(hit) = terrain.raycast(position, position + velocity) else {
            return Self { position: position + velocity, velocity };
        };
        let velocity = match hit.face {
            Face::EastOrWest => Vec3 { x: -velocity.x, ..velocity },
            Face::NorthOrSouth => Vec3 { y: -velocity.y, ..velocity },
            Face::Top => Vec3 { z: velocity.z.abs(), ..velocity }.scaled(BOUNCE_PERCENT, 100),
        };
        if hit.face == Face::Top && velocity.z < MIN_BOUNCE_SPEED {
            // Rounding can put the hit just over the tile's edge.
            let position = terrain.surface(hit.point.xy().lerp(hit.tile.centre(), 1));
            return Self { position, velocity: Vec3::ZERO };
        }
        Self { position, velocity }
    }
}

/// A launch, and how long until the ability goes off.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Throw {
    pub launch: Projectile,
    pub ticks: u32,
    delivery: Delivery,
}

impl Throw {
    /// Thrown where the player looks, hard enough to fly the ability's `reach` at best. It goes off where it stops.
    pub fn by_look(spec: &AbilitySpec, eye: Vec3, yaw: Angle, pitch: Pitch, terrain: &Terrain) -> Self {
        if let Delivery::Phased { speed } = spec.delivery {
            return Self::phased(spec, eye, Vec3::from_angles(yaw, pitch, speed), spec.reach / speed, terrain);
        }
        let speed = (spec.reach * PHYSICS.gravity).isqrt();
        let velocity = Vec3::from_angles(yaw, pitch.min(MAX_PITCH) + THROW_LIFT, speed);
        let throw = Self::new(spec, eye, velocity, MAX_FLIGHT_TICKS.cast_signed());
        if spec.effect == Effect::Flash {
            return Self { ticks: FLASH_FUSE_TICKS, ..throw };
        }
        let ticks_moving = throw.flight(terrain).take_while(|projectile| projectile.velocity != Vec3::ZERO).count();
        Self { ticks: (ticks_moving as u32 + 1).min(MAX_FLIGHT_TICKS), ..throw }
    }

    /// Thrown to go off `reach` away: a flash at eye height, and anything else on the ground. It takes the lowest arc
    /// that gets there, or the lowest of all if none does.
    pub fn by_reach(spec: &AbilitySpec, eye: Vec3, yaw: Angle, reach: i32, terrain: &Terrain) -> Self {
        let spot = eye.xy() + Vec2::from_angle(yaw, reach);
        let is_in_wall = terrain.cell(Tile::at(spot)).is_wall();
        let ground = terrain.height_at(if is_in_wall { eye.xy() } else { spot });
        let target = spot.with_z(ground + if spec.effect == Effect::Flash { EYE_HEIGHT } else { LANDING_HEIGHT });
        let speed = spec.delivery.speed();
        if matches!(spec.delivery, Delivery::Phased { .. }) {
            let velocity = Vec2::from_angle(yaw, speed).with_z((target.z - eye.z) * speed / reach);
            return Self::phased(spec, eye, velocity, reach / speed, terrain);
        }
        let arcs = LOFT_PERCENTS.map(|percent| {
            let speed = speed * 100 / percent;
            let ticks = (reach / speed).max(1);
            let fall = PHYSICS.gravity * ticks * (ticks + 1) / 2;
            Self::new(spec, eye, Vec2::from_angle(yaw, speed).with_z((target.z - eye.z + fall) / ticks), ticks)
        });
        arcs.into_iter().find(|arc| !is_in_wall && arc.end(terrain).within(METRE, target)).unwrap_or(arcs[0])
    }

    fn new(spec: &AbilitySpec, position: Vec3, velocity: Vec3, ticks: i32) -> Self {
        Self { launch: Projectile { position, velocity }, ticks: ticks.cast_unsigned(), delivery: spec.delivery }
    }

    /// It goes off at the last tick at which it is in the open.
    fn phased(spec: &AbilitySpec, eye: Vec3, velocity: Vec3, max_ticks: i32, terrain: &Terrain) -> Self {
        let ticks = (1..=max_ticks).rfind(|&ticks| terrain.is_in_open(eye + velocity.scaled(ticks.into(), 1)));
        Self::new(spec, eye, velocity, ticks.unwrap_or(1))
    }

    /// The projectile after each tick.
    pub fn flight(self, terrain: &Terrain) -> impl Iterator<Item = Projectile> {
        let states = std::iter::successors(Some(self.launch), move |last| Some(last.step(self.delivery, terrain)));
        states.skip(1).take(self.ticks as usize)
    }

    /// Where the projectile is when it goes off.
    pub fn end(self, terrain: &Terrain) -> Vec3 {
        self.flight(terrain).last().unwrap_or(self.launch).position
    }
}

/// Where an ability acts when its projectile goes off at `end`: a flash there, and anything else on the ground below.
pub fn activation_point(spec: &AbilitySpec, end: Vec3, terrain: &Terrain) -> Vec3 {
    let ground = terrain.surface(end.xy());
    if spec.effect == Effect::Flash { end.xy().with_z(end.z.max(ground.z + LANDING_HEIGHT)) } else { ground }
}
