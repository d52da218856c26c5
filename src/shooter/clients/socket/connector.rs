//! Opening connections to a server: its page, its rooms and its socket. Everything here blocks, up to a timeout.

use super::address::Address;
use super::connection::Connection;
use super::error::ClientError;
use super::tcp::Tcp;
use crate::tls_client::{TrustedRoots, USER_AGENT};
use anyhow::Result;
use cookie::Cookie;
use rustls::{ClientConfig, ClientConnection, StreamOwned};
use serde::Deserialize;
use std::io::{self, ErrorKind};
use std::net::TcpStream;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;
use tungstenite::protocol::WebSocketConfig;
use tungstenite::stream::MaybeTlsStream;
use tungstenite::{ClientRequestBuilder, HandshakeError};
use ureq::http::{Response, StatusCode, header};

const TIMEOUT: Duration = Duration::from_secs(10);
/// A hello is the longest message, and a small part of this.
const MAX_MESSAGE_BYTES: usize = 256 * 1024;
const MAX_UNSENT_BYTES: usize = 64 * 1024;
/// tungstenite clears this much on every read.
const READ_BUFFER_BYTES: usize = 1024;

#[derive(Clone)]
pub struct Connector {
    http: ureq::Agent,
    tls: Arc<ClientConfig>,
}

impl Connector {
    /// Trusts the certificates in the PEM file, or else the roots that browsers trust.
    pub fn new(roots_file: Option<&Path>) -> Result<Self> {
        let roots = TrustedRoots::load(roots_file)?;
        Ok(Self { http: roots.http_agent(TIMEOUT), tls: Arc::new(roots.tls_config()?) })
    }

    /// Loads a match's page for the cookies that it sets. A socket that brings them back keeps its seat.
    pub fn fetch_cookies(&self, address: &Address) -> Result<String, ClientError> {
        let page = read_response(self.http.get(address.to_string()).call()).map_err(|error| match error {
            ClientError::Http { status: StatusCode::NOT_FOUND, .. } => ClientError::NoMatch,
            error => error,
        })?;
        let lines = page.headers().get_all(header::SET_COOKIE).into_iter().filter_map(|line| line.to_str().ok());
        let cookies = lines.filter_map(|line| Cookie::parse(line).ok()).map(|cookie| cookie.stripped().to_string());
        Ok(cookies.collect::<Vec<_>>().join("; "))
    }

    pub fn create_room(&self, server: &Address) -> Result<Address, ClientError> {
        #[derive(Deserialize)]
        struct NewRoom {
            code: String,
        }
        let request = self.http.post(server.with_path("/api/rooms").to_string()).content_type("application/json");
        let NewRoom { code } =
            serde_json::from_slice(read_response(request.send("{}"))?.body()).map_err(ClientError::unreadable)?;
        Ok(server.with_path(&format!("/r/{code}")))
    }

    pub fn connect(&self, address: &Address, cookies: Option<&str>) -> Result<Connection, ClientError> {
        let mut request = ClientRequestBuilder::new(address.socket_url().parse().map_err(ClientError::unreadable)?)
            .with_header(header::USER_AGENT.as_str(), USER_AGENT);
        if let Some(cookies) = cookies {
            request = request.with_header(header::COOKIE.as_str(), cookies);
        }
        let config = WebSocketConfig::default()
            .read_buffer_size(READ_BUFFER_BYTES)
            .write_buffer_size(0)
            .max_write_buffer_size(MAX_UNSENT_BYTES)
            .max_frame_size(Some(MAX_MESSAGE_BYTES))
            .max_message_size(Some(MAX_MESSAGE_BYTES));
        let stream = self.open(address).map_err(ClientError::network)?;
        match tungstenite::client::client_with_config(request, stream, Some(config)) {
            Ok((mut socket, _)) => {
                let tcp = match socket.get_mut() {
                    MaybeTlsStream::Plain(tcp) | MaybeTlsStream::Rustls(StreamOwned { sock: tcp, .. }) => tcp,
                    _ => unreachable!("`open` makes no other kind of stream"),
                };
                tcp.set_nonblocking().map_err(ClientError::network)?;
                Ok(Connection::new(socket))
            }
            Err(HandshakeError::Failure(tungstenite::Error::Http(response))) => {
                Err(http_error(&response.map(Option::unwrap_or_default)))
            }
            Err(HandshakeError::Failure(error)) => Err(ClientError::network(error)),
            Err(HandshakeError::Interrupted(_)) => Err(ClientError::network("the server does not answer")),
        }
    }

    fn open(&self, address: &Address) -> Result<MaybeTlsStream<Tcp>> {
        let mut socket = Err(io::Error::from(ErrorKind::NotFound));
        for candidate in address.resolve()? {
            socket = socket.or_else(|_| TcpStream::connect_timeout(&candidate, TIMEOUT));
        }
        let socket = socket?;
        socket.set_nodelay(true)?;
        socket.set_read_timeout(Some(TIMEOUT))?;
        socket.set_write_timeout(Some(TIMEOUT))?;
        let Some(name) = address.tls_name() else { return Ok(MaybeTlsStream::Plain(Tcp::new(socket))) };
        // Not `tungstenite::client_tls`, which rejects an IPv6 address for its brackets.
        let tls = ClientConnection::new(Arc::clone(&self.tls), name.to_owned().try_into()?)?;
        Ok(MaybeTlsStream::Rustls(StreamOwned::new(tls, Tcp::new(socket))))
    }
}

fn read_response(outcome: Result<Response<ureq::Body>, ureq::Error>) -> Result<Response<Vec<u8>>, ClientError> {
    let error = |error| match error {
        ureq::Error::Io(error) => ClientError::network(error),
        error => ClientError::network(error),
    };
    let (head, mut body) = outcome.map_err(error)?.into_parts();
    let response = Response::from_parts(head, body.read_to_vec().map_err(error)?);
    if response.status().is_success() { Ok(response) } else { Err(http_error(&response)) }
}

fn http_error(response: &Response<Vec<u8>>) -> ClientError {
    let header = |name| response.headers().get(name).and_then(|value| value.to_str().ok());
    let is_text = header(header::CONTENT_TYPE).is_some_and(|kind| kind.starts_with("text/plain"));
    let reason = match header(header::LOCATION) {
        Some(location) => format!("It has moved to {location}"),
        None if is_text && !response.body().is_empty() => String::from_utf8_lossy(response.body()).into_owned(),
        None => response.status().canonical_reason().unwrap_or_default().to_owned(),
    };
    ClientError::http(response.status(), &reason)
}
