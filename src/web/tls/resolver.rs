//! What the server presents: its current certificate, and its answer to the authority's challenge while one is open.

use super::certificate::Certificate;
use parking_lot::Mutex;
use rustls::server::{ClientHello, ResolvesServerCert};
use rustls::sign::CertifiedKey;
use std::sync::Arc;
use tokio::sync::watch;

/// The ALPN name with which an authority asks for a TLS-ALPN-01 answer (RFC 8737).
pub const ACME_PROTOCOL: &[u8] = b"acme-tls/1";

/// Proof, for the authority, that this server is the one that the domain leads to.
#[derive(Debug)]
pub enum ChallengeAnswer {
    Http { token: String, key_authorization: String },
    TlsAlpn(Arc<CertifiedKey>),
}

/// Each handshake asks it afresh, so a renewal needs no restart and leaves open connections alone.
#[derive(Debug, Default)]
pub struct CertificateResolver {
    certificate: watch::Sender<Option<Certificate>>,
    challenge: Mutex<Option<ChallengeAnswer>>,
}

impl CertificateResolver {
    pub fn certificate(&self) -> Option<Certificate> {
        self.certificate.borrow().clone()
    }

    pub fn set_certificate(&self, certificate: Certificate) {
        self.certificate.send_replace(Some(certificate));
    }

    /// Waits until there is a certificate that has not expired.
    pub async fn until_ready(&self) {
        let is_ready = |certificate: &Option<Certificate>| certificate.as_ref().is_some_and(|it| !it.has_expired());
        let _ = self.certificate.subscribe().wait_for(is_ready).await;
    }

    pub fn set_challenge(&self, answer: Option<ChallengeAnswer>) {
        *self.challenge.lock() = answer;
    }

    pub fn http_answer(&self, asked: &str) -> Option<String> {
        match &*self.challenge.lock() {
            Some(ChallengeAnswer::Http { token, key_authorization }) if token == asked => {
                Some(key_authorization.clone())
            }
            _ => None,
        }
    }
}

impl ResolvesServerCert for CertificateResolver {
    fn resolve(&self, hello: ClientHello) -> Option<Arc<CertifiedKey>> {
        if !hello.alpn().is_some_and(|protocols| protocols.eq([ACME_PROTOCOL])) {
            return self.certificate().map(|certificate| certificate.key);
        }
        match &*self.challenge.lock() {
            Some(ChallengeAnswer::TlsAlpn(key)) => Some(key.clone()),
            _ => None,
        }
    }
}
