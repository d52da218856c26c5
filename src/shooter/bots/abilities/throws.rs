//! Aiming a thrown ability. Bounces are found by simulating a fan of throws with the game's own projectile physics.

use super::Throw;
use crate::engine::geometry::{Angle, Vec2, degrees, turned};
use crate::engine::grid::{Grid, Tile};
use crate::engine::movement::PHYSICS;
use crate::shooter::bots::context::Context;
use crate::shooter::rules::agents::{AbilitySpec, Delivery};
use crate::shooter::rules::{METRE, metres};

/// Throws are tried this far apart, and this many to each side.
const FAN_SPACING: i32 = degrees(7);
const THROWS_PER_SIDE: i32 = 7;
/// How far a real throw may be from the planned one.
const AIM_TOLERANCE: i32 = degrees(1);
/// Landings along one flight are tried this many ticks apart.
const LANDING_INTERVAL_TICKS: usize = 3;
const MIN_THROW_DISTANCE: i32 = metres(2);

pub struct Landing {
    pub position: Vec2,
    pub flight_ticks: u32,
    pub launch_velocity: Vec2,
}

impl Throw {
    pub const UNAIMED: Self = Self { yaw: None, reach: 0 };

    pub fn straight(ctx: &Context, target: Vec2) -> Self {
        let from = stopping_point(ctx);
        Self { yaw: Some(from.angle_to(target)), reach: from.distance(target) }
    }
}

/// Where the bot will be once it has slid to a stop.
pub fn stopping_point(ctx: &Context) -> Vec2 {
    let velocity = ctx.me.velocity();
    let speed_next_tick = (velocity.length() - PHYSICS.acceleration).max(0);
    ctx.here + velocity.scaled(speed_next_tick.into(), (2 * PHYSICS.acceleration).into())
}

/// The throw in a fan around `direction` whose landing scores highest. `score` gives None for an unacceptable landing.
pub fn best(
    ctx: &Context,
    spec: &AbilitySpec,
    direction: Angle,
    score: impl Fn(&Landing) -> Option<i32>,
) -> Option<Throw> {
    let (Delivery::Thrown { speed } | Delivery::Phased { speed }) = spec.delivery else { return None };
    let (from, grid) = (stopping_point(ctx), &ctx.memory.grid);
    let passes_walls = matches!(spec.delivery, Delivery::Phased { .. });
    let mut best: Option<(i32, Throw)> = None;
    for index in -THROWS_PER_SIDE..=THROWS_PER_SIDE {
        let yaw = turned(direction, index * FAN_SPACING);
        let launch_velocity = Vec2::from_angle(yaw, speed);
        // A throw that grazes a corner could go either way, so it is followed only while slightly wrong throws agree.
        let [left, right] =
            [-AIM_TOLERANCE, AIM_TOLERANCE].map(|error| grid.flight(from, Vec2::from_angle(turned(yaw, error), speed)));
        let reliable = grid.flight(from, launch_velocity).zip(left.zip(right)).take_while(|&(point, (left, right))| {
            passes_walls || point.within(METRE, left) && point.within(METRE, right)
        });
        for (ticks, (bounced, _)) in (1..=spec.reach / speed).zip(reliable).step_by(LANDING_INTERVAL_TICKS) {
            let position = if passes_walls { from + launch_velocity.scaled(ticks.into(), 1) } else { bounced };
            // One that passes through walls but ends inside one goes off early, perhaps in the caster's face.
            if ticks * speed <= MIN_THROW_DISTANCE || passes_walls && is_near_wall(grid, position) {
                continue;
            }
            if let Some(score) = score(&Landing { position, launch_velocity, flight_ticks: ticks.cast_unsigned() })
                && best.is_none_or(|(best_score, _)| score > best_score)
            {
                best = Some((score, Throw { yaw: Some(yaw), reach: ticks * speed }));
            }
        }
    }
    best.map(|(_, throw)| throw)
}

/// Whether a square of one metre around a point touches a solid tile.
fn is_near_wall(grid: &Grid, point: Vec2) -> bool {
    let corners = [(-1, -1), (1, -1), (-1, 1), (1, 1)].map(|(x, y)| Vec2::new(x * METRE / 2, y * METRE / 2));
    corners.iter().any(|&corner| grid.is_solid(Tile::at(point + corner)))
}

/// A throw that lands an area ability on `target`, and not on the caster.
pub fn onto(ctx: &Context, spec: &AbilitySpec, target: Vec2) -> Option<Throw> {
    let (here, safe_distance) = (ctx.here, spec.radius + METRE);
    if !here.within(spec.reach, target) || here.within(safe_distance, target) {
        return None;
    }
    if spec.delivery == Delivery::Remote || ctx.has_line_to(target) {
        return Some(Throw::straight(ctx, target));
    }
    best(ctx, spec, here.angle_to(target), |&Landing { position, .. }| {
        let covers_target = position.within(spec.radius * 2 / 3, target) && ctx.memory.grid.is_clear(position, target);
        (covers_target && !here.within(safe_distance, position)).then(|| -position.distance(target))
    })
}

/// A cast straight at `target`, if that is in sight and well within the ability's reach.
pub fn at_visible(ctx: &Context, spec: &AbilitySpec, target: Vec2) -> Option<Throw> {
    (ctx.here.within(spec.reach - METRE, target) && ctx.has_line_to(target)).then(|| Throw::straight(ctx, target))
}
