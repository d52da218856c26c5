//! The geometry of a match page's economy chart.

use super::report::percent;
use crate::shooter::replay::RoundResult;

const CREDITS_PER_GRIDLINE: u32 = 10_000;

/// Team 0's bars rise from the middle, and team 1's hang from it. Lengths are in percent of the chart, so that it
/// fits any width with its text at one size.
pub struct EconomyChart {
    /// For each gridline, its credits and how far down the chart it is.
    pub gridlines: Vec<(u32, f32)>,
    pub column_width: f32,
    /// The credits that the whole height stands for: twice the longest bar that fits.
    span: u32,
}

impl EconomyChart {
    pub fn of(rounds: &[RoundResult]) -> Self {
        let totals = rounds.iter().flat_map(|round| [0, 1].map(|team| round.loadout[team] + round.credits[team]));
        let lines = totals.max().unwrap_or(0).div_ceil(CREDITS_PER_GRIDLINE).max(1);
        let span = 2 * lines * CREDITS_PER_GRIDLINE;
        let credits = (1..=lines).map(|line| line * CREDITS_PER_GRIDLINE);
        Self {
            gridlines: credits.flat_map(|at| [span / 2 - at, span / 2 + at].map(|y| (at, percent(y, span)))).collect(),
            column_width: 100.0 / rounds.len().max(1) as f32,
            span,
        }
    }

    /// The top and the height of a team's two bars: all that it had, and what it carried.
    pub fn bars(&self, round: &RoundResult, team: usize) -> [(f32, f32); 2] {
        let heights = [round.credits[team], 0].map(|unspent| percent(round.loadout[team] + unspent, self.span));
        heights.map(|height| (if team == 0 { 50.0 - height } else { 50.0 }, height))
    }
}
