use super::lobby::*;
use serde_json::json;
use val::shooter::arena::Host;

#[test]
fn friends_at_one_address_pick_their_teams() {
    let mut lobby = Lobby::room(Host::Session(0));
    let friends = [0, 1, 2, 3, 4, 5].map(|cookie| lobby.join(cookie, 0));
    assert_eq!(friends.map(|friend| lobby[friend].team().unwrap()), [0, 1, 0, 1, 0, 1]);
    friends.iter().for_each(|&friend| _ = lobby.ask(friend, json!({"type": "team", "team": 1})));
    assert_eq!(friends.map(|friend| lobby[friend].team().unwrap()), [1, 1, 1, 1, 0, 1]);
    assert_eq!((lobby[4].last_refusal(), lobby[0].snapshot.view.me.seat), (Some("team_full"), 8));
}

#[test]
fn the_public_match_has_no_choice_of_team_and_no_maker() {
    let mut lobby = Lobby::new();
    lobby.join(0, 0);
    for request in
        [json!({"type": "team", "team": 1}), json!({"type": "restart"}), json!({"type": "remove", "seat": 0})]
    {
        lobby.clients[0].notices.clear();
        assert_eq!(lobby.ask(0, request)[0].last_refusal(), Some("not_a_room"));
    }
}

#[test]
fn only_the_maker_restarts_and_a_short_match_is_first_to_5_with_a_swap_after_4() {
    let mut lobby = Lobby::room(Host::Session(1));
    let [friend, maker] = [0, 1].map(|cookie| lobby.join(cookie, 0));
    let restart = |map| json!({"type": "restart", "options": {"length": "short", "bots": "easy", "map": map}});
    assert_eq!(lobby.ask(friend, restart("harbour"))[friend].last_refusal(), Some("not_the_maker"));
    assert_eq!(lobby.ask(maker, restart("moon"))[maker].last_refusal(), Some("unknown_map"));
    let room = &lobby.ask(maker, restart(" HARBOUR "))[friend].hello["room"];
    assert_eq!([&room["map"], &room["length"], &room["maker"]], [&json!("Harbour"), &json!("short"), &json!(false)]);

    let sides =
        [4, 5].map(|round| lobby.until(|lobby| lobby.arena.status().round == round)[friend].snapshot.view.me.side);
    assert_ne!(sides[0], sides[1]);
    lobby.until_phase(Phase::Result);
    let [result] = &lobby.results[..] else { panic!("an abandoned match must give no result") };
    assert_eq!((result.score[result.winner], result.private), (5, true));
    assert!(lobby[friend].notices.contains(&json!({"type": "result", "id": result.id})));

    // A private match is listed nowhere, so its id must outlast the result screen and a reload.
    let id = json!(result.id);
    let reloaded = lobby.until_phase(Phase::Buy).leave(friend).join(0, 0);
    assert_eq!(lobby[reloaded].hello["room"]["last_match"], id);
}

#[test]
fn someone_removed_is_told_and_stays_out() {
    let mut lobby = Lobby::room(Host::FirstVisitor);
    let [maker, pest] = [0, 1].map(|cookie| lobby.join(cookie, 0));
    assert_eq!(lobby.ask(maker, json!({"type": "remove", "seat": 0}))[maker].last_refusal(), Some("nobody_to_remove"));
    assert_eq!(lobby.ask(pest, json!({"type": "remove", "seat": 0}))[pest].last_refusal(), Some("not_the_maker"));
    let again = lobby.ask(maker, json!({"type": "remove", "seat": 5})).join(1, 0);
    assert_eq!([pest, again].map(|client| lobby[client].closed.as_ref().unwrap().0), [4001; 2]);
    assert_eq!((lobby[again].frames, lobby.arena.status().players), (0, 1));
}

#[test]
fn a_change_of_team_waits_for_the_round_to_end() {
    let mut lobby = Lobby::room(Host::FirstVisitor);
    lobby.join(0, 0);
    lobby.until_phase(Phase::Live).ask(0, json!({"type": "team", "team": 1}));
    assert_eq!(lobby[0].last_refusal(), Some("after_this_round"));
    assert_eq!(lobby.until(|lobby| lobby[0].team() == Some(1)).arena.status().phase, Phase::Over);
}

fn is_host(lobby: &Lobby, client: usize) -> bool {
    lobby[client].hello["room"]["maker"] == true
}

#[test]
fn the_longest_present_player_becomes_host_a_minute_after_the_host_leaves() {
    let mut lobby = Lobby::room(Host::Session(0));
    let [host, earlier, later] = [0, 1, 2].map(|visitor| lobby.join(visitor, visitor));
    // A reload restarts the host's minute, and costs nobody their seniority.
    let host = lobby.leave(host).run(seconds(30)).join(0, 0);
    let earlier = lobby.leave(earlier).join(1, 1);
    assert!(!is_host(lobby.leave(host).run(seconds(59)), earlier));
    lobby.run(seconds(2));
    let back = lobby.join(0, 0);
    assert_eq!([earlier, later, back].map(|client| is_host(&lobby, client)), [true, false, false]);
    assert!([earlier, later].iter().all(|&client| lobby[client].alerts().contains(&"new_host")));
    assert_eq!(lobby.ask(earlier, json!({"type": "restart"}))[earlier].snapshot.view.board.round.tick, 1);
}

#[test]
fn a_room_whose_host_left_it_empty_or_never_came_still_gets_one() {
    let mut abandoned = Lobby::room(Host::Session(0));
    abandoned.join(0, 0);
    abandoned.leave(0).now += std::time::Duration::from_secs(600);
    let guest = abandoned.join(1, 1);
    assert!(is_host(abandoned.run(16), guest));

    let mut unopened = Lobby::room(Host::Session(0));
    let guest = unopened.join(1, 1);
    assert_eq!([59, 2].map(|wait| is_host(unopened.run(seconds(wait)), guest)), [false, true]);
}

#[test]
fn comings_and_goings_are_announced_at_once() {
    let mut lobby = Lobby::room(Host::Session(0));
    let [host, friend] = [0, 1].map(|visitor| lobby.join(visitor, visitor));
    lobby.ask(friend, json!({"type": "name", "name": "Ada"})).leave(friend).run(1);
    assert_eq!(lobby[host].roster()[5]["away"], true);
    // The second is another tab, which is no news.
    let [_, friend] = [1, 1].map(|visitor| lobby.join(visitor, visitor));
    lobby.ask(friend, json!({"type": "team", "team": 0})).ask(host, json!({"type": "remove", "seat": 1})).run(1);
    let messages: Vec<_> = lobby[host].notices.iter().filter_map(|notice| notice["message"].as_str()).collect();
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
