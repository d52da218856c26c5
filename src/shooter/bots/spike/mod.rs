//! The strategy for the spike mode: what to buy, which site to attack or hold, when to plant, retake or save, and which
//! abilities suit the moment.

mod ability_use;
mod alerts;
mod attack;
mod buying;
mod context;
mod defence;
mod detours;
mod map;
mod plan;
mod positioning;
mod retake;
mod site;
mod tactics;
mod task;

pub use map::SpikeMap;

use super::callouts::{self, MIN_HEARD_ENEMIES, REPEAT_TICKS};
use super::context::Context;
use super::controller::BotController;
use super::{BotKind, THINK_TICKS};
use crate::engine::tile_set::TileSet;
use crate::shooter::map::{Map, PlaceId};
use crate::shooter::protocol::command::{CalloutKind, Order};
use crate::shooter::protocol::view::{Me, SpikeState, View};
use crate::shooter::rules::agents::Effect;
use crate::shooter::rules::economy::Item;
use crate::shooter::rules::hearing::SoundKind;
use crate::shooter::rules::round::{FUSE_TICKS, Phase, READY_TICKS, Side};
use crate::shooter::rules::{millis, seconds};
use ability_use::Situation;
use alerts::SiteAlerts;
use context::SpikeContext;
use plan::Plan;
use rand::RngExt;
use rand_pcg::Pcg32;
use std::cell::LazyCell;
use std::ops::Range;
use tactics::Tactics;
use task::Task;

/// How often a bot reconsiders its task. It also does so at once when it hears a callout.
const REPLAN_TICKS: u32 = millis(250);
const BUY_PHASE_REPLAN_TICKS: u32 = seconds(1);
/// Each bot waits a while at the start of a round, so that they do not all move on the same tick.
const START_DELAY_TICKS: Range<u32> = millis(300)..millis(1500);

/// For a bot that has just spawned or taken a seat.
pub fn where_enemies_could_be<'a>(map: &'a Map, view: &View) -> &'a TileSet {
    if view.board.round.phase == Phase::Buy { map.spawn_zone(view.me.side.other()).open() } else { map.grid.open() }
}

/// One bot's strategy, for one life.
pub struct SpikeStrategy {
    tactics: Tactics,
    alerts: SiteAlerts,
    task: Task,
    replan_at: u32,
    starts_at: u32,
    /// What is still to buy, the next item last. None until the bot has decided.
    shopping_list: Option<Vec<Item>>,
}

impl SpikeStrategy {
    pub fn new(seed: u64, view: &View, me: &Me, kind: BotKind, rng: &mut Pcg32) -> Self {
        let round = view.board.round;
        let plan = Plan::new(seed, view.board.players[me.seat].team, round.number);
        let tactics = Tactics::new(view, me, plan, kind != BotKind::Rush, rng);
        let is_buy_phase = round.phase == Phase::Buy;
        Self {
            tactics,
            alerts: SiteAlerts::default(),
            task: Task::default(),
            replan_at: 0,
            starts_at: round.tick + THINK_TICKS + if is_buy_phase { rng.random_range(START_DELAY_TICKS) } else { 0 },
            shopping_list: None,
        }
    }

    pub fn think(
        &mut self,
        base: &Context,
        spike_map: &SpikeMap,
        controller: &mut BotController,
        rng: &mut Pcg32,
    ) -> Option<Order> {
        self.alerts.update(base, spike_map);
        let ctx = &SpikeContext::new(base, spike_map, self.alerts);
        let is_buy_phase = ctx.phase() == Phase::Buy;
        let is_waiting_to_start = ctx.tick < self.starts_at && ctx.clock() > READY_TICKS;
        if is_waiting_to_start || !is_buy_phase && !ctx.phase().is_in_play() {
            controller.idle();
            return None;
        }
        if is_buy_phase && let Some(item) = self.next_purchase(ctx, rng) {
            controller.idle();
            return Some(Order::Buy(item));
        }
        if ctx.tick >= self.replan_at || !ctx.view.callouts.is_empty() {
            self.task = self.tactics.choose_task(ctx, rng);
            self.replan_at =
                ctx.tick + if is_buy_phase { ctx.clock().min(BUY_PHASE_REPLAN_TICKS) } else { REPLAN_TICKS };
        }
        controller.pursue(ctx, &self.task.goal(ctx), rng);
        if !self.tactics.uses_teamwork {
            return None;
        }
        let (is_fleeing, is_fighting) = (controller.is_fleeing(), controller.is_fighting());
        let situation = LazyCell::new(|| Situation::new(ctx, &self.task, is_fleeing, is_fighting));
        let cast = controller.consider_abilities(ctx, |ability| situation.throw_for(ability));
        if cast.is_some_and(|ability| ability.spec().effect == Effect::Flash) {
            let place = ctx.sites[spike_map.nearest_site(ctx.here)].place;
            return Some(Order::Callout { call: CalloutKind::Flashing, place, count: 0 });
        }
        self.callout(ctx)
    }

    fn next_purchase(&mut self, ctx: &SpikeContext, rng: &mut Pcg32) -> Option<Item> {
        if self.shopping_list.is_none() && buying::is_time_to_buy(ctx) {
            self.shopping_list = Some(buying::shopping_list(ctx, &self.tactics, rng));
        }
        self.shopping_list.as_mut()?.pop()
    }

    /// The task's own callout comes first, then the spike, then enemies.
    fn callout(&self, ctx: &SpikeContext) -> Option<Order> {
        if !callouts::is_turn_to_speak(ctx) {
            return None;
        }
        let is_news = |&(call, place): &(CalloutKind, PlaceId)| {
            let max_age = if call == CalloutKind::Save { FUSE_TICKS } else { REPEAT_TICKS };
            ctx.memory.last_call(call, max_age).is_none_or(|old| old.place != place)
        };
        let spike_call = || spike_location(ctx).map(|place| (CalloutKind::Spike, place));
        if let Some((call, place)) = self.task.call.filter(is_news).or_else(|| spike_call().filter(is_news)) {
            return Some(Order::Callout { call, place, count: 0 });
        }
        // To a defender, the sound of abilities means that an attack is starting.
        let hears_attack = ctx.me.side == Side::Defence && ctx.memory.heard(SoundKind::Cast, seconds(1));
        callouts::report_enemies(ctx, ctx.memory.runners_heard().max(if hears_attack { MIN_HEARD_ENEMIES } else { 0 }))
    }
}

/// Where a defender sees the spike on the ground, or hears it being planted.
fn spike_location(ctx: &SpikeContext) -> Option<PlaceId> {
    match ctx.view.spike.state {
        _ if ctx.me.side == Side::Attack => None,
        SpikeState::Dropped => ctx.map.place_at(ctx.view.spike.position()),
        SpikeState::Unknown if ctx.memory.heard(SoundKind::Plant, seconds(1)) => {
            let planter = ctx.memory.suspected_enemy(seconds(1))?;
            Some(ctx.sites[ctx.spike_map.nearest_site(planter)].place)
        }
        _ => None,
    }
}
