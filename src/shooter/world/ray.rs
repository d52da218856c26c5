//! A bullet's line, and where it meets hitboxes and wires. Distances along it are measured over the ground.

use crate::engine::geometry::{Angle, SINE_ONE, Vec2, cosine, sine};
use crate::engine::vec3::{Pitch, Vec3};
use crate::shooter::rules::hitboxes::{HITBOXES, Hitboxes};
use crate::shooter::rules::weapons::HitZone;
use std::ops::RangeInclusive;

#[derive(Clone, Copy)]
pub struct Ray {
    pub origin: Vec3,
    pub yaw: Angle,
    pub pitch: Pitch,
}

impl Ray {
    pub fn between(origin: Vec3, target: Vec3) -> Self {
        Self { origin, yaw: origin.yaw_to(target), pitch: origin.pitch_to(target) }
    }

    pub fn point(&self, distance: i32) -> Vec3 {
        (self.origin.xy() + Vec2::from_angle(self.yaw, distance)).with_z(self.height(distance))
    }

    fn height(&self, distance: i32) -> i32 {
        let pitch = self.pitch.cast_unsigned();
        self.origin.z + (i64::from(distance) * i64::from(sine(pitch)) / i64::from(cosine(pitch).max(1))) as i32
    }

    /// The distance at which it passes `target`, and how far to its right `target` is. None if that is behind it.
    pub fn passes(&self, target: Vec3) -> Option<(i32, i32)> {
        let Vec2 { x: ahead, y: aside } = target.xy().relative_to(self.origin.xy(), self.yaw);
        (ahead >= 0).then_some((ahead, aside))
    }

    /// The distance at which it passes `target`, and by how much it misses.
    pub fn closest_approach(&self, target: Vec3) -> Option<(i32, i32)> {
        let (ahead, aside) = self.passes(target)?;
        let above = i64::from(self.height(ahead) - target.z) * i64::from(cosine(self.pitch.cast_unsigned()));
        Some((ahead, Vec2::new(aside, (above / i64::from(SINE_ONE)) as i32).length()))
    }

    pub fn intersect_sphere(&self, centre: Vec3, radius: i32) -> Option<i32> {
        self.closest_approach(centre).filter(|&(_, miss)| miss <= radius).map(|(distance, _)| distance)
    }

    /// The distance at which it enters an upright cylinder, through its side or an end.
    fn intersect_cylinder(&self, axis: Vec3, radius: i32, heights: &RangeInclusive<i32>) -> Option<i32> {
        let (ahead, aside) = self.passes(axis).filter(|&(_, aside)| aside.abs() <= radius)?;
        let half_chord = (radius * radius - aside * aside).isqrt();
        let (near, far) = ((ahead - half_chord).max(0), ahead + half_chord);
        let (at_near, at_far) = (self.height(near), self.height(far));
        let (bottom, top) = (*heights.start(), *heights.end());
        let to_end = at_near.clamp(bottom, top) - at_near;
        let overlaps = at_near.min(at_far) <= top && at_near.max(at_far) >= bottom;
        overlaps.then(|| near + ((far - near) * to_end).checked_div(at_far - at_near).unwrap_or(0))
    }

    /// The most valuable hitbox that it reaches within `limit`, and the distance. An arm never shields the torso.
    pub fn intersect_body(&self, body: Hitboxes, limit: i32) -> Option<(i32, HitZone)> {
        let head = self.intersect_sphere(body.head(), HITBOXES.head_radius).map(|distance| (distance, HitZone::Head));
        let others = body.cylinders().into_iter().filter_map(|(zone, radius, heights)| {
            self.intersect_cylinder(body.feet, radius, &heights).map(|distance| (distance, zone))
        });
        head.into_iter().chain(others).find(|&(distance, _)| distance <= limit)
    }

    /// The distance at which it passes over or under a line segment.
    pub fn crossing(&self, from: Vec2, to: Vec2) -> Option<i32> {
        let [from, to] = [from, to].map(|end| end.relative_to(self.origin.xy(), self.yaw));
        let ends_on_opposite_sides = (from.y < 0) != (to.y < 0);
        let distance = || (from + (to - from).scaled(from.y.into(), (from.y - to.y).into())).x;
        ends_on_opposite_sides.then(distance).filter(|&distance| distance >= 0)
    }
}
