//! The text format: its versions, and the many ways to write and save one map.

use super::{HARBOUR, assert_only_problem, harbour_with, problems};
use serde_json::{Value, json};
use val::engine::grid::Tile;
use val::shooter::map::{Draft, Map, format};
use val::shooter::rules::round::Side;

/// All that a client or a match gets from a map.
fn contents(map: &Map) -> Value {
    json!({ "map": map, "mode": map.mode, "spawns": [map.spawns(Side::Attack), map.spawns(Side::Defence)] })
}

/// The text that an editor would write.
fn text_of(Draft { name, mode, places, rows, heights, .. }: &Draft) -> String {
    let legend: String =
        places.iter().map(|it| format!("{} {} {} {}\n", it.letter, it.role, it.theme, it.name)).collect();
    format!("{name}\nversion: 1\nmode: {mode}\n\n{legend}\n{}\n\n{}\n", rows.join("\n"), heights.join("\n"))
}

#[test]
fn the_built_in_maps_draw_no_advice() {
    for map in Map::built_in() {
        assert_eq!(problems(&map.text), [""; 0], "{}", map.name);
    }
}

#[test]
fn the_example_in_the_docs_loads() {
    let example = include_str!("../../../docs/maps.md").split("```text").nth(1).unwrap();
    let example = example.split("```").next().unwrap();
    assert_eq!(Map::load(example).unwrap().name, "Yard");
}

#[test]
fn heights_tell_crates_apart_and_rows_do_not() {
    let map = Map::load(&harbour_with([(5, 7, 'x'), (6, 7, 'X'), (7, 7, '=')])).unwrap();
    let json = serde_json::to_value(&*map).unwrap();
    let part_of_row = |field: &str| &json[field][7].as_str().unwrap()[3..9];
    assert_eq!((part_of_row("rows"), part_of_row("heights")), ("#axx=a", "#023#0"));
    assert!(map.tiles.rows.iter().map(String::len).eq(map.tiles.heights.iter().map(String::len)));
}

#[test]
fn a_stored_map_of_version_1_is_still_the_same_map() {
    let map = Map::load(include_str!("../../data/released/maps/version-1.txt")).unwrap();
    assert_eq!((map.name.as_str(), map.places[2].name.as_str()), ("Café Yard", "A Site"));
    let floor = ["#aaa#ddddddbbb#", "#axa#mmmmmmbxb#", "#aaammmm+mmbbb#", "#mmm+mx=mm%mmm#", "#mmmppppppmmmm#"];
    let heights = ["#111#000000000#", "#141#000000020#", "#1110000100000#", "#111201#002000#", "#0000000000000#"];
    assert_eq!(map.tiles.floor[1..6], floor);
    assert_eq!(map.tiles.heights[1..6], heights);
    assert_eq!(map.orbs, [Tile::new(2, 4).centre(), Tile::new(12, 4).centre()]);
    assert_eq!(map.spawns(Side::Attack), (4..9).map(|column| Tile::new(column, 5).centre()).collect::<Vec<_>>());
}

#[test]
fn a_newer_version_is_one_clear_problem_whatever_else_has_changed() {
    let text = "Future\nversion: 2\nsky: night\n\n[tiles]\n1 2 3";
    assert_only_problem(text, "2:10: error: This map is in version 2 of the format");
    assert!(Map::inspect(text).draft.is_none());
}

#[test]
fn a_file_as_people_save_it_is_the_same_map() {
    let original = Map::named("citadel").unwrap();
    let text = &*original.text;
    let utf16 = |to_bytes: fn(u16) -> [u8; 2]| {
        format!("\u{feff}{}", text.replace('\n', "\r\n")).encode_utf16().flat_map(to_bytes).collect::<Vec<u8>>()
    };
    let texts = [
        format!("\u{feff}{}", text.replace('\n', "\r\n")),
        text.replace('\n', "\r"),
        text.replace('\n', "\r\r\n"),
        text.replace('\n', " \t\n    "),
        format!("\n\n \n{}\n\n\n", text.replace("\n\n", "\n\n\n")),
        text.trim_end().to_owned(),
        text.replace("version: 1\n", ""),
        text.replace("Citadel\nversion: 1\n", "VERSION : 1\nCitadel\n\nMode:Spike\n"),
        text.replacen("\n\n", "\n", 2),
        text.replace(" lane ", "\tLane\u{a0}").replace("defence-pen", "Defense-Pen").replace(" temple ", " TEMPLE "),
    ];
    let files = texts.map(String::into_bytes).into_iter().chain([utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)]);
    for (index, bytes) in files.enumerate() {
        let inspection = Map::inspect_bytes(&bytes);
        assert_eq!(inspection.problems, [], "file {index}");
        assert_eq!(contents(&inspection.map.unwrap()), contents(&original), "file {index}");
    }
}

#[test]
fn another_encoding_is_refused_at_its_first_bad_byte() {
    let latin1: Vec<u8> = HARBOUR.replace("Alley", "Allée").chars().map(|it| it as u8).collect();
    let problems = Map::inspect_bytes(&latin1).problems;
    assert!(
        problems.len() == 1 && problems[0].to_string().starts_with("9:26: error: This is not UTF-8"),
        "{problems:?}"
    );
}

#[test]
fn a_draft_written_out_again_is_the_same_map() {
    for map in Map::built_in() {
        let text = text_of(&Map::inspect(&map.text).draft.unwrap());
        assert_eq!(contents(&Map::load(&text).unwrap()), contents(map));
    }
}

#[test]
fn a_mirrored_map_keeps_its_markers_in_their_places() {
    // Spawns against the west wall and beside a lane, and an orb against a wall.
    let edges = harbour_with([(27, 2, 'd'), (25, 1, '@'), (30, 2, 'd'), (25, 2, '@'), (4, 17, 'g'), (3, 17, '*')]);
    for text in [HARBOUR, &edges] {
        let mut draft = Map::inspect(text).draft.unwrap();
        let mirror = |rows: &[String]| rows.iter().map(|row| row.chars().rev().collect()).collect::<Vec<String>>();
        (draft.rows, draft.heights) = (mirror(&draft.rows), mirror(&draft.heights));
        let floor = Map::load(&text_of(&draft)).unwrap().tiles.floor.clone();
        assert_eq!(mirror(&floor), Map::load(text).unwrap().tiles.floor);
    }
}

#[test]
fn names_lose_what_cannot_be_seen_and_keep_what_a_script_needs() {
    let name_of = |name: &str| Map::load(&HARBOUR.replacen("Harbour", name, 1)).unwrap().name.clone();
    assert_eq!(name_of("\u{202e}Har\u{200b}b\u{200d}our\u{200f}\u{2066}"), "Harbour");
    assert_eq!(name_of("נמל\u{200f}"), "נמל");
    for name in ["می\u{200c}خانه", "🏴\u{200d}☠\u{fe0f} Cove", "<b>&\"'", "Mode: Hard", &"e\u{301}".repeat(32), "## 1"]
    {
        assert_eq!(name_of(name), name);
    }
}

#[test]
fn the_page_has_art_for_every_theme() {
    let art = include_str!("../../../static/shooter/draw/art/themes.js");
    for theme in json!(format())["themes"].as_array().unwrap() {
        assert!(art.contains(&format!("name: '{}'", theme.as_str().unwrap())), "{theme}");
    }
}
