//! `VAL_DOMAIN` and the variables that go with it.

use super::{Variable, verbatim};
use anyhow::{Result, ensure};
use instant_acme::LetsEncrypt;
use std::path::PathBuf;
use url::Url;

/// Endings that are reserved, or usual on a LAN. No public authority certifies them.
const PRIVATE_SUFFIXES: [&str; 9] =
    ["localhost", "local", "internal", "lan", "home", "arpa", "test", "example", "invalid"];
const MAX_NAME_BYTES: usize = 253;
const MAX_LABEL_BYTES: usize = 63;

#[derive(Clone, Debug)]
pub struct HttpsConfig {
    /// In lower-case ASCII, with no final dot.
    pub domain: String,
    /// The port that players reach, if it was typed after the name.
    pub public_port: Option<u16>,
    pub https_port: u16,
    pub http_port: u16,
    pub acme_directory: Url,
    /// The roots by which the authority's own server is trusted, in place of the public ones.
    pub roots_file: Option<PathBuf>,
}

impl HttpsConfig {
    /// `None` without a domain. `local_port` is `PORT`.
    pub(super) fn read(read: impl Fn(&'static str) -> Variable, local_port: u16) -> Result<Option<Self>> {
        let expected = "one name, such as play.example.org (not an IP address, and with no path or wildcard)";
        let Some((domain, public_port)) = read("VAL_DOMAIN").parse(expected, domain_and_port)? else { return Ok(None) };
        let https_url = |text: &str| Url::parse(text).ok().filter(|url| url.scheme() == "https");
        let acme_directory =
            read("VAL_ACME_DIRECTORY").parse("the https:// address of an ACME directory", https_url)?;
        ensure!(
            acme_directory.is_some() || is_public(&domain),
            "VAL_DOMAIN is {domain}, which Let's Encrypt cannot certify. Use a public name, or set VAL_ACME_DIRECTORY \
             to an authority of your own. On a LAN, val needs no domain"
        );
        let https_port = read("VAL_HTTPS_PORT").port()?.or(public_port).unwrap_or(443);
        let http_port = read("VAL_HTTP_PORT").port()?.unwrap_or(80);
        let clash = |one: u16, other: u16| one == other && one != 0;
        ensure!(
            !(clash(https_port, http_port) || clash(local_port, https_port) || clash(local_port, http_port)),
            "with VAL_DOMAIN, val needs three different ports: VAL_HTTPS_PORT ({https_port}) for HTTPS, VAL_HTTP_PORT \
             ({http_port}) to redirect to it, and PORT ({local_port}) for this machine's own use"
        );
        let acme_directory = acme_directory.map_or_else(|| LetsEncrypt::Production.url().parse(), Ok)?;
        let roots_file = read("SSL_CERT_FILE").parse("a file", verbatim)?;
        Ok(Some(Self { domain, public_port, https_port, http_port, acme_directory, roots_file }))
    }
}

/// Takes a name as people type or paste it: in capitals, as a link, with a final dot, or in any script.
fn domain_and_port(text: &str) -> Option<(String, Option<u16>)> {
    let link = if text.contains("://") { text.to_owned() } else { format!("https://{text}") };
    let url = super::origin(&link).filter(|url| url.port() != Some(0))?;
    let name = url.domain()?;
    let name = name.strip_suffix('.').unwrap_or(name);
    let is_label = |label: &str| {
        (1..=MAX_LABEL_BYTES).contains(&label.len())
            && label.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'-')
            && label.trim_matches('-') == label
    };
    // The port in an http:// link is not one for HTTPS.
    let port = url.port().filter(|_| url.scheme() == "https");
    (name.len() <= MAX_NAME_BYTES && name.split('.').all(is_label)).then(|| (name.to_owned(), port))
}

fn is_public(domain: &str) -> bool {
    domain.rsplit_once('.').is_some_and(|(_, suffix)| !PRIVATE_SUFFIXES.contains(&suffix))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::config::Config;

    fn read(variables: &[(&str, &str)]) -> Result<Config> {
        Config::read(|name| variables.iter().find(|pair| pair.0 == name).map(|pair| pair.1.into()))
    }

    fn error(variables: &[(&str, &str)]) -> String {
        read(variables).unwrap_err().to_string()
    }

    #[test]
    fn a_domain_is_taken_as_people_type_it() {
        for (typed, domain, port) in [
            (" Play.Example.ORG ", "play.example.org", 443),
            ("https://play.example.org/", "play.example.org", 443),
            ("HTTP://play.example.org:8080", "play.example.org", 443),
            ("play.example.org.", "play.example.org", 443),
            ("play.example.org:8443", "play.example.org", 8443),
            ("bücher.example.org", "xn--bcher-kva.example.org", 443),
        ] {
            let https = read(&[("VAL_DOMAIN", typed)]).unwrap().https.unwrap();
            assert_eq!((https.domain.as_str(), https.https_port, https.http_port), (domain, port, 80), "{typed}");
        }
    }

    #[test]
    fn what_is_not_one_name_is_refused() {
        let long = format!("{}.org", "a".repeat(64));
        let addresses = ["203.0.113.7", "[2001:db8::1]", "a.org/val", "me@a.org", "ftp://a.org", "a.org:0"];
        let names = ["*.a.org", "a.org,b.org", "a.org b.org", "a..org", "-a.org", "a_b.org", "..", &long];
        for typed in addresses.into_iter().chain(names) {
            assert!(error(&[("VAL_DOMAIN", typed)]).starts_with("VAL_DOMAIN must be one name"), "{typed}");
        }
    }

    #[test]
    fn a_private_name_needs_a_private_authority() {
        for name in ["localhost", "gaming-pc", "val.local"] {
            assert!(error(&[("VAL_DOMAIN", name)]).contains("set VAL_ACME_DIRECTORY"));
            assert!(read(&[("VAL_DOMAIN", name), ("VAL_ACME_DIRECTORY", "https://ca.internal/directory")]).is_ok());
        }
        assert!(error(&[("VAL_DOMAIN", "a.org"), ("VAL_ACME_DIRECTORY", "http://ca.internal")]).contains("https://"));
    }

    #[test]
    fn the_three_ports_must_differ() {
        for clash in [("PORT", "443"), ("PORT", "80"), ("VAL_HTTP_PORT", "8080"), ("VAL_HTTPS_PORT", "80")] {
            assert!(error(&[("VAL_DOMAIN", "a.org"), clash]).contains("three different ports"), "{clash:?}");
        }
    }

    #[test]
    fn with_a_domain_only_listed_proxies_are_believed() {
        assert_eq!(read(&[("VAL_DOMAIN", "a.org")]).unwrap().trusted_proxies.to_string(), "loopback,none");
        assert_eq!(read(&[]).unwrap().trusted_proxies.to_string(), "loopback");
    }
}
