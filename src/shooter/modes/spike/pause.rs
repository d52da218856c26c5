//! The host's pause. It holds a buy phase: the clock stops and bodies stand still, but the shop stays open.

use super::{ActiveMode, Match, SpikeMode};
use crate::shooter::protocol::command::Refusal;
use crate::shooter::rules::round::{Phase, RESUME_TICKS};

impl SpikeMode {
    pub(super) fn is_paused(&self) -> bool {
        self.has_pause && self.round.phase == Phase::Buy
    }
}

impl Match {
    /// Whether the match is paused, or will be at the next buy phase.
    pub const fn has_pause(&self) -> bool {
        matches!(self.mode, ActiveMode::Spike(SpikeMode { has_pause: true, .. }))
    }

    pub fn set_pause(&mut self, pause: bool) -> Result<(), Refusal> {
        let is_decided = self.winner().is_some();
        let ActiveMode::Spike(mode) = &mut self.mode else { return Err(Refusal::CannotPause) };
        if pause && is_decided {
            return Err(Refusal::CannotPause);
        }
        if mode.is_paused() {
            mode.round.clock = mode.round.clock.max(RESUME_TICKS);
        }
        mode.has_pause = pause;
        if mode.round.phase == Phase::Buy {
            self.world.restrictions.movement_disabled = pause;
        }
        Ok(())
    }
}
