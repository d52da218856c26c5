//! The vote to kick, and the ban that follows it. Clients with even numbers are on one team, odd on the other.

use super::harness::*;
use serde_json::{Value, json};
use std::time::Duration;
use val::shooter::arena::Host;

fn with_players(count: u8) -> TestMatch {
    let mut game = TestMatch::new();
    (0..count).for_each(|visitor| _ = game.join(visitor, visitor));
    game
}

/// Returns the refusal, if there is one.
fn request(game: &mut TestMatch, client: usize, request: Value) -> Option<String> {
    let before = game[client].notices.len();
    game.request(client, request)[client].notices[before..]
        .iter()
        .find_map(|it| it["refusal"].as_str().map(String::from))
}

fn call(game: &mut TestMatch, caller: usize, target: usize) -> Option<String> {
    let seat = game[target].seat();
    request(game, caller, json!({"type": "vote_kick", "seat": seat}))
}

fn vote(game: &mut TestMatch, voter: usize, yes: bool) -> Option<String> {
    request(game, voter, json!({"type": "vote", "yes": yes}))
}

fn status(game: &TestMatch, client: usize) -> &Value {
    game[client].notices.iter().rfind(|notice| notice["type"] == "vote").unwrap_or(&Value::Null)
}

fn close_code(game: &TestMatch, client: usize) -> Option<u16> {
    game[client].closed.as_ref().map(|(code, _)| *code)
}

#[test]
fn a_majority_of_the_team_kicks_and_the_ban_outlasts_a_new_cookie_or_address() {
    let mut game = TestMatch::full();
    let second_window = game.join(50, 8);
    assert_eq!(call(&mut game, 0, 8), None);
    assert_eq!([0, 2, 8].map(|client| status(&game, client)["can_vote"] == true), [false, true, false]);
    assert_eq!((&status(&game, 2)["needed"], status(&game, 1)), (&json!(3), &Value::Null));
    vote(&mut game, 2, true);
    assert_eq!(close_code(&game, 8), None);
    vote(&mut game, 4, true);
    assert_eq!([8, second_window].map(|client| close_code(&game, client)), [Some(4001); 2]);
    assert_eq!((&status(&game, 6)["state"], game.arena.status().players), (&json!("passed"), 9));

    game.now += Duration::from_secs(10 * 60);
    for (cookie, address) in [(8, 8), (51, 8), (8, 52)] {
        let again = game.join(cookie, address);
        let (code, reason) = game[again].closed.clone().unwrap();
        assert!(code == 4001 && reason.ends_with("rejoin in 5 minutes.") && game[again].hello.is_null(), "{reason}");
    }
    game.now += Duration::from_secs(5 * 60);
    let again = game.join(8, 8);
    assert!(game[again].seat().is_some());
}

#[test]
fn leaving_or_dropping_the_cookie_does_not_escape_a_vote() {
    let mut game = with_players(5);
    call(&mut game, 0, 4);
    let disguised = game.leave(4).join(40, 4);
    vote(&mut game, 2, true);
    assert_eq!(close_code(&game, disguised), Some(4001));
}

#[test]
fn one_player_cannot_kick_alone_or_keep_calling() {
    let mut game = with_players(3);
    game.leave(1);
    assert_eq!(call(&mut game, 0, 2).as_deref(), Some("too_few_voters"));

    let enemy = game.join(1, 1);
    assert_eq!(call(&mut game, 0, 2), None);
    let latecomer = game.join(9, 9);
    for client in [0, 2, latecomer] {
        assert_eq!(vote(&mut game, client, true).as_deref(), Some("no_ballot"));
    }
    assert_eq!(call(&mut game, 2, 0).as_deref(), Some("vote_in_progress"));
    vote(&mut game, enemy, false);
    assert_eq!((&status(&game, 2)["state"], close_code(&game, 2)), (&json!("failed"), None));

    let new_cookie = game.leave(0).join(30, 0);
    assert_eq!(call(&mut game, new_cookie, 2).as_deref(), Some("vote_cooldown"));
}

#[test]
fn several_seats_at_one_address_have_one_vote() {
    let mut game = TestMatch::with_limit(3);
    let [victim, enemy, rude, second_window] =
        [(0, 0), (1, 1), (2, 2), (3, 2)].map(|(cookie, at)| game.join(cookie, at));
    assert_eq!(call(&mut game, rude, victim), None);
    assert_eq!(vote(&mut game, second_window, true).as_deref(), Some("no_ballot"));
    assert_eq!((close_code(&game, victim), &status(&game, enemy)["can_vote"]), (None, &json!(true)));
}

#[test]
fn a_vote_survives_a_reload_and_fails_after_thirty_seconds() {
    let mut game = with_players(5);
    call(&mut game, 0, 4);
    let reloaded = game.run(seconds(10)).leave(2).join(2, 2);
    assert_eq!(
        (&status(&game, reloaded)["can_vote"], &status(&game, reloaded)["seconds_left"]),
        (&json!(true), &json!(20))
    );
    assert_eq!(status(game.run(seconds(20)), reloaded)["state"], "failed");
}

#[test]
fn only_a_person_on_the_callers_team_in_the_public_match_can_be_the_target() {
    let mut game = with_players(4);
    let (own, enemy, bot) = (game[0].seat(), game[1].seat(), Some(4));
    for seat in [own, enemy, bot, Some(u64::MAX)] {
        assert_eq!(
            request(&mut game, 0, json!({"type": "vote_kick", "seat": seat})).as_deref(),
            Some("not_a_teammate")
        );
    }
    let mut room = TestMatch::room(Host::FirstVisitor);
    (0..5).for_each(|visitor| _ = room.join(visitor, visitor));
    assert_eq!(call(&mut room, 0, 2).as_deref(), Some("not_public"));
}

#[test]
fn a_vote_spares_another_player_at_the_targets_address() {
    let mut game = TestMatch::with_limit(2);
    let [leaver, target, neighbour] = [20, 21, 22].map(|cookie| game.join(cookie, 20));
    let others: Vec<usize> = (0..8).map(|visitor| game.join(visitor, visitor)).collect();
    game.leave(leaver).until(|game| game[neighbour].seat().is_some());
    let voters: Vec<usize> = others.into_iter().filter(|&other| game[other].team() == game[target].team()).collect();
    assert_eq!(call(&mut game, voters[0], target), None);
    voters[1..].iter().for_each(|&voter| _ = vote(&mut game, voter, true));
    assert_eq!([target, neighbour].map(|client| close_code(&game, client)), [Some(4001), None]);
}

/// A visitor whose address is forwarded by the machine that [`TestMatch::join`] calls `proxy`.
fn forwarded(cookie: u128, address: u8, proxy: u8) -> Visitor {
    let [address, unlisted_proxy] = [address, proxy].map(|host| Some([192, 0, 2, host].into()));
    Visitor { session: Some(cookie), address, unlisted_proxy, format: Format::Binary }
}

#[test]
fn a_banned_machine_cannot_return_by_posing_as_a_proxy() {
    let mut game = with_players(5);
    call(&mut game, 0, 4);
    vote(&mut game, 2, true);
    let [posing, bystander] = [forwarded(40, 77, 4), forwarded(41, 4, 78)].map(|visitor| game.join_as(visitor));
    assert_eq!([posing, bystander].map(|client| close_code(&game, client)), [Some(4001), None]);
}

#[test]
fn a_forged_address_does_not_get_its_real_owners_speaker_number() {
    let mut game = with_players(1);
    let forger = game.join_as(forwarded(40, 0, 77));
    game.run(16);
    let speaker = |client: usize| &game[0].roster()[game[client].seat().unwrap() as usize]["speaker"];
    assert!(speaker(0).is_u64() && speaker(forger).is_u64());
    assert_ne!(speaker(0), speaker(forger));
}

#[test]
fn a_public_deathmatch_has_one_chat_and_a_vote_on_anyone() {
    let mut game = TestMatch::public_deathmatch().with_visitors(3);
    game.ask(0, json!({"type": "chat", "text": "hello"}));
    assert!(game[1].notices.iter().any(|notice| notice["text"] == "hello" && notice["to"] == "all"));
    assert_eq!(game.ask(0, json!({"type": "vote_kick", "seat": game[2].seat()})), None);
    game.ask(1, json!({"type": "vote", "yes": true}));
    assert_eq!(game[2].closed.as_ref().map(|(code, _)| *code), Some(4001));
}
