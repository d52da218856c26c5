//! What two people who play by link can do besides giving orders: agree a draw, claim an abandoned game, agree a
//! rematch, and move the invited side to another browser.

mod claims;
mod draws;
mod invitation;
mod rematch;

pub(super) use claims::Clock;
pub use claims::{AWAY_SECONDS_TO_CLAIM, IDLE_SECONDS_TO_CLAIM};

use super::{GameSession, Mode, Refusal, Visitor};
use crate::wars::rules::{self, Side};
use draws::{DrawOffer, DrawState};
use rematch::RematchAnswer;
use serde::{Deserialize, Serialize};

/// Stored in a game's header. An older release ignores it and drops it, which only cancels what is pending.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct SavedFriends {
    /// Each side's latest.
    draw_offers: [Option<DrawOffer>; 2],
    /// When the person to move was found to have left a game that both had open, in seconds since 1970.
    mover_left_at: Option<u64>,
    /// By side.
    rematch_answers: [Option<RematchAnswer>; 2],
    /// It stays set if the move is undone.
    has_north_moved: bool,
}

impl SavedFriends {
    pub(super) fn is_empty(&self) -> bool {
        *self == Self::default()
    }
}

/// How things stand between the two, for one visitor.
#[derive(Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct FriendsState {
    /// The offer of a draw that concerns this player, if any.
    draw: Option<DrawState>,
    can_offer_draw: bool,
    /// How long after this message the game can be claimed, if nothing changes. 0 is now.
    claim_in_seconds: Option<u32>,
    /// The other player has left a game that both had open, so that wait is the short one.
    has_friend_left: bool,
    own_rematch_answer: Option<RematchAnswer>,
    friends_rematch_answer: Option<RematchAnswer>,
    /// This spectator may take over the invited side.
    can_take_side: bool,
}

impl GameSession {
    /// `None` unless the game is by link.
    pub(super) fn friends_state(&self, visitor: &Visitor) -> Option<FriendsState> {
        let side = match self.friend_side(visitor) {
            Ok(side) => side,
            Err(Refusal::Spectating) => {
                return Some(FriendsState { can_take_side: self.can_take_side(visitor), ..FriendsState::default() });
            }
            Err(_) => return None,
        };
        let (friends, claim_in_seconds) = (&self.saved.friends, self.claim_in_seconds(side));
        Some(FriendsState {
            draw: self.draw_state(side),
            can_offer_draw: self.check_draw_offer(side).is_ok(),
            claim_in_seconds,
            has_friend_left: claim_in_seconds.is_some() && friends.mover_left_at.is_some(),
            own_rematch_answer: friends.rematch_answers[side as usize],
            friends_rematch_answer: friends.rematch_answers[side.other() as usize],
            can_take_side: false,
        })
    }

    /// The visitor's side in a game by link.
    fn friend_side(&self, visitor: &Visitor) -> Result<Side, Refusal> {
        match self.saved.options.mode {
            Mode::Friend => self.acting_side(visitor),
            _ => Err(Refusal::NotByLink),
        }
    }

    fn check_not_over(&self) -> Result<(), Refusal> {
        self.game.outcome().map_or(Ok(()), |_| Err(rules::Refusal::GameOver.into()))
    }
}
