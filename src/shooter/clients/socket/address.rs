//! Where a match is, from whatever a person typed or pasted.

use crate::config::Origin;
use std::fmt;
use std::net::IpAddr;
use std::str::FromStr;

/// The address of a match's page: the public match's, or a room's.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Address {
    pub origin: Origin,
    /// Empty, or with a slash at its start and none at its end.
    path: String,
}

#[derive(Debug, thiserror::Error)]
#[error("it should be like https://example.com, localhost:8080 or a room's link")]
pub struct BadAddress;

impl Address {
    pub fn local(port: u16) -> Self {
        Self { origin: Origin { secure: false, host: "127.0.0.1".to_owned(), port }, path: String::new() }
    }

    /// Another page of the same server.
    pub fn at(&self, path: &str) -> Self {
        Self { origin: self.origin.clone(), path: path.to_owned() }
    }

    pub fn socket_url(&self) -> String {
        format!("{}/ws", self.to_string().replacen("http", "ws", 1))
    }

    /// The host as a resolver or a certificate has it, which for IPv6 is without the brackets.
    pub fn host(&self) -> &str {
        self.origin.host.trim_matches(['[', ']'])
    }

    /// Whether this is the kind of address that has a certificate: a dotted name on the usual port.
    fn looks_public(&self) -> bool {
        self.origin.port == 443 && self.host().contains('.') && self.host().parse::<IpAddr>().is_err()
    }

    fn with_scheme(scheme: &str, rest: &str) -> Result<Self, BadAddress> {
        let rest = rest.split(['?', '#']).next().unwrap_or_default();
        let (authority, path) = rest.split_at(rest.find('/').unwrap_or(rest.len()));
        let origin = Origin::parse(&format!("{scheme}://{authority}")).filter(|_| !authority.contains('@'));
        let path = path.trim_end_matches('/');
        let path = path.strip_suffix("/ws").unwrap_or(path).to_owned();
        let is_plain = path.bytes().all(|byte| byte.is_ascii_graphic());
        origin.filter(|_| is_plain).map(|origin| Self { origin, path }).ok_or(BadAddress)
    }
}

impl FromStr for Address {
    type Err = BadAddress;

    fn from_str(typed: &str) -> Result<Self, BadAddress> {
        let typed = typed.trim();
        match typed.split_once("://") {
            Some((scheme, rest)) => Self::with_scheme(&scheme.to_ascii_lowercase().replace("ws", "http"), rest),
            None => match Self::with_scheme("https", typed)? {
                secure if secure.looks_public() => Ok(secure),
                _ => Self::with_scheme("http", typed),
            },
        }
    }
}

impl fmt::Display for Address {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let Self { origin: Origin { secure, host, port }, path } = self;
        match (secure, port) {
            (true, 443) => write!(formatter, "https://{host}{path}"),
            (true, _) => write!(formatter, "https://{host}:{port}{path}"),
            (false, 80) => write!(formatter, "http://{host}{path}"),
            (false, _) => write!(formatter, "http://{host}:{port}{path}"),
        }
    }
}
