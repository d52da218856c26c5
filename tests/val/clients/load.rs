//! `val load` against a real server on loopback.

use crate::server::harness::{Server, wait_until};
use serde_json::Value;
use std::process::{Child, Command, Stdio};

fn load(server: &Server, options: &str) -> Child {
    let mut command = Command::new(env!("CARGO_BIN_EXE_val"));
    command.env_clear().args(["load", "--json", "--url", &server.address.to_string()]).args(options.split(' '));
    command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

fn report(load: Child) -> Value {
    let output = load.wait_with_output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    serde_json::from_slice(&output.stdout).unwrap()
}

#[test]
fn players_and_spectators_are_measured_in_live_rounds() {
    let report = report(load(&Server::start(&[]), "--rooms 2 --players 3 --spectators 4 --warm-up 0 --seconds 2"));
    assert_eq!([&report["seats"], &report["spectators"], &report["lost"]], [2 * 3 + 10, 4, 0]);
    for figure in ["frames", "bytes", "commands", "live_share", "gap_p99_ms", "spectator_bytes"] {
        assert!(report[figure].as_f64() > Some(0.0), "{figure} in {report}");
    }
    assert!(report["bodies"].as_f64() >= Some(4.0), "teammates are always in view: {report}");
}

#[test]
fn sockets_that_the_server_drops_are_counted_as_lost() {
    let server = Server::start(&[]);
    let load = load(&server, "--rooms 0 --spectators 1 --warm-up 0 --seconds 3");
    wait_until("everyone is in", || server.status()["spectators"] == 1);
    drop(server);
    let report = report(load);
    assert_eq!(report["lost"], 11);
    assert!(report["first_loss"].is_string());
}

#[test]
fn a_run_is_bounded() {
    let server = Server::start(&[]);
    for options in ["--rooms 1001", "--seconds 3601", "--players 11", "--spectators 10001", "--rooms 0"] {
        assert!(!load(&server, options).wait_with_output().unwrap().status.success(), "{options}");
    }
}
