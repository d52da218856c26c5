//! Procedural maps. A seed generates one large terrain, and each map size uses its north-west corner.

use super::{STANDARD_ARMY, Scenario, depot, flat, height, noise};
use crate::engine::random;
use crate::wars::rules::{
    Board, Footprint, Hex, HexMap, HexSet, Kind, Position, RuleSet, Side, Terrain, Tile, Unit, distance_map,
};
use rand::RngExt;

pub struct MapSpec {
    size: u8,
    army: &'static [&'static [Kind]],
    /// Where the depots would ideally stand, in percent of the map across and down.
    depots: &'static [(u16, u16)],
}

pub const SMALL: MapSpec =
    MapSpec { size: 20, army: &[&[Kind::Bulwark, Kind::Halberd, Kind::Pike]], depots: &[(25, 62), (75, 38)] };
pub const MEDIUM: MapSpec = MapSpec { size: 30, army: &[&STANDARD_ARMY], depots: &[(25, 68), (75, 32), (50, 50)] };
/// The Mortar is placed first, on the road's end, since it can cross little else.
pub const LARGE: MapSpec = MapSpec {
    size: 50,
    army: &[&[Kind::Mortar], &STANDARD_ARMY, &[Kind::Sabre, Kind::Lynx, Kind::Drover, Kind::Shrike]],
    depots: &[(30, 74), (70, 26), (70, 70), (30, 30), (16, 52), (84, 48), (50, 50)],
};
const SPAWNS: [(u16, u16); 2] = [(50, 88), (50, 12)];

/// The height percentiles at which water, sand and lowland end.
const WATER_SAND_LOWLAND: [usize; 3] = [21, 37, 97];
/// The lowland with the most moisture is forest.
const FOREST_PERCENT_OF_LOWLAND: usize = 25;
/// A terrain is generated again unless, at every size, one connected drivable area covers this much of it.
const MAINLAND_PERCENT: usize = 60;
/// The size of the largest features of the height and the moisture noise.
const HILL_HEXES: i64 = 7;
const FOREST_HEXES: i64 = 5;
/// When routing a road: the cost of a hex that already has one, and the extra cost of crossing a building.
const REUSED_ROAD_COST: u8 = 2;
const BUILDING_COST: u8 = 40;

impl MapSpec {
    pub fn scenario(&self, rules: RuleSet, seed: u64) -> Scenario {
        let mut seeds = random::stream(seed, "wars country", 0);
        let world = loop {
            let world = generate_terrain(seeds.random(), seeds.random());
            if [SMALL, MEDIUM, LARGE].iter().all(|spec| spec.mainland(&world).is_some()) {
                break world;
            }
        };
        let mut free = self.mainland(&world).expect("the terrain was chosen for it");
        let spawns = SPAWNS.map(|spot| self.nearest(spot, &free, |_| true));
        let mut units = Vec::new();
        for (side, spawn) in Side::BOTH.into_iter().zip(spawns) {
            let distances = distance_map(&world, [spawn], |hex| free.contains(&hex).then_some(1));
            free.sort_by_key(|&hex| (distances[hex], hex));
            let army = self.army.concat();
            units.extend(free.drain(..army.len()).zip(army).map(|(at, kind)| Unit::fresh(kind, side, at)));
        }
        let mut footprints = Vec::new();
        for &spot in self.depots {
            let door = self.nearest(spot, &free, |door| door.ring(0, 1).all(|hex| free.contains(&hex)));
            free.retain(|hex| hex.distance(door) > 2);
            footprints.push(depot(door));
        }
        let roads = self.roads(&world, spawns, &footprints);
        let board = Board::new(self.size, self.size, footprints, |hex| {
            let terrain = world.tile(hex).terrain().expect("a corner lies within the terrain");
            (Tile::new(terrain, roads.contains(hex)), height(&world, hex, noise::roughness(seed, hex)))
        });
        let opening = Position::opening(board, units).with_rules(rules);
        Scenario { opening, prizes: vec![Kind::Sabre; self.depots.len()] }
    }

    /// What a tank pays to enter a hex of this corner.
    fn tank_cost(&self, world: &Board, hex: Hex) -> Option<u8> {
        let inside = hex.column().max(hex.row()) < self.size as i8;
        Kind::Bulwark.entry_halves(world.tile(hex)).filter(|_| inside)
    }

    fn mainland(&self, world: &Board) -> Option<Vec<Hex>> {
        let tank_cost = |hex| self.tank_cost(world, hex);
        let land: Vec<_> = world.hexes().filter(|&hex| tank_cost(hex).is_some()).collect();
        let costs =
            distance_map(world, land.iter().copied().min_by_key(|hex| hex.distance(self.spot((50, 50)))), tank_cost);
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
    fn roads(&self, world: &Board, spawns: [Hex; 2], footprints: &[Footprint]) -> HexSet {
        let mut roads = HexSet::EMPTY;
        let walls: Vec<_> = footprints.iter().flat_map(|footprint| &footprint.pieces[1..]).collect();
        for door in footprints.iter().filter_map(|footprint| footprint.door) {
            for spawn in spawns {
                let existing = roads.clone();
                let cost_of = |hex| {
                    let tank_cost = self.tank_cost(world, hex)?;
                    Some(if existing.contains(hex) {
                        REUSED_ROAD_COST
                    } else {
                        2 * tank_cost + BUILDING_COST * u8::from(walls.contains(&&hex))
                    })
                };
                let costs = distance_map(world, [spawn], cost_of);
                let next_step = |from: &Hex| {
                    let steps = from.neighbours().into_iter().filter(|&hex| costs[hex] < costs[*from]);
                    steps.min_by_key(|&hex| costs[hex] + cost_of(hex).map_or(0, u16::from))
                };
                std::iter::successors(Some(door), next_step).for_each(|hex| roads.insert(hex));
            }
        }
        roads
    }
}

/// Assigns terrain by the rank of each hex's noise, so every seed gives the same share of each type.
fn generate_terrain(height_seed: u64, moisture_seed: u64) -> Board {
    let size = LARGE.size;
    let mut hexes: Vec<_> = (0..size).flat_map(|column| (0..size).map(move |row| Hex::new(column, row))).collect();
    hexes.sort_by_cached_key(|&hex| noise::fractal(height_seed, hex, HILL_HEXES));
    let [water, sand, lowland] = WATER_SAND_LOWLAND.map(|percent| hexes.len() * percent / 100);
    hexes[sand..lowland].sort_by_cached_key(|&hex| noise::fractal(moisture_seed, hex, FOREST_HEXES));
    let grass = lowland - (lowland - sand) * FOREST_PERCENT_OF_LOWLAND / 100;
    let mut terrain = HexMap::filled(Terrain::Water);
    for (rank, &hex) in hexes.iter().enumerate() {
        terrain[hex] = Terrain::ALL[[water, sand, grass, lowland].partition_point(|&top| top <= rank)];
    }
    flat(size, size, |hex| Tile::new(terrain[hex], false))
}
