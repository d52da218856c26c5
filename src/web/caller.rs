//! Who is asking, and through what. Forwarding headers count only from a trusted proxy.

use super::reply::{Reply, WithHeader};
use super::session;
use crate::config::{Config, Origin};
use hyper::http::uri::Authority;
use hyper::{HeaderMap, header};
use std::net::{IpAddr, Ipv6Addr, SocketAddr};
use std::sync::Once;
use tracing::warn;

const FORWARDED_FOR: &str = "x-forwarded-for";
const FORWARDED_HOST: &str = "x-forwarded-host";
const FORWARDED_PROTO: &str = "x-forwarded-proto";

pub struct Caller<'a> {
    config: &'a Config,
    peer: IpAddr,
    headers: &'a HeaderMap,
}

impl<'a> Caller<'a> {
    pub fn new(config: &'a Config, peer: IpAddr, headers: &'a HeaderMap) -> Self {
        Self { config, peer: peer.to_canonical(), headers }
    }

    pub fn session(&self) -> Option<u128> {
        session::read(self.headers)
    }

    pub fn session_or_fresh(&self) -> u128 {
        self.session().unwrap_or_else(session::fresh)
    }

    /// Has the browser keep `session` as its cookie.
    pub fn remember(&self, session: u128, reply: Reply) -> Reply {
        reply.with(header::SET_COOKIE, &session::cookie(session, self.is_secure()))
    }

    /// The peer, or behind trusted proxies the nearest hop that is not one of them. `None` when they forward no such
    /// hop: they would otherwise all count as one visitor.
    pub fn address(&self) -> Option<IpAddr> {
        if let Some(address) = direct_address(self.config, self.peer) {
            return Some(address);
        }
        self.warn_of_a_silent_proxy();
        // What lies beyond an unreadable hop is hearsay.
        items(self.headers, FORWARDED_FOR).rev().map_while(hop).find_map(|hop| direct_address(self.config, hop))
    }

    pub fn is_secure(&self) -> bool {
        self.config.public.as_ref().is_some_and(|public| public.secure)
            || self.forwarded(FORWARDED_PROTO).is_some_and(|scheme| scheme.eq_ignore_ascii_case("https"))
    }

    /// Whether another site's page made this request. Programs send no `Origin`, and are welcome.
    pub fn is_foreign(&self) -> bool {
        let Some(origin) = self.headers.get("origin") else { return false };
        !origin.to_str().ok().and_then(Origin::parse).is_some_and(|origin| self.is_own(&origin))
    }

    /// Where links to this server begin, with no final slash.
    pub fn site_url(&self) -> Option<String> {
        let scheme = if self.is_secure() { "https" } else { "http" };
        self.config
            .public
            .as_ref()
            .map(Origin::to_string)
            .or_else(|| Some(format!("{scheme}://{}", self.asked_host()?)))
    }

    fn asked_host(&self) -> Option<Authority> {
        self.forwarded(FORWARDED_HOST).or_else(|| items(self.headers, "host").next())?.parse().ok()
    }

    fn is_own(&self, origin: &Origin) -> bool {
        if self.config.public.as_ref() == Some(origin) {
            return true;
        }
        let Some(asked) = self.asked_host() else { return false };
        let same_port = match asked.port_u16() {
            Some(port) => port == origin.port,
            None if self.config.public.is_some() => false,
            // A proxy may pass on the name without the port, as nginx's `$host` does.
            None => self.trusts(self.peer) || origin.port == 80,
        };
        same_port && asked.host().eq_ignore_ascii_case(&origin.host)
    }

    fn trusts(&self, address: IpAddr) -> bool {
        direct_address(self.config, address).is_none()
    }

    /// What the proxy nearest the browser said.
    fn forwarded(&self, name: &'static str) -> Option<&'a str> {
        items(self.headers, name).next().filter(|_| self.trusts(self.peer))
    }

    fn warn_of_a_silent_proxy(&self) {
        static ONCE: Once = Once::new();
        let is_proxy = !self.peer.is_loopback()
            || [FORWARDED_HOST, FORWARDED_PROTO, "forwarded", "via"]
                .iter()
                .any(|&name| self.headers.contains_key(name));
        if is_proxy && !self.headers.contains_key(FORWARDED_FOR) {
            ONCE.call_once(|| warn!("a proxy sends no X-Forwarded-For, so its visitors have no per-address limit"));
        }
    }
}

/// What the per-address limits count `peer` as, unless it is a trusted proxy. One IPv6 subscriber has a whole /64.
pub fn direct_address(config: &Config, peer: IpAddr) -> Option<IpAddr> {
    match peer.to_canonical() {
        peer if config.trusted_proxies.iter().any(|network| network.contains(&peer)) => None,
        IpAddr::V6(peer) => Some(Ipv6Addr::from_bits(peer.to_bits() >> 64 << 64).into()),
        peer => Some(peer),
    }
}

/// The items of a comma-separated header, over all its lines. One that is not text is empty, and spoils no other.
pub fn items<'a>(headers: &'a HeaderMap, name: &'static str) -> impl DoubleEndedIterator<Item = &'a str> {
    let items = headers.get_all(name).into_iter().flat_map(|line| line.as_bytes().split(|&byte| byte == b','));
    items.map(|item| str::from_utf8(item).unwrap_or_default().trim())
}

/// Some proxies add the port.
fn hop(text: &str) -> Option<IpAddr> {
    let address = text.parse().or_else(|_| text.parse().map(|with_port: SocketAddr| with_port.ip()));
    address.ok()
}
