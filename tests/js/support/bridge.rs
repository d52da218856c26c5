//! Steps a real arena over stdin and stdout, so that the JavaScript client can be tested against it on virtual time.
//!
//! Each line in is a JSON list of what reached the server since the last tick. One tick follows, and the line out
//! lists what it sent. The arguments are the match's seed and, for a private room, its options as JSON.

use serde::Deserialize;
use serde_json::json;
use std::collections::BTreeMap;
use std::error::Error;
use std::time::Duration;
use val::engine::deduplicator::{Deduplicator, Delivery, StreamPosition};
use val::shooter::arena::{Arena, ConnectionId, Host, Outgoing, PrivateRoom, Settings, Visitor};
use val::shooter::bots::Level;
use val::shooter::protocol::Format;
use val::shooter::rules::TICKS_PER_SECOND;

#[derive(Deserialize)]
#[serde(untagged)]
enum Arrival {
    /// A new socket. The number stands for its cookie as well.
    Join { visitor: u64, format: Format },
    /// A visitor's first socket is number 0, and any other is a second socket.
    Message {
        visitor: u64,
        #[serde(default)]
        socket: u32,
        data: Data,
    },
}

#[derive(Deserialize)]
#[serde(untagged)]
enum Data {
    Text(String),
    Binary(Vec<u8>),
}

struct Link {
    connection: ConnectionId,
    received: Deduplicator,
    positions: BTreeMap<u32, StreamPosition>,
}

impl Link {
    fn new(connection: ConnectionId) -> Self {
        Self { connection, received: Deduplicator::default(), positions: [(0, StreamPosition::START)].into() }
    }

    fn receive(&mut self, arena: &mut Arena, socket: u32, data: &Data) {
        let position = self.positions.entry(socket).or_insert(StreamPosition::UNKNOWN);
        let mut is_next = |payload| self.received.classify(position, payload) == Delivery::Next;
        match data {
            Data::Text(text) if is_next(text.as_bytes()) => arena.receive_text(self.connection, text),
            Data::Binary(bytes) if is_next(bytes) => arena.receive_binary(self.connection, bytes),
            _ => {}
        }
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let seed: u64 = std::env::args().nth(1).ok_or("give a seed")?.parse()?;
    let settings = Settings {
        mode: Default::default(),
        seats_per_address: 1,
        bots: Level::Normal,
        build: "test",
        maps: Default::default(),
        address_salt: b"",
    };
    let seeds = Box::new(move || seed);
    let mut arena = match std::env::args().nth(2) {
        Some(options) => {
            Arena::private(settings, PrivateRoom::new(serde_json::from_str(&options)?, Host::FirstVisitor), seeds)
        }
        None => Arena::new(settings, seeds),
    };
    let mut links = BTreeMap::new();
    for (tick, line) in (1..).zip(std::io::stdin().lines()) {
        let now = Duration::from_secs(tick) / TICKS_PER_SECOND;
        for arrival in serde_json::from_str::<Vec<Arrival>>(&line?)? {
            match arrival {
                Arrival::Join { visitor, format } => {
                    let connection = arena.join(
                        Visitor { session: Some(visitor.into()), address: None, unlisted_proxy: None, format },
                        now,
                    );
                    if let Some(replaced) = links.insert(visitor, Link::new(connection)) {
                        arena.leave(replaced.connection, now);
                    }
                }
                Arrival::Message { visitor, socket, data } => {
                    links.get_mut(&visitor).ok_or("join first")?.receive(&mut arena, socket, &data);
                }
            }
        }
        arena.tick(now);
        arena.answer_second_socket_requests(|_, _| Some("/second".to_owned()));
        let mut sent = Vec::new();
        for (visitor, link) in &links {
            arena.transmit(link.connection, |message| {
                sent.push(match message {
                    Outgoing::Text(text) => json!({ "visitor": visitor, "data": text }),
                    Outgoing::Binary(bytes) => json!({ "visitor": visitor, "data": bytes }),
                    Outgoing::Close { reason, .. } => json!({ "visitor": visitor, "closed": reason }),
                });
            });
        }
        println!("{}", json!(sent));
    }
    Ok(())
}
