//! Reading saved rooms and checkpoints: those that a release wrote, newer ones, and damaged ones.

use super::harness::*;
use rand::RngExt;
use rand::seq::IndexedRandom;
use serde_json::{Value, json};
use val::engine::random;
use val::shooter::arena::Interruption::Upgrade;
use val::shooter::arena::{Checkpoint, FormatError, SavedRoom};

// Never regenerate or edit these. A new version gets a folder of its own.
const ROOM: &str = include_str!("../../data/saved/version-1/room.json");
const CHECKPOINT: &str = include_str!("../../data/saved/version-1/checkpoint.json");
const MAP: &str = include_str!("../../data/saved/version-1/map.txt");

fn restored(room: &str, checkpoint: &str) -> Result<TestMatch, FormatError> {
    let mut game = TestMatch::new();
    game.disk.room = Some(SavedRoom::from_json(room)?);
    game.disk.checkpoint = Some(Checkpoint::from_json(checkpoint, MAP)?);
    game.restart(Upgrade);
    Ok(game)
}

fn edited(json: &str, pointer: &str, value: Value) -> String {
    let mut json: Value = serde_json::from_str(json).unwrap();
    *json.pointer_mut(pointer).unwrap() = value;
    json.to_string()
}

#[test]
fn version_1_is_restored_and_played_to_its_end() {
    let saved: Value = serde_json::from_str(CHECKPOINT).unwrap();
    let (start, mut game) = (&saved["start"], restored(ROOM, CHECKPOINT).unwrap());
    let [ada, bo, zoe, banned, regular] = [0, 1, 4, 5, 3].map(|visitor| game.join(visitor, visitor));
    let places = [ada, bo, zoe, regular].map(|client| game[client].seat());
    assert_eq!((places, game[banned].closed.is_some()), ([Some(0), Some(5), None, Some(6)], true));
    let neighbour_of_banned = game.join(50, 5);
    assert!(game.run(16)[neighbour_of_banned].closed.is_some());

    let room = &game[ada].room;
    assert_eq!([&room["map"], &room["team_names"][1], &room["members"][0]["name"]], ["Our Quay", "Otters", "Ada"]);
    assert_eq!([&room["locked"], &room["pause"], &game[ada].hello["room"]["maker"]], [true; 3]);
    assert!(room["results"].as_array().unwrap().len() == 1 && game.arena.observer_token().is_some());
    let (status, me) = (game.arena.status(), game[bo].snapshot.view.me);
    assert_eq!((status.round, status.phase), (3, Phase::Paused));
    let expected = &start["game"];
    assert_eq!(json!([status.score, me.credits]), json!([expected["score"], expected["credits"][5]]));

    let result = &game.request(ada, json!({"type": "resume"})).until_phase(Phase::Result).results[0];
    assert_eq!(json!([result.id, result.rounds[..2]]), json!([start["match_id"], start["stats"]["rounds"]]));
    assert_eq!(result.people.iter().find(|it| it.player_id == Some(0)).unwrap().rounds as usize, result.rounds.len());
}

#[test]
fn a_newer_version_is_refused_as_newer_whatever_its_shape_and_a_new_field_is_ignored() {
    let newer = r#"{"seats": "elsewhere", "version": 2}"#;
    let refusal = Some(FormatError::Newer { found: 2, known: 1 });
    assert_eq!([restored(newer, CHECKPOINT).err(), restored(ROOM, newer).err()], [refusal.clone(), refusal]);
    let extended = |json: &str| json.replacen('{', r#"{"overtime": true,"#, 1);
    assert!(restored(&extended(ROOM), &extended(CHECKPOINT)).is_ok());
}

#[test]
fn damage_is_refused_with_its_cause() {
    let cause = |room: &str, checkpoint: &str| restored(room, checkpoint).err().unwrap().to_string();
    for (pointer, value, expected) in [
        ("/start/game/score/0", json!(4), "the score does not follow from the rounds"),
        ("/start/game/credits/3", json!(90_000), "too many credits"),
        ("/start/game/players/0/sidearm", json!("operator"), "wrong slot"),
        ("/start/game/players/0/primary", json!("bazooka"), "unknown variant `bazooka`"),
        ("/start/stats/rounds", json!([]), "the report lacks a round"),
        ("/seats/1/place", json!({"seat": 0}), "the same seat"),
        ("/seats/1/place", json!({"seat": 10}), "no such seat"),
    ] {
        let cause = cause(ROOM, &edited(CHECKPOINT, pointer, value));
        assert!(cause.starts_with("it is damaged: ") && cause.contains(expected), "{cause}");
    }
    assert!(cause(&edited(ROOM, "/options/team_size", json!(6)), CHECKPOINT).contains("team size"));
    assert!(cause(&edited(ROOM, "/custom_map/text", json!("#")), CHECKPOINT).contains("its map cannot be played"));
    assert!(cause(ROOM, &CHECKPOINT[..CHECKPOINT.len() / 2]).contains("EOF"));
    assert!(cause("{}", CHECKPOINT).contains("missing field `version`"));
    assert!(Checkpoint::from_json(CHECKPOINT, "").is_err());
}

#[test]
fn a_map_that_the_server_no_longer_has_gives_way_to_the_rotation() {
    let mut game = restored(&edited(ROOM, "/options/map", json!("Atlantis")), CHECKPOINT).unwrap();
    game.join(0, 0);
    assert_eq!([&game[0].hello["room"]["map"], &game[0].hello["map"]["name"]], [&Value::Null, &json!("Our Quay")]);
}

fn pointers_to_numbers(value: &Value, path: &str) -> Vec<String> {
    let within = |key: &dyn std::fmt::Display, inner| pointers_to_numbers(inner, &format!("{path}/{key}"));
    match value {
        Value::Number(_) => vec![path.to_owned()],
        Value::Array(items) => items.iter().enumerate().flat_map(|(index, item)| within(&index, item)).collect(),
        Value::Object(fields) => fields.iter().flat_map(|(name, field)| within(name, field)).collect(),
        _ => Vec::new(),
    }
}

#[test]
fn whatever_number_is_wrong_the_match_is_refused_or_can_be_played() {
    let mut rng = random::stream(1, "damage", 0);
    let pointers = pointers_to_numbers(&serde_json::from_str(CHECKPOINT).unwrap(), "");
    let built_in = &val::shooter::map::MAPS[0].text;
    let mut played = 0;
    for _ in 0..300 {
        let largest = *[u64::from(u8::MAX), u32::MAX.into(), u64::MAX].choose(&mut rng).unwrap();
        let number = if rng.random() { largest } else { rng.random_range(0..14) };
        let json = edited(CHECKPOINT, pointers.choose(&mut rng).unwrap(), json!(number));
        let Ok(checkpoint) = Checkpoint::from_json(&json, built_in) else { continue };
        let mut game = TestMatch::new();
        game.disk.checkpoint = Some(checkpoint);
        game.restart(Upgrade).join(0, 0);
        game.run(16);
        played += 1;
    }
    assert!((50..250).contains(&played), "{played}");
}
