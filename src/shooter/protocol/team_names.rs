//! What a room's host has called its two teams.

use crate::shooter::rules::Team;
use serde::{Deserialize, Serialize};

/// Null is the default name.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct TeamNames(pub [Option<String>; 2]);

impl TeamNames {
    pub fn of(&self, team: Team) -> String {
        self.0[team].clone().unwrap_or_else(|| format!("Team {}", team + 1))
    }

    pub fn is_default(&self) -> bool {
        *self == Self::default()
    }
}
