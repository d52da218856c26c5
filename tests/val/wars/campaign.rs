//! The campaign's missions, played to the end, and the files that they are read from.

use serde_json::{Value, json};
use val::wars::Game;
use val::wars::ai::Engine;
use val::wars::campaign::{Medal, Mission, MissionKey, Performance, Playtester};
use val::wars::rules::{Death, Event, Side};

/// Gold takes good dice too, so the engine may try again as a player would.
const MAX_TRIES: u64 = 20;

fn mission(key: &str) -> &'static Mission {
    key.parse::<MissionKey>().unwrap().mission()
}

fn medal(mission: &Mission, player: Playtester, seed: u64) -> Option<Medal> {
    mission.best_open_medal(&mission.playtest(player, seed))
}

fn gold_game(key: MissionKey) -> Game {
    let mission = key.mission();
    let mut games = (1..=MAX_TRIES).map(|seed| mission.playtest(Playtester::Engine(Engine::default()), seed));
    games.find(|game| mission.best_open_medal(game) == Some(Medal::Gold)).unwrap_or_else(|| panic!("no gold in {key}"))
}

/// Whether an event is the mission's idea at work. `None` if the idea is no one event.
fn shows_idea(key: MissionKey, event: &Event) -> Option<bool> {
    Some(match key.to_string().as_str() {
        "finders-keepers" => matches!(event, Event::PrizeReleased { side: Side::South, .. }),
        "high-tide" => matches!(event, Event::UnitDied { cause: Death::Drowned, .. }),
        "dry-crossing" => matches!(event, Event::UnitUnloaded { .. }),
        "tinderbox" => matches!(event, Event::HexLit { by: Some(_), .. }),
        "assembly-line" => matches!(event, Event::UnitBuilt { side: Side::South, .. }),
        _ => return None,
    })
}

#[test]
fn the_engine_wins_gold_in_every_mission_with_the_idea_that_it_teaches() {
    assert_eq!(MissionKey::all().count(), 10);
    for key in MissionKey::all() {
        let game = gold_game(key);
        assert_eq!(game.outcome().unwrap().winner, Some(Side::South), "{key}");
        assert!(game.events().iter().any(|event| shows_idea(key, event).unwrap_or(true)), "{key}");
    }
}

#[test]
fn passing_every_turn_wins_no_mission() {
    for key in MissionKey::all() {
        for seed in 1..=3 {
            assert_eq!(medal(key.mission(), Playtester::Pass, seed), None, "{key}, seed {seed}");
        }
    }
}

#[test]
fn shooting_whatever_is_nearest_earns_gold_in_the_first_mission_and_seldom_wins_the_next_three() {
    let medals = |key| (1..=10).filter_map(|seed| medal(mission(key), Playtester::Charge, seed)).collect::<Vec<_>>();
    assert_eq!(medals("1"), [Medal::Gold; 10]);
    for key in ["2", "3", "4"] {
        assert!(medals(key).len() <= 2, "mission {key}");
    }
}

#[test]
fn a_medal_allows_its_target_and_no_more() {
    let gold = mission("first-shots").target(Medal::Gold);
    let allows = |turns, losses| gold.allows(Performance { turns, losses });
    assert_eq!([allows(3, 0), allows(4, 0), allows(3, 1)], [true, false, false]);
}

#[test]
fn a_bad_mission_file_is_explained() {
    let docs = include_str!("../../../docs/wars-campaign.md");
    let example: Value =
        serde_json::from_str(docs.split("```json").nth(1).unwrap().split("```").next().unwrap()).unwrap();
    example.to_string().parse::<Mission>().unwrap();
    for (field, value, says) in [
        ("/briefing", json!(["One line"]), "briefing: invalid length 1"),
        ("/ai", json!("deep"), "ai: there is no such engine"),
        ("/gold/turns", json!(9), "turns: must rise"),
        ("/silver", json!({"losses": 0}), "losses: gold cannot allow more"),
        ("/prizes", json!([]), "prizes: needs one for each sealed building"),
        ("/position/objective", json!(null), "position.objective: is required"),
        ("/position/objective/goal", json!({"destroy": 9}), "position.objective"),
        ("/position/units/0/at", json!([40, 0]), "position.units[0].at"),
    ] {
        let mut file = example.clone();
        *file.pointer_mut(field).unwrap() = value;
        let complaint = file.to_string().parse::<Mission>().unwrap_err().to_string();
        assert!(complaint.contains(says), "{field}: {complaint}");
    }
}
