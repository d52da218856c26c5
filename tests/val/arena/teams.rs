//! Nobody sees both teams in one round, and whoever has to wait for that is told so and keeps their place.

use super::lobby::*;
use serde_json::json;
use val::shooter::arena::Host;

fn change_team(lobby: &mut Lobby, client: usize, team: u64) -> Option<u64> {
    lobby.ask(client, json!({"type": "team", "team": team}))[client].team()
}

fn until_second_buy_phase(lobby: &mut Lobby) -> &mut Lobby {
    lobby.until_phase(Phase::Over).until_phase(Phase::Buy)
}

#[test]
fn a_second_window_in_a_room_joins_its_own_team_once_the_teams_have_secrets() {
    for address in [Some([192, 0, 2, 1].into()), None] {
        let window = |cookie| Visitor { session: Some(cookie), address, unlisted_proxy: None, format: Format::Binary };
        let mut lobby = Lobby::room(Host::FirstVisitor);
        let player = lobby.join_as(window(100));
        let mid_round = lobby.until_phase(Phase::Live).join_as(window(101));
        let while_buying = until_second_buy_phase(&mut lobby).join_as(window(102));
        let stranger = lobby.join(9, 9);
        assert_eq!([player, mid_round, while_buying, stranger].map(|it| lobby[it].team().unwrap()), [0, 0, 0, 1]);
    }
}

#[test]
fn a_latecomer_from_an_address_on_both_teams_waits_for_the_round_to_end() {
    let mut lobby = Lobby::room(Host::FirstVisitor);
    let friends = [0, 1].map(|cookie| lobby.join(cookie, 0));
    assert_eq!(friends.map(|friend| lobby[friend].team()), [Some(0), Some(1)]);
    let late = lobby.until_phase(Phase::Live).join(2, 0);
    assert_eq!(lobby[late].watching(), Some("next_round"));
    assert_eq!(lobby.until(|lobby| lobby[late].seat().is_some()).arena.status().phase, Phase::Over);
    assert_eq!(lobby[late].alerts(), ["seated"]);
}

#[test]
fn scripts_that_arrive_mid_round_fill_both_teams_by_the_next() {
    let mut lobby = Lobby::room(Host::FirstVisitor);
    lobby.join(0, 0);
    lobby.until_phase(Phase::Live);
    (1..10).for_each(|cookie| _ = lobby.join(cookie, 0));
    assert_eq!(lobby.arena.status().players, 5);
    assert_eq!(lobby.until_phase(Phase::Buy).arena.status().players, 10);
}

#[test]
fn leaving_or_being_kicked_is_no_way_onto_the_other_team_in_the_same_round() {
    let script =
        Visitor { session: None, address: Some([192, 0, 2, 7].into()), unlisted_proxy: None, format: Format::Binary };
    for is_kicked in [false, true] {
        let mut lobby = Lobby::room(Host::Session(0));
        let (host, spy) = (lobby.join(0, 0), lobby.join_as(script));
        lobby.until_phase(Phase::Live);
        // Balance alone would now put a newcomer on team 0.
        let others = [1, 2].map(|visitor| lobby.join(visitor, visitor));
        assert_eq!(others.map(|other| lobby[other].team()), [Some(0), Some(1)]);
        lobby.join(3, 2);
        if is_kicked {
            lobby.ask(host, json!({"type": "remove", "seat": 5}))
        } else {
            lobby.leave(spy)
        };
        let again = lobby.join_as(script);
        assert_eq!(lobby[again].team(), Some(1));
    }
}

#[test]
fn changing_team_and_back_takes_a_round() {
    let mut lobby = Lobby::room(Host::FirstVisitor);
    lobby.join(0, 0);
    assert_eq!([1, 0].map(|team| change_team(&mut lobby, 0, team)), [Some(1), Some(1)]);
    assert_eq!(lobby[0].last_refusal(), Some("after_this_round"));
    assert_eq!(lobby.until(|lobby| lobby[0].team() == Some(0)).arena.status().phase, Phase::Over);

    // Nor there and back between rounds, which would show the credits and the guns that were saved.
    assert_eq!(change_team(&mut lobby, 0, 1), Some(0));
    assert_eq!(lobby.until_phase(Phase::Live)[0].team(), Some(0));
}

#[test]
fn after_the_first_buy_phase_nobody_takes_a_team_mates_purchases_to_the_enemy() {
    let mut lobby = Lobby::room(Host::FirstVisitor);
    let [first, alone, second] = [0, 1, 2].map(|visitor| lobby.join(visitor, visitor));
    until_second_buy_phase(&mut lobby);
    assert_eq!((change_team(&mut lobby, first, 1), lobby[second].team()), (Some(0), Some(0)));
    assert_eq!(change_team(&mut lobby, alone, 0), Some(0));
    assert_eq!(lobby.until(|lobby| lobby[first].team() == Some(1)).arena.status().phase, Phase::Over);
}

#[test]
fn a_change_of_team_can_be_cancelled_and_says_so_if_the_team_fills_first() {
    let mut lobby = Lobby::room(Host::FirstVisitor);
    let [cancels, _, too_late] = [0, 1, 2].map(|visitor| lobby.join(visitor, visitor));
    lobby.until_phase(Phase::Live);
    [(cancels, 1), (cancels, 0), (too_late, 1)]
        .into_iter()
        .for_each(|(it, team)| _ = change_team(&mut lobby, it, team));
    (10..14).for_each(|cookie| _ = lobby.join(cookie, 1));
    lobby.until_phase(Phase::Buy);
    let outcome = |client: usize| (lobby[client].team(), lobby[client].last_refusal());
    assert_eq!([cancels, too_late].map(outcome), [(Some(0), Some("after_this_round")), (Some(0), Some("team_full"))]);
}

#[test]
fn someone_whose_old_team_has_filled_gets_the_other_at_the_next_round_and_is_not_passed() {
    let mut lobby = Lobby::full();
    let replacement = lobby.join(10, 10);
    lobby.leave(0).until(|lobby| lobby[replacement].seat().is_some());
    lobby.leave(1).run(seconds(11));
    let [back, newcomer] = [0, 11].map(|visitor| lobby.join(visitor, visitor));
    assert_eq!([back, newcomer].map(|client| lobby[client].watching()), [Some("next_round"), Some("full")]);
    assert_eq!(lobby.until(|lobby| lobby[back].seat().is_some()).arena.status().phase, Phase::Over);
    assert_eq!((lobby[back].team(), lobby[newcomer].seat()), (Some(1), None));
}

#[test]
fn a_reserved_seat_passes_on_when_whoever_it_was_for_leaves() {
    let mut lobby = Lobby::full();
    let replacement = lobby.join(10, 10);
    lobby.leave(0).until(|lobby| lobby[replacement].seat().is_some());
    lobby.leave(1).run(seconds(11));
    let [back, newcomer] = [0, 11].map(|visitor| lobby.join(visitor, visitor));
    assert_eq!(lobby.leave(back).run(16)[newcomer].team(), Some(1));
}

#[test]
fn the_sixth_at_a_public_address_is_told_that_its_team_is_full() {
    let mut lobby = Lobby::with_limit(10);
    let [.., sixth] = [0, 1, 2, 3, 4, 5].map(|cookie| lobby.join(cookie, 0));
    let stranger = lobby.join(6, 6);
    assert_eq!((lobby[sixth].watching(), lobby[stranger].team()), (Some("team_full"), Some(1)));
}
