//! Maps. A map is a value that is loaded from text at run time, and shared as an `Arc<Map>`.
//!
//! `inspect` is the way in. `source` parses the text, `build` makes the map, `check` decides whether it is playable and
//! fair, and `builtin/` holds the maps that come with val. `docs/maps.md` describes the format.

mod build;
mod check;
mod drawing;
pub mod file;
mod format;
mod ground;
mod header;
mod inspect;
mod layer;
mod layout;
mod legend;
mod library;
mod markers;
mod modes;
mod names;
pub mod picture;
mod problem;
mod sections;
mod source;
pub mod tile_rows;

pub use file::load_folder;
pub use format::{Format, format};
pub use inspect::Inspection;
pub use layout::MapLayout;
pub use legend::DraftPlace;
pub use library::MapLibrary;
pub use problem::{MAX_PROBLEMS, MapError, Problem, Severity};
pub use source::Draft;
pub use tile_rows::TileRows;

use super::rules::mode::Mode;
use super::rules::round::Side;
use crate::engine::geometry::{Angle, Vec2, degrees, turned};
use crate::engine::grid::{Grid, TILE, Tile};
use crate::engine::terrain::Terrain;
use crate::engine::tile_set::TileSet;
use serde::{Deserialize, Serialize};
use std::any::Any;
use std::sync::{Arc, LazyLock, OnceLock};

/// The most columns or rows in a map. Up to here a row of a [`TileSet`] is two words, which keeps the bots' table of
/// sight lines under 32 MiB, and the geometry's 64-bit products have room to spare: they overflow at 162.
pub const MAX_SIDE_TILES: i32 = 120;
/// A longer text is refused unread. The largest map needs about half of this.
pub const MAX_TEXT_BYTES: usize = 64 << 10;
/// The same text, saved as UTF-16.
pub const MAX_FILE_BYTES: usize = 2 * MAX_TEXT_BYTES + 2;
/// The highest ground, which is 6 m. Cover can stand on it.
pub const MAX_GROUND_LEVEL: u8 = 5;
/// With less floor than this, ten players could not spawn apart.
pub const MIN_DEATHMATCH_TILES: u32 = 100;
/// For the name of a map or a place.
pub const MAX_NAME_CHARS: usize = 32;

/// A longer view than this is no better to face at a spawn.
const SPAWN_VIEW_RANGE: i32 = 60 * TILE;

/// The built-in spike maps. The public match plays them in turn.
pub static MAPS: LazyLock<Vec<Arc<Map>>> = LazyLock::new(|| {
    [include_str!("builtin/harbour.txt"), include_str!("builtin/bazaar.txt"), include_str!("builtin/citadel.txt")]
        .map(|text| Map::load(text).expect("the built-in maps are tested"))
        .into()
});

/// An index into a map's `places`.
pub type PlaceId = usize;

/// What a place is for. A side cannot leave its spawn zone during the buy phase.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::EnumString, strum::Display, strum::VariantArray,
)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case", ascii_case_insensitive)]
pub enum Role {
    #[serde(rename = "attack-pen")]
    #[strum(serialize = "attack-pen")]
    AttackSpawnZone,
    #[serde(rename = "defence-pen")]
    #[strum(to_string = "defence-pen", serialize = "defense-pen")]
    DefenceSpawnZone,
    Site,
    Lane,
}

impl Role {
    pub const fn spawn_zone(side: Side) -> Self {
        match side {
            Side::Attack => Self::AttackSpawnZone,
            Side::Defence => Self::DefenceSpawnZone,
        }
    }
}

/// A named area of floor, which callouts refer to.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Place {
    pub letter: char,
    pub name: String,
    pub role: Role,
    /// Which materials the page draws it in.
    pub theme: String,
    /// The centre of the tile nearest the place's centroid.
    pub centre: Vec2,
}

#[derive(Debug, Serialize)]
pub struct Map {
    pub name: String,
    /// What it was loaded from.
    #[serde(skip)]
    pub text: Arc<str>,
    /// The mode that it was made for.
    #[serde(skip)]
    pub mode: Mode,
    #[serde(flatten)]
    pub tiles: TileRows,
    pub places: Vec<Place>,
    pub orbs: Vec<Vec2>,
    /// Open where there is floor, at any height.
    #[serde(skip)]
    pub grid: Grid,
    #[serde(skip)]
    pub terrain: Terrain,
    /// By side: the grid with everything outside that side's spawn zone solid.
    #[serde(skip)]
    spawn_zones: [Grid; 2],
    #[serde(skip)]
    spawn_terrains: [Terrain; 2],
    #[serde(skip)]
    spawns: [Vec<Vec2>; 2],
    /// See [`Map::precomputed`]. Its type is erased because a map does not depend on the bots.
    #[serde(skip)]
    precomputed: OnceLock<Arc<dyn Any + Send + Sync>>,
}

impl Map {
    /// The built-in map of this name, in any letter case.
    pub fn named(name: &str) -> Option<Arc<Self>> {
        MapLibrary::default().named(name).cloned()
    }

    /// What the bots precompute for this map. It is built on first use, shared by every match, and freed with the map.
    pub fn precomputed<T: Any + Send + Sync>(&self, build: impl FnOnce() -> T) -> Arc<T> {
        let stored = self.precomputed.get_or_init(|| Arc::new(build()));
        Arc::clone(stored).downcast().expect("a map stores one type of precomputed data")
    }

    /// None unless the tile is floor.
    pub fn place_of(&self, tile: Tile) -> Option<PlaceId> {
        let letter = self.tiles.floor_at(tile);
        self.places.iter().position(|place| place.letter == letter)
    }

    pub fn place_at(&self, point: Vec2) -> Option<PlaceId> {
        self.place_of(Tile::at(point))
    }

    pub fn floor_of(&self, place: PlaceId) -> TileSet {
        let letter = self.places[place].letter;
        self.grid.open().filter(|tile| self.tiles.floor_at(tile) == letter)
    }

    pub fn role_at(&self, point: Vec2) -> Option<Role> {
        self.place_at(point).map(|place| self.places[place].role)
    }

    pub fn sites(&self) -> impl Iterator<Item = PlaceId> {
        (0..self.places.len()).filter(|&place| self.places[place].role == Role::Site)
    }

    /// A side's spawn zone: where it may walk during the buy phase.
    pub fn spawn_zone(&self, side: Side) -> &Grid {
        &self.spawn_zones[side as usize]
    }

    /// The terrain, with walls everywhere outside a side's spawn zone.
    pub const fn spawn_terrain(&self, side: Side) -> &Terrain {
        &self.spawn_terrains[side as usize]
    }

    /// The floor without its lips. Any two neighbouring tiles of it can be walked both ways.
    pub fn walkways(&self) -> TileSet {
        self.grid.open().filter(|tile| !self.tiles.is_lip(tile))
    }

    pub fn spawns(&self, side: Side) -> &[Vec2] {
        &self.spawns[side as usize]
    }

    /// Players spawn facing the longest view that is at least 8° wide, which is usually a way out of the spawn zone.
    pub fn spawn_yaw(&self, spawn: Vec2) -> Angle {
        let distance = |yaw, offset| self.grid.distance_to_wall(spawn, turned(yaw, offset), SPAWN_VIEW_RANGE);
        let depth = |&yaw: &Angle| [-degrees(4), 0, degrees(4)].map(|offset| distance(yaw, offset)).into_iter().min();
        (0..=Angle::MAX).step_by(degrees(5) as usize).max_by_key(depth).unwrap_or_default()
    }
}
