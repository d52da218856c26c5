//! Looking away from flashes.
//!
//! A flash can bounce off a barrier after the last view that comes in time, so no forecast of its pop is sure. What is
//! sure is how far it can fly from where it was last seen. For a friend's flash a bot turns from all of that circle.

use super::THINK_TICKS;
use super::hands::{Skill, Surprise};
use super::memory::is_on_screen;
use crate::engine::geometry::{Angle, Vec2, degrees, turn_between, turned};
use crate::engine::grid::{Grid, TILE, Tile};
use crate::shooter::protocol::view::{EntityKind, View};
use crate::shooter::rules::agents::{Delivery, Effect};
use crate::shooter::rules::senses::{FLASH_RADIUS, FLASH_SAFE_ANGLE};
use crate::shooter::rules::{METRE, millis};
use rand_pcg::Pcg32;

/// How long before a pop the head starts to turn.
const WARNING_TICKS: u32 = millis(330);
/// The most of a flight's end that a late view can miss.
const UNSEEN_TICKS: u32 = 2 * THINK_TICKS;
/// For the steps that the body takes before the pop.
const SLACK: i32 = METRE;
/// The farthest that a pop is moved aside by a barrier raised on it.
const SHOVE: i32 = 3 * TILE / 2;
/// The hand aims this far past the edge of the glare.
const OVERTURN: i32 = degrees(15);

struct Flash {
    id: u32,
    friendly: bool,
    seen_at: u32,
    reacts_at: u32,
    /// Where it was seen, and then where it is expected after each tick.
    path: Vec<Vec2>,
    /// How far it could stray from that in a tick.
    straying: i32,
}

/// The flashes in the air. It outlasts a life, since a body can come back in front of one.
#[derive(Default)]
pub struct Flinch {
    flashes: Vec<Flash>,
}

/// The directions not to face when a flash pops.
#[derive(Clone, Copy)]
pub struct Glare {
    towards: Angle,
    half_width: i32,
    /// For a friend's flash, how many commands are left in which to turn.
    deadline: Option<i32>,
}

impl Flinch {
    pub fn watch(&mut self, view: &View, grid: &Grid, skill: &Skill, rolls: &mut Pcg32) {
        let seen_at = view.board.round.tick;
        self.flashes.retain(|flash| seen_at + THINK_TICKS < flash.pops_at());
        for thing in view.things.iter().filter(|thing| thing.kind == EntityKind::Projectile) {
            let Some(spec) = thing.ability.map(|ability| ability.spec()).filter(|spec| spec.effect == Effect::Flash)
            else {
                continue;
            };
            let (id, at, friendly) = (thing.id, thing.position(), thing.friendly);
            let reacts_at = match self.flashes.iter().position(|flash| flash.id == id) {
                Some(known) => self.flashes.remove(known).reacts_at,
                None if friendly => seen_at,
                // An enemy's flash takes twice as long as a target to read.
                None if is_on_screen(&view.me, at) => {
                    seen_at + THINK_TICKS + 2 * skill.reaction(Surprise::default(), rolls)
                }
                None => continue,
            };
            let (Delivery::Thrown { speed } | Delivery::Phased { speed }) = spec.delivery else { continue };
            let (velocity, ticks) = (Vec2::towards(thing.yaw, speed), (thing.life - thing.age) as usize);
            let (path, straying) = if let Delivery::Thrown { .. } = spec.delivery {
                ([at].into_iter().chain(flight(grid, at, velocity).take(ticks)).collect(), speed * i32::from(friendly))
            } else {
                ((0..=ticks).map(|tick| at + velocity.scaled(tick as i64, 1)).collect(), 0)
            };
            self.flashes.push(Flash { id, friendly, seen_at, reacts_at, path, straying });
        }
    }

    /// Where the team's flash is expected to pop, while one is in the air.
    pub fn friendly_pop(&self) -> Option<Vec2> {
        self.flashes.iter().find(|flash| flash.friendly).map(Flash::pop)
    }

    /// That of the next flash to pop which could reach `eye`, a friend's before an enemy's.
    pub fn glare(&self, walls: &Grid, eye: Vec2, tick: u32) -> Option<Glare> {
        let is_due =
            |flash: &&Flash| tick >= flash.reacts_at && (tick + 1..=tick + WARNING_TICKS).contains(&flash.pops_at());
        let glares = self.flashes.iter().filter(is_due).filter_map(|flash| flash.glare(walls, eye, tick));
        glares.min_by_key(|glare| glare.deadline.unwrap_or(i32::MAX))
    }
}

impl Flash {
    const fn pops_at(&self) -> u32 {
        self.seen_at + self.path.len() as u32 - 1
    }

    fn pop(&self) -> Vec2 {
        self.path[self.path.len() - 1]
    }

    fn glare(&self, walls: &Grid, eye: Vec2, tick: u32) -> Option<Glare> {
        // By the last command this is all of the path, and so the circle is drawn round a fact.
        let unseen = if self.straying > 0 { UNSEEN_TICKS.max(tick + 1 - self.seen_at) } else { 0 };
        let unseen = (unseen as usize).min(self.path.len() - 1);
        let (centre, radius) = (
            self.path[self.path.len() - 1 - unseen],
            (self.straying * unseen as i32).max(SHOVE * i32::from(self.friendly)) + SLACK,
        );
        let is_hidden =
            if self.friendly { is_walled_off(walls, eye, centre, radius) } else { !walls.is_clear(eye, centre) };
        if is_hidden || !eye.within(FLASH_RADIUS + radius, centre) {
            return None;
        }
        let (towards, half_width) = match spread(eye, centre, radius) {
            Some(spread) => (eye.angle_to(centre), FLASH_SAFE_ANGLE + spread),
            // From inside the circle, the best there is to do is to turn one's back on the flight.
            None => (eye.angle_to(eye.nearest_on(centre, self.pop())), degrees(160)),
        };
        Some(Glare { towards, half_width, deadline: self.friendly.then(|| (self.pops_at() - tick).cast_signed()) })
    }
}

impl Glare {
    /// As near to `wanted` as a turn from `yaw` can get without crossing the glare.
    pub fn skirt(self, yaw: Angle, wanted: Angle) -> Angle {
        let (off, edge) = (turn_between(self.towards, yaw), self.half_width + OVERTURN);
        let side = if off < 0 { -1 } else { 1 };
        turned(self.towards, side * (side * (off + turn_between(yaw, wanted))).clamp(edge, degrees(360) - edge))
    }

    /// Hurries a turn that would be too late for a friend's flash.
    pub fn hurry(self, yaw: Angle) -> Angle {
        let off = turn_between(self.towards, yaw);
        let step = self.deadline.map_or(0, |ticks| (self.half_width - off.abs()).max(0) / ticks);
        turned(yaw, if off < 0 { -step } else { step })
    }
}

/// Half the angle that a circle takes up, seen from outside it.
fn spread(eye: Vec2, centre: Vec2, radius: i32) -> Option<i32> {
    let tangent = (i64::from(eye.distance(centre)).pow(2) - i64::from(radius).pow(2)).checked_isqrt()?;
    Some(Vec2::new(tangent as i32, radius).angle().into())
}

/// Whether an unbroken wall crosses every line from about `eye` to a circle.
fn is_walled_off(walls: &Grid, eye: Vec2, centre: Vec2, radius: i32) -> bool {
    let Some(spread) = spread(eye, centre, radius) else { return false };
    let edges = [-spread, spread].map(|side| turned(eye.angle_to(centre), side));
    let depths = || (METRE..eye.distance(centre) - radius).step_by(METRE as usize);
    let is_wall = |from: Vec2, to: Vec2| {
        let parts = i64::from(from.distance(to) / (TILE / 2) + 1);
        (0..=parts).all(|part| walls.is_solid(Tile::at(from + (to - from).scaled(part, parts))))
    };
    let aside = (centre - eye).right().resized(SLACK / 4);
    depths().any(|depth| {
        is_wall(eye - aside + Vec2::towards(edges[0], depth), eye + aside + Vec2::towards(edges[1], depth))
    })
}

/// Where something thrown is after each tick.
pub fn flight(grid: &Grid, from: Vec2, velocity: Vec2) -> impl Iterator<Item = Vec2> {
    std::iter::successors(Some((from, velocity)), |&(at, velocity)| Some(grid.bounce(at, velocity)))
        .skip(1)
        .map(|(at, _)| at)
}
