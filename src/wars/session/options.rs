//! A game's options: its map and rules, who plays, and against which engine.

use crate::wars::ai::Engine;
use crate::wars::campaign::MissionKey;
use crate::wars::maps::Map;
use crate::wars::names;
use crate::wars::puzzle::{self, Date};
use crate::wars::rules::{RuleSet, Side};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use std::fmt::Display;
use strum::VariantArray;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, strum::Display, VariantArray)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Mode {
    #[default]
    HumanVsAi,
    AiVsAi,
    /// Two people at one screen.
    HotSeat,
    /// The north goes to the first other visitor who opens the link.
    Friend,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct GameOptions {
    pub map: Map,
    /// Shapes a random map.
    pub seed: Option<u32>,
    pub mode: Mode,
    /// Plays the north when no person does.
    #[cfg_attr(test, ts(as = "String"))]
    pub ai: Engine,
    /// Plays the south when no person does.
    #[cfg_attr(test, ts(as = "String"))]
    pub rival: Engine,
    /// Left out, the classic ones.
    #[serde(default, skip_serializing_if = "RuleSet::is_classic")]
    #[cfg_attr(test, ts(as = "Option<String>", optional))]
    pub rules: RuleSet,
    /// A mission has its own board, so `map` means nothing beside it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(as = "Option<String>", optional))]
    pub mission: Option<MissionKey>,
    /// The person's side against `ai`, if it is not the south. Only going on from a review sets it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub side: Option<Side>,
    /// The date of a daily puzzle, which has its own board too.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(as = "Option<String>", optional))]
    pub puzzle: Option<Date>,
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct InvalidOption(String);

const NAMES: [&str; 8] = ["map", "seed", "mode", "ai", "rival", "rules", "mission", "puzzle"];

impl GameOptions {
    /// Parses the names and values of a link's query, in any letter case. Unknown names are ignored, since other
    /// sites add their own to links.
    pub fn parse(pairs: impl IntoIterator<Item = (String, String)>) -> Result<Self, InvalidOption> {
        let (mut options, mut rival) = (Self::default(), None);
        for (name, value) in pairs {
            let name = name.trim().to_ascii_lowercase();
            // A link copied out of HTML has `&amp;` between its options.
            match (name.trim_start_matches("amp;"), value.trim()) {
                (_, "") => {}
                ("map", value) => {
                    options.map = value.parse().or_else(|_| choose("map", value, Map::ALL.iter().copied()))?
                }
                ("mode", value) => options.mode = choose("mode", value, Mode::VARIANTS.iter().copied())?,
                ("ai", value) => options.ai = choose("ai", value, Engine::all())?,
                ("rival", value) => rival = Some(choose("rival", value, Engine::all())?),
                ("rules", value) => {
                    let problem = |choices| InvalidOption(format!("There are no rules called {value:?}: {choices}."));
                    options.rules = value.parse().map_err(problem)?;
                }
                ("mission", value) => {
                    options.mission = Some(value.parse().or_else(|_| choose("mission", value, MissionKey::all()))?)
                }
                ("puzzle", value) => {
                    options.puzzle = Some(value.parse::<Date>().map_err(|error| InvalidOption(error.to_string()))?)
                }
                ("seed", value) => {
                    let problem =
                        || InvalidOption(format!("A seed is a whole number from 0 to {}, not {value:?}.", u32::MAX));
                    options.seed = Some(value.parse().map_err(|_| problem())?);
                }
                _ => {}
            }
        }
        if let Some(date) = options.puzzle {
            return Ok(Self::for_puzzle(date));
        }
        Ok(options.mission.map_or(Self { rival: rival.unwrap_or(options.ai), ..options }, Self::for_mission))
    }

    /// A mission sets every other option, so that its medals mean the same for everyone.
    pub fn for_mission(key: MissionKey) -> Self {
        let mission = key.mission();
        let (ai, rules) = (mission.ai, mission.scenario.opening.rules());
        Self { ai, rival: ai, rules, mission: Some(key), ..Self::default() }
    }

    pub fn for_puzzle(date: Date) -> Self {
        Self { rules: puzzle::RULES, puzzle: Some(date), ..Self::default() }
    }

    /// Whether it is a set task, which can be retried.
    pub const fn is_challenge(&self) -> bool {
        self.mission.is_some() || self.puzzle.is_some()
    }

    /// What lists of games call it.
    pub fn title(&self) -> &'static str {
        if self.puzzle.is_some() {
            return "Daily puzzle";
        }
        self.mission.map_or(self.map.name(), |key| &key.mission().name)
    }

    /// Turns a JSON object into input for [`GameOptions::parse`]. Here an unknown name is a mistake, and is refused.
    pub fn pairs_from_json(object: serde_json::Map<String, Value>) -> Result<Vec<(String, String)>, InvalidOption> {
        let pair = |(name, value): (String, Value)| {
            let name = choose("option", name.trim(), NAMES.into_iter())?;
            let value = match value {
                Value::Null => String::new(),
                Value::String(text) => text,
                other => other.to_string(),
            };
            Ok((name.to_owned(), value))
        };
        object.into_iter().map(pair).collect()
    }

    /// `None` if a person plays that side.
    pub fn engine(&self, side: Side) -> Option<Engine> {
        match (self.mode, side) {
            (Mode::HumanVsAi, _) => (side != self.side.unwrap_or(Side::South)).then_some(self.ai),
            (Mode::AiVsAi, Side::North) => Some(self.ai),
            (Mode::AiVsAi, Side::South) => Some(self.rival),
            _ => None,
        }
    }
}

fn choose<T: Display>(name: &str, value: &str, choices: impl Iterator<Item = T>) -> Result<T, InvalidOption> {
    let mut known = Vec::new();
    for choice in choices {
        if names::matches(value, &choice.to_string()) {
            return Ok(choice);
        }
        known.push(choice.to_string());
    }
    Err(InvalidOption(format!("There is no {name} called {value:?}. Choose from {}.", known.join(", "))))
}
