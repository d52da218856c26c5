//! What each ability's entity does every tick: projectiles fly, fires burn, darts pulse and sentries shoot.

use super::player::apply_status;
use super::ray::Ray;
use super::tracers::Bullet;
use super::{GameRules, Player, SoundEvent, World, WorldEntity};
use crate::engine::geometry::{degrees, turn_between};
use crate::engine::movement::PHYSICS;
use crate::engine::vec3::Vec3;
use crate::shooter::protocol::view::EntityKind;
use crate::shooter::rules::agents::{AbilitySpec, Effect};
use crate::shooter::rules::hearing::SoundKind;
use crate::shooter::rules::throws::{Projectile, activation_point};
use crate::shooter::rules::weapons::GUN_RANGE;
use crate::shooter::rules::{SEATS, Seat, TICKS_PER_SECOND, millis};
use arrayvec::ArrayVec;

/// Fire and frost act once in this many ticks.
const AREA_EFFECT_TICKS: u32 = 8;
/// How far a sentry sees to either side of where it was placed facing.
const SENTRY_HALF_ARC: i32 = degrees(60);
const SENTRY_SHOT_TICKS: u32 = millis(110);

impl World {
    pub(super) fn update_entities(&mut self, rules: &mut impl GameRules) {
        self.entities.iter_mut().for_each(|entity| entity.age += 1);
        // An update can add and remove entities, so this goes by id. One added in this tick has age 0, and waits.
        let mut next_id = 0;
        while let Some(&entity) = self.entities.get(self.entities.partition_point(|entity| entity.id < next_id)) {
            next_id = entity.id + 1;
            if let Some(ability) = entity.ability.filter(|_| entity.age > 0 && !self.restrictions.combat_disabled) {
                self.update_entity(ability.spec(), &entity, rules);
            }
        }
        self.remove_entities(|entity| entity.life > 0 && entity.age >= entity.life);
    }

    fn update_entity(&mut self, spec: &AbilitySpec, entity: &WorldEntity, rules: &mut impl GameRules) {
        let WorldEntity { owner, position, age, life, .. } = *entity;
        match (entity.kind, spec.effect) {
            (EntityKind::Burst, _) => {}
            (EntityKind::Projectile, _) => self.update_projectile(spec, entity, rules),
            (_, Effect::Fire { damage_per_second }) if age % AREA_EFFECT_TICKS == 0 => {
                // Taking the difference of two running totals keeps rounding errors from adding up.
                let total_at = |age: u32| damage_per_second * age.cast_signed() / TICKS_PER_SECOND.cast_signed();
                for victim in self.players_in_area(entity) {
                    self.apply_ability_damage(entity, spec, victim, total_at(age) - total_at(age - AREA_EFFECT_TICKS));
                }
            }
            (_, Effect::Frost) if age % AREA_EFFECT_TICKS == 1 => {
                for victim in self.players_in_area(entity) {
                    apply_status(&mut self.players[victim].status.slowed, AREA_EFFECT_TICKS + 1);
                    self.record_debuff(victim, owner);
                }
            }
            // Its life is split into one period for each pulse, which comes in the middle.
            (_, Effect::Recon { pulses, revealed_ticks }) if age % (life / pulses) == life / pulses / 2 => {
                self.emit_burst(entity);
                for victim in self.enemies_where(owner, |enemy| self.part_seen_by(entity, enemy).is_some()) {
                    self.reveal(victim, owner, revealed_ticks);
                }
            }
            (_, Effect::Beams { damage, revealed_ticks, .. }) => self.update_beam(spec, entity, damage, revealed_ticks),
            (_, Effect::Wire { caught_ticks }) => {
                if let Some(&victim) = self.enemies_along(entity, 0).first() {
                    apply_status(&mut self.players[victim].status.slowed, caught_ticks);
                    self.reveal(victim, owner, caught_ticks);
                    self.damage_entity(entity.id, entity.health);
                    self.emit_sound_at(position, None, SoundEvent::of_ability(SoundKind::Burst, spec.ability));
                }
            }
            (_, Effect::Sentry { damage, burst, burst_every_ticks }) if age >= burst_every_ticks => {
                let ticks_into_cycle = age % burst_every_ticks;
                if ticks_into_cycle % SENTRY_SHOT_TICKS == 0 {
                    let is_firing = ticks_into_cycle / SENTRY_SHOT_TICKS < burst;
                    self.update_sentry(spec, entity, is_firing.then_some(damage));
                }
            }
            (_, Effect::Lockdown { suppressed_ticks }) if age == life => {
                self.emit_burst(entity);
                for victim in self.enemies_where(owner, |enemy| enemy.feet().within(spec.radius, position)) {
                    apply_status(&mut self.players[victim].status.suppressed, suppressed_ticks);
                }
            }
            _ => {}
        }
    }

    fn replace_entity(&mut self, entity: WorldEntity) {
        if let Some(old) = self.entity_mut(entity.id) {
            *old = entity;
        }
    }

    fn update_projectile(&mut self, spec: &AbilitySpec, projectile: &WorldEntity, rules: &mut impl GameRules) {
        let before = Projectile { position: projectile.position, velocity: projectile.velocity };
        let Projectile { position, velocity } = before.step(spec.delivery, &self.terrain);
        let yaw = if velocity == Vec3::ZERO { projectile.yaw } else { velocity.xy().angle() };
        self.replace_entity(WorldEntity { position, velocity, yaw, ..*projectile });
        if projectile.age == projectile.life {
            let landed = WorldEntity { position: activation_point(spec, position, &self.terrain), ..*projectile };
            self.activate(spec, &landed, projectile.owner, rules);
        }
    }

    /// Shows and sounds an entity going off.
    fn emit_burst(&mut self, entity: &WorldEntity) {
        self.add_entity(entity.burst());
        let sound = SoundEvent { ability: entity.ability, ..SoundEvent::new(SoundKind::Burst) };
        self.emit_sound_at(entity.position, None, sound);
    }

    fn reveal(&mut self, victim: Seat, attacker: Seat, ticks: u32) {
        apply_status(&mut self.players[victim].status.revealed, ticks);
        self.record_debuff(victim, attacker);
    }

    /// The enemies whose bodies come within `radius` of a wire or a beam.
    fn enemies_along(&self, line: &WorldEntity, radius: i32) -> ArrayVec<Seat, SEATS> {
        let (from, to) = (line.centre(), line.far_end());
        self.enemies_where(line.owner, |enemy| {
            let nearest = enemy.position().nearest_on_segment(from.xy(), to.xy());
            let part = (from.xy().distance(nearest).into(), from.xy().distance(to.xy()).max(1).into());
            let on_line = nearest.with_z(from.z + (to - from).scaled(part.0, part.1).z);
            nearest.within(radius + PHYSICS.radius, enemy.position())
                && (enemy.hitboxes().nearest_on_axis(on_line).z - on_line.z).abs() <= radius
        })
    }

    /// The chest, or else the head, of an enemy who is in a device's range and sight.
    fn part_seen_by(&self, device: &WorldEntity, enemy: &Player) -> Option<Vec3> {
        let parts = [enemy.hitboxes().chest(), enemy.hitboxes().head()];
        let in_range = enemy.feet().within(device.size, device.position);
        parts.into_iter().find(|&part| in_range && self.has_line_of_sight(device.centre(), part))
    }

    /// A beam follows its caster's aim until it strikes, and ends if they die.
    fn update_beam(&mut self, spec: &AbilitySpec, beam: &WorldEntity, damage: i32, revealed_ticks: u32) {
        let caster = &self.players[beam.owner];
        if !caster.is_alive() {
            return self.remove_entities(|entity| entity.id == beam.id);
        }
        let beam = self.aimed_by_owner(beam);
        // The beam's start would give the caster away to a modified client, so everyone is shown them.
        apply_status(&mut self.players[beam.owner].status.revealed, beam.burst().life + 1);
        self.replace_entity(beam);
        if beam.age < beam.life {
            return;
        }
        self.emit_burst(&beam);
        for victim in self.enemies_along(&beam, spec.radius) {
            self.reveal(victim, beam.owner, revealed_ticks);
            self.apply_ability_damage(&beam, spec, victim, damage);
        }
        if let Some(repeats) = beam.repeats.checked_sub(1) {
            self.add_entity(WorldEntity { age: 0, repeats, ..beam });
        }
    }

    /// Turns a sentry to the nearest enemy in front of it, and fires if `damage` is given.
    fn update_sentry(&mut self, spec: &AbilitySpec, sentry: &WorldEntity, damage: Option<i32>) {
        let origin = sentry.centre();
        let target = self
            .living_enemies(sentry.owner)
            .filter_map(|enemy| Some((enemy.seat, self.part_seen_by(sentry, enemy)?)))
            .filter(|&(_, part)| turn_between(sentry.resting_yaw, origin.yaw_to(part)).abs() <= SENTRY_HALF_ARC)
            .min_by_key(|&(_, part)| origin.distance(part));
        let ray =
            target.map_or(Ray { origin, yaw: sentry.resting_yaw, pitch: 0 }, |(_, part)| Ray::between(origin, part));
        // Its pitch stays secret, because that would tell its team how far away a hidden enemy is.
        self.replace_entity(WorldEntity { yaw: ray.yaw, ..*sentry });
        if let Some(((victim, part), damage)) = target.zip(damage) {
            let level = Ray { pitch: 0, ..ray };
            let wall = self.map.terrain.raycast(origin, level.point(GUN_RANGE));
            self.emit_tracer(&Bullet {
                ray,
                distance: origin.xy().distance(part.xy()),
                victim: Some(victim),
                owner: sentry.owner,
                from_sentry: true,
                public_path: (level, wall.map_or(GUN_RANGE, |wall| origin.distance(wall.point))),
            });
            self.emit_sound_at(sentry.position, None, SoundEvent::of_ability(SoundKind::Shot, spec.ability));
            self.apply_ability_damage(sentry, spec, victim, damage);
        }
    }
}
