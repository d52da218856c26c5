//! Lag compensation: a shot is tested against where its targets were on the shooter's screen.
//!
//! A client draws other players slightly in the past, and each command says which moment it was drawing. This keeps
//! everyone's recent hitboxes, with their height and crouch, and `hitscan` looks up that moment. No real player is ever moved back.

use super::player::Player;
use crate::shooter::rules::SEATS;
use crate::shooter::rules::hitboxes::Hitboxes;
use crate::shooter::rules::weapons::{MAX_REWIND_SUBTICKS, SUBTICKS_PER_TICK};

const HISTORY_TICKS: usize = MAX_REWIND_SUBTICKS.div_ceil(SUBTICKS_PER_TICK) as usize + 1;

#[derive(Clone, Copy, Default)]
struct Sample {
    hitboxes: Hitboxes,
    /// Only ever compared with a recent value, so their low bits are enough.
    spawns: u16,
    teleports: u16,
}

#[derive(Clone, Default)]
pub struct PositionHistory {
    /// A ring buffer, indexed by tick.
    samples: [[Sample; SEATS]; HISTORY_TICKS],
    latest_tick: u32,
}

impl PositionHistory {
    pub fn record(&mut self, tick: u32, players: &[Player; SEATS]) {
        self.samples[tick as usize % HISTORY_TICKS] = players.each_ref().map(|player| Sample {
            hitboxes: player.hitboxes(),
            spawns: player.spawns as u16,
            teleports: player.teleports as u16,
        });
        self.latest_tick = tick;
    }

    /// Where `player` was at `time`, in 256ths of a tick, which is clamped to the rewind limit.
    /// None if they have respawned since.
    pub fn rewind(&self, player: &Player, time: u32) -> Option<Hitboxes> {
        let now = self.latest_tick * SUBTICKS_PER_TICK;
        let time = time.clamp(now.saturating_sub(MAX_REWIND_SUBTICKS), now);
        let [before, after] = [time / SUBTICKS_PER_TICK, time.div_ceil(SUBTICKS_PER_TICK)]
            .map(|tick| self.samples[tick as usize % HISTORY_TICKS][player.seat]);
        // A teleport is not interpolated: the player was never on the line between its ends.
        let fraction = if before.teleports == after.teleports { (time % SUBTICKS_PER_TICK) as u8 } else { 0 };
        (before.spawns == player.spawns as u16).then(|| before.hitboxes.lerp(after.hitboxes, fraction))
    }
}
