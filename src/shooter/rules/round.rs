//! Round rules: the phases and their lengths, the spike's timings, and which team plays which side.

use super::{Team, metres, millis, seconds};
use crate::engine::geometry::UNIT;
use crate::names;

pub const BUY_TICKS: u32 = seconds(15);
pub const FIRST_BUY_TICKS: u32 = seconds(25);
/// What is left of a buy phase once everybody is ready.
pub const READY_TICKS: u32 = seconds(1);
/// At least this much of a buy phase is left after a pause.
pub const RESUME_TICKS: u32 = seconds(5);
pub const ROUND_TICKS: u32 = seconds(100);
pub const AFTER_ROUND_TICKS: u32 = seconds(5);
pub const RESULT_TICKS: u32 = seconds(12);

pub const PLANT_TICKS: u32 = seconds(4);
pub const FUSE_TICKS: u32 = seconds(45);
pub const DEFUSE_TICKS: u32 = seconds(7);
pub const DEFUSE_CHECKPOINT_TICKS: u32 = millis(3500);
pub const ORB_TICKS: u32 = seconds(1);
pub const BLAST_RADIUS: i32 = metres(35);
/// How near a player must be to defuse, take an orb or pick up a gun.
pub const INTERACT_RANGE: i32 = 36 * UNIT;

names! {
    /// `over` follows each round, and `result` the last. `lobby` is a room's warm-up, which has no clock.
    /// `paused` is a buy phase that a room's host is holding.
    pub enum Phase { Buy, Live, Planted, Over, Result, Lobby, Paused }
}

impl Phase {
    pub const fn is_buying(self) -> bool {
        matches!(self, Self::Buy | Self::Paused)
    }

    pub const fn is_in_play(self) -> bool {
        matches!(self, Self::Live | Self::Planted | Self::Lobby)
    }
}

names! {
    pub enum Side { Attack, Defence }
}

impl Side {
    pub const fn other(self) -> Self {
        match self {
            Self::Attack => Self::Defence,
            Self::Defence => Self::Attack,
        }
    }
}

names! {
    /// Why a round was won. A deathmatch is one round, which ends by `kill_limit` or `time`.
    pub enum RoundEndReason { Elimination, Blast, Defuse, Time, KillLimit }
}

impl RoundEndReason {
    /// The banner's second line.
    pub const fn wording(self) -> &'static str {
        match self {
            Self::Elimination => "Team eliminated",
            Self::Blast => "Spike detonated",
            Self::Defuse => "Spike defused",
            Self::Time => "Time ran out",
            Self::KillLimit => "Kill limit reached",
        }
    }
}

names! {
    /// First to 13, or in a private room first to 5. There is no overtime.
    pub enum MatchLength { Full, Short }
}

/// Rounds count from 1.
impl MatchLength {
    pub const fn rounds_to_win(self) -> u8 {
        self.rounds_in_half() + 1
    }

    pub const fn rounds_in_half(self) -> u8 {
        match self {
            Self::Full => 12,
            Self::Short => 4,
        }
    }

    pub const fn attackers(self, round: u8) -> Team {
        (round > self.rounds_in_half()) as Team
    }

    pub const fn starts_half(self, round: u8) -> bool {
        round == 1 || round == self.rounds_in_half() + 1
    }
}

/// The banner's first line, for a reader on `team` or with no seat. `phase` is over or result.
pub fn headline(phase: Phase, winner: Team, team: Option<Team>) -> String {
    match (team.map(|team| team == winner), phase == Phase::Result) {
        (Some(true), false) => "Round won".to_owned(),
        (Some(false), false) => "Round lost".to_owned(),
        (None, false) => format!("Team {} won the round", winner + 1),
        (Some(true), true) => "Victory".to_owned(),
        (Some(false), true) => "Defeat".to_owned(),
        (None, true) => format!("Team {} won", winner + 1),
    }
}
