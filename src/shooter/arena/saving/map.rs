//! A map is saved as its text, so that a match or a room depends on nothing else that the server has.

use crate::shooter::arena::CustomMap;
use crate::shooter::bots::MapAnalysis;
use crate::shooter::map::{Map, MapLibrary};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// A built-in map is shared, and with it what the bots have worked out about it.
pub fn load_map(text: &str) -> Result<Arc<Map>, String> {
    let built_in = MapLibrary::default().all().find(|map| &*map.text == text).cloned();
    built_in.map_or_else(|| Map::load(text), Ok).map_err(|error| format!("its map cannot be played: {error}"))
}

/// Copying or comparing one does not touch the map's text.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(try_from = "CustomMapText", into = "CustomMapText")]
pub struct SavedCustomMap(pub CustomMap);

#[derive(Serialize, Deserialize)]
struct CustomMapText {
    id: String,
    text: String,
}

/// A published map never changes.
impl PartialEq for SavedCustomMap {
    fn eq(&self, other: &Self) -> bool {
        self.0.id == other.0.id
    }
}

impl From<SavedCustomMap> for CustomMapText {
    fn from(SavedCustomMap(CustomMap { id, map }): SavedCustomMap) -> Self {
        Self { id, text: map.text.to_string() }
    }
}

impl TryFrom<CustomMapText> for SavedCustomMap {
    type Error = String;

    fn try_from(CustomMapText { id, text }: CustomMapText) -> Result<Self, String> {
        let map = load_map(&text)?;
        // Now, since the host may choose it in a tick.
        MapAnalysis::of(&map);
        Ok(Self(CustomMap { id, map }))
    }
}
