//! Nobody sees both teams in one round, and whoever has to wait for that is told so and keeps their place.

use super::harness::*;
use serde_json::json;
use val::shooter::arena::Host;

fn change_team(game: &mut TestMatch, client: usize, team: u64) -> Option<u64> {
    game.request(client, json!({"type": "team", "team": team}))[client].team()
}

fn until_second_buy_phase(game: &mut TestMatch) -> &mut TestMatch {
    game.until_phase(Phase::Over).until_phase(Phase::Buy)
}

#[test]
fn a_second_window_in_a_room_joins_its_own_team_once_the_teams_have_secrets() {
    for address in [Some([192, 0, 2, 1].into()), None] {
        let window = |cookie| Visitor { session: Some(cookie), address, unlisted_proxy: None, format: Format::Binary };
        let mut game = TestMatch::room(Host::FirstVisitor);
        let player = game.join_as(window(100));
        let mid_round = game.until_phase(Phase::Live).join_as(window(101));
        let while_buying = until_second_buy_phase(&mut game).join_as(window(102));
        let stranger = game.join(9, 9);
        assert_eq!([player, mid_round, while_buying, stranger].map(|it| game[it].team().unwrap()), [0, 0, 0, 1]);
    }
}

#[test]
fn a_latecomer_from_an_address_on_both_teams_waits_for_the_round_to_end() {
    let mut game = TestMatch::room(Host::FirstVisitor);
    let friends = [0, 1].map(|cookie| game.join(cookie, 0));
    assert_eq!(friends.map(|friend| game[friend].team()), [Some(0), Some(1)]);
    let late = game.until_phase(Phase::Live).join(2, 0);
    assert_eq!(game[late].spectate_reason(), Some("next_round"));
    assert_eq!(game.until(|game| game[late].seat().is_some()).arena.status().phase, Phase::Over);
    assert_eq!(game[late].alerts(), ["seated"]);
}

#[test]
fn scripts_that_arrive_mid_round_fill_both_teams_by_the_next() {
    let mut game = TestMatch::room(Host::FirstVisitor);
    game.join(0, 0);
    game.until_phase(Phase::Live);
    (1..10).for_each(|cookie| _ = game.join(cookie, 0));
    assert_eq!(game.arena.status().players, 5);
    assert_eq!(game.until_phase(Phase::Buy).arena.status().players, 10);
}

#[test]
fn leaving_or_being_kicked_is_no_way_onto_the_other_team_in_the_same_round() {
    let script =
        Visitor { session: None, address: Some([192, 0, 2, 7].into()), unlisted_proxy: None, format: Format::Binary };
    for is_kicked in [false, true] {
        let mut game = TestMatch::room(Host::Session(0));
        let (host, spy) = (game.join(0, 0), game.join_as(script));
        game.until_phase(Phase::Live);
        // Balance alone would now put a newcomer on team 0.
        let others = [1, 2].map(|visitor| game.join(visitor, visitor));
        assert_eq!(others.map(|other| game[other].team()), [Some(0), Some(1)]);
        game.join(3, 2);
        if is_kicked {
            game.request(host, json!({"type": "remove", "seat": 5}))
        } else {
            game.leave(spy)
        };
        let again = game.join_as(script);
        assert_eq!(game[again].team(), Some(1));
    }
}

#[test]
fn changing_team_and_back_takes_a_round() {
    let mut game = TestMatch::room(Host::FirstVisitor);
    game.join(0, 0);
    assert_eq!([1, 0].map(|team| change_team(&mut game, 0, team)), [Some(1), Some(1)]);
    assert_eq!(game[0].last_refusal(), Some("after_this_round"));
    assert_eq!(game.until(|game| game[0].team() == Some(0)).arena.status().phase, Phase::Over);

    // Nor there and back between rounds, which would show the credits and the guns that were saved.
    assert_eq!(change_team(&mut game, 0, 1), Some(0));
    assert_eq!(game.until_phase(Phase::Live)[0].team(), Some(0));
}

#[test]
fn after_the_first_buy_phase_nobody_takes_a_teammates_purchases_to_the_enemy() {
    let mut game = TestMatch::room(Host::FirstVisitor);
    let [first, alone, second] = [0, 1, 2].map(|visitor| game.join(visitor, visitor));
    until_second_buy_phase(&mut game);
    assert_eq!((change_team(&mut game, first, 1), game[second].team()), (Some(0), Some(0)));
    assert_eq!(change_team(&mut game, alone, 0), Some(0));
    assert_eq!(game.until(|game| game[first].team() == Some(1)).arena.status().phase, Phase::Over);
}

#[test]
fn a_change_of_team_can_be_cancelled_and_says_so_if_the_team_fills_first() {
    let mut game = TestMatch::room(Host::FirstVisitor);
    let [cancels, _, too_late] = [0, 1, 2].map(|visitor| game.join(visitor, visitor));
    game.until_phase(Phase::Live);
    [(cancels, 1), (cancels, 0), (too_late, 1)].into_iter().for_each(|(it, team)| _ = change_team(&mut game, it, team));
    (10..14).for_each(|cookie| _ = game.join(cookie, 1));
    game.until_phase(Phase::Buy);
    let outcome = |client: usize| (game[client].team(), game[client].last_refusal());
    assert_eq!([cancels, too_late].map(outcome), [(Some(0), Some("after_this_round")), (Some(0), Some("team_full"))]);
}

#[test]
fn someone_whose_old_team_has_filled_gets_the_other_at_the_next_round_and_is_not_passed() {
    let mut game = TestMatch::full();
    let replacement = game.join(10, 10);
    game.leave(0).until(|game| game[replacement].seat().is_some());
    game.leave(1).run(seconds(11));
    let [back, newcomer] = [0, 11].map(|visitor| game.join(visitor, visitor));
    assert_eq!([back, newcomer].map(|client| game[client].spectate_reason()), [Some("next_round"), Some("full")]);
    assert_eq!(game.until(|game| game[back].seat().is_some()).arena.status().phase, Phase::Over);
    assert_eq!((game[back].team(), game[newcomer].seat()), (Some(1), None));
}

#[test]
fn a_reserved_seat_passes_on_when_whoever_it_was_for_leaves() {
    let mut game = TestMatch::full();
    let replacement = game.join(10, 10);
    game.leave(0).until(|game| game[replacement].seat().is_some());
    game.leave(1).run(seconds(11));
    let [back, newcomer] = [0, 11].map(|visitor| game.join(visitor, visitor));
    assert_eq!(game.leave(back).run(16)[newcomer].team(), Some(1));
}

#[test]
fn the_sixth_at_a_public_address_is_told_that_its_team_is_full() {
    let mut game = TestMatch::with_limit(10);
    let [.., sixth] = [0, 1, 2, 3, 4, 5].map(|cookie| game.join(cookie, 0));
    let stranger = game.join(6, 6);
    assert_eq!((game[sixth].spectate_reason(), game[stranger].team()), (Some("team_full"), Some(1)));
}
