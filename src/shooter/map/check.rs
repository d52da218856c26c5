//! Checks on a map's layout. What makes it unplayable is a [`MapError`]; what only makes it unfair is [`Advice`].

use super::tile_rows::BUILDING;
use super::{Map, MapError, PlaceId, Role, SPAWN_VIEW_RANGE};
use crate::engine::field_of_view::visible_from;
use crate::engine::grid::{Grid, TILE, Tile};
use crate::engine::movement::EYE_HEIGHT;
use crate::engine::terrain::{LEVEL, Terrain};
use crate::engine::tile_set::TileSet;
use crate::shooter::rules::TICKS_PER_SECOND;
use crate::shooter::rules::round::{PLANT_TICKS, ROUND_TICKS, Side};
use crate::shooter::rules::weapons::Weapon;
use std::collections::BTreeSet;
use std::ops::RangeInclusive;

/// How many lanes should lead into a site: two or three for the attackers, and one for the defenders.
const FAIR_ENTRANCES: RangeInclusive<usize> = 3..=4;

/// Something that makes a playable map unfair or awkward.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum Advice {
    #[error("{attack} can see {defence}, so the sides can shoot each other without leaving their spawn zones")]
    SpawnZonesInSight { attack: Tile, defence: Tile },
    #[error("{0}: a player who spawns here cannot see a way out of the spawn zone")]
    SpawnFacesNoExit(Tile),
    #[error("attackers reach the edge of {0} no later than defenders reach its centre")]
    AttackersArriveFirst(String),
    #[error("{site} can be entered from {lanes} of the lanes; a fair site has 3 or 4, one of them for the defenders")]
    Entrances { site: String, lanes: usize },
}

impl Map {
    pub(super) fn check_playable(&self) -> Result<(), MapError> {
        let grid = &self.grid;
        let is_on_edge =
            |tile: &Tile| [0, grid.columns() - 1].contains(&tile.column) || [0, grid.rows() - 1].contains(&tile.row);
        let is_building = |tile: &Tile| self.tiles.floor_at(*tile) == BUILDING;
        if let Some(gap) = grid.tiles().filter(is_on_edge).find(|tile| !is_building(tile)) {
            return Err(MapError::OpenEdge(gap));
        }
        let start = self.spawns(Side::Attack).first().copied().unwrap_or(self.places[0].centre);
        self.check_connected(Tile::at(start))?;
        for site in self.sites().filter(|_| self.mode.is_spike()) {
            let steps = self.steps_from_spawn_zone(Side::Attack, &self.floor_of(site));
            let ticks = steps * (TILE / Weapon::Vandal.spec().speed).cast_unsigned();
            if ticks + PLANT_TICKS > ROUND_TICKS {
                let (site, seconds) = (self.places[site].name.clone(), ticks / TICKS_PER_SECOND);
                return Err(MapError::SiteTooFar { site, seconds });
            }
        }
        Ok(())
    }

    /// A program that knows only the letters in `map.rows` must get everywhere, and a player must get out of anywhere.
    fn check_connected(&self, start: Tile) -> Result<(), MapError> {
        let (terrain, walkways) = (&self.terrain, self.walkways());
        let is_mismatched = |&tile: &Tile| {
            tile.neighbours().into_iter().any(|other| walkways.contains(other) && !terrain.can_walk(tile, other))
        };
        if let Some(tile) = walkways.iter().find(is_mismatched) {
            return Err(MapError::MismatchedStairs(tile));
        }
        let walked = flood(walkways.with_only([start]), |from, to| terrain.can_walk(from, to));
        let unreachable = [&walkways - &walkways.connected_to(start), self.grid.open() - &walked];
        if let Some(tile) = unreachable.iter().flat_map(TileSet::iter).next() {
            return Err(MapError::Unreachable(tile));
        }
        let escapable = flood(walked, |exit, tile| can_jump(terrain, tile, exit));
        match terrain.tiles().find(|&tile| !terrain.cell(tile).is_wall() && !escapable.contains(tile)) {
            Some(trap) => Err(MapError::Trap(trap)),
            None => Ok(()),
        }
    }

    /// What a map maker should mend before a fair match. The built-in maps have none.
    pub fn advice(&self) -> Vec<Advice> {
        if !self.mode.is_spike() {
            return Vec::new();
        }
        let mut advice = Vec::from_iter(self.line_between_spawn_zones());
        advice.extend([Side::Attack, Side::Defence].into_iter().flat_map(|side| self.spawns_facing_no_exit(side)));
        for site in self.sites() {
            let name = || self.places[site].name.clone();
            if !self.defenders_arrive_first(site) {
                advice.push(Advice::AttackersArriveFirst(name()));
            }
            let lanes = self.lanes_into(site);
            if !FAIR_ENTRANCES.contains(&lanes) {
                advice.push(Advice::Entrances { site: name(), lanes });
            }
        }
        advice
    }

    fn line_between_spawn_zones(&self) -> Option<Advice> {
        let terrain = &self.terrain;
        let walls = Grid::new(terrain.columns(), terrain.rows(), |tile| terrain.cell(tile).is_wall());
        let eye = |tile: Tile| terrain.surface(tile.centre()).raised(EYE_HEIGHT);
        self.spawn_zone(Side::Attack).open().iter().find_map(|attack| {
            let past_walls = visible_from(&walls, attack) & self.spawn_zone(Side::Defence).open();
            let defence = past_walls.iter().find(|&defence| terrain.is_clear(eye(attack), eye(defence)))?;
            Some(Advice::SpawnZonesInSight { attack, defence })
        })
    }

    fn spawns_facing_no_exit(&self, side: Side) -> impl Iterator<Item = Advice> {
        self.spawns(side).iter().filter_map(move |&spawn| {
            let yaw = self.spawn_yaw(spawn);
            let view = |grid: &Grid| grid.distance_to_wall(spawn, yaw, SPAWN_VIEW_RANGE);
            (view(&self.grid) <= view(self.spawn_zone(side)) + TILE)
                .then_some(Advice::SpawnFacesNoExit(Tile::at(spawn)))
        })
    }

    fn defenders_arrive_first(&self, site: PlaceId) -> bool {
        let floor = self.floor_of(site);
        let centre = floor.with_only([Tile::at(self.places[site].centre)]);
        self.steps_from_spawn_zone(Side::Defence, &centre) < self.steps_from_spawn_zone(Side::Attack, &floor)
    }

    /// How many lanes can be walked into a site from, and can be reached by the attackers without crossing it.
    fn lanes_into(&self, site: PlaceId) -> usize {
        let floor = self.floor_of(site) & &self.walkways();
        let outside = (self.walkways() - &floor).connected_to(Tile::at(self.spawns(Side::Attack)[0]));
        let places: BTreeSet<PlaceId> =
            floor.grown_within(&outside).iter().filter_map(|tile| self.place_of(tile)).collect();
        places.into_iter().filter(|&place| self.places[place].role == Role::Lane).count()
    }

    /// The length of the shortest walk to `goal`, in tiles and with no diagonal steps. `goal` must be reachable.
    fn steps_from_spawn_zone(&self, side: Side, goal: &TileSet) -> u32 {
        // A goal that is all lips is as far away as the walkway beside it.
        let walkways = self.walkways();
        let mut goal = goal.clone();
        while !goal.intersects(&walkways) {
            goal = goal.grown_within(self.grid.open());
        }
        let (mut reached, mut steps) = (self.spawn_zone(side).open().clone(), 0);
        while !reached.intersects(&goal) {
            reached = reached.grown_within(&walkways);
            steps += 1;
        }
        steps
    }
}

/// Flood fill: adds each tile for which `joins(member, tile)` holds for a neighbour that is in the set.
fn flood(mut set: TileSet, joins: impl Fn(Tile, Tile) -> bool) -> TileSet {
    let mut frontier: Vec<Tile> = set.iter().collect();
    while let Some(member) = frontier.pop() {
        for tile in member.neighbours() {
            if !set.contains(tile) && joins(member, tile) {
                set.set(tile, true);
                frontier.push(tile);
            }
        }
    }
    set
}

/// A jump gains one level.
fn can_jump(terrain: &Terrain, from: Tile, to: Tile) -> bool {
    !terrain.cell(from).is_wall() && terrain.rise_across(from, to).iter().any(|&rise| rise <= LEVEL)
}
