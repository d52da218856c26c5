//! Getting an ability to a place. Bounces are found by trying a fan of throws with the rules' own flight.

use super::Throw;
use crate::engine::geometry::{Angle, Vec2, degrees, turned};
use crate::engine::grid::Tile;
use crate::engine::movement::PHYSICS;
use crate::shooter::bots::flinch::flight;
use crate::shooter::bots::moment::Moment;
use crate::shooter::rules::agents::{AbilitySpec, Delivery};
use crate::shooter::rules::{METRE, metres};

/// Throws are tried this far apart, this many to each side.
const FAN_STEP: i32 = degrees(7);
const FAN_HALF: i32 = 7;
/// How far a throw may stray from what was meant.
const SLIP: i32 = degrees(1);
/// Landings along one flight are tried this many ticks apart.
const LANDING_STEP: usize = 3;

pub struct Landing {
    pub position: Vec2,
    pub flight_ticks: u32,
    /// As it leaves the hand.
    pub velocity: Vec2,
}

impl Throw {
    pub const UNAIMED: Self = Self { yaw: None, reach: 0 };

    pub fn straight(moment: &Moment, target: Vec2) -> Self {
        let from = resting_place(moment);
        Self { yaw: Some(from.angle_to(target)), reach: from.distance(target) }
    }
}

/// Where the body will be once it has slid to a stop.
pub fn resting_place(moment: &Moment) -> Vec2 {
    let velocity = moment.me.velocity();
    let sliding = (velocity.length() - PHYSICS.acceleration).max(0);
    moment.here + velocity.scaled(sliding.into(), (2 * PHYSICS.acceleration).into())
}

/// The throw in a fan about `towards` whose landing is worth most. `worth` gives None for one that will not do.
pub fn best(
    moment: &Moment,
    spec: &AbilitySpec,
    towards: Angle,
    worth: impl Fn(&Landing) -> Option<i32>,
) -> Option<Throw> {
    let (Delivery::Thrown { speed } | Delivery::Phased { speed }) = spec.delivery else { return None };
    let (from, grid) = (resting_place(moment), &moment.memory.grid);
    let phases = matches!(spec.delivery, Delivery::Phased { .. });
    let mut best: Option<(i32, Throw)> = None;
    for step in -FAN_HALF..=FAN_HALF {
        let yaw = turned(towards, step * FAN_STEP);
        let velocity = Vec2::towards(yaw, speed);
        // A throw that grazes a corner could go either way, so it is followed only while its neighbours agree.
        let [left, right] = [-SLIP, SLIP].map(|slip| flight(grid, from, Vec2::towards(turned(yaw, slip), speed)));
        let paths = flight(grid, from, velocity).zip(left.zip(right));
        let sure = paths
            .take_while(|&(at, (left, right))| phases || at.within(metres(1), left) && at.within(metres(1), right));
        for (ticks, (bounced, _)) in (1..=spec.reach / speed).zip(sure).step_by(LANDING_STEP) {
            let position = if phases { from + velocity.scaled(ticks.into(), 1) } else { bounced };
            // Sent through walls and found to end in one, it would go off short, perhaps in the caster's face.
            let corners = [(-1, -1), (1, -1), (-1, 1), (1, 1)].map(|(x, y)| Vec2::new(x * METRE / 2, y * METRE / 2));
            let has_room = || corners.iter().all(|&corner| !grid.is_solid(Tile::at(position + corner)));
            let is_possible = ticks * speed > metres(2) && (!phases || has_room());
            let landing = Landing { position, velocity, flight_ticks: ticks.cast_unsigned() };
            if let Some(value) = is_possible.then(|| worth(&landing)).flatten()
                && best.is_none_or(|(most, _)| value > most)
            {
                best = Some((value, Throw { yaw: Some(yaw), reach: ticks * speed }));
            }
        }
    }
    best.map(|(_, throw)| throw)
}

/// A way to land an ability on `target`, and not on the caster.
pub fn onto(moment: &Moment, spec: &AbilitySpec, target: Vec2) -> Option<Throw> {
    let (here, clearance) = (moment.here, spec.radius + metres(1));
    if !here.within(spec.reach, target) || here.within(clearance, target) {
        return None;
    }
    if spec.delivery == Delivery::Remote || moment.has_line(target) {
        return Some(Throw::straight(moment, target));
    }
    best(moment, spec, here.angle_to(target), |&Landing { position, .. }| {
        let lands = position.within(spec.radius * 2 / 3, target) && moment.memory.grid.is_clear(position, target);
        (lands && !here.within(clearance, position)).then(|| -position.distance(target))
    })
}
