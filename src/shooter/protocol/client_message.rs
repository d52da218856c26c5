//! The JSON messages that a client sends.

use super::frames::Input;
use super::room::RoomOptions;
use crate::names;
use crate::shooter::rules::agents::Agent;
use crate::shooter::rules::economy::Item;
use crate::shooter::rules::{Seat, Team};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum ClientMessage {
    /// Its fields are in `records.d.ts`.
    #[cfg_attr(test, ts(skip))]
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
        #[serde(default = "default_ready")]
        ready: bool,
    },
    /// Follow this teammate, or the next one.
    Watch {
        #[cfg_attr(test, ts(optional = nullable))]
        seat: Option<Seat>,
    },
    TakeOver,
    /// An empty name goes back to the default.
    Name {
        name: String,
        /// Any number. It comes back in the refusal.
        #[cfg_attr(test, ts(optional = nullable))]
        id: Option<u32>,
    },
    Chat(ChatRequest),
    /// In the public match: calls a vote to kick this teammate, and votes yes.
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
    /// By a room's host: starts a new match, with new options if any are given.
    Restart {
        #[cfg_attr(test, ts(optional = nullable))]
        options: Option<RoomOptions>,
    },
    /// By a room's host: kicks a player.
    Remove {
        seat: Seat,
    },
}

impl ClientMessage {
    pub const fn id(&self) -> Option<u32> {
        match self {
            Self::Name { id, .. } | Self::Chat(ChatRequest { id, .. }) => *id,
            _ => None,
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ChatRequest {
    pub text: String,
    #[serde(default)]
    pub to: Audience,
    /// The team that the line was written on. It is refused if the sender has left that team since.
    #[cfg_attr(test, ts(optional = nullable))]
    pub team: Option<Team>,
    /// Any number. It comes back in the sender's copy of the line, or in the refusal.
    #[cfg_attr(test, ts(optional = nullable))]
    pub id: Option<u32>,
}

names! {
    pub enum Audience { Team, All, Spectators }
}

const fn default_ready() -> bool {
    true
}
