//! A finished match's result. It holds no address and no cookie. The fields that serde skips are only for each
//! player's own record, and are never served.
//!
//! Agents, guns and reasons are text, and it brings its own map and units, so that a stored one can be read and shown
//! whatever the rules have become. Lengths are whole world units, and ticks count from the start of the match.

use crate::engine::geometry::UNIT;
use crate::engine::grid::TILE;
use crate::engine::random;
use crate::shooter::map::{Map, Role, TileRows};
use crate::shooter::protocol::TeamNames;
use crate::shooter::rules::mode::Mode;
use crate::shooter::rules::{Seat, Team};
use rand::RngExt;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct MatchResult {
    /// Unguessable, since it is the only thing that keeps a private room's match private.
    pub id: String,
    pub private: bool,
    #[serde(default, skip_serializing_if = "Mode::is_spike")]
    pub mode: Mode,
    /// Text, because a JSON number cannot be trusted with 64 bits.
    pub seed: String,
    pub map: String,
    pub ticks: u32,
    pub ticks_per_second: u32,
    /// Rounds won, by team. In a deathmatch, the kills of the first two.
    pub score: [u8; 2],
    /// In a deathmatch each seat is a team, and has the team's number.
    pub winner: Team,
    /// What a room's host had called the teams by the end.
    #[serde(default, skip_serializing_if = "TeamNames::is_default")]
    pub team_names: TeamNames,
    /// A row for each seat.
    pub players: Vec<PlayerResult>,
    /// A row for each person and bot who took part. Empty in a match that was stored before these were kept.
    #[serde(default)]
    pub people: Vec<PersonResult>,
    pub rounds: Vec<RoundResult>,
    pub layout: Layout,
    /// The bots' level, or `None` in a room without bots.
    #[serde(skip)]
    pub bots: Option<String>,
}

/// Figures for a whole match. In `players` they are a seat's, under the name of whoever had it at the end.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct PlayerResult {
    pub seat: Seat,
    pub team: Team,
    pub name: String,
    pub human: bool,
    pub agent: String,
    pub kills: u32,
    pub deaths: u32,
    pub assists: u32,
    pub damage: u32,
    /// Bullets that hit an enemy, and those of them that hit the head.
    pub hits: u32,
    pub head_hits: u32,
    pub first_kills: u32,
    pub plants: u32,
    pub defuses: u32,
    /// A deathmatch seat's final place, from 1.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub rank: Option<u8>,
    /// Nobody had this seat at the end, not even a bot.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub empty: bool,
}

impl PlayerResult {
    /// What players are ranked by. A kill counts for about the damage that it takes, and an assist for a third of that.
    pub const fn combat_score(&self) -> u32 {
        const KILL_POINTS: u32 = 150;
        const ASSIST_POINTS: u32 = 50;
        KILL_POINTS * self.kills + ASSIST_POINTS * self.assists + self.damage
    }
}

/// What one person or bot did, in whichever seats and bodies they had.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct PersonResult {
    /// Its name, seat, team and agent are the last that they had.
    #[serde(flatten)]
    pub player: PlayerResult,
    /// They had a seat when the match ended.
    pub finished: bool,
    /// How many rounds they had a seat in.
    pub rounds: u32,
    pub stints: Vec<Stint>,
    /// Whose record this goes into. A bot has none, and nor has someone with no cookie.
    #[serde(skip)]
    pub player_id: Option<u128>,
    /// By the weapon's name. Kept only for people.
    #[serde(skip)]
    pub weapons: BTreeMap<String, WeaponFigures>,
}

/// What one person did with one weapon.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct WeaponFigures {
    pub kills: u32,
    pub hits: u32,
    pub head_hits: u32,
}

/// A stretch of a match that a person spent in one seat. Both ticks are part of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stint {
    pub seat: Seat,
    pub from_tick: u32,
    pub to_tick: u32,
    /// They were dead, and had taken over this seat's bot.
    pub takeover: bool,
}

impl MatchResult {
    /// Whoever had this seat's body at this tick. Where `people` does not say, it is the seat's own row.
    pub fn player_at(&self, seat: Seat, tick: u32) -> Option<&PlayerResult> {
        let stints = self.people.iter().flat_map(|person| person.stints.iter().map(move |stint| (person, stint)));
        let current =
            stints.filter(|(_, stint)| stint.seat == seat && (stint.from_tick..=stint.to_tick).contains(&tick));
        current.max_by_key(|(_, stint)| stint.takeover).map(|(person, _)| &person.player).or(self.players.get(seat))
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct RoundResult {
    pub number: u8,
    pub attackers: Team,
    pub winner: Team,
    pub reason: String,
    /// When its buy phase began, when that ended, and when the round was decided.
    pub buy_tick: u32,
    pub live_tick: u32,
    pub end_tick: u32,
    /// For each team, as the buy phase ended: the value of its equipment, and its unspent credits.
    pub loadout: [u32; 2],
    pub credits: [u32; 2],
    pub plant: Option<SpikeAction>,
    pub defuse: Option<SpikeAction>,
    pub kills: Vec<KillResult>,
}

/// A plant or a defuse.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SpikeAction {
    pub tick: u32,
    pub seat: Seat,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct KillResult {
    pub tick: u32,
    pub killer: Option<u8>,
    pub victim: u8,
    /// A weapon, an ability or `spike`.
    pub cause: Box<str>,
    pub head_shot: bool,
    /// Where the victim died.
    pub x: i32,
    pub y: i32,
}

/// Enough of a map to draw it from above.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Layout {
    pub tile: i32,
    /// A place's letter is its floor, `#` is a building, and anything else is cover.
    pub rows: Vec<String>,
    /// As in a map's `TileRows`. A match that was stored before maps had heights has neither.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub heights: Vec<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub cover: Vec<String>,
    pub places: Vec<PlaceLabel>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PlaceLabel {
    pub letter: char,
    pub name: String,
    pub site: bool,
    pub x: i32,
    pub y: i32,
}

impl Layout {
    pub fn of(map: &Map) -> Self {
        let places = map.places.iter().map(|place| PlaceLabel {
            letter: place.letter,
            name: place.name.clone(),
            site: place.role == Role::Site,
            x: place.centre.x / UNIT,
            y: place.centre.y / UNIT,
        });
        let TileRows { floor: rows, heights, cover, .. } = map.tiles.clone();
        Self { tile: TILE / UNIT, rows, heights, cover, places: places.collect() }
    }

    pub fn place_at(&self, x: i32, y: i32) -> Option<&PlaceLabel> {
        let letter = self.rows.get((y / self.tile) as usize)?.chars().nth((x / self.tile) as usize)?;
        self.places.iter().find(|place| place.letter == letter)
    }
}

/// Twenty-four hexadecimal digits from which the seed cannot be worked out.
pub fn match_id(seed: u64) -> String {
    let mut rng = random::stream(seed, "id", 0);
    (0..3).map(|_| format!("{:08x}", rng.random::<u32>())).collect()
}
