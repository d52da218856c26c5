//! What crosses a game's socket, all of it JSON.

use super::GameOptions;
use crate::wars::rules::{Advice, Event, Order, Outcome, Position, Side, UnitFacts};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Request {
    Order {
        order: Order,
    },
    Undo,
    Resign,
    /// The page has finished showing everything before this turn. Two computers wait for that, so that they play
    /// no faster than anyone is watching.
    Shown {
        turn: u32,
    },
    /// Asks for one turn again, for a replay.
    Recall {
        turn: u32,
    },
}

#[derive(Serialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Notice<'a> {
    /// The first message. `sides` are those that this visitor may order; with none, they watch.
    Hello {
        build: &'a str,
        terms: GameOptions,
        sides: Vec<Side>,
        units: &'a [UnitFacts],
    },
    State(State<'a>),
    Recalled {
        turn: u32,
        before: &'a Position,
        events: &'a [Event],
        after: &'a Position,
    },
    Refused {
        message: &'a str,
    },
    /// Sent in a silence, so that the page can tell a quiet game from a dead link.
    Beat,
}

/// The game as it stands, sent after the hello and whenever it changes.
#[derive(Serialize)]
pub struct State<'a> {
    /// What leads from the last position sent to this one. Null in the first state and after an undo.
    pub events: Option<&'a [Event]>,
    pub position: &'a Position,
    /// For each unit on the board.
    pub advice: Vec<Advice>,
    pub can_undo: bool,
    pub outcome: Option<Outcome>,
    /// In a game by link, nobody has taken the north yet.
    pub awaiting_friend: bool,
    /// The person whose turn it is does not have the game open.
    pub mover_away: bool,
}
