//! A match's URL, from whatever a person typed or pasted.

use std::net::SocketAddr;
use std::str::FromStr;
use std::{fmt, io};
use url::{Host, Url};

/// The `http` or `https` URL of a match's page: the public match's, or a room's.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Address(Url);

#[derive(Debug, thiserror::Error)]
#[error("it should be like https://example.com, localhost:8080 or a room's link")]
pub struct BadAddress;

impl Address {
    pub fn local(port: u16) -> Self {
        format!("http://127.0.0.1:{port}").parse().expect("any port makes a valid URL")
    }

    /// Another page of the same server.
    pub fn with_path(&self, path: &str) -> Self {
        let mut url = self.0.clone();
        url.set_path(path);
        Self(url)
    }

    pub fn socket_url(&self) -> String {
        format!("{}/ws", self.to_string().replacen("http", "ws", 1))
    }

    /// The name that the server's certificate must have, or None without TLS. An IPv6 address has no brackets there.
    pub(super) fn tls_name(&self) -> Option<&str> {
        self.0.host_str().filter(|_| self.0.scheme() == "https").map(|host| host.trim_matches(['[', ']']))
    }

    pub(super) fn resolve(&self) -> io::Result<Vec<SocketAddr>> {
        self.0.socket_addrs(|| None)
    }

    /// Whether this is the kind of address that has a certificate: a dotted name on the default port.
    fn looks_public(&self) -> bool {
        self.0.port().is_none() && matches!(self.0.host(), Some(Host::Domain(name)) if name.contains('.'))
    }

    fn with_scheme(scheme: &str, rest: &str) -> Result<Self, BadAddress> {
        let mut url = Url::parse(&format!("{scheme}://{rest}")).or(Err(BadAddress))?;
        if !url.username().is_empty() || url.password().is_some() {
            return Err(BadAddress);
        }
        url.set_query(None);
        url.set_fragment(None);
        let path = url.path().trim_end_matches('/').to_owned();
        url.set_path(path.strip_suffix("/ws").unwrap_or(&path));
        Ok(Self(url))
    }
}

impl FromStr for Address {
    type Err = BadAddress;

    fn from_str(typed: &str) -> Result<Self, BadAddress> {
        let typed = typed.trim();
        // A URL parser would drop or escape these, and connect to something that was not meant.
        if typed.contains(|character: char| character.is_control() || character.is_whitespace()) {
            return Err(BadAddress);
        }
        match typed.split_once("://") {
            Some((scheme, rest)) => match &*scheme.to_ascii_lowercase() {
                "http" | "ws" => Self::with_scheme("http", rest),
                "https" | "wss" => Self::with_scheme("https", rest),
                _ => Err(BadAddress),
            },
            None if typed.starts_with('/') => Err(BadAddress),
            None => match Self::with_scheme("https", typed)? {
                secure if secure.looks_public() => Ok(secure),
                _ => Self::with_scheme("http", typed),
            },
        }
    }
}

impl fmt::Display for Address {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(self.0.as_str().trim_end_matches('/'))
    }
}
