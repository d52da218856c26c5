//! Hearing: how far each sound carries, and how roughly a listener is told its direction and distance.

use super::metres;
use crate::engine::geometry::{Angle, Vec2};
use crate::names;

pub const BEARINGS: u16 = 16;
const BEARING_WIDTH: Angle = (65_536 / BEARINGS as u32) as Angle;

/// The nearest of sixteen compass points: 0 is east, 4 south.
pub fn bearing(from: Vec2, to: Vec2) -> u8 {
    (from.angle_to(to).wrapping_add(BEARING_WIDTH / 2) / BEARING_WIDTH) as u8
}

pub const fn bearing_angle(bearing: u8) -> Angle {
    bearing as Angle * BEARING_WIDTH
}

/// The outer limits of the near and middle bands.
pub const BAND_METRES: [i32; 2] = [12, 28];

names! {
    /// How far away a sound is, as coarsely as a listener is told.
    pub enum DistanceBand { Near, Middle, Far }
}

impl DistanceBand {
    pub const fn of(distance: i32) -> Self {
        match distance {
            _ if distance <= metres(BAND_METRES[0]) => Self::Near,
            _ if distance <= metres(BAND_METRES[1]) => Self::Middle,
            _ => Self::Far,
        }
    }
}

/// A sound is level with a listener up to this difference in height, which is more than a jump or low cover.
pub const LEVEL_SOUND_HEIGHT: i32 = metres(3) / 2;

names! {
    /// Whether a sound comes from higher or lower ground than the listener's.
    pub enum Elevation { Level, Above, Below }
}

impl Elevation {
    pub const fn of(rise: i32) -> Self {
        match rise {
            _ if rise > LEVEL_SOUND_HEIGHT => Self::Above,
            _ if rise < -LEVEL_SOUND_HEIGHT => Self::Below,
            _ => Self::Level,
        }
    }
}

names! {
    pub enum SoundKind { Step, Shot, Reload, Plant, Defuse, Orb, Drop, Cast, Burst, Land }
}

impl SoundKind {
    pub const fn range(self) -> i32 {
        match self {
            Self::Step | Self::Land | Self::Cast => metres(28),
            Self::Reload | Self::Orb | Self::Drop => metres(18),
            Self::Plant | Self::Defuse | Self::Burst => metres(45),
            Self::Shot => metres(70),
        }
    }
}
