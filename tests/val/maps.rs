//! Loading maps: what is refused, what draws advice, and what the page is told.

use val::engine::grid::Tile;
use val::shooter::map::{Advice, MAPS, MAX_TEXT_BYTES, Map};

/// Harbour with no heights, so that one character can be changed at a time.
const HARBOUR: &str = include_str!("../data/flat-map.txt");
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

fn advice(text: &str) -> Vec<Advice> {
    Map::load(text).unwrap().advice()
}

#[test]
fn the_built_in_maps_draw_no_advice() {
    for map in MAPS.iter() {
        assert_eq!(map.advice(), [], "{}", map.name);
    }
}

#[test]
fn the_example_in_the_docs_loads() {
    let example = include_str!("../../docs/maps.md").split("```").nth(1).unwrap();
    assert_eq!(Map::load(example).unwrap().name, "Yard");
}

#[test]
fn a_file_saved_on_windows_is_the_same_map() {
    let windows = format!("\u{feff}{}", HARBOUR.replace('\n', "\r\n"));
    assert_eq!(format!("{:?}", Map::load(&windows)), format!("{:?}", Map::load(HARBOUR)));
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
fn an_unplayable_map_is_refused_with_the_reason() {
    let replaced = |old: &str, new: &str| HARBOUR.replacen(old, new, 1);
    // One corridor that winds from the attackers' spawn, back and forth, to the sites.
    let maze = map_text(60, 15, |column, row| match (column, row) {
        (2..=6, 1) | (11..=15, 13) => '@',
        (1, 1) => 'p',
        (10, 13) => 'd',
        (20 | 22, 1) => '*',
        (58, 13) => 'a',
        (57, 13) => 'b',
        (..58, 2 | 6 | 10) | (2.., 4 | 8 | 12) => '#',
        _ => 'm',
    });
    let cases = [
        (" ".repeat(MAX_TEXT_BYTES + 1), "at most 65536 bytes"),
        (replaced("Harbour\n\n", ""), "a name, a legend, rows"),
        (replaced("Harbour", &"H".repeat(33)), "at most 32 characters"),
        (replaced("A Site", "A\u{1b}Site"), r#"no control characters: "A\u{1b}Site""#),
        (replaced("p attack-pen", "p lobby"), "a legend line is"),
        (replaced("p attack-pen", "X attack-pen"), "other than x or X"),
        (replaced("k lane", "h lane"), "the letter h is in the legend twice"),
        (map_text(121, 20, |_, _| 'm'), "at most 120 columns by 120 rows, not 121 by 20"),
        (map_text(20, 121, |_, _| 'm'), "not 20 by 121"),
        (replaced("#rrrrrrrrrr#", "#rrrrrrrrr#"), "row 2 has 59 columns, but the first row has 60"),
        (harbour_with([(2, 1, 'é')]), "row 2, column 3: 'é' is not a solid"),
        (harbour_with([(2, 1, '@')]), "row 2, column 3: a marker belongs to the place on its left"),
        (harbour_with([(6, 7, '@')]), "row 8, column 7: a spawn must be in"),
        (replaced("p attack-pen", "z lane dock Nowhere\np attack-pen"), "Nowhere is in the legend but has no floor"),
        (replaced("g*", "gg"), "2 orbs, not 1"),
        (replaced("p@", "pp"), "5 attacker spawns, not 4"),
        (replaced("a site", "a lane"), "2 sites, not 1"),
        (harbour_with([(12, 0, 'r')]), "row 1, column 13: the edge of a map must be buildings"),
        (harbour_with([(2, 1, 'r')]), "row 2, column 3: this floor cannot be reached"),
        (maze, "which leaves no time to plant"),
    ];
    for (text, reason) in cases {
        let error = Map::load(&text).expect_err(reason).to_string();
        assert!(error.contains(reason), "{error}");
    }
}

#[test]
fn a_line_between_the_spawn_zones_draws_advice() {
    let advice = advice(&harbour_with((5..32).map(|row| (32, row, 'm'))));
    assert!(matches!(advice[0], Advice::SpawnZonesInSight { .. }), "{advice:?}");
}

#[test]
fn a_spawn_whose_longest_view_is_a_dead_end_draws_advice() {
    let text = harbour_with([(36, 35, 'p'), (37, 35, 'p'), (38, 35, 'p'), (38, 34, '#')]);
    assert_eq!(advice(&text), [Advice::SpawnFacesNoExit(Tile::new(28, 34))]);
}

#[test]
fn a_site_that_attackers_reach_first_draws_advice() {
    let text = HARBOUR.replace("y lane", "y attack-pen").replace("g lane", "g attack-pen");
    assert!(advice(&text).contains(&Advice::AttackersArriveFirst("A Site".into())));
}

#[test]
fn a_site_with_too_few_entrances_draws_advice() {
    let text = harbour_with([(44, 11, '#'), (44, 12, '#')]);
    assert_eq!(advice(&text), [Advice::Entrances { site: "B Site".into(), lanes: 2 }]);
}
