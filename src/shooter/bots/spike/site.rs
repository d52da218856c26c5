//! A site's entrances and balconies, and where a team can gather out of sight outside each.

use crate::engine::flood_fill::flood;
use crate::engine::geometry::Vec2;
use crate::engine::grid::Tile;
use crate::engine::tile_set::TileSet;
use crate::shooter::bots::nav_map::NavMap;
use crate::shooter::bots::pathfinding::DistanceField;
use crate::shooter::bots::walk_graph::WalkGraph;
use crate::shooter::map::{Map, PlaceId};
use crate::shooter::rules::round::Side;
use crate::shooter::rules::{TEAM_SIZE, metres};

/// An index into [`super::SpikeMap::sites`]: 0 or 1, so `1 - site` is the other site.
pub type SiteId = usize;

/// The attackers use this many of a site's entrances, and any other that suits them within this of as well. The rest
/// are the defenders' way in.
const MIN_FRONT_ENTRANCES: usize = 2;
const FRONT_ENTRANCE_MARGIN: i32 = metres(6);
/// A ragged site can have thousands of openings. Bots mind this many, from the attackers' side round to the defenders'.
const MAX_ENTRANCES: usize = 8;
/// A balcony is the floor within this many steps of a drop into the site.
const BALCONY_STEPS: u32 = 2;
/// A staging spot is out of the site's sight, and at least this long a walk from it.
const MIN_STAGING_DISTANCE: i32 = metres(8);
/// How far back along the path to an entrance a hidden spot is looked for. With none, a team gathers in the open.
const MAX_STAGING_STEPS: usize = 24;
/// A staging area may be an alcove of at least this many tiles, at most this far from the path to the entrance.
const MIN_ALCOVE_TILES: u32 = 3;
const MAX_ALCOVE_STEPS: u32 = 4;
/// How far an entrance's staging spots are from the first, and how far if that leaves too few for a team.
const STAGING_AREA_STEPS: [u32; 2] = [4, 9];
/// Someone this near an entrance's first staging spot counts as being at the site.
const STAGING_RADIUS: i32 = metres(9);
/// How far an entrance's `approach` is into the attackers' territory.
const APPROACH_STEPS: usize = 3;

pub struct Site {
    pub place: PlaceId,
    pub floor: TileSet,
    /// The floor, and the balconies over it that are on the defenders' side.
    pub defended_floor: TileSet,
    pub centre: Vec2,
    distances: DistanceField,
    /// Those that favour the attackers come first. There is at least one, since all floor can be reached.
    pub entrances: Vec<Entrance>,
    front_entrances: usize,
}

#[derive(Clone, Copy)]
pub struct Entrance {
    /// The middle of the opening, just outside the site, or of the ledge above it.
    pub position: Vec2,
    /// A spot for each member of a team to wait on, nearest the entrance first.
    pub staging: [Vec2; TEAM_SIZE],
    /// A point on the attackers' path here, which a defender who pushes out of the site can watch before they reach it.
    pub approach: Vec2,
}

impl Site {
    pub fn new(map: &Map, nav: &NavMap, place: PlaceId, defenders_territory: &TileSet) -> Self {
        let floor = map.floor_of(place);
        let outside = nav.floor() - &floor;
        let backwards = nav.graph.within(&outside).reversed();
        let [from_attack, from_defence] = [Side::Attack, Side::Defence]
            .map(|side| DistanceField::new(&backwards, map.spawn_zone(side).open().iter()));

        let doorsteps = nav.graph.reversed().flood(floor.clone(), 1) & &outside;
        let balconies = backwards.flood(&doorsteps - &nav.spread(floor.clone(), 1), BALCONY_STEPS);
        let attackers_lag = |opening: Vec2| from_attack.at(opening) - from_defence.at(opening);
        let mut openings = centres_of_openings(&doorsteps, &balconies, &nav.graph);
        openings.sort_by_key(|&opening| attackers_lag(opening));
        if openings.len() > MAX_ENTRANCES {
            let spread_out = |rank| openings[rank * (openings.len() - 1) / (MAX_ENTRANCES - 1)];
            openings = (0..MAX_ENTRANCES).map(spread_out).collect();
        }
        let max_front_lag = openings.iter().take(MIN_FRONT_ENTRANCES).map(|&front| attackers_lag(front)).max();
        let is_front = |point: Vec2| Some(attackers_lag(point) - FRONT_ENTRANCE_MARGIN) <= max_front_lag;
        let all_but_last = &openings[..openings.len() - usize::from(openings.len() > MIN_FRONT_ENTRANCES)];
        let front_entrances = all_but_last.partition_point(|&opening| is_front(opening));
        let mut defended_floor = balconies.filter(|tile| !is_front(tile.centre()));
        defended_floor.extend(floor.iter());

        let (distances, centre) = (DistanceField::new(&nav.graph, floor.iter()), map.places[place].centre);
        let entrance = |(rank, &position): (usize, &Vec2)| {
            let (from_spawn, enemy_floor) =
                if rank < front_entrances { (&from_attack, &defended_floor) } else { (&from_defence, &floor) };
            let is_far_enough = |spot: Vec2| distances.at(spot) >= MIN_STAGING_DISTANCE;
            // On open ground one ray settles it, which saves working out all that the spot can see.
            let is_hidden = |spot: Vec2| {
                is_far_enough(spot)
                    && !nav.has_sight_line(spot, centre)
                    && !nav.visible_from(spot).intersects(enemy_floor)
            };
            let around = |point: Vec2, steps| backwards.flood(floor.with_only([Tile::at(point)]), steps);
            let hidden_near = |point: Vec2, steps| around(point, steps).filter(|tile| is_hidden(tile.centre()));
            // The site may see the whole of a straight path to it, so an alcove beside the path will do.
            let hiding_spot_near = |&point: &Vec2| {
                let hidden = hidden_near(point, MAX_ALCOVE_STEPS);
                hidden.nearest_centre(point).filter(|_| is_hidden(point) || hidden.count() >= MIN_ALCOVE_TILES)
            };
            let path_out: Vec<Vec2> = from_spawn.path_from(&backwards, Tile::at(position)).map(Tile::centre).collect();
            let (first_spot, area) = match path_out.iter().take(MAX_STAGING_STEPS).find_map(hiding_spot_near) {
                Some(spot) => {
                    let [near, wider] = STAGING_AREA_STEPS.map(|steps| hidden_near(spot, steps));
                    (spot, if near.count() as usize >= TEAM_SIZE { near } else { wider })
                }
                None => {
                    let spot = path_out.iter().copied().find(|&point| is_far_enough(point)).unwrap_or(position);
                    (spot, around(spot, STAGING_AREA_STEPS[0]))
                }
            };
            let mut spots: Vec<Vec2> = area.centres().collect();
            spots.sort_by_key(|spot| spot.distance(first_spot));
            let mut past_front_line = path_out.iter().skip_while(|&&point| defenders_territory.contains_point(point));
            Entrance {
                position,
                staging: std::array::from_fn(|role| spots.get(role).copied().unwrap_or(first_spot)),
                approach: past_front_line.nth(APPROACH_STEPS).copied().unwrap_or(first_spot),
            }
        };
        let entrances = openings.iter().enumerate().map(entrance).collect();
        Self { place, floor, defended_floor, centre, distances, entrances, front_entrances }
    }

    /// The walking distance to the site's edge.
    pub fn distance_from(&self, point: Vec2) -> i32 {
        self.distances.at(point)
    }

    pub fn contains(&self, point: Vec2) -> bool {
        self.floor.contains_point(point)
    }

    /// Whether a point is on the site, or about as near as the staging spots.
    pub fn is_near(&self, point: Vec2) -> bool {
        self.distance_from(point) <= MIN_STAGING_DISTANCE
            || self.entrances.iter().any(|entrance| entrance.staging[0].within(STAGING_RADIUS, point))
    }

    /// One of the attackers' entrances. `index` wraps round.
    pub fn front_entrance(&self, index: usize) -> &Entrance {
        &self.entrances[index % self.front_entrances]
    }

    /// Counts through all the entrances, starting from the defenders' end. `index` wraps round.
    pub fn entrance_from_back(&self, index: usize) -> &Entrance {
        &self.entrances[self.entrances.len() - 1 - index % self.entrances.len()]
    }

    pub fn back_entrances(&self) -> &[Entrance] {
        &self.entrances[self.front_entrances..]
    }

    /// The entrances that someone on a spot has to mind. On the defenders' balcony, those are the attackers' alone.
    pub fn entrances_threatening(&self, spot: Vec2) -> &[Entrance] {
        let is_on_balcony = self.defended_floor.contains_point(spot) && !self.contains(spot);
        if is_on_balcony { &self.entrances[..self.front_entrances] } else { &self.entrances }
    }

    pub fn nearest_entrance(&self, point: Vec2) -> &Entrance {
        self.entrances.iter().min_by_key(|entrance| entrance.position.distance(point)).unwrap_or(&self.entrances[0])
    }
}

/// The middle of each connected group of `doorsteps`. The gaps in one balcony's parapet are one opening.
fn centres_of_openings(doorsteps: &TileSet, balconies: &TileSet, graph: &WalkGraph) -> Vec<Vec2> {
    let mut region = balconies.clone();
    region.extend(doorsteps.iter());
    let (mut remaining, mut centres) = (doorsteps.clone(), Vec::new());
    while let Some(first) = { remaining.iter().next() } {
        let reached = flood(vec![first], &mut region.clone(), |from, to| graph.can_step(from, to));
        let group = region.with_only(reached) & &remaining;
        let mean = |axis: fn(Vec2) -> i32| {
            (group.centres().map(|centre| i64::from(axis(centre))).sum::<i64>() / i64::from(group.count())) as i32
        };
        let centroid = Vec2::new(mean(|centre| centre.x), mean(|centre| centre.y));
        centres.extend(if group.contains_point(centroid) { Some(centroid) } else { group.nearest_centre(centroid) });
        remaining = remaining - &group;
    }
    centres
}
