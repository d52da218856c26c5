//! Random maps. A seed grows one large country; each size settles its north-west corner.

use super::{STANDARD_ARMY, Scenario, depot, flat, height, noise};
use crate::engine::random;
use crate::wars::rules::{Board, Hex, HexMap, HexSet, Kind, Position, Side, Site, Terrain, Tile, Unit, costs_to};
use rand::RngExt;

pub struct Recipe {
    size: u8,
    army: &'static [&'static [Kind]],
    /// Where the depots would ideally stand, in percent of the map across and down.
    depots: &'static [(u16, u16)],
}

pub const SMALL: Recipe =
    Recipe { size: 20, army: &[&[Kind::Bulwark, Kind::Halberd, Kind::Pike]], depots: &[(25, 62), (75, 38)] };
pub const MEDIUM: Recipe = Recipe { size: 30, army: &[&STANDARD_ARMY], depots: &[(25, 68), (75, 32), (50, 50)] };
/// The Mortar is placed first, on the road's end, since it can cross little else.
pub const LARGE: Recipe = Recipe {
    size: 50,
    army: &[&[Kind::Mortar], &STANDARD_ARMY, &[Kind::Sabre, Kind::Lynx, Kind::Drover, Kind::Shrike]],
    depots: &[(30, 74), (70, 26), (70, 70), (30, 30), (16, 52), (84, 48), (50, 50)],
};
const CAMPS: [(u16, u16); 2] = [(50, 88), (50, 12)];

/// By height, the percent of the country below the top of the water, the sand and the lowland.
const WATER_SAND_LOWLAND: [usize; 3] = [21, 37, 97];
/// The dampest lowland is forest.
const FOREST_PERCENT_OF_LOWLAND: usize = 25;
/// A country is grown again unless, at every size, one stretch of drivable land covers this much.
const MAINLAND_PERCENT: usize = 60;

impl Recipe {
    pub fn scenario(&self, seed: u64) -> Scenario {
        let mut seeds = random::stream(seed, "wars country", 0);
        let country = loop {
            let country = grow(seeds.random(), seeds.random());
            if [SMALL, MEDIUM, LARGE].iter().all(|recipe| recipe.mainland(&country).is_some()) {
                break country;
            }
        };
        let mut free = self.mainland(&country).expect("the country was chosen for it");
        let camps = CAMPS.map(|spot| self.nearest(spot, &free, |_| true));
        let mut units = Vec::new();
        for (side, camp) in Side::BOTH.into_iter().zip(camps) {
            let walk = costs_to(&country, [camp], |hex| free.contains(&hex).then_some(1));
            free.sort_by_key(|&hex| (walk[hex], hex));
            let army = self.army.concat();
            units.extend(free.drain(..army.len()).zip(army).map(|(at, kind)| Unit::fresh(kind, side, at)));
        }
        let mut sites = Vec::new();
        for &spot in self.depots {
            let door = self.nearest(spot, &free, |door| door.ring(0, 1).all(|hex| free.contains(&hex)));
            free.retain(|hex| hex.distance(door) > 2);
            sites.push(depot(door));
        }
        let roads = self.roads(&country, camps, &sites);
        let board = Board::new(self.size, self.size, sites, |hex| {
            let terrain = country.tile(hex).terrain().expect("a corner lies within the country");
            (Tile::new(terrain, roads.contains(hex)), height(&country, hex, noise::roughness(seed, hex)))
        });
        Scenario { opening: Position::opening(board, units), prizes: vec![Kind::Sabre; self.depots.len()] }
    }

    /// What a tank pays to enter a hex of this corner.
    fn going(&self, country: &Board, hex: Hex) -> Option<u8> {
        let inside = hex.column().max(hex.row()) < self.size as i8;
        Kind::Bulwark.entry_halves(country.tile(hex)).filter(|_| inside)
    }

    fn mainland(&self, country: &Board) -> Option<Vec<Hex>> {
        let going = |hex| self.going(country, hex);
        let land: Vec<_> = country.hexes().filter(|&hex| going(hex).is_some()).collect();
        let costs = costs_to(country, land.iter().copied().min_by_key(|hex| hex.distance(self.spot((50, 50)))), going);
        let mainland: Vec<_> = land.into_iter().filter(|&hex| costs[hex] != u16::MAX).collect();
        (100 * mainland.len() >= MAINLAND_PERCENT * usize::from(self.size).pow(2)).then_some(mainland)
    }

    fn spot(&self, (across, down): (u16, u16)) -> Hex {
        let scale = |percent| (percent * u16::from(self.size) / 100) as u8;
        Hex::new(scale(across), scale(down))
    }

    fn nearest(&self, spot: (u16, u16), free: &[Hex], fits: impl Fn(Hex) -> bool) -> Hex {
        let mut hexes = free.to_vec();
        hexes.sort_by_key(|&hex| (hex.distance(self.spot(spot)), hex));
        hexes.into_iter().find(|&hex| fits(hex)).expect("a mainland has room to spare")
    }

    /// A road from each door to both camps, which follows earlier ones where it can and goes round buildings.
    fn roads(&self, country: &Board, camps: [Hex; 2], sites: &[Site]) -> HexSet {
        let mut roads = HexSet::EMPTY;
        let walls: Vec<_> = sites.iter().flat_map(|site| &site.pieces[1..]).collect();
        for door in sites.iter().filter_map(|site| site.door) {
            for camp in camps {
                let laid = roads.clone();
                let price = |hex| {
                    let going = self.going(country, hex)?;
                    Some(if laid.contains(hex) { 2 } else { 2 * going + 40 * u8::from(walls.contains(&&hex)) })
                };
                let costs = costs_to(country, [camp], price);
                let onward = |from: &Hex| {
                    let steps = from.neighbours().into_iter().filter(|&hex| costs[hex] < costs[*from]);
                    steps.min_by_key(|&hex| costs[hex] + price(hex).map_or(0, u16::from))
                };
                std::iter::successors(Some(door), onward).for_each(|hex| roads.insert(hex));
            }
        }
        roads
    }
}

/// Terrain goes by rank, so every country has the same shares of it.
fn grow(height_seed: u64, damp_seed: u64) -> Board {
    let size = LARGE.size;
    let mut hexes: Vec<_> = (0..size).flat_map(|column| (0..size).map(move |row| Hex::new(column, row))).collect();
    hexes.sort_by_cached_key(|&hex| noise::hills(height_seed, hex, 7));
    let [water, sand, lowland] = WATER_SAND_LOWLAND.map(|percent| hexes.len() * percent / 100);
    hexes[sand..lowland].sort_by_cached_key(|&hex| noise::hills(damp_seed, hex, 5));
    let grass = lowland - (lowland - sand) * FOREST_PERCENT_OF_LOWLAND / 100;
    let mut terrain = HexMap::filled(Terrain::Water);
    for (rank, &hex) in hexes.iter().enumerate() {
        terrain[hex] = Terrain::ALL[[water, sand, grass, lowland].partition_point(|&top| top <= rank)];
    }
    flat(size, size, |hex| Tile::new(terrain[hex], false))
}
