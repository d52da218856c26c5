//! Everything in the world that is not a body or the spike.

use super::Match;
use super::arms::Gun;
use crate::engine::codec::Record;
use crate::engine::geometry::{Angle, UNIT, Vec2};
use crate::engine::grid::Tile;
use crate::shooter::protocol::view::{Entity, EntityKind};
use crate::shooter::rules::agents::{Ability, AbilitySpec, Effect};
use crate::shooter::rules::{Seat, millis, team_of};
use rand::RngExt;
use std::ops::Range;

const BURST_TICKS: u32 = millis(600);

#[derive(Clone, Copy, Debug)]
pub struct Object {
    pub id: u32,
    pub kind: EntityKind,
    pub owner: Seat,
    pub position: Vec2,
    pub velocity: Vec2,
    pub yaw: Angle,
    /// A radius; for a line, its length.
    pub size: i32,
    pub age: u32,
    /// 0 is until the round ends.
    pub life: u32,
    pub health: i32,
    pub ability: Option<Ability>,
    pub gun: Option<Gun>,
    /// A sentry's resting yaw.
    pub post: Angle,
    /// Beams still to follow this one.
    pub repeats: u8,
}

impl Object {
    pub const ORB_IDS: Range<u32> = 0..2;
    pub const PREVIEW_IDS: Range<u32> = 2..8;
    /// Drawn at random: a count would tell how many things were made out of sight.
    const ROLLED_IDS: Range<u32> = 8..4096;
    /// How closely a bullet must pass a device.
    pub const HIT_RADIUS: i32 = 8 * UNIT;

    pub const fn new(kind: EntityKind, owner: Seat, position: Vec2) -> Self {
        Self {
            id: 0,
            kind,
            owner,
            position,
            velocity: Vec2::ZERO,
            yaw: 0,
            size: 0,
            age: 0,
            life: 0,
            health: 0,
            ability: None,
            gun: None,
            post: 0,
            repeats: 0,
        }
    }

    /// What `spec` leaves in the world, at its table's size, life and health.
    pub const fn of(spec: &AbilitySpec, kind: EntityKind, owner: Seat, position: Vec2, yaw: Angle) -> Self {
        let (life, health) =
            if matches!(kind, EntityKind::Burst) { (BURST_TICKS, 0) } else { (spec.ticks, spec.health) };
        let ability = Some(spec.ability);
        Self { yaw, post: yaw, size: spec.radius, life, health, ability, ..Self::new(kind, owner, position) }
    }

    /// The moment of this object going off, in its place and shape.
    pub const fn burst(&self) -> Self {
        Self { kind: EntityKind::Burst, age: 0, life: BURST_TICKS, health: 0, ..*self }
    }

    /// Small, and there to be shot.
    pub const fn is_device(&self) -> bool {
        matches!(self.kind, EntityKind::Sentry | EntityKind::Dart | EntityKind::Lockdown)
    }

    pub fn is_line(&self) -> bool {
        self.kind == EntityKind::Wire
            || self.ability.is_some_and(|ability| matches!(ability.spec().effect, Effect::Beams { .. }))
    }

    pub fn far_end(&self) -> Vec2 {
        self.position + Vec2::towards(self.yaw, self.size)
    }

    pub fn blocked_tile(&self) -> Option<Tile> {
        (self.kind == EntityKind::Barrier).then(|| Tile::at(self.position))
    }

    pub fn is_friend_of(&self, seat: Seat) -> bool {
        self.ability.is_some() && team_of(self.owner) == team_of(seat)
    }

    pub fn thing(&self, viewer: Seat) -> Entity {
        let full_health = self.ability.map(|ability| ability.spec().health).filter(|_| self.health > 0);
        Entity {
            x: self.position.x,
            y: self.position.y,
            age: self.age,
            yaw: self.yaw,
            size: self.size,
            health: full_health.map(|full| (self.health * 100 / full).max(1) as u8),
            life: self.life,
            kind: self.kind,
            ability: self.ability,
            weapon: self.gun.map(|gun| gun.weapon),
            friendly: self.is_friend_of(viewer),
            preview: false,
            id: self.id,
        }
        .coarse()
    }
}

impl Match {
    pub(super) fn add_object(&mut self, object: Object) {
        loop {
            let id = self.players[object.owner].id_rolls.random_range(Object::ROLLED_IDS);
            if let Err(index) = self.objects.binary_search_by_key(&id, |other| other.id) {
                return self.objects.insert(index, Object { id, ..object });
            }
        }
    }

    pub(super) fn object_mut(&mut self, id: u32) -> Option<&mut Object> {
        let index = self.objects.binary_search_by_key(&id, |object| object.id).ok()?;
        Some(&mut self.objects[index])
    }

    pub(super) fn remove_objects(&mut self, doomed: impl Fn(&Object) -> bool) {
        for tile in self.objects.extract_if(.., |object| doomed(object)).filter_map(|object| object.blocked_tile()) {
            self.grid.set_solid(tile, false);
        }
    }

    pub(super) fn damage_object(&mut self, id: u32, damage: i32) {
        let Some(object) = self.object_mut(id) else { return };
        object.health -= damage;
        if object.health <= 0 {
            let middle = if object.is_line() { object.position.blend(object.far_end(), 128) } else { object.position };
            // With no ability on it, the burst is debris and not the thing going off.
            let debris = Object { ability: None, position: middle, size: 2 * Object::HIT_RADIUS, ..object.burst() };
            self.remove_objects(|object| object.id == id);
            self.add_object(debris);
        }
    }
}
