//! What is wrong with a map: where it is in the text and on the plan, and how to mend it.

use crate::engine::grid::Tile;
use serde::Serialize;
use std::collections::BTreeSet;
use std::fmt;

/// More problems than this are not listed.
pub const MAX_PROBLEMS: usize = 50;
/// Nor are more than this of one kind, so that one mistake made all over a map does not hide the others.
const MAX_OF_A_KIND: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, strum::Display)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Severity {
    /// The map cannot be played.
    Error,
    /// It can be played, but is unfair or not what its author meant.
    Advice,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Problem {
    pub severity: Severity,
    /// In the text as it was saved. Both count from 1, and a column is one Unicode character.
    pub line: usize,
    pub column: usize,
    /// What is wrong and how to mend it. It holds no control or invisible characters.
    pub message: String,
    /// Where it is on the plan, counting from 0.
    #[cfg_attr(test, ts(type = "{ column: number, row: number } | null"))]
    pub tile: Option<Tile>,
}

impl Problem {
    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }
}

/// As compilers write it. With a file's name and a colon in front, editors can jump to it.
impl fmt::Display for Problem {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}:{}: {}: {}", self.line, self.column, self.severity, self.message)
    }
}

/// The errors that keep a map from being played. There is at least one.
#[derive(Debug, PartialEq, Eq)]
pub struct MapError(pub Vec<Problem>);

impl fmt::Display for MapError {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let describe = |error: &Problem| format!("line {}, column {}: {}", error.line, error.column, error.message);
        formatter.write_str(&self.0.iter().map(describe).collect::<Vec<_>>().join("\n"))
    }
}

impl std::error::Error for MapError {}

/// A point in the text, and the tile that it describes.
#[derive(Clone, Copy, Debug)]
pub struct Location {
    pub line: usize,
    pub column: usize,
    pub tile: Option<Tile>,
}

impl Location {
    pub const START: Self = Self { line: 1, column: 1, tile: None };

    pub fn error(self, message: impl Into<String>) -> Problem {
        let Self { line, column, tile } = self;
        Problem { severity: Severity::Error, line, column, message: message.into(), tile }
    }

    pub fn advice(self, message: impl Into<String>) -> Problem {
        Problem { severity: Severity::Advice, ..self.error(message) }
    }
}

/// Collects a map's problems.
#[derive(Default)]
pub struct Problems(Vec<Problem>);

impl Problems {
    pub fn add(&mut self, problem: Problem) {
        self.0.push(problem);
    }

    /// Adds the first few of one kind of problem, and says how many more there are. Returns whether there were any.
    pub fn add_each<Fault>(
        &mut self,
        faults: impl IntoIterator<Item = Fault>,
        describe: impl FnMut(Fault) -> Problem,
    ) -> bool {
        let (mut faults, before) = (faults.into_iter().fuse(), self.0.len());
        self.0.extend(faults.by_ref().take(MAX_OF_A_KIND).map(describe));
        if let (more @ 1.., Some(last)) = (faults.count(), self.0.last_mut()) {
            last.message += &format!(" ({more} more like this.)");
        }
        self.0.len() > before
    }

    /// Errors first, each in the order of the text.
    pub fn into_sorted(mut self) -> Vec<Problem> {
        // A tile's later errors follow from its first: a stray character in a wall is also floor that is walled off.
        let mut faulty_tiles = BTreeSet::new();
        self.0.retain(|problem| !problem.is_error() || problem.tile.is_none_or(|tile| faulty_tiles.insert(tile)));
        self.0.sort_by_key(|problem| (problem.severity, problem.line, problem.column));
        self.0.truncate(MAX_PROBLEMS);
        self.0
    }
}

/// "1 tile" or "2 tiles".
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
