//! Loading maps: what is refused, what draws advice, and what the page is told.

use val::shooter::map::{MAX_TEXT_BYTES, Map};

/// Harbour with no heights, so that one character can be changed at a time.
const HARBOUR: &str = include_str!("../../data/flat-map.txt");
const LEGEND: &str =
    "p attack-pen dock South\nd defence-pen plaza North\na site temple A\nb site works B\nm lane market Mid";

/// A map's text, with buildings all round the tiles that `inside` draws.
pub fn map_text(columns: i32, rows: i32, inside: impl Fn(i32, i32) -> char) -> String {
    let is_edge = |column, row| column == 0 || row == 0 || column == columns - 1 || row == rows - 1;
    let tile = |column, row| if is_edge(column, row) { '#' } else { inside(column, row) };
    let lines: Vec<String> = (0..rows).map(|row| (0..columns).map(|column| tile(column, row)).collect()).collect();
    format!("Generated\n\n{LEGEND}\n\n{}", lines.join("\n"))
}

/// Harbour with some tiles redrawn. Columns and rows count from 0.
fn harbour_with(changes: impl IntoIterator<Item = (usize, usize, char)>) -> String {
    let (head, drawing) = HARBOUR.rsplit_once("\n\n").unwrap();
    let mut rows: Vec<Vec<char>> = drawing.lines().map(|line| line.chars().collect()).collect();
    changes.into_iter().for_each(|(column, row, tile)| rows[row][column] = tile);
    format!("{head}\n\n{}", rows.iter().map(String::from_iter).collect::<Vec<_>>().join("\n"))
}

/// Each problem as `line:column: severity: message`.
fn problems(text: &str) -> Vec<String> {
    Map::inspect(text).problems.iter().map(ToString::to_string).collect()
}

#[track_caller]
fn assert_only_problem(text: &str, start: &str) {
    let problems = problems(text);
    assert!(problems.len() == 1 && problems[0].starts_with(start), "expected only {start:?}, found {problems:#?}");
}

#[test]
fn the_built_in_maps_draw_no_advice() {
    for map in Map::built_in() {
        assert_eq!(problems(&map.text), [""; 0], "{}", map.name);
    }
}

#[test]
fn the_example_in_the_docs_loads() {
    let example = include_str!("../../../docs/maps.md").split("```").nth(1).unwrap();
    assert_eq!(Map::load(example).unwrap().name, "Yard");
}

#[test]
fn a_file_saved_on_windows_is_the_same_map() {
    let windows = format!("\u{feff}{}", HARBOUR.replace('\n', "\r\n"));
    assert_eq!(Map::inspect(&windows).draft, Map::inspect(HARBOUR).draft);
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
fn one_mistake_is_one_problem() {
    assert_only_problem(&" ".repeat(MAX_TEXT_BYTES + 1), "1:1: error: A map is at most 64 KiB");
    assert_only_problem(&harbour_with([(12, 0, 'r')]), "22:13: error: The edge of the map is open");
}
