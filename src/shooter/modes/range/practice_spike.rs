//! A spike to practise with. Its carrier plants it and may then defuse it, and its blast hurts nobody.

use super::PLAYER;
use crate::engine::geometry::Vec2;
use crate::engine::grid::Tile;
use crate::shooter::modes::spike::SpikeLocation;
use crate::shooter::protocol::view::{Action, Spike};
use crate::shooter::rules::round::{FUSE_TICKS, Side};
use crate::shooter::rules::seconds;
use crate::shooter::world::World;

/// How long a defused or exploded spike stays before the player has it again.
const RETURN_TICKS: u32 = seconds(3);

#[derive(Clone, Default)]
pub struct PracticeSpike {
    /// None while there is no spike, as in a drill.
    location: Option<SpikeLocation>,
    /// Ticks until it explodes, or comes back.
    clock: u32,
}

impl PracticeSpike {
    pub const fn hand_out(&mut self) {
        self.location = Some(SpikeLocation::Carried(PLAYER));
    }

    pub fn plant_at(&mut self, world: &World, point: Vec2) {
        let position = world.terrain.surface(point);
        (self.location, self.clock) = (Some(SpikeLocation::Planted { position, half_defused: false }), FUSE_TICKS);
    }

    /// Where it is, unless it is carried.
    pub fn position(&self) -> Option<Vec2> {
        self.location.filter(|&location| location != SpikeLocation::Carried(PLAYER)).map(|_| self.to_view().position())
    }

    /// The ticks left of its fuse, while it is planted.
    pub fn fuse(&self) -> Option<u32> {
        matches!(self.location, Some(SpikeLocation::Planted { .. })).then_some(self.clock)
    }

    pub fn side(&self) -> Side {
        if self.fuse().is_some() { Side::Defence } else { Side::Attack }
    }

    pub fn available_interaction(&self, world: &World) -> Option<Action> {
        self.location?.available_interaction(world, PLAYER, self.side())
    }

    pub fn to_view(&self) -> Spike {
        self.location.map(SpikeLocation::to_view).unwrap_or_default()
    }

    pub fn update(&mut self, world: &mut World) {
        let held = self.available_interaction(world).filter(|_| world.players[PLAYER].last_command.interact);
        let Some(location) = &mut self.location else { return };
        self.clock = self.clock.saturating_sub(1);
        match (location.update_interaction(world, PLAYER, held), *location) {
            (Some(Action::Plant), _) => self.clock = FUSE_TICKS,
            (Some(Action::Defuse), _) => self.clock = RETURN_TICKS,
            _ if self.clock > 0 => {}
            (_, SpikeLocation::Planted { position, .. }) => {
                (*location, self.clock) = (SpikeLocation::Exploded(position), RETURN_TICKS);
            }
            _ => self.hand_out(),
        }
        world.restrictions.reserved_tile = self.fuse().and(self.position()).map(Tile::at);
    }
}
