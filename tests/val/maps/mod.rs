//! Maps as files: the format, its problems, the commands, odd maps in play, and the balance report.

mod balance;
mod commands;
mod format;
mod generated;
mod odd_maps;
mod problems;

use val::shooter::map::Map;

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
