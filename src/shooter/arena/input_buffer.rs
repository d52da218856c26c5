//! The jitter buffer for one connection's commands. A seat earns the right to one command a tick and can bank a few, so
//! a late command is caught up and a flood buys no speed. No command is ever invented, so the page can predict exactly.

use crate::shooter::protocol::Input;
use crate::shooter::protocol::command::Command;
use crate::shooter::rules::seconds;
use arrayvec::ArrayVec;

/// Ticks that brought no command, and may be made up for later.
const MAX_BANKED_TICKS: usize = 8;
/// A backlog up to this is kept to absorb jitter, so that the body moves evenly.
const JITTER_BACKLOG: usize = 2;
/// This tick's command, a full bank's worth, the jitter backlog, and one more to trigger catching up.
const MAX_QUEUED: usize = 1 + MAX_BANKED_TICKS + JITTER_BACKLOG + 1;
/// A backlog that has not emptied for this long is absorbing no jitter, and only adds latency.
const STALE_BACKLOG_TICKS: u32 = seconds(1);

#[derive(Default)]
pub struct InputBuffer {
    queued: ArrayVec<Input, { MAX_QUEUED + 1 }>,
    banked_ticks: usize,
    backlog_ticks: u32,
    /// The sequence number of the last command that was run or dropped.
    pub sequence: u32,
}

impl InputBuffer {
    pub fn push(&mut self, input: Input) {
        self.queued.push(input);
        while self.queued.len() > MAX_QUEUED - (MAX_BANKED_TICKS - self.banked_ticks) {
            self.drop_oldest();
        }
    }

    /// The commands to run in this tick: usually one, none when it is late, and two when catching up.
    pub fn take_due(&mut self) -> ArrayVec<Input, 2> {
        let backlog = self.queued.len().saturating_sub(1);
        self.backlog_ticks = if backlog == 0 { 0 } else { self.backlog_ticks + 1 };
        let is_stale = self.backlog_ticks > STALE_BACKLOG_TICKS;
        if is_stale {
            self.backlog_ticks = 0;
            if self.banked_ticks == 0 {
                self.drop_oldest();
            }
        }
        let catching_up = self.banked_ticks > 0 && (backlog > JITTER_BACKLOG || is_stale);
        let due: ArrayVec<Input, 2> =
            std::iter::from_fn(|| self.queued.pop_at(0)).take(1 + usize::from(catching_up)).collect();
        self.banked_ticks = (self.banked_ticks + 1 - due.len()).min(MAX_BANKED_TICKS);
        self.sequence = due.last().map_or(self.sequence, |input| input.stamp.sequence);
        due
    }

    /// The dropped command's movement is lost, but whatever was pressed in it passes to the next command.
    fn drop_oldest(&mut self) {
        let Some(Input { stamp, command: old }) = self.queued.pop_at(0) else { return };
        self.sequence = stamp.sequence;
        let Some(Input { command: next, .. }) = self.queued.first_mut() else { return };
        if old.fire && !next.fire {
            let Command { fire, drawn_tick, drawn_part, .. } = old;
            let (click_yaw, click_pitch) = (old.click_yaw.or(Some(old.yaw)), old.click_pitch.or(old.pitch));
            *next = Command { fire, drawn_tick, drawn_part, click_yaw, click_pitch, ..*next };
        }
        if next.cast.is_none() && old.cast.is_some() {
            (next.cast, next.reach) = (old.cast, old.reach);
        }
        next.jump |= old.jump;
        next.reload |= old.reload;
        next.drop |= old.drop;
        next.pick_up |= old.pick_up;
        next.equip = next.equip.or(old.equip);
    }
}
