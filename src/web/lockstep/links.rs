//! The HTTP side of a lockstep match: a loopback port, with an unguessable room link for each seat.

use crate::config::Config;
use crate::engine::client_address::ClientAddress;
use crate::shooter::protocol::Format;
use crate::shooter::rules::Seat;
use crate::web::limiter::{ConnectionLimiter, ConnectionPermit};
use crate::web::reply::{self, Reply, WithHeader};
use crate::web::stream::Stream;
use crate::web::timeouts::WriteTimeoutStream;
use crate::web::transport::Transport;
use crate::web::{listener, random_code, routes, session};
use http_body_util::Full;
use hyper::body::Incoming;
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper::{Request, StatusCode, header};
use hyper_util::rt::TokioIo;
use std::collections::HashMap;
use std::convert::Infallible;
use std::net::Ipv4Addr;
use std::ops::Range;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
use tokio::net::{TcpListener, TcpStream};
use tokio::runtime::Handle;
use tokio::task::JoinSet;
use tungstenite::handshake::server::create_response_with_body;

type Arrival = (Format, Transport);
/// Where each link's sockets go, by its code.
type Seats = HashMap<String, SyncSender<Arrival>>;

pub struct Link {
    pub seat: Seat,
    pub url: String,
    /// The sockets that have been opened with it.
    pub arrivals: Receiver<Arrival>,
    pub runtime: Handle,
    /// The port closes with the last of its links.
    _server: Arc<JoinSet<()>>,
}

pub fn open(seats: Range<Seat>, runtime: &Handle) -> anyhow::Result<Vec<Link>> {
    let _context = runtime.enter();
    let listener = listener::listen((Ipv4Addr::LOCALHOST, 0).into())?;
    let address = listener.local_addr()?;
    let (senders, receivers): (Seats, Vec<_>) = seats
        .map(|seat| {
            let (code, (sender, arrivals)) = (random_code(), sync_channel(1));
            let url = format!("http://{address}/r/{code}");
            ((code, sender), (seat, url, arrivals))
        })
        .unzip();
    let mut server = JoinSet::new();
    server.spawn(accept(listener, Arc::new(senders), ConnectionLimiter::new(&Config::read(|_| None)?)));
    let server = Arc::new(server);
    let link = |(seat, url, arrivals)| Link { seat, url, arrivals, runtime: runtime.clone(), _server: server.clone() };
    Ok(receivers.into_iter().map(link).collect())
}

async fn accept(listener: TcpListener, seats: Arc<Seats>, limiter: Arc<ConnectionLimiter>) {
    loop {
        let Ok((stream, peer)) = listener.accept().await else {
            tokio::time::sleep(listener::ACCEPT_RETRY_DELAY).await;
            continue;
        };
        if let Ok(permit) = limiter.acquire(ClientAddress { ip: Some(peer.ip()), unlisted_proxy: None }, 1) {
            tokio::spawn(serve_connection(stream, seats.clone(), Arc::new(permit)));
        }
    }
}

async fn serve_connection(stream: TcpStream, seats: Arc<Seats>, permit: Arc<ConnectionPermit>) {
    let _ = stream.set_nodelay(true);
    let service = service_fn(|request| std::future::ready(Ok::<_, Infallible>(answer(request, &seats, &permit))));
    let stream = TokioIo::new(WriteTimeoutStream::new(Stream::Plain(stream)));
    let _ = http1::Builder::new().serve_connection(stream, service).with_upgrades().await;
}

fn answer(request: Request<Incoming>, seats: &Seats, permit: &Arc<ConnectionPermit>) -> Reply {
    let segments: Vec<&str> = request.uri().path().split('/').filter(|segment| !segment.is_empty()).collect();
    match segments[..] {
        // The link says whose seat it is, so the cookie is only for programs that expect one.
        ["r", code] if seats.contains_key(code) => {
            reply::content("text/plain; charset=utf-8", "This is a seat in a tournament. Its socket is at ./ws\n")
                .with(header::SET_COOKIE, &session::cookie(session::generate(), false))
        }
        ["r", code, "ws"] if let Some(seat) = seats.get(code) => upgrade(request, seat.clone(), permit.clone()),
        _ => reply::error(StatusCode::NOT_FOUND, "A tournament serves only the link that it gave, and LINK/ws."),
    }
}

fn upgrade(request: Request<Incoming>, seat: SyncSender<Arrival>, permit: Arc<ConnectionPermit>) -> Reply {
    let Some(format) = routes::socket_format(request.uri()) else { return routes::bad_format() };
    let accepted = match create_response_with_body(&request, Full::default) {
        Ok(accepted) => accepted,
        Err(error) => return reply::error(StatusCode::UPGRADE_REQUIRED, &error.to_string()),
    };
    tokio::spawn(async move {
        if let Some(transport) = Transport::take_over(hyper::upgrade::on(request), permit).await {
            // A seat has room for one waiting socket. Any more are dropped.
            let _ = seat.try_send((format, transport));
        }
    });
    accepted
}
