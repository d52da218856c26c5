//! Pages, scripts and their headers.

use super::client::Client;
use super::harness::Server;
use serde_json::json;
use sha2::{Digest, Sha256};
use std::io::read_to_string;
use val::shooter::arena::Status;
use val::shooter::rules::round::{Phase, RoundEndReason};
use val::web::RoundBanner;

fn script_path(server: &Server) -> String {
    server.get("/").between("<script type=\"module\" src=\"", "\"").to_owned()
}

#[test]
fn the_script_is_named_for_its_content_as_are_the_page_and_the_hello() {
    let server = Server::start(&[]);
    let path = script_path(&server);
    let script = server.get(&path);
    assert!(script.header("cache-control").contains("immutable"));
    assert!(script.header("content-type").starts_with("text/javascript"));

    let hash: String = Sha256::digest(&script.body)[..8].iter().map(|byte| format!("{byte:02x}")).collect();
    assert_eq!(path, format!("/assets/shooter.{hash}.js"));
    assert_eq!(server.get("/").between("<meta name=\"build\" content=\"", "\""), hash);
    assert_eq!(Client::join(&server, &[]).hello["build"], hash);
}

#[test]
fn the_script_comes_in_the_smallest_encoding_that_is_accepted() {
    let server = Server::start(&[]);
    let path = script_path(&server);
    let plain = server.get(&path);
    let cases = [
        ("gzip, deflate, br, zstd", "br"),
        ("*", "br"),
        ("deflate, GZIP;q=0.5", "gzip"),
        ("br; q=0, *", "gzip"),
        ("gzip;q=0.0", ""),
        ("identity", ""),
    ];
    for (accepted, encoding) in cases {
        let answer = server.request("GET", &path, &[("accept-encoding", accepted)]);
        assert_eq!((answer.header("content-encoding"), answer.header("vary")), (encoding, "Accept-Encoding"));
        let decompressed = match encoding {
            "br" => read_to_string(brotli_decompressor::Decompressor::new(&answer.body[..], 4096)),
            "gzip" => read_to_string(flate2::read::GzDecoder::new(&answer.body[..])),
            _ => read_to_string(&answer.body[..]),
        };
        assert!(decompressed.unwrap() == plain.text(), "{accepted}");
    }
}

#[test]
fn the_page_is_never_cached_and_allows_only_its_own_script_and_style() {
    let server = Server::start(&[]);
    let page = server.get("/");
    assert_eq!(page.header("cache-control"), "no-store");
    let policy = page.header("content-security-policy");
    assert!(policy.contains("default-src 'none'; script-src 'self';") && !policy.contains("unsafe"), "{policy}");
    assert!(policy.contains(&format!("'nonce-{}'", page.between("<style nonce=\"", "\""))));
    assert_ne!(server.get("/").header("content-security-policy"), policy);
}

#[test]
fn each_visitor_gets_a_cookie_of_their_own_and_keeps_it() {
    let server = Server::start(&[]);
    let cookie = server.cookie();
    assert_ne!(server.cookie(), cookie);
    let again = server.request("GET", "/", &[("cookie", &cookie)]);
    assert!(again.header("set-cookie").starts_with(&format!("{cookie}; HttpOnly; SameSite=Lax")));
    let replaced = server.request("GET", "/", &[("cookie", "val_session=1")]);
    assert_eq!(replaced.header("set-cookie").find(';'), Some(cookie.len()));
    assert!(!replaced.header("set-cookie").contains("0000000000000001"));
}

#[test]
fn the_footer_and_health_name_the_release() {
    let ssh = "ssh -t play@val.example <tty>";
    let server =
        Server::start(&[("FORGE_APP_ENV", " Preview"), ("FORGE_APP_COMMIT", "c0ffee"), ("FORGE_APP_SSH", ssh)]);
    let page = server.get("/");
    assert!(page.between("<footer", "</footer>").contains("preview · c0ffee"));
    assert_eq!(page.between("<code>", "</code>"), "ssh -t play@val.example &#60;tty&#62;");
    let health = server.get("/healthz").json();
    assert_eq!((&health["environment"], &health["commit"]), (&json!("preview"), &json!("c0ffee")));

    assert!(!Server::start(&[]).get("/").text().contains("ssh"));
}

#[test]
fn a_wrong_path_method_or_query_is_told_what_is_wrong() {
    let server = Server::start(&[]);
    let compressed = format!("{}.br", script_path(&server));
    let cases = [
        ("GET", "/nowhere", 404),
        ("GET", "/assets/shooter.0000000000000000.js", 404),
        ("GET", "/assets/../Cargo.toml", 404),
        ("GET", &compressed, 404),
        ("DELETE", "/api/matches", 405),
        ("GET", "/ws", 426),
        ("GET", "/ws?format=xml", 400),
        ("GET", "/api/matches?limit=0", 400),
        ("GET", "/api/matches?limit=101", 400),
        ("GET", "/api/matches?before=yesterday", 400),
    ];
    for (method, path, status) in cases {
        let answer = server.request(method, path, &[]);
        assert_eq!((answer.status, answer.text().lines().count()), (status, 1), "{method} {path}");
    }
    assert_eq!(server.request("DELETE", "/", &[]).header("allow"), "GET, HEAD");
}

#[test]
fn head_gives_the_headers_of_get() {
    let server = Server::start(&[]);
    for path in ["/", "/healthz", &script_path(&server)] {
        let head = server.request("HEAD", path, &[]);
        assert_eq!((head.status, head.header("content-length")), (200, &*server.get(path).body.len().to_string()));
    }
}

#[test]
fn the_first_paint_says_who_won_and_why() {
    let words = |phase, outcome, team| {
        let status = Status {
            tick: 9000,
            mode: Default::default(),
            round: 20,
            phase,
            score: [7, 13],
            players: 1,
            spectators: 0,
            outcome,
        };
        RoundBanner::of(&status, team).map(|banner| format!("{}: {} ({})", banner.title, banner.detail, banner.tone))
    };
    let defused = Some((1, RoundEndReason::Defuse));
    assert_eq!(words(Phase::Live, None, Some(0)), None);
    assert_eq!(words(Phase::Over, defused, Some(1)).unwrap(), "Round won: Spike defused (friend)");
    assert_eq!(words(Phase::Over, defused, Some(0)).unwrap(), "Round lost: Spike defused (enemy)");
    assert_eq!(words(Phase::Over, defused, None).unwrap(), "Team 2 won the round: Spike defused (enemy)");
    assert_eq!(words(Phase::Result, defused, Some(1)).unwrap(), "Victory: 13 – 7 (friend)");
    assert_eq!(words(Phase::Result, defused, Some(0)).unwrap(), "Defeat: 7 – 13 (enemy)");
}

#[test]
fn the_hex_games_menu_is_compressed_if_gzip_is_accepted() {
    let server = Server::start(&[]);
    let (plain, compressed) =
        (server.get("/api/wars"), server.request("GET", "/api/wars", &[("accept-encoding", "gzip")]));
    assert!(compressed.header("content-encoding") == "gzip" && compressed.body.len() < plain.body.len() / 3);
    assert!(read_to_string(flate2::read::GzDecoder::new(&compressed.body[..])).unwrap() == plain.text());
}

#[test]
fn the_icon_at_the_usual_path_is_the_one_in_the_page() {
    let server = Server::start(&[]);
    let (icon, page) = (server.get("/favicon.ico"), server.get("/"));
    let inline: Vec<(String, String)> = serde_urlencoded::from_str(page.between("image/svg+xml,", "\"")).unwrap();
    assert_eq!((icon.header("content-type"), icon.text().trim()), ("image/svg+xml", inline[0].0.trim()));
}
