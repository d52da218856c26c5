//! Fighting: reacting, recoil control, burst fire, stopping or crouching to shoot, and strafing between bursts.

use super::THINK_TICKS;
use super::aim::{Aim, AimError, angular_size, angular_speed};
use super::context::Context;
use super::navigation::body_fits;
use super::skill::{BotSkill, Surprise};
use super::spacing::step_apart;
use super::targets::{Target, TargetId, best_enemy, device_in_sight};
use crate::engine::geometry::{UNIT, Vec2, centidegrees};
use crate::engine::grid::Tile;
use crate::engine::movement::PHYSICS;
use crate::engine::vec3::Vec3;
use crate::shooter::protocol::command::Command;
use crate::shooter::protocol::view::{Action, Me};
use crate::shooter::rules::weapons::Weapon;
use crate::shooter::rules::{METRE, metres, millis};
use rand::RngExt;
use rand_pcg::Pcg32;
use std::ops::Range;

/// Like a player's client, a bot aims at where others were this long ago, and lag compensation rewinds its shots.
pub const INTERPOLATION_DELAY_TICKS: u32 = millis(100);
/// A target that reappears within this is the same fight, and needs no new reaction.
const TARGET_MEMORY_TICKS: u32 = millis(450);

/// Beyond this a bot aims down the sights, if its gun has any.
const ZOOM_RANGE: i32 = metres(32);
/// How far outside the target the crosshair may be when a burst starts.
const TRIGGER_TOLERANCE: i32 = centidegrees(40);
/// Within this a bot fires without waiting to stop.
const RUN_AND_GUN_RANGE: i32 = metres(5);
/// Beyond [`NO_SCOPE_RANGE`], a sniper fires only when zoomed and with less added error than this.
const MAX_SNIPER_ERROR: i32 = centidegrees(160);
const NO_SCOPE_RANGE: i32 = metres(12);
/// A strafe ends this long before the next burst, so that the bot has stopped by then.
const STOPPING_TICKS: u32 = millis(90);
const MAX_BURST_ROUNDS: u32 = 10;

/// In one fight in this many, at a range where it sprays, a bot crouches to steady an automatic gun.
const FIGHTS_PER_CROUCH: u32 = 4;
const CROUCH_RANGE: Range<i32> = metres(6)..metres(24);
/// Against someone behind cover, a bot errs no further than this below the part that shows.
const COVER_MARGIN: i32 = UNIT;

/// A fight with one target.
#[derive(Clone, Copy)]
pub struct Engagement {
    /// As of `last_seen_at`.
    target: Target,
    first_seen_at: u32,
    last_seen_at: u32,
    pub in_sight: bool,
    reacts_at: u32,
    error: AimError,
    /// During a burst, the number of rounds in the magazine at which it ends.
    burst_end: Option<u32>,
    next_burst_at: u32,
    /// Which way to move between bursts.
    strafe: Vec2,
    is_trigger_down: bool,
    crouches: bool,
}

impl Engagement {
    /// Keeps the `current` target or picks a new one: an enemy, or else a device, or else the `barrier` in the way.
    pub fn update(
        current: Option<Self>,
        ctx: &Context,
        barrier: Option<Tile>,
        skill: &BotSkill,
        rng: &mut Pcg32,
    ) -> Option<Self> {
        let seen_at = ctx.view.board.round.tick;
        let remembered = current.filter(|fight| match fight.target.id {
            TargetId::Enemy(seat) => {
                seen_at < fight.last_seen_at + TARGET_MEMORY_TICKS && ctx.view.board.players[seat].alive
            }
            TargetId::Entity(_) => false,
        });
        let target = match (best_enemy(ctx, current.map(|fight| fight.target.id)), remembered) {
            (Some(enemy), _) => enemy,
            (None, Some(fight)) => {
                let target = Target { velocity: Vec2::ZERO, ..fight.target };
                return Some(Self { in_sight: false, crouches: false, target, ..fight });
            }
            (None, None) => device_in_sight(ctx).or(barrier.map(|tile| Target::barrier(ctx, tile)))?,
        };

        let ongoing = current.filter(|fight| fight.target.id == target.id);
        let mut fight = ongoing.unwrap_or_else(|| Self::start(ctx, target, skill, rng));
        if seen_at == fight.first_seen_at + THINK_TICKS {
            // It takes a second sighting to know the target's velocity.
            let reaction_ticks = fight.reacts_at - fight.first_seen_at - THINK_TICKS;
            let crossing = angular_speed(target.point.xy() - ctx.here, target.velocity);
            fight.reacts_at = seen_at + skill.reaction_to_crossing(reaction_ticks, crossing);
        }
        let crouches = fight.crouches && ctx.is_clear(ctx.crouched_eye(), target.point);
        fight = Self { target, crouches, last_seen_at: seen_at, in_sight: true, ..fight };
        if ctx.tick >= fight.next_burst_at {
            let strafes = fight.is_with_enemy() && !crouches;
            fight.strafe = if strafes { choose_strafe(ctx, target.point, rng) } else { Vec2::ZERO };
        }
        Some(fight)
    }

    fn start(ctx: &Context, target: Target, skill: &BotSkill, rng: &mut Pcg32) -> Self {
        let (me, seen_at) = (ctx.me, ctx.view.board.round.tick);
        let surprise = Surprise {
            turn: Aim::of(me).angle_to(Aim::between(me.motion().eye(), target.point)),
            speed_percent: me.velocity().length() * 100 / me.weapon.spec().speed,
        };
        let would_spray = me.weapon.spec().automatic && CROUCH_RANGE.contains(&ctx.here.distance(target.point.xy()));
        Self {
            target,
            first_seen_at: seen_at,
            last_seen_at: seen_at,
            in_sight: true,
            reacts_at: ctx.tick + skill.reaction_ticks(surprise, rng),
            error: AimError::new(skill, surprise),
            burst_end: None,
            next_burst_at: 0,
            strafe: Vec2::ZERO,
            is_trigger_down: false,
            crouches: me.crouched || would_spray && rng.random_ratio(1, FIGHTS_PER_CROUCH),
        }
    }

    pub const fn is_with_enemy(&self) -> bool {
        matches!(self.target.id, TargetId::Enemy(_))
    }

    /// Where the target was last seen.
    pub const fn position(&self) -> Vec2 {
        self.target.point.xy()
    }

    pub const fn has_reacted(&self, tick: u32) -> bool {
        tick >= self.reacts_at
    }

    /// Where the bot wants to look in this tick, with its error and its pull against the recoil.
    pub fn aim(&mut self, me: &Me, tick: u32, skill: &BotSkill, rng: &mut Pcg32) -> Aim {
        let Target { point, velocity, is_behind_cover, .. } = self.target;
        let ticks_since_seen = i64::from(tick) - i64::from(INTERPOLATION_DELAY_TICKS + self.last_seen_at);
        let point = point + velocity.scaled(ticks_since_seen, 1).with_z(0);
        let offset = point.xy() - me.position();
        let [right, up] = self.error.step(skill, offset.length(), angular_speed(offset, velocity), tick, rng);
        let up = if is_behind_cover { up.max(-angular_size(COVER_MARGIN, offset.length())) } else { up };
        let pull = |recoil: i16| i32::from(recoil) * skill.recoil_control_percent / 100;
        Aim::between(me.motion().eye(), point).offset(right - pull(me.recoil_yaw), up - pull(me.recoil_pitch))
    }

    /// Sets `command`'s fire, zoom and crouch. `aim_gap` is the angle still to turn. Returns the direction to move in,
    /// which is zero while shooting.
    pub fn shoot(&mut self, me: &Me, tick: u32, aim_gap: i32, command: &mut Command, rng: &mut Pcg32) -> Vec2 {
        let (spec, distance) = (me.weapon.spec(), me.position().distance(self.position()));
        command.crouch = self.crouches;
        let was_trigger_down = std::mem::take(&mut self.is_trigger_down);
        command.zoom = me.weapon == Weapon::Operator || spec.zoom_percent > 100 && distance > ZOOM_RANGE;
        let target_depth = if self.is_with_enemy() { 0 } else { 2 * PHYSICS.radius };
        if distance > spec.range + target_depth {
            return self.position() - me.position();
        }
        if self.burst_end.take_if(|end| me.magazine <= *end).is_some() {
            self.next_burst_at = tick + ticks_between_bursts(me.weapon, distance, rng);
        }
        if tick < self.next_burst_at || me.action != Action::Idle {
            return if tick + STOPPING_TICKS < self.next_burst_at { self.strafe } else { Vec2::ZERO };
        }
        let is_on_target = aim_gap <= angular_size(PHYSICS.radius, distance) + TRIGGER_TOLERANCE;
        if self.in_sight && self.burst_end.is_none() && is_on_target && self.is_ready_to_fire(me, distance) {
            self.burst_end = Some(me.magazine.saturating_sub(self.burst_rounds(me.weapon, distance)));
        }
        // A semi-automatic gun needs the trigger released between shots.
        self.is_trigger_down = self.burst_end.is_some() && (spec.automatic || !was_trigger_down);
        self.burst_end.take_if(|_| !self.in_sight);
        command.fire = self.is_trigger_down;
        Vec2::ZERO
    }

    fn is_ready_to_fire(&self, me: &Me, distance: i32) -> bool {
        let is_still = !me.airborne && me.velocity().length() <= me.weapon.spec().steady_speed();
        let is_steady = is_still || distance < RUN_AND_GUN_RANGE;
        let needs_scope = me.weapon == Weapon::Operator && distance >= NO_SCOPE_RANGE;
        me.cooldown == 0 && is_steady && (!needs_scope || me.zoomed && self.error.added < MAX_SNIPER_ERROR)
    }

    fn burst_rounds(&self, weapon: Weapon, distance: i32) -> u32 {
        match distance / METRE {
            _ if !weapon.spec().automatic => 1,
            _ if !self.is_with_enemy() => MAX_BURST_ROUNDS,
            ..10 => MAX_BURST_ROUNDS,
            10..18 => 5,
            18..30 => 3,
            _ => 2,
        }
    }
}

/// Long enough for the recoil to recover, which matters more at longer range: 10 ms for each metre.
fn ticks_between_bursts(weapon: Weapon, distance: i32, rng: &mut Pcg32) -> u32 {
    let for_range = millis((distance / METRE).clamp(8, 30).cast_unsigned() * 10);
    let minimum = match weapon {
        Weapon::Knife => 0,
        Weapon::Operator => millis(1300),
        _ if weapon.spec().automatic => for_range + millis(100),
        _ => for_range + millis(40),
    };
    minimum + rng.random_range(0..millis(120))
}

/// A sideways step that keeps the target in sight, away from any teammate whom the bot overlaps.
fn choose_strafe(ctx: &Context, target: Vec3, rng: &mut Pcg32) -> Vec2 {
    let right = (target.xy() - ctx.here).right();
    let goes_right = step_apart(ctx).map_or_else(|| rng.random(), |apart| apart.dot(right) > 0);
    let step = right.with_length(if goes_right { METRE } else { -METRE });
    let is_usable = |&step: &Vec2| body_fits(ctx, ctx.here + step) && ctx.is_clear(ctx.eye_at(ctx.here + step), target);
    [step, -step].into_iter().find(is_usable).unwrap_or_default()
}
