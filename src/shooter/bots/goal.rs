//! What a mode's strategy asks the controller to do.

use crate::engine::geometry::Vec2;
use crate::shooter::protocol::view::Action;

/// How to move.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Movement {
    /// Run, but walk when an enemy is near.
    #[default]
    Cautious,
    /// Walk, which is silent.
    Sneak,
    Run,
    /// Run, and stop only to fight.
    Urgent,
    /// Run, and do not stop even to shoot.
    Retreat,
}

#[derive(Clone, Copy)]
pub struct Goal {
    pub destination: Vec2,
    /// Standing beside a teammate who is already on `destination` counts as arriving.
    pub is_approximate: bool,
    /// What to face from there.
    pub watch: Option<Vec2>,
    pub movement: Movement,
    /// What to hold `interact` for, as soon as it can be done.
    pub interaction: Option<Action>,
    /// Wait for an enemy's smoke to clear, and do not walk through it.
    pub waits_for_smoke: bool,
    /// Stay right behind the teammate ahead, and do not leave a gap.
    pub follows_closely: bool,
}
