//! The rows and the heights of a map's text, as two rectangles of characters of the same size.

use super::MAX_SIDE_TILES;
use super::format::{ORB_MARKER, SPAWN_MARKER, is_place_letter, solid};
use super::layer::Layer;
use super::legend::Legend;
use super::names::describe;
use super::problem::{Location, Problems, counted};
use super::sections::Line;
use super::tile_rows::BUILDING;
use crate::engine::grid::Tile;
use std::cmp::Reverse;
use std::collections::BTreeMap;

const MAX_SIDE: usize = MAX_SIDE_TILES as usize;

/// Short rows are filled out, and what is over the size limit is cut off.
pub struct Drawing<'a> {
    pub tiles: Layer<char>,
    /// All level 0 if the text has none.
    pub heights: Layer<char>,
    /// Whether each was written as a rectangle of the right size. If not, its tiles may be out of place.
    pub are_tiles_aligned: bool,
    pub are_heights_aligned: bool,
    row_lines: &'a [Line<'a>],
    height_lines: &'a [Line<'a>],
}

impl<'a> Drawing<'a> {
    /// There is at least one row.
    pub fn read(row_lines: &'a [Line<'a>], height_lines: &'a [Line<'a>], problems: &mut Problems) -> Self {
        let width = usual_width(row_lines);
        let are_tiles_aligned =
            check_size(row_lines, width, problems) && check_widths(row_lines, width, "the other rows have", problems);
        let are_heights_aligned = height_lines.is_empty()
            || (width <= MAX_SIDE && check_heights_shape(height_lines, width, row_lines.len(), problems));

        let columns = row_lines.iter().map(Line::width).max().unwrap_or(1).min(MAX_SIDE) as i32;
        let mut tiles = Layer::new(columns, row_lines.len().min(MAX_SIDE) as i32, |_| BUILDING);
        write_lines(&mut tiles, row_lines);
        let mut heights = Layer::new(columns, tiles.rows, |tile| if tiles[tile] == BUILDING { BUILDING } else { '0' });
        write_lines(&mut heights, height_lines);
        Self { tiles, heights, are_tiles_aligned, are_heights_aligned, row_lines, height_lines }
    }

    /// Where a tile is in the rows.
    pub fn at(&self, tile: Tile) -> Location {
        locate(self.row_lines, tile)
    }

    /// Where a tile is in the heights.
    pub fn at_height(&self, tile: Tile) -> Location {
        locate(if self.height_lines.is_empty() { self.row_lines } else { self.height_lines }, tile)
    }

    /// For a problem that is on no one tile.
    pub fn start(&self) -> Location {
        self.row_lines[0].at(0)
    }

    /// Reports each character that is not a tile, once however often it is used. Returns whether there are none.
    pub fn check_characters(&self, legend: &Legend, problems: &mut Problems) -> bool {
        let mut is_known = [false; 128];
        for character in (0..128).map(char::from) {
            is_known[character as usize] = solid(character).is_some()
                || [SPAWN_MARKER, ORB_MARKER].contains(&character)
                || legend.place(character).is_some()
                || legend.was_refused(character);
        }
        let unknown = self.tiles.iter().filter(|&(_, found)| match is_known.get(found as usize) {
            Some(is_known) => !is_known,
            None => !legend.was_refused(found),
        });
        !problems.add_each(first_uses(unknown), |(tile, found, count)| {
            let (name, uses) = (describe(found), counted(count, "tile"));
            self.at(tile).error(if is_place_letter(found) {
                format!("The legend has no place {name}, which is on {uses}. Add a line such as \"{found} lane plaza Yard\", or use another letter.")
            } else {
                format!("The rows have {name} on {uses}. Use a place's letter, a solid (# = - x X % +), @ for a spawn or * for an orb.")
            })
        })
    }
}

/// Each different character with its first tile and its count, in the order of the text.
pub fn first_uses(tiles: impl Iterator<Item = (Tile, char)>) -> Vec<(Tile, char, usize)> {
    let mut uses = BTreeMap::new();
    for (tile, character) in tiles {
        uses.entry(character).or_insert((tile, character, 0)).2 += 1;
    }
    let mut uses: Vec<_> = uses.into_values().collect();
    uses.sort_by_key(|(tile, ..)| (tile.row, tile.column));
    uses
}

fn locate(lines: &[Line], tile: Tile) -> Location {
    let line = lines[(tile.row as usize).min(lines.len() - 1)];
    Location { tile: Some(tile), ..line.at((tile.column as usize).min(line.width())) }
}

fn write_lines(layer: &mut Layer<char>, lines: &[Line]) {
    for (row, line) in (0..layer.rows).zip(lines) {
        for (column, character) in (0..layer.columns).zip(line.text.chars()) {
            layer.set(Tile::new(column, row), character);
        }
    }
}

/// The most common width, so that a first row of the wrong length does not make all the others wrong.
fn usual_width(lines: &[Line]) -> usize {
    let mut counts = BTreeMap::new();
    for (index, line) in lines.iter().enumerate() {
        counts.entry(line.width()).or_insert((0, Reverse(index))).0 += 1;
    }
    counts.into_iter().max_by_key(|&(_, count)| count).map_or(0, |(width, _)| width)
}

fn check_size(rows: &[Line], width: usize, problems: &mut Problems) -> bool {
    let too_many = |count: usize, noun| {
        let excess = counted(count - MAX_SIDE, noun);
        format!("The map has {count} {noun}s, and the most is {MAX_SIDE}. Remove {excess}.")
    };
    if let Some(wide) = rows.iter().find(|row| row.width() == width && width > MAX_SIDE) {
        problems.add(wide.at(MAX_SIDE).error(too_many(width, "column")));
    }
    if let Some(extra) = rows.get(MAX_SIDE) {
        problems.add(extra.at(0).error(too_many(rows.len(), "row")));
    }
    width.max(rows.len()) <= MAX_SIDE
}

fn check_widths(lines: &[Line], width: usize, others_have: &str, problems: &mut Problems) -> bool {
    let uneven = (0..MAX_SIDE_TILES).zip(lines).filter(|(_, line)| line.width() != width);
    !problems.add_each(uneven, |(row, line)| {
        let found = line.width();
        let tile = Some(Tile::new(found.min(width - 1) as i32, row));
        let mend = if found < width { "Add" } else { "Remove" };
        Location { tile, ..line.at(found.min(width)) }.error(format!(
            "This row has {}, and {others_have} {width}. {mend} {}.",
            counted(found, "tile"),
            found.abs_diff(width)
        ))
    })
}

fn check_heights_shape(heights: &[Line], width: usize, rows: usize, problems: &mut Problems) -> bool {
    let found = (usual_width(heights), heights.len());
    if found == (width, rows) {
        return check_widths(heights, width, "the map's rows have", problems);
    }
    problems.add(heights[0].at(0).error(format!(
        "The heights are {} by {}, and the rows are {width} by {rows}. Make them the same shape, or delete the heights for flat ground.",
        found.0, found.1
    )));
    false
}
