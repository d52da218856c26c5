//! Steps a real arena over stdin and stdout, so that the JavaScript client can be tested against it on virtual time.
//!
//! Each line in is a JSON list of what reached the server since the last tick. One tick follows, and the line out
//! lists what it sent. The arguments are the match's seed and, for a private room, its options as JSON.

use serde::Deserialize;
use serde_json::json;
use std::collections::BTreeMap;
use std::error::Error;
use std::time::Duration;
use val::shooter::arena::{Arena, Host, Outgoing, PrivateRoom, Settings, Visitor};
use val::shooter::bots::Level;
use val::shooter::protocol::Format;
use val::shooter::rules::TICKS_PER_SECOND;

#[derive(Deserialize)]
#[serde(untagged)]
enum Arrival {
    /// A new socket. The number stands for its cookie as well.
    Join {
        visitor: u64,
        format: Format,
    },
    Text {
        visitor: u64,
        data: String,
    },
    Binary {
        visitor: u64,
        data: Vec<u8>,
    },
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
                    let link = arena.join(
                        Visitor { session: Some(visitor.into()), address: None, unlisted_proxy: None, format },
                        now,
                    );
                    if let Some(replaced) = links.insert(visitor, link) {
                        arena.leave(replaced, now);
                    }
                }
                Arrival::Text { visitor, data } => arena.receive_text(links[&visitor], &data),
                Arrival::Binary { visitor, data } => arena.receive_binary(links[&visitor], &data),
            }
        }
        arena.tick(now);
        let mut sent = Vec::new();
        for (visitor, &link) in &links {
            arena.transmit(link, |message| {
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
