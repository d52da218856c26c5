//! HTTPS for `VAL_DOMAIN`: its two ports, the TLS handshake, and a certificate that is obtained and renewed by ACME.

mod acme;
mod acme_http;
mod certificate;
mod failure;
mod record_layer;
mod redirect;
mod renewal;
mod resolver;
mod storage;

pub use record_layer::RecordLayer;

use super::AppState;
use super::listener::{self, Service};
use super::stream::Stream;
use crate::config::{Config, HttpsConfig};
use crate::tls_client::crypto_provider;
use anyhow::Result;
use renewal::Renewal;
use resolver::{ACME_PROTOCOL, CertificateResolver};
use rustls::ServerConfig;
use std::convert::Infallible;
use std::io;
use std::net::IpAddr;
use std::sync::Arc;
use std::time::Duration;
use tokio::net::{TcpListener, TcpStream};
use tokio_rustls::TlsAcceptor;
use tracing::info;
use url::Url;

const HANDSHAKE_TIMEOUT: Duration = Duration::from_secs(10);

/// Among a request's extensions, this says that it came over TLS.
#[derive(Clone, Copy)]
pub struct OverTls;

/// What HTTPS connections share.
pub struct Https {
    /// With the ports that were bound, in place of any 0.
    config: HttpsConfig,
    acceptor: TlsAcceptor,
    resolver: Arc<CertificateResolver>,
}

impl Https {
    /// Gives plain HTTP back as it is, since people type `http://` before a port. `None` if there is nothing to serve.
    pub async fn handshake(&self, stream: TcpStream) -> io::Result<Option<Stream>> {
        let handshake = async {
            let mut first_byte = [0];
            if stream.peek(&mut first_byte).await? == 0 {
                return Ok(None);
            }
            if first_byte[0].is_ascii_uppercase() {
                return Ok(Some(Stream::Plain(stream)));
            }
            let stream = self.acceptor.accept(stream).await?;
            // The authority wants only to see the challenge's certificate.
            let is_challenge = stream.get_ref().1.alpn_protocol() == Some(ACME_PROTOCOL);
            Ok((!is_challenge).then(|| Stream::Tls(Box::new(stream))))
        };
        // Boxed, so that its memory is not held for as long as the connection is.
        tokio::time::timeout(HANDSHAKE_TIMEOUT, Box::pin(handshake)).await?
    }

    /// The address that players open.
    pub fn url(&self) -> Url {
        redirect::https_url(&self.config, None)
    }

    pub async fn url_when_ready(self: Arc<Self>) -> Url {
        self.resolver.until_ready().await;
        self.url()
    }
}

/// The ports for HTTPS and for the redirect to it, and the task that keeps the certificate current.
pub struct HttpsServer {
    pub https: Arc<Https>,
    https_listener: TcpListener,
    http_listener: TcpListener,
    renewal: Renewal,
}

impl HttpsServer {
    /// Binds the ports and loads any stored certificate. It does not contact the authority.
    pub fn bind(server: &Config, config: &HttpsConfig) -> Result<Self> {
        let https_listener = listener::bind(server.host, config.https_port, "VAL_HTTPS_PORT")?;
        let http_listener = listener::bind(server.host, config.http_port, "VAL_HTTP_PORT")?;
        let (https_port, http_port) = (https_listener.local_addr()?.port(), http_listener.local_addr()?.port());
        let config = HttpsConfig { https_port, http_port, ..config.clone() };

        let resolver = Arc::<CertificateResolver>::default();
        let renewal = Renewal::new(server, config.clone(), resolver.clone())?;
        let tls = ServerConfig::builder_with_provider(crypto_provider()).with_safe_default_protocol_versions()?;
        let mut tls = tls.with_no_client_auth().with_cert_resolver(resolver.clone());
        tls.alpn_protocols = vec![b"http/1.1".into(), b"http/1.0".into(), ACME_PROTOCOL.into()];
        let https = Arc::new(Https { config, acceptor: Arc::new(tls).into(), resolver });
        Ok(Self { https, https_listener, http_listener, renewal })
    }

    pub(super) async fn run(self, app: &Arc<AppState>, map_peer: fn(IpAddr) -> IpAddr) -> Infallible {
        let HttpsConfig { domain, https_port, http_port, .. } = &self.https.config;
        info!(domain, https_port, http_port, "serving HTTPS");
        tokio::select! {
            never = listener::accept(self.https_listener, Service::Https(&self.https), app, map_peer) => never,
            never = listener::accept(self.http_listener, Service::Redirect, app, map_peer) => never,
            never = Arc::new(self.renewal).run(&app.metrics) => never,
        }
    }
}
