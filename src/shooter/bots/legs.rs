//! Getting somewhere: a route of tiles, walked in straight lines wherever a body fits.

use super::moment::Moment;
use super::paths::{STEP, route};
use crate::engine::geometry::{UNIT, Vec2, degrees, turned};
use crate::engine::grid::{Grid, TILE, Tile};
use crate::engine::movement::PHYSICS;
use crate::shooter::protocol::view::Body;
use crate::shooter::rules::{METRE, metres, millis};

/// Near enough to let go of the keys and slide to a stop.
const ARRIVED: i32 = 10 * UNIT;
/// Room left when rounding a corner.
const BERTH: i32 = PHYSICS.radius + 5 * UNIT;
/// No farther than this is a corner cut, which keeps a turn a curve.
const STRIDE: i32 = metres(9);
/// How far to the side of a team mate's track to run, and for how far behind and ahead of them.
const LANE_WIDTH: i32 = 3 * METRE / 2;
const LANE_LENGTH: i32 = metres(6);
/// Nearer than this, two bodies are seen to touch.
const PERSONAL_SPACE: i32 = 2 * PHYSICS.radius + 4 * UNIT;
/// Shooting through a barrier is worth this long a way round.
const BARRIER_TOLL: u16 = 25 * STEP;
/// This many changes of route in quick succession are dithering, and the last is then kept for a while.
const DITHERING: u32 = 3;
const RESOLVE_TICKS: u32 = millis(1500);

#[derive(Default)]
pub struct Legs {
    goal: Vec2,
    /// The goal first and the next point last.
    waypoints: Vec<Vec2>,
    barriers_known: usize,
    /// Where and when the route was last made, and how many times in a row from about that spot.
    planned: (Vec2, u32, u32),
}

/// What to do about getting there, for the next few ticks.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Progress {
    Arrived,
    Towards(Vec2),
    /// The only sensible way is through the barrier at this point.
    Barred(Vec2),
}

impl Legs {
    /// If the goal `is_approximate`, it stops beside a team mate who is on it.
    pub fn go(&mut self, moment: &Moment, goal: Vec2, is_approximate: bool) -> Progress {
        let (here, grid) = (moment.here, &moment.memory.grid);
        // Torn between two goals or two ways, a bot sticks with one until it has got somewhere.
        let (_, planned_at, changes) = self.planned;
        let is_torn = changes >= DITHERING && moment.tick < planned_at + RESOLVE_TICKS;
        let goal = if is_torn { self.goal } else { goal };
        let is_beside_a_mate = is_approximate
            && here.within(2 * PERSONAL_SPACE, goal)
            && moment.mates().any(|mate| mate.position().within(PERSONAL_SPACE + ARRIVED, goal));
        if here.within(ARRIVED, goal)
            || is_beside_a_mate
            || grid.is_solid(Tile::at(goal)) && here.within(2 * TILE, goal)
        {
            self.waypoints.clear();
            return Progress::Arrived;
        }
        let on_course = self.waypoints.last().is_some_and(|&next| moment.atlas.map.grid.is_clear(here, next));
        if !on_course || goal != self.goal || moment.memory.barrier_count() != self.barriers_known && !is_torn {
            self.plan(moment, goal);
        }
        while let [.., after, next] = self.waypoints[..] {
            let passed = Tile::at(next) == Tile::at(here) && grid.is_clear(here, after) || here.within(ARRIVED, next);
            if !(passed || here.within(STRIDE, after) && fits(grid, here, after)) {
                break;
            }
            self.waypoints.pop();
        }
        let next = self.waypoints.last().copied().unwrap_or(goal);
        match grid.trace(here, next) {
            Some(impact) if moment.atlas.open.has(impact.tile) => Progress::Barred(impact.tile.centre()),
            _ => Progress::Towards(next),
        }
    }

    fn plan(&mut self, moment: &Moment, goal: Vec2) {
        let (spot, planned_at, changes) = self.planned;
        let is_again = spot.within(metres(2), moment.here) && moment.tick < planned_at + millis(700);
        self.planned = (moment.here, moment.tick, if is_again { changes + 1 } else { 0 });
        let tiles = way(moment, moment.here, goal);
        self.waypoints = [goal].into_iter().chain(tiles.iter().rev().skip(1).map(|tile| tile.centre())).collect();
        (self.goal, self.barriers_known) = (goal, moment.memory.barrier_count());
    }

    /// The route from the next point onwards.
    pub fn ahead(&self) -> impl Iterator<Item = Vec2> {
        self.waypoints.iter().rev().copied()
    }
}

/// Keeps off walls, and off ground that the enemy reaches first.
pub fn way(moment: &Moment, from: Vec2, to: Vec2) -> Vec<Tile> {
    let (atlas, barriers) = (moment.atlas, moment.memory.barrier_tiles());
    let hostile = atlas.turf(moment.enemy_side());
    let toll = |tile| {
        u16::from(atlas.sheltered.has(tile)) * 3
            + u16::from(hostile.has(tile)) * STEP
            + u16::from(barriers.has(tile)) * BARRIER_TOLL
    };
    route(&atlas.open, Tile::at(from), Tile::at(to), toll)
}

/// Whether a body can go straight from one point to the other without brushing a wall.
pub fn fits(grid: &Grid, from: Vec2, to: Vec2) -> bool {
    let side = (to - from).right().resized(BERTH);
    let near = side.scaled(1, 2);
    grid.is_clear(from + near, to + side) && grid.is_clear(from - near, to - side) && grid.is_clear(from, to)
}

/// Whether to ease off and let a team mate just ahead draw away.
pub fn is_tailgating(moment: &Moment, heading: Vec2) -> bool {
    moment.mates().any(|mate| {
        let gap = mate.position() - moment.view.me.position();
        let is_ahead = gap.dot(heading) > 0 || gap == Vec2::ZERO && mate.seat < moment.me.seat;
        is_ahead && gap.within(metres(3), Vec2::ZERO) && Vec2::towards(mate.yaw, METRE).dot(heading) > 0
    })
}

/// Bodies pass through team mates, but people keep out of each other's tracks: a way to lean from `heading`.
pub fn elbow_room(moment: &Moment, heading: Vec2) -> Vec2 {
    let (here, facing) = (moment.view.me.position(), heading.angle());
    let push = |mate: &Body| {
        let Vec2 { x: ahead, y: across } = mate.position().relative_to(here, facing);
        let is_on_the_right = (across, mate.seat) > (0, moment.me.seat);
        let overlap = if ahead.abs() < LANE_LENGTH { (LANE_WIDTH - across.abs()).max(0) } else { 0 };
        if is_on_the_right { -overlap } else { overlap }
    };
    let lean = heading
        .right()
        .scaled((moment.mates().map(push).sum::<i32>() / 2).clamp(-METRE / 2, METRE / 2).into(), METRE.into());
    let has_room =
        |&lean: &Vec2| fits(&moment.memory.grid, moment.here, moment.here + (heading + lean).resized(metres(2)));
    [lean, lean.scaled(1, 2)].into_iter().find(has_room).unwrap_or_default()
}

/// A step out of a team mate whom this bot is standing in.
pub fn step_apart(moment: &Moment) -> Option<Vec2> {
    let here = moment.view.me.position();
    let mate = moment.mates().find(|mate| mate.position().within(PERSONAL_SPACE, here))?;
    // Two on the very same spot must not pick the same way out.
    let tie_break = Vec2::new(if mate.seat < moment.me.seat { 1 } else { -1 }, 0);
    let away = mate.position().angle_to(here + tie_break);
    let steps = [0, 60, -60].map(|aside| Vec2::towards(turned(away, degrees(aside)), METRE));
    steps.into_iter().find(|&step| fits(&moment.memory.grid, moment.here, moment.here + step))
}
