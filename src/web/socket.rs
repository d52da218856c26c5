//! A WebSocket that a game loop polls, with limits on message size, message rate and silence. It knows no game.

use super::metrics::RefusalKind;
use super::transport::Transport;
use crate::engine::rate_limiter::{Rate, RateLimiter};
use std::io::{ErrorKind, Write};
use std::time::Duration;
use tungstenite::error::ProtocolError;
use tungstenite::protocol::frame::FrameHeader;
use tungstenite::protocol::frame::coding::{CloseCode, Control, Data, OpCode};
use tungstenite::protocol::{CloseFrame, Role, WebSocketConfig, WebSocketContext};
use tungstenite::{Error, Message};

const MAX_MESSAGE_BYTES: usize = 4096;
/// tungstenite clears this much on every read, so its default of 128 KiB would cost more than the game does.
const READ_BUFFER_BYTES: usize = 64;
/// Only a peer that sends pings and reads no pongs can get here, or one that reads only the other socket of a pair.
const MAX_UNSENT_BYTES: usize = 256 * 1024;
/// The burst allows for a backlog that arrives at once after a network stall.
pub const MESSAGE_RATE: Rate = Rate::per_second(1000, 4000);
/// For the rate limit, a message costs one more for each of these.
const BYTES_PER_MESSAGE_COST: usize = 512;
/// And so does each of these that TLS adds, or a peer could keep the tick busy with records that hold no message.
const OVERHEAD_BYTES_PER_MESSAGE_COST: usize = 64;
/// Browsers answer pings even from a hidden tab.
const PING_INTERVAL: Duration = Duration::from_secs(20);
const SILENCE_TIMEOUT: Duration = Duration::from_secs(90);
/// A close frame holds 125 bytes, of which the code takes two.
const MAX_REASON_BYTES: usize = 123;
pub const TOO_MANY_MESSAGES: &str = "Too many messages.";

/// What a message counts as in `MESSAGE_RATE`.
pub fn message_cost(message: &Message) -> u32 {
    1 + (message.len() / BYTES_PER_MESSAGE_COST) as u32
}

pub struct Socket {
    transport: Transport,
    protocol: WebSocketContext,
    open: bool,
    /// The kernel did not take all of the last write.
    blocked: bool,
    received_at: Duration,
    unblocked_at: Duration,
    pinged_at: Duration,
    rate_limiter: RateLimiter,
    refusal: Option<RefusalKind>,
}

impl Socket {
    pub fn new(transport: Transport, now: Duration) -> Self {
        let config = WebSocketConfig::default()
            .read_buffer_size(READ_BUFFER_BYTES)
            .max_frame_size(Some(MAX_MESSAGE_BYTES))
            .max_message_size(Some(MAX_MESSAGE_BYTES));
        let protocol = WebSocketContext::new(Role::Server, Some(config));
        Self {
            transport,
            protocol,
            open: true,
            blocked: false,
            received_at: now,
            unblocked_at: now,
            pinged_at: now,
            rate_limiter: RateLimiter::FULL,
            refusal: None,
        }
    }

    pub fn is_open(&self) -> bool {
        self.open
    }

    pub const fn is_blocked(&self) -> bool {
        self.blocked
    }

    pub fn has_spare_connections(&self) -> bool {
        self.transport.permit().has_spare_connections()
    }

    /// The limit that it was closed for, if any.
    pub const fn refusal(&self) -> Option<RefusalKind> {
        self.refusal
    }

    /// A tick is `fetch`, `receive`, `compose` and `send`. Only the first and last call the system.
    pub fn fetch(&mut self) {
        self.transport.fetch();
    }

    /// Hands over each message that was fetched. `deliver` returns a multiplier for what it costs in the rate limit.
    pub fn receive(&mut self, now: Duration, mut deliver: impl FnMut(Message) -> u32) {
        if let cost @ 1.. = self.transport.take_overhead_bytes() / OVERHEAD_BYTES_PER_MESSAGE_COST {
            self.charge(cost as u32, now);
        }
        while self.open {
            match self.protocol.read(&mut self.transport) {
                Ok(message) => {
                    self.received_at = now;
                    self.charge(message_cost(&message) * deliver(message), now);
                }
                Err(Error::Io(error)) if error.kind() == ErrorKind::WouldBlock => return,
                Err(error) => self.fail(&error),
            }
        }
    }

    fn charge(&mut self, cost: u32, now: Duration) {
        if !self.rate_limiter.try_acquire(cost, MESSAGE_RATE, now) {
            self.refuse(RefusalKind::MessageRate, CloseCode::Policy, TOO_MANY_MESSAGES);
        }
    }

    fn fail(&mut self, error: &Error) {
        match error {
            Error::Capacity(_) => self.refuse(
                RefusalKind::MessageSize,
                CloseCode::Size,
                &format!("A message may be {MAX_MESSAGE_BYTES} bytes."),
            ),
            Error::Utf8(_) => self.refuse(RefusalKind::BadMessage, CloseCode::Invalid, "Text must be UTF-8."),
            Error::Protocol(violation) if *violation != ProtocolError::ResetWithoutClosingHandshake => {
                self.refuse(RefusalKind::BadMessage, CloseCode::Protocol, &violation.to_string());
            }
            _ => self.open = false,
        }
    }

    /// Lets `compose` queue messages, unless the last tick's bytes are still waiting. So a slow reader is
    /// skipped before anything is encoded for it, and no encoded delta is ever dropped.
    pub fn compose(&mut self, now: Duration, compose: impl FnOnce(&mut Self)) {
        if self.prepare(now) {
            compose(self);
        }
    }

    /// Applies the timeouts, queues a ping if one is due, and returns whether the socket can take more.
    pub fn prepare(&mut self, now: Duration) -> bool {
        // A peer that sends but never reads times out too.
        let alive_at = self.received_at.min(self.unblocked_at);
        if now > alive_at + SILENCE_TIMEOUT || self.transport.unsent_bytes() > MAX_UNSENT_BYTES {
            self.refuse(RefusalKind::Stalled, CloseCode::Policy, "The connection has stalled.");
        }
        let is_ready = self.open && !self.blocked;
        if is_ready {
            self.unblocked_at = now;
            if now >= self.pinged_at + PING_INTERVAL {
                self.pinged_at = now;
                self.ping(&[]);
            }
        }
        is_ready
    }

    pub fn send(&mut self) {
        self.open &= self.transport.send().is_ok();
        self.blocked = self.transport.unsent_bytes() > 0;
    }

    pub fn text(&mut self, text: &str) {
        self.queue(OpCode::Data(Data::Text), text.as_bytes());
    }

    pub fn binary(&mut self, bytes: &[u8]) {
        self.queue(OpCode::Data(Data::Binary), bytes);
    }

    pub fn ping(&mut self, payload: &[u8]) {
        self.queue(OpCode::Control(Control::Ping), payload);
    }

    /// Writes a frame straight into the transport: a `Message` would cost an allocation and a second buffer.
    fn queue(&mut self, opcode: OpCode, payload: &[u8]) {
        let header = FrameHeader { opcode, ..FrameHeader::default() };
        self.open = self.open
            && header.format(payload.len() as u64, &mut self.transport).is_ok()
            && self.transport.write_all(payload).is_ok();
    }

    pub fn refuse(&mut self, refusal: RefusalKind, code: CloseCode, reason: &str) {
        self.refusal.get_or_insert(refusal);
        self.close(code, reason);
    }

    pub fn close(&mut self, code: CloseCode, reason: &str) {
        if std::mem::take(&mut self.open) {
            let reason = reason[..reason.floor_char_boundary(MAX_REASON_BYTES)].into();
            // It fails only if the peer has closed first.
            let _ = self.protocol.close(&mut self.transport, Some(CloseFrame { code, reason }));
        }
    }

    /// Flushes the close frame and waits for the peer to hang up. Run it outside the tick.
    pub fn shut_down(self) -> impl Future<Output = ()> {
        self.transport.shut_down()
    }
}

/// A page cannot read why a handshake failed, so this accepts the socket and gives the reason in its close frame.
pub async fn accept_and_close(transport: Transport, code: CloseCode, reason: &str) {
    let mut socket = Socket::new(transport, Duration::ZERO);
    socket.close(code, reason);
    socket.shut_down().await;
}
