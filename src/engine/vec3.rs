//! Fixed-point vectors in three dimensions. z is up.

use super::geometry::{Angle, SINE_ONE, Vec2, cosine, sine};
use serde::Serialize;
use std::ops::{Add, Sub};

/// An angle above the horizontal, in the unit of [`Angle`]. Down is negative.
pub type Pitch = i16;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize)]
pub struct Vec3 {
    pub x: i32,
    pub y: i32,
    pub z: i32,
}

impl Vec2 {
    pub const fn with_z(self, z: i32) -> Vec3 {
        Vec3::new(self.x, self.y, z)
    }
}

impl Vec3 {
    pub const ZERO: Self = Self::new(0, 0, 0);

    pub const fn new(x: i32, y: i32, z: i32) -> Self {
        Self { x, y, z }
    }

    /// The vector with this direction and length.
    pub fn from_angles(yaw: Angle, pitch: Pitch, length: i32) -> Self {
        let part = |ratio: i32| (i64::from(length) * i64::from(ratio) / i64::from(SINE_ONE)) as i32;
        Vec2::from_angle(yaw, part(cosine(pitch.cast_unsigned()))).with_z(part(sine(pitch.cast_unsigned())))
    }

    /// As seen from above.
    pub const fn xy(self) -> Vec2 {
        Vec2::new(self.x, self.y)
    }

    pub const fn raised(self, by: i32) -> Self {
        Self::new(self.x, self.y, self.z + by)
    }

    /// Multiplies by a fraction, rounding towards zero.
    pub fn scaled(self, numerator: i64, denominator: i64) -> Self {
        self.xy().scaled(numerator, denominator).with_z((i64::from(self.z) * numerator / denominator) as i32)
    }

    /// The same direction at another length. Zero stays zero.
    pub fn with_length(self, length: i32) -> Self {
        self.scaled(length.into(), self.length().max(1).into())
    }

    /// Linear interpolation: the point `fraction` 256ths of the way to `other`.
    pub fn lerp(self, other: Self, fraction: u8) -> Self {
        self + (other - self).scaled(fraction.into(), 256)
    }

    pub fn dot(self, other: Self) -> i64 {
        self.xy().dot(other.xy()) + i64::from(self.z) * i64::from(other.z)
    }

    /// Rounded down, and exact on every machine, as [`Vec2::length`] is.
    pub fn length(self) -> i32 {
        (self.dot(self) as f64).sqrt() as i32
    }

    pub fn distance(self, other: Self) -> i32 {
        (other - self).length()
    }

    /// Whether `other` is at most `range` away. It takes no square root.
    pub fn within(self, range: i32, other: Self) -> bool {
        let gap = other - self;
        gap.dot(gap) <= i64::from(range).pow(2)
    }

    pub fn yaw_to(self, other: Self) -> Angle {
        self.xy().angle_to(other.xy())
    }

    pub fn pitch_to(self, other: Self) -> Pitch {
        match other.z - self.z {
            0 => 0,
            rise => Vec2::new(self.xy().distance(other.xy()), rise).angle().cast_signed(),
        }
    }

    /// The point of the segment that is closest to this one.
    pub fn nearest_on_segment(self, from: Self, to: Self) -> Self {
        let span = to - from;
        match span.dot(span) {
            0 => from,
            length_squared => from + span.scaled((self - from).dot(span).clamp(0, length_squared), length_squared),
        }
    }

    /// Whether the segment passes within `range` of this point.
    pub fn is_near_segment(self, range: i32, from: Self, to: Self) -> bool {
        self.nearest_on_segment(from, to).within(range, self)
    }
}

impl Add for Vec3 {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y, self.z + other.z)
    }
}

impl Sub for Vec3 {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y, self.z - other.z)
    }
}
