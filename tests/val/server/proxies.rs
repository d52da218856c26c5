//! Addresses, cookies and idle connections, with and without a proxy in front. The test's own headers play the proxy.

use super::client::{Client, JSON};
use super::clock::{with_private_peer, with_server};
use super::harness::{Pairs, Server, TIMEOUT, wait_until};
use std::io::{Read, Write};
use std::net::TcpStream;
use std::time::Duration;
use tempfile::tempdir;

fn forwarded(server: &Server, hops: &str) -> Client {
    Client::join(server, &[("x-forwarded-for", hops)])
}

fn has_secure_cookie(server: &Server, headers: Pairs) -> bool {
    server.request("GET", "/", headers).header("set-cookie").contains("; Secure")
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
fn an_untrusted_peer_cannot_forward_an_address_or_a_scheme() {
    let server = Server::start(&[("VAL_TRUSTED_PROXIES", "none")]);
    let _first = forwarded(&server, "203.0.113.7");
    assert_eq!(forwarded(&server, "203.0.113.8").hello["watching"], "address");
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
fn the_client_ip_header_replaces_x_forwarded_for() {
    let server = Server::start(&[("VAL_CLIENT_IP_HEADER", " Fly-Client-IP")]);
    let join = |client, hop| Client::join(&server, &[("fly-client-ip", client), ("x-forwarded-for", hop)]);
    let visitors =
        [join("203.0.113.7", "192.0.2.1"), join("203.0.113.8", "192.0.2.1"), join("203.0.113.7", "192.0.2.2")];
    assert_eq!(visitors.each_ref().map(|visitor| visitor.seat().is_some()), [true, true, false]);
}

#[test]
fn players_behind_an_unlisted_private_proxy_share_one_team_and_the_log_says_how_to_list_it() {
    with_private_peer(tempdir().unwrap().path(), |http, clock| {
        let join = |last: u8| clock.connect(http, JSON, &[("x-forwarded-for", &format!("203.0.113.{last}"))]);
        let first = join(1);
        assert_eq!(join(1).hello["watching"], "address");
        // The peer's own address must not be a way onto the other team either.
        let others = [join(2), join(3), join(4), clock.connect(http, JSON, &[])];
        let team = |client: &Client| client.seat().map(|seat| seat / 5);
        assert_eq!(others.each_ref().map(team), [Some(team(&first).unwrap()); 4]);
        assert_eq!(join(5).seat(), None);
        assert_eq!(clock.log().matches("set VAL_TRUSTED_PROXIES=loopback,10.0.0.2\"").count(), 1, "{}", clock.log());
        assert!(!clock.log().contains("203.0.113"));
    });
}

#[test]
fn an_unlisted_proxy_may_open_a_connection_for_every_request() {
    with_private_peer(tempdir().unwrap().path(), |http, _| {
        // More than one address's burst, while the clock stands still.
        for request in 0..1100 {
            let client = format!("203.0.113.{}", request % 2);
            assert_eq!(http.request("GET", "/favicon.ico", &[("x-forwarded-for", &client)]).status, 200);
        }
    });
}

#[test]
fn the_cookie_is_secure_only_when_the_browser_uses_https() {
    let server = Server::start(&[]);
    assert!(has_secure_cookie(&server, &[("x-forwarded-proto", "https")]));
    assert!(has_secure_cookie(&server, &[("forwarded", "for=203.0.113.7;proto=https")]));
    assert!(!has_secure_cookie(&server, &[]));

    let server = Server::start(&[("FORGE_APP_URL", "https://val.example")]);
    assert!(has_secure_cookie(&server, &[("host", "val.example")]));
    assert!(has_secure_cookie(&server, &[]), "a proxy that sends no header at all");
    for lan_address in ["192.168.1.20:8080", "desktop.local:8080", "val.example:8080"] {
        assert!(!has_secure_cookie(&server, &[("host", lan_address)]), "{lan_address}");
    }
    assert!(!has_secure_cookie(&server, &[("host", "val.example"), ("x-forwarded-proto", "http")]));
}

#[test]
fn a_proxys_idle_connection_outlasts_the_proxys_own_timeout_and_a_browsers_does_not() {
    with_server(tempdir().unwrap().path(), |http, clock| {
        let is_answered = |mut stream: &TcpStream, extra_header: &str| {
            let _ = write!(stream, "HEAD /favicon.ico HTTP/1.1\r\nhost: val\r\n{extra_header}\r\n");
            stream.set_read_timeout(Some(TIMEOUT)).unwrap();
            stream.read(&mut [0; 4096]).is_ok_and(|length| length > 0)
        };
        let [browser, proxy] = [(); 2].map(|()| TcpStream::connect(http.address).unwrap());
        let both = || [is_answered(&browser, ""), is_answered(&proxy, "x-forwarded-for: 203.0.113.7\r\n")];
        assert_eq!(both(), [true, true]);
        clock.jump(Duration::from_mins(15));
        assert_eq!(both(), [false, true]);
        clock.jump(Duration::from_mins(17));
        assert_eq!(both(), [false, false]);
    });
}

#[test]
fn a_forged_address_does_not_use_up_its_real_owners_rooms() {
    with_private_peer(tempdir().unwrap().path(), |http, _| {
        // The peer forwards its own address, which then counts apart from its direct requests.
        let create = |headers: Pairs| http.post("/api/rooms", headers, "{}").status;
        let forged = [(); 11].map(|()| create(&[("x-forwarded-for", "10.0.0.2")]));
        assert_eq!((forged[9], forged[10]), (forged[0], 429));
        assert_eq!(create(&[]), forged[0]);
    });
}
