//! What the player in a range is told of its dummies, the drill and the lesson.

use crate::engine::geometry::Vec2;
use crate::names;
use crate::shooter::rules::Seat;
use crate::shooter::rules::weapons::HitZone;
use serde::{Deserialize, Serialize};

names! {
    /// What a player can start in a range. `next_step` skips a step of the lesson.
    pub enum Activity { FreePractice, Flicks, Strafing, Lesson, NextStep }
}

/// Sent after each hello, and whenever it changes.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct PracticeStatus {
    /// The dummies that are out, standing or not.
    pub dummies: Vec<DummyStatus>,
    /// The drill under way, or the result of the one that has just finished.
    pub drill: Option<DrillStatus>,
    pub lesson: Option<LessonStatus>,
}

names! {
    /// What a dummy is there to show. A `target` belongs to a drill or the lesson, and a `teammate` is for Mender.
    pub enum DummyKind { Distance, HighGround, LowCover, BehindWood, Teammate, Target }
}

/// The damage is counted from when the dummy was last set up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct DummyStatus {
    pub seat: Seat,
    pub kind: DummyKind,
    /// Where it was set up, and the height of the ground there.
    pub position: Vec2,
    pub z: i32,
    pub health: i32,
    pub shield: i32,
    pub hits: u32,
    /// Including overkill.
    pub damage: i32,
    /// Where the last hit landed. Null for an ability.
    pub last_zone: Option<HitZone>,
    /// From the first hit to the last.
    pub damage_ticks: u32,
}

names! {
    pub enum DrillKind { Flicks, Strafing }
}

names! {
    /// `round.clock` times the first two.
    pub enum DrillStage { Countdown, Running, Finished }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct DrillStatus {
    pub kind: DrillKind,
    pub stage: DrillStage,
    pub score: u32,
    pub kills: u32,
    /// Kills by a headshot.
    pub headshots: u32,
    pub shots: u32,
    pub hits: u32,
    /// The player has left the firing line, so kills do not count.
    pub off_line: bool,
}

names! {
    pub enum LessonStep { Move, Shoot, Crouch, Cast, Plant, Defuse, Finished }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct LessonStatus {
    pub step: LessonStep,
    /// The step has been passed, and the next begins in a moment.
    pub passed: bool,
    /// In the `shoot` step: how many more dummies to kill while standing still.
    pub kills_left: u8,
    /// In the `shoot` step: the last shot was fired on the move.
    pub fired_moving: bool,
}
