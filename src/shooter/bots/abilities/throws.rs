//! Aiming a thrown ability. A fan of throws is traced off the walls on the map's plan, which is quick, and the best few
//! are then flown on their arcs by the game's own physics.

use super::Throw;
use crate::engine::geometry::{Angle, Vec2, degrees, turned};
use crate::engine::grid::Tile;
use crate::engine::movement::PHYSICS;
use crate::engine::vec3::Vec3;
use crate::shooter::bots::aim::Aim;
use crate::shooter::bots::context::Context;
use crate::shooter::rules::agents::{AREA_HALF_HEIGHT, AbilitySpec, Delivery, Effect};
use crate::shooter::rules::throws::{self as physics, THROW_LIFT, activation_point};
use crate::shooter::rules::{METRE, metres};
use std::cmp::Reverse;

/// Throws are tried this far apart, and this many to each side.
const FAN_SPACING: i32 = degrees(7);
const THROWS_PER_SIDE: i32 = 7;
/// How many of them are flown.
const MAX_ARCS: usize = 3;
/// How far a real throw may be from the planned one.
const AIM_TOLERANCE: i32 = degrees(1);
/// Landings along one flight are tried this many ticks apart.
const LANDING_INTERVAL_TICKS: usize = 3;
const MIN_THROW_DISTANCE: i32 = metres(2);

/// Where a throw goes off, and how long after the cast.
#[derive(Clone, Copy)]
pub struct Landing {
    pub point: Vec3,
    pub flight_ticks: u32,
}

/// A throw that has been flown.
pub struct Trajectory {
    pub throw: Throw,
    pub arc: physics::Throw,
    pub landing: Landing,
}

impl Throw {
    pub const UNAIMED: Self = Self { aim: None, reach: 0 };

    pub fn straight(ctx: &Context, target: Vec2) -> Self {
        let eye = throwing_eye(ctx);
        Self { aim: Some(Aim::between(eye, ctx.eye_at(target))), reach: eye.xy().distance(target) }
    }
}

/// Where the bot's eye will be once it has slid to a stop and stood up.
fn throwing_eye(ctx: &Context) -> Vec3 {
    let velocity = ctx.me.velocity();
    let speed_next_tick = (velocity.length() - PHYSICS.acceleration).max(0);
    let stop = ctx.here + velocity.scaled(speed_next_tick.into(), (2 * PHYSICS.acceleration).into());
    if ctx.nav.floor().contains_point(stop) { ctx.eye_at(stop) } else { ctx.standing_eye() }
}

/// None if it grazes a corner or an edge, and so could go either way.
fn fly(ctx: &Context, spec: &AbilitySpec, yaw: Angle, reach: i32) -> Option<Trajectory> {
    let (eye, terrain) = (throwing_eye(ctx), &ctx.memory.terrain);
    let arc = physics::Throw::by_reach(spec, eye, yaw, reach, terrain);
    let end = arc.end(terrain);
    let agrees =
        |error| physics::Throw::by_reach(spec, eye, turned(yaw, error), reach, terrain).end(terrain).within(METRE, end);
    // The reach decides the arc. The bot looks where a player who aimed by eye would have to.
    let aim = Aim::between(eye, eye + arc.launch.velocity).offset(0, (-THROW_LIFT).into());
    [-AIM_TOLERANCE, AIM_TOLERANCE].into_iter().all(agrees).then(|| Trajectory {
        throw: Throw { aim: Some(Aim { yaw, ..aim }), reach },
        landing: Landing { point: activation_point(spec, end, terrain), flight_ticks: arc.ticks },
        arc,
    })
}

/// The throws in a fan around `direction` whose landings score highest, best first. `score` gives None for an
/// unacceptable landing.
pub fn best(
    ctx: &Context,
    spec: &AbilitySpec,
    direction: Angle,
    score: impl Fn(Landing) -> Option<i32>,
) -> impl Iterator<Item = Trajectory> {
    let fan = (-THROWS_PER_SIDE..=THROWS_PER_SIDE).map(|index| turned(direction, index * FAN_SPACING));
    let mut candidates: Vec<_> = fan.filter_map(|yaw| Some((best_reach(ctx, spec, yaw, &score)?, yaw))).collect();
    candidates.sort_by_key(|&((score, _), _)| Reverse(score));
    let flown = candidates.into_iter().take(MAX_ARCS).filter_map(|((_, reach), yaw)| fly(ctx, spec, yaw, reach));
    flown.filter(move |trajectory| score(trajectory.landing).is_some())
}

/// The best score in one direction, and the reach that gives it, supposing that the arc clears all but the walls.
fn best_reach(
    ctx: &Context,
    spec: &AbilitySpec,
    yaw: Angle,
    score: impl Fn(Landing) -> Option<i32>,
) -> Option<(i32, i32)> {
    let (from, speed, walls) = (throwing_eye(ctx).xy(), spec.delivery.speed(), &ctx.nav.walls);
    let (velocity, passes_walls) = (Vec2::from_angle(yaw, speed), matches!(spec.delivery, Delivery::Phased { .. }));
    let flight = (1..=spec.reach / speed).zip(walls.flight(from, velocity)).step_by(LANDING_INTERVAL_TICKS);
    let scored = flight.filter(|(ticks, _)| ticks * speed > MIN_THROW_DISTANCE).filter_map(|(ticks, bounced)| {
        let position = if passes_walls { from + velocity.scaled(ticks.into(), 1) } else { bounced };
        // One that passes through walls but ends inside one goes off early, perhaps in the caster's face.
        if passes_walls && is_off_floor(ctx, position) {
            return None;
        }
        let point = if spec.effect == Effect::Flash { ctx.eye_at(position) } else { ctx.map.terrain.surface(position) };
        Some((score(Landing { point, flight_ticks: ticks.cast_unsigned() })?, ticks * speed))
    });
    scored.min_by_key(|&(score, _)| Reverse(score))
}

/// Whether a square of one metre around a point touches anything but floor.
fn is_off_floor(ctx: &Context, point: Vec2) -> bool {
    let corners = [(-1, -1), (1, -1), (-1, 1), (1, 1)].map(|(x, y)| Vec2::new(x * METRE / 2, y * METRE / 2));
    corners.iter().any(|&corner| !ctx.memory.terrain.is_floor(Tile::at(point + corner)))
}

/// A throw that lands an area ability on `target`, at its level, and not on the caster.
pub fn onto(ctx: &Context, spec: &AbilitySpec, target: Vec2) -> Option<Throw> {
    let (here, safe_distance) = (ctx.here, spec.radius + METRE);
    if !here.within(spec.reach, target) || here.within(safe_distance, target) {
        return None;
    }
    if spec.delivery == Delivery::Remote {
        return Some(Throw::straight(ctx, target));
    }
    let ground = ctx.map.terrain.surface(target);
    let score = |Landing { point, .. }| {
        let covers_target = point.within(spec.radius * 2 / 3, ground)
            && (point.z - ground.z).abs() <= AREA_HALF_HEIGHT
            && ctx.is_clear(point.raised(AREA_HALF_HEIGHT), ground.raised(AREA_HALF_HEIGHT));
        (covers_target && !here.within(safe_distance, point.xy())).then(|| -point.distance(ground))
    };
    best(ctx, spec, throwing_eye(ctx).yaw_to(ground), score).next().map(|trajectory| trajectory.throw)
}

/// A cast straight at `target`, if that is in sight and well within the ability's reach.
pub fn at_visible(ctx: &Context, spec: &AbilitySpec, target: Vec2) -> Option<Throw> {
    (ctx.here.within(spec.reach - METRE, target) && ctx.has_line_to(target)).then(|| Throw::straight(ctx, target))
}
