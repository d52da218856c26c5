//! Casting abilities. The mode's strategy decides what is worth casting; `throws` and `flashes` find how to get it
//! there, and [`AbilityCaster`] lines it up and casts it.

pub mod flashes;
pub mod throws;

use super::aim::Aim;
use super::context::Context;
use crate::engine::geometry::centidegrees;
use crate::shooter::protocol::command::Command;
use crate::shooter::protocol::view::{Action, Me};
use crate::shooter::rules::agents::{Ability, Key};
use crate::shooter::rules::{millis, seconds};

/// How often a bot considers its abilities.
const CONSIDER_TICKS: u32 = millis(250);
/// The wait after a cast, which is long enough to see what it did.
const TICKS_BETWEEN_CASTS: u32 = millis(900);
/// A cast that is not lined up within this is cancelled.
const MAX_LINE_UP_TICKS: u32 = seconds(1);
const LINE_UP_TOLERANCE: i32 = centidegrees(80);

/// Which way and how far to cast.
#[derive(Clone, Copy)]
pub struct Throw {
    /// None for an ability that needs no aiming, which a bot casts without stopping.
    aim: Option<Aim>,
    reach: i32,
}

#[derive(Clone, Copy)]
struct PendingCast {
    ability: Ability,
    key: Key,
    throw: Throw,
    cancel_at: u32,
}

#[derive(Default)]
pub struct AbilityCaster {
    pending: Option<PendingCast>,
    consider_at: u32,
}

impl AbilityCaster {
    /// Cancels a cast that has taken too long to line up, or that a fight or a friendly flash rules out.
    pub fn cancel_if_unsuitable(&mut self, ctx: &Context, is_fighting: bool) {
        self.pending.take_if(|cast| {
            ctx.tick >= cast.cancel_at
                || is_fighting && cast.ability != Ability::Slip
                || flashes::rules_out(ctx, cast.ability)
        });
    }

    /// Starts to line up the first ready ability, from the ultimate down, for which `choose` gives a throw.
    pub fn consider(&mut self, ctx: &Context, choose: impl Fn(Ability) -> Option<Throw>) -> Option<Ability> {
        let is_able = matches!(ctx.me.action, Action::Idle | Action::Reload) && ctx.me.suppressed == 0;
        if self.pending.is_some() || ctx.tick < self.consider_at || !is_able || !ctx.phase().is_in_play() {
            return None;
        }
        self.consider_at = (ctx.tick + 1).next_multiple_of(CONSIDER_TICKS);
        let mut ready = ctx.view.kit.iter().rev().filter(|slot| slot.ready && !flashes::rules_out(ctx, slot.ability));
        self.pending = ready.find_map(|slot| {
            let throw = choose(slot.ability)?;
            Some(PendingCast { ability: slot.ability, key: slot.key, throw, cancel_at: ctx.tick + MAX_LINE_UP_TICKS })
        });
        self.pending.map(|cast| cast.ability)
    }

    /// Where to face for the pending cast.
    pub fn wanted_aim(&self) -> Option<Aim> {
        self.pending?.throw.aim
    }

    /// Casts once the bot has stopped, stands upright and faces the right way.
    pub fn cast_if_lined_up(&mut self, me: &Me, aim: Aim, tick: u32, command: &mut Command) {
        let is_still = (me.vx, me.vy, me.crouch, me.airborne) == (0, 0, 0, false);
        let is_lined_up = |wanted| is_still && aim.angle_to(wanted) < LINE_UP_TOLERANCE;
        if let Some(PendingCast { key, throw, .. }) =
            self.pending.take_if(|cast| cast.throw.aim.is_none_or(is_lined_up))
        {
            command.yaw = throw.aim.unwrap_or(aim).yaw;
            command.cast = Some(key);
            command.reach = Some(throw.reach.cast_unsigned());
            self.consider_at = tick + TICKS_BETWEEN_CASTS;
        }
    }
}
