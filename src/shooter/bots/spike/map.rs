//! What bots work out about a map for the spike mode: its sites, each side's territory, and the middle.

use super::site::{Site, SiteId};
use crate::engine::geometry::Vec2;
use crate::engine::tile_set::TileSet;
use crate::shooter::bots::nav_map::NavMap;
use crate::shooter::bots::pathfinding::DistanceField;
use crate::shooter::map::{Map, Role};
use crate::shooter::rules::metres;
use crate::shooter::rules::round::Side;

/// A point belongs to a site within this walk of it, if the other site is at least [`MIN_SITE_MARGIN`] farther.
const SITE_APPROACH_RANGE: i32 = metres(36);
const MIN_SITE_MARGIN: i32 = metres(14);

pub struct SpikeMap {
    /// There are two.
    pub sites: Vec<Site>,
    /// Where the two sides would meet, between the sites.
    pub middle: Vec2,
    /// By side.
    territories: [TileSet; 2],
}

impl SpikeMap {
    pub fn new(map: &Map, nav: &NavMap) -> Self {
        let (floor, backwards) = (nav.floor(), nav.graph.reversed());
        let [from_attack, from_defence] = [Side::Attack, Side::Defence]
            .map(|side| DistanceField::new(&backwards, map.spawn_zone(side).open().iter()));
        let defenders = floor.filter(|tile| from_defence.at(tile.centre()) < from_attack.at(tile.centre()));
        let attackers = floor - &defenders;
        let sites: Vec<Site> = map.sites().map(|place| Site::new(map, nav, place, &defenders)).collect();
        let front_line = defenders.grown_within(&attackers);
        let walk_to_farther_site = |&point: &Vec2| sites.iter().map(|site| site.distance_from(point)).max();
        let middle = front_line.centres().min_by_key(walk_to_farther_site).unwrap_or_default();
        // Every bot asks what these can see as a round starts, so that is worked out now.
        let entrances = sites.iter().flat_map(|site| &site.entrances);
        for point in entrances.flat_map(|entrance| [entrance.position, entrance.approach]).chain([middle]) {
            nav.visible_from(point);
        }
        Self { sites, middle, territories: [attackers, defenders] }
    }

    /// The floor that a side reaches first.
    pub const fn territory(&self, side: Side) -> &TileSet {
        &self.territories[side as usize]
    }

    pub fn nearest_site(&self, point: Vec2) -> SiteId {
        usize::from(self.sites[1].distance_from(point) < self.sites[0].distance_from(point))
    }

    /// The site that someone at this point is on, or clearly heading for.
    pub fn site_approached(&self, map: &Map, point: Vec2) -> Option<SiteId> {
        let nearest = self.nearest_site(point);
        let [near, far] = [nearest, 1 - nearest].map(|site| self.sites[site].distance_from(point));
        let is_at_spawn = matches!(map.role_at(point), Some(Role::AttackSpawnZone | Role::DefenceSpawnZone));
        (near <= SITE_APPROACH_RANGE && far - near >= MIN_SITE_MARGIN && !is_at_spawn).then_some(nearest)
    }
}
