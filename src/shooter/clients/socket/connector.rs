//! Opening connections to a server: its page, its rooms and its socket. Everything here blocks, up to a timeout.

use super::address::Address;
use super::connection::Connection;
use super::error::ClientError;
use super::tcp::Tcp;
use anyhow::{Context, Result};
use cookie::Cookie;
use rustls::pki_types::CertificateDer;
use rustls::pki_types::pem::PemObject;
use rustls::{ClientConfig, ClientConnection, RootCertStore, StreamOwned};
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
use ureq::tls::{Certificate, RootCerts, TlsConfig};

const TIMEOUT: Duration = Duration::from_secs(10);
const USER_AGENT: &str = concat!("val/", env!("CARGO_PKG_VERSION"));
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
    /// Trusts the certificates in the PEM file `authorities`, or else the roots that browsers trust.
    pub fn new(roots_file: Option<&Path>) -> Result<Self> {
        let (store, roots) = match roots_file {
            None => (RootCertStore { roots: webpki_roots::TLS_SERVER_ROOTS.to_vec() }, RootCerts::WebPki),
            Some(file) => read_roots(file).with_context(|| format!("cannot read certificates from {file:?}"))?,
        };
        #[expect(deprecated, reason = "ring has no post-quantum key exchange, but is small and quick to build")]
        let provider = Arc::new(rustls::crypto::ring::default_provider());
        let tls = ClientConfig::builder_with_provider(Arc::clone(&provider)).with_safe_default_protocol_versions()?;
        let tls = tls.with_root_certificates(store).with_no_client_auth();
        let http = ureq::Agent::config_builder()
            .tls_config(TlsConfig::builder().unversioned_rustls_crypto_provider(provider).root_certs(roots).build())
            .user_agent(USER_AGENT)
            .timeout_global(Some(TIMEOUT))
            .http_status_as_error(false)
            // The socket follows neither a proxy nor a redirect, and must reach the same server.
            .proxy(None)
            .max_redirects(0);
        Ok(Self { http: http.build().into(), tls: Arc::new(tls) })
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

/// The same roots in the two forms that rustls and ureq take.
fn read_roots(file: &Path) -> Result<(RootCertStore, RootCerts)> {
    let certificates = CertificateDer::pem_file_iter(file)?.collect::<Result<Vec<_>, _>>()?;
    let roots = RootCerts::from(certificates.iter().map(|der| Certificate::from_der(der).to_owned()));
    let mut store = RootCertStore::empty();
    store.add_parsable_certificates(certificates);
    Ok((store, roots))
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
