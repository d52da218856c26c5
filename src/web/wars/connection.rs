//! One socket in a game: the requests read from it, and the messages waiting to go out.

use super::coach::Consultation;
use crate::engine::client_address::ClientAddress;
use crate::wars::session::{Notice, Request, Visitor};
use crate::web::metrics::RefusalKind;
use crate::web::socket::Socket;
use crate::web::transport::Transport;
use std::collections::VecDeque;
use std::time::Duration;
use tungstenite::Message;
use tungstenite::protocol::frame::coding::CloseCode;

const HEARTBEAT_INTERVAL: Duration = Duration::from_secs(2);
/// Against a socket's message rate limit, which then comes to 20 requests a second and 80 at once.
const REQUEST_WEIGHT: u32 = 50;
/// Requests are ignored while this many messages are waiting.
const MAX_OUTBOX: usize = 8;

pub struct NewConnection {
    pub cookie: Option<u128>,
    pub address: Option<ClientAddress>,
    pub wants_deltas: bool,
    pub transport: Transport,
}

pub struct Connection {
    pub visitor: Visitor,
    pub cookie: Option<u128>,
    pub address: Option<ClientAddress>,
    /// Whether the visitor has had a side at any time since connecting.
    pub has_played: bool,
    /// Whether the side that the visitor has now is in their record.
    pub is_recorded: bool,
    pub socket: Socket,
    pub outbox: VecDeque<String>,
    pub consultation: Consultation,
    last_sent_at: Duration,
}

impl Connection {
    pub fn new(
        NewConnection { cookie, address, transport, .. }: NewConnection,
        visitor: Visitor,
        now: Duration,
    ) -> Self {
        Self {
            visitor,
            cookie,
            address,
            has_played: false,
            is_recorded: false,
            socket: Socket::new(transport, now),
            outbox: VecDeque::new(),
            consultation: Consultation::default(),
            last_sent_at: now,
        }
    }

    /// Closes the socket at the first message that is not a request.
    pub fn read_requests(&mut self, now: Duration) -> Vec<Request> {
        let (mut requests, mut parse_error) = (Vec::new(), None);
        self.socket.fetch();
        self.socket.receive(now, |message| {
            if !matches!(message, Message::Text(_) | Message::Binary(_)) || parse_error.is_some() {
                return 1;
            }
            match serde_json::from_slice(&message.into_data()) {
                Ok(request) => requests.push(request),
                Err(error) => parse_error = Some(error.to_string()),
            }
            REQUEST_WEIGHT
        });
        if let Some(error) = parse_error {
            self.socket.refuse(RefusalKind::BadMessage, CloseCode::Invalid, &error);
        }
        requests
    }

    pub fn is_backlogged(&self) -> bool {
        self.outbox.len() >= MAX_OUTBOX
    }

    pub fn refuse(&mut self, message: &str) {
        self.outbox.push_back(Notice::Refused { message }.to_json());
    }

    /// Sends at most one message, since each may be a whole large map. One that `may_send` holds back stays queued.
    pub fn send(
        &mut self,
        now: Duration,
        next_update: impl FnOnce(&mut Visitor) -> Option<String>,
        may_send: impl FnOnce(&str) -> bool,
    ) {
        let Self { visitor, outbox, last_sent_at, .. } = self;
        self.socket.compose(now, |socket| {
            if outbox.is_empty() {
                outbox.extend(next_update(visitor));
            }
            let heartbeat = || (now >= *last_sent_at + HEARTBEAT_INTERVAL).then(|| Notice::Beat.to_json());
            if let Some(message) = outbox.pop_front_if(|message| may_send(message)).or_else(heartbeat) {
                socket.text(&message);
                *last_sent_at = now;
            }
        });
        self.socket.send();
    }
}
