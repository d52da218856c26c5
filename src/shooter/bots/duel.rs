//! Fighting one target: when to stop, how long a burst, and what the feet do between bursts.

use super::THINK_TICKS;
use super::hands::{Cone, Skill, Surprise, subtended, sweep};
use super::legs::{fits, step_apart};
use super::memory::is_on_screen;
use super::moment::Moment;
use crate::engine::geometry::{Angle, UNIT, Vec2, centidegrees, turn_between, turned};
use crate::engine::movement::PHYSICS;
use crate::shooter::protocol::command::Command;
use crate::shooter::protocol::view::{Action, EntityKind, Me};
use crate::shooter::rules::weapons::Weapon;
use crate::shooter::rules::{METRE, Seat, metres, millis};
use rand::RngExt;
use rand_pcg::Pcg32;

/// Others are drawn this long ago, and shots are stamped with that moment.
pub const LATENESS_TICKS: u32 = millis(100);
/// A target that comes back within this is the same fight, and takes no new reaction.
const LINGER_TICKS: u32 = millis(450);

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mark {
    Enemy(Seat),
    /// A device or a barrier, known by where it stands.
    Entity(Vec2),
}

#[derive(Clone, Copy)]
pub struct Duel {
    pub mark: Mark,
    /// The part of it that can be hit, as of `seen_at`.
    pub position: Vec2,
    velocity: Vec2,
    seen_at: u32,
    met_at: u32,
    pub in_sight: bool,
    reacts_at: u32,
    cone: Cone,
    /// The burst ends when the magazine is down to this.
    burst_until: Option<u32>,
    rests_until: u32,
    /// Which way to side-step between bursts.
    dodge: Vec2,
    trigger_down: bool,
}

impl Duel {
    /// Carries on with the `current` target, or picks a new one: an enemy, else a device, else the `barrier` ahead.
    pub fn pick(
        current: Option<Self>,
        moment: &Moment,
        barrier: Option<Vec2>,
        skill: &Skill,
        rolls: &mut Pcg32,
    ) -> Option<Self> {
        let (here, seen_at) = (moment.here, moment.view.board.round.tick);
        let is_current = |mark| current.is_some_and(|duel| duel.mark == mark);
        let enemies = moment
            .memory
            .in_sight()
            .filter_map(|enemy| Some((Mark::Enemy(enemy.seat), exposed_part(moment, enemy.position)?, enemy.velocity)));
        let enemy = enemies.min_by_key(|&(mark, at, _)| {
            let off = turn_between(moment.me.yaw, here.angle_to(at)).abs();
            (!is_current(mark), here.distance(at) + off * 8)
        });
        let lingering = current.filter(|duel| match duel.mark {
            Mark::Enemy(seat) => seen_at < duel.seen_at + LINGER_TICKS && moment.view.board.players[seat].alive,
            Mark::Entity(_) => false,
        });
        let thing = || device_in_sight(moment).or(barrier).map(|at| (Mark::Entity(at), at, Vec2::ZERO));
        let Some((mark, position, velocity)) = enemy.or_else(|| lingering.is_none().then(thing)?) else {
            return lingering.map(|duel| Self { in_sight: false, velocity: Vec2::ZERO, ..duel });
        };

        let mut duel = current.filter(|duel| duel.mark == mark).unwrap_or_else(|| {
            let swing = turn_between(moment.me.yaw, here.angle_to(position));
            let running_percent = moment.me.velocity().length() * 100 / moment.me.weapon.spec().speed;
            let surprise = Surprise { swing: swing.abs(), running_percent };
            Self {
                mark,
                position,
                velocity,
                seen_at,
                met_at: seen_at,
                in_sight: true,
                reacts_at: moment.tick + skill.reaction(surprise, rolls),
                cone: Cone::opened(skill, surprise),
                burst_until: None,
                rests_until: 0,
                dodge: Vec2::ZERO,
                trigger_down: false,
            }
        });
        if seen_at == duel.met_at + THINK_TICKS {
            // Only a second look shows that it is crossing the view.
            duel.reacts_at =
                skill.delayed(duel.reacts_at - duel.met_at - THINK_TICKS, sweep(position - here, velocity)) + seen_at;
        }
        (duel.position, duel.velocity, duel.seen_at, duel.in_sight) = (position, velocity, seen_at, true);
        if moment.tick >= duel.rests_until {
            duel.dodge = if matches!(mark, Mark::Enemy(_)) { side_step(moment, position, rolls) } else { Vec2::ZERO };
        }
        Some(duel)
    }

    pub const fn has_reacted(&self, tick: u32) -> bool {
        tick >= self.reacts_at
    }

    /// Where the hand wants the crosshair in this tick.
    pub fn aim(&mut self, me: &Me, tick: u32, skill: &Skill, rolls: &mut Pcg32) -> Angle {
        let since = i64::from(tick) - i64::from(LATENESS_TICKS + self.seen_at);
        let offset = self.position + self.velocity.scaled(since, 1) - me.position();
        let error = self.cone.error(skill, offset.length(), sweep(offset, self.velocity), tick, rolls);
        turned(offset.angle(), error)
    }

    /// Works the trigger, given where the hand is `aiming`. Returns the way to move: nowhere, while shooting.
    pub fn shoot(&mut self, me: &Me, tick: u32, aiming: Angle, command: &mut Command, rolls: &mut Pcg32) -> Vec2 {
        let (spec, distance) = (me.weapon.spec(), me.position().distance(self.position));
        let was_down = std::mem::take(&mut self.trigger_down);
        command.zoom = me.weapon == Weapon::Operator || spec.zoom_percent > 100 && distance > metres(32);
        if distance > spec.range + PHYSICS.radius * i32::from(matches!(self.mark, Mark::Entity(_))) * 2 {
            return self.position - me.position();
        }
        if self.burst_until.take_if(|last| me.magazine <= *last).is_some() {
            self.rests_until = tick + rest_ticks(me.weapon, distance, rolls);
        }
        if tick < self.rests_until || me.action != Action::Idle {
            // The last of a rest is spent stopping.
            return if tick + millis(90) < self.rests_until { self.dodge } else { Vec2::ZERO };
        }
        let on_target =
            turn_between(command.yaw, aiming).abs() <= subtended(PHYSICS.radius, distance) + centidegrees(40);
        let steady = me.velocity().length() <= spec.steady_speed() || distance < metres(5);
        let settled = me.weapon != Weapon::Operator
            || me.zoomed && self.cone.opening() < centidegrees(160)
            || distance < metres(12);
        if self.in_sight && self.burst_until.is_none() && on_target && steady && settled && me.cooldown == 0 {
            let rounds = if matches!(self.mark, Mark::Entity(_)) && spec.automatic {
                10
            } else {
                burst_rounds(me.weapon, distance)
            };
            self.burst_until = Some(me.magazine.saturating_sub(rounds));
        }
        self.trigger_down = self.burst_until.is_some() && (spec.automatic || !was_down);
        self.burst_until.take_if(|_| !self.in_sight);
        command.fire = self.trigger_down;
        Vec2::ZERO
    }
}

fn burst_rounds(weapon: Weapon, distance: i32) -> u32 {
    match distance / METRE {
        _ if !weapon.spec().automatic => 1,
        ..10 => 10,
        10..18 => 5,
        18..30 => 3,
        _ => 2,
    }
}

/// Long enough for the spread to close, which matters more the farther the target.
fn rest_ticks(weapon: Weapon, distance: i32, rolls: &mut Pcg32) -> u32 {
    let by_range = millis((distance / METRE).clamp(8, 30).cast_unsigned() * 10);
    let least = match weapon {
        Weapon::Knife => 0,
        Weapon::Operator => millis(1300),
        _ if weapon.spec().automatic => by_range + millis(100),
        _ => by_range + millis(40),
    };
    least + rolls.random_range(0..millis(120))
}

/// The middle of a body if there is a line to it, or else the side that shows.
fn exposed_part(moment: &Moment, centre: Vec2) -> Option<Vec2> {
    let side = (centre - moment.here).right().resized(PHYSICS.radius - UNIT / 4);
    [centre, centre + side, centre - side].into_iter().find(|&part| moment.has_line(part))
}

fn device_in_sight(moment: &Moment) -> Option<Vec2> {
    let devices = moment.view.things.iter().filter(|thing| {
        !thing.friendly
            && matches!(thing.kind, EntityKind::Sentry | EntityKind::Dart | EntityKind::Lockdown | EntityKind::Wire)
    });
    let points = devices.filter_map(|thing| match thing.kind {
        // A wire is thin: it is noticed late, and cut only from the side.
        EntityKind::Wire => {
            let middle = thing.position() + Vec2::towards(thing.yaw, thing.size / 2);
            let abreast = moment.here.relative_to(middle, thing.yaw).y.abs() > metres(2);
            (abreast && middle.within(metres(5), moment.here)).then_some(middle)
        }
        _ => thing.position().within(metres(30), moment.here).then(|| thing.position()),
    });
    points.into_iter().find(|&point| is_on_screen(&moment.view.me, point) && moment.has_line(point))
}

/// A step across the target's view that keeps it in sight, and leads out of a team mate.
fn side_step(moment: &Moment, target: Vec2, rolls: &mut Pcg32) -> Vec2 {
    let right = (target - moment.here).right();
    let goes_right = step_apart(moment).map_or_else(|| rolls.random(), |apart| apart.dot(right) > 0);
    let step = right.resized(if goes_right { METRE } else { -METRE });
    let suits = |&step: &Vec2| {
        fits(&moment.memory.grid, moment.here, moment.here + step)
            && moment.memory.grid.is_clear(moment.here + step, target)
    };
    [step, -step].into_iter().find(suits).unwrap_or_default()
}
