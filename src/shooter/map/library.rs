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
    /// Like the built-in maps, these are kept until the process ends. No two may share a name.
    pub fn with_added(maps: Vec<Arc<Map>>) -> Self {
        Self { added: maps.leak() }
    }

    /// The added maps come first.
    pub fn all(self) -> impl Iterator<Item = &'static Arc<Map>> {
        self.added.iter().chain(Map::built_in())
    }

    /// The map of this name, if it suits a mode.
    pub fn find(self, name: &str, mode: Mode) -> Option<&'static Arc<Map>> {
        self.named(name).filter(|map| map.supports(mode))
    }

    /// A name may be typed in any letter case.
    pub fn named(self, name: &str) -> Option<&'static Arc<Map>> {
        self.all().find(|map| map.name.eq_ignore_ascii_case(name.trim()))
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
