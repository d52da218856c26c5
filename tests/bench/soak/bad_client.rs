//! The soak's rude visitor.

use crate::server::TIMEOUT;
use anyhow::{Context, Result};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use serde_json::json;
use std::io::Write;
use std::net::TcpStream;
use std::time::{Duration, Instant};
use tungstenite::{ClientRequestBuilder, Message, WebSocket};

/// How long a stalled connection is held open: longer than the server's timeout for it.
const STALL_DURATION: Duration = Duration::from_secs(120);

/// Misbehaves at random, each time from a new forwarded address in the range reserved for documentation.
pub struct BadClient {
    port: u16,
    paths: Vec<String>,
    random: Pcg32,
    held: Vec<(Instant, TcpStream)>,
}

impl BadClient {
    /// `paths` are the sockets that it may join.
    pub fn new(port: u16, paths: Vec<String>, seed: u64) -> Self {
        Self { port, paths, random: Pcg32::seed_from_u64(seed), held: Vec::new() }
    }

    fn connect(&self) -> Result<TcpStream> {
        let stream = TcpStream::connect(("127.0.0.1", self.port))?;
        stream.set_read_timeout(Some(TIMEOUT))?;
        stream.set_write_timeout(Some(TIMEOUT))?;
        Ok(stream)
    }

    fn join(&mut self, query: &str) -> Result<WebSocket<TcpStream>> {
        let path = &self.paths[self.random.random_range(0..self.paths.len())];
        let request = ClientRequestBuilder::new(format!("ws://127.0.0.1:{}{path}{query}", self.port).parse()?)
            .with_header("x-forwarded-for", format!("2001:db8:{:x}::1", self.random.random::<u16>()))
            .with_header("cookie", format!("val_session={:032x}", self.random.random::<u128>()));
        Ok(tungstenite::client(request, self.connect()?).ok().context("refused")?.0)
    }

    fn garbage(&mut self, max_bytes: usize) -> Vec<u8> {
        (0..self.random.random_range(1..max_bytes)).map(|_| self.random.random()).collect()
    }

    fn hold(&mut self, stream: TcpStream) {
        self.held.push((Instant::now(), stream));
    }

    /// Being cut off is expected, and is the usual error.
    pub fn act(&mut self) -> Result<()> {
        self.held.retain(|(since, _)| since.elapsed() < STALL_DURATION);
        match self.random.random_range(0..100) {
            0..50 => {
                let mut visitor = self.join("")?;
                let name = format!("Guest {}", self.random.random::<u16>());
                visitor.send(Message::text(json!({ "type": "name", "name": name }).to_string()))?;
                visitor.send(Message::text(json!({ "type": "chat", "text": name, "to": "all" }).to_string()))?;
                visitor.read()?;
            }
            50..56 => {
                let stalled = self.join("?format=json")?;
                self.hold(stalled.into_inner());
            }
            56..58 => {
                let mut flooder = self.join("")?;
                let request = json!({ "type": "team", "team": self.random.random_range(0..2) }).to_string();
                (0..8000).try_for_each(|_| flooder.write(Message::text(&request)))?;
                flooder.flush()?;
                self.hold(flooder.into_inner());
            }
            58..70 => {
                let mut socket = self.join("")?;
                socket.send(Message::binary(self.garbage(6000)))?;
                socket.read()?;
            }
            70..80 => {
                let mut socket = self.join("")?;
                socket.get_mut().write_all(&self.garbage(200))?;
                socket.read()?;
            }
            80..90 => self.connect()?.write_all(&self.garbage(40_000))?,
            90..97 => {
                let mut unfinished_request = self.connect()?;
                unfinished_request.write_all(b"GET / HTTP/1.1\r\nhost: ")?;
                self.hold(unfinished_request);
            }
            _ => {
                let mut never_reads = self.connect()?;
                never_reads
                    .write_all(&b"GET / HTTP/1.1\r\nhost: val\r\nx-forwarded-for: 192.0.2.1\r\n\r\n".repeat(500))?;
                self.hold(never_reads);
            }
        }
        Ok(())
    }
}
