//! Choosing where to stand: to watch something, to plant, or to hide.

use super::moment::Moment;
use super::sites::Site;
use super::tiles::Tiles;
use crate::engine::geometry::Vec2;
use crate::engine::grid::Tile;
use crate::shooter::rules::metres;
use rand::RngExt;
use rand_pcg::Pcg32;

/// Faults are measured as lengths. This much of one is left to chance, so that no two rounds look alike.
const WHIM: i32 = metres(9);

fn least_fault(tiles: &Tiles, rolls: &mut Pcg32, fault: impl Fn(Vec2) -> i32) -> Option<Vec2> {
    tiles.iter().map(Tile::centre).min_by_key(|&spot| fault(spot) + rolls.random_range(0..WHIM))
}

impl Moment<'_> {
    /// A spot in `region` that sees `target` from about `range`, beside cover and apart from team mates.
    pub fn vantage(&self, target: Vec2, region: &Tiles, range: i32, rolls: &mut Pcg32) -> Vec2 {
        let fault = |spot: Vec2| {
            let exposed = if self.atlas.sheltered.covers(spot) { 0 } else { metres(8) };
            let crowding = self.mates().filter(|mate| mate.position().within(metres(4), spot)).count() as i32;
            let doors = self.atlas.sites.iter().flat_map(|site| &site.doors);
            let flanks = doors.filter(|door| self.atlas.sight(door.mouth).covers(spot)).count() as i32;
            let grazing = if self.atlas.map.grid.is_clear(spot, target) { 0 } else { metres(20) };
            let taken = if self.is_taken(spot) { metres(30) } else { 0 };
            (spot.distance(target) - range).abs()
                + taken
                + exposed
                + grazing
                + flanks * metres(5)
                + crowding * metres(6)
                + spot.distance(self.here) / 5
        };
        least_fault(&(*self.atlas.sight(target) & *region), rolls, fault).or(region.nearest(target)).unwrap_or(target)
    }

    /// Beside cover, not far in, and seen from few of the doors.
    pub fn planting_spot(&self, site: &Site, rolls: &mut Pcg32) -> Vec2 {
        let fault = |spot: Vec2| {
            let overlooking = site.doors.iter().filter(|door| self.atlas.sight(door.mouth).covers(spot)).count() as i32;
            overlooking * metres(3) + spot.distance(self.here) + spot.distance(site.centre) / 2
        };
        least_fault(&(site.floor & self.atlas.sheltered), rolls, fault).unwrap_or(site.centre)
    }

    /// The nearest spot that `threat` cannot see, if there is one within a few steps.
    pub fn cover_from(&self, threat: Vec2) -> Option<Vec2> {
        let hidden = self.atlas.around(self.here, 5) - *self.atlas.sight(threat) - self.memory.barrier_tiles();
        let fault = |&spot: &Vec2| 2 * spot.distance(self.here) - spot.distance(threat);
        hidden.iter().map(Tile::centre).min_by_key(fault)
    }
}
