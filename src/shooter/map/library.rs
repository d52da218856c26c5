//! The maps that a server offers by name: the built-in ones, and those that its host has added.

use super::Map;
use crate::shooter::rules::mode::Mode;
use std::sync::Arc;

/// The default has only the built-in maps.
#[derive(Clone, Copy, Debug, Default)]
pub struct MapLibrary {
    added: &'static [Arc<Map>],
}

impl MapLibrary {
    /// Like the built-in maps, these are kept until the process ends. One with a built-in map's name replaces it.
    pub fn with_added(maps: Vec<Arc<Map>>) -> Self {
        Self { added: maps.leak() }
    }

    /// The added maps come first.
    pub fn all(self) -> impl Iterator<Item = &'static Arc<Map>> {
        let is_replaced =
            move |map: &Map| self.added.iter().any(|added| added.mode == map.mode && added.is_named(&map.name));
        let built_in = Mode::ALL.iter().flat_map(|&mode| Map::for_mode(mode));
        self.added.iter().chain(built_in.filter(move |map| !is_replaced(map)))
    }

    /// The map of this name that suits a mode.
    pub fn find(self, name: &str, mode: Mode) -> Option<&'static Arc<Map>> {
        self.playable_in(mode).find(|map| map.is_named(name))
    }

    /// The map of this name, for whichever mode.
    pub fn named(self, name: &str) -> Option<&'static Arc<Map>> {
        self.all().find(|map| map.is_named(name))
    }

    /// The maps that were made for a mode are played in turn. `turn` counts from 0.
    pub fn in_rotation(self, mode: Mode, turn: usize) -> &'static Arc<Map> {
        let rotation: Vec<_> = self.made_for(mode).collect();
        rotation[turn % rotation.len()]
    }

    /// The maps that a room of this mode may choose, with the mode's own first.
    pub fn playable_in(self, mode: Mode) -> impl Iterator<Item = &'static Arc<Map>> {
        self.made_for(mode).chain(self.all().filter(move |map| map.mode != mode && map.supports(mode)))
    }

    fn made_for(self, mode: Mode) -> impl Iterator<Item = &'static Arc<Map>> {
        self.all().filter(move |map| map.mode == mode)
    }
}

impl Map {
    fn is_named(&self, name: &str) -> bool {
        self.name.to_lowercase() == name.trim().to_lowercase()
    }
}
