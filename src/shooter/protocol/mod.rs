//! Everything that crosses a socket, for the server and the Rust clients alike. `docs/protocol.md` describes it for
//! people who write a client, and the page's types are generated from it.
//!
//! Frames (snapshots and inputs) are binary deltas, or JSON on `/ws?format=json`. Messages are always JSON.

mod client_message;
pub mod close;
pub mod command;
pub mod event;
mod frames;
mod hello;
pub mod observer;
mod player_state;
pub mod practice;
pub mod replay_frame;
mod room;
mod room_state;
mod server_message;
mod team_names;
mod text;
#[cfg(test)]
mod typescript;
pub mod view;
mod vote;

pub use super::map::MapLayout;
pub use client_message::{Audience, ChatRequest, ClientMessage};
pub use frames::{Control, Format, Input, InputHeader, JsonFrame, QueueStatus, SeatStatus, Snapshot, SpectatorFrame};
pub use hello::{Hello, RosterEntry, Rules, SpectateReason};
pub use room::{Difficulty, OptionChanges, RoomInfo, RoomOptions};
pub use room_state::{BannedMember, Destination, MapChoice, MemberId, RoomMember, RoomResult, RoomState, Standing};
pub use server_message::{Alert, Chat, Refused, ServerMessage};
pub use team_names::TeamNames;
pub use text::{CHAT_LIMIT, LengthLimit, NAME_LIMIT, TEAM_NAME_LIMIT, sanitize, sanitize_server_text};
pub use vote::{VoteState, VoteStatus};
