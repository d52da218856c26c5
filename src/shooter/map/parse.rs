//! The text format of a map: a name, a legend, the rows and optionally the [`Ground`], with a blank line between them.
//!
//! A legend line is a letter, a role, a theme and a name. In the rows a letter is floor of that place, and the other
//! characters are the [`SOLIDS`] and the two markers. A marker stands on floor of the place to its left.

use super::ground::{Ground, is_lip};
use super::tile_rows::{BUILDING, METAL, PILLAR, STONE, WOOD, cover_cell};
use super::{MAX_NAME_CHARS, MAX_SIDE_TILES, MAX_TEXT_BYTES, Map, MapError, Place, Role, TileRows};
use crate::engine::geometry::Vec2;
use crate::engine::grid::{Grid, Tile};
use crate::engine::terrain::{Cell, Shape, Terrain};
use crate::shooter::rules::mode::Mode;
use std::sync::OnceLock;

const SPAWN_MARKER: char = '@';
const ORB_MARKER: char = '*';

/// One kind of tile that is not floor: its character in a map's text and in [`TileRows::rows`].
struct Solid {
    in_text: char,
    in_rows: char,
    /// How far it stands above the ground. None is endlessly high.
    levels: Option<u8>,
}

const SOLIDS: [Solid; 7] = [
    Solid { in_text: '#', in_rows: BUILDING, levels: None },
    Solid { in_text: '=', in_rows: PILLAR, levels: None },
    Solid { in_text: '-', in_rows: WOOD, levels: Some(1) },
    Solid { in_text: 'x', in_rows: WOOD, levels: Some(2) },
    Solid { in_text: 'X', in_rows: WOOD, levels: Some(3) },
    Solid { in_text: '%', in_rows: METAL, levels: Some(2) },
    Solid { in_text: '+', in_rows: STONE, levels: Some(1) },
];

impl Map {
    /// Checks only that the text is well formed. [`Map::load`] is the way in for a map that will be played.
    pub(crate) fn parse(text: &str) -> Result<Self, MapError> {
        if text.len() > MAX_TEXT_BYTES {
            return Err(MapError::TextTooLong);
        }
        let lines: Vec<&str> = text.trim_start_matches('\u{feff}').lines().map(str::trim).collect();
        let sections: Vec<&[&str]> = lines.split(|line| line.is_empty()).filter(|lines| !lines.is_empty()).collect();
        let (header, legend, drawing, ground) = match sections[..] {
            [header, legend, drawing] => (header, legend, drawing, &[][..]),
            [header, legend, drawing, ground] => (header, legend, drawing, ground),
            _ => return Err(MapError::Sections),
        };
        let (name, mode) = parse_header(header)?;
        let mut places = parse_legend(legend)?;
        let (columns, row_count) = measure(drawing)?;
        let has_same_shape = |line: &&str| line.chars().count() == columns as usize;
        if !ground.is_empty() && (ground.len() != drawing.len() || !ground.iter().all(has_same_shape)) {
            return Err(MapError::GroundShape { columns, rows: row_count });
        }
        let Drawing { tiles: drawn, spawns, orbs } = parse_drawing(drawing, &Ground::new(ground), &places)?;

        let drawn_at = |tile: Tile| drawn[(tile.row * columns + tile.column) as usize];
        let letter_at = |tile| drawn_at(tile).0;
        let terrain = Terrain::new(columns, row_count, |tile| drawn_at(tile).1);
        let tiles = TileRows::new(&terrain, letter_at, |tile| is_lip(&terrain, tile));
        let role_at = |tile| places.iter().find(|place| place.letter == letter_at(tile)).map(|place| place.role);
        let grid = Grid::new(columns, row_count, |tile| role_at(tile).is_none());
        let spawn_zones = [Role::AttackSpawnZone, Role::DefenceSpawnZone]
            .map(|role| Grid::new(columns, row_count, |tile| role_at(tile) != Some(role)));
        let spawn_terrains = spawn_zones.each_ref().map(|zone| {
            Terrain::new(columns, row_count, |tile| if zone.is_solid(tile) { Cell::WALL } else { terrain.cell(tile) })
        });
        if let Some(&lip) = spawns.iter().find(|&&spawn| tiles.is_lip(spawn)) {
            return Err(MapError::SpawnOnLip(lip));
        }
        if let Some(&stray) = spawns.iter().find(|&&spawn| spawn_zones.iter().all(|zone| zone.is_solid(spawn))) {
            return Err(MapError::SpawnOutsideZone(stray));
        }
        let spawns = spawn_zones.each_ref().map(|zone| {
            spawns.iter().filter(|&&spawn| !zone.is_solid(spawn)).map(|spawn| spawn.centre()).collect::<Vec<_>>()
        });
        for place in &mut places {
            let floor: Vec<Tile> = grid.tiles().filter(|&tile| letter_at(tile) == place.letter).collect();
            place.centre = centre_of(&floor, &tiles).ok_or_else(|| MapError::EmptyPlace(place.name.clone()))?;
        }

        let precomputed = OnceLock::new();
        let map = Self {
            name,
            text: text.into(),
            mode,
            tiles,
            places,
            orbs,
            grid,
            terrain,
            spawn_zones,
            spawn_terrains,
            spawns,
            precomputed,
        };
        map.check_mode()?;
        Ok(map)
    }
}

/// The name, and on an optional second line the mode that the map is made for.
fn parse_header(lines: &[&str]) -> Result<(String, Mode), MapError> {
    let (name, mode) = match lines {
        [name] => (name, Mode::Spike),
        [name, line] => {
            let wanted = line.strip_prefix("mode:").ok_or(MapError::Sections)?.trim();
            let mode = Mode::ALL.iter().find(|mode| mode.to_string() == wanted);
            (name, *mode.ok_or_else(|| MapError::UnknownMode(wanted.to_owned()))?)
        }
        _ => return Err(MapError::Sections),
    };
    Ok((parse_name(name)?, mode))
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
    /// Row by row, each tile's character in [`TileRows::floor`], and its cell.
    tiles: Vec<(char, Cell)>,
    spawns: Vec<Tile>,
    orbs: Vec<Vec2>,
}

fn parse_drawing(lines: &[&str], ground: &Ground, places: &[Place]) -> Result<Drawing, MapError> {
    let is_floor = |letter: &char| places.iter().any(|place| place.letter == *letter);
    let mut drawing = Drawing::default();
    for (row, line) in (0..).zip(lines) {
        let mut on_left = None;
        for (column, found) in (0..).zip(line.chars()) {
            let tile = Tile::new(column, row);
            let floor_on_left = || on_left.filter(is_floor).ok_or(MapError::MarkerOffFloor(tile));
            let (symbol, cell) = match (found, solid(found)) {
                (_, Some(solid)) => (solid.in_rows, solid_cell(&solid, tile, ground)?),
                (SPAWN_MARKER, _) => {
                    drawing.spawns.push(tile);
                    (floor_on_left()?, ground.cell(tile)?)
                }
                (ORB_MARKER, _) => {
                    drawing.orbs.push(tile.centre());
                    (floor_on_left()?, ground.cell(tile)?)
                }
                _ if is_floor(&found) => (found, ground.cell(tile)?),
                _ => return Err(MapError::UnknownTile { tile, found }),
            };
            on_left = Some(symbol);
            drawing.tiles.push((symbol, cell));
        }
    }
    Ok(drawing)
}

fn solid_cell(solid: &Solid, tile: Tile, ground: &Ground) -> Result<Cell, MapError> {
    let Some(levels) = solid.levels else { return Ok(Cell::WALL) };
    match ground.cell(tile)? {
        Cell { shape: Shape::Floor, top, .. } => Ok(cover_cell(solid.in_rows, top, levels)),
        _ => Err(MapError::CoverOnStairs(tile)),
    }
}

/// The centre of the tile that is nearest the centroid of them all. It is a lip only if they all are.
fn centre_of(tiles: &[Tile], rows: &TileRows) -> Option<Vec2> {
    let count = tiles.len() as i64;
    let centroid = tiles.iter().fold(Vec2::ZERO, |sum, tile| sum + tile.centre().scaled(1, count));
    tiles.iter().min_by_key(|&&tile| (rows.is_lip(tile), tile.centre().distance(centroid))).map(|tile| tile.centre())
}
