//! A room's observer link. Whoever has it is sent the match with nothing hidden, after a delay that the host sets.
//!
//! This is the one exception to secrecy. An observer is not one of the arena's connections: it has no seat, sends
//! nothing, and is sent only what `DelayBuffer::due` gives.

mod delay_buffer;
mod recorder;

use super::private_room::shown_team_names;
use super::{Arena, ConnectionId, Outgoing};
use crate::engine::hex_id::HexId;
use crate::shooter::modes::Match;
use crate::shooter::protocol::command::Refusal;
use crate::shooter::protocol::observer::{
    DEFAULT_DELAY_SECONDS, MAX_DELAY_SECONDS, ObserverMessage, ObserverStatus, RoomActivity,
};
use crate::shooter::protocol::{Alert, ServerMessage, close};
use crate::shooter::rules::round::Phase;
use delay_buffer::DelayBuffer;
use recorder::{FeedRecorder, KEY_FRAME_INTERVAL};
use serde::{Deserialize, Serialize};
use std::fmt;
use std::sync::Arc;
use std::time::Duration;

pub use recorder::FRAME_INTERVAL_TICKS;

pub const MAX_OBSERVERS: usize = 16;
/// A reader that is further behind than this skips ahead.
const MAX_BACKLOG_FRAMES: usize = 4 * KEY_FRAME_INTERVAL;
const STATUS_INTERVAL: Duration = Duration::from_secs(1);

/// The secret in an observer link: 128 random bits. It tells nothing of the room's code.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ObserverToken(HexId);

impl fmt::Display for ObserverToken {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(formatter)
    }
}

impl ObserverToken {
    pub fn parse(text: &str) -> Option<Self> {
        HexId::try_from(text.to_owned()).ok().map(Self)
    }

    fn path(self) -> String {
        format!("/watch/{self}")
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ObserverRefusal {
    Revoked,
    Full,
}

impl ObserverRefusal {
    /// The code and reason to close the socket with.
    pub const fn close_frame(self) -> (u16, &'static str) {
        match self {
            Self::Revoked => (close::NO_ROOM, "The host has revoked this observer link, or the room has ended."),
            Self::Full => (close::FULL, "This room has 16 observers, which is the limit."),
        }
    }
}

pub struct ObserverLink {
    pub token: ObserverToken,
    /// In seconds.
    pub delay: u32,
    observer_count: usize,
    buffer: DelayBuffer,
    recorder: FeedRecorder,
}

impl ObserverLink {
    pub fn new(token: ObserverToken, delay: u32, game: &Match) -> Self {
        Self { token, delay, observer_count: 0, buffer: DelayBuffer::default(), recorder: FeedRecorder::new(game) }
    }
}

/// One observer's place in the feed. Only `Arena::admit_observer` makes one.
pub struct Observer {
    token: ObserverToken,
    /// The delay that `next_frame` was chosen under.
    delay: u32,
    next_frame: Option<usize>,
    /// The last `match` message that was sent.
    match_json: Option<Arc<str>>,
    status_due_at: Duration,
}

impl Arena {
    /// Makes the link if there is none, and sets its delay.
    pub(super) fn set_observer_link(&mut self, id: ConnectionId, delay: Option<u32>) -> Result<(), Refusal> {
        self.room_as_host(id)?;
        if delay.is_some_and(|delay| delay > MAX_DELAY_SECONDS) {
            return Err(Refusal::BadDelay);
        }
        let link = self.observer_link.get_or_insert_with(|| {
            let token = ObserverToken(HexId(u128::from((self.seeds)()) << 64 | u128::from((self.seeds)())));
            Box::new(ObserverLink::new(token, DEFAULT_DELAY_SECONDS, &self.game))
        });
        let shortened = delay.filter(|&delay| delay < link.delay);
        link.delay = delay.unwrap_or(link.delay);
        // Otherwise a host who is playing could look at the present for a moment, unnoticed.
        if let Some(seconds) = shortened {
            self.alert_room(id, Alert::ObserverDelay, |_| {
                format!("The host has cut the observers' delay to {seconds} s.")
            });
        }
        self.announce_observers();
        Ok(())
    }

    pub(super) fn revoke_observer_link(&mut self, id: ConnectionId) -> Result<(), Refusal> {
        self.room_as_host(id)?;
        if self.observer_link.take().is_some() {
            self.announce_observers();
        }
        Ok(())
    }

    /// Call it whenever `self.game` is replaced.
    pub(super) fn start_observed_match(&mut self) {
        if let Some(link) = &mut self.observer_link {
            link.recorder = FeedRecorder::new(&self.game);
        }
    }

    /// Call it after each tick that is not paused. Only those count towards the delay.
    pub(super) fn record_for_observers(&mut self, now: Duration) {
        if let Some(link) = &mut self.observer_link {
            let team_names = || shown_team_names(self.room.as_ref());
            link.recorder.record_tick(&self.game, &self.stats, &self.roster, team_names, &mut link.buffer, now);
        }
    }

    /// The `observers` message for one person in the room.
    pub(super) fn observers_message(&self, reader: ConnectionId) -> ServerMessage {
        let link = self.observer_link.as_ref().map(|link| ObserverStatus {
            count: link.observer_count,
            delay: link.delay,
            path: self.is_host(reader).then(|| link.token.path()),
        });
        ServerMessage::Observers { link }
    }

    fn announce_observers(&mut self) {
        self.connections.values_mut().for_each(|connection| connection.observers_due = true);
    }

    pub fn observer_token(&self) -> Option<ObserverToken> {
        self.observer_link.as_ref().map(|link| link.token)
    }

    pub fn admit_observer(&mut self, token: ObserverToken) -> Result<Observer, ObserverRefusal> {
        let link = self.observer_link.as_mut().filter(|link| link.token == token).ok_or(ObserverRefusal::Revoked)?;
        if link.observer_count == MAX_OBSERVERS {
            return Err(ObserverRefusal::Full);
        }
        link.observer_count += 1;
        let delay = link.delay;
        self.announce_observers();
        Ok(Observer { token, delay, next_frame: None, match_json: None, status_due_at: Duration::ZERO })
    }

    pub fn remove_observer(&mut self, observer: Observer) {
        if let Some(link) = self.observer_link.as_mut().filter(|link| link.token == observer.token) {
            link.observer_count -= 1;
            self.announce_observers();
        }
    }

    /// An observer whose link is revoked is sent nothing more, and its socket should be closed.
    pub fn is_revoked(&self, observer: &Observer) -> bool {
        self.link_of(observer).is_none()
    }

    fn link_of(&self, observer: &Observer) -> Option<&ObserverLink> {
        self.observer_link.as_deref().filter(|link| link.token == observer.token)
    }

    /// Sends whatever has become due. It needs no tick, so a finished match plays out after its players have left.
    pub fn transmit_to_observer(&self, observer: &mut Observer, now: Duration, mut send: impl FnMut(Outgoing)) {
        let Some(link) = self.link_of(observer) else { return };
        if std::mem::replace(&mut observer.delay, link.delay) != link.delay {
            (observer.next_frame, observer.status_due_at) = (None, now);
        }
        if now >= observer.status_due_at {
            observer.status_due_at = now + STATUS_INTERVAL;
            let (delay, starts_in) = (link.delay, link.buffer.seconds_until_first(link.delay));
            send(Outgoing::Text(&ObserverMessage::Status { delay, starts_in, room: self.activity() }.to_json()));
        }
        observer.send_frames(link, now, &mut send);
    }

    fn activity(&self) -> RoomActivity {
        match self.game.round().phase {
            _ if self.connections.is_empty() => RoomActivity::Empty,
            Phase::Paused => RoomActivity::Paused,
            _ => RoomActivity::Playing,
        }
    }
}

impl Observer {
    fn send_frames(&mut self, link: &ObserverLink, now: Duration, send: &mut impl FnMut(Outgoing)) {
        let due = link.buffer.due(link.delay, now);
        let (Some((oldest, _)), Some((newest, _))) = (due.clone().next(), due.clone().next_back()) else { return };
        if self.next_frame.is_none_or(|next| next < oldest || next + MAX_BACKLOG_FRAMES < newest) {
            // The key frame before the newest, which gives the page a few seconds in hand.
            let start = due.clone().rev().filter(|(_, frame)| frame.key_frame.is_some()).take(2).last();
            (self.next_frame, self.match_json) = (start.map(|(number, _)| number), None);
        }
        let Some(next) = self.next_frame else { return };
        for (number, frame) in due.skip(next - oldest) {
            if let Some(key_frame) = &frame.key_frame {
                let sent = self.match_json.replace(key_frame.match_json.clone());
                if sent.is_none_or(|sent| !Arc::ptr_eq(&sent, &key_frame.match_json)) {
                    send(Outgoing::Text(&key_frame.match_json));
                }
                send(Outgoing::Text(&key_frame.json));
            }
            send(Outgoing::Binary(&frame.bytes));
            self.next_frame = Some(number + 1);
        }
    }
}
