//! Judging a shot: where it scatters to, and what it meets first.

use super::damage::Damage;
use super::news::{Bullet, SoundEvent};
use super::objects::Object;
use super::{Cause, Match};
use crate::engine::geometry::{Angle, Vec2, cosine, sine, turned};
use crate::shooter::protocol::view::{EntityKind, Hit};
use crate::shooter::rules::senses::SoundKind;
use crate::shooter::rules::weapons::{HitZone, Weapon};
use crate::shooter::rules::{Seat, team_of};
use rand::RngExt;
use rand_pcg::Pcg32;

pub struct Shot {
    pub seat: Seat,
    pub weapon: Weapon,
    pub origin: Vec2,
    pub yaw: Angle,
    pub spread: i32,
    /// The moment that the shooter was drawing others at, in 256ths of a tick.
    pub drawn_at: u32,
}

/// A bullet's line, once scattered.
#[derive(Clone, Copy)]
pub struct Ray {
    pub origin: Vec2,
    pub yaw: Angle,
    pub pitch: Angle,
}

impl Ray {
    pub fn point(&self, distance: i32) -> Vec2 {
        self.origin + Vec2::towards(self.yaw, distance)
    }

    pub fn rise(&self, distance: i32) -> i32 {
        (i64::from(distance) * i64::from(sine(self.pitch)) / i64::from(cosine(self.pitch))) as i32
    }

    /// How far along it passes `target`, and how closely, sideways and up or down together.
    fn pass(&self, target: Vec2) -> Option<(i32, i32)> {
        let Vec2 { x: ahead, y: aside } = target.relative_to(self.origin, self.yaw);
        (ahead >= 0).then(|| (ahead, Vec2::new(aside, self.rise(ahead)).length()))
    }

    /// How far along it crosses a segment.
    fn crossing(&self, from: Vec2, to: Vec2) -> Option<i32> {
        let [from, to] = [from, to].map(|end| end.relative_to(self.origin, self.yaw));
        let ahead = || (from + (to - from).scaled(from.y.into(), (from.y - to.y).into())).x;
        ((from.y < 0) != (to.y < 0)).then(ahead).filter(|&ahead| ahead >= 0)
    }
}

#[derive(Clone, Copy)]
enum Target {
    Body(Seat, HitZone),
    Object(u32),
    Wall,
}

/// A point spread evenly over the disc of that radius.
fn scatter(rolls: &mut Pcg32, radius: i32) -> Vec2 {
    let mut roll = || rolls.random_range(-radius..=radius);
    std::iter::repeat_with(|| Vec2::new(roll(), roll()))
        .find(|point| point.within(radius, Vec2::ZERO))
        .unwrap_or_default()
}

impl Match {
    pub(super) fn resolve_shot(&mut self, shot: Shot) {
        let Shot { seat, weapon, origin, .. } = shot;
        let offset = scatter(&mut self.players[seat].bullet_rolls, shot.spread);
        let ray = Ray { origin, yaw: turned(shot.yaw, offset.x), pitch: turned(0, offset.y) };
        let (distance, target) = self.first_in_line(&shot, &ray);

        let noise = if weapon == Weapon::Knife { SoundKind::Drop } else { SoundKind::Shot };
        self.make_noise(seat, SoundEvent { range: noise.range(), ..SoundEvent::of_weapon(SoundKind::Shot, weapon) });
        if weapon != Weapon::Knife {
            let victim = if let Target::Body(victim, _) = target { Some(victim) } else { None };
            self.show_bullet(&Bullet { ray, distance, victim, owner: seat, from_body: true });
            self.cut_wires(seat, &ray, distance);
        }
        match target {
            Target::Body(victim, zone) => {
                let zone = if weapon == Weapon::Knife { HitZone::Body } else { zone };
                let blow = Damage { attacker: Some(seat), cause: Cause::Weapon(weapon, zone), from: origin };
                self.hurt(victim, weapon.spec().damage(zone, distance), blow, ray.point(distance));
            }
            Target::Object(id) => {
                let damage = weapon.spec().damage(HitZone::Body, distance);
                self.damage_object(id, damage);
                if self.sees_point(seat, ray.point(distance - Object::HIT_RADIUS)) {
                    self.players[seat].news.hit(self.round.tick, Hit { damage, ..Hit::default() });
                }
            }
            Target::Wall => {}
        }
    }

    fn first_in_line(&self, shot: &Shot, ray: &Ray) -> (i32, Target) {
        let range = shot.weapon.spec().range;
        let wall = self.grid.trace(ray.origin, ray.point(range)).map_or((range, Target::Wall), |impact| {
            let barrier = self.objects.iter().find(|object| object.blocked_tile() == Some(impact.tile));
            (ray.origin.distance(impact.point), barrier.map_or(Target::Wall, |barrier| Target::Object(barrier.id)))
        });
        let bodies = self.living_enemies(shot.seat).filter_map(|enemy| {
            let (distance, miss) = ray.pass(self.history.position(enemy, shot.drawn_at)?)?;
            Some((distance, Target::Body(enemy.seat, HitZone::at(miss)?)))
        });
        let devices = self.enemy_objects(shot.seat).filter(|object| object.is_device()).filter_map(|device| {
            let (distance, miss) = ray.pass(device.position)?;
            (miss <= Object::HIT_RADIUS).then_some((distance, Target::Object(device.id)))
        });
        bodies.chain(devices).chain([wall]).min_by_key(|&(distance, _)| distance).unwrap_or(wall)
    }

    /// A wire stops no bullet, and any that crosses it cuts it.
    fn cut_wires(&mut self, seat: Seat, ray: &Ray, distance: i32) {
        let is_cut = |wire: &&Object| ray.crossing(wire.position, wire.far_end()).is_some_and(|along| along < distance);
        let wires = self.enemy_objects(seat).filter(|object| object.kind == EntityKind::Wire);
        for (id, health) in wires.filter(is_cut).map(|wire| (wire.id, wire.health)).collect::<Vec<_>>() {
            self.damage_object(id, health);
        }
    }

    fn enemy_objects(&self, seat: Seat) -> impl Iterator<Item = &Object> {
        self.objects.iter().filter(move |object| team_of(object.owner) != team_of(seat))
    }
}
