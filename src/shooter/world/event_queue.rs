//! One seat's queue of recent events: sounds, tracers, hits and callouts.
//!
//! Each is reduced to what the seat may know at the moment that it happens. It is kept for a quarter of a second, so
//! that a client which skips a few snapshots still gets it.

use crate::engine::prefetch::prefetch;
use crate::shooter::protocol::view::{Callout, Hit, Sound, Tracer, View};
use std::collections::VecDeque;

const KEPT_TICKS: u32 = 16;

#[derive(Clone, Copy)]
pub enum QueuedEvent {
    Sound(Sound),
    Tracer(Tracer),
    Hit(Hit),
    Callout(Callout),
}

#[derive(Clone, Default)]
pub struct EventQueue {
    /// In order of tick, except that a callout is dated one tick ahead.
    events: VecDeque<(u32, QueuedEvent)>,
}

impl EventQueue {
    pub fn push(&mut self, tick: u32, event: QueuedEvent) {
        while self.events.pop_front_if(|(oldest_tick, _)| *oldest_tick + KEPT_TICKS < tick).is_some() {}
        self.events.push_back((tick, event));
    }

    pub fn prefetch(&self) {
        let (older, newer) = self.events.as_slices();
        [older, newer].into_iter().for_each(prefetch);
    }

    /// Replaces the view's events with those after tick `since`, up to tick `now`.
    pub fn fill_view(&self, since: u32, now: u32, view: &mut View) {
        let View { sounds, tracers, hits, callouts, .. } = view;
        sounds.clear();
        tracers.clear();
        hits.clear();
        callouts.clear();
        let since = since.max(now.saturating_sub(KEPT_TICKS));
        let recent_count = self.events.iter().rev().take_while(|&&(tick, _)| since <= tick).count();
        let recent = self.events.range(self.events.len() - recent_count..);
        for &(_, event) in recent.filter(|&&(tick, _)| since < tick && tick <= now) {
            match event {
                QueuedEvent::Sound(sound) => sounds.push(sound),
                QueuedEvent::Tracer(tracer) => tracers.push(tracer),
                QueuedEvent::Hit(hit) => hits.push(hit),
                QueuedEvent::Callout(callout) => callouts.push(callout),
            }
        }
    }
}
