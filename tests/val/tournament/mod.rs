//! `val tournament --exec`, with the real binary and real child programs.

#[cfg(target_os = "linux")]
mod cleanup;
mod program;

use crate::server::harness::{Server, val};
use serde_json::Value;
use std::process::Command;
use tempfile::TempDir;

/// One seed of short matches on a small map. The folder is also the data folder.
fn tournament(folder: &TempDir, exec: &str, more: &[&str]) -> Command {
    let map = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/small-map.txt");
    let mut command = val(folder.path(), &[("PATH", &std::env::var("PATH").unwrap())]);
    command.args(["tournament", "--exec", exec, "hard", "--seeds=1", "--length=short", "--jobs=1", "--map"]);
    command.arg(map).args(more);
    command
}

/// The JSON and standard error of a tournament that ends well.
fn play(folder: &TempDir, behaviour: &str, more: &[&str]) -> (Value, String) {
    let mut command = tournament(folder, &program::command_line(behaviour), more);
    let output = command.args(["--json", "--timeout=60"]).output().unwrap();
    let errors = String::from_utf8(output.stderr).unwrap();
    assert!(output.status.success(), "{errors}");
    (serde_json::from_slice(&output.stdout).unwrap(), errors)
}

fn failure(exec: &str, timeout: &str) -> String {
    let output = tournament(&TempDir::new().unwrap(), exec, &["--timeout", timeout]).output().unwrap();
    let errors = String::from_utf8(output.stderr).unwrap();
    assert_eq!((output.status.code(), output.stdout.len()), (Some(1), 0), "{errors}");
    assert!(!errors.contains(|character: char| character.is_control() && character != '\n'), "{errors:?}");
    errors
}

#[test]
fn the_same_play_gives_the_same_matches_however_the_program_times_its_answers() {
    let folder = TempDir::new().unwrap();
    let (in_order, notes) = play(&folder, "in-order", &[]);
    assert!(notes.contains("stopped acknowledging views"), "it says nothing between rounds: {notes}");
    let (asynchronous, notes) = play(&folder, "asynchronous", &[]);
    assert!(!notes.contains("note:"), "{notes}");
    assert_eq!(in_order, asynchronous);
    let matches = in_order["matches"].as_array().unwrap();
    assert_eq!(matches.iter().map(|row| &row["team"]).collect::<Vec<_>>(), [0, 1]);
    assert!(matches.iter().any(|row| row["kills"][0] != 0), "its commands count: {in_order}");
}

#[test]
fn a_program_that_stands_still_gets_no_help_and_its_replays_are_served() {
    let folder = TempDir::new().unwrap();
    let (report, output) = play(&folder, "idle", &["--replay", "--show-output"]);
    assert_eq!((&report["games"], &report["share"]), (&2.into(), &0.0.into()));
    for seat in 0..10 {
        assert_eq!(output.matches(&format!("seat {seat}: hello to seat {seat}\n")).count(), 1, "{output}");
        assert!(output.contains(&format!("seat {seat}: result")), "{output}");
    }
    assert!(output.contains("not_the_maker") && output.contains("teams_locked"), "{output}");

    let server = Server::run(val(folder.path(), &[]));
    for row in report["matches"].as_array().unwrap() {
        assert_eq!(row["kills"][0], 0);
        let path = &row["replay"].as_str().unwrap()["http://localhost:0".len()..];
        assert_eq!(server.get(path).status, 200);
        assert!(server.get(&format!("/api{path}")).body.starts_with(br#"{"format":"val replay""#));
        let result = server.get(&format!("/api{}", path.trim_end_matches("/replay"))).json();
        assert_eq!((&result["map"], &result["private"]), (&"Yard".into(), &true.into()));
        assert_eq!(result["team_names"][result["winner"].as_u64().unwrap() as usize], "Bots: hard");
    }
}

#[test]
fn a_program_that_reconnects_keeps_its_seat() {
    let (_, output) = play(&TempDir::new().unwrap(), "reconnect", &["--show-output"]);
    assert_eq!(output.matches("seat 2: hello to seat 2").count(), 2, "{output}");
}

#[test]
fn a_failing_program_is_reported_by_name_and_seat_with_its_last_output() {
    let cases = [
        ("crash", "60", "crashed (exit"),
        ("quit", "60", "exited before the match was over"),
        ("nonsense", "60", "sent a message that cannot be read: unknown variant `[2Jdance`"),
        ("flood", "60", "sent more than 1,000 messages"),
        ("hang", "5", "hung: it did not answer a view within 5s"),
        ("mute", "5", "hung: it sent nothing through 45 s of game time"),
    ];
    std::thread::scope(|scope| {
        for (behaviour, timeout, what) in cases {
            scope.spawn(move || {
                let exec = program::command_line(behaviour);
                let errors = failure(&exec, timeout);
                assert!(errors.contains(&format!("val: `{exec}` in seat 2 {what}")), "{errors}");
                assert!(errors.contains("| ]0;titlelast words"), "{errors}");
            });
        }
    });
}

#[test]
fn a_program_that_cannot_start_is_reported() {
    let errors = failure("./no-such-bot --fast", "60");
    assert!(errors.contains("val: `./no-such-bot --fast` in seat 0 cannot be started: "), "{errors}");
}

#[test]
fn options_that_do_not_go_together_are_explained() {
    for (arguments, help) in [
        (&["easy"][..], "<B>"),
        (&["--exec", "bot", "easy", "hard"], "cannot be used with"),
        (&["easy", "hard", "--replay"], "cannot be used with"),
        (&["--exec", "bot 'one", "easy"], "a quote is not closed"),
    ] {
        let output = val(TempDir::new().unwrap().path(), &[]).arg("tournament").args(arguments).output().unwrap();
        let errors = String::from_utf8(output.stderr).unwrap();
        assert!(!output.status.success() && errors.contains(help), "{errors}");
    }
}
