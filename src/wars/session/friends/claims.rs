//! Claiming a game that the other player has abandoned. The wait is short if they walked out of a game that both had
//! open, and long otherwise, since friends also take turns hours apart.

use crate::wars::rules::{Ending, Outcome, Side};
use crate::wars::session::saved::PlayerKey;
use crate::wars::session::{GameSession, Mode, Refusal, Visitor};

pub const AWAY_SECONDS_TO_CLAIM: u64 = 3 * 60;
pub const IDLE_SECONDS_TO_CLAIM: u64 = 24 * 60 * 60;
/// Someone who left this long before their turn began has not walked out of it.
const TOGETHER_SECONDS: u64 = 10 * 60;

/// In seconds since 1970.
#[derive(Clone, Copy, Default)]
pub(in crate::wars::session) struct Clock {
    pub now: u64,
    /// When the game last changed in any way.
    pub changed_at: u64,
    /// When both players were last connected to this session.
    together_at: Option<u64>,
}

impl GameSession {
    /// Gives a resumed game the time at which it was last stored, in seconds since 1970.
    #[must_use]
    pub const fn last_changed_at(mut self, seconds: u64) -> Self {
        self.clock.changed_at = seconds;
        self
    }

    /// In seconds since 1970.
    pub const fn set_time(&mut self, now: u64) {
        self.clock.now = now;
    }

    /// Notes whether the person to move has walked out, or has come back. With `may_be_elsewhere`, someone who is not
    /// among these visitors may be connected to another process.
    pub fn note_presence<'a>(&mut self, visitors: impl Iterator<Item = &'a Visitor> + Clone, may_be_elsewhere: bool) {
        if self.saved.options.mode != Mode::Friend || self.game.outcome().is_some() {
            return;
        }
        let (now, mover) = (self.clock.now, self.game.position().to_move());
        let is_here = |side| visitors.clone().any(|visitor| self.plays(visitor, side));
        let [is_mover_here, is_other_here] = [mover, mover.other()].map(is_here);
        if is_mover_here && is_other_here {
            self.clock.together_at = Some(now);
        }
        let were_together = self.clock.together_at.is_some_and(|at| now < at + TOGETHER_SECONDS);
        let has_walked_out = is_other_here && were_together && !may_be_elsewhere;
        let left_at = self.saved.friends.mover_left_at.or(has_walked_out.then_some(now)).filter(|_| !is_mover_here);
        if left_at != self.saved.friends.mover_left_at {
            self.saved.friends.mover_left_at = left_at;
            self.mark_changed();
        }
    }

    pub(in crate::wars::session) fn claim(&mut self, visitor: &Visitor, as_draw: bool) -> Result<(), Refusal> {
        let side = self.friend_side(visitor)?;
        self.check_not_over()?;
        if self.claim_in_seconds(side) != Some(0) {
            return Err(Refusal::NotAbandoned);
        }
        self.game.end(Outcome { winner: (!as_draw).then_some(side), ending: Ending::Abandonment })?;
        self.mark_changed();
        Ok(())
    }

    /// `None` if no wait would let `side` claim the game.
    pub(super) fn claim_in_seconds(&self, side: Side) -> Option<u32> {
        let mover = self.game.position().to_move();
        if mover == side || self.game.outcome().is_some() {
            return None;
        }
        // They have erased their record, and cannot come back.
        if self.saved.player(mover)? == PlayerKey::ABANDONED {
            return Some(0);
        }
        // An invitation or a rematch that was never taken up is not a loss.
        let idle_until = self.has_moved(mover).then_some(self.clock.changed_at + IDLE_SECONDS_TO_CLAIM);
        let away_until = self.saved.friends.mover_left_at.map(|at| at + AWAY_SECONDS_TO_CLAIM);
        let wait = away_until.or(idle_until)?.saturating_sub(self.clock.now);
        Some(wait.try_into().unwrap_or(u32::MAX))
    }
}
