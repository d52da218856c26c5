//! Pacing one socket's commands. A seat earns one command a tick and banks a few, so a late one is caught up and a
//! flood buys no speed. No command is ever invented, which is what lets the page predict exactly.

use crate::shooter::protocol::Input;
use crate::shooter::protocol::command::Command;
use crate::shooter::rules::seconds;
use arrayvec::ArrayVec;

const BANK: usize = 8;
/// A backlog up to this is left to soak up jitter, so that the body moves evenly.
const CUSHION: usize = 2;
const MAX_WAITING: usize = 1 + BANK + CUSHION + 1;
/// A backlog that has not emptied in this long is soaking up nothing, and only adds delay.
const STANDING_TICKS: u32 = seconds(1);

#[derive(Default)]
pub struct InputBuffer {
    waiting: ArrayVec<Input, { MAX_WAITING + 1 }>,
    banked: usize,
    standing_ticks: u32,
    /// Of the last command run or dropped.
    pub sequence: u32,
}

impl InputBuffer {
    pub fn push(&mut self, input: Input) {
        self.waiting.push(input);
        while self.waiting.len() > MAX_WAITING - (BANK - self.banked) {
            self.drop_oldest();
        }
    }

    /// What to run in this tick.
    pub fn take_due(&mut self) -> ArrayVec<Input, 2> {
        let backlog = self.waiting.len().saturating_sub(1);
        self.standing_ticks = if backlog == 0 { 0 } else { self.standing_ticks + 1 };
        let is_standing = self.standing_ticks > STANDING_TICKS;
        if is_standing {
            self.standing_ticks = 0;
            if self.banked == 0 {
                self.drop_oldest();
            }
        }
        let catching_up = self.banked > 0 && (backlog > CUSHION || is_standing);
        let due: ArrayVec<Input, 2> =
            std::iter::from_fn(|| self.waiting.pop_at(0)).take(1 + usize::from(catching_up)).collect();
        self.banked = (self.banked + 1 - due.len()).min(BANK);
        self.sequence = due.last().map_or(self.sequence, |input| input.stamp.sequence);
        due
    }

    /// Its step is lost, but whatever was pressed in it passes to the next command.
    fn drop_oldest(&mut self) {
        let Some(Input { stamp, command: old }) = self.waiting.pop_at(0) else { return };
        self.sequence = stamp.sequence;
        let Some(Input { command: next, .. }) = self.waiting.first_mut() else { return };
        if old.fire && !next.fire {
            let Command { fire, drawn_tick, drawn_part, .. } = old;
            *next = Command { fire, drawn_tick, drawn_part, click_yaw: old.click_yaw.or(Some(old.yaw)), ..*next };
        }
        if next.cast.is_none() && old.cast.is_some() {
            (next.cast, next.reach) = (old.cast, old.reach);
        }
        next.reload |= old.reload;
        next.drop |= old.drop;
        next.pick_up |= old.pick_up;
        next.equip = next.equip.or(old.equip);
    }
}
