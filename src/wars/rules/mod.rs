//! The rules, once, for the live game and the search alike. An order is checked (`check`), resolved into events
//! (`resolve`), and only events change a position (`apply`).

mod advice;
mod apply;
mod board;
mod check;
mod event;
mod forecast;
mod hex;
mod position;
mod reach;
mod resolve;
mod sheet;
mod skills;
mod units;

pub use advice::{Advice, Prospect, SkillAdvice, UnitFacts, unit_table};
pub use board::{Board, ROCKET_DEPTH, Site, Terrain, Tile};
pub use check::Refusal;
pub use event::{Death, Ending, Event, Order, Outcome};
pub use forecast::{Casualty, Flood, Forecast};
pub use hex::{Hex, HexMap, HexSet, MAX_SIDE, Path};
pub use position::{Claim, MAX_BUILDINGS, MAX_UNITS, Position, Side, Unit, UnitId, UnitSet};
pub use reach::{Stop, costs_to};
pub use resolve::{BUILDING_HEAL, Dice, REPAIR_HEAL, ROCKETS, splash};
pub use sheet::{BadField, BuildingSheet, PositionJson, UnitSheet};
pub use skills::{Skill, SkillRule, Target};
pub use units::{Class, Kind, Stats, Weapon};
