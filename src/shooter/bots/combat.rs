//! Fighting: target selection, burst fire, stopping to shoot, and strafing between bursts.

use super::THINK_TICKS;
use super::aim::{AimError, angular_size, angular_speed};
use super::context::Context;
use super::memory::is_on_screen;
use super::navigation::body_fits;
use super::skill::{BotSkill, Surprise};
use super::spacing::step_apart;
use crate::engine::geometry::{Angle, UNIT, Vec2, centidegrees, turn_between, turned};
use crate::engine::movement::PHYSICS;
use crate::shooter::protocol::command::Command;
use crate::shooter::protocol::view::{Action, Entity, EntityKind, Me};
use crate::shooter::rules::weapons::Weapon;
use crate::shooter::rules::{METRE, Seat, metres, millis};
use rand::RngExt;
use rand_pcg::Pcg32;

/// Like a player's client, a bot aims at where others were this long ago, and lag compensation rewinds its shots.
pub const INTERPOLATION_DELAY_TICKS: u32 = millis(100);
/// A target that reappears within this is the same fight, and needs no new reaction.
const TARGET_MEMORY_TICKS: u32 = millis(450);
/// In choosing a target, each unit of angle from the crosshair counts as this much length: about 0.3 m a degree.
const LENGTH_PER_ANGLE: i32 = 8;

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

/// How near an enemy's device must be for a bot to shoot at it. A wire is thin, so it is noticed later.
const DEVICE_RANGE: i32 = metres(30);
const WIRE_RANGE: i32 = metres(5);

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Target {
    Enemy(Seat),
    /// A device or a barrier, identified by its position.
    Entity(Vec2),
}

/// A fight with one target.
#[derive(Clone, Copy)]
pub struct Engagement {
    target: Target,
    /// The part of the target that can be hit, as of `last_seen_at`.
    pub position: Vec2,
    velocity: Vec2,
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
}

impl Engagement {
    /// Keeps the `current` target or picks a new one: an enemy, or else a device, or else the `barrier` in the way.
    pub fn update(
        current: Option<Self>,
        ctx: &Context,
        barrier: Option<Vec2>,
        skill: &BotSkill,
        rng: &mut Pcg32,
    ) -> Option<Self> {
        let seen_at = ctx.view.board.round.tick;
        let remembered = current.filter(|fight| match fight.target {
            Target::Enemy(seat) => {
                seen_at < fight.last_seen_at + TARGET_MEMORY_TICKS && ctx.view.board.players[seat].alive
            }
            Target::Entity(_) => false,
        });
        let (target, position, velocity) = match (best_enemy(ctx, current.map(|fight| fight.target)), remembered) {
            (Some(enemy), _) => enemy,
            (None, Some(fight)) => return Some(Self { in_sight: false, velocity: Vec2::ZERO, ..fight }),
            (None, None) => {
                let position = device_in_sight(ctx).or(barrier)?;
                (Target::Entity(position), position, Vec2::ZERO)
            }
        };

        let ongoing = current.filter(|fight| fight.target == target);
        let mut fight = ongoing.unwrap_or_else(|| Self::start(ctx, target, position, skill, rng));
        if seen_at == fight.first_seen_at + THINK_TICKS {
            // It takes a second sighting to know the target's velocity.
            let reaction_ticks = fight.reacts_at - fight.first_seen_at - THINK_TICKS;
            let crossing = angular_speed(position - ctx.here, velocity);
            fight.reacts_at = seen_at + skill.reaction_to_crossing(reaction_ticks, crossing);
        }
        fight = Self { position, velocity, last_seen_at: seen_at, in_sight: true, ..fight };
        if ctx.tick >= fight.next_burst_at {
            fight.strafe = if fight.is_with_enemy() { choose_strafe(ctx, position, rng) } else { Vec2::ZERO };
        }
        Some(fight)
    }

    fn start(ctx: &Context, target: Target, position: Vec2, skill: &BotSkill, rng: &mut Pcg32) -> Self {
        let seen_at = ctx.view.board.round.tick;
        let surprise = Surprise {
            turn: turn_between(ctx.me.yaw, ctx.here.angle_to(position)).abs(),
            speed_percent: ctx.me.velocity().length() * 100 / ctx.me.weapon.spec().speed,
        };
        Self {
            target,
            position,
            velocity: Vec2::ZERO,
            first_seen_at: seen_at,
            last_seen_at: seen_at,
            in_sight: true,
            reacts_at: ctx.tick + skill.reaction_ticks(surprise, rng),
            error: AimError::new(skill, surprise),
            burst_end: None,
            next_burst_at: 0,
            strafe: Vec2::ZERO,
            is_trigger_down: false,
        }
    }

    pub const fn is_with_enemy(&self) -> bool {
        matches!(self.target, Target::Enemy(_))
    }

    pub const fn has_reacted(&self, tick: u32) -> bool {
        tick >= self.reacts_at
    }

    /// Where the bot wants its crosshair in this tick, error included.
    pub fn aim(&mut self, me: &Me, tick: u32, skill: &BotSkill, rng: &mut Pcg32) -> Angle {
        let ticks_since_seen = i64::from(tick) - i64::from(INTERPOLATION_DELAY_TICKS + self.last_seen_at);
        let offset = self.position + self.velocity.scaled(ticks_since_seen, 1) - me.position();
        let error = self.error.step(skill, offset.length(), angular_speed(offset, self.velocity), tick, rng);
        turned(offset.angle(), error)
    }

    /// Sets `command`'s fire and zoom. Returns the direction to move in, which is zero while shooting.
    pub fn shoot(&mut self, me: &Me, tick: u32, wanted_yaw: Angle, command: &mut Command, rng: &mut Pcg32) -> Vec2 {
        let (spec, distance) = (me.weapon.spec(), me.position().distance(self.position));
        let was_trigger_down = std::mem::take(&mut self.is_trigger_down);
        command.zoom = me.weapon == Weapon::Operator || spec.zoom_percent > 100 && distance > ZOOM_RANGE;
        let target_depth = if self.is_with_enemy() { 0 } else { 2 * PHYSICS.radius };
        if distance > spec.range + target_depth {
            return self.position - me.position();
        }
        if self.burst_end.take_if(|end| me.magazine <= *end).is_some() {
            self.next_burst_at = tick + ticks_between_bursts(me.weapon, distance, rng);
        }
        if tick < self.next_burst_at || me.action != Action::Idle {
            return if tick + STOPPING_TICKS < self.next_burst_at { self.strafe } else { Vec2::ZERO };
        }
        let is_on_target =
            turn_between(command.yaw, wanted_yaw).abs() <= angular_size(PHYSICS.radius, distance) + TRIGGER_TOLERANCE;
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
        let is_steady = me.velocity().length() <= me.weapon.spec().steady_speed() || distance < RUN_AND_GUN_RANGE;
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

/// Long enough for the spread to recover, which matters more at longer range: 10 ms for each metre.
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

/// The `current` target if it is still in sight, or else the enemy nearest to the bot and its crosshair. Returns the
/// target, the point to aim at and its velocity.
fn best_enemy(ctx: &Context, current: Option<Target>) -> Option<(Target, Vec2, Vec2)> {
    let exposed = (ctx.memory.enemies_in_sight())
        .filter_map(|enemy| Some((Target::Enemy(enemy.seat), exposed_part(ctx, enemy.position)?, enemy.velocity)));
    exposed.min_by_key(|&(target, position, _)| {
        let turn = turn_between(ctx.me.yaw, ctx.here.angle_to(position)).abs();
        (Some(target) != current, ctx.here.distance(position) + turn * LENGTH_PER_ANGLE)
    })
}

/// The centre of a body if there is a line to it, or else the side that shows.
fn exposed_part(ctx: &Context, centre: Vec2) -> Option<Vec2> {
    let side = (centre - ctx.here).right().with_length(PHYSICS.radius - UNIT / 4);
    [centre, centre + side, centre - side].into_iter().find(|&part| ctx.has_line_to(part))
}

/// Where to shoot to destroy an enemy's device.
fn device_in_sight(ctx: &Context) -> Option<Vec2> {
    let aim_point = |entity: &Entity| match entity.kind {
        EntityKind::Wire => {
            let middle = entity.position() + Vec2::from_angle(entity.yaw, entity.size / 2);
            let is_side_on = ctx.here.relative_to(middle, entity.yaw).y.abs() > metres(2);
            (is_side_on && middle.within(WIRE_RANGE, ctx.here)).then_some(middle)
        }
        EntityKind::Sentry | EntityKind::Dart | EntityKind::Lockdown => {
            Some(entity.position()).filter(|position| position.within(DEVICE_RANGE, ctx.here))
        }
        _ => None,
    };
    let mut points = ctx.view.things.iter().filter(|entity| !entity.friendly).filter_map(aim_point);
    points.find(|&point| is_on_screen(&ctx.view.me, point) && ctx.has_line_to(point))
}

/// A sideways step that keeps the target in sight, away from any teammate whom the bot overlaps.
fn choose_strafe(ctx: &Context, target: Vec2, rng: &mut Pcg32) -> Vec2 {
    let (grid, right) = (&ctx.memory.grid, (target - ctx.here).right());
    let goes_right = step_apart(ctx).map_or_else(|| rng.random(), |apart| apart.dot(right) > 0);
    let step = right.with_length(if goes_right { METRE } else { -METRE });
    let is_usable = |&step: &Vec2| body_fits(grid, ctx.here, ctx.here + step) && grid.is_clear(ctx.here + step, target);
    [step, -step].into_iter().find(is_usable).unwrap_or_default()
}
