//! Nothing that a tournament started is left running, however it ends.

use super::{program, tournament};
use crate::server::harness::wait_until;
use rustix::process::{Pid, Signal, kill_process};
use std::process::{Child, Stdio};
use tempfile::TempDir;

/// Each program starts a child, by way of `launcher`, writes both process ids to a file, and goes on to `then`.
fn start(folder: &TempDir, launcher: &str, then: &str, timeout: &str) -> Child {
    let script = format!("{launcher} sleep 600 > /dev/null 2>&1 &\necho $$ $! >> ids\n{then} \"$1\"");
    std::fs::write(folder.path().join("bot.sh"), script).unwrap();
    let mut command = tournament(folder, "sh bot.sh", &["--timeout", timeout]);
    command.current_dir(folder).stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap()
}

fn process_ids(folder: &TempDir) -> Vec<String> {
    let ids = std::fs::read_to_string(folder.path().join("ids")).unwrap_or_default();
    ids.split_whitespace().map(str::to_owned).collect()
}

fn running(folder: &TempDir) -> usize {
    let status = |id: &String| std::fs::read_to_string(format!("/proc/{id}/status")).ok();
    process_ids(folder).iter().filter_map(status).filter(|status| !status.contains("zombie")).count()
}

const NEVER_CONNECT: &str = "wait; echo";

#[test]
fn a_signal_stops_the_programs_and_even_their_daemons() {
    for signal in [Signal::INT, Signal::TERM] {
        let folder = TempDir::new().unwrap();
        let val = start(&folder, "setsid", NEVER_CONNECT, "600");
        wait_until("the programs have started", || running(&folder) == 10);
        kill_process(Pid::from_child(&val), signal).unwrap();
        let output = val.wait_with_output().unwrap();
        assert!(output.stderr.ends_with(b"val: stopped after 0 of 2 matches\n"), "{output:?}");
        assert_eq!((output.status.code(), running(&folder)), (Some(1), 0));
    }
}

#[test]
fn the_programs_do_not_survive_a_tournament_that_is_killed() {
    let folder = TempDir::new().unwrap();
    let mut val = start(&folder, "", NEVER_CONNECT, "600");
    wait_until("the programs have started", || running(&folder) == 10);
    val.kill().unwrap();
    val.wait().unwrap();
    wait_until("the programs have gone", || running(&folder) == 0);
}

#[test]
fn a_program_that_never_connects_is_reported_and_stopped() {
    let folder = TempDir::new().unwrap();
    let errors = String::from_utf8(start(&folder, "", NEVER_CONNECT, "1").wait_with_output().unwrap().stderr).unwrap();
    assert!(errors.contains("val: `sh bot.sh` in seat 0 did not open its socket within 1s"), "{errors}");
    assert_eq!(running(&folder), 0);
}

#[test]
fn nothing_is_left_after_the_last_match() {
    let folder = TempDir::new().unwrap();
    let output = start(&folder, "", &program::command_line("in-order"), "60").wait_with_output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    assert_eq!((process_ids(&folder).len(), running(&folder)), (20, 0));
}
