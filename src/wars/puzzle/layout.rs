//! Draws a random small battle to an idea's recipe. Most are no puzzle, which `generator` finds out.

use super::RULES;
use super::ideas::{Idea, Recipe};
use crate::wars::maps::Scenario;
use crate::wars::rules::{Board, Class, Footprint, Goal, Hex, Kind, Objective, Position, Side, Terrain, Tile, Unit};
use rand::RngExt;
use rand_pcg::Pcg32;
use std::ops::RangeInclusive;

const SIDE: u8 = 7;
const PRIZE: Kind = Kind::Sabre;
const TARGETS: &[Kind] = &[Kind::Bulwark, Kind::Halberd, Kind::Drover, Kind::Nightjar, Kind::Gunboat];
const ESCORTS: &[Kind] =
    &[Kind::Bulwark, Kind::Sabre, Kind::Lynx, Kind::Halberd, Kind::Nightjar, Kind::Shrike, Kind::Kestrel, Kind::Pike];
/// Each is a patch of two to four hexes.
const PATCHES: [Terrain; 5] = [Terrain::Forest, Terrain::Forest, Terrain::Forest, Terrain::Water, Terrain::Mountain];

pub(super) struct Layout {
    board: Board,
    /// The north's come first, and the target first of all.
    pub units: Vec<Unit>,
    objective: Objective,
}

impl Layout {
    /// `None` if a unit found no room.
    pub fn draw(idea: Idea, rng: &mut Pcg32) -> Option<Self> {
        let recipe = idea.recipe();
        let centre = Hex::new(rng.random_range(2..=4), rng.random_range(1..=2));
        let mut draft = Draft { rng, centre, terrain: Grid::filled(Terrain::Grass), units: Vec::new() };
        draft.add_terrain(&recipe)?;
        draft.add_north(&recipe)?;
        draft.add_south(&recipe)?;
        let door = if idea == Idea::Reinforcements { Some(draft.factory_door()?) } else { None };
        let goal = if recipe.is_sweep { Goal::DestroyAll } else { Goal::Destroy(0) };
        let objective = Objective { goal, turns: 1, protect: None, lose_no_unit: idea == Idea::NoLosses };
        Some(Self { board: draft.board(door), units: draft.units, objective })
    }

    pub fn scenario(&self) -> Scenario {
        let opening = Position::opening(self.board.clone(), self.units.iter().copied());
        Scenario {
            opening: opening.with_rules(RULES).with_objective(Some(self.objective)),
            prizes: vec![PRIZE; self.board.footprints().len()],
        }
    }
}

struct Grid<T>([[T; SIDE as usize]; SIDE as usize]);

impl<T: Copy> Grid<T> {
    fn filled(value: T) -> Self {
        Self([[value; SIDE as usize]; SIDE as usize])
    }

    fn get(&self, hex: Hex) -> Option<T> {
        self.0.get(hex.column() as usize)?.get(hex.row() as usize).copied()
    }

    /// Does nothing off the board.
    fn set(&mut self, hex: Hex, value: T) {
        if self.get(hex).is_some() {
            self.0[hex.column() as usize][hex.row() as usize] = value;
        }
    }
}

fn all_hexes() -> impl Iterator<Item = Hex> {
    (0..SIDE).flat_map(|column| (0..SIDE).map(move |row| Hex::new(column, row)))
}

struct Draft<'a> {
    rng: &'a mut Pcg32,
    /// Where the target stands.
    centre: Hex,
    terrain: Grid<Terrain>,
    units: Vec<Unit>,
}

impl Draft<'_> {
    /// Drawn as a byte, so that it does not depend on the machine's word size.
    fn number(&mut self, range: &RangeInclusive<usize>) -> usize {
        self.rng.random_range(*range.start() as u8..=*range.end() as u8).into()
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> Option<T> {
        Some(choices[self.number(&(0..=choices.len().checked_sub(1)?))])
    }

    fn add_terrain(&mut self, recipe: &Recipe) -> Option<()> {
        for terrain in PATCHES {
            let mut hex = Hex::new(self.rng.random_range(0..SIDE), self.rng.random_range(0..SIDE));
            for _ in 0..self.number(&(2..=4)) {
                self.terrain.set(hex, terrain);
                hex = self.pick(&hex.neighbours()).filter(|&next| self.terrain.get(next).is_some()).unwrap_or(hex);
            }
        }
        // The cover is an arc around the target, with a ragged outer edge.
        let (cover, first) = (self.pick(&[Terrain::Water, Terrain::Mountain])?, self.number(&(0..=5)));
        for direction in first..first + self.number(&recipe.cover) {
            let hex = self.centre.step(direction % 6);
            self.terrain.set(hex, cover);
            if self.rng.random() {
                self.terrain.set(hex.step(direction % 6), cover);
            }
        }
        for hex in all_hexes() {
            let is_shore = hex.neighbours().iter().any(|&beside| self.terrain.get(beside) == Some(Terrain::Water));
            if is_shore && self.terrain.get(hex) == Some(Terrain::Grass) {
                self.terrain.set(hex, Terrain::Sand);
            }
        }
        Some(())
    }

    fn add_north(&mut self, recipe: &Recipe) -> Option<()> {
        let target = self.pick(TARGETS)?;
        let is_beside_water = self.centre.neighbours().iter().any(|&hex| self.terrain.get(hex) == Some(Terrain::Water));
        if target.is(Class::Naval) && !is_beside_water {
            return None;
        }
        self.terrain.set(self.centre, if target.is(Class::Naval) { Terrain::Water } else { Terrain::Grass });
        self.units.push(Unit::fresh(target, Side::North, self.centre));
        for _ in 1..self.number(&recipe.enemies) {
            let kind = self.new_kind(Side::North, ESCORTS)?;
            let farthest = if recipe.is_sweep { 2 } else { self.pick(&[1, 1, 2])? };
            self.place(kind, Side::North, 1..=farthest, 0)?;
        }
        Some(())
    }

    fn add_south(&mut self, recipe: &Recipe) -> Option<()> {
        for index in 0..recipe.army_size {
            let kind = self.new_kind(Side::South, recipe.key_units.get(index).unwrap_or(&recipe.other_units))?;
            let stats = kind.stats();
            let reach = (stats.move_halves / 2 + stats.range[1]).clamp(3, 4);
            self.place(kind, Side::South, 2..=reach, self.centre.row() + 1)?;
        }
        Some(())
    }

    /// No side has two of a kind, so that a name is enough to tell a unit by. It has one artillery unit at most, whose
    /// rockets are too few to flood anything.
    fn new_kind(&mut self, side: Side, kinds: &[Kind]) -> Option<Kind> {
        let clashes = |a: Kind, b: Kind| a == b || (a.is(Class::Artillery) && b.is(Class::Artillery));
        let is_new = |&kind: &Kind| !self.units.iter().any(|unit| unit.side == side && clashes(unit.kind, kind));
        let kinds: Vec<_> = kinds.iter().copied().filter(is_new).collect();
        self.pick(&kinds)
    }

    fn is_free(&self, kind: Kind, hex: Hex) -> bool {
        self.terrain.get(hex).is_some_and(|terrain| kind.can_enter(Tile::new(terrain, false)))
            && self.units.iter().all(|unit| unit.at != hex)
    }

    /// Half of the units are wounded.
    fn place(&mut self, kind: Kind, side: Side, distances: RangeInclusive<u8>, first_row: i8) -> Option<()> {
        let hexes = self.centre.ring(*distances.start(), *distances.end());
        let hexes: Vec<_> = hexes.filter(|&hex| hex.row() >= first_row && self.is_free(kind, hex)).collect();
        let mut unit = Unit::fresh(kind, side, self.pick(&hexes)?);
        if self.rng.random() {
            unit.hp = self.rng.random_range(unit.hp.div_ceil(3)..=unit.hp);
        }
        self.units.push(unit);
        Some(())
    }

    fn factory_door(&mut self) -> Option<Hex> {
        let infantry = self.units.iter().find(|unit| unit.side == Side::South && unit.kind.captures())?.at;
        let doors: Vec<_> = infantry.ring(1, 2).filter(|&hex| self.is_free(PRIZE, hex)).collect();
        let door = self.pick(&doors)?;
        self.terrain.set(door, Terrain::Grass);
        Some(door)
    }

    /// Shores are not lowered, as they are on the maps, so that nothing can flood.
    fn board(&mut self, door: Option<Hex>) -> Board {
        let mut roughness = Grid::filled(0);
        all_hexes().for_each(|hex| roughness.set(hex, self.rng.random_range(0..=8)));
        let factory = door.map(|door| Footprint { door: Some(door), pieces: vec![door] });
        Board::new(SIDE, SIDE, Vec::from_iter(factory), |hex| {
            let terrain = self.terrain.get(hex).unwrap_or(Terrain::Water);
            let rise = if terrain == Terrain::Water { 0 } else { roughness.get(hex).unwrap_or(0) };
            (Tile::new(terrain, false), terrain.usual_height() + rise)
        })
    }
}
