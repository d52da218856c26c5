//! A player's solved puzzles and streak. The record keeps each solved day as a personal best.

use super::Date;
use serde::Serialize;
use std::collections::BTreeMap;

const BEST_PREFIX: &str = "wars.puzzle.";

/// Records hold these numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Solved {
    Late = 1,
    /// Only these count towards a streak.
    OnTheDay = 2,
}

impl Solved {
    /// The name and value of the personal best.
    pub fn as_best(self, date: Date) -> (String, u32) {
        (format!("{BEST_PREFIX}{date}"), self as u32)
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Progress(BTreeMap<Date, Solved>);

impl Progress {
    /// Bests that are not puzzles are ignored.
    pub fn from_bests<'a>(bests: impl IntoIterator<Item = (&'a str, u32)>) -> Self {
        let solved_day = |(name, value): (&str, u32)| {
            let solved = if value >= Solved::OnTheDay as u32 { Solved::OnTheDay } else { Solved::Late };
            Some((name.strip_prefix(BEST_PREFIX)?.parse().ok()?, solved))
        };
        Self(bests.into_iter().filter_map(solved_day).collect())
    }

    pub fn on(&self, date: Date) -> Option<Solved> {
        self.0.get(&date).copied()
    }

    pub fn solved_count(&self) -> usize {
        self.0.len()
    }

    /// A streak lives until a whole day has been missed.
    pub fn streak(&self, today: Date) -> usize {
        today.and_earlier().take(2).map(|date| self.streak_ending(date)).max().unwrap_or(0)
    }

    pub fn longest_streak(&self) -> usize {
        let dates: Vec<_> = self.0.keys().copied().filter(|&date| self.on(date) == Some(Solved::OnTheDay)).collect();
        dates.chunk_by(|&earlier, later| later.previous() == Some(earlier)).map(<[_]>::len).max().unwrap_or(0)
    }

    fn streak_ending(&self, last: Date) -> usize {
        last.and_earlier().take_while(|&date| self.on(date) == Some(Solved::OnTheDay)).count()
    }
}
