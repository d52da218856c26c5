//! Why a connection failed or ended.

use crate::shooter::protocol::{close, sanitize_server_text};
use std::fmt::Display;
use ureq::http::StatusCode;

/// Its text is sanitised by the constructors, since even a library's error may quote what the server sent.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ClientError {
    #[error("{0}")]
    Network(String),
    #[error("the server answered {}: {reason}", status.as_u16())]
    Http { status: StatusCode, reason: String },
    #[error("the server closed the connection ({code}): {reason}")]
    Closed { code: u16, reason: String },
    #[error("the server sent something that val cannot read: {0}")]
    Unreadable(String),
    #[error("the server runs another version of val")]
    OtherVersion,
    #[error("no match is there; if it was a room, the room has closed")]
    NoMatch,
}

impl ClientError {
    pub fn network(error: impl Display) -> Self {
        Self::Network(sanitize_server_text(&error.to_string()))
    }

    pub fn http(status: StatusCode, reason: &str) -> Self {
        Self::Http { status, reason: sanitize_server_text(reason) }
    }

    pub fn closed(code: u16, reason: &str) -> Self {
        Self::Closed { code, reason: sanitize_server_text(reason) }
    }

    pub fn unreadable(error: impl Display) -> Self {
        Self::Unreadable(sanitize_server_text(&error.to_string()))
    }

    pub fn is_retryable(&self) -> bool {
        match *self {
            Self::Network(_) => true,
            Self::Http { status, .. } => status == StatusCode::TOO_MANY_REQUESTS || status.is_server_error(),
            Self::Closed { code, .. } => {
                !matches!(code, close::REPLACED | close::REMOVED | close::NO_ROOM | close::FULL | close::MALFORMED)
            }
            Self::Unreadable(_) | Self::OtherVersion | Self::NoMatch => false,
        }
    }
}
