//! A body's shape: the hitboxes that a shot can hit, and the outline that can be seen.

use super::weapons::HitZone;
use crate::engine::geometry::UNIT;
use crate::engine::movement::{Motion, PHYSICS, body_height};
use crate::engine::vec3::Vec3;
use serde::Serialize;
use std::ops::RangeInclusive;

/// The head is a sphere that touches the top of the body. The torso and the limbs are upright cylinders.
#[derive(Clone, Copy, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct HitboxSizes {
    pub head_radius: i32,
    pub torso_radius: i32,
    pub limb_radius: i32,
    /// How far below the top of the body the torso and the limbs begin.
    pub torso_depth: i32,
    pub limb_depth: i32,
    /// The bottom of the torso, above the feet.
    pub standing_hips: i32,
    pub crouched_hips: i32,
}

pub const HITBOXES: HitboxSizes = HitboxSizes {
    head_radius: 5 * UNIT / 2,
    torso_radius: 6 * UNIT,
    limb_radius: PHYSICS.radius,
    torso_depth: 5 * UNIT,
    limb_depth: 6 * UNIT,
    standing_hips: 17 * UNIT,
    crouched_hips: 8 * UNIT,
};

/// A gun's muzzle is this far along the aim, from this far below the eye.
pub const MUZZLE_REACH: i32 = 18 * UNIT;
pub const MUZZLE_DEPTH: i32 = 6 * UNIT;
pub const GUN_RADIUS: i32 = UNIT;
/// High enough to show over low cover on a standing body.
const CHEST_DEPTH: i32 = 8 * UNIT;

/// Where one body's hitboxes are. They are all on its upright axis, whichever way it faces.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Hitboxes {
    pub feet: Vec3,
    pub height: i32,
}

impl Hitboxes {
    pub const fn new(feet: Vec3, crouch: u8) -> Self {
        Self { feet, height: body_height(crouch) }
    }

    pub const fn of(motion: &Motion) -> Self {
        Self::new(motion.feet(), motion.crouch)
    }

    /// The pose `fraction` 256ths of the way to `other`.
    pub fn lerp(self, other: Self, fraction: u8) -> Self {
        let height = self.height + (other.height - self.height) * i32::from(fraction) / 256;
        Self { feet: self.feet.lerp(other.feet, fraction), height }
    }

    pub const fn top(self) -> Vec3 {
        self.feet.raised(self.height)
    }

    pub const fn eye(self) -> Vec3 {
        self.top().raised(-PHYSICS.eye_depth)
    }

    pub const fn head(self) -> Vec3 {
        self.top().raised(-HITBOXES.head_radius)
    }

    pub const fn chest(self) -> Vec3 {
        self.top().raised(-CHEST_DEPTH)
    }

    /// The point of the body's axis that is nearest to `point`.
    pub fn nearest_on_axis(self, point: Vec3) -> Vec3 {
        self.feet.xy().with_z(point.z.clamp(self.feet.z, self.top().z))
    }

    /// The torso and then the limbs: each one's zone, radius and range of heights.
    pub const fn cylinders(self) -> [(HitZone, i32, RangeInclusive<i32>); 2] {
        let HitboxSizes { standing_hips, crouched_hips, .. } = HITBOXES;
        let (lowered, full) =
            (PHYSICS.standing_height - self.height, PHYSICS.standing_height - PHYSICS.crouched_height);
        let hips = self.feet.z + standing_hips - (standing_hips - crouched_hips) * lowered / full;
        [
            (HitZone::Body, HITBOXES.torso_radius, hips..=self.top().z - HITBOXES.torso_depth),
            (HitZone::Limb, HITBOXES.limb_radius, self.feet.z..=self.top().z - HITBOXES.limb_depth),
        ]
    }

    /// The left and right ends of the top of the body's outline, as seen from `eye`. No floor is above another, so the
    /// terrain hides all of the body if it hides this.
    pub fn top_edge(self, eye: Vec3) -> [Vec3; 2] {
        let to_top = self.top() - eye;
        let distance = to_top.xy().length().max(PHYSICS.radius);
        // From above or below, the far or near side of the head or the shoulders looks higher than the middle does.
        let rise_over = |radius: i32| radius * to_top.z.abs() / distance;
        let rise = rise_over(HITBOXES.head_radius).max(rise_over(PHYSICS.radius) - HITBOXES.limb_depth);
        let half_width = to_top.xy().right().with_length(PHYSICS.radius - UNIT / 8).with_z(0);
        [self.top().raised(rise) - half_width, self.top().raised(rise) + half_width]
    }
}
