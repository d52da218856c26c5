//! An HTTP connection's stream, with or without TLS. One type for both means that hyper is compiled once.

use std::pin::Pin;
use tokio::io::{AsyncRead, AsyncWrite};
use tokio::net::TcpStream;
use tokio_rustls::server::TlsStream;

pub trait Io: AsyncRead + AsyncWrite + Unpin {}
impl<T: AsyncRead + AsyncWrite + Unpin> Io for T {}

pub enum Stream {
    Plain(TcpStream),
    /// Boxed, so that a plain connection does not pay for its size.
    Tls(Box<TlsStream<TcpStream>>),
}

impl Stream {
    pub const fn is_tls(&self) -> bool {
        matches!(self, Self::Tls(_))
    }

    pub fn io(&mut self) -> Pin<&mut dyn Io> {
        match self {
            Self::Plain(stream) => Pin::new(stream),
            Self::Tls(stream) => Pin::new(&mut **stream),
        }
    }
}
