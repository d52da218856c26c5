//! Why there is no connection.

use super::Plain;
use crate::shooter::protocol::close;
use std::fmt::Display;

/// Libraries quote what they could not read, so even their errors are kept as [`Plain`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Fault {
    #[error("{0}")]
    Network(Plain),
    #[error("the server answered {status}: {why}")]
    Refused { status: u16, why: Plain },
    #[error("the server closed the connection ({code}): {reason}")]
    Closed { code: u16, reason: Plain },
    #[error("the server sent something that val cannot read: {0}")]
    Unreadable(Plain),
    #[error("the server runs another version of val")]
    OtherVersion,
    #[error("no match is there; if it was a room, the room has closed")]
    NoMatch,
}

impl Fault {
    pub fn network(error: impl Display) -> Self {
        Self::Network(Plain::new(error))
    }

    pub fn unreadable(error: impl Display) -> Self {
        Self::Unreadable(Plain::new(error))
    }

    /// Whether trying again could help.
    pub fn may_pass(&self) -> bool {
        match *self {
            Self::Network(_) => true,
            Self::Refused { status, .. } => status == 429 || status >= 500,
            Self::Closed { code, .. } => {
                !matches!(code, close::REPLACED | close::REMOVED | close::NO_ROOM | close::MALFORMED)
            }
            Self::Unreadable(_) | Self::OtherVersion | Self::NoMatch => false,
        }
    }
}
