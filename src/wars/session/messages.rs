//! The JSON messages on a game's socket.

use super::GameOptions;
use super::challenge::MissionProgress;
use super::coaching::{Answer, CoachOffer, Question};
use super::friends::FriendsState;
use super::puzzle::PuzzleProgress;
use super::summary::Summary;
use crate::wars::rules::{
    Advice, Event, ObjectiveProgress, Order, Outcome, Outlook, Position, PositionJson, RulesInfo, Side, UnitId,
    UnitInfo,
};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Request {
    Order {
        order: Order,
    },
    Undo,
    Resign,
    /// Asks for another game between the same players. However many ask, there is only one.
    Rematch,
    /// Declines a friend's request for a rematch, or withdraws one's own.
    DeclineRematch,
    OfferDraw,
    AcceptDraw,
    /// Declines a friend's offer of a draw, or withdraws one's own.
    DeclineDraw,
    /// Ends a game that a friend has abandoned, as a win unless `as_draw`.
    Claim {
        #[serde(default)]
        as_draw: bool,
    },
    /// Moves the invited side of a game by link to this visitor, if it has not made a move yet.
    TakeSide,
    /// Starts a mission or a puzzle again, in this same game.
    Retry,
    /// Reveals a puzzle's solution, and then plays it a step for each request.
    Solution,
    /// The page has finished showing everything before this turn. Two computers wait for that, so that they play
    /// no faster than anyone is watching.
    Shown {
        turn: u32,
    },
    /// Asks for a past turn, for a replay.
    Recall {
        turn: u32,
    },
    /// A new question replaces this socket's last, if that is still unanswered.
    Coach(Question),
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "snake_case")]
#[expect(clippy::large_enum_variant, reason = "nearly every message is the large one, and none is stored")]
pub enum Notice<'a> {
    /// The first message, and again if `sides` changes.
    Hello {
        build: &'a str,
        #[serde(rename = "terms")]
        options: GameOptions,
        /// The sides that this visitor may order. A spectator has none.
        sides: Vec<Side>,
        units: &'a [UnitInfo],
        rules: RulesInfo,
    },
    State(State<'a>),
    Recalled {
        turn: u32,
        #[cfg_attr(test, ts(as = "PositionJson"))]
        before: &'a Position,
        events: &'a [Event],
        #[cfg_attr(test, ts(as = "PositionJson"))]
        after: &'a Position,
    },
    Coach(Answer<'a>),
    Refused {
        message: &'a str,
    },
    /// A heartbeat, so that the page can tell a quiet game from a dead connection.
    Beat,
}

impl Notice<'_> {
    pub fn to_json(&self) -> String {
        serde_json::to_string(self).expect("a notice has only string keys")
    }
}

/// The game as it stands, sent after the hello and whenever it changes.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct State<'a> {
    /// What leads from the last position sent to this one. Null in the first state and after an undo.
    pub events: Option<&'a [Event]>,
    pub position: &'a PositionJson,
    /// For each unit on the board.
    pub advice: Vec<&'a Advice>,
    /// What is left out because the previous state had it. Null unless the socket asked for deltas.
    pub unchanged: Option<Unchanged>,
    pub can_undo: bool,
    pub coach: CoachOffer,
    pub outcome: Option<Outcome>,
    /// Once the game is over.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub summary: Option<Summary>,
    /// Under any of the advanced rules.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub outlook: Option<Outlook>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub objective: Option<ObjectiveProgress>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub mission: Option<MissionProgress>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub puzzle: Option<PuzzleProgress>,
    /// In a game by link, nobody has taken the north yet.
    pub awaiting_friend: bool,
    /// The person whose turn it is does not have the game open.
    pub mover_away: bool,
    /// The database cannot be written, so the game cannot go on for now.
    pub cannot_save: bool,
    /// The id of the next game, once a player has asked for one. Spectators are not told it.
    pub rematch: Option<&'a str>,
    /// Only in a game by link.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub friends: Option<FriendsState>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Unchanged {
    /// If so, the position's `rows`, `heights` and `roads` are empty.
    pub terrain: bool,
    /// The units whose advice is left out.
    pub advice: Vec<UnitId>,
}
