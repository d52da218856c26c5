//! An open socket on the page's binary protocol. Nothing here blocks: its owner polls it.

use super::error::ClientError;
use super::tcp::Tcp;
use crate::engine::codec::{self, Section};
use crate::shooter::protocol::command::Command;
use crate::shooter::protocol::{ClientMessage, Input, InputHeader, ServerMessage, Snapshot, SpectatorFrame};
use std::io::ErrorKind;
use tungstenite::protocol::frame::coding::CloseCode;
use tungstenite::stream::MaybeTlsStream;
use tungstenite::{Error, Message, WebSocket};

#[derive(Debug)]
#[expect(clippy::large_enum_variant, reason = "nearly every message is the large one, and none is stored")]
pub enum Incoming {
    Message(ServerMessage),
    /// A message of a kind that this build does not know.
    Unknown,
    Snapshot(Snapshot),
    SpectatorFrame(SpectatorFrame),
}

/// The reading half of the delta codec, for whichever frame the last hello announced.
enum Expected {
    Hello,
    Snapshots(Box<<Snapshot as Section>::DeltaState>),
    SpectatorFrames(Box<<SpectatorFrame as Section>::DeltaState>),
}

pub struct Connection {
    socket: WebSocket<MaybeTlsStream<Tcp>>,
    expected: Expected,
    sent: <Input as Section>::DeltaState,
    header: InputHeader,
    /// Reported only once everything has been read, since a close frame may be waiting with a better reason.
    write_error: Option<ClientError>,
    payload_bytes: u64,
}

impl Connection {
    pub(super) fn new(socket: WebSocket<MaybeTlsStream<Tcp>>) -> Self {
        let (sent, header) = Default::default();
        Self { socket, expected: Expected::Hello, sent, header, write_error: None, payload_bytes: 0 }
    }

    /// Of all the messages received so far, without their WebSocket frames.
    pub const fn payload_bytes(&self) -> u64 {
        self.payload_bytes
    }

    /// The next message, if one has arrived. After an error the connection is of no more use.
    pub fn receive(&mut self) -> Result<Option<Incoming>, ClientError> {
        loop {
            match self.socket.read() {
                Ok(Message::Text(text)) => return self.read_message(&text).map(Some),
                Ok(Message::Binary(bytes)) => return self.read_delta(&bytes).map(Some),
                Ok(Message::Close(frame)) => {
                    let (code, reason) = frame.map_or((CloseCode::Status, "".into()), |it| (it.code, it.reason));
                    return Err(ClientError::closed(code.into(), &reason));
                }
                Ok(_) => {}
                Err(error) if would_block(&error) => return self.write_error.take().map_or(Ok(None), Err),
                Err(error) => return Err(ClientError::network(error)),
            }
        }
    }

    fn read_message(&mut self, text: &str) -> Result<Incoming, ClientError> {
        self.payload_bytes += text.len() as u64;
        let Some(message) = ServerMessage::from_untrusted_json(text).map_err(ClientError::unreadable)? else {
            return Ok(Incoming::Unknown);
        };
        if let ServerMessage::Hello(hello) = &message {
            self.expected = match hello.seat {
                _ if !hello.matches_this_build() => return Err(ClientError::OtherVersion),
                Some(_) => Expected::Snapshots(Box::default()),
                None => Expected::SpectatorFrames(Box::default()),
            };
        }
        Ok(Incoming::Message(message))
    }

    fn read_delta(&mut self, bytes: &[u8]) -> Result<Incoming, ClientError> {
        self.payload_bytes += bytes.len() as u64;
        let read = match &mut self.expected {
            Expected::Hello => return Err(ClientError::unreadable("a snapshot came before the hello")),
            Expected::Snapshots(memory) => {
                codec::decode(bytes, &mut **memory).map(|it: Snapshot| (it.link.frame, Incoming::Snapshot(it)))
            }
            Expected::SpectatorFrames(memory) => codec::decode(bytes, &mut **memory)
                .map(|it: SpectatorFrame| (it.queue.frame, Incoming::SpectatorFrame(it))),
        };
        let (frame, incoming) = read.map_err(ClientError::unreadable)?;
        self.header.seen = frame;
        Ok(incoming)
    }

    /// Sends one tick's command, which also acknowledges what has been read.
    pub fn send_command(&mut self, command: Command) {
        self.header.sequence += 1;
        let mut bytes = Vec::new();
        codec::encode(&Input { stamp: self.header, command }, &mut self.sent, &mut bytes);
        self.send(Message::binary(bytes));
    }

    /// For a spectator, who sends no commands.
    pub fn acknowledge(&mut self) {
        self.send_message(&ClientMessage::Seen { frame: self.header.seen });
    }

    pub fn send_message(&mut self, request: &ClientMessage) {
        self.send(Message::text(serde_json::to_string(request).expect("requests have only text for keys")));
    }

    fn send(&mut self, message: Message) {
        // What the kernel will not take yet stays queued, and goes out with the next message.
        if let Some(error) = self.socket.send(message).err().filter(|error| !would_block(error)) {
            self.write_error.get_or_insert_with(|| ClientError::network(error));
        }
    }
}

impl Drop for Connection {
    fn drop(&mut self) {
        // Best effort: the server sees the TCP connection end either way.
        let _ = self.socket.close(None);
    }
}

fn would_block(error: &Error) -> bool {
    matches!(error, Error::Io(error) if error.kind() == ErrorKind::WouldBlock)
}
