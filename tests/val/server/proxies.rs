//! Addresses, origins and cookies, with and without a proxy in front. The test's own headers play the proxy.

use super::client::{Client, JSON};
use super::harness::{Pairs, Server, wait_until};

fn forwarded(server: &Server, hops: &str) -> Client {
    Client::join(server, &[("x-forwarded-for", hops)])
}

fn refusal(server: &Server, headers: Pairs) -> Option<u16> {
    Client::connect(server, JSON, headers).err()
}

fn has_secure_cookie(server: &Server, headers: Pairs) -> bool {
    server.ask("GET", "/", headers).header("set-cookie").contains("; Secure")
}

#[test]
fn a_second_visitor_from_one_forwarded_address_is_told_so() {
    let server = Server::start(&[]);
    let first = forwarded(&server, "203.0.113.7");
    assert!(first.seat().is_some());
    for same in ["203.0.113.7", "203.0.113.7:4711", "::ffff:203.0.113.7", "198.51.100.1, 203.0.113.7, 127.0.0.1"] {
        let second = forwarded(&server, same);
        assert_eq!((second.seat(), second.hello["watching"].as_str()), (None, Some("address")), "{same}");
    }
    assert!(forwarded(&server, "203.0.113.7, 203.0.113.8").seat().is_some());
}

#[test]
fn the_limit_and_the_trusted_networks_can_be_set() {
    let server = Server::start(&[("VAL_SEATS_PER_ADDRESS", " 2 "), ("VAL_TRUSTED_PROXIES", "Loopback, 192.0.2.0/24")]);
    let visitors = ["192.0.2.1", "192.0.2.2", "192.0.2.3"].map(|hop| forwarded(&server, &format!("2001:db8::1,{hop}")));
    assert_eq!(visitors.each_ref().map(|visitor| visitor.seat().is_some()), [true, true, false]);
}

#[test]
fn an_untrusted_peer_is_believed_in_nothing() {
    let server = Server::start(&[("VAL_TRUSTED_PROXIES", "none")]);
    let _first = forwarded(&server, "203.0.113.7");
    assert_eq!(forwarded(&server, "203.0.113.8").hello["watching"], "address");
    assert_eq!(refusal(&server, &[("origin", "https://val.example"), ("x-forwarded-host", "val.example")]), Some(403));
    assert!(!has_secure_cookie(&server, &[("x-forwarded-proto", "https")]));
}

#[test]
fn a_proxy_that_forwards_no_address_limits_nobody_and_is_logged_once() {
    let server = Server::start(&[]);
    let warnings = || server.log().matches("no X-Forwarded-For").count();
    let _hosts_own_browser = Client::join(&server, &[]);
    assert_eq!(warnings(), 0);
    let visitors = [(); 3].map(|()| Client::join(&server, &[("x-forwarded-proto", "https")]));
    assert!(visitors.iter().all(|visitor| visitor.seat().is_some()));
    wait_until("it is logged", || warnings() > 0);
    assert_eq!(warnings(), 1);
}

#[test]
fn a_socket_from_another_sites_page_is_refused() {
    let server = Server::start(&[]);
    assert_eq!(refusal(&server, &[("origin", &format!("http://{}", server.address))]), None);
    for foreign in ["https://elsewhere.example", "http://127.0.0.1:1", "http://127.0.0.1", "null", ""] {
        assert_eq!(refusal(&server, &[("origin", foreign)]), Some(403), "{foreign}");
    }
}

#[test]
fn behind_https_on_another_port_nothing_needs_setting() {
    let server = Server::start(&[]);
    for host in ["val.example:8443", "VAL.example"] {
        let from = |origin| [("origin", origin), ("x-forwarded-host", host), ("x-forwarded-proto", "https")];
        assert_eq!(refusal(&server, &from("https://val.example:8443")), None);
        assert_eq!(refusal(&server, &from("https://other.example:8443")), Some(403));
    }
    assert!(has_secure_cookie(&server, &[("x-forwarded-proto", "https")]));
    assert!(!has_secure_cookie(&server, &[]));
}

#[test]
fn the_public_address_is_enough_behind_a_proxy_that_says_nothing() {
    let server = Server::start(&[("FORGE_APP_URL", "HTTPS://Val.Example:443/")]);
    assert_eq!(refusal(&server, &[("origin", "https://val.example")]), None);
    assert_eq!(refusal(&server, &[("origin", "http://val.example")]), Some(403));
    assert_eq!(
        refusal(&server, &[("origin", "https://val.example:8443"), ("x-forwarded-host", "val.example")]),
        Some(403)
    );
    assert!(has_secure_cookie(&server, &[]));
}
