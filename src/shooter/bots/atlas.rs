//! What a regular knows of a map, worked out from its geometry once and shared by every bot on it.

use super::paths::Field;
use super::sites::Site;
use super::tiles::{TILE_COUNT, Tiles, index};
use crate::engine::geometry::Vec2;
use crate::engine::grid::Tile;
use crate::shooter::map::{Map, PlaceId, Role};
use crate::shooter::rules::metres;
use crate::shooter::rules::round::Side;
use std::sync::{Arc, OnceLock};

/// A place counts towards a site within this walk of it, if the other site is clearly farther.
const APPROACH: i32 = metres(36);
const CLEARLY_FARTHER: i32 = metres(14);

pub struct Atlas {
    pub map: Map,
    pub open: Tiles,
    /// Open tiles with a solid beside them.
    pub sheltered: Tiles,
    pub sites: Vec<Site>,
    /// Where the two sides would meet, between the sites.
    pub middle: Vec2,
    pens: [Tiles; 2],

    turfs: [Tiles; 2],
    sights: Vec<OnceLock<Box<Tiles>>>,
}

impl Atlas {
    pub fn of(map: &Map) -> Arc<Self> {
        map.precomputed(|| Self::survey(map))
    }

    fn survey(map: &Map) -> Self {
        let all: Tiles = map.grid.tiles().collect();
        let open = all.filter(|tile| !map.grid.is_solid(tile));
        let pens = [Side::Attack, Side::Defence].map(|side| open.filter(|tile| !map.pen(side).is_solid(tile)));
        let from_pens = pens.map(|pen| Field::spread(&open, &pen));
        let defended = open.filter(|tile| from_pens[1].at(tile.centre()) < from_pens[0].at(tile.centre()));
        let mut atlas = Self {
            map: map.clone(),
            open,
            sheltered: (all - open).grown() & open,
            sites: Vec::new(),
            middle: Vec2::ZERO,
            pens,
            turfs: [open - defended, defended],
            sights: vec![OnceLock::new(); TILE_COUNT],
        };
        atlas.sites = map.sites().map(|place| Site::survey(&atlas, place)).collect();
        let front_line = (defended.grown() & open) - defended;
        let from_farther_site = |&point: &Vec2| atlas.sites.iter().map(|site| site.walk.at(point)).max();
        atlas.middle = front_line.iter().map(Tile::centre).min_by_key(from_farther_site).unwrap_or_default();
        atlas
    }

    pub fn pen(&self, side: Side) -> &Tiles {
        &self.pens[side as usize]
    }

    /// The ground that a side reaches first.
    pub fn turf(&self, side: Side) -> &Tiles {
        &self.turfs[side as usize]
    }

    /// The tiles whose middles can be seen from the middle of this one. Each set is traced when first asked for.
    pub fn sight(&self, from: Vec2) -> &Tiles {
        let tile = Tile::at(from);
        if !self.open.has(tile) {
            return &Tiles::NONE;
        }
        self.sights[index(tile)]
            .get_or_init(|| Box::new(self.open.filter(|other| self.map.grid.is_clear(tile.centre(), other.centre()))))
    }

    /// The open tiles at most `steps` from a point.
    pub fn around(&self, point: Vec2, steps: u32) -> Tiles {
        Tiles::from(point).flooded(&self.open, steps)
    }

    pub fn floor_of(&self, place: PlaceId) -> Tiles {
        self.open.filter(|tile| self.map.place_of(tile) == Some(place))
    }

    pub fn place_at(&self, point: Vec2) -> Option<PlaceId> {
        self.map.place_of(Tile::at(point))
    }

    pub fn nearest_site(&self, point: Vec2) -> usize {
        usize::from(self.sites[1].walk.at(point) < self.sites[0].walk.at(point))
    }

    /// The site that someone here is on, or plainly heading for.
    pub fn site_approached(&self, point: Vec2) -> Option<usize> {
        let nearest = self.nearest_site(point);
        let [near, far] = [nearest, 1 - nearest].map(|site| self.sites[site].walk.at(point));
        let in_pen = matches!(self.map.role_at(point), Some(Role::AttackPen | Role::DefencePen));
        (near <= APPROACH && far - near >= CLEARLY_FARTHER && !in_pen).then_some(nearest)
    }
}
