//! An open socket on the page's binary protocol. Nothing here blocks: its owner polls it.

use super::stream::Stream;
use super::{Fault, Notice, Plain};
use crate::engine::codec::{self, Section};
use crate::shooter::protocol::command::Command;
use crate::shooter::protocol::{Input, InputHeader, Request, Snapshot, SpectatorFrame};
use std::io::ErrorKind;
use tungstenite::protocol::frame::coding::CloseCode;
use tungstenite::{Error, Message, WebSocket};

#[derive(Debug)]
#[expect(clippy::large_enum_variant, reason = "nearly every message is the large one, and none is stored")]
pub enum Incoming {
    Notice(Notice),
    Snapshot(Snapshot),
    SpectatorFrame(SpectatorFrame),
}

/// The reading half of the delta codec, for whichever frame the last hello announced.
enum Expected {
    Hello,
    Snapshots(Box<<Snapshot as Section>::Memory>),
    Bulletins(Box<<SpectatorFrame as Section>::Memory>),
}

pub struct Connection {
    socket: WebSocket<Stream>,
    expected: Expected,
    sent: <Input as Section>::Memory,
    stamp: InputHeader,
    /// Told only once everything has been read, since a close frame may be waiting with a better reason.
    write_fault: Option<Fault>,
    payload_bytes: u64,
}

impl Connection {
    pub(super) fn new(socket: WebSocket<Stream>) -> Self {
        let (sent, stamp) = Default::default();
        Self { socket, expected: Expected::Hello, sent, stamp, write_fault: None, payload_bytes: 0 }
    }

    /// Of all the messages received so far, without their WebSocket frames.
    pub const fn payload_bytes(&self) -> u64 {
        self.payload_bytes
    }

    /// The next message, if one has arrived. After an error the connection is of no more use.
    pub fn receive(&mut self) -> Result<Option<Incoming>, Fault> {
        loop {
            match self.socket.read() {
                Ok(Message::Text(text)) => return self.read_notice(&text).map(Some),
                Ok(Message::Binary(bytes)) => return self.read_delta(&bytes).map(Some),
                Ok(Message::Close(frame)) => {
                    let (code, reason) = frame.map_or((CloseCode::Status, "".into()), |it| (it.code, it.reason));
                    return Err(Fault::Closed { code: code.into(), reason: Plain::new(reason) });
                }
                Ok(_) => {}
                Err(error) if would_block(&error) => return self.write_fault.take().map_or(Ok(None), Err),
                Err(error) => return Err(Fault::network(error)),
            }
        }
    }

    fn read_notice(&mut self, text: &str) -> Result<Incoming, Fault> {
        self.payload_bytes += text.len() as u64;
        let notice = serde_json::from_str(text).map_err(Fault::unreadable)?;
        if let Notice::Hello(hello) = &notice {
            self.expected = match hello.seat {
                _ if !hello.matches_this_build() => return Err(Fault::OtherVersion),
                Some(_) => Expected::Snapshots(Box::default()),
                None => Expected::Bulletins(Box::default()),
            };
        }
        Ok(Incoming::Notice(notice))
    }

    fn read_delta(&mut self, bytes: &[u8]) -> Result<Incoming, Fault> {
        self.payload_bytes += bytes.len() as u64;
        let read = match &mut self.expected {
            Expected::Hello => return Err(Fault::unreadable("a snapshot came before the hello")),
            Expected::Snapshots(memory) => {
                codec::decode(bytes, &mut **memory).map(|it: Snapshot| (it.link.frame, Incoming::Snapshot(it)))
            }
            Expected::Bulletins(memory) => codec::decode(bytes, &mut **memory)
                .map(|it: SpectatorFrame| (it.queue.frame, Incoming::SpectatorFrame(it))),
        };
        let (frame, incoming) = read.map_err(Fault::unreadable)?;
        self.stamp.seen = frame;
        Ok(incoming)
    }

    /// Sends one tick's intent, which also acknowledges what has been read.
    pub fn command(&mut self, command: Command) {
        self.stamp.sequence += 1;
        let mut bytes = Vec::new();
        codec::encode(&Input { stamp: self.stamp, command }, &mut self.sent, &mut bytes);
        self.send(Message::binary(bytes));
    }

    /// For a spectator, who sends no commands.
    pub fn acknowledge(&mut self) {
        self.request(&Request::Seen { frame: self.stamp.seen });
    }

    pub fn request(&mut self, request: &Request) {
        self.send(Message::text(serde_json::to_string(request).expect("requests have only text for keys")));
    }

    fn send(&mut self, message: Message) {
        // What the kernel will not take yet stays queued, and goes out with the next message.
        if let Some(error) = self.socket.send(message).err().filter(|error| !would_block(error)) {
            self.write_fault.get_or_insert_with(|| Fault::network(error));
        }
    }
}

impl Drop for Connection {
    fn drop(&mut self) {
        // A courtesy: the server sees the end either way.
        let _ = self.socket.close(None);
    }
}

fn would_block(error: &Error) -> bool {
    matches!(error, Error::Io(error) if error.kind() == ErrorKind::WouldBlock)
}
