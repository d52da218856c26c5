//! The rules engine, shared by live games and the AI. An order is validated (`check`) and resolved into events
//! (`resolve`), and only events change a position (`apply`). A position carries its `RuleSet`, whose switches turn on
//! the advanced rules.

mod advice;
mod apply;
mod board;
mod check;
mod event;
mod fire;
mod fire_advice;
mod forecast;
mod headquarters;
mod hex;
mod json;
mod objective;
mod pathfinding;
mod position;
mod production;
mod resolve;
mod rule_set;
mod skills;
mod units;

pub use advice::{Advice, AttackOption, ForecastFrom, Outlook, RulesInfo, SkillAdvice, UnitInfo, unit_table};
pub use board::{Board, Footprint, ROCKET_DEPTH, Terrain, Tile};
pub use check::Refusal;
pub use event::{Death, Ending, Event, Order, Outcome};
pub use fire::{FIRE_TURNS, Fires};
pub use fire_advice::{BurningMove, Wood};
pub use forecast::{Casualty, Flood, Forecast, ReturnFire};
pub use hex::{Hex, HexMap, HexSet, MAX_SIDE, Path};
pub use json::{BuildingJson, FieldError, PositionJson, UnitJson};
pub use objective::{Goal, Objective, ObjectiveProgress};
pub use pathfinding::{Destination, distance_map};
pub use position::{BuildingState, MAX_BUILDINGS, MAX_UNITS, Position, Side, Unit, UnitId, UnitSet};
pub use production::{MAX_ARMY, PRODUCTION_TURNS, Production};
pub use resolve::{BUILDING_HEAL, Dice, REPAIR_HEAL, ROCKETS, splash};
pub use rule_set::{Rule, RuleSet, UnknownRules};
pub use skills::{Skill, SkillRule, Target};
pub use units::{Class, Kind, Stats, Weapon};
