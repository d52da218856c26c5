//! The fairness checks that every map must pass.

use std::sync::atomic::AtomicBool;
use val::wars::Game;
use val::wars::ai::Engine;
use val::wars::maps::Map;
use val::wars::rules::{
    Class, Event, Hex, HexMap, Kind, Order, Position, PositionJson, RuleSet, Side, Terrain, Unit, UnitId, distance_map,
};

const RULE_SETS: [RuleSet; 2] = [RuleSet::CLASSIC, RuleSet::ADVANCED];
const MAPS_WITH_HEADQUARTERS: [Map; 2] = [Map::Tinder10, Map::Tide12];
/// Under the advanced rules one northern Pike starts a hex from its drawn place.
const COMPENSATED_MAPS: [Map; 4] = [Map::Rotor12x18, Map::Ford10, Map::Straits16, Map::Tinder10];

fn army(position: &Position, side: Side) -> Vec<Unit> {
    position.army(side).map(|id| *position.unit(id)).collect()
}

/// The cost, in halves of movement, from every hex to where `unit` starts.
fn walk(position: &Position, unit: &Unit) -> HexMap<u16> {
    distance_map(position.board(), [unit.at], |hex| unit.kind.entry_halves(position.board().tile(hex)))
}

fn check_fairness(map: Map, rules: RuleSet, seed: Option<u64>) {
    println!("{map} {rules} {seed:?}");
    let scenario = map.scenario_under(rules, seed);
    let (position, board) = (&scenario.opening, scenario.opening.board());
    assert_eq!(scenario, map.scenario_under(rules, seed));
    // Reading the JSON refuses illegal starting terrain, overlaps, and roads or buildings on water.
    assert_eq!(Position::try_from(PositionJson::from(position.clone())).as_ref(), Ok(position));
    let mut buildings = position.building_states().iter().enumerate();
    assert!(buildings.all(|(index, building)| building.sealed == (index < scenario.prizes.len())));
    let kinds = |side| army(position, side).iter().map(|unit| unit.kind).collect::<Vec<_>>();
    assert_eq!(kinds(Side::South), kinds(Side::North));

    for unit in Side::BOTH.into_iter().flat_map(|side| position.mobile_units(side)).map(|id| *position.unit(id)) {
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
    for rules in RULE_SETS {
        Map::ALL.iter().for_each(|&map| check_fairness(map, rules, None));
    }
}

#[test]
fn random_maps_are_fair_on_any_seed() {
    for seed in 0..12 {
        Map::ALL
            .iter()
            .filter(|map| !map.is_authored())
            .for_each(|&map| check_fairness(map, RuleSet::CLASSIC, Some(seed)));
    }
}

#[test]
fn an_authored_map_is_its_own_half_turn_with_equal_costs_to_the_doors() {
    let authored = Map::ALL.iter().filter(|map| map.is_authored());
    for (map, rules) in authored.flat_map(|map| RULE_SETS.map(|rules| (map, rules))) {
        let position = map.scenario_under(rules, None).opening;
        let board = position.board();
        let turned = |hex: Hex| Hex::new(board.columns() - 1 - hex.column() as u8, board.rows() - 1 - hex.row() as u8);
        let ground = |hex| (board.tile(hex), board.height(hex), board.building_at(hex).is_some());
        assert!(board.hexes().all(|hex| ground(hex) == ground(turned(hex))), "{map}");
        let pairs = army(&position, Side::South).into_iter().zip(army(&position, Side::North));
        let (opposite, shifted): (Vec<_>, Vec<_>) = pairs.partition(|(south, north)| turned(south.at) == north.at);
        let is_compensated = rules == RuleSet::ADVANCED && COMPENSATED_MAPS.contains(map);
        assert_eq!(shifted.len(), usize::from(is_compensated), "{map} {rules}");
        for (south, north) in shifted {
            assert_eq!((north.kind, turned(south.at).distance(north.at)), (Kind::Pike, 1), "{map}");
        }
        for (south, north) in opposite {
            let (ours, theirs) = (walk(&position, &south), walk(&position, &north));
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
            "random50 50x50 10 28",
            "tinder10 10x12 6 2",
            "tide12 12x10 6 2"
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

#[test]
fn two_maps_have_headquarters_and_only_under_the_rules_that_do() {
    for &map in Map::ALL {
        let count = |rules| {
            let position = map.scenario_under(rules, None).opening;
            (0..position.building_states().len()).filter(|&building| position.is_headquarters(building)).count()
        };
        assert_eq!(RULE_SETS.map(count), [0, if MAPS_WITH_HEADQUARTERS.contains(&map) { 2 } else { 0 }], "{map}");
    }
}

/// Whether the unit could shoot an enemy this turn, moving first if need be.
fn can_strike(position: &Position, id: UnitId) -> bool {
    let unit = position.unit(id);
    let mut hexes = position.destinations(id).into_iter().map(|destination| destination.at()).chain([unit.at]);
    let enemies = army(position, unit.side.other());
    hexes.any(|hex| enemies.iter().any(|it| unit.kind.can_harm(it.kind) && unit.kind.in_range(hex.distance(it.at))))
}

/// Walks each unit of the side to move towards the enemy's first, and ends the turn.
fn advance(game: &mut Game) {
    let side = game.position().to_move();
    let goal = army(game.position(), side.other())[0].at;
    for unit in game.position().mobile_units(side) {
        let hexes = game.position().destinations(unit).into_iter().map(|destination| destination.at());
        if let Some(to) = hexes.min_by_key(|hex| hex.distance(goal)) {
            game.play(side, Order::Move { unit, to }).unwrap();
        }
    }
    game.play(side, Order::EndTurn).unwrap();
}

#[test]
fn on_the_maps_with_headquarters_either_side_can_force_a_fight_on_its_second_turn_and_none_on_the_first() {
    for (map, attacker) in MAPS_WITH_HEADQUARTERS.into_iter().flat_map(|map| Side::BOTH.map(|side| (map, side))) {
        let mut game = Game::from_scenario(map.scenario_under(RuleSet::ADVANCED, None), 1, false);
        let strikers = |position: &Position| position.army(attacker).filter(|&id| can_strike(position, id)).count();
        assert_eq!(strikers(game.position()), 0, "{map}");
        // The defender stays where it is.
        while game.position().turn() < 3 + attacker as u32 {
            match game.position().to_move() {
                side if side == attacker => advance(&mut game),
                side => drop(game.play(side, Order::EndTurn).unwrap()),
            }
        }
        assert!(strikers(game.position()) >= 3, "{map} {attacker:?}: {}", strikers(game.position()));
    }
}

#[test]
fn between_engines_on_the_maps_with_headquarters_nine_fights_in_ten_start_by_each_sides_second_turn() {
    let engine = "marshal".parse::<Engine>().unwrap().widened(10);
    for map in MAPS_WITH_HEADQUARTERS {
        let starts_early = |&seed: &u64| {
            let mut game = Game::from_scenario(map.scenario_under(RuleSet::ADVANCED, None), seed, true);
            for _ in 0..4 {
                engine.play_turn(&mut game, seed, &AtomicBool::new(false)).unwrap();
            }
            game.events().iter().any(|event| matches!(event, Event::UnitAttacked { .. }))
        };
        let early = (0..30).filter(starts_early).count();
        assert!(early >= 27, "{map}: {early} of 30");
    }
}
