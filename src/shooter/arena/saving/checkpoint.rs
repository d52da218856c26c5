//! A checkpoint: a spike match at the start of a round, and who sits where now.

use super::map::load_map;
use crate::engine::saved::{self, FormatError, require};
use crate::shooter::arena::Arena;
use crate::shooter::arena::seating::SavedMember;
use crate::shooter::map::Map;
use crate::shooter::modes::SavedMatch;
use crate::shooter::replay::{self, MatchSetup, SavedStats};
use crate::shooter::rules::mode::Mode;
use serde::{Deserialize, Serialize};
use std::borrow::Cow;
use std::sync::Arc;

/// A new field with a default needs no new version. A change that an older release would misread does.
const VERSION: u32 = 1;

/// It shows both teams' credits and guns, so nothing of it is served. It has no seed, cookie or address.
#[derive(Clone, Debug)]
pub struct Checkpoint {
    pub(super) map: Arc<Map>,
    /// Shared by all of one round's checkpoints.
    pub(super) start: Arc<RoundStart>,
    pub(super) seats: Vec<SavedMember>,
    pub(super) paused: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct RoundStart {
    pub match_id: String,
    /// The arena's place in the rotation of maps.
    pub matches_finished: u32,
    /// How much of the replay's budget is spent.
    pub replay_bytes: usize,
    pub game: SavedMatch,
    pub stats: SavedStats,
}

#[derive(Serialize, Deserialize)]
struct Fields<'a> {
    paused: bool,
    seats: Cow<'a, [SavedMember]>,
    start: Cow<'a, RoundStart>,
}

impl Checkpoint {
    /// It is the same in all of a match's checkpoints, and in its result.
    pub fn match_id(&self) -> &str {
        &self.start.match_id
    }

    /// The round that a restored match plays first.
    pub fn round(&self) -> u8 {
        self.start.game.round
    }

    pub fn setup(&self) -> MatchSetup {
        MatchSetup { map: self.map.clone(), length: self.start.game.length }
    }

    /// The player ids of those who have a seat.
    pub fn players(&self) -> impl Iterator<Item = u128> {
        self.seats.iter().map(|member| member.player.0)
    }

    /// It leaves out the map, whose text needs storing only once for the match.
    pub fn to_json(&self) -> String {
        let (seats, start) = (Cow::Borrowed(&self.seats[..]), Cow::Borrowed(&*self.start));
        saved::to_json(VERSION, &Fields { paused: self.paused, seats, start })
    }

    pub fn from_json(json: &str, map_text: &str) -> Result<Self, FormatError> {
        let Fields { paused, seats, start } = saved::from_json(VERSION, json)?;
        let is_id = !start.match_id.is_empty() && start.match_id.bytes().all(|byte| byte.is_ascii_hexdigit());
        require(is_id, "the match's id is not hexadecimal")?;
        require(start.replay_bytes <= replay::MAX_BYTES, "the replay is too large")?;
        start.game.check()?;
        start.stats.check(&start.game)?;
        SavedMember::check_all(&seats)?;
        require(seats.iter().all(|member| member.seat().is_some()), "a player has no seat")?;
        let map = load_map(map_text).map_err(FormatError::Damaged)?;
        require(map.supports(Mode::Spike), "its map is for another mode")?;
        Ok(Self { map, start: Arc::new(start.into_owned()), seats: seats.into_owned(), paused })
    }
}

impl Arena {
    pub(super) fn new_checkpoint(&self, game: SavedMatch) -> Checkpoint {
        let start = RoundStart {
            match_id: self.match_id.clone(),
            matches_finished: self.matches_finished as u32,
            replay_bytes: self.recording.bytes_written(),
            game,
            stats: self.stats.save(),
        };
        let (map, seats) = (self.game.map().clone(), self.with_expected(self.seating.save_players()));
        Checkpoint { map, start: Arc::new(start), seats, paused: self.game.has_pause() }
    }

    /// None if the seats and the pause are as `last` has them.
    pub(super) fn with_present_seats(&self, last: &Checkpoint) -> Option<Checkpoint> {
        let (seats, paused) = (self.with_expected(self.seating.save_players()), self.game.has_pause());
        let has_changed = seats != last.seats || paused != last.paused;
        has_changed.then(|| Checkpoint { map: last.map.clone(), start: last.start.clone(), seats, paused })
    }
}
