//! Pairs of players on each built-in map, and whether the first is sent the second. `tests/js/exposure.test.js` draws
//! each pair, and requires that an enemy who is not sent would have covered no pixel.

use crate::committed::assert_committed;
use crate::terrain::random_standing_place;
use crate::vectors::lines;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use serde_json::{Value, json};
use val::engine::geometry::{UNIT, Vec2};
use val::engine::grid::{TILE, Tile};
use val::engine::movement::{Motion, PHYSICS, standing_place};
use val::engine::terrain::LEVEL;
use val::shooter::map::Map;
use val::shooter::rules::{MAX_PITCH, SEATS, Seat, Teams};
use val::shooter::world::World;

const CASES_PER_MAP: usize = 96;
/// One case in this many is in plain sight, which shows that the drawing test can see a body.
const SEEN_EVERY: usize = 8;
const VIEWER: Seat = 0;
const ENEMY: Seat = SEATS - 1;
const STEP: i32 = UNIT / 2;
const MAX_STEPS: usize = 400;

/// Puts a player anywhere that can be stood on, in any pose.
fn pose_at_random(rng: &mut Pcg32, world: &mut World, seat: Seat) {
    let feet = random_standing_place(rng, &world.terrain);
    let jump = if rng.random_ratio(1, 5) { rng.random_range(0..LEVEL) } else { 0 };
    let crouch = [0, PHYSICS.full_crouch, rng.random_range(0..=PHYSICS.full_crouch)][rng.random_range(0..3)];
    let player = &mut world.players[seat];
    player.spawn(feet, rng.random());
    player.pitch = rng.random_range(-MAX_PITCH..=MAX_PITCH);
    player.motion = Motion { z: feet.z + jump, airborne: jump > 0, crouch, ..player.motion };
}

/// Slides the enemy in a straight line until they are only just hidden, where a wrong verdict is most likely.
fn slide_out_of_sight(rng: &mut Pcg32, world: &mut World) -> bool {
    let step = Vec2::from_angle(rng.random(), STEP);
    let start = world.players[ENEMY].feet();
    let jump = start.z - standing_place(start.xy(), &world.terrain).z;
    for _ in 0..MAX_STEPS {
        let point = world.players[ENEMY].position() + step;
        if world.terrain.cell(Tile::at(point)).is_wall() {
            return false;
        }
        let feet = standing_place(point, &world.terrain);
        let motion = &mut world.players[ENEMY].motion;
        (motion.position, motion.z) = (feet.xy(), feet.z + jump);
        if !world.can_see_player(VIEWER, ENEMY) {
            return true;
        }
    }
    false
}

fn case(rng: &mut Pcg32, world: &mut World, is_sent: bool) -> Value {
    loop {
        pose_at_random(rng, world, VIEWER);
        pose_at_random(rng, world, ENEMY);
        if !world.can_see_player(VIEWER, ENEMY) || !is_sent && !slide_out_of_sight(rng, world) {
            continue;
        }
        let (eye, enemy) = (world.players[VIEWER].eye(), &world.players[ENEMY]);
        if eye.xy().within(TILE, enemy.position()) {
            continue;
        }
        let Motion { position, z, crouch, airborne, .. } = enemy.motion;
        return json!([
            eye.x,
            eye.y,
            eye.z,
            position.x,
            position.y,
            z,
            enemy.yaw,
            enemy.pitch,
            crouch,
            airborne,
            is_sent
        ]);
    }
}

#[test]
fn the_committed_exposure_vectors_are_current() {
    let maps = Map::built_in().map(|map| {
        let (mut rng, mut world) = (Pcg32::seed_from_u64(5), World::new(1, map, Teams::FIVE_A_SIDE));
        let cases = lines((0..CASES_PER_MAP).map(|index| case(&mut rng, &mut world, index % SEEN_EVERY == 0)));
        let tiles = &map.tiles;
        let layout = json!({
            "name": map.name, "floor": tiles.floor, "heights": tiles.heights, "cover": tiles.cover, "places": map.places,
        });
        format!("{{\"map\":{layout},\n\"cases\":{cases}}}")
    });
    assert_committed("tests/data/exposure-vectors.json", &format!("[{}]\n", maps.collect::<Vec<_>>().join(",\n")));
}
