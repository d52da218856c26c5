//! What is stored of a game besides its events. It holds the seeds and the prizes, so it is never sent to a player.

use super::friends::SavedFriends;
use super::puzzle::SavedPuzzle;
use super::{GameOptions, Mode};
use crate::wars::Game;
use crate::wars::maps::Scenario;
use crate::wars::puzzle::{Date, Puzzle};
use crate::wars::rules::{Kind, Position, RuleSet, Side};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

/// The newest format of a saved game. Version 1 stored no [`Opening`], and a game that [`super::FitsVersion2`] is still
/// stored as version 2. Each version has a fixture in `tests/data/released`.
pub const SAVE_VERSION: u32 = 3;

/// The drawn maps as they were while version 1 was current. Never edit it.
const VERSION_1_OPENINGS: &str = include_str!("version-1-openings.json");
/// The seed that a version 1 game on a random map had, if its link gave none.
const VERSION_1_DEFAULT_SEED: u32 = 7;

/// How a game began. With its own copy, a saved game is not affected by later changes to the maps.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Opening {
    /// Events are replayed against the unit table, so a saved game needs the rules that it began with. To change the
    /// rules, add a set and leave the old one as it is.
    rules: RuleSet,
    position: Position,
    /// The unit that each building hides.
    prizes: Vec<Kind>,
}

impl Opening {
    /// For a new game, from today's maps and missions.
    pub fn new(options: &GameOptions) -> Self {
        Self::of(match options.mission {
            Some(key) => key.mission().scenario.clone(),
            None => options.map.scenario_under(options.rules, options.seed.map(u64::from)),
        })
    }

    /// For a game saved without an opening. A random map has to be generated again, so a test pins the generator:
    /// whoever changes it must keep the old one for this function.
    pub fn of_version_1(options: &GameOptions) -> Self {
        let mut drawn: serde_json::Value = serde_json::from_str(VERSION_1_OPENINGS).expect("the file is JSON");
        match drawn.get_mut(<&str>::from(options.map)) {
            Some(opening) => serde_json::from_value(opening.take()).expect("the file holds valid openings"),
            None => Self::of(options.map.scenario(Some(options.seed.unwrap_or(VERSION_1_DEFAULT_SEED).into()))),
        }
    }

    /// Under the rules that its position has.
    pub fn of(Scenario { opening, prizes }: Scenario) -> Self {
        Self { rules: opening.rules(), position: opening, prizes }
    }
}

/// A salted hash of a visitor's cookie. The cookie cannot be recovered from it, and it differs between unrelated games.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct PlayerKey([u8; 16]);

impl PlayerKey {
    /// No cookie has it. Unlike an empty side, it is not offered to the next visitor.
    pub(super) const ABANDONED: Self = Self([0; 16]);
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Seeds {
    #[serde(rename = "dice_seed")]
    pub dice: u64,
    /// For the computer's searches.
    #[serde(rename = "plan_seed")]
    pub search: u64,
}

/// A saved game's header: who plays what.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SavedGame {
    #[serde(rename = "terms")]
    pub(super) options: GameOptions,
    #[serde(flatten)]
    pub(super) seeds: Seeds,
    /// South, then north.
    #[serde(rename = "owners")]
    pub(super) players: [Option<PlayerKey>; 2],
    /// Set in a rematch, which inherits its players' keys. Otherwise the dice seed is the salt.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    key_salt: Option<u64>,
    /// The id of the game that follows this one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) rematch: Option<String>,
    #[serde(default, skip_serializing_if = "SavedFriends::is_empty")]
    pub(super) friends: SavedFriends,
    /// The player has had help, such as a hint, so the game adds nothing to their record.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(super) assisted: bool,
    /// In a game that goes on from a review, its first turn of its own. The earlier ones are copies.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) continued_at: Option<u32>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) puzzle: Option<SavedPuzzle>,
}

impl SavedGame {
    pub fn new(options: GameOptions, seeds: Seeds, creator_cookie: u128) -> Self {
        let mut saved = Self {
            options,
            seeds,
            players: [None; 2],
            key_salt: None,
            rematch: None,
            friends: SavedFriends::default(),
            assisted: false,
            continued_at: None,
            puzzle: None,
        };
        let creator = Some(saved.player_key(creator_cookie));
        saved.players = match options.mode {
            Mode::HumanVsAi if options.side == Some(Side::North) => [None, creator],
            Mode::HumanVsAi | Mode::Friend => [creator, None],
            Mode::HotSeat => [creator, creator],
            Mode::AiVsAi => [None, None],
        };
        saved
    }

    pub fn for_puzzle(puzzle: &Puzzle, today: Date, seeds: Seeds, creator_cookie: u128) -> Self {
        let saved = Self::new(GameOptions::for_puzzle(puzzle.date), seeds, creator_cookie);
        Self { puzzle: Some(SavedPuzzle::new(puzzle, today)), ..saved }
    }

    /// A new game with the same options, and the same players on the same sides.
    pub fn for_rematch(&self, seeds: Seeds) -> Self {
        Self {
            seeds,
            key_salt: Some(self.key_salt()),
            rematch: None,
            friends: SavedFriends::default(),
            assisted: false,
            continued_at: None,
            ..self.clone()
        }
    }

    /// For a game that starts with help.
    #[must_use]
    pub fn with_assistance(self) -> Self {
        Self { assisted: true, ..self }
    }

    pub(super) fn without_friends(&self) -> Self {
        Self { friends: SavedFriends::default(), ..self.clone() }
    }

    pub(super) const fn is_rematch(&self) -> bool {
        self.key_salt.is_some()
    }

    pub const fn options(&self) -> &GameOptions {
        &self.options
    }

    pub fn rematch(&self) -> Option<&str> {
        self.rematch.as_deref()
    }

    pub fn sides_of(&self, cookie: u128) -> Vec<Side> {
        let key = Some(self.player_key(cookie));
        Side::BOTH.into_iter().filter(|&side| self.player(side) == key).collect()
    }

    /// For a player who has moved to another browser.
    pub fn give_sides(&mut self, sides: &[Side], cookie: u128) {
        self.set_players(sides, self.player_key(cookie));
    }

    /// Nobody can play these sides again.
    pub fn abandon_sides(&mut self, sides: &[Side]) {
        self.set_players(sides, PlayerKey::ABANDONED);
    }

    pub fn has_players(&self) -> bool {
        self.players.iter().flatten().any(|&key| key != PlayerKey::ABANDONED)
    }

    fn set_players(&mut self, sides: &[Side], key: PlayerKey) {
        sides.iter().for_each(|&side| self.players[side as usize] = Some(key));
    }

    pub(super) fn player(&self, side: Side) -> Option<PlayerKey> {
        self.players[side as usize]
    }

    pub(super) fn player_key(&self, cookie: u128) -> PlayerKey {
        let hash =
            Sha256::new().chain_update(cookie.to_le_bytes()).chain_update(self.key_salt().to_le_bytes()).finalize();
        PlayerKey(std::array::from_fn(|byte| hash[byte]))
    }

    fn key_salt(&self) -> u64 {
        self.key_salt.unwrap_or(self.seeds.dice)
    }

    /// The game before its first event.
    pub(super) fn start(&self, Opening { rules, position, prizes }: Opening) -> Game {
        let computers_only = self.options.mode == Mode::AiVsAi;
        Game::from_scenario(Scenario { opening: position.with_rules(rules), prizes }, self.seeds.dice, computers_only)
            .with_puzzle_dice(self.puzzle.is_some())
    }
}
