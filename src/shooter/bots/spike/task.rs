//! What a bot is doing in a spike round, which becomes a [`Goal`] for its controller.

use super::context::SpikeContext;
use super::site::SiteId;
use crate::engine::geometry::Vec2;
use crate::shooter::bots::goal::{Goal, Movement};
use crate::shooter::map::PlaceId;
use crate::shooter::protocol::command::CalloutKind;
use crate::shooter::protocol::view::Action;
use crate::shooter::rules::round::{Phase, Side};
use crate::shooter::rules::seconds;

/// Until this far into a round, attackers wait for an enemy's smoke to clear.
const MAX_SMOKE_WAIT_TICKS: u32 = seconds(55);

/// What the task is part of, which decides the abilities that suit it.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Stance {
    #[default]
    Moving,
    /// Going into this site, to take it or to retake it.
    Entering(SiteId),
    Holding,
}

#[derive(Clone, Copy, Default)]
pub struct Task {
    pub destination: Vec2,
    /// What to face from there.
    pub watch: Option<Vec2>,
    pub movement: Movement,
    pub stance: Stance,
    /// What to hold `interact` for, as soon as it can be done.
    pub interaction: Option<Action>,
    /// An entrance to put a tripwire across, once it is in reach.
    pub wire: Option<Vec2>,
    /// What to tell the team.
    pub call: Option<(CalloutKind, PlaceId)>,
}

impl Task {
    pub fn go_to(destination: Vec2, movement: Movement) -> Self {
        Self { destination, movement, ..Self::default() }
    }

    pub const fn watching(self, watch: Vec2) -> Self {
        Self { watch: Some(watch), ..self }
    }

    pub const fn with_stance(self, stance: Stance) -> Self {
        Self { stance, ..self }
    }

    pub fn goal(&self, ctx: &SpikeContext) -> Goal {
        Goal {
            destination: self.destination,
            is_approximate: self.watch.is_some() && self.interaction.is_none() && !ctx.has_spike(),
            watch: self.watch,
            movement: self.movement,
            interaction: self.interaction,
            waits_for_smoke: ctx.me.side == Side::Attack && ctx.elapsed() < MAX_SMOKE_WAIT_TICKS,
            // A retake goes in close together, so that every death can be traded.
            follows_closely: ctx.me.side == Side::Defence && ctx.phase() == Phase::Planted,
        }
    }
}
