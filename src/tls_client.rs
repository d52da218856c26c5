//! Outgoing TLS: whom to trust, and an HTTP client that trusts them. The game's clients and the ACME client share it.

use anyhow::{Context, Result, ensure};
use rustls::crypto::CryptoProvider;
use rustls::pki_types::CertificateDer;
use rustls::pki_types::pem::PemObject;
use rustls::{ClientConfig, RootCertStore};
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;
use ureq::tls::{Certificate, RootCerts, TlsConfig};

pub const USER_AGENT: &str = concat!("val/", env!("CARGO_PKG_VERSION"));

pub fn crypto_provider() -> Arc<CryptoProvider> {
    #[expect(deprecated, reason = "ring has no post-quantum key exchange, but is small and quick to build")]
    Arc::new(rustls::crypto::ring::default_provider())
}

pub enum TrustedRoots {
    /// Those that browsers trust. They are built in, so the machine needs no certificate store.
    Public,
    Only(Vec<CertificateDer<'static>>),
}

impl TrustedRoots {
    /// The certificates in a PEM file, or with no file the public roots.
    pub fn load(file: Option<&Path>) -> Result<Self> {
        let Some(file) = file else { return Ok(Self::Public) };
        let read = || {
            let certificates = CertificateDer::pem_file_iter(file)?.collect::<Result<Vec<_>, _>>()?;
            ensure!(!certificates.is_empty(), "it holds none in PEM format");
            Ok(Self::Only(certificates))
        };
        read().with_context(|| format!("cannot read certificates from {file:?} (SSL_CERT_FILE)"))
    }

    pub fn tls_config(&self) -> Result<ClientConfig> {
        let mut store = RootCertStore::empty();
        match self {
            Self::Public => store.extend(webpki_roots::TLS_SERVER_ROOTS.iter().cloned()),
            Self::Only(certificates) => drop(store.add_parsable_certificates(certificates.iter().cloned())),
        }
        let builder = ClientConfig::builder_with_provider(crypto_provider()).with_safe_default_protocol_versions()?;
        Ok(builder.with_root_certificates(store).with_no_client_auth())
    }

    /// It follows neither a proxy nor a redirect, so it reaches the same server as a socket would.
    pub fn http_agent(&self, timeout: Duration) -> ureq::Agent {
        let roots = match self {
            Self::Public => RootCerts::WebPki,
            Self::Only(certificates) => certificates.iter().map(|der| Certificate::from_der(der).to_owned()).into(),
        };
        let tls = TlsConfig::builder().unversioned_rustls_crypto_provider(crypto_provider()).root_certs(roots);
        let config = ureq::Agent::config_builder()
            .tls_config(tls.build())
            .user_agent(USER_AGENT)
            .timeout_global(Some(timeout))
            .http_status_as_error(false)
            .proxy(None)
            .max_redirects(0);
        config.build().into()
    }
}
