//! Why an order for a certificate failed, and what the host can do about it.

use super::acme::Challenge;
use super::acme_http::TryLater;
use crate::config::HttpsConfig;
use instant_acme::Problem;
use std::net::IpAddr;
use std::time::Duration;
use ureq::http::StatusCode;

/// An authority may quote whatever the wrong server sent it.
const MAX_CAUSE_BYTES: usize = 500;

pub struct Failure {
    pub error: anyhow::Error,
    /// The challenge that was tried, if the attempt got as far as an order. Orders count against rate limits.
    pub challenge: Option<Challenge>,
}

impl Failure {
    pub fn cause(&self) -> String {
        let cause = match self.problem() {
            Some(Problem { detail: Some(detail), .. }) => detail.clone(),
            _ => format!("{:#}", self.error),
        };
        cause[..cause.floor_char_boundary(MAX_CAUSE_BYTES)].replace(char::is_control, " ")
    }

    /// How long the authority asked to be left alone.
    pub fn retry_after(&self) -> Option<Duration> {
        self.http_error::<TryLater>()?.retry_after
    }

    /// `host` is the address that val listens on.
    pub fn advice(&self, config: &HttpsConfig, host: Option<IpAddr>) -> String {
        let domain = &config.domain;
        let check_dns =
            format!("Give {domain} an A record with the public address of this machine, and no wrong AAAA record");
        let (public_port, port) = match self.challenge {
            Some(Challenge::TlsAlpn) => (443, config.https_port),
            _ => (80, config.http_port),
        };
        let on_host = host.map(|host| format!(", where val listens only on {host} (HOST)")).unwrap_or_default();
        let check_port = format!(
            "Let port {public_port} through the firewall, and have any router forward it to port {port} here{on_host}"
        );
        let kind = self.problem().and_then(|problem| problem.r#type.as_deref()?.rsplit(':').next());
        match (kind, self.challenge) {
            // Some authorities call a name that they cannot look up malformed.
            (Some("dns" | "malformed"), Some(_)) => format!("The authority could not check the name. {check_dns}"),
            (Some("connection"), _) => {
                format!("The authority cannot reach port {public_port} of {domain}. {check_dns}. {check_port}")
            }
            (Some("unauthorized" | "incorrectResponse" | "tls"), Some(_)) => {
                format!("Another server may be answering for {domain}. {check_dns}. {check_port}")
            }
            (Some("caa"), _) => format!("Allow this authority in the CAA record of {domain}, or remove the record"),
            (Some("rejectedIdentifier"), _) => "The authority will not certify this name. Check VAL_DOMAIN".to_owned(),
            _ => self.advice_about_authority().to_owned(),
        }
    }

    fn advice_about_authority(&self) -> &'static str {
        match (self.http_error::<TryLater>(), self.http_error::<ureq::Error>()) {
            (Some(TryLater { status: StatusCode::TOO_MANY_REQUESTS, .. }), _) => {
                "A rate limit was met at the authority, and val waits for it. Keep the data folder between runs"
            }
            (Some(_), _) => "The authority has a fault of its own, which usually passes",
            (_, Some(error)) if is_about_certificate(error) => {
                "val does not trust the authority. Check the date on this machine. For a private authority, set \
                 SSL_CERT_FILE to its root certificate"
            }
            (_, Some(_)) => "val cannot reach the authority. Check the network, DNS and VAL_ACME_DIRECTORY",
            _ => "Check the cause, and that VAL_ACME_DIRECTORY is an ACME directory which needs no sign-up",
        }
    }

    fn problem(&self) -> Option<&Problem> {
        match self.error.downcast_ref()? {
            instant_acme::Error::Api(problem) => Some(problem),
            _ => None,
        }
    }

    fn http_error<E: std::error::Error + 'static>(&self) -> Option<&E> {
        match self.error.downcast_ref()? {
            instant_acme::Error::Other(error) => error.downcast_ref(),
            _ => None,
        }
    }
}

fn is_about_certificate(error: &ureq::Error) -> bool {
    let tls_error = match error {
        ureq::Error::Rustls(error) => Some(error),
        ureq::Error::Io(error) => error.get_ref().and_then(|inner| inner.downcast_ref()),
        _ => None,
    };
    matches!(tls_error, Some(rustls::Error::InvalidCertificate(_)))
}
