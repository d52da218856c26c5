//! A private room that is restored: after a restart, and after weeks on disk.

use super::harness::*;
use serde_json::{Value, json};
use std::time::Duration;
use val::shooter::arena::Interruption::{Restart, Unused};
use val::shooter::arena::{CustomMap, Host, PrivateRoom};
use val::shooter::map::{MAPS, Map};
use val::shooter::protocol::{RoomOptions, close};

/// Visitor 0 is its host.
fn lobby(visitors: u8) -> TestMatch {
    TestMatch::room_with(json!({"lobby": true, "team_size": 2, "bots": "easy", "map": "Bazaar"}))
        .with_visitors(visitors)
}

impl TestMatch {
    fn is_host(&self, client: usize) -> bool {
        self[client].hello["room"]["maker"] == true
    }

    fn demand(&mut self, client: usize, request: Value) -> &mut Self {
        assert_eq!(self.ask(client, request), None);
        self
    }

    fn everybody_leaves(&mut self) -> &mut Self {
        (0..self.clients.len()).for_each(|client| _ = self.leave(client));
        self
    }
}

#[test]
fn a_lobby_reopens_exactly_as_it_was() {
    let mut game = lobby(7);
    let member: Vec<_> = (0..7).map(|client| game[client].member()).collect();
    game.demand(0, json!({"type": "team_name", "team": 1, "name": "Otters"}))
        .demand(2, json!({"type": "name", "name": "Ada"}))
        .demand(5, json!({"type": "bench"}))
        .demand(0, json!({"type": "kick", "member": member[6], "ban": true}))
        .demand(0, json!({"type": "lock", "locked": true}))
        .demand(0, json!({"type": "hand_over", "member": member[1]}));
    let before = game[0].room.clone();

    game.stop().restart(Restart);
    (0..6).rev().for_each(|visitor| _ = game.join(visitor, visitor));
    assert_eq!(game.run(16)[0].room, before);
    assert_eq!(game[0].restore_notice(), Some("The server restarted. The room is in its lobby."));
    assert_eq!(game.ask(0, json!({"type": "name", "name": "ADA"})), Some("name_taken"));

    let newcomer = game.join(20, 20);
    assert!(member.iter().all(|&id| id < game[newcomer].member()));
    assert_eq!(game[newcomer].restore_notice(), None);
}

#[test]
fn a_ban_holds_for_the_cookie_and_the_address_though_neither_is_stored() {
    let mut game = lobby(2);
    let member = game[1].member();
    game.demand(0, json!({"type": "kick", "member": member, "ban": true})).everybody_leaves();
    assert!(!game.disk.room.as_ref().unwrap().to_json().contains("192.0"));

    game.restart(Unused);
    let clients = [(1, 9), (9, 1), (8, 8), (0, 0)].map(|(cookie, address)| game.join(cookie, address));
    let codes = clients.map(|client| game[client].closed.as_ref().map(|(code, _)| *code));
    assert_eq!(codes, [Some(close::REMOVED), Some(close::REMOVED), None, None]);
    let pardoned = game.demand(clients[3], json!({"type": "unban", "member": member})).join(1, 1);
    assert_eq!(game[pardoned].closed, None);
}

#[test]
fn weeks_later_people_get_their_teams_back_even_if_they_left_one_by_one_and_the_teams_are_locked() {
    let mut game = lobby(4);
    let members = [game[1].member(), game[2].member()];
    game.demand(0, json!({"type": "swap", "members": members})).demand(0, json!({"type": "lock", "locked": true}));
    game.leave(1).run(seconds(70)).everybody_leaves().restart(Unused);

    let [stranger, back @ ..] = [9, 3, 2, 1, 0].map(|visitor| game.join(visitor, visitor));
    assert_eq!(back.map(|client| game[client].team()), [Some(1), Some(1), Some(0), Some(0)]);
    assert_eq!((game[stranger].spectate_reason(), game[back[0]].restore_notice()), (Some("benched"), None));
}

#[test]
fn weeks_later_no_seat_is_held_for_someone_who_has_not_come() {
    let mut game = lobby(4);
    game.stop().restart(Unused);
    let newcomers = [10, 11, 12].map(|visitor| game.join(visitor, visitor));
    assert_eq!(game.run(16)[0].room["members"].as_array().unwrap().len(), 3);
    // Their own team is full by now.
    let regular = game.join(0, 0);
    assert_eq!(newcomers.map(|client| game[client].team()), [Some(0), Some(1), Some(0)]);
    assert_eq!(game[regular].team(), Some(1));
}

#[test]
fn a_guest_who_opens_the_link_first_is_host_only_until_the_host_arrives() {
    let mut game = lobby(2);
    let guest = game.everybody_leaves().restart(Unused).join(1, 1);
    assert_eq!([59, 2].map(|wait| game.run(seconds(wait)).is_host(guest)), [false, true]);
    let guest = game.restart(Restart).join(1, 1);
    assert!(game.is_host(guest));
    let host = game.join(0, 0);
    assert_eq!([host, guest].map(|client| game.is_host(client)), [true, false]);
}

#[test]
fn a_host_who_leaves_early_or_leaves_the_room_empty_has_it_back_next_time() {
    let mut game = lobby(2);
    assert!(game.leave(0).run(seconds(61)).is_host(1));
    game.everybody_leaves().restart(Unused);
    let [guest, host] = [1, 0].map(|visitor| game.join(visitor, visitor));
    assert_eq!([host, guest].map(|client| game.is_host(client)), [true, false]);

    game.everybody_leaves().now += Duration::from_secs(600);
    let guest = game.join(1, 1);
    assert!(game.run(16).is_host(guest));
    let host = game.join(0, 0);
    assert!(game.is_host(host));
}

#[test]
fn handing_the_room_over_is_for_good() {
    let mut game = lobby(2);
    let member = game[1].member();
    game.demand(0, json!({"type": "hand_over", "member": member})).everybody_leaves().restart(Unused);
    let [first, heir] = [0, 1].map(|visitor| game.join(visitor, visitor));
    assert_eq!([first, heir].map(|client| game.is_host(client)), [false, true]);
}

#[test]
fn a_deathmatch_starts_again_with_the_same_people() {
    let mut game = TestMatch::room_with(json!({"mode": "deathmatch"})).with_visitors(2);
    let (seat, id) = (game[1].seat(), game.arena.match_id().to_owned());
    assert!(game.run(seconds(20)).disk.checkpoint.is_none());
    let back = game.restart(Restart).join(1, 1);
    assert_eq!(
        (game[back].seat(), game.arena.status().score, &game[back].hello["mode"]),
        (seat, [0, 0], &json!("deathmatch"))
    );
    assert_ne!(game.arena.match_id(), id);
    assert_eq!(game[back].restore_notice(), Some("The server restarted, so a new match has started."));
}

#[test]
fn an_observer_link_keeps_working_with_its_delay_until_it_is_revoked() {
    let mut game = lobby(1);
    let token = game.demand(0, json!({"type": "observer_link", "delay": 30})).arena.observer_token().unwrap();
    assert_eq!(game.disk.room.as_ref().unwrap().observer_token(), Some(token));
    assert!(game.restart(Restart).arena.admit_observer(token).is_ok());
    game.join(0, 0);
    let link = json!({"type": "observers", "link": {"count": 1, "delay": 30, "path": format!("/watch/{token}")}});
    assert!(game[0].notices.contains(&link));
    game.demand(0, json!({"type": "revoke_observer_link"}));
    assert!(game.restart(Restart).arena.admit_observer(token).is_err());
}

#[test]
fn the_rotation_of_maps_goes_on_from_where_it_was() {
    let mut game = TestMatch::room_with(json!({"length": "short", "lobby": true})).with_visitors(1);
    game.request(0, json!({"type": "start"})).until_phase(Phase::Result).restart(Unused).join(0, 0);
    assert_eq!(game.request(0, json!({"type": "start"}))[0].hello["map"]["name"], MAPS[1].name);
}

fn room_on_a_custom_map(is_playtest: bool) -> TestMatch {
    let map = Map::load(&MAPS[0].text.replacen(&MAPS[0].name, "Our Quay", 1)).unwrap();
    let options = RoomOptions { map: Some("0123456789ab".to_owned()), ..RoomOptions::default() };
    let custom_map = options.map.clone().map(|id| CustomMap { id, map });
    let room = PrivateRoom { custom_map, is_playtest, ..PrivateRoom::new(options, Host::FirstVisitor) };
    TestMatch::open(|settings, seeds| Arena::private(settings, room, seeds)).with_visitors(1)
}

#[test]
fn a_custom_map_is_saved_with_its_room() {
    let mut game = room_on_a_custom_map(false);
    game.restart(Restart).join(0, 0);
    assert_eq!(game[0].hello["map"]["name"], "Our Quay");
    assert_eq!(game.request(0, json!({"type": "restart"}))[0].hello["map"]["name"], "Our Quay");
}

#[test]
fn a_playtest_is_never_saved() {
    assert_eq!(room_on_a_custom_map(true).stop().disk.writes, 0);
}

#[test]
fn someone_who_was_banned_has_no_seat_from_an_older_checkpoint() {
    let mut game = TestMatch::room_with(json!({})).with_visitors(2);
    let (older, member) = (game.disk.checkpoint.clone(), game[1].member());
    game.demand(0, json!({"type": "kick", "member": member, "ban": true})).disk.checkpoint = older;
    let banned = game.restart(Restart).join(1, 1);
    assert!(game[banned].closed.is_some());
}
