//! The bytes under a socket: TCP, with or without TLS.

use rustls::{ClientConnection, StreamOwned};
use std::io::{self, ErrorKind, Read, Write};
use std::net::TcpStream;

pub enum Stream {
    Bare(Tcp),
    Secure(Box<StreamOwned<ClientConnection, Tcp>>),
}

impl Stream {
    /// Once the handshakes are over, nothing waits.
    pub fn stop_blocking(&mut self) -> io::Result<()> {
        let tcp = match self {
            Self::Bare(tcp) => tcp,
            Self::Secure(tls) => &mut tls.sock,
        };
        tcp.is_polled = true;
        tcp.socket.set_nonblocking(true)
    }
}

impl Read for Stream {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match self {
            Self::Bare(tcp) => tcp.read(buffer),
            Self::Secure(tls) => tls.read(buffer),
        }
    }
}

impl Write for Stream {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match self {
            Self::Bare(tcp) => tcp.write(bytes),
            Self::Secure(tls) => tls.write(bytes),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        match self {
            Self::Bare(tcp) => tcp.flush(),
            Self::Secure(tls) => tls.flush(),
        }
    }
}

/// A short read has emptied the kernel's buffer, so the read after it says "nothing yet" without a system call.
pub struct Tcp {
    socket: TcpStream,
    is_polled: bool,
    is_drained: bool,
}

impl Tcp {
    pub const fn new(socket: TcpStream) -> Self {
        Self { socket, is_polled: false, is_drained: false }
    }
}

impl Read for Tcp {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if std::mem::take(&mut self.is_drained) {
            return Err(ErrorKind::WouldBlock.into());
        }
        let count = self.socket.read(buffer)?;
        self.is_drained = self.is_polled && (1..buffer.len()).contains(&count);
        Ok(count)
    }
}

impl Write for Tcp {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.socket.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.socket.flush()
    }
}
