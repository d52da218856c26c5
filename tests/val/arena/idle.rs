//! Players who have walked away, or who will not move with the spike.

use super::lobby::*;
use serde_json::json;

fn control(lobby: &Lobby, client: usize) -> Control {
    lobby[client].snapshot.link.control
}

/// Ten players just as a round goes live, and which of them has the spike.
fn live_round() -> (Lobby, usize) {
    let mut lobby = Lobby::full();
    lobby.until_phase(Phase::Live);
    let carrier = lobby.clients.iter().position(Client::has_spike).expect("an attacker has the spike");
    (lobby, carrier)
}

/// One key, and then what a page sends when nobody touches it.
fn press_once(lobby: &mut Lobby, client: usize) {
    lobby.wake(client).hold(client, Command::default());
}

/// Runs for this long while `client` stays where they are and moves the mouse a little each second.
fn look_around(lobby: &mut Lobby, client: usize, whole_seconds: u16) {
    for yaw in 0..whole_seconds {
        lobby.hold(client, Command { yaw, ..Command::default() }).run(seconds(1));
    }
}

#[test]
fn a_carrier_who_walks_away_in_spawn_is_warned_and_covered_until_their_next_key() {
    let (mut lobby, carrier) = live_round();
    let spawn = lobby[carrier].snapshot.view.me.position();
    press_once(&mut lobby, carrier);
    assert_eq!(
        (control(lobby.run(seconds(13)), carrier), lobby[carrier].alerts()),
        (Control::You, vec!["still_there"])
    );
    assert_eq!(control(lobby.run(seconds(3)), carrier), Control::Bot);
    assert_ne!(lobby.run(seconds(4))[carrier].snapshot.view.me.position(), spawn);
    assert_eq!(control(lobby.wake(carrier), carrier), Control::You);
}

#[test]
fn someone_holding_an_angle_is_not_covered_for_a_minute_and_never_while_they_move_the_mouse() {
    let (mut lobby, carrier) = live_round();
    let [still, looking] = [1, 3];
    lobby.run(seconds(5));
    // Everybody else stands and walks on the spot, so that nobody is shot.
    (0..10).for_each(|client| _ = lobby.wake(client));
    [still, looking].into_iter().for_each(|defender| press_once(&mut lobby, defender));
    assert!(![still, looking].contains(&carrier));
    look_around(&mut lobby, looking, 54);
    assert_eq!((control(&lobby, still), lobby[still].alerts()), (Control::You, vec![]));
    look_around(&mut lobby, looking, 7);
    assert_eq!([still, looking].map(|client| control(&lobby, client)), [Control::Bot, Control::You]);
}

#[test]
fn a_carrier_who_will_not_move_is_warned_and_loses_the_spike_to_a_team_mate() {
    let (mut lobby, carrier) = live_round();
    (0..10).for_each(|client| _ = lobby.wake(client));
    assert!(lobby.run(seconds(28))[carrier].has_spike());
    assert_eq!(lobby[carrier].alerts(), ["spike_warning"]);
    lobby.run(seconds(3));
    let receiver = lobby.clients.iter().position(Client::has_spike).unwrap();
    assert!(receiver != carrier && lobby[receiver].team() == lobby[carrier].team());
    let is_told = |client: &&Client| client.alerts().contains(&"spike_passed");
    assert_eq!(lobby.clients.iter().filter(is_told).map(Client::team).collect::<Vec<_>>(), [Some(0); 5]);
}

#[test]
fn someone_who_takes_over_the_carrier_and_stands_still_gives_the_bot_back() {
    let mut lobby = Lobby::new();
    lobby.join(0, 0);
    // The carrier is usually shot while it stands there, so this tries each chance that a match gives.
    while !lobby[0].alerts().contains(&"takeover_ended") {
        lobby.until(|lobby| lobby[0].snapshot.link.can_take_over && lobby[0].snapshot.view.spike.carrier.is_some());
        let carrier = lobby[0].snapshot.view.spike.carrier;
        lobby.ask(0, json!({"type": "watch", "seat": carrier})).ask(0, json!({"type": "take_over"}));
        let began = lobby.now;
        lobby
            .hold(0, Command::default())
            .until(|lobby| control(lobby, 0) != Control::You || lobby.arena.status().phase != Phase::Live);
        assert!((lobby.now - began).as_secs() <= 21);
        lobby.clients[0].command = None;
        assert!(lobby.results.len() < 10, "no carrier lived long enough");
    }
    assert_eq!(control(&lobby, 0), Control::Dead);
}

#[test]
fn an_idle_player_is_warned_a_round_before_losing_the_seat_and_a_key_lifts_the_warning() {
    let mut lobby = Lobby::new();
    let [idle, returns] = [0, 1].map(|visitor| lobby.join(visitor, visitor));
    let waiting = lobby.join(2, 0);
    lobby.until(|lobby| lobby[idle].alerts() == ["idle_warning"]);
    let flags = |lobby: &Lobby| [0, 5].map(|seat| lobby[idle].roster()[seat]["idle"] == true);
    assert_eq!((lobby.arena.status().round, flags(&lobby)), (3, [true, true]));
    assert_eq!(flags(lobby.wake(returns).run(16)), [true, false]);
    lobby.until(|lobby| lobby[waiting].seat().is_some());
    assert_eq!((lobby.arena.status().round, lobby[idle].watching()), (4, Some("idle")));
}
