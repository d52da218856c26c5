//! A room's own map: asking for one, what it is called, playtests, and the library's rotation.

use super::harness::*;
use crate::server::maps::renamed;
use serde_json::{Value, json};
use std::sync::Arc;
use val::shooter::arena::{CustomMap, Host, PrivateRoom, custom_map_title, published_map_id};
use val::shooter::map::{Map, MapLibrary};
use val::shooter::protocol::command::Refusal;
use val::shooter::rules::mode::Mode;

const QUAY: &str = "0123456789abcdef";
const OTHER: &str = "fedcba9876543210";

fn map(built_in: &str, name: &str) -> Arc<Map> {
    Map::load(&renamed(built_in, name)).unwrap()
}

fn choose(map: &str) -> Value {
    json!({ "type": "options", "options": { "map": map } })
}

fn lobby() -> TestMatch {
    TestMatch::room_with(json!({ "lobby": true })).with_visitors(1)
}

fn deliver(game: &mut TestMatch, id: &str, map: Result<Arc<Map>, Refusal>) {
    game.arena.deliver_map(id, map);
    game.run(16);
}

#[test]
fn a_start_waits_for_the_map_that_was_chosen_just_before_it() {
    let mut game = lobby();
    assert_eq!(game.request(0, choose(QUAY)).ask(0, json!({ "type": "start" })), None);
    assert_eq!(game.arena.take_wanted_map().unwrap().0, QUAY);
    assert_eq!((game.arena.take_wanted_map(), game.arena.status().phase), (None, Phase::Lobby));
    deliver(&mut game, QUAY, Ok(map("Bazaar", "Quay")));
    assert_eq!((&game[0].hello["map"]["name"], game.arena.status().phase), (&json!("Quay"), Phase::Buy));

    assert_eq!(game.ask(0, choose(OTHER)), Some("not_in_lobby"));
    game.request(0, json!({ "type": "restart", "options": { "map": OTHER } }));
    deliver(&mut game, OTHER, Ok(map("Citadel", "Keep")));
    assert_eq!(game[0].room["map"], "Keep");
}

#[test]
fn the_latest_choice_wins_and_a_refused_one_changes_nothing() {
    let mut game = lobby();
    game.request(0, choose(QUAY)).request(0, choose("Citadel"));
    deliver(&mut game, QUAY, Ok(map("Bazaar", "Quay")));
    assert_eq!((&game[0].room["map"], &game[0].room["custom_map"]), (&json!("Citadel"), &Value::Null));

    game.request(0, choose(OTHER)).request(0, choose(QUAY));
    deliver(&mut game, OTHER, Ok(map("Bazaar", "Late")));
    deliver(&mut game, QUAY, Ok(map("Bazaar", "Quay")));
    game.request(0, choose(OTHER)).request(0, json!({ "type": "start" }));
    deliver(&mut game, OTHER, Ok(map("Crossroads", "Junction")));
    assert_eq!((game[0].last_refusal(), game.arena.status().phase), (Some("map_not_for_mode"), Phase::Lobby));

    // The room still has its map, so it comes back without being loaded.
    game.request(0, choose("Citadel")).ask(0, choose(QUAY));
    assert_eq!((game.arena.take_wanted_map(), &game[0].room["map"]), (None, &json!("Quay")));
}

#[test]
fn a_link_is_understood_as_people_paste_it() {
    for pasted in ["ID", " ID\n", "https://val.example/maps/ID", "<val.example:8080/maps/ID/>", "/editor?map=ID#top"] {
        assert_eq!(published_map_id(&pasted.replace("ID", &QUAY.to_uppercase())).as_deref(), Some(QUAY), "{pasted}");
    }
    for pasted in ["", "Harbour", "/r/ID", "/maps/IDx", "/maps/", "/maps/é", "éééééééé"] {
        assert_eq!(published_map_id(&pasted.replace("ID", QUAY)), None, "{pasted}");
    }
}

#[test]
fn a_name_that_could_pass_for_one_in_the_library_is_marked() {
    let library = MapLibrary::with_added(vec![map("Harbour", "Old Quay")]);
    for name in ["Harbour", "HARBOUR", "Harb\u{43e}ur", "Harbour.", "CitadeI", "OldQuay"] {
        assert_eq!(custom_map_title(name, library), format!("{name} (custom)"));
    }
    assert_eq!(custom_map_title("Harbour Nights", library), "Harbour Nights");
}

#[test]
fn added_maps_take_turns_with_the_built_in_ones_of_their_mode() {
    let library = MapLibrary::with_added(vec![map("Crossroads", "Junction"), map("Harbour", "Old Quay")]);
    let built_in = Map::for_mode(Mode::Spike);
    let played: Vec<_> = (0..built_in.len() + 2).map(|turn| &library.in_rotation(Mode::Spike, turn).name).collect();
    assert_eq!([played[0], played[1], played[played.len() - 1]], ["Old Quay", &built_in[0].name, "Old Quay"]);
    assert!(library.find("junction", Mode::Spike).is_none() && library.find("old quay", Mode::Deathmatch).is_some());
}

#[test]
fn a_playtest_is_under_way_a_second_after_the_first_key() {
    let options = serde_json::from_value(json!({ "map": "draft" })).unwrap();
    let custom_map = Some(CustomMap { id: "draft".to_owned(), map: map("Harbour", "Quay") });
    let room = PrivateRoom { custom_map, is_playtest: true, ..PrivateRoom::new(options, Host::FirstVisitor) };
    let mut game = TestMatch::open(|settings, seeds| Arena::private(settings, room, seeds)).with_visitors(1);
    assert_eq!(game.run(seconds(3)).arena.status().phase, Phase::Buy);
    assert_eq!(game.take_control(0).run(seconds(1) + 4).arena.status().phase, Phase::Live);
    assert!(game.ask(0, json!({ "type": "options", "options": { "listed": true } })).is_some());
}
