//! The bytes under a WebSocket. The stream is outside the runtime's reactor, and the tick polls it: that wakes no
//! task, and costs an ordinary tick one read and one write.

use super::gate::Pass;
use super::line::Line;
use hyper::upgrade::OnUpgrade;
use hyper_util::rt::TokioIo;
use std::collections::VecDeque;
use std::io::{self, ErrorKind, Read, Write};
use std::net::TcpStream;
use std::sync::Arc;
use std::time::Duration;
use tokio::io::{AsyncReadExt, AsyncWriteExt};

/// What is past this waits in the kernel, and slows the sender.
const MOST_READ_A_TICK: usize = 8 * 1024;
/// A hello is far larger than a snapshot, and its room is given back.
const MOST_IDLE_CAPACITY: usize = 1024;
const TIME_TO_PART: Duration = Duration::from_secs(1);
const MOST_READ_IN_PARTING: u64 = 1024 * 1024;

pub struct ReadBuffer([u8; MOST_READ_A_TICK]);

impl ReadBuffer {
    pub const fn new() -> Self {
        Self([0; MOST_READ_A_TICK])
    }
}

pub struct Transport {
    stream: TcpStream,
    unread: VecDeque<u8>,
    /// The peer has hung up, or the connection has failed.
    has_ended: bool,
    unsent: Vec<u8>,
    _pass: Arc<Pass>,
}

impl Transport {
    /// Takes the stream from hyper once the handshake's answer has gone. `None` if the peer left first.
    pub async fn take_over(upgrading: OnUpgrade, pass: Arc<Pass>) -> Option<Self> {
        let parts = upgrading.await.ok()?.downcast::<TokioIo<Line>>().ok()?;
        let stream = parts.io.into_inner().stream.into_std().ok()?;
        Some(Self { stream, unread: parts.read_buf.to_vec().into(), has_ended: false, unsent: Vec::new(), _pass: pass })
    }

    /// Takes what the kernel has in one call, through a buffer that all of a tick's sockets share.
    pub fn fetch(&mut self, buffer: &mut ReadBuffer) {
        if self.unread.is_empty() && self.unread.capacity() > MOST_IDLE_CAPACITY {
            self.unread = VecDeque::new();
        }
        match self.stream.read(&mut buffer.0[..]) {
            Ok(count @ 1..) => self.unread.extend(&buffer.0[..count]),
            Err(error) if matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::Interrupted) => {}
            Ok(0) | Err(_) => self.has_ended = true,
        }
    }

    pub fn unsent_bytes(&self) -> usize {
        self.unsent.len()
    }

    /// Hands the kernel as much as it takes in one call.
    pub fn send(&mut self) -> io::Result<()> {
        if self.unsent.is_empty() {
            return Ok(());
        }
        match self.stream.write(&self.unsent) {
            Ok(count) => drop(self.unsent.drain(..count)),
            Err(error) if error.kind() == ErrorKind::WouldBlock => {}
            Err(error) => return Err(error),
        }
        if self.unsent.is_empty() && self.unsent.capacity() > MOST_IDLE_CAPACITY {
            self.unsent = Vec::new();
        }
        Ok(())
    }

    pub async fn part(self) {
        see_out(self.stream, &self.unsent).await;
    }
}

/// Sends what is left and waits for the peer to hang up. Closing with input unread would reset the connection, and
/// the peer might never learn why.
pub async fn see_out(stream: TcpStream, unsent: &[u8]) {
    let farewell = async {
        let mut stream = tokio::net::TcpStream::from_std(stream)?;
        stream.write_all(unsent).await?;
        stream.shutdown().await?;
        tokio::io::copy(&mut stream.take(MOST_READ_IN_PARTING), &mut tokio::io::sink()).await
    };
    let _ = tokio::time::timeout(TIME_TO_PART, farewell).await;
}

/// Only hands out: `fetch` does the reading.
impl Read for Transport {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.unread.is_empty() && !self.has_ended {
            Err(ErrorKind::WouldBlock.into())
        } else {
            self.unread.read(buffer)
        }
    }
}

/// Only gathers: `send` does the writing.
impl Write for Transport {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        Write::write(&mut self.unsent, bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
