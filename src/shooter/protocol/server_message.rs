//! The JSON messages that the server sends.

use super::client_message::Audience;
use super::command::Refusal;
use super::hello::{Hello, RosterEntry};
use super::observer::ObserverStatus;
use super::practice::PracticeStatus;
use super::room_state::RoomState;
use super::text::sanitize_server_text;
use super::vote::VoteStatus;
use crate::names;
use crate::shooter::rules::Seat;
use serde::{Deserialize, Serialize};
use serde_json::Value;

#[derive(Debug, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum ServerMessage {
    /// The first message, and again whenever the seat or the match changes. Snapshot deltas start afresh after it.
    Hello(Box<Hello>),
    /// Who is in each seat, when that changes.
    Roster {
        roster: Vec<RosterEntry>,
    },
    Refused(Refused),
    /// Something that has happened to this player or their room, with words to show for it.
    Alert {
        alert: Alert,
        message: String,
    },
    Chat(Chat),
    Vote(VoteStatus),
    Practice(PracticeStatus),
    /// In a private room: after the first hello, and whenever any of it changes.
    Room(Box<RoomState>),
    /// In a private room: whenever its observer link changes, and after each hello while it has one.
    Observers {
        link: Option<ObserverStatus>,
    },
    /// Answers the request of that name. There is no path when the server cannot spare a second socket.
    SecondSocket {
        path: Option<String>,
    },
    /// The match is decided, and will be at `/matches/ID`.
    Result {
        id: String,
    },
}

names! {
    /// What an alert is about.
    pub enum Alert {
        Seated, Joined, Left, NewHost, TakeoverEnded, StillThere, IdleWarning, SpikeWarning, SpikePassed,
        Paused, Resumed, ObserverDelay, Restored,
    }
}

/// The answer to a request that was not carried out.
#[derive(Debug, Default, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(default)]
pub struct Refused {
    pub refusal: Refusal,
    pub message: String,
    /// The request's, if it had one.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub id: Option<u32>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(default)]
pub struct Chat {
    /// What a client mutes by. It outlasts a new name, seat, socket or cookie.
    pub speaker: u64,
    pub name: String,
    pub seat: Option<Seat>,
    pub to: Audience,
    pub dead: bool,
    pub text: String,
    /// The request's, in the sender's copy only.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub id: Option<u32>,
}

impl ServerMessage {
    pub fn to_json(&self) -> String {
        serde_json::to_string(self).expect("messages have only text for keys")
    }

    /// Parses a message for a client, with every string in it made safe to print.
    ///
    /// Returns None for one that this build does not know. Only a hello is too important to ignore.
    pub fn from_untrusted_json(json: &str) -> serde_json::Result<Option<Self>> {
        let mut message: Value = serde_json::from_str(json)?;
        sanitize_strings(&mut message);
        let is_hello = message["type"] == "hello";
        match serde_json::from_value(message) {
            Err(error) if is_hello => Err(error),
            parsed => Ok(parsed.ok()),
        }
    }
}

fn sanitize_strings(value: &mut Value) {
    match value {
        Value::String(text) => *text = sanitize_server_text(text),
        Value::Array(items) => items.iter_mut().for_each(sanitize_strings),
        Value::Object(fields) => fields.values_mut().for_each(sanitize_strings),
        _ => {}
    }
}
