//! Compares a played line with the coach's by paired rollouts, stopping early when there is nothing between them.

use super::line::{Line, Step};
use super::rollout::Rollout;
use crate::wars::ai::Cancelled;
use std::sync::atomic::AtomicBool;

/// The turn itself, and three more.
const ROLLOUT_TURNS: usize = 4;
const FIRST_SAMPLES: usize = 6;
const MAX_SAMPLES: usize = 24;
/// A difference is noise unless it is this many standard errors.
const MIN_STANDARD_ERRORS: i64 = 2;
/// The least cost of a mistake, in points of lead, with one unit on the board. It is shared among all the units, and
/// comes to about a third of one.
const MIN_COST_TIMES_UNITS: i32 = 80;
const MIN_COST: std::ops::RangeInclusive<i32> = 4..=10;

pub struct Comparison {
    pub played: Trial,
    pub better: Trial,
}

/// A line, and its rollouts so far.
pub struct Trial {
    pub line: Line,
    steps: Vec<Step>,
    pub rollouts: Vec<Rollout>,
}

impl Trial {
    fn new(line: Line) -> Self {
        Self { steps: line.steps(), line, rollouts: Vec::new() }
    }

    fn next_rollout(&self, cancel: &AtomicBool) -> Result<Rollout, Cancelled> {
        Rollout::play(&self.line.start, &self.steps, ROLLOUT_TURNS, self.rollouts.len() as u64, cancel)
    }
}

impl Comparison {
    pub fn new(played: Line, better: Line) -> Self {
        Self { played: Trial::new(played), better: Trial::new(better) }
    }

    /// Plays one more rollout of each line, with the same dice.
    pub fn sample(&mut self, cancel: &AtomicBool) -> Result<(), Cancelled> {
        let (played, better) = (self.played.next_rollout(cancel)?, self.better.next_rollout(cancel)?);
        self.played.rollouts.push(played);
        self.better.rollouts.push(better);
        Ok(())
    }

    pub fn is_settled(&self) -> bool {
        let samples = self.differences().len();
        samples >= MAX_SAMPLES || (samples >= FIRST_SAMPLES && self.is_close())
    }

    /// The points of lead that the played line gives away, on average.
    pub fn cost(&self) -> i32 {
        self.differences().sum::<i32>() / self.differences().len().max(1) as i32
    }

    /// Whether the played line is about as good as the coach's, or better.
    pub fn is_close(&self) -> bool {
        2 * self.cost() < self.min_cost()
    }

    pub fn is_mistake(&self) -> bool {
        self.cost() >= self.min_cost() && self.is_significant()
    }

    fn min_cost(&self) -> i32 {
        let units = self.played.line.start.all_units_on_board().len() as i32;
        (MIN_COST_TIMES_UNITS / units).clamp(*MIN_COST.start(), *MIN_COST.end())
    }

    /// A paired t-test, squared and multiplied out to stay in whole numbers.
    fn is_significant(&self) -> bool {
        let samples = self.differences().len() as i64;
        let sum: i64 = self.differences().map(i64::from).sum();
        let sum_of_squares: i64 = self.differences().map(|difference| i64::from(difference).pow(2)).sum();
        sum.pow(2) * (samples - 1) >= MIN_STANDARD_ERRORS.pow(2) * (samples * sum_of_squares - sum.pow(2))
    }

    fn differences(&self) -> impl ExactSizeIterator<Item = i32> {
        self.better.rollouts.iter().zip(&self.played.rollouts).map(|(better, played)| better.lead - played.lead)
    }
}
