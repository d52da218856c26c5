//! The JSON messages that a client sends.

use super::frames::Input;
use super::practice::Activity;
use super::room::{OptionChanges, RoomOptions};
use super::room_state::MemberId;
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
    /// Asks where to open a second socket for this connection.
    SecondSocket,
    Buy {
        item: Item,
    },
    Sell {
        item: Item,
    },
    Agent {
        agent: Agent,
    },
    /// Ready for the buy phase to end, or in a lobby for the match to start; or, with `"ready": false`, not after all.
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
    /// In a range: starts a drill, the lesson or free practice.
    Practice {
        activity: Activity,
    },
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
    /// By a room's host: kicks a player, and bans their cookie.
    Remove {
        seat: Seat,
    },
    /// In a private room: give up the seat, and sit out.
    Bench,
    /// By a room's host: starts the match, from the lobby.
    Start,
    /// By a room's host: holds this buy phase, or the next.
    Pause,
    Resume,
    /// By a room's host: abandons the match, and opens the lobby.
    Lobby,
    /// By a room's host: changes the options that are named, and leaves the rest.
    Options {
        #[cfg_attr(test, ts(type = "Partial<RoomOptions>"))]
        options: OptionChanges,
    },
    /// By a room's host: moves someone to a team, or with null to the bench.
    Move {
        member: MemberId,
        team: Option<Team>,
    },
    /// By a room's host: two people change places.
    Swap {
        members: [MemberId; 2],
    },
    /// By a room's host, in the lobby: deals the players into random teams.
    Shuffle,
    /// By a room's host, in the lobby: the other team attacks first.
    SwapSides,
    /// By a room's host, in the lobby: the bench replaces those who have played longest.
    RotateBench,
    /// By a room's host: stops others from changing teams, and sends newcomers to the bench.
    Lock {
        locked: bool,
    },
    /// By a room's host. An empty name goes back to the default.
    TeamName {
        team: Team,
        name: String,
    },
    /// By a room's host: makes someone else the host.
    HandOver {
        member: MemberId,
    },
    /// By a room's host. Without a ban, they may come back.
    Kick {
        member: MemberId,
        #[serde(default)]
        ban: bool,
    },
    /// By a room's host: lifts a ban.
    Unban {
        member: MemberId,
    },
    /// By a room's host: makes the observer link if there is none, and sets its delay in seconds if one is given.
    ObserverLink {
        #[cfg_attr(test, ts(optional = nullable))]
        delay: Option<u32>,
    },
    /// By a room's host: closes every observer's socket. The link never works again.
    RevokeObserverLink,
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
