//! The arena's state for one socket: its codecs, flow control, measured latency and queued messages.

use super::Visitor;
use super::input_buffer::InputBuffer;
use crate::engine::codec::Section;
use crate::engine::rate_limiter::RateLimiter;
use crate::shooter::modes::Commands;
use crate::shooter::protocol::command::Refusal;
use crate::shooter::protocol::practice::PracticeStatus;
use crate::shooter::protocol::{Alert, Input, Refused, ServerMessage, Snapshot, SpectateReason, SpectatorFrame};
use crate::shooter::rules::Seat;
use std::collections::VecDeque;
use std::sync::Arc;

/// Flow control. Network buffers hide a stalled reader, so nothing more is encoded while this many snapshots are
/// unacknowledged. A client that never acknowledges is limited only by its socket.
const MAX_UNACKED_FRAMES: u32 = 48;
/// How much further back than its round trip a shot may be rewound, for interpolation and jitter.
const LAG_COMPENSATION_SLACK_TICKS: u32 = 8;
/// The round trip is averaged over about this many commands, so it cannot be stretched for one shot.
const ROUND_TRIP_SAMPLES: u32 = 16;
/// Text messages queued for a reader that is behind. Beyond this the oldest is dropped.
const MAX_OUTBOX: usize = 32;
/// A close frame has room for 123 bytes of reason.
const MAX_CLOSE_REASON_BYTES: usize = 120;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ConnectionId(pub(super) u64);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outgoing<'a> {
    Text(&'a str),
    Binary(&'a [u8]),
    /// The last message. The caller should now close the socket, and call `Arena::leave`.
    Close {
        code: u16,
        reason: &'a str,
    },
}

/// The delta encoder's state, for whichever kind of frame this connection is sent.
pub enum Encoder {
    /// Nothing has been sent for this seat and match yet, so a hello is due.
    HelloDue,
    Snapshots(Box<<Snapshot as Section>::DeltaState>),
    SpectatorFrames(Box<<SpectatorFrame as Section>::DeltaState>),
}

impl Encoder {
    pub fn snapshots(&self) -> Option<&<Snapshot as Section>::DeltaState> {
        if let Self::Snapshots(memory) = self { Some(memory) } else { None }
    }
}

pub struct Connection {
    pub visitor: Visitor,
    /// Their seat, or why they have none.
    pub assignment: Result<Seat, SpectateReason>,
    pub encoder: Encoder,
    pub input_decoder: <Input as Section>::DeltaState,
    pub inputs: InputBuffer,
    pub request_limiter: RateLimiter,
    /// A spectator's place in the queue: 1 is next.
    pub queue_position: u32,
    /// The number of the last frame sent.
    pub frame: u32,
    /// The match's tick at that frame. Events up to it have been sent.
    pub last_sent_tick: u32,
    pub roster_due: bool,
    pub room_state_due: bool,
    pub observers_due: bool,
    /// The match's id has been sent since the last hello.
    pub result_sent: bool,
    /// In a range: the status that was last sent, since the last hello.
    pub practice_sent: Option<Box<PracticeStatus>>,
    pub outbox: VecDeque<Arc<str>>,
    pub closing: Option<(u16, String)>,
    /// The latest frame that the client has acknowledged.
    acked_frame: u32,
    /// In ticks, times `ROUND_TRIP_SAMPLES`.
    round_trip_sum: u32,
}

impl Connection {
    pub fn new(visitor: Visitor) -> Self {
        Self {
            visitor,
            assignment: Err(SpectateReason::Full),
            encoder: Encoder::HelloDue,
            input_decoder: Default::default(),
            inputs: InputBuffer::default(),
            request_limiter: RateLimiter::FULL,
            queue_position: 0,
            frame: 0,
            last_sent_tick: 0,
            roster_due: false,
            room_state_due: true,
            observers_due: false,
            result_sent: false,
            practice_sent: None,
            outbox: VecDeque::new(),
            closing: None,
            acked_frame: 0,
            round_trip_sum: 0,
        }
    }

    /// The next message will be a hello, after which deltas start afresh.
    pub fn queue_hello(&mut self) {
        (self.encoder, self.result_sent, self.practice_sent) = (Encoder::HelloDue, false, None);
    }

    pub fn move_to(&mut self, assignment: Result<Seat, SpectateReason>) {
        self.assignment = assignment;
        self.queue_hello();
    }

    pub fn close(&mut self, code: u16, reason: &str) {
        self.closing
            .get_or_insert_with(|| (code, reason[..reason.floor_char_boundary(MAX_CLOSE_REASON_BYTES)].to_owned()));
    }

    pub fn queue_text(&mut self, message: Arc<str>) {
        if self.outbox.len() == MAX_OUTBOX {
            self.outbox.pop_front();
        }
        self.outbox.push_back(message);
    }

    pub fn refuse(&mut self, refusal: Refusal, id: Option<u32>) {
        let message = refusal.explanation().to_owned();
        self.queue_text(ServerMessage::Refused(Refused { refusal, message, id }).to_json().into());
    }

    pub fn alert(&mut self, alert: Alert, message: &str) {
        self.queue_text(ServerMessage::Alert { alert, message: message.to_owned() }.to_json().into());
    }

    pub fn receive_input(&mut self, input: Input) {
        self.acknowledge(input.stamp.seen);
        if self.assignment.is_ok() {
            self.inputs.push(input);
        }
    }

    pub fn acknowledge(&mut self, frame: u32) {
        self.acked_frame = frame.clamp(self.acked_frame, self.frame);
    }

    pub const fn is_behind(&self) -> bool {
        self.acked_frame > 0 && self.frame - self.acked_frame >= MAX_UNACKED_FRAMES
    }

    /// This tick's commands. It limits lag compensation: a command's `drawn_tick` may be no further back than the
    /// measured round trip explains.
    pub fn commands_due(&mut self, tick: u32) -> Commands {
        let mut commands = Commands::new();
        for Input { stamp, mut command } in self.inputs.take_due() {
            let round_trip = self.update_round_trip(stamp.seen);
            let earliest = tick.saturating_sub(round_trip + LAG_COMPENSATION_SLACK_TICKS);
            command.drawn_tick = command.drawn_tick.map(|drawn| drawn.max(earliest));
            commands.push(command);
        }
        commands
    }

    /// Adds a sample to the moving average of the round trip, and returns the average in ticks. The sample is how many
    /// snapshots have been sent since the one that a command acknowledges.
    fn update_round_trip(&mut self, acked_frame: u32) -> u32 {
        let sample = if acked_frame == 0 { 0 } else { self.frame.saturating_sub(acked_frame).min(MAX_UNACKED_FRAMES) };
        self.round_trip_sum = self.round_trip_sum - self.round_trip_sum / ROUND_TRIP_SAMPLES + sample;
        self.round_trip_sum / ROUND_TRIP_SAMPLES
    }
}
