//! Entities: everything in the world except players, such as dropped guns, projectiles, smokes and sentries.

use super::{Gun, World};
use crate::engine::codec::Record;
use crate::engine::geometry::{Angle, UNIT};
use crate::engine::grid::Tile;
use crate::engine::vec3::{Pitch, Vec3};
use crate::shooter::protocol::view::{Entity, EntityKind};
use crate::shooter::rules::agents::{Ability, AbilitySpec, Effect, SMOKE_CENTRE_HEIGHT, WIRE_HEIGHT};
use crate::shooter::rules::{Seat, Teams, millis};
use rand::RngExt;
use std::ops::Range;

const BURST_TICKS: u32 = millis(600);

/// The server's whole state of an entity. A client gets the smaller [`Entity`].
#[derive(Clone, Copy, Debug)]
pub struct WorldEntity {
    pub id: u32,
    pub kind: EntityKind,
    pub owner: Seat,
    /// A projectile, a flash or a beam is in the air. Anything else is on the ground.
    pub position: Vec3,
    pub velocity: Vec3,
    pub yaw: Angle,
    pub pitch: Pitch,
    /// Its radius, or a line's length.
    pub size: i32,
    /// In ticks, as `life` is.
    pub age: u32,
    /// The age at which it is removed. With 0 it stays until the mode removes it.
    pub life: u32,
    pub health: i32,
    pub ability: Option<Ability>,
    pub gun: Option<Gun>,
    /// Where a sentry faces when it has no target.
    pub resting_yaw: Angle,
    /// How many beams will follow this one.
    pub repeats: u8,
}

impl WorldEntity {
    pub const ORB_IDS: Range<u32> = 0..2;
    pub const PREVIEW_IDS: Range<u32> = 2..8;
    /// Other ids are random, because a counter would tell how many entities were made out of sight.
    const RANDOM_IDS: Range<u32> = 8..4096;
    /// The radius of a device's hitbox.
    pub const HITBOX_RADIUS: i32 = 8 * UNIT;

    pub const fn new(kind: EntityKind, owner: Seat, position: Vec3) -> Self {
        Self {
            id: 0,
            kind,
            owner,
            position,
            velocity: Vec3::ZERO,
            yaw: 0,
            pitch: 0,
            size: 0,
            age: 0,
            life: 0,
            health: 0,
            ability: None,
            gun: None,
            resting_yaw: 0,
            repeats: 0,
        }
    }

    /// An entity with the size, life and health that the ability's table gives.
    pub const fn of_ability(spec: &AbilitySpec, kind: EntityKind, owner: Seat, position: Vec3, yaw: Angle) -> Self {
        let (life, health) =
            if matches!(kind, EntityKind::Burst) { (BURST_TICKS, 0) } else { (spec.ticks, spec.health) };
        let ability = Some(spec.ability);
        Self { yaw, resting_yaw: yaw, size: spec.radius, life, health, ability, ..Self::new(kind, owner, position) }
    }

    /// The brief visual effect of this entity going off, with its position and shape.
    pub const fn burst(&self) -> Self {
        Self { kind: EntityKind::Burst, age: 0, life: BURST_TICKS, health: 0, ..*self }
    }

    /// A device is small, and can be shot.
    pub const fn is_device(&self) -> bool {
        matches!(self.kind, EntityKind::Sentry | EntityKind::Dart | EntityKind::Lockdown)
    }

    pub fn is_line(&self) -> bool {
        self.kind == EntityKind::Wire
            || self.ability.is_some_and(|ability| matches!(ability.spec().effect, Effect::Beams { .. }))
    }

    /// The point that is seen, shot at or seen from. For a line, its start.
    pub fn centre(&self) -> Vec3 {
        self.position.raised(match self.kind {
            EntityKind::Projectile | EntityKind::Beam => 0,
            EntityKind::Burst
                if self.is_line() || self.ability.is_some_and(|ability| ability.spec().effect == Effect::Flash) =>
            {
                0
            }
            EntityKind::Smoke => SMOKE_CENTRE_HEIGHT,
            EntityKind::Wire => WIRE_HEIGHT,
            _ => Self::HITBOX_RADIUS,
        })
    }

    pub fn far_end(&self) -> Vec3 {
        self.centre() + Vec3::from_angles(self.yaw, self.pitch, self.size)
    }

    pub fn blocked_tile(&self) -> Option<Tile> {
        (self.kind == EntityKind::Barrier).then(|| Tile::at(self.position.xy()))
    }

    /// Whether it is an ability of this seat's team. Guns, orbs and debris belong to no team.
    pub fn is_friendly_to(&self, seat: Seat, teams: Teams) -> bool {
        self.ability.is_some() && !teams.are_enemies(self.owner, seat)
    }

    pub fn to_view(self, viewer: Seat, teams: Teams) -> Entity {
        let full_health = self.ability.map(|ability| ability.spec().health).filter(|_| self.health > 0);
        Entity {
            x: self.position.x,
            y: self.position.y,
            z: self.position.z,
            age: self.age,
            yaw: self.yaw,
            pitch: self.pitch,
            size: self.size,
            health: full_health.map(|full| (self.health * 100 / full).max(1) as u8),
            life: self.life,
            kind: self.kind,
            ability: self.ability,
            weapon: self.gun.map(|gun| gun.weapon),
            friendly: self.is_friendly_to(viewer, teams),
            preview: false,
            id: self.id,
        }
        .quantized()
    }
}

impl World {
    /// Adds an entity under a new id.
    pub fn add_entity(&mut self, entity: WorldEntity) {
        loop {
            let id = self.players[entity.owner].entity_id_rng.random_range(WorldEntity::RANDOM_IDS);
            if let Err(index) = self.entities.binary_search_by_key(&id, |other| other.id) {
                return self.entities.insert(index, WorldEntity { id, ..entity });
            }
        }
    }

    pub(super) fn entity_mut(&mut self, id: u32) -> Option<&mut WorldEntity> {
        let index = self.entities.binary_search_by_key(&id, |entity| entity.id).ok()?;
        Some(&mut self.entities[index])
    }

    /// Removes the entities that pass `test`, and opens the tiles that they blocked.
    pub fn remove_entities(&mut self, test: impl Fn(&WorldEntity) -> bool) {
        let removed = self.entities.extract_if(.., |entity| test(entity));
        let opened: Vec<Tile> = removed.filter_map(|entity| entity.blocked_tile()).collect();
        for tile in opened {
            self.lower_barrier(tile);
        }
    }

    pub(super) fn damage_entity(&mut self, id: u32, amount: i32) {
        let Some(entity) = self.entity_mut(id) else { return };
        entity.health -= amount;
        if entity.health <= 0 {
            let middle = if entity.is_line() { entity.centre().lerp(entity.far_end(), 128) } else { entity.position };
            let position = middle.xy().with_z(entity.position.z);
            // Clients draw a burst that has no ability as debris.
            let debris =
                WorldEntity { ability: None, position, size: 2 * WorldEntity::HITBOX_RADIUS, ..entity.burst() };
            self.remove_entities(|entity| entity.id == id);
            self.add_entity(debris);
        }
    }
}
