//! The campaign: its missions in order, and their medals. `docs/wars-campaign.md` describes it.

mod guide;
mod medals;
mod mission;
mod playtest;

pub use guide::{GuideStep, guide};
pub use medals::{Medal, MedalProgress, MedalTarget, Performance};
pub use mission::{InvalidMission, Mission};
pub use playtest::Playtester;

use super::names;
use serde::{Deserialize, Serialize};
use std::fmt;
use std::str::FromStr;
use std::sync::LazyLock;

macro_rules! mission_files {
    ($($key:literal),+ $(,)?) => { &[$(($key, include_str!(concat!("missions/", $key, ".json")))),+] };
}

/// Each mission's key and file, in playing order. Records and saved games hold the keys, so a key never changes.
const FILES: &[(&str, &str)] = mission_files![
    "first-shots",
    "swap-targets",
    "finders-keepers",
    "last-word",
    "high-tide",
    "dry-crossing",
    "tinderbox",
    "assembly-line",
    "over-the-wall",
    "all-or-nothing"
];

static MISSIONS: LazyLock<Vec<Mission>> = LazyLock::new(|| {
    let parse = |(key, text): &(&str, &str)| text.parse().unwrap_or_else(|error| panic!("mission {key}: {error}"));
    FILES.iter().map(parse).collect()
});

/// One of the campaign's missions. In JSON and in links, its key.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct MissionKey(usize);

impl MissionKey {
    pub fn all() -> impl Iterator<Item = Self> {
        (0..FILES.len()).map(Self)
    }

    /// From 1.
    pub const fn number(self) -> usize {
        self.0 + 1
    }

    pub fn next(self) -> Option<Self> {
        Self::all().nth(self.0 + 1)
    }

    pub fn mission(self) -> &'static Mission {
        &MISSIONS[self.0]
    }

    /// The name under which a record keeps its best [`Medal::rank`].
    pub fn best_name(self) -> String {
        format!("wars.mission.{self}")
    }
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("there is no such mission; choose from {}", FILES.iter().map(|file| file.0).collect::<Vec<_>>().join(", "))]
pub struct UnknownMission;

/// Takes a mission's key, name or number.
impl FromStr for MissionKey {
    type Err = UnknownMission;

    fn from_str(typed: &str) -> Result<Self, UnknownMission> {
        let is_named = |key: &Self| {
            names::matches(typed, FILES[key.0].0)
                || names::matches(typed, &key.mission().name)
                || typed.trim().parse() == Ok(key.number())
        };
        Self::all().find(is_named).ok_or(UnknownMission)
    }
}

impl TryFrom<String> for MissionKey {
    type Error = UnknownMission;

    fn try_from(key: String) -> Result<Self, UnknownMission> {
        key.parse()
    }
}

impl From<MissionKey> for String {
    fn from(key: MissionKey) -> Self {
        key.to_string()
    }
}

impl fmt::Display for MissionKey {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.pad(FILES[self.0].0)
    }
}
