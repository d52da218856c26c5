//! Private rooms: teams, the host, kicks and announcements.

use super::harness::*;
use serde_json::json;
use val::shooter::arena::Host;

#[test]
fn friends_at_one_address_pick_their_teams() {
    let mut game = TestMatch::room(Host::Session(0));
    let friends = [0, 1, 2, 3, 4, 5].map(|cookie| game.join(cookie, 0));
    assert_eq!(friends.map(|friend| game[friend].team().unwrap()), [0, 1, 0, 1, 0, 1]);
    friends.iter().for_each(|&friend| _ = game.request(friend, json!({"type": "team", "team": 1})));
    assert_eq!(friends.map(|friend| game[friend].team().unwrap()), [1, 1, 1, 1, 0, 1]);
    assert_eq!((game[4].last_refusal(), game[0].snapshot.view.me.seat), (Some("team_full"), 8));
}

#[test]
fn the_public_match_has_no_choice_of_team_and_no_host() {
    let mut game = TestMatch::new();
    game.join(0, 0);
    for request in
        [json!({"type": "team", "team": 1}), json!({"type": "restart"}), json!({"type": "remove", "seat": 0})]
    {
        game.clients[0].notices.clear();
        assert_eq!(game.request(0, request)[0].last_refusal(), Some("not_a_room"));
    }
}

#[test]
fn only_the_host_restarts_and_a_short_match_is_first_to_5_with_a_swap_after_4() {
    let mut game = TestMatch::room(Host::Session(1));
    let [friend, host] = [0, 1].map(|cookie| game.join(cookie, 0));
    let restart = |map| json!({"type": "restart", "options": {"length": "short", "bots": "easy", "map": map}});
    assert_eq!(game.request(friend, restart("harbour"))[friend].last_refusal(), Some("not_the_maker"));
    assert_eq!(game.request(host, restart("moon"))[host].last_refusal(), Some("unknown_map"));
    let room = &game.request(host, restart(" HARBOUR "))[friend].hello["room"];
    assert_eq!([&room["map"], &room["length"], &room["maker"]], [&json!("Harbour"), &json!("short"), &json!(false)]);

    let sides = [4, 5].map(|round| game.until(|game| game.arena.status().round == round)[friend].snapshot.view.me.side);
    assert_ne!(sides[0], sides[1]);
    game.until_phase(Phase::Result);
    let [result] = &game.results[..] else { panic!("an abandoned match must give no result") };
    assert_eq!((result.score[result.winner], result.private), (5, true));
    assert!(game[friend].notices.contains(&json!({"type": "result", "id": result.id})));

    // A private match is listed nowhere, so its id must outlast the result screen and a reload.
    let id = json!(result.id);
    let reloaded = game.until_phase(Phase::Buy).leave(friend).join(0, 0);
    assert_eq!(game[reloaded].hello["room"]["last_match"], id);
}

#[test]
fn someone_kicked_is_told_and_stays_out() {
    let mut game = TestMatch::room(Host::FirstVisitor);
    let [host, kicked] = [0, 1].map(|cookie| game.join(cookie, 0));
    assert_eq!(game.request(host, json!({"type": "remove", "seat": 0}))[host].last_refusal(), Some("nobody_to_remove"));
    assert_eq!(
        game.request(kicked, json!({"type": "remove", "seat": 0}))[kicked].last_refusal(),
        Some("not_the_maker")
    );
    let again = game.request(host, json!({"type": "remove", "seat": 5})).join(1, 0);
    assert_eq!([kicked, again].map(|client| game[client].closed.as_ref().unwrap().0), [4001; 2]);
    assert_eq!((game[again].frames, game.arena.status().players), (0, 1));
}

#[test]
fn a_change_of_team_waits_for_the_round_to_end() {
    let mut game = TestMatch::room(Host::FirstVisitor);
    game.join(0, 0);
    game.until_phase(Phase::Live).request(0, json!({"type": "team", "team": 1}));
    assert_eq!(game[0].last_refusal(), Some("after_this_round"));
    assert_eq!(game.until(|game| game[0].team() == Some(1)).arena.status().phase, Phase::Over);
}

fn is_host(game: &TestMatch, client: usize) -> bool {
    game[client].hello["room"]["maker"] == true
}

#[test]
fn the_longest_present_player_becomes_host_a_minute_after_the_host_leaves() {
    let mut game = TestMatch::room(Host::Session(0));
    let [host, earlier, later] = [0, 1, 2].map(|visitor| game.join(visitor, visitor));
    // A reload restarts the host's minute, and costs nobody their seniority.
    let host = game.leave(host).run(seconds(30)).join(0, 0);
    let earlier = game.leave(earlier).join(1, 1);
    assert!(!is_host(game.leave(host).run(seconds(59)), earlier));
    game.run(seconds(2));
    let back = game.join(0, 0);
    assert_eq!([earlier, later, back].map(|client| is_host(&game, client)), [true, false, false]);
    assert!([earlier, later].iter().all(|&client| game[client].alerts().contains(&"new_host")));
    assert_eq!(game.request(earlier, json!({"type": "restart"}))[earlier].snapshot.view.board.round.tick, 1);
}

#[test]
fn a_room_whose_host_left_it_empty_or_never_came_still_gets_one() {
    let mut abandoned = TestMatch::room(Host::Session(0));
    abandoned.join(0, 0);
    abandoned.leave(0).now += std::time::Duration::from_secs(600);
    let guest = abandoned.join(1, 1);
    assert!(is_host(abandoned.run(16), guest));

    let mut unopened = TestMatch::room(Host::Session(0));
    let guest = unopened.join(1, 1);
    assert_eq!([59, 2].map(|wait| is_host(unopened.run(seconds(wait)), guest)), [false, true]);
}

#[test]
fn comings_and_goings_are_announced_at_once() {
    let mut game = TestMatch::room(Host::Session(0));
    let [host, friend] = [0, 1].map(|visitor| game.join(visitor, visitor));
    game.request(friend, json!({"type": "name", "name": "Ada"})).leave(friend).run(1);
    assert_eq!(game[host].roster()[5]["away"], true);
    // The second is another tab, which is no news.
    let [_, friend] = [1, 1].map(|visitor| game.join(visitor, visitor));
    game.request(friend, json!({"type": "team", "team": 0})).request(host, json!({"type": "remove", "seat": 1})).run(1);
    let messages: Vec<_> = game[host].notices.iter().filter_map(|notice| notice["message"].as_str()).collect();
    assert_eq!(
        messages,
        [
            "A friend has joined the other team.",
            "Ada has left.",
            "Ada is back.",
            "Ada has joined your team.",
            "Ada was kicked."
        ]
    );
}
