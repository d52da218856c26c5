//! The TCP stream under a WebSocket. It is outside the runtime's reactor, and the tick polls it directly. That wakes no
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

/// Anything more waits in the kernel, which applies backpressure to the sender.
const MAX_READ_BYTES_PER_TICK: usize = 8 * 1024;
const LINGER_TIMEOUT: Duration = Duration::from_secs(1);
const MAX_LINGER_READ_BYTES: u64 = 1024 * 1024;

/// An ordinary tick's bytes fit inline. Larger messages, such as a hello, use the heap until they are sent.
type Buffer = SmallVec<[u8; 48]>;

pub struct Transport {
    stream: TcpStream,
    unread: Buffer,
    /// How much of `unread` has been consumed.
    consumed: usize,
    /// The peer has hung up, or the connection has failed.
    is_closed: bool,
    unsent: Buffer,
    _permit: Arc<ConnectionPermit>,
}

impl Transport {
    /// Takes the stream from hyper once the handshake's response is sent. `None` if the peer left first.
    pub async fn take_over(upgrading: OnUpgrade, permit: Arc<ConnectionPermit>) -> Option<Self> {
        let parts = upgrading.await.ok()?.downcast::<TokioIo<WriteTimeoutStream>>().ok()?;
        let stream = parts.io.into_inner().stream.into_std().ok()?;
        Some(Self {
            stream,
            unread: Buffer::from_slice(&parts.read_buf),
            consumed: 0,
            is_closed: false,
            unsent: Buffer::new(),
            _permit: permit,
        })
    }

    /// Reads what the kernel has, in one system call.
    pub fn fetch(&mut self) {
        let mut buffer = [MaybeUninit::uninit(); MAX_READ_BYTES_PER_TICK];
        match rustix::net::recv(&self.stream, &mut buffer, RecvFlags::empty()) {
            Ok(((bytes @ [_, ..], _), _)) => self.unread.extend_from_slice(bytes),
            Err(Errno::WOULDBLOCK | Errno::INTR) => {}
            Ok(_) | Err(_) => self.is_closed = true,
        }
    }

    /// For waiting until there is something to fetch.
    pub fn try_clone_stream(&self) -> io::Result<TcpStream> {
        self.stream.try_clone()
    }

    pub fn unsent_bytes(&self) -> usize {
        self.unsent.len()
    }

    /// Writes as much as the kernel accepts, in one system call.
    pub fn send(&mut self) -> io::Result<()> {
        if self.unsent.is_empty() {
            return Ok(());
        }
        match rustix::net::send(&self.stream, &self.unsent, SendFlags::empty()) {
            Ok(count) => self.unsent = Buffer::from_slice(&self.unsent[count..]),
            Err(Errno::WOULDBLOCK) => {}
            Err(error) => return Err(error.into()),
        }
        Ok(())
    }

    pub async fn shut_down(self) {
        lingering_close(self.stream, &self.unsent).await;
    }
}

/// Sends what is left and waits for the peer to hang up. Closing with input unread would reset the connection, and
/// the peer might never learn why.
pub async fn lingering_close(stream: TcpStream, unsent: &[u8]) {
    let close = async {
        let mut stream = tokio::net::TcpStream::from_std(stream)?;
        stream.write_all(unsent).await?;
        stream.shutdown().await?;
        tokio::io::copy(&mut stream.take(MAX_LINGER_READ_BYTES), &mut tokio::io::sink()).await
    };
    let _ = tokio::time::timeout(LINGER_TIMEOUT, close).await;
}

/// Reads from the buffer that `fetch` fills.
impl Read for Transport {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.unread.is_empty() && !self.is_closed {
            return Err(ErrorKind::WouldBlock.into());
        }
        let count = Read::read(&mut &self.unread[self.consumed..], buffer)?;
        self.consumed += count;
        if self.consumed == self.unread.len() {
            (self.unread, self.consumed) = (Buffer::new(), 0);
        }
        Ok(count)
    }
}

/// Writes to the buffer that `send` empties.
impl Write for Transport {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.unsent.extend_from_slice(bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
