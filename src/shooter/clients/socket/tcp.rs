//! A TCP stream that is cheap to poll.

use std::io::{self, ErrorKind, Read, Write};
use std::net::TcpStream;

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

    /// Call it once the handshakes are over.
    pub fn set_nonblocking(&mut self) -> io::Result<()> {
        self.is_polled = true;
        self.socket.set_nonblocking(true)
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
