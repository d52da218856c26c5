//! The bytes under a WebSocket. The stream is outside the runtime's reactor, and the tick polls it: that wakes no
//! task, and costs an ordinary tick one read and one write.

use super::limiter::ConnectionPermit;
use super::timeouts::WriteTimeoutStream;
use hyper::upgrade::OnUpgrade;
use hyper_util::rt::TokioIo;
use rustix::io::Errno;
use rustix::net::{RecvFlags, SendFlags};
use smallvec::SmallVec;
use std::io::{self, ErrorKind, Read, Write};
use std::mem::MaybeUninit;
use std::net::TcpStream;
use std::sync::Arc;
use std::time::Duration;
use tokio::io::{AsyncReadExt, AsyncWriteExt};

/// What is past this waits in the kernel, and slows the sender.
const MAX_READ_A_TICK: usize = 8 * 1024;
const TIME_TO_PART: Duration = Duration::from_secs(1);
const MAX_READ_IN_PARTING: u64 = 1024 * 1024;

/// An ordinary tick's bytes fit in place. More, such as a hello, borrow from the heap until they have passed.
type Bytes = SmallVec<[u8; 48]>;

pub struct Transport {
    stream: TcpStream,
    unread: Bytes,
    /// How much of `unread` has been handed out.
    taken: usize,
    /// The peer has hung up, or the connection has failed.
    has_ended: bool,
    unsent: Bytes,
    _permit: Arc<ConnectionPermit>,
}

impl Transport {
    /// Takes the stream from hyper once the handshake's answer has gone. `None` if the peer left first.
    pub async fn take_over(upgrading: OnUpgrade, permit: Arc<ConnectionPermit>) -> Option<Self> {
        let parts = upgrading.await.ok()?.downcast::<TokioIo<WriteTimeoutStream>>().ok()?;
        let stream = parts.io.into_inner().stream.into_std().ok()?;
        Some(Self {
            stream,
            unread: Bytes::from_slice(&parts.read_buf),
            taken: 0,
            has_ended: false,
            unsent: Bytes::new(),
            _permit: permit,
        })
    }

    /// Takes what the kernel has in one call.
    pub fn fetch(&mut self) {
        let mut buffer = [MaybeUninit::uninit(); MAX_READ_A_TICK];
        match rustix::net::recv(&self.stream, &mut buffer, RecvFlags::empty()) {
            Ok(((bytes @ [_, ..], _), _)) => self.unread.extend_from_slice(bytes),
            Err(Errno::WOULDBLOCK | Errno::INTR) => {}
            Ok(_) | Err(_) => self.has_ended = true,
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
        match rustix::net::send(&self.stream, &self.unsent, SendFlags::empty()) {
            Ok(count) => self.unsent = Bytes::from_slice(&self.unsent[count..]),
            Err(Errno::WOULDBLOCK) => {}
            Err(error) => return Err(error.into()),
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
        tokio::io::copy(&mut stream.take(MAX_READ_IN_PARTING), &mut tokio::io::sink()).await
    };
    let _ = tokio::time::timeout(TIME_TO_PART, farewell).await;
}

/// Only hands out: `fetch` does the reading.
impl Read for Transport {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.unread.is_empty() && !self.has_ended {
            return Err(ErrorKind::WouldBlock.into());
        }
        let count = Read::read(&mut &self.unread[self.taken..], buffer)?;
        self.taken += count;
        if self.taken == self.unread.len() {
            (self.unread, self.taken) = (Bytes::new(), 0);
        }
        Ok(count)
    }
}

/// Only gathers: `send` does the writing.
impl Write for Transport {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.unsent.extend_from_slice(bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
