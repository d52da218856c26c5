//! The listening sockets, and a task for each HTTP connection.

use super::limiter::ConnectionPermit;
use super::metrics::RefusalKind;
use super::proxy::Trust;
use super::stream::Stream;
use super::timeouts::{HEAD_TIMEOUT, HeadTimer, WriteTimeoutStream};
use super::tls::{Https, OverTls};
use super::{AppState, reply, routes, transport};
use anyhow::{Result, anyhow};
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper_util::rt::TokioIo;
use socket2::{Domain, Socket, Type};
use std::convert::Infallible;
use std::error::Error;
use std::io::{self, ErrorKind, Write};
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};
use std::sync::Arc;
use std::time::Duration;
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::Semaphore;
use tracing::warn;

const BACKLOG: i32 = 1024;
const MAX_HEAD_BYTES: usize = 32 * 1024;
/// By default the kernel would buffer megabytes for a client that has stopped reading.
const SEND_BUFFER_BYTES: usize = 64 * 1024;
/// Refused connections that are kept open long enough to read the response. Any more are closed at once.
const MAX_LINGERING: usize = 64;
pub(super) const ACCEPT_RETRY_DELAY: Duration = Duration::from_millis(100);
/// How many requests the rate limit counts a TLS handshake as.
const HANDSHAKE_COST: u32 = 4;

/// What a port serves.
#[derive(Clone, Copy)]
pub(super) enum Service<'a> {
    Http,
    Https(&'a Arc<Https>),
    Redirect,
}

/// With no host it listens on every interface, over IPv4 and, if the machine has it, IPv6. `variable` sets the port.
pub fn bind(host: Option<IpAddr>, port: u16, variable: &str) -> Result<TcpListener> {
    let listener = match host {
        Some(host) => listen((host, port).into()),
        None => listen((Ipv6Addr::UNSPECIFIED, port).into()).or_else(|error| match error.kind() {
            ErrorKind::AddrInUse => Err(error),
            _ => listen((Ipv4Addr::UNSPECIFIED, port).into()),
        }),
    };
    listener.map_err(|error| {
        let on_host = host.map(|host| format!(" of {host}")).unwrap_or_default();
        anyhow!("cannot listen on port {port} ({variable}){on_host}: {error}. {}", advice(&error, variable))
    })
}

fn advice(error: &io::Error, variable: &str) -> String {
    match error.kind() {
        ErrorKind::AddrInUse => format!("Stop the program that has it, or set {variable} to another port"),
        ErrorKind::AddrNotAvailable => "Set HOST to one of this machine's addresses, or leave it unset".to_owned(),
        ErrorKind::PermissionDenied if cfg!(target_os = "linux") => {
            let program = std::env::current_exe().unwrap_or_else(|_| "val".into());
            format!(
                "Allow it with `sudo setcap cap_net_bind_service=+ep {program:?}`, \
                 or set {variable} to 1024 or more and forward the port to that"
            )
        }
        _ => format!("Set {variable} to another port"),
    }
}

pub(super) fn listen(address: SocketAddr) -> io::Result<TcpListener> {
    let socket = Socket::new(Domain::for_address(address), Type::STREAM, None)?;
    if address.is_ipv6() {
        socket.set_only_v6(false)?;
    }
    // Lets a restart bind while old connections are in TIME_WAIT. On Windows the same flag would steal a taken port.
    socket.set_reuse_address(cfg!(unix))?;
    socket.set_nonblocking(true)?;
    socket.bind(&address.into())?;
    socket.listen(BACKLOG)?;
    TcpListener::from_std(socket.into())
}

pub(super) async fn accept(
    listener: TcpListener,
    service: Service<'_>,
    app: &Arc<AppState>,
    map_peer: fn(IpAddr) -> IpAddr,
) -> Infallible {
    let lingering = Arc::new(Semaphore::new(MAX_LINGERING));
    let mut failures_in_a_row = 0_u64;
    loop {
        match listener.accept().await {
            Ok((stream, peer)) => {
                failures_in_a_row = 0;
                let peer = map_peer(peer.ip().to_canonical());
                let cost = match service {
                    Service::Https(_) => HANDSHAKE_COST,
                    // A peer that may be a proxy connects on behalf of all its clients, so only its requests are charged.
                    _ => u32::from(app.proxies.trust(peer) == Trust::None),
                };
                match app.limiter.acquire(app.proxies.peer_address(peer), cost) {
                    Ok(permit) => spawn_connection(stream, service, peer, Arc::new(permit), app.clone()),
                    Err(refusal) => {
                        app.metrics.refuse(refusal);
                        // Over TLS an answer would take a handshake, which is the cost that is being refused.
                        if !matches!(service, Service::Https(_)) {
                            reject_connection(stream, refusal, &lingering);
                        }
                    }
                }
            }
            // Most likely no file descriptor is free. Some will be, as connections close.
            Err(error) => {
                failures_in_a_row += 1;
                if failures_in_a_row.is_power_of_two() {
                    warn!(%error, "cannot accept a connection");
                }
                tokio::time::sleep(ACCEPT_RETRY_DELAY).await;
            }
        }
    }
}

/// Answers before the request is read, so that a refusal needs no buffer and no parser.
fn reject_connection(stream: TcpStream, refusal: RefusalKind, lingering: &Arc<Semaphore>) {
    let Ok(mut stream) = stream.into_std() else { return };
    let _ = stream.write_all(reply::over_limit_raw(refusal).as_bytes());
    if let Ok(slot) = lingering.clone().try_acquire_owned() {
        tokio::spawn(async move {
            transport::lingering_close(stream, &[]).await;
            drop(slot);
        });
    }
}

fn spawn_connection(
    stream: TcpStream,
    service: Service,
    peer: IpAddr,
    permit: Arc<ConnectionPermit>,
    app: Arc<AppState>,
) {
    let _ = stream.set_nodelay(true);
    let _ = socket2::SockRef::from(&stream).set_send_buffer_size(SEND_BUFFER_BYTES);
    let Service::Https(https) = service else {
        let redirects = matches!(service, Service::Redirect);
        tokio::spawn(serve_connection(Stream::Plain(stream), redirects, peer, permit, app));
        return;
    };
    let https = https.clone();
    tokio::spawn(async move {
        match https.handshake(stream).await {
            Ok(Some(stream)) => {
                let redirects = !stream.is_tls();
                serve_connection(stream, redirects, peer, permit, app).await;
            }
            Ok(None) => {}
            Err(_) => app.metrics.refuse(RefusalKind::TlsHandshake),
        }
    });
}

/// A failure here is the peer's, and ends only this connection.
async fn serve_connection(
    stream: Stream,
    redirects: bool,
    peer: IpAddr,
    permit: Arc<ConnectionPermit>,
    app: Arc<AppState>,
) {
    let (timer, is_tls) = (HeadTimer::default(), stream.is_tls());
    let service = service_fn(|mut request| {
        timer.set_proxied(app.proxies.is_proxied(peer, request.headers()));
        if is_tls {
            request.extensions_mut().insert(OverTls);
        }
        let (app, permit) = (&app, &permit);
        async move {
            if let Some(https) = app.https.as_ref().filter(|_| redirects)
                && let Some(reply) = https.answer_plain_http(&request)
            {
                return Ok(reply);
            }
            Ok::<_, Infallible>(routes::handle(app, peer, permit, request).await)
        }
    });
    let outcome = http1::Builder::new()
        .timer(timer.clone())
        .header_read_timeout(HEAD_TIMEOUT)
        .max_buf_size(MAX_HEAD_BYTES)
        .serve_connection(TokioIo::new(WriteTimeoutStream::new(stream)), service)
        .with_upgrades()
        .await;
    if let Some(refusal) = outcome.err().as_ref().and_then(limit_exceeded) {
        app.metrics.refuse(refusal);
    }
}

fn limit_exceeded(error: &hyper::Error) -> Option<RefusalKind> {
    match error.source().and_then(|source| source.downcast_ref()).map(io::Error::kind) {
        Some(ErrorKind::TimedOut) => Some(RefusalKind::SlowResponse),
        _ if error.is_timeout() => Some(RefusalKind::SlowRequest),
        _ => error.is_parse().then_some(RefusalKind::BadRequest),
    }
}
