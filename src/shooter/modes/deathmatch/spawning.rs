//! Where a deathmatch player respawns: out of every enemy's sight, at a safe distance, and near enough for a fight.

use crate::engine::geometry::Vec2;
use crate::engine::grid::Tile;
use crate::engine::movement::EYE_HEIGHT;
use crate::shooter::rules::deathmatch::SAFE_SPAWN_DISTANCE;
use crate::shooter::rules::{SEATS, Seat, metres};
use crate::shooter::world::World;
use arrayvec::ArrayVec;
use rand::seq::SliceRandom;
use rand_pcg::Pcg32;

/// Spots from the safe distance up to this far from the nearest enemy are all equally good.
const IDEAL_DISTANCE_LIMIT: i32 = metres(22);
/// On a map with more floor than the first of these, which no built-in map has, only a random sample is judged.
const MAX_SPOTS_IN_FULL: usize = 1500;
const SAMPLED_SPOTS: usize = 500;

/// Spawns the player on the best spot that no enemy can see, or on the best of all if every spot is seen.
pub fn respawn(world: &mut World, seat: Seat, rng: &mut Pcg32) {
    let enemies: ArrayVec<Seat, SEATS> = world.teams.enemies(seat).filter(|&enemy| world.is_alive(enemy)).collect();
    let spots = spots_best_first(world, seat, &enemies, rng);
    let is_seen = |world: &World| enemies.iter().any(|&enemy| world.can_see_player(enemy, seat));
    // The body is put on each spot in turn, so that the visibility rule itself is the judge.
    let before = world.players[seat].clone();
    for &spot in &spots {
        // This cheap test rules out most spots that are seen.
        if enemies.iter().any(|&enemy| world.can_see_point(enemy, world.terrain.surface(spot).raised(EYE_HEIGHT))) {
            continue;
        }
        world.respawn(seat, spot);
        if !is_seen(world) {
            return;
        }
        world.players[seat].clone_from(&before);
    }
    world.respawn(seat, spots[0]);
}

/// The centres of floor tiles. Equally good ones are in random order.
fn spots_best_first(world: &World, seat: Seat, enemies: &[Seat], rng: &mut Pcg32) -> Vec<Vec2> {
    let position = |&other: &Seat| world.players[other].position();
    let teammates = world.teams.teammates(seat).filter(|&other| world.is_alive(other));
    let taken: ArrayVec<Tile, SEATS> = teammates.map(|other| Tile::at(position(&other))).collect();
    let mut spots: Vec<Vec2> = world.map.grid.open().centres().collect();
    if spots.len() > MAX_SPOTS_IN_FULL {
        spots = spots.partial_shuffle(rng, SAMPLED_SPOTS).0.to_vec();
    } else {
        spots.shuffle(rng);
    }
    spots.sort_by_cached_key(|&spot| {
        let nearest = enemies.iter().map(position).min_by_key(|&enemy| (enemy - spot).dot(enemy - spot));
        let distance = nearest.map_or(SAFE_SPAWN_DISTANCE, |enemy| enemy.distance(spot));
        let (too_near, too_far) = (SAFE_SPAWN_DISTANCE - distance, distance - IDEAL_DISTANCE_LIMIT);
        (too_near.max(0), taken.contains(&Tile::at(spot)), too_far.max(0))
    });
    spots
}
