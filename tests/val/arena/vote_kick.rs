//! The vote to kick, and the ban that follows it. Clients with even numbers are on one team, odd on the other.

use super::lobby::*;
use serde_json::{Value, json};
use std::time::Duration;
use val::shooter::arena::Host;

fn with_players(count: u8) -> Lobby {
    let mut lobby = Lobby::new();
    (0..count).for_each(|visitor| _ = lobby.join(visitor, visitor));
    lobby
}

/// Returns the refusal, if there is one.
fn request(lobby: &mut Lobby, client: usize, request: Value) -> Option<String> {
    let before = lobby[client].notices.len();
    lobby.ask(client, request)[client].notices[before..].iter().find_map(|it| it["refusal"].as_str().map(String::from))
}

fn call(lobby: &mut Lobby, caller: usize, target: usize) -> Option<String> {
    let seat = lobby[target].seat();
    request(lobby, caller, json!({"type": "vote_kick", "seat": seat}))
}

fn vote(lobby: &mut Lobby, voter: usize, yes: bool) -> Option<String> {
    request(lobby, voter, json!({"type": "vote", "yes": yes}))
}

fn status(lobby: &Lobby, client: usize) -> &Value {
    lobby[client].notices.iter().rfind(|notice| notice["type"] == "vote").unwrap_or(&Value::Null)
}

fn close_code(lobby: &Lobby, client: usize) -> Option<u16> {
    lobby[client].closed.as_ref().map(|(code, _)| *code)
}

#[test]
fn a_majority_of_the_team_kicks_and_the_ban_outlasts_a_new_cookie_or_address() {
    let mut lobby = Lobby::full();
    let second_window = lobby.join(50, 8);
    assert_eq!(call(&mut lobby, 0, 8), None);
    assert_eq!([0, 2, 8].map(|client| status(&lobby, client)["can_vote"] == true), [false, true, false]);
    assert_eq!((&status(&lobby, 2)["needed"], status(&lobby, 1)), (&json!(3), &Value::Null));
    vote(&mut lobby, 2, true);
    assert_eq!(close_code(&lobby, 8), None);
    vote(&mut lobby, 4, true);
    assert_eq!([8, second_window].map(|client| close_code(&lobby, client)), [Some(4001); 2]);
    assert_eq!((&status(&lobby, 6)["state"], lobby.arena.status().players), (&json!("passed"), 9));

    lobby.now += Duration::from_secs(10 * 60);
    for (cookie, address) in [(8, 8), (51, 8), (8, 52)] {
        let again = lobby.join(cookie, address);
        let (code, reason) = lobby[again].closed.clone().unwrap();
        assert!(code == 4001 && reason.ends_with("rejoin in 5 minutes.") && lobby[again].hello.is_null(), "{reason}");
    }
    lobby.now += Duration::from_secs(5 * 60);
    let again = lobby.join(8, 8);
    assert!(lobby[again].seat().is_some());
}

#[test]
fn leaving_or_dropping_the_cookie_does_not_escape_a_vote() {
    let mut lobby = with_players(5);
    call(&mut lobby, 0, 4);
    let disguised = lobby.leave(4).join(40, 4);
    vote(&mut lobby, 2, true);
    assert_eq!(close_code(&lobby, disguised), Some(4001));
}

#[test]
fn one_player_cannot_kick_alone_or_keep_calling() {
    let mut lobby = with_players(3);
    lobby.leave(1);
    assert_eq!(call(&mut lobby, 0, 2).as_deref(), Some("too_few_voters"));

    let enemy = lobby.join(1, 1);
    assert_eq!(call(&mut lobby, 0, 2), None);
    let latecomer = lobby.join(9, 9);
    for client in [0, 2, latecomer] {
        assert_eq!(vote(&mut lobby, client, true).as_deref(), Some("no_ballot"));
    }
    assert_eq!(call(&mut lobby, 2, 0).as_deref(), Some("vote_in_progress"));
    vote(&mut lobby, enemy, false);
    assert_eq!((&status(&lobby, 2)["state"], close_code(&lobby, 2)), (&json!("failed"), None));

    let new_cookie = lobby.leave(0).join(30, 0);
    assert_eq!(call(&mut lobby, new_cookie, 2).as_deref(), Some("vote_cooldown"));
}

#[test]
fn several_seats_at_one_address_have_one_vote() {
    let mut lobby = Lobby::with_limit(3);
    let [victim, enemy, rude, second_window] =
        [(0, 0), (1, 1), (2, 2), (3, 2)].map(|(cookie, at)| lobby.join(cookie, at));
    assert_eq!(call(&mut lobby, rude, victim), None);
    assert_eq!(vote(&mut lobby, second_window, true).as_deref(), Some("no_ballot"));
    assert_eq!((close_code(&lobby, victim), &status(&lobby, enemy)["can_vote"]), (None, &json!(true)));
}

#[test]
fn a_vote_survives_a_reload_and_fails_after_thirty_seconds() {
    let mut lobby = with_players(5);
    call(&mut lobby, 0, 4);
    let reloaded = lobby.run(seconds(10)).leave(2).join(2, 2);
    assert_eq!(
        (&status(&lobby, reloaded)["can_vote"], &status(&lobby, reloaded)["seconds_left"]),
        (&json!(true), &json!(20))
    );
    assert_eq!(status(lobby.run(seconds(20)), reloaded)["state"], "failed");
}

#[test]
fn only_a_person_on_the_callers_team_in_the_public_match_can_be_the_target() {
    let mut lobby = with_players(4);
    let (own, enemy, bot) = (lobby[0].seat(), lobby[1].seat(), Some(4));
    for seat in [own, enemy, bot, Some(u64::MAX)] {
        assert_eq!(
            request(&mut lobby, 0, json!({"type": "vote_kick", "seat": seat})).as_deref(),
            Some("not_a_teammate")
        );
    }
    let mut room = Lobby::room(Host::FirstVisitor);
    (0..5).for_each(|visitor| _ = room.join(visitor, visitor));
    assert_eq!(call(&mut room, 0, 2).as_deref(), Some("not_public"));
}
