//! Hearing. A listener in range gets a sound's rough direction, distance and height, and never its position.

use super::World;
use super::event_queue::QueuedEvent;
use crate::engine::vec3::Vec3;
use crate::shooter::protocol::view::Sound;
use crate::shooter::rules::agents::Ability;
use crate::shooter::rules::hearing::{DistanceBand, Elevation, SoundKind, bearing};
use crate::shooter::rules::weapons::Weapon;
use crate::shooter::rules::{SEATS, Seat};

/// A sound at its source.
#[derive(Clone, Copy)]
pub struct SoundEvent {
    pub kind: SoundKind,
    pub range: i32,
    pub weapon: Option<Weapon>,
    pub ability: Option<Ability>,
}

impl SoundEvent {
    pub const fn new(kind: SoundKind) -> Self {
        Self { kind, range: kind.range(), weapon: None, ability: None }
    }

    pub const fn of_ability(kind: SoundKind, ability: Ability) -> Self {
        Self { ability: Some(ability), ..Self::new(kind) }
    }

    /// A knife's swing carries only as far as a dropped gun's clatter.
    pub fn of_shot(weapon: Weapon) -> Self {
        let range = if weapon == Weapon::Knife { SoundKind::Drop.range() } else { SoundKind::Shot.range() };
        Self { range, weapon: Some(weapon), ..Self::new(SoundKind::Shot) }
    }
}

impl World {
    /// A sound from a player's own body.
    pub fn emit_sound(&mut self, seat: Seat, sound: SoundEvent) {
        self.emit_sound_at(self.players[seat].feet(), Some(seat), sound);
    }

    /// A listener is told `emitter` only if they know where that player is anyway.
    pub(super) fn emit_sound_at(&mut self, source: Vec3, emitter: Option<Seat>, sound: SoundEvent) {
        self.record_sound(source, emitter, sound);
        for listener in 0..SEATS {
            let position = self.players[listener].feet();
            if self.is_alive(listener) && position.within(sound.range, source) {
                let heard = Sound {
                    noise: sound.kind,
                    bearing: bearing(position.xy(), source.xy()),
                    elevation: Elevation::of(source.z - position.z),
                    band: DistanceBand::of(position.distance(source)),
                    seat: emitter.filter(|&emitter| self.visibility(listener, emitter).is_some()),
                    weapon: sound.weapon,
                    ability: sound.ability,
                };
                self.players[listener].event_queue.push(self.tick, QueuedEvent::Sound(heard));
            }
        }
    }
}
