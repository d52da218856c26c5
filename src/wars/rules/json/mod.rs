//! A position's JSON form, and its validation. `docs/wars.md` lists the fields.
//! A field that input may omit is always present in output, which is what the TypeScript types describe. Only the fields
//! of the advanced rules are left out when they are unused, so a classic position has none of them.

macro_rules! require {
    ($holds:expr, $field:literal, $($problem:tt)+) => {
        if !$holds {
            return Err(FieldError { field: format!($field), problem: format!($($problem)+) });
        }
    };
}

mod advanced;
mod objective;

use super::{
    Board, BuildingState, Class, Footprint, Hex, HexSet, Kind, MAX_BUILDINGS, MAX_SIDE, MAX_UNITS, Objective, Position,
    Production, Rule, RuleSet, Side, Skill, Terrain, Tile, Unit, UnitId,
};
use advanced::FireJson;
use serde::{Deserialize, Serialize};

const MAX_PIECES: usize = 4;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Position"))]
#[serde(deny_unknown_fields)]
pub struct PositionJson {
    /// A letter a hex, top row first.
    pub rows: Vec<String>,
    /// Hundredths, by row and then column. Left out, each terrain has its usual height.
    #[cfg_attr(test, ts(as = "Vec<Vec<u16>>"))]
    pub heights: Option<Vec<Vec<u16>>>,
    #[serde(default)]
    pub roads: Vec<Hex>,
    #[serde(default)]
    pub buildings: Vec<BuildingJson>,
    pub units: Vec<UnitJson>,
    #[serde(default)]
    pub to_move: Side,
    #[cfg_attr(test, ts(as = "u32"))]
    pub turn: Option<u32>,
    /// Left out, the turn before this one.
    #[cfg_attr(test, ts(as = "u32"))]
    pub last_attack_turn: Option<u32>,
    #[serde(default, skip_serializing_if = "RuleSet::is_classic")]
    #[cfg_attr(test, ts(as = "Option<String>", optional))]
    pub rules: RuleSet,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[cfg_attr(test, ts(as = "Option<Vec<FireJson>>", optional))]
    pub fires: Vec<FireJson>,
    /// Forest whose fire has gone out.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[cfg_attr(test, ts(as = "Option<Vec<Hex>>", optional))]
    pub burnt: Vec<Hex>,
    /// The page reads its progress instead.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(skip))]
    pub objective: Option<Objective>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Building"))]
#[serde(deny_unknown_fields)]
pub struct BuildingJson {
    /// None once it has flooded.
    pub door: Option<Hex>,
    /// Left out, the door alone.
    #[cfg_attr(test, ts(as = "Vec<Hex>"))]
    pub pieces: Option<Vec<Hex>>,
    pub owner: Option<Side>,
    #[serde(default)]
    pub sealed: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub production: Option<Production>,
}

/// An omitted field has its value at the start of a game.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Unit"))]
#[serde(deny_unknown_fields)]
pub struct UnitJson {
    pub kind: Kind,
    pub side: Side,
    pub at: Hex,
    /// Zero is dead.
    #[cfg_attr(test, ts(as = "u8"))]
    pub hp: Option<u8>,
    #[cfg_attr(test, ts(as = "u8"))]
    pub move_halves: Option<u8>,
    #[cfg_attr(test, ts(as = "bool"))]
    pub action: Option<bool>,
    /// Until it can repair.
    #[serde(default)]
    pub cooldown_turns: u8,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub ignite_cooldown_turns: Option<u8>,
    /// Its carrier.
    pub inside: Option<UnitId>,
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("{field}: {problem}")]
pub struct FieldError {
    pub field: String,
    pub problem: String,
}

impl From<Position> for PositionJson {
    fn from(position: Position) -> Self {
        let board = position.board();
        let row = |row| (0..board.columns()).map(move |column| Hex::new(column, row));
        let letters = |index| row(index).filter_map(|hex| board.tile(hex).terrain()).map(Terrain::letter).collect();
        let building = |(footprint, state): (&Footprint, &BuildingState)| BuildingJson {
            door: footprint.door,
            pieces: Some(footprint.pieces.clone()),
            owner: state.owner,
            sealed: state.sealed,
            production: state.production,
        };
        let unit = |id| {
            let Unit { kind, side, at, hp, move_halves, action, repair_cooldown, ignite_cooldown } = *position.unit(id);
            let (hp, move_halves, action) = (Some(hp), Some(move_halves), Some(action));
            UnitJson {
                kind,
                side,
                at,
                hp,
                move_halves,
                action,
                cooldown_turns: repair_cooldown,
                ignite_cooldown_turns: (ignite_cooldown > 0).then_some(ignite_cooldown),
                inside: position.carrier(id),
            }
        };
        let fires = position.fires();
        let is_burnt = |&hex: &Hex| fires.was_lit(hex) && !fires.is_burning(hex) && !board.is_water(hex);
        Self {
            rows: (0..board.rows()).map(letters).collect(),
            heights: Some((0..board.rows()).map(|index| row(index).map(|hex| board.height(hex)).collect()).collect()),
            roads: board.hexes().filter(|&hex| board.tile(hex).road()).collect(),
            buildings: board.footprints().iter().zip(position.building_states()).map(building).collect(),
            units: (0..position.unit_count()).map(unit).collect(),
            to_move: position.to_move(),
            turn: Some(position.turn()),
            last_attack_turn: Some(position.last_attack_turn),
            rules: position.rules,
            fires: fires.burning().iter().map(|&(at, lit_turn)| FireJson { at, lit_turn }).collect(),
            burnt: board.hexes().filter(is_burnt).collect(),
            objective: position.objective,
        }
    }
}

impl TryFrom<PositionJson> for Position {
    type Error = FieldError;

    fn try_from(json: PositionJson) -> Result<Self, FieldError> {
        let mut position = Self::opening(json.board()?, []).with_rules(json.rules);
        for (state, building) in position.building_states.iter_mut().zip(&json.buildings) {
            *state = BuildingState { owner: building.owner, sealed: building.sealed, production: building.production };
        }
        // Under production the armies are capped instead, and dead units' numbers are used again.
        let prizes =
            json.buildings.iter().filter(|building| building.sealed && !json.rules.has(Rule::Production)).count();
        require!(json.units.len() + prizes <= MAX_UNITS, "units", "at most {MAX_UNITS}, counting sealed prizes");
        for (index, unit) in json.units.iter().enumerate() {
            let unit = unit.validate(index, &position)?;
            if json.units[index].inside.is_some() {
                position.passengers = position.passengers.with(index as UnitId);
            }
            position.put_unit(index as UnitId, unit);
        }
        for id in position.passengers {
            let (passenger, carrier) = (position.unit(id), json.units[usize::from(id)].inside.unwrap_or(id));
            let carries = position.units_on_board(passenger.side).contains(carrier)
                && position.unit(carrier).kind.has(Skill::Load);
            let rides = passenger.kind.is(Class::Infantry) && passenger.hp > 0;
            require!(rides, "units[{id}].inside", "only living infantry can be carried");
            require!(carries, "units[{id}].inside", "unit {carrier} is not a living friendly carrier");
            require!(passenger.at == position.unit(carrier).at, "units[{id}].at", "must be its carrier's hex");
            require!(position.passenger(carrier) == Some(id), "units[{id}].inside", "unit {carrier} is already full");
        }
        (position.to_move, position.turn) = (json.to_move, json.turn.unwrap_or(1));
        require!(position.turn > 0, "turn", "counts from 1");
        position.last_attack_turn = json.last_attack_turn.unwrap_or(position.turn - 1);
        require!(position.last_attack_turn <= position.turn, "last_attack_turn", "cannot be after this turn");
        json.read_advanced(&mut position)?;
        json.objective.map_or(Ok(()), |objective| objective::check(objective, &position))?;
        Ok(position.with_objective(json.objective))
    }
}

impl PositionJson {
    fn board(&self) -> Result<Board, FieldError> {
        let terrain = self.terrain()?;
        let (columns, rows) = (terrain[0].len(), terrain.len());
        let terrain_at = |hex: Hex| terrain.get(hex.row() as usize)?.get(hex.column() as usize).copied();
        let is_land = |hex| terrain_at(hex).is_some_and(|terrain| terrain != Terrain::Water);
        if let Some(heights) = &self.heights {
            require!(heights.len() == rows, "heights", "needs {rows} rows, as the board has");
            for (row, line) in heights.iter().enumerate() {
                require!(line.len() == columns, "heights[{row}]", "needs {columns} numbers, one a column");
                for (column, &height) in line.iter().enumerate() {
                    let fits = (height == 0) == (terrain[row][column] == Terrain::Water);
                    require!(fits, "heights[{row}][{column}]", "water is at 0, and land above it");
                }
            }
        }
        let mut roads = HexSet::EMPTY;
        for (index, &road) in self.roads.iter().enumerate() {
            require!(is_land(road), "roads[{index}]", "{road:?} is not land on the board");
            roads.insert(road);
        }
        Ok(Board::new(columns as u8, rows as u8, self.footprints(is_land)?, |hex| {
            let (column, row) = (hex.column() as usize, hex.row() as usize);
            let terrain = terrain[row][column];
            let height = self.heights.as_ref().map_or(terrain.usual_height(), |heights| heights[row][column]);
            (Tile::new(terrain, roads.contains(hex)), height)
        }))
    }

    fn terrain(&self) -> Result<Vec<Vec<Terrain>>, FieldError> {
        let sizes = 1..=usize::from(MAX_SIDE);
        require!(sizes.contains(&self.rows.len()), "rows", "needs 1 to {MAX_SIDE} rows");
        let columns = self.rows[0].chars().count();
        require!(sizes.contains(&columns), "rows[0]", "needs 1 to {MAX_SIDE} letters");
        let parse = |(row, letters): (usize, &String)| {
            let terrain: Vec<_> = letters.chars().map_while(Terrain::from_letter).collect();
            let unknown = letters.chars().nth(terrain.len());
            require!(unknown.is_none(), "rows[{row}]", "{:?} is none of w, s, g, f and m", unknown.unwrap_or_default());
            require!(terrain.len() == columns, "rows[{row}]", "needs {columns} letters, as the first row has");
            Ok(terrain)
        };
        self.rows.iter().enumerate().map(parse).collect()
    }

    fn footprints(&self, is_land: impl Fn(Hex) -> bool) -> Result<Vec<Footprint>, FieldError> {
        require!(self.buildings.len() <= MAX_BUILDINGS, "buildings", "at most {MAX_BUILDINGS}");
        let mut built = HexSet::EMPTY;
        let footprint = |(index, building): (usize, &BuildingJson)| {
            let pieces = building.pieces.clone().unwrap_or_else(|| Vec::from_iter(building.door));
            let door_fits = building.door.is_none_or(|door| is_land(door) && pieces.contains(&door));
            require!(door_fits, "buildings[{index}].door", "must be one of its pieces, on land");
            require!(pieces.len() <= MAX_PIECES, "buildings[{index}].pieces", "at most {MAX_PIECES}");
            for &piece in &pieces {
                require!(is_land(piece), "buildings[{index}].pieces", "{piece:?} is not land on the board");
                require!(!built.contains(piece), "buildings[{index}].pieces", "{piece:?} is already built on");
                built.insert(piece);
            }
            Ok(Footprint { door: building.door, pieces })
        };
        self.buildings.iter().enumerate().map(footprint).collect()
    }
}

impl UnitJson {
    /// `position` holds the units listed before it.
    fn validate(&self, index: usize, position: &Position) -> Result<Unit, FieldError> {
        let Self { kind, side, at, cooldown_turns: repair_cooldown, .. } = *self;
        let ignite_cooldown = self.ignite_cooldown_turns.unwrap_or(0);
        let stats = kind.stats();
        let (hp, move_halves) = (self.hp.unwrap_or(stats.hp), self.move_halves.unwrap_or(stats.move_halves));
        require!(hp <= stats.hp, "units[{index}].hp", "a {kind:?} has at most {}", stats.hp);
        let most = stats.move_halves;
        require!(move_halves <= most, "units[{index}].move_halves", "a {kind:?} has at most {most}");
        for (skill, turns, field) in [
            (Skill::Repair, repair_cooldown, "cooldown_turns"),
            (Skill::Ignite, ignite_cooldown, "ignite_cooldown_turns"),
        ] {
            let longest = if position.skills(kind).contains(&skill) { skill.rule(kind).cooldown_turns } else { 0 };
            require!(turns <= longest, "units[{index}].{field}", "a {kind:?} waits at most {longest}");
        }
        require!(position.board.contains(at), "units[{index}].at", "{at:?} is off the board");
        if hp > 0 && self.inside.is_none() {
            require!(kind.can_enter(position.board.tile(at)), "units[{index}].at", "a {kind:?} cannot be on {at:?}");
            require!(position.unit_at(at).is_none(), "units[{index}].at", "another unit is on {at:?}");
        }
        Ok(Unit {
            kind,
            side,
            at,
            hp,
            move_halves,
            action: self.action.unwrap_or(true),
            repair_cooldown,
            ignite_cooldown,
        })
    }
}
