//! Vertical auto-aim, for a player who sends no pitch: the top-down view, the terminal and older programs.

use super::ray::Ray;
use super::{Player, World, WorldEntity};
use crate::engine::geometry::{Angle, turn_between};
use crate::engine::vec3::{Pitch, Vec3};
use crate::shooter::rules::weapons::HitZone;
use crate::shooter::rules::{MAX_PITCH, Seat};

impl World {
    /// The pitch to the enemy in sight who is nearest the line of fire, or to a device in sight that is on it. It is
    /// level when there is neither, so it gives nobody away. `eye_of` says where the shooter saw each enemy.
    pub(super) fn auto_aim(
        &self,
        seat: Seat,
        origin: Vec3,
        yaw: Angle,
        eye_of: impl Fn(&Player) -> Option<Vec3>,
    ) -> Pitch {
        let level = Ray { origin, yaw, pitch: 0 };
        let enemies = self.living_enemies(seat).filter(|enemy| self.can_see_body(seat, enemy)).filter_map(eye_of);
        let is_on_line =
            |centre| level.passes(centre).is_some_and(|(_, aside)| aside.abs() <= WorldEntity::HITBOX_RADIUS);
        let devices = self.enemy_entities(seat).filter(|entity| entity.is_device()).map(WorldEntity::centre);
        let aim_at = |target| {
            let aim = Ray::between(origin, target);
            Ray { pitch: aim.pitch.clamp(-MAX_PITCH, MAX_PITCH), ..aim }
        };
        // Someone close by on low cover has their eye above the limit, and can still be hit lower down.
        let is_within_reach = |target| aim_at(target).intersect_sphere(target, HitZone::Limb.radius()).is_some();
        enemies
            .chain(devices.filter(|&centre| is_on_line(centre) && self.can_see_point(seat, centre)))
            .filter(|&target| level.passes(target).is_some())
            .filter(|&target| is_within_reach(target))
            .min_by_key(|&target| (turn_between(yaw, origin.yaw_to(target)).abs(), origin.distance(target)))
            .map_or(0, |target| aim_at(target).pitch)
    }
}
