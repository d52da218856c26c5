//! val's own pages may open sockets and create things whatever a proxy does to headers. Other sites' pages may not.

use super::client::{Client, JSON};
use super::harness::{Pairs, Server};
use std::io::{Read, Write};
use std::net::TcpStream;

const NO_TRUSTED_PROXY: Pairs = &[("VAL_TRUSTED_PROXIES", "none"), ("VAL_ROOMS_PER_ADDRESS", "100")];
const ORIGIN: (&str, &str) = ("origin", "https://play.example");
const UPSTREAM_HOST: (&str, &str) = ("host", "val:8080");

/// The status of a request with exactly these headers. The test's client libraries would choose `Host` themselves.
fn status(server: &Server, request: &str, headers: Pairs) -> u16 {
    let mut stream = TcpStream::connect(server.address).unwrap();
    let lines: String = headers.iter().map(|(name, value)| format!("{name}: {value}\r\n")).collect();
    write!(stream, "{request} HTTP/1.1\r\n{lines}\r\n").unwrap();
    let mut status_line = [0; "HTTP/1.1 200".len()];
    stream.read_exact(&mut status_line).unwrap();
    str::from_utf8(&status_line["HTTP/1.1 ".len()..]).unwrap().parse().unwrap()
}

/// Tries every protected route, and fails if they disagree.
fn is_allowed_with(server: &Server, query: &str, headers: Pairs) -> bool {
    let handshake = [
        ("connection", "upgrade"),
        ("upgrade", "websocket"),
        ("sec-websocket-version", "13"),
        ("sec-websocket-key", "AAAAAAAAAAAAAAAAAAAAAA=="),
    ];
    let statuses = [
        status(server, &format!("GET /ws{query}"), &[headers, &handshake].concat()),
        status(server, &format!("POST /r{query}"), headers),
        status(server, &format!("POST /api/rooms{query}"), headers),
        status(server, &format!("POST /api/wars/games{query}"), headers),
    ];
    assert!(statuses == [101, 303, 200, 200] || statuses == [403; 4], "{statuses:?} for {headers:?}");
    statuses[0] == 101
}

fn is_allowed(server: &Server, headers: Pairs) -> bool {
    is_allowed_with(server, "", headers)
}

#[test]
fn an_own_page_is_allowed_through_any_proxy() {
    let cases: [Pairs; 8] = [
        &[ORIGIN, ("host", "play.example")],
        &[ORIGIN, ("host", "PLAY.example:443")],
        &[ORIGIN, UPSTREAM_HOST, ("x-forwarded-host", "play.example, inner.example")],
        &[ORIGIN, ("host", "play.example"), ("x-forwarded-host", "inner.example")],
        &[ORIGIN, UPSTREAM_HOST, ("forwarded", "for=203.0.113.7;host=\"play.example\";proto=https")],
        &[ORIGIN, UPSTREAM_HOST, ("sec-fetch-site", "same-origin")],
        &[("origin", "https://[2001:db8::1]:8443"), ("host", "[2001:db8::1]:8443")],
        &[UPSTREAM_HOST],
    ];
    let server = Server::start(NO_TRUSTED_PROXY);
    for headers in cases {
        assert!(is_allowed(&server, headers), "{headers:?}");
    }
}

#[test]
fn another_sites_page_is_refused() {
    let server = Server::start(NO_TRUSTED_PROXY);
    let (host, cookie) = (("host", "play.example"), server.cookie());
    for origin in ["https://other.example", "https://a.play.example", "https://play.example:8443", "null", ""] {
        assert!(!is_allowed(&server, &[("origin", origin), host, ("cookie", &cookie)]), "{origin}");
    }
    assert!(!is_allowed(&server, &[ORIGIN, ("host", "play.example:8080")]));
    for http in ["cross-site", "same-site"] {
        assert!(!is_allowed(&server, &[("origin", "http://play.example"), host, ("sec-fetch-site", http)]));
    }
    assert_eq!(server.refusals("foreign_origin"), 8.0 * 4.0);
}

#[test]
fn a_trusted_proxy_may_drop_the_port_but_an_http_page_cannot_use_the_https_site() {
    let server = Server::start(&[]);
    let from = |origin| [("origin", origin), ("host", "play.example"), ("x-forwarded-proto", "https")];
    assert!(is_allowed(&server, &from("https://play.example:8443")));
    assert!(!is_allowed(&server, &from("https://other.example:8443")));
    assert!(!is_allowed(&server, &from("http://play.example")));
}

#[test]
fn the_public_url_is_enough_and_the_lan_address_still_works() {
    let server = Server::start(&[("FORGE_APP_URL", "HTTPS://Play.Example:443/")]);
    assert!(is_allowed(&server, &[ORIGIN, UPSTREAM_HOST]));
    assert!(is_allowed(&server, &[("origin", "http://192.168.1.20:8080"), ("host", "192.168.1.20:8080")]));
    for origin in ["http://play.example", "https://play.example:8443"] {
        assert!(!is_allowed(&server, &[("origin", origin), ("host", "play.example")]), "{origin}");
    }
}

#[test]
fn a_pages_token_works_only_with_its_own_cookie() {
    let server = Server::start(&[]);
    for path in ["/", "/wars"] {
        let page = server.get(path);
        let query = format!("?csrf={}", page.between("name=\"csrf-token\" content=\"", "\""));
        let with = |cookie| is_allowed_with(&server, &query, &[ORIGIN, UPSTREAM_HOST, ("cookie", cookie)]);
        let other_cookie = server.cookie();
        assert!(with(page.header("set-cookie").split(';').next().unwrap()));
        assert!(!with(&other_cookie) && !with(""));
    }
}

#[test]
fn a_refused_form_does_not_replace_the_visitors_cookie() {
    let server = Server::start(&[]);
    let page = server.post("/r", &[("origin", "https://other.example")], "");
    assert_eq!((page.status, page.header("set-cookie")), (403, ""));
    assert!(Client::connect(&server, JSON, &[("origin", &format!("http://{}", server.address))]).is_ok());
}
