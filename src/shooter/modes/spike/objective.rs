//! The spike itself: where it is, who knows that, and dropping it and picking it up.

use super::SpikeMode;
use crate::engine::geometry::UNIT;
use crate::engine::vec3::Vec3;
use crate::shooter::protocol::view::{Spike, SpikeState};
use crate::shooter::rules::Seat;
use crate::shooter::rules::hearing::SoundKind;
use crate::shooter::rules::round::Side;
use crate::shooter::world::{PICKUP_DELAY_TICKS, SoundEvent, TOSS_DISTANCE, World};

const SPIKE_PICKUP_RANGE: i32 = 28 * UNIT;
const SPIKE_HEIGHT: i32 = 8 * UNIT;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SpikeLocation {
    Carried(Seat),
    Dropped { position: Vec3, by: Seat, tick: u32 },
    Planted { position: Vec3, half_defused: bool },
    Defused(Vec3),
    Exploded(Vec3),
}

impl SpikeLocation {
    /// Its record, with nothing hidden.
    pub fn to_view(self) -> Spike {
        let at = |state, Vec3 { x, y, z }| Spike { state, x, y, z, ..Spike::default() };
        match self {
            Self::Carried(carrier) => Spike { carrier: Some(carrier), ..at(SpikeState::Carried, Vec3::ZERO) },
            Self::Dropped { position, .. } => at(SpikeState::Dropped, position),
            Self::Planted { position, half_defused } => Spike { half_defused, ..at(SpikeState::Planted, position) },
            Self::Defused(position) => at(SpikeState::Defused, position),
            Self::Exploded(position) => at(SpikeState::Exploded, position),
        }
    }
}

impl SpikeMode {
    /// Attackers always know where the spike is, but not how far a defuse has got. Until it is planted, defenders
    /// know only of a dropped spike that they can see.
    pub(super) fn spike_for(&self, world: &World, viewer: Seat) -> Spike {
        match (self.side(viewer), self.spike) {
            (Side::Attack, spike) => Spike { half_defused: false, ..spike.to_view() },
            (Side::Defence, SpikeLocation::Carried(_)) => Spike::default(),
            (Side::Defence, SpikeLocation::Dropped { position, .. })
                if !world.can_see_point(viewer, position.raised(SPIKE_HEIGHT)) =>
            {
                Spike::default()
            }
            (Side::Defence, spike) => spike.to_view(),
        }
    }

    /// It never stays on top of cover, so that it can be fetched without a jump.
    pub(super) fn drop_spike(&mut self, world: &World, by: Seat, from: Vec3) {
        let position = world.nearest_standing_place(from);
        self.spike = SpikeLocation::Dropped { position, by, tick: world.tick };
    }

    pub(super) fn toss_spike(&mut self, world: &mut World, seat: Seat) {
        if self.spike == SpikeLocation::Carried(seat) {
            self.drop_spike(world, seat, world.toss_landing(seat, TOSS_DISTANCE, world.walkable(seat)));
            world.emit_sound(seat, SoundEvent::new(SoundKind::Drop));
        }
    }

    /// An attacker picks up a dropped spike by walking over it.
    pub(super) fn pick_up_spike(&mut self, world: &World) {
        let SpikeLocation::Dropped { position, by, tick } = self.spike else { return };
        let just_dropped_it = |seat| seat == by && world.tick - tick < PICKUP_DELAY_TICKS;
        let can_pick_up = |&seat: &Seat| !just_dropped_it(seat) && world.can_reach(seat, position, SPIKE_PICKUP_RANGE);
        if let Some(seat) = Self::TEAMS.members(self.attackers()).find(can_pick_up) {
            self.spike = SpikeLocation::Carried(seat);
        }
    }
}
