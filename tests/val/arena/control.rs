//! Which body a player controls: bot cover, readiness, spectating teammates, and takeovers.

use super::harness::*;
use serde_json::json;
use val::engine::geometry::Vec2;
use val::shooter::rules::METRE;

fn control(game: &TestMatch) -> Control {
    game[0].snapshot.link.control
}

#[test]
fn the_bot_plays_on_until_the_first_key_and_covers_after_3_seconds_of_silence() {
    let mut game = TestMatch::new();
    game.join(0, 0);
    let spawn = game[0].snapshot.view.me.position();
    game.hold(0, Command { yaw: 1234, ..Command::default() }).until_phase(Phase::Live).run(seconds(3));
    assert!(control(&game) == Control::Bot && game[0].snapshot.view.me.position() != spawn);

    assert_eq!(control(game.take_control(0).hold(0, Command::default()).run(seconds(4))), Control::You);
    game.clients[0].command = None;
    assert_eq!(control(game.run(seconds(3) - 1)), Control::You);
    assert_eq!(control(game.run(1)), Control::Bot);
    assert_eq!(control(game.take_control(0)), Control::You);
}

#[test]
fn a_covering_bot_spends_nothing_until_its_visitor_has_been_idle_for_two_rounds() {
    let mut game = TestMatch::new();
    game.join(0, 0);
    let mut spends = || {
        let before = game.until_phase(Phase::Buy).run(4)[0].snapshot.view.me.credits;
        game.until_phase(Phase::Live)[0].snapshot.view.me.credits < before
    };
    assert_eq!([spends(), spends(), spends(), spends()], [false, false, false, true]);
}

#[test]
fn the_buy_phase_is_cut_short_when_everybody_playing_is_ready() {
    let mut game = TestMatch::new();
    let [first, second, _covered] = [0, 1, 2].map(|visitor| game.join(visitor, visitor));
    game.take_control(first).take_control(second).request(first, json!({"type": "ready"})).run(seconds(2));
    assert_eq!((game.arena.status().phase, game[first].snapshot.link.unready), (Phase::Buy, 1));
    assert_eq!(game.request(second, json!({"type": "ready"})).run(seconds(1)).arena.status().phase, Phase::Live);
    assert!(!game.until_phase(Phase::Buy)[first].snapshot.link.ready);
}

#[test]
fn an_agent_can_be_taken_from_a_bot_and_not_from_a_person() {
    let mut game = TestMatch::with_limit(2);
    let [first, _] = [0, 1].map(|cookie| game.join(cookie, 0));
    assert_eq!(
        game.request(first, json!({"type": "agent", "agent": "veil"}))[first].last_refusal(),
        Some("agent_taken")
    );
    assert_eq!(
        game.request(first, json!({"type": "agent", "agent": "rook"}))[first].snapshot.view.me.agent.to_string(),
        "rook"
    );
}

#[test]
fn the_dead_follow_a_teammate_and_may_take_over_that_bot_until_the_round_ends() {
    let mut game = TestMatch::new();
    game.join(0, 0);
    assert_eq!(game.request(0, json!({"type": "take_over"}))[0].last_refusal(), Some("not_dead"));
    game.until(|game| {
        let Snapshot { link, view } = &game[0].snapshot;
        link.can_take_over && view.board.players[..5].iter().filter(|player| player.alive).count() > 2
    });
    let followed = game[0].snapshot.view.me.seat;
    assert!(control(&game) == Control::Dead && (1..5).contains(&followed));
    assert_eq!(game.request(0, json!({"type": "watch", "seat": 7}))[0].last_refusal(), Some("nobody_to_watch"));
    let next = game.request(0, json!({"type": "watch"}))[0].snapshot.view.me.seat;
    assert!(next != followed && next < 5);

    game.request(0, json!({"type": "take_over"})).hold(0, Command { yaw: 4321, ..Command::default() }).run(1);
    let me = game[0].snapshot.view.me;
    assert_eq!((control(&game), me.seat, me.yaw), (Control::You, next, 4321));
    assert_eq!(game.until_phase(Phase::Buy)[0].snapshot.view.me.seat, 0);
}

#[test]
fn a_dead_player_who_reloads_is_still_dead() {
    let mut game = TestMatch::new();
    game.join(0, 0);
    let again = game.until(|game| game[0].snapshot.link.can_take_over).leave(0).join(0, 0);
    assert_eq!(game[again].snapshot.link.control, Control::Dead);
}

#[test]
fn a_bot_carries_the_spike_for_a_hidden_tab_whose_first_frame_back_is_current() {
    let mut game = TestMatch::full();
    game.until_phase(Phase::Live);
    let carries = |client: &Client| client.snapshot.view.spike.carrier.map(|seat| seat as u64) == client.seat();
    let hidden = game.clients.iter().position(carries).expect("an attacker has the spike");
    let teammate =
        (0..10).find(|&teammate| teammate != hidden && game[teammate].team() == game[hidden].team()).unwrap();
    let (seat, start) = (game[hidden].seat().unwrap(), game.take_control(hidden)[hidden].snapshot.view.me.position());

    (game.clients[hidden].command, game.clients[hidden].acknowledges) = (None, false);
    let body = |game: &TestMatch| {
        let body = game[teammate].snapshot.view.bodies.iter().find(|body| body.seat as u64 == seat);
        body.map(|body| Vec2::new(body.x, body.y).distance(start))
    };
    assert!(body(game.run(seconds(2))) < Some(METRE));
    assert!(
        (0..88).filter_map(|_| body(game.run(seconds(1)))).collect::<Vec<_>>()[..15].iter().any(|&it| it > 5 * METRE)
    );

    game.clients[hidden].acknowledges = true;
    let (back, present) = (&game.run(1).clients[hidden].snapshot.view.clone(), &game[teammate].snapshot.view);
    assert_eq!((back.board.round, back.spike), (present.board.round, present.spike));
    assert!(back.sounds.len() < 16);
}

#[test]
fn no_bot_is_taken_over_once_the_round_is_decided() {
    let mut game = TestMatch::new();
    game.join(0, 0);
    let follows_a_survivor = |game: &TestMatch| control(game) == Control::Dead && game[0].snapshot.view.me.is_alive();
    game.until(|game| game.arena.status().phase == Phase::Over && follows_a_survivor(game));
    assert_eq!(game.request(0, json!({"type": "take_over"}))[0].last_refusal(), Some("round_over"));
}

#[test]
fn a_bot_that_was_taken_over_goes_to_a_newcomer_who_is_seated_in_it() {
    let mut game = TestMatch::with_limit(2);
    game.join(0, 0);
    game.until(|game| {
        let Snapshot { link, view } = &game[0].snapshot;
        link.can_take_over && view.board.players[..5].iter().filter(|player| player.alive).count() == 1
    });
    let body = game.request(0, json!({"type": "take_over"}))[0].snapshot.view.me.seat;
    assert_eq!(control(&game), Control::You);
    let newcomer = game.join(1, 0);
    assert_eq!((game[newcomer].snapshot.view.me.seat, control(&game)), (body, Control::Dead));
    assert_eq!(game[0].alerts().last(), Some(&"takeover_ended"));
}
