//! The levels are in order, the lowest is a fair first opponent, and the weak ones play with a purpose.

use crate::committed::assert_committed;
use std::sync::atomic::AtomicBool;
use val::wars::Game;
use val::wars::ai::Engine;
use val::wars::headless::{self, HeadlessGame};
use val::wars::maps::Map;
use val::wars::rules::{Event, Hex, Order, Position, RuleSet, Side, UnitId, distance_map};

static NOT_CANCELLED: AtomicBool = AtomicBool::new(false);

const RULE_SETS: [RuleSet; 2] = [RuleSet::CLASSIC, RuleSet::ADVANCED];
const MAPS: [Map; 4] = [Map::Tide12, Map::Rotor12x18, Map::Crown14, Map::Random20];
const WEAK_LEVELS: usize = 3;

fn level(number: usize) -> Engine {
    Engine::ladder().nth(number - 1).unwrap()
}

/// In how many of `2 * seeds` games `engine` beats `opponent`, from both seats.
fn wins(engine: Engine, opponent: Engine, map: Map, rules: RuleSet, seeds: u64) -> usize {
    let games = (0..seeds).flat_map(|seed| Side::BOTH.map(|seat| (seed, seat)));
    let is_won = |&(seed, seat): &(u64, Side)| {
        let engines = Side::BOTH.map(|side| if side == seat { engine } else { opponent });
        HeadlessGame::new(map, None, rules, seed, engines).finish(|_| {}).winner == Some(seat)
    };
    games.filter(is_won).count()
}

/// The shortest way towards a door for infantry, or else towards an enemy that the unit can harm.
fn advance(position: &Position, id: UnitId) -> Option<Hex> {
    let (unit, board) = (position.unit(id), position.board());
    let doors = position.capturable_doors(unit.side).filter(|_| unit.kind.captures());
    let mut goals: Vec<Hex> = doors.map(|(_, door)| door).collect();
    if goals.is_empty() {
        let enemies = position.units_on_board(unit.side.other()).map(|id| position.unit(id));
        goals.extend(enemies.filter(|enemy| unit.kind.can_harm(enemy.kind)).flat_map(|enemy| enemy.at.neighbours()));
    }
    let costs = distance_map(board, goals, |hex| unit.kind.entry_halves(board.tile(hex)));
    let hexes = position.destinations(id).into_iter().map(|destination| destination.at());
    hexes.filter(|&hex| costs[hex] < costs[unit.at]).min_by_key(|&hex| costs[hex])
}

/// A beginner's turn: each unit shoots the weakest enemy in its reach or else advances, with no thought of danger.
fn play_greedily(game: &mut Game) {
    let side = game.position().to_move();
    for unit in game.position().mobile_units(side) {
        let position = game.position();
        let Some(advice) = position.advice(unit) else { continue };
        let orders = match advice.targets.iter().min_by_key(|option| position.unit(option.target).hp) {
            Some(option) => {
                let approach = (!option.in_range).then(|| Order::Move { unit, to: option.from[0] });
                [approach, Some(Order::Attack { unit, target: option.target })]
            }
            None => [advance(position, unit).map(|to| Order::Move { unit, to }), None],
        };
        // Fire may kill a unit on its way, and any order may end the game.
        orders.into_iter().flatten().for_each(|order| _ = game.play(side, order));
    }
    _ = game.play(side, Order::EndTurn);
}

/// How many of 40 games the greedy script wins.
fn beginner_wins(engine: Engine, rules: RuleSet) -> usize {
    let is_won = |&seed: &u64| {
        let (map, seat) = (MAPS[seed as usize / 2 % MAPS.len()], Side::BOTH[seed as usize % 2]);
        let mut game = Game::from_scenario(map.scenario_under(rules, None), seed, true);
        while game.outcome().is_none() {
            if game.position().to_move() == seat {
                play_greedily(&mut game);
            } else {
                engine.play_turn(&mut game, seed, &NOT_CANCELLED).unwrap();
            }
        }
        game.outcome().unwrap().winner == Some(seat)
    };
    (0..40).filter(is_won).count()
}

#[test]
fn a_beginner_beats_level_1_but_not_level_4() {
    for rules in RULE_SETS {
        let [first, fourth] = [1, 4].map(|number| beginner_wins(level(number), rules));
        println!("{rules}: the greedy script wins {first} of 40 games against level 1, and {fourth} against level 4");
        assert!(first >= 24 && fourth <= 8);
    }
}

/// Neighbouring levels take hundreds of games to tell apart, so these are further apart, the slow ones most.
#[test]
fn a_higher_level_beats_a_lower_one() {
    for rules in RULE_SETS {
        for (higher, lower, seeds) in [(3, 1, 6), (4, 2, 6), (5, 3, 6), (6, 4, 6), (7, 4, 4), (8, 5, 4)] {
            let wins = wins(level(higher), level(lower), Map::Tide12, rules, seeds);
            assert!(wins > seeds as usize, "level {higher} wins {wins} of {} under {rules}", 2 * seeds);
        }
    }
}

/// When this changes, the ladder's figures in the docs have to be measured again.
#[test]
fn committed_digest_of_each_level_is_current() {
    let line = |engine: Engine| {
        let games = RULE_SETS.map(|rules| {
            let mut headless_game = HeadlessGame::new(Map::Tide12, None, rules, 1, [engine, level(4)]);
            headless_game.finish(|_| {});
            headless::fingerprint(&headless_game.game)
        });
        format!("{engine} {}\n", headless::digest(games))
    };
    assert_committed("tests/data/wars-ladder-digest.txt", &Engine::ladder().map(line).collect::<String>());
}

#[test]
fn a_weak_level_comes_for_a_player_who_never_moves_and_wins() {
    for (rules, map) in RULE_SETS.into_iter().flat_map(|rules| MAPS.map(|map| (rules, map))) {
        for engine in (1..=WEAK_LEVELS).map(level) {
            let mut game = Game::from_scenario(map.scenario_under(rules, None), 1, false);
            while game.outcome().is_none() {
                assert!(game.position().turn() < 80, "{engine} on {map} under {rules}");
                _ = game.play(Side::South, Order::EndTurn);
                engine.play_turn(&mut game, 1, &NOT_CANCELLED).unwrap();
            }
            assert_eq!(game.outcome().unwrap().winner, Some(Side::North));
        }
    }
}

/// Counts the units that move in each turn, and those that go back to where they stood a turn before although nobody
/// has fired since.
fn moves_and_reversals(engine: Engine, map: Map, rules: RuleSet, seed: u64) -> [usize; 2] {
    let mut game = Game::from_scenario(map.scenario_under(rules, None), seed, true);
    let (mut history, mut moves, mut reversals) = (Vec::<(Position, usize)>::new(), 0, 0);
    while game.outcome().is_none() {
        let before = game.position().clone();
        history.push((before.clone(), game.events().len()));
        engine.play_turn(&mut game, seed, &NOT_CANCELLED).unwrap();
        let after = game.position();
        let moved = after.units_on_board(before.to_move()).intersection(before.army(before.to_move()));
        let moved = moved.filter(|&id| after.unit(id).at != before.unit(id).at);
        moves += moved.clone().count();
        if let [.., (earlier, events), _, _] = &history[..]
            && !game.events()[*events..].iter().any(|event| matches!(event, Event::UnitAttacked { .. }))
        {
            reversals += moved.filter(|&id| earlier.is_alive(id) && after.unit(id).at == earlier.unit(id).at).count();
        }
    }
    [moves, reversals]
}

#[test]
fn a_weak_level_does_not_shuffle_back_and_forth() {
    for (rules, number) in RULE_SETS.into_iter().flat_map(|rules| (1..=WEAK_LEVELS).map(move |number| (rules, number)))
    {
        let games = MAPS.into_iter().flat_map(|map| (0..3).map(move |seed| (map, seed)));
        let counts: Vec<_> = games.map(|(map, seed)| moves_and_reversals(level(number), map, rules, seed)).collect();
        let [moves, reversals] = [0, 1].map(|column| counts.iter().map(|count| count[column]).sum::<usize>());
        println!("{rules}: level {number} takes back {reversals} of {moves} moves");
        assert!(reversals * 50 <= moves);
    }
}
