//! What plain HTTP gets once there is a domain: the authority's challenge, the health check, or a redirect to HTTPS.

use super::Https;
use crate::config::HttpsConfig;
use crate::web::reply::{self, Reply, WithHeader};
use hyper::http::uri::Authority;
use hyper::{Request, StatusCode, header};
use url::Url;

const CHALLENGE_PREFIX: &str = "/.well-known/acme-challenge/";

impl Https {
    /// `None` for a request that the usual routes should answer.
    pub fn answer_plain_http<Body>(&self, request: &Request<Body>) -> Option<Reply> {
        let path = request.uri().path();
        if path == "/healthz" {
            return None;
        }
        let reply = match path.strip_prefix(CHALLENGE_PREFIX) {
            Some(token) => self
                .resolver
                .http_answer(token)
                .map_or_else(reply::not_found, |text| reply::content("text/plain", text)),
            None if self.resolver.certificate().is_none_or(|certificate| certificate.has_expired()) => {
                let why = "This server has no certificate for HTTPS yet. Try again in a minute. If it is yours, its log says why.";
                reply::error(StatusCode::SERVICE_UNAVAILABLE, why)
            }
            None => redirect(&self.config, request),
        };
        // With one request to a connection, the limit on connections is a rate limit on these too.
        Some(reply.with(header::CONNECTION, "close"))
    }
}

/// The name is always the domain, whatever the request asked for.
fn redirect<Body>(config: &HttpsConfig, request: &Request<Body>) -> Reply {
    let host = request.headers().get(header::HOST).and_then(|host| Authority::try_from(host.as_bytes()).ok());
    let mut url = https_url(config, host.and_then(|host| host.port_u16()));
    url.set_path(request.uri().path());
    url.set_query(request.uri().query());
    reply::error(StatusCode::PERMANENT_REDIRECT, "This server uses HTTPS.").with(header::LOCATION, url.as_str())
}

/// The site's address for someone whose plain HTTP request named `requested_port`.
pub fn https_url(config: &HttpsConfig, requested_port: Option<u16>) -> Url {
    // Someone who asked for a port that val does not listen on came through a router or a container's port mapping.
    let is_direct = [config.http_port, config.https_port].contains(&requested_port.unwrap_or(80));
    let port = config.public_port.unwrap_or(if is_direct { config.https_port } else { 443 });
    format!("https://{}:{port}", config.domain).parse().expect("the domain came from a URL")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::config::Config;

    fn location(variables: &[(&str, &str)], host: &str, target: &str) -> String {
        let variables = [variables, &[("VAL_DOMAIN", "a.org")]].concat();
        let config = Config::read(|name| variables.iter().find(|pair| pair.0 == name).map(|pair| pair.1.into()));
        let request = Request::get(target).header("host", host).body(()).unwrap();
        redirect(&config.unwrap().https.unwrap(), &request).headers()["location"].to_str().unwrap().to_owned()
    }

    #[test]
    fn a_redirect_keeps_the_path_and_never_leaves_the_domain() {
        assert_eq!(location(&[], "a.org", "/r/code?name=a%20b"), "https://a.org/r/code?name=a%20b");
        for target in ["//b.org/", "/\\b.org", "http://b.org/", "*", "/é"] {
            assert!(location(&[], "b.org", target).starts_with("https://a.org/"), "{target}");
        }
    }

    #[test]
    fn a_redirect_names_the_port_that_the_visitor_can_reach() {
        let moved = [("VAL_HTTPS_PORT", "8443"), ("VAL_HTTP_PORT", "8000")];
        assert_eq!(location(&moved, "a.org", "/"), "https://a.org/");
        assert_eq!(location(&moved, "a.org:8000", "/"), "https://a.org:8443/");
        assert_eq!(location(&moved, "a.org:8443", "/"), "https://a.org:8443/");
        assert_eq!(location(&moved[..1], "a.org", "/"), "https://a.org:8443/");
        assert_eq!(location(&[moved[0], moved[1], ("VAL_DOMAIN", "a.org:444")], "a.org", "/"), "https://a.org:444/");
    }
}
