//! What the arena remembers of one socket.

use super::Visitor;
use super::inbox::InputBuffer;
use crate::engine::codec::Section;
use crate::engine::rate_limiter::RateLimiter;
use crate::shooter::modes::Commands;
use crate::shooter::protocol::command::Refusal;
use crate::shooter::protocol::{Alert, Input, Refused, ServerMessage, Snapshot, SpectateReason, SpectatorFrame};
use crate::shooter::rules::Seat;
use std::collections::VecDeque;
use std::sync::Arc;

/// Buffers along the way hide a stalled reader, so acknowledgements are the window: nothing more is encoded while
/// this many snapshots are unread. A client that never acknowledges is paced by its socket alone.
const WINDOW_FRAMES: u32 = 48;
/// How much further back than its round trip a shot may be stamped, for interpolation and jitter.
const REWIND_ALLOWANCE_TICKS: u32 = 8;
/// The round trip is averaged over about this many commands, so it cannot be stretched for one shot.
const ROUND_TRIP_SAMPLES: u32 = 16;
/// Chat and refusals beyond this, for a reader that is behind, push out the oldest.
const MAX_POSTED: usize = 32;
/// A close frame has room for 123 bytes of reason.
const MAX_CLOSE_REASON_BYTES: usize = 120;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct LinkId(pub(super) u64);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outgoing<'a> {
    Text(&'a str),
    Binary(&'a [u8]),
    /// The last: the link should now be left.
    Close {
        code: u16,
        reason: &'a str,
    },
}

/// The sending half of the delta codec, for whichever frame this link gets.
pub enum Sent {
    /// Nothing since the last move, so a hello is due.
    Nothing,
    Snapshots(Box<<Snapshot as Section>::Memory>),
    Bulletins(Box<<SpectatorFrame as Section>::Memory>),
}

impl Sent {
    pub fn snapshots(&self) -> Option<&<Snapshot as Section>::Memory> {
        if let Self::Snapshots(memory) = self { Some(memory) } else { None }
    }
}

pub struct Link {
    pub visitor: Visitor,
    pub place: Result<Seat, SpectateReason>,
    pub sent: Sent,
    pub received: <Input as Section>::Memory,
    pub inbox: InputBuffer,
    pub requests: RateLimiter,
    /// A spectator's place in the queue: 1 is next.
    pub turn: u32,
    /// Of the last snapshot sent.
    pub frame: u32,
    /// The match's tick then. Events up to it have been told.
    pub told_tick: u32,
    pub roster_due: bool,
    /// The match's id has been sent since the last hello.
    pub told_result: bool,
    pub posted: VecDeque<Arc<str>>,
    pub closing: Option<(u16, String)>,
    seen: u32,
    /// In ticks, times `ROUND_TRIP_SAMPLES`.
    round_trip_sum: u32,
}

impl Link {
    pub fn new(visitor: Visitor) -> Self {
        Self {
            visitor,
            place: Err(SpectateReason::Full),
            sent: Sent::Nothing,
            received: Default::default(),
            inbox: InputBuffer::default(),
            requests: RateLimiter::FULL,
            turn: 0,
            frame: 0,
            told_tick: 0,
            roster_due: false,
            told_result: false,
            posted: VecDeque::new(),
            closing: None,
            seen: 0,
            round_trip_sum: 0,
        }
    }

    pub fn greet(&mut self) {
        (self.sent, self.told_result) = (Sent::Nothing, false);
    }

    pub fn move_to(&mut self, place: Result<Seat, SpectateReason>) {
        self.place = place;
        self.greet();
    }

    pub fn close(&mut self, code: u16, reason: &str) {
        self.closing
            .get_or_insert_with(|| (code, reason[..reason.floor_char_boundary(MAX_CLOSE_REASON_BYTES)].to_owned()));
    }

    pub fn post(&mut self, notice: Arc<str>) {
        if self.posted.len() == MAX_POSTED {
            self.posted.pop_front();
        }
        self.posted.push_back(notice);
    }

    pub fn refuse(&mut self, refusal: Refusal, id: Option<u32>) {
        let message = refusal.explanation().to_owned();
        self.post(ServerMessage::Refused(Refused { refusal, message, id }).to_json().into());
    }

    pub fn alert(&mut self, alert: Alert, message: &str) {
        self.post(ServerMessage::Alert { alert, message: message.to_owned() }.to_json().into());
    }

    pub fn take_input(&mut self, input: Input) {
        self.acknowledge(input.stamp.seen);
        if self.place.is_ok() {
            self.inbox.push(input);
        }
    }

    pub fn acknowledge(&mut self, frame: u32) {
        self.seen = frame.clamp(self.seen, self.frame);
    }

    pub const fn is_behind(&self) -> bool {
        self.seen > 0 && self.frame - self.seen >= WINDOW_FRAMES
    }

    /// This tick's commands, their shots stamped no further back than this link's latency explains.
    pub fn commands_due(&mut self, tick: u32) -> Commands {
        let checked = |Input { stamp, mut command }| {
            let unseen = if stamp.seen == 0 { 0 } else { self.frame.saturating_sub(stamp.seen).min(WINDOW_FRAMES) };
            self.round_trip_sum = self.round_trip_sum - self.round_trip_sum / ROUND_TRIP_SAMPLES + unseen;
            let earliest = tick.saturating_sub(self.round_trip_sum / ROUND_TRIP_SAMPLES + REWIND_ALLOWANCE_TICKS);
            command.drawn_tick = command.drawn_tick.map(|drawn| drawn.max(earliest));
            command
        };
        self.inbox.take_due().into_iter().map(checked).collect()
    }
}
