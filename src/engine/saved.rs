//! Versioned JSON, for state that a later release must be able to read.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use std::fmt;

/// No count that is read back may be larger, so that adding to it, or scoring it, cannot overflow.
pub const MAX_COUNT: u32 = 1 << 20;

/// Why saved state cannot be used.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum FormatError {
    /// A later release wrote it, and could still use it.
    Newer {
        found: u32,
        known: u32,
    },
    Damaged(String),
}

impl fmt::Display for FormatError {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Newer { found, known } => {
                write!(formatter, "a newer release saved it in version {found}, and this one reads up to {known}")
            }
            Self::Damaged(fault) => write!(formatter, "it is damaged: {fault}"),
        }
    }
}

impl std::error::Error for FormatError {}

/// `fault` says what is wrong if `is_sound` is false.
pub fn require(is_sound: bool, fault: &str) -> Result<(), FormatError> {
    if is_sound { Ok(()) } else { Err(FormatError::Damaged(fault.to_owned())) }
}

/// Whether no two items are equal. It is for short lists.
pub fn all_differ<T: PartialEq>(items: impl IntoIterator<Item = T>) -> bool {
    let items: Vec<T> = items.into_iter().collect();
    items.iter().enumerate().all(|(index, item)| !items[..index].contains(item))
}

#[derive(Serialize)]
struct Versioned<Fields> {
    version: u32,
    #[serde(flatten)]
    fields: Fields,
}

#[derive(Deserialize)]
struct VersionAlone {
    version: u32,
}

/// An object with `version` first, and then the fields of `value`.
pub fn to_json(version: u32, value: &impl Serialize) -> String {
    serde_json::to_string(&Versioned { version, fields: value }).expect("saved state has only text for keys")
}

/// Reads what [`to_json`] wrote in any version up to `known`. Fields that it does not know are ignored.
pub fn from_json<T: DeserializeOwned>(known: u32, json: &str) -> Result<T, FormatError> {
    let damaged = |error: serde_json::Error| FormatError::Damaged(error.to_string());
    // The version is read alone, because the rest of a newer one may have any shape.
    match serde_json::from_str::<VersionAlone>(json).map_err(damaged)?.version {
        found if found > known => Err(FormatError::Newer { found, known }),
        _ => serde_json::from_str(json).map_err(damaged),
    }
}
