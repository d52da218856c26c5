//! What every map must be, and what the parser refuses.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use val::engine::grid::{Grid, TILE, Tile};
use val::shooter::map::{COLUMNS, MAPS, Map, MapError, PlaceId, Role};
use val::shooter::rules::round::Side;

const HARBOUR: &str = include_str!("../../src/shooter/map/builtin/harbour.txt");

fn floor(map: &Map) -> impl Iterator<Item = Tile> {
    map.grid.tiles().filter(|&tile| !map.grid.is_solid(tile))
}

fn pen(map: &Map, side: Side) -> Vec<Tile> {
    floor(map).filter(|&tile| !map.pen(side).is_solid(tile)).collect()
}

/// Steps from a pen to each tile that can be reached, going no farther than the edge of the place `closed`.
fn steps_from(map: &Map, side: Side, closed: Option<PlaceId>) -> BTreeMap<Tile, u32> {
    let mut queue = VecDeque::from(pen(map, side));
    let mut steps: BTreeMap<Tile, u32> = queue.iter().map(|&tile| (tile, 0)).collect();
    while let Some(tile) = queue.pop_front() {
        for next in tile.neighbours() {
            if !map.grid.is_solid(next) && !steps.contains_key(&next) && map.place_of(tile) != closed {
                steps.insert(next, steps[&tile] + 1);
                queue.push_back(next);
            }
        }
    }
    steps
}

#[test]
fn no_tile_of_one_pen_sees_the_other() {
    for map in MAPS.iter() {
        let far = pen(map, Side::Defence);
        for near in pen(map, Side::Attack) {
            assert!(far.iter().all(|far| !map.grid.is_clear(near.centre(), far.centre())), "{}: {near:?}", map.name);
        }
    }
}

#[test]
fn everybody_spawns_looking_out_of_their_pen() {
    for (map, side) in MAPS.iter().flat_map(|map| [(map, Side::Attack), (map, Side::Defence)]) {
        for &spawn in map.spawns(side) {
            let reach = |grid: &Grid| grid.reach(spawn, map.spawn_yaw(spawn), COLUMNS * TILE);
            assert!(reach(&map.grid) > reach(map.pen(side)) + TILE, "{}: {:?}", map.name, Tile::at(spawn));
        }
    }
}

#[test]
fn all_the_floor_can_be_reached() {
    for map in MAPS.iter() {
        assert_eq!(steps_from(map, Side::Attack, None).len(), floor(map).count(), "{}", map.name);
    }
}

#[test]
fn defenders_reach_the_middle_of_each_site_before_attackers_reach_its_edge() {
    for map in MAPS.iter() {
        let [attack, defence] = [Side::Attack, Side::Defence].map(|side| steps_from(map, side, None));
        for site in map.sites() {
            let edge = floor(map).filter(|&tile| map.place_of(tile) == Some(site)).map(|tile| attack[&tile]).min();
            assert!(Some(defence[&Tile::at(map.places[site].centre)]) < edge, "{} {}", map.name, map.places[site].name);
        }
    }
}

#[test]
fn each_site_has_two_or_three_ways_in_besides_the_defenders_own() {
    for map in MAPS.iter() {
        for site in map.sites() {
            let reached = steps_from(map, Side::Attack, Some(site));
            let around = floor(map).filter(|&tile| map.place_of(tile) == Some(site)).flat_map(Tile::neighbours);
            let ways: BTreeSet<_> =
                around.filter(|tile| reached.contains_key(tile)).filter_map(|tile| map.place_of(tile)).collect();
            let lanes = ways.iter().filter(|&&place| map.places[place].role == Role::Lane).count();
            assert!((2..=3).contains(&(lanes - 1)), "{} {}: {lanes} ways", map.name, map.places[site].name);
        }
    }
}

#[test]
fn windows_line_ends_make_the_same_map() {
    let [unix, windows] = [HARBOUR.to_owned(), HARBOUR.replace('\n', "\r\n")].map(|text| Map::parse(&text).unwrap());
    assert_eq!(format!("{unix:?}"), format!("{windows:?}"));
}

#[test]
fn a_faulty_map_is_refused_with_the_reason() {
    let wall = "#".repeat(COLUMNS as usize);
    let corner = |found: char| format!("{found}{}", &wall[1..]);
    let cases = [
        ("Harbour\n\n", String::new(), MapError::Parts),
        (
            "p attack-pen  dock    Attacker Spawn",
            "p lobby dock Spawn".into(),
            MapError::Legend("p lobby dock Spawn".into()),
        ),
        (&wall, wall[1..].into(), MapError::Size),
        (&wall, corner('?'), MapError::Tile { column: 0, row: 0, found: '?' }),
        (&wall, corner('@'), MapError::Tile { column: 0, row: 0, found: '@' }),
        ("p attack-pen", "z lane dock Nowhere\np attack-pen".into(), MapError::Empty("Nowhere".into())),
        ("g*", "gg".into(), MapError::Count { what: "orbs", wanted: 2, found: 1 }),
        ("p@", "pp".into(), MapError::Count { what: "attacker spawns", wanted: 5, found: 4 }),
        ("a site", "a lane".into(), MapError::Count { what: "sites", wanted: 2, found: 1 }),
    ];
    for (old, new, error) in cases {
        assert_eq!(Map::parse(&HARBOUR.replacen(old, &new, 1)).err(), Some(error));
    }
}
