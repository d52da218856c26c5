//! What each ability's entity does every tick: projectiles fly, fires burn, darts pulse and sentries shoot.

use super::hitscan::Ray;
use super::player::apply_status;
use super::tracers::Bullet;
use super::{GameRules, SoundEvent, World, WorldEntity};
use crate::engine::geometry::{degrees, turn_between};
use crate::engine::movement::PHYSICS;
use crate::shooter::protocol::view::EntityKind;
use crate::shooter::rules::agents::{AbilitySpec, Delivery, Effect};
use crate::shooter::rules::hearing::SoundKind;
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
                for victim in self.players_in_area(entity, spec.radius) {
                    self.apply_ability_damage(entity, spec, victim, total_at(age) - total_at(age - AREA_EFFECT_TICKS));
                }
            }
            (_, Effect::Frost) if age % AREA_EFFECT_TICKS == 1 => {
                for victim in self.players_in_area(entity, spec.radius) {
                    apply_status(&mut self.players[victim].status.slowed, AREA_EFFECT_TICKS + 1);
                    self.record_debuff(victim, owner);
                }
            }
            // Its life is split into one period for each pulse, which comes in the middle.
            (_, Effect::Recon { pulses, revealed_ticks }) if age % (life / pulses) == life / pulses / 2 => {
                self.emit_burst(entity);
                let is_visible = |point| position.within(spec.radius, point) && self.has_line_of_sight(position, point);
                for victim in self.enemies_where(owner, |enemy| is_visible(enemy.position())) {
                    self.reveal(victim, owner, revealed_ticks);
                }
            }
            (_, Effect::Beams { damage, revealed_ticks, .. }) => self.update_beam(spec, entity, damage, revealed_ticks),
            (_, Effect::Wire { caught_ticks }) => {
                if let Some(&victim) = self.enemies_along(entity, PHYSICS.radius).first() {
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
                for victim in self.enemies_where(owner, |enemy| enemy.position().within(spec.radius, position)) {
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
        let (position, velocity) = match spec.delivery {
            Delivery::Phased { .. } => (projectile.position + projectile.velocity, projectile.velocity),
            _ => self.grid.bounce(projectile.position, projectile.velocity),
        };
        self.replace_entity(WorldEntity { position, velocity, yaw: velocity.angle(), ..*projectile });
        if projectile.age == projectile.life {
            let landed = WorldEntity { position: self.grid.nearest_open(position), ..*projectile };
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

    fn enemies_along(&self, line: &WorldEntity, half_width: i32) -> ArrayVec<Seat, SEATS> {
        let far_end = line.far_end();
        self.enemies_where(line.owner, |enemy| enemy.position().is_near_segment(half_width, line.position, far_end))
    }

    /// A beam follows its caster's aim until it strikes, and ends if they die.
    fn update_beam(&mut self, spec: &AbilitySpec, beam: &WorldEntity, damage: i32, revealed_ticks: u32) {
        let caster = &self.players[beam.owner];
        if !caster.is_alive() {
            return self.remove_entities(|entity| entity.id == beam.id);
        }
        let beam = WorldEntity { position: caster.position(), yaw: caster.yaw, ..*beam };
        // The beam's start would give the caster away to a modified client, so everyone is shown them.
        apply_status(&mut self.players[beam.owner].status.revealed, beam.burst().life + 1);
        self.replace_entity(beam);
        if beam.age < beam.life {
            return;
        }
        self.emit_burst(&beam);
        for victim in self.enemies_along(&beam, spec.radius + PHYSICS.radius) {
            self.reveal(victim, beam.owner, revealed_ticks);
            self.apply_ability_damage(&beam, spec, victim, damage);
        }
        if let Some(repeats) = beam.repeats.checked_sub(1) {
            self.add_entity(WorldEntity { age: 0, repeats, ..beam });
        }
    }

    /// Turns a sentry to the nearest enemy in front of it, and fires if `damage` is given.
    fn update_sentry(&mut self, spec: &AbilitySpec, sentry: &WorldEntity, damage: Option<i32>) {
        let origin = sentry.position;
        let is_in_view = |point| {
            origin.within(spec.radius, point)
                && self.has_line_of_sight(origin, point)
                && turn_between(sentry.resting_yaw, origin.angle_to(point)).abs() <= SENTRY_HALF_ARC
        };
        let target = self
            .living_enemies(sentry.owner)
            .map(|enemy| (enemy.seat, enemy.position()))
            .filter(|&(_, position)| is_in_view(position))
            .min_by_key(|&(_, position)| origin.distance(position));
        let yaw = target.map_or(sentry.resting_yaw, |(_, position)| origin.angle_to(position));
        self.replace_entity(WorldEntity { yaw, ..*sentry });
        if let Some(((victim, position), damage)) = target.zip(damage) {
            self.emit_tracer(&Bullet {
                ray: Ray { origin, yaw, pitch: 0 },
                distance: origin.distance(position),
                victim: Some(victim),
                owner: sentry.owner,
                from_sentry: true,
            });
            self.emit_sound_at(origin, None, SoundEvent::of_ability(SoundKind::Shot, spec.ability));
            self.apply_ability_damage(sentry, spec, victim, damage);
        }
    }
}
