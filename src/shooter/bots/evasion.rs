//! Staying alive: leaving fire, taking cover when unable to fight, and not walking into danger.

use super::context::Context;
use super::goal::{Goal, Movement};
use super::memory::guess_along;
use super::skill::{BotSkill, Surprise};
use crate::engine::geometry::Vec2;
use crate::engine::movement::PHYSICS;
use crate::shooter::protocol::view::{Action, Entity, EntityKind};
use crate::shooter::rules::agents::AREA_HALF_HEIGHT;
use crate::shooter::rules::{METRE, metres, millis, seconds};
use rand_pcg::Pcg32;
use std::ops::Range;

/// How far a bot goes for cover, or to get out of a fire.
const MAX_ESCAPE_STEPS: u32 = 5;
const FIRE_ESCAPE_TICKS: u32 = millis(600);
/// A bot that will be able to fight again within this does not take cover.
const MIN_HELPLESS_TICKS: u32 = millis(400);
/// How long a bot turns at flick speed after it is hit.
const STARTLE_TICKS: u32 = millis(500);
/// How long to wait for an enemy who has just gone behind cover to peek again.
const REPEEK_TICKS: u32 = millis(900);
/// A bot does not walk towards a friendly flash that will pop within this distance.
const FLASH_WAIT_RANGE: i32 = metres(7);

#[derive(Default)]
pub struct Evasion {
    /// Where to take cover, and until which tick.
    cover: Option<(Vec2, u32)>,
    /// The ticks in which the bot spins round after a hit.
    startled: Range<u32>,
}

impl Evasion {
    /// Returns a spot to run to at once, whatever the goal.
    pub fn update(&mut self, ctx: &Context, goal: &Goal, skill: &BotSkill, rng: &mut Pcg32) -> Option<Vec2> {
        let (me, memory, tick) = (ctx.me, ctx.memory, ctx.tick);
        let was_just_hit = memory.hurt_at == Some(ctx.view.board.round.tick);
        if was_just_hit && tick >= self.startled.end {
            let reacts_at = tick + skill.reaction_ticks(Surprise::default(), rng);
            self.startled = reacts_at..reacts_at + STARTLE_TICKS;
        }
        if let Some(fire) = harmful_fires(ctx).find(|fire| burns(ctx, fire, ctx.here, METRE / 2)) {
            let safe_within = |steps| {
                let nearby = ctx.nav.around(ctx.here, steps) - &memory.barrier_tiles;
                nearby.filter(|tile| !burns(ctx, fire, tile.centre(), METRE)).nearest_centre(ctx.here)
            };
            self.cover = (1..=MAX_ESCAPE_STEPS).find_map(safe_within).map(|spot| (spot, tick + FIRE_ESCAPE_TICKS));
        }

        self.cover.take_if(|(_, until)| tick >= *until);
        let enemy = memory.enemies_in_sight().map(|enemy| enemy.position).next();
        let reload_ticks = if me.action == Action::Reload { me.action_ticks - me.action_done } else { 0 };
        let helpless_ticks = me.blind.max(me.suppressed).max(me.nearsighted.min(seconds(2))).max(reload_ticks);
        let is_busy =
            matches!(me.action, Action::Plant | Action::Defuse) || goal.movement == Movement::Urgent && enemy.is_none();
        if self.cover.is_none() && helpless_ticks > MIN_HELPLESS_TICKS && !is_busy {
            // A blinded bot assumes that the enemy is where it was looking.
            let ahead_if_blind = || (me.blind > 0).then(|| guess_along(ctx.nav, ctx.here, me.yaw, metres(12)));
            let threat = enemy.or(memory.suspected_enemy(seconds(2))).or_else(ahead_if_blind);
            self.cover = threat.and_then(|threat| cover_from(ctx, threat)).map(|spot| (spot, tick + helpless_ticks));
        }
        self.cover.map(|(spot, _)| spot)
    }

    pub fn is_startled(&self, tick: u32) -> bool {
        self.startled.contains(&tick)
    }
}

/// Whether to stand and wait: for an enemy to peek again, for a friendly flash to pop, or for a fire or an enemy's
/// smoke ahead to end. `heading` is a metre long.
pub fn should_wait(ctx: &Context, heading: Vec2, goal: &Goal) -> bool {
    let (here, has_time) = (ctx.here, goal.movement != Movement::Urgent);
    let expects_peek = has_time
        && ctx.memory.enemies_seen(REPEEK_TICKS).any(|enemy| !enemy.in_sight && ctx.has_line_to(enemy.position));
    let is_just_ahead = |pop: Vec2| pop.within(FLASH_WAIT_RANGE, here) && heading.dot(pop - here) > 0;
    let would_enter = |smoke: &Entity| {
        let covers = |point: Vec2| point.within(smoke.size, smoke.position());
        !smoke.friendly && !covers(here) && covers(here + heading + heading)
    };
    expects_peek
        || ctx.flashes.friendly_pop().is_some_and(is_just_ahead)
        || has_time && goal.waits_for_smoke && ctx.entities(EntityKind::Smoke).any(would_enter)
        || harmful_fires(ctx).any(|fire| burns(ctx, fire, here + heading, METRE))
}

/// A nearby spot on which a crouch is hidden from `threat`: close to the bot first of all, and far from the threat.
fn cover_from(ctx: &Context, threat: Vec2) -> Option<Vec2> {
    let nearby = ctx.nav.around(ctx.here, MAX_ESCAPE_STEPS) - &ctx.memory.barrier_tiles;
    let mut spots: Vec<Vec2> = nearby.centres().collect();
    spots.sort_by_key(|spot| 2 * spot.distance(ctx.here) - spot.distance(threat));
    spots.into_iter().find(|&spot| {
        let shoulder = (spot - threat).right().with_length(PHYSICS.radius);
        [spot + shoulder, spot - shoulder].into_iter().all(|side| ctx.hides_crouched(side, ctx.eye_at(threat)))
    })
}

/// The fires that would hurt this bot: an enemy's, and its own.
fn harmful_fires<'a>(ctx: &'a Context) -> impl Iterator<Item = &'a Entity> {
    let is_own = |fire: &Entity| ctx.view.kit.iter().any(|slot| Some(slot.ability) == fire.ability);
    ctx.entities(EntityKind::Fire).filter(move |fire| !fire.friendly || is_own(fire))
}

/// Fire spreads along the ground on its own level. The margin is for a body that is about to move, on stairs too.
fn burns(ctx: &Context, fire: &Entity, point: Vec2, margin: i32) -> bool {
    let ground = ctx.memory.terrain.surface(point);
    let is_reached = || {
        (ground.z - fire.z).abs() <= AREA_HALF_HEIGHT + margin / 4
            && ctx.is_clear(fire.point().raised(AREA_HALF_HEIGHT), ground.raised(AREA_HALF_HEIGHT))
    };
    point.within(fire.size + margin, fire.position()) && (!ctx.nav.floor().contains_point(point) || is_reached())
}
