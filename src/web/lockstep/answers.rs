//! Decides when a program has finished answering a view. It has no socket and no clock.
//!
//! The protocol has no "end of turn", so WebSocket pings stand in for one. Most programs handle messages in order: their
//! pong to a ping that follows the view comes after all that they had to say about it, even if that was nothing. Others
//! are *asynchronous*: their library pongs by itself, and the command comes later, from a task, a thread or a timer.
//! A ping before the view tells the two apart, since only an answer in order falls between the two pongs.

use crate::shooter::arena::{Received, SentView};
use crate::shooter::rules::round::Phase;
use crate::shooter::rules::{TICK, seconds};
use std::collections::HashMap;
use std::time::Duration;

/// A living program that sends nothing for this much game time has hung, even if its library still pongs. It is well
/// over the longest buy phase.
pub const MAX_SILENT_SECONDS: u32 = 45;
/// After this many commands in order, one for each view, the ping before the view is saved.
const TRUSTED_STREAK: u32 = 16;
/// How long an asynchronous program's answer is waited for. Each miss divides it, down to a tick of real time.
const FIRST_PATIENCE: Duration = Duration::from_secs(2);
const PATIENCE_DIVISOR: u32 = 4;
/// After this many views without a command it evidently has none to send, and is no longer waited for.
const MISSES_UNTIL_QUIET: u32 = 32;
/// The first view of a phase is the likeliest to be answered, with a purchase for instance.
const NEW_SITUATION_PATIENCE: Duration = Duration::from_millis(100);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Style {
    #[default]
    Unknown,
    InOrder,
    Asynchronous,
}

/// Programs that skip views do so by phase, or while dead. None is dead.
type Situation = Option<Phase>;

#[derive(Clone, Copy)]
struct Habit {
    patience: Duration,
    misses_in_a_row: u32,
}

impl Default for Habit {
    fn default() -> Self {
        Self { patience: FIRST_PATIENCE, misses_in_a_row: 0 }
    }
}

/// A ping's payload, which its pong repeats.
pub type Ping = [u8; 5];

#[derive(Default)]
pub struct AnswerTracker {
    style: Style,
    view: SentView,
    is_new_situation: bool,
    habits: HashMap<Situation, Habit>,
    pings_sent: u32,
    last_pong: Option<u32>,
    /// Whether a message that arrives now was sent while handling a view.
    is_between_pongs: bool,
    /// Views in a row that were answered with a command.
    streak: u32,
    has_commanded: bool,
    has_answered: bool,
    has_ever_sent: bool,
    last_seen_request: Option<u32>,
    /// Its `seen` requests come before its commands, and not in place of them.
    acknowledges_separately: bool,
    silent_ticks: u32,
}

impl AnswerTracker {
    /// Starts a turn, and gives the ping to send before the view, if one is needed.
    pub fn ping_before_view(&mut self) -> Option<Ping> {
        self.streak = if std::mem::take(&mut self.has_commanded) { self.streak.saturating_add(1) } else { 0 };
        let is_trusted = self.style == Style::InOrder && self.streak >= TRUSTED_STREAK;
        self.is_between_pongs |= is_trusted;
        (!is_trusted && self.style != Style::Asynchronous).then(|| self.next_ping(true))
    }

    /// Notes the view that was sent, and gives the ping to send after it, if one is of use.
    pub fn ping_after_view(&mut self, view: SentView) -> Option<Ping> {
        let before = self.situation();
        (self.view, self.has_answered) = (view, false);
        self.is_new_situation = self.situation() != before;
        self.silent_ticks += u32::from(view.is_alive);
        (self.style != Style::Asynchronous).then(|| self.ping())
    }

    pub fn ping(&mut self) -> Ping {
        self.next_ping(false)
    }

    fn next_ping(&mut self, is_before_view: bool) -> Ping {
        self.pings_sent += 1;
        let [a, b, c, d] = self.pings_sent.to_le_bytes();
        [a, b, c, d, is_before_view.into()]
    }

    /// Pongs to anyone else's pings are ignored.
    pub fn on_pong(&mut self, payload: &[u8]) {
        if let &[a, b, c, d, is_before_view] = payload {
            self.last_pong = Some(u32::from_le_bytes([a, b, c, d]));
            self.is_between_pongs = is_before_view == 1;
        }
    }

    pub fn on_message(&mut self, message: Received) {
        (self.has_ever_sent, self.silent_ticks) = (true, 0);
        if self.is_between_pongs && self.style == Style::Unknown {
            self.style = Style::InOrder;
        }
        match message {
            Received::Command { seen } => {
                if !self.is_between_pongs && self.view.frame > 0 {
                    self.style = Style::Asynchronous;
                }
                self.acknowledges_separately |= self.last_seen_request.is_some_and(|frame| seen <= frame);
                self.has_commanded = true;
                // A command that names an older view was sent before this one was read.
                self.has_answered |= seen == 0 || seen >= self.view.frame;
            }
            Received::Seen { frame } => {
                self.last_seen_request = Some(frame);
                self.has_answered |= frame >= self.view.frame && !self.acknowledges_separately;
            }
            Received::Request => {}
        }
    }

    pub const fn has_ponged(&self) -> bool {
        self.last_pong.is_some()
    }

    /// Whether it has read all that was sent. One that ignores pings is taken to have, once it has shown any sign of life.
    pub fn has_caught_up(&self) -> bool {
        self.last_pong.map_or(self.has_ever_sent, |pong| pong == self.pings_sent)
    }

    /// Whether catching up means that it has no more to say about the view.
    pub fn answers_in_order(&self) -> bool {
        self.style == Style::InOrder
    }

    pub const fn has_answered(&self) -> bool {
        self.has_answered
    }

    /// How long after the view to wait for the answer of a program that does not answer in order.
    pub fn patience(&self) -> Duration {
        let Habit { patience, misses_in_a_row } = self.habits.get(&self.situation()).copied().unwrap_or_default();
        if self.is_new_situation {
            patience.max(NEW_SITUATION_PATIENCE)
        } else if misses_in_a_row >= MISSES_UNTIL_QUIET && self.has_ponged() {
            Duration::ZERO
        } else {
            patience
        }
    }

    /// Learns from whether the answer came within [`Self::patience`].
    pub fn end_wait(&mut self) {
        let habit = self.habits.entry(self.situation()).or_default();
        if !self.has_answered {
            habit.patience = (habit.patience / PATIENCE_DIVISOR).max(TICK);
        }
        habit.misses_in_a_row = if self.has_answered || self.has_commanded { 0 } else { habit.misses_in_a_row + 1 };
    }

    pub const fn is_silent(&self) -> bool {
        self.silent_ticks >= seconds(MAX_SILENT_SECONDS)
    }

    fn situation(&self) -> Situation {
        self.view.is_alive.then_some(self.view.phase)
    }
}

#[cfg(test)]
mod tests;
