//! Finds the address that per-address limits count a client by, behind reverse proxies or not.

use super::headers::{forwarded_parameter, items};
use crate::config::{Config, TrustedProxies};
use crate::engine::client_address::ClientAddress;
use hyper::HeaderMap;
use hyper::header::HeaderName;
use ipnet::{Ipv4Net, Ipv6Net};
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};
use std::sync::Once;
use tracing::warn;

/// A request with any of these has passed through a proxy.
const PROXY_HEADERS: [&str; 5] = ["x-forwarded-for", "x-forwarded-host", "x-forwarded-proto", "forwarded", "x-real-ip"];
/// RFC 6598. Tailscale and some hosting platforms use it as a private network.
const SHARED_ADDRESS_SPACE: Ipv4Net = Ipv4Net::new_assert(Ipv4Addr::new(100, 64, 0, 0), 10);
/// RFC 6052. Each of its addresses is a different IPv4 client.
const NAT64: Ipv6Net = Ipv6Net::new_assert(Ipv6Addr::new(0x64, 0xff9b, 0, 0, 0, 0, 0, 0), 96);

/// How far a peer's forwarding headers are believed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trust {
    /// It is in `VAL_TRUSTED_PROXIES`.
    Listed,
    /// It is on a private network: probably the host's proxy, but perhaps a player who forges headers.
    Private,
    None,
}

pub struct ProxyPolicy {
    trusted: TrustedProxies,
    client_ip_header: Option<HeaderName>,
    missing_address_warning: Once,
    unlisted_proxy_warning: Once,
}

impl ProxyPolicy {
    pub fn new(config: &Config) -> Self {
        Self {
            trusted: config.trusted_proxies.clone(),
            client_ip_header: config.client_ip_header.clone(),
            missing_address_warning: Once::new(),
            unlisted_proxy_warning: Once::new(),
        }
    }

    pub fn trust(&self, peer: IpAddr) -> Trust {
        if self.trusted.contains(peer) {
            Trust::Listed
        } else if self.trusted.allows_unlisted && is_private(peer) {
            Trust::Private
        } else {
            Trust::None
        }
    }

    /// Whether the request came through a proxy whose headers are believed.
    pub fn is_proxied(&self, peer: IpAddr, headers: &HeaderMap) -> bool {
        let has_proxy_header = || {
            PROXY_HEADERS.iter().any(|&name| headers.contains_key(name))
                || self.client_ip_header.as_ref().is_some_and(|name| headers.contains_key(name))
        };
        match self.trust(peer) {
            // A loopback peer may also be the host's own browser.
            Trust::Listed => !peer.is_loopback() || has_proxy_header() || headers.contains_key("via"),
            Trust::Private => has_proxy_header(),
            Trust::None => false,
        }
    }

    /// The peer itself, as it is counted before it has sent a request.
    pub fn peer_address(&self, peer: IpAddr) -> ClientAddress {
        ClientAddress { ip: (self.trust(peer) != Trust::Listed).then(|| subscriber(peer)), unlisted_proxy: None }
    }

    pub fn client_address(&self, peer: IpAddr, headers: &HeaderMap) -> ClientAddress {
        if !self.is_proxied(peer, headers) {
            return self.peer_address(peer);
        }
        let entries = self.forwarded_entries(headers);
        if entries.is_empty() {
            self.warn_of_missing_address();
        }
        // Stop at the first entry that is not an address: anything to its left may be forged.
        let hops = entries.into_iter().rev().map_while(parse_hop);
        let hops: Vec<IpAddr> = hops.filter(|&hop| !self.trusted.contains(hop)).collect();
        if self.trust(peer) == Trust::Listed {
            return ClientAddress { ip: hops.first().copied().map(subscriber), unlisted_proxy: None };
        }
        // Private hops that lie before a public one are more of the host's proxies, such as a load balancer.
        let client = hops.iter().position(|&hop| !is_private(hop) && !hop.is_loopback()).unwrap_or(0);
        self.warn_of_unlisted_proxy(peer, &hops[..client]);
        ClientAddress { ip: hops.get(client).copied().map(subscriber), unlisted_proxy: Some(subscriber(peer)) }
    }

    /// The entries of the one header that names the client. The nearest proxy wrote the last.
    fn forwarded_entries<'a>(&self, headers: &'a HeaderMap) -> Vec<&'a str> {
        match &self.client_ip_header {
            Some(name) => items(headers, name).collect(),
            None if headers.contains_key("x-forwarded-for") => items(headers, "x-forwarded-for").collect(),
            None if headers.contains_key("x-real-ip") => items(headers, "x-real-ip").collect(),
            None => forwarded_parameter(headers, "for").collect(),
        }
    }

    fn warn_of_missing_address(&self) {
        let header = self.client_ip_header.as_ref().map_or("X-Forwarded-For", HeaderName::as_str);
        self.missing_address_warning
            .call_once(|| warn!("a proxy sends no {header}, so its visitors have no per-address limit"));
    }

    fn warn_of_unlisted_proxy(&self, peer: IpAddr, proxies_before_it: &[IpAddr]) {
        self.unlisted_proxy_warning.call_once(|| {
            let mut trusted = self.trusted.clone();
            trusted.networks.extend([peer].iter().chain(proxies_before_it).map(|&proxy| ipnet::IpNet::from(proxy)));
            warn!(
                "an unlisted proxy forwards visitors, so they share one team in the public match; \
                 if the proxy is yours, set VAL_TRUSTED_PROXIES={trusted}"
            );
        });
    }
}

fn is_private(address: IpAddr) -> bool {
    match address {
        IpAddr::V4(address) => {
            address.is_private() || address.is_link_local() || SHARED_ADDRESS_SPACE.contains(&address)
        }
        IpAddr::V6(address) => address.is_unique_local() || address.is_unicast_link_local(),
    }
}

/// One subscriber has a whole public IPv6 /64. A private /64 is a LAN, whose machines count apart as they do in IPv4.
fn subscriber(address: IpAddr) -> IpAddr {
    match address {
        IpAddr::V6(v6) if !is_private(address) && !NAT64.contains(&v6) => Ipv6Net::new_assert(v6, 64).network().into(),
        _ => address,
    }
}

/// Proxies may add a port, brackets or an IPv6 zone.
fn parse_hop(entry: &str) -> Option<IpAddr> {
    let with_port = entry.parse::<SocketAddr>().map(|address| address.ip());
    let bare = entry.trim_start_matches('[').split([']', '%']).next()?;
    with_port.or_else(|_| bare.parse()).ok().map(|address| address.to_canonical())
}

#[cfg(test)]
mod tests {
    use super::*;

    type Pairs<'a> = &'a [(&'static str, &'a str)];

    /// The client's address, and after `via` the unlisted proxy.
    fn resolve(variables: Pairs, peer: &str, headers: Pairs) -> String {
        let variable = |name: &str| variables.iter().find(|pair| pair.0 == name).map(|pair| pair.1.into());
        let headers = headers.iter().map(|&(name, value)| (HeaderName::from_static(name), value.parse().unwrap()));
        let policy = ProxyPolicy::new(&Config::read(variable).unwrap());
        let ClientAddress { ip, unlisted_proxy } = policy.client_address(peer.parse().unwrap(), &headers.collect());
        let via = unlisted_proxy.map(|proxy| format!(" via {proxy}")).unwrap_or_default();
        ip.map_or_else(|| "nobody".to_owned(), |ip| ip.to_string()) + &via
    }

    #[test]
    fn a_lan_counts_by_machine_and_a_public_ipv6_subscriber_by_prefix() {
        for peer in ["192.168.1.5", "fe80::1:2", "fd12:3456::7", "64:ff9b::cb00:7107", "203.0.113.7"] {
            assert_eq!(resolve(&[], peer, &[]), peer);
            assert_eq!(resolve(&[], "127.0.0.1", &[("x-forwarded-for", peer)]), peer);
        }
        assert_eq!(resolve(&[], "2001:db8:1:2:3:4:5:6", &[]), "2001:db8:1:2::");
    }

    #[test]
    fn a_private_peer_is_believed_but_marked_until_it_is_listed() {
        let headers = [("x-forwarded-for", "198.51.100.1, 203.0.113.7")];
        for peer in ["10.0.0.2", "172.17.0.1", "192.168.1.5", "100.64.0.3", "169.254.1.1", "fdaa::3", "fe80::3"] {
            let with_list = |list| resolve(&[("VAL_TRUSTED_PROXIES", list)], peer, &headers);
            assert_eq!(with_list(""), format!("203.0.113.7 via {peer}"));
            assert_eq!(with_list("10.9.9.9"), format!("203.0.113.7 via {peer}"));
            assert_eq!(with_list(peer), "203.0.113.7");
            assert_eq!([with_list("none"), with_list("loopback,none")], [peer, peer]);
        }
        assert_eq!(resolve(&[], "192.0.2.9", &headers), "192.0.2.9");
    }

    #[test]
    fn only_an_unlisted_chain_is_followed_past_private_hops() {
        let chain = [("x-forwarded-for", "203.0.113.7, 10.0.0.9")];
        assert_eq!(resolve(&[], "10.0.0.2", &chain), "203.0.113.7 via 10.0.0.2");
        assert_eq!(resolve(&[], "127.0.0.1", &chain), "10.0.0.9");
        assert_eq!(resolve(&[], "10.0.0.2", &[("x-forwarded-for", "192.168.1.5")]), "192.168.1.5 via 10.0.0.2");
        assert_eq!(resolve(&[], "10.0.0.2", &[("x-forwarded-proto", "https")]), "nobody via 10.0.0.2");
    }

    #[test]
    fn each_usual_header_and_spelling_names_the_client() {
        for (name, value, client) in [
            ("x-real-ip", "203.0.113.7", "203.0.113.7"),
            ("forwarded", "for=198.51.100.1, proto=https;For=\"203.0.113.7:4711\"", "203.0.113.7"),
            ("forwarded", "for=\"[2001:db8::1]\"", "2001:db8::"),
            ("forwarded", "for=198.51.100.1, proto=https", "nobody"),
            ("x-forwarded-for", "fe80::1%eth0", "fe80::1"),
            ("x-forwarded-for", "[2001:db8::1]:443", "2001:db8::"),
            ("x-forwarded-for", "203.0.113.7, unknown", "nobody"),
        ] {
            assert_eq!(resolve(&[], "127.0.0.1", &[(name, value)]), client, "{value}");
        }
    }

    #[test]
    fn the_configured_header_replaces_the_others() {
        let variables = [("VAL_CLIENT_IP_HEADER", "CF-Connecting-IP")];
        let headers = [("x-forwarded-for", "198.51.100.1"), ("cf-connecting-ip", "203.0.113.7")];
        assert_eq!(resolve(&variables, "127.0.0.1", &headers), "203.0.113.7");
        assert_eq!(resolve(&variables, "10.0.0.2", &headers[1..]), "203.0.113.7 via 10.0.0.2");
        assert_eq!(resolve(&variables, "192.0.2.9", &headers), "192.0.2.9");
        assert_eq!(resolve(&variables, "127.0.0.1", &headers[..1]), "nobody");
        assert_eq!(resolve(&[], "127.0.0.1", &headers), "198.51.100.1");
    }
}
