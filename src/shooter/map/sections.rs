//! Splits a map's text into its header, legend, rows and heights, and remembers where each line was.
//!
//! Lines are told apart by how they look as well as by the blank lines between them, so one misplaced blank line is one
//! problem at most.

use super::header::is_setting;
use super::legend::is_place_line;
use super::problem::{Location, Problems};
use super::tile_rows::{BUILDING, uphill_of};

/// A line that is not blank, without the spaces around it.
#[derive(Clone, Copy)]
pub struct Line<'a> {
    pub text: &'a str,
    number: usize,
    /// How many characters were trimmed from its start.
    indent: usize,
    follows_blank: bool,
}

impl Line<'_> {
    /// Where the character at this index is.
    pub const fn at(&self, index: usize) -> Location {
        Location { line: self.number, column: self.indent + index + 1, tile: None }
    }

    /// Where `tail` starts. It must be an end of this line.
    pub fn at_tail(&self, tail: &str) -> Location {
        self.at(self.width() - tail.chars().count())
    }

    pub fn width(&self) -> usize {
        self.text.chars().count()
    }

    fn starts_with_buildings(&self) -> bool {
        self.text.starts_with("##")
    }

    fn could_be_first_row(&self) -> bool {
        self.starts_with_buildings() || (self.follows_blank && !self.text.contains(char::is_whitespace))
    }
}

/// The lines that are not blank, whether they end as on Unix, Windows or an old Mac.
pub fn lines(text: &str) -> Vec<Line<'_>> {
    let text = text.trim_start_matches('\u{feff}');
    let ending = if text.trim().contains('\n') || !text.trim().contains('\r') { '\n' } else { '\r' };
    let mut lines: Vec<Line> = Vec::new();
    for (number, line) in (1..).zip(text.split(ending)).filter(|(_, line)| !line.trim().is_empty()) {
        let indent = line.chars().take_while(|character| character.is_whitespace()).count();
        let follows_blank = lines.last().is_some_and(|last| last.number + 1 < number);
        lines.push(Line { text: line.trim(), number, indent, follows_blank });
    }
    lines
}

/// Any of them may be empty.
pub struct Sections<'a> {
    pub header: &'a [Line<'a>],
    pub legend: &'a [Line<'a>],
    pub rows: &'a [Line<'a>],
    pub heights: &'a [Line<'a>],
}

impl<'a> Sections<'a> {
    pub fn split(lines: &'a [Line<'a>], problems: &mut Problems) -> Self {
        let (header, rest) = lines.split_at(header_length(lines));
        let after_places = rest.iter().rposition(is_place_line).map_or(0, |last| last + 1);
        let first_row = (after_places..rest.len()).find(|&index| rest[index].could_be_first_row());
        let (legend, grids) = rest.split_at(first_row.unwrap_or(rest.len()));
        let grids = without_trailing_text(grids, problems);
        let (rows, heights) = grids.split_at(row_count(grids));
        if let Some(first) = heights.first().filter(|first| !first.follows_blank) {
            problems.add(first.at(0).error("The heights start here. Put a blank line between them and the rows."));
        }
        for (grid, name) in [(rows, "rows"), (heights, "heights")] {
            if let Some(line) = grid.iter().skip(1).find(|line| line.follows_blank) {
                let blank = Location { line: line.number - 1, ..Location::START };
                problems.add(blank.error(format!("The {name} may have no blank lines among them. Delete this one.")));
            }
        }
        Self { header, legend, rows, heights }
    }
}

fn header_length(lines: &[Line]) -> usize {
    let is_later_section = |line: &Line| is_place_line(line) || line.starts_with_buildings();
    let Some((first, rest)) = lines.split_first() else { return 0 };
    // A name can look like anything, if it stands apart from the legend.
    if is_later_section(first) && rest.first().is_some_and(|next| !next.follows_blank && !is_setting(next)) {
        return 0;
    }
    1 + rest.iter().take_while(|line| is_setting(line) || !(line.follows_blank || is_later_section(line))).count()
}

fn without_trailing_text<'a>(grids: &'a [Line<'a>], problems: &mut Problems) -> &'a [Line<'a>] {
    let Some(width) = grids.first().map(Line::width) else { return grids };
    let is_text = |line: &&Line| !line.text.contains(BUILDING) && line.width() != width;
    let (kept, text) = grids.split_at(grids.len() - grids.iter().rev().take_while(is_text).count());
    let Some(first) = text.first().filter(|first| first.follows_blank) else { return grids };
    problems.add(first.at(0).error("Nothing may follow the rows and the heights. Delete this text."));
    kept
}

/// How many of the lines after the legend are rows. The rest are heights.
fn row_count(grids: &[Line]) -> usize {
    let blocks: Vec<&[Line]> = grids.chunk_by(|_, next| !next.follows_blank).collect();
    let (first_half, second_half) = grids.split_at(grids.len() / 2);
    match blocks[..] {
        [rows, heights] if looks_like_heights(heights) => rows.len(),
        [rows, heights] if rows.len() == heights.len() && ends_with_edge(rows) => rows.len(),
        _ if first_half.len() == second_half.len() && looks_like_heights(second_half) => first_half.len(),
        _ => {
            let rows = blocks.iter().enumerate().take_while(|&(index, block)| index == 0 || !looks_like_heights(block));
            rows.map(|(_, block)| block.len()).sum()
        }
    }
}

fn ends_with_edge(rows: &[Line]) -> bool {
    rows.last().is_some_and(|row| row.text.chars().all(|tile| tile == BUILDING))
}

fn looks_like_heights(lines: &[Line]) -> bool {
    let tiles = || lines.iter().flat_map(|line| line.text.chars()).filter(|&tile| uphill_of(tile).is_none());
    tiles().filter(char::is_ascii_digit).count() > tiles().filter(char::is_ascii_alphabetic).count()
}
