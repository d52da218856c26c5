//! The text format of a map: a name, a legend and the rows, with a blank line between them.
//!
//! A legend line is a letter, a role, a theme and a name. In the rows a letter is floor of that place, and the other
//! characters are the [`SOLIDS`] and the two markers. A marker stands on floor of the place to its left.

use super::{MAX_NAME_CHARS, MAX_SIDE_TILES, MAX_TEXT_BYTES, Map, MapError, Place, Role};
use crate::engine::geometry::Vec2;
use crate::engine::grid::{Grid, Tile};
use crate::shooter::rules::TEAM_SIZE;
use std::sync::OnceLock;

const SPAWN_MARKER: char = '@';
const ORB_MARKER: char = '*';
const FLOOR_HEIGHT: char = '0';

/// One kind of solid tile: its character in a map's text, in [`Map::rows`] and in [`Map::heights`].
struct Solid {
    in_text: char,
    in_rows: char,
    height: char,
}

const BUILDING: Solid = Solid { in_text: '#', in_rows: '#', height: '#' };
const PILLAR: Solid = Solid { in_text: '=', in_rows: '=', height: '#' };
const CRATE: Solid = Solid { in_text: 'x', in_rows: 'x', height: '2' };
const TALL_CRATE: Solid = Solid { in_text: 'X', in_rows: 'x', height: '3' };
const SOLIDS: [Solid; 4] = [BUILDING, PILLAR, CRATE, TALL_CRATE];

impl Map {
    /// Checks only that the text is well formed. [`Map::load`] is the way in for a map that will be played.
    pub(crate) fn parse(text: &str) -> Result<Self, MapError> {
        if text.len() > MAX_TEXT_BYTES {
            return Err(MapError::TextTooLong);
        }
        let lines: Vec<&str> = text.trim_start_matches('\u{feff}').lines().map(str::trim).collect();
        let sections: Vec<&[&str]> = lines.split(|line| line.is_empty()).filter(|lines| !lines.is_empty()).collect();
        let [[name], legend, drawing] = sections[..] else { return Err(MapError::Sections) };
        let name = parse_name(name)?;
        let mut places = parse_legend(legend)?;
        let (columns, row_count) = measure(drawing)?;
        let Drawing { rows, heights, spawns, orbs } = parse_drawing(drawing, &places)?;

        let letter_at = |tile: Tile| char::from(rows[tile.row as usize].as_bytes()[tile.column as usize]);
        let role_at = |tile| places.iter().find(|place| place.letter == letter_at(tile)).map(|place| place.role);
        let grid = Grid::new(columns, row_count, |tile| role_at(tile).is_none());
        let spawn_zones = [Role::AttackSpawnZone, Role::DefenceSpawnZone]
            .map(|role| Grid::new(columns, row_count, |tile| role_at(tile) != Some(role)));
        if let Some(&stray) = spawns.iter().find(|&&spawn| spawn_zones.iter().all(|zone| zone.is_solid(spawn))) {
            return Err(MapError::SpawnOutsideZone(stray));
        }
        let spawns = spawn_zones.each_ref().map(|zone| {
            spawns.iter().filter(|&&spawn| !zone.is_solid(spawn)).map(|spawn| spawn.centre()).collect::<Vec<_>>()
        });
        for place in &mut places {
            let tiles: Vec<Tile> = grid.tiles().filter(|&tile| letter_at(tile) == place.letter).collect();
            place.centre = centre_of(&tiles).ok_or_else(|| MapError::EmptyPlace(place.name.clone()))?;
        }

        expect_count("attacker spawns", TEAM_SIZE, spawns[0].len())?;
        expect_count("defender spawns", TEAM_SIZE, spawns[1].len())?;
        expect_count("orbs", 2, orbs.len())?;
        expect_count("sites", 2, places.iter().filter(|place| place.role == Role::Site).count())?;
        Ok(Self { name, rows, heights, places, orbs, grid, spawn_zones, spawns, precomputed: OnceLock::new() })
    }
}

fn expect_count(what: &'static str, expected: usize, found: usize) -> Result<(), MapError> {
    if found == expected { Ok(()) } else { Err(MapError::Count { what, expected, found }) }
}

fn solid(in_text: char) -> Option<Solid> {
    SOLIDS.into_iter().find(|solid| solid.in_text == in_text)
}

fn parse_name(name: &str) -> Result<String, MapError> {
    if name.chars().count() > MAX_NAME_CHARS || name.contains(char::is_control) {
        return Err(MapError::Name(name.to_owned()));
    }
    Ok(name.to_owned())
}

fn parse_legend(lines: &[&str]) -> Result<Vec<Place>, MapError> {
    let mut places: Vec<Place> = Vec::new();
    for line in lines {
        let place = parse_place(line)?;
        if places.iter().any(|earlier| earlier.letter == place.letter) {
            return Err(MapError::DuplicateLetter(place.letter));
        }
        places.push(place);
    }
    Ok(places)
}

fn parse_place(line: &str) -> Result<Place, MapError> {
    let malformed = || MapError::Legend(line.to_owned());
    let words: Vec<&str> = line.split_whitespace().collect();
    let [letter, role, theme, name @ ..] = &words[..] else { return Err(malformed()) };
    let (Ok(letter), Ok(role)) = (letter.parse::<char>(), role.parse()) else { return Err(malformed()) };
    if !letter.is_ascii_alphabetic() || solid(letter).is_some() || name.is_empty() {
        return Err(malformed());
    }
    Ok(Place { letter, name: parse_name(&name.join(" "))?, role, theme: parse_name(theme)?, centre: Vec2::ZERO })
}

/// The drawing's columns and rows. It has at least one line.
fn measure(drawing: &[&str]) -> Result<(i32, i32), MapError> {
    let (columns, rows) = (drawing[0].chars().count(), drawing.len());
    if columns.max(rows) > MAX_SIDE_TILES as usize {
        return Err(MapError::TooLarge { columns, rows });
    }
    match (1..).zip(drawing.iter().map(|line| line.chars().count())).find(|&(_, found)| found != columns) {
        Some((row, found)) => Err(MapError::UnevenRow { row, found, expected: columns }),
        None => Ok((columns as i32, rows as i32)),
    }
}

#[derive(Default)]
struct Drawing {
    rows: Vec<String>,
    heights: Vec<String>,
    spawns: Vec<Tile>,
    orbs: Vec<Vec2>,
}

fn parse_drawing(lines: &[&str], places: &[Place]) -> Result<Drawing, MapError> {
    let is_floor = |letter: &char| places.iter().any(|place| place.letter == *letter);
    let mut drawing = Drawing::default();
    for (row, line) in (0..).zip(lines) {
        let (mut letters, mut heights) = (String::new(), String::new());
        for (column, found) in (0..).zip(line.chars()) {
            let tile = Tile::new(column, row);
            let floor_on_left = || letters.chars().next_back().filter(is_floor).ok_or(MapError::MarkerOffFloor(tile));
            let (letter, height) = match (found, solid(found)) {
                (_, Some(solid)) => (solid.in_rows, solid.height),
                (SPAWN_MARKER, _) => {
                    drawing.spawns.push(tile);
                    (floor_on_left()?, FLOOR_HEIGHT)
                }
                (ORB_MARKER, _) => {
                    drawing.orbs.push(tile.centre());
                    (floor_on_left()?, FLOOR_HEIGHT)
                }
                _ if is_floor(&found) => (found, FLOOR_HEIGHT),
                _ => return Err(MapError::UnknownTile { tile, found }),
            };
            letters.push(letter);
            heights.push(height);
        }
        drawing.rows.push(letters);
        drawing.heights.push(heights);
    }
    Ok(drawing)
}

/// The centre of the tile that is nearest the centroid of them all.
fn centre_of(tiles: &[Tile]) -> Option<Vec2> {
    let count = tiles.len() as i64;
    let centroid = tiles.iter().fold(Vec2::ZERO, |sum, tile| sum + tile.centre().scaled(1, count));
    tiles.iter().map(|tile| tile.centre()).min_by_key(|centre| centre.distance(centroid))
}
