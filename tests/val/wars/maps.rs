//! The fairness checks that every map must pass.

use val::wars::maps::Map;
use val::wars::rules::{Class, Hex, HexMap, Kind, Position, PositionJson, Side, Terrain, Unit, distance_map};

fn army(position: &Position, side: Side) -> Vec<Unit> {
    position.army(side).map(|id| *position.unit(id)).collect()
}

/// The cost, in halves of movement, from every hex to where `unit` starts.
fn walk(position: &Position, unit: &Unit) -> HexMap<u16> {
    distance_map(position.board(), [unit.at], |hex| unit.kind.entry_halves(position.board().tile(hex)))
}

fn check_fairness(map: Map, seed: Option<u64>) {
    println!("{map} {seed:?}");
    let scenario = map.scenario(seed);
    let (position, board) = (&scenario.opening, scenario.opening.board());
    assert_eq!(scenario, map.scenario(seed));
    // Reading the JSON refuses illegal starting terrain, overlaps, and roads or buildings on water.
    assert_eq!(Position::try_from(PositionJson::from(position.clone())).as_ref(), Ok(position));
    assert_eq!(scenario.prizes.len(), board.footprints().len());
    let kinds = |side| army(position, side).iter().map(|unit| unit.kind).collect::<Vec<_>>();
    assert_eq!(kinds(Side::South), kinds(Side::North));

    for unit in Side::BOTH.into_iter().flat_map(|side| army(position, side)) {
        assert_eq!(board.building_at(unit.at), None);
        let costs = walk(position, &unit);
        let [near, far] = unit.kind.stats().range;
        let mut enemies = army(position, unit.side.other());
        // Boats only have to reach other boats.
        enemies.retain(|enemy| unit.kind.is(Class::Naval) == enemy.kind.is(Class::Naval));
        for enemy in enemies {
            let in_range = enemy.at.ring(near, far).any(|hex| board.contains(hex) && costs[hex] != u16::MAX);
            assert!(in_range, "{unit:?} cannot reach {enemy:?}");
        }
        let mut doors = position.capturable_doors(unit.side);
        assert!(!unit.kind.captures() || doors.all(|(_, door)| costs[door] != u16::MAX), "{unit:?} misses a door");
    }
    for ((_, door), &prize) in position.capturable_doors(Side::South).zip(&scenario.prizes) {
        let at = door.neighbours().into_iter().find(|&hex| position.has_room(prize, hex)).unwrap();
        assert_ne!(walk(position, &Unit::fresh(prize, Side::South, at))[position.unit(0).at], u16::MAX);
    }
}

#[test]
fn every_map_is_fair() {
    Map::ALL.iter().for_each(|&map| check_fairness(map, None));
}

#[test]
fn random_maps_are_fair_on_any_seed() {
    for seed in 0..12 {
        Map::ALL.iter().filter(|map| !map.is_authored()).for_each(|&map| check_fairness(map, Some(seed)));
    }
}

#[test]
fn an_authored_map_is_its_own_half_turn_with_equal_costs_to_the_doors() {
    for map in Map::ALL.iter().filter(|map| map.is_authored()) {
        let position = map.scenario(None).opening;
        let board = position.board();
        let turned = |hex: Hex| Hex::new(board.columns() - 1 - hex.column() as u8, board.rows() - 1 - hex.row() as u8);
        let ground = |hex| (board.tile(hex), board.height(hex), board.building_at(hex).is_some());
        assert!(board.hexes().all(|hex| ground(hex) == ground(turned(hex))), "{map}");
        for (south, north) in army(&position, Side::South).iter().zip(army(&position, Side::North)) {
            assert_eq!(turned(south.at), north.at);
            let (ours, theirs) = (walk(&position, south), walk(&position, &north));
            assert!(
                position.capturable_doors(Side::South).all(|(_, door)| ours[door] == theirs[turned(door)]),
                "{map}"
            );
        }
    }
}

#[test]
fn maps_have_the_sizes_armies_and_buildings_that_are_documented() {
    let brief = |map: &Map| {
        let position = map.scenario(None).opening;
        let board = position.board();
        let pieces: usize = board.footprints().iter().map(|footprint| footprint.pieces.len()).sum();
        format!("{map} {}x{} {} {pieces}", board.columns(), board.rows(), position.army(Side::South).len())
    };
    assert_eq!(
        Map::ALL.iter().map(brief).collect::<Vec<_>>(),
        [
            "mirror8 8x8 5 2",
            "rotor12x18 12x18 5 8",
            "ford10 10x10 5 2",
            "crown14 14x14 5 2",
            "straits16 16x16 10 10",
            "random20 20x20 3 8",
            "random30 30x30 5 12",
            "random50 50x50 10 28"
        ]
    );
}

#[test]
fn all_twelve_units_play_on_the_straits() {
    let scenario = Map::Straits16.scenario(None);
    let units_on_board = army(&scenario.opening, Side::South);
    let plays = |kind: &Kind| scenario.prizes.contains(kind) || units_on_board.iter().any(|unit| unit.kind == *kind);
    assert!(Kind::ALL.iter().all(plays));
}

#[test]
fn the_small_random_terrains_are_corners_of_the_large() {
    let large = Map::Random50.scenario(Some(3)).opening;
    let ground = |position: &Position, hex| (position.board().tile(hex).terrain(), position.board().height(hex));
    for map in [Map::Random20, Map::Random30] {
        let small = map.scenario(Some(3)).opening;
        assert!(small.board().hexes().all(|hex| ground(&small, hex) == ground(&large, hex)));
    }
    let share = |terrain| large.board().hexes().filter(|&hex| ground(&large, hex).0 == Some(terrain)).count() / 25;
    assert_eq!(Terrain::ALL.map(share), [21, 16, 45, 15, 3]);
    assert_ne!(large, Map::Random50.scenario(Some(4)).opening);
}
