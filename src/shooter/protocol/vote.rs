//! What players are told of a vote to kick.

use crate::names;
use crate::shooter::rules::Seat;
use serde::{Deserialize, Serialize};

names! {
    pub enum VoteState { Open, Passed, Failed }
}

/// Sent to the voters and the target whenever the vote changes.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct VoteStatus {
    pub state: VoteState,
    /// The target's seat.
    pub seat: Seat,
    /// The target's name.
    pub name: String,
    /// The name of the player who called the vote.
    pub caller: String,
    pub yes: usize,
    pub no: usize,
    /// How many `yes` votes it takes.
    pub needed: usize,
    pub seconds_left: u32,
    /// The recipient has a vote and has not cast it.
    pub can_vote: bool,
}
