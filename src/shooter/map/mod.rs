//! Maps. Each is a text file in `builtin/`: a name, a legend and the rows, with a blank line between them.
//!
//! A legend line is a letter, a role, a theme and a name. In the rows a letter is floor of that place, `#` a building,
//! `=` a pillar and `x` a crate. `@` is a spawn and `*` an ult orb, each on the floor of the place to its left.

use super::rules::TEAM_SIZE;
use super::rules::round::Side;
use crate::engine::geometry::{Angle, Vec2, degrees, turned};
use crate::engine::grid::{Grid, TILE, Tile};
use serde::{Deserialize, Serialize};
use std::any::Any;
use std::sync::{Arc, LazyLock, OnceLock};

pub const COLUMNS: i32 = 60;
pub const ROWS: i32 = 38;
const SOLIDS: [char; 3] = ['#', '=', 'x'];

/// The public match plays these in turn.
pub static MAPS: LazyLock<Vec<Arc<Map>>> = LazyLock::new(|| {
    [include_str!("builtin/harbour.txt"), include_str!("builtin/bazaar.txt")]
        .map(|text| Arc::new(Map::parse(text).expect("the built-in maps are tested")))
        .into()
});

/// An index into a map's `places`.
pub type PlaceId = usize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::EnumString)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Role {
    AttackPen,
    DefencePen,
    Site,
    Lane,
}

impl Role {
    pub const fn pen(side: Side) -> Self {
        match side {
            Side::Attack => Self::AttackPen,
            Side::Defence => Self::DefencePen,
        }
    }
}

#[derive(Clone, Debug, Serialize)]
pub struct Place {
    pub letter: char,
    pub name: String,
    pub role: Role,
    /// Which materials the page draws it in.
    pub theme: String,
    /// The middle of the tile nearest the place's centre of area.
    pub centre: Vec2,
}

#[derive(Clone, Debug, Serialize)]
pub struct Map {
    pub name: String,
    /// Place letters and solids only.
    pub rows: Vec<String>,
    pub places: Vec<Place>,
    pub orbs: Vec<Vec2>,
    #[serde(skip)]
    pub grid: Grid,
    /// By side: the grid with everything outside that side's pen solid.
    #[serde(skip)]
    pens: [Grid; 2],
    #[serde(skip)]
    spawns: [Vec<Vec2>; 2],
    #[serde(skip)]
    precomputed: OnceLock<Arc<dyn Any + Send + Sync>>,
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum MapError {
    #[error("a map is a name, a legend and rows, with a blank line between them")]
    Parts,
    #[error("a legend line is a letter, a role (attack-pen, defence-pen, site or lane), a theme and a name: `{0}`")]
    Legend(String),
    #[error("a map is {COLUMNS} columns by {ROWS} rows")]
    Size,
    #[error("row {row}, column {column}: `{found}` is not a solid, a place in the legend, or a marker on one")]
    Tile { column: i32, row: i32, found: char },
    #[error("{0} has no floor")]
    Empty(String),
    #[error("a map has {wanted} {what}, not {found}")]
    Count { what: &'static str, wanted: usize, found: usize },
}

impl Map {
    /// The built-in map of this name, in any letter case.
    pub fn named(name: &str) -> Option<Arc<Self>> {
        MAPS.iter().find(|map| map.name.eq_ignore_ascii_case(name.trim())).cloned()
    }

    pub fn parse(text: &str) -> Result<Self, MapError> {
        let lines: Vec<&str> = text.lines().map(str::trim).collect();
        let parts: Vec<&[&str]> = lines.split(|line| line.is_empty()).filter(|part| !part.is_empty()).collect();
        let [[name], legend, drawn] = parts[..] else { return Err(MapError::Parts) };
        let mut places = legend.iter().map(|line| parse_place(line)).collect::<Result<Vec<_>, _>>()?;
        let Floor { rows, spawns, orbs } = parse_floor(drawn, &places)?;

        let letter_at = |tile: Tile| char::from(rows[tile.row as usize].as_bytes()[tile.column as usize]);
        let role_at = |tile| places.iter().find(|place| place.letter == letter_at(tile)).map(|place| place.role);
        let grid = Grid::new(COLUMNS, ROWS, |tile| role_at(tile).is_none());
        let pen_roles = [Role::AttackPen, Role::DefencePen].map(Some);
        let pens = pen_roles.map(|pen| Grid::new(COLUMNS, ROWS, |tile| role_at(tile) != pen));
        let spawns =
            pen_roles.map(|pen| spawns.iter().copied().filter(|&at| role_at(Tile::at(at)) == pen).collect::<Vec<_>>());
        for place in &mut places {
            let tiles: Vec<Tile> = grid.tiles().filter(|&tile| letter_at(tile) == place.letter).collect();
            place.centre = middle_of(&tiles).ok_or_else(|| MapError::Empty(place.name.clone()))?;
        }

        let sites = places.iter().filter(|place| place.role == Role::Site).count();
        for (what, wanted, found) in [
            ("attacker spawns", TEAM_SIZE, spawns[0].len()),
            ("defender spawns", TEAM_SIZE, spawns[1].len()),
            ("orbs", 2, orbs.len()),
            ("sites", 2, sites),
        ] {
            if found != wanted {
                return Err(MapError::Count { what, wanted, found });
            }
        }
        Ok(Self { name: (*name).to_owned(), rows, places, orbs, grid, pens, spawns, precomputed: OnceLock::new() })
    }

    /// What the bots precompute for this map. It is built on first use, shared by every match, and freed with the map.
    pub fn precomputed<T: Any + Send + Sync>(&self, build: impl FnOnce() -> T) -> Arc<T> {
        let stored = self.precomputed.get_or_init(|| Arc::new(build()));
        Arc::clone(stored).downcast().expect("a map stores one type of precomputed data")
    }

    pub fn place_of(&self, tile: Tile) -> Option<PlaceId> {
        let letter = *self.rows.get(tile.row as usize)?.as_bytes().get(tile.column as usize)?;
        self.places.iter().position(|place| place.letter == char::from(letter))
    }

    pub fn role_at(&self, point: Vec2) -> Option<Role> {
        self.place_of(Tile::at(point)).map(|place| self.places[place].role)
    }

    pub fn sites(&self) -> impl Iterator<Item = PlaceId> {
        (0..self.places.len()).filter(|&place| self.places[place].role == Role::Site)
    }

    /// Where a side may walk during the buy phase.
    pub fn pen(&self, side: Side) -> &Grid {
        &self.pens[side as usize]
    }

    pub fn spawns(&self, side: Side) -> &[Vec2] {
        &self.spawns[side as usize]
    }

    /// Bodies spawn facing the deepest view that is more than a slit, which is a way out of the pen.
    pub fn spawn_yaw(&self, spawn: Vec2) -> Angle {
        let reach = |yaw, aside| self.grid.reach(spawn, turned(yaw, aside), COLUMNS * TILE);
        let depth = |&yaw: &Angle| [-degrees(4), 0, degrees(4)].map(|aside| reach(yaw, aside)).into_iter().min();
        (0..=Angle::MAX).step_by(degrees(5) as usize).max_by_key(depth).unwrap_or_default()
    }
}

fn parse_place(line: &str) -> Result<Place, MapError> {
    let parse = || {
        let words: Vec<&str> = line.split_whitespace().collect();
        let [letter, role, theme, name @ ..] = &words[..] else { return None };
        let letter =
            letter.parse().ok().filter(|letter: &char| letter.is_ascii_alphabetic() && !SOLIDS.contains(letter))?;
        let (role, theme) = (role.parse().ok()?, (*theme).to_owned());
        (!name.is_empty()).then(|| Place { letter, name: name.join(" "), role, theme, centre: Vec2::ZERO })
    };
    parse().ok_or_else(|| MapError::Legend(line.to_owned()))
}

#[derive(Default)]
struct Floor {
    rows: Vec<String>,
    spawns: Vec<Vec2>,
    orbs: Vec<Vec2>,
}

fn parse_floor(drawn: &[&str], places: &[Place]) -> Result<Floor, MapError> {
    if drawn.len() != ROWS as usize || drawn.iter().any(|line| line.chars().count() != COLUMNS as usize) {
        return Err(MapError::Size);
    }
    let is_floor = |letter: &char| places.iter().any(|place| place.letter == *letter);
    let mut floor = Floor::default();
    for (row, line) in (0..).zip(drawn) {
        let mut letters = String::new();
        for (column, found) in (0..).zip(line.chars()) {
            let letter = if found == '@' || found == '*' {
                if found == '@' { &mut floor.spawns } else { &mut floor.orbs }.push(Tile::new(column, row).centre());
                letters.chars().next_back().filter(is_floor)
            } else {
                Some(found).filter(|letter| SOLIDS.contains(letter) || is_floor(letter))
            };
            letters.push(letter.ok_or(MapError::Tile { column, row, found })?);
        }
        floor.rows.push(letters);
    }
    Ok(floor)
}

fn middle_of(tiles: &[Tile]) -> Option<Vec2> {
    let count = tiles.len() as i64;
    let mean = tiles.iter().fold(Vec2::ZERO, |sum, tile| sum + tile.centre().scaled(1, count));
    tiles.iter().map(|tile| tile.centre()).min_by_key(|centre| centre.distance(mean))
}
