//! Bullet tracers. Each viewer is sent only the ends of a bullet's path that they may know.

use super::World;
use super::event_queue::QueuedEvent;
use super::ray::Ray;
use crate::engine::codec::Record;
use crate::engine::geometry::UNIT;
use crate::shooter::protocol::view::Tracer;
use crate::shooter::rules::{SEATS, Seat};

/// A bullet's whole path.
#[derive(Clone, Copy)]
pub struct Bullet {
    pub ray: Ray,
    pub distance: i32,
    pub victim: Option<Seat>,
    pub owner: Seat,
    pub from_sentry: bool,
    /// Its path for a viewer who may not know what stopped it. It depends on no target and no barrier.
    pub public_path: (Ray, i32),
}

impl Bullet {
    /// Its tracer, with nothing hidden.
    pub fn tracer(&self) -> Tracer {
        let end = self.ray.point(self.distance);
        Tracer {
            from_x: self.ray.origin.x,
            from_y: self.ray.origin.y,
            from_z: self.ray.origin.z,
            x: end.x,
            y: end.y,
            rise: end.z - self.ray.origin.z,
            flesh: self.victim.is_some(),
            seat: (!self.from_sentry).then_some(self.owner),
        }
    }
}

impl World {
    pub(super) fn emit_tracer(&mut self, bullet: &Bullet) {
        self.record_bullet(bullet);
        for viewer in 0..SEATS {
            if self.is_alive(viewer)
                && let Some(tracer) = self.tracer_for(viewer, bullet)
            {
                self.players[viewer].event_queue.push(self.tick, QueuedEvent::Tracer(tracer.quantized()));
            }
        }
    }

    fn tracer_for(&self, viewer: Seat, bullet: &Bullet) -> Option<Tracer> {
        let Bullet { ray, distance, victim, owner, from_sentry, public_path } = *bullet;
        let knows_start = match from_sentry {
            true => !self.teams.are_enemies(viewer, owner) || self.can_see_point(viewer, ray.origin),
            false => self.visibility(viewer, owner).is_some(),
        };
        let sees_impact = || self.can_see_point(viewer, ray.point(distance - UNIT));
        let knows_end = match victim {
            Some(victim) if !self.teams.are_enemies(viewer, victim) => true,
            // A shot with no pitch can hit through low cover while its line passes over it, in plain sight.
            Some(victim) => sees_impact() && self.can_see_player(viewer, victim),
            None => sees_impact(),
        };
        match (knows_start, knows_end) {
            (true, true) => Some(bullet.tracer()),
            (true, false) => {
                let (ray, distance) = public_path;
                Some(Bullet { ray, distance, victim: None, ..*bullet }.tracer())
            }
            // Only the impact is known.
            (false, true) => {
                let (end, from_z) = (ray.point(distance), self.players[viewer].eye().z);
                let rise = end.z - from_z;
                Some(Tracer { from_x: end.x, from_y: end.y, from_z, rise, seat: None, ..bullet.tracer() })
            }
            (false, false) => None,
        }
    }
}
