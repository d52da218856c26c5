//! The TCP stream under a WebSocket. It is outside the runtime's reactor, and the tick polls it directly. That wakes no
//! task, and costs an ordinary tick one read and one write, with or without TLS.

use super::limiter::ConnectionPermit;
use super::stream::Stream;
use super::timeouts::WriteTimeoutStream;
use super::tls::RecordLayer;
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
    /// With TLS, this stands between the stream and the two buffers, which hold plaintext.
    tls: Option<Box<RecordLayer>>,
    unread: Buffer,
    /// The peer has hung up, or the connection has failed.
    is_closed: bool,
    unsent: Buffer,
    permit: Arc<ConnectionPermit>,
}

impl Transport {
    /// Takes the stream from hyper once the handshake's response is sent. `None` if the peer left first.
    pub async fn take_over(upgrading: OnUpgrade, permit: Arc<ConnectionPermit>) -> Option<Self> {
        let parts = upgrading.await.ok()?.downcast::<TokioIo<WriteTimeoutStream>>().ok()?;
        let mut unread = Buffer::from_slice(&parts.read_buf);
        let (stream, tls) = match parts.io.into_inner().stream {
            Stream::Plain(stream) => (stream, None),
            Stream::Tls(stream) => {
                let (stream, connection) = stream.into_inner();
                let mut tls = Box::new(RecordLayer::new(connection));
                // rustls may hold more than hyper had asked for.
                tls.decrypt(&[], |plaintext| unread.extend_from_slice(plaintext)).ok()?;
                (stream, Some(tls))
            }
        };
        Some(Self { stream: stream.into_std().ok()?, tls, unread, is_closed: false, unsent: Buffer::new(), permit })
    }

    pub fn permit(&self) -> &ConnectionPermit {
        &self.permit
    }

    /// Reads what the kernel has, in one system call.
    pub fn fetch(&mut self) {
        let mut buffer = [MaybeUninit::uninit(); MAX_READ_BYTES_PER_TICK];
        let mut keep = |bytes: &[u8]| self.unread.extend_from_slice(bytes);
        match rustix::net::recv(&self.stream, &mut buffer, RecvFlags::empty()) {
            Ok(((bytes @ [_, ..], _), _)) => match &mut self.tls {
                None => keep(bytes),
                Some(tls) => self.is_closed |= tls.decrypt(bytes, keep).is_err(),
            },
            Err(Errno::WOULDBLOCK | Errno::INTR) => {}
            Ok(_) | Err(_) => self.is_closed = true,
        }
    }

    /// For waiting until there is something to fetch.
    pub fn try_clone_stream(&self) -> io::Result<TcpStream> {
        self.stream.try_clone()
    }

    /// How many of the bytes fetched since the last call were TLS's own.
    pub fn take_overhead_bytes(&mut self) -> usize {
        self.tls.as_mut().map_or(0, |tls| tls.take_overhead_bytes())
    }

    pub fn unsent_bytes(&self) -> usize {
        self.unsent.len() + self.tls.as_ref().map_or(0, |tls| tls.unsent().len())
    }

    /// Writes as much as the kernel accepts, in one system call.
    pub fn send(&mut self) -> io::Result<()> {
        if let Some(tls) = &mut self.tls {
            tls.encrypt(&std::mem::take(&mut self.unsent))?;
            tls.mark_sent(send_some(&self.stream, tls.unsent())?);
        } else if let count @ 1.. = send_some(&self.stream, &self.unsent)? {
            self.unsent = Buffer::from_slice(&self.unsent[count..]);
        }
        Ok(())
    }

    pub async fn shut_down(mut self) {
        let unsent = self.tls.as_mut().map_or(&self.unsent[..], |tls| tls.close(&self.unsent));
        lingering_close(self.stream, unsent).await;
    }
}

/// How many of the bytes the kernel took.
fn send_some(stream: &TcpStream, bytes: &[u8]) -> io::Result<usize> {
    if bytes.is_empty() {
        return Ok(0);
    }
    match rustix::net::send(stream, bytes, SendFlags::empty()) {
        Err(Errno::WOULDBLOCK) => Ok(0),
        outcome => Ok(outcome?),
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
        let count = Read::read(&mut &self.unread[..], buffer)?;
        if count == self.unread.len() {
            self.unread = Buffer::new();
        } else {
            self.unread.drain(..count);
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
