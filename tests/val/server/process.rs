//! Starting and stopping the process: variables, ports, signals and help.

use super::client::Client;
use super::harness::{Pairs, Server, val};
use std::net::TcpListener;
use std::path::Path;
use std::process::Stdio;
use tempfile::tempdir;

/// The one-line error of a server that cannot start.
pub fn startup_error(data: &Path, variables: Pairs) -> String {
    let mut process = val(data, variables).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    // Standard output ends at once with the process, or else names the address that it serves.
    let printed = std::io::Read::read(process.stdout.as_mut().unwrap(), &mut [0]).unwrap();
    if printed > 0 {
        process.kill().unwrap();
    }
    let output = process.wait_with_output().unwrap();
    let message = String::from_utf8(output.stderr).unwrap();
    assert_eq!((output.status.code(), message.lines().count()), (Some(1), 1), "{variables:?}: {message}");
    message
}

#[test]
fn a_bad_variable_ends_with_one_line_that_names_it() {
    let data = tempdir().unwrap();
    let cases = [
        ("PORT", "eighty"),
        ("PORT", "65536"),
        ("HOST", "two\nlines"),
        ("FORGE_APP_URL", "val.example"),
        ("FORGE_APP_URL", "https://val.example:port"),
        ("FORGE_APP_URL", "https://example.org/val"),
        ("FORGE_APP_URL", "https://val.example/?room=1"),
        ("FORGE_APP_URL", "https://me@val.example"),
        ("FORGE_APP_URL", "wss://val.example"),
        ("VAL_CLIENT_IP_HEADER", "X-Real-IP, Fly-Client-IP"),
        ("FORGE_APP_ENV", "staging"),
        ("VAL_SEATS_PER_ADDRESS", "0"),
        ("VAL_TRUSTED_PROXIES", "10.0.0.0/8, 10.0.0.0/33"),
        ("VAL_BOTS", "godlike"),
        ("VAL_CONNECTIONS", "0"),
        ("VAL_LOG", "xml"),
    ];
    for (name, value) in cases {
        let line = startup_error(data.path(), &[(name, value)]);
        assert!(line.contains(name) && line.contains(&format!("{value:?}")), "{line}");
    }
}

#[test]
fn variables_may_be_blank_padded_or_in_any_case() {
    let server =
        Server::start(&[("HOST", " LocalHost "), ("PORT", " 0"), ("VAL_BOTS", "HARD "), ("FORGE_APP_URL", "")]);
    assert_eq!(server.get("/healthz").status, 200);
}

#[test]
fn a_byte_order_mark_before_a_variables_name_or_value_is_ignored() {
    let server = Server::start(&[("\u{feff}FORGE_APP_COMMIT", "c0ffee\r"), ("FORGE_APP_ENV", "\u{feff}preview")]);
    let health = server.get("/healthz").json();
    assert_eq!((health["commit"].as_str(), health["environment"].as_str()), (Some("c0ffee"), Some("preview")));
}

#[test]
fn a_taken_port_is_named() {
    let taken = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = taken.local_addr().unwrap().port().to_string();
    let line = startup_error(tempdir().unwrap().path(), &[("PORT", &port)]);
    assert!(line.contains(&port) && line.contains("in use"), "{line}");
}

#[test]
fn a_data_folder_that_cannot_be_written_is_named() {
    // Permissions would not stop root, but a file in the way does.
    let file = tempfile::NamedTempFile::new().unwrap();
    let folder = file.path().join("data");
    let line = startup_error(&folder, &[]);
    assert!(line.contains(folder.to_str().unwrap()) && line.contains("FORGE_APP_DATA"), "{line}");
}

#[cfg(unix)]
#[test]
fn a_signal_tells_every_socket_and_frees_the_port() {
    for signal in ["TERM", "INT"] {
        let mut server = Server::start(&[]);
        let mut visitor = Client::join(&server, &[]);
        let _never_reads = Client::join(&server, &[]);
        server.signal(signal);
        assert_eq!(visitor.close_code(), 1001);
        assert!(server.exit_status().success());
        assert!(!server.log().contains("ERROR"), "{}", server.log());

        let next = Server::start(&[("PORT", &server.address.port().to_string())]);
        assert_eq!(next.get("/healthz").status, 200);
    }
}

#[test]
fn every_subcommand_gives_its_help_and_the_version() {
    let output = |words: &[String], flag| {
        let output = val(Path::new("unused"), &[]).args(words).arg(flag).output().unwrap();
        assert!(output.status.success(), "{words:?} {flag}");
        String::from_utf8(output.stdout).unwrap()
    };
    let (mut waiting, mut seen) = (vec![Vec::new()], Vec::new());
    while let Some(words) = waiting.pop() {
        assert_eq!(output(&words, "--version"), concat!("val ", env!("CARGO_PKG_VERSION"), "\n"));
        let help = output(&words, "--help");
        assert!(help.contains(&format!("Usage: val {}", words.join(" "))), "{help}");
        let listed = help.lines().skip_while(|&line| line != "Commands:").skip(1);
        let names = listed.map_while(|line| line.split_whitespace().next()).filter(|&name| name != "help");
        waiting.extend(names.map(|name| [&words[..], &[name.to_owned()]].concat()));
        seen.push(words.join(" "));
    }
    assert!(seen.contains(&"wars plan".to_owned()), "{seen:?}");
}
