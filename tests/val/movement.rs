//! The movement step: running, stairs, jumping and crouching.

use crate::terrain::{obstacle_course, random_standing_place};
use crate::vectors::steering;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use val::engine::geometry::{UNIT, Vec2};
use val::engine::grid::{TILE, Tile};
use val::engine::movement::{Motion, PHYSICS, Steering, step_movement};
use val::engine::terrain::{Cell, LEVEL, Terrain, Uphill};

const RIFLE_SPEED: i32 = 432;
/// With a knife and Surge.
const TOP_SPEED: i32 = 729;
const STILL: Steering = Steering { yaw: 0, forward: 0, right: 0, walk: false, crouch: false, jump: false };
const EAST: Steering = Steering { forward: 1, ..STILL };

/// One row of tiles.
fn corridor(cells: &[Cell]) -> Terrain {
    Terrain::new(cells.len() as i32, 1, |tile| cells[tile.column as usize])
}

fn at_start(terrain: &Terrain) -> Motion {
    Motion::standing_at(terrain.surface(Tile::new(0, 0).centre()))
}

/// The motion after each tick.
fn hold(from: Motion, steering: Steering, speed: i32, terrain: &Terrain) -> impl Iterator<Item = Motion> {
    std::iter::successors(Some(from), move |&motion| Some(step_movement(motion, steering, speed, terrain, &[]))).skip(1)
}

#[test]
fn full_speed_a_full_stop_and_a_crouch_each_take_an_eighth_of_a_second() {
    let flat = corridor(&[Cell::floor(0); 4]);
    let ticks_until =
        |from, steering, done: fn(Motion) -> bool| hold(from, steering, RIFLE_SPEED, &flat).position(done).unwrap() + 1;
    let still = at_start(&flat);
    assert_eq!(ticks_until(still, EAST, |motion| motion.velocity.x == RIFLE_SPEED), 8);
    let running = Motion { velocity: Vec2::new(RIFLE_SPEED, 0), ..still };
    assert_eq!(ticks_until(running, STILL, |motion| motion.velocity.x == 0), 8);
    assert_eq!(
        ticks_until(still, Steering { crouch: true, ..STILL }, |motion| motion.crouch == PHYSICS.full_crouch),
        8
    );
}

#[test]
fn crouching_is_slow_and_takes_longer_when_spammed() {
    let flat = corridor(&[Cell::floor(0); 4]);
    let crawling = hold(at_start(&flat), Steering { crouch: true, ..EAST }, RIFLE_SPEED, &flat).nth(20).unwrap();
    assert_eq!(crawling.velocity.x, RIFLE_SPEED * 35 / 100);

    let mut motion = at_start(&flat);
    let durations = [true, false, true, false, true].map(|crouch| {
        let end = if crouch { PHYSICS.full_crouch } else { 0 };
        let mut ticks = (1..).zip(hold(motion, Steering { crouch, ..STILL }, RIFLE_SPEED, &flat));
        let (duration, done) = ticks.find(|(_, motion)| motion.crouch == end).unwrap();
        motion = done;
        duration
    });
    assert_eq!((durations[0], durations[1], durations[4]), (8, 8, 16));
}

#[test]
fn stairs_are_walked_both_ways_without_a_jolt_or_a_loss_of_speed() {
    let stairs = |foot| Cell::stairs(foot, Uphill::East);
    let terrain = corridor(&[Cell::floor(0), stairs(0), stairs(1), Cell::floor(2), Cell::floor(2)]);
    let mut last = Motion { velocity: Vec2::new(TOP_SPEED, 0), ..at_start(&terrain) };
    for (steering, end) in [(EAST, 2 * LEVEL), (Steering { forward: -1, ..STILL }, 0)] {
        last.velocity.x = TOP_SPEED * i32::from(steering.forward);
        for motion in hold(last, steering, TOP_SPEED, &terrain).take((3 * TILE / TOP_SPEED) as usize) {
            assert!(!motion.airborne && motion.velocity == last.velocity, "{motion:?}");
            assert!((motion.z - last.z).abs() <= TOP_SPEED * LEVEL / TILE + 2, "{motion:?}");
            last = motion;
        }
        assert_eq!(last.z, end);
    }
}

#[test]
fn a_jump_gets_onto_low_cover_even_from_standing_but_never_onto_a_tall_crate() {
    for (levels, jumps, reached) in [(1, false, 0), (1, true, LEVEL), (2, true, 0)] {
        let terrain = corridor(&[Cell::floor(0), Cell::floor(levels), Cell::floor(levels)]);
        let against = hold(at_start(&terrain), EAST, RIFLE_SPEED, &terrain).nth(30).unwrap();
        let jumped = step_movement(against, Steering { jump: jumps, ..EAST }, RIFLE_SPEED, &terrain, &[]);
        assert_eq!(hold(jumped, EAST, RIFLE_SPEED, &terrain).nth(80).unwrap().z, reached, "{levels} levels");
    }
}

#[test]
fn random_play_gains_no_speed_or_height_and_never_enters_the_terrain() {
    let (terrain, mut rng) = (obstacle_course().terrain(), Pcg32::seed_from_u64(3));
    for _ in 0..300 {
        let mut motion = Motion::standing_at(random_standing_place(&mut rng, &terrain));
        let (blocker, mut takeoff) = (random_standing_place(&mut rng, &terrain), motion.z);
        for _ in 0..60 {
            let steering = steering(&mut rng);
            for _ in 0..rng.random_range(1..64) {
                let before = motion;
                motion = step_movement(motion, steering, TOP_SPEED, &terrain, &[blocker]);
                takeoff = if before.airborne { takeoff } else { before.z };
                assert!(motion.velocity.length() <= TOP_SPEED + 2, "{motion:?}");
                assert!(motion.position.within(2 * TOP_SPEED, before.position), "{before:?} to {motion:?}");
                assert!(!motion.airborne || motion.z - takeoff < LEVEL, "{motion:?}");
                assert!(motion.z >= terrain.height_at(motion.position), "{motion:?}");
                for tile in (-1..=1).flat_map(|x| (-1..=1).map(move |y| Tile::at(motion.position).offset(x, y))) {
                    let edge = tile.nearest_point(motion.position);
                    let is_above_knee = terrain.cell(tile).height_at(tile, edge) > motion.z + 10 * UNIT;
                    assert!(!is_above_knee || edge.distance(motion.position) >= PHYSICS.radius - 2, "{motion:?}");
                }
            }
        }
    }
}
