//! The time limits of an HTTP connection: for sending a request's head, sitting idle, and reading a response.

use super::stream::Stream;
use hyper::rt::Timer;
use hyper_util::rt::TokioTimer;
use std::io::{self, ErrorKind, IoSlice};
use std::pin::Pin;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::task::{Context, Poll, ready};
use std::time::{Duration, Instant};
use tokio::io::{AsyncRead, AsyncWrite, ReadBuf};
use tokio::time::{Sleep, sleep};

/// hyper counts it from the end of the last response, so it is also how long an idle connection is kept.
pub const HEAD_TIMEOUT: Duration = Duration::from_secs(15);
/// Longer than proxies keep an idle connection (Caddy: 2 minutes). If val closed first, a request that the proxy sent
/// at that moment would fail with 502.
const PROXY_IDLE_TIMEOUT: Duration = Duration::from_mins(16);
/// For the whole response, so that reading it a byte at a time gains nothing.
const RESPONSE_TIMEOUT: Duration = Duration::from_secs(60);

/// The timer for hyper's [`HEAD_TIMEOUT`], which stretches it once a connection turns out to be a proxy's.
#[derive(Clone, Default)]
pub struct HeadTimer {
    is_proxied: Arc<AtomicBool>,
}

impl HeadTimer {
    pub fn set_proxied(&self, is_proxied: bool) {
        self.is_proxied.store(is_proxied, Ordering::Relaxed);
    }
}

impl Timer for HeadTimer {
    fn sleep(&self, duration: Duration) -> Pin<Box<dyn hyper::rt::Sleep>> {
        self.sleep_until(self.now() + duration)
    }

    fn sleep_until(&self, deadline: Instant) -> Pin<Box<dyn hyper::rt::Sleep>> {
        let timeout = if self.is_proxied.load(Ordering::Relaxed) { PROXY_IDLE_TIMEOUT } else { HEAD_TIMEOUT };
        TokioTimer::new().sleep_until(deadline + (timeout - HEAD_TIMEOUT))
    }

    fn now(&self) -> Instant {
        TokioTimer::new().now()
    }
}

/// A stream that fails when the peer does not read its response in time. hyper has no such timeout.
pub struct WriteTimeoutStream {
    pub stream: Stream,
    /// Runs from the first write that has to wait until all is flushed.
    deadline: Option<Pin<Box<Sleep>>>,
}

impl WriteTimeoutStream {
    pub const fn new(stream: Stream) -> Self {
        Self { stream, deadline: None }
    }

    fn unless_late<T>(&mut self, context: &mut Context, progress: Poll<io::Result<T>>) -> Poll<io::Result<T>> {
        if progress.is_ready() {
            return progress;
        }
        ready!(self.deadline.get_or_insert_with(|| Box::pin(sleep(RESPONSE_TIMEOUT))).as_mut().poll(context));
        Poll::Ready(Err(ErrorKind::TimedOut.into()))
    }
}

impl AsyncRead for WriteTimeoutStream {
    fn poll_read(mut self: Pin<&mut Self>, context: &mut Context, buffer: &mut ReadBuf) -> Poll<io::Result<()>> {
        self.stream.io().poll_read(context, buffer)
    }
}

/// TLS has a buffer of its own, so flushing and shutting down can wait for the peer too.
impl AsyncWrite for WriteTimeoutStream {
    fn poll_write(self: Pin<&mut Self>, context: &mut Context, bytes: &[u8]) -> Poll<io::Result<usize>> {
        self.poll_write_vectored(context, &[IoSlice::new(bytes)])
    }

    fn poll_write_vectored(
        mut self: Pin<&mut Self>,
        context: &mut Context,
        slices: &[IoSlice],
    ) -> Poll<io::Result<usize>> {
        let written = self.stream.io().poll_write_vectored(context, slices);
        self.unless_late(context, written)
    }

    fn is_write_vectored(&self) -> bool {
        true
    }

    fn poll_flush(mut self: Pin<&mut Self>, context: &mut Context) -> Poll<io::Result<()>> {
        let flushed = self.stream.io().poll_flush(context);
        if flushed.is_ready() {
            self.deadline = None;
        }
        self.unless_late(context, flushed)
    }

    fn poll_shutdown(mut self: Pin<&mut Self>, context: &mut Context) -> Poll<io::Result<()>> {
        let closed = self.stream.io().poll_shutdown(context);
        self.unless_late(context, closed)
    }
}
