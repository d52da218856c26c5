//! Whether a spike map gives both sides a chance. The built-in maps draw none of this advice.

use super::Checker;
use super::walks::Walks;
use crate::engine::flood_fill::flood;
use crate::engine::grid::{Grid, TILE, Tile};
use crate::engine::movement::EYE_HEIGHT;
use crate::shooter::map::problem::counted;
use crate::shooter::map::{PlaceId, Role, SPAWN_VIEW_RANGE};
use crate::shooter::rules::TICKS_PER_SECOND;
use crate::shooter::rules::round::{PLANT_TICKS, ROUND_TICKS, Side};
use std::collections::BTreeSet;
use std::ops::RangeInclusive;

/// How many lanes should lead into a site: two or three for the attackers, and one for the defenders.
const FAIR_ENTRANCES: RangeInclusive<usize> = 3..=4;
/// Sight lines are tried between this many tiles of each spawn zone, which is all of a usual one.
const MAX_SIGHT_SAMPLES: usize = 64;

fn in_seconds(ticks: u32) -> String {
    format!("{:.1} s", f64::from(ticks) / f64::from(TICKS_PER_SECOND))
}

impl Checker<'_> {
    pub(super) fn check_time_to_plant(&mut self, walks: &Walks) {
        for site in self.map.sites() {
            let (ticks, place) = (walks.ticks_to(Side::Attack, self.map.floor_of(site).iter()), &self.map.places[site]);
            if ticks + PLANT_TICKS > ROUND_TICKS {
                self.problems.add(self.at_place(place).error(format!(
                    "{} is a run of {} from the attackers' spawn zone, which leaves no time to plant. Open a shorter way.",
                    place.name,
                    in_seconds(ticks)
                )));
            }
        }
    }

    pub(super) fn advise_on_fairness(&mut self, walks: &Walks) {
        self.advise_on_spawn_zones_in_sight();
        for side in [Side::Attack, Side::Defence] {
            self.advise_on_spawn_views(side);
        }
        for site in self.map.sites() {
            self.advise_on_arrival(site, walks);
            self.advise_on_entrances(site);
        }
    }

    fn advise_on_spawn_zones_in_sight(&mut self) {
        let terrain = &self.map.terrain;
        let eye = |tile: Tile| terrain.surface(tile.centre()).raised(EYE_HEIGHT);
        let [attack, defence] = [Side::Attack, Side::Defence]
            .map(|side| Vec::from_iter(self.map.spawn_zone(side).open().sample(MAX_SIGHT_SAMPLES)));
        let mut pairs = attack.iter().flat_map(|&from| defence.iter().map(move |&to| (from, to)));
        if let Some((from, _)) = pairs.find(|&(from, to)| terrain.is_clear(eye(from), eye(to))) {
            self.problems.add(
                self.source.drawing.at(from).advice(
                    "From here attackers can shoot into the defenders' spawn zone. Put a building between the two."
                        .to_owned(),
                ),
            );
        }
    }

    fn advise_on_spawn_views(&mut self, side: Side) {
        let map = self.map;
        let mut facing_walls = map.spawns(side).iter().filter(|&&spawn| {
            let yaw = map.spawn_yaw(spawn);
            let view = |grid: &Grid| grid.distance_to_wall(spawn, yaw, SPAWN_VIEW_RANGE);
            view(&map.grid) <= view(map.spawn_zone(side)) + TILE
        });
        let Some(&first) = facing_walls.next() else { return };
        let others = match facing_walls.count() {
            0 => String::new(),
            count => format!(", or on {}", counted(count, "other spawn")),
        };
        self.problems.add(self.source.drawing.at(Tile::at(first)).advice(format!(
            "A player who starts here{others} faces no way out of the spawn zone. Move the spawn into line with an exit."
        )));
    }

    fn advise_on_arrival(&mut self, site: PlaceId, walks: &Walks) {
        let place = &self.map.places[site];
        let attackers = walks.ticks_to(Side::Attack, self.map.floor_of(site).iter());
        let defenders = walks.ticks_to(Side::Defence, [Tile::at(place.centre)]);
        if attackers <= defenders {
            self.problems.add(self.at_place(place).advice(format!(
                "Attackers reach {} in {}, and defenders need {} to get to its middle. Move it nearer the defenders, or lengthen the attackers' way.",
                place.name,
                in_seconds(attackers),
                in_seconds(defenders)
            )));
        }
    }

    fn advise_on_entrances(&mut self, site: PlaceId) {
        let (place, lanes) = (&self.map.places[site], self.lanes_into(site));
        if !FAIR_ENTRANCES.contains(&lanes) {
            let mend = if lanes < *FAIR_ENTRANCES.start() {
                "Open another way in, or divide the floor round it into lanes"
            } else {
                "Close one"
            };
            self.problems.add(self.at_place(place).advice(format!(
                "{} can be entered from {}, and a fair site has 3 or 4, one of them for the defenders. {mend}.",
                place.name,
                counted(lanes, "lane")
            )));
        }
    }

    /// How many lanes can be walked into a site from, and can be reached by the attackers without crossing it.
    fn lanes_into(&self, site: PlaceId) -> usize {
        let map = self.map;
        let floor = map.floor_of(site) & &self.walkways;
        let reached = flood(vec![Tile::at(map.spawns(Side::Attack)[0])], &mut (&self.walkways - &floor), |_, _| true);
        let doorsteps = floor.grown_within(&floor.with_only(reached));
        let places: BTreeSet<PlaceId> = doorsteps.iter().filter_map(|tile| map.place_of(tile)).collect();
        places.into_iter().filter(|&place| map.places[place].role == Role::Lane).count()
    }
}
