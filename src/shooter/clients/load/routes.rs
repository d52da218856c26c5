//! Pathfinding for scripted players: a flow field to each named place, computed once for each map.

use crate::engine::geometry::{Angle, Vec2};
use crate::engine::grid::Tile;
use crate::engine::terrain::Terrain;
use crate::shooter::protocol::MapLayout;
use std::collections::{HashMap, VecDeque};
use std::rc::Rc;

#[derive(Default)]
pub struct RouteCache(HashMap<String, Rc<Routes>>);

impl RouteCache {
    pub fn routes(&mut self, map: MapLayout) -> Rc<Routes> {
        self.0.entry(map.name.to_string()).or_insert_with(|| Rc::new(Routes::new(&map))).clone()
    }
}

/// By place, the next tile on the way there from each other tile.
pub struct Routes(Vec<HashMap<Tile, Tile>>);

impl Routes {
    fn new(map: &MapLayout) -> Self {
        let terrain = map.terrain();
        Self(map.places.iter().map(|place| steps_towards(Tile::at(place.centre), &terrain)).collect())
    }

    /// None on arrival. `goal` is taken modulo the number of places.
    pub fn heading(&self, from: Vec2, goal: usize) -> Option<Angle> {
        let next = self.0[goal.checked_rem(self.0.len())?].get(&Tile::at(from))?;
        Some(from.angle_to(next.centre()))
    }
}

fn steps_towards(goal: Tile, terrain: &Terrain) -> HashMap<Tile, Tile> {
    let (mut steps, mut frontier) = (HashMap::new(), VecDeque::from([goal]));
    while let Some(tile) = frontier.pop_front() {
        for neighbour in tile.neighbours() {
            if neighbour != goal && terrain.can_walk(neighbour, tile) && !steps.contains_key(&neighbour) {
                steps.insert(neighbour, tile);
                frontier.push_back(neighbour);
            }
        }
    }
    steps
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::movement::{Motion, Steering, step_movement};
    use crate::shooter::map::Map;
    use crate::shooter::rules::seconds;
    use crate::shooter::rules::weapons::Weapon;

    #[test]
    fn a_body_that_follows_the_routes_reaches_each_place_of_each_map_in_turn() {
        for map in Map::built_in() {
            let (routes, speed) = (Routes::new(&MapLayout::of(map)), Weapon::Classic.spec().speed);
            let mut motion = Motion::standing_at(map.terrain.surface(map.places[0].centre));
            for (goal, place) in map.places.iter().enumerate() {
                for _ in 0..seconds(60) {
                    let Some(yaw) = routes.heading(motion.position, goal) else { break };
                    let steering = Steering { yaw, forward: 1, ..Steering::default() };
                    motion = step_movement(motion, steering, speed, &map.terrain, &[]);
                }
                assert_eq!(Tile::at(motion.position), Tile::at(place.centre), "{} on {}", place.name, map.name);
            }
        }
    }
}
