//! Whether players can get everywhere on a map, and nowhere off it.

use super::Checker;
use crate::engine::flood_fill::{areas, flood, patches};
use crate::engine::grid::Tile;
use crate::engine::terrain::{LEVEL, Terrain};
use crate::engine::tile_set::TileSet;
use crate::shooter::map::problem::counted;
use crate::shooter::map::tile_rows::BUILDING;

impl Checker<'_> {
    pub(super) fn check_edge(&mut self) {
        let (drawing, tiles) = (&self.source.drawing, &self.source.drawing.tiles);
        let gaps =
            TileSet::from_fn(tiles.columns, tiles.rows, |tile| tiles[tile] != BUILDING && tiles.is_on_edge(tile));
        self.problems.add_each(patches(&gaps), |gap| {
            let length = counted(gap.len(), "tile");
            drawing.at(gap[0]).error(format!("The edge of the map is open here for {length}. Close it with buildings."))
        });
    }

    /// A program that knows only the letters in `map.rows` must get everywhere, and a player must get out of anywhere.
    pub(super) fn check_reach(&mut self) -> bool {
        let (terrain, floor) = (&self.map.terrain, self.map.grid.open());
        let are_heights_sound = self.source.is_ground_sound && self.check_stairs_meet();
        let cut_off = all_but_largest(areas(floor, |from, to| !are_heights_sound || terrain.can_walk(from, to)));
        let drawing = &self.source.drawing;
        let is_cut_off = self.problems.add_each(cut_off, |area| {
            let size = counted(area.len(), "tile");
            let inside = floor.with_only(area.iter().copied());
            let touches_other_floor =
                |tile: &&Tile| tile.neighbours().into_iter().any(|other| floor.contains(other) && !inside.contains(other));
            match area.iter().find(touches_other_floor) {
                Some(&ledge) => drawing.at_height(ledge).error(format!(
                    "This floor ({size}) is at another height from the floor beside it. Join them with stairs, one tile for each level, or level them."
                )),
                None => drawing.at(area[0]).error(format!(
                    "This floor ({size}) is walled off from the rest. Open a way to it, or fill it with buildings."
                )),
            }
        });
        if !are_heights_sound {
            return false;
        }
        self.check_traps();
        !is_cut_off && self.check_walkways_join()
    }

    fn check_stairs_meet(&mut self) -> bool {
        let (terrain, walkways) = (&self.map.terrain, &self.walkways);
        let mismatched = walkways.filter(|tile| {
            tile.neighbours().into_iter().any(|other| walkways.contains(other) && !terrain.can_walk(tile, other))
        });
        !self.problems.add_each(patches(&mismatched), |patch| {
            self.source.drawing.at_height(patch[0]).error(
                "These stairs do not line up with the stairs beside them. Make them rise the same way from the same level, or put a wall between.",
            )
        })
    }

    fn check_walkways_join(&mut self) -> bool {
        !self.problems.add_each(all_but_largest(patches(&self.walkways)), |area| {
            self.source.drawing.at(area[0]).error(format!(
                "The only way to this floor ({}) is along the edge of a drop or the side of stairs. Widen the way, or put a wall along the edge.",
                counted(area.len(), "tile")
            ))
        })
    }

    fn check_traps(&mut self) {
        let terrain = &self.map.terrain;
        let is_cover = |tile| !terrain.cell(tile).is_wall() && !terrain.is_floor(tile);
        let mut traps = TileSet::from_fn(terrain.columns(), terrain.rows(), is_cover);
        let beside_cover = traps.grown_within(self.map.grid.open()).iter().collect();
        flood(beside_cover, &mut traps, |exit, cover| can_jump(terrain, cover, exit));
        self.problems.add_each(patches(&traps), |trap| {
            self.source.drawing.at(trap[0]).error(
                "A player who lands on this cover could not get off it. Put floor beside it, or make it a building.",
            )
        });
    }
}

/// The largest area is taken to be the map, and the others to be cut off from it.
fn all_but_largest(mut areas: Vec<Vec<Tile>>) -> Vec<Vec<Tile>> {
    if let Some(largest) = (0..areas.len()).rev().max_by_key(|&index| areas[index].len()) {
        areas.remove(largest);
    }
    areas
}

/// A jump gains one level.
fn can_jump(terrain: &Terrain, from: Tile, to: Tile) -> bool {
    terrain.rise_across(from, to).iter().any(|&rise| rise <= LEVEL)
}
