//! What a game is agreed to be: its map, who plays, and against which engine.

use crate::wars::ai::Engine;
use crate::wars::maps::Map;
use crate::wars::rules::Side;
use serde::{Deserialize, Serialize};
use std::fmt::Display;
use strum::VariantArray;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, strum::Display, VariantArray)]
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
pub struct GameOptions {
    pub map: Map,
    /// Shapes a random map.
    pub seed: Option<u32>,
    pub mode: Mode,
    /// Plays the north when no person does.
    pub ai: Engine,
    /// Plays the south when no person does.
    pub rival: Engine,
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct BadTerm(String);

impl GameOptions {
    /// Reads the names and values of a link's query, in any letter case. Names that mean nothing here are passed
    /// over, since other sites add their own to links.
    pub fn read(pairs: impl IntoIterator<Item = (String, String)>) -> Result<Self, BadTerm> {
        let (mut terms, mut rival) = (Self::default(), None);
        for (name, value) in pairs {
            match (name.trim().to_ascii_lowercase().as_str(), value.trim()) {
                (_, "") => {}
                ("map", value) => terms.map = choose("map", value, Map::ALL.iter().copied())?,
                ("mode", value) => terms.mode = choose("mode", value, Mode::VARIANTS.iter().copied())?,
                ("ai", value) => terms.ai = choose("ai", value, Engine::all())?,
                ("rival", value) => rival = Some(choose("rival", value, Engine::all())?),
                ("seed", value) => {
                    let problem =
                        || BadTerm(format!("A seed is a whole number from 0 to {}, not {value:?}.", u32::MAX));
                    terms.seed = Some(value.parse().map_err(|_| problem())?);
                }
                _ => {}
            }
        }
        Ok(Self { rival: rival.unwrap_or(terms.ai), ..terms })
    }

    pub fn engine(&self, side: Side) -> Option<Engine> {
        match (self.mode, side) {
            (Mode::HumanVsAi | Mode::AiVsAi, Side::North) => Some(self.ai),
            (Mode::AiVsAi, Side::South) => Some(self.rival),
            _ => None,
        }
    }
}

fn choose<T: Display>(name: &str, value: &str, choices: impl Iterator<Item = T>) -> Result<T, BadTerm> {
    let mut known = Vec::new();
    for choice in choices {
        if choice.to_string().eq_ignore_ascii_case(value) {
            return Ok(choice);
        }
        known.push(choice.to_string());
    }
    Err(BadTerm(format!("There is no {name} called {value:?}. Choose from {}.", known.join(", "))))
}
