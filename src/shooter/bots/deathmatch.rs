//! The strategy for deathmatch: hunt whoever was last seen or heard, and otherwise search where an enemy could be.

use super::context::Context;
use super::controller::BotController;
use super::goal::{Goal, Movement};
use crate::engine::geometry::Vec2;
use crate::shooter::protocol::command::Order;
use crate::shooter::rules::economy::Item;
use crate::shooter::rules::{metres, millis, seconds};
use rand::RngExt;
use rand::seq::{IndexedRandom, IteratorRandom};
use rand_pcg::Pcg32;

/// A sight or a sound is worth following for this long.
const LEAD_TICKS: u32 = seconds(3);
/// A bot keeps to a lead for this long, so that gunfire on two sides does not turn it back and forth.
const COMMIT_TICKS: u32 = millis(1500);
/// Within this of its destination, a bot has seen all that is there.
const ARRIVAL_DISTANCE: i32 = metres(3);
/// How many tiles away a bot searches when it has no lead.
const SEARCH_STEPS: u32 = 16;
/// Most lives are played with a rifle, and one in four with something else.
const RIFLES: [Item; 2] = [Item::Vandal, Item::Phantom];
const OTHER_GUNS: [Item; 4] = [Item::Spectre, Item::Operator, Item::Sheriff, Item::Ghost];

/// One bot's strategy, for one life.
#[derive(Default)]
pub struct DeathmatchStrategy {
    destination: Option<Vec2>,
    /// No new lead is followed before this tick.
    committed_until: u32,
    has_chosen_gun: bool,
}

impl DeathmatchStrategy {
    pub fn think(&mut self, ctx: &Context, controller: &mut BotController, rng: &mut Pcg32) -> Option<Order> {
        if !ctx.phase().is_in_play() {
            controller.idle();
            return None;
        }
        let goal = Goal {
            destination: self.choose_destination(ctx, rng),
            is_approximate: true,
            watch: None,
            movement: Movement::Run,
            interaction: None,
            waits_for_smoke: false,
            follows_closely: false,
        };
        controller.pursue(ctx, &goal, rng);
        if std::mem::replace(&mut self.has_chosen_gun, true) {
            return None;
        }
        let guns = if rng.random_ratio(1, 4) { &OTHER_GUNS[..] } else { &RIFLES };
        guns.choose(rng).copied().map(Order::Buy)
    }

    fn choose_destination(&mut self, ctx: &Context, rng: &mut Pcg32) -> Vec2 {
        let is_reached = |point: Vec2| point.within(ARRIVAL_DISTANCE, ctx.here);
        self.destination.take_if(|destination| is_reached(*destination));
        if self.destination.is_none() || ctx.tick >= self.committed_until {
            let lead = ctx.memory.suspected_enemy(LEAD_TICKS).and_then(|enemy| ctx.nav.floor().nearest_centre(enemy));
            if let Some(lead) = lead.filter(|&lead| !is_reached(lead)) {
                (self.destination, self.committed_until) = (Some(lead), ctx.tick + COMMIT_TICKS);
            }
        }
        *self.destination.get_or_insert_with(|| place_to_search(ctx, rng))
    }
}

/// A random spot that is not in sight: nearby floor where an enemy could be, if there is any.
fn place_to_search(ctx: &Context, rng: &mut Pcg32) -> Vec2 {
    let hidden = ctx.nav.floor() - ctx.nav.visible_from(ctx.here);
    let promising = ctx.nav.around(ctx.here, SEARCH_STEPS) & &hidden & &ctx.memory.uncleared;
    [&promising, &hidden, ctx.nav.floor()].into_iter().find_map(|tiles| tiles.centres().choose(rng)).unwrap_or(ctx.here)
}
