//! The one type that holds a server's words, so that none reaches a terminal untidied.

use crate::shooter::protocol::{LengthLimit, sanitize};
use serde::Deserialize;
use std::fmt;
use std::ops::Deref;

const LIMIT: LengthLimit = LengthLimit { graphemes: 300, bytes: 3000 };

/// One short line of visible characters.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(from = "String")]
pub struct Plain(String);

impl Plain {
    pub fn new(text: impl fmt::Display) -> Self {
        Self(sanitize(LIMIT.truncate(&text.to_string())))
    }
}

impl From<String> for Plain {
    fn from(text: String) -> Self {
        Self::new(text)
    }
}

impl Deref for Plain {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0
    }
}

impl fmt::Display for Plain {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.pad(&self.0)
    }
}
