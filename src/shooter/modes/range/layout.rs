//! Where things stand on the range's map, `map/builtin/range.txt`. The player looks east from the firing spot.

use super::dummies::Stance;
use crate::engine::geometry::{Vec2, degrees, turned};
use crate::engine::grid::Tile;
use crate::shooter::protocol::practice::DummyKind;
use crate::shooter::rules::metres;

/// Distances are marked from here, and drills are shot from around it.
pub const FIRING_SPOT: Vec2 = Tile::new(8, 13).centre();
/// The lesson starts here, a short run behind the firing spot.
pub const GATE: Vec2 = Tile::new(1, 13).centre();
/// Just behind a low wall.
pub const COVER_SPOT: Vec2 = Tile::new(9, 11).centre();
/// The way from the firing line to the site, which is round a corner from most of it.
pub const PASSAGE: Vec2 = Tile::new(7, 17).centre();
pub const PLANT_SPOT: Vec2 = Tile::new(7, 21).centre();

/// A place as it is seen from the firing spot.
#[derive(Clone, Copy)]
pub struct Downrange {
    /// To the right of straight ahead.
    pub degrees: i32,
    pub metres: i32,
}

impl Downrange {
    pub const fn new(degrees: i32, metres: i32) -> Self {
        Self { degrees, metres }
    }

    pub fn position(self) -> Vec2 {
        FIRING_SPOT + Vec2::from_angle(turned(0, degrees(self.degrees)), metres(self.metres))
    }
}

/// The dummies of free practice. None hides another from the firing spot, and the nearest is clear of a phone's buttons.
pub const POSTS: [(Downrange, DummyKind, Stance); 8] = [
    (Downrange::new(16, 5), DummyKind::Distance, Stance::Standing),
    (Downrange::new(-15, 10), DummyKind::Distance, Stance::Standing),
    (Downrange::new(10, 20), DummyKind::Distance, Stance::Standing),
    (Downrange::new(-6, 30), DummyKind::Distance, Stance::Standing),
    (Downrange::new(2, 50), DummyKind::Distance, Stance::Standing),
    (Downrange::new(-36, 24), DummyKind::HighGround, Stance::Standing),
    (Downrange::new(-24, 19), DummyKind::LowCover, Stance::Peeking),
    (Downrange::new(27, 16), DummyKind::BehindWood, Stance::Standing),
];

/// Where Mender's teammate lies.
pub const TEAMMATE_POST: Downrange = Downrange::new(-40, 4);

/// The lesson's targets, from the last to the first.
pub const LESSON_TARGETS: [Downrange; 3] = [Downrange::new(10, 14), Downrange::new(-14, 10), Downrange::new(0, 8)];
