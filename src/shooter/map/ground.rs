//! Turns the heights into terrain: the ground under each tile, the stairs, and the cover that stands on it.

use super::MAX_GROUND_LEVEL;
use super::drawing::{Drawing, first_uses};
use super::format::solid;
use super::layer::Layer;
use super::names::describe;
use super::problem::{Problems, counted};
use super::tile_rows::{cover_cell, uphill_of};
use crate::engine::flood_fill::patches;
use crate::engine::grid::Tile;
use crate::engine::terrain::{Cell, Shape, Terrain};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Fault {
    UnknownHeight,
    StairsWithoutFoot,
    StairsTooHigh,
    CoverOnStairs,
}

pub struct Ground {
    /// A faulty tile is flat, at the level of a tile beside it.
    pub terrain: Terrain,
    faults: Layer<Option<Fault>>,
}

impl Ground {
    pub fn read(Drawing { tiles, heights, .. }: &Drawing) -> Self {
        let mut faults = Layer::new(tiles.columns, tiles.rows, |_| None);
        let cells = Layer::new(tiles.columns, tiles.rows, |tile| {
            let solid = solid(tiles[tile]);
            if solid.is_some_and(|solid| solid.levels.is_none()) {
                return Cell::WALL;
            }
            let is_covered_stairs = solid.is_some() && uphill_of(heights[tile]).is_some();
            let bare = if is_covered_stairs { Err(Fault::CoverOnStairs) } else { bare_ground(heights, tile) };
            let bare = bare.unwrap_or_else(|fault| {
                faults.set(tile, Some(fault));
                Cell::floor(tile.neighbours().into_iter().filter_map(|other| level(heights, other)).min().unwrap_or(0))
            });
            solid.and_then(|solid| Some(cover_cell(solid.material, bare.top, solid.levels?))).unwrap_or(bare)
        });
        Self { terrain: Terrain::new(tiles.columns, tiles.rows, |tile| cells[tile]), faults }
    }

    /// Reports each faulty patch of ground. Returns whether there are none.
    pub fn check(&self, drawing: &Drawing, problems: &mut Problems) -> bool {
        let faulty = self.faults.tiles_where(|fault| fault.is_some());
        // The edge should have no ground at all, and another check says so.
        let with_fault =
            |fault| faulty.filter(|tile| self.faults[tile] == Some(fault) && !self.faults.is_on_edge(tile));
        let unknown = with_fault(Fault::UnknownHeight);
        let uses = first_uses(unknown.iter().map(|tile| (tile, drawing.heights[tile])));
        problems.add_each(uses, |(tile, found, count)| {
            drawing.at_height(tile).error(format!(
                "The heights have {} on {} of floor or cover. Write a level from 0 to {MAX_GROUND_LEVEL}, or ^ v < > for stairs.",
                describe(found),
                counted(count, "tile")
            ))
        });

        // Stairs that start from an unknown height are not a second mistake.
        let beside_unknown = unknown.grown_within(&faulty);
        let too_high = format!("These stairs climb above level {MAX_GROUND_LEVEL}. Shorten them, or start them lower.");
        for (fault, message) in [
            (
                Fault::StairsWithoutFoot,
                "These stairs have no flat ground at their foot, behind the arrow. Put floor there, or turn them to point uphill.",
            ),
            (Fault::StairsTooHigh, &too_high),
            (Fault::CoverOnStairs, "Cover cannot stand on stairs. Move it, or make the ground under it flat."),
        ] {
            let mut patches = patches(&with_fault(fault));
            patches.retain(|patch| !patch.iter().any(|&tile| beside_unknown.contains(tile)));
            problems.add_each(patches, |patch| drawing.at_height(patch[0]).error(message));
        }
        faulty.count() == 0
    }
}

fn level(heights: &Layer<char>, tile: Tile) -> Option<u8> {
    heights.get(tile)?.to_digit(u32::from(MAX_GROUND_LEVEL) + 1).map(|level| level as u8)
}

/// The floor or stairs on a tile. A flight of stairs starts from the level of the tile at its foot.
fn bare_ground(heights: &Layer<char>, tile: Tile) -> Result<Cell, Fault> {
    let found = heights[tile];
    let Some(uphill) = uphill_of(found) else {
        return level(heights, tile).map(Cell::floor).ok_or(Fault::UnknownHeight);
    };
    let (east, south) = uphill.step();
    let below = |steps: u8| tile.offset(-east * i32::from(steps + 1), -south * i32::from(steps + 1));
    let stairs_below =
        (0..MAX_GROUND_LEVEL).take_while(|&steps| heights.get(below(steps)) == Some(found)).count() as u8;
    match level(heights, below(stairs_below)) {
        Some(level) if level + stairs_below < MAX_GROUND_LEVEL => Ok(Cell::stairs(level + stairs_below, uphill)),
        None if stairs_below < MAX_GROUND_LEVEL => Err(Fault::StairsWithoutFoot),
        _ => Err(Fault::StairsTooHigh),
    }
}

/// Whether a tile is a lip. Of two tiles of floor that cannot be walked both ways, it is the flat one, or the higher.
pub fn is_lip(terrain: &Terrain, tile: Tile) -> bool {
    let cell = terrain.cell(tile);
    cell.shape == Shape::Floor
        && tile.neighbours().into_iter().any(|neighbour| {
            let other = terrain.cell(neighbour);
            match other.shape {
                Shape::Floor => other.top < cell.top,
                Shape::Stairs(_) => !terrain.can_walk(tile, neighbour),
                _ => false,
            }
        })
}
