//! What crosses a socket. Snapshots and inputs are binary deltas, or JSON on `/ws?format=json`; the rest is always
//! JSON. `docs/protocol.md` describes it for people who write a client.

pub mod command;
pub mod event;
mod hello;
mod player_state;
pub mod replay_frame;
mod room;
mod text;
pub mod view;
mod vote;

pub use hello::{Hello, Rules};
pub use room::{Difficulty, RoomInfo, RoomOptions};
pub use text::{CHAT_LIMIT, LengthLimit, NAME_LIMIT, sanitize};
pub use vote::{VoteState, VoteStatus};

use crate::shooter::rules::agents::Agent;
use crate::shooter::rules::economy::Item;
use crate::shooter::rules::{Seat, Team};
use crate::{frame, names, record};
use command::{Command, Refusal};
use serde::{Deserialize, Serialize};
use view::{PublicView, View};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Format {
    #[default]
    Binary,
    Json,
}

names! {
    /// Why a visitor has no seat: every seat is taken or reserved (`full`); their `address` has all the seats that it
    /// may; the team that their address plays on is full (`team_full`); they may have seen a team that they cannot
    /// join, and wait for the `next_round`; or they lost their seat by being `idle`.
    pub enum SpectateReason { Full, Address, TeamFull, NextRound, Idle }
}

names! {
    /// What an alert is about.
    pub enum Alert {
        Seated, Joined, Left, NewHost, TakeoverEnded, StillThere, IdleWarning, SpikeWarning, SpikePassed,
    }
}

names! {
    /// Whose commands move `me`: a `bot`'s until the visitor presses something, `you`rs (in your own body or one
    /// taken over), or nobody's of yours because you are `dead` and `me` is the team mate that you follow.
    pub enum Control { Bot, You, Dead }
}

record! {
    /// How a seated visitor stands with the match.
    pub struct Link {
        /// Numbers this socket's snapshots from 1, for `seen`.
        frame: u32 => drifts(),
        /// The `sequence` of the last command that was run or dropped.
        sequence: u32 => drifts(),
        control: Control,
        /// The team mate being followed is a bot that may be taken over.
        can_take_over: bool,
        ready: bool,
        /// How many people the buy phase is waiting for.
        unready: u8,
        /// Spectators who are waiting for a seat.
        spectators: u32,
    }
}

record! {
    /// How a spectator stands with the match.
    pub struct Queue {
        frame: u32 => drifts(),
        /// 1 is next for a seat.
        turn: u32,
        spectators: u32,
    }
}

frame! {
    /// Sent to a seat every tick.
    pub struct Snapshot {
        link: Link,
        #[serde(flatten)]
        view: View,
    }
}

frame! {
    /// Sent to a spectator four times a second.
    pub struct SpectatorFrame {
        queue: Queue,
        #[serde(flatten)]
        board: PublicView,
    }
}

record! {
    pub struct InputHeader {
        /// Counts this socket's commands, and comes back as `link.sequence`.
        sequence: u32 => drifts(),
        /// The `frame` of the latest snapshot read. 0 acknowledges nothing.
        seen: u32 => drifts(),
    }
}

frame! {
    /// Sent by a seat every tick.
    pub struct Input {
        #[serde(flatten)]
        stamp: InputHeader,
        #[serde(flatten)]
        command: Command,
    }
}

/// A text message to the server.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Request {
    Command(Input),
    /// Acknowledges snapshots while no commands are being sent.
    Seen {
        frame: u32,
    },
    Buy {
        item: Item,
    },
    Sell {
        item: Item,
    },
    Agent {
        agent: Agent,
    },
    /// Ready for the buy phase to end; or, with `"ready": false`, not after all.
    Ready {
        #[serde(default = "yes")]
        ready: bool,
    },
    /// Follow this team mate, or the next one.
    Watch {
        seat: Option<Seat>,
    },
    TakeOver,
    /// An empty name goes back to the default.
    Name {
        name: String,
        /// Any number. It comes back in the refusal.
        id: Option<u32>,
    },
    Chat(ChatRequest),
    /// In the public match: calls a vote to kick this team mate, and votes yes.
    VoteKick {
        seat: Seat,
    },
    Vote {
        yes: bool,
    },
    /// Marks a spot for the team.
    Ping {
        x: i32,
        y: i32,
    },
    /// In a private room: move to this team.
    Team {
        team: Team,
    },
    /// By a room's maker: start a new match, with new options if any are given.
    Restart {
        options: Option<RoomOptions>,
    },
    /// By a room's maker.
    Remove {
        seat: Seat,
    },
}

impl Request {
    pub const fn id(&self) -> Option<u32> {
        match self {
            Self::Name { id, .. } | Self::Chat(ChatRequest { id, .. }) => *id,
            _ => None,
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct ChatRequest {
    pub text: String,
    #[serde(default)]
    pub to: Audience,
    /// The team that the line was written on. It is refused if the sender has left that team since.
    pub team: Option<Team>,
    /// Any number. It comes back in the sender's copy of the line, or in the refusal.
    pub id: Option<u32>,
}

names! {
    pub enum Audience { Team, All, Spectators }
}

const fn yes() -> bool {
    true
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct RosterEntry {
    pub name: String,
    pub human: bool,
    /// Matches a chat line's `speaker`. Null for a bot.
    pub speaker: Option<u64>,
    /// Disconnected, with the seat kept for them. Left out when false.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub away: bool,
    /// Has been warned that an idle player's seat goes to someone waiting. Left out when false.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub idle: bool,
    /// The seat of the person who has taken this bot over, if anyone has.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub played_by: Option<Seat>,
}

/// A text message from the server.
#[derive(Debug, Serialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Notice<'a> {
    /// The first message, and again whenever the seat or the match changes. Snapshot deltas start afresh after it.
    Hello(&'a Hello<'a>),
    /// Who is in each seat, when that changes.
    Roster {
        roster: &'a [RosterEntry],
    },
    Refused {
        refusal: Refusal,
        message: &'static str,
        #[serde(skip_serializing_if = "Option::is_none")]
        id: Option<u32>,
    },
    /// Something that has happened to this player or their room, with words to show for it.
    Alert {
        alert: Alert,
        message: &'a str,
    },
    /// `speaker` stays the same through a change of name, seat or socket, and is what a client mutes by.
    Chat {
        speaker: u64,
        name: &'a str,
        seat: Option<Seat>,
        to: Audience,
        dead: bool,
        text: &'a str,
        #[serde(skip_serializing_if = "Option::is_none")]
        id: Option<u32>,
    },
    Vote(&'a VoteStatus),
    /// The match is decided, and will be at `/matches/ID`.
    Result {
        id: &'a str,
    },
    View(&'a Snapshot),
    Board(&'a SpectatorFrame),
}

impl Notice<'_> {
    pub fn json(&self) -> String {
        serde_json::to_string(self).expect("notices have only text for keys")
    }
}

/// Close codes with a meaning of their own here.
pub mod close {
    /// A message could not be read; the reason says why.
    pub const MALFORMED: u16 = 1007;
    /// The same visitor opened the match somewhere else. The page must not reconnect by itself.
    pub const REPLACED: u16 = 4000;
    /// The room's maker removed this visitor. The page must not reconnect.
    pub const REMOVED: u16 = 4001;
    /// No room of this code is open.
    pub const NO_ROOM: u16 = 4002;
}
