//! Reaching a server: its page, its rooms and its socket. Everything here blocks, for a limited time.

use super::stream::{Stream, Tcp};
use super::{Address, Connection, Fault, Plain};
use anyhow::{Context, Result};
use cookie::Cookie;
use rustls::crypto::CryptoProvider;
use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, ServerName};
use rustls::{ClientConfig, ClientConnection, RootCertStore, StreamOwned};
use serde::Deserialize;
use std::io::{self, ErrorKind};
use std::net::{TcpStream, ToSocketAddrs};
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;
use tungstenite::protocol::WebSocketConfig;
use tungstenite::{ClientRequestBuilder, HandshakeError};
use ureq::http::{Response, header};
use ureq::tls::{Certificate, RootCerts, TlsConfig};

const PATIENCE: Duration = Duration::from_secs(10);
const USER_AGENT: &str = concat!("val/", env!("CARGO_PKG_VERSION"));
/// A hello is the longest message, and a small part of this.
const MAX_MESSAGE_BYTES: usize = 256 * 1024;
const MAX_UNSENT_BYTES: usize = 64 * 1024;
/// tungstenite clears this much on every read.
const READ_BUFFER_BYTES: usize = 1024;

#[derive(Clone)]
pub struct Dialler {
    http: ureq::Agent,
    tls: Arc<ClientConfig>,
}

impl Dialler {
    /// Trusts the certificates in the PEM file `authorities`, or else the roots that browsers trust.
    pub fn new(authorities: Option<&Path>) -> Result<Self> {
        let (store, roots) = match authorities {
            None => (RootCertStore { roots: webpki_roots::TLS_SERVER_ROOTS.to_vec() }, RootCerts::WebPki),
            Some(file) => read_roots(file).with_context(|| format!("cannot read certificates from {file:?}"))?,
        };
        let provider = cryptography();
        let tls = ClientConfig::builder_with_provider(provider.clone()).with_safe_default_protocol_versions()?;
        let http = ureq::Agent::config_builder()
            .tls_config(TlsConfig::builder().unversioned_rustls_crypto_provider(provider).root_certs(roots).build())
            .user_agent(USER_AGENT)
            .timeout_global(Some(PATIENCE))
            .http_status_as_error(false)
            // The socket follows neither a proxy nor a redirect, and must meet the same server.
            .proxy(None)
            .max_redirects(0);
        Ok(Self { http: http.build().into(), tls: Arc::new(tls.with_root_certificates(store).with_no_client_auth()) })
    }

    /// Loads a match's page for the cookies that it sets. A socket that brings them back keeps its seat.
    pub fn visit(&self, address: &Address) -> Result<String, Fault> {
        let page = answered(self.http.get(address.to_string()).call()).map_err(|fault| match fault {
            Fault::Refused { status: 404, .. } => Fault::NoMatch,
            fault => fault,
        })?;
        let lines = page.headers().get_all(header::SET_COOKIE).into_iter().filter_map(|line| line.to_str().ok());
        let cookies = lines.filter_map(|line| Cookie::parse(line).ok()).map(|cookie| cookie.stripped().to_string());
        Ok(cookies.collect::<Vec<_>>().join("; "))
    }

    pub fn make_room(&self, server: &Address) -> Result<Address, Fault> {
        #[derive(Deserialize)]
        struct Made {
            code: Plain,
        }
        let request = self.http.post(server.at("/api/rooms").to_string()).content_type("application/json");
        let Made { code } = serde_json::from_slice(answered(request.send("{}"))?.body()).map_err(Fault::unreadable)?;
        Ok(server.at(&format!("/r/{code}")))
    }

    pub fn connect(&self, address: &Address, cookies: Option<&str>) -> Result<Connection, Fault> {
        let mut request = ClientRequestBuilder::new(address.socket_url().parse().map_err(Fault::unreadable)?)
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
        let stream = self.open(address).map_err(Fault::network)?;
        match tungstenite::client::client_with_config(request, stream, Some(config)) {
            Ok((mut socket, _)) => {
                socket.get_mut().stop_blocking().map_err(Fault::network)?;
                Ok(Connection::new(socket))
            }
            Err(HandshakeError::Failure(tungstenite::Error::Http(response))) => {
                Err(refusal(&response.map(Option::unwrap_or_default)))
            }
            Err(HandshakeError::Failure(error)) => Err(Fault::network(error)),
            Err(HandshakeError::Interrupted(_)) => Err(Fault::network("the server does not answer")),
        }
    }

    fn open(&self, address: &Address) -> Result<Stream> {
        let mut socket = Err(io::Error::from(ErrorKind::NotFound));
        for candidate in (address.host(), address.origin.port).to_socket_addrs()? {
            socket = socket.or_else(|_| TcpStream::connect_timeout(&candidate, PATIENCE));
        }
        let socket = socket?;
        socket.set_nodelay(true)?;
        socket.set_read_timeout(Some(PATIENCE))?;
        socket.set_write_timeout(Some(PATIENCE))?;
        if !address.origin.secure {
            return Ok(Stream::Bare(Tcp::new(socket)));
        }
        let tls = ClientConnection::new(self.tls.clone(), ServerName::try_from(address.host().to_owned())?)?;
        Ok(Stream::Secure(Box::new(StreamOwned::new(tls, Tcp::new(socket)))))
    }
}

#[expect(deprecated, reason = "ring has no post-quantum key exchange, but is small and quick to build")]
pub fn cryptography() -> Arc<CryptoProvider> {
    Arc::new(rustls::crypto::ring::default_provider())
}

/// The same roots in the two forms that the socket and the page need.
fn read_roots(file: &Path) -> Result<(RootCertStore, RootCerts)> {
    let certificates = CertificateDer::pem_file_iter(file)?.collect::<Result<Vec<_>, _>>()?;
    let roots = RootCerts::from(certificates.iter().map(|der| Certificate::from_der(der).to_owned()));
    let mut store = RootCertStore::empty();
    store.add_parsable_certificates(certificates);
    Ok((store, roots))
}

fn answered(outcome: Result<Response<ureq::Body>, ureq::Error>) -> Result<Response<Vec<u8>>, Fault> {
    let fault = |error| match error {
        ureq::Error::Io(error) => Fault::network(error),
        error => Fault::network(error),
    };
    let (head, mut body) = outcome.map_err(fault)?.into_parts();
    let response = Response::from_parts(head, body.read_to_vec().map_err(fault)?);
    if response.status().is_success() { Ok(response) } else { Err(refusal(&response)) }
}

fn refusal(response: &Response<Vec<u8>>) -> Fault {
    let header = |name| response.headers().get(name).and_then(|value| value.to_str().ok());
    let is_text = header(header::CONTENT_TYPE).is_some_and(|kind| kind.starts_with("text/plain"));
    let why = match header(header::LOCATION) {
        Some(location) => Plain::new(format_args!("It has moved to {location}")),
        None if is_text && !response.body().is_empty() => Plain::new(String::from_utf8_lossy(response.body())),
        None => Plain::new(response.status().canonical_reason().unwrap_or_default()),
    };
    Fault::Refused { status: response.status().as_u16(), why }
}
