//! Where everybody lately was, so that a shot is judged against what its shooter saw. No real body is ever moved back.

use super::player::Player;
use crate::engine::geometry::Vec2;
use crate::shooter::rules::SEATS;
use crate::shooter::rules::weapons::{REWIND_PARTS, TICK_PARTS};

const TICKS_KEPT: usize = REWIND_PARTS.div_ceil(TICK_PARTS) as usize + 1;

#[derive(Clone, Copy, Default)]
struct Pose {
    position: Vec2,
    spawns: u32,
    warps: u32,
}

#[derive(Clone, Default)]
pub struct History {
    poses: [[Pose; SEATS]; TICKS_KEPT],
    latest_tick: u32,
}

impl History {
    pub fn record(&mut self, tick: u32, players: &[Player; SEATS]) {
        let pose = |player: &Player| Pose { position: player.position(), spawns: player.spawns, warps: player.warps };
        self.poses[tick as usize % TICKS_KEPT] = players.each_ref().map(pose);
        self.latest_tick = tick;
    }

    /// Where `player` was at `moment`, in 256ths of a tick and no further back than shots are rewound.
    /// None if that was in an earlier life.
    pub fn position(&self, player: &Player, moment: u32) -> Option<Vec2> {
        let now = self.latest_tick * TICK_PARTS;
        let moment = moment.clamp(now.saturating_sub(REWIND_PARTS), now);
        let [before, after] = [moment / TICK_PARTS, moment.div_ceil(TICK_PARTS)]
            .map(|tick| self.poses[tick as usize % TICKS_KEPT][player.seat]);
        let part = if before.warps == after.warps { (moment % TICK_PARTS) as u8 } else { 0 };
        (before.spawns == player.spawns).then(|| before.position.blend(after.position, part))
    }
}
