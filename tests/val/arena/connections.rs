//! Input buffering, flow control, the two formats, and bandwidth.

use super::harness::*;
use serde_json::json;
use val::engine::geometry::{HALF_TURN, Vec2};
use val::shooter::rules::METRE;

/// How far a lone visitor gets in a second, sending `commands_in(tick)` of `command` each tick.
fn ground_covered(command: Command, commands_in: impl Fn(u32) -> u32) -> i32 {
    let mut game = TestMatch::new();
    game.join(0, 0);
    // The tick of joining brought no command, and so banked one. Spend it.
    (0..12).for_each(|_| game.send(0, Command::default()));
    game.until(|game| game[0].snapshot.link.sequence == 12);
    let start = game[0].snapshot.view.me.position();
    for tick in 0..seconds(1) {
        (0..commands_in(tick)).for_each(|_| game.send(0, command));
        game.run(1);
    }
    game[0].snapshot.view.me.position().distance(start)
}

fn east() -> Command {
    Command { forward: 1, ..Command::default() }
}

#[test]
fn a_long_direction_vector_buys_no_speed() {
    let honest = ground_covered(east(), |_| 1);
    assert!(honest > 5 * METRE);
    assert_eq!(ground_covered(Command { forward: i16::MAX, ..east() }, |_| 1), honest);
}

#[test]
fn flooding_buys_no_speed() {
    assert_eq!(ground_covered(east(), |tick| 6 + u32::from(tick % 4 == 0)), ground_covered(east(), |_| 1));
}

#[test]
fn late_commands_are_all_run_and_none_is_invented() {
    let honest = ground_covered(east(), |tick| u32::from(tick < 48));
    assert_eq!(ground_covered(east(), |tick| if tick < 48 && tick % 8 == 7 { 8 } else { 0 }), honest);
}

#[test]
fn a_press_survives_its_command_being_dropped() {
    let mut game = TestMatch::new();
    game.join(0, 0);
    game.send(0, Command { equip: Some(val::shooter::rules::weapons::Slot::Knife), ..east() });
    (0..100).for_each(|_| game.send(0, east()));
    assert_eq!(game.run(1)[0].snapshot.view.me.weapon.to_string(), "knife");
    assert_eq!(game.run(16)[0].snapshot.link.sequence, 101);
}

#[test]
fn a_reader_that_stops_is_sent_nothing_more_and_catches_up_on_the_board_without_old_sounds() {
    let mut game = TestMatch::new();
    let [stalled, other] = [0, 1].map(|visitor| game.join(visitor, visitor));
    game.run(2).clients[stalled].acknowledges = false;
    let frames = [stalled, other].map(|client| game[client].frames);
    game.run(seconds(90));
    assert!(game[stalled].frames - frames[0] <= 48);
    assert_eq!(game[other].frames - frames[1], seconds(90));

    game.clients[stalled].acknowledges = true;
    game.run(1);
    let deaths =
        |client: usize| game[client].snapshot.view.board.players.iter().map(|player| player.deaths).sum::<u32>();
    assert!(deaths(stalled) > 0 && deaths(stalled) == deaths(other));
    assert_eq!(game[stalled].snapshot.view.board.round, game[other].snapshot.view.board.round);
    assert!(game[stalled].snapshot.view.sounds.len() < 16);
}

#[test]
fn json_carries_the_same_views_as_binary() {
    let mut games = [Format::Binary, Format::Json].map(|format| {
        let mut game = TestMatch::new();
        game.join_as(Visitor { session: None, address: None, unlisted_proxy: None, format });
        game
    });
    for _ in 0..seconds(70) {
        let [binary, json] = games.each_mut().map(|game| game.run(1)[0].snapshot.clone());
        assert_eq!(binary, json);
    }
}

#[test]
fn a_json_command_needs_only_the_fields_that_matter() {
    let mut game = TestMatch::new();
    game.join_as(Visitor { session: None, address: None, unlisted_proxy: None, format: Format::Json });
    let me = game.request(0, json!({"type": "command", "forward": 1, "yaw": HALF_TURN}))[0].snapshot.view.me;
    assert_eq!(me.velocity(), Vec2::new(-58, 0));
}

#[test]
fn a_malformed_message_closes_its_own_connection_and_names_the_cause() {
    let mut game = TestMatch::full();
    game.arena.receive_binary(game[1].id, &[0xff]);
    game.arena.receive_text(game[2].id, &json!({"type": "buy", "item": "é".repeat(200)}).to_string());
    game.request(3, json!({"type": "command", "yaw": 70000}));
    let closed: Vec<_> = game.clients.iter().filter_map(|client| client.closed.clone()).collect();
    assert_eq!(closed.len(), 3);
    for ((code, reason), cause) in closed.iter().zip(["ends early", "unknown variant", "70000"]) {
        assert!(*code == 1007 && reason.contains(cause) && reason.len() <= 123, "{reason}");
    }
}

#[test]
fn a_seat_is_sent_under_1600_bytes_a_second_through_a_whole_match() {
    let mut game = TestMatch::new();
    game.join(0, 0);
    game.until_phase(Phase::Result);
    assert!(game[0].bytes as f64 / game.now.as_secs_f64() < 1600.0);
}

#[test]
fn half_a_second_of_silence_banks_only_eight_steps() {
    let saved_up = ground_covered(east(), |tick| if tick < 32 { 0 } else { 4 });
    assert_eq!(saved_up, ground_covered(east(), |tick| u32::from(tick < 32 + 8)));
}
