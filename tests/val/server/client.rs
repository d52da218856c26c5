//! A WebSocket client for tests.

use super::harness::{Pairs, TIMEOUT};
use super::http_client::HttpClient;
use serde_json::{Value, json};
use std::io::{self, ErrorKind, Read, Write};
use std::net::TcpStream;
use std::time::Instant;
use tungstenite::{ClientRequestBuilder, Error, HandshakeError, Message, WebSocket};

pub const JSON: &str = "/ws?format=json";

/// Reads again when interrupted: a read with a timeout is, whenever another test's child process ends.
pub struct Stream(pub TcpStream);

impl Read for Stream {
    fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        loop {
            match self.0.read(bytes) {
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                outcome => return outcome,
            }
        }
    }
}

impl Write for Stream {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

pub struct Client {
    pub socket: WebSocket<Stream>,
    pub hello: Value,
}

impl Client {
    /// The error is the status that the handshake was refused with.
    pub fn connect(server: &HttpClient, path: &str, headers: Pairs) -> Result<Self, u16> {
        let mut client = Self::open(server, path, headers)?;
        client.hello = serde_json::from_str(client.socket.read().unwrap().to_text().unwrap()).unwrap();
        assert_eq!(client.hello["type"], "hello");
        Ok(client)
    }

    /// Like `connect`, but waits for no hello.
    pub fn open(server: &HttpClient, path: &str, headers: Pairs) -> Result<Self, u16> {
        let stream = TcpStream::connect(server.address).unwrap();
        stream.set_read_timeout(Some(TIMEOUT)).unwrap();
        stream.set_write_timeout(Some(TIMEOUT)).unwrap();
        stream.set_nodelay(true).unwrap();
        let request = ClientRequestBuilder::new(format!("ws://{}{path}", server.address).parse().unwrap());
        let request = headers.iter().fold(request, |request, &(name, value)| request.with_header(name, value));
        match tungstenite::client(request, Stream(stream)) {
            Ok((socket, _)) => Ok(Self { socket, hello: Value::Null }),
            Err(HandshakeError::Failure(Error::Http(response))) => Err(response.status().as_u16()),
            Err(error) => panic!("{error}"),
        }
    }

    /// Joins in the JSON format.
    pub fn join(server: &HttpClient, headers: Pairs) -> Self {
        Self::connect(server, JSON, headers).unwrap()
    }

    pub fn seat(&self) -> Option<u64> {
        self.hello["seat"].as_u64()
    }

    pub fn send(&mut self, request: Value) {
        self.socket.send(Message::text(request.to_string())).unwrap();
    }

    /// Reads messages until `pick` returns `Some`.
    pub fn next<T>(&mut self, mut pick: impl FnMut(Message) -> Option<T>) -> T {
        let started = Instant::now();
        loop {
            assert!(started.elapsed() < TIMEOUT, "the awaited message never came");
            if let Some(picked) = pick(self.socket.read().unwrap()) {
                return picked;
            }
        }
    }

    pub fn notice(&mut self, kind: &str) -> Value {
        self.next(|message| serde_json::from_slice(&message.into_data()).ok().filter(|it: &Value| it["type"] == kind))
    }

    /// Reads and acknowledges views until one is as wanted.
    pub fn view_where(&mut self, wanted: impl Fn(&Value) -> bool) -> Value {
        let started = Instant::now();
        loop {
            let view = self.notice("view");
            self.send(json!({ "type": "seen", "frame": view["link"]["frame"] }));
            if wanted(&view) {
                return view;
            }
            assert!(started.elapsed() < TIMEOUT, "the awaited view never came; the last was {view}");
        }
    }

    /// Fails unless views of ticks that are still to come arrive.
    pub fn assert_served(&mut self, server: &HttpClient) {
        let now = server.status()["tick"].as_u64();
        self.view_where(|view| view["round"]["tick"].as_u64() > now);
    }

    pub fn close_code(&mut self) -> u16 {
        self.next(|message| if let Message::Close(frame) = message { Some(frame.unwrap().code.into()) } else { None })
    }
}
