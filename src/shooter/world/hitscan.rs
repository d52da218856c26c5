//! Hitscan: a shot is an instant ray, which hits the first wall, hitbox or device on its path.

use super::event_queue::QueuedEvent;
use super::ray::Ray;
use super::tracers::Bullet;
use super::{Damage, SoundEvent, World, WorldEntity};
use crate::engine::geometry::{Angle, UNIT, Vec2, turned};
use crate::engine::grid::Tile;
use crate::engine::terrain::{LEVEL, Shape, Terrain};
use crate::engine::vec3::{Pitch, Vec3};
use crate::shooter::protocol::event::Cause;
use crate::shooter::protocol::view::{EntityKind, Hit};
use crate::shooter::rules::Seat;
use crate::shooter::rules::hitboxes::Hitboxes;
use crate::shooter::rules::weapons::{HitZone, PENETRATION_PERCENT, Weapon};
use rand::RngExt;
use rand_pcg::Pcg32;

/// A bullet cuts a wire that it passes this close to.
const WIRE_HITBOX_RADIUS: i32 = 4 * UNIT;

pub struct Shot {
    pub seat: Seat,
    pub weapon: Weapon,
    pub origin: Vec3,
    /// The aim, with recoil added. With no pitch, the server aims up and down.
    pub yaw: Angle,
    pub pitch: Option<Pitch>,
    pub spread: i32,
    /// The time at which the shooter was drawing other players, in 256ths of a tick, for lag compensation.
    pub rewind_to: u32,
}

/// How far a ray gets through the terrain.
#[derive(Clone, Copy)]
struct Trace {
    distance: i32,
    /// The tile that stopped it.
    tile: Option<Tile>,
    /// The distance at which it went into a wooden crate, if it came out again.
    penetrated_at: Option<i32>,
}

impl Trace {
    fn has_penetrated(&self, distance: i32) -> bool {
        self.penetrated_at.is_some_and(|crate_distance| crate_distance < distance)
    }
}

#[derive(Clone, Copy)]
struct Impact {
    distance: i32,
    target: Target,
    through_wood: bool,
}

#[derive(Clone, Copy)]
enum Target {
    Player(Seat, HitZone, Hitboxes),
    Entity(u32),
    Terrain,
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

fn trace(terrain: &Terrain, ray: &Ray, weapon: Weapon) -> Trace {
    let (from, range) = (ray.origin, weapon.spec().range);
    let distance_to = |point: Vec3| from.xy().distance(point.xy());
    let mut hit = terrain.raycast(from, ray.point(range));
    let wood = hit.filter(|hit| {
        let cell = terrain.cell(hit.tile);
        weapon.spec().penetrates && cell.shape == Shape::SoftCover && hit.point.z > i32::from(cell.ground) * LEVEL
    });
    if let Some(wood) = wood {
        hit = terrain.raycast_through(from, ray.point(range), wood.tile);
    }
    Trace {
        distance: hit.map_or(range, |hit| distance_to(hit.point)),
        tile: hit.map(|hit| hit.tile),
        penetrated_at: wood.map(|wood| distance_to(wood.point)),
    }
}

impl World {
    pub(super) fn resolve_shot(&mut self, shot: Shot) {
        let Shot { seat, weapon, origin, .. } = shot;
        let ray = self.aim_shot(&shot);
        let Impact { distance, target, through_wood } = self.first_impact(&shot, &ray);
        let percent = if through_wood { PENETRATION_PERCENT } else { 100 };
        let damage_at = |zone, point| weapon.spec().damage(zone, origin.distance(point)) * percent / 100;

        self.emit_sound(seat, SoundEvent::of_shot(weapon));
        if weapon != Weapon::Knife {
            let victim = if let Target::Player(victim, ..) = target { Some(victim) } else { None };
            let public_path = (ray, trace(&self.map.terrain, &ray, weapon).distance);
            self.emit_tracer(&Bullet { ray, distance, victim, owner: seat, from_sentry: false, public_path });
            self.cut_wires(&shot, &ray, distance);
        }
        // A hit through a crate is as silent as one through smoke, even if another part of the target shows.
        let marker_at = |point| (!through_wood).then_some(point);
        match target {
            Target::Player(victim, zone, body) => {
                let zone = if weapon == Weapon::Knife { HitZone::Body } else { zone };
                let damage = Damage { attacker: Some(seat), cause: Cause::Weapon(weapon, zone), from: origin.xy() };
                self.apply_damage(victim, damage_at(zone, body.eye()), damage, marker_at(ray.point(distance)));
            }
            Target::Entity(id) => {
                let damage = damage_at(HitZone::Body, ray.point(distance));
                self.damage_entity(id, damage);
                let impact = marker_at(ray.point(distance - WorldEntity::HITBOX_RADIUS));
                if impact.is_some_and(|impact| self.can_see_point(seat, impact)) {
                    self.players[seat].event_queue.push(self.tick, QueuedEvent::Hit(Hit { damage, ..Hit::default() }));
                }
            }
            Target::Terrain => {}
        }
    }

    /// The bullet's line, with spread applied.
    fn aim_shot(&mut self, shot: &Shot) -> Ray {
        let Shot { seat, origin, yaw, .. } = *shot;
        let pitch = shot.pitch.unwrap_or_else(|| {
            let rewound_eye = |enemy: &_| self.position_history.rewind(enemy, shot.rewind_to).map(Hitboxes::eye);
            self.players[seat].pitch = self.auto_aim(seat, origin, yaw, rewound_eye);
            self.players[seat].pitch
        });
        let deviation = random_point_in_disc(&mut self.players[seat].spread_rng, shot.spread);
        Ray { origin, yaw: turned(yaw, deviation.x), pitch: pitch + deviation.y as Pitch }
    }

    /// The nearest thing that the ray hits. Bullets pass through teammates.
    fn first_impact(&self, shot: &Shot, ray: &Ray) -> Impact {
        let trace = trace(&self.terrain, ray, shot.weapon);
        let impact = |distance, target| Impact { distance, target, through_wood: trace.has_penetrated(distance) };
        let barrier =
            trace.tile.and_then(|tile| self.entities.iter().find(|entity| entity.blocked_tile() == Some(tile)));
        let terrain = impact(trace.distance, barrier.map_or(Target::Terrain, |barrier| Target::Entity(barrier.id)));
        let players = self.living_enemies(shot.seat).filter_map(|enemy| {
            let body = self.position_history.rewind(enemy, shot.rewind_to)?;
            // A knife's range is to the middle of its target.
            ray.passes(body.feet).filter(|&(distance, _)| distance <= shot.weapon.spec().range)?;
            let (distance, zone, part_trace) = match shot.pitch {
                Some(_) => ray.intersect_body(body, trace.distance).map(|(distance, zone)| (distance, zone, trace))?,
                None => self.hit_by_closeness(ray, body, shot.weapon)?,
            };
            let hit = impact(distance, Target::Player(enemy.seat, zone, body));
            Some(Impact { through_wood: hit.through_wood || part_trace.has_penetrated(distance), ..hit })
        });
        let devices = self.enemy_entities(shot.seat).filter(|entity| entity.is_device()).filter_map(|device| {
            let distance = ray.intersect_sphere(device.centre(), WorldEntity::HITBOX_RADIUS)?;
            Some(impact(distance, Target::Entity(device.id)))
        });
        players.chain(devices).chain([terrain]).min_by_key(|impact| impact.distance).unwrap_or(terrain)
    }

    /// With no pitch, the zone is how closely the shot passes the target, provided that the bullet could reach that part.
    fn hit_by_closeness(&self, ray: &Ray, body: Hitboxes, weapon: Weapon) -> Option<(i32, HitZone, Trace)> {
        let (distance, miss) = ray.closest_approach(body.eye())?;
        let zone = HitZone::at(miss)?;
        let part = if zone == HitZone::Head { body.head() } else { body.chest() };
        let trace = trace(&self.terrain, &Ray { pitch: ray.origin.pitch_to(part), ..*ray }, weapon);
        (distance <= trace.distance).then_some((distance, zone, trace))
    }

    /// A bullet cuts every enemy wire that it meets, and is not stopped. With no pitch, it cuts any in sight on its line.
    fn cut_wires(&mut self, shot: &Shot, ray: &Ray, distance: i32) {
        let is_cut = |wire: &&WorldEntity| {
            let crossing =
                ray.crossing(wire.position.xy(), wire.far_end().xy()).filter(|&crossing| crossing < distance);
            crossing.map(|crossing| ray.point(crossing)).is_some_and(|point| {
                let on_wire = point.xy().with_z(wire.centre().z);
                point.within(WIRE_HITBOX_RADIUS, on_wire)
                    || shot.pitch.is_none() && self.terrain.is_clear(ray.origin, on_wire)
            })
        };
        let wires = self.enemy_entities(shot.seat).filter(|entity| entity.kind == EntityKind::Wire);
        for wire in wires.filter(is_cut).copied().collect::<Vec<_>>() {
            self.damage_entity(wire.id, wire.health);
        }
    }

    pub(super) fn enemy_entities(&self, seat: Seat) -> impl Iterator<Item = &WorldEntity> {
        self.entities.iter().filter(move |entity| self.teams.are_enemies(entity.owner, seat))
    }
}
