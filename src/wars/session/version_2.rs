//! All that version 2 of a saved game can hold. A game that fits is stored as version 2, so that an older release can
//! share the database. Any other field or name makes it version 3, which that release refuses.
//!
//! These types are only ever matched against JSON. Never edit them.
#![expect(dead_code, reason = "the fields are checked, and never read")]

use super::{Opening, SavedGame};
use crate::wars::rules::Event;
use serde::de::{DeserializeOwned, IgnoredAny as Any};
use serde::{Deserialize, Serialize};

/// A part of a saved game.
pub trait FitsVersion2 {
    /// Whether a release that knows only version 2 would understand all of it.
    fn fits_version_2(&self) -> bool;
}

impl FitsVersion2 for SavedGame {
    fn fits_version_2(&self) -> bool {
        // An older release can safely ignore what is pending between friends.
        reads_as::<HeaderV2>(&self.without_friends())
    }
}

impl FitsVersion2 for Opening {
    fn fits_version_2(&self) -> bool {
        reads_as::<OpeningV2>(self)
    }
}

impl FitsVersion2 for Event {
    fn fits_version_2(&self) -> bool {
        reads_as::<EventV2>(self)
    }
}

fn reads_as<Format: DeserializeOwned>(part: &impl Serialize) -> bool {
    serde_json::to_vec(part).is_ok_and(|json| serde_json::from_slice::<Format>(&json).is_ok())
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct HeaderV2 {
    terms: Options,
    dice_seed: Any,
    plan_seed: Any,
    owners: [Option<[u8; 16]>; 2],
    key_salt: Option<u64>,
    rematch: Option<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Options {
    map: Map,
    seed: Option<u32>,
    mode: Mode,
    ai: Engine,
    rival: Engine,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct OpeningV2 {
    rules: Rules,
    position: Position,
    prizes: Vec<Kind>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Position {
    rows: Any,
    heights: Any,
    roads: Any,
    buildings: Vec<Building>,
    units: Vec<Unit>,
    to_move: Any,
    turn: Any,
    last_attack_turn: Any,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Building {
    door: Any,
    pieces: Any,
    owner: Any,
    sealed: Any,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Unit {
    kind: Kind,
    side: Any,
    at: Any,
    hp: Any,
    move_halves: Any,
    action: Any,
    cooldown_turns: Any,
    inside: Any,
}

#[derive(Deserialize)]
#[serde(tag = "event", rename_all = "snake_case", deny_unknown_fields)]
enum EventV2 {
    TurnStarted { side: Any, turn: Any },
    UnitMoved { unit: Any, path: Any, cost_halves: Any },
    UnitAttacked { unit: Any, target: Any, weapon: Any, damage: Any, splash: Any },
    UnitDied { unit: Any, cause: Death },
    UnitRepaired { unit: Any, by: Any, amount: Any },
    UnitLoaded { unit: Any, carrier: Any },
    UnitUnloaded { unit: Any, carrier: Any, to: Any },
    TerrainModified { at: Any, height: Any, flooded: Any },
    BuildingCaptured { building: Any, unit: Any, side: Any, opened: Any },
    PrizeReleased { building: Any, unit: Any, kind: Kind, side: Any, at: Any },
    GameEnded { winner: Any, ending: Ending },
}

/// Declares an enum that is read from any one of these names, in the given case.
macro_rules! names {
    ($name:ident, $case:literal: $($variant:ident)+) => {
        #[derive(Deserialize)]
        #[serde(rename_all = $case)]
        enum $name { $($variant),+ }
    };
}

names!(Rules, "lowercase": Classic);
names!(Map, "lowercase": Mirror8 Rotor12x18 Ford10 Crown14 Straits16 Random20 Random30 Random50);
names!(Mode, "kebab-case": HumanVsAi AiVsAi HotSeat Friend);
names!(Engine, "kebab-case": MarshalEasy Marshal MarshalHard Baseline Wolfpack Gambit Feint Aegis Mender Dredge
    Gatekeeper Sapper Fitter Convoy);
names!(Kind, "PascalCase": Road Pike Bulwark Sabre Drover Lynx Kestrel Mortar Halberd Nightjar Shrike Gunboat);
names!(Death, "snake_case": Shot Drowned WithCarrier);
names!(Ending, "snake_case": Elimination Resignation EmptyTurns NoAttacks TurnLimit);
