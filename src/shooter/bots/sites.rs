//! A site's doors, and where to gather outside each.

use super::atlas::Atlas;
use super::paths::Field;
use super::tiles::Tiles;
use crate::engine::geometry::Vec2;
use crate::engine::grid::Tile;
use crate::shooter::map::PlaceId;
use crate::shooter::rules::round::Side;
use crate::shooter::rules::{TEAM_SIZE, metres};

/// How many of a site's doors the attackers use. The rest are the defenders' way in.
const FRONT_DOORS: usize = 2;
/// A muster is out of the site's sight, and at least this walk from it.
const MUSTER_WALK: i32 = metres(8);
/// How far from the way to a door a muster may be.
const RECESS_STEPS: u32 = 3;
/// How far an approach is into the ground that attackers reach first.
const APPROACH_STEPS: usize = 3;

pub struct Site {
    pub place: PlaceId,
    pub floor: Tiles,
    pub centre: Vec2,
    /// The walk to the site from anywhere.
    pub walk: Field,
    /// Those that favour the attackers come first.
    pub doors: Vec<Door>,
}

#[derive(Clone, Copy)]
pub struct Door {
    /// The middle of the opening, just outside the site.
    pub mouth: Vec2,
    /// A spot for each of a team to wait on, nearest the door first.
    pub muster: [Vec2; TEAM_SIZE],
    /// A point on the attackers' way here, which a defender who comes out of the site can get a sight of first.
    pub approach: Vec2,
}

impl Site {
    pub fn survey(atlas: &Atlas, place: PlaceId) -> Self {
        let floor = atlas.floor_of(place);
        let outside = atlas.open - floor;
        let mut thresholds = floor.grown() & outside;
        let mut mouths = Vec::new();
        while let Some(first) = { thresholds.iter().next() } {
            let opening = Tiles::from(first.centre()).flooded(&thresholds, thresholds.count().cast_unsigned());
            let count = opening.count().into();
            mouths.push(opening.iter().fold(Vec2::ZERO, |sum, tile| sum + tile.centre()).scaled(1, count));
            thresholds = thresholds - opening;
        }
        let ways_round = [Side::Attack, Side::Defence].map(|side| Field::spread(&outside, atlas.pen(side)));
        mouths.sort_by_key(|&mouth| ways_round[0].at(mouth) - ways_round[1].at(mouth));

        let walk = Field::spread(&atlas.open, &floor);
        let hidden = |spot: Vec2| walk.at(spot) >= MUSTER_WALK && (*atlas.sight(spot) & floor).is_empty();
        let door = |(rank, &mouth): (usize, &Vec2)| {
            let way_out: Vec<Vec2> = ways_round[usize::from(rank >= FRONT_DOORS)]
                .descent(&outside, Tile::at(mouth))
                .map(Tile::centre)
                .collect();
            // A straight way in may be overlooked from end to end, so a recess beside it will do.
            let recess = |&point: &Vec2| {
                let ground = Tiles::from(point).flooded(&outside, RECESS_STEPS).filter(|tile| hidden(tile.centre()));
                ground.nearest(point).filter(|_| hidden(point) || ground.count() >= 3)
            };
            let first = way_out.iter().find_map(recess).unwrap_or(mouth);
            let mut beyond = way_out.iter().skip_while(|&&point| atlas.turf(Side::Defence).covers(point));
            let approach = beyond.nth(APPROACH_STEPS).copied().unwrap_or(first);
            let mut spots: Vec<Vec2> =
                atlas.around(first, 4).iter().map(Tile::centre).filter(|&at| hidden(at)).collect();
            spots.sort_by_key(|spot| spot.distance(first));
            Door { mouth, approach, muster: std::array::from_fn(|rank| spots.get(rank).copied().unwrap_or(first)) }
        };
        let doors = mouths.iter().enumerate().map(door).collect();
        Self { place, floor, centre: atlas.map.places[place].centre, walk, doors }
    }

    /// One of the attackers' doors. Any number picks one.
    pub fn front(&self, number: usize) -> &Door {
        &self.doors[number % FRONT_DOORS.min(self.doors.len())]
    }

    /// The doors in turn, starting from the defenders' end.
    pub fn back(&self, number: usize) -> &Door {
        &self.doors[self.doors.len() - 1 - number % self.doors.len()]
    }

    pub fn back_doors(&self) -> &[Door] {
        self.doors.get(FRONT_DOORS..).unwrap_or_default()
    }

    pub fn door_nearest(&self, point: Vec2) -> &Door {
        self.doors.iter().min_by_key(|door| door.mouth.distance(point)).unwrap_or(&self.doors[0])
    }

    /// Whether someone here is on the site, or about as near as the muster of the door that they are behind.
    pub fn is_at_hand(&self, point: Vec2) -> bool {
        self.walk.at(point) <= MUSTER_WALK || self.doors.iter().any(|door| door.muster[0].within(metres(9), point))
    }
}
