//! Players who have walked away, or who will not move with the spike.

use super::harness::*;
use serde_json::json;

fn control(game: &TestMatch, client: usize) -> Control {
    game[client].snapshot.link.control
}

/// Ten players just as a round goes live, and which of them has the spike.
fn live_round() -> (TestMatch, usize) {
    let mut game = TestMatch::full();
    game.until_phase(Phase::Live);
    let carrier = game.clients.iter().position(Client::has_spike).expect("an attacker has the spike");
    (game, carrier)
}

/// One key, and then what a page sends when nobody touches it.
fn press_once(game: &mut TestMatch, client: usize) {
    game.take_control(client).hold(client, Command::default());
}

/// Runs for this long while `client` stays where they are and moves the mouse a little each second.
fn look_around(game: &mut TestMatch, client: usize, whole_seconds: u16) {
    for yaw in 0..whole_seconds {
        game.hold(client, Command { yaw, ..Command::default() }).run(seconds(1));
    }
}

#[test]
fn a_carrier_who_walks_away_in_spawn_is_warned_and_covered_until_their_next_key() {
    let (mut game, carrier) = live_round();
    let spawn = game[carrier].snapshot.view.me.position();
    press_once(&mut game, carrier);
    assert_eq!((control(game.run(seconds(13)), carrier), game[carrier].alerts()), (Control::You, vec!["still_there"]));
    assert_eq!(control(game.run(seconds(3)), carrier), Control::Bot);
    assert_ne!(game.run(seconds(4))[carrier].snapshot.view.me.position(), spawn);
    assert_eq!(control(game.take_control(carrier), carrier), Control::You);
}

#[test]
fn someone_holding_an_angle_is_not_covered_for_a_minute_and_never_while_they_move_the_mouse() {
    let (mut game, carrier) = live_round();
    let [still, looking] = [1, 3];
    game.run(seconds(5));
    // Everybody else stands and walks on the spot, so that nobody is shot.
    (0..10).for_each(|client| _ = game.take_control(client));
    [still, looking].into_iter().for_each(|defender| press_once(&mut game, defender));
    assert!(![still, looking].contains(&carrier));
    look_around(&mut game, looking, 54);
    assert_eq!((control(&game, still), game[still].alerts()), (Control::You, vec![]));
    look_around(&mut game, looking, 7);
    assert_eq!([still, looking].map(|client| control(&game, client)), [Control::Bot, Control::You]);
}

#[test]
fn a_carrier_who_will_not_move_is_warned_and_loses_the_spike_to_a_teammate() {
    let (mut game, carrier) = live_round();
    (0..10).for_each(|client| _ = game.take_control(client));
    assert!(game.run(seconds(28))[carrier].has_spike());
    assert_eq!(game[carrier].alerts(), ["spike_warning"]);
    game.run(seconds(3));
    let receiver = game.clients.iter().position(Client::has_spike).unwrap();
    assert!(receiver != carrier && game[receiver].team() == game[carrier].team());
    let is_told = |client: &&Client| client.alerts().contains(&"spike_passed");
    assert_eq!(game.clients.iter().filter(is_told).map(Client::team).collect::<Vec<_>>(), [Some(0); 5]);
}

#[test]
fn someone_who_takes_over_the_carrier_and_stands_still_gives_the_bot_back() {
    let mut game = TestMatch::new();
    game.join(0, 0);
    // The carrier is usually shot while it stands there, so this tries each chance that a match gives.
    while !game[0].alerts().contains(&"takeover_ended") {
        game.until(|game| game[0].snapshot.link.can_take_over && game[0].snapshot.view.spike.carrier.is_some());
        let carrier = game[0].snapshot.view.spike.carrier;
        game.request(0, json!({"type": "watch", "seat": carrier})).request(0, json!({"type": "take_over"}));
        let began = game.now;
        game.hold(0, Command::default())
            .until(|game| control(game, 0) != Control::You || game.arena.status().phase != Phase::Live);
        assert!((game.now - began).as_secs() <= 21);
        game.clients[0].command = None;
        assert!(game.results.len() < 10, "no carrier lived long enough");
    }
    assert_eq!(control(&game, 0), Control::Dead);
}

#[test]
fn an_idle_player_is_warned_a_round_before_losing_the_seat_and_a_key_lifts_the_warning() {
    let mut game = TestMatch::new();
    let [idle, returns] = [0, 1].map(|visitor| game.join(visitor, visitor));
    let waiting = game.join(2, 0);
    game.until(|game| game[idle].alerts() == ["idle_warning"]);
    let flags = |game: &TestMatch| [0, 5].map(|seat| game[idle].roster()[seat]["idle"] == true);
    assert_eq!((game.arena.status().round, flags(&game)), (3, [true, true]));
    assert_eq!(flags(game.take_control(returns).run(16)), [true, false]);
    game.until(|game| game[waiting].seat().is_some());
    assert_eq!((game.arena.status().round, game[idle].spectate_reason()), (4, Some("idle")));
}

#[test]
fn taking_the_body_back_after_each_idle_cover_does_not_keep_the_spike() {
    let (mut game, carrier) = live_round();
    (0..10).for_each(|client| _ = game.take_control(client));
    for _ in 0..2 {
        press_once(&mut game, carrier);
        game.until(|game| control(game, carrier) == Control::Bot);
    }
    press_once(&mut game, carrier);
    assert!(!game.run(seconds(3))[carrier].has_spike());
    assert!(game[carrier].alerts().contains(&"spike_passed"));
}
