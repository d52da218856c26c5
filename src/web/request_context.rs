//! What a request's headers say about its sender: session, address, scheme, and whether it is one of val's own pages.

use super::headers::{forwarded_parameter, items};
use super::metrics::RefusalKind;
use super::proxy::Trust;
use super::reply::{HttpError, Reply, WithHeader};
use super::tls::OverTls;
use super::{AppState, session};
use crate::engine::client_address::ClientAddress;
use hyper::{HeaderMap, Request, StatusCode, header};
use serde::Deserialize;
use std::net::IpAddr;
use url::{Host, Url};

const CROSS_ORIGIN_MESSAGE: &str = "The server cannot tell that this request came from one of its own pages. \
    Allow cookies and reload. If this is your server, have its proxy pass on the Host header, or set FORGE_APP_URL.";

pub struct RequestContext<'a> {
    app: &'a AppState,
    peer: IpAddr,
    headers: &'a HeaderMap,
    query: &'a str,
    /// It came over val's own TLS, and not a proxy's.
    is_tls: bool,
    pub client: ClientAddress,
}

impl<'a> RequestContext<'a> {
    pub(super) fn new(app: &'a AppState, peer: IpAddr, request: &'a Request<()>) -> Self {
        let (headers, query) = (request.headers(), request.uri().query().unwrap_or_default());
        let is_tls = request.extensions().get::<OverTls>().is_some();
        Self { app, peer, headers, query, is_tls, client: app.proxies.client_address(peer, headers) }
    }

    pub fn session(&self) -> Option<u128> {
        session::read(self.headers)
    }

    /// See [`session::player_id`].
    pub fn player_id(&self) -> Option<u128> {
        self.session().map(session::player_id)
    }

    pub fn session_or_new(&self) -> u128 {
        self.session().unwrap_or_else(session::generate)
    }

    /// Sets `session` as the browser's cookie.
    pub fn with_session_cookie(&self, session: u128, reply: Reply) -> Reply {
        reply.with(header::SET_COOKIE, &session::cookie(session, self.is_https()))
    }

    /// What per-address limits count the sender by. With `None`, no such limit applies.
    pub fn address(&self) -> Option<ClientAddress> {
        self.client.known()
    }

    /// The start of an absolute link to this server, with no final slash.
    pub fn site_url(&self) -> Option<String> {
        let scheme = if self.is_https() { "https" } else { "http" };
        // The host's own browser may be at `localhost`, which is no use in a link.
        let domain = || self.app.https.as_ref().filter(|_| !self.is_tls).map(|https| https.url());
        let url = self.app.config.public_url.clone().or_else(domain).or_else(|| self.requested_urls(scheme).next())?;
        Some(url.origin().ascii_serialization())
    }

    /// Cross-site request forgery (CSRF) protection, for sockets and for requests that create something.
    ///
    /// A proxy may rewrite `Host`, and browsers leave `Sec-Fetch-Site` out of plain HTTP and, in Chrome, out of socket
    /// handshakes. So val's pages also send a token, which works whatever the proxy does.
    pub fn require_same_origin(&self) -> Result<(), HttpError> {
        let origin = self.header("origin");
        let is_allowed = match self.header("sec-fetch-site") {
            Some("same-origin" | "none") => true,
            Some(_) => origin.and_then(|origin| Url::parse(origin).ok()).is_some_and(|url| self.is_public_url(&url)),
            // Programs send neither header.
            None => origin.is_none_or(|origin| self.is_own_page(origin)),
        };
        self.allow_if(is_allowed).inspect_err(|_| self.app.metrics.refuse(RefusalKind::ForeignOrigin))
    }

    /// The same verdict for the plain GET with which a page asks why its handshake failed. That has no `Origin`.
    pub fn require_same_origin_referrer(&self) -> Result<(), HttpError> {
        self.allow_if(self.header("referer").is_none_or(|page| self.is_own_page(page)))
    }

    fn allow_if(&self, is_same_origin: bool) -> Result<(), HttpError> {
        if is_same_origin || self.has_csrf_token() {
            return Ok(());
        }
        Err(HttpError::new(StatusCode::FORBIDDEN, CROSS_ORIGIN_MESSAGE))
    }

    fn has_csrf_token(&self) -> bool {
        #[derive(Deserialize)]
        struct Query {
            csrf: String,
        }
        let Ok(Query { csrf }) = serde_urlencoded::from_str(self.query) else { return false };
        self.session().is_some_and(|session| session::csrf_token(session) == csrf)
    }

    fn is_own_page(&self, page: &str) -> bool {
        let Ok(page) = Url::parse(page) else { return false };
        if self.is_public_url(&page) {
            return true;
        }
        // Anyone on the network can tamper with a plain HTTP page, so it gets no access to the HTTPS site.
        if page.scheme() != "https" && (page.scheme() != "http" || self.is_https_host()) {
            return false;
        }
        // A proxy may pass on the name without its port, as nginx's `$host` does.
        let may_lack_port = self.app.config.public_url.is_none()
            && (self.app.proxies.trust(self.peer) == Trust::Listed || self.client.unlisted_proxy.is_some());
        self.requested_urls(page.scheme()).any(|requested| {
            let same_port = requested.port() == page.port() || may_lack_port && requested.port().is_none();
            same_port && requested.host() == page.host()
        })
    }

    fn is_public_url(&self, url: &Url) -> bool {
        self.app.config.public_url.as_ref().is_some_and(|public| public.origin() == url.origin())
    }

    /// Whether the cookie can be `Secure`. Over plain HTTP a browser would drop it, and the seat with it.
    fn is_https(&self) -> bool {
        let has_https_url = self.app.config.public_url.as_ref().is_some_and(|public| public.scheme() == "https");
        // A proxy that says nothing names its upstream in `Host`.
        let names_upstream = || self.requested_urls("http").next().is_some_and(|url| is_loopback(&url));
        self.is_https_host() || has_https_url && self.forwarded_scheme().is_none() && names_upstream()
    }

    /// Whether the connection or the headers show that the browser used HTTPS.
    fn is_https_host(&self) -> bool {
        match self.forwarded_scheme() {
            _ if self.is_tls => true,
            Some(scheme) => scheme.eq_ignore_ascii_case("https") || scheme.eq_ignore_ascii_case("wss"),
            None => self.requested_urls("https").any(|url| self.is_public_url(&url)),
        }
    }

    fn forwarded_scheme(&self) -> Option<&'a str> {
        let mut schemes = items(self.headers, "x-forwarded-proto").chain(forwarded_parameter(self.headers, "proto"));
        schemes.find(|scheme| !scheme.is_empty()).filter(|_| self.app.proxies.is_proxied(self.peer, self.headers))
    }

    /// The addresses that the browser may have asked for, likeliest first. These headers are believed from any peer:
    /// another site's page cannot set them, and a program that forges them misleads only itself.
    fn requested_urls(&self, scheme: &str) -> impl Iterator<Item = Url> {
        let hosts = items(self.headers, "x-forwarded-host")
            .chain(forwarded_parameter(self.headers, "host"))
            .chain(items(self.headers, "host"));
        hosts.filter_map(move |host| Url::parse(&format!("{scheme}://{host}")).ok())
    }

    fn header(&self, name: &str) -> Option<&'a str> {
        self.headers.get(name).map(|value| value.to_str().unwrap_or_default())
    }
}

fn is_loopback(url: &Url) -> bool {
    url.host().is_some_and(|host| match host {
        Host::Domain(name) => name == "localhost",
        Host::Ipv4(address) => address.is_loopback(),
        Host::Ipv6(address) => address.is_loopback(),
    })
}
