//! Path following: a path of tiles from `pathfinding`, smoothed into straight lines wherever a body fits.

use super::context::Context;
use super::pathfinding::{STEP_COST, find_path};
use super::walk_graph::first_refused_step;
use crate::engine::geometry::{UNIT, Vec2};
use crate::engine::grid::{TILE, Tile};
use crate::engine::movement::PHYSICS;
use crate::shooter::rules::{metres, millis};

/// Near enough to release the keys and slide to a stop.
const ARRIVAL_RADIUS: i32 = 10 * UNIT;
/// How far a body's centre keeps from a corner that it rounds.
const WALL_CLEARANCE: i32 = PHYSICS.radius + 5 * UNIT;
/// Waypoints are skipped only this far ahead, so that turns stay rounded.
const MAX_SHORTCUT: i32 = metres(9);
/// Two bodies nearer than this look as if they touch.
pub const PERSONAL_SPACE: i32 = 2 * PHYSICS.radius + 4 * UNIT;

/// Extra path costs for a tile.
const BESIDE_COVER_COST: u32 = 3;
const ENEMY_TERRITORY_COST: u32 = STEP_COST;
/// A bot shoots through a barrier only if the way round is more than 25 tiles longer.
const BARRIER_COST: u32 = 25 * STEP_COST;

/// A new path this soon after the last, and this near where that one began, is a sign of oscillation.
const REPLAN_WINDOW_TICKS: u32 = millis(700);
const REPLAN_RADIUS: i32 = metres(2);
/// After this many such paths in a row, the last is kept for [`COMMIT_TICKS`].
const MAX_QUICK_REPLANS: u32 = 3;
const COMMIT_TICKS: u32 = millis(1500);

#[derive(Default)]
pub struct Navigator {
    destination: Vec2,
    /// The destination first and the next waypoint last.
    waypoints: Vec<Vec2>,
    /// How many barriers were known when the path was planned.
    barrier_count: usize,
    planned_from: Vec2,
    planned_at: u32,
    quick_replans: u32,
}

/// What to do for the next few ticks.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum NextStep {
    Arrived,
    MoveTo(Vec2),
    /// The best path goes through the barrier on this tile.
    BreakBarrier(Tile),
}

impl Navigator {
    /// If the destination `is_approximate`, the bot stops beside a teammate who is on it.
    pub fn next_step(&mut self, ctx: &Context, destination: Vec2, is_approximate: bool) -> NextStep {
        let (here, floor) = (ctx.here, ctx.nav.floor());
        let destination = if floor.contains_point(destination) {
            destination
        } else {
            floor.nearest_centre(destination).unwrap_or(here)
        };
        let is_committed = self.quick_replans >= MAX_QUICK_REPLANS && ctx.tick < self.planned_at + COMMIT_TICKS;
        let destination = if is_committed { self.destination } else { destination };
        if has_arrived(ctx, destination, is_approximate) {
            self.waypoints.clear();
            return NextStep::Arrived;
        }
        let is_on_path = self.waypoints.last().is_some_and(|&next| leads_straight_to(ctx, next));
        let barriers_changed = ctx.memory.barrier_count() != self.barrier_count;
        if !is_on_path || destination != self.destination || (barriers_changed && !is_committed) {
            self.plan(ctx, destination);
        }
        while let [.., after_next, next] = self.waypoints[..] {
            let is_in_its_tile = Tile::at(next) == Tile::at(here)
                && leads_straight_to(ctx, after_next)
                && barrier_before(ctx, after_next).is_none();
            let is_reached = is_in_its_tile || here.within(ARRIVAL_RADIUS, next);
            let can_shortcut = || here.within(MAX_SHORTCUT, after_next) && body_fits(ctx, after_next);
            if !is_reached && !can_shortcut() {
                break;
            }
            self.waypoints.pop();
        }
        let next = self.waypoints.last().copied().unwrap_or(destination);
        barrier_before(ctx, next).map_or(NextStep::MoveTo(next), NextStep::BreakBarrier)
    }

    fn plan(&mut self, ctx: &Context, destination: Vec2) {
        let is_quick =
            self.planned_from.within(REPLAN_RADIUS, ctx.here) && ctx.tick < self.planned_at + REPLAN_WINDOW_TICKS;
        let path = safest_path(ctx, ctx.here, destination);
        *self = Self {
            destination,
            waypoints: [destination].into_iter().chain(path.iter().rev().skip(1).map(|tile| tile.centre())).collect(),
            barrier_count: ctx.memory.barrier_count(),
            planned_from: ctx.here,
            planned_at: ctx.tick,
            quick_replans: if is_quick { self.quick_replans + 1 } else { 0 },
        };
    }

    /// The waypoints, starting with the next.
    pub fn remaining(&self) -> impl Iterator<Item = Vec2> {
        self.waypoints.iter().rev().copied()
    }
}

fn has_arrived(ctx: &Context, destination: Vec2, is_approximate: bool) -> bool {
    let is_occupied =
        || ctx.teammates().any(|teammate| teammate.position().within(PERSONAL_SPACE + ARRIVAL_RADIUS, destination));
    let is_near = ctx.here.within(ARRIVAL_RADIUS, destination)
        || (is_approximate && ctx.here.within(2 * PERSONAL_SPACE, destination) && is_occupied())
        || (ctx.memory.barrier_tiles.contains_point(destination) && ctx.here.within(2 * TILE, destination));
    is_near && leads_straight_to(ctx, destination)
}

/// Whether the bot can head straight for a point, on foot or by a drop. Barriers do not count.
fn leads_straight_to(ctx: &Context, point: Vec2) -> bool {
    first_refused_step(ctx.here, point, |from, to| ctx.nav.graph.can_step(from, to)).is_none()
}

/// The first barrier on the way to a point. One that stands under a ledge is just something to walk over.
fn barrier_before(ctx: &Context, point: Vec2) -> Option<Tile> {
    first_refused_step(ctx.here, point, |_, tile| {
        !ctx.memory.barrier_tiles.contains(tile) || ctx.memory.terrain.cell(tile).top_height() <= ctx.me.z
    })
}

/// A path that prefers to keep away from walls, enemy territory and barriers.
pub fn safest_path(ctx: &Context, from: Vec2, to: Vec2) -> Vec<Tile> {
    let barriers = &ctx.memory.barrier_tiles;
    let extra_cost = |tile| {
        u32::from(ctx.nav.beside_cover.contains(tile)) * BESIDE_COVER_COST
            + u32::from(ctx.enemy_territory.contains(tile)) * ENEMY_TERRITORY_COST
            + u32::from(barriers.contains(tile)) * BARRIER_COST
    };
    find_path(ctx.nav, Tile::at(from), Tile::at(to), extra_cost)
}

/// Whether the bot can go straight to a point without brushing a wall or stepping off a ledge.
pub fn body_fits(ctx: &Context, point: Vec2) -> bool {
    let is_level = |from, to| ctx.nav.graph.is_two_way(from, to) && !ctx.memory.barrier_tiles.contains(to);
    let side = (point - ctx.here).right().with_length(WALL_CLEARANCE);
    [side, -side, Vec2::ZERO]
        .into_iter()
        .all(|side| first_refused_step(ctx.here + side.scaled(1, 2), point + side, is_level).is_none())
}
