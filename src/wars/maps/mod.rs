//! The ten maps: seven drawn by hand, and three generated from a seed.

mod authored;
mod noise;
mod random;

use super::names;
use super::rules::{Board, Footprint, Hex, Kind, Position, RuleSet, Terrain, Tile};
use serde::{Deserialize, Serialize};
use std::str::FromStr;
use strum::{Display, IntoStaticStr, VariantArray};

const DEFAULT_SEED: u64 = 7;
/// How much lower land is, in hundredths, by its number of water neighbours.
const SHORE_DROP: [u16; 7] = [0, 20, 30, 35, 40, 45, 45];
/// How much higher a mountain is, in hundredths, for each mountain beside it.
const RIDGE_RISE: u16 = 15;
const STANDARD_ARMY: [Kind; 5] = [Kind::Bulwark, Kind::Halberd, Kind::Pike, Kind::Nightjar, Kind::Kestrel];

/// Its name in lower case is its key, in JSON, in URLs and on the command line.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Display, IntoStaticStr, VariantArray)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "MapKey"))]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Map {
    Mirror8,
    #[default]
    Rotor12x18,
    Ford10,
    Crown14,
    Straits16,
    Random20,
    Random30,
    Random50,
    Tinder10,
    Tide12,
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("there is no such map; choose from {}", Map::ALL.iter().map(<&str>::from).collect::<Vec<_>>().join(", "))]
pub struct UnknownMap;

/// Takes a map's key (`ford10`) or the name that the menu shows (`Two Fords`).
impl FromStr for Map {
    type Err = UnknownMap;

    fn from_str(typed: &str) -> Result<Self, UnknownMap> {
        let is_named = |map: &Self| names::matches(typed, map.into()) || names::matches(typed, map.name());
        Self::ALL.iter().copied().find(is_named).ok_or(UnknownMap)
    }
}

/// How a game starts. Only `opening` may be shown.
#[derive(Clone, Debug, PartialEq)]
pub struct Scenario {
    pub opening: Position,
    /// What each building hides. Headquarters hide nothing, and are listed after the other buildings.
    pub prizes: Vec<Kind>,
}

/// A map as a menu shows it.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "MapPreview"))]
pub struct Preview {
    pub key: Map,
    pub name: &'static str,
    pub idea: &'static str,
    pub takes_seed: bool,
    #[cfg_attr(test, ts(type = "Omit<Position, 'heights'>"))]
    pub position: Position,
}

enum Source {
    Drawn(&'static authored::AuthoredMap),
    Generated(&'static random::MapSpec),
}

impl Map {
    pub const ALL: &[Self] = Self::VARIANTS;

    fn row(self) -> (&'static str, &'static str, Source) {
        use Source::{Drawn, Generated};
        match self {
            Self::Mirror8 => {
                ("Twin Ridge", "Ponds, a central rock and a road down each edge.", Drawn(&authored::MIRROR))
            }
            Self::Rotor12x18 => ("Half Turn", "Flank roads meet in a sandy middle.", Drawn(&authored::ROTOR)),
            Self::Ford10 => ("Two Fords", "Two crossings, and rock between them for infantry.", Drawn(&authored::FORD)),
            Self::Crown14 => ("Crown", "A massif that vehicles go round and Pikes climb.", Drawn(&authored::CROWN)),
            Self::Straits16 => ("Straits", "Islands, a channel and two low causeways.", Drawn(&authored::STRAITS)),
            Self::Random20 => ("Random, small", "A skirmish of three a side.", Generated(&random::SMALL)),
            Self::Random30 => ("Random, medium", "Open country and three depots.", Generated(&random::MEDIUM)),
            Self::Random50 => {
                ("Random, large", "A campaign of ten a side for seven depots.", Generated(&random::LARGE))
            }
            Self::Tinder10 => ("Tinder Wood", "Close quarters on one road through a forest.", Drawn(&authored::TINDER)),
            Self::Tide12 => ("Low Tide", "Three sandbars that artillery can sink.", Drawn(&authored::TIDE)),
        }
    }

    pub fn name(self) -> &'static str {
        self.row().0
    }

    pub fn is_authored(self) -> bool {
        matches!(self.row().2, Source::Drawn(_))
    }

    /// Under the classic rules.
    pub fn scenario(self, seed: Option<u64>) -> Scenario {
        self.scenario_under(RuleSet::CLASSIC, seed)
    }

    /// Only a random map uses the seed.
    pub fn scenario_under(self, rules: RuleSet, seed: Option<u64>) -> Scenario {
        match self.row().2 {
            Source::Drawn(authored_map) => authored_map.scenario(rules),
            Source::Generated(spec) => spec.scenario(rules, seed.unwrap_or(DEFAULT_SEED)),
        }
    }

    pub fn preview(self, rules: RuleSet, seed: Option<u64>) -> Preview {
        let (name, idea, _) = self.row();
        let position = self.scenario_under(rules, seed).opening;
        Preview { key: self, name, idea, takes_seed: !self.is_authored(), position }
    }
}

/// A depot's other three pieces lie north of its door.
fn depot(door: Hex) -> Footprint {
    Footprint { door: Some(door), pieces: vec![door, door.step(0), door.step(1), door.step(2)] }
}

/// Land is lower beside water, and mountains are higher beside mountains. `roughness` (0 to 8) adds variation.
fn height(board: &Board, hex: Hex, roughness: u16) -> u16 {
    let beside = |terrain| hex.neighbours().iter().filter(|&&hex| board.tile(hex).terrain() == Some(terrain)).count();
    match board.tile(hex).terrain() {
        None | Some(Terrain::Water) => 0,
        Some(Terrain::Mountain) => {
            Terrain::Mountain.usual_height() + RIDGE_RISE * beside(Terrain::Mountain) as u16 + 3 * roughness
        }
        Some(land) => land.usual_height() + roughness - 4 - SHORE_DROP[beside(Terrain::Water)],
    }
}

/// The heights that a drawn map would give this terrain, by row and then column.
pub fn natural_heights(board: &Board) -> Vec<Vec<u16>> {
    let row = |row| (0..board.columns()).map(move |column| Hex::new(column, row));
    (0..board.rows())
        .map(|index| row(index).map(|hex| height(board, hex, noise::roughness(0, hex))).collect())
        .collect()
}

/// A board without heights, for computing heights and roads on.
fn flat(columns: u8, rows: u8, tile: impl Fn(Hex) -> Tile) -> Board {
    Board::new(columns, rows, Vec::new(), |hex| (tile(hex), 0))
}
