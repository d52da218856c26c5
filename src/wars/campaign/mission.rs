//! A mission, and the file that it is read from.

use super::MedalTarget;
use crate::wars::ai::Engine;
use crate::wars::maps::{Scenario, natural_heights};
use crate::wars::rules::{Class, FieldError, Goal, Hex, Kind, Objective, Position, PositionJson};
use serde::Deserialize;
use std::str::FromStr;

#[derive(Clone, Debug)]
pub struct Mission {
    pub name: String,
    /// The one idea that it teaches.
    pub teaches: String,
    pub briefing: [String; 2],
    /// Whether the page points at what to press.
    pub is_guided: bool,
    /// Plays the north.
    pub ai: Engine,
    pub(super) silver: MedalTarget,
    pub(super) gold: MedalTarget,
    pub scenario: Scenario,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct MissionFile {
    name: String,
    teaches: String,
    briefing: [String; 2],
    #[serde(default)]
    guided: bool,
    ai: Engine,
    silver: MedalTarget,
    gold: MedalTarget,
    #[serde(default)]
    prizes: Vec<Kind>,
    /// Hexes that are not at the height of their terrain.
    #[serde(default)]
    low_ground: Vec<LowGround>,
    /// A capital letter in its rows is a road.
    position: PositionJson,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct LowGround {
    height: u16,
    hexes: Vec<Hex>,
}

#[derive(Debug, thiserror::Error)]
pub enum InvalidMission {
    #[error(transparent)]
    Json(#[from] serde_path_to_error::Error<serde_json::Error>),
    #[error("position.{0}")]
    Position(#[from] FieldError),
    #[error("{0}")]
    Inconsistent(&'static str),
}

fn require(holds: bool, problem: &'static str) -> Result<(), InvalidMission> {
    if holds { Ok(()) } else { Err(InvalidMission::Inconsistent(problem)) }
}

impl FromStr for Mission {
    type Err = InvalidMission;

    fn from_str(text: &str) -> Result<Self, InvalidMission> {
        let file: MissionFile = serde_path_to_error::deserialize(&mut serde_json::Deserializer::from_str(text))?;
        let opening = file.opening()?;
        file.check(&opening)?;
        let MissionFile { name, teaches, briefing, guided: is_guided, ai, silver, gold, prizes, .. } = file;
        Ok(Self { name, teaches, briefing, is_guided, ai, silver, gold, scenario: Scenario { opening, prizes } })
    }
}

impl MissionFile {
    /// The position with its roads, and with the heights that a drawn map would have.
    fn opening(&self) -> Result<Position, InvalidMission> {
        let mut json = self.position.clone();
        for (row, letters) in (0..=u8::MAX).zip(&self.position.rows) {
            let capitals = (0..=u8::MAX).zip(letters.chars()).filter(|(_, letter)| letter.is_ascii_uppercase());
            json.roads.extend(capitals.map(|(column, _)| Hex::new(column, row)));
        }
        let drawn = Position::try_from(json.clone())?;
        let heights = json.heights.get_or_insert_with(|| natural_heights(drawn.board()));
        for LowGround { height, hexes } in &self.low_ground {
            for &hex in hexes {
                require(drawn.board().contains(hex), "low_ground: a hex is off the board")?;
                heights[hex.row() as usize][hex.column() as usize] = *height;
            }
        }
        Ok(json.try_into()?)
    }

    fn check(&self, opening: &Position) -> Result<(), InvalidMission> {
        let objective = opening.objective().ok_or(InvalidMission::Inconsistent("position.objective: is required"))?;
        require(opening.turn() == 1, "position.turn: a mission starts at turn 1")?;
        require(!opening.is_decided(), "position: is already won or lost")?;
        let mut buildings = opening.building_states().iter().enumerate();
        let has_prizes = buildings.all(|(index, building)| !building.sealed || index < self.prizes.len());
        require(has_prizes, "prizes: needs one for each sealed building, which are listed first")?;
        require(self.prizes.iter().all(|kind| !kind.is(Class::Structure)), "prizes: cannot be a Headquarters")?;

        let (gold, silver) = (self.gold, self.silver);
        let turns = [gold.turns, silver.turns].map(|turns| turns.unwrap_or(objective.turns));
        require([1, turns[0], turns[1], objective.turns].is_sorted(), "turns: must rise from gold to the objective's")?;
        let losses = [gold.losses, silver.losses].map(|losses| losses.unwrap_or(u8::MAX));
        require(losses.is_sorted(), "losses: gold cannot allow more than silver")?;
        require(objective.goal != Goal::HoldOut || turns[0] == objective.turns, "turns: holding out cannot be hurried")
    }
}

impl Mission {
    pub fn objective(&self) -> Objective {
        self.scenario.opening.objective().expect("a mission without one is refused")
    }
}
