//! Throwing a flash that blinds enemies and cannot blind a teammate.

use super::throws::{self, Landing, Trajectory};
use super::{CONSIDER_TICKS, Throw};
use crate::engine::field_of_view::visible_from;
use crate::engine::geometry::{Angle, Vec2, degrees, turn_between};
use crate::engine::grid::{TILE, Tile};
use crate::engine::vec3::Vec3;
use crate::shooter::bots::context::Context;
use crate::shooter::bots::pathfinding::running_ticks;
use crate::shooter::protocol::command::CalloutKind;
use crate::shooter::protocol::view::{Body, Entity, EntityKind};
use crate::shooter::rules::agents::{Ability, AbilitySpec, Delivery, Effect};
use crate::shooter::rules::barriers::add_block;
use crate::shooter::rules::flash::{FLASH_RADIUS, blind_ticks};
use crate::shooter::rules::{metres, millis, seconds};

const MIN_TICKS_BETWEEN_FLASHES: u32 = seconds(5);
/// The agents that have a flash take turns to consider it, in a cycle of this many turns.
const TURNS: usize = 3;
/// Long enough in the air for the team to see it and look away.
const MIN_FLIGHT_TICKS: u32 = millis(450);
/// A flash must blind enemies for this long in total to be worth throwing.
const MIN_BLIND_TICKS: i32 = millis(700).cast_signed();
/// Taken from a flash's score if its thrower would have to look away.
const LOOK_AWAY_PENALTY_TICKS: i32 = millis(500).cast_signed();
/// Nearer than this, one step changes the direction of the pop too much for a bot to look away reliably.
const MIN_POP_DISTANCE: i32 = metres(6);
/// A flash that rebounds this near a bot could pop on any side of it.
const MIN_REBOUND_DISTANCE: i32 = metres(2);
/// A bot that faces at least this far from the pop has time to turn the rest of the way.
const FACING_AWAY: i32 = degrees(70);

/// Whether this bot may throw now. It decides early in its turn, so that its callout is heard before the next turn.
pub fn is_turn_to_flash(ctx: &Context) -> bool {
    (ctx.tick / CONSIDER_TICKS) as usize % TURNS == ctx.me.agent as usize % TURNS
        && ctx.tick % CONSIDER_TICKS < CONSIDER_TICKS / 2
        && !ctx.memory.was_called(CalloutKind::Flashing, MIN_TICKS_BETWEEN_FLASHES)
}

/// The safe throw near `direction` that blinds `enemies` for longest. Each enemy is a position and a yaw.
pub fn best(ctx: &Context, spec: &AbilitySpec, direction: Angle, enemies: &[(Vec2, Angle)]) -> Option<Throw> {
    let reaches = |eye: Vec3, pop: Vec3| eye.within(FLASH_RADIUS, pop) && ctx.is_clear(eye, pop);
    let score = |Landing { point: pop, flight_ticks }| {
        if flight_ticks < MIN_FLIGHT_TICKS {
            return None;
        }
        let eyes = enemies.iter().map(|&(position, yaw)| (ctx.eye_at(position), yaw));
        let caught = eyes.filter(|&(eye, _)| reaches(eye, pop));
        let total_blind_ticks: i32 = caught.map(|(eye, yaw)| blind_ticks(eye, yaw, None, pop).cast_signed()).sum();
        let is_acceptable = total_blind_ticks >= MIN_BLIND_TICKS
            && !ctx.here.within(MIN_POP_DISTANCE, pop.xy())
            && ctx.teammates().all(|teammate| !ctx.is_bot[teammate.seat] || is_safe_for_bot(ctx, teammate, pop));
        is_acceptable.then(|| total_blind_ticks - i32::from(reaches(ctx.standing_eye(), pop)) * LOOK_AWAY_PENALTY_TICKS)
    };
    let is_clear_of_bots = |pop| ctx.team_bots().all(|(_, bot)| !bot.within(MIN_REBOUND_DISTANCE, pop));
    let is_safe = |trajectory: &Trajectory| {
        let mut humans = ctx.teammates().filter(|teammate| !ctx.is_bot[teammate.seat]);
        humans.all(|human| is_safe_for_human(ctx, human, spec, trajectory))
            && rebounds(ctx, spec, trajectory, |_| true).all(is_clear_of_bots)
    };
    throws::best(ctx, spec, direction, score).find(is_safe).map(|trajectory| trajectory.throw)
}

/// No blink or revival while a friendly flash is in the air: whoever appears would have no time to look away.
pub fn rules_out(ctx: &Context, ability: Ability) -> bool {
    matches!(ability.spec().effect, Effect::Blink | Effect::Revive) && ctx.flashes.friendly_pop().is_some()
}

/// A bot will look away if it has to, given the room.
fn is_safe_for_bot(ctx: &Context, bot: &Body, pop: Vec3) -> bool {
    let eye = bot.hitboxes().eye();
    let faces_away = turn_between(bot.yaw, eye.yaw_to(pop)).abs() > FACING_AWAY;
    !eye.xy().within(MIN_POP_DISTANCE, pop.xy())
        && (faces_away || !eye.within(FLASH_RADIUS, pop) || !ctx.is_clear(eye, pop))
}

/// A human must be out of the flash's reach, wherever they run or jump before it pops. So only walls count as shelter.
fn is_safe_for_human(ctx: &Context, human: &Body, spec: &AbilitySpec, trajectory: &Trajectory) -> bool {
    let (position, walls) = (human.position(), &ctx.nav.walls);
    let steps = trajectory.landing.flight_ticks / running_ticks(TILE) + 2;
    let reachable = walls.open().around(position, steps);
    let misses = |pop: Vec2| {
        !position.within(FLASH_RADIUS + steps.cast_signed() * TILE, pop)
            || !visible_from(walls, Tile::at(pop)).intersects(&reachable)
    };
    let is_hidden = |point| {
        let hides = |smoke: &Entity| smoke.position().is_near_segment(smoke.size, ctx.here, point);
        !ctx.has_line_to(point) || ctx.entities(EntityKind::Smoke).any(hides)
    };
    misses(trajectory.landing.point.xy()) && rebounds(ctx, spec, trajectory, is_hidden).all(misses)
}

/// Where a throw would pop if a barrier stood on one tile of its flight, for each tile that `may_have_barrier`.
fn rebounds(
    ctx: &Context,
    spec: &AbilitySpec,
    trajectory: &Trajectory,
    may_have_barrier: impl Fn(Vec2) -> bool,
) -> impl Iterator<Item = Vec2> {
    let (arc, bounces) = (trajectory.arc, matches!(spec.delivery, Delivery::Thrown { .. }));
    let mut terrain = ctx.memory.terrain.clone();
    let flight = arc.flight(&terrain).map(|projectile| projectile.position.xy());
    let mut tiles: Vec<Tile> = flight.filter(|&point| bounces && may_have_barrier(point)).map(Tile::at).collect();
    tiles.dedup();
    tiles.retain(|&tile| terrain.is_floor(tile));
    tiles.into_iter().map(move |tile| {
        let floor = terrain.cell(tile);
        add_block(&mut terrain, tile);
        let pop = arc.end(&terrain).xy();
        terrain.set_cell(tile, floor);
        pop
    })
}
