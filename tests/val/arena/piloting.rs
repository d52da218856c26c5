use super::lobby::*;
use serde_json::json;
use val::engine::geometry::Vec2;
use val::shooter::rules::METRE;

fn control(lobby: &Lobby) -> Control {
    lobby[0].snapshot.link.control
}

#[test]
fn the_bot_plays_on_until_the_first_key_and_covers_after_3_seconds_of_silence() {
    let mut lobby = Lobby::new();
    lobby.join(0, 0);
    let spawn = lobby[0].snapshot.view.me.position();
    lobby.hold(0, Command { yaw: 1234, ..Command::default() }).until_phase(Phase::Live).run(seconds(3));
    assert!(control(&lobby) == Control::Bot && lobby[0].snapshot.view.me.position() != spawn);

    assert_eq!(control(lobby.wake(0).hold(0, Command::default()).run(seconds(4))), Control::You);
    lobby.clients[0].command = None;
    assert_eq!(control(lobby.run(seconds(3) - 1)), Control::You);
    assert_eq!(control(lobby.run(1)), Control::Bot);
    assert_eq!(control(lobby.wake(0)), Control::You);
}

#[test]
fn a_covering_bot_spends_nothing_until_its_visitor_has_been_idle_for_two_rounds() {
    let mut lobby = Lobby::new();
    lobby.join(0, 0);
    let mut spends = || {
        let before = lobby.until_phase(Phase::Buy).run(4)[0].snapshot.view.me.credits;
        lobby.until_phase(Phase::Live)[0].snapshot.view.me.credits < before
    };
    assert_eq!([spends(), spends(), spends(), spends()], [false, false, false, true]);
}

#[test]
fn the_buy_phase_is_cut_short_when_everybody_playing_is_ready() {
    let mut lobby = Lobby::new();
    let [first, second, _covered] = [0, 1, 2].map(|visitor| lobby.join(visitor, visitor));
    lobby.wake(first).wake(second).ask(first, json!({"type": "ready"})).run(seconds(2));
    assert_eq!((lobby.arena.status().phase, lobby[first].snapshot.link.unready), (Phase::Buy, 1));
    assert_eq!(lobby.ask(second, json!({"type": "ready"})).run(seconds(1)).arena.status().phase, Phase::Live);
    assert!(!lobby.until_phase(Phase::Buy)[first].snapshot.link.ready);
}

#[test]
fn an_agent_can_be_taken_from_a_bot_and_not_from_a_person() {
    let mut lobby = Lobby::with_limit(2);
    let [first, _] = [0, 1].map(|cookie| lobby.join(cookie, 0));
    assert_eq!(lobby.ask(first, json!({"type": "agent", "agent": "veil"}))[first].last_refusal(), Some("agent_taken"));
    assert_eq!(
        lobby.ask(first, json!({"type": "agent", "agent": "rook"}))[first].snapshot.view.me.agent.to_string(),
        "rook"
    );
}

#[test]
fn the_dead_follow_a_team_mate_and_may_take_over_that_bot_until_the_round_ends() {
    let mut lobby = Lobby::new();
    lobby.join(0, 0);
    assert_eq!(lobby.ask(0, json!({"type": "take_over"}))[0].last_refusal(), Some("not_dead"));
    lobby.until(|lobby| {
        let Snapshot { link, view } = &lobby[0].snapshot;
        link.can_take_over && view.board.players[..5].iter().filter(|player| player.alive).count() > 2
    });
    let followed = lobby[0].snapshot.view.me.seat;
    assert!(control(&lobby) == Control::Dead && (1..5).contains(&followed));
    assert_eq!(lobby.ask(0, json!({"type": "watch", "seat": 7}))[0].last_refusal(), Some("nobody_to_watch"));
    let next = lobby.ask(0, json!({"type": "watch"}))[0].snapshot.view.me.seat;
    assert!(next != followed && next < 5);

    lobby.ask(0, json!({"type": "take_over"})).hold(0, Command { yaw: 4321, ..Command::default() }).run(1);
    let me = lobby[0].snapshot.view.me;
    assert_eq!((control(&lobby), me.seat, me.yaw), (Control::You, next, 4321));
    assert_eq!(lobby.until_phase(Phase::Buy)[0].snapshot.view.me.seat, 0);
}

#[test]
fn a_dead_player_who_reloads_is_still_dead() {
    let mut lobby = Lobby::new();
    lobby.join(0, 0);
    let again = lobby.until(|lobby| lobby[0].snapshot.link.can_take_over).leave(0).join(0, 0);
    assert_eq!(lobby[again].snapshot.link.control, Control::Dead);
}

#[test]
fn a_bot_carries_the_spike_for_a_hidden_tab_whose_first_frame_back_is_current() {
    let mut lobby = Lobby::full();
    lobby.until_phase(Phase::Live);
    let carries = |client: &Client| client.snapshot.view.spike.carrier.map(|seat| seat as u64) == client.seat();
    let hidden = lobby.clients.iter().position(carries).expect("an attacker has the spike");
    let mate = (0..10).find(|&mate| mate != hidden && lobby[mate].team() == lobby[hidden].team()).unwrap();
    let (seat, start) = (lobby[hidden].seat().unwrap(), lobby.wake(hidden)[hidden].snapshot.view.me.position());

    (lobby.clients[hidden].command, lobby.clients[hidden].acknowledges) = (None, false);
    let body = |lobby: &Lobby| {
        let body = lobby[mate].snapshot.view.bodies.iter().find(|body| body.seat as u64 == seat);
        body.map(|body| Vec2::new(body.x, body.y).distance(start))
    };
    assert!(body(lobby.run(seconds(2))) < Some(METRE));
    assert!(
        (0..88).filter_map(|_| body(lobby.run(seconds(1)))).collect::<Vec<_>>()[..15].iter().any(|&it| it > 5 * METRE)
    );

    lobby.clients[hidden].acknowledges = true;
    let (back, present) = (&lobby.run(1).clients[hidden].snapshot.view.clone(), &lobby[mate].snapshot.view);
    assert_eq!((back.board.round, back.spike), (present.board.round, present.spike));
    assert!(back.sounds.len() < 16);
}

#[test]
fn no_bot_is_taken_over_once_the_round_is_decided() {
    let mut lobby = Lobby::new();
    lobby.join(0, 0);
    let follows_a_survivor = |lobby: &Lobby| control(lobby) == Control::Dead && lobby[0].snapshot.view.me.is_alive();
    lobby.until(|lobby| lobby.arena.status().phase == Phase::Over && follows_a_survivor(lobby));
    assert_eq!(lobby.ask(0, json!({"type": "take_over"}))[0].last_refusal(), Some("round_over"));
}

#[test]
fn a_bot_that_was_taken_over_goes_to_a_newcomer_who_is_seated_in_it() {
    let mut lobby = Lobby::with_limit(2);
    lobby.join(0, 0);
    lobby.until(|lobby| {
        let Snapshot { link, view } = &lobby[0].snapshot;
        link.can_take_over && view.board.players[..5].iter().filter(|player| player.alive).count() == 1
    });
    let body = lobby.ask(0, json!({"type": "take_over"}))[0].snapshot.view.me.seat;
    assert_eq!(control(&lobby), Control::You);
    let newcomer = lobby.join(1, 0);
    assert_eq!((lobby[newcomer].snapshot.view.me.seat, control(&lobby)), (body, Control::Dead));
    assert_eq!(lobby[0].alerts().last(), Some(&"takeover_ended"));
}
