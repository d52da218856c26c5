//! Who may be in a room: kicks, bans and its size.

use super::harness::*;
use serde_json::{Value, json};

const HOST: usize = 0;

fn kick(game: &TestMatch, client: usize, ban: bool) -> Value {
    json!({"type": "kick", "member": game[client].member(), "ban": ban})
}

/// The close code that a visitor gets, or None if they are let in.
fn arrive(game: &mut TestMatch, cookie: u8, address: u8) -> Option<u16> {
    let client = game.join(cookie, address);
    game[client].closed.as_ref().map(|(code, _)| *code)
}

#[test]
fn a_kick_can_be_come_back_from_and_a_ban_only_once_it_is_lifted() {
    let mut game = TestMatch::room_with(json!({"lobby": true, "team_size": 1})).with_visitors(3);
    assert_eq!(game.ask(HOST, kick(&game, HOST, true)), Some("nobody_to_remove"));
    assert_eq!(game.ask(1, kick(&game, 2, true)), Some("not_the_maker"));
    game.ask(HOST, kick(&game, 2, true));
    game.ask(HOST, kick(&game, 1, false));
    assert_eq!([1, 2].map(|client| game[client].closed.as_ref().unwrap().0), [4001; 2]);
    assert_eq!(game[HOST].room["bans"], json!([{"id": game[2].member(), "name": "Guest 3"}]));
    // Neither a new address nor a private window gets round the ban.
    let visits = [(1, 1), (2, 9), (9, 2)].map(|(cookie, address)| arrive(&mut game, cookie, address));
    assert_eq!(visits, [None, Some(4001), Some(4001)]);

    game.ask(HOST, json!({"type": "unban", "member": game[2].member()}));
    assert_eq!(arrive(&mut game, 2, 2), None);
}

#[test]
fn a_ban_spares_an_address_that_others_in_the_room_share() {
    let mut game = TestMatch::room_with(json!({"lobby": true}));
    [0, 1].into_iter().for_each(|cookie| _ = game.join(cookie, 0));
    game.ask(HOST, kick(&game, 1, true));
    assert_eq!([1, 2].map(|cookie| arrive(&mut game, cookie, 0)), [Some(4001), None]);
}

#[test]
fn the_101st_ban_is_refused_but_a_kick_still_works() {
    let mut game = TestMatch::room_with(json!({"lobby": true, "bots": "none"})).with_visitors(1);
    for visitor in 1..=101 {
        let client = game.run(16).join(visitor, visitor);
        assert_eq!(game.ask(HOST, kick(&game, client, true)), (visitor == 101).then_some("too_many_bans"));
    }
    assert_eq!(game.ask(HOST, kick(&game, 101, false)), None);
}

#[test]
fn a_room_holds_50_and_always_has_a_place_for_its_host() {
    let mut game = TestMatch::room_with(json!({"lobby": true})).with_visitors(50);
    assert_eq!(arrive(&mut game, 50, 50), Some(4003));
    assert!(game[50].closed.as_ref().unwrap().1.contains("50 people"));
    // Another tab is not another person, and a place that is only being kept on the bench gives way.
    assert_eq!(arrive(&mut game, 20, 20), None);
    game.ask(HOST, json!({"type": "bench"}));
    assert_eq!(arrive(game.leave(HOST), 51, 51), None);
    assert_eq!([52, 0].map(|visitor| arrive(&mut game, visitor, visitor)), [Some(4003), None]);
}
