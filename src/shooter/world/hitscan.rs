//! Hitscan: a shot is an instant ray, which hits the first wall, hitbox or device on its path.

use super::event_queue::QueuedEvent;
use super::tracers::Bullet;
use super::{Damage, SoundEvent, World, WorldEntity};
use crate::engine::geometry::{Angle, Vec2, cosine, sine, turned};
use crate::shooter::protocol::event::Cause;
use crate::shooter::protocol::view::{EntityKind, Hit};
use crate::shooter::rules::Seat;
use crate::shooter::rules::weapons::{HitZone, Weapon};
use rand::RngExt;
use rand_pcg::Pcg32;

pub struct Shot {
    pub seat: Seat,
    pub weapon: Weapon,
    pub origin: Vec2,
    pub yaw: Angle,
    pub spread: i32,
    /// The time at which the shooter was drawing other players, in 256ths of a tick, for lag compensation.
    pub rewind_to: u32,
}

/// A bullet's line, with spread applied.
#[derive(Clone, Copy)]
pub struct Ray {
    pub origin: Vec2,
    pub yaw: Angle,
    pub pitch: Angle,
}

impl Ray {
    pub fn point(&self, distance: i32) -> Vec2 {
        self.origin + Vec2::from_angle(self.yaw, distance)
    }

    /// How far above level it is at `distance`.
    pub fn rise(&self, distance: i32) -> i32 {
        (i64::from(distance) * i64::from(sine(self.pitch)) / i64::from(cosine(self.pitch))) as i32
    }

    /// The distance along the ray at which it passes `target`, and by how much it misses. None if that is behind it.
    fn closest_approach(&self, target: Vec2) -> Option<(i32, i32)> {
        let Vec2 { x: ahead, y: aside } = target.relative_to(self.origin, self.yaw);
        (ahead >= 0).then(|| (ahead, Vec2::new(aside, self.rise(ahead)).length()))
    }

    /// The distance along the ray at which it crosses a line segment.
    fn intersect_segment(&self, from: Vec2, to: Vec2) -> Option<i32> {
        let [from, to] = [from, to].map(|end| end.relative_to(self.origin, self.yaw));
        let ends_on_opposite_sides = (from.y < 0) != (to.y < 0);
        let distance = || (from + (to - from).scaled(from.y.into(), (from.y - to.y).into())).x;
        ends_on_opposite_sides.then(distance).filter(|&distance| distance >= 0)
    }
}

#[derive(Clone, Copy)]
enum Target {
    Player(Seat, HitZone),
    Entity(u32),
    Wall,
}

/// A uniformly random point, by rejection sampling.
fn random_point_in_disc(rng: &mut Pcg32, radius: i32) -> Vec2 {
    loop {
        let point = Vec2::new(rng.random_range(-radius..=radius), rng.random_range(-radius..=radius));
        if point.within(radius, Vec2::ZERO) {
            return point;
        }
    }
}

impl World {
    pub(super) fn resolve_shot(&mut self, shot: Shot) {
        let Shot { seat, weapon, origin, .. } = shot;
        let deviation = random_point_in_disc(&mut self.players[seat].spread_rng, shot.spread);
        let ray = Ray { origin, yaw: turned(shot.yaw, deviation.x), pitch: turned(0, deviation.y) };
        let (distance, target) = self.first_hit(&shot, &ray);

        self.emit_sound(seat, SoundEvent::of_shot(weapon));
        if weapon != Weapon::Knife {
            let victim = if let Target::Player(victim, _) = target { Some(victim) } else { None };
            self.emit_tracer(&Bullet { ray, distance, victim, owner: seat, from_sentry: false });
            self.cut_wires(seat, &ray, distance);
        }
        match target {
            Target::Player(victim, zone) => {
                let zone = if weapon == Weapon::Knife { HitZone::Body } else { zone };
                let damage = Damage { attacker: Some(seat), cause: Cause::Weapon(weapon, zone), from: origin };
                self.apply_damage(victim, weapon.spec().damage(zone, distance), damage, ray.point(distance));
            }
            Target::Entity(id) => {
                let damage = weapon.spec().damage(HitZone::Body, distance);
                self.damage_entity(id, damage);
                if self.can_see_point(seat, ray.point(distance - WorldEntity::HITBOX_RADIUS)) {
                    self.players[seat].event_queue.push(self.tick, QueuedEvent::Hit(Hit { damage, ..Hit::default() }));
                }
            }
            Target::Wall => {}
        }
    }

    /// The nearest thing that the ray hits, and its distance. Bullets pass through teammates.
    fn first_hit(&self, shot: &Shot, ray: &Ray) -> (i32, Target) {
        let range = shot.weapon.spec().range;
        let wall = self.grid.raycast(ray.origin, ray.point(range)).map_or((range, Target::Wall), |impact| {
            let barrier = self.entities.iter().find(|entity| entity.blocked_tile() == Some(impact.tile));
            (ray.origin.distance(impact.point), barrier.map_or(Target::Wall, |barrier| Target::Entity(barrier.id)))
        });
        let players = self.living_enemies(shot.seat).filter_map(|enemy| {
            let rewound = self.position_history.rewind(enemy, shot.rewind_to)?;
            let (distance, miss) = ray.closest_approach(rewound)?;
            Some((distance, Target::Player(enemy.seat, HitZone::at(miss)?)))
        });
        let devices = self.enemy_entities(shot.seat).filter(|entity| entity.is_device()).filter_map(|device| {
            let (distance, miss) = ray.closest_approach(device.position)?;
            (miss <= WorldEntity::HITBOX_RADIUS).then_some((distance, Target::Entity(device.id)))
        });
        players.chain(devices).chain([wall]).min_by_key(|&(distance, _)| distance).unwrap_or(wall)
    }

    /// A bullet cuts every enemy wire that it crosses, and is not stopped.
    fn cut_wires(&mut self, seat: Seat, ray: &Ray, distance: i32) {
        let is_crossed = |wire: &&WorldEntity| {
            ray.intersect_segment(wire.position, wire.far_end()).is_some_and(|crossing| crossing < distance)
        };
        let wires = self.enemy_entities(seat).filter(|entity| entity.kind == EntityKind::Wire);
        for wire in wires.filter(is_crossed).copied().collect::<Vec<_>>() {
            self.damage_entity(wire.id, wire.health);
        }
    }

    fn enemy_entities(&self, seat: Seat) -> impl Iterator<Item = &WorldEntity> {
        self.entities.iter().filter(move |entity| self.teams.are_enemies(entity.owner, seat))
    }
}
