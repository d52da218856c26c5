//! Using abilities: `occasions` decides what is worth casting, `throws` and `flashes` how to get it there.

mod flashes;
mod occasions;
mod throws;

use super::moment::Moment;
use super::tactics::Errand;
use crate::engine::geometry::{Angle, centidegrees, turn_between};
use crate::shooter::protocol::command::Command;
use crate::shooter::protocol::view::{Action, Me};
use crate::shooter::rules::agents::{Ability, Effect, Key};
use crate::shooter::rules::{millis, seconds};

/// How often the kit is thought over.
const REVIEW_TICKS: u32 = millis(250);
/// From one cast to the next, which is also time enough to see what the first did.
const PAUSE_TICKS: u32 = millis(900);

/// Which way and how far to cast.
#[derive(Clone, Copy)]
pub struct Throw {
    /// None for an ability that needs no aiming, and so no stopping.
    pub yaw: Option<Angle>,
    reach: i32,
}

#[derive(Clone, Copy)]
pub struct Cast {
    pub ability: Ability,
    pub throw: Throw,
    key: Key,
    abandon_at: u32,
}

#[derive(Default)]
pub struct Kit {
    /// Being lined up.
    pub cast: Option<Cast>,
    review_at: u32,
}

impl Kit {
    /// Gives up a cast that has taken too long, or that no longer suits.
    pub fn reconsider(&mut self, moment: &Moment, fighting: bool) {
        self.cast.take_if(|cast| {
            moment.tick >= cast.abandon_at
                || fighting && cast.ability != Ability::Slip
                || flashes::forbids(moment, cast.ability)
        });
    }

    /// Returns true when it has just decided on a flash, which the team must be told of.
    pub fn think(&mut self, moment: &Moment, errand: &Errand, refuge: bool, fighting: bool) -> bool {
        let hands_free = matches!(moment.me.action, Action::Idle | Action::Reload) && moment.me.suppressed == 0;
        if self.cast.is_some() || moment.tick < self.review_at || !hands_free || !moment.phase().is_fought() {
            return false;
        }
        self.review_at = (moment.tick + 1).next_multiple_of(REVIEW_TICKS);
        let occasion = occasions::Occasion::new(moment, errand, refuge, fighting);
        self.cast = moment
            .view
            .kit
            .iter()
            .rev()
            .filter(|charge| charge.ready && !flashes::forbids(moment, charge.ability))
            .find_map(|charge| {
                let throw = occasion.use_for(charge.ability)?;
                Some(Cast { ability: charge.ability, throw, key: charge.key, abandon_at: moment.tick + seconds(1) })
            });
        self.cast.is_some_and(|cast| cast.ability.spec().effect == Effect::Flash)
    }

    /// Lets go once the body has stopped and the hand is on the line.
    pub fn release(&mut self, me: &Me, tick: u32, command: &mut Command) {
        let is_lined_up = |yaw| turn_between(command.yaw, yaw).abs() < centidegrees(80) && (me.vx, me.vy) == (0, 0);
        if let Some(Cast { key, throw, .. }) = self.cast.take_if(|cast| cast.throw.yaw.is_none_or(is_lined_up)) {
            command.yaw = throw.yaw.unwrap_or(command.yaw);
            (command.cast, command.reach) = (Some(key), Some(throw.reach.cast_unsigned()));
            self.review_at = tick + PAUSE_TICKS;
        }
    }
}
