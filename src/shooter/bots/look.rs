//! Crosshair placement: with nobody to shoot, a bot looks at the corner that an enemy is likeliest to come round.

use super::context::Context;
use super::navigation::Navigator;
use crate::engine::geometry::{Vec2, degrees, turn_between};
use crate::engine::grid::Tile;
use crate::shooter::rules::{metres, millis, seconds};
use rand::RngExt;
use rand_pcg::Pcg32;

/// A suspected enemy who is out of sight and farther than this is ignored.
const THREAT_RANGE: i32 = metres(32);
/// A suspected enemy this far from the last one is a new threat, and is looked at straight away.
const NEW_THREAT_DISTANCE: i32 = metres(6);
/// A corner nearer than this is not worth aiming at.
const MIN_CORNER_DISTANCE: i32 = metres(4);
/// A point nearer than this gives no steady direction to look in.
const MIN_LOOK_DISTANCE: i32 = metres(2);

/// How far a corner may be from the direction of interest: towards a threat, along the path, at a glance to one side,
/// and when holding an angle.
const THREAT_ARC: i32 = degrees(100);
const TRAVEL_ARC: i32 = degrees(55);
const GLANCE_ARC: i32 = degrees(70);
const HOLD_ARC: i32 = degrees(20);
/// The most that a corner is penalised for being far from where the bot already looks.
const MAX_TURN_PENALTY: i32 = degrees(25);
/// While holding an angle the crosshair drifts sideways by up to this many thousandths of the distance.
const SWAY_PER_MILLE: i64 = 35;
const LOOK_AHEAD_WAYPOINTS: usize = 12;
/// How far from a hidden point to search for where someone coming from it would appear.
const MAX_SEARCH_STEPS: u32 = 60;

#[derive(Default)]
pub struct LookTarget {
    point: Vec2,
    /// The point is kept until this tick, unless it goes out of sight or there is a new threat.
    until: u32,
    threat: Option<Vec2>,
}

impl LookTarget {
    /// `watch` is what to face on arrival, and `path` is given while the bot is moving.
    pub fn choose(&mut self, ctx: &Context, watch: Option<Vec2>, path: Option<&Navigator>, rng: &mut Pcg32) -> Vec2 {
        let here = ctx.here;
        let threat = (ctx.memory.suspected_enemy(seconds(3)))
            .filter(|&threat| threat.within(THREAT_RANGE, here) || ctx.has_line_to(threat));
        let is_new_threat =
            threat.is_some_and(|threat| self.threat.is_none_or(|old| !old.within(NEW_THREAT_DISTANCE, threat)));
        let is_passed = path.is_some()
            && (here.within(MIN_CORNER_DISTANCE - metres(1), self.point) || !ctx.has_line_to(self.point));
        if ctx.tick < self.until && !is_new_threat && !is_passed {
            return self.point;
        }
        self.threat = threat;
        let (point, hold_ticks) = match (threat, path) {
            (Some(threat), _) if can_look_at(ctx, threat) => (threat, millis(400)),
            (Some(threat), _) => {
                let corner = self.best_corner(ctx, threat, THREAT_ARC);
                (corner.unwrap_or_else(|| where_enemy_would_appear(ctx, threat)), millis(500))
            }
            (None, Some(path)) => (self.while_travelling(ctx, watch, path), millis(350)),
            (None, None) => self.while_standing(ctx, watch, rng),
        };
        (self.point, self.until) = (point, ctx.tick + hold_ticks);
        point
    }

    fn while_travelling(&self, ctx: &Context, watch: Option<Vec2>, path: &Navigator) -> Vec2 {
        let is_nearly_there =
            path.remaining().nth(2).is_none() && path.remaining().all(|point| point.within(metres(6), ctx.here));
        let ahead = match watch {
            Some(watch) if is_nearly_there => where_enemy_would_appear(ctx, watch),
            _ => point_along_path(ctx, path),
        };
        self.best_corner(ctx, ahead, TRAVEL_ARC).unwrap_or(ahead)
    }

    /// Holds one angle, and glances at another one time in four. Returns the point and how long to look at it.
    fn while_standing(&self, ctx: &Context, watch: Option<Vec2>, rng: &mut Pcg32) -> (Vec2, u32) {
        let watch = where_enemy_would_appear(ctx, watch.unwrap_or(ctx.hotspot));
        if rng.random_ratio(1, 4) {
            let elsewhere = ctx.here + Vec2::from_angle(rng.random(), metres(12));
            if let Some(corner) = self.best_corner(ctx, elsewhere, GLANCE_ARC) {
                return (corner, rng.random_range(millis(700)..millis(1200)));
            }
        }
        let sway = (watch - ctx.here).right().scaled(rng.random_range(-SWAY_PER_MILLE..=SWAY_PER_MILLE), 1000);
        (self.best_corner(ctx, watch, HOLD_ARC).unwrap_or(watch) + sway, rng.random_range(millis(1200)..seconds(3)))
    }

    /// The best of the corners within `arc` of `interest`. A corner is a tile at the edge of what the bot sees, close
    /// to hidden floor where an enemy could be.
    fn best_corner(&self, ctx: &Context, interest: Vec2, arc: i32) -> Option<Vec2> {
        let (here, floor, visible) = (ctx.here, ctx.nav.floor(), ctx.nav.visible_from(ctx.here));
        let near_uncleared = ctx.nav.spread(&ctx.memory.uncleared - visible, 2);
        let corners = ctx.nav.spread(floor - visible, 1) & visible & &near_uncleared;
        let (wanted_yaw, current_yaw) = (here.angle_to(interest), here.angle_to(self.point));
        let (mut best, mut best_penalty) = (None, i32::MAX);
        // The tests go from quickest to slowest, and most corners fail an early one.
        for corner in corners.centres().filter(|&corner| !here.within(MIN_CORNER_DISTANCE, corner)) {
            // A metre from the point of interest counts as much as a degree from its direction.
            let distance = corner.distance(interest) / metres(1) * degrees(1);
            if distance >= best_penalty {
                continue;
            }
            let yaw = here.angle_to(corner);
            let deviation = turn_between(wanted_yaw, yaw).abs();
            let penalty = deviation + distance + turn_between(current_yaw, yaw).abs().min(MAX_TURN_PENALTY);
            if deviation <= arc && penalty < best_penalty && ctx.has_line_to(corner) {
                (best, best_penalty) = (Some(corner), penalty);
            }
        }
        best
    }
}

fn can_look_at(ctx: &Context, point: Vec2) -> bool {
    ctx.has_line_to(point) && !ctx.here.within(MIN_LOOK_DISTANCE, point)
}

/// The farthest waypoint in sight or, close to a bend, the direction that the path takes after it.
fn point_along_path(ctx: &Context, path: &Navigator) -> Vec2 {
    let farthest = path.remaining().take(LOOK_AHEAD_WAYPOINTS).take_while(|&point| ctx.has_line_to(point)).last();
    let point = farthest.filter(|&point| !point.within(MIN_CORNER_DISTANCE, ctx.here));
    point
        .or(path.remaining().take(3).last())
        .map_or(ctx.here, |point| ctx.here + (point - ctx.here).with_length(ctx.here.distance(point).max(metres(6))))
}

/// `origin` if it is in sight, and otherwise where someone walking from it would first be seen.
fn where_enemy_would_appear(ctx: &Context, origin: Vec2) -> Vec2 {
    if can_look_at(ctx, origin) {
        return origin;
    }
    let visible = ctx.nav.visible_from(ctx.here) - &ctx.nav.around(ctx.here, 2);
    let mut reached = visible.with_only([Tile::at(origin)]);
    if !ctx.nav.floor().contains_point(origin) {
        reached = reached.grown_within(ctx.nav.floor());
    }
    for _ in 0..MAX_SEARCH_STEPS {
        if reached.intersects(&visible) {
            let in_sight = (&reached & &visible).filter(|tile| ctx.has_line_to(tile.centre()));
            if let Some(point) = in_sight.nearest_centre(origin) {
                return point;
            }
        }
        reached = ctx.nav.spread(reached, 1);
    }
    origin
}
