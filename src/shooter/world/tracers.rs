//! Bullet tracers. Each viewer is sent only the ends of a bullet's path that they may know.

use super::World;
use super::event_queue::QueuedEvent;
use super::hitscan::Ray;
use crate::engine::codec::Record;
use crate::engine::geometry::UNIT;
use crate::shooter::protocol::view::Tracer;
use crate::shooter::rules::weapons::GUN_RANGE;
use crate::shooter::rules::{SEATS, Seat};

/// A bullet's whole path.
#[derive(Clone, Copy)]
pub struct Bullet {
    pub ray: Ray,
    pub distance: i32,
    pub victim: Option<Seat>,
    pub owner: Seat,
    pub from_sentry: bool,
}

impl Bullet {
    /// Its tracer, with nothing hidden.
    pub fn tracer(&self) -> Tracer {
        let end = self.ray.point(self.distance);
        Tracer {
            from_x: self.ray.origin.x,
            from_y: self.ray.origin.y,
            x: end.x,
            y: end.y,
            rise: self.ray.rise(self.distance),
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
        let Bullet { ray, distance, victim, owner, from_sentry } = *bullet;
        let knows_start = match from_sentry {
            true => !self.teams.are_enemies(viewer, owner) || self.can_see_point(viewer, ray.origin),
            false => self.visibility(viewer, owner).is_some(),
        };
        let knows_end = victim.is_some_and(|victim| !self.teams.are_enemies(viewer, victim))
            || self.can_see_point(viewer, ray.point(distance - UNIT));
        match (knows_start, knows_end) {
            (true, true) => Some(bullet.tracer()),
            // What stopped it stays secret: for this viewer it flies on to the map's wall.
            (true, false) => {
                let distance = self.map.grid.distance_to_wall(ray.origin, ray.yaw, GUN_RANGE);
                Some(Bullet { distance, victim: None, ..*bullet }.tracer())
            }
            // Only the impact is known.
            (false, true) => {
                let tracer = bullet.tracer();
                Some(Tracer { from_x: tracer.x, from_y: tracer.y, seat: None, ..tracer })
            }
            (false, false) => None,
        }
    }
}
