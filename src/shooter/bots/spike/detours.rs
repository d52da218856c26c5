//! What a bot leaves its main task for: a ping, a trade kill, a revival, a better gun, an orb or a tripwire.

use super::context::SpikeContext;
use super::plan::Plan;
use super::site::Site;
use super::task::{Stance, Task};
use crate::engine::geometry::Vec2;
use crate::shooter::bots::goal::Movement;
use crate::shooter::bots::weapon_choice::is_upgrade;
use crate::shooter::protocol::view::{Action, EntityKind};
use crate::shooter::rules::agents::{Ability, Key};
use crate::shooter::rules::round::{Phase, Side};
use crate::shooter::rules::{METRE, metres, millis, seconds};

/// The path to a gun or an orb can lead out of sight of it, so a pickup is remembered for this long.
const PICKUP_MEMORY_TICKS: u32 = seconds(5);
/// A bot starts no pickup for [`DANGER_TICKS`] after a sign of an enemy within this.
const DANGER_RANGE: i32 = metres(22);
const DANGER_TICKS: u32 = seconds(3);

/// This many of the nearest bots answer a ping. They try to get there for this long, and stay for this long.
const BOTS_PER_PING: usize = 2;
const PING_TRAVEL_TICKS: u32 = seconds(25);
const PING_STAY_TICKS: u32 = seconds(6);

/// How many tiles out of its way a bot goes for each detour.
const TRADE_STEPS: u32 = 6;
const REVIVE_STEPS: u32 = 12;
const GUN_STEPS: u32 = 6;
const BUY_PHASE_GUN_STEPS: u32 = 12;
const ORB_STEPS: u32 = 7;

const TRADE_WINDOW_TICKS: u32 = seconds(3);
const LATEST_ORB_TICKS: u32 = seconds(45);
/// Defenders place tripwires until this far into the round, and attackers while this much of the fuse is left.
const LATEST_WIRE_TICKS: u32 = seconds(16);
const MIN_FUSE_FOR_WIRE_TICKS: u32 = seconds(38);

#[derive(Default)]
pub struct Detours {
    /// The latest ping, and the tick until which this bot answers it.
    ping: Option<(Vec2, u32)>,
    /// A revival, a gun or an orb, and the tick at which to give it up.
    pickup: Option<(Task, u32)>,
    /// No pickup starts before this tick, because an enemy was near.
    safe_from: u32,
}

impl Detours {
    /// A task to do in place of `main`, if there is one. `site` is the site being attacked or held.
    pub fn choose(&mut self, ctx: &SpikeContext, main: &Task, site: &Site, plan: &Plan) -> Option<Task> {
        if ctx.suspects_enemy_within(DANGER_RANGE, seconds(1)) {
            self.safe_from = ctx.tick + DANGER_TICKS;
        }
        let is_safe = ctx.tick >= self.safe_from;
        let is_done = |task: &Task| task.destination.within(METRE, ctx.here) || ctx.me.action == Action::Cast;
        self.pickup.take_if(|(task, until)| !is_safe || ctx.tick >= *until || is_done(task));
        if is_safe && let Some(task) = revive(ctx).or_else(|| fetch_better_gun(ctx)).or_else(|| take_orb(ctx, main)) {
            self.pickup = Some((task, ctx.tick + PICKUP_MEMORY_TICKS));
        }
        let pickup = self.pickup.map(|(task, _)| task);
        let pickup_or_wire = || pickup.or_else(|| is_safe.then(|| place_wire(ctx, main, site, plan))?);
        self.answer_ping(ctx)
            .or_else(|| trade_kill(ctx, main))
            .or_else(|| pickup_or_wire().map(|task| Task { watch: main.watch, ..task }))
            .or_else(|| fidget(ctx, main))
    }

    fn answer_ping(&mut self, ctx: &SpikeContext) -> Option<Task> {
        let latest = ctx.view.pings.iter().min_by_key(|ping| ping.age).map(|ping| ping.position());
        if let Some(spot) = latest.filter(|&spot| self.ping.is_none_or(|(known, _)| known != spot)) {
            let answers = ctx.rank_by_distance(spot) < BOTS_PER_PING && !ctx.has_spike();
            self.ping = Some((spot, if answers { ctx.tick + PING_TRAVEL_TICKS } else { 0 }));
        }
        let (spot, until) = self.ping.as_mut().filter(|(_, until)| ctx.tick < *until)?;
        let has_arrived = spot.within(metres(5), ctx.here) && ctx.has_line_to(*spot);
        if has_arrived {
            *until = (*until).min(ctx.tick + PING_STAY_TICKS);
        }
        Some(Task::go_to(if has_arrived { ctx.here } else { *spot }, Movement::Cautious))
    }
}

/// Whether a point is at most `steps` tiles away on foot. The straight-line test only saves time.
fn is_within_steps(ctx: &SpikeContext, point: Vec2, steps: u32) -> bool {
    point.within(metres(2) * steps.cast_signed(), ctx.here) && ctx.nav.around(ctx.here, steps).contains_point(point)
}

/// Goes to where a teammate has just died, since the killer can be seen from there.
fn trade_kill(ctx: &SpikeContext, main: &Task) -> Option<Task> {
    let death = ctx.memory.last_death.filter(|death| ctx.tick < death.tick + TRADE_WINDOW_TICKS)?.value;
    let is_free = main.stance != Stance::Holding && !ctx.has_spike();
    (is_free && is_within_steps(ctx, death, TRADE_STEPS)).then_some(Task {
        destination: death,
        movement: Movement::Run,
        ..*main
    })
}

fn revive(ctx: &SpikeContext) -> Option<Task> {
    let mut bodies = ctx.dead_teammates().filter(|_| ctx.can_cast(Ability::Revive)).map(|body| body.position());
    bodies.find(|&body| is_within_steps(ctx, body, REVIVE_STEPS)).map(|body| Task::go_to(body, Movement::Cautious))
}

pub fn fetch_better_gun(ctx: &SpikeContext) -> Option<Task> {
    let steps = if ctx.phase() == Phase::Buy { BUY_PHASE_GUN_STEPS } else { GUN_STEPS };
    ctx.entities(EntityKind::Gun)
        .filter(|gun| gun.weapon.is_some_and(|weapon| is_upgrade(ctx.me, weapon)))
        .find(|gun| is_within_steps(ctx, gun.position(), steps))
        .map(|gun| Task::go_to(gun.position(), Movement::Cautious))
}

fn take_orb(ctx: &SpikeContext, main: &Task) -> Option<Task> {
    let has_time = ctx.phase() == Phase::Live && ctx.elapsed() < LATEST_ORB_TICKS && main.stance == Stance::Moving;
    let needs_ult_points = ctx.view.kit.iter().any(|slot| slot.key == Key::X && !slot.ready);
    if !has_time || !needs_ult_points {
        return None;
    }
    let orb = ctx.entities(EntityKind::Orb).map(|orb| orb.position()).find(|&orb| {
        is_within_steps(ctx, orb, ORB_STEPS) && (ctx.me.action == Action::Orb || ctx.rank_by_distance(orb) == 0)
    })?;
    Some(Task { interaction: Some(Action::Orb), ..Task::go_to(orb, Movement::Cautious) })
}

/// Puts tripwires across the entrances that the enemy will use, while there is still time.
fn place_wire(ctx: &SpikeContext, main: &Task, site: &Site, plan: &Plan) -> Option<Task> {
    let has_time = match ctx.me.side {
        Side::Attack => ctx.phase() == Phase::Planted && ctx.clock() > MIN_FUSE_FOR_WIRE_TICKS,
        Side::Defence => ctx.elapsed() < LATEST_WIRE_TICKS,
    };
    if !has_time || main.stance != Stance::Holding || !ctx.can_cast(Ability::Wire) || !site.contains(main.destination) {
        return None;
    }
    let entrances = [0, 1].map(|index| match ctx.me.side {
        Side::Attack => site.entrance_from_back(index).position,
        Side::Defence => site.front_entrance(plan.entrance + index).position,
    });
    let has_wire = |entrance: Vec2| {
        ctx.entities(EntityKind::Wire).any(|wire| wire.friendly && wire.position().within(metres(6), entrance))
    };
    let entrance = entrances.into_iter().find(|&entrance| !has_wire(entrance))?;
    Some(Task { wire: Some(entrance), ..Task::go_to(site.floor.nearest_centre(entrance)?, Movement::Run) })
}

/// A bot that is waiting, with no sign of an enemy, shifts from side to side. Each seat has its own period.
fn fidget(ctx: &SpikeContext, main: &Task) -> Option<Task> {
    let spot = main.destination;
    let is_waiting = spot.within(METRE, ctx.here) && ctx.memory.suspected_enemy(seconds(4)).is_none();
    let watch = main.watch.filter(|_| is_waiting)?;
    let ticks_per_side = millis(2300) + millis(270) * ctx.me.seat as u32;
    let offset = if (ctx.tick / ticks_per_side).is_multiple_of(2) { METRE / 2 } else { -METRE / 2 };
    let destination = spot + (watch - spot).right().with_length(offset);
    let keeps_same_view = ctx.has_line_between(destination, watch) == ctx.has_line_between(spot, watch);
    keeps_same_view.then_some(Task { destination, movement: Movement::Sneak, ..*main })
}
