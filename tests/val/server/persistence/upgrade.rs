//! Matches that another build left unfinished. `tests/data/released/README.md` describes the fixture.

use super::{Player, finish_match, number, on_virtual_clock, round_and_wins, start};
use crate::server::backup::back_up;
use crate::server::clock::block_on;
use crate::server::history::execute_sql;
use crate::server::released::fixture;
use serde_json::{Value, json};
use tempfile::TempDir;

/// The players of its private and its main match, as if its server had only just stopped.
fn interrupted_schema_6() -> (TempDir, [Player; 2]) {
    let (data, expected) = fixture("schema-6");
    let just_now = "UPDATE rooms SET used_at = unixepoch(); UPDATE checkpoints SET saved_at = unixepoch()";
    block_on(execute_sql(data.path(), just_now));
    (data, serde_json::from_value(expected["interrupted"].clone()).unwrap())
}

#[test]
fn schema_6_opens_whole() {
    let (data, players) = interrupted_schema_6();
    let server = start(data.path());
    for player in players {
        let mut client = player.join(&server);
        assert_eq!((client.seat(), round_and_wins(&mut client)), (Some(0), (2, 1)), "{}", player.page);
    }
}

#[test]
fn a_backup_of_running_matches_restores_them_while_their_first_server_is_still_alive() {
    let ((data, players), restored) = (interrupted_schema_6(), TempDir::new().unwrap());
    let original = start(data.path());
    let mut playing = players.each_ref().map(|player| player.join(&original));
    assert_eq!(playing.each_mut().map(|client| client.seat()), [Some(0); 2]);
    back_up(data.path(), &restored.path().join("val.sqlite"), &[]).unwrap();
    let server = start(restored.path());
    for player in players {
        let mut client = player.join(&server);
        assert_eq!((client.seat(), round_and_wins(&mut client)), (Some(0), (2, 1)), "{}", player.page);
    }
}

#[test]
fn a_replay_that_spans_two_builds_keeps_each_ones_frames_with_its_field_table() {
    let (data, [host, _]) = interrupted_schema_6();
    block_on(execute_sql(data.path(), r#"UPDATE frame_tables SET fields = '["another build"]'"#));
    let earlier_bytes =
        number(data.path(), "SELECT replay_bytes FROM checkpoints JOIN rooms ON code = room WHERE kind = 'private'");
    let replay = on_virtual_clock(data.path(), 1, move |http, clock, _| {
        let id = finish_match(&host, &mut host.join_on(clock, http), http, clock);
        http.get(&format!("/api/matches/{id}/replay")).body
    });

    let header_end = replay.iter().position(|&byte| byte == b'\n').unwrap();
    let header: Value = serde_json::from_slice(&replay[..header_end]).unwrap();
    assert_eq!(header["earlier"], json!([{ "frame": ["another build"], "bytes": earlier_bytes }]));
    let mut later = crate::replay::frames(&replay[header_end + 1 + earlier_bytes as usize..]);
    assert_eq!((&header["rounds"][0]["number"], later.next().unwrap().board.round.number), (&json!(1), 2));
}
