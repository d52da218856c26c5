//! What things in the world do each tick for as long as they last.

use super::Match;
use super::news::{Bullet, SoundEvent};
use super::objects::Object;
use super::player::prolong;
use super::shots::Ray;
use crate::engine::geometry::{degrees, turn_between};
use crate::engine::movement::PHYSICS;
use crate::shooter::protocol::view::EntityKind;
use crate::shooter::rules::agents::{AbilitySpec, Delivery, Effect};
use crate::shooter::rules::senses::SoundKind;
use crate::shooter::rules::{SEATS, Seat, TICKS_PER_SECOND, millis};
use arrayvec::ArrayVec;

/// Fire and frost act this often.
const GROUND_PERIOD: u32 = 8;
const SENTRY_ARC: i32 = degrees(60);
const SENTRY_SHOT_TICKS: u32 = millis(110);

impl Match {
    pub(super) fn run_objects(&mut self) {
        self.objects.iter_mut().for_each(|object| object.age += 1);
        // By id, because acting adds and removes objects. One added in this tick has no age yet, and waits.
        let mut next_id = 0;
        while let Some(&object) = self.objects.get(self.objects.partition_point(|object| object.id < next_id)) {
            next_id = object.id + 1;
            if let Some(ability) = object.ability.filter(|_| object.age > 0 && self.round.phase.is_fought()) {
                self.run_object(ability.spec(), &object);
            }
        }
        self.remove_objects(|object| object.life > 0 && object.age >= object.life);
    }

    fn run_object(&mut self, spec: &'static AbilitySpec, object: &Object) {
        let Object { owner, position, age, life, .. } = *object;
        match (object.kind, spec.effect) {
            (EntityKind::Burst, _) => {}
            (EntityKind::Projectile, _) => self.fly(spec, object),
            (_, Effect::Fire { damage_per_second }) if age % GROUND_PERIOD == 0 => {
                let burnt_by = |age: u32| damage_per_second * age.cast_signed() / TICKS_PER_SECOND.cast_signed();
                for victim in self.caught_by(object, spec.radius) {
                    self.hurt_by(object, spec, victim, burnt_by(age) - burnt_by(age - GROUND_PERIOD));
                }
            }
            (_, Effect::Frost) if age % GROUND_PERIOD == 1 => {
                for victim in self.caught_by(object, spec.radius) {
                    prolong(&mut self.players[victim].conditions.slowed, GROUND_PERIOD + 1);
                    self.hinder(victim, owner);
                }
            }
            (_, Effect::Recon { pulses, revealed_ticks }) if age % (life / pulses) == life / pulses / 2 => {
                self.go_off(object);
                let seen = |point| position.within(spec.radius, point) && self.has_line(position, point);
                for victim in self.enemies_where(owner, |enemy| seen(enemy.position())) {
                    self.reveal(victim, owner, revealed_ticks);
                }
            }
            (_, Effect::Beams { damage, revealed_ticks, .. }) => self.run_beam(spec, object, damage, revealed_ticks),
            (_, Effect::Wire { caught_ticks }) => {
                if let Some(&victim) = self.enemies_along(object, PHYSICS.radius).first() {
                    prolong(&mut self.players[victim].conditions.slowed, caught_ticks);
                    self.reveal(victim, owner, caught_ticks);
                    self.damage_object(object.id, object.health);
                    self.make_noise_at(position, None, SoundEvent::of_ability(SoundKind::Burst, spec.ability));
                }
            }
            (_, Effect::Sentry { damage, burst, burst_every_ticks }) if age >= burst_every_ticks => {
                let moment = age % burst_every_ticks;
                if moment % SENTRY_SHOT_TICKS == 0 {
                    self.run_sentry(spec, object, (moment / SENTRY_SHOT_TICKS < burst).then_some(damage));
                }
            }
            (_, Effect::Lockdown { suppressed_ticks }) if age == life => {
                self.go_off(object);
                for victim in self.enemies_where(owner, |enemy| enemy.position().within(spec.radius, position)) {
                    prolong(&mut self.players[victim].conditions.suppressed, suppressed_ticks);
                }
            }
            _ => {}
        }
    }

    fn replace_object(&mut self, object: Object) {
        if let Some(old) = self.object_mut(object.id) {
            *old = object;
        }
    }

    fn fly(&mut self, spec: &'static AbilitySpec, object: &Object) {
        let (position, velocity) = match spec.delivery {
            Delivery::Phased { .. } => (object.position + object.velocity, object.velocity),
            _ => self.grid.bounce(object.position, object.velocity),
        };
        self.replace_object(Object { position, velocity, yaw: velocity.angle(), ..*object });
        if object.age == object.life {
            self.land(spec, &Object { position: self.grid.nearest_open(position), ..*object }, object.owner);
        }
    }

    fn go_off(&mut self, object: &Object) {
        self.add_object(object.burst());
        self.make_noise_at(
            object.position,
            None,
            SoundEvent { ability: object.ability, ..SoundEvent::plain(SoundKind::Burst) },
        );
    }

    fn reveal(&mut self, victim: Seat, by: Seat, ticks: u32) {
        prolong(&mut self.players[victim].conditions.revealed, ticks);
        self.hinder(victim, by);
    }

    fn enemies_along(&self, line: &Object, width: i32) -> ArrayVec<Seat, SEATS> {
        let far_end = line.far_end();
        self.enemies_where(line.owner, |enemy| enemy.position().is_passed_within(width, line.position, far_end))
    }

    /// A beam follows its caster's aim while it warns, and dies with them. It points back at them through every wall,
    /// so they are revealed for as long as it shows.
    fn run_beam(&mut self, spec: &AbilitySpec, object: &Object, damage: i32, revealed_ticks: u32) {
        let caster = &self.players[object.owner];
        if !caster.is_alive() {
            return self.remove_objects(|other| other.id == object.id);
        }
        let beam = Object { position: caster.position(), yaw: caster.yaw, ..*object };
        prolong(&mut self.players[beam.owner].conditions.revealed, beam.burst().life + 1);
        self.replace_object(beam);
        if beam.age < beam.life {
            return;
        }
        self.go_off(&beam);
        for victim in self.enemies_along(&beam, spec.radius + PHYSICS.radius) {
            self.reveal(victim, beam.owner, revealed_ticks);
            self.hurt_by(&beam, spec, victim, damage);
        }
        if let Some(repeats) = beam.repeats.checked_sub(1) {
            self.add_object(Object { age: 0, repeats, ..beam });
        }
    }

    /// Turns to the nearest enemy in front of it, and fires if `damage` is due.
    fn run_sentry(&mut self, spec: &AbilitySpec, sentry: &Object, damage: Option<i32>) {
        let origin = sentry.position;
        let in_view =
            self.living_enemies(sentry.owner).map(|enemy| (enemy.seat, enemy.position())).filter(|&(_, at)| {
                origin.within(spec.radius, at)
                    && self.has_line(origin, at)
                    && turn_between(sentry.post, origin.angle_to(at)).abs() <= SENTRY_ARC
            });
        let target = in_view.min_by_key(|&(_, at)| origin.distance(at));
        let yaw = target.map_or(sentry.post, |(_, at)| origin.angle_to(at));
        self.replace_object(Object { yaw, ..*sentry });
        if let Some(((victim, at), damage)) = target.zip(damage) {
            let (ray, distance) = (Ray { origin, yaw, pitch: 0 }, origin.distance(at));
            self.show_bullet(&Bullet { ray, distance, victim: Some(victim), owner: sentry.owner, from_body: false });
            self.make_noise_at(origin, None, SoundEvent::of_ability(SoundKind::Shot, spec.ability));
            self.hurt_by(sentry, spec, victim, damage);
        }
    }
}
