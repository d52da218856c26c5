//! A player's socket, and the second one that their page may add on a lossy link.
//!
//! On TCP a lost packet holds up everything behind it. So every message goes on both sockets, in both directions, and
//! the first copy to arrive is taken. The arena sees one connection, which lasts while either socket is open.

use super::metrics::RefusalKind;
use super::socket::{MESSAGE_RATE, Socket, TOO_MANY_MESSAGES, message_cost};
use super::tickets::Ticket;
use super::transport::Transport;
use crate::engine::deduplicator::{Deduplicator, Delivery, StreamPosition};
use crate::engine::rate_limiter::RateLimiter;
use std::time::Duration;
use tungstenite::Message;
use tungstenite::protocol::frame::coding::CloseCode;

type Failure = (RefusalKind, CloseCode, &'static str);

const BAD_POSITION: Failure = (
    RefusalKind::BadMessage,
    CloseCode::Invalid,
    "A second socket's first message must be the number of messages sent before it.",
);
const MESSAGES_LOST: Failure =
    (RefusalKind::BadMessage, CloseCode::Protocol, "Messages were lost with the other socket.");
const TOO_FAST: Failure = (RefusalKind::MessageRate, CloseCode::Policy, TOO_MANY_MESSAGES);
const OTHER_REFUSED: &str = "The other socket was closed for what it sent.";

/// The one stream that the sockets' messages make.
struct Incoming {
    deduplicator: Deduplicator,
    /// Each socket has its own limit too, but sockets that took turns could carry twice as much as one.
    rate_limiter: RateLimiter,
}

struct Member {
    socket: Socket,
    position: StreamPosition,
}

impl Member {
    /// Hands over the messages that this socket is the first to bring.
    fn receive(
        &mut self,
        incoming: &mut Incoming,
        is_alone: bool,
        now: Duration,
        weight: u32,
        deliver: &mut impl FnMut(Message),
    ) {
        let mut failure = None;
        self.socket.receive(now, |message| {
            let payload: &[u8] = match &message {
                Message::Text(text) if failure.is_none() => text.as_bytes(),
                Message::Binary(bytes) if failure.is_none() => bytes,
                _ => return weight,
            };
            let cost = message_cost(&message) * weight;
            match incoming.deduplicator.classify(&mut self.position, payload) {
                Delivery::Next if incoming.rate_limiter.try_acquire(cost, MESSAGE_RATE, now) => deliver(message),
                Delivery::Next => failure = Some(TOO_FAST),
                Delivery::Early if is_alone => failure = Some(MESSAGES_LOST),
                Delivery::Early | Delivery::Redundant => {}
                Delivery::BadPosition => failure = Some(BAD_POSITION),
            }
            weight
        });
        if let Some((refusal, code, reason)) = failure {
            self.socket.refuse(refusal, code, reason);
        }
    }
}

struct Second {
    member: Member,
    /// Holds its place among the server's second sockets.
    _ticket: Box<Ticket>,
}

pub struct SocketPair {
    first: Member,
    second: Option<Box<Second>>,
    /// Given out for a second socket, and not yet used.
    ticket: Option<Box<Ticket>>,
    incoming: Incoming,
    messages_sent: u64,
}

impl SocketPair {
    pub fn new(transport: Transport, now: Duration) -> Self {
        let first = Member { socket: Socket::new(transport, now), position: StreamPosition::START };
        let incoming = Incoming { deduplicator: Deduplicator::default(), rate_limiter: RateLimiter::FULL };
        Self { first, second: None, ticket: None, incoming, messages_sent: 0 }
    }

    fn for_each_socket(&mut self, mut visit: impl FnMut(&mut Socket)) {
        visit(&mut self.first.socket);
        if let Some(second) = &mut self.second {
            visit(&mut second.member.socket);
        }
    }

    /// Ask after `take_closed`.
    pub fn is_open(&self) -> bool {
        self.first.socket.is_open()
    }

    pub const fn has_second(&self) -> bool {
        self.second.is_some()
    }

    /// Whether the limits on connections leave room for a second socket.
    pub fn has_spare_connections(&self) -> bool {
        self.first.socket.has_spare_connections()
            && self.second.as_ref().is_none_or(|second| second.member.socket.has_spare_connections())
    }

    /// A client that asks while it has two sockets has given up on one, so that one makes way.
    pub fn expect_second(&mut self, ticket: Ticket) {
        self.close_slower("Another socket takes this one's place.");
        self.ticket = Some(Box::new(ticket));
    }

    /// Of two sockets, closes the one that has brought fewer messages, since it may be dead.
    pub fn close_slower(&mut self, reason: &str) {
        let Some(Second { member: second, .. }) = self.second.as_deref_mut() else { return };
        if self.first.socket.is_open() && second.socket.is_open() {
            let progress = |member: &Member| self.incoming.deduplicator.progress(member.position);
            let is_first_slower = progress(&self.first) < progress(second);
            let slower = if is_first_slower { &mut self.first } else { second };
            slower.socket.close(CloseCode::Normal, reason);
        }
    }

    /// A tick is `fetch`, `receive`, `compose`, `send` and `take_closed`.
    pub fn fetch(&mut self, now: Duration) {
        if self.second.is_none()
            && let Some(mut ticket) = self.ticket.take()
        {
            if let Some(transport) = ticket.take_transport() {
                let mut socket = Socket::new(transport, now);
                socket.text(&self.messages_sent.to_string());
                let member = Member { socket, position: StreamPosition::UNKNOWN };
                self.second = Some(Box::new(Second { member, _ticket: ticket }));
            } else if !ticket.has_expired(now) {
                self.ticket = Some(ticket);
            }
        }
        self.for_each_socket(Socket::fetch);
    }

    /// Hands over each text or binary message once. A socket that breaks a limit takes the other with it.
    pub fn receive(&mut self, now: Duration, weight: u32, mut deliver: impl FnMut(Message)) {
        let Self { first, second, incoming, .. } = self;
        first.receive(incoming, second.is_none(), now, weight, &mut deliver);
        let Some(Second { member: second, .. }) = second.as_deref_mut() else { return };
        second.receive(incoming, false, now, weight, &mut deliver);
        if first.socket.refusal().or(second.socket.refusal()).is_some() {
            self.for_each_socket(|socket| socket.close(CloseCode::Policy, OTHER_REFUSED));
        }
    }

    /// Lets `compose` queue messages if either socket can take more. The other then falls behind, up to its limit.
    pub fn compose(&mut self, now: Duration, compose: impl FnOnce(&mut Self)) {
        let mut is_ready = false;
        self.for_each_socket(|socket| is_ready |= socket.prepare(now));
        if is_ready {
            compose(self);
        }
    }

    /// Has `write` queue one message on each socket.
    pub fn write(&mut self, write: impl FnMut(&mut Socket)) {
        self.messages_sent += 1;
        self.for_each_socket(write);
    }

    pub fn send(&mut self) {
        self.for_each_socket(Socket::send);
    }

    /// Of two sockets, takes out one that has closed. The other carries on alone.
    pub fn take_closed(&mut self) -> Option<Socket> {
        let second = &mut self.second.as_deref_mut()?.member;
        if !self.first.socket.is_open() {
            std::mem::swap(&mut self.first, second);
        }
        self.second.take_if(|second| !second.member.socket.is_open()).map(|closed| closed.member.socket)
    }

    pub fn into_sockets(self) -> impl Iterator<Item = Socket> {
        std::iter::once(self.first.socket).chain(self.second.map(|second| second.member.socket))
    }
}
