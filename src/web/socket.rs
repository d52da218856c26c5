//! One WebSocket, polled by a tick, with the limits that make a bad one cost only itself. It knows no game.

use super::metrics::Refusal;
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
/// Only a peer that sends pings and reads no pongs can get here.
const MAX_UNSENT_BYTES: usize = 256 * 1024;
/// The burst is for a stalled network that catches up.
const MESSAGES: Rate = Rate::per_second(1000, 4000);
/// A longer message counts as one more for each of these.
const BYTES_A_MESSAGE: usize = 512;
/// Browsers answer pings even from a hidden tab.
const PING_EVERY: Duration = Duration::from_secs(20);
const MAX_SILENCE: Duration = Duration::from_secs(90);
/// What a control frame has room for after the code.
const MAX_REASON_BYTES: usize = 123;

pub struct Socket {
    transport: Transport,
    protocol: WebSocketContext,
    open: bool,
    /// The kernel did not take all of the last write.
    blocked: bool,
    heard_at: Duration,
    unblocked_at: Duration,
    pinged_at: Duration,
    messages: RateLimiter,
    refusal: Option<Refusal>,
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
            heard_at: now,
            unblocked_at: now,
            pinged_at: now,
            messages: RateLimiter::FULL,
            refusal: None,
        }
    }

    pub fn is_open(&self) -> bool {
        self.open
    }

    /// The limit that it was closed for, if any.
    pub const fn refusal(&self) -> Option<Refusal> {
        self.refusal
    }

    /// A tick is `fetch`, `receive`, `compose` and `send`. Only the first and last call the system.
    pub fn fetch(&mut self) {
        self.transport.fetch();
    }

    /// Hands over each message that was fetched. `deliver` says how many it counts as.
    pub fn receive(&mut self, now: Duration, mut deliver: impl FnMut(Message) -> u32) {
        while self.open {
            match self.protocol.read(&mut self.transport) {
                Ok(message) => {
                    self.heard_at = now;
                    let size = 1 + (message.len() / BYTES_A_MESSAGE) as u32;
                    if !self.messages.spend(size * deliver(message), MESSAGES, now) {
                        return self.refuse(Refusal::MessageRate, CloseCode::Policy, "Too many messages.");
                    }
                }
                Err(Error::Io(error)) if error.kind() == ErrorKind::WouldBlock => return,
                Err(error) => self.fail(&error),
            }
        }
    }

    fn fail(&mut self, error: &Error) {
        match error {
            Error::Capacity(_) => self.refuse(
                Refusal::MessageSize,
                CloseCode::Size,
                &format!("A message may be {MAX_MESSAGE_BYTES} bytes."),
            ),
            Error::Utf8(_) => self.refuse(Refusal::BadMessage, CloseCode::Invalid, "Text must be UTF-8."),
            Error::Protocol(fault) if *fault != ProtocolError::ResetWithoutClosingHandshake => {
                self.refuse(Refusal::BadMessage, CloseCode::Protocol, &fault.to_string());
            }
            _ => self.open = false,
        }
    }

    /// Lets `compose` queue messages, unless the last tick's bytes are still waiting. A slow reader is so
    /// skipped before anything is encoded for it, and nothing that was encoded is ever dropped.
    pub fn compose(&mut self, now: Duration, compose: impl FnOnce(&mut Self)) {
        // A peer that talks but never reads is as good as silent.
        let alive_at = self.heard_at.min(self.unblocked_at);
        if now > alive_at + MAX_SILENCE || self.transport.unsent_bytes() > MAX_UNSENT_BYTES {
            return self.refuse(Refusal::Stalled, CloseCode::Policy, "The connection has stalled.");
        }
        if self.open && !self.blocked {
            self.unblocked_at = now;
            if now >= self.pinged_at + PING_EVERY {
                self.pinged_at = now;
                self.queue(OpCode::Control(Control::Ping), &[]);
            }
            compose(self);
        }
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

    /// Frames straight into the transport: a `Message` would cost an allocation and a second buffer.
    fn queue(&mut self, opcode: OpCode, payload: &[u8]) {
        let header = FrameHeader { opcode, ..FrameHeader::default() };
        self.open = self.open
            && header.format(payload.len() as u64, &mut self.transport).is_ok()
            && self.transport.write_all(payload).is_ok();
    }

    pub fn refuse(&mut self, refusal: Refusal, code: CloseCode, reason: &str) {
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

    /// Sees a closed socket out, away from the tick.
    pub fn part(self) -> impl Future<Output = ()> {
        self.transport.part()
    }
}

/// A page cannot read why a handshake failed, so a socket that is not wanted is opened, and told why in closing.
pub async fn turn_away(transport: Transport, code: CloseCode, reason: &str) {
    let mut socket = Socket::new(transport, Duration::ZERO);
    socket.close(code, reason);
    socket.part().await;
}
