//! Fixed-point vectors and 16-bit angles. x grows east, y grows south, and angles turn clockwise from east.

use serde::{Deserialize, Serialize};
use std::ops::{Add, Neg, Sub};

/// Lengths are counted in 1/256 of a world unit.
pub const UNIT: i32 = 256;
/// The fixed-point value of 1 in a sine or a cosine.
pub const SINE_ONE: i32 = 1 << 16;

/// A fraction of a turn: 65,536 is all the way round.
pub type Angle = u16;
pub const QUARTER_TURN: Angle = 1 << 14;
pub const HALF_TURN: Angle = 1 << 15;

/// An angle given in hundredths of a degree.
pub const fn centidegrees(hundredths: i32) -> i32 {
    ((hundredths as i64 * 65_536 + 18_000) / 36_000) as i32
}

pub const fn degrees(whole: i32) -> i32 {
    centidegrees(whole * 100)
}

/// The shortest turn that takes `from` to `to`; clockwise is positive.
pub const fn turn_between(from: Angle, to: Angle) -> i32 {
    to.wrapping_sub(from) as i16 as i32
}

/// Wraps round. Clockwise is positive.
pub const fn turned(angle: Angle, by: i32) -> Angle {
    angle.wrapping_add(by as Angle)
}

/// A quarter wave in 256 steps, built from the Taylor series so that no platform's `sin` is involved.
pub static QUARTER_SINE: [i32; 257] = {
    const ONE: i128 = 1 << 40;
    const HALF_PI: i128 = 1_727_108_826_179;
    let mut table = [0; 257];
    let mut index = 0;
    while index < table.len() {
        let x = HALF_PI * index as i128 / 256;
        let (mut term, mut sum, mut power) = (x, x, 1);
        while term != 0 {
            term = -term * x / ONE * x / ONE / ((power + 1) * (power + 2));
            sum += term;
            power += 2;
        }
        table[index] = ((sum * SINE_ONE as i128 + ONE / 2) / ONE) as i32;
        index += 1;
    }
    table
};

/// Interpolated from the table. [`SINE_ONE`] is 1.
pub fn sine(angle: Angle) -> i32 {
    let in_half = angle % HALF_TURN;
    let in_quarter = usize::from(in_half.min(HALF_TURN - in_half));
    let (low, high) = (QUARTER_SINE[in_quarter / 64], QUARTER_SINE[in_quarter.div_ceil(64)]);
    let magnitude = low + (high - low) * (in_quarter % 64) as i32 / 64;
    if angle < HALF_TURN { magnitude } else { -magnitude }
}

pub fn cosine(angle: Angle) -> i32 {
    sine(angle.wrapping_add(QUARTER_TURN))
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Point"))]
pub struct Vec2 {
    pub x: i32,
    pub y: i32,
}

impl Vec2 {
    pub const ZERO: Self = Self::new(0, 0);

    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    /// The vector with this direction and length.
    pub fn from_angle(angle: Angle, length: i32) -> Self {
        Self::new(cosine(angle), sine(angle)).scaled(length.into(), SINE_ONE.into())
    }

    /// Multiplies by a fraction, rounding towards zero.
    pub fn scaled(self, numerator: i64, denominator: i64) -> Self {
        let scale = |value: i32| (i64::from(value) * numerator / denominator) as i32;
        Self::new(scale(self.x), scale(self.y))
    }

    /// The same direction at another length. Zero stays zero.
    pub fn with_length(self, length: i32) -> Self {
        match self.length() {
            0 => self,
            current => self.scaled(length.into(), current.into()),
        }
    }

    /// Linear interpolation: the point `fraction` 256ths of the way to `other`.
    pub fn lerp(self, other: Self, fraction: u8) -> Self {
        self + (other - self).scaled(fraction.into(), 256)
    }

    /// A quarter turn clockwise.
    pub const fn right(self) -> Self {
        Self::new(-self.y, self.x)
    }

    pub fn dot(self, other: Self) -> i64 {
        i64::from(self.x) * i64::from(other.x) + i64::from(self.y) * i64::from(other.y)
    }

    /// Rounded down. IEEE 754 square roots are correctly rounded, so below 2^52 this is the exact integer root on every
    /// machine, in a fraction of the time that `isqrt` takes.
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

    /// The direction, found by a binary search of the sine table so that it agrees with [`Vec2::from_angle`].
    pub fn angle(self) -> Angle {
        let (run, rise) = (i64::from(self.x).abs(), i64::from(self.y).abs());
        let mut in_quarter: Angle = 0;
        for bit in (0..=14).rev() {
            let candidate = in_quarter + (1 << bit);
            if candidate <= QUARTER_TURN && i64::from(sine(candidate)) * run <= i64::from(cosine(candidate)) * rise {
                in_quarter = candidate;
            }
        }
        let in_half = if self.x < 0 { HALF_TURN - in_quarter } else { in_quarter };
        if self.y < 0 { in_half.wrapping_neg() } else { in_half }
    }

    pub fn angle_to(self, other: Self) -> Angle {
        (other - self).angle()
    }

    /// This point as seen from `origin` facing `angle`: x is how far ahead, y how far to the right.
    pub fn relative_to(self, origin: Self, angle: Angle) -> Self {
        let (gap, ahead) = (self - origin, Self::new(cosine(angle), sine(angle)));
        let along = |axis| (gap.dot(axis) / i64::from(SINE_ONE)) as i32;
        Self::new(along(ahead), along(ahead.right()))
    }

    /// Whether the segment passes within `range` of this point.
    pub fn is_near_segment(self, range: i32, from: Self, to: Self) -> bool {
        self.nearest_on_segment(from, to).within(range, self)
    }

    /// The point of the segment that is closest to this one.
    pub fn nearest_on_segment(self, from: Self, to: Self) -> Self {
        let span = to - from;
        match span.dot(span) {
            0 => from,
            length_squared => from + span.scaled((self - from).dot(span).clamp(0, length_squared), length_squared),
        }
    }
}

impl Add for Vec2 {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Vec2 {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        self + -other
    }
}

impl Neg for Vec2 {
    type Output = Self;
    fn neg(self) -> Self {
        Self::new(-self.x, -self.y)
    }
}
